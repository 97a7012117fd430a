//! What goes wrong in the graph, each with a run that the simulator has confirmed.

use std::collections::{BTreeMap, BTreeSet};

use super::footprint::{Footprint, Resource};
use super::space::Example;
use super::witness::Draft;
use super::{Exploration, Searched};
use crate::machine::Run;
use crate::machine::search::{Kind, Limit, Link, StateId};
use crate::workflow::engine::*;
use crate::workflow::simulation::{Event, Simulator};

/// Of each kind. More would only bury the first.
const MOST_SIGHTINGS: usize = 25;
const MOST_PILES_TRIED: usize = 40;
/// How often a loop must be seen to make a pile grow.
const REPETITIONS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    AutoLoop {
        action: ActionIndex,
    },
    ActionFails {
        action: ActionIndex,
    },
    Deadlock {
        step: StepIndex,
    },
    /// With the steps that the case goes round in.
    CannotFinish {
        steps: Vec<StepIndex>,
    },
    JoinNeverFires {
        join: JoinIndex,
    },
    JoinFiresEarly {
        join: JoinIndex,
        step: StepIndex,
    },
    JoinFiresTwice {
        join: JoinIndex,
    },
    StepOpensTwice {
        step: StepIndex,
    },
    Unbounded {
        step: StepIndex,
    },
}

#[derive(Clone, Debug)]
pub struct Sighting {
    pub fault: Fault,
    pub run: Vec<Event>,
    /// False if it happens only when a condition that cannot be evaluated says so.
    pub is_sure: bool,
}

fn at(state: StateId) -> Example {
    Example { from: state, to: state, assumes: false }
}

impl Searched<'_> {
    pub fn conclude(&mut self) -> Exploration {
        let mut sightings = Vec::new();
        if self.limit != Some(Limit::Cancelled) {
            let mut faults = std::mem::take(&mut self.explorer.seen.faults);
            let in_loop = self.find_auto_loops(&mut sightings);
            self.find_dead_ends(&in_loop, &mut faults);
            self.find_piles(&mut sightings);
            let mut counts = rustc_hash::FxHashMap::default();
            faults.retain(|fault, _| {
                *counts.entry(std::mem::discriminant(fault)).and_modify(|count| *count += 1).or_insert(1)
                    <= MOST_SIGHTINGS
            });
            sightings.extend(faults.into_iter().filter_map(|(fault, examples)| self.sighting(fault, &examples)));
        }
        let seen = &self.explorer.seen;
        Exploration {
            states: self.graph.len(),
            limit: self.reason_to_stop(),
            sightings,
            is_entered: seen.is_entered.clone(),
            is_available: seen.is_available.clone(),
            is_chosen: seen.taking.iter().map(|examples| !examples.is_empty()).collect(),
            failing: seen.failing.keys().copied().collect(),
        }
    }

    pub fn reason_to_stop(&self) -> Option<Limit> {
        let seen = &self.explorer.seen;
        let lacks_inputs =
            seen.failing.iter().any(|(action, is_our_choice)| *is_our_choice && !seen.has_succeeded[*action]);
        self.limit.or((!seen.piles.is_empty()).then_some(Limit::Unbounded)).or(lacks_inputs.then_some(Limit::Inputs))
    }

    /// Whether these steps wait on case data that the application's own functions could change.
    fn application_may_free(&self, steps: &[StepIndex]) -> bool {
        let setting = self.explorer.mover.setting;
        let reads =
            |step: &StepIndex| Footprint::of_actions(setting, &setting.program.steps[*step].actions, Some(*step)).reads;
        setting.domains.has_opaque_function
            && steps.iter().flat_map(reads).any(|read| matches!(read, Resource::Data(_)))
    }

    fn program(&self) -> std::rc::Rc<Program> {
        self.explorer.mover.setting.program.clone()
    }

    fn current_steps(&self, state: StateId) -> Vec<StepIndex> {
        self.explorer
            .mover
            .packer
            .unpacked(self.graph.bytes(state))
            .case
            .current
            .iter()
            .map(|record| record.step)
            .collect()
    }

    /// The best of the examples, with a way to it, and whether users can force it.
    fn approach(&self, examples: &[Example]) -> Option<(Example, Vec<StateId>, bool)> {
        let first = *examples.first()?;
        let way = self.graph.first_way(first.from);
        let is_sure = |ends: &[StateId]| self.graph.moves(ends[0]).any(|step| step == (ends[1], Link::Sure));
        if !first.assumes && way.windows(2).all(is_sure) {
            return Some((first, way, true));
        }
        let sure: Vec<StateId> =
            examples.iter().filter(|example| !example.assumes).map(|example| example.from).collect();
        let forced = self.graph.sure_way(&sure).and_then(|way| {
            Some((*examples.iter().find(|example| !example.assumes && Some(&example.from) == way.last())?, way, true))
        });
        forced.or(Some((first, way, false)))
    }

    fn sighting(&mut self, fault: Fault, examples: &[Example]) -> Option<Sighting> {
        let (example, way, mut is_sure) = self.approach(examples)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way)?;
        match fault {
            Fault::Deadlock { step } => is_sure &= !self.application_may_free(&[step]),
            Fault::CannotFinish { ref steps } => is_sure &= !self.application_may_free(steps),
            Fault::AutoLoop { .. } => {}
            Fault::ActionFails { action } => {
                self.retrace(&mut draft, example.from, |mover, tried, result| {
                    result.as_ref().is_err_and(|stop| !stop.is_refusal())
                        && mover.notes.acting().map(|(acting, _)| acting).or(tried) == Some(action)
                })?;
            }
            _ => {
                self.retrace_move(&mut draft, example.from, example.to, |mover| mover.faults.contains(&fault))?;
                self.finish_event(&mut draft, example.to)?;
            }
        }
        self.confirmed(Sighting { fault, run: draft.events().to_vec(), is_sure })
    }

    /// The search forgets things that the simulator keeps, so nothing is reported that the simulator does not show.
    fn confirmed(&self, sighting: Sighting) -> Option<Sighting> {
        let mut run = Run::new(Simulator { program: self.program() });
        let (last, before) = sighting.run.split_last()?;
        before.iter().try_for_each(|event| run.send(event)).ok()?;
        let holds = match (&sighting.fault, run.send(last)) {
            (Fault::AutoLoop { .. }, sent) => matches!(sent, Err(Stop::Endless(_))),
            (Fault::ActionFails { .. }, sent) => matches!(sent, Err(Stop::Script { .. } | Stop::Failed(_))),
            (_, Err(_)) => false,
            (Fault::JoinNeverFires { .. }, _) => run.case().case.phase == Phase::Completed,
            (Fault::Deadlock { step }, _) => run.case().case.current.iter().any(|record| record.step == *step),
            _ => true,
        };
        holds.then_some(sighting)
    }

    /// Gives the states that lie on a loop of automatic actions.
    fn find_auto_loops(&mut self, sightings: &mut Vec<Sighting>) -> BTreeSet<StateId> {
        let (mut in_loop, mut reported) = (BTreeSet::new(), BTreeSet::new());
        for only_sure in [true, false] {
            let may_take = |link: Link| !only_sure || link == Link::Sure;
            let mut loops = self.graph.components(|state| self.graph.kind(state) == Kind::Moving, may_take);
            loops.retain(|states| {
                states.len() > 1 || self.graph.moves(states[0]).any(|(to, link)| to == states[0] && may_take(link))
            });
            loops.sort();
            let mut by_action: BTreeMap<ActionIndex, Vec<StateId>> = BTreeMap::new();
            for states in loops {
                let action = states
                    .iter()
                    .filter_map(|state| self.explorer.mover.packer.unpacked(self.graph.bytes(*state)).chain)
                    .min();
                in_loop.extend(&states);
                action.into_iter().for_each(|action| by_action.entry(action).or_default().extend(&states));
            }
            for (action, states) in
                by_action.into_iter().filter(|(action, _)| reported.insert(*action)).take(MOST_SIGHTINGS)
            {
                sightings.extend(self.auto_loop(action, &states, only_sure));
            }
        }
        in_loop
    }

    fn auto_loop(&mut self, action: ActionIndex, states: &[StateId], only_sure: bool) -> Option<Sighting> {
        let (Example { from: entry, .. }, mut way, is_sure) =
            self.approach(&states.iter().copied().map(at).collect::<Vec<_>>())?;
        let may_take =
            |to: StateId, link: Link| self.graph.kind(to) == Kind::Moving && (!only_sure || link == Link::Sure);
        let closes = |state: StateId| self.graph.moves(state).any(|(to, link)| to == entry && may_take(to, link));
        way.extend(self.graph.way(entry, closes, may_take)?.into_iter().skip(1).chain([entry]));
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way)?;
        self.confirmed(Sighting {
            fault: Fault::AutoLoop { action },
            run: draft.events().to_vec(),
            is_sure: is_sure && only_sure,
        })
    }

    /// Deadlocks, and loops from which no run gets to any end.
    fn find_dead_ends(&self, in_auto_loop: &BTreeSet<StateId>, faults: &mut BTreeMap<Fault, Vec<Example>>) {
        let (graph, program) = (&self.graph, self.program());
        if !program.finishes_implicitly {
            return;
        }
        let is_stuck = |state: StateId| {
            graph.kind(state) == Kind::Resting && !graph.is_open(state) && graph.moves(state).next().is_none()
        };
        for state in graph.states().skip(1).filter(|state| is_stuck(*state)) {
            let step = self
                .current_steps(state)
                .into_iter()
                .min_by_key(|step| (program.steps[*step].actions.is_empty(), *step));
            step.into_iter().for_each(|step| faults.entry(Fault::Deadlock { step }).or_default().push(at(state)));
        }
        if !program.can_end() {
            return;
        }
        let has_hope = graph.can_reach(|state| {
            graph.kind(state) == Kind::Done || graph.is_open(state) || is_stuck(state) || in_auto_loop.contains(&state)
        });
        let is_lost = |state: StateId| !has_hope[state as usize];
        let mut circles: BTreeMap<StepIndex, Vec<StepIndex>> = BTreeMap::new();
        for trap in graph
            .traps(is_lost)
            .into_iter()
            .filter(|trap| trap.iter().any(|state| graph.kind(*state) == Kind::Resting && graph.is_full(*state)))
        {
            let currents: Vec<Vec<StepIndex>> = trap.iter().map(|state| self.current_steps(*state)).collect();
            let active: BTreeSet<StepIndex> =
                currents.iter().flatten().copied().filter(|step| !program.steps[*step].actions.is_empty()).collect();
            let changing: Vec<StepIndex> =
                active.iter().copied().filter(|step| currents.iter().any(|current| !current.contains(step))).collect();
            let steps = if changing.is_empty() { active.into_iter().collect() } else { changing };
            steps.first().into_iter().for_each(|first| _ = circles.entry(*first).or_insert(steps.clone()));
        }
        for steps in circles.into_values().take(MOST_SIGHTINGS) {
            // The run shows at least one move, even where the case is lost from its start.
            let has_moved = |state: StateId| graph.ancestors(state).nth(1).is_some();
            let is_in_circle = |state: &StateId| {
                is_lost(*state)
                    && graph.kind(*state) == Kind::Resting
                    && self.current_steps(*state).iter().any(|step| steps.contains(step))
            };
            let mut states: Vec<StateId> = graph.states().filter(is_in_circle).take(1_000).collect();
            states.sort_by_key(|state| !has_moved(*state));
            faults.insert(Fault::CannotFinish { steps }, states.into_iter().map(at).collect());
        }
    }

    /// A state that has only grown is a fault if repeating what made it grow keeps on working.
    fn find_piles(&mut self, sightings: &mut Vec<Sighting>) {
        let mut reported = BTreeSet::new();
        for (grown, earlier) in self.explorer.seen.piles.clone().into_iter().take(MOST_PILES_TRIED) {
            let (more, fewer) = (self.current_steps(grown), self.current_steps(earlier));
            let count = |steps: &[StepIndex], step: &StepIndex| steps.iter().filter(|other| *other == step).count();
            let piling = more
                .iter()
                .copied()
                .filter(|step| count(&more, step) > count(&fewer, step))
                .max_by_key(|step| count(&more, step));
            if let Some(step) = piling.filter(|step| !reported.contains(step))
                && let Some(sighting) = self.pile(grown, earlier, step)
            {
                reported.insert(step);
                sightings.push(sighting);
            }
        }
    }

    fn pile(&mut self, grown: StateId, earlier: StateId, step: StepIndex) -> Option<Sighting> {
        let way = self.graph.first_way(grown);
        let turn = way.iter().position(|state| *state == earlier)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way[..=turn])?;
        let before_loop = draft.events().len();
        self.retrace_way(&mut draft, &way[turn..])?;
        let (events, mut run) = (draft.events(), Run::new(Simulator { program: self.program() }));
        events
            .iter()
            .chain(events[before_loop..].iter().cycle().take(REPETITIONS * (events.len() - before_loop)))
            .try_for_each(|event| run.send(event))
            .ok()?;
        let height = run.case().case.current.iter().filter(|record| record.step == step).count();
        (height > REPETITIONS).then(|| Sighting {
            fault: Fault::Unbounded { step },
            run: events.to_vec(),
            is_sure: events.iter().all(|event| event.answers.is_empty()),
        })
    }
}
