//! Splits whose branches keep to themselves until one join waits for them all. Such a join is a composite event.

use std::collections::BTreeSet;

use crate::saga::engine::MAX_PARTS;
use crate::workflow::engine::*;

#[derive(Clone)]
pub struct Region {
    pub join: JoinIndex,
    pub next: StepIndex,
    pub branches: Vec<Branch>,
}

#[derive(Clone)]
pub struct Branch {
    /// The first is the one that the split enters.
    pub steps: Vec<StepIndex>,
    /// The actions that can take it to the join.
    pub arrivals: Vec<ActionIndex>,
}

impl Region {
    pub fn of(program: &Program, split: &SplitCode) -> Option<Region> {
        let (mut joins, mut branches, mut actions) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        for entry in &split.branches {
            let Goal::Step(first) = program.outcomes[*entry].goal else { return None };
            let (mut branch, mut next) = (Branch { steps: vec![first], arrivals: Vec::new() }, 0);
            while let Some(&step) = branch.steps.get(next) {
                next += 1;
                (!program.steps[step].actions.is_empty()).then_some(())?;
                for &index in &program.steps[step].actions {
                    let action = &program.actions[index];
                    (actions.insert(index) && !action.auto).then_some(())?;
                    for outcome in action.outcomes().filter(|_| !action.finish).map(|it| &program.outcomes[it]) {
                        match outcome.goal {
                            Goal::Step(to) => branch.steps.extend((!branch.steps.contains(&to)).then_some(to)),
                            Goal::SameStep => {}
                            Goal::Join(join) => {
                                let counted = &program.joins[join].tally.as_ref()?.branches;
                                counted.iter().find(|(feeder, statuses)| {
                                    *feeder == step && statuses.contains(&outcome.old_status.literal)
                                })?;
                                joins.insert(join);
                                branch.arrivals.extend((!branch.arrivals.contains(&index)).then_some(index));
                            }
                            _ => return None,
                        }
                    }
                }
            }
            branches.push(Some(branch).filter(|it| !it.arrivals.is_empty())?);
        }
        let join = joins.pop_first().filter(|_| joins.is_empty())?;
        let (tally, Goal::Step(next)) =
            (program.joins[join].tally.as_ref()?, program.outcomes[program.joins[join].outcome?].goal)
        else {
            return None;
        };
        let waits_for_all = [tally.needed, tally.branches.len()] == [branches.len(); 2] && branches.len() <= MAX_PARTS;
        // A composite event has no message for the conditions of an automatic action to read.
        let is_undisturbed =
            program.global_actions.iter().all(|it| program.actions[*it].finish && !program.actions[*it].auto)
                && program.steps[next].actions.iter().all(|it| !program.actions[*it].auto);
        (waits_for_all && is_undisturbed).then_some(Region { join, next, branches })
    }

    /// Whether the composite event's bits say all that there is to say about where the branches are.
    pub fn is_plain(&self, program: &Program) -> bool {
        let is_plain = |action: &ActionCode| action.restriction.is_none() && action.conditional.is_empty();
        self.branches.iter().all(|it| matches!(program.steps[it.steps[0]].actions[..], [only] if it.steps.len() == 1 && is_plain(&program.actions[only])))
    }
}
