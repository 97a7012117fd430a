use super::prelude::*;
use crate::base::message::Language;

pub static RULE: Rule = Rule {
    name: "unknown-target",
    severity: Severity::Error,
    finds: "A result that leads nowhere, or to a step, split or join that does not exist; a reference to a missing common action; step=\"-1\" where there is no step to stay in.",
    why: "The engine loads most of these without a word, and fails only when a case gets there.",
    repair: "Drag a wire from the result's pin to where it should lead, or let its action end the case.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let targets = workflow.targets();
    let starts: FxHashSet<Target> =
        workflow.initial_actions.iter().flat_map(|action| action.outcomes()).filter_map(Outcome::target).collect();
    let has_step_to_stay_in = |site: Site<'_>, outcome: &Outcome| match site {
        Site::Action(home, _) => home != Home::Initial,
        Site::Split(split) => split.branches[0].key == outcome.key && !starts.contains(&Target::Split(split.id)),
        Site::Join(_) => false,
    };
    let mut findings = Vec::new();
    for (site, outcome) in workflow.outcomes() {
        let name = || site_name(workflow, site);
        let message = match outcome.target() {
            None | Some(Target::Step(_)) if site.finishes() => continue,
            None => message!("no-target", name = name()),
            Some(Target::Step(SAME_STEP)) if has_step_to_stay_in(site, outcome) => continue,
            Some(Target::Step(SAME_STEP)) => message!("nowhere-to-stay", name = name()),
            Some(target) if !targets.contains_key(&target) => {
                message!("unknown-target", name = name(), kind = target.identity().0, id = target.identity().1)
            }
            Some(Target::Join(id)) if matches!(site, Site::Action(Home::Initial, _)) => {
                message!("starts-at-join", name = name(), id = id)
            }
            Some(_) => continue,
        };
        let finding = RULE.at(outcome.key, message);
        findings.push(match (site, workflow.steps.first()) {
            (Site::Action(Home::Initial, _), Some(first)) => {
                let edit = Edit::Connect { outcome: outcome.key, to: Some(first.key) };
                finding.with_fix(message!("fix-start-in", step = describe::step(first)), edit)
            }
            (Site::Action(Home::Step(_) | Home::Common | Home::Global, action), _)
                if outcome.target().is_none() && action.conditional.is_empty() =>
            {
                let finishing = Edit::SetAction(Action { finish: true, ..action.clone() });
                finding
                    .with_fix(message!("fix-finish", action = describe::action(action)), finishing)
                    .with_fix(message!("fix-delete"), Edit::Delete(vec![action.key]))
            }
            _ => finding,
        });
    }
    for step in &workflow.steps {
        for used in step.common_actions.iter().filter(|used| workflow.common_action(used).is_none()) {
            let id = used.id.map_or_else(|| "?".to_owned(), |id| id.to_string());
            let message = message!("unknown-common-action", step = describe::step(step), id = id);
            let finding = RULE.at(step.key, message).pointing_at(used.key);
            findings.push(finding.with_fix(message!("fix-remove-reference"), Edit::Delete(vec![used.key])));
        }
    }
    findings
}

/// Every action that the editor adds has the same name, so such an action is named with its step.
fn site_name(workflow: &Workflow, site: Site<'_>) -> Message {
    let is_default = |name: &str| Language::ALL.iter().any(|language| language.label(id!("new-onward")) == name);
    match site {
        Site::Action(Home::Step(step), action) if is_default(&action.name) => {
            name_of(workflow, step) + " › " + &action.name
        }
        _ => describe::part(site.part()),
    }
}
