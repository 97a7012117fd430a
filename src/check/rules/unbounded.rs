use rustc_hash::FxHashSet;

use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Place, Sighting};

pub static RULE: Rule = Rule {
    name: "unbounded",
    severity: Severity::Warning,
    finds: "Current steps can pile up without limit. The run ends after one repetition.",
    why: "Each time round a loop leaves one more open task behind. A global action does this too when several steps are current, because it then closes none.",
    mend: "Join the extra branch before the loop repeats, or guard the action that starts it.",
    check: Check::Workflow(check),
};

/// Once a step piles up, so can every step after it. Only the place where that starts is reported.
fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let pile = |sighting: &Sighting| if let Fault::Unbounded { step } = sighting.fault { Some(step) } else { None };
    let mut piles: Vec<_> = subject.sightings().filter_map(|sighting| Some((pile(sighting)?, sighting))).collect();
    piles.sort_by_key(|(_, sighting)| (!sighting.is_sure, sighting.run.len()));
    let (mut findings, mut explained) = (Vec::new(), FxHashSet::default());
    for (index, sighting) in piles {
        let last = sighting.run.last().and_then(|last| subject.program.actions.iter().find(|it| it.id == last.action));
        let Some(action) = last.filter(|_| !explained.contains(&Place::Step(index))) else { continue };
        explained.extend(subject.wiring().reach([Place::Step(index)], |_| true));
        let step = &subject.program.steps[index];
        findings.push(RULE.shown_by(sighting, step.key, message!("unbounded", step = step.name, action = action.name)));
    }
    findings
}
