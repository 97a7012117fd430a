//! What a saga's scenarios can expect, and what they cover.

use super::{Delivery, Simulator};
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::base::spelling::{MIN_LIKENESS, closest};
use crate::machine::scenario::{Scenario, Schema, Testable, misplaced_key};
use crate::machine::search::{CoveringRuns, Options};
use crate::saga::engine::{Program, Stop};
use crate::saga::types::CORRELATED;
use crate::saga::{Saga, activity, describe, explore};

impl Testable for Simulator {
    const SCHEMA: &'static Schema = &Schema {
        event: &[
            "event", "message", "timer", "request", "network", "answers", "after", "refused", "reason", "error",
            "comment",
        ],
        after: &[
            "outcome",
            "state",
            "data",
            "published",
            "sent",
            "responded",
            "requested",
            "scheduled",
            "raised",
            "exception",
            "error",
            "partial",
        ],
        records: &[],
    };

    fn invalid_event(&self, scenario: &Scenario<Delivery>) -> Option<(usize, Message)> {
        let mut deliveries = scenario.plain_events().enumerate();
        deliveries.find_map(|(index, delivery)| Some((index, mistake(&self.program, delivery)?)))
    }

    fn event_title(&self, delivery: &Delivery) -> Message {
        Message::from(&delivery.event)
    }

    fn covering_scenarios(&self, options: Options<'_>, language: Language) -> CoveringRuns<Delivery> {
        explore::covering_runs(self, options, language)
    }

    fn parts_to_cover(&self) -> Vec<(Message, Vec<Key>)> {
        let saga = &self.program.saga;
        vec![
            (message!("covered-states"), saga.states.iter().map(|state| state.key).collect()),
            (message!("covered-handlers"), saga.handlers().map(|handler| handler.key).collect()),
        ]
    }

    fn partly_missed(&self, is_missed: &dyn Fn(Key) -> bool) -> Vec<Message> {
        let statements = self.program.saga.behaviour.iter();
        let missed = statements.filter(|it| activity::flattened(it.activities()).any(|it| is_missed(it.key)));
        missed.map(describe::statement).collect()
    }
}

/// An unknown event or field, or a misplaced key.
fn mistake(program: &Program, delivery: &Delivery) -> Option<Message> {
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
        None => message!("mismatch-missing-field", path = message, key = unknown),
    })
}

/// As the name of a field or a whole condition, or after a dot in code.
fn is_mentioned(saga: &Saga, name: &str) -> bool {
    let text = serde_json::to_string(saga).expect("a saga has only text keys").to_lowercase();
    text.contains(&format!(":\"{name}\"")) || text.contains(&format!(".{name}"))
}
