use rustc_hash::FxHashSet;

use crate::base::message::message;
use crate::notation::check::{Check, Finding, Rule, Severity};
use crate::workflow::rules::RuleContext;
use crate::workflow::explore::{Counterexample, Fault, Place};

pub static RULE: Rule = Rule {
    name: "unbounded",
    severity: Severity::Warning,
    finds: "Current steps can pile up without limit. The run ends after one repetition.",
    why: "Each time round a loop leaves one more open task behind. A global action does this too when several steps are current, because it then closes none.",
    repair: "Join the extra branch before the loop repeats, or guard the action that starts it.",
    check: Check::Workflow(check),
};

/// Once a step piles up, so can every step after it. Only the place where that starts is reported.
fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let pile = |counterexample: &Counterexample| {
        if let Fault::Unbounded { step } = counterexample.fault { Some(step) } else { None }
    };
    let mut piles: Vec<_> =
        context.counterexamples().filter_map(|counterexample| Some((pile(counterexample)?, counterexample))).collect();
    piles.sort_by_key(|(_, counterexample)| (!counterexample.is_sure, counterexample.run.len()));
    let (mut findings, mut explained) = (Vec::new(), FxHashSet::default());
    for (index, counterexample) in piles {
        let last =
            counterexample.run.last().and_then(|last| context.program.actions.iter().find(|it| it.id == last.action));
        let Some(action) = last.filter(|_| !explained.contains(&Place::Step(index))) else { continue };
        explained.extend(context.wiring().reach([Place::Step(index)], |_| true));
        let step = &context.program.steps[index];
        findings.push(RULE.shown_by(
            counterexample,
            step.key,
            message!("unbounded", step = step.name, action = action.name),
        ));
    }
    findings
}
