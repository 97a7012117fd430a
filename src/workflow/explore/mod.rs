//! Every run of a workflow, with any caller and any inputs, through the engine's own step function.
//!
//! Four things keep that finite and small: callers and inputs are variables ([`symbolic`]), a state keeps only its live
//! parts ([`abstraction`]), independent branches are not interleaved ([`reduction`]), and independent data are
//! analysed separately ([`refinement`]).

mod abandonment;
mod abstraction;
mod assumptions;
mod barriers;
mod counterexamples;
mod cover;
mod data;
mod dead_ends;
mod endless;
mod fast_moves;
mod faults;
mod flow;
mod footprint;
mod forms;
mod growth;
mod liveness;
mod measure;
mod model;
mod novelty;
mod observations;
mod oracle;
mod reduction;
mod refinement;
mod rounds;
mod search;
mod space;
mod state;
mod stepper;
mod symbolic;
mod termination;
#[cfg(test)]
mod tests;
mod wiring;
mod witness;

use std::collections::BTreeSet;
use std::hash::Hash;

pub use cover::covering_runs;
pub use faults::{Counterexample, Fault};
use rustc_hash::FxHashSet;
pub use wiring::{Place, Wiring};

use self::data::Data;
use self::flow::Var;
use self::footprint::{Footprint, Footprints, Resource};
use self::model::Model;
use self::novelty::Novelty;
use self::observations::{Example, Observations};
use self::reduction::Reducer;
use self::search::{Search, Settings};
use self::state::{Parameter, State};
use self::stepper::{Forgotten, Stepper, Trace};
use self::symbolic::Relation;
use self::witness::Witness;
use super::engine::{ActionIndex, CallIndex};
use super::simulation::Simulator;
use crate::base::message::Message;
use crate::machine::search::{Limit, Options, SearchStats};

/// A reduced search finds every fault but not the shortest path to it. A full search of up to this many states does.
const MAX_UNREDUCED_STATES: usize = 5_000;
/// A search with this many states, in addition to [`Model::size`], tries to forget data.
const FIRST_STAGE_STATES: usize = 600;
/// How many times as many states each later stage has. Findings are reported between stages.
const STAGE_GROWTH: usize = 4;
/// How often a step must be current before a state that has only grown is left unexpanded, in successive attempts.
const RECORD_LIMITS: [usize; 3] = [2, 6, 18];

/// Called between the stages of a long search, with the findings so far.
pub type OnFindings<'a> = Option<&'a dyn Fn(&Exploration)>;

/// The result of a search.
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
    /// Actions that throw for some case, so that the steps after them may not have been explored.
    pub failing: BTreeSet<ActionIndex>,
    /// Conditions whose answer was assumed, and other calls that were skipped.
    pub assumed: BTreeSet<CallIndex>,
}

impl Exploration {
    /// Adds the findings of another search.
    fn merge(&mut self, other: Exploration) {
        let own = [&mut self.is_entered, &mut self.is_available, &mut self.is_chosen].into_iter().flatten();
        for (own, more) in own.zip([other.is_entered, other.is_available, other.is_chosen].concat()) {
            *own |= more;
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

/// The distinct items, in order.
fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// The items `from`, and all that `next` leads to from them.
fn reachable<T: Copy + Eq + Hash, I: IntoIterator<Item = T>>(from: Vec<T>, next: impl Fn(T) -> I) -> FxHashSet<T> {
    let (mut pending, mut reached) = (from, FxHashSet::default());
    while let Some(item) = pending.pop() {
        if reached.insert(item) {
            pending.extend(next(item));
        }
    }
    reached
}

impl Model {
    /// Searches again with no run going beyond a step that opens twice, if `known` has one and it was followed so far.
    fn explore_to_reopening(&self, options: Options, known: &Exploration, report: OnFindings) -> Option<Exploration> {
        let opens_twice =
            |it: &Counterexample| matches!(it.fault, Fault::StepOpensTwice { .. }) && !(self.is_accepted)(&it.fault);
        let is_wanted = options.reduces && known.counterexamples.iter().any(opens_twice);
        if !is_wanted || self.stops_at_step_opened_twice.replace(true) {
            return None;
        }
        let grown = known.counterexamples.iter().filter(|it| matches!(it.fault, Fault::Unbounded { .. }));
        let (mut exploration, _) = self.explore(options, report);
        exploration.merge(Exploration { counterexamples: grown.cloned().collect(), ..known.clone() });
        Some(exploration)
    }

    /// Also returns whether moves were postponed. Growth that no run confirms is searched again with a higher limit.
    fn explore(&self, options: Options<'_>, on_findings: OnFindings<'_>) -> (Exploration, bool) {
        let mut limits = RECORD_LIMITS.into_iter().peekable();
        loop {
            let settings = Settings { model: self, options, record_limit: limits.next().unwrap_or(usize::MAX) };
            let (exploration, was_reduced) = self.explore_in_stages(settings, on_findings);
            let is_confirmed = exploration.counterexamples.iter().any(|it| matches!(it.fault, Fault::Unbounded { .. }));
            if exploration.stats.limit != Some(Limit::Unbounded) {
                return (exploration, was_reduced);
            } else if is_confirmed || limits.peek().is_none() {
                let cut = self.explore_to_reopening(options, &exploration, on_findings);
                return cut.map_or((exploration, was_reduced), |cut| (cut, false));
            }
        }
    }

    fn explore_in_stages(&self, settings: Settings<'_>, on_findings: OnFindings<'_>) -> (Exploration, bool) {
        let (options, mut search) = (settings.options, Search::new(settings, Forgotten::default()));
        let (mut max_states, mut may_forget) = (FIRST_STAGE_STATES + self.size(), options.reduces);
        // A form would make too many states in one move.
        if options.reduces
            && !self.forms.is_empty()
            && let Some(proved) = refinement::prove(settings, &search.conclude())
        {
            return (proved, false);
        }
        while max_states < options.max_states && search.advance(max_states) == Some(Limit::States(max_states)) {
            max_states *= STAGE_GROWTH;
            if !options.reduces && on_findings.is_none() {
                continue;
            }
            let so_far = search.conclude();
            if let Some(on_findings) = on_findings {
                on_findings(&so_far);
            }
            if std::mem::take(&mut may_forget)
                && let Some(proved) = refinement::prove(settings, &so_far)
            {
                return (proved, false);
            } else if so_far.stats.states > MAX_UNREDUCED_STATES
                && let Some(cut) = self.explore_to_reopening(options, &so_far, on_findings)
            {
                return (cut, false);
            }
        }
        if max_states >= options.max_states {
            search.advance(options.max_states);
        }
        let (mut exploration, graph) = (search.conclude(), &search.bfs.graph);
        if matches!(exploration.stats.limit, Some(Limit::States(_) | Limit::Memory | Limit::Work)) {
            exploration.stats.growth = search.growth().map(Message::with_cut_arguments);
        }
        (exploration, graph.states().any(|state| graph.is_partial(state)))
    }
}

/// For a conversion. It follows runs beyond every fault, and a join that a send-back passes again has fired twice.
pub fn explore(simulator: &Simulator, options: Options<'_>) -> Exploration {
    let mut model = Model::of(simulator, Box::new(|_| true));
    model.may_pass_again = false;
    with_short_runs(&model, options, None)
}

/// Runs continue beyond a fault that `is_accepted`.
pub fn explore_to_faults(
    simulator: &Simulator,
    options: Options<'_>,
    is_accepted: Box<dyn Fn(&Fault) -> bool>,
    on_findings: OnFindings<'_>,
) -> Exploration {
    with_short_runs(&Model::of(simulator, is_accepted), options, on_findings)
}

fn with_short_runs(model: &Model, options: Options<'_>, on_findings: OnFindings<'_>) -> Exploration {
    let (mut exploration, was_reduced) = model.explore(options, on_findings);
    if was_reduced && !exploration.counterexamples.is_empty() && exploration.stats.states < MAX_UNREDUCED_STATES {
        let unreduced = Options { reduces: false, max_states: MAX_UNREDUCED_STATES.min(options.max_states), ..options };
        let (full, _) = model.explore(unreduced, None);
        for counterexample in &mut exploration.counterexamples {
            let is_better =
                |it: &&Counterexample| it.fault == counterexample.fault && it.is_better_than(counterexample);
            if let Some(better) = full.counterexamples.iter().find(is_better) {
                counterexample.clone_from(better);
            }
        }
    }
    exploration.stats.assumptions = assumptions::assumptions(&model.program, &exploration.assumed);
    exploration.total_states = model.total_states.get();
    exploration
}
