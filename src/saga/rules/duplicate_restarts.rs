use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-restarts",
    severity: Severity::Note,
    finds: "A duplicate of the starting message, arriving after the instance was deleted, starts the process again.",
    why: "The order is validated, charged and shipped a second time.",
    repair: "Keep finished instances for as long as a duplicate can come, or make the first step refuse a repeat.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::Restarts { event } = counterexample.fault else { return None };
        let message = message!("duplicate-restarts", event = context.event(event));
        Some(RULE.shown_by(counterexample, context.event_key(event), message))
    })
}
