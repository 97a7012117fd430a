//! Proving a design whose data multiply its states, by looking at a few of the data at a time.
//!
//! A search that forgets data sees all that can happen, and perhaps more. Whatever it sees must then either be shown by a
//! real run, or be missing from a search that keeps just the data that bear on it. If so, nothing is left to find.

use std::collections::{BTreeMap, BTreeSet};

use super::faults::Fault;
use super::footprint::Resource;
use super::moves::Forgotten;
use super::novelty::Novelty;
use super::wiring::Place;
use super::{Exploration, Searched, Setting};
use crate::machine::search::{Limit, Options, SearchStats, StateId};
use crate::workflow::engine::{ActionIndex, Guard, OutcomeIndex, StepIndex, Symbol};

/// States of one search that forgets, beyond what the design's size accounts for, and of all of them.
const MAX_STATES_EACH: usize = 4_000;
const MAX_STATES_IN_ALL: usize = 60_000;
/// The search for real runs stops to look after so many states, and then after twice as many each time.
const FIRST_PROBE: usize = 500;
const MAX_PROBE: usize = 32_000;

/// Something that a run may do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Possibility {
    Fault(Fault),
    /// Some case can never end, or could not be shown to. Where depends on what is forgotten.
    Lost,
    Enters(StepIndex),
    Takes(ActionIndex),
    Chooses(OutcomeIndex),
}

impl Possibility {
    fn of(fault: &Fault) -> Possibility {
        match *fault {
            Fault::CannotFinish { .. } | Fault::OnlyAbandon { is_loop: true, .. } => Possibility::Lost,
            // Whether it can be abandoned may depend on what is forgotten.
            Fault::OnlyAbandon { step, .. } => Possibility::Fault(Fault::Deadlock { step }),
            _ => Possibility::Fault(fault.clone()),
        }
    }

    fn is_shown_by(&self, runs: &Exploration) -> bool {
        match self {
            Possibility::Fault(Fault::AutoLoop { .. }) => {
                runs.counterexamples.iter().any(|it| matches!(it.fault, Fault::AutoLoop { .. }))
            }
            Possibility::Fault(_) | Possibility::Lost => {
                runs.counterexamples.iter().any(|it| Possibility::of(&it.fault) == *self)
            }
            Possibility::Enters(step) => runs.is_entered[*step],
            Possibility::Takes(action) => runs.is_available[*action],
            Possibility::Chooses(outcome) => runs.is_chosen[*outcome],
        }
    }
}

struct Prover<'a> {
    setting: &'a Setting,
    options: Options<'a>,
    pile: usize,
    /// The search that forgets the most.
    coarse: Searched<'a>,
    /// What is neither shown nor ruled out, each with a state of that search in which it was seen.
    open: BTreeMap<Possibility, StateId>,
    tried: Vec<Forgotten>,
    states: usize,
}

/// What is known once all that is possible has been shown. `known` is what an unfinished search has shown.
pub fn prove<'a>(setting: &'a Setting, options: Options<'a>, pile: usize, known: &Exploration) -> Option<Exploration> {
    let tested = setting.program.joins.iter().flat_map(|join| &join.conditions).flat_map(Guard::calls);
    let of_joins =
        tested.flat_map(|call| &setting.data.uses[call].reads).filter_map(|var| setting.data.kept_names[*var]);
    let most = setting.forgetting(&of_joins.collect(), true);
    let mut coarse = Searched::new(setting, options, Some(most.clone()).filter(|it| !it.is_empty())?, pile);
    let mut open = coarse.possibilities()?;
    open.retain(|possibility, _| !possibility.is_shown_by(known));
    let states = known.stats.states + coarse.search.graph.len();
    let mut prover = Prover { setting, options, pile, coarse, open, tried: vec![most], states };

    prover.rule_out(|possibility| matches!(possibility, Possibility::Fault(_) | Possibility::Lost), false);
    let mut shown = known.clone();
    if !setting.program.splits.is_empty() {
        shown = prover.show(shown, true);
    }
    shown = prover.show(shown, false);
    for looks_back in [false, true] {
        prover.rule_out(|_| true, looks_back);
    }
    shown.assumed.extend(prover.coarse.assumed());
    shown.stats.is_cut |=
        prover.coarse.explorer.seen.is_cut && shown.counterexamples.iter().any(|it| setting.ends_run(&it.fault));
    shown.stats = SearchStats { is_cut: shown.stats.is_cut, ..SearchStats::new(prover.states, None) };
    prover.open.is_empty().then_some(shown)
}

/// A search for runs, not for proof: it passes over states that show nothing new.
pub fn probe<'a>(setting: &'a Setting, options: Options<'a>, pile: usize) -> Searched<'a> {
    let mut probe = Searched::new(setting, options, Forgotten::default(), pile);
    probe.explorer.mover.chooser.boxes = setting.forms().iter().flat_map(|form| form.inputs.clone()).collect();
    probe.explorer.novelty = Some(Novelty::default());
    probe
}

impl Prover<'_> {
    /// With `is_hasty`, branches take turns as if they shared no data. Runs are then missing, so no case can be called lost.
    fn show(&mut self, mut shown: Exploration, is_hasty: bool) -> Exploration {
        let (mut probe, mut max_states) = (probe(self.setting, self.options, self.pile), FIRST_PROBE);
        if is_hasty {
            probe.explorer.take_turns_as(&self.coarse.explorer.mover);
        }
        while !self.open.is_empty() && max_states <= MAX_PROBE {
            let stopped = probe.advance(max_states);
            let mut found = probe.conclude();
            found
                .counterexamples
                .retain(|counterexample| !is_hasty || Possibility::of(&counterexample.fault) != Possibility::Lost);
            shown.absorb(found);
            self.open.retain(|possibility, _| !possibility.is_shown_by(&shown));
            max_states = if matches!(stopped, Some(Limit::States(_))) { 2 * max_states } else { usize::MAX };
        }
        self.states += probe.search.graph.len();
        shown
    }

    /// Searches again for each, keeping the data that its steps read, or with `looks_back` all that is read on the way there.
    fn rule_out(&mut self, is_wanted: fn(&Possibility) -> bool, looks_back: bool) {
        for (possibility, state) in self.open.clone().into_iter().filter(|(it, _)| is_wanted(it)) {
            if !self.open.contains_key(&possibility) || self.states > MAX_STATES_IN_ALL {
                continue;
            }
            let way = if looks_back { self.coarse.search.graph.first_way(state) } else { vec![state] };
            let mut steps: BTreeSet<StepIndex> = way.into_iter().flat_map(|it| self.coarse.current_steps(it)).collect();
            // In a parallel block, the other branches have no part in it.
            if let Some(own) =
                self.steps_of(&possibility).filter(|own| !looks_back && own.iter().any(|it| steps.contains(it)))
            {
                steps.retain(|step| own.contains(step));
            }
            let forgotten = self.forgetting_all_but_reads_of(&steps);
            let follows_a_form =
                self.setting.forms().iter().any(|form| form.data.iter().any(|name| !forgotten.data.contains(name)));
            if forgotten.is_empty() || follows_a_form || self.tried.contains(&forgotten) {
                continue;
            }
            self.tried.push(forgotten.clone());
            let mut finer = Searched::new(self.setting, self.options, forgotten, self.pile);
            if let Some(possible) = finer.possibilities() {
                self.open.retain(|possibility, _| possible.contains_key(possibility));
            }
            self.states += finer.search.graph.len();
        }
    }

    fn steps_of(&self, possibility: &Possibility) -> Option<Vec<StepIndex>> {
        let program = &self.setting.program;
        let having = |has: &dyn Fn(ActionIndex) -> bool| {
            (0..program.steps.len()).filter(|step| program.steps[*step].actions.iter().any(|it| has(*it))).collect()
        };
        Some(match possibility {
            Possibility::Fault(Fault::Deadlock { step }) => vec![*step],
            Possibility::Fault(Fault::ActionFails { action }) | Possibility::Takes(action) => {
                having(&|it| it == *action)
            }
            Possibility::Chooses(outcome) => having(&|it| program.actions[it].outcomes().any(|it| it == *outcome)),
            _ => return None,
        })
    }

    fn forgetting_all_but_reads_of(&self, steps: &BTreeSet<StepIndex>) -> Forgotten {
        let (setting, footprints, most) = (self.setting, self.setting.footprints(), &self.tried[0]);
        let places = steps.iter().flat_map(|step| {
            let joins = setting.program.steps[*step].feeds.iter().map(|join| Place::Join(*join));
            joins.chain([Place::Step(*step)])
        });
        let footprints: Vec<_> = places.filter_map(|place| footprints.at(place)).chain([&footprints.global]).collect();
        let read = footprints.iter().flat_map(|it| &it.reads).filter_map(|read| match read {
            Resource::Data(var) => setting.data.kept_names[*var],
            _ => None,
        });
        let always = setting.data.kept.keys().copied().filter(|name| !most.data.contains(name));
        setting.forgetting(&read.chain(always).collect(), footprints.iter().all(|it| it.owners.is_empty()))
    }
}

impl Setting {
    /// All the data that can be forgotten, but for `kept` and what that is computed from.
    fn forgetting(&self, kept: &BTreeSet<Symbol>, owners: bool) -> Forgotten {
        let data = &self.data;
        let needed = data.kept.iter().filter(|(name, it)| kept.contains(name) || it.sort.is_none());
        let (mut pending, mut is_kept): (Vec<_>, _) =
            (needed.map(|(_, it)| it.var).collect(), vec![false; data.names.len()]);
        while let Some(var) = pending.pop() {
            if !std::mem::replace(&mut is_kept[var], true) {
                let sources = data.uses.iter().filter(|uses| uses.writes.contains(&var)).flat_map(|uses| &uses.reads);
                pending.extend(sources.filter(|var| data.kept_names[**var].is_some() || data.is_input(**var)));
            }
        }
        let mut names: Vec<Symbol> =
            data.kept.iter().filter(|(_, it)| !is_kept[it.var]).map(|(name, _)| *name).collect();
        names.sort_unstable();
        let reads_owners = self.footprints().all().any(|it| !it.owners.is_empty() || !it.recent.is_empty());
        Forgotten { data: names, owners: owners && reads_owners }
    }
}

impl Searched<'_> {
    /// All that this search sees, each with a state in which it does. `None` if it cannot finish.
    fn possibilities(&mut self) -> Option<BTreeMap<Possibility, StateId>> {
        let setting = self.explorer.mover.setting;
        let stopped = self.advance(MAX_STATES_EACH + setting.size());
        if stopped.is_some() || !self.explorer.seen.piles.is_empty() {
            return None;
        }
        let faults = self
            .suspects()
            .into_iter()
            .filter_map(|(fault, examples)| Some((Possibility::of(&fault), examples.first()?.from)));
        let mut possible: BTreeMap<Possibility, StateId> = faults.collect();
        possible.extend(self.unfinished.map(|state| (Possibility::Lost, state)));
        let (program, seen) = (&setting.program, &self.explorer.seen);
        let first = |outcome: OutcomeIndex| seen.taking[outcome].first().map(|example| example.from);
        for outcome in 0..program.outcomes.len() {
            possible.extend(first(outcome).map(|state| (Possibility::Chooses(outcome), state)));
        }
        for step in (0..program.steps.len()).filter(|step| seen.entered[*step]) {
            let state = setting.wiring.entries[step].iter().find_map(|outcome| first(*outcome));
            possible.insert(Possibility::Enters(step), state.unwrap_or(0));
        }
        for action in (0..program.actions.len()).filter(|action| seen.available[*action]) {
            possible
                .insert(Possibility::Takes(action), program.actions[action].outcomes().find_map(first).unwrap_or(0));
        }
        Some(possible)
    }
}
