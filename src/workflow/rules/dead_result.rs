use super::prelude::*;
use super::status_never_set;
use crate::workflow::approval::When;

pub static RULE: Rule = Rule {
    name: "dead-result",
    severity: Severity::Warning,
    finds: "A conditional result that is never chosen.",
    why: "The first result whose conditions hold wins, so a narrow test after a wide one is never reached: more than 10000 after more than 1000.",
    repair: "Move it up, correct its conditions, or delete it.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let RuleContext { workflow, program, .. } = context;
    let Some(runs) = context.complete_search() else { return Vec::new() };
    let explained = status_never_set::holders(context);
    let mut findings = Vec::new();
    let taken = program.actions.iter().enumerate().filter(|(index, action)| {
        !runs.failing.contains(index) && action.outcomes().any(|outcome| runs.is_chosen[outcome])
    });
    for (_, action) in taken {
        for (place, index) in action.conditional.iter().enumerate() {
            let key = program.outcomes[*index].key;
            if runs.is_chosen[*index] || explained.contains(&key) {
                continue;
            }
            let Some(Part::Outcome(_, outcome)) = workflow.part(key) else { continue };
            let test = test_of(workflow, outcome);
            let name = name_of(workflow, key);
            let mut finding =
                RULE.at(key, message!("dead-result", action = name, test = test.cut(80), first = place == 0));
            if place > 0 {
                let edit = Edit::All(vec![Edit::Reorder { key, later: false }; place]);
                finding = finding.with_trial_fix(message!("fix-try-first"), edit);
            }
            findings.push(finding.with_trial_fix(message!("fix-delete"), Edit::Delete(vec![key])));
        }
    }
    findings
}

/// In the words of the fields, where it tests those.
fn test_of(workflow: &Workflow, outcome: &Outcome) -> Message {
    let approvals = workflow.approvals();
    let mut routes = approvals.tasks.iter().flat_map(|task| &task.routes);
    match routes.find(|route| route.key == outcome.key).map(|route| &route.when) {
        Some(When::Rule(rule)) => approvals.rule_words(rule),
        _ => outcome.conditions.as_ref().map(|group| describe::group(group, workflow.dialect)).unwrap_or_default(),
    }
}
