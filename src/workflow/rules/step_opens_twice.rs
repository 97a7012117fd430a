use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "step-opens-twice",
    severity: Severity::Warning,
    finds: "One step is current twice at once, as when a branch goes round its join.",
    why: "The task appears twice in people's lists, and everything after it happens twice.",
    repair: "Bring the branches together in a join before the step.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let doubled =
        context.best_first(|fault| if let Fault::StepOpensTwice { step } = *fault { Some(step) } else { None });
    if doubled.is_empty() {
        return Vec::new();
    }
    // Once there are two of a branch, every step after it can open twice. Only the place where that starts is reported.
    let wiring = context.wiring();
    let causes = context.counterexamples().filter_map(|it| match it.fault {
        Fault::JoinFiresTwice { join } | Fault::JoinFiresEarly { join, .. } => Some((Place::Join(join), it.run.len())),
        Fault::Unbounded { step } => Some((Place::Step(step), 0)),
        _ => None,
    });
    let mut explained: Vec<_> = causes.map(|(place, length)| (wiring.reach([place], |_| true), length)).collect();
    let mut findings = Vec::new();
    for (index, counterexample) in doubled {
        let (place, step) = (Place::Step(index), &context.program.steps[index]);
        // A cause cannot explain a run that is shorter than its own.
        if !explained.iter().any(|(after, length)| after.contains(&place) && *length <= counterexample.run.len()) {
            findings.push(RULE.shown_by(counterexample, step.key, message!("step-opens-twice", step = step.name)));
        }
        explained.push((wiring.reach([place], |_| true), 0));
    }
    findings
}
