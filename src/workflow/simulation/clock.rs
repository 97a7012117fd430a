//! The time since a case started, and when its tasks are due. The engine stores due dates and never reads them.

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, message};
use crate::workflow::approval::Due;
use crate::workflow::engine::{Case, StepIndex, TraceEvent};

const HOUR: i64 = 3_600_000;

/// How far to move the clock on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with “days” or “hours”")]
pub struct Wait {
    #[serde(skip_serializing_if = "is_zero")]
    pub days: u32,
    #[serde(skip_serializing_if = "is_zero")]
    pub hours: u32,
}

/// All times are in milliseconds from the start of the case.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    now: i64,
    /// For each current record, in their order, its step and its due date. Empty while none has one.
    records: Vec<(StepIndex, Option<i64>)>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

impl Wait {
    /// Reads `2d`, `4 hours`, `1 day 4h` or `2天`.
    pub fn parse(text: &str) -> Option<Wait> {
        let (mut wait, mut rest) = (Wait::default(), text.trim());
        while !rest.is_empty() {
            let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
            let (unit, next) =
                after.split_at(after.find(|letter: char| letter.is_ascii_digit()).unwrap_or(after.len()));
            let count = match unit.trim().to_lowercase().as_str() {
                "d" | "day" | "days" | "天" => &mut wait.days,
                "h" | "hour" | "hours" | "小时" => &mut wait.hours,
                _ => return None,
            };
            *count = count.checked_add(number.parse().ok()?)?;
            rest = next;
        }
        (wait != Wait::default()).then_some(wait)
    }

    /// Such as "2 days later".
    pub fn words(self) -> Message {
        message!("clock-later", span = span(self.milliseconds()))
    }

    fn milliseconds(self) -> i64 {
        Due::new(self.days, self.hours).milliseconds
    }
}

impl Clock {
    pub(super) fn advance(&mut self, wait: Wait) {
        self.now = self.now.saturating_add(wait.milliseconds());
    }

    /// Takes the due dates of the records that a transition opened, and drops those of the records that it closed.
    pub(super) fn follow(&mut self, trace: &[TraceEvent], case: &Case) {
        if self.records.is_empty() && !trace.iter().any(|event| matches!(event, TraceEvent::Due(_))) {
            return;
        }
        for event in trace {
            match (event, self.records.last_mut()) {
                (TraceEvent::Entered { record, .. }, _) => self.records.push((record.step, None)),
                (TraceEvent::Due(delay), Some((_, due))) => *due = Some(self.now.saturating_add(*delay)),
                _ => {}
            }
        }
        // Both lists are oldest first, and of two records of one step the older is closed first.
        let mut known = std::mem::take(&mut self.records).into_iter().rev();
        for record in case.current.iter().rev() {
            self.records.push(known.find(|(step, _)| *step == record.step).unwrap_or((record.step, None)));
        }
        self.records.reverse();
    }

    /// The same time, with only the steps that are overdue.
    pub(super) fn only_overdue(&self) -> Clock {
        let records = self.records.iter().copied().filter(|(_, due)| due.is_some_and(|due| due < self.now));
        Clock { now: self.now, records: records.collect() }
    }

    /// Whether moving it on can make any difference.
    pub fn has_due_dates(&self) -> bool {
        self.records.iter().any(|(_, due)| due.is_some())
    }

    /// `place` is that of a record in [`Case::current`].
    pub fn is_overdue(&self, place: usize) -> bool {
        self.time_left(place).is_some_and(|left| left < 0)
    }

    /// Such as "due in 2 days" or "overdue by 4 hours". `None` if the record has no due date.
    pub fn due_words(&self, place: usize) -> Option<Message> {
        Some(match self.time_left(place)? {
            0 => message!("due-now"),
            left @ 1.. => message!("due-in", span = span(left)),
            left => message!("overdue-by", span = span(-left)),
        })
    }

    /// Each overdue step, and by how much.
    pub(super) fn overdue(&self) -> impl Iterator<Item = (StepIndex, Message)> {
        let places = (0..self.records.len()).filter(|place| self.is_overdue(*place));
        places.filter_map(|place| Some((self.records[place].0, self.due_words(place)?)))
    }

    /// The whole hours after which one more task is overdue.
    pub fn past_next_due_date(&self) -> Option<Wait> {
        let left = (0..self.records.len()).filter_map(|place| self.time_left(place)).filter(|left| *left >= 0).min()?;
        let due = Due { milliseconds: left.saturating_add(HOUR) };
        Some(Wait { days: due.days(), hours: due.hours() })
    }

    /// Such as "2 days after the start".
    pub fn words(&self) -> Message {
        if self.now == 0 { message!("clock-at-start") } else { message!("clock-since-start", span = span(self.now)) }
    }

    fn time_left(&self, place: usize) -> Option<i64> {
        Some(self.records.get(place)?.1? - self.now)
    }
}

pub(super) fn span(milliseconds: i64) -> Message {
    if milliseconds == 0 { message!("approval-hours", count = 0) } else { Due { milliseconds }.words() }
}
