//! Parts of a saga in a few words.

use super::{ANY, ActivityKind, Moment, Part, Saga, Statement};
use crate::base::message::message;

/// Code on one line, and not too long a one.
pub fn excerpt(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(120).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn state(name: &str) -> &str {
    if name == ANY { message!("the-any-state") } else { name }
}

pub fn moment(moment: Moment) -> &'static str {
    match moment {
        Moment::Leave => message!("on-leaving"),
        Moment::BeforeEnter => message!("before-entering"),
        Moment::AfterLeave => message!("after-leaving"),
        Moment::Enter => message!("on-entering"),
    }
}

pub fn does(does: &ActivityKind) -> String {
    excerpt(&in_full(does))
}

pub fn in_full(does: &ActivityKind) -> String {
    let target = || does.outgoing().and_then(|outgoing| outgoing.to.as_deref()).unwrap_or_default();
    match does {
        ActivityKind::Assign { field, op, value } => format!("{field} {}= {value}", op.as_deref().unwrap_or_default()),
        ActivityKind::Publish(outgoing) => message!("does-publish", message = outgoing.message),
        ActivityKind::Send(outgoing) => message!("does-send", message = outgoing.message),
        ActivityKind::Respond(outgoing) => message!("does-respond", message = outgoing.message),
        ActivityKind::Schedule(_) => message!("does-start", timer = target()),
        ActivityKind::Request(_) => message!("does-request", request = target()),
        ActivityKind::Unschedule(timer) => message!("does-stop", timer = timer),
        ActivityKind::Log(text) => message!("does-log", text = text),
        ActivityKind::If { condition, .. } => message!("does-if", condition = condition),
        ActivityKind::Transition(state) => message!("does-go-to", state = state),
        ActivityKind::Finalize => message!("does-finalize").into(),
        ActivityKind::Throw { exception, .. } => message!("does-throw", exception = exception),
        ActivityKind::Catch { exception, .. } => message!("does-catch", exception = exception),
        ActivityKind::Nothing(comment) if comment.is_empty() => message!("does-nothing").into(),
        ActivityKind::Nothing(comment) => comment.clone(),
        ActivityKind::Code(code) => message!("does-code", code = code.code),
    }
}

pub fn statement(statement: &Statement) -> String {
    let states = |during: &[String]| during.iter().map(|name| state(name)).collect::<Vec<_>>().join(", ");
    match statement {
        Statement::When(it) => message!("event-in-states", event = it.event, states = states(&it.during)),
        Statement::Ignore(it) => message!("ignore-in-states", event = it.event, states = states(&it.during)),
        Statement::Hook(it) => format!("{} {}", moment(it.on), state(&it.state)),
        Statement::Composite(it) => message!("composite-named", name = it.name),
        Statement::Schedule(it) => message!("timer-named", name = it.name),
        Statement::Request(it) => message!("request-named", name = it.name),
        Statement::Code(it) => message!("does-code", code = excerpt(&it.code)),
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
