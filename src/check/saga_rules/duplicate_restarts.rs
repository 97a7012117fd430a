use super::prelude::*;

pub static RULE: Rule = Rule { name: "duplicate-restarts", severity: Severity::Note, check: Check::Saga(check) };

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
