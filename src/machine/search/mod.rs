//! The search of every run: breadth first, over states packed into bytes.
//!
//! A [`Space`] may expand a state only partly, leaving moves for later that nothing can disable. The search then sees
//! to it that no move is left for ever: each loop that it cannot leave gets a state that is expanded in full.

mod graph;
mod results;
mod walks;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use graph::{Graph, Kind, Link, StateId, read_number, write_number};
pub use results::{Counterexample, CoveringRuns, SearchStats, abridged_list};

/// What a search of either kind of document may store.
pub const MAX_MEMORY: usize = 1 << 30;
const REPORT_EVERY: Duration = Duration::from_millis(20);

pub trait Space {
    /// Adds the state's successors to the graph.
    fn expand(&mut self, expansion: &mut Expansion<'_>);

    /// What it has stored beside the graph, in bytes.
    fn memory(&self) -> usize;

    /// These states form a loop in which other moves were put off. The space should now prefer those.
    fn put_off_in(&mut self, graph: &Graph, states: &[StateId]);
}

/// Why a search did not see every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    States(usize),
    Memory,
    /// Too many combinations of inputs and answers.
    Work,
    Cancelled,
    /// States pile up without end, so some were left unexpanded.
    Unbounded,
    /// It could not be shown that a loop over data ends, or the simulator did not show a fault that the search saw.
    Undecided,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub reduces: bool,
    pub max_states: usize,
    /// Told the number of states now and then. Gives whether to go on.
    pub on_progress: &'a dyn Fn(usize) -> bool,
}

impl Options<'_> {
    pub const DEFAULT: Options<'static> = Options { reduces: true, max_states: 500_000, on_progress: &|_| true };
}

/// One state being expanded.
pub struct Expansion<'a> {
    pub graph: &'a mut Graph,
    pub state: StateId,
    /// No move may be put off.
    pub must_be_full: bool,
    /// Set by the space if it put moves off.
    pub is_partial: bool,
    /// Set by the space if what happens next is not known, so that the state counts as neither stuck nor lost.
    pub is_excused: bool,
    /// Set by the space to end the search.
    pub limit: Option<Limit>,
}

pub struct Search {
    pub graph: Graph,
    /// States are numbered as they are found, so this is the queue.
    next: StateId,
    /// States inside an event go first, so that distance counts events.
    moving: VecDeque<StateId>,
    /// The states below this have been looked at for that queue.
    queued: StateId,
    reported: Instant,
}

impl Search {
    pub fn new(start: &[u8]) -> Search {
        Search { graph: Graph::new(start), next: 0, moving: VecDeque::new(), queued: 0, reported: Instant::now() }
    }

    /// After [`Limit::States`], or once states have been added to the graph, it can be run on.
    pub fn run(&mut self, space: &mut impl Space, options: Options<'_>) -> Result<(), Limit> {
        loop {
            while let Some(state) = self.peek() {
                self.expand(space, state, false, options)?;
                if self.moving.pop_front().is_none() {
                    self.next = state + 1;
                }
            }
            let traps = self.graph.traps_without_full_state();
            if traps.is_empty() {
                return Ok(());
            }
            for trap in traps {
                space.put_off_in(&self.graph, &trap);
                let resting = trap.into_iter().filter(|state| self.graph.kind(*state) == Kind::Resting).min();
                resting.map_or(Ok(()), |state| self.expand(space, state, true, options))?;
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> Option<StateId> {
        let (graph, end) = (&self.graph, self.graph.len() as StateId);
        self.moving
            .extend((std::mem::replace(&mut self.queued, end)..end).filter(|it| graph.kind(*it) == Kind::Moving));
        self.moving.front().copied().or_else(|| {
            self.next = (self.next..end).find(|state| graph.kind(*state) == Kind::Resting).unwrap_or(end);
            (self.next < end).then_some(self.next)
        })
    }

    fn expand(
        &mut self,
        space: &mut impl Space,
        state: StateId,
        must_be_full: bool,
        options: Options<'_>,
    ) -> Result<(), Limit> {
        let known = self.graph.len();
        if known > options.max_states {
            return Err(Limit::States(options.max_states));
        } else if state.is_multiple_of(16) {
            if self.graph.memory() + space.memory() > MAX_MEMORY {
                return Err(Limit::Memory);
            } else if self.reported.elapsed() > REPORT_EVERY {
                self.reported = Instant::now();
                (options.on_progress)(known).then_some(()).ok_or(Limit::Cancelled)?;
            }
        }
        let mut expansion = Expansion {
            graph: &mut self.graph,
            state,
            must_be_full,
            is_partial: false,
            is_excused: false,
            limit: None,
        };
        space.expand(&mut expansion);
        let Expansion { is_partial, is_excused, limit, .. } = expansion;
        match limit {
            Some(_) => self.graph.abandon_expanding(),
            None => self.graph.finish_expanding(state, is_partial, is_excused),
        }
        limit.map_or(Ok(()), Err)
    }
}
