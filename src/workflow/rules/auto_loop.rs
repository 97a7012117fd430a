use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "auto-loop",
    severity: Severity::Error,
    finds: "Automatic actions that fire each other for ever. The run's last action starts the chain.",
    why: "The engine has no loop guard: it recurses until its stack overflows, after about 1,400 actions, and undoes nothing.",
    repair: "Make one of the actions manual, or give it a condition that comes to be false, such as a count of attempts.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::AutoLoop { action } = counterexample.fault else { return None };
        let (_, Some(Stop::Endless(cycle))) = context.replay(counterexample) else { return None };
        let Part::Action(_, action) = context.workflow.part(context.program.actions[action].key)? else { return None };
        let finding = RULE.shown_by(counterexample, action.key, message!("auto-loop", circle = cycle));
        let edit = Edit::SetAction(Action { auto: false, ..action.clone() });
        Some(finding.with_trial_fix(message!("fix-manual", action = action.name), edit))
    })
}
