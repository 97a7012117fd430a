//! The search of every run: breadth first, over states packed into bytes.
//!
//! A [`Space`] may expand a state only partly, leaving moves for later that nothing can disable. The search then sees
//! to it that no move is left for ever: each loop that it cannot leave gets a state that is expanded in full.

mod graph;
mod walks;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use graph::{Graph, Kind, Link, StateId, read_number, write_number};

/// What the stored graph may take.
pub const MEMORY_LIMIT: usize = 1 << 30;
const REPORT_EVERY: Duration = Duration::from_millis(20);

pub trait Space {
    /// Adds the state's successors to the graph.
    fn expand(&mut self, expansion: &mut Expansion<'_>);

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
    /// No inputs were found that get past some code.
    Inputs,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub reduces: bool,
    pub most_states: usize,
    /// Told the number of states now and then. Gives whether to go on.
    pub watcher: &'a dyn Fn(usize) -> bool,
}

impl Options<'_> {
    pub const DEFAULT: Options<'static> = Options { reduces: true, most_states: 500_000, watcher: &|_| true };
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

pub fn search(space: &mut impl Space, start: &[u8], options: Options<'_>) -> (Graph, Option<Limit>) {
    let mut search =
        Search { graph: Graph::new(start), options, next: 0, moving: VecDeque::new(), reported: Instant::now() };
    let limit = search.run(space).err();
    search.graph.close();
    (search.graph, limit)
}

struct Search<'a> {
    graph: Graph,
    options: Options<'a>,
    /// States are numbered as they are found, so this is the queue.
    next: StateId,
    /// States inside an event go first, so that distance counts events.
    moving: VecDeque<StateId>,
    reported: Instant,
}

impl Search<'_> {
    fn run(&mut self, space: &mut impl Space) -> Result<(), Limit> {
        loop {
            while let Some(state) = self.take_next() {
                self.expand(space, state, false)?;
            }
            let traps = self.graph.traps_without_full_state();
            if traps.is_empty() {
                return Ok(());
            }
            for trap in traps {
                space.put_off_in(&self.graph, &trap);
                let resting = trap.into_iter().filter(|state| self.graph.kind(*state) == Kind::Resting).min();
                resting.map_or(Ok(()), |state| self.expand(space, state, true))?;
            }
        }
    }

    fn take_next(&mut self) -> Option<StateId> {
        self.moving.pop_front().or_else(|| {
            let found = (self.next..self.graph.len() as StateId).find(|state| self.graph.kind(*state) == Kind::Resting);
            self.next = found.map_or(self.graph.len() as StateId, |state| state + 1);
            found
        })
    }

    fn expand(&mut self, space: &mut impl Space, state: StateId, must_be_full: bool) -> Result<(), Limit> {
        let known = self.graph.len();
        if known > self.options.most_states {
            return Err(Limit::States(self.options.most_states));
        } else if self.graph.memory() > MEMORY_LIMIT {
            return Err(Limit::Memory);
        } else if state.is_multiple_of(16) && self.reported.elapsed() > REPORT_EVERY {
            self.reported = Instant::now();
            (self.options.watcher)(known).then_some(()).ok_or(Limit::Cancelled)?;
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
        limit.map_or(Ok(()), Err)?;
        self.graph.finish_expanding(state, is_partial, is_excused);
        self.moving.extend(
            (known as StateId..self.graph.len() as StateId).filter(|found| self.graph.kind(*found) == Kind::Moving),
        );
        Ok(())
    }
}
