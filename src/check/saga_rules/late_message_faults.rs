use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "late-message-faults",
    severity: Severity::Note,
    finds: "A reply or a request's timeout faults after another event moved the instance out of the state that awaited it.",
    why: "The other service has done its work, such as taking a payment, and nobody undoes it.",
    mend: "Handle the late reply, with a refund if need be, or ignore it there.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::Late { state, event } = sighting.fault else { return None };
        let message = message!("late-message-faults", event = subject.event(event), state = subject.state(state));
        let finding = subject.shown(&RULE, sighting, subject.program.events[event].key, message);
        Some(finding.with_fix(message!("fix-ignore-there"), subject.setting([(state, event)], Cell::Logged)))
    };
    subject.sightings.iter().filter_map(report).collect()
}
