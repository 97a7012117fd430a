//! What a delivery did, in words.

use super::{Case, Delivery, NetworkFault, Origin};
use crate::base::message::message;
use crate::saga::describe::excerpt;
use crate::saga::engine::*;

/// `case` is the one after `delivery`.
pub fn tell(program: &Program, delivery: &Delivery, case: &Case) -> Vec<String> {
    let Some(receipt) = &case.receipt else {
        return vec![
            if delivery.network == Some(NetworkFault::Drop) {
                message!("lost-on-the-way")
            } else {
                message!("a-second-copy-is-in-flight")
            }
            .into(),
        ];
    };
    let overtakes =
        (delivery.network == Some(NetworkFault::Overtake)).then(|| message!("arrives-before-the-save").to_owned());
    let mut lines: Vec<String> =
        overtakes.into_iter().chain(receipt.notes.iter().filter_map(|note| line(program, note))).collect();
    let policy = program.event(&delivery.event).map(|event| &program.events[event].on_missing);
    match (receipt.outcome, &receipt.failure, policy) {
        (_, Some(failure), _) => lines.push(failure.error.clone()),
        (Outcome::MissingInstance, _, Some(Policy::Redeliver)) => lines.push(message!("no-instance-redelivered").into()),
        (Outcome::MissingInstance, _, Some(Policy::Execute(_))) => lines.insert(0, message!("finds-no-instance").into()),
        (Outcome::MissingInstance, ..) => lines.push(message!("no-instance-dropped").into()),
        _ if lines.is_empty() => lines.push(message!("handled-with-no-change").into()),
        _ => {}
    }
    lines
}

fn line(program: &Program, note: &Note) -> Option<String> {
    let event = |event: &EventIndex| &program.events[*event].name;
    Some(match note {
        Note::Created => message!("creates-the-instance").into(),
        Note::Tested { condition, holds } => message!(
            "condition-verdict",
            condition = excerpt(&condition.to_string()),
            holds = crate::base::message::word(&holds.to_string())
        ),
        Note::Vanished { .. } => message!("no-filter-matches-so").into(),
        Note::Assigned { field, value, expr } => {
            format!(
                "{} = {}",
                program.data[*field].name,
                excerpt(&value.as_ref().map_or_else(|| expr.to_string(), ToString::to_string))
            )
        }
        Note::Moved { to, .. } => format!("→ {}", program.states[*to].name),
        Note::Emitted(Emission { way, message, .. }) => match way {
            Way::Publish => message!("publishes", message = message),
            Way::Send => message!("sends", message = message),
            Way::Respond => message!("responds-with", message = message),
            Way::Timer(_) => message!("schedules", message = message),
            Way::Request(_) => message!("requests", message = message),
            Way::Timeout(..) => return None,
        },
        Note::Logged(text) => message!("logs", text = excerpt(text)),
        Note::Raised(raised) => message!("raises", event = event(raised)),
        Note::Ignored { event: ignored, by: Some(_) } => message!("ignores", event = event(ignored)),
        Note::Ignored { event: ignored, by: None } => {
            message!("ignores-as-it-does", event = event(ignored))
        }
        Note::StaleTimer => message!("the-timer-is-stale").into(),
        Note::Caught(exception) => message!("catches", exception = exception),
        Note::Skipped(code) => message!("code-not-run-here", code = excerpt(code)),
        Note::Withheld => message!("the-outbox-drops-what").into(),
        Note::Deleted => message!("the-instance-is-complete").into(),
        Note::Ran { .. } | Note::Asked { .. } | Note::Settled(_) => return None,
    })
}

/// Who sent the message that led to `case`: nobody for the saga itself.
pub fn sender(case: &Case) -> Option<String> {
    match case.landed.as_ref().map(|flight| (flight.origin, &flight.cause)) {
        None => Some(message!("outside").into()),
        Some((Origin::Published, _)) => None,
        Some((origin, _)) if origin.is_timed() => Some(message!("scheduler").into()),
        Some((_, command)) => Some(message!("service-of", command = command)),
    }
}
