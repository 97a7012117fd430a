//! The conditions of joins, written from the wires and kept true to them.

use std::collections::BTreeSet;

use super::flow::Flow;
use super::*;
use crate::script::template;
use crate::workflow::join_rule::{Branch, JoinRule, OpenStep, wired_branches};

pub fn set_quorum(workflow: &mut Workflow, join: Key, quorum: Quorum) -> Result {
    let id = workflow.join_mut(join)?.id;
    let branches = wired_branches(workflow).remove(&id).unwrap_or_default();
    let rule = rule_for(quorum, &branches, open_steps(workflow, &Flow::of(workflow), id, &branches));
    rule.write_to(workflow.join_mut(join)?);
    Ok(())
}

/// Rewrites each join whose block has changed, if it counted exactly its wires before. Any other is the user's own.
///
/// One that lacks the tests for open steps is left alone until its branches change. Tests that the user added stay.
pub fn update_conditions(before: &Workflow, after: &mut Workflow) {
    if after.joins.is_empty() || !is_rewired(before, after) {
        return;
    }
    let [old, new] = [before, &*after].map(|workflow| (workflow, Flow::of(workflow), wired_branches(workflow)));
    let decisions = after.steps.iter().filter(|step| approval::is_decision(step));
    let decisions: Vec<Option<Target>> = decisions.map(|step| Some(Target::Step(step.id))).collect();
    // The join of a countersign is written with the rest of that.
    let is_plain = |join: &Join| join.outcome.as_ref().is_none_or(|outcome| !decisions.contains(&outcome.target()));
    let mut rewritten = Vec::new();
    for (place, join) in after.joins.iter().enumerate().filter(|(_, join)| is_plain(join)) {
        let [(old_branches, old_open), (new_branches, new_open)] = [&old, &new].map(|(workflow, flow, wired)| {
            let branches = wired.get(&join.id).map_or(&[][..], Vec::as_slice);
            (branches, open_steps(workflow, flow, join.id, branches))
        });
        if (old_branches, &old_open) != (new_branches, &new_open)
  // OSWf has other names for what a join sees, and we write only those of OSWorkflow.
&& !Part::Join(join).tests_mention("joinSteps")
            && let Some(rule) = JoinRule::of(join, before.dialect).filter(|rule| rule.branches == old_branches)
        {
            let only_counts = rule.held_by.is_empty() && !old_open.is_empty();
            let own = rule.held_by.iter().filter(|open| !old_open.contains(open));
            let wanted = rule_for(rule.quorum, new_branches, own.cloned().chain(new_open).collect());
            if wanted != rule && !(only_counts && old_branches == new_branches) {
                rewritten.push((place, wanted));
            }
        }
    }
    for (place, rule) in rewritten {
        rule.write_to(Arc::make_mut(&mut after.joins[place]));
    }
}

/// A join that needs only some of its branches must not wait for the others.
fn rule_for(quorum: Quorum, branches: &[Branch], open: BTreeSet<OpenStep>) -> JoinRule {
    let held_by = if quorum == Quorum::All { open.into_iter().collect() } else { Vec::new() };
    JoinRule { quorum, branches: branches.to_vec(), held_by }
}

/// The steps and statuses in which a branch is still under way, although its last step may have a record that counts.
fn open_steps(workflow: &Workflow, flow: &Flow<'_>, join: i32, branches: &[Branch]) -> BTreeSet<OpenStep> {
    let mut open = BTreeSet::new();
    // To a StatusCondition, step 0 means any step.
    for step in flow.block_of(join).into_iter().filter(|step| *step != 0) {
        let counted = branches.iter().find(|branch| branch.step == step).map(|branch| &branch.statuses);
        for wire in flow.arriving(Target::Step(step)) {
            let status = workflow.dialect.status(wire.outcome).to_owned();
            // An expression would be worked out anew at the join. An open last step hides its own older records.
            let can_be_tested = !status.is_empty() && !template::has_holes(&status);
            if can_be_tested && counted.is_none_or(|counted| counted.contains(&status)) {
                open.insert(OpenStep { step, status });
            }
        }
    }
    open
}

/// Whether any result leads elsewhere or gives another status. It looks only at the parts that are no longer shared.
fn is_rewired(before: &Workflow, after: &Workflow) -> bool {
    fn differ<T>(old: &[Arc<T>], new: &[Arc<T>], are_alike: impl Fn(&T, &T) -> bool) -> bool {
        old.len() != new.len() || old.iter().zip(new).any(|(old, new)| !Arc::ptr_eq(old, new) && !are_alike(old, new))
    }
    fn wires<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> Vec<(Option<Target>, [&'a Option<String>; 2])> {
        outcomes.into_iter().map(|it| (it.target(), [&it.status, &it.old_status])).collect()
    }
    let actions_differ = |old: &[Arc<Action>], new: &[Arc<Action>]| {
        differ(old, new, |old, new| old.id == new.id && wires(old.outcomes()) == wires(new.outcomes()))
    };
    let splits_alike = |old: &Split, new: &Split| old.id == new.id && wires(&old.branches) == wires(&new.branches);
    let joins_alike = |old: &Join, new: &Join| old.id == new.id && wires(&old.outcome) == wires(&new.outcome);
    actions_differ(&before.initial_actions, &after.initial_actions)
        || actions_differ(&before.global_actions, &after.global_actions)
        || actions_differ(&before.common_actions, &after.common_actions)
        || differ(&before.splits, &after.splits, splits_alike)
        || differ(&before.joins, &after.joins, joins_alike)
        || differ(&before.steps, &after.steps, |old, new| {
            old.id == new.id && old.common_actions == new.common_actions && !actions_differ(&old.actions, &new.actions)
        })
}
