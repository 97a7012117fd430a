//! Partial order reduction: finding a branch whose moves can be made before all others without losing anything.
//!
//! A branch may go alone if nothing that the others can do meanwhile conflicts with its reads or writes.
//! A join that counts branches and lacks this one bounds the others' moves. Arrivals at a join that waits for all
//! commute, since it fires on the last whichever that is, provided that each branch can arrive only once, or that
//! the join is a [`Barrier`].

use rustc_hash::{FxHashMap, FxHashSet};

use super::barriers::{Barrier, finishes_at_join};
use super::footprint::{CallerUse, Footprint, Footprints, Resource};
use super::{Model, Observations, Place, State, Stepper, sorted_set};
use crate::workflow::builtin::Builtin;
use crate::workflow::engine::*;

pub struct Reducer<'a> {
    model: &'a Model,
    /// Without the data that the search forgets.
    footprints: Footprints,
    /// For each finishing global action: its footprint, and the part that still matters once it has been seen to work.
    finishing_globals: Vec<(ActionIndex, Footprint, Footprint)>,
    /// Steps in which a global action that does not end the case is available.
    global_action_steps: Vec<StepIndex>,
    barriers: Vec<Option<Barrier>>,
    /// Computed when first needed. `None` for a step that can never go alone.
    events: FxHashMap<StepIndex, Option<EventEffects>>,
    /// For each step, whether an automatic action can wait there, which any event may then trigger.
    has_waiting_auto: Vec<bool>,
    /// For a join and one of its steps, whether the step can get a wanted status only by arriving.
    is_clean: FxHashMap<(JoinIndex, StepIndex), bool>,
    /// How often each step was found in a cycle while other moves were postponed.
    pub cycle_counts: Vec<u32>,
    /// Each step's position in a depth-first walk along the wires.
    ranks: Vec<usize>,
}

/// The effects of one event in a step, with the automatic actions and joins that it may trigger.
#[derive(Default)]
struct EventEffects {
    step: StepIndex,
    footprint: Footprint,
    /// The steps that may act by themselves in it.
    automatic: Vec<StepIndex>,
    joins: Vec<JoinIndex>,
}

/// The steps and joins that the other branches can reach while one does not move.
#[derive(Default)]
struct OtherBranches {
    count: usize,
    /// For each step, which of the current records can get there.
    steps: FxHashMap<StepIndex, usize>,
    /// Records that may multiply or meet another.
    not_unique: Vec<usize>,
    /// Joins that they can arrive at but not fire.
    blocked: Vec<JoinIndex>,
}

/// Stands for the records that a join makes.
const FROM_JOIN: usize = usize::MAX;

impl<'a> Reducer<'a> {
    /// `None` if a global action can interfere with every branch.
    pub fn new(stepper: &Stepper<'a>) -> Option<Reducer<'a>> {
        let (model, abstraction) = (stepper.model, &stepper.abstraction);
        let program = &model.program;
        let (ending, others): (Vec<ActionIndex>, Vec<ActionIndex>) =
            program.global_actions.iter().partition(|action| program.actions[**action].finish);
        let needs = others.iter().map(|action| needed_step(program, program.actions[*action].restriction.as_ref()?));
        let global_action_steps: Vec<StepIndex> = needs.collect::<Option<_>>()?;
        let is_automatic = program.global_actions.iter().any(|action| program.actions[*action].auto);
        if is_automatic || (program.splits.is_empty() && program.global_actions.is_empty()) {
            return None;
        }
        let mut footprints = model.footprints().clone();
        let barriers: Vec<Option<Barrier>> = (0..program.joins.len()).map(|join| Barrier::of(model, join)).collect();
        for (join, barrier) in barriers.iter().enumerate() {
            if let Some(barrier) = barrier {
                barrier.adapt(model, join, &mut footprints);
            }
        }
        let mut later = footprints.chains.caller.clone();
        for firing in &footprints.firings {
            later.merge(&firing.caller);
        }
        for footprint in footprints.steps.iter_mut().chain(&mut footprints.firings) {
            drop_forgotten(stepper, footprint);
        }
        for (step, footprint) in footprints.steps.iter_mut().enumerate().filter(|(_, it)| !it.any_owner.is_empty()) {
            let goes_on = |place: &Place| passes_on(program, *place);
            let later = Some(&later).filter(|_| model.wiring.next(Place::Step(step)).iter().any(goes_on));
            let is_automatic = has_automatic(program, step);
            footprint.reads_everything |=
                is_automatic || footprint.any_owner.iter().chain(later).any(|it| matters(stepper, it));
        }
        let finishing_global = |action: &ActionIndex| {
            let mut all = Footprint::of_actions(model, &[*action], None);
            drop_forgotten(stepper, &mut all);
            // A script may throw on some data. Whether a case can also be abandoned changes no verdict.
            let data = all.reads.iter().copied().filter(|read| matches!(read, Resource::Data(_))).collect();
            let abandons = model.abandonment.abandons(*action, None);
            let lasting = if abandons { Footprint { reads: data, ..Footprint::default() } } else { all.clone() };
            (*action, all, lasting)
        };
        let any_validates = program.validators().next().is_some();
        let may_validate = |outcome: OutcomeIndex| {
            let OutcomeCode { validators, destination, .. } = &program.outcomes[outcome];
            any_validates && (!validators.is_empty() || !matches!(destination, Destination::Step(_)))
        };
        let can_wait = |action: &ActionCode| {
            action.restriction.iter().flat_map(Guard::calls).any(|call| !is_stable_condition(stepper, call))
                || program.global_conditions.is_some()
                || !program.registers.is_empty()
                || !action.validators.is_empty()
                || action.outcomes().any(may_validate)
        };
        let is_waiting = |step| program.actions_of(step).any(|it| it.auto && can_wait(it)) || may_repeat(model, step);

        let is_read: FxHashSet<Resource> =
            footprints.all().flat_map(|footprint| footprint.reads.iter().copied()).collect();
        let keeps_age = |step: StepIndex| abstraction.steps[step].keeps_age && !has_automatic(program, step);
        let lists = footprints.all().flat_map(|footprint| &footprint.recent).filter(|list| list.len() > 1);
        let lists: FxHashSet<StepIndex> = lists.flatten().copied().collect();
        for footprint in footprints.steps.iter_mut().chain(&mut footprints.firings) {
            // Nothing reads the records in an end step, so their order does not matter.
            let is_end = |written: &Resource| matches!(written, Resource::Step(step) if program.is_end_step(*step));
            footprint.writes.retain(|written| !is_end(written) || is_read.contains(written));
            let has_age =
                |it: &Resource| matches!(it, Resource::Step(step) if keeps_age(*step) || lists.contains(step));
            let writes = if footprint.writes.iter().any(has_age) { vec![Resource::Age] } else { Vec::new() };
            footprint.merge(&Footprint { writes, ..Footprint::default() });
        }
        Some(Reducer {
            model,
            footprints,
            finishing_globals: ending.iter().map(finishing_global).collect(),
            global_action_steps,
            barriers,
            events: FxHashMap::default(),
            has_waiting_auto: (0..program.steps.len()).map(is_waiting).collect(),
            is_clean: clean_branches(model),
            ranks: ranks(model),
            cycle_counts: vec![0; program.steps.len()],
        })
    }

    /// A current step whose actions may be tried alone, other than those in `passed`.
    pub fn independent_step(&mut self, state: &State, seen: &Observations, passed: &[StepIndex]) -> Option<StepIndex> {
        let program = &self.model.program;
        let mut active: Vec<StepIndex> = state.case.current.iter().map(|record| record.step).collect();
        active.retain(|step| !program.is_end_step(*step));
        if active.len() < 2 || state.case.current.iter().any(|record| self.global_action_steps.contains(&record.step)) {
            return None;
        }
        // A barrier's own data count as no conflict, which is true only while it holds.
        let joins = sorted_set(active.iter().flat_map(|step| &self.model.wiring.blocks_of[*step]).copied());
        let holds =
            |join: JoinIndex| self.barriers[join].as_ref().is_none_or(|it| it.holds(self.model, join, &state.case));
        if !joins.into_iter().all(holds) {
            return None;
        }
        // One branch runs to its end before the next starts, so that its alternatives meet again and do not multiply.
        active.sort_by_key(|step| (self.cycle_counts[*step], self.ranks[*step]));
        let alone = (0..active.len()).filter(|place| !passed.contains(&active[*place])).find(|&place| {
            let step = active[place];
            if !self.events.contains_key(&step) {
                self.events.insert(step, self.reach(step));
            }
            let others: Vec<StepIndex> = [&active[..place], &active[place + 1..]].concat();
            let Some(event) = &self.events[&step] else { return false };
            // A step outside the block changes how many are open.
            let counts_open = |join: &JoinIndex| self.counts_open_steps(*join) && !self.blocks_join(*join, step);
            let affects_global = self.finishing_globals.iter().any(|(action, all, lasting)| {
                let has_worked = program.actions[*action].outcomes().all(|outcome| !seen.taking[outcome].is_empty());
                event.footprint.changes_reads_of(if has_worked { lasting } else { all })
            });
            if affects_global || event.joins.iter().any(counts_open) {
                return false;
            }
            let Some(future) = self.future(state, &others, event) else { return false };
            future.blocked.iter().all(|&join| {
                if self.blocks_join(join, step) {
                    let has_outsiders = || others.iter().any(|other| !self.blocks_join(join, *other));
                    return !event.joins.contains(&join) || self.may_fire_in_any_event(join, event, has_outsiders());
                }
                self.stays_blocked(state, &future, join, event) || self.arrivals_commute(state, &future, join, event)
            })
        });
        alone.map(|place| active[place])
    }

    fn counts_open_steps(&self, join: JoinIndex) -> bool {
        matches!(self.barriers[join], Some(Barrier::LastOpenStep | Barrier::NoneOpen))
    }

    /// Whether a record in this step keeps the join from firing.
    fn blocks_join(&self, join: JoinIndex, step: StepIndex) -> bool {
        self.barriers[join].is_some() && self.model.wiring.blocks_of[step].contains(&join)
    }

    fn reach(&self, step: StepIndex) -> Option<EventEffects> {
        let Model { program, wiring, .. } = self.model;
        let mut event = EventEffects { step, ..EventEffects::default() };
        let passes = |place| passes_on(program, place);
        let places = wiring.reach(wiring.next(Place::Step(step)).iter().copied(), passes);
        for place in places.into_iter().filter(|place| passes(*place)) {
            if let Some(footprint) = self.footprints.at(place) {
                event.footprint.merge(footprint);
            }
            match place {
                Place::Step(other) => event.automatic.push(other),
                Place::Join(join) => event.joins.push(join),
                Place::Split(_) => {}
            }
        }
        event.footprint.merge(&self.footprints.steps[step]);
        let is_isolated = event.automatic.iter().chain([&step]).all(|acting| !self.has_waiting_auto[*acting]);
        is_isolated.then_some(event)
    }

    /// `None` if the others can interfere with `event`.
    fn future(&self, state: &State, others: &[StepIndex], event: &EventEffects) -> Option<OtherBranches> {
        let Model { program, wiring, .. } = self.model;
        let mut future = OtherBranches { count: others.len(), not_unique: vec![FROM_JOIN], ..OtherBranches::default() };
        let mut pending: Vec<(Place, usize)> =
            others.iter().enumerate().map(|(record, step)| (Place::Step(*step), record)).collect();
        let mut fired: Vec<JoinIndex> = Vec::new();
        loop {
            while let Some((place, record)) = pending.pop() {
                match place {
                    Place::Step(step) if self.global_action_steps.contains(&step) => return None,
                    Place::Step(step) if program.is_end_step(step) => continue,
                    Place::Step(step) => match future.steps.get(&step) {
                        Some(&first) => {
                            future.not_unique.extend([first, record].into_iter().filter(|_| first != record));
                            continue;
                        }
                        None if self.has_waiting_auto[step] => return None,
                        None if event.footprint.conflicts_with(&self.footprints.steps[step]) => return None,
                        None => _ = future.steps.insert(step, record),
                    },
                    Place::Split(_) => future.not_unique.push(record),
                    Place::Join(join) => {
                        if !future.blocked.contains(&join) && !fired.contains(&join) {
                            future.blocked.push(join);
                        }
                        continue;
                    }
                }
                pending.extend(wiring.next(place).iter().map(|next| (*next, record)));
            }
            let may_fire = |join| !self.blocks_join(join, event.step) && self.may_fire(state, &future, join, |_| false);
            let Some(at) = future.blocked.iter().copied().position(may_fire) else { return Some(future) };
            let join = future.blocked.swap_remove(at);
            let feeders = &program.joins[join].feeders;
            let blockers = program.joins[join].tally.iter().flat_map(|tally| &tally.blockers).map(|(step, _)| step);
            let writes = feeders.iter().chain(blockers).map(|step| Resource::Step(*step)).collect();
            let sweep = Footprint { writes, ..Footprint::default() };
            // Whether it fires early depends on where the branch that stands still is.
            if self.counts_open_steps(join)
                || (!matches!(self.barriers[join], Some(Barrier::Always))
                    && feeders.iter().any(|step| state.stale.contains(step)))
                || state.round_data.iter().any(|(_, is_old)| *is_old)
                || event.footprint.conflicts_with(&sweep)
                || event.footprint.conflicts_with(&self.footprints.firings[join])
            {
                return None;
            }
            fired.push(join);
            pending.extend(wiring.next(Place::Join(join)).iter().map(|next| (*next, FROM_JOIN)));
        }
    }

    /// Whether enough branches are there, can be brought by the others, or are `also` counted.
    fn may_fire(&self, state: &State, future: &OtherBranches, join: JoinIndex, also: impl Fn(usize) -> bool) -> bool {
        let is_possible = |branch: &(StepIndex, Vec<Symbol>)| {
            future.steps.contains_key(&branch.0) || also(branch.0) || state.has_arrived(branch)
        };
        self.model.program.joins[join].tally.as_ref().is_none_or(|tally| tally.is_met_by(is_possible))
    }

    fn stays_blocked(&self, state: &State, future: &OtherBranches, join: JoinIndex, event: &EventEffects) -> bool {
        let may_bring = |feeder: StepIndex| {
            feeder == event.step
                || event.automatic.contains(&feeder)
                || (event.footprint.writes.contains(&Resource::Step(feeder)) && !self.is_clean[&(join, feeder)])
        };
        !self.may_fire(state, future, join, may_bring)
    }

    fn arrivals_commute(&self, state: &State, future: &OtherBranches, join: JoinIndex, event: &EventEffects) -> bool {
        let program = &self.model.program;
        let code = &program.joins[join];
        let needs_all =
            |it: &&Tally| [code.feeders.len(), it.branches.len()] == [it.needed; 2] && it.blockers.is_empty();
        let Some(tally) = code.tally.as_ref().filter(needs_all) else { return false };
        let mut arriving: Vec<usize> = Vec::new();
        let arrives_once = |branch: &(StepIndex, Vec<Symbol>)| {
            let (feeder, record) = (branch.0, future.steps.get(&branch.0));
            arriving.extend(record);
            let is_single = if state.has_arrived(branch) {
                record.is_none() && !state.stale.contains(&feeder)
            } else {
                record.map_or(feeder == event.step, |record| !future.not_unique.contains(record))
            };
            let is_plain = self.is_clean[&(join, feeder)] && !event.automatic.contains(&feeder);
            is_plain && is_single && !finishes_at_join(program, feeder)
        };
        code.feeders.contains(&event.step)
            && tally.branches.iter().all(arrives_once)
            && self.may_fire_in_any_event(join, event, (0..future.count).any(|record| !arriving.contains(&record)))
    }

    /// The firing moves into another branch's event, so it must not matter whose event that is.
    fn may_fire_in_any_event(&self, join: JoinIndex, event: &EventEffects, has_outsiders: bool) -> bool {
        let Model { program, wiring, .. } = self.model;
        let (feeders, own) = (&program.joins[join].feeders, &self.footprints.steps[event.step]);
        let mut later = self.footprints.firings[join].clone();
        let is_automatic = |next: &Place| matches!(next, Place::Step(next) if has_automatic(program, *next));
        let triggers_chain = wiring.next(Place::Join(join)).iter().any(is_automatic);
        for acting in event.automatic.iter().filter(|_| triggers_chain) {
            later.merge(&self.footprints.steps[*acting]);
        }
        let is_in_chain = feeders.iter().any(|feeder| has_automatic(program, *feeder));
        let depends_on_caller = later.caller.is_tested || !later.caller.stored_in.is_empty();
        let shares_event = |feeder: &StepIndex| {
            let Footprint { inputs, caller, .. } = &self.footprints.steps[*feeder];
            (depends_on_caller && caller.is_read)
                || (later.caller.reads_groups && caller.reads_groups)
                || inputs.iter().any(|input| later.inputs.contains(input))
        };
        let reads_event = depends_on_caller || later.caller.reads_groups || !later.inputs.is_empty();
        !(own.conflicts_with(&later)
            || (triggers_chain && (has_outsiders || is_in_chain))
            || (reads_event && (is_in_chain || feeders.iter().any(shares_event))))
    }
}

/// Whether the caller's identity can change where a move leads, given the data that `stepper` forgets.
fn matters(stepper: &Stepper<'_>, caller: &CallerUse) -> bool {
    caller.is_tested || caller.stored_in.iter().any(|resource| keeps_people_in(stepper, *resource))
}

fn keeps_people_in(stepper: &Stepper<'_>, resource: Resource) -> bool {
    match resource {
        Resource::Step(step) => stepper.abstraction.steps[step].keeps_owner && !stepper.forgotten.owners,
        _ => !is_forgotten(stepper, resource),
    }
}

fn is_forgotten(stepper: &Stepper<'_>, resource: Resource) -> bool {
    let Resource::Data(var) = resource else { return false };
    stepper.model.data.kept_names[var].is_some_and(|name| stepper.forgotten.data.binary_search(&name).is_ok())
}

fn drop_forgotten(stepper: &Stepper<'_>, footprint: &mut Footprint) {
    footprint.reads.retain(|read| !is_forgotten(stepper, *read));
    footprint.writes.retain(|written| !is_forgotten(stepper, *written));
    footprint.caller.stored_in.retain(|resource| keeps_people_in(stepper, *resource));
}

/// Whether the condition gives the same answer in every event, until the data that it reads change.
fn is_stable_condition(stepper: &Stepper<'_>, call: CallIndex) -> bool {
    let (data, code) = (&stepper.model.data, &stepper.model.program.calls[call]);
    let is_kept = |var: &usize| data.kept_names[*var].is_some() && !is_forgotten(stepper, Resource::Data(*var));
    code.script().is_some()
        && !data.uses[call].has_computed_name
        && !data.uses[call].reads.is_empty()
        && data.uses[call].reads.iter().all(is_kept)
}

/// Whether a guarded automatic action can come back to its step in one chain.
/// The engine's cache then depends on the other branches.
fn may_repeat(Model { program, wiring, .. }: &Model, step: StepIndex) -> bool {
    let actions = || program.actions_of(step).filter(|it| it.auto);
    let stays = |action: &ActionCode| {
        action.outcomes().any(|it| program.outcomes[program.closing(it)].destination == Destination::SameStep)
    };
    let passes = |place| passes_on(program, place);
    actions().any(|action| action.restriction.is_some())
        && (actions().any(stays)
            || wiring.reach(wiring.next(Place::Step(step)).iter().copied(), passes).contains(&Place::Step(step)))
}

/// The step that must be current for this action to be available.
fn needed_step(program: &Program, guard: &Guard) -> Option<StepIndex> {
    guard.conjuncts().into_iter().find_map(|conjunct| {
        let Guard::Test { call, negate: false } = *conjunct else { return None };
        let Code::Builtin { kind: Builtin::Status | Builtin::IsOwner, step, .. } = &program.calls[call].code else {
            return None;
        };
        program.step_named_by(step.as_ref()?)
    })
}

fn ranks(Model { program, wiring, .. }: &Model) -> Vec<usize> {
    let (mut ranks, mut seen) = (vec![usize::MAX; program.steps.len()], FxHashSet::default());
    let mut pending = Place::after(program, &program.initial_actions);
    while let Some(place) = pending.pop() {
        if seen.insert(place) {
            pending.extend(wiring.next(place).iter().rev());
            if let Place::Step(step) = place {
                ranks[step] = seen.len();
            }
        }
    }
    ranks
}

fn has_automatic(program: &Program, step: StepIndex) -> bool {
    program.actions_of(step).any(|action| action.auto)
}

/// Whether an event that gets to this place can go on from it.
fn passes_on(program: &Program, place: Place) -> bool {
    !matches!(place, Place::Step(step) if !has_automatic(program, step))
}

fn clean_branches(Model { program, wiring, .. }: &Model) -> FxHashMap<(JoinIndex, StepIndex), bool> {
    let mut is_clean = FxHashMap::default();
    for (join, code) in program.joins.iter().enumerate() {
        for (step, wanted) in code.tally.iter().flat_map(|tally| &tally.branches) {
            let is_unwanted = |status: &Text| status.template.is_none() && !wanted.contains(&status.literal);
            let outcomes = program.actions_of(*step).filter(|action| !action.finish).flat_map(ActionCode::outcomes);
            let other_exits = outcomes.filter(|it| program.outcomes[*it].destination != Destination::Join(join));
            let leaves_clean = other_exits.map(|it| &program.outcomes[program.closing(it)]).all(|it| {
                is_unwanted(&it.old_status) && (it.destination != Destination::SameStep || is_unwanted(&it.status))
            });
            let mut entries = wiring.entries[*step].iter().map(|it| &program.outcomes[*it]);
            let enters_clean = entries.all(|it| it.destination == Destination::SameStep || is_unwanted(&it.status));
            is_clean.insert((join, *step), leaves_clean && enters_clean);
        }
    }
    is_clean
}
