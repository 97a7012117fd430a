use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-faults",
    severity: Severity::Note,
    finds: "A redelivered message faults. A second start with the same id is a duplicate.",
    why: "Brokers deliver at least once, so sooner or later it happens.",
    mend: "Ignore the event in just the later states.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::Duplicate { event, cells } = &sighting.fault else { return None };
        let message = message!(
            "duplicate-faults",
            event = subject.event(*event),
            states = subject.states(cells.iter().map(|(state, _)| *state))
        );
        let finding = subject.shown(&RULE, sighting, subject.program.events[*event].key, message);
        Some(finding.with_fix(message!("fix-ignore-later"), subject.setting(cells.iter().copied(), Cell::Ignored)))
    };
    subject.sightings.iter().filter_map(report).collect()
}
