use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "join-fires-early",
    severity: Severity::Warning,
    finds: "A join fires on a record from an earlier round while that branch is still under way.",
    why: "A join reads all of history, which has no notion of rounds. After a send-back, a branch that has not yet come to its last step is represented by the round before.",
    mend: "Make each branch one step, whose current record then hides the old one, or have the join test case data that the split resets.",
    check: Check::Workflow(check),
};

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
