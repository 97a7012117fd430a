//! A MassTransit saga state machine.
//!
//! A handler is an ordered list of activities, not an edge: all handlers for a state and an event run, in the order
//! declared, and whatever follows a transition still runs.

use serde::{Deserialize, Serialize};

pub const INITIAL: &str = "Initial";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saga {
    pub name: String,
    /// Without `Initial` and `Final`, which every saga has.
    pub states: Vec<State>,
    pub events: Vec<Event>,
    pub handlers: Vec<Handler>,
    /// An instance that comes to rest in one of these states is deleted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub completed_in: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_enter: Vec<Activity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handler {
    pub during: Vec<String>,
    pub event: String,
    /// If it is false the event still counts as handled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<Code>,
    pub activities: Vec<Activity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Activity {
    Transition {
        to: String,
    },
    Finalize,
    If {
        condition: Code,
        then: Vec<Activity>,
        otherwise: Vec<Activity>,
    },
    /// Code that is carried along but not understood.
    Opaque {
        code: Code,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Code {
    pub language: String,
    pub text: String,
}
