//! The rules for workflows. Each has a file here, its name in `register_rules!` and an example in `examples/`.

mod action_fails;
mod auto_loop;
mod auto_repeats;
mod cannot_finish;
mod common_action_refused;
mod consequences;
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
mod names;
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
use crate::notation::check::{Checks, SearchRequest, SearchResult, register_rules};
use crate::workflow::explore::explore_to_faults;
use crate::workflow::simulation::Simulator;

/// The imports that most rules need.
mod prelude {
    pub(super) use std::collections::BTreeSet;

    pub(super) use rustc_hash::{FxHashMap, FxHashSet};

    pub(super) use super::context::{RuleContext, trace};
    pub(super) use super::names::{gateway, name_of};
    pub(super) use crate::base::diagnostic::{FixKind, SourceDiagnostic};
    pub(super) use crate::base::key::Key;
    pub(super) use crate::base::message::{Message, id, message};
    pub(super) use crate::notation::check::{Finding, MAX_LISTED_NAMES, Rule, Severity};
    pub(super) use crate::workflow::engine::{
        ActionIndex, CallIndex, Code, Destination, Guard, JoinIndex, OutcomeIndex, Program, StepIndex, Stop, Symbol,
        Text, TraceEvent,
    };
    pub(super) use crate::workflow::explore::{Counterexample, Exploration, Fault, Place, Wiring};
    pub(super) use crate::workflow::join_rule::Quorum;
    pub(super) use crate::workflow::*;
}

// Findings of one severity are listed in this order.
register_rules! {
    duplicate_id, unknown_target, gateway_chain, engine_rejects, script_syntax, missing_code, auto_loop, deadlock,
    cannot_finish, join_never_fires, only_abandon, join_fires_early, join_fires_twice, step_opens_twice, unbounded,
    action_fails, auto_repeats, common_action_refused, unset_variable, ignored_due_date, status_never_set,
    unreachable_step, dead_action, dead_result, script_non_ascii, script_boxed_argument, ignored_attribute,
    duplicate_name,
}

impl Checks for Workflow {
    fn apply_rules(self: Arc<Self>, diagnostics: &[SourceDiagnostic]) -> Vec<Finding> {
        findings(&RuleContext::new(&self, diagnostics, &Simulator::new(&self), None))
    }

    fn search(self: Arc<Self>, request: SearchRequest<'_>) -> SearchResult {
        let SearchRequest { diagnostics, options, on_findings } = request;
        let simulator = Simulator::new(&self);
        let findings_in = |runs: &Exploration| findings(&RuleContext::new(&self, diagnostics, &simulator, Some(runs)));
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

fn findings(context: &RuleContext<'_>) -> Vec<Finding> {
    let mut findings = apply(context);
    consequences::link(context, &mut findings);
    findings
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
