use super::prelude::*;
use super::status_never_set;

pub static RULE: Rule = Rule {
    name: "dead-action",
    severity: Severity::Warning,
    finds: "An action of a reachable step that is never available, to any caller with any inputs.",
    why: "Nobody will ever see it. Often its conditions contradict each other, or an automatic action always leaves the step first.",
    repair: "Correct its conditions, or delete it.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let (Some(runs), program) = (context.complete_search(), context.program) else { return Vec::new() };
    let mut explained = status_never_set::holders(context);
    explained.extend(runs.failing.iter().map(|action| program.actions[*action].key));
    let mut findings = Vec::new();
    for (index, step) in program.steps.iter().enumerate() {
        if !runs.is_entered[index] || is_stuck(context, runs, index) {
            continue;
        }
        for code in step.actions.iter().filter(|it| !runs.is_available[**it]).map(|it| &program.actions[*it]) {
            let shares_id = || program.actions.iter().any(|other| other.id == code.id && other.key != code.key);
            if explained.insert(code.key)
                && !shares_id()
                && let Some(Part::Action(_, action)) = context.workflow.part(code.key)
            {
                let guarded = code.restriction.is_some();
                let message = message!("dead-action", action = code.name, step = step.name, guarded = guarded);
                findings.push(with_fixes(RULE.at(code.key, message), action, context.workflow.dialect));
            }
        }
    }
    findings
}

/// Whether `deadlock` or `only-abandon` reports the whole step.
fn is_stuck(context: &RuleContext<'_>, runs: &Exploration, index: StepIndex) -> bool {
    let program = context.program;
    let is_here =
        |fault: &Fault| matches!(*fault, Fault::Deadlock { step } | Fault::OnlyAbandon { step, .. } if step == index);
    context.counterexamples().any(|it| is_here(&it.fault))
        && program.steps[index].actions.iter().all(|it| !runs.is_available[*it] || program.actions[*it].finish)
}

fn with_fixes(mut finding: Finding, action: &Action, dialect: Dialect) -> Finding {
    if let Some(group) = &action.restriction
        && group.members.len() > 1
        && dialect.combine(group) == Combine::And
    {
        let restriction = Some(Group { combine: Some(Combine::Or), ..group.clone() });
        let edit = Edit::SetAction(Action { restriction, ..action.clone() });
        finding = finding.with_trial_fix(message!("fix-any-condition"), edit);
    }
    finding.with_trial_fix(message!("fix-delete"), Edit::Delete(vec![action.key]))
}
