//! "A case, the events open to it, the next case", and what is built on that alone.

mod run;
pub mod scenario;
pub mod search;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use run::{Entry, Run};

pub trait Machine {
    type Case: Clone;
    type Event: Clone + Serialize + DeserializeOwned;
    /// One fact about why a transition went as it did.
    type Note;
    type Stop: std::fmt::Display;

    fn new_case(&self) -> Self::Case;

    fn step(&self, case: &Self::Case, event: &Self::Event) -> Effect<Self>;

    /// Whether the machine turned the event down, as opposed to failing on it.
    fn is_refusal(stop: &Self::Stop) -> bool;

    /// The case as a scenario's `after` has it.
    fn observe(&self, case: &Self::Case, event: &Self::Event) -> serde_json::Value;
}

/// What one event did.
pub struct Effect<M: Machine + ?Sized> {
    /// One for each transition, so that a chain can be shown a step at a time. Empty if the case is as it was.
    pub frames: Vec<Frame<M>>,
    pub stop: Option<M::Stop>,
}

pub struct Frame<M: Machine + ?Sized> {
    pub case: M::Case,
    pub notes: Vec<M::Note>,
}
