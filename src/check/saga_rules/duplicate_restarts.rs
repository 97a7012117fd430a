use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-restarts",
    severity: Severity::Note,
    finds: "A duplicate of the starting message, arriving after the instance was deleted, starts the process again.",
    why: "The order is validated, charged and shipped a second time.",
    mend: "Keep finished instances for as long as a duplicate can come, or make the first step refuse a repeat.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::Restarts { event } = sighting.fault else { return None };
        Some(subject.shown(
            &RULE,
            sighting,
            subject.program.events[event].key,
            message!("duplicate-restarts", event = subject.event(event)),
        ))
    };
    subject.sightings.iter().filter_map(report).collect()
}
