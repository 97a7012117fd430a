use super::prelude::*;
use super::start_up_failure::lacks_declaration;

pub static RULE: Rule = Rule {
    name: "stuck-in-initial",
    severity: Severity::Warning,
    finds: "A starting event, an ignored one included, can store an instance that stays in Initial.",
    why: "The instance is created before any filter is tried, so the repository fills with instances that never started.",
    mend: "Make every way through the handler end in a transition or in Finalize.",
    check: Check::Saga(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    if lacks_declaration(subject) {
        return Vec::new();
    }
    let report = |sighting: &Sighting| {
        let Fault::StuckInInitial { event } = sighting.fault else { return None };
        let (name, program) = (subject.event(event), subject.program);
        let finding = subject.shown(
            &RULE,
            sighting,
            subject.handler_of(INITIAL_STATE, event),
            message!("stuck-in-initial", event = name),
        );
        Some(match (program.reaction(INITIAL_STATE, event), subject.opposite_filter(INITIAL_STATE, event)) {
            (Reaction::Ignores { .. }, _) => {
                finding.with_fix(message!("fix-do-not-start"), subject.setting([(INITIAL_STATE, event)], Cell::Faults))
            }
            (_, Some(filter)) => finding.with_fix(
                message!("fix-otherwise-finalize"),
                Edit::Add(Statement::When(Handler {
                    filter: Some(filter),
                    ..Handler::new(INITIAL, name, [Does::Finalize])
                })),
            ),
            _ => finding,
        })
    };
    subject.sightings.iter().filter_map(report).collect()
}
