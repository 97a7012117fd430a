use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "late-message-faults",
    severity: Severity::Note,
    finds: "A reply or a request's timeout faults after another event moved the instance out of the state that awaited it.",
    why: "The other service has done its work, such as taking a payment, and nobody undoes it.",
    repair: "Handle the late reply, with a refund if need be, or ignore it there.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::Late { state, event } = counterexample.fault else { return None };
        let message = message!("late-message-faults", event = context.event(event), state = context.state(state));
        let finding = RULE.shown_by(counterexample, context.event_key(event), message);
        let finding = context.in_cells(finding, &[(state, event)]);
        Some(finding.with_fix(message!("fix-ignore-there"), context.set_cells([(state, event)], Cell::Logged)))
    })
}
