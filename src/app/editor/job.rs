//! Work on another thread, so that a frame never waits for it and a panic in it leaves the window running.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use eframe::egui::Context;
use thread_priority::ThreadPriority;

use crate::machine::search::Options;
use crate::message::Language;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

/// Lowers this thread's priority. With few cores, two busy threads would otherwise hold up a frame for milliseconds.
pub fn give_way_to_frames() {
    if let Ok(below_normal) = 30u8.try_into() {
        _ = ThreadPriority::Crossplatform(below_normal).set_for_current();
    }
}

/// Dropping it cancels its searches.
pub struct Job<T> {
    results: Receiver<T>,
    states: Arc<AtomicUsize>,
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
        Job { results, states }
    }

    pub fn once(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        Job::start(context, |_, deliver| deliver(work()))
    }

    /// Nothing while it runs. Then its next result, unless it has panicked.
    pub fn wait(&self, patience: Duration) -> Option<Option<T>> {
        match self.results.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => None,
            ended => Some(ended.ok()),
        }
    }

    pub fn poll(&self) -> Option<Option<T>> {
        self.wait(Duration::ZERO)
    }

    /// How far its search has got.
    pub fn states(&self) -> usize {
        self.states.load(Ordering::Relaxed)
    }
}
