//! Every run of a saga: each order of the messages in flight and of those from outside, through the engine's own step.
//!
//! `uses` and `liveness` work out beforehand which data and events matter in each state. `model` lists a state's
//! moves, `symbolic` runs them on variables, and `search` stores the successors as a `snapshot`. `fixed_fields`
//! merges states whose values have the same future. `witness` turns a path to a fault into a real run.

mod assumptions;
mod composites;
mod duplicates;
mod faults;
mod fixed_fields;
mod graph;
mod growth;
mod interner;
mod liveness;
mod model;
mod search;
mod snapshot;
mod symbolic;
#[cfg(test)]
mod tests;
mod uses;
mod widening;
mod witness;

use std::collections::BTreeSet;

pub use faults::{Counterexample, Fault};

use self::faults::is_end;
use self::graph::{Edge, Graph, Node, NodeId, PathFlags, Step};
use self::interner::{Id, Interner, index_in};
use self::model::{Branch, MAX_BRANCHES, Model, Move, Purpose, State};
use self::search::{Found, Goal, Search, Settings};
use self::snapshot::{Packed, Slot, Snapshot, Tables};
use self::symbolic::{Input, Symbolic, Symbols, Trace, json_of, json_of_number, number_of};
use self::uses::{Conditions, Uses, caused_by, fields_read, filters_and_completion};
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, clipped, message};
use crate::machine::scenario::Scenario;
use crate::machine::search::{
    CoveringRuns, Limit, MAX_MEMORY, Options, SearchStats, abridged_list, read_number, write_number,
};
use crate::machine::{Coverage, Machine};
use crate::saga::engine::*;
use crate::saga::simulation::{Case, Delivery, InFlight, NetworkFault, Origin, Simulator};

/// How often each pass follows a loop with its exact numbers. The next is made only if a fault could not be confirmed.
const EXACT_ITERATIONS: [u32; 3] = [6, 64, 2_048];

/// The fields that a generated scenario expects after each event.
const OBSERVED: [&str; 4] = ["outcome", "state", "published", "sent"];

pub struct Exploration {
    pub stats: SearchStats,
    pub counterexamples: Vec<Counterexample>,
}

/// During a long search, `on_findings` is called now and then with the counterexamples so far.
pub fn explore(simulator: &Simulator, options: Options<'_>, on_findings: &dyn Fn(&[Counterexample])) -> Exploration {
    explore_within(simulator, Settings { options, max_memory: MAX_MEMORY, on_findings })
}

fn explore_within(simulator: &Simulator, settings: Settings<'_>) -> Exploration {
    let model = Model::new(simulator, Purpose::Faults, settings.options.reduces);
    let search = search(&model, settings);
    let conditions = search.questions.iter().map(|code| message!("assumed-condition", code = clipped(code)));
    let stats = SearchStats {
        growth: search.growth().map(Message::with_cut_arguments),
        assumptions: conditions.chain(assumptions::assumptions(&model.program.saga)).collect(),
        ..SearchStats::new(search.graph.nodes.len(), search.limit)
    };
    Exploration { stats, counterexamples: search.found.counterexamples.into_values().collect() }
}

fn search<'a>(model: &'a Model<'a>, settings: Settings<'a>) -> Search<'a> {
    let mut search = Search::run(model, settings, EXACT_ITERATIONS[0], Found::default());
    for iterations in &EXACT_ITERATIONS[1..] {
        if search.limit.is_some() || search.widened_fields.is_empty() || search.unconfirmed().next().is_none() {
            break;
        }
        let found = std::mem::take(&mut search.found);
        drop(search);
        search = Search::run(model, settings, *iterations, found);
    }
    if search.unconfirmed().next().is_some() {
        search.limit.get_or_insert(Limit::Undecided);
    }
    search
}

/// Scenarios that between them take every reachable handler and branch. They are named in `language`.
pub fn covering_runs(simulator: &Simulator, options: Options<'_>, language: Language) -> CoveringRuns<Delivery> {
    let model = Model::new(simulator, Purpose::Coverage, options.reduces);
    let search = search(&model, Settings { options, max_memory: MAX_MEMORY, on_findings: &|_| {} });
    let mut examples = Vec::from_iter(search.found.examples);
    examples.sort_by_key(|(_, run)| std::cmp::Reverse(run.len()));
    let (mut coverage, mut runs) = (Coverage::default(), CoveringRuns::new(search.graph.nodes.len(), search.limit));
    for (wire, events) in examples {
        if !coverage.wires.contains(&wire) {
            let last_event = events.last().map_or("", |last| &last.event).to_message();
            let (scenario, run) = Scenario::of(None, events).play_observing(simulator.clone(), &OBSERVED, language);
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
