//! The rules for sagas. Each has a file here, a line in [`RULES`] and an example in `examples/`.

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
use crate::base::diagnostic::SourceDiagnostic;
use crate::notation::check::{Checks, SearchRequest, SearchResult};
use crate::saga::explore::explore;
use crate::saga::simulation::Simulator;

/// The imports that most rules need.
mod prelude {
    pub(super) use std::collections::{BTreeMap, BTreeSet};

    pub(super) use super::context::{Publication, RuleContext};
    pub(super) use crate::base::diagnostic::Topic;
    pub(super) use crate::base::key::Key;
    pub(super) use crate::base::message::{Message, id, message};
    pub(super) use crate::notation::check::{Finding, Rule, Severity};
    pub(super) use crate::saga::engine::{EventIndex, INITIAL_STATE, Op, OpKind, Program, Reaction, StateIndex};
    pub(super) use crate::saga::explore::{Counterexample, Fault};
    pub(super) use crate::saga::*;
    pub(super) use crate::script::csharp::Expr;
}

type Check = fn(&RuleContext<'_>) -> Vec<Finding>;

/// Findings of one severity are listed in this order.
static RULES: &[(&Rule, Check)] = &[
    (&unhandled_event::RULE, unhandled_event::check),
    (&no_start::RULE, no_start::check),
    (&missing_correlation::RULE, missing_correlation::check),
    (&duplicate_message_type::RULE, duplicate_message_type::check),
    (&start_up_failure::RULE, start_up_failure::check),
    (&publishes_own_trigger::RULE, publishes_own_trigger::check),
    (&result_as_command::RULE, result_as_command::check),
    (&unused_state::RULE, unused_state::check),
    (&unused_event::RULE, unused_event::check),
    (&dead_ignore::RULE, dead_ignore::check),
    (&leaves_end_state::RULE, leaves_end_state::check),
    (&stuck_in_initial::RULE, stuck_in_initial::check),
    (&never_removed::RULE, never_removed::check),
    (&inconsistent_correlation::RULE, inconsistent_correlation::check),
    (&blanket_ignore::RULE, blanket_ignore::check),
    (&similar_names::RULE, similar_names::check),
    (&duplicate_faults::RULE, duplicate_faults::check),
    (&duplicate_restarts::RULE, duplicate_restarts::check),
    (&early_message_lost::RULE, early_message_lost::check),
    (&late_message_faults::RULE, late_message_faults::check),
    (&filter_gap::RULE, filter_gap::check),
    (&no_timeout::RULE, no_timeout::check),
    (&no_outbox::RULE, no_outbox::check),
    (&redundant_select_id::RULE, redundant_select_id::check),
    (&obsolete_name::RULE, obsolete_name::check),
    (&unread_code::RULE, unread_code::check),
];

pub fn all() -> Vec<&'static Rule> {
    RULES.iter().map(|(rule, _)| *rule).collect()
}

fn apply(context: &RuleContext<'_>) -> Vec<Finding> {
    RULES.iter().flat_map(|(_, check)| check(context)).collect()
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
