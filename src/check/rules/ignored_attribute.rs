use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::{Edit, Outcome, Site, Target, describe};

pub static RULE: Rule = Rule { name: "ignored-attribute", severity: Severity::Note, check: Check::Workflow(check) };

fn check(Subject { workflow, .. }: &Subject<'_>) -> Vec<Finding> {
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
        let message = message!(
            "ignored-attribute",
            name = describe::part(site.part()),
            fields = fields,
            value = value,
            reason = reason
        );
        Some(RULE.at(outcome.key, message).with_fix(
            message!("fix-remove"),
            Edit::SetOutcome(Outcome { status: None, owner: None, ..outcome.clone() }),
        ))
    };
    workflow.outcomes().filter_map(report).collect()
}
