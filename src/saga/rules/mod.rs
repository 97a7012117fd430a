//! The rules for sagas.

mod blanket_ignore;
mod context;
mod dead_ignore;
mod duplicate_faults;
mod duplicate_message_type;
mod duplicate_restarts;
mod early_message_lost;
mod filter_gap;
mod inconsistent_correlation;
mod late_message_faults;
mod leaves_end_state;
mod missing_correlation;
mod never_removed;
mod no_outbox;
mod no_start;
mod no_timeout;
mod obsolete_name;
mod publishes_own_trigger;
mod redundant_select_id;
mod result_as_command;
mod similar_names;
mod start_up_failure;
mod stuck_in_initial;
#[cfg(test)]
mod tests;
mod unhandled_event;
mod unread_code;
mod unused_event;
mod unused_state;

pub(super) use context::RuleContext;

use super::Rule;

/// What every rule here uses.
mod prelude {
    pub(super) use std::collections::{BTreeMap, BTreeSet};

    pub(super) use super::context::{Publication, RuleContext};
    pub(super) use crate::base::key::Key;
    pub(super) use crate::base::message::message;
    pub(super) use crate::notation::check::{Check, Finding, Rule, Severity};
    pub(super) use crate::saga::engine::{INITIAL_STATE, MAX_PARTS, Op, OpKind, Reaction, StateIndex, all_ops};
    pub(super) use crate::saga::explore::{Counterexample, Fault};
    pub(super) use crate::saga::*;
    pub(super) use crate::script::csharp::{Expr, find_word};
}

pub static RULES: &[&Rule] = &[
    &unhandled_event::RULE,
    &no_start::RULE,
    &missing_correlation::RULE,
    &duplicate_message_type::RULE,
    &start_up_failure::RULE,
    &publishes_own_trigger::RULE,
    &result_as_command::RULE,
    &unused_state::RULE,
    &unused_event::RULE,
    &dead_ignore::RULE,
    &leaves_end_state::RULE,
    &stuck_in_initial::RULE,
    &never_removed::RULE,
    &inconsistent_correlation::RULE,
    &blanket_ignore::RULE,
    &similar_names::RULE,
    &duplicate_faults::RULE,
    &duplicate_restarts::RULE,
    &early_message_lost::RULE,
    &late_message_faults::RULE,
    &filter_gap::RULE,
    &no_timeout::RULE,
    &no_outbox::RULE,
    &redundant_select_id::RULE,
    &obsolete_name::RULE,
    &unread_code::RULE,
];
