//! Wiring a result to a node.

use super::*;

pub fn connect(workflow: &mut Workflow, key: Key, to: Option<Key>) -> Result {
    let Some(Part::Outcome(site, old)) = workflow.part(key) else { return Err(EditError::Gone) };
    let target = to.map(|to| workflow.part(to).and_then(Target::of).ok_or(EditError::NotATarget)).transpose()?;
    let is_gateway = matches!(target, Some(Target::Split(_) | Target::Join(_)));
    match (site, target) {
        _ if target == old.target() => return Ok(()),
        (Site::Split(_) | Site::Join(_), _) if is_gateway => return Err(EditError::GatewayChain),
        (Site::Action(Home::Initial, _), Some(Target::Join(_))) => return Err(EditError::StartAtJoin),
        _ => {}
    }
    let usual_status = if matches!(site, Site::Action(Home::Initial, _)) { UNDERWAY } else { QUEUED };
    let outcome = workflow.outcome_mut(key)?;
    outcome.set_target(target);
    if is_gateway {
        // The engine ignores it there. A status of the user's own stays, and the checker points it out.
        outcome.status.take_if(|status| status == usual_status);
    } else if target.is_some() && outcome.status.as_deref().is_none_or(str::is_empty) {
        outcome.status = Some(usual_status.into());
    }
    Ok(())
}

pub fn follow(workflow: &mut Workflow, key: Key, like: Key) -> Result {
    let Some(Part::Outcome(site, model)) = workflow.part(like) else { return Err(EditError::Gone) };
    let Outcome { status, owner, due_date, .. } = model.clone();
    let to = match (site, model.target()) {
        (Site::Action(Home::Step(step), _), Some(Target::Step(SAME_STEP))) => Some(step),
        (_, target) => workflow.nodes().find(|node| Target::of(*node) == target).map(Part::key),
    };
    let opens_a_step = !model.leads_to_gateway();
    connect(workflow, key, to)?;
    let outcome = workflow.outcome_mut(key)?;
    (outcome.owner, outcome.due_date) = (owner.filter(|_| opens_a_step), due_date.filter(|_| opens_a_step));
    outcome.status = status.or(outcome.status.take()).filter(|_| opens_a_step);
    Ok(())
}
