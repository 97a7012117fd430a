//! Splits whose branches stay apart until one join waits for them all. Such a join is a composite event.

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
            let Destination::Step(first) = program.outcomes[*entry].destination else { return None };
            let (mut branch, mut next) = (Branch { steps: vec![first], arrivals: Vec::new() }, 0);
            while let Some(&step) = branch.steps.get(next) {
                next += 1;
                if program.steps[step].actions.is_empty() {
                    return None;
                }
                for &index in &program.steps[step].actions {
                    let action = &program.actions[index];
                    if !actions.insert(index) || action.auto {
                        return None;
                    }
                    for outcome in action.outcomes().filter(|_| !action.finish).map(|it| &program.outcomes[it]) {
                        match outcome.destination {
                            Destination::Step(to) if !branch.steps.contains(&to) => branch.steps.push(to),
                            Destination::Step(_) | Destination::SameStep => {}
                            Destination::Join(join) => {
                                let counted = &program.joins[join].tally.as_ref()?.branches;
                                let status = &outcome.old_status.literal;
                                counted
                                    .iter()
                                    .find(|(feeder, statuses)| *feeder == step && statuses.contains(status))?;
                                joins.insert(join);
                                if !branch.arrivals.contains(&index) {
                                    branch.arrivals.push(index);
                                }
                            }
                            _ => return None,
                        }
                    }
                }
            }
            branches.push(Some(branch).filter(|it| !it.arrivals.is_empty())?);
        }
        let join = joins.pop_first().filter(|_| joins.is_empty())?;
        let (tally, outcome) = (program.joins[join].tally.as_ref()?, program.joins[join].outcome?);
        let Destination::Step(next) = program.outcomes[outcome].destination else { return None };
        let waits_for_all = [tally.needed, tally.branches.len()] == [branches.len(); 2] && branches.len() <= MAX_PARTS;
        // A composite event has no message for the conditions of an automatic action to read.
        let is_undisturbed =
            program.global_actions.iter().all(|it| program.actions[*it].finish && !program.actions[*it].auto)
                && program.steps[next].actions.iter().all(|it| !program.actions[*it].auto);
        (waits_for_all && is_undisturbed).then_some(Region { join, next, branches })
    }

    /// Whether the composite event's bits alone tell where the branches are.
    pub fn is_plain(&self, program: &Program) -> bool {
        let is_plain = |action: &ActionCode| action.restriction.is_none() && action.conditional.is_empty();
        self.branches.iter().all(|branch| {
            let actions = &program.steps[branch.steps[0]].actions;
            branch.steps.len() == 1 && actions.len() == 1 && is_plain(&program.actions[actions[0]])
        })
    }
}
