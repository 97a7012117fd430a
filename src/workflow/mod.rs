//! Workflows: the model, the edits that change it, and the engine that runs it.

pub mod builtin;
pub mod comparison;
pub mod describe;
mod diagram;
pub mod diff;
pub mod gestures;
mod index;
mod notation;
mod renaming;
pub mod rules;
pub mod catalog;
mod edit;
pub mod engine;
pub mod explore;
mod jira;
pub mod join_rule;
mod model;
pub mod oswf;
mod query;
pub mod simulation;

pub use edit::{Edit, EditError, Home};
pub use jira::STATUS_ID as JIRA_STATUS_ID;
pub use model::*;
pub use query::{Part, Site};
