//! Checking in the background, so that a frame never waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use eframe::egui::Context;

use crate::check::{self, Report};
use crate::design::Event;
use crate::document::Source;
use crate::machine::scenario::Story;
use crate::machine::search::Options;
use crate::message::{Language, tr};

/// A search that takes longer shows the other findings first. A quicker one does not, or the list would flicker at each key.
const PATIENCE: Duration = Duration::from_millis(150);

/// Work on another thread. Dropping it cancels the work.
pub struct Job<T> {
    results: Receiver<T>,
    states: Arc<AtomicUsize>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` gets the options for its searches, and a way to deliver results.
    fn start(context: &Context, work: impl FnOnce(Options<'_>, &dyn Fn(T)) + Send + 'static) -> Job<T> {
        let ((sender, results), states) = (mpsc::channel(), Arc::new(AtomicUsize::new(0)));
        let (context, progress) = (context.clone(), Arc::downgrade(&states));
        let language = Language::current();
        std::thread::spawn(move || {
            language.make_current();
            let watcher = |count| {
                context.request_repaint_after(PATIENCE);
                progress.upgrade().map(|states| states.fetch_max(count, Ordering::Relaxed)).is_some()
            };
            work(Options { watcher: &watcher, ..Options::DEFAULT }, &|result| {
                _ = sender.send(result);
                context.request_repaint();
            });
        });
        Job { results, states }
    }

    /// An error if the work has ended without a result, which only a panic does.
    pub fn poll(&self) -> Option<Result<T, TryRecvError>> {
        Some(self.results.try_recv()).filter(|received| !matches!(received, Err(TryRecvError::Empty)))
    }
}

impl Job<Vec<Story<Event>>> {
    pub fn covering(context: &Context, source: &Source) -> Self {
        let design = source.design();
        Job::start(context, move |options, deliver| deliver(design.covering_runs(options).0))
    }
}

#[derive(Default)]
pub struct Checker {
    pub report: Option<Report>,
    /// The report is of an earlier version.
    is_behind: bool,
    job: Option<Job<Report>>,
}

impl Checker {
    /// Cancels any check that is still running.
    pub fn request(&mut self, context: &Context, source: &Source) {
        let source = source.clone();
        self.is_behind = true;
        self.job = Some(Job::start(context, move |options, deliver| {
            let (started, flaws) = (Instant::now(), source.flaws());
            let has_delivered = std::cell::Cell::new(false);
            let watcher = |states| {
                if started.elapsed() > PATIENCE && !has_delivered.replace(true) {
                    deliver(check::check(&source.design(), &flaws));
                }
                (options.watcher)(states)
            };
            deliver(check::check_runs(&source.design(), &flaws, Options { watcher: &watcher, ..options }));
        }));
    }

    #[cfg(test)]
    pub fn fail(&mut self, context: &Context) {
        self.job = Some(Job::start(context, |_, _| panic!("a fault in a check")));
    }

    pub fn poll(&mut self) {
        while let Some(received) = self.job.as_ref().and_then(Job::poll) {
            (self.report, self.is_behind) = (received.ok(), false);
            self.job.take_if(|_| self.report.as_ref().is_none_or(|report| report.search.is_some()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// What the status bar says, and whether that is a caution.
    pub fn status(&self) -> (String, bool) {
        match (&self.job, self.report.as_ref().and_then(|report| report.search)) {
            (Some(job), _) => (
                Some(job.states.load(Ordering::Relaxed))
                    .filter(|states| *states > 0)
                    .map_or(tr!("exploring").into(), |states| tr!("exploring-states", states = states)),
                false,
            ),
            (None, Some(search)) => (search.message().title(), search.limit.is_some()),
            (None, None) => (tr!("the-check-failed-on").into(), true),
        }
    }
}
