use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "cannot-finish",
    severity: Severity::Error,
    finds: "A case that can move for ever but never complete, in a workflow that has an end step or an action that ends the case.",
    why: "Actions are on offer, so nothing looks wrong, yet none of them leads out.",
    mend: "Give one of the steps in the loop an action that leads on, or that ends the case.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::CannotFinish { steps } = &sighting.fault else { return None };
        let first = &subject.program.steps[*steps.first()?];
        Some(RULE.shown_by(
            sighting,
            first.key,
            message!("cannot-finish", step = first.name, circle = super::names(subject.program, steps.iter().copied())),
        ))
    };
    subject.sightings().filter_map(report).collect()
}
