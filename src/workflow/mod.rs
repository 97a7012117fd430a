//! Workflows: the model, the edits that change it, and the engine that runs it.

pub mod approval;
pub mod builtin;
pub mod catalog;
mod changed_settings;
pub mod comparison;
pub mod describe;
mod diagram;
mod diff;
mod edit;
pub mod engine;
pub mod explore;
pub mod gestures;
mod index;
mod jira;
pub mod join_rule;
mod model;
mod notation;
pub mod oswf;
mod query;
mod renaming;
pub mod rules;
pub mod simulation;
mod summary;
pub mod templates;

pub use edit::{Edit, EditError};
pub use jira::STATUS_ID as JIRA_STATUS_ID;
pub use model::*;
pub use query::{Part, Site};
