//! Whether a scenario goes as it expects. It also fails if it could not have shown a difference.

use serde_json::{Value, json};

use super::{Scenario, ScenarioStep};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::machine::search::{CoveringRuns, Options};
use crate::machine::{Coverage, Machine, Run};

/// What testing and generating scenarios need from a machine.
pub trait Testable: Machine {
    const SCHEMA: &'static Schema;

    /// The index of the first event with a name that the design does not have or a key in the wrong place, and which.
    fn invalid_event(&self, scenario: &Scenario<Self::Event>) -> Option<(usize, Message)>;

    fn covering_scenarios(&self, options: Options<'_>, language: Language) -> CoveringRuns<Self::Event>;

    /// For each sort of part that coverage counts, its name in the plural and all such parts.
    fn parts_to_cover(&self) -> Vec<(Message, Vec<Key>)>;

    /// The actions or handlers of which some part is missed.
    fn partly_missed(&self, is_missed: &dyn Fn(Key) -> bool) -> Vec<Message>;

    /// Which event it is, by the design's names.
    fn event_title(&self, event: &Self::Event) -> Message;

    /// How `field` of `after` differs from `expected`, by the design's names, if it holds ids.
    fn mismatch_in_words(&self, _field: &str, _expected: &Value, _after: &Value) -> Option<Message> {
        None
    }
}

/// The keys that one machine's scenarios may have. An expectation under any other would check nothing.
pub struct Schema {
    pub event: &'static [&'static str],
    pub after: &'static [&'static str],
    /// The fields of `after` that list objects, and the keys of those.
    pub records: &'static [(&'static str, &'static [&'static str])],
}

/// Plays the whole scenario, adds where it went to `coverage`, and gives its first failure.
pub fn test<M: Testable>(machine: &M, scenario: &Scenario<M::Event>, coverage: &mut Coverage) -> Option<Message> {
    if scenario.events.is_empty() {
        return Some(message!("scenario-no-events"));
    }
    let (mut run, mut first) = (Run::new(machine.clone()), machine.invalid_event(scenario));
    for (index, step) in scenario.events.iter().enumerate() {
        let stop = run.send(&step.event).err();
        if first.as_ref().is_some_and(|(earlier, _)| *earlier <= index) {
            continue;
        }
        let failure = match stop {
            // A missing answer says nothing about the design, even if an error is expected.
            Some(stop) if M::question(&stop).is_some() => Some(message!("event-failed", error = stop)),
            _ => step.mismatch(&run, stop),
        };
        first = failure.map(|failure| (index, failure)).or(first);
    }
    machine.cover(run.entries(), coverage);
    let (index, cause) = first?;
    let event = machine.event_title(&scenario.events[index].event);
    Some(message!("mismatch-at-named-event", number = index + 1, event = event, cause = cause))
}

pub fn at_event(index: usize, failure: Message) -> Message {
    message!("mismatch-at-event", number = index + 1, cause = failure)
}

/// For a key of the event itself that stands inside one of its values.
pub fn misplaced_key(key: &str) -> Message {
    message!("scenario-misplaced-key", key = key, home = message!("scenario-on-event"))
}

#[cfg(test)]
impl<E> Scenario<E> {
    /// The first way in which `machine` does not do what is expected.
    pub fn failure<M: Testable<Event = E>>(&self, machine: &M) -> Option<Message> {
        let mut run = Run::new(machine.clone());
        self.events.iter().find_map(|step| {
            let stop = run.send(&step.event).err();
            step.mismatch(&run, stop)
        })
    }
}

impl<E> ScenarioStep<E> {
    /// How the outcome differs from what is expected. The event has just been sent to `run`.
    fn mismatch<M: Testable<Event = E>>(&self, run: &Run<M>, stop: Option<M::Stop>) -> Option<Message> {
        let expects_refusal = self.refused || self.reason.is_some();
        let expects_error = self.error.is_some() && !expects_refusal;
        let (refusal, error) = if stop.as_ref().is_some_and(M::is_refusal) { (stop, None) } else { (None, stop) };
        match (error, refusal) {
            (Some(error), _) if !expects_error => Some(message!("event-failed", error = error)),
            (None, _) if self.error.is_some() => Some(message!("mismatch-did-not-fail")),
            (_, Some(refusal)) if !self.refused => Some(message!("mismatch-refused", reason = refusal)),
            (_, None) if expects_refusal => Some(message!("mismatch-not-refused")),
            _ => {
                let expected = self.after.as_ref()?;
                let got = run.machine().observe(run.case(), &self.event, &|field| expected.get(field).is_some());
                let Some(fields) = expected.as_object() else { return difference("after", expected, &got) };
                fields.iter().find_map(|(field, value)| {
                    let by_values = difference("after", &json!({field: value}), &got)?;
                    let by_names = run.machine().mismatch_in_words(field, value, &got);
                    Some(by_names.map_or(by_values, |words| words + format!(" (after.{field})")))
                })
            }
        }
    }
}

/// An expectation may leave out any field, at any depth.
fn difference(path: &str, expected: &Value, got: &Value) -> Option<Message> {
    match (expected, got) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(key, value)| match got.get(key) {
            Some(other) => difference(&format!("{path}.{key}"), value, other),
            // `after` leaves out those of its own fields that are empty or false, and its records those that are false.
            None if path == "after" && [json!([]), json!({}), json!(false), Value::Null].contains(value) => None,
            None if path.starts_with("after.current[") && *value == false => None,
            None => Some(message!("mismatch-missing-field", path = path, key = key)),
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            (0..items.len()).find_map(|index| difference(&format!("{path}[{index}]"), &items[index], &others[index]))
        }
        (Value::Number(number), Value::Number(other)) if number.as_f64() == other.as_f64() => None,
        _ => (expected != got).then(|| message!("mismatch-of-values", path = path, got = got, expected = expected)),
    }
}
