//! What goes wrong in the graph, each with a run that the simulator has confirmed.

use std::collections::{BTreeMap, BTreeSet};

use super::footprint::{Footprint, Resource};
use super::seen::Example;
use super::witness::Draft;
use super::{Exploration, Searched};
use crate::machine::search::{Kind, Limit, Link, StateId};
use crate::machine::{Machine, Run};
use crate::workflow::engine::*;
use crate::workflow::simulation::{Event, Offer, Simulator};

/// Of each kind. More would only bury the first.
const MAX_SIGHTINGS: usize = 25;
/// Examples of one fault that are played before it counts as not shown.
const MAX_ATTEMPTS: usize = 4;
const MAX_PILES_TRIED: usize = 40;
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
    /// Nothing can be done there, or in the loop that it is in, but to abandon the case.
    OnlyAbandon {
        step: StepIndex,
        action: ActionIndex,
        is_loop: bool,
    },
    /// The engine's cache makes an automatic action run once more, with no step.
    AutoRepeats {
        action: ActionIndex,
    },
    /// It is on offer in this step, but is judged for an older one.
    CommonActionRefused {
        action: ActionIndex,
        step: StepIndex,
    },
    JoinNeverFires {
        join: JoinIndex,
    },
    JoinFiresEarly {
        join: JoinIndex,
        step: StepIndex,
    },
    /// With a step that is still open, and a datum from an earlier round.
    JoinFiresOnOldData {
        join: JoinIndex,
        step: StepIndex,
        name: Symbol,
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

impl Fault {
    /// Whether it leaves a case in a state that its design does not reckon with, so that all else that goes wrong follows from it.
    pub fn has_consequences(&self) -> bool {
        use Fault::*;
        matches!(self, JoinFiresEarly { .. } | JoinFiresOnOldData { .. } | JoinFiresTwice { .. } | AutoRepeats { .. })
    }
}

impl Sighting {
    pub(super) fn is_better_than(&self, other: &Sighting) -> bool {
        (!self.is_sure, self.run.len()) < (!other.is_sure, other.run.len())
    }
}

/// Where cases come to a stop or go round for ever.
#[derive(Default)]
struct DeadEnds {
    faults: BTreeMap<Fault, Vec<Example>>,
    /// For each state, whether it is an end, or a fault that is reported as such. Empty if cases need not end.
    is_goal: Vec<bool>,
}

impl Searched<'_> {
    pub fn conclude(&mut self) -> Exploration {
        let (mut sightings, mut is_undecided) = (Vec::new(), false);
        let mut doubted = self.unfinished;
        if self.limit != Some(Limit::Cancelled) {
            let in_loop = self.find_auto_loops(&mut sightings, &mut is_undecided);
            let mut faults = self.faults(&in_loop);
            let is_lost = faults
                .keys()
                .any(|it| matches!(it, Fault::CannotFinish { .. } | Fault::OnlyAbandon { is_loop: true, .. }));
            is_undecided |= self.unfinished.is_some() && !is_lost;
            self.find_piles(&mut sightings);
            let mut counts = rustc_hash::FxHashMap::default();
            faults.retain(|fault, _| {
                *counts.entry(std::mem::discriminant(fault)).and_modify(|count| *count += 1).or_insert(1)
                    <= MAX_SIGHTINGS
            });
            for (fault, examples) in faults {
                let sighting =
                    (0..examples.len().min(MAX_ATTEMPTS)).find_map(|it| self.sighting(&fault, &examples[it..]));
                is_undecided |= sighting.is_none();
                doubted = doubted.or(examples.first().filter(|_| sighting.is_none()).map(|example| example.from));
                sightings.extend(sighting);
            }
        }
        let seen = &self.explorer.seen;
        Exploration {
            states: self.search.graph.len(),
            limit: self.reason_to_stop().or(is_undecided.then_some(Limit::Undecided)),
            effort: 0,
            growth: doubted.filter(|_| is_undecided).and_then(|state| self.doubt(state)),
            sightings,
            is_cut: seen.is_cut,
            is_entered: seen.entered.clone(),
            is_available: seen.available.clone(),
            is_chosen: seen.taking.iter().map(|examples| !examples.is_empty()).collect(),
            failing: seen.failing.iter().copied().chain(self.always_throwing().map(|(action, _)| action)).collect(),
            assumed: self.assumed().collect(),
        }
    }

    pub fn reason_to_stop(&self) -> Option<Limit> {
        self.limit.or((!self.explorer.seen.piles.is_empty()).then_some(Limit::Unbounded))
    }

    pub fn assumed(&self) -> impl Iterator<Item = CallIndex> {
        let is_assumed = &self.explorer.seen.is_assumed;
        (0..is_assumed.len()).filter(|call| is_assumed[*call])
    }

    /// The faults in the graph, whether or not a real run shows them.
    pub fn suspects(&self) -> BTreeMap<Fault, Vec<Example>> {
        let loops = self.auto_loops(false);
        let mut faults = self.faults(&loops.values().flatten().copied().collect());
        // A real loop may have only some of the actions.
        for state in loops.into_values().flatten() {
            if let Some(action) = self.explorer.mover.packer.unpacked(self.search.graph.bytes(state)).chain {
                faults.entry(Fault::AutoLoop { action }).or_default().push(Example::at(state));
            }
        }
        faults
    }

    /// For each state, whether a case that gets there has ended or shows a fault. `None` if cases need not end.
    pub fn goals(&mut self) -> Option<Vec<bool>> {
        let in_loop = match self.explorer.mover.forgotten.is_empty() {
            true => self.find_auto_loops(&mut Vec::new(), &mut false),
            false => self.auto_loops(false).into_values().flatten().collect(),
        };
        Some(self.dead_ends(&in_loop).is_goal).filter(|is_goal| !is_goal.is_empty())
    }

    fn faults(&self, in_auto_loop: &BTreeSet<StateId>) -> BTreeMap<Fault, Vec<Example>> {
        let mut faults = self.explorer.seen.faults.clone();
        faults.extend(self.dead_ends(in_auto_loop).faults);
        for (action, example) in self.always_throwing() {
            faults.entry(Fault::ActionFails { action }).or_default().push(example);
        }
        faults
    }

    /// Actions with a script that has never run without an error.
    fn always_throwing(&self) -> impl Iterator<Item = (ActionIndex, Example)> {
        let (seen, is_whole) = (&self.explorer.seen, self.limit.is_none() && self.explorer.novelty.is_none());
        seen.throwing.iter().filter(move |(call, _)| is_whole && !seen.has_run[**call]).map(|(_, it)| *it)
    }

    /// Whether these steps wait on case data that the application's own functions could change.
    fn application_may_free(&self, steps: &[StepIndex]) -> bool {
        let setting = self.explorer.mover.setting;
        let reads =
            |step: &StepIndex| Footprint::of_actions(setting, &setting.program.steps[*step].actions, Some(*step)).reads;
        setting.data.has_opaque_function && steps.iter().flat_map(reads).any(|read| matches!(read, Resource::Data(_)))
    }

    fn program(&self) -> std::rc::Rc<Program> {
        self.explorer.mover.setting.program.clone()
    }

    pub fn current_steps(&self, state: StateId) -> Vec<StepIndex> {
        self.explorer
            .mover
            .packer
            .unpacked(self.search.graph.bytes(state))
            .case
            .current
            .iter()
            .map(|record| record.step)
            .collect()
    }

    /// The best of the examples, with a way to it, and whether users can force it.
    fn approach(&self, examples: &[Example]) -> Option<(Example, Vec<StateId>, bool)> {
        let first = *examples.first()?;
        let way = self.search.graph.first_way(first.from);
        let is_sure = |ends: &[StateId]| self.search.graph.all_moves(ends[0]).any(|step| step == (ends[1], Link::Sure));
        if !first.assumes && way.windows(2).all(is_sure) {
            return Some((first, way, true));
        }
        let sure: Vec<StateId> =
            examples.iter().filter(|example| !example.assumes).map(|example| example.from).collect();
        let forced = self.search.graph.sure_way(&sure).and_then(|way| {
            Some((*examples.iter().find(|example| !example.assumes && Some(&example.from) == way.last())?, way, true))
        });
        forced.or(Some((first, way, false)))
    }

    fn sighting(&mut self, fault: &Fault, examples: &[Example]) -> Option<Sighting> {
        let (example, way, mut is_sure) = self.approach(examples)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way)?;
        match *fault {
            Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } => {
                is_sure &= !self.application_may_free(&[step])
            }
            Fault::CannotFinish { ref steps } => is_sure &= !self.application_may_free(steps),
            Fault::AutoLoop { .. } => {}
            Fault::ActionFails { action } => {
                self.retrace(&mut draft, example.from, |mover, tried, result| {
                    result.as_ref().is_err_and(|stop| !stop.is_refusal() && !matches!(stop, Stop::Broken(_)))
                        && mover.notes.acting().map(|(acting, _)| acting).or(tried) == Some(action)
                })?;
            }
            _ if example.from == example.to
                && self
                    .retrace(&mut draft, example.from, |mover, _, tried| tried.is_err() && mover.faults.contains(fault))
                    .is_some() => {}
            _ => {
                self.retrace_move(&mut draft, example.from, example.to, |mover| mover.faults.contains(fault))?;
                // The chain may go on for ever or throw, and the run then shows that too.
                self.finish_event(&mut draft, example.to);
            }
        }
        self.confirmed(Sighting { fault: fault.clone(), run: draft.events(self.explorer.mover.setting)?, is_sure })
    }

    /// The search forgets things that the simulator keeps, so nothing is reported that the simulator does not show.
    fn confirmed(&self, sighting: Sighting) -> Option<Sighting> {
        let simulator = Simulator { program: self.program() };
        let mut run = Run::new(simulator.clone());
        let (last, before) = sighting.run.split_last()?;
        // A validator can stop a chain of automatic actions, and what went before it stays done.
        let mut send = |event| {
            let known = run.past().len();
            run.send(event)
                .or_else(|stop| if stop.is_refusal() && run.past().len() > known { Ok(()) } else { Err(stop) })
        };
        before.iter().try_for_each(&mut send).ok()?;
        let sent = send(last);
        let (case, mut notes) = (&run.case().case, run.past().iter().flat_map(|entry| &entry.notes));
        let holds = match (&sighting.fault, sent) {
            (Fault::AutoLoop { .. }, sent) => matches!(sent, Err(Stop::Endless(_))),
            (Fault::ActionFails { .. }, sent) => matches!(sent, Err(Stop::Script { .. } | Stop::Failed(_))),
            (Fault::CommonActionRefused { .. }, sent) => matches!(sent, Err(Stop::JudgedElsewhere { .. })),
            (Fault::AutoRepeats { action }, Ok(())) => notes.any(|note| *note == Note::Repeated(*action)),
            (Fault::JoinNeverFires { .. }, sent) => sent.is_ok() && case.phase == Phase::Completed,
            (Fault::Deadlock { step }, sent) => {
                let event = Event { answers: BTreeMap::new(), ..last.clone() };
                let is_open = |offer: &Offer| {
                    offer.available == Ok(true)
                        && simulator
                            .step(
                                run.case(),
                                &Event { action: simulator.program.actions[offer.action].id, ..event.clone() },
                            )
                            .stop
                            .is_none()
                };
                sent.is_ok()
                    && case.current.iter().any(|record| record.step == *step)
                    && !simulator.offers(run.case(), &event).iter().any(is_open)
            }
            (Fault::OnlyAbandon { .. } | Fault::CannotFinish { .. }, sent) => {
                sent.is_ok() && case.phase == Phase::Activated
            }
            (_, sent) => {
                matches!(sent, Ok(()) | Err(Stop::Failed(_) | Stop::Script { .. } | Stop::Broken(_) | Stop::Endless(_)))
            }
        };
        holds.then_some(sighting)
    }

    /// The states on loops of automatic actions, by the first action of each loop.
    fn auto_loops(&self, only_sure: bool) -> BTreeMap<ActionIndex, Vec<StateId>> {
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
    fn find_auto_loops(&mut self, sightings: &mut Vec<Sighting>, is_undecided: &mut bool) -> BTreeSet<StateId> {
        let (mut in_loop, mut reported) = (BTreeSet::new(), BTreeSet::new());
        for only_sure in [true, false] {
            for (action, states) in self.auto_loops(only_sure) {
                if !reported.contains(&action) && reported.len() < MAX_SIGHTINGS {
                    let (packer, graph) = (&self.explorer.mover.packer, &self.search.graph);
                    let split: Vec<StateId> =
                        states.iter().copied().filter(|it| packer.unpacked(graph.bytes(*it)).is_split).collect();
                    let mut starts = [&states[..]].into_iter().chain(split.chunks(1).take(MAX_ATTEMPTS));
                    let sighting = starts.find_map(|states| self.auto_loop(action, states, only_sure));
                    if sighting.is_none() && states.iter().any(|state| self.explorer.seen.openings.contains_key(state))
                    {
                        continue;
                    }
                    *is_undecided |= sighting.is_none() && only_sure;
                    reported.insert(action);
                    sightings.extend(sighting);
                }
                in_loop.extend(states);
            }
        }
        in_loop
    }

    fn auto_loop(&mut self, action: ActionIndex, states: &[StateId], only_sure: bool) -> Option<Sighting> {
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
        self.confirmed(Sighting { fault: Fault::AutoLoop { action }, run, is_sure: is_sure && only_sure })
    }

    /// Deadlocks, and loops from which no run gets to any end.
    fn dead_ends(&self, in_auto_loop: &BTreeSet<StateId>) -> DeadEnds {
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

    /// A state that has only grown is a fault if repeating what made it grow keeps on working.
    fn find_piles(&mut self, sightings: &mut Vec<Sighting>) {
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
                && let Some(sighting) = self.pile(grown, earlier, step)
            {
                reported.insert(step);
                sightings.push(sighting);
            }
        }
    }

    fn pile(&mut self, grown: StateId, earlier: StateId, step: StepIndex) -> Option<Sighting> {
        let way = self.search.graph.first_way(grown);
        let turn = way.iter().position(|state| *state == earlier)?;
        let mut draft = Draft::default();
        self.retrace_way(&mut draft, &way[..=turn])?;
        let before_loop = draft.event_count;
        self.retrace_way(&mut draft, &way[turn..])?;
        let (events, mut run) =
            (draft.events(self.explorer.mover.setting)?, Run::new(Simulator { program: self.program() }));
        events
            .iter()
            .chain(events[before_loop..].iter().cycle().take(REPETITIONS * (events.len() - before_loop)))
            .try_for_each(|event| run.send(event))
            .ok()?;
        let height = run.case().case.current.iter().filter(|record| record.step == step).count();
        (height > REPETITIONS).then(|| Sighting {
            fault: Fault::Unbounded { step },
            run: events.clone(),
            is_sure: events.iter().all(|event| event.answers.is_empty()),
        })
    }
}
