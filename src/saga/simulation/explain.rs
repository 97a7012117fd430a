//! What a delivery did, in words.

use super::{Case, Delivery, NetworkFault, Origin};
use crate::base::message::{Message, message, word};
use crate::saga::describe::excerpt;
use crate::saga::engine::*;

/// `case` is the one after `delivery`.
pub fn details(program: &Program, delivery: &Delivery, case: &Case) -> Vec<Message> {
    let mut lines = match delivery.network {
        Some(NetworkFault::Drop) => vec![message!("lost-on-the-way")],
        Some(NetworkFault::Duplicate) => vec![message!("a-second-copy-is-in-flight")],
        Some(NetworkFault::Overtake) => vec![message!("arrives-before-the-save")],
        None => Vec::new(),
    };
    let Some(receipt) = &case.receipt else { return lines };
    lines.extend(receipt.trace.iter().filter_map(|event| line(program, event)));
    let policy = program.event(&delivery.event).map(|event| &program.events[event].on_missing);
    match (receipt.outcome, &receipt.failure, policy) {
        (_, Some(failure), _) => lines.push(failure.error.clone()),
        (Outcome::MissingInstance, _, Some(Policy::Redeliver)) => lines.push(message!("no-instance-redelivered")),
        (Outcome::MissingInstance, _, Some(Policy::Execute(_))) => lines.insert(0, message!("finds-no-instance")),
        (Outcome::MissingInstance, ..) => lines.push(message!("no-instance-dropped")),
        _ if lines.is_empty() => lines.push(message!("handled-with-no-change")),
        _ => {}
    }
    lines
}

fn line(program: &Program, traced: &TraceEvent) -> Option<Message> {
    let event = |event: &EventIndex| &program.events[*event].name;
    Some(match traced {
        TraceEvent::Created => message!("creates-the-instance"),
        TraceEvent::Tested { condition, holds } => {
            message!("condition-verdict", condition = excerpt(&condition.to_string()), holds = word(&holds.to_string()))
        }
        TraceEvent::FilteredOut { .. } => message!("no-filter-matches-so"),
        TraceEvent::Assigned { field, value, expr } => {
            let value = value.as_ref().map_or_else(|| expr.to_string(), ToString::to_string);
            format!("{} = {}", program.data[*field].name, excerpt(&value)).into()
        }
        TraceEvent::Moved { to, .. } => format!("→ {}", program.states[*to].name).into(),
        TraceEvent::Emitted(Emission { channel, message, .. }) => match channel {
            Channel::Publish => message!("publishes", message = message),
            Channel::Send => message!("sends", message = message),
            Channel::Respond => message!("responds-with", message = message),
            Channel::Timer(_) => message!("schedules", message = message),
            Channel::Request(_) => message!("requests", message = message),
            Channel::Timeout(..) => return None,
        },
        TraceEvent::Logged(text) => message!("logs", text = excerpt(text)),
        TraceEvent::Raised(raised) => message!("raises", event = event(raised)),
        TraceEvent::Ignored { event: ignored, by: Some(_) } => message!("ignores", event = event(ignored)),
        TraceEvent::Ignored { event: ignored, by: None } => message!("ignores-as-it-does", event = event(ignored)),
        TraceEvent::StaleTimer => message!("the-timer-is-stale"),
        TraceEvent::Caught(exception) => message!("catches", exception = exception),
        TraceEvent::Skipped(code) => message!("code-not-run-here", code = excerpt(code)),
        TraceEvent::OutboxDiscarded => message!("the-outbox-drops-what"),
        TraceEvent::Deleted => message!("the-instance-is-complete"),
        TraceEvent::Ran { .. } | TraceEvent::Asked { .. } | TraceEvent::RequestAnswered(_) => return None,
    })
}

/// Who sent the message that led to `case`. `None` for the saga itself.
pub fn sender(case: &Case) -> Option<Message> {
    match case.delivered.as_ref().map(|flight| (flight.origin, &flight.cause)) {
        None => Some(message!("outside")),
        Some((Origin::Published, _)) => None,
        Some((origin, _)) if origin.is_timed() => Some(message!("scheduler")),
        Some((_, command)) => Some(message!("service-of", command = command)),
    }
}
