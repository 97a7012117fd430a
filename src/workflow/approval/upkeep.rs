//! Keeps owners, due dates, recalls and countersigns true through plain edits, which know nothing of them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::read::read;
use super::scripts::{self, COUNTERSIGN_META, SIGNERS_META, STEP_META};
use super::write::{Rewrite, wires};
use super::{ActionKind, Approvals, Countersign, Signing, Task, TaskAction, Who};
use crate::base::key::Key;
use crate::base::message::Language;
use crate::workflow::edit::delete;
use crate::workflow::{EditError, Home, Outcome, Part, SAME_STEP, Site, Target, Workflow};

/// `after` is `before` with parts added, deleted, reordered or rewired, and with the same ids otherwise.
pub fn upkeep(before: &Workflow, after: &mut Workflow, language: Language) -> Result<(), EditError> {
    if !may_have_patterns(before) && !may_have_patterns(after) {
        return Ok(());
    }
    rewrite_after(before, after)?.write(after, language)
}

/// What [`upkeep`] is to write, for an edit that has more to add to it.
pub(super) fn rewrite_after<'a>(before: &'a Workflow, after: &mut Workflow) -> Result<Rewrite<'a>, EditError> {
    let old = before.approvals();
    let nodes: FxHashSet<Key> = after.nodes().map(Part::key).collect();
    let old_targets: FxHashMap<Key, Option<Target>> = before.outcomes().map(|(_, it)| (it.key, it.target())).collect();
    for block in old.countersigns.iter().filter(|block| block.has_decision() && nodes.contains(&block.key)) {
        mend_entry(before, after, block, &nodes, &old_targets)?;
    }
    let moved = moved_wires(before, after, &old_targets)?;

    let mut rewrite = Rewrite::following(before, read(after));
    rewrite.moved = moved;
    for task in &mut rewrite.wanted.tasks {
        if let Some(was) = old.task(task.key).filter(|was| was.is_kept_up()) {
            carry_settings(was, task, &nodes);
        }
    }
    carry_roles(&old.anywhere, &mut rewrite.wanted.anywhere);
    for block in old.countersigns.iter().filter(|block| block.has_decision()) {
        carry_countersign(&mut rewrite, block, &nodes);
    }
    for role in old.roles.iter().filter(|role| matches!(role.who, Who::DidStep(step) if !nodes.contains(&step))) {
        rewrite.wanted.replace_role(&role.who, &successor(old, &role.who, &nodes));
    }
    force_changed_steps(before, after, &mut rewrite);
    Ok(rewrite)
}

/// Spares the reading of a workflow in which nobody is restricted and nothing is due.
fn may_have_patterns(workflow: &Workflow) -> bool {
    workflow.actions().any(|(_, action)| action.restriction.is_some() || !action.pre_functions.is_empty())
        || workflow.outcomes().any(|(_, outcome)| outcome.due_date.is_some())
        || workflow.steps.iter().flat_map(|step| &step.meta).any(|pair| pair.name.starts_with(STEP_META))
}

/// If the first signer in turn is gone, the wires that led there go to the next. With no signer left, they go to the
/// decision step, which becomes a plain automatic one.
fn mend_entry(
    before: &Workflow,
    after: &mut Workflow,
    block: &Countersign,
    nodes: &FxHashSet<Key>,
    old_targets: &FxHashMap<Key, Option<Target>>,
) -> Result<(), EditError> {
    let first = block.signers.iter().copied().find(|signer| nodes.contains(signer));
    if first.is_none() {
        delete::delete(after, &[block.split, block.join].into_iter().flatten().collect::<Vec<_>>());
        let meta = &mut after.step_mut(block.key)?.meta;
        scripts::set_meta(meta, COUNTERSIGN_META, None);
        scripts::set_meta(meta, SIGNERS_META, None);
    } else if !block.signing.in_turn || first == Some(block.entry) {
        return Ok(());
    }
    let old = before.part(block.entry).and_then(Target::of);
    let new = after.part(first.unwrap_or(block.key)).and_then(Target::of);
    let led_there = |outcome: &Outcome| old_targets.get(&outcome.key) == Some(&old);
    after
        .change_outcomes(|outcome| outcome.target().is_none() && led_there(outcome), |outcome| outcome.set_target(new));
    Ok(())
}

/// The results that need their new target's owner and due date. Those of their old target are taken away at once.
fn moved_wires(
    before: &Workflow,
    after: &mut Workflow,
    old_targets: &FxHashMap<Key, Option<Target>>,
) -> Result<FxHashSet<Key>, EditError> {
    let old = before.approvals();
    let is_kept_up = |target: Option<Target>| {
        let step = target.and_then(|target| old.order.key(target));
        step.is_some_and(|step| old.task(step).is_some_and(Task::is_kept_up) || old.own_countersign(step).is_some())
    };
    let (mut moved, mut left) = (FxHashSet::default(), Vec::new());
    for (site, outcome) in after.outcomes().filter(|(_, it)| old_targets.get(&it.key) != Some(&it.target())) {
        let was = old_targets.get(&outcome.key).copied().flatten();
        let target = match (site, outcome.target()) {
            (Site::Action(Home::Step(step), _), Some(Target::Step(SAME_STEP))) => after.part(step).and_then(Target::of),
            (_, target) => target,
        };
        // A result that takes the place of another keeps the person that this one named.
        let copies = |(site, other): (Site<'_>, &Outcome)| {
            let is_onward = !matches!(site, Site::Action(Home::Initial, _)) && !other.turns_back();
            is_onward && (other.target(), &other.owner, &other.due_date) == (target, &outcome.owner, &outcome.due_date)
        };
        let names_person = outcome.owner.as_deref().is_some_and(|owner| !owner.contains("${"));
        if is_kept_up(was) {
            left.push(outcome.key);
            moved.insert(outcome.key);
        } else if is_kept_up(target) && !(names_person && before.outcomes().any(copies)) {
            moved.insert(outcome.key);
        }
    }
    for wire in left {
        wires::clear(after.outcome_mut(wire)?);
    }
    Ok(moved)
}

/// What the wires now say of a step may be what they said of another.
fn carry_settings(was: &Task, task: &mut Task, nodes: &FxHashSet<Key>) {
    (task.who, task.has_owner, task.status) = (was.who.clone(), was.has_owner, was.status.clone());
    (task.restricted, task.never_requester) = (was.restricted, was.never_requester);
    (task.due, task.has_computed_due) = (was.due, was.has_computed_due);
    carry_roles(&was.actions, &mut task.actions);
    let known = |action: &TaskAction| was.actions.iter().find(|old| old.key == action.key);
    let is_closed = was.restricted && was.actions.iter().all(|it| !it.can_be_restricted() || !it.by.is_empty());
    for action in task.actions.iter_mut().filter(|action| is_closed && known(action).is_none()) {
        if action.can_be_restricted() && action.by.is_empty() {
            action.by.push(was.who.clone());
        }
    }
    let lost_its_step = |action: &TaskAction| {
        let old = known(action).and_then(|old| old.kind.send_back());
        action.kind.send_back().is_none() && old.is_some_and(|back| !nodes.contains(&back.to))
    };
    task.actions.retain(|action| !lost_its_step(action));
}

fn carry_roles(old: &[TaskAction], actions: &mut [TaskAction]) {
    for action in actions {
        if let Some(was) = old.iter().find(|was| was.key == action.key) {
            action.by.clone_from(&was.by);
        }
    }
}

fn carry_countersign(rewrite: &mut Rewrite<'_>, was: &Countersign, nodes: &FxHashSet<Key>) {
    if let Some(block) = rewrite.wanted.countersign_mut(was.key).filter(|block| block.key == was.key) {
        // With a signer gone, the wires of those in turn no longer tell the quorum.
        block.signing = Signing { objection: block.signing.objection, ..was.signing };
    } else if nodes.contains(&was.key) && was.signers.iter().any(|signer| nodes.contains(signer)) {
        // Its author has made something else of it, and the checker will say whether that works.
        rewrite.frozen.extend(was.parts());
    } else {
        for step in was.parts() {
            let (Some(old), Some(task)) = (rewrite.old.task(step), rewrite.wanted.task_mut(step)) else { continue };
            let is_left = |action: &&TaskAction| {
                task.actions.iter().any(|it| it.key == action.key)
                    && action.kind.send_back().is_none_or(|back| nodes.contains(&back.to))
            };
            task.actions = old.actions.iter().filter(is_left).cloned().collect();
            rewrite.forced.insert(step);
        }
    }
}

/// For whoever did a step that is deleted: the role that did it.
fn successor(old: &Approvals, who: &Who, nodes: &FxHashSet<Key>) -> Who {
    let role_of = |who: &Who| match who {
        Who::DidStep(step) if !nodes.contains(step) => old.task(*step).map(|task| task.who.clone()),
        _ => None,
    };
    let mut chain = std::iter::successors(Some(who.clone()), role_of).take(old.tasks.len() + 1);
    chain.find(|who| role_of(who).is_none()).unwrap_or_default()
}

/// Generated results must come first and stay, so a step that has some is written anew after any change to it.
fn force_changed_steps(before: &Workflow, after: &Workflow, rewrite: &mut Rewrite<'_>) {
    let unchanged: FxHashSet<_> = before.steps.iter().map(Arc::as_ptr).collect();
    let returned_to = rewrite.wanted.all_actions().filter_map(|action| match action.kind {
        ActionKind::SendBack { to, straight: true } => to,
        _ => None,
    });
    let returned_to: FxHashSet<Key> = returned_to.collect();
    for step in after.steps.iter().filter(|step| !unchanged.contains(&Arc::as_ptr(step))) {
        if returned_to.contains(&step.key) || rewrite.wanted.own_countersign(step.key).is_some() {
            rewrite.forced.insert(step.key);
        }
    }
}
