mod action_fails;
mod auto_loop;
mod cannot_finish;
mod dead_action;
mod dead_result;
mod deadlock;
mod duplicate_id;
mod duplicate_name;
mod engine_rejects;
mod gateway_chain;
mod ignored_attribute;
mod join_fires_early;
mod join_fires_twice;
mod join_never_fires;
mod script_non_ascii;
mod script_syntax;
mod status_never_set;
mod step_opens_twice;
mod unbounded;
mod unknown_target;
mod unreachable_step;

use super::{Rule, Subject};
use crate::key::Key;
use crate::machine::Run;
use crate::message::tr;
use crate::workflow::engine::{Note, Program, StepIndex, Stop};
use crate::workflow::explore::Sighting;
use crate::workflow::simulation::Simulator;
use crate::workflow::{Workflow, describe};

pub static RULES: &[&Rule] = &[
    &duplicate_id::RULE,
    &unknown_target::RULE,
    &gateway_chain::RULE,
    &engine_rejects::RULE,
    &script_syntax::RULE,
    &auto_loop::RULE,
    &deadlock::RULE,
    &cannot_finish::RULE,
    &join_never_fires::RULE,
    &join_fires_early::RULE,
    &join_fires_twice::RULE,
    &step_opens_twice::RULE,
    &unbounded::RULE,
    &action_fails::RULE,
    &status_never_set::RULE,
    &unreachable_step::RULE,
    &dead_action::RULE,
    &dead_result::RULE,
    &script_non_ascii::RULE,
    &ignored_attribute::RULE,
    &duplicate_name::RULE,
];

/// What the user calls the part with this key.
fn name_of(workflow: &Workflow, key: Key) -> String {
    workflow.part(key).map_or_else(|| tr!("the-workflow").to_owned(), describe::part)
}

/// The run of a sighting in the simulator, and why its last event did not go through.
fn replay(subject: &Subject<'_>, sighting: &Sighting) -> (Run<Simulator>, Option<Stop>) {
    let mut run = Run::new(subject.simulator.clone());
    let stop = sighting.run.iter().find_map(|event| run.send(event).err());
    (run, stop)
}

fn notes(run: &Run<Simulator>) -> impl DoubleEndedIterator<Item = &Note> {
    run.past().iter().flat_map(|entry| &entry.notes)
}

/// The first few, in quotes.
fn names(program: &Program, steps: impl IntoIterator<Item = StepIndex>) -> String {
    const MOST: usize = 4;
    let names: Vec<String> = steps.into_iter().map(|step| format!("“{}”", program.steps[step].name)).collect();
    names[..names.len().min(MOST)].join(", ") + if names.len() > MOST { ", …" } else { "" }
}
