//! The clock of a run that plays by itself.

use std::time::Duration;

use crate::base::message::Message;

const STEP_INTERVAL: Duration = Duration::from_millis(700);

pub struct Playback {
    /// When the next transition is due. `None` until the first tick.
    due: Option<Duration>,
    /// Shown once the run has reached its end.
    pub final_notice: Option<Message>,
}

impl Playback {
    pub fn new(final_notice: Option<Message>) -> Playback {
        Playback { due: None, final_notice }
    }

    /// Whether a transition is due at `now`, and the time until the next.
    pub fn advance(&mut self, now: Duration) -> (bool, Duration) {
        let due = self.due.get_or_insert(now + STEP_INTERVAL / 2);
        let is_due = now >= *due;
        if is_due {
            *due = now + STEP_INTERVAL;
        }
        (is_due, *due - now)
    }
}
