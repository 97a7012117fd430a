//! Parts of a saga in a few words.

use super::{ANY, Does, Moment, Part, Saga, Statement};

/// Code on one line, and not too long a one.
pub fn excerpt(code: &str) -> String {
    let line = code.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(120).map_or(line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn state(name: &str) -> &str {
    if name == ANY { "Any state" } else { name }
}

pub fn moment(moment: Moment) -> &'static str {
    match moment {
        Moment::Leave => "On leaving",
        Moment::BeforeEnter => "Before entering",
        Moment::AfterLeave => "After leaving",
        Moment::Enter => "On entering",
    }
}

pub fn does(does: &Does) -> String {
    excerpt(&in_full(does))
}

pub fn in_full(does: &Does) -> String {
    let target = || does.outgoing().and_then(|outgoing| outgoing.to.as_deref()).unwrap_or_default();
    match does {
        Does::Assign { field, op, value } => format!("{field} {}= {value}", op.as_deref().unwrap_or_default()),
        Does::Publish(outgoing) => format!("publish {}", outgoing.message),
        Does::Send(outgoing) => format!("send {}", outgoing.message),
        Does::Respond(outgoing) => format!("respond {}", outgoing.message),
        Does::Schedule(_) => format!("start {}", target()),
        Does::Request(_) => format!("request {}", target()),
        Does::Unschedule(timer) => format!("stop {timer}"),
        Does::Log(text) => format!("log “{text}”"),
        Does::If { condition, .. } => format!("if {condition}"),
        Does::Transition(state) => format!("go to {state}"),
        Does::Finalize => "finalize".into(),
        Does::Throw { exception, .. } => format!("throw {exception}"),
        Does::Catch { exception, .. } => format!("catch {exception}"),
        Does::Nothing(comment) if comment.is_empty() => "do nothing".into(),
        Does::Nothing(comment) => comment.clone(),
        Does::Code(code) => format!("code: {}", code.code),
    }
}

pub fn statement(statement: &Statement) -> String {
    let states = |during: &[String]| during.iter().map(|name| state(name)).collect::<Vec<_>>().join(", ");
    match statement {
        Statement::When(it) => format!("{} in {}", it.event, states(&it.during)),
        Statement::Ignore(it) => format!("Ignore {} in {}", it.event, states(&it.during)),
        Statement::Hook(it) => format!("{} {}", moment(it.on), state(&it.state)),
        Statement::Composite(it) => format!("Composite event {}", it.name),
        Statement::Schedule(it) => format!("Timer {}", it.name),
        Statement::Request(it) => format!("Request {}", it.name),
        Statement::Code(it) => format!("code: {}", excerpt(&it.code)),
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
    use crate::message::counted;
    format!("{} · {}", counted(saga.all_states().len() - 2, "state"), counted(saga.events.len(), "event"))
}
