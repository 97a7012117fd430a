//! What a saga's scenarios can expect, and what they cover.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::{Case, Delivery, NetworkFault, Simulator, validation};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::machine::scenario::{Scenario, Schema, Testable};
use crate::machine::search::{CoveringRuns, Options};
use crate::machine::{Coverage, Entry};
use crate::saga::engine::{Channel, Emission, Program, TraceEvent};
use crate::saga::{activity, describe, explore};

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
        deliveries.find_map(|(index, delivery)| Some((index, validation::mistake(&self.program, delivery)?)))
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

pub(super) fn observe(program: &Program, case: &Case, delivery: &Delivery) -> Json {
    let network_fault = if delivery.network == Some(NetworkFault::Drop) { "dropped" } else { "duplicated" };
    let mut after = json!({
        "outcome": case.receipt.as_ref().map_or(network_fault, |receipt| receipt.outcome.name()),
        "state": case.instance.as_ref().map(|instance| &program.states[instance.state].name),
        "published": [],
    });
    let mut lists: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for event in case.receipt.iter().flat_map(|receipt| &receipt.trace) {
        let (list, name) = match event {
            TraceEvent::Emitted(Emission { channel: Channel::Publish, message, .. }) => ("published", message),
            TraceEvent::Emitted(Emission { channel: Channel::Send, message, .. }) => ("sent", message),
            TraceEvent::Emitted(Emission { channel: Channel::Respond, message, .. }) => ("responded", message),
            TraceEvent::Emitted(Emission { channel: Channel::Request(_), message, .. }) => ("requested", message),
            TraceEvent::Emitted(Emission { message, .. }) => ("scheduled", message),
            TraceEvent::Raised(raised) => ("raised", &program.events[*raised].name),
            _ => continue,
        };
        lists.entry(list).or_default().push(name);
    }
    for (list, names) in lists {
        after[list] = json!(names);
    }
    let data: Map<_, _> = case.data(program).filter_map(|(name, value)| Some((name.clone(), value?.clone()))).collect();
    if !data.is_empty() {
        after["data"] = data.into();
    }
    if let Some(failure) = case.failure() {
        after["exception"] = json!(failure.exception);
        // It is compared with what a scenario expects, so it must not depend on the language.
        after["error"] = json!(Language::English.words(&failure.error));
        if case.instance != case.unsaved || case.receipt.iter().any(|receipt| receipt.emissions().next().is_some()) {
            after["partial"] = true.into();
        }
    }
    after
}

pub(super) fn cover(program: &Program, entries: &[Entry<Simulator>], coverage: &mut Coverage) {
    let state_key = |state: &usize| program.states[*state].key;
    for event in entries.iter().flat_map(|entry| &entry.trace) {
        match *event {
            TraceEvent::Created => _ = coverage.keys.insert(Key::START),
            TraceEvent::Ran { node, statement, activity } => {
                coverage.keys.extend([statement, activity]);
                coverage.wires.insert((node, activity));
            }
            TraceEvent::Moved { to, .. } => coverage.keys.extend(program.states[to].chain.iter().map(state_key)),
            _ => {}
        }
    }
}
