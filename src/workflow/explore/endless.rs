//! What goes on without end: automatic actions that fire each other, and steps that pile up.

use std::collections::{BTreeMap, BTreeSet};

use super::Searched;
use super::faults::{Counterexample, Fault, MAX_ATTEMPTS, MAX_SIGHTINGS};
use super::seen::Example;
use super::witness::Draft;
use crate::machine::Run;
use crate::machine::search::{Kind, Link, StateId};
use crate::workflow::engine::{ActionIndex, StepIndex};
use crate::workflow::simulation::Simulator;

const MAX_PILES_TRIED: usize = 40;
/// How often a loop must be seen to make a pile grow.
const REPETITIONS: usize = 24;

impl Searched<'_> {
    /// The states on loops of automatic actions, by the first action of each loop.
    pub fn auto_loops(&self, only_sure: bool) -> BTreeMap<ActionIndex, Vec<StateId>> {
        let (graph, mut by_action) = (&self.search.graph, BTreeMap::<ActionIndex, Vec<StateId>>::new());
        let may_take = |link: Link| !only_sure || link == Link::Sure;
        let mut loops = graph.components(|state| graph.kind(state) == Kind::Moving, may_take);
        loops.retain(|states| {
            states.len() > 1 || graph.moves(states[0]).any(|(to, link)| to == states[0] && may_take(link))
        });
        loops.sort();
        for states in loops {
            let actions =
                states.iter().filter_map(|state| self.explorer.mover.packer.unpacked(graph.bytes(*state)).chain);
            if let Some(action) = actions.min() {
                by_action.entry(action).or_default().extend(&states);
            }
        }
        by_action
    }

    /// Gives the states that lie on a loop of automatic actions. A loop over data that no run shows to be endless is left
    /// out, and must be shown to end.
    pub fn find_auto_loops(
        &mut self,
        counterexamples: &mut Vec<Counterexample>,
        is_undecided: &mut bool,
    ) -> BTreeSet<StateId> {
        let (mut in_loop, mut reported) = (BTreeSet::new(), BTreeSet::new());
        for only_sure in [true, false] {
            for (action, states) in self.auto_loops(only_sure) {
                if !reported.contains(&action) && reported.len() < MAX_SIGHTINGS {
                    let (packer, graph) = (&self.explorer.mover.packer, &self.search.graph);
                    let split: Vec<StateId> =
                        states.iter().copied().filter(|it| packer.unpacked(graph.bytes(*it)).is_split).collect();
                    let mut starts = [&states[..]].into_iter().chain(split.chunks(1).take(MAX_ATTEMPTS));
                    let counterexample = starts.find_map(|states| self.auto_loop(action, states, only_sure));
                    if counterexample.is_none()
                        && states.iter().any(|state| self.explorer.seen.openings.contains_key(state))
                    {
                        continue;
                    }
                    *is_undecided |= counterexample.is_none() && only_sure;
                    reported.insert(action);
                    counterexamples.extend(counterexample);
                }
                in_loop.extend(states);
            }
        }
        in_loop
    }

    fn auto_loop(&mut self, action: ActionIndex, states: &[StateId], only_sure: bool) -> Option<Counterexample> {
        let (Example { from: entry, .. }, mut way, is_sure) =
            self.approach(&states.iter().copied().map(Example::at).collect::<Vec<_>>())?;
        let graph = &self.search.graph;
        let may_take = |to: StateId, link: Link| graph.kind(to) == Kind::Moving && (!only_sure || link == Link::Sure);
        let closes = |state: StateId| {
            !graph.is_covered(state) && graph.moves(state).any(|(to, link)| to == entry && may_take(to, link))
        };
        if let Some(round) = graph.way(entry, closes, may_take) {
            way.extend(round.into_iter().skip(1).chain([entry]));
        }
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way)?;
        let run = draft.events(self.explorer.mover.setting)?;
        self.confirmed(Counterexample { fault: Fault::AutoLoop { action }, run, is_sure: is_sure && only_sure })
    }

    /// A state that has only grown is a fault if repeating what made it grow keeps on working.
    pub fn find_piles(&mut self, counterexamples: &mut Vec<Counterexample>) {
        let mut reported = BTreeSet::new();
        for (grown, earlier) in self.explorer.seen.piles.clone().into_iter().take(MAX_PILES_TRIED) {
            let (more, fewer) = (self.current_steps(grown), self.current_steps(earlier));
            let count = |steps: &[StepIndex], step: &StepIndex| steps.iter().filter(|other| *other == step).count();
            let piling = more
                .iter()
                .copied()
                .filter(|step| count(&more, step) > count(&fewer, step))
                .max_by_key(|step| count(&more, step));
            if let Some(step) = piling.filter(|step| !reported.contains(step))
                && let Some(counterexample) = self.pile(grown, earlier, step)
            {
                reported.insert(step);
                counterexamples.push(counterexample);
            }
        }
    }

    fn pile(&mut self, grown: StateId, earlier: StateId, step: StepIndex) -> Option<Counterexample> {
        let way = self.search.graph.first_way(grown);
        let loop_start = way.iter().position(|state| *state == earlier)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way[..=loop_start])?;
        let before_loop = draft.event_count;
        self.retrace_way(&mut draft, &way[loop_start..])?;
        let (events, mut run) =
            (draft.events(self.explorer.mover.setting)?, Run::new(Simulator { program: self.program() }));
        events
            .iter()
            .chain(events[before_loop..].iter().cycle().take(REPETITIONS * (events.len() - before_loop)))
            .try_for_each(|event| run.send(event))
            .ok()?;
        let height = run.case().case.current.iter().filter(|record| record.step == step).count();
        (height > REPETITIONS).then(|| Counterexample {
            fault: Fault::Unbounded { step },
            run: events.clone(),
            is_sure: events.iter().all(|event| event.answers.is_empty()),
        })
    }
}
