use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Sighting};

pub static RULE: Rule = Rule {
    name: "only-abandon",
    severity: Severity::Warning,
    finds: "A case that is stuck, or can only go round, but for an action that abandons it: one with a name such as Cancel, or a global or common one that ends the case where the design has another end.",
    why: "Something is still on offer, so the case does not look stuck, yet it can never be brought to its proper end.",
    mend: "Compare the conditions of the step's actions with the status, owner and data that the case arrives with.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::OnlyAbandon { step, action, .. } = sighting.fault else { return None };
        let (code, action) = (&subject.program.steps[step], &subject.program.actions[action]);
        let finding =
            RULE.shown_by(sighting, code.key, message!("only-abandon", step = code.name, action = action.name));
        let fixes = super::deadlock::report(subject, sighting, step).map(|stuck| stuck.fixes).unwrap_or_default();
        Some(Finding { fixes, ..finding })
    };
    subject.sightings().filter_map(report).collect()
}
