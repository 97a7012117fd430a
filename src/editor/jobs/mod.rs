//! The one runner of background jobs. A frame never waits for a job, and a panic in a job leaves the window running.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use thread_priority::ThreadPriority;

use crate::machine::search::Options;

#[cfg(test)]
mod control;

/// How often the progress of a job is shown anew.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);
/// A frame waits this long for a job that is usually quick, so that its result shows with no step between.
pub const JOB_TIMEOUT: Duration = Duration::from_millis(100);
const SLOW: Duration = Duration::from_millis(400);

/// Starts jobs, wakes the front end when they have results, and tells the time. Cheap to copy.
#[derive(Clone)]
pub struct Runner {
    waker: Arc<dyn Fn(Duration) + Send + Sync>,
    created: Instant,
    #[cfg(test)]
    control: Arc<control::Control>,
}

/// Work on another thread. Dropping it cancels its searches and discards its results.
pub struct Job<T> {
    results: Receiver<T>,
    progress: Arc<AtomicUsize>,
    /// By [`Runner::now`].
    pub started: Duration,
}

/// A job ended without delivering the result that was asked for.
#[derive(Debug)]
pub struct Panicked;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    Normal,
    /// With few cores, two busy threads of normal priority would hold up a frame for milliseconds.
    Low,
}

impl Runner {
    /// `waker` asks the front end, from any thread, to update the editor within the given time.
    pub fn new(waker: impl Fn(Duration) + Send + Sync + 'static) -> Runner {
        Runner {
            waker: Arc::new(waker),
            created: Instant::now(),
            #[cfg(test)]
            control: Arc::default(),
        }
    }

    /// Runs `work` at a low priority. Its searches report progress, and are cancelled, through the options.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(Options<'_>) -> T + Send + 'static) -> Job<T> {
        self.spawn_staged(Priority::Low, |options, deliver| deliver(work(options)))
    }

    /// Runs `work` at the normal priority, for a caller that may block on it.
    pub fn spawn_urgent<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        self.spawn_staged(Priority::Normal, |_, deliver| deliver(work()))
    }

    /// For work that delivers any number of results.
    pub(super) fn spawn_staged<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(Options<'_>, &dyn Fn(T)) + Send + 'static,
    ) -> Job<T> {
        let ((sender, results), progress) = (mpsc::channel(), Arc::default());
        let reported: Weak<AtomicUsize> = Arc::downgrade(&progress);
        let guard = WakeOnDrop(self.clone());
        #[cfg(test)]
        let ticket = self.control.register(priority);
        std::thread::spawn(move || {
            #[cfg(test)]
            let _ticket = ticket.wait_for_turn();
            // Dropped in reverse order, so the channel is closed by the time that the front end wakes.
            let (guard, sender) = (guard, sender);
            if priority == Priority::Low
                && let Ok(below_normal) = 30u8.try_into()
            {
                _ = ThreadPriority::Crossplatform(below_normal).set_for_current();
            }
            let on_progress = |count| {
                guard.0.wake_after(PROGRESS_INTERVAL);
                reported.upgrade().map(|progress| progress.fetch_max(count, Ordering::Relaxed)).is_some()
            };
            work(Options { on_progress: &on_progress, ..Options::DEFAULT }, &|result| {
                _ = sender.send(result);
                guard.0.wake();
            });
        });
        Job { results, progress, started: self.now() }
    }

    pub fn wake(&self) {
        self.wake_after(Duration::ZERO);
    }

    pub fn wake_after(&self, delay: Duration) {
        (self.waker)(delay);
    }

    /// The time since the runner was made. It is the editor's only clock, so that tests can set it.
    pub fn now(&self) -> Duration {
        #[cfg(test)]
        if let Some(time) = self.control.time() {
            return time;
        }
        self.created.elapsed()
    }

    pub fn elapsed(&self, since: Duration) -> Duration {
        self.now().saturating_sub(since)
    }

    /// Whether work has taken long enough to be shown. Shown sooner, it would flicker at each key.
    pub fn is_slow(&self, since: Duration) -> bool {
        self.elapsed(since) > SLOW
    }
}

/// Wakes the front end when a job's thread ends, by a panic too.
struct WakeOnDrop(Runner);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.wake();
    }
}

impl<T> Job<T> {
    /// The next result, or `None` if there is none yet.
    pub fn poll(&self) -> Option<Result<T, Panicked>> {
        self.wait(Duration::ZERO)
    }

    pub fn wait(&self, timeout: Duration) -> Option<Result<T, Panicked>> {
        match self.results.recv_timeout(timeout) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
        }
    }

    /// The highest count that it has reported, such as the states of a search.
    pub fn progress(&self) -> usize {
        self.progress.load(Ordering::Relaxed)
    }
}
