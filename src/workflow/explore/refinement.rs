//! Abstraction refinement, for a design whose data multiply its states.
//!
//! A search that forgets data over-approximates the real runs. Each possibility that it finds must then either be
//! shown by a real run, or be absent from a search that keeps the data it depends on. If so, nothing is left to find.

use std::collections::{BTreeMap, BTreeSet};

use super::footprint::Resource;
use super::wiring::Place;
use super::{Example, Exploration, Fault, Forgotten, Model, Novelty, Reducer, Search, Settings, reachable, sorted_set};
use crate::machine::search::{Limit, SearchStats, StateId};
use crate::workflow::engine::{ActionIndex, Guard, OutcomeIndex, StepIndex, Symbol};

/// States of one search that forgets, in addition to [`Model::size`], and of all of them.
const MAX_STATES_EACH: usize = 4_000;
const MAX_STATES_IN_ALL: usize = 60_000;
/// The search for real runs stops to look after so many states, and then after twice as many each time.
const FIRST_PROBE: usize = 500;
const MAX_PROBE: usize = 32_000;

/// Something that a run may do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Possibility {
    Fault(Fault),
    /// Some case can never end, or could not be shown to. Its steps depend on the data that are forgotten.
    Livelock,
    Enters(StepIndex),
    Takes(ActionIndex),
    Chooses(OutcomeIndex),
}

impl Possibility {
    fn of(fault: &Fault) -> Possibility {
        match *fault {
            _ if fault.is_livelock() => Possibility::Livelock,
            // Whether it can be abandoned may depend on forgotten data.
            Fault::OnlyAbandon { step, .. } => Possibility::Fault(Fault::Deadlock { step }),
            _ => Possibility::Fault(fault.clone()),
        }
    }

    fn is_shown_by(&self, runs: &Exploration) -> bool {
        let mut faults = runs.counterexamples.iter().map(|it| &it.fault);
        match self {
            Possibility::Fault(Fault::AutoLoop { .. }) => faults.any(|it| matches!(it, Fault::AutoLoop { .. })),
            Possibility::Fault(_) | Possibility::Livelock => faults.any(|it| Possibility::of(it) == *self),
            Possibility::Enters(step) => runs.is_entered[*step],
            Possibility::Takes(action) => runs.is_available[*action],
            Possibility::Chooses(outcome) => runs.is_chosen[*outcome],
        }
    }
}

struct Prover<'a> {
    settings: Settings<'a>,
    /// The search that forgets the most.
    coarse: Search<'a>,
    /// The possibilities neither shown nor ruled out, each with a state of that search in which it was seen.
    open: BTreeMap<Possibility, StateId>,
    tried: Vec<Forgotten>,
    states: usize,
}

/// The complete result, if every possibility can be shown or ruled out. `known` comes from an unfinished search.
pub fn prove(settings: Settings<'_>, known: &Exploration) -> Option<Exploration> {
    let model = settings.model;
    let tested = model.program.joins.iter().flat_map(|join| &join.conditions).flat_map(Guard::calls);
    let of_joins = tested.flat_map(|call| &model.data.uses[call].reads).filter_map(|var| model.data.kept_names[*var]);
    let most = model.forgetting(&of_joins.collect(), true);
    let mut coarse = Search::new(settings, Some(most.clone()).filter(|it| !it.is_empty())?);
    let mut open = coarse.possibilities()?;
    open.retain(|possibility, _| !possibility.is_shown_by(known));
    let states = known.stats.states + coarse.bfs.graph.len();
    let mut prover = Prover { settings, coarse, open, tried: vec![most], states };

    prover.rule_out(|possibility| matches!(possibility, Possibility::Fault(_) | Possibility::Livelock), false);
    let mut shown = known.clone();
    if !model.program.splits.is_empty() {
        shown = prover.show(shown, true);
    }
    shown = prover.show(shown, false);
    for looks_back in [false, true] {
        prover.rule_out(|_| true, looks_back);
    }
    shown.assumed.extend(prover.coarse.assumed());
    shown.stats.is_cut |=
        prover.coarse.space.observed.is_cut && shown.counterexamples.iter().any(|it| model.ends_run(&it.fault));
    shown.stats = SearchStats { is_cut: shown.stats.is_cut, ..SearchStats::new(prover.states, None) };
    prover.open.is_empty().then_some(shown)
}

/// A search for runs, not for proof: it skips states that show nothing new.
pub fn probe(settings: Settings<'_>) -> Search<'_> {
    let mut probe = Search::new(settings, Forgotten::default());
    probe.space.stepper.oracle.form_fields = settings.model.forms.iter().flat_map(|form| form.inputs.clone()).collect();
    probe.space.novelty = Some(Novelty::default());
    probe
}

impl Prover<'_> {
    /// Looks for real runs. `ignores_conflicts` reduces as if branches shared no data, so livelocks cannot be trusted.
    fn show(&mut self, mut shown: Exploration, ignores_conflicts: bool) -> Exploration {
        let (mut probe, mut max_states) = (probe(self.settings), FIRST_PROBE);
        if ignores_conflicts {
            probe.space.reducer = Reducer::new(&self.coarse.space.stepper);
        }
        while !self.open.is_empty() && max_states <= MAX_PROBE {
            let stopped = probe.advance(max_states);
            let mut found = probe.conclude();
            found.counterexamples.retain(|it| !ignores_conflicts || !it.fault.is_livelock());
            shown.merge(found);
            self.open.retain(|possibility, _| !possibility.is_shown_by(&shown));
            max_states = if matches!(stopped, Some(Limit::States(_))) { 2 * max_states } else { usize::MAX };
        }
        self.states += probe.bfs.graph.len();
        shown
    }

    /// Searches again for each, keeping the data that its steps read, or with `looks_back` all that its path reads.
    fn rule_out(&mut self, is_wanted: fn(&Possibility) -> bool, looks_back: bool) {
        for (possibility, state) in self.open.clone().into_iter().filter(|(it, _)| is_wanted(it)) {
            if !self.open.contains_key(&possibility) || self.states > MAX_STATES_IN_ALL {
                continue;
            }
            let path = if looks_back { self.coarse.bfs.graph.discovery_path(state) } else { vec![state] };
            let mut steps: BTreeSet<StepIndex> =
                path.into_iter().flat_map(|it| self.coarse.current_steps(it)).collect();
            // In a parallel block, the other branches have no part in it.
            let is_here = |own: &Vec<StepIndex>| !looks_back && own.iter().any(|it| steps.contains(it));
            if let Some(own) = self.steps_of(&possibility).filter(is_here) {
                steps.retain(|step| own.contains(step));
            }
            let forgotten = self.forgetting_all_but_reads_of(&steps);
            let mut form_data = self.settings.model.forms.iter().flat_map(|form| &form.data);
            let follows_a_form = form_data.any(|name| !forgotten.data.contains(name));
            if forgotten.is_empty() || follows_a_form || self.tried.contains(&forgotten) {
                continue;
            }
            self.tried.push(forgotten.clone());
            let mut finer = Search::new(self.settings, forgotten);
            if let Some(possible) = finer.possibilities() {
                self.open.retain(|possibility, _| possible.contains_key(possibility));
            }
            self.states += finer.bfs.graph.len();
        }
    }

    fn steps_of(&self, possibility: &Possibility) -> Option<Vec<StepIndex>> {
        let program = &self.settings.model.program;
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
        let (model, footprints, most) = (self.settings.model, self.settings.model.footprints(), &self.tried[0]);
        let places = steps.iter().flat_map(|step| {
            let joins = model.program.steps[*step].feeds.iter().map(|join| Place::Join(*join));
            joins.chain([Place::Step(*step)])
        });
        let footprints: Vec<_> = places.filter_map(|place| footprints.at(place)).chain([&footprints.global]).collect();
        let read = footprints.iter().flat_map(|it| &it.reads).filter_map(|read| match read {
            Resource::Data(var) => model.data.kept_names[*var],
            _ => None,
        });
        let always = model.data.kept.keys().copied().filter(|name| !most.data.contains(name));
        model.forgetting(&read.chain(always).collect(), footprints.iter().all(|it| it.owners.is_empty()))
    }
}

impl Model {
    /// All the data that can be forgotten, except `kept` and the data that those are computed from.
    fn forgetting(&self, kept: &BTreeSet<Symbol>, owners: bool) -> Forgotten {
        let data = &self.data;
        let needed = data.kept.iter().filter(|(name, it)| kept.contains(name) || it.sort.is_none());
        let needed = reachable(needed.map(|(_, it)| it.var).collect(), |var| {
            let sources = data.uses.iter().filter(move |uses| uses.writes.contains(&var)).flat_map(|uses| &uses.reads);
            sources.copied().filter(|var| data.kept_names[*var].is_some() || data.is_input(*var))
        });
        let names = sorted_set(data.kept.iter().filter(|(_, it)| !needed.contains(&it.var)).map(|(name, _)| *name));
        let reads_owners = self.footprints().all().any(|it| !it.owners.is_empty() || !it.recent.is_empty());
        Forgotten { data: names, owners: owners && reads_owners }
    }
}

impl Search<'_> {
    /// Every possibility in this search, each with a state that shows it. `None` if it cannot finish.
    fn possibilities(&mut self) -> Option<BTreeMap<Possibility, StateId>> {
        let model = self.space.stepper.model;
        let stopped = self.advance(MAX_STATES_EACH + model.size());
        if stopped.is_some() || !self.space.observed.grown.is_empty() {
            return None;
        }
        let first_state =
            |(fault, examples): (Fault, Vec<Example>)| Some((Possibility::of(&fault), examples.first()?.from));
        let mut possible: BTreeMap<_, _> = self.candidate_faults().into_iter().filter_map(first_state).collect();
        possible.extend(self.unfinished.map(|state| (Possibility::Livelock, state)));
        let (program, observed) = (&model.program, &self.space.observed);
        let first = |outcome: OutcomeIndex| observed.taking[outcome].first().map(|example| example.from);
        for outcome in 0..program.outcomes.len() {
            possible.extend(first(outcome).map(|state| (Possibility::Chooses(outcome), state)));
        }
        for step in (0..program.steps.len()).filter(|step| observed.entered[*step]) {
            let state = model.wiring.entries[step].iter().find_map(|outcome| first(*outcome));
            possible.insert(Possibility::Enters(step), state.unwrap_or(0));
        }
        for action in (0..program.actions.len()).filter(|action| observed.available[*action]) {
            possible
                .insert(Possibility::Takes(action), program.actions[action].outcomes().find_map(first).unwrap_or(0));
        }
        Some(possible)
    }
}
