//! Infinite behaviour: automatic actions that trigger each other, and records that grow without bound.

use std::collections::{BTreeMap, BTreeSet};

use super::faults::{Counterexample, Fault, MAX_ATTEMPTS, MAX_COUNTEREXAMPLES};
use super::{Example, Search, Witness};
use crate::machine::Run;
use crate::machine::search::{MoveKind, StateId, StateKind};
use crate::workflow::engine::{ActionIndex, StepIndex};
use crate::workflow::simulation::Simulator;

const MAX_GROWN_TRIED: usize = 40;
/// How often a loop must be seen to add a record.
const REPETITIONS: usize = 24;

impl Search<'_> {
    /// The states on loops of automatic actions, by the first action of each loop.
    pub fn auto_loops(&self, only_sure: bool) -> BTreeMap<ActionIndex, Vec<StateId>> {
        let (graph, mut by_action) = (&self.bfs.graph, BTreeMap::<ActionIndex, Vec<StateId>>::new());
        let may_take = |kind: MoveKind| !only_sure || kind == MoveKind::Must;
        let mut loops = graph.components(|state| graph.kind(state) == StateKind::Intermediate, may_take);
        loops.retain(|states| {
            states.len() > 1 || graph.moves(states[0]).any(|(to, kind)| to == states[0] && may_take(kind))
        });
        loops.sort();
        for states in loops {
            let actions = states.iter().filter_map(|state| self.state(*state).chain);
            if let Some(action) = actions.min() {
                by_action.entry(action).or_default().extend(&states);
            }
        }
        by_action
    }

    /// Returns the states that lie on a loop of automatic actions. A loop over data that no run shows to be endless is
    /// left out, and must be shown to end.
    pub fn find_auto_loops(&mut self, found: &mut Vec<Counterexample>, is_undecided: &mut bool) -> BTreeSet<StateId> {
        let (mut in_loop, mut reported) = (BTreeSet::new(), BTreeSet::new());
        for only_sure in [true, false] {
            for (action, states) in self.auto_loops(only_sure) {
                if !reported.contains(&action) && reported.len() < MAX_COUNTEREXAMPLES {
                    let split: Vec<StateId> = states.iter().copied().filter(|it| self.state(*it).is_split).collect();
                    let mut starts = [&states[..]].into_iter().chain(split.chunks(1).take(MAX_ATTEMPTS));
                    let counterexample = starts.find_map(|states| self.auto_loop(action, states, only_sure));
                    let is_guarded = |state: &StateId| self.space.observed.guarded_moves.contains_key(state);
                    if counterexample.is_none() && states.iter().any(is_guarded) {
                        continue;
                    }
                    *is_undecided |= counterexample.is_none() && only_sure;
                    reported.insert(action);
                    found.extend(counterexample);
                }
                in_loop.extend(states);
            }
        }
        in_loop
    }

    fn auto_loop(&mut self, action: ActionIndex, states: &[StateId], only_sure: bool) -> Option<Counterexample> {
        let (Example { from: entry, .. }, mut path, is_sure) =
            self.best_example(&states.iter().copied().map(Example::at).collect::<Vec<_>>())?;
        let graph = &self.bfs.graph;
        let may_take = |to: StateId, kind: MoveKind| {
            graph.kind(to) == StateKind::Intermediate && (!only_sure || kind == MoveKind::Must)
        };
        let closes = |state: StateId| {
            !graph.is_covered(state) && graph.moves(state).any(|(to, kind)| to == entry && may_take(to, kind))
        };
        if let Some(round) = graph.shortest_path(entry, closes, may_take) {
            path.extend(round.into_iter().skip(1).chain([entry]));
        }
        let mut witness = Witness::default();
        self.retrace_path(&mut witness, &path)?;
        let run = witness.events(self.space.stepper.model)?;
        self.confirmed(Counterexample { fault: Fault::AutoLoop { action }, run, is_sure: is_sure && only_sure })
    }

    /// A state that has only gained records is a fault if the events that added them can be repeated.
    pub fn find_unbounded(&mut self, counterexamples: &mut Vec<Counterexample>) {
        let mut reported = BTreeSet::new();
        for (grown, earlier) in self.space.observed.grown.clone().into_iter().take(MAX_GROWN_TRIED) {
            let (more, fewer) = (self.current_steps(grown), self.current_steps(earlier));
            let count = |steps: &[StepIndex], step: &StepIndex| steps.iter().filter(|other| *other == step).count();
            let added = more.iter().copied().filter(|step| count(&more, step) > count(&fewer, step));
            let growing = added.max_by_key(|step| count(&more, step));
            if let Some(step) = growing.filter(|step| !reported.contains(step))
                && let Some(counterexample) = self.unbounded(grown, earlier, step)
            {
                reported.insert(step);
                counterexamples.push(counterexample);
            }
        }
    }

    fn unbounded(&mut self, grown: StateId, earlier: StateId, step: StepIndex) -> Option<Counterexample> {
        let path = self.bfs.graph.discovery_path(grown);
        let loop_start = path.iter().position(|state| *state == earlier)?;
        let mut witness = Witness::default();
        self.retrace_path(&mut witness, &path[..=loop_start])?;
        let before_loop = witness.event_count;
        self.retrace_path(&mut witness, &path[loop_start..])?;
        let events = witness.events(self.space.stepper.model)?;
        let mut run = Run::new(Simulator::of(self.program()));
        let repeated = events[before_loop..].iter().cycle().take(REPETITIONS * (events.len() - before_loop));
        events.iter().chain(repeated).try_for_each(|event| run.send(event)).ok()?;
        let records = run.case().case.current.iter().filter(|record| record.step == step).count();
        let is_sure = events.iter().all(|event| event.answers.is_empty());
        (records > REPETITIONS).then_some(Counterexample { fault: Fault::Unbounded { step }, run: events, is_sure })
    }
}
