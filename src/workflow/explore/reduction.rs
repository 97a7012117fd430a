//! Partial order reduction: finding a branch whose moves can be made before all others without losing anything.
//!
//! A branch may go alone if nothing that the others can do while it stands still touches what it reads or changes.
//! A join that counts branches and lacks this one bounds what the others can do. Arrivals at a join that waits for all
//! commute, since it fires on the last whichever that is, provided that each branch can arrive only once, or that
//! the join is a [`Barrier`].

use rustc_hash::FxHashMap;

use super::Setting;
use super::barriers::{Barrier, finishes_at_join};
use super::footprint::{CallerUse, Footprint, Footprints, Resource};
use super::moves::Mover;
use super::seen::Seen;
use super::state::State;
use super::wiring::Place;
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::engine::*;

pub struct Reducer<'a> {
    setting: &'a Setting,
    /// Without what the search forgets.
    footprints: Footprints,
    /// For each global action, all that it reads, and what of that still matters once it has been seen to work.
    watchers: Vec<(ActionIndex, Footprint, Footprint)>,
    /// Steps in which a global action that does not end the case is available.
    opening_globals: Vec<StepIndex>,
    barriers: Vec<Option<Barrier>>,
    /// Worked out when first needed. Nothing for a step that can never go alone.
    events: FxHashMap<StepIndex, Option<Reach>>,
    /// An automatic action can wait there, which any event may then set off.
    is_restless: Vec<bool>,
    /// For a join and one of its steps, whether the step can get a wanted status only by arriving.
    is_clean: FxHashMap<(JoinIndex, StepIndex), bool>,
    /// How often a step was found going round in circles while others waited.
    spins: Vec<u32>,
    /// Each step's place in a depth-first walk along the wires.
    ranks: Vec<usize>,
}

/// All that one event in a step can do, with the automatic actions and joins that it may set off.
#[derive(Default)]
struct Reach {
    footprint: Footprint,
    /// The steps that may act by themselves in it.
    automatic: Vec<StepIndex>,
    joins: Vec<JoinIndex>,
}

/// What the other branches can come to while one stands still.
#[derive(Default)]
struct Future {
    /// For each step, which of the current records can get there.
    steps: FxHashMap<StepIndex, usize>,
    /// Records that may multiply or meet another.
    crowded: Vec<usize>,
    /// Joins that they can arrive at but not fire.
    blocked: Vec<JoinIndex>,
}

/// Stands for the records that a join makes.
const FROM_JOIN: usize = usize::MAX;

impl<'a> Reducer<'a> {
    /// `None` if a global action can interfere with every branch.
    pub fn new(mover: &Mover<'a>) -> Option<Reducer<'a>> {
        let (setting, memory) = (mover.setting, &mover.memory);
        let program = &setting.program;
        let (ending, others): (Vec<ActionIndex>, Vec<ActionIndex>) =
            program.global_actions.iter().partition(|action| program.actions[**action].finish);
        let needs = others.iter().map(|action| needed_step(program, program.actions[*action].restriction.as_ref()?));
        let opening_globals: Vec<StepIndex> = needs.collect::<Option<_>>()?;
        let is_automatic = program.global_actions.iter().any(|action| program.actions[*action].auto);
        if is_automatic || (program.splits.is_empty() && program.global_actions.is_empty()) {
            return None;
        }
        let mut footprints = setting.footprints().clone();
        let barriers: Vec<Option<Barrier>> = (0..program.joins.len()).map(|join| Barrier::of(setting, join)).collect();
        for (join, barrier) in barriers.iter().enumerate() {
            if let Some(barrier) = barrier {
                barrier.adapt(setting, join, &mut footprints);
            }
        }
        let mut later = footprints.chains.caller.clone();
        footprints.firings.iter().for_each(|firing| later.merge(&firing.caller));
        for footprint in footprints.steps.iter_mut().chain(&mut footprints.firings) {
            drop_forgotten(mover, footprint);
        }
        for (step, footprint) in footprints.steps.iter_mut().enumerate().filter(|(_, it)| !it.any_owner.is_empty()) {
            let goes_on = |place: &Place| !matches!(place, Place::Step(next) if !has_automatic(program, *next));
            let later = Some(&later).filter(|_| setting.wiring.next(Place::Step(step)).iter().any(goes_on));
            let is_automatic = has_automatic(program, step);
            footprint.reads_everything |=
                is_automatic || footprint.any_owner.iter().chain(later).any(|it| matters(mover, it));
        }
        let watcher = |action: &ActionIndex| {
            let mut all = Footprint::of_actions(setting, &[*action], None);
            drop_forgotten(mover, &mut all);
            // A script may throw on some data. Whether a case can also be abandoned changes no verdict.
            let data = all.reads.iter().copied().filter(|read| matches!(read, Resource::Data(_))).collect();
            let lasting = if setting.abandoning.abandons(*action, None) {
                Footprint { reads: data, ..Footprint::default() }
            } else {
                all.clone()
            };
            (*action, all, lasting)
        };
        let any_validates = program.validators().next().is_some();
        let can_wait = |action: &ActionCode| {
            let has_validators = !action.validators.is_empty()
                || (any_validates
                    && action.outcomes().any(|outcome| {
                        !program.outcomes[outcome].validators.is_empty()
                            || !matches!(program.outcomes[outcome].destination, Destination::Step(_))
                    }));
            action.auto
                && (action.restriction.iter().flat_map(Guard::calls).any(|call| !is_steady(mover, call))
                    || program.global_conditions.is_some()
                    || !program.registers.is_empty()
                    || has_validators)
        };
        let is_restless: Vec<bool> = program
            .steps
            .iter()
            .enumerate()
            .map(|(index, step)| {
                step.actions.iter().any(|action| can_wait(&program.actions[*action])) || may_repeat(setting, index)
            })
            .collect();

        let is_read: rustc_hash::FxHashSet<Resource> =
            footprints.all().flat_map(|footprint| footprint.reads.iter().copied()).collect();
        let ages: Vec<bool> = (0..program.steps.len())
            .map(|step| memory.steps[step].keeps_age && !has_automatic(program, step))
            .collect();
        let lists: rustc_hash::FxHashSet<StepIndex> = footprints
            .all()
            .flat_map(|footprint| &footprint.recent)
            .filter(|list| list.len() > 1)
            .flatten()
            .copied()
            .collect();
        for footprint in footprints.steps.iter_mut().chain(&mut footprints.firings) {
            // Records in an end step only lie there, so it is all one in which order they come.
            footprint.writes.retain(|written| !matches!(written, Resource::Step(step) if program.steps[*step].actions.is_empty() && !is_read.contains(written)));
            let changes_ages = footprint
                .writes
                .iter()
                .any(|written| matches!(written, Resource::Step(step) if ages[*step] || lists.contains(step)));
            footprint.merge(&Footprint {
                writes: changes_ages.then_some(Resource::Age).into_iter().collect(),
                ..Footprint::default()
            });
        }
        Some(Reducer {
            setting,
            footprints,
            watchers: ending.iter().map(watcher).collect(),
            opening_globals,
            barriers,
            events: FxHashMap::default(),
            is_restless,
            is_clean: clean_branches(program),
            ranks: ranks(setting),
            spins: vec![0; program.steps.len()],
        })
    }

    pub fn put_last(&mut self, step: StepIndex) {
        self.spins[step] += 1;
    }

    /// A current step whose actions may be tried alone, other than those `passed` over.
    pub fn independent_step(&mut self, state: &State, seen: &Seen, passed: &[StepIndex]) -> Option<StepIndex> {
        let program = &self.setting.program;
        let mut active: Vec<StepIndex> = state
            .case
            .current
            .iter()
            .map(|record| record.step)
            .filter(|step| !program.steps[*step].actions.is_empty())
            .collect();
        if active.len() < 2 || state.case.current.iter().any(|record| self.opening_globals.contains(&record.step)) {
            return None;
        }
        // A barrier's own data count as no conflict, which is true only while it holds.
        let mut joins: Vec<JoinIndex> =
            active.iter().flat_map(|step| &self.setting.wiring.blocks_of[*step]).copied().collect();
        joins.sort_unstable();
        joins.dedup();
        if joins
            .into_iter()
            .any(|join| self.barriers[join].as_ref().is_some_and(|it| !it.holds(self.setting, join, &state.case)))
        {
            return None;
        }
        // One branch is taken to its end before the next starts, so that its alternatives meet again and do not multiply.
        active.sort_by_key(|step| (self.spins[*step], self.ranks[*step]));
        let alone = (0..active.len()).filter(|place| !passed.contains(&active[*place])).find(|&place| {
            let step = active[place];
            if !self.events.contains_key(&step) {
                self.events.insert(step, self.reach(step));
            }
            let others: Vec<StepIndex> = [&active[..place], &active[place + 1..]].concat();
            let Some(event) = &self.events[&step] else { return false };
            // A step outside the block changes how many are open.
            let counts_open = |join: &JoinIndex| {
                matches!(self.barriers[*join], Some(Barrier::LastOpenStep | Barrier::NoneOpen))
                    && !self.bars(*join, step)
            };
            let is_watched = self.watchers.iter().any(|(action, all, lasting)| {
                let has_worked = program.actions[*action].outcomes().all(|outcome| !seen.taking[outcome].is_empty());
                event.footprint.changes_reads_of(if has_worked { lasting } else { all })
            });
            !is_watched
                && !event.joins.iter().any(counts_open)
                && self.future(state, step, &others, event).is_some_and(|future| {
                    future.blocked.iter().all(|&join| match self.bars(join, step) {
                        true if !event.joins.contains(&join) => true,
                        true => {
                            let has_bystanders = others.iter().any(|other| !self.bars(join, *other));
                            self.may_fire_in_any_event(join, step, event, has_bystanders)
                        }
                        false => {
                            self.stays_blocked(state, &future, join, step, event)
                                || self.arrivals_commute(state, &future, join, step, event, others.len())
                        }
                    })
                })
        });
        alone.map(|place| active[place])
    }

    /// Whether a record in this step keeps the join from firing.
    fn bars(&self, join: JoinIndex, step: StepIndex) -> bool {
        self.barriers[join].is_some() && self.setting.wiring.blocks_of[step].contains(&join)
    }

    fn reach(&self, step: StepIndex) -> Option<Reach> {
        let Setting { program, wiring, .. } = self.setting;
        let mut event = Reach::default();
        let passes = |place| !matches!(place, Place::Step(other) if !has_automatic(program, other));
        let places = wiring
            .reach(wiring.next(Place::Step(step)).iter().copied(), passes)
            .into_iter()
            .filter(|place| passes(*place));
        for place in places {
            self.footprints.at(place).into_iter().for_each(|footprint| event.footprint.merge(footprint));
            match place {
                Place::Step(other) => event.automatic.push(other),
                Place::Join(join) => event.joins.push(join),
                Place::Split(_) => {}
            }
        }
        event.footprint.merge(&self.footprints.steps[step]);
        let is_calm = event.automatic.iter().chain([&step]).all(|acting| !self.is_restless[*acting]);
        is_calm.then_some(event)
    }

    /// Nothing if the others can interfere with `event`.
    fn future(&self, state: &State, standing: StepIndex, others: &[StepIndex], event: &Reach) -> Option<Future> {
        let Setting { program, wiring, .. } = self.setting;
        let mut future = Future { crowded: vec![FROM_JOIN], ..Future::default() };
        let mut pending: Vec<(Place, usize)> =
            others.iter().enumerate().map(|(record, step)| (Place::Step(*step), record)).collect();
        let mut fired: Vec<JoinIndex> = Vec::new();
        loop {
            while let Some((place, record)) = pending.pop() {
                match place {
                    Place::Step(step) if self.opening_globals.contains(&step) => return None,
                    Place::Step(step) if program.steps[step].actions.is_empty() => continue,
                    Place::Step(step) => match future.steps.get(&step) {
                        Some(&first) => {
                            future.crowded.extend([first, record].into_iter().filter(|_| first != record));
                            continue;
                        }
                        None if self.is_restless[step]
                            || event.footprint.conflicts_with(&self.footprints.steps[step]) =>
                        {
                            return None;
                        }
                        None => _ = future.steps.insert(step, record),
                    },
                    Place::Split(_) => future.crowded.push(record),
                    Place::Join(join) => {
                        future
                            .blocked
                            .extend((!future.blocked.contains(&join) && !fired.contains(&join)).then_some(join));
                        continue;
                    }
                }
                pending.extend(wiring.next(place).iter().map(|next| (*next, record)));
            }
            let Some(at) = future
                .blocked
                .iter()
                .position(|join| !self.bars(*join, standing) && self.may_fire(state, &future, *join, |_| false))
            else {
                return Some(future);
            };
            let join = future.blocked.swap_remove(at);
            let feeders = &program.joins[join].feeders;
            let blockers = program.joins[join].tally.iter().flat_map(|tally| &tally.blockers).map(|(step, _)| step);
            let sweep = Footprint {
                writes: feeders.iter().chain(blockers).map(|step| Resource::Step(*step)).collect(),
                ..Footprint::default()
            };
            // Whether it fires early depends on where the branch that stands still is.
            if matches!(self.barriers[join], Some(Barrier::LastOpenStep | Barrier::NoneOpen))
                || (!matches!(self.barriers[join], Some(Barrier::Always))
                    && feeders.iter().any(|step| state.stale.contains(step)))
                || state.marks.iter().any(|(_, is_old)| *is_old)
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
    fn may_fire(&self, state: &State, future: &Future, join: JoinIndex, also: impl Fn(StepIndex) -> bool) -> bool {
        let is_possible = |branch: &&(StepIndex, Vec<Symbol>)| {
            future.steps.contains_key(&branch.0) || also(branch.0) || is_there(state, branch)
        };
        self.setting.program.joins[join]
            .tally
            .as_ref()
            .is_none_or(|tally| tally.branches.iter().filter(is_possible).count() >= tally.needed)
    }

    fn stays_blocked(&self, state: &State, future: &Future, join: JoinIndex, step: StepIndex, event: &Reach) -> bool {
        let may_bring = |feeder: StepIndex| {
            feeder == step
                || event.automatic.contains(&feeder)
                || (event.footprint.writes.contains(&Resource::Step(feeder)) && !self.is_clean[&(join, feeder)])
        };
        !self.may_fire(state, future, join, may_bring)
    }

    fn arrivals_commute(
        &self,
        state: &State,
        future: &Future,
        join: JoinIndex,
        step: StepIndex,
        event: &Reach,
        others: usize,
    ) -> bool {
        let program = &self.setting.program;
        let code = &program.joins[join];
        let Some(tally) = code.tally.as_ref().filter(|tally| {
            tally.needed == code.feeders.len() && tally.branches.len() == tally.needed && tally.blockers.is_empty()
        }) else {
            return false;
        };
        let mut arriving: Vec<usize> = Vec::new();
        let arrives_once = |branch: &(StepIndex, Vec<Symbol>)| {
            let (feeder, record) = (branch.0, future.steps.get(&branch.0));
            arriving.extend(record);
            let is_single = if is_there(state, branch) {
                record.is_none() && !state.stale.contains(&feeder)
            } else {
                record.map_or(feeder == step, |record| !future.crowded.contains(record))
            };
            self.is_clean[&(join, feeder)]
                && !event.automatic.contains(&feeder)
                && !finishes_at_join(program, feeder)
                && is_single
        };
        code.feeders.contains(&step)
            && tally.branches.iter().all(arrives_once)
            && self.may_fire_in_any_event(join, step, event, (0..others).any(|record| !arriving.contains(&record)))
    }

    /// The firing moves into another branch's event, so it must not matter whose event that is.
    fn may_fire_in_any_event(&self, join: JoinIndex, step: StepIndex, event: &Reach, has_bystanders: bool) -> bool {
        let Setting { program, wiring, .. } = self.setting;
        let (feeders, own) = (&program.joins[join].feeders, &self.footprints.steps[step]);
        let mut later = self.footprints.firings[join].clone();
        let is_automatic = |next: &Place| matches!(next, Place::Step(next) if has_automatic(program, *next));
        let sets_off_chain = wiring.next(Place::Join(join)).iter().any(is_automatic);
        for acting in event.automatic.iter().filter(|_| sets_off_chain) {
            later.merge(&self.footprints.steps[*acting]);
        }
        let is_in_chain = feeders.iter().any(|feeder| has_automatic(program, *feeder));
        let minds_caller = later.caller.is_tested || !later.caller.stored_in.is_empty();
        let shares_event = |feeder: &StepIndex| {
            let Footprint { inputs, caller, .. } = &self.footprints.steps[*feeder];
            (minds_caller && caller.is_read)
                || (later.caller.reads_groups && caller.reads_groups)
                || inputs.iter().any(|input| later.inputs.contains(input))
        };
        let reads_event = minds_caller || later.caller.reads_groups || !later.inputs.is_empty();
        !(own.conflicts_with(&later)
            || (sets_off_chain && (has_bystanders || is_in_chain))
            || (reads_event && (is_in_chain || feeders.iter().any(shares_event))))
    }
}

/// Whether who the caller is can change where a move leads, in a search that forgets what `mover` does.
fn matters(mover: &Mover<'_>, caller: &CallerUse) -> bool {
    caller.is_tested || caller.stored_in.iter().any(|resource| keeps_people_in(mover, *resource))
}

fn keeps_people_in(mover: &Mover<'_>, resource: Resource) -> bool {
    match resource {
        Resource::Step(step) => mover.memory.steps[step].keeps_owner && !mover.forgotten.owners,
        _ => !is_forgotten(mover, resource),
    }
}

fn is_forgotten(mover: &Mover<'_>, resource: Resource) -> bool {
    let Resource::Data(var) = resource else { return false };
    mover.setting.data.kept_names[var].is_some_and(|name| mover.forgotten.data.binary_search(&name).is_ok())
}

fn drop_forgotten(mover: &Mover<'_>, footprint: &mut Footprint) {
    footprint.reads.retain(|read| !is_forgotten(mover, *read));
    footprint.writes.retain(|written| !is_forgotten(mover, *written));
    footprint.caller.stored_in.retain(|resource| keeps_people_in(mover, *resource));
}

/// Whether the condition gives the same answer in every event, until what it reads is changed.
fn is_steady(mover: &Mover<'_>, call: CallIndex) -> bool {
    let (data, code) = (&mover.setting.data, &mover.setting.program.calls[call]);
    let is_kept = |var: &usize| data.kept_names[*var].is_some() && !is_forgotten(mover, Resource::Data(*var));
    code.script().is_some()
        && !data.uses[call].is_wild
        && !data.uses[call].reads.is_empty()
        && data.uses[call].reads.iter().all(is_kept)
}

/// Whether a guarded automatic action can come back to its step in one chain. The engine's cache then depends on the other branches.
fn may_repeat(Setting { program, wiring, .. }: &Setting, step: StepIndex) -> bool {
    let actions = || program.steps[step].actions.iter().map(|action| &program.actions[*action]).filter(|it| it.auto);
    let stays = |action: &ActionCode| {
        action.outcomes().any(|it| program.outcomes[program.closing(it)].destination == Destination::SameStep)
    };
    let passes = |place| !matches!(place, Place::Step(other) if !has_automatic(program, other));
    actions().any(|action| action.restriction.is_some())
        && (actions().any(stays)
            || wiring.reach(wiring.next(Place::Step(step)).iter().copied(), passes).contains(&Place::Step(step)))
}

/// The step that must be current for this action to be available.
fn needed_step(program: &Program, guard: &Guard) -> Option<StepIndex> {
    match guard {
        Guard::Any(members) if members.len() > 1 => None,
        Guard::All(members) | Guard::Any(members) => members.iter().find_map(|member| needed_step(program, member)),
        Guard::Test { call, negate } => match &program.calls[*call].code {
            Code::Builtin { kind: Builtin::Status | Builtin::IsOwner, step: Some(id), .. } if !negate => {
                let Scope::Step(id) = Scope::parse(Some(&program.symbols.text(id.literal))) else { return None };
                program.step_by_id.get(&id).copied()
            }
            _ => None,
        },
    }
}

fn ranks(Setting { program, wiring, .. }: &Setting) -> Vec<usize> {
    let (mut ranks, mut seen) = (vec![usize::MAX; program.steps.len()], rustc_hash::FxHashSet::default());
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
    program.steps[step].actions.iter().any(|action| program.actions[*action].auto)
}

fn is_there(state: &State, (step, wanted): &(StepIndex, Vec<Symbol>)) -> bool {
    state.newest(*step).is_some_and(|record| wanted.contains(&record.status))
}

fn clean_branches(program: &Program) -> FxHashMap<(JoinIndex, StepIndex), bool> {
    let mut entering: FxHashMap<StepIndex, Vec<&Text>> = FxHashMap::default();
    for outcome in &program.outcomes {
        if let Destination::Step(step) = outcome.destination {
            entering.entry(step).or_default().push(&outcome.status);
        }
    }
    let mut is_clean = FxHashMap::default();
    for (join, (step, wanted)) in program.joins.iter().enumerate().flat_map(|(index, join)| {
        join.tally.iter().flat_map(|tally| &tally.branches).map(move |branch| (index, branch))
    }) {
        let actions =
            program.steps[*step].actions.iter().map(|action| &program.actions[*action]).filter(|action| !action.finish);
        let other_ways = actions
            .flat_map(ActionCode::outcomes)
            .filter(|outcome| program.outcomes[*outcome].destination != Destination::Join(join))
            .map(|outcome| &program.outcomes[program.closing(outcome)]);
        let mut statuses = other_ways
            .flat_map(|closing| {
                [&closing.old_status]
                    .into_iter()
                    .chain((closing.destination == Destination::SameStep).then_some(&closing.status))
            })
            .chain(entering.get(step).into_iter().flatten().copied());
        is_clean.insert(
            (join, *step),
            statuses.all(|status| status.template.is_none() && !wanted.contains(&status.literal)),
        );
    }
    is_clean
}
