use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "unbounded",
    severity: Severity::Warning,
    finds: "Current steps can pile up without limit. The run ends after one repetition.",
    why: "Each time round a loop leaves one more open task behind. A global action does this too when several steps are current, because it then closes none.",
    mend: "Join the extra branch before the loop repeats, or guard the action that starts it.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::Unbounded { step } = sighting.fault else { return None };
        let (step, last) = (&subject.program.steps[step], sighting.run.last()?);
        let action = subject.program.actions.iter().find(|action| action.id == last.action)?;
        Some(RULE.shown_by(sighting, step.key, message!("unbounded", step = step.name, action = action.name)))
    };
    subject.sightings().filter_map(report).collect()
}
