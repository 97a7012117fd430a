//! Changing an id, and every place that names it.

use super::*;
use crate::workflow::builtin::Builtin;

pub fn renumber(workflow: &mut Workflow, key: Key, id: i32) -> Result {
    let part = workflow.part(key).ok_or(EditError::Gone)?;
    let (space, old) = part.identity();
    if id == old {
        return Ok(());
    }
    if workflow.parts().any(|other| other.identity() == (space, id)) {
        return Err(EditError::IdTaken(space, id));
    }
    if space != "action" && (id == 0 || id == SAME_STEP) {
        return Err(EditError::IdReserved(id));
    }
    // Of several with one id, the references belong to the one that the engine uses.
    let referred_to = match (part, Target::of(part)) {
        (Part::Action(Home::Common, _), _) => workflow.common_actions.iter().rfind(|it| it.id == old).map(|it| it.key),
        (_, None | Some(Target::Step(SAME_STEP))) => None,
        (_, Some(target)) => Some(workflow.targets()[&target].key()),
    };
    match part {
        Part::Step(_) => workflow.step_mut(key)?.id = id,
        Part::Split(_) => workflow.split_mut(key)?.id = id,
        Part::Join(_) => workflow.join_mut(key)?.id = id,
        Part::Action(..) | Part::Outcome(..) => workflow.action_mut(key)?.id = id,
    }
    match space {
        _ if referred_to != Some(key) => {}
        "split" => workflow.change_outcomes(|outcome| outcome.split == Some(old), |outcome| outcome.split = Some(id)),
        "join" => workflow.change_outcomes(|outcome| outcome.join == Some(old), |outcome| outcome.join = Some(id)),
        "step" => {
            workflow.change_outcomes(|outcome| outcome.step == Some(old), |outcome| outcome.step = Some(id));
            let new_id = |step| (step == old).then_some(id);
            let changed = workflow.calls().filter_map(|(key, call)| Some((key, with_steps_renumbered(call, new_id)?)));
            for (holder, call) in changed.collect::<Vec<_>>() {
                workflow.replace_call(holder, call)?;
            }
            let new_owner = |outcome: &Outcome| outcome.owner.as_deref().map(|it| approval::renumbered(it, &new_id));
            workflow.change_outcomes(|it| new_owner(it) != it.owner, |outcome| outcome.owner = new_owner(outcome));
            for step in &mut workflow.steps {
                if let Some(meta) = approval::renumber_meta(&step.meta, &new_id) {
                    Arc::make_mut(step).meta = meta;
                }
            }
        }
        _ => {
            let is_old = |used: &CommonUse| used.id == Some(old);
            for step in workflow.steps.iter_mut().filter(|step| step.common_actions.iter().any(is_old)) {
                for used in Arc::make_mut(step).common_actions.iter_mut().filter(|used| is_old(used)) {
                    used.id = Some(id);
                }
            }
        }
    }
    Ok(())
}

/// `None` if the call names no step that `new_id` changes.
pub fn with_steps_renumbered(call: &Call, new_id: impl Fn(i32) -> Option<i32>) -> Option<Call> {
    let renumber = |number: &str| match number.trim().parse().ok().and_then(&new_id) {
        Some(new) => number.replace(number.trim(), &new.to_string()),
        None => number.to_owned(),
    };
    // Zero as a `stepId` means any step.
    let in_list = |number: &str| if number.trim() == "0" { number.to_owned() } else { renumber(number) };
    let names_steps =
        Builtin::of(call).is_some() || oswf::translate(call).is_some_and(|classic| Builtin::of(&classic).is_some());
    let mut changed = call.clone();
    for arg in &mut changed.args {
        match arg.name.as_str() {
            "stepId" if names_steps => arg.value = arg.value.split(',').map(in_list).collect::<Vec<_>>().join(","),
            "script" => {
                for method in ["getStep", "joinSteps.get", "joinSteps.getAll"] {
                    arg.value = rewrite_arguments(&arg.value, method, renumber);
                }
                arg.value = approval::renumbered(&arg.value, &new_id);
            }
            _ => {}
        }
    }
    (changed != *call).then_some(changed)
}

/// Works on the text, so that the script keeps its own spacing and comments.
fn rewrite_arguments(script: &str, method: &str, rewrite: impl Fn(&str) -> String) -> String {
    let pieces = script.split(method).enumerate().map(|(index, piece)| {
        let call = piece.split_once('(').filter(|(space, _)| index > 0 && space.trim().is_empty());
        match call.and_then(|(space, rest)| Some((space, rest.split_once(')')?))) {
            Some((space, (argument, rest))) => format!("{space}({}){rest}", rewrite(argument)),
            None => piece.to_owned(),
        }
    });
    pieces.collect::<Vec<_>>().join(method)
}
