use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unbounded",
    severity: Severity::Warning,
    finds: "Current steps can pile up without limit. The run ends after one repetition.",
    why: "Each time round a loop leaves one more open task behind. A global action does this too when several steps are current, because it then closes none.",
    repair: "Join the extra branch before the loop repeats, or guard the action that starts it.",
};

/// Once a step piles up, so can every step after it. Only the place where that starts is reported.
pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let growing = context.best_first(|fault| if let Fault::Unbounded { step } = *fault { Some(step) } else { None });
    let (mut findings, mut explained) = (Vec::new(), FxHashSet::default());
    for (index, counterexample) in growing {
        let last =
            counterexample.run.last().and_then(|last| context.program.actions.iter().find(|it| it.id == last.action));
        let Some(action) = last.filter(|_| !explained.contains(&Place::Step(index))) else { continue };
        explained.extend(context.wiring().reach([Place::Step(index)], |_| true));
        let step = &context.program.steps[index];
        let message = message!("unbounded", step = step.name, action = action.name);
        findings.push(RULE.shown_by(counterexample, step.key, message));
    }
    findings
}
