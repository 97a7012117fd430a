//! What a delivery did, in words.

use super::{Case, Delivery, Mishap, Origin};
use crate::saga::describe::excerpt;
use crate::saga::engine::*;

/// `case` is the one after `delivery`.
pub fn tell(program: &Program, delivery: &Delivery, case: &Case) -> Vec<String> {
    let Some(receipt) = &case.receipt else {
        return vec![
            if delivery.network == Some(Mishap::Drop) { "Lost on the way" } else { "A second copy is in flight" }
                .into(),
        ];
    };
    let overtakes = (delivery.network == Some(Mishap::Overtake)).then(|| "Arrives before the save".to_owned());
    let mut lines: Vec<String> =
        overtakes.into_iter().chain(receipt.notes.iter().filter_map(|note| line(program, note))).collect();
    let policy = program.event(&delivery.event).map(|event| &program.events[event].on_missing);
    match (receipt.outcome, &receipt.failure, policy) {
        (_, Some(failure), _) => lines.push(failure.error.clone()),
        (Outcome::MissingInstance, _, Some(Policy::Redeliver)) => {
            lines.push("Finds no instance, and will be redelivered".into())
        }
        (Outcome::MissingInstance, _, Some(Policy::Execute(_))) => lines.insert(0, "Finds no instance".into()),
        (Outcome::MissingInstance, ..) => lines.push("Finds no instance, and is dropped without a trace".into()),
        _ if lines.is_empty() => lines.push("Handled, with no change".into()),
        _ => {}
    }
    lines
}

fn line(program: &Program, note: &Note) -> Option<String> {
    let event = |event: &EventIndex| &program.events[*event].name;
    Some(match note {
        Note::Created => "Creates the instance".into(),
        Note::Tested { condition, holds } => format!("{} is {holds}", excerpt(&condition.to_string())),
        Note::Vanished { .. } => "No filter matches, so nothing happens".into(),
        Note::Assigned { field, value, expr } => {
            format!(
                "{} = {}",
                program.data[*field].name,
                excerpt(&value.as_ref().map_or_else(|| expr.to_string(), ToString::to_string))
            )
        }
        Note::Moved { to, .. } => format!("→ {}", program.states[*to].name),
        Note::Emitted(Emission { way, message, .. }) => match way {
            Way::Publish => format!("Publishes {message}"),
            Way::Send => format!("Sends {message}"),
            Way::Respond => format!("Responds with {message}"),
            Way::Timer(_) => format!("Schedules {message}"),
            Way::Request(_) => format!("Requests {message}"),
            Way::Timeout(..) => return None,
        },
        Note::Logged(text) => format!("Logs “{}”", excerpt(text)),
        Note::Raised(raised) => format!("Raises {}", event(raised)),
        Note::Ignored { event: ignored, by: Some(_) } => format!("Ignores {}", event(ignored)),
        Note::Ignored { event: ignored, by: None } => {
            format!("Ignores {}, as it does whatever is unhandled", event(ignored))
        }
        Note::StaleTimer => "The timer is stale, so nothing happens".into(),
        Note::Caught(exception) => format!("Catches {exception}"),
        Note::Skipped(code) => format!("Code not run here: {}", excerpt(code)),
        Note::Withheld => "The outbox drops what was sent".into(),
        Note::Deleted => "The instance is complete, and is deleted".into(),
        Note::Ran { .. } | Note::Asked { .. } | Note::Settled(_) => return None,
    })
}

/// Who sent the message that led to `case`: nobody for the saga itself.
pub fn sender(case: &Case) -> Option<String> {
    match case.landed.as_ref().map(|flight| (flight.origin, &flight.cause)) {
        None => Some("Outside".into()),
        Some((Origin::Published, _)) => None,
        Some((origin, _)) if origin.is_timed() => Some("Scheduler".into()),
        Some((_, command)) => Some(format!("{command} service")),
    }
}
