//! The names by which a saga's parts refer to each other, and whether each is declared.

use super::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    State,
    Event,
    Message,
    Timer,
    Request,
    Field,
}

/// A name, and the kind of part that it must belong to.
pub type Reference<'a> = (NameKind, &'a str);

impl NameKind {
    /// Selects the noun in a message.
    pub fn name(self) -> &'static str {
        match self {
            NameKind::State => "state",
            NameKind::Event => "event",
            NameKind::Message => "message",
            NameKind::Timer => "timer",
            NameKind::Request => "request",
            NameKind::Field => "field",
        }
    }
}

/// Whether a request or a timer is used and never declared, so that its handlers cannot be followed.
pub fn lacks_declaration(context: &RuleContext<'_>) -> bool {
    let mut named = context.saga.parts().flat_map(references);
    named.any(|it| undeclared_owner(context, it).is_some() && !exists(context, it))
}

/// The request or the timer that this name belongs to, if it is not declared.
pub fn undeclared_owner<'a>(context: &RuleContext<'_>, (kind, name): Reference<'a>) -> Option<Reference<'a>> {
    let (kind, owner) = match (kind, name.rsplit_once('.')) {
        (NameKind::Request | NameKind::Timer, _) => (kind, name),
        (NameKind::State, Some((owner, "Pending"))) => (NameKind::Request, owner),
        (NameKind::Event, Some((owner, "Completed" | "Completed2" | "Completed3" | "Faulted" | "TimeoutExpired"))) => {
            (NameKind::Request, owner)
        }
        (NameKind::Event, Some((owner, "Received" | "AnyReceived"))) => (NameKind::Timer, owner),
        _ => return None,
    };
    (!exists(context, (kind, owner))).then_some((kind, owner))
}

pub fn exists(RuleContext { saga, program, .. }: &RuleContext<'_>, (kind, name): Reference<'_>) -> bool {
    match kind {
        NameKind::State => name == ANY || program.state(name).is_some(),
        NameKind::Event => program.event(name).is_some(),
        NameKind::Timer => saga.schedules().any(|it| it.name == name),
        NameKind::Request => saga.requests().any(|it| it.name == name),
        NameKind::Field => program.field(name).is_some(),
        NameKind::Message => {
            saga.message(name).is_some() || types::faulted(name).is_some_and(|inner| saga.message(inner).is_some())
        }
    }
}

pub fn references<'a>(part: Part<'a>) -> Vec<Reference<'a>> {
    let all = |kind, names: &'a [String]| names.iter().map(move |name| (kind, name.as_str()));
    let to = |outgoing: &'a Outgoing| outgoing.to.as_deref().unwrap_or_default();
    match part {
        Part::State(state) => all(NameKind::State, state.parent.as_slice()).collect(),
        Part::Event(event) => all(NameKind::Message, event.message.as_slice()).collect(),
        Part::Message(message) => all(NameKind::Message, &message.answered_by).collect(),
        Part::Statement(Statement::Hook(hook)) => vec![(NameKind::State, &hook.state)],
        Part::Statement(Statement::Composite(composite)) => all(NameKind::Event, &composite.parts).collect(),
        Part::Statement(Statement::Schedule(timer)) => vec![(NameKind::Message, &timer.message)],
        Part::Statement(Statement::Request(request)) => {
            all(NameKind::Message, &request.responses).chain([(NameKind::Message, &*request.message)]).collect()
        }
        Part::Statement(other) => match other.binding() {
            Some((event, during, _)) => all(NameKind::State, during).chain([(NameKind::Event, event)]).collect(),
            None => Vec::new(),
        },
        Part::Activity(_, activity) => match &activity.does {
            ActivityKind::Transition(state) => vec![(NameKind::State, state)],
            ActivityKind::Assign { field, .. } => vec![(NameKind::Field, field)],
            ActivityKind::Unschedule(timer) => vec![(NameKind::Timer, timer)],
            ActivityKind::Schedule(outgoing) => vec![(NameKind::Timer, to(outgoing))],
            ActivityKind::Request(outgoing) => vec![(NameKind::Request, to(outgoing))],
            does => does.outgoing().map(|it| (NameKind::Message, &*it.message)).into_iter().collect(),
        },
    }
}
