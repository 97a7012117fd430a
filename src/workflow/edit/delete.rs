//! Removing elements, and what refers to them.

use rustc_hash::FxHashSet;

use super::*;

pub fn delete(workflow: &mut Workflow, keys: &[Key]) {
    let deleted: FxHashSet<Key> = keys.iter().copied().collect();
    let (nodes, mut dangling): (FxHashSet<Key>, FxHashSet<Target>) = (workflow.nodes())
        .filter(|node| deleted.contains(&node.key()))
        .filter_map(|node| Some((node.key(), Target::of(node)?)))
        .unzip();
    let deleted_common = workflow.common_actions.iter().filter(|action| deleted.contains(&action.key));
    let mut lost_common: Vec<i32> = deleted_common.map(|action| action.id).collect();
    let inner: Vec<Key> = keys.iter().copied().filter(|key| !nodes.contains(key)).collect();

    workflow.steps.retain(|step| !deleted.contains(&step.key));
    workflow.splits.retain(|split| !deleted.contains(&split.key));
    workflow.joins.retain(|join| !deleted.contains(&join.key));
    if deleted.contains(&Key::ANYWHERE) {
        workflow.global_actions.clear();
    }
    for key in inner {
        remove_inner_part(workflow, key);
    }

    lost_common.retain(|id| workflow.common_actions.iter().all(|action| action.id != *id));
    let is_lost = |used: &CommonUse| deleted.contains(&used.key) || used.id.is_some_and(|id| lost_common.contains(&id));
    for step in workflow.steps.iter_mut().filter(|step| step.common_actions.iter().any(is_lost)) {
        Arc::make_mut(step).common_actions.retain(|used| !is_lost(used));
    }

    // Where an id was repeated, its references pass to the node that is left.
    dangling.remove(&Target::Step(SAME_STEP));
    for target in workflow.nodes().filter_map(Target::of) {
        dangling.remove(&target);
    }
    let dangles = |outcome: &Outcome| outcome.target().is_some_and(|target| dangling.contains(&target));
    for split in workflow.splits.iter_mut().filter(|split| split.branches.iter().any(dangles)) {
        Arc::make_mut(split).branches.retain(|branch| !dangles(branch));
    }
    workflow.change_outcomes(dangles, |outcome| outcome.set_target(None));
    remove_annotations(workflow, &deleted);
}

/// An unconditional result is required, so it is only unwired.
fn remove_inner_part(workflow: &mut Workflow, key: Key) -> Option<()> {
    match workflow.part(key)? {
        Part::Action(home, _) => workflow.home_mut(home).ok()?.retain(|action| action.key != key),
        Part::Outcome(Site::Split(&Split { key: split, .. }), _) => {
            workflow.split_mut(split).ok()?.branches.retain(|branch| branch.key != key)
        }
        Part::Outcome(Site::Action(_, action), _) if action.conditional.iter().any(|outcome| outcome.key == key) => {
            let action = action.key;
            workflow.action_mut(action).ok()?.conditional.retain(|outcome| outcome.key != key);
        }
        _ => workflow.outcome_mut(key).ok()?.set_target(None),
    }
    Some(())
}

fn remove_annotations(workflow: &mut Workflow, deleted: &FxHashSet<Key>) {
    let exists = |key: Key| [Key::DOCUMENT, Key::START, Key::ANYWHERE].contains(&key) || workflow.part(key).is_some();
    let muted = workflow.annotations.muted.iter().filter(|(key, _)| exists(*key)).cloned().collect();
    let annotations = Arc::make_mut(&mut workflow.annotations);
    annotations.muted = muted;
    for key in deleted {
        annotations.positions.remove(key);
    }
    annotations.notes.retain(|note| !deleted.contains(&note.key));
    annotations.bends.retain(|link, _| !deleted.contains(&link.from) && !deleted.contains(&link.to));
}
