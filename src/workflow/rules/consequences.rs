//! Findings that follow from another one. They get its cause, so that the two are listed together.

use super::prelude::*;
use super::{dead_action, dead_result, join_never_fires, status_never_set, unreachable_step};

pub fn link(context: &RuleContext<'_>, findings: &mut [Finding]) {
    let is_of = |finding: &Finding, rules: &[&Rule]| rules.iter().any(|rule| rule.name == finding.rule.name);
    let mut blocked: FxHashMap<Key, usize> = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        if is_of(finding, &[&status_never_set::RULE, &dead_action::RULE, &dead_result::RULE]) {
            blocked.entry(finding.key).or_insert(index);
        }
    }
    if blocked.is_empty() {
        return;
    }
    // For each step, a finding on a way into it.
    let mut behind: FxHashMap<Key, usize> = FxHashMap::default();
    for outcome in &context.program.outcomes {
        if let Destination::Step(step) = outcome.destination
            && let Some(Part::Outcome(site, _)) = context.workflow.part(outcome.key)
            && let Some(root) = blocked.get(&outcome.key).or(blocked.get(&site.part().key()))
        {
            behind.entry(context.program.steps[step].key).or_insert(*root);
        }
    }
    for index in 0..findings.len() {
        let finding = &findings[index];
        let root = if is_of(finding, &[&unreachable_step::RULE]) {
            behind.get(&finding.key)
        } else {
            blocked.get(&finding.key).filter(|_| is_of(finding, &[&join_never_fires::RULE]))
        };
        if let Some(&root) = root {
            let Finding { cause, message, .. } = &mut findings[root];
            let cause = cause.get_or_insert_with(|| message.clone()).clone();
            findings[index].cause = Some(cause);
        }
    }
}
