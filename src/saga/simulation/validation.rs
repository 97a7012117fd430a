//! Mistakes in a scenario that only the saga can reveal: unknown events and fields, and misplaced keys.

use super::{Delivery, Simulator};
use crate::base::message::{Message, ToMessage, message};
use crate::base::spelling::{MIN_LIKENESS, closest};
use crate::machine::scenario::{Testable, misplaced_key};
use crate::saga::Saga;
use crate::saga::engine::{Program, Stop};
use crate::saga::types::CORRELATED;

pub fn mistake(program: &Program, delivery: &Delivery) -> Option<Message> {
    let saga = &*program.saga;
    let Some(event) = program.event(&delivery.event).map(|index| &program.events[index]) else {
        return Some(Stop::NoSuchEvent(delivery.event.clone()).to_message());
    };
    let in_answers = delivery.answers.keys().filter(|key| Simulator::SCHEMA.event.contains(&key.as_str()));
    let in_message = delivery.message.keys().filter(|key| ["after", "refused"].contains(&key.as_str()));
    if let Some(key) = in_answers.chain(in_message).find(|key| !is_mentioned(saga, key)) {
        return Some(misplaced_key(key));
    }
    let message = event.message.as_deref().filter(|name| saga.has_only_known_fields(name))?;
    let mut fields: Vec<&str> = event.fields.iter().map(|field| field.name.as_str()).collect();
    if saga.lineage(message).contains(&CORRELATED) {
        fields.push("CorrelationId");
    }
    let unknown = delivery.message.keys().find(|key| fields.iter().all(|it| !it.eq_ignore_ascii_case(key)))?;
    Some(match closest(unknown, &fields, MIN_LIKENESS) {
        Some(meant) => message!("json-misspelt-key", unknown = unknown, meant = meant),
        None => message!("has-no-field", path = message, key = unknown),
    })
}

/// As the name of a field or a whole condition, or after a dot in code.
fn is_mentioned(saga: &Saga, name: &str) -> bool {
    let text = serde_json::to_string(saga).expect("a saga has only text keys").to_lowercase();
    text.contains(&format!(":\"{name}\"")) || text.contains(&format!(".{name}"))
}
