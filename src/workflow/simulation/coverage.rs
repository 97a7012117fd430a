//! Which parts of a workflow some runs have been through.

use super::Simulator;
use crate::base::key::Key;
use crate::machine::{Coverage, Entry};
use crate::workflow::engine::{Note, Program};

pub fn add(program: &Program, entries: &[Entry<Simulator>], coverage: &mut Coverage) {
    let mut from = Key::START;
    for note in entries.iter().flat_map(|entry| &entry.notes) {
        match *note {
            Note::Acting { action, step } => {
                from = if program.global_actions.contains(&action) {
                    Key::ANYWHERE
                } else {
                    step.map_or(Key::START, |step| program.steps[step].key)
                };
                coverage.keys.insert(program.actions[action].key);
            }
            Note::Split(split) => from = program.splits[split].key,
            Note::Arrived { join, .. } => from = program.joins[join].key,
            Note::Chose(outcome) | Note::Entered { by: outcome, .. } => {
                coverage.keys.insert(program.outcomes[outcome].key);
                coverage.wires.insert((from, program.outcomes[outcome].key));
            }
            _ => continue,
        }
        coverage.keys.insert(from);
        if let Note::Entered { record, .. } = note {
            coverage.keys.insert(program.steps[record.step].key);
        }
    }
}
