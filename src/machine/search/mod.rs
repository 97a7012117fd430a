//! The search of every run: breadth first, over states packed into bytes.
//!
//! A [`Space`] may expand a state only partly, and postpone moves that nothing can disable. So that no move is
//! postponed forever, one state in each cycle that has no exit is expanded in full.

mod graph;
mod results;
mod walks;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use graph::{Graph, MoveKind, StateId, StateKind, read_number, write_number};
pub use results::{Counterexample, CoveringRuns, SearchStats, abridged_list};

/// In bytes, for a search of any kind of document.
pub const MAX_MEMORY: usize = 1 << 30;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(20);

pub trait Space {
    /// Adds the state's successors to the graph.
    fn expand(&mut self, expansion: &mut Expansion<'_>);

    /// The bytes that it has stored outside the graph.
    fn memory(&self) -> usize;

    /// These states form a cycle in which other moves were postponed. The space should now prefer those moves.
    fn prefer_postponed(&mut self, graph: &Graph, states: &[StateId]);
}

/// Why a search did not see every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    States(usize),
    Memory,
    /// Too many combinations of inputs and answers.
    Work,
    Cancelled,
    /// States grow without bound, so some were left unexpanded.
    Unbounded,
    /// It could not be shown that a loop over data ends, or the simulator did not show a fault that the search saw.
    Undecided,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub reduces: bool,
    pub max_states: usize,
    /// Called now and then with the number of states. Returning false cancels the search.
    pub on_progress: &'a dyn Fn(usize) -> bool,
}

impl Options<'_> {
    pub const DEFAULT: Options<'static> = Options { reduces: true, max_states: 500_000, on_progress: &|_| true };
}

/// One state being expanded.
pub struct Expansion<'a> {
    pub graph: &'a mut Graph,
    pub state: StateId,
    /// No move may be postponed.
    pub must_be_full: bool,
    /// Set by the space if it postponed moves.
    pub is_partial: bool,
    /// Set by the space if the successors are unknown, so that the state counts as neither deadlock nor livelock.
    pub is_open: bool,
    /// Set by the space to end the search.
    pub limit: Option<Limit>,
}

pub struct Bfs {
    pub graph: Graph,
    /// States are numbered as they are found, so the queue of stable states is this counter.
    next: StateId,
    /// States inside an event go first, so that distance counts events.
    intermediate: VecDeque<StateId>,
    /// The states below this one have been considered for `intermediate`.
    queued: StateId,
    reported: Instant,
}

impl Bfs {
    pub fn new(start: &[u8]) -> Bfs {
        Bfs { graph: Graph::new(start), next: 0, intermediate: VecDeque::new(), queued: 0, reported: Instant::now() }
    }

    /// It can be called again after [`Limit::States`], or once states have been added to the graph.
    pub fn run(&mut self, space: &mut impl Space, options: Options<'_>) -> Result<(), Limit> {
        loop {
            while let Some(state) = self.peek() {
                self.expand(space, state, false, options)?;
                if self.intermediate.pop_front().is_none() {
                    self.next = state + 1;
                }
            }
            let components = self.graph.starved_components();
            if components.is_empty() {
                return Ok(());
            }
            for component in components {
                space.prefer_postponed(&self.graph, &component);
                let stable = component.into_iter().filter(|state| self.graph.kind(*state) == StateKind::Stable).min();
                stable.map_or(Ok(()), |state| self.expand(space, state, true, options))?;
            }
        }
    }

    #[inline]
    fn peek(&mut self) -> Option<StateId> {
        let (graph, end) = (&self.graph, self.graph.len() as StateId);
        let new = std::mem::replace(&mut self.queued, end)..end;
        self.intermediate.extend(new.filter(|it| graph.kind(*it) == StateKind::Intermediate));
        self.intermediate.front().copied().or_else(|| {
            self.next = (self.next..end).find(|state| graph.kind(*state) == StateKind::Stable).unwrap_or(end);
            (self.next < end).then_some(self.next)
        })
    }

    fn expand(&mut self, space: &mut impl Space, state: StateId, in_full: bool, options: Options) -> Result<(), Limit> {
        let known = self.graph.len();
        if known > options.max_states {
            return Err(Limit::States(options.max_states));
        } else if state.is_multiple_of(16) {
            if self.graph.memory() + space.memory() > MAX_MEMORY {
                return Err(Limit::Memory);
            } else if self.reported.elapsed() > PROGRESS_INTERVAL {
                self.reported = Instant::now();
                (options.on_progress)(known).then_some(()).ok_or(Limit::Cancelled)?;
            }
        }
        let (graph, must_be_full) = (&mut self.graph, in_full);
        let mut expansion = Expansion { graph, state, must_be_full, is_partial: false, is_open: false, limit: None };
        space.expand(&mut expansion);
        let Expansion { is_partial, is_open, limit, .. } = expansion;
        match limit {
            Some(_) => self.graph.pending.clear(),
            None => self.graph.finish_expanding(state, is_partial, is_open),
        }
        limit.map_or(Ok(()), Err)
    }
}
