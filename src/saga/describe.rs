//! Parts of a saga in a few words.

use super::{ANY, ActivityKind, Moment, Part, Saga, Statement};
use crate::base::message::tr;

/// Code on one line, and not too long a one.
pub fn excerpt(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(120).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn state(name: &str) -> &str {
    if name == ANY { tr!("the-any-state") } else { name }
}

pub fn moment(moment: Moment) -> &'static str {
    match moment {
        Moment::Leave => tr!("on-leaving"),
        Moment::BeforeEnter => tr!("before-entering"),
        Moment::AfterLeave => tr!("after-leaving"),
        Moment::Enter => tr!("on-entering"),
    }
}

pub fn does(does: &ActivityKind) -> String {
    excerpt(&in_full(does))
}

pub fn in_full(does: &ActivityKind) -> String {
    let target = || does.outgoing().and_then(|outgoing| outgoing.to.as_deref()).unwrap_or_default();
    match does {
        ActivityKind::Assign { field, op, value } => format!("{field} {}= {value}", op.as_deref().unwrap_or_default()),
        ActivityKind::Publish(outgoing) => tr!("does-publish", message = outgoing.message),
        ActivityKind::Send(outgoing) => tr!("does-send", message = outgoing.message),
        ActivityKind::Respond(outgoing) => tr!("does-respond", message = outgoing.message),
        ActivityKind::Schedule(_) => tr!("does-start", timer = target()),
        ActivityKind::Request(_) => tr!("does-request", request = target()),
        ActivityKind::Unschedule(timer) => tr!("does-stop", timer = timer),
        ActivityKind::Log(text) => tr!("does-log", text = text),
        ActivityKind::If { condition, .. } => tr!("does-if", condition = condition),
        ActivityKind::Transition(state) => tr!("does-go-to", state = state),
        ActivityKind::Finalize => tr!("does-finalize").into(),
        ActivityKind::Throw { exception, .. } => tr!("does-throw", exception = exception),
        ActivityKind::Catch { exception, .. } => tr!("does-catch", exception = exception),
        ActivityKind::Nothing(comment) if comment.is_empty() => tr!("does-nothing").into(),
        ActivityKind::Nothing(comment) => comment.clone(),
        ActivityKind::Code(code) => tr!("does-code", code = code.code),
    }
}

pub fn statement(statement: &Statement) -> String {
    let states = |during: &[String]| during.iter().map(|name| state(name)).collect::<Vec<_>>().join(", ");
    match statement {
        Statement::When(it) => tr!("event-in-states", event = it.event, states = states(&it.during)),
        Statement::Ignore(it) => tr!("ignore-in-states", event = it.event, states = states(&it.during)),
        Statement::Hook(it) => format!("{} {}", moment(it.on), state(&it.state)),
        Statement::Composite(it) => tr!("composite-named", name = it.name),
        Statement::Schedule(it) => tr!("timer-named", name = it.name),
        Statement::Request(it) => tr!("request-named", name = it.name),
        Statement::Code(it) => tr!("does-code", code = excerpt(&it.code)),
    }
}

pub fn part(part: Part<'_>) -> String {
    match part {
        Part::State(it) => it.name.clone(),
        Part::Event(it) => it.name.clone(),
        Part::Message(it) => it.name.clone(),
        Part::Statement(it) | Part::Activity(it, _) => statement(it),
    }
}

/// Such as "5 states · 6 events".
pub fn size(saga: &Saga) -> String {
    use crate::base::message::counted;
    format!("{} · {}", counted(saga.all_states().len() - 2, "state"), counted(saga.events.len(), "event"))
}
