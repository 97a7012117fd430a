//! What a workflow's scenarios can expect, and what they cover.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Event, SimulatedCase, Simulator, to_json, validation};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::machine::scenario::{Scenario, Schema, Testable};
use crate::machine::search::{CoveringRuns, Options};
use crate::machine::{Coverage, Entry};
use crate::workflow::engine::{ActionCode, Phase, Program, Record, Stop, Symbol, TraceEvent};
use crate::workflow::explore;

impl Testable for Simulator {
    const SCHEMA: &'static Schema = &Schema {
        event: &[
            "action", "trigger", "caller", "groups", "inputs", "answers", "sets", "after", "refused", "reason",
            "error", "comment",
        ],
        after: &["finished", "current", "history", "available", "undecided", "permissions", "data"],
        records: &[("current", &["step", "status", "owner"]), ("history", &["step", "status", "action"])],
    };

    fn invalid_event(&self, scenario: &Scenario<Event>) -> Option<(usize, Message)> {
        validation::invalid_event(self, scenario)
    }

    fn covering_scenarios(&self, options: Options<'_>, language: Language) -> CoveringRuns<Event> {
        explore::covering_runs(self, options, language)
    }

    fn parts_to_cover(&self) -> Vec<(Message, Vec<Key>)> {
        vec![
            (message!("covered-steps"), self.program.steps.iter().map(|step| step.key).collect()),
            (message!("covered-results"), self.program.outcomes.iter().map(|outcome| outcome.key).collect()),
        ]
    }

    fn partly_missed(&self, is_missed: &dyn Fn(Key) -> bool) -> Vec<Message> {
        let has_gap = |action: &&ActionCode| action.outcomes().any(|it| is_missed(self.program.outcomes[it].key));
        let missed = self.program.actions.iter().filter(has_gap);
        missed.map(|action| message!("action-with-id", id = action.id) + " " + action.name.clone()).collect()
    }
}

pub(super) fn observe(simulator: &Simulator, simulated: &SimulatedCase, event: &Event, has_history: bool) -> Value {
    let (program, case) = (&simulator.program, &simulated.case);
    let text = |symbol| program.symbols.text(symbol).to_string();
    let id = |record: &Record| program.steps[record.step].id;
    let mut current = case.current.clone();
    current.sort_by_key(id);
    let owner = |record: &Record| (record.owner != Symbol::NONE).then(|| text(record.owner));
    let current = current.iter().map(|it| json!({"step": id(it), "status": text(it.status), "owner": owner(it)}));
    let history = if has_history { &case.history[..] } else { &[] };
    let history = history.iter().map(|it| json!({"step": id(it), "status": text(it.status), "action": it.action}));
    let offers = simulator.offers(simulated, &Event { answers: BTreeMap::new(), ..event.clone() });
    let ids = |wanted: fn(&Result<bool, Stop>) -> bool| -> BTreeSet<i32> {
        offers.iter().filter(|offer| wanted(&offer.available)).map(|offer| program.actions[offer.action].id).collect()
    };
    // One failing condition empties the engine's whole list.
    let is_listed = ids(|available| !matches!(available, Ok(_) | Err(Stop::Unanswered { .. }))).is_empty();
    let mut after = json!({
        "finished": case.phase == Phase::Completed,
        "current": current.collect::<Vec<_>>(),
        "history": history.collect::<Vec<_>>(),
        "available": if is_listed { ids(|available| *available == Ok(true)) } else { BTreeSet::new() },
    });
    let undecided = ids(|available| matches!(available, Err(Stop::Unanswered { .. })));
    if !undecided.is_empty() {
        after["undecided"] = json!(undecided);
    }
    let permissions = simulator.permissions(simulated, event);
    if !permissions.is_empty() {
        after["permissions"] =
            permissions.iter().filter(|(_, granted)| *granted == Ok(true)).map(|(name, _)| *name).collect();
    }
    if !case.data.is_empty() {
        after["data"] =
            json!(case.data.iter().map(|(name, value)| (text(*name), to_json(value))).collect::<BTreeMap<_, _>>());
    }
    after
}

pub(super) fn cover(program: &Program, entries: &[Entry<Simulator>], coverage: &mut Coverage) {
    let mut from = Key::START;
    for event in entries.iter().flat_map(|entry| &entry.trace) {
        match *event {
            TraceEvent::Acting { action, step } => {
                let own = step.map_or(Key::START, |step| program.steps[step].key);
                from = if program.global_actions.contains(&action) { Key::ANYWHERE } else { own };
                coverage.keys.insert(program.actions[action].key);
            }
            TraceEvent::Split(split) => from = program.splits[split].key,
            TraceEvent::Arrived { join, .. } => from = program.joins[join].key,
            TraceEvent::Chose(outcome) | TraceEvent::Entered { by: outcome, .. } => {
                coverage.keys.insert(program.outcomes[outcome].key);
                coverage.wires.insert((from, program.outcomes[outcome].key));
            }
            _ => continue,
        }
        coverage.keys.insert(from);
        if let TraceEvent::Entered { record, .. } = event {
            coverage.keys.insert(program.steps[record.step].key);
        }
    }
}
