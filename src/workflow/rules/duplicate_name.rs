use rustc_hash::FxHashMap;

use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;

pub static RULE: Rule = Rule {
    name: "duplicate-name",
    severity: Severity::Note,
    finds: "Two steps with one name.",
    why: "The engine goes by ids and does not mind, but people cannot tell the two apart in a task list or a history.",
    repair: "Rename one of them.",
    check: Check::Workflow(check),
};

fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let mut first_with = FxHashMap::default();
    let named = workflow.steps.iter().filter(|step| !step.name.trim().is_empty());
    let repeats = named
        .map(|step| (*first_with.entry(step.name.trim()).or_insert(step), step))
        .filter(|(first, step)| first.key != step.key);
    repeats
        .map(|(first, step)| {
            RULE.at(step.key, message!("duplicate-name", name = step.name, first = first.id, second = step.id))
        })
        .collect()
}
