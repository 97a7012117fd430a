//! Partial order reduction: finding a branch whose moves can be made before all others without losing anything.
//!
//! A branch may go alone if nothing that the others can do while it stands still touches what it reads or changes.
//! A join that counts branches and lacks this one bounds what the others can do. Arrivals at a join that waits for all
//! commute, since it fires on the last whichever that is, provided that each branch can arrive only once.

use rustc_hash::FxHashMap;

use super::Setting;
use super::footprint::{Footprint, Footprints, Resource};
use super::memory::Memory;
use super::state::State;
use super::wiring::Place;
use crate::workflow::engine::*;

pub struct Reducer<'a> {
    setting: &'a Setting,
    footprints: Footprints,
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
    /// Nothing if a global action can interfere with every branch.
    pub fn new(setting: &'a Setting, mut footprints: Footprints, memory: &Memory) -> Option<Reducer<'a>> {
        let program = &setting.program;
        let global = &footprints.global;
        if program.joins.iter().flat_map(|join| &join.tally).any(|tally| !tally.blockers.is_empty()) {
            return None;
        }
        let only_ends = program
            .global_actions
            .iter()
            .all(|action| program.actions[*action].finish && !program.actions[*action].auto);
        if !only_ends || global.reads_everything || !global.reads.is_empty() {
            return None;
        }
        let any_validates = program.validators().next().is_some();
        let can_wait = |action: &ActionCode| {
            let has_validators = !action.validators.is_empty()
                || (any_validates
                    && action.outcomes().any(|outcome| {
                        !program.outcomes[outcome].validators.is_empty()
                            || !matches!(program.outcomes[outcome].goal, Goal::Step(_))
                    }));
            action.auto
                && (action.restriction.is_some()
                    || program.global_conditions.is_some()
                    || !program.registers.is_empty()
                    || has_validators)
        };
        let is_restless: Vec<bool> = program
            .steps
            .iter()
            .map(|step| step.actions.iter().any(|action| can_wait(&program.actions[*action])))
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

    /// A current step whose actions may be tried alone.
    pub fn independent_step(&mut self, state: &State) -> Option<StepIndex> {
        let program = &self.setting.program;
        let mut active: Vec<StepIndex> = state
            .case
            .current
            .iter()
            .map(|record| record.step)
            .filter(|step| !program.steps[*step].actions.is_empty())
            .collect();
        if active.len() < 2 {
            return None;
        }
        // One branch is taken to its end before the next starts, so that its alternatives meet again and do not multiply.
        active.sort_by_key(|step| (self.spins[*step], self.ranks[*step]));
        let alone = (0..active.len()).find(|&place| {
            let step = active[place];
            if !self.events.contains_key(&step) {
                self.events.insert(step, self.reach(step));
            }
            let others: Vec<StepIndex> = [&active[..place], &active[place + 1..]].concat();
            let Some(event) = &self.events[&step] else { return false };
            self.future(state, &others, event).is_some_and(|future| {
                future.blocked.iter().all(|join| {
                    self.stays_blocked(state, &future, *join, step, event)
                        || self.arrivals_commute(state, &future, *join, step, event, others.len())
                })
            })
        });
        alone.map(|place| active[place])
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
            event.automatic.extend(if let Place::Step(other) = place { Some(other) } else { None });
        }
        event.footprint.merge(&self.footprints.steps[step]);
        let is_calm = event.automatic.iter().chain([&step]).all(|acting| !self.is_restless[*acting]);
        is_calm.then_some(event)
    }

    /// Nothing if the others can interfere with `event`.
    fn future(&self, state: &State, others: &[StepIndex], event: &Reach) -> Option<Future> {
        let Setting { program, wiring, .. } = self.setting;
        let mut future = Future { crowded: vec![FROM_JOIN], ..Future::default() };
        let mut pending: Vec<(Place, usize)> =
            others.iter().enumerate().map(|(record, step)| (Place::Step(*step), record)).collect();
        let mut fired: Vec<JoinIndex> = Vec::new();
        loop {
            while let Some((place, record)) = pending.pop() {
                match place {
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
            let Some(at) = future.blocked.iter().position(|join| self.may_fire(state, &future, *join, |_| false))
            else {
                return Some(future);
            };
            let join = future.blocked.swap_remove(at);
            let feeders = &program.joins[join].feeders;
            let sweep = Footprint {
                writes: feeders.iter().map(|step| Resource::Step(*step)).collect(),
                ..Footprint::default()
            };
            // Whether it fires early depends on where the branch that stands still is.
            if feeders.iter().any(|step| state.stale.contains(step))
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
        let Setting { program, wiring, .. } = self.setting;
        let (code, firing) = (&program.joins[join], &self.footprints.firings[join]);
        let Some(tally) = code
            .tally
            .as_ref()
            .filter(|tally| tally.needed == code.feeders.len() && tally.branches.len() == tally.needed)
        else {
            return false;
        };
        let mut arriving: Vec<usize> = Vec::new();
        let arrives_once = |branch: &(StepIndex, Vec<Symbol>)| {
            let (feeder, record) = (branch.0, future.steps.get(&branch.0));
            arriving.extend(record);
            let finishes_there = program.steps[feeder]
                .actions
                .iter()
                .any(|action| program.actions[*action].finish && !Place::after(program, &[*action]).is_empty());
            let is_single = if is_there(state, branch) {
                record.is_none() && !state.stale.contains(&feeder)
            } else {
                record.map_or(feeder == step, |record| !future.crowded.contains(record))
            };
            self.is_clean[&(join, feeder)] && !event.automatic.contains(&feeder) && !finishes_there && is_single
        };
        if !code.feeders.contains(&step)
            || !tally.branches.iter().all(arrives_once)
            || self.footprints.steps[step].conflicts_with(firing)
        {
            return false;
        }
        // The firing moves into another branch's event, so it must not matter whose event that is.
        let sets_off_chain = wiring
            .next(Place::Join(join))
            .iter()
            .any(|next| matches!(next, Place::Step(next) if has_automatic(program, *next)));
        let reads_event = firing.uses_event
            || (sets_off_chain && event.automatic.iter().any(|acting| self.footprints.steps[*acting].uses_event));
        let has_bystanders = (0..others).any(|record| !arriving.contains(&record));
        let feeders = || code.feeders.iter().map(|feeder| &self.footprints.steps[*feeder]);
        let is_in_chain = code.feeders.iter().any(|feeder| has_automatic(program, *feeder));
        let chain_minds = sets_off_chain
            && (has_bystanders
                || is_in_chain
                || event
                    .automatic
                    .iter()
                    .any(|acting| self.footprints.steps[step].conflicts_with(&self.footprints.steps[*acting])));
        !(chain_minds || (reads_event && (is_in_chain || feeders().any(|footprint| footprint.uses_event))))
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
        if let Goal::Step(step) = outcome.goal {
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
            .filter(|outcome| program.outcomes[*outcome].goal != Goal::Join(join))
            .map(|outcome| program.closing(outcome));
        let mut statuses = other_ways
            .flat_map(|closing| {
                [&closing.old_status].into_iter().chain((closing.goal == Goal::SameStep).then_some(&closing.status))
            })
            .chain(entering.get(step).into_iter().flatten().copied());
        is_clean.insert(
            (join, *step),
            statuses.all(|status| status.template.is_none() && !wanted.contains(&status.literal)),
        );
    }
    is_clean
}
