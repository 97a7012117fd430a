use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "filter-gap",
    severity: Severity::Note,
    finds: "An event can match none of its filters and vanish. Not for complementary filters.",
    why: "It counts as handled, so there is no fault, no log entry and no change.",
    mend: "Close the gap, or add a handler for what is left.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let mut reported = BTreeSet::new();
    let report = |sighting: &Sighting| {
        let Fault::FilterGap { state, event } = sighting.fault else { return None };
        let key = Some(subject.handler_of(state, event)).filter(|key| reported.insert(*key))?;
        let finding = subject.shown(
            &RULE,
            sighting,
            key,
            message!("filter-gap", event = subject.event(event), state = subject.state(state)),
        );
        let (Some(filter), Some(Part::Statement(Statement::When(first)))) =
            (subject.opposite_filter(state, event), subject.saga.part(key))
        else {
            return Some(finding);
        };
        let activities = vec![Does::Log(format!("{} matched no filter", first.event)).into()];
        Some(finding.with_fix(
            message!("fix-log-the-rest"),
            Edit::Add(Statement::When(Handler {
                key: Key::fresh(),
                filter: Some(filter),
                activities,
                ..first.clone()
            })),
        ))
    };
    subject.sightings.iter().filter_map(report).collect()
}
