//! An event of any machine.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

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
