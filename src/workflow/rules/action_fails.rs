use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "action-fails",
    severity: Severity::Warning,
    finds: "An action on which the engine throws, whoever calls it, in a state that a case can reach.",
    why: "The engine undoes nothing, so the case is left half moved. A typical cause is jn.getStep(n).getStatus().equals(…) before step n has been entered.",
    repair: "Play the run: the simulator stops at the action and names the cause.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::ActionFails { action } = counterexample.fault else { return None };
        let action = &context.program.actions[action];
        let name = name_of(context.workflow, action.key);
        let message = message!("action-fails", action = name, cause = context.replay(counterexample).1?);
        Some(RULE.shown_by(counterexample, action.key, message))
    })
}
