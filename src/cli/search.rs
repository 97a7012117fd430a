//! The flags of a search, and its progress.

use std::cell::Cell;
use std::io::{IsTerminal, Write, stderr};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::base::message::{Language, tr};
use crate::machine::search::Options;

const MAX_STATES_UNREDUCED: usize = 20_000_000;

#[derive(clap::Args)]
pub struct Search {
    /// Visit every interleaving of parallel branches
    #[arg(long)]
    no_reduction: bool,
    /// Stop the search after this many states [default: 500000, or 20000000 with --no-reduction]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
}

impl Search {
    /// Shows progress on standard error once the work has taken a second: in place at a terminal, and as lines in a log.
    pub fn run<R>(&self, file: &Path, language: Language, work: impl FnOnce(Options<'_>) -> R) -> R {
        let is_terminal = stderr().is_terminal();
        let (due, is_showing) = (Cell::new(Instant::now() + Duration::from_secs(1)), Cell::new(false));
        let on_progress = |states: usize| {
            if states > 0 && Instant::now() >= due.get() {
                due.set(Instant::now() + Duration::from_millis(if is_terminal { 200 } else { 5_000 }));
                is_showing.set(is_terminal);
                let progress = tr!(language, "exploring-file", path = file.display(), states = states);
                _ = write!(stderr(), "{progress}{}", if is_terminal { "\r" } else { "\n" });
            }
            true
        };
        let default = if self.no_reduction { MAX_STATES_UNREDUCED } else { Options::DEFAULT.max_states };
        let max_states = self.max_states.unwrap_or(default);
        let result = work(Options { reduces: !self.no_reduction, max_states, on_progress: &on_progress });
        if is_showing.get() {
            _ = writeln!(stderr());
        }
        result
    }
}
