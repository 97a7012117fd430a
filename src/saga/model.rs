//! What a saga says, which is also the shape of `.saga.json`: the comments here become the schema's descriptions.
//!
//! Parts refer to each other by name. Half-drawn and invalid designs are values like any other.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Activity, Enum, Field, MessageType};
use crate::annotation::Note;
use crate::key::Key;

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
    #[serde(rename = "$schema", default, skip_serializing_if = "is_default")]
    pub schema: Option<String>,
    /// The version of this format.
    pub version: u32,
    /// The state machine's class.
    pub name: String,
    /// What MassTransit's error texts call it, if not by its class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub display_name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub namespace: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance: Instance,
    /// Whether outgoing messages wait for the save. Left out if that is not known, as for imported C#.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outbox: Option<bool>,
    /// Without Initial and Final, which every saga has.
    #[serde(default)]
    pub states: Vec<State>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub messages: Vec<MessageType>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub enums: Vec<Enum>,
    #[serde(default)]
    pub events: Vec<Event>,
    /// The constructor's statements. Their order matters, as it does in C#.
    #[serde(default)]
    pub behaviour: Vec<Statement>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unhandled: Unhandled,
    #[serde(default, skip_serializing_if = "is_default")]
    pub completion: Completion,
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: Carried,
    /// Top left corners on the diagram, by state. "*" is the card for any state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub positions: BTreeMap<String, [i32; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bends: Vec<BentWire>,
    /// Rules that are switched off, for "saga", "state:NAME" or "event:NAME".
    #[serde(default, skip_serializing_if = "is_default")]
    pub off: BTreeMap<String, BTreeSet<String>>,
}

/// The points on the diagram that a wire between two states passes through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BentWire {
    pub from: String,
    pub to: String,
    /// Among the wires between the same two states, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nth: usize,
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
    #[serde(skip_serializing_if = "is_default")]
    pub storage: Storage,
    #[serde(skip_serializing_if = "is_default")]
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
    #[default]
    Name,
    State,
    /// Initial is 1 and Final 2. These states follow, and then the others.
    Number(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct State {
    #[serde(skip)]
    pub key: Key,
    pub name: String,
    /// Makes this a substate. What it neither handles nor ignores goes to the parent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Event {
    #[serde(skip)]
    pub key: Key,
    pub name: String,
    /// The message that raises it, or Fault<NAME>. Without one only code can raise it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<String>,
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
    #[serde(skip_serializing_if = "is_default")]
    pub on_missing: Missing,
    #[serde(skip_serializing_if = "is_default")]
    pub insert_on_initial: bool,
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
    #[default]
    Discard,
    Fault,
    /// Tries again later, and faults when the attempts run out.
    Redeliver {
        attempts: u32,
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
    pub code: String,
    /// What it is known to do. The simulator and the checker run these in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Activity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    When(Handler),
    Ignore(Ignore),
    Hook(Hook),
    Composite(Composite),
    Schedule(Schedule),
    Request(Request),
    Code(Setup),
}

/// All handlers for a state and an event run, in order. One with no filter and no activities binds nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Handler {
    #[serde(skip)]
    pub key: Key,
    pub event: String,
    /// States. "Initial" is Initially, and "*" is DuringAny.
    pub during: Vec<String>,
    /// States that "*" leaves out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<String>,
    /// If it is false the event still counts as handled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
    #[serde(default)]
    pub activities: Vec<Activity>,
}

/// It counts only in a state that has no handler for the event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ignore {
    #[serde(skip)]
    pub key: Key,
    pub event: String,
    pub during: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub except: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    #[serde(skip)]
    pub key: Key,
    pub on: Moment,
    /// Here "*" includes Initial and Final.
    pub state: String,
    #[serde(default)]
    pub activities: Vec<Activity>,
}

/// A transition goes through leave, before_enter, after_leave and enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    Leave,
    BeforeEnter,
    AfterLeave,
    #[default]
    Enter,
}

/// An event that is raised once all its parts have arrived.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Composite {
    #[serde(skip)]
    pub key: Key,
    pub name: String,
    pub parts: Vec<String>,
    /// The instance's int with a bit for each part.
    pub status: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raise_once: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub include_initial: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub include_final: bool,
}

/// A timer. It brings the event NAME.Received.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    #[serde(skip)]
    pub key: Key,
    pub name: String,
    pub message: String,
    /// The instance's Guid? that tells the live timer from stale ones.
    pub token: String,
    /// A TimeSpan. By default 30 seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: Option<String>,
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
    pub name: String,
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
    #[default]
    Never,
    WhenFinalized,
    InStates(Vec<String>),
    /// A condition on the saga.
    When(String),
    /// The argument of SetCompleted, and the condition that it amounts to.
    Code {
        code: String,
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
