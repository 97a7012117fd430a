use super::prelude::*;
use crate::base::message::word;

pub static RULE: Rule = Rule {
    name: "gateway-chain",
    severity: Severity::Error,
    finds: "A result inside a split or join that points at another split or join.",
    why: "The engine loads this, but does not follow it: it tries to enter step 0 and fails, with the case half moved.",
    repair: "Put a step with an automatic action between the two.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let report = |(site, outcome): (Site<'_>, &Outcome)| {
        let target = outcome.target().filter(|_| !matches!(site, Site::Action(..)) && outcome.leads_to_gateway())?;
        let (name, kind) = (gateway(workflow, site.part().key()), target.identity().0);
        let finding = RULE.at(outcome.key, message!("gateway-chain", name = name, kind = kind));
        Some(finding.with_fix(message!("fix-step-between"), step_between(workflow, outcome, target)))
    };
    workflow.outcomes().filter_map(report).collect()
}

fn step_between(workflow: &Workflow, outcome: &Outcome, target: Target) -> Edit {
    let (step, key, (kind, id)) = (Key::fresh(), Key::fresh(), target.identity());
    let mut onward = Outcome { old_status: Some(FINISHED.into()), ..Outcome::default() };
    onward.set_target(Some(target));
    let action = Action { key, id: workflow.unused_id("action"), auto: true, ..Action::default() };
    Edit::All(vec![
        Edit::AddStep { key: step, name: message!("new-step-before", kind = word(kind), id = id) },
        Edit::AddAction { key, home: Home::Step(step), name: Message::default(), outcome: onward.key },
        Edit::SetAction(Action { otherwise: Some(onward), ..action }),
        Edit::Rename { key, name: message!("new-onward") },
        Edit::Connect { outcome: outcome.key, to: Some(step) },
    ])
}
