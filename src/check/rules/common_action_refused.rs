use rustc_hash::FxHashSet;

use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::engine::Stop;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "common-action-refused",
    severity: Severity::Warning,
    finds: "A common action that is offered in one current step and then refused, because an older current step has it too. The run ends in the refusal.",
    why: "The engine judges an action once, for the oldest step that has it. Whoever may act only in the younger step must wait until the older one is done.",
    mend: "Give each of the parallel steps an action of its own.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let mut reported = FxHashSet::default();
    let report = |sighting: &Sighting| {
        let Fault::CommonActionRefused { action, step } = sighting.fault else { return None };
        let (_, Some(Stop::JudgedElsewhere { name, .. })) = super::replay(subject, sighting) else { return None };
        let (action, step) = (&subject.program.actions[action], &subject.program.steps[step]);
        let message = message!("common-action-refused", action = action.name, step = step.name, judged = name);
        reported.insert(action.key).then(|| RULE.shown_by(sighting, action.key, message))
    };
    subject.sightings().filter_map(report).collect()
}
