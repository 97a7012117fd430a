//! MassTransit 8's handling of one message, with the in-memory repository: the step function of a saga.

mod compile;
mod evaluator;
mod exceptions;
mod interpreter;
mod program;
mod receive;

use std::rc::Rc;

use serde_json::{Map, Value as Json};

pub use compile::MAX_PARTS;
pub use evaluator::{Evaluator, Lookup, Oracle};
pub use exceptions::{KNOWN_EXCEPTIONS, is_known_exception};
pub use program::*;
pub use receive::{receive, receive_with};

use crate::base::key::Key;
use crate::base::message::{Message, ToMessage, message};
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
    /// True if an omitted field has its type's default, and false if it is unknown.
    pub is_whole: bool,
    /// Which timer or request it belongs to.
    pub number: usize,
    /// How many messages the run has scheduled, and how many requests it has made.
    pub counts: [usize; 2],
}

#[derive(Clone, Debug)]
pub struct Receipt {
    /// The instance in the repository afterwards.
    pub instance: Option<Instance>,
    pub outcome: Outcome,
    pub failure: Option<Failure>,
    pub trace: Vec<TraceEvent>,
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
    pub error: Message,
    /// The event that had no handler, and where.
    pub unhandled: Option<(StateIndex, EventIndex)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TraceEvent {
    /// The message started a new instance.
    Created,
    /// An activity of `statement` ran. `node` is the state that the diagram shows it in.
    Ran { node: Key, statement: Key, activity: Key },
    /// A filter or the condition of an `If` was evaluated.
    Tested { condition: Rc<Expr>, holds: bool },
    /// The oracle answered a part of a condition.
    Asked { question: Expr, holds: bool },
    /// Every handler has a filter, and none held.
    FilteredOut { state: StateIndex, event: EventIndex },
    /// A field was set. `value` is `None` if it is unknown.
    Assigned { field: FieldIndex, expr: Rc<Expr>, value: Value },
    /// The state changed. `by_any` is the statement, if that is a `DuringAny`.
    Moved { from: StateIndex, to: StateIndex, by_any: Option<Key> },
    /// A message was published, sent, scheduled or requested.
    Emitted(Emission),
    /// A log activity ran, with this text.
    Logged(String),
    /// A composite event or a timer's event was raised inline and handled.
    Raised(EventIndex),
    /// The event was ignored by this statement, or else by `OnUnhandledEvent`.
    Ignored { event: EventIndex, by: Option<Key> },
    /// The timer had been replaced or cancelled, so its message was dropped.
    StaleTimer,
    /// A reply or a fault has come for the request with this number.
    RequestAnswered(usize),
    /// A `Catch` took an exception of this type.
    Caught(String),
    /// This C# was not run, apart from its known effects.
    Skipped(Rc<str>),
    /// The outbox dropped the messages sent before a failure.
    OutboxDiscarded,
    /// The instance completed, and left the repository.
    Deleted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Emission {
    pub by: Key,
    pub channel: Channel,
    pub message: String,
    /// The fields whose values are known.
    pub values: Map<String, Json>,
    /// The saga's own events that it raises.
    pub raises: Vec<EventIndex>,
    /// For a timer or a timeout its index among the scheduled messages, and for a request among the requests.
    pub number: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Publish,
    Send,
    Respond,
    Timer(usize),
    Request(usize),
    /// With the request's number.
    Timeout(usize, usize),
}

/// Why a delivery could not be played. A fault of the saga's is not one of these.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    NoSuchEvent(String),
    /// The event has no message type, so it cannot come over the bus.
    NoMessage(String),
    /// The delivery refers to a message, a timer or a request that the run does not have.
    NotInFlight(Message),
    /// The message would start a second instance.
    OtherInstance,
    /// A condition cannot be evaluated, and the oracle has no answer.
    Unanswered(String),
    /// Hooks or composite events trigger each other forever.
    Endless,
}

impl ToMessage for Stop {
    fn to_message(&self) -> Message {
        match self {
            Stop::NoSuchEvent(name) => message!("stop-no-such-event", name = name),
            Stop::NoMessage(name) => message!("stop-no-message", name = name),
            Stop::NotInFlight(message) => message.clone(),
            Stop::OtherInstance => message!("stop-other-instance"),
            Stop::Unanswered(question) => message!("stop-unanswered", question = question),
            Stop::Endless => message!("stop-endless-activities"),
        }
    }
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

impl Failure {
    pub fn new(exception: &str, error: impl Into<Message>) -> Failure {
        Failure { exception: exception.to_owned(), summary: None, error: error.into(), unhandled: None }
    }
}

impl Receipt {
    pub fn emissions(&self) -> impl Iterator<Item = &Emission> {
        self.trace.iter().filter_map(|it| if let TraceEvent::Emitted(emission) = it { Some(emission) } else { None })
    }

    pub fn unhandled(&self) -> Option<(StateIndex, EventIndex)> {
        self.failure.as_ref()?.unhandled
    }
}
