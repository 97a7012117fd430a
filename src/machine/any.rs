//! A machine of any kind and its events, for code that must not know which.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::prompt::{self, AnyPrompt, Console};
use super::scenario::{self, Scenario, ScenarioStep, Schema, Testable};
use super::search::{CoveringRuns, Options};
use super::session::{AnySession, Session};
use super::{Coverage, Run};
use crate::base::message::{Language, Message, message};

/// Of a longer run, only the last events are named.
const MAX_EVENTS_IN_WORDS: usize = 12;

type Steps = Box<dyn Iterator<Item = ScenarioStep<Event>>>;

/// Events of another machine are skipped. A `language` is for words that are stored in a scenario.
pub trait AnyMachine {
    fn start_session(&self) -> Box<dyn AnySession>;

    fn start_prompt(&self) -> Box<dyn AnyPrompt>;

    fn schema(&self) -> &'static Schema;

    /// The same scenario, expecting what happens now.
    fn play(&self, scenario: &Scenario<Event>, language: Language) -> Scenario<Event>;

    /// Each step with all that came of it, played only when it is asked for.
    fn play_lazily(&self, scenario: &Scenario<Event>, language: Language) -> Steps;

    /// The first way in which the scenario does not go as it expects. Where it went is added to `coverage`.
    fn test(&self, scenario: &Scenario<Event>, coverage: &mut Coverage) -> Option<Message>;

    /// Every transition of the scenario, and where the case ends, in lines for a terminal.
    fn transcript(&self, scenario: &Scenario<Event>) -> Message;

    /// Such as "The run: Submit → Approve". `None` if there are no events.
    fn run_in_words(&self, events: &[Event]) -> Option<Message>;

    fn covering_runs(&self, options: Options<'_>, language: Language) -> CoveringRuns<Event>;

    /// Such as "3 of 4 steps, 5 of 8 results".
    fn coverage_summary(&self, coverage: &Coverage) -> Message;

    /// The actions or handlers of which some part was never taken.
    fn not_covered(&self, coverage: &Coverage) -> Vec<Message>;
}

impl<M: Testable + Console> AnyMachine for M {
    fn start_session(&self) -> Box<dyn AnySession> {
        Box::new(Session::new(self.clone()))
    }

    fn start_prompt(&self) -> Box<dyn AnyPrompt> {
        Box::new(Session::new(self.clone()))
    }

    fn schema(&self) -> &'static Schema {
        M::SCHEMA
    }

    fn play(&self, scenario: &Scenario<Event>, language: Language) -> Scenario<Event> {
        scenario.downcast().play(self.clone(), language).erased()
    }

    fn play_lazily(&self, scenario: &Scenario<Event>, language: Language) -> Steps {
        let mut run = Run::new(self.clone());
        let steps = scenario.downcast().events.into_iter();
        Box::new(steps.map(move |step| run.record(&step, &|_| true, language).map(Event::new)))
    }

    fn test(&self, scenario: &Scenario<Event>, coverage: &mut Coverage) -> Option<Message> {
        scenario::test(self, &scenario.downcast(), coverage)
    }

    fn transcript(&self, scenario: &Scenario<Event>) -> Message {
        prompt::transcript(self, scenario.plain_events().filter_map(Event::downcast))
    }

    fn run_in_words(&self, events: &[Event]) -> Option<Message> {
        let events: Vec<&M::Event> = events.iter().filter_map(Event::downcast).collect();
        let omitted = events.len().saturating_sub(MAX_EVENTS_IN_WORDS);
        let mut parts = Vec::new();
        if omitted > 0 {
            parts.push(message!("earlier-actions", count = omitted));
        }
        for event in &events[omitted..] {
            let (name, details) = self.event_in_words(event, &events);
            parts.push(if details.is_empty() { name } else { name + " (" + Message::join(details, ", ") + ")" });
        }
        (!parts.is_empty()).then(|| message!("run-in-words", events = Message::join(parts, " → ")))
    }

    fn covering_runs(&self, options: Options<'_>, language: Language) -> CoveringRuns<Event> {
        let CoveringRuns { scenarios, stats } = self.covering_scenarios(options, language);
        CoveringRuns { scenarios: scenarios.into_iter().map(Scenario::erased).collect(), stats }
    }

    fn coverage_summary(&self, coverage: &Coverage) -> Message {
        let shares = self.parts_to_cover().into_iter().map(|(noun, keys)| {
            let taken = keys.iter().filter(|key| coverage.keys.contains(key)).count();
            message!("share-covered", taken = taken, all = keys.len(), noun = noun)
        });
        Message::join(shares, ", ")
    }

    fn not_covered(&self, coverage: &Coverage) -> Vec<Message> {
        self.partly_missed(&|key| !coverage.keys.contains(&key))
    }
}

/// Cheap to clone, and serialises as the event inside it. Only the kind that made it can read it.
#[derive(Clone, Debug)]
pub struct Event(Arc<dyn AnyEvent>);

/// What the events of every machine have in common.
pub trait AnyEvent: Any + Debug + Send + Sync {
    fn to_json(&self) -> serde_json::Result<Value>;
    fn equals(&self, other: &Event) -> bool;
}

impl<E: Any + Debug + Send + Sync + Serialize + PartialEq> AnyEvent for E {
    fn to_json(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }

    fn equals(&self, other: &Event) -> bool {
        other.downcast() == Some(self)
    }
}

impl Event {
    pub fn new(event: impl AnyEvent) -> Event {
        Event(Arc::new(event))
    }

    /// `None` if it belongs to another machine.
    pub fn downcast<E: AnyEvent>(&self) -> Option<&E> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Event) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (*self.0).equals(other)
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (*self.0).to_json().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}
