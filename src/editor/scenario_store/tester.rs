//! Playing the scenarios in the background, after each change to them or to the design.

use std::time::Instant;

use eframe::egui::Context;
use rustc_hash::FxHashMap;

use super::versions::{Runs, Versions};
use crate::editor::job::{Job, give_way_to_frames, is_slow};
use crate::base::key::Key;
use crate::notation::Design;
use crate::machine::Coverage;
use crate::machine::search::Options;
use crate::project::run_all;

/// The design is compiled for each batch, and progress is told and a cancellation noticed between them.
const MAX_BATCHES: usize = 20;

#[derive(Default)]
pub struct Tester {
    results: Option<Results>,
    /// When the results became outdated, until there are new ones.
    behind_since: Option<Instant>,
    job: Option<Job<Results>>,
    /// The last play ended in a panic.
    pub has_failed: bool,
}

pub struct Results {
    /// For each run that was played, how it failed, if it did.
    pub verdicts: FxHashMap<Key, Option<String>>,
    pub failed: usize,
    pub coverage: Coverage,
    /// Such as "3 of 4 steps, 5 of 8 results".
    pub summary: String,
}

impl Tester {
    /// Cancels any play that is still running.
    pub fn request(&mut self) {
        self.job = None;
        self.behind_since.get_or_insert_with(Instant::now);
    }

    pub fn stop(&mut self) {
        *self = Tester::default();
    }

    pub(super) fn start_if_due(&mut self, context: &Context, versions: &Versions) {
        if versions.now().keys.is_empty() {
            self.stop();
        } else if self.is_busy() && self.job.is_none() {
            let (design, runs) = (versions.design().clone(), versions.now().clone());
            self.job = Some(Job::start(context, move |options, deliver| {
                give_way_to_frames();
                if let Some(results) = play(&design, &runs, options) {
                    deliver(results);
                }
            }));
        }
    }

    pub fn poll(&mut self) {
        if let Some(results) = self.job.as_ref().and_then(Job::poll) {
            *self = Tester { has_failed: results.is_none(), results, ..Tester::default() };
        }
    }

    pub fn is_busy(&self) -> bool {
        self.behind_since.is_some()
    }

    /// How many have been played, once that takes long enough to be worth saying.
    pub fn progress(&self) -> Option<usize> {
        self.behind_since.is_some_and(is_slow).then(|| self.job.as_ref().map_or(0, Job::progress))
    }

    /// The last results stand for a moment after an edit, so that they do not flicker at each key.
    pub fn results(&self) -> Option<&Results> {
        self.results.as_ref().filter(|_| self.progress().is_none())
    }
}

/// `None` if it was cancelled.
fn play(design: &Design, runs: &Runs, options: Options<'_>) -> Option<Results> {
    let (mut coverage, mut failures) = (Coverage::default(), Vec::new());
    for batch in runs.scenarios.runs.chunks(runs.keys.len().div_ceil(MAX_BATCHES)) {
        if !(options.watcher)(failures.len()) {
            return None;
        }
        failures.extend(run_all(design, batch, &mut coverage).into_iter().map(|verdict| verdict.failure));
    }
    Some(Results {
        failed: failures.iter().flatten().count(),
        verdicts: runs.keys.iter().copied().zip(failures).collect(),
        summary: design.coverage_summary(&coverage),
        coverage,
    })
}
