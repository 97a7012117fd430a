//! What a saga says, which is also the shape of `.saga.json`: the comments here become the schema's descriptions.
//!
//! Parts refer to each other by name. Half-drawn and invalid designs are values like any other.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::index::Index;
use super::limits::{MAX_FIELDS, MAX_OF_A_KIND};
use super::{Activity, Enum, Field, MessageType};
use crate::base::annotation::Note;
use crate::base::key::Key;

pub const INITIAL: &str = "Initial";
pub const FINAL: &str = "Final";
/// In `during`: every state declared so far, except `Initial` and `Final`.
pub const ANY: &str = "*";
pub const VERSION: u32 = 2;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A MassTransit saga state machine, as Stepweave stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Saga {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "is_default")]
    pub schema: Option<String>,
    /// The version of this format. Stepweave also opens version 1, whose shape is another.
    #[schemars(extend("const" = VERSION))]
    pub version: u32,
    /// The state machine's class.
    pub name: String,
    /// What MassTransit's error texts call it, if not by its class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub display_name: Option<String>,
    /// The C# namespace of the exported types.
    #[serde(default, skip_serializing_if = "is_default")]
    pub namespace: String,
    /// What the saga is for. It becomes the class's summary.
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// What is stored for each running saga.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance: Instance,
    /// Whether outgoing messages wait for the save. Left out if that is not known, as for imported C#.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outbox: Option<bool>,
    /// Without Initial and Final, which every saga has.
    #[serde(default)]
    #[schemars(length(max = MAX_OF_A_KIND))]
    pub states: Vec<State>,
    /// The message types that it receives and emits.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = MAX_OF_A_KIND))]
    pub messages: Vec<MessageType>,
    /// The enum types that fields can have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enums: Vec<Enum>,
    /// What it reacts to, besides composite events and those of timers and requests.
    #[serde(default)]
    #[schemars(length(max = MAX_OF_A_KIND))]
    pub events: Vec<Event>,
    /// The constructor's statements. Their order matters, as it does in C#.
    #[serde(default)]
    #[schemars(length(max = MAX_OF_A_KIND))]
    pub behaviour: Vec<Statement>,
    /// What becomes of an event that a state neither handles nor ignores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unhandled: Unhandled,
    /// When an instance is deleted. By default never.
    #[serde(default, skip_serializing_if = "is_default")]
    pub completion: Completion,
    /// C# that uninterpreted code needs around it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: Carried,
    /// Top left corners on the diagram, by state. "*" is the card for any state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub positions: BTreeMap<String, [i32; 2]>,
    /// Texts that stand on the diagram.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    /// The wires that the user has led through points of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bends: Vec<BentWire>,
    /// Rules that are switched off, for "saga", "state:NAME" or "event:NAME".
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    pub off: BTreeMap<String, BTreeSet<String>>,
    #[serde(skip)]
    pub index: Index,
}

/// The points on the diagram that a wire between two states passes through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BentWire {
    /// The state that it leaves.
    pub from: String,
    /// The state that it enters.
    pub to: String,
    /// Among the wires between the same two states, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
    /// Each point as x and y, in order.
    pub through: Vec<[i32; 2]>,
}

/// What is stored for each running saga. It always has a CorrelationId.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Instance {
    /// Its class. By default it is named after the machine.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The application has the class already, so none is generated.
    #[serde(skip_serializing_if = "is_default")]
    pub existing: bool,
    /// The property that holds the state. By default CurrentState.
    #[serde(skip_serializing_if = "is_default")]
    pub state_field: String,
    /// How the state is stored. By default as its name.
    #[serde(skip_serializing_if = "is_default")]
    pub storage: Storage,
    /// Its other properties.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(length(max = MAX_FIELDS))]
    pub data: Vec<Field>,
    /// Its base types besides SagaStateMachineInstance.
    #[serde(skip_serializing_if = "is_default")]
    pub bases: Vec<String>,
    /// C# members that are exported as they stand.
    #[serde(skip_serializing_if = "is_default")]
    pub members: Vec<String>,
    /// C# attributes in their brackets, by the name of the class, of CorrelationId or of the state's property.
    #[serde(skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
}

/// How the state is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    /// As a string.
    #[default]
    Name,
    /// As MassTransit's State.
    State,
    /// Initial is 1 and Final 2. These states follow, and then the others.
    Number(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct State {
    #[serde(skip)]
    pub key: Key,
    /// Its property in the state machine.
    pub name: String,
    /// Makes this a substate. What it neither handles nor ignores goes to the parent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    /// What it means. It becomes the property's summary.
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    #[serde(skip)]
    pub key: Key,
    /// Its property in the state machine.
    pub name: String,
    /// The message that raises it, or Fault<NAME>. Without one only code can raise it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<String>,
    /// How its message finds an instance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub correlation: Correlation,
}

/// How a message finds its instance. With neither `by_id` nor `by_query`, MassTransit's conventions apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Correlation {
    /// The instance's id, such as message.OrderId.
    #[serde(skip_serializing_if = "is_default")]
    pub by_id: Option<String>,
    /// A condition, such as saga.Cart == message.Cart.
    #[serde(skip_serializing_if = "is_default")]
    pub by_query: Option<String>,
    /// The id for a new instance.
    #[serde(skip_serializing_if = "is_default")]
    pub select_id: Option<String>,
    /// What becomes of a message that finds no instance. By default it is discarded.
    #[serde(skip_serializing_if = "is_default")]
    pub on_missing: Missing,
    /// A starting message inserts its instance before it looks for one.
    #[serde(skip_serializing_if = "is_default")]
    pub insert_on_initial: bool,
    /// The instance is not saved after this event.
    #[serde(skip_serializing_if = "is_default")]
    pub read_only: bool,
    /// Other C# statements on the configurator `e`. The effects are those of a saga factory on a new instance.
    #[serde(skip_serializing_if = "is_default")]
    pub settings: Vec<Code>,
}

/// What becomes of a message that finds no instance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Missing {
    /// It is dropped in silence.
    #[default]
    Discard,
    /// It faults.
    Fault,
    /// Tries again later, and faults when the attempts run out.
    Redeliver {
        /// How many times it is delivered again.
        attempts: u32,
        /// The wait before each attempt.
        seconds: u32,
    },
    /// Activities that need no instance: publish, send, respond and log.
    Execute(Vec<Activity>),
    /// The argument of OnMissingInstance.
    Code(Code),
}

/// C# that Stepweave does not interpret, and exports as it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Code {
    /// The C# text.
    pub code: String,
    /// What it is known to do. The simulator and the checker run these in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Activity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    /// Handles an event in some states.
    When(Handler),
    /// Ignores an event in some states.
    Ignore(Ignore),
    /// Runs activities when a state is entered or left.
    Hook(Hook),
    /// Declares a composite event.
    Composite(Composite),
    /// Declares a timer.
    Schedule(Schedule),
    /// Declares a request.
    Request(Request),
    /// A statement in C#.
    Code(Setup),
}

/// All handlers for a state and an event run, in order. One with no filter and no activities binds nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handler {
    #[serde(skip)]
    pub key: Key,
    /// The event that it handles.
    pub event: String,
    /// States. "Initial" is Initially, and "*" is DuringAny.
    pub during: Vec<String>,
    /// States that "*" leaves out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<String>,
    /// If it is false the event still counts as handled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    /// What it does, in order.
    #[serde(default)]
    pub activities: Vec<Activity>,
}

/// It counts only in a state that has no handler for the event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ignore {
    #[serde(skip)]
    pub key: Key,
    /// The event that is ignored.
    pub event: String,
    /// States. "*" is DuringAny.
    pub during: Vec<String>,
    /// States that "*" leaves out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<String>,
    /// A condition. The event is ignored only if it holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    #[serde(skip)]
    pub key: Key,
    /// The moment of a transition at which it runs.
    pub on: Moment,
    /// Here "*" includes Initial and Final.
    pub state: String,
    /// What it does, in order.
    #[serde(default)]
    pub activities: Vec<Activity>,
}

/// A transition goes through leave, before_enter, after_leave and enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// WhenLeave.
    Leave,
    /// BeforeEnter.
    BeforeEnter,
    /// AfterLeave.
    AfterLeave,
    /// WhenEnter.
    #[default]
    Enter,
}

/// An event that is raised once all its parts have arrived.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Composite {
    #[serde(skip)]
    pub key: Key,
    /// The event that is raised.
    pub name: String,
    /// The events that it waits for, at most 31.
    pub parts: Vec<String>,
    /// The instance's int with a bit for each part.
    pub status: String,
    /// A part that arrives again does not raise it again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub raise_once: bool,
    /// Parts also count in Initial.
    #[serde(default, skip_serializing_if = "is_default")]
    pub include_initial: bool,
    /// Parts also count in Final.
    #[serde(default, skip_serializing_if = "is_default")]
    pub include_final: bool,
}

/// A timer. It brings the event NAME.Received.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    #[serde(skip)]
    pub key: Key,
    /// Its property in the state machine.
    pub name: String,
    /// The message that is delivered when it is due.
    pub message: String,
    /// The instance's Guid? that tells the live timer from stale ones.
    pub token: String,
    /// A TimeSpan. By default 30 seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: Option<String>,
    /// How that message finds an instance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub correlation: Correlation,
    /// Other C# statements on the configurator `e`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Vec<String>,
}

/// It brings the state NAME.Pending and the events NAME.Completed, NAME.Faulted and NAME.TimeoutExpired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request {
    #[serde(skip)]
    pub key: Key,
    /// Its property in the state machine.
    pub name: String,
    /// The message that is sent.
    pub message: String,
    /// One to three. The second and third raise NAME.Completed2 and NAME.Completed3.
    pub responses: Vec<String>,
    /// The instance's Guid? that holds the request's id. Without it the CorrelationId serves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id_field: Option<String>,
    /// A Uri.
    #[serde(default, skip_serializing_if = "is_default")]
    pub address: Option<String>,
    /// A TimeSpan. By default 30 seconds, and TimeSpan.Zero for none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout: Option<String>,
    /// A fault clears the request's id, as a response does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clear_id_on_faulted: bool,
    /// Other C# statements on the configurator `e`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Vec<String>,
}

/// A statement of the constructor that is exported as it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    #[serde(skip)]
    pub key: Key,
    /// The C# text.
    pub code: String,
    /// It may set up the machine, in ways that the simulator and the checker do not see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unread: bool,
}

/// What becomes of an event that a state neither handles nor ignores. By default it faults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Unhandled {
    /// When it is ignored instead: "true", or a condition that may read context.Event.Name.
    #[serde(skip_serializing_if = "is_default")]
    pub ignored_if: Option<String>,
    /// The argument of OnUnhandledEvent, if it does more than that.
    #[serde(skip_serializing_if = "is_default")]
    pub code: Option<String>,
}

/// When an instance is deleted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Completion {
    /// It is kept for ever.
    #[default]
    Never,
    /// Once it is in Final.
    WhenFinalized,
    /// Once it is in one of these states.
    InStates(Vec<String>),
    /// A condition on the saga.
    When(String),
    /// The argument of SetCompleted, and the condition that it amounts to.
    Code {
        /// The C# text.
        code: String,
        /// The condition that the simulator and the checker go by.
        when: String,
    },
}

/// C# that uninterpreted code needs around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Carried {
    /// The saga was read from C#, whose project has the types that it names and does not declare.
    #[serde(skip_serializing_if = "is_default")]
    pub imported: bool,
    /// What follows each `using`.
    #[serde(skip_serializing_if = "is_default")]
    pub usings: Vec<String>,
    /// The constructor's.
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: Vec<String>,
    /// Those that the state machine implements.
    #[serde(skip_serializing_if = "is_default")]
    pub interfaces: Vec<String>,
    /// The state machine's.
    #[serde(skip_serializing_if = "is_default")]
    pub members: Vec<String>,
    /// One that is not in the saga's namespace begins with a line that names its own.
    #[serde(skip_serializing_if = "is_default")]
    pub types: Vec<String>,
}
