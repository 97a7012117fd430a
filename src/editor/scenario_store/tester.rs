//! Playing the scenarios in the background, after each change to them or to the design.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::versions::{Runs, Versions};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::editor::jobs::{Job, Runner};
use crate::machine::Coverage;
use crate::machine::search::Options;
use crate::notation::Design;

#[derive(Default)]
pub struct Tester {
    results: Option<Results>,
    is_outdated: bool,
    /// When the results were first seen to be outdated, by [`Runner::now`].
    busy_since: Option<Duration>,
    /// Its result is `None` if it was cancelled.
    job: Option<Job<Option<Results>>>,
    /// The last play ended in a panic.
    pub has_failed: bool,
}

pub struct Results {
    /// For each run that was played, how it failed, if it did.
    pub verdicts: FxHashMap<Key, Option<Message>>,
    pub failed: usize,
    pub coverage: Coverage,
    /// Such as "3 of 4 steps, 5 of 8 results".
    pub summary: Message,
}

impl Tester {
    /// Cancels any play that is still running.
    pub fn request(&mut self) {
        (self.job, self.is_outdated) = (None, true);
    }

    pub fn stop(&mut self) {
        *self = Tester::default();
    }

    /// `may_start` is false while more urgent work goes on.
    pub(super) fn update(&mut self, runner: &Runner, versions: &Versions, may_start: bool) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            *self = Tester { has_failed: result.is_err(), results: result.ok().flatten(), ..Tester::default() };
        }
        if !self.is_outdated {
            return;
        }
        self.busy_since.get_or_insert_with(|| runner.now());
        if may_start && versions.now.keys.is_empty() {
            self.stop();
        } else if may_start && self.job.is_none() {
            let (design, runs) = (versions.design.clone(), versions.now.clone());
            self.job = Some(runner.spawn(move |options| play(&design, &runs, options)));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_outdated
    }

    /// How many have been played, once that takes long enough to be shown.
    pub fn progress(&self, runner: &Runner) -> Option<usize> {
        self.busy_since.is_some_and(|since| runner.is_slow(since)).then(|| self.job.as_ref().map_or(0, Job::progress))
    }

    /// The last results stand for a moment after an edit, so that they do not flicker at each key.
    pub fn results(&self, runner: &Runner) -> Option<&Results> {
        self.results.as_ref().filter(|_| self.progress(runner).is_none())
    }
}

/// `None` if it was cancelled.
fn play(design: &Design, runs: &Runs, options: Options<'_>) -> Option<Results> {
    let (machine, mut coverage, mut verdicts) = (design.machine(), Coverage::default(), FxHashMap::default());
    for (key, scenario) in runs.iter() {
        if !(options.on_progress)(verdicts.len()) {
            return None;
        }
        verdicts.insert(key, scenario.verdict(&*machine, &mut coverage));
    }
    let (failed, summary) = (verdicts.values().flatten().count(), machine.coverage_summary(&coverage));
    Some(Results { verdicts, failed, coverage, summary })
}
