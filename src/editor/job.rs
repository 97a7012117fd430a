//! Work on another thread, so that a frame never waits for it and a panic in it leaves the window running.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use thread_priority::ThreadPriority;

use crate::base::message::Language;
use crate::machine::search::Options;

pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);
/// A frame waits this long for work that is mostly quick, so that its result shows with no step between.
pub const JOB_TIMEOUT: Duration = Duration::from_millis(100);
const SLOW: Duration = Duration::from_millis(400);

#[cfg(test)]
thread_local! {
    /// While a test holds this for writing, what its window starts with [`Job::start`] stands still.
    pub static GATE: Arc<std::sync::RwLock<()>> = Arc::default();
}

/// Whether work that began then has taken long enough to be shown. Sooner, that would flicker at each key.
pub fn is_slow(since: Instant) -> bool {
    since.elapsed() > SLOW
}

/// Lowers this thread's priority. With few cores, two busy threads would otherwise hold up a frame for milliseconds.
pub fn give_way_to_frames() {
    if let Ok(below_normal) = 30u8.try_into() {
        _ = ThreadPriority::Crossplatform(below_normal).set_for_current();
    }
}

/// Dropping it cancels its searches.
pub struct Job<T> {
    results: Receiver<T>,
    progress: Arc<AtomicUsize>,
    started: Instant,
}

/// Wakes the window when the thread ends, by a panic too.
struct Alarm(Context);

impl Drop for Alarm {
    fn drop(&mut self) {
        self.0.request_repaint();
    }
}

impl<T: Send + 'static> Job<T> {
    /// `work` gets the options for its searches, and a way to deliver results.
    pub fn start(context: &Context, work: impl FnOnce(Options<'_>, &dyn Fn(T)) + Send + 'static) -> Job<T> {
        #[cfg(test)]
        let gate = GATE.with(Arc::clone);
        Job::spawn(context, move |options, deliver| {
            #[cfg(test)]
            drop(gate.read());
            work(options, deliver);
        })
    }

    fn spawn(context: &Context, work: impl FnOnce(Options<'_>, &dyn Fn(T)) + Send + 'static) -> Job<T> {
        let ((sender, results), states) = (mpsc::channel(), Arc::new(AtomicUsize::new(0)));
        let (alarm, progress, language) = (Alarm(context.clone()), Arc::downgrade(&states), Language::current());
        std::thread::spawn(move || {
            // In this order the sender is gone by the time that the window wakes.
            let (alarm, sender) = (alarm, sender);
            language.make_current();
            let watcher = |count| {
                alarm.0.request_repaint_after(PROGRESS_INTERVAL);
                progress.upgrade().map(|states| states.fetch_max(count, Ordering::Relaxed)).is_some()
            };
            work(Options { watcher: &watcher, ..Options::DEFAULT }, &|result| {
                _ = sender.send(result);
                alarm.0.request_repaint();
            });
        });
        Job { results, progress: states, started: Instant::now() }
    }

    pub fn once(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        Job::spawn(context, |_, deliver| deliver(work()))
    }

    /// `None` while it runs. Then its next result, unless it has panicked.
    pub fn wait(&self, patience: Duration) -> Option<Option<T>> {
        match self.results.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => None,
            ended => Some(ended.ok()),
        }
    }

    pub fn poll(&self) -> Option<Option<T>> {
        self.wait(Duration::ZERO)
    }

    /// The most that it has told its watcher, such as the states of a search.
    pub fn progress(&self) -> usize {
        self.progress.load(Ordering::Relaxed)
    }

    pub fn started(&self) -> Instant {
        self.started
    }
}
