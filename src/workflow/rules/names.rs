//! What a finding calls a part. Many steps have an Approve, and splits and joins have only ids, so each goes by a step.

use super::prelude::*;

/// To stand in quotes, such as "Review › Approve" or "Join before Payment".
pub fn name_of(workflow: &Workflow, key: Key) -> Message {
    match workflow.part(key) {
        None => message!("whole-workflow"),
        Some(Part::Outcome(site, _)) => name_of_part(workflow, site.part()),
        Some(part) => name_of_part(workflow, part),
    }
}

fn name_of_part(workflow: &Workflow, part: Part<'_>) -> Message {
    match (part, neighbour(workflow, part)) {
        (Part::Action(Home::Step(step), action), _) => name_of(workflow, step) + " › " + describe::action(action),
        (_, Some((side, step))) => {
            message!("gateway-named", kind = part.identity().0, side = side, step = describe::step(step))
        }
        _ => describe::part(part),
    }
}

/// A split or a join at the start of a sentence, such as "The join before “Payment”".
pub fn gateway(workflow: &Workflow, key: Key) -> Message {
    match workflow.part(key).and_then(|part| Some((part.identity().0, neighbour(workflow, part)?))) {
        Some((kind, (side, step))) => {
            message!("gateway-subject", kind = kind, side = side, step = describe::step(step))
        }
        None => name_of(workflow, key),
    }
}

/// The step that a split or a join is known by, and on which side of it that stands.
fn neighbour<'a>(workflow: &'a Workflow, part: Part<'a>) -> Option<(&'static str, &'a Step)> {
    let before = |outcome: &Outcome| match outcome.target()? {
        Target::Step(id) => Some(("before", workflow.step(id)?)),
        Target::Split(_) | Target::Join(_) => None,
    };
    let after = || {
        let leads_here = |action: &Action| action.outcomes().any(|outcome| outcome.target() == Target::of(part));
        let step = workflow.steps.iter().find(|step| workflow.actions_of(step).any(leads_here))?;
        Some(("after", &**step))
    };
    match part {
        Part::Split(split) => after().or_else(|| split.branches.iter().find_map(before)),
        Part::Join(join) => join.outcome.as_ref().and_then(before).or_else(after),
        Part::Step(_) | Part::Action(..) | Part::Outcome(..) => None,
    }
}
