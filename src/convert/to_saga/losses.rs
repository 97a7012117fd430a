//! What a saga leaves out of a workflow, and what it cannot copy at all.

use super::*;
use crate::base::message::id;
use crate::workflow::describe;
use crate::workflow::explore::{Exploration, Fault, Wiring, explore};

const MAX_SEARCHED_STATES: usize = 50_000;

/// The engine's joins read old records and its steps can pile up. A saga does neither.
pub fn refuse_unsupported(simulator: &Simulator, options: Options<'_>) -> Result<(), Message> {
    let program = &simulator.program;
    if program.initial_actions.is_empty() {
        return Err(message!("refusal-no-start"));
    }
    // A saga's join has all its branches when none of their steps is open, but cannot wait on any other step.
    let wiring = Wiring::of(program);
    for (index, join) in program.joins.iter().enumerate() {
        let mut blockers = join.tally.iter().flat_map(|tally| &tally.blockers);
        if blockers.any(|(step, _)| !wiring.blocks_of[*step].contains(&index)) {
            return Err(message!("refusal-join-waits-outside", id = join.id));
        }
    }
    let counterexamples = (!program.splits.is_empty()).then(|| search(simulator, options).counterexamples);
    let refusal = counterexamples.into_iter().flatten().find_map(|counterexample| match counterexample.fault {
        Fault::JoinFiresEarly { join, .. }
        | Fault::JoinFiresOnOldData { join, .. }
        | Fault::JoinFiresTwice { join } => Some(message!("refusal-join", id = program.joins[join].id)),
        Fault::Unbounded { step } | Fault::StepOpensTwice { step } => {
            Some(message!("refusal-twice", name = program.steps[step].name))
        }
        Fault::AutoRepeats { action } => Some(message!("refusal-repeats", name = program.actions[action].name)),
        _ => None,
    });
    refusal.map_or(Ok(()), Err)
}

/// With limits of its own, so that a conversion does not depend on who asks for it.
pub fn search(simulator: &Simulator, options: Options<'_>) -> Exploration {
    let options = Options { max_states: MAX_SEARCHED_STATES, on_progress: options.on_progress, ..Options::DEFAULT };
    explore(simulator, options)
}

pub fn losses(workflow: &Workflow) -> Vec<Message> {
    let mut losses = vec![message!("loss-statuses")];
    let has_permissions = workflow.steps.iter().any(|step| !step.permissions.is_empty());
    let has_settings = !workflow.registers.is_empty() || !workflow.triggers.is_empty();
    if has_permissions || has_settings {
        losses.push(message!("loss-settings"));
    }
    for part in workflow.parts().filter(|part| part.functions().next().is_some()) {
        let id = if part.identity().0 == "action" { id!("loss-functions") } else { id!("loss-own-functions") };
        losses.push(message!(id, name = describe::part(part)));
    }
    losses.extend(workflow.annotations.notes.iter().map(|note| message!("loss-note", text = one_line(&note.text))));
    losses.dedup();
    losses
}
