use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "auto-repeats",
    severity: Severity::Warning,
    finds: "An automatic action with conditions that runs once too often, because it stays in its step while several steps are current.",
    why: "The engine remembers that the action was available and runs it again, this time for no step. That throws, or opens the step a second time.",
    repair: "Let the action lead to another step, or give the step its status and owner on the way in.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::AutoRepeats { action } = counterexample.fault else { return None };
        let (action, throws) = (&context.program.actions[action], context.replay(counterexample).1.is_some());
        let message = message!("auto-repeats", action = name_of(context.workflow, action.key), throws = throws);
        Some(RULE.shown_by(counterexample, action.key, message))
    })
}
