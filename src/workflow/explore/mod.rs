//! Every run of a workflow, with any caller and any inputs, through the engine's own step function.
//!
//! Four things keep that finite and small: callers and inputs are variables ([`symbolic`]), a state keeps only what can
//! still be read ([`memory`]), independent branches take turns ([`reduction`]), and data that do not bear on each other
//! are looked at apart ([`abstraction`]).

mod abandoning;
mod abstraction;
mod assumptions;
mod barriers;
mod choices;
mod confirming;
mod cover;
mod data;
mod dead_ends;
mod endless;
mod faults;
mod flow;
mod footprint;
mod forms;
mod growth;
mod measure;
mod memory;
mod moves;
mod novelty;
mod progress;
mod prospects;
mod reduction;
mod rounds;
mod seen;
mod shortcuts;
mod space;
mod state;
mod symbolic;
#[cfg(test)]
mod tests;
mod wiring;
mod witness;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::rc::Rc;

pub use cover::covering_runs;
pub use faults::{Counterexample, Fault};
pub use wiring::{Place, Wiring};

use self::abandoning::Abandoning;
use self::data::Data;
use self::footprint::Footprints;
use self::forms::Form;
use self::moves::Forgotten;
use self::rounds::RoundDatum;
use self::space::Explorer;
use super::engine::{ActionIndex, CallIndex, Guard, Program};
use super::simulation::Simulator;

use crate::machine::search::{Limit, Options, Search, SearchStats, StateId};

/// A reduced search finds every fault but not the shortest way to it. A full search of up to this many states does.
const SMALL: usize = 5_000;
/// A search that has more states than this, beyond what the design's size accounts for, tries to forget data.
const FIRST_STAGE: usize = 600;
/// How many times as many states each later stage has. What has been found is passed on between them.
const STAGE_GROWTH: usize = 4;
/// How often a step must be current before a state that has only grown is left unexpanded, in successive attempts.
const PILES: [usize; 3] = [2, 6, 18];
/// How often states are split to find the cases that cannot end.
const MAX_SPLITS: usize = 8;

/// What the runs of a workflow do.
#[derive(Clone)]
pub struct Exploration {
    pub stats: SearchStats,
    /// The states of all the searches that it took.
    pub total_states: usize,
    pub counterexamples: Vec<Counterexample>,
    /// By step, by action and by result: whether some run gets there.
    pub is_entered: Vec<bool>,
    pub is_available: Vec<bool>,
    pub is_chosen: Vec<bool>,
    /// Actions that some case cannot get through, so that what lies behind them was not fairly tried.
    pub failing: BTreeSet<ActionIndex>,
    /// Conditions whose answer was assumed, and other calls that were skipped.
    pub assumed: BTreeSet<CallIndex>,
}

impl Exploration {
    /// Adds what another search has seen.
    fn absorb(&mut self, other: Exploration) {
        let lists = [
            (&mut self.is_entered, other.is_entered),
            (&mut self.is_available, other.is_available),
            (&mut self.is_chosen, other.is_chosen),
        ];
        for (own, more) in lists {
            own.iter_mut().zip(more).for_each(|(own, more)| *own |= more);
        }
        for counterexample in other.counterexamples {
            match self.counterexamples.iter_mut().find(|own| own.fault == counterexample.fault) {
                Some(own) if counterexample.is_better_than(own) => *own = counterexample,
                Some(_) => {}
                None => self.counterexamples.push(counterexample),
            }
        }
        self.stats.is_cut |= other.stats.is_cut;
        self.failing.extend(other.failing);
        self.assumed.extend(other.assumed);
    }
}

/// What the parts of the search share.
struct Setting {
    program: Rc<Program>,
    data: Data,
    wiring: Wiring,
    abandoning: Abandoning,
    is_condition: Vec<bool>,
    /// Faults that the user accepts, so that runs must be followed beyond them.
    is_accepted: Box<dyn Fn(&Fault) -> bool>,
    /// A send-back from beyond a join to one of its branches is meant to pass the join again.
    may_pass_again: bool,
    /// A step that opens twice is followed at first, to see whether it piles up. If that has no end, it too ends a run.
    stops_at_doubles: Cell<bool>,
    total_states: Cell<usize>,
    footprints: OnceCell<Footprints>,
    forms: OnceCell<Vec<Form>>,
    round_data: OnceCell<Vec<RoundDatum>>,
}

impl Setting {
    fn of(simulator: &Simulator, is_accepted: Box<dyn Fn(&Fault) -> bool>) -> Setting {
        let program = simulator.program.clone();
        let mut is_condition = vec![false; program.calls.len()];
        program.guards().flat_map(Guard::calls).for_each(|call| is_condition[call] = true);
        let wiring = Wiring::of(&program);
        Setting {
            data: Data::of(&program),
            abandoning: Abandoning::of(&program, &wiring),
            wiring,
            is_condition,
            is_accepted,
            may_pass_again: true,
            total_states: Cell::new(0),
            stops_at_doubles: Cell::new(false),
            footprints: OnceCell::new(),
            forms: OnceCell::new(),
            round_data: OnceCell::new(),
            program,
        }
    }

    fn footprints(&self) -> &Footprints {
        self.footprints.get_or_init(|| Footprints::of(self))
    }

    fn forms(&self) -> &[Form] {
        self.forms.get_or_init(|| forms::forms(self))
    }

    fn round_data(&self) -> &[RoundDatum] {
        self.round_data.get_or_init(|| rounds::round_data(self))
    }

    /// The states that a design of this size may take with no data to multiply them.
    fn size(&self) -> usize {
        5 * self.program.steps.len()
    }

    fn ends_run(&self, fault: &Fault) -> bool {
        let is_double = self.stops_at_doubles.get() && matches!(fault, Fault::StepOpensTwice { .. });
        (is_double || fault.has_consequences()) && !(self.is_accepted)(fault)
    }

    /// Searches again with no run going beyond a step that opens twice, if `known` has one and it was followed so far.
    fn explore_to_doubles(
        &self,
        options: Options<'_>,
        known: &Exploration,
        on_findings: Option<&dyn Fn(&Exploration)>,
    ) -> Option<Exploration> {
        let is_double =
            |it: &Counterexample| matches!(it.fault, Fault::StepOpensTwice { .. }) && !(self.is_accepted)(&it.fault);
        if !options.reduces || !known.counterexamples.iter().any(is_double) || self.stops_at_doubles.replace(true) {
            return None;
        }
        let piles = known.counterexamples.iter().filter(|it| matches!(it.fault, Fault::Unbounded { .. }));
        let (mut exploration, _) = self.explore(options, on_findings);
        exploration.absorb(Exploration { counterexamples: piles.cloned().collect(), ..known.clone() });
        Some(exploration)
    }

    /// Gives also whether moves were put off. A step that is current twice may be a pile that grows, or only look like one.
    fn explore(&self, options: Options<'_>, on_findings: Option<&dyn Fn(&Exploration)>) -> (Exploration, bool) {
        let mut piles = PILES.into_iter().peekable();
        loop {
            let (exploration, was_reduced) =
                self.explore_in_stages(options, piles.next().unwrap_or(usize::MAX), on_findings);
            let is_pile_real = exploration
                .counterexamples
                .iter()
                .any(|counterexample| matches!(counterexample.fault, Fault::Unbounded { .. }));
            if exploration.stats.limit != Some(Limit::Unbounded) || is_pile_real || piles.peek().is_none() {
                let is_endless = exploration.stats.limit == Some(Limit::Unbounded);
                let cut = is_endless.then(|| self.explore_to_doubles(options, &exploration, on_findings)).flatten();
                return cut.map_or((exploration, was_reduced), |cut| (cut, false));
            }
        }
    }

    fn explore_in_stages(
        &self,
        options: Options<'_>,
        pile: usize,
        on_findings: Option<&dyn Fn(&Exploration)>,
    ) -> (Exploration, bool) {
        let mut searched = Searched::new(self, options, Forgotten::default(), pile);
        let (mut max_states, mut may_forget) = (FIRST_STAGE + self.size(), options.reduces);
        // A form would make too many states in one move.
        if options.reduces
            && !self.forms().is_empty()
            && let Some(proved) = abstraction::prove(self, options, pile, &searched.conclude())
        {
            return (proved, false);
        }
        while max_states < options.max_states && searched.advance(max_states) == Some(Limit::States(max_states)) {
            max_states *= STAGE_GROWTH;
            if !options.reduces && on_findings.is_none() {
                continue;
            }
            let so_far = searched.conclude();
            if let Some(on_findings) = on_findings {
                on_findings(&so_far);
            }
            if let Some(proved) =
                std::mem::take(&mut may_forget).then(|| abstraction::prove(self, options, pile, &so_far)).flatten()
            {
                return (proved, false);
            } else if let Some(cut) =
                (so_far.stats.states > SMALL).then(|| self.explore_to_doubles(options, &so_far, on_findings)).flatten()
            {
                return (cut, false);
            }
        }
        if max_states >= options.max_states {
            searched.advance(options.max_states);
        }
        let (mut exploration, graph) = (searched.conclude(), &searched.search.graph);
        if matches!(exploration.stats.limit, Some(Limit::States(_) | Limit::Memory | Limit::Work)) {
            exploration.stats.growth = searched.growth();
        }
        (exploration, graph.states().any(|state| graph.is_partial(state)))
    }
}

/// A search, as far as it has got.
struct Searched<'a> {
    explorer: Explorer<'a>,
    search: Search,
    options: Options<'a>,
    limit: Option<Limit>,
    /// A state whose cases could not all be shown to end, nor not to.
    unfinished: Option<StateId>,
}

impl<'a> Searched<'a> {
    fn new(setting: &'a Setting, options: Options<'a>, forgotten: Forgotten, pile: usize) -> Searched<'a> {
        let mut explorer = Explorer::new(setting, options, forgotten, pile);
        Searched { search: Search::new(&explorer.start()), explorer, options, limit: None, unfinished: None }
    }

    /// Goes on until it has seen everything, or gives why it has not.
    fn advance(&mut self, max_states: usize) -> Option<Limit> {
        let (total_states, known) = (&self.explorer.mover.setting.total_states, self.search.graph.len());
        for splits in 0.. {
            self.limit = self.search.run(&mut self.explorer, Options { max_states, ..self.options }).err();
            self.unfinished = None;
            let is_in_doubt = self.limit.is_none() && self.explorer.novelty.is_none() && self.has_data_moves();
            let Some((state, parts)) = is_in_doubt.then(|| self.goals()).flatten().and_then(|it| self.unfinished(it))
            else {
                break;
            };
            let known = self.search.graph.len();
            self.unfinished = Some(state);
            // What is forgotten would be forgotten again after one move.
            for (from, part) in parts
                .into_iter()
                .filter(|_| splits < MAX_SPLITS && self.explorer.mover.forgotten.is_empty())
                .collect::<Vec<_>>()
            {
                let (graph, explorer) = (&mut self.search.graph, &mut self.explorer);
                let opening = explorer.add_part(&explorer.mover.loaded(graph.bytes(from)), graph, from, part);
                if let Some(to) = opening.to.filter(|to| *to != from) {
                    graph.link_later(from, to);
                    explorer.seen.add_part_opening(graph, from, opening);
                }
            }
            if self.search.graph.len() == known {
                break;
            }
        }
        total_states.set(total_states.get() + self.search.graph.len() - known);
        self.limit
    }

    fn has_data_moves(&self) -> bool {
        !self.explorer.seen.openings.is_empty()
    }
}

/// For a conversion. It follows runs beyond every fault, and a join that a send-back passes again has fired twice.
pub fn explore(simulator: &Simulator, options: Options<'_>) -> Exploration {
    with_short_runs(&Setting { may_pass_again: false, ..Setting::of(simulator, Box::new(|_| true)) }, options, None)
}

/// Runs go on beyond a fault that `is_accepted`. `on_findings` is told what has been found, now and then in a long search.
pub fn explore_to_faults(
    simulator: &Simulator,
    options: Options<'_>,
    is_accepted: Box<dyn Fn(&Fault) -> bool>,
    on_findings: Option<&dyn Fn(&Exploration)>,
) -> Exploration {
    with_short_runs(&Setting::of(simulator, is_accepted), options, on_findings)
}

fn with_short_runs(setting: &Setting, options: Options<'_>, on_findings: Option<&dyn Fn(&Exploration)>) -> Exploration {
    let (mut exploration, was_reduced) = setting.explore(options, on_findings);
    if was_reduced && !exploration.counterexamples.is_empty() && exploration.stats.states < SMALL {
        let unreduced = Options { reduces: false, max_states: SMALL.min(options.max_states), ..options };
        let (full, _) = setting.explore(unreduced, None);
        for counterexample in &mut exploration.counterexamples {
            if let Some(better) = full
                .counterexamples
                .iter()
                .find(|it| it.fault == counterexample.fault && it.is_better_than(counterexample))
            {
                counterexample.clone_from(better);
            }
        }
    }
    exploration.stats.assumptions = assumptions::assumptions(&setting.program, &exploration.assumed);
    exploration.total_states = setting.total_states.get();
    exploration
}
