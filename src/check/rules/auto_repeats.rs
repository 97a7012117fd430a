use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "auto-repeats",
    severity: Severity::Warning,
    finds: "An automatic action with conditions that runs once too often, because it stays in its step while several steps are current.",
    why: "The engine remembers that the action was available and runs it again, this time for no step. That throws, or opens the step a second time.",
    mend: "Let the action lead to another step, or give the step its status and owner on the way in.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::AutoRepeats { action } = sighting.fault else { return None };
        let (action, throws) = (&subject.program.actions[action], super::replay(subject, sighting).1.is_some());
        Some(RULE.shown_by(sighting, action.key, message!("auto-repeats", action = action.name, throws = throws)))
    };
    subject.sightings().filter_map(report).collect()
}
