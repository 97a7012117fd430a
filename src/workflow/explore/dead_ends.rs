//! The states in which cases are stuck, or go round with no way to an end.

use std::collections::{BTreeMap, BTreeSet};

use super::Searched;
use super::faults::{Fault, MAX_SIGHTINGS};
use super::seen::Example;
use crate::machine::search::{Kind, StateId};
use crate::workflow::engine::{ActionIndex, StepIndex};

#[derive(Default)]
pub struct DeadEnds {
    pub faults: BTreeMap<Fault, Vec<Example>>,
    /// For each state, whether it is an end, or a fault that is reported as such. Empty if cases need not end.
    pub is_goal: Vec<bool>,
}

impl Searched<'_> {
    /// Deadlocks, and loops from which no run gets to any end.
    pub fn dead_ends(&self, in_auto_loop: &BTreeSet<StateId>) -> DeadEnds {
        let (graph, program, seen) = (&self.search.graph, self.program(), &self.explorer.seen);
        let mut ends = DeadEnds::default();
        if !program.finishes_implicitly {
            return ends;
        }
        let is_stuck = |state: StateId| {
            graph.kind(state) == Kind::Resting && !graph.is_open(state) && graph.moves(state).next().is_none()
        };
        for state in graph.states().skip(1).filter(|state| is_stuck(*state)) {
            let steps = self.current_steps(state).into_iter();
            let Some(step) = steps.min_by_key(|step| (program.steps[*step].actions.is_empty(), *step)) else {
                continue;
            };
            let fault = seen.abandoning.get(&state).map_or(Fault::Deadlock { step }, |&action| Fault::OnlyAbandon {
                step,
                action,
                is_loop: false,
            });
            ends.faults.entry(fault).or_default().push(Example::at(state));
        }
        let is_worse = |step: &StepIndex| ends.faults.contains_key(&Fault::Deadlock { step: *step });
        let lesser: Vec<Fault> = ends
            .faults
            .keys()
            .filter(|it| matches!(it, Fault::OnlyAbandon { step, .. } if is_worse(step)))
            .cloned()
            .collect();
        ends.faults.retain(|fault, _| !lesser.contains(fault));
        let can_only_be_abandoned =
            !self.explorer.mover.setting.abandoning.has_other_end && !seen.abandoning.is_empty();
        if !program.can_end() || can_only_be_abandoned {
            return ends;
        }
        let is_end = |state: StateId| {
            graph.kind(state) == Kind::Done || graph.is_open(state) || is_stuck(state) || in_auto_loop.contains(&state)
        };
        let has_hope = graph.can_reach(is_end);
        ends.is_goal = graph.states().map(is_end).collect();
        let is_lost = |state: StateId| !has_hope[state as usize];
        let mut circles: BTreeMap<StepIndex, (Vec<StepIndex>, Option<ActionIndex>)> = BTreeMap::new();
        for trap in graph
            .traps(is_lost)
            .into_iter()
            .filter(|trap| trap.iter().any(|state| graph.kind(*state) == Kind::Resting && graph.is_full(*state)))
        {
            trap.iter().for_each(|state| ends.is_goal[*state as usize] = true);
            let currents: Vec<Vec<StepIndex>> = trap.iter().map(|state| self.current_steps(*state)).collect();
            let active: BTreeSet<StepIndex> =
                currents.iter().flatten().copied().filter(|step| !program.steps[*step].actions.is_empty()).collect();
            let changing: Vec<StepIndex> =
                active.iter().copied().filter(|step| currents.iter().any(|current| !current.contains(step))).collect();
            let steps = if changing.is_empty() { active.into_iter().collect() } else { changing };
            let way_out = trap.iter().find_map(|state| seen.abandoning.get(state).copied());
            if let Some(&first) = steps.first() {
                circles.entry(first).or_insert((steps, way_out));
            }
        }
        for (step, (steps, way_out)) in circles.into_iter().take(MAX_SIGHTINGS) {
            // The run shows at least one move, even where the case is lost from its start.
            let has_moved = |state: StateId| {
                graph
                    .ancestors(state)
                    .filter(|it| !seen.is_part(*it))
                    .nth(1 + usize::from(seen.is_part(state)))
                    .is_some()
            };
            let is_in_circle = |state: &StateId| {
                is_lost(*state)
                    && graph.kind(*state) == Kind::Resting
                    && self.current_steps(*state).iter().any(|step| steps.contains(step))
            };
            let mut states: Vec<StateId> = graph.states().filter(is_in_circle).take(1_000).collect();
            states.sort_by_key(|state| !has_moved(*state));
            let fault = way_out.map_or(Fault::CannotFinish { steps }, |action| Fault::OnlyAbandon {
                step,
                action,
                is_loop: true,
            });
            ends.faults.entry(fault).or_default().extend(states.into_iter().map(Example::at));
        }
        ends
    }
}
