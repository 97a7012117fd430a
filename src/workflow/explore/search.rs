//! One pass over the states of a workflow, which can be resumed.

use super::space::StateSpace;
use super::{Forgotten, Model, State};
use crate::machine::search::{Bfs, Limit, Options, StateId};

/// How often states are split to find the cases that cannot end.
const MAX_SPLITS: usize = 8;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub model: &'a Model,
    pub options: Options<'a>,
    /// A state that has only gained records is left unexpanded once a step has this many.
    pub record_limit: usize,
}

pub struct Search<'a> {
    pub space: StateSpace<'a>,
    pub bfs: Bfs,
    pub options: Options<'a>,
    pub limit: Option<Limit>,
    /// A state whose cases could not all be shown to end, nor not to.
    pub unfinished: Option<StateId>,
}

impl<'a> Search<'a> {
    pub fn new(settings: Settings<'a>, forgotten: Forgotten) -> Search<'a> {
        let (mut space, mut start) = (StateSpace::new(settings, forgotten), Vec::new());
        space.stepper.packer.pack(&settings.model.program, &State::default(), &mut start);
        Search { bfs: Bfs::new(&start), space, options: settings.options, limit: None, unfinished: None }
    }

    /// Continues until every state is expanded, or returns the limit that stopped it.
    pub fn advance(&mut self, max_states: usize) -> Option<Limit> {
        let (total_states, known) = (&self.space.stepper.model.total_states, self.bfs.graph.len());
        for splits in 0.. {
            self.limit = self.bfs.run(&mut self.space, Options { max_states, ..self.options }).err();
            self.unfinished = None;
            // Termination needs a proof only after a complete search in which some move depends on data.
            if self.limit.is_some() || self.space.novelty.is_some() || self.space.observed.guarded_moves.is_empty() {
                break;
            }
            let Some((state, parts)) = self.goals().and_then(|goals| self.unfinished(goals)) else { break };
            self.unfinished = Some(state);
            // Splitting is useless while data are forgotten, since one move would undo it.
            if splits == MAX_SPLITS || !self.space.stepper.forgotten.is_empty() {
                break;
            }
            let known = self.bfs.graph.len();
            for (from, part) in parts {
                let (graph, space) = (&mut self.bfs.graph, &mut self.space);
                let guarded = space.add_part(&space.stepper.loaded(graph.bytes(from)), graph, from, part);
                if let Some(to) = guarded.to.filter(|to| *to != from) {
                    graph.add_late_move(from, to);
                    space.observed.add_part_move(graph, from, guarded);
                }
            }
            if self.bfs.graph.len() == known {
                break;
            }
        }
        total_states.set(total_states.get() + self.bfs.graph.len() - known);
        self.limit
    }
}
