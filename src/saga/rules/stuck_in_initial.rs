use super::prelude::*;
use super::references::lacks_declaration;

pub static RULE: Rule = Rule {
    name: "stuck-in-initial",
    severity: Severity::Warning,
    finds: "A starting event, an ignored one included, can store an instance that stays in Initial.",
    why: "The instance is created before any filter is tried, so the repository fills with instances that never started.",
    repair: "Make every way through the handler end in a transition or in Finalize.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    if lacks_declaration(context) {
        return Vec::new();
    }
    context.report_each(|counterexample| {
        let Fault::StuckInInitial { event } = counterexample.fault else { return None };
        let (name, program) = (context.event(event), context.program);
        let message = message!("stuck-in-initial", event = name);
        let finding = RULE.shown_by(counterexample, context.handler_of(INITIAL_STATE, event), message);
        Some(match (program.reaction(INITIAL_STATE, event), context.opposite_filter(INITIAL_STATE, event)) {
            (Reaction::Ignores { .. }, _) => finding
                .with_fix(message!("fix-do-not-start"), context.set_cells([(INITIAL_STATE, event)], Cell::Faults)),
            (_, Some(filter)) => {
                let handler = Handler { filter: Some(filter), ..Handler::new(INITIAL, name, [ActivityKind::Finalize]) };
                finding.with_fix(message!("fix-otherwise-finalize"), Edit::Add(Statement::When(handler)))
            }
            _ => finding,
        })
    })
}
