use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "leaves-end-state",
    severity: Severity::Warning,
    finds: "DuringAny moves an instance from a state with no way out of its own to another state, not Final.",
    why: "DuringAny also covers the states that you regard as the end, so a collected order can be cancelled.",
    mend: "Leave the end states out of the handler, and ignore the event there.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let report = |sighting: &Sighting| {
        let Fault::LeavesEnd { statement, state, to } = sighting.fault else { return None };
        let Part::Statement(Statement::When(handler)) = subject.saga.part(statement)? else { return None };
        let message =
            message!("leaves-end-state", event = handler.event, state = subject.state(state), to = subject.state(to));
        let edit = subject.setting([(state, subject.program.event(&handler.event)?)], Cell::Logged);
        Some(subject.shown(&RULE, sighting, statement, message).with_fix(message!("fix-ignore-there"), edit))
    };
    subject.sightings.iter().filter_map(report).collect()
}
