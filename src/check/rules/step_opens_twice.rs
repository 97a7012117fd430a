use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::message::message;
use crate::workflow::explore::{Fault, Place, Sighting};

pub static RULE: Rule = Rule {
    name: "step-opens-twice",
    severity: Severity::Warning,
    finds: "One step is current twice at once, as when a branch goes round its join.",
    why: "The task appears twice in people's lists, and everything after it happens twice.",
    mend: "Bring the branches together in a join before the step.",
    check: Check::Workflow(check),
};

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let mut doubled: Vec<(usize, &Sighting)> = subject
        .sightings()
        .filter_map(
            |sighting| if let Fault::StepOpensTwice { step } = sighting.fault { Some((step, sighting)) } else { None },
        )
        .collect();
    if doubled.is_empty() {
        return Vec::new();
    }
    // Once there are two of a branch, every step after it can open twice. Only the place where that starts is reported.
    let wiring = subject.wiring();
    let causes = subject.sightings().filter_map(|sighting| match sighting.fault {
        Fault::JoinFiresTwice { join } | Fault::JoinFiresEarly { join, .. } => {
            Some((Place::Join(join), sighting.run.len()))
        }
        Fault::Unbounded { step } => Some((Place::Step(step), 0)),
        _ => None,
    });
    let mut explained: Vec<_> = causes.map(|(place, length)| (wiring.reach([place], |_| true), length)).collect();
    doubled.sort_by_key(|(_, sighting)| (!sighting.is_sure, sighting.run.len()));
    doubled.retain(|(step, sighting)| {
        // A cause cannot explain a run that is shorter than its own.
        let is_new = !explained
            .iter()
            .any(|(after, length)| after.contains(&Place::Step(*step)) && *length <= sighting.run.len());
        explained.push((wiring.reach([Place::Step(*step)], |_| true), 0));
        is_new
    });
    let steps = &subject.program.steps;
    doubled
        .into_iter()
        .map(|(step, sighting)| {
            RULE.shown_by(sighting, steps[step].key, message!("step-opens-twice", step = steps[step].name))
        })
        .collect()
}
