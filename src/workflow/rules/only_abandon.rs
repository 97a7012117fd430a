use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "only-abandon",
    severity: Severity::Warning,
    finds: "A case that is stuck, or can only go round, but for an action that abandons it: one with a name such as Cancel, or a global or common one that ends the case where the design has another end.",
    why: "Something is still on offer, so the case does not look stuck, yet it can never be brought to its proper end.",
    repair: "Compare the conditions of the step's actions with the status, owner and data that the case arrives with.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::OnlyAbandon { step, action, .. } = counterexample.fault else { return None };
        let (code, action) = (&context.program.steps[step], &context.program.actions[action]);
        let message = message!("only-abandon", step = code.name, action = action.name);
        let stuck = super::deadlock::report(context, counterexample, step);
        let (cause, fixes) = stuck.map(|stuck| (stuck.cause, stuck.fixes)).unwrap_or_default();
        Some(Finding { cause, fixes, ..RULE.shown_by(counterexample, code.key, message) })
    })
}
