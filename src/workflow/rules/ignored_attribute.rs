use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "ignored-attribute",
    severity: Severity::Note,
    finds: "A status or an owner on a result that enters no step: one that leads to a split or join, or whose action ends the case.",
    why: "The engine never uses it, so nobody gets the task or the status that the author had in mind.",
    repair: "Set it on the results of the split or join instead, or remove it.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let report = |(site, outcome): (Site<'_>, &Outcome)| {
        let reason = match (site, outcome.target()) {
            (Site::Split(_) | Site::Join(_), _) => return None,
            (_, Some(target @ (Target::Split(_) | Target::Join(_)))) => target.identity().0,
            _ => site.finishes().then_some("finish")?,
        };
        let given = |value: &Option<String>| value.clone().filter(|value| !value.is_empty());
        let (fields, value) = match (given(&outcome.status), given(&outcome.owner)) {
            (Some(status), Some(_)) => ("both", status),
            (Some(status), None) => ("status", status),
            (None, owner) => ("owner", owner?),
        };
        let name = name_of(workflow, outcome.key);
        let message = message!("ignored-attribute", name = name, fields = fields, value = value, reason = reason);
        let edit = Edit::SetOutcome(Outcome { status: None, owner: None, ..outcome.clone() });
        Some(RULE.at(outcome.key, message).with_fix(message!("fix-remove"), edit))
    };
    workflow.outcomes().filter_map(report).collect()
}
