use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::engine::Stop;
use crate::workflow::explore::{Fault, Sighting};
use crate::workflow::{Action, Edit, Part};

pub static RULE: Rule = Rule {
    name: "auto-loop",
    severity: Severity::Error,
    finds: "Automatic actions that fire each other for ever. The run's last action starts the chain.",
    why: "The engine has no loop guard: it recurses until its stack overflows, after about 1,400 actions, and undoes nothing.",
    mend: "Make one of the actions manual, or give it a condition that comes to be false, such as a count of attempts.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::AutoLoop { action } = sighting.fault else { return None };
        let (_, Some(Stop::Endless(circle))) = super::replay(subject, sighting) else { return None };
        let Some(Part::Action(_, action)) = subject.workflow.part(subject.program.actions[action].key) else {
            return None;
        };
        let finding = RULE.shown_by(sighting, action.key, message!("auto-loop", circle = circle));
        Some(finding.with_trial_fix(
            message!("fix-manual", action = action.name),
            Edit::SetAction(Action { auto: false, ..action.clone() }),
        ))
    };
    subject.sightings().filter_map(report).collect()
}
