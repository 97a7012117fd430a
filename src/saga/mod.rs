//! A MassTransit saga state machine: the model, its edits, and how it runs.

pub mod activity;
mod annotations;
pub mod describe;
mod diagram;
mod diff;
mod edit;
pub mod engine;
pub mod explore;
pub mod gestures;
mod index;
mod limits;
mod model;
mod notation;
mod query;
mod renaming;
pub mod rules;
pub mod simulation;
mod summary;
#[cfg(test)]
mod tests;
pub mod types;
pub mod words;

pub use activity::{Activity, ActivityKind, Outgoing};
pub use edit::{Cell, Edit, NewStep, free_name};
pub use model::*;
pub use query::{Part, Source, Trigger};
pub use types::{Enum, Field, Form, MessageType, Purpose};
