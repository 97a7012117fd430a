use super::prelude::*;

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
        let (name, mut cause) = (|| name_of(workflow, outcome.key), None);
        let message = match outcome.target() {
            None | Some(Target::Step(_)) if site.finishes() => continue,
            None => message!("no-target", name = name()),
            Some(Target::Step(SAME_STEP)) if has_step_to_stay_in(site, outcome) => continue,
            Some(Target::Step(SAME_STEP)) => message!("nowhere-to-stay", name = name()),
            Some(target) if !targets.contains_key(&target) => {
                let (kind, id) = target.identity();
                cause = Some(message!("cause-missing-target", kind = kind, id = id));
                message!("unknown-target", name = name(), kind = kind, id = id)
            }
            Some(Target::Join(_)) if matches!(site, Site::Action(Home::Initial, _)) => {
                message!("starts-at-join", name = name())
            }
            Some(_) => continue,
        };
        let finding = Finding { cause, ..RULE.at(outcome.key, message) };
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
