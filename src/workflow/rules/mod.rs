mod action_fails;
mod auto_loop;
mod auto_repeats;
mod cannot_finish;
mod common_action_refused;
mod dead_action;
mod dead_result;
mod deadlock;
mod duplicate_id;
mod duplicate_name;
mod engine_rejects;
mod gateway_chain;
mod ignored_attribute;
mod ignored_due_date;
mod join_fires_early;
mod join_fires_twice;
mod join_never_fires;
mod missing_code;
mod only_abandon;
mod script_boxed_argument;
mod script_non_ascii;
mod script_syntax;
mod status_never_set;
mod step_opens_twice;
mod unbounded;
mod unknown_target;
mod unreachable_step;
mod unset_variable;

use super::{Rule, RuleContext};
use crate::base::key::Key;
use crate::base::message::message;
use crate::machine::Run;
use crate::workflow::engine::{Note, Program, StepIndex, Stop};
use crate::workflow::explore::{Counterexample, Fault};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Workflow, describe};

pub static RULES: &[&Rule] = &[
    &duplicate_id::RULE,
    &unknown_target::RULE,
    &gateway_chain::RULE,
    &engine_rejects::RULE,
    &script_syntax::RULE,
    &missing_code::RULE,
    &auto_loop::RULE,
    &deadlock::RULE,
    &cannot_finish::RULE,
    &join_never_fires::RULE,
    &only_abandon::RULE,
    &join_fires_early::RULE,
    &join_fires_twice::RULE,
    &step_opens_twice::RULE,
    &unbounded::RULE,
    &action_fails::RULE,
    &auto_repeats::RULE,
    &common_action_refused::RULE,
    &unset_variable::RULE,
    &ignored_due_date::RULE,
    &status_never_set::RULE,
    &unreachable_step::RULE,
    &dead_action::RULE,
    &dead_result::RULE,
    &script_non_ascii::RULE,
    &script_boxed_argument::RULE,
    &ignored_attribute::RULE,
    &duplicate_name::RULE,
];

/// The rule and the element under which a fault that has consequences is reported.
pub fn place_of(program: &Program, fault: &Fault) -> Option<(&'static Rule, Key)> {
    Some(match *fault {
        Fault::JoinFiresEarly { join, .. } | Fault::JoinFiresOnOldData { join, .. } => {
            (&join_fires_early::RULE, program.joins[join].key)
        }
        Fault::JoinFiresTwice { join } => (&join_fires_twice::RULE, program.joins[join].key),
        Fault::AutoRepeats { action } => (&auto_repeats::RULE, program.actions[action].key),
        Fault::StepOpensTwice { step } => (&step_opens_twice::RULE, program.steps[step].key),
        _ => return None,
    })
}

/// What the user calls the part with this key.
fn name_of(workflow: &Workflow, key: Key) -> String {
    workflow.part(key).map_or_else(|| message!("the-workflow").to_owned(), describe::part)
}

/// The run of a sighting in the simulator, and why its last event did not go through.
fn replay(context: &RuleContext<'_>, counterexample: &Counterexample) -> (Run<Simulator>, Option<Stop>) {
    let mut run = Run::new(context.simulator.clone());
    let stop = counterexample.run.iter().fold(None, |_, event| run.send(event).err());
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
