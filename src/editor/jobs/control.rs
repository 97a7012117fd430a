//! How tests drive the runner: they set its clock, hold its jobs back, and wait for them without sleeping.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::{Job, Priority, Runner};

/// Only a test that is going to fail waits this long.
const TEST_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(super) struct Control {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    time: Option<Duration>,
    is_paused: bool,
    /// The priority of each job that has not ended.
    jobs: Vec<Priority>,
    was_woken: bool,
}

/// Counts a job as running for as long as it lives.
pub(super) struct Ticket(Arc<Control>, Priority);

impl Runner {
    /// One whose clock stands still until it is set, and that calls `waker` besides noting each wake.
    pub fn for_test(waker: impl Fn(Duration) + Send + Sync + 'static) -> Runner {
        let control = Arc::new(Control::default());
        control.change(|state| state.time = Some(Duration::ZERO));
        let noted = control.clone();
        let note_and_wake = move |delay: Duration| {
            noted.change(|state| state.was_woken |= delay.is_zero());
            waker(delay);
        };
        Runner { control, ..Runner::new(note_and_wake) }
    }

    pub fn set_time(&self, time: Duration) {
        self.control.change(|state| state.time = Some(time));
    }

    /// While it is paused, only urgent jobs start.
    pub fn set_paused(&self, is_paused: bool) {
        self.control.change(|state| state.is_paused = is_paused);
    }

    /// Blocks until every job has ended that is not held back.
    pub fn wait_for_jobs(&self) {
        drop(self.control.wait_until(|state| state.jobs.iter().all(|job| state.holds_back(*job))));
    }

    /// Blocks until something, such as the file watcher, has woken the front end since the last call.
    pub fn wait_for_wake(&self) {
        self.control.wait_until(|state| state.was_woken).was_woken = false;
    }
}

impl<T> Job<T> {
    /// A job whose results the test sends.
    pub fn by_hand() -> (Sender<T>, Job<T>) {
        let (sender, results) = mpsc::channel();
        (sender, Job { results, progress: Arc::default(), started: Duration::ZERO })
    }
}

impl State {
    fn holds_back(&self, priority: Priority) -> bool {
        self.is_paused && priority == Priority::Low
    }
}

impl Control {
    pub(super) fn time(&self) -> Option<Duration> {
        self.state.lock().unwrap().time
    }

    pub(super) fn register(self: &Arc<Self>, priority: Priority) -> Ticket {
        self.change(|state| state.jobs.push(priority));
        Ticket(self.clone(), priority)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock().unwrap());
        self.changed.notify_all();
    }

    fn wait_until(&self, is_done: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap();
        let (state, wait) = self.changed.wait_timeout_while(state, TEST_TIMEOUT, |state| !is_done(state)).unwrap();
        (!wait.timed_out()).then_some(state).expect("the runner has nothing more to report")
    }
}

impl Ticket {
    pub(super) fn wait_for_turn(self) -> Ticket {
        drop(self.0.wait_until(|state| !state.holds_back(self.1)));
        self
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.change(|state| {
            let place = state.jobs.iter().position(|job| *job == self.1);
            state.jobs.swap_remove(place.expect("the ticket was registered"));
        });
    }
}
