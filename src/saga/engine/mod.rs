//! What MassTransit 8 does with one message, with the in-memory repository.

mod compile;
mod evaluator;
mod exceptions;
mod program;
mod receive;
mod interpreter;

use std::rc::Rc;

use serde_json::{Map, Value as Json};

pub use compile::MAX_PARTS;
pub use evaluator::{Evaluator, Lookup, Oracle};
pub use exceptions::{KNOWN_EXCEPTIONS, is_known_exception};
pub use program::*;
pub use receive::{receive, receive_with};

use crate::base::key::Key;
use crate::base::message::message;
use crate::script::csharp::{Expr, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub id: Value,
    pub state: StateIndex,
    /// In the order of [`Program::data`]. A token or a request id is the number of its message in the run.
    pub data: Vec<Value>,
}

/// A message as the saga receives it.
pub struct Arrival<'a> {
    pub event: EventIndex,
    pub message: &'a Map<String, Json>,
    /// Whether a field that is left out has its type's default, or is unknown.
    pub is_whole: bool,
    /// Which timer or request it belongs to.
    pub number: usize,
    /// How many messages the run has scheduled, and how many requests it has made.
    pub counts: [usize; 2],
}

#[derive(Clone, Debug)]
pub struct Receipt {
    /// What the repository holds afterwards.
    pub instance: Option<Instance>,
    pub outcome: Outcome,
    pub failure: Option<Failure>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Handled,
    Ignored,
    Unhandled,
    MissingInstance,
    Faulted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The outer exception's type.
    pub exception: String,
    /// The outer exception's text, if it has one of its own.
    pub summary: Option<String>,
    /// The innermost exception's text.
    pub error: String,
    /// The event that had no handler, and where.
    pub unhandled: Option<(StateIndex, EventIndex)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Created,
    /// An activity of `statement`, on the card of `node`.
    Ran {
        node: Key,
        statement: Key,
        activity: Key,
    },
    Tested {
        condition: Rc<Expr>,
        holds: bool,
    },
    Asked {
        question: Expr,
        holds: bool,
    },
    /// Every handler has a filter, and none held.
    Vanished {
        state: StateIndex,
        event: EventIndex,
    },
    Assigned {
        field: FieldIndex,
        expr: Rc<Expr>,
        value: Value,
    },
    Moved {
        from: StateIndex,
        to: StateIndex,
        by_any: Option<Key>,
    },
    Emitted(Emission),
    Logged(String),
    Raised(EventIndex),
    /// By this statement, or else by `OnUnhandledEvent`.
    Ignored {
        event: EventIndex,
        by: Option<Key>,
    },
    StaleTimer,
    /// A reply or a fault has come for the request with this number.
    Settled(usize),
    Caught(String),
    Skipped(Rc<str>),
    /// The outbox dropped what had been sent.
    Withheld,
    Deleted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Emission {
    pub by: Key,
    pub way: Way,
    pub message: String,
    /// Those that are known.
    pub values: Map<String, Json>,
    /// The saga's own events that it raises.
    pub raises: Vec<EventIndex>,
    /// For a timer or a timeout its place among the scheduled messages, and for a request among the requests.
    pub number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Publish,
    Send,
    Respond,
    Timer(usize),
    Request(usize),
    /// With the request's number.
    Timeout(usize, usize),
}

/// Why a delivery could not be played. A fault of the saga's is not one of these.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("{}", message!("stop-no-such-event", name = .0))]
    NoSuchEvent(String),
    #[error("{}", message!("stop-no-message", name = .0))]
    NoMessage(String),
    #[error("{0}")]
    NotInFlight(String),
    #[error("{}", message!("stop-other-instance"))]
    OtherInstance,
    #[error("{}", message!("stop-unanswered", question = .0))]
    Unanswered(String),
    #[error("{}", message!("stop-endless-activities"))]
    Endless,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Handled => "handled",
            Outcome::Ignored => "ignored",
            Outcome::Unhandled => "unhandled",
            Outcome::MissingInstance => "missing-instance",
            Outcome::Faulted => "faulted",
        }
    }
}

impl Receipt {
    pub fn emissions(&self) -> impl Iterator<Item = &Emission> {
        self.notes.iter().filter_map(|note| if let Note::Emitted(emission) = note { Some(emission) } else { None })
    }

    pub fn unhandled(&self) -> Option<(StateIndex, EventIndex)> {
        self.failure.as_ref()?.unhandled
    }
}
