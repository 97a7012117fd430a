use super::status_never_set;
use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::explore::Fault;
use crate::workflow::{Action, Combine, Edit, Group, Part};

pub static RULE: Rule = Rule {
    name: "dead-action",
    severity: Severity::Warning,
    finds: "An action of a reachable step that is never available, to any caller with any inputs.",
    why: "Nobody will ever see it. Often its conditions contradict each other, or an automatic action always leaves the step first.",
    repair: "Correct its conditions, or delete it.",
    check: Check::Workflow(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let (Some(runs), RuleContext { workflow, program, .. }) = (context.all_runs(), context) else { return Vec::new() };
    let mut explained = status_never_set::holders(context);
    explained.extend(runs.failing.iter().map(|action| program.actions[*action].key));
    let is_stuck = |step: usize| {
        context.counterexamples().any(|counterexample| matches!(counterexample.fault, Fault::Deadlock { step: it } | Fault::OnlyAbandon { step: it, .. } if it == step))
            && program.steps[step].actions.iter().all(|action| !runs.is_available[*action] || program.actions[*action].finish)
    };
    let mut findings = Vec::new();
    for step in (0..program.steps.len())
        .filter(|step| runs.is_entered[*step] && !is_stuck(*step))
        .map(|step| &program.steps[step])
    {
        for code in
            step.actions.iter().filter(|action| !runs.is_available[**action]).map(|action| &program.actions[*action])
        {
            let has_twin = || program.actions.iter().any(|other| other.id == code.id && other.key != code.key);
            let Some(Part::Action(_, action)) =
                workflow.part(code.key).filter(|_| explained.insert(code.key) && !has_twin())
            else {
                continue;
            };
            let mut finding = RULE.at(
                code.key,
                message!("dead-action", action = code.name, step = step.name, guarded = code.restriction.is_some()),
            );
            if let Some(group) = action
                .restriction
                .as_ref()
                .filter(|group| group.members.len() > 1 && workflow.dialect.combine(group) == Combine::And)
            {
                let loosened = Action {
                    restriction: Some(Group { combine: Some(Combine::Or), ..group.clone() }),
                    ..action.clone()
                };
                finding = finding.with_trial_fix(message!("fix-any-condition"), Edit::SetAction(loosened));
            }
            findings.push(finding.with_trial_fix(message!("fix-delete"), Edit::Delete(vec![code.key])));
        }
    }
    findings
}
