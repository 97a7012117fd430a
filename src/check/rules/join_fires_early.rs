use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule { name: "join-fires-early", severity: Severity::Warning, check: Check::Workflow(check) };

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::JoinFiresEarly { join, step } = sighting.fault else { return None };
        let join = &subject.program.joins[join];
        Some(RULE.shown_by(
            sighting,
            join.key,
            message!("join-fires-early", join = join.id, step = subject.program.steps[step].name),
        ))
    };
    subject.sightings().filter_map(report).collect()
}
