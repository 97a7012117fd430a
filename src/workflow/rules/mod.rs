//! The rules for workflows. Each has a file here, a line in [`RULES`] and an example in `examples/`.

mod action_fails;
mod auto_loop;
mod auto_repeats;
mod cannot_finish;
mod common_action_refused;
mod context;
mod dead_action;
mod dead_result;
mod deadlock;
mod duplicate_id;
mod duplicate_name;
mod engine_rejects;
mod gateway_chain;
mod ignored_attribute;
mod ignored_due_date;
mod join_fires_early;
mod join_fires_twice;
mod join_never_fires;
mod missing_code;
mod only_abandon;
mod script_boxed_argument;
mod script_non_ascii;
mod script_syntax;
mod status_never_set;
mod step_opens_twice;
#[cfg(test)]
mod tests;
mod unbounded;
mod unknown_target;
mod unreachable_step;
mod unset_variable;

use std::sync::Arc;

use self::prelude::*;
use crate::base::diagnostic::SourceDiagnostic;
use crate::notation::check::{Checks, SearchRequest, SearchResult};
use crate::workflow::explore::explore_to_faults;
use crate::workflow::simulation::Simulator;

/// The imports that most rules need.
mod prelude {
    pub(super) use std::collections::BTreeSet;

    pub(super) use rustc_hash::{FxHashMap, FxHashSet};

    pub(super) use super::context::{RuleContext, name_of, trace};
    pub(super) use crate::base::key::Key;
    pub(super) use crate::base::message::{Message, id, message};
    pub(super) use crate::notation::check::{Finding, Rule, Severity};
    pub(super) use crate::workflow::engine::{
        ActionIndex, CallIndex, Code, Destination, Guard, JoinIndex, OutcomeIndex, Program, StepIndex, Stop, Symbol,
        Text, TraceEvent,
    };
    pub(super) use crate::workflow::explore::{Counterexample, Exploration, Fault, Place, Wiring};
    pub(super) use crate::workflow::*;
}

type Check = fn(&RuleContext<'_>) -> Vec<Finding>;

/// Findings of one severity are listed in this order.
static RULES: &[(&Rule, Check)] = &[
    (&duplicate_id::RULE, duplicate_id::check),
    (&unknown_target::RULE, unknown_target::check),
    (&gateway_chain::RULE, gateway_chain::check),
    (&engine_rejects::RULE, engine_rejects::check),
    (&script_syntax::RULE, script_syntax::check),
    (&missing_code::RULE, missing_code::check),
    (&auto_loop::RULE, auto_loop::check),
    (&deadlock::RULE, deadlock::check),
    (&cannot_finish::RULE, cannot_finish::check),
    (&join_never_fires::RULE, join_never_fires::check),
    (&only_abandon::RULE, only_abandon::check),
    (&join_fires_early::RULE, join_fires_early::check),
    (&join_fires_twice::RULE, join_fires_twice::check),
    (&step_opens_twice::RULE, step_opens_twice::check),
    (&unbounded::RULE, unbounded::check),
    (&action_fails::RULE, action_fails::check),
    (&auto_repeats::RULE, auto_repeats::check),
    (&common_action_refused::RULE, common_action_refused::check),
    (&unset_variable::RULE, unset_variable::check),
    (&ignored_due_date::RULE, ignored_due_date::check),
    (&status_never_set::RULE, status_never_set::check),
    (&unreachable_step::RULE, unreachable_step::check),
    (&dead_action::RULE, dead_action::check),
    (&dead_result::RULE, dead_result::check),
    (&script_non_ascii::RULE, script_non_ascii::check),
    (&script_boxed_argument::RULE, script_boxed_argument::check),
    (&ignored_attribute::RULE, ignored_attribute::check),
    (&duplicate_name::RULE, duplicate_name::check),
];

pub fn all() -> Vec<&'static Rule> {
    RULES.iter().map(|(rule, _)| *rule).collect()
}

fn apply(context: &RuleContext<'_>) -> Vec<Finding> {
    RULES.iter().flat_map(|(_, check)| check(context)).collect()
}

impl Checks for Workflow {
    fn apply_rules(self: Arc<Self>, diagnostics: &[SourceDiagnostic]) -> Vec<Finding> {
        apply(&RuleContext::new(&self, diagnostics, &Simulator::new(&self), None))
    }

    fn search(self: Arc<Self>, request: SearchRequest<'_>) -> SearchResult {
        let SearchRequest { diagnostics, options, on_findings } = request;
        let simulator = Simulator::new(&self);
        let findings_in = |runs: &Exploration| apply(&RuleContext::new(&self, diagnostics, &simulator, Some(runs)));
        let (program, annotations) = (simulator.program.clone(), self.annotations.clone());
        let is_muted = move |fault: &Fault| {
            reported_as(&program, fault).is_some_and(|(rule, key)| annotations.is_muted(key, rule.name))
        };
        let on_faults = on_findings.map(|on_findings| |runs: &Exploration| on_findings(findings_in(runs)));
        let runs = explore_to_faults(&simulator, options, Box::new(is_muted), on_faults.as_ref().map(|it| it as _));
        // Compiling and applying the rules take time too, even if the search is tiny.
        let cost = runs.total_states + 20 * self.steps.len() + 500;
        SearchResult { findings: findings_in(&runs), stats: runs.stats, cost }
    }

    /// A result has no id, so a rule is switched off for its action, split or join.
    fn mute_key(&self, key: Key) -> Key {
        match self.part(key) {
            Some(Part::Outcome(site, _)) => site.part().key(),
            _ => key,
        }
    }
}

/// The rule and the part for a fault at which the search ends a run, unless that rule is switched off there.
fn reported_as(program: &Program, fault: &Fault) -> Option<(&'static Rule, Key)> {
    Some(match *fault {
        Fault::JoinFiresEarly { join, .. } | Fault::JoinFiresOnOldData { join, .. } => {
            (&join_fires_early::RULE, program.joins[join].key)
        }
        Fault::JoinFiresTwice { join } => (&join_fires_twice::RULE, program.joins[join].key),
        Fault::AutoRepeats { action } => (&auto_repeats::RULE, program.actions[action].key),
        Fault::StepOpensTwice { step } => (&step_opens_twice::RULE, program.steps[step].key),
        _ => return None,
    })
}
