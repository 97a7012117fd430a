//! A case, the events open to it, the questions it asks, the next case; and all that is built on that alone.
//!
//! A kind of document implements [`Machine`], and one further trait for each use of it: [`scenario::Testable`] for the
//! scenario player, [`session::Interactive`] for the simulator and [`prompt::Console`] for the terminal. That makes it an
//! [`AnyMachine`], which is all that the rest of the program knows.

mod any;
pub mod prompt;
mod run;
pub mod scenario;
pub mod search;
pub mod session;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::any::{AnyEvent, AnyMachine, Event};
pub use self::run::{Entry, Run};
use crate::base::key::Key;
use crate::base::message::{Message, ToMessage};

/// A compiled design. It is cheap to clone.
pub trait Machine: Clone + 'static {
    /// The default is a case that has not started.
    type Case: Clone + Default;
    type Event: AnyEvent + Clone + Serialize + DeserializeOwned;
    /// What the user types in for the next event, such as the caller or a message's fields.
    type Inputs: Default;
    /// One fact about why a transition went as it did.
    type TraceEvent;
    /// Why an event did not go through.
    type Stop: ToMessage;

    /// The events that the case is ready for, or would be but for a condition.
    fn open_events(&self, case: &Self::Case, inputs: &Self::Inputs, answers: &Answers) -> Vec<OpenEvent>;

    /// The event with this [`OpenEvent::id`], or what is wrong with the inputs.
    fn event(&self, id: i32, case: &Self::Case, inputs: &Self::Inputs) -> Result<Self::Event, Message>;

    fn step(&self, case: &Self::Case, event: &Self::Event) -> Effect<Self>;

    /// Whether the machine turned the event down, as opposed to failing on it.
    fn is_refusal(stop: &Self::Stop) -> bool;

    /// The condition that only the application can evaluate, if the event stopped for want of its answer.
    fn question(_stop: &Self::Stop) -> Option<&str> {
        None
    }

    fn add_answer(_event: &mut Self::Event, _question: String, _answer: bool) {}

    /// Removes the answers that the case remembers from its events.
    fn take_answers(_case: &mut Self::Case) -> Answers {
        Answers::new()
    }

    /// What a list of transitions shows of a case besides the trace. It must not grow with the run.
    fn summary(&self, _case: &Self::Case) -> Self::Case {
        Self::Case::default()
    }

    /// The case as a scenario's `after` has it. A field that is not wanted may be left out.
    fn observe(&self, case: &Self::Case, event: &Self::Event, is_wanted: &dyn Fn(&str) -> bool) -> serde_json::Value;

    /// Adds where these transitions went.
    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage);
}

/// The truth of conditions that only the application can evaluate, by their text.
pub type Answers = BTreeMap<String, bool>;

/// An event that a case is open to.
#[derive(Clone)]
pub struct OpenEvent {
    pub id: i32,
    pub name: Message,
    pub readiness: Readiness,
    /// Why it has that readiness.
    pub reason: Message,
    /// Where the diagram shows it: a node, and an action or handler of that node.
    pub row: (Key, Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    /// Only the user can say whether it is available.
    Asks,
    Blocked,
}

/// What one event did.
pub struct Effect<M: Machine> {
    /// One for each transition, so that a chain can be shown a step at a time. Empty if the case is as it was.
    pub frames: Vec<Frame<M>>,
    pub stop: Option<M::Stop>,
}

pub struct Frame<M: Machine> {
    pub case: M::Case,
    pub trace: Vec<M::TraceEvent>,
}

/// Which parts of a design some runs have been through.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub keys: FxHashSet<Key>,
    /// Each wire taken, with the node that it was taken from, since several can show one action or handler.
    pub wires: FxHashSet<(Key, Key)>,
}
