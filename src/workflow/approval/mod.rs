//! A workflow in its owner's words: fields, roles, what each approver can do, countersigns and due dates.
//!
//! None of this is stored beside the XML. `read` recognises it in the model, an [`Edit`] changes that reading, and
//! `write` makes the model say so again, touching only the steps and results whose meaning changed. After a plain edit
//! such as a rewiring, `upkeep` does the same.

mod edit;
mod fields;
mod guard;
mod links;
mod model;
mod order;
mod read;
mod renames;
mod roles;
mod rule;
mod scripts;
#[cfg(test)]
mod tests;
mod upkeep;
mod words;
mod write;

pub use edit::{Edit, NewStep, Refusal, Setting};
pub(super) use fields::{is_declaration, merge_declarations};
pub use model::*;
pub(super) use read::countersign::is_decision;
pub(super) use read::read;
pub(super) use renames::Renames;
pub use rule::{date, number};
pub use scripts::{APPROVED, COUNTERSIGNED, REQUESTER, is_internal};
pub(super) use scripts::{renumber_meta, renumbered};
pub(super) use upkeep::upkeep;
pub use words::grouped;
