//! Short names for the parts of a saga.

use super::{ANY, ActivityKind, Moment, Part, Statement};
use crate::base::message::{Message, message, one_line};

/// In letters.
const MAX_EXCERPT_LENGTH: usize = 120;

/// Code on one line, and not too long a one.
pub fn excerpt(code: &str) -> String {
    let line = one_line(code);
    line.char_indices().nth(MAX_EXCERPT_LENGTH).map_or_else(|| line.clone(), |(end, _)| format!("{}…", &line[..end]))
}

pub fn state(name: &str) -> Message {
    if name == ANY { message!("any-state") } else { name.into() }
}

pub fn moment(moment: Moment) -> Message {
    match moment {
        Moment::Leave => message!("on-leaving"),
        Moment::BeforeEnter => message!("before-entering"),
        Moment::AfterLeave => message!("after-leaving"),
        Moment::Enter => message!("on-entering"),
    }
}

/// On one line, and not too long a one.
pub fn activity(activity: &ActivityKind) -> Message {
    activity_with(activity, |text| one_line(text).into()).cut(MAX_EXCERPT_LENGTH)
}

pub fn activity_in_full(activity: &ActivityKind) -> Message {
    activity_with(activity, |text| text.into())
}

/// `shown` is applied to all the user's own text.
fn activity_with(activity: &ActivityKind, shown: fn(&str) -> Message) -> Message {
    use ActivityKind::*;
    match activity {
        Assign { field, op, value } => shown(&format!("{field} {}= {value}", op.as_deref().unwrap_or_default())),
        Publish(it) => message!("activity-publish", message = shown(&it.message)),
        Send(it) => message!("activity-send", message = shown(&it.message)),
        Respond(it) => message!("activity-respond", message = shown(&it.message)),
        Schedule(it) => message!("activity-start", timer = shown(it.to.as_deref().unwrap_or_default())),
        Request(it) => message!("activity-request", request = shown(it.to.as_deref().unwrap_or_default())),
        Unschedule(timer) => message!("activity-stop", timer = shown(timer)),
        Log(text) => message!("activity-log", text = shown(text)),
        If { condition, .. } => message!("activity-if", condition = shown(condition)),
        Transition(state) => message!("activity-go-to", state = shown(state)),
        Finalize => message!("activity-finalize"),
        Throw { exception, .. } => message!("activity-throw", exception = shown(exception)),
        Catch { exception, .. } => message!("activity-catch", exception = shown(exception)),
        Nothing(comment) if comment.is_empty() => message!("activity-nothing"),
        Nothing(comment) => shown(comment),
        Code(it) => message!("activity-code", code = shown(&it.code)),
    }
}

pub fn statement(statement: &Statement) -> Message {
    let states = |during: &[String]| Message::join(during.iter().map(|name| state(name)), ", ");
    match statement {
        Statement::When(it) => message!("event-in-states", event = it.event, states = states(&it.during)),
        Statement::Ignore(it) => message!("ignore-in-states", event = it.event, states = states(&it.during)),
        Statement::Hook(it) => moment(it.on) + " " + state(&it.state),
        Statement::Composite(it) => message!("composite-named", name = it.name),
        Statement::Schedule(it) => message!("timer-named", name = it.name),
        Statement::Request(it) => message!("request-named", name = it.name),
        Statement::Code(it) => message!("activity-code", code = excerpt(&it.code)),
    }
}

pub fn part(part: Part<'_>) -> Message {
    match part {
        Part::State(it) => Message::from(&it.name),
        Part::Event(it) => Message::from(&it.name),
        Part::Message(it) => Message::from(&it.name),
        Part::Statement(it) | Part::Activity(it, _) => statement(it),
    }
}
