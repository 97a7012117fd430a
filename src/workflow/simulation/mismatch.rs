//! How a case differs from what a scenario expects, by the names of its steps and actions.

use serde_json::Value;

use super::Simulator;
use super::explain::quoted;
use crate::base::message::{Message, message};

/// Of a longer list, only the last are named.
const MAX_NAMES: usize = 12;

impl Simulator {
    /// `expected` is one field of `after`, and `after` all that was observed. `None` if the plain values say as much.
    pub(super) fn mismatch(&self, field: &str, expected: &Value, after: &Value) -> Option<Message> {
        let got = after.get(field);
        match field {
            "finished" if expected.as_bool()? => {
                Some(message!("mismatch-not-finished", steps = self.steps(&after["current"])?))
            }
            "finished" => Some(message!("mismatch-finished")),
            "current" | "history" => self.records_mismatch(field, expected, after),
            "available" | "undecided" => {
                let (expected, got) =
                    (self.actions(expected)?, self.actions(got.unwrap_or(&Value::Array(Vec::new())))?);
                Some(match field {
                    "available" => message!("mismatch-available", got = got, expected = expected),
                    _ => message!("mismatch-undecided", got = got, expected = expected),
                })
            }
            _ => None,
        }
    }

    fn records_mismatch(&self, field: &str, expected: &Value, after: &Value) -> Option<Message> {
        let (wanted, records) = (expected.as_array()?, after[field].as_array()?);
        let pairs = || wanted.iter().zip(records);
        let differs =
            |key: &str, (wanted, record): (&Value, &Value)| wanted.get(key).is_some_and(|it| *it != record[key]);
        if wanted.len() != records.len() || pairs().any(|pair| differs("step", pair)) {
            let (expected, got) = (self.steps(expected)?, self.steps(&after[field])?);
            return Some(match field {
                "history" => message!("mismatch-path", got = got, expected = expected),
                _ if after["finished"] == true => message!("mismatch-complete", expected = expected),
                _ => message!("mismatch-place", got = got, expected = expected),
            });
        }
        pairs().find_map(|pair @ (wanted, record)| {
            let (step, is_overdue) = (self.step_name(&record["step"])?, record["overdue"] == true);
            let text =
                |value: &Value| value.as_str().map_or_else(|| message!("mismatch-none"), |it| quoted(&it.into()));
            let action = |value: &Value| self.action_named(value).unwrap_or_else(|| message!("mismatch-none"));
            Some(if differs("status", pair) {
                message!(
                    "mismatch-status",
                    step = step,
                    got = text(&record["status"]),
                    expected = text(&wanted["status"])
                )
            } else if differs("owner", pair) {
                message!("mismatch-owner", step = step, got = text(&record["owner"]), expected = text(&wanted["owner"]))
            } else if differs("action", pair) {
                message!(
                    "mismatch-left-by",
                    step = step,
                    got = action(&record["action"]),
                    expected = action(&wanted["action"])
                )
            } else if wanted["overdue"].as_bool()? == is_overdue {
                return None;
            } else if is_overdue {
                message!("mismatch-overdue", step = step)
            } else {
                message!("mismatch-not-overdue", step = step)
            })
        })
    }

    fn steps(&self, records: &Value) -> Option<Message> {
        listed(records, |record| self.step_name(&record["step"]))
    }

    fn actions(&self, ids: &Value) -> Option<Message> {
        listed(ids, |id| self.action_named(id))
    }

    fn step_name(&self, id: &Value) -> Option<Message> {
        let id = i32::try_from(id.as_i64()?).ok()?;
        let step = self.program.step_by_id.get(&id).map(|step| quoted(&self.program.steps[*step].name));
        Some(step.unwrap_or_else(|| message!("mismatch-no-such-step", id = id)))
    }

    fn action_named(&self, id: &Value) -> Option<Message> {
        Some(self.action_title(i32::try_from(id.as_i64()?).ok()?))
    }
}

/// `None` unless it is a list, and each item has a name.
fn listed(list: &Value, name: impl Fn(&Value) -> Option<Message>) -> Option<Message> {
    let items = list.as_array()?;
    let omitted = items.len().saturating_sub(MAX_NAMES);
    let mut names = Vec::from_iter((omitted > 0).then(|| Message::from("…")));
    for item in &items[omitted..] {
        names.push(name(item)?);
    }
    Some(if names.is_empty() { message!("mismatch-none") } else { Message::join(names, ", ") })
}
