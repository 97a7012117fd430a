//! Stored runs: playing them, and comparing what happened with what they expect.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Machine, Run};
use crate::base::message::{Language, message};

/// The field that marks a run as made by the search.
pub const GENERATED: &str = "generated";

/// The field by which a generated run shows that nobody has changed it.
const CHECKSUM: &str = "checksum";

/// A longer run records the history only after its last event. After each it would grow by the square of the length.
const MAX_EVENTS_WITH_HISTORY: usize = 200;

/// Whether to observe a field, given what the line expects.
pub type Wanted = fn(Option<&Value>, &str) -> bool;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioFile<E> {
    /// Whatever else the file says, kept as it is.
    #[serde(flatten)]
    pub rest: Map<String, Value>,
    pub runs: Vec<Scenario<E>>,
}

/// One case, from its start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario<E> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
    pub events: Vec<ScenarioStep<E>>,
}

/// An event, and what is expected of it or came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioStep<E> {
    #[serde(flatten)]
    pub event: E,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Value>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub refused: bool,
    /// Why it was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Its comment. The reader refuses any other key.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

impl<E> ScenarioFile<E> {
    pub fn of(runs: Vec<Scenario<E>>) -> ScenarioFile<E> {
        ScenarioFile { rest: Map::new(), runs }
    }
}

impl<E: Clone> ScenarioStep<E> {
    fn of(event: E) -> ScenarioStep<E> {
        ScenarioStep { event, after: None, refused: false, reason: None, error: None, unknown: Map::new() }
    }

    /// Sends the event, and gives the line with what happened, with the wanted fields of `after`.
    pub fn play<M: Machine<Event = E>>(
        &self,
        run: &mut Run<M>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> (ScenarioStep<E>, Option<M::Stop>) {
        let mut played = ScenarioStep { unknown: self.unknown.clone(), ..ScenarioStep::of(self.event.clone()) };
        let stop = run.send(&self.event).err();
        match &stop {
            None => {
                let mut after = run.machine().observe(run.case(), &self.event, is_wanted);
                if let Some(fields) = after.as_object_mut() {
                    fields.retain(|field, _| is_wanted(field));
                }
                played.after = Some(after);
            }
            Some(stop) if M::is_refusal(stop) => (played.refused, played.reason) = (true, Some(stop.to_string())),
            Some(stop) => played.error = Some(stop.to_string()),
        }
        (played, stop)
    }

    /// The first way in which `got` is not what this line expects.
    pub fn mismatch(&self, got: &ScenarioStep<E>) -> Option<String> {
        let expects_refusal = self.refused || self.reason.is_some();
        match (&got.error, &got.reason) {
            (Some(error), _) if self.error.is_none() || expects_refusal => Some(message!("event-failed", error = error)),
            (None, _) if self.error.is_some() => Some(message!("was-expected-to-fail").into()),
            (_, Some(reason)) if !self.refused => Some(message!("was-refused", reason = reason)),
            (_, None) if expects_refusal => Some(message!("was-expected-to-be").into()),
            _ => difference("after", self.after.as_ref()?, got.after.as_ref()?),
        }
    }
}

impl<E: Clone> Scenario<E> {
    pub fn of(name: Option<String>, events: impl IntoIterator<Item = E>) -> Scenario<E> {
        Scenario { name, rest: Map::new(), events: events.into_iter().map(ScenarioStep::of).collect() }
    }

    /// With those events that `convert` has a counterpart for.
    pub fn map<F>(&self, convert: impl Fn(&E) -> Option<F>) -> Scenario<F> {
        let line = |line: &ScenarioStep<E>| {
            let ScenarioStep { event, after, refused, reason, error, unknown } = line.clone();
            Some(ScenarioStep { event: convert(&event)?, after, refused, reason, error, unknown })
        };
        Scenario {
            name: self.name.clone(),
            rest: self.rest.clone(),
            events: self.events.iter().filter_map(line).collect(),
        }
    }

    pub fn wrapped<F>(&self, wrap: fn(E) -> F) -> Scenario<F> {
        self.map(|event| Some(wrap(event.clone())))
    }

    /// Without their expectations.
    pub fn plain_events(&self) -> impl Iterator<Item = &E> {
        self.events.iter().map(|line| &line.event)
    }

    /// `place` counts from 0.
    pub fn title(&self, place: usize) -> String {
        self.name.clone().unwrap_or_else(|| message!("run-numbered", number = place + 1))
    }

    /// The same story with what happened filled in, and the run that it made.
    pub fn play<M: Machine<Event = E>>(&self, machine: M) -> (Scenario<E>, Run<M>) {
        let count = self.events.len();
        self.play_lines(machine, |index, field| {
            field != "history" || count <= MAX_EVENTS_WITH_HISTORY || index + 1 == count
        })
    }

    /// Likewise, with only some fields in each `after`.
    pub fn play_observing<M: Machine<Event = E>>(&self, machine: M, wanted: Wanted) -> (Scenario<E>, Run<M>) {
        self.play_lines(machine, |index, field| wanted(self.events[index].after.as_ref(), field))
    }

    fn play_lines<M: Machine<Event = E>>(
        &self,
        machine: M,
        is_wanted: impl Fn(usize, &str) -> bool,
    ) -> (Scenario<E>, Run<M>) {
        let mut run = Run::new(machine);
        let lines = self.events.iter().enumerate();
        let events = lines.map(|(index, line)| line.play(&mut run, &|field| is_wanted(index, field)).0).collect();
        (Scenario { name: self.name.clone(), rest: self.rest.clone(), events }, run)
    }

    /// The first way in which `played` is not what this story expects.
    #[cfg(test)]
    pub fn first_mismatch(&self, played: &Scenario<E>) -> Option<String> {
        self.events.iter().zip(&played.events).find_map(|(expected, got)| expected.mismatch(got))
    }
}

/// An expectation may leave out any field, at any depth.
fn difference(path: &str, expected: &Value, got: &Value) -> Option<String> {
    match (expected, got) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().find_map(|(key, value)| match got.get(key) {
            Some(other) => difference(&format!("{path}.{key}"), value, other),
            // Of its own fields, `after` leaves out those that are empty or false.
            None if path == "after" && [json!([]), json!({}), json!(false), Value::Null].contains(value) => None,
            None => Some(message!("has-no-field", path = path, key = key)),
        }),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => items
            .iter()
            .zip(others)
            .enumerate()
            .find_map(|(index, (item, other))| difference(&format!("{path}[{index}]"), item, other)),
        (Value::Number(number), Value::Number(other)) if number.as_f64() == other.as_f64() => None,
        _ => (expected != got).then(|| message!("mismatch-of-values", path = path, got = got, expected = expected)),
    }
}

impl<E: Serialize> Scenario<E> {
    pub fn is_generated(&self) -> bool {
        self.rest.get(GENERATED) == Some(&true.into())
    }

    /// Whether it is generated, and the user has neither renamed nor edited it.
    pub fn is_untouched(&self) -> bool {
        self.is_generated()
            && match self.rest.get(CHECKSUM) {
                Some(stored) => *stored == self.checksum(),
                // Version 0.1.0 wrote none, which leaves the name and what it never wrote to go by.
                None => {
                    let is_plain =
                        |line: &ScenarioStep<E>| line.unknown.is_empty() && line.after.is_some() && !line.refused;
                    self.rest.len() == 1
                        && self.name.as_deref().is_some_and(is_generated_name)
                        && self.events.iter().all(is_plain)
                }
            }
    }

    /// Makes it count as untouched.
    pub fn renew_checksum(&mut self) {
        self.rest.insert(CHECKSUM.into(), self.checksum().into());
    }

    /// The order of keys does not count, since formatters change it.
    fn checksum(&self) -> String {
        let mut run = serde_json::to_value(self).expect("scenarios have only text keys");
        run[CHECKSUM] = Value::Null;
        run.sort_all_objects();
        format!("{:08x}", crc32fast::hash(run.to_string().as_bytes()))
    }
}

fn is_generated_name(name: &str) -> bool {
    let number: String = name.chars().skip_while(|it| !it.is_ascii_digit()).take_while(char::is_ascii_digit).collect();
    [Language::English, Language::Chinese].into_iter().any(|language| {
        let pattern = language.during(|| message!("generated-run", number = number, last = "*"));
        pattern.split_once('*').is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
    })
}

/// The user's own runs stay, and so do generated ones that the user has changed. A renamed one is not added again.
pub fn replace_generated<E: Serialize + PartialEq>(runs: &mut Vec<Scenario<E>>, generated: Vec<Scenario<E>>) {
    runs.retain(|run| !run.is_untouched());
    let kept = runs.len();
    for mut scenario in generated {
        if !runs[..kept].iter().any(|run| run.is_generated() && run.events == scenario.events) {
            scenario.renew_checksum();
            runs.push(scenario);
        }
    }
}
