use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "leaves-end-state",
    severity: Severity::Warning,
    finds: "DuringAny moves an instance from a state with no way out of its own to another state, not Final.",
    why: "DuringAny also covers the states that you regard as the end, so a collected order can be cancelled.",
    repair: "Leave the end states out of the handler, and ignore the event there.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::LeavesEnd { statement, state, to } = counterexample.fault else { return None };
        let Part::Statement(Statement::When(handler)) = context.saga.part(statement)? else { return None };
        let message =
            message!("leaves-end-state", event = handler.event, state = context.state(state), to = context.state(to));
        let cells = [(state, context.program.event(&handler.event)?)];
        let finding = context.in_cells(RULE.shown_by(counterexample, statement, message), &cells);
        Some(finding.with_fix(message!("fix-ignore-there"), context.set_cells(cells, Cell::Logged)))
    })
}
