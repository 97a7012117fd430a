//! The rules for sagas. Each has a file here, its name in `register_rules!` and an example in `examples/`.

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
mod references;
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

use std::sync::Arc;

use self::prelude::*;
use crate::notation::check::{Checks, SearchRequest, SearchResult, register_rules};
use crate::saga::explore::explore;
use crate::saga::simulation::Simulator;

/// The imports that most rules need.
mod prelude {
    pub(super) use std::collections::{BTreeMap, BTreeSet};

    pub(super) use super::context::{Publication, RuleContext};
    pub(super) use crate::base::diagnostic::{SourceDiagnostic, Topic};
    pub(super) use crate::base::key::Key;
    pub(super) use crate::base::message::{Message, id, message};
    pub(super) use crate::notation::check::{Finding, MAX_LISTED_NAMES, Rule, Severity};
    pub(super) use crate::saga::engine::{EventIndex, INITIAL_STATE, Op, OpKind, Program, Reaction, StateIndex};
    pub(super) use crate::saga::explore::{Counterexample, Fault};
    pub(super) use crate::saga::*;
    pub(super) use crate::script::csharp::Expr;
}

// Findings of one severity are listed in this order.
register_rules! {
    unhandled_event, no_start, missing_correlation, duplicate_message_type, start_up_failure, publishes_own_trigger,
    result_as_command, unused_state, unused_event, dead_ignore, leaves_end_state, stuck_in_initial, never_removed,
    inconsistent_correlation, blanket_ignore, similar_names, duplicate_faults, duplicate_restarts, early_message_lost,
    late_message_faults, filter_gap, no_timeout, no_outbox, redundant_select_id, obsolete_name, unread_code,
}

impl Checks for Saga {
    fn apply_rules(self: Arc<Self>, diagnostics: &[SourceDiagnostic]) -> Vec<Finding> {
        apply(&RuleContext { saga: &self, program: &Simulator::new(&self).program, diagnostics, counterexamples: &[] })
    }

    fn search(self: Arc<Self>, request: SearchRequest<'_>) -> SearchResult {
        let SearchRequest { diagnostics, options, on_findings } = request;
        let simulator = Simulator::new(&self);
        let findings_in = |counterexamples: &[Counterexample]| {
            apply(&RuleContext { saga: &self, program: &simulator.program, diagnostics, counterexamples })
        };
        let runs = explore(&simulator, options, &|counterexamples| {
            if let Some(on_findings) = on_findings {
                on_findings(findings_in(counterexamples));
            }
        });
        SearchResult { findings: findings_in(&runs.counterexamples), cost: runs.stats.states, stats: runs.stats }
    }
}
