//! Every run of a saga: each order of the messages in flight and of those from outside, through the engine's own step.
//!
//! `uses` and `outlook` work out beforehand what can matter in each state. `model` gives a state's moves, which
//! `evaluation` runs on values that have not been chosen, and `search` stores what follows as a `snapshot`.
//! `settled` merges states whose values have the same future. `witness` turns a way to a fault into a real run.

mod bits;
mod duplicates;
mod evaluation;
mod faults;
mod graph;
mod growth;
mod model;
mod opaque;
mod outlook;
mod parts;
mod search;
mod settled;
mod snapshot;
mod table;
#[cfg(test)]
mod tests;
mod uses;
mod widening;
mod witness;

use std::collections::BTreeSet;

pub use faults::{Counterexample, Fault};

use self::model::{Aim, Model};
use self::search::{Found, Search, Settings};
use self::uses::{Conditions, Uses};
use super::engine::*;
use super::simulation::{Delivery, Simulator};
use crate::base::message::{Language, ToMessage, message};
use crate::machine::scenario::Scenario;
use crate::machine::search::{CoveringRuns, Limit, MAX_MEMORY, Options, SearchStats};
use crate::machine::{Coverage, Machine};

/// How often each pass follows a loop with its exact numbers. The next is made only if a fault could not be confirmed.
const EXACT_LAPS: [u32; 3] = [6, 64, 2_048];

pub struct Exploration {
    pub stats: SearchStats,
    pub counterexamples: Vec<Counterexample>,
}

/// `on_findings` is told what has been found so far, now and then during a long search.
pub fn explore(simulator: &Simulator, options: Options<'_>, on_findings: &dyn Fn(&[Counterexample])) -> Exploration {
    explore_within(simulator, Settings { options, max_memory: MAX_MEMORY, on_findings })
}

fn explore_within(simulator: &Simulator, settings: Settings<'_>) -> Exploration {
    let model = Model::new(simulator, Aim::Faults, settings.options.reduces);
    let search = search(&model, settings);
    let conditions = search.questions.iter().map(|code| message!("assumed-condition", code = code));
    let stats = SearchStats {
        growth: search.growth(),
        assumptions: conditions.chain(opaque::assumptions(&model.program.saga)).collect(),
        ..SearchStats::new(search.graph.nodes.len(), search.limit)
    };
    Exploration { stats, counterexamples: search.found.counterexamples.into_values().collect() }
}

fn search<'a>(model: &'a Model<'a>, settings: Settings<'a>) -> Search<'a> {
    let mut search = Search::run(model, settings, EXACT_LAPS[0], Found::default());
    for laps in &EXACT_LAPS[1..] {
        if search.limit.is_some() || search.widened_fields.is_empty() || search.unconfirmed().next().is_none() {
            break;
        }
        let found = std::mem::take(&mut search.found);
        drop(search);
        search = Search::run(model, settings, *laps, found);
    }
    if search.unconfirmed().next().is_some() {
        search.limit.get_or_insert(Limit::Undecided);
    }
    search
}

/// Scenarios that between them take every reachable handler and branch. They are named in `language`.
pub fn covering_runs(simulator: &Simulator, options: Options<'_>, language: Language) -> CoveringRuns<Delivery> {
    let model = Model::new(simulator, Aim::Coverage, options.reduces);
    let search = search(&model, Settings { options, max_memory: MAX_MEMORY, on_findings: &|_| {} });
    let mut examples = Vec::from_iter(search.found.examples);
    examples.sort_by_key(|(_, run)| std::cmp::Reverse(run.len()));
    let (mut coverage, mut runs) = (Coverage::default(), CoveringRuns::new(search.graph.nodes.len(), search.limit));
    for (wire, events) in examples {
        if !coverage.wires.contains(&wire) {
            let last_event = events.last().map_or("", |last| &last.event).to_argument();
            let (scenario, run) = Scenario::of(None, events).play_observing(simulator.clone(), |_, field| {
                ["outcome", "state", "published", "sent"].contains(&field)
            });
            simulator.cover(run.entries(), &mut coverage);
            runs.add(scenario, last_event, language);
        }
    }
    runs
}

/// The data that conditions read, directly or through assignments.
pub fn deciding_fields(program: &Program) -> BTreeSet<FieldIndex> {
    Uses::of(program, Conditions::All).fields
}
