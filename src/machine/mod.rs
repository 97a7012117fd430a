//! "A case, the events open to it, the next case", and what is built on that alone.

mod run;
pub mod scenario;
pub mod search;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use run::{Entry, Run};

use crate::base::key::Key;

pub trait Machine {
    type Case: Clone;
    type Event: Clone + Serialize + DeserializeOwned;
    /// One fact about why a transition went as it did.
    type Note;
    type Stop: std::fmt::Display;

    fn new_case(&self) -> Self::Case;

    fn step(&self, case: &Self::Case, event: &Self::Event) -> Effect<Self>;

    /// What a list of transitions shows of a case besides the notes. It must not grow with the run.
    fn summary(&self, _case: &Self::Case) -> Self::Case {
        self.new_case()
    }

    /// Whether the machine turned the event down, as opposed to failing on it.
    fn is_refusal(stop: &Self::Stop) -> bool;

    /// The case as a scenario's `after` has it. A field that is not wanted may be left out.
    fn observe(&self, case: &Self::Case, event: &Self::Event, is_wanted: &dyn Fn(&str) -> bool) -> serde_json::Value;

    /// Adds where these transitions went.
    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage)
    where
        Self: Sized;
}

/// Which parts of a design some runs have been through.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub keys: FxHashSet<Key>,
    /// Each wire taken, with the node that it was taken from, since several can show one action or handler.
    pub wires: FxHashSet<(Key, Key)>,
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
