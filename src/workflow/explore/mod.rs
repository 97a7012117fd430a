//! Every run of a workflow, with any caller and any inputs, through the engine's own step function.
//!
//! Three things keep that finite and small: inputs come from the constants that conditions mention ([`domains`]),
//! a state keeps only what can still be read ([`memory`]), and independent branches take turns ([`reduction`]).

mod choices;
mod cover;
mod domains;
mod faults;
mod flow;
mod footprint;
mod memory;
mod moves;
mod prospects;
mod reduction;
mod shortcuts;
mod space;
mod state;
#[cfg(test)]
mod tests;
mod wiring;
mod witness;

use std::rc::Rc;

pub use cover::covering_runs;
pub use faults::{Fault, Sighting};
pub use wiring::{Place, Wiring};

use self::domains::Domains;
use self::space::Explorer;
use super::engine::{ActionIndex, Program};
use super::simulation::Simulator;
use crate::machine::search::{self, Graph, Limit, Options};

/// A reduced search finds every fault but not the shortest way to it. A full search of up to this many states does.
const SMALL: usize = 20_000;
/// How often a step must be current before a state that has only grown is left unexpanded, in successive attempts.
const PILES: [usize; 3] = [2, 6, 18];

/// What the runs of a workflow do.
pub struct Exploration {
    pub states: usize,
    /// Nothing if every run was seen. Otherwise what was not seen to happen may still happen.
    pub limit: Option<Limit>,
    pub sightings: Vec<Sighting>,
    pub is_entered: Vec<bool>,
    pub is_available: Vec<bool>,
    pub is_chosen: Vec<bool>,
    /// Actions that some case cannot get through, so that what lies behind them was not fairly tried.
    pub failing: Vec<ActionIndex>,
}

/// What the parts of the search share.
struct Setting {
    program: Rc<Program>,
    domains: Domains,
    wiring: Wiring,
}

impl Setting {
    fn of(simulator: &Simulator) -> Setting {
        let program = simulator.program.clone();
        Setting { domains: Domains::of(&program), wiring: Wiring::of(&program), program }
    }

    fn search<'a>(&'a self, options: Options<'a>, pile: usize) -> Searched<'a> {
        let mut explorer = Explorer::new(self, options, pile);
        let start = explorer.start();
        let (graph, limit) = search::search(&mut explorer, &start, options);
        Searched { explorer, graph, limit }
    }

    /// A step that is current twice may be a pile that grows, or may only look like one.
    fn explore(&self, options: Options<'_>) -> (Exploration, bool) {
        let mut piles = PILES.into_iter().peekable();
        loop {
            let mut searched = self.search(options, piles.next().unwrap_or(usize::MAX));
            let exploration = searched.conclude();
            let is_pile_real =
                exploration.sightings.iter().any(|sighting| matches!(sighting.fault, Fault::Unbounded { .. }));
            if exploration.limit != Some(Limit::Unbounded) || is_pile_real || piles.peek().is_none() {
                return (exploration, searched.graph.states().any(|state| searched.graph.is_partial(state)));
            }
        }
    }
}

struct Searched<'a> {
    explorer: Explorer<'a>,
    graph: Graph,
    limit: Option<Limit>,
}

pub fn explore(simulator: &Simulator, options: Options<'_>) -> Exploration {
    let setting = Setting::of(simulator);
    let (mut exploration, was_reduced) = setting.explore(options);
    if was_reduced && !exploration.sightings.is_empty() && exploration.states < SMALL {
        let (full, _) =
            setting.explore(Options { reduces: false, most_states: SMALL.min(options.most_states), ..options });
        for sighting in &mut exploration.sightings {
            let shorter = full.sightings.iter().find(|other| {
                other.fault == sighting.fault
                    && other.is_sure >= sighting.is_sure
                    && other.run.len() < sighting.run.len()
            });
            shorter.into_iter().for_each(|shorter| sighting.clone_from(shorter));
        }
    }
    exploration
}
