use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "common-action-refused",
    severity: Severity::Warning,
    finds: "A common action that is offered in one current step and then refused, because an older current step has it too. The run ends in the refusal.",
    why: "The engine judges an action once, for the oldest step that has it. Whoever may act only in the younger step must wait until the older one is done.",
    repair: "Give each of the parallel steps an action of its own.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let mut reported = FxHashSet::default();
    context.report_each(|counterexample| {
        let Fault::CommonActionRefused { action, step } = counterexample.fault else { return None };
        let (_, Some(Stop::JudgedElsewhere { name, .. })) = context.replay(counterexample) else { return None };
        let (action, step) = (&context.program.actions[action], &context.program.steps[step]);
        let message = message!("common-action-refused", action = action.name, step = step.name, judged = name);
        reported.insert(action.key).then(|| RULE.shown_by(counterexample, action.key, message))
    })
}
