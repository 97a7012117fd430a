use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "action-fails",
    severity: Severity::Warning,
    finds: "An action on which the engine throws, whoever calls it, in a state that a case can reach.",
    why: "The engine undoes nothing, so the case is left half moved. A typical cause is jn.getStep(n).getStatus().equals(…) before step n has been entered.",
    mend: "Play the run: the simulator stops at the action and names the cause.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::ActionFails { action } = sighting.fault else { return None };
        let action = &subject.program.actions[action];
        Some(RULE.shown_by(
            sighting,
            action.key,
            message!("action-fails", action = action.name, cause = super::replay(subject, sighting).1?),
        ))
    };
    subject.sightings().filter_map(report).collect()
}
