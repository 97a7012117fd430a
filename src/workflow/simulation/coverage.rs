//! Which parts of a workflow some runs have been through.

use rustc_hash::FxHashSet;

use super::Simulator;
use crate::key::Key;
use crate::machine::Entry;
use crate::workflow::Workflow;
use crate::workflow::engine::{Note, Program};

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub keys: FxHashSet<Key>,
    /// Each result taken, with the node that it was taken from: a common action has a wire from each of its steps.
    pub wires: FxHashSet<(Key, Key)>,
}

impl Coverage {
    pub fn add(&mut self, program: &Program, entries: &[Entry<Simulator>]) {
        let mut from = Key::START;
        for note in entries.iter().flat_map(|entry| &entry.notes) {
            match *note {
                Note::Acting { action, step } => {
                    from = if program.global_actions.contains(&action) {
                        Key::ANYWHERE
                    } else {
                        step.map_or(Key::START, |step| program.steps[step].key)
                    };
                    self.keys.insert(program.actions[action].key);
                }
                Note::Split(split) => from = program.splits[split].key,
                Note::Arrived { join, .. } => from = program.joins[join].key,
                Note::Chose(outcome) | Note::Entered { by: outcome, .. } => {
                    self.keys.insert(program.outcomes[outcome].key);
                    self.wires.insert((from, program.outcomes[outcome].key));
                }
                _ => continue,
            }
            self.keys.insert(from);
            if let Note::Entered { record, .. } = note {
                self.keys.insert(program.steps[record.step].key);
            }
        }
    }

    /// Such as "3 of 4 steps, 5 of 8 results".
    pub fn summary(&self, workflow: &Workflow) -> String {
        let share =
            |keys: Vec<Key>| format!("{} of {}", keys.iter().filter(|key| self.keys.contains(key)).count(), keys.len());
        let steps = share(workflow.steps.iter().map(|step| step.key).collect());
        format!("{steps} steps, {} results", share(workflow.outcomes().map(|(_, outcome)| outcome.key).collect()))
    }
}
