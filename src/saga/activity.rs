//! What a handler does. It is an ordered list, not an edge: whatever follows a transition still runs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::model::is_default;
use super::{Code, FINAL};
use crate::base::key::Key;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Activity {
    #[serde(skip)]
    pub key: Key,
    pub does: ActivityKind,
}

/// Two activities that do the same are equal.
impl PartialEq for Activity {
    fn eq(&self, other: &Activity) -> bool {
        self.does == other.does
    }
}

/// Conditions and values are C# expressions, which can read `saga`, `message` and `context`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "Does")] // Its name in the published schema, to which other schemas can refer.
pub enum ActivityKind {
    /// Sets a property of the instance.
    Assign {
        /// The property.
        field: String,
        /// The operator of a compound assignment, such as + for +=.
        #[serde(default, skip_serializing_if = "is_default")]
        op: Option<String>,
        /// An expression.
        value: String,
    },
    /// Publishes a message to all its subscribers.
    Publish(Outgoing),
    /// Sends a message to one address.
    Send(Outgoing),
    /// Answers the sender of the message being handled.
    Respond(Outgoing),
    /// Starts the timer that `to` names, in place of any earlier one.
    Schedule(Outgoing),
    /// Cancels the timer of this name.
    Unschedule(String),
    /// Makes the request that `to` names. It does not move to the pending state by itself.
    Request(Outgoing),
    /// Writes this text to the log.
    Log(String),
    /// Runs one of two lists of activities.
    If {
        /// An expression that is true or false.
        condition: String,
        /// What runs if it is true.
        then: Vec<Activity>,
        /// What runs if it is false.
        #[serde(default, skip_serializing_if = "is_default")]
        otherwise: Vec<Activity>,
    },
    /// Moves to this state. The activities after it still run.
    Transition(String),
    /// Moves to Final.
    Finalize,
    /// Throws an exception, which faults the message unless it is caught.
    Throw {
        /// Its type.
        exception: String,
        /// An expression for its text.
        #[serde(default, skip_serializing_if = "is_default")]
        text: Option<String>,
        /// Its base types, if it is the application's own.
        #[serde(default, skip_serializing_if = "is_default")]
        bases: Vec<String>,
    },
    /// Catches what the activities before it throw. Those after it then run.
    Catch {
        /// The type that is caught, with those derived from it.
        exception: String,
        /// What runs when it is caught.
        then: Vec<Activity>,
    },
    /// Does nothing, but counts as an activity. The text becomes a comment.
    Nothing(String),
    /// One call of the chain, without its dot.
    Code(Code),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outgoing {
    /// A timer and a request have theirs already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// For send an expression for the Uri, and otherwise the timer's or the request's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<String>,
    /// An expression for each field. A field left out takes the instance's id if messages are correlated by it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
}

impl From<ActivityKind> for Activity {
    fn from(does: ActivityKind) -> Activity {
        Activity { key: Key::fresh(), does }
    }
}

impl Outgoing {
    pub fn of(message: &str) -> Outgoing {
        Outgoing { message: message.to_owned(), ..Outgoing::default() }
    }

    pub fn to(target: &str) -> Outgoing {
        Outgoing { to: Some(target.to_owned()), ..Outgoing::default() }
    }
}

impl ActivityKind {
    pub fn go_to(state: &str) -> ActivityKind {
        if state == FINAL { ActivityKind::Finalize } else { ActivityKind::Transition(state.to_owned()) }
    }

    pub fn assign(field: &str, value: impl Into<String>) -> ActivityKind {
        ActivityKind::Assign { field: field.to_owned(), op: None, value: value.into() }
    }

    /// The state that it moves to.
    pub fn target(&self) -> Option<&str> {
        match self {
            ActivityKind::Transition(state) => Some(state),
            ActivityKind::Finalize => Some(FINAL),
            _ => None,
        }
    }

    pub fn outgoing(&self) -> Option<&Outgoing> {
        use ActivityKind::*;
        if let Publish(it) | Send(it) | Respond(it) | Schedule(it) | Request(it) = self { Some(it) } else { None }
    }

    pub fn outgoing_mut(&mut self) -> Option<&mut Outgoing> {
        use ActivityKind::*;
        if let Publish(it) | Send(it) | Respond(it) | Schedule(it) | Request(it) = self { Some(it) } else { None }
    }

    pub fn branches(&self) -> Vec<&Vec<Activity>> {
        match self {
            ActivityKind::If { then, otherwise, .. } => vec![then, otherwise],
            ActivityKind::Catch { then: only, .. } | ActivityKind::Code(Code { effects: only, .. }) => vec![only],
            _ => Vec::new(),
        }
    }

    pub fn branches_mut(&mut self) -> Vec<&mut Vec<Activity>> {
        match self {
            ActivityKind::If { then, otherwise, .. } => vec![then, otherwise],
            ActivityKind::Catch { then: only, .. } | ActivityKind::Code(Code { effects: only, .. }) => vec![only],
            _ => Vec::new(),
        }
    }

    pub fn expressions(&self) -> Vec<&String> {
        match self {
            ActivityKind::Assign { value: only, .. } | ActivityKind::If { condition: only, .. } => vec![only],
            ActivityKind::Throw { text, .. } => text.iter().collect(),
            ActivityKind::Send(outgoing) => outgoing.to.iter().chain(outgoing.values.values()).collect(),
            _ => self.outgoing().into_iter().flat_map(|outgoing| outgoing.values.values()).collect(),
        }
    }
}

/// The activities and all inside them, in order.
pub fn flattened(activities: &[Activity]) -> impl Iterator<Item = &Activity> {
    let mut pending: Vec<&Activity> = activities.iter().rev().collect();
    std::iter::from_fn(move || {
        pending.pop().inspect(|next| pending.extend(next.does.branches().into_iter().flatten().rev()))
    })
}

/// Calls `change` with the list and each list inside it.
pub fn each_list(activities: &mut Vec<Activity>, change: &mut impl FnMut(&mut Vec<Activity>)) {
    change(activities);
    activities.iter_mut().flat_map(|activity| activity.does.branches_mut()).for_each(|inner| each_list(inner, change));
}

pub fn with_fresh_keys(activities: &[Activity]) -> Vec<Activity> {
    let mut copies = activities.to_vec();
    each_list(&mut copies, &mut |list| list.iter_mut().for_each(|activity| activity.key = Key::fresh()));
    copies
}
