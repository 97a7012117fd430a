//! Deadlocks and livelocks: the states in which a case is stuck, or cycles with no path to an end.

use std::collections::{BTreeMap, BTreeSet};

use super::faults::{Fault, MAX_COUNTEREXAMPLES};
use super::{Example, Search};
use crate::machine::search::{StateId, StateKind};
use crate::workflow::engine::{ActionIndex, StepIndex};

const MAX_LIVELOCK_EXAMPLES: usize = 1_000;

#[derive(Default)]
pub struct DeadEnds {
    pub faults: BTreeMap<Fault, Vec<Example>>,
    /// For each state, whether it is an end, or a fault that is reported as such. Empty if cases need not end.
    pub is_goal: Vec<bool>,
}

impl Search<'_> {
    /// Deadlocks, and loops from which no run gets to any end.
    pub fn dead_ends(&self, in_auto_loop: &BTreeSet<StateId>) -> DeadEnds {
        let (graph, program, observed) = (&self.bfs.graph, self.program(), &self.space.observed);
        let mut ends = DeadEnds::default();
        if !program.finishes_implicitly {
            return ends;
        }
        let is_stuck = |state: StateId| {
            graph.kind(state) == StateKind::Stable && !graph.is_open(state) && graph.moves(state).next().is_none()
        };
        for state in graph.states().skip(1).filter(|state| is_stuck(*state)) {
            let steps = self.current_steps(state).into_iter();
            let Some(step) = steps.min_by_key(|step| (program.is_end_step(*step), *step)) else { continue };
            let abandon =
                observed.abandoning.get(&state).map(|&action| Fault::OnlyAbandon { step, action, is_loop: false });
            let fault = abandon.unwrap_or(Fault::Deadlock { step });
            ends.faults.entry(fault).or_default().push(Example::at(state));
        }
        // A deadlock in a step hides the lesser fault that it can only be abandoned.
        let found: BTreeSet<Fault> = ends.faults.keys().cloned().collect();
        let is_deadlock = |step| found.contains(&Fault::Deadlock { step });
        ends.faults.retain(|fault, _| !matches!(*fault, Fault::OnlyAbandon { step, .. } if is_deadlock(step)));
        let can_only_be_abandoned =
            !self.space.stepper.model.abandonment.has_other_end && !observed.abandoning.is_empty();
        if !program.can_end() || can_only_be_abandoned {
            return ends;
        }
        let is_end = |state: StateId| {
            let is_fault = || is_stuck(state) || in_auto_loop.contains(&state);
            graph.kind(state) == StateKind::Final || graph.is_open(state) || is_fault()
        };
        let can_end = graph.can_reach(is_end);
        ends.is_goal = graph.states().map(is_end).collect();
        let is_livelock = |state: StateId| !can_end[state as usize];
        let mut cycles: BTreeMap<StepIndex, (Vec<StepIndex>, Option<ActionIndex>)> = BTreeMap::new();
        let is_full = |state: &StateId| graph.kind(*state) == StateKind::Stable && graph.is_full(*state);
        for component in graph.bottom_components(is_livelock).into_iter().filter(|it| it.iter().any(is_full)) {
            for state in &component {
                ends.is_goal[*state as usize] = true;
            }
            let currents: Vec<Vec<StepIndex>> = component.iter().map(|state| self.current_steps(*state)).collect();
            let active: BTreeSet<StepIndex> =
                currents.iter().flatten().copied().filter(|step| !program.is_end_step(*step)).collect();
            let changing: Vec<StepIndex> =
                active.iter().copied().filter(|step| currents.iter().any(|current| !current.contains(step))).collect();
            let steps = if changing.is_empty() { active.into_iter().collect() } else { changing };
            let exit = component.iter().find_map(|state| observed.abandoning.get(state).copied());
            if let Some(&first) = steps.first() {
                cycles.entry(first).or_insert((steps, exit));
            }
        }
        for (step, (steps, exit)) in cycles.into_iter().take(MAX_COUNTEREXAMPLES) {
            // The run shows at least one move, even where the livelock includes the first state.
            let has_moved = |state: StateId| {
                let mut earlier = graph.ancestors(state).filter(|it| !observed.is_part(*it));
                earlier.nth(1 + usize::from(observed.is_part(state))).is_some()
            };
            let is_in_cycle = |state: &StateId| {
                is_livelock(*state)
                    && graph.kind(*state) == StateKind::Stable
                    && self.current_steps(*state).iter().any(|step| steps.contains(step))
            };
            let mut states: Vec<StateId> = graph.states().filter(is_in_cycle).take(MAX_LIVELOCK_EXAMPLES).collect();
            states.sort_by_key(|state| !has_moved(*state));
            let fault =
                exit.map_or(Fault::CannotFinish { steps }, |action| Fault::OnlyAbandon { step, action, is_loop: true });
            ends.faults.entry(fault).or_default().extend(states.into_iter().map(Example::at));
        }
        ends
    }
}
