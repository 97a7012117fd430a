mod duplicate_id;
mod duplicate_name;
mod engine_rejects;
mod gateway_chain;
mod ignored_attribute;
mod script_non_ascii;
mod script_syntax;
mod status_never_set;
mod unknown_target;
mod unreachable_step;

use super::Rule;
use crate::key::Key;
use crate::workflow::{Workflow, describe};

pub static RULES: &[&Rule] = &[
    &duplicate_id::RULE,
    &unknown_target::RULE,
    &gateway_chain::RULE,
    &engine_rejects::RULE,
    &script_syntax::RULE,
    &status_never_set::RULE,
    &unreachable_step::RULE,
    &script_non_ascii::RULE,
    &ignored_attribute::RULE,
    &duplicate_name::RULE,
];

/// What the user calls the part with this key.
fn name_of(workflow: &Workflow, key: Key) -> String {
    workflow.part(key).map_or_else(|| "the workflow".to_owned(), describe::part)
}
