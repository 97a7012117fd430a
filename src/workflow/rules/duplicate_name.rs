use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-name",
    severity: Severity::Note,
    finds: "Two steps with one name.",
    why: "The engine goes by ids and does not mind, but people cannot tell the two apart in a task list or a history.",
    repair: "Rename one of them.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let (mut first_with, mut findings) = (FxHashMap::default(), Vec::new());
    for step in workflow.steps.iter().filter(|step| !step.name.trim().is_empty()) {
        let first = *first_with.entry(step.name.trim()).or_insert(step);
        if first.key != step.key {
            findings.push(RULE.at(step.key, message!("duplicate-name", name = step.name)));
        }
    }
    findings
}
