//! Stored runs, and playing them to record what happens.

mod generated;
mod verdict;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::generated::replace_generated;
pub use self::verdict::{Schema, Testable, at_event, misplaced_key, test};
use super::{AnyEvent, Event, Machine, Run};
use crate::base::message::{Language, Message, message};

/// A longer run records the history only after its last event. After each it would grow by the square of the length.
const MAX_EVENTS_WITH_HISTORY: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioFile<E> {
    /// The file's other keys, kept as they are.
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

impl<E> Scenario<E> {
    /// With no expectations.
    pub fn of(name: Option<String>, events: impl IntoIterator<Item = E>) -> Scenario<E> {
        Scenario { name, rest: Map::new(), events: events.into_iter().map(ScenarioStep::of).collect() }
    }

    /// Without their expectations.
    pub fn plain_events(&self) -> impl Iterator<Item = &E> {
        self.events.iter().map(|step| &step.event)
    }

    /// `index` is its place in the file, from 0.
    pub fn title(&self, index: usize) -> Message {
        self.name.as_ref().map_or_else(|| message!("run-numbered", number = index + 1), Message::from)
    }

    /// Its name and other keys, with these steps.
    pub fn with_steps<F>(&self, events: Vec<ScenarioStep<F>>) -> Scenario<F> {
        Scenario { name: self.name.clone(), rest: self.rest.clone(), events }
    }
}

impl<E: AnyEvent + Clone> Scenario<E> {
    pub fn erased(self) -> Scenario<Event> {
        let Scenario { name, rest, events } = self;
        Scenario { name, rest, events: events.into_iter().map(|step| step.map(Event::new)).collect() }
    }

    /// The same scenario, expecting what happens on `machine`.
    pub fn play<M: Machine<Event = E>>(&self, machine: M, language: Language) -> Scenario<E> {
        let (mut run, count) = (Run::new(machine), self.events.len());
        let has_history = |index| count <= MAX_EVENTS_WITH_HISTORY || index + 1 == count;
        let record = |(index, step)| run.record(step, &|field| field != "history" || has_history(index), language);
        self.with_steps(self.events.iter().enumerate().map(record).collect())
    }

    /// Likewise with only these fields in each `after`, and the run that it made.
    pub fn play_observing<M: Machine<Event = E>>(
        &self,
        machine: M,
        fields: &[&str],
        language: Language,
    ) -> (Scenario<E>, Run<M>) {
        let mut run = Run::new(machine);
        let played = self.events.iter().map(|step| run.record(step, &|field| fields.contains(&field), language));
        (self.with_steps(played.collect()), run)
    }
}

impl Scenario<Event> {
    /// Without the events of other machines.
    pub fn downcast<E: AnyEvent + Clone>(&self) -> Scenario<E> {
        let typed =
            |step: &ScenarioStep<Event>| step.event.downcast::<E>().map(|own| step.clone().map(|_| own.clone()));
        self.with_steps(self.events.iter().filter_map(typed).collect())
    }
}

impl<E> ScenarioStep<E> {
    pub fn of(event: E) -> ScenarioStep<E> {
        ScenarioStep { event, after: None, refused: false, reason: None, error: None, unknown: Map::new() }
    }

    pub fn map<F>(self, convert: impl FnOnce(E) -> F) -> ScenarioStep<F> {
        let ScenarioStep { event, after, refused, reason, error, unknown } = self;
        ScenarioStep { event: convert(event), after, refused, reason, error, unknown }
    }
}

type StepOf<M> = ScenarioStep<<M as Machine>::Event>;

impl<M: Machine> Run<M> {
    /// Sends the step's event, and gives the step with what happened, with the wanted fields of `after`.
    pub fn record(&mut self, step: &StepOf<M>, is_wanted: &dyn Fn(&str) -> bool, language: Language) -> StepOf<M> {
        let mut played = ScenarioStep { unknown: step.unknown.clone(), ..ScenarioStep::of(step.event.clone()) };
        match self.send(&step.event) {
            Ok(()) => {
                let mut after = self.machine().observe(self.case(), &step.event, is_wanted);
                if let Some(fields) = after.as_object_mut() {
                    fields.retain(|field, _| is_wanted(field));
                }
                played.after = Some(after);
            }
            Err(stop) if M::is_refusal(&stop) => (played.refused, played.reason) = (true, Some(language.words(&stop))),
            Err(stop) => played.error = Some(language.words(&stop)),
        }
        played
    }
}
