use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "cannot-finish",
    severity: Severity::Error,
    finds: "A case that can move for ever but never complete, in a workflow that has an end step or an action that ends the case.",
    why: "Actions are on offer, so nothing looks wrong, yet none of them leads out.",
    repair: "Give one of the steps in the loop an action that leads on, or that ends the case.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::CannotFinish { steps } = &counterexample.fault else { return None };
        let first = &context.program.steps[*steps.first()?];
        let message = message!("cannot-finish", step = first.name, circle = context.step_names(steps.iter().copied()));
        Some(RULE.shown_by(counterexample, first.key, message))
    })
}
