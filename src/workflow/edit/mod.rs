//! Every change to a workflow, as a value. Gestures, menus, quick fixes and tests all send these.

mod access;
mod add;
mod connect;
mod delete;
mod graft;
mod handover;
mod renumber;

use std::sync::Arc;

use super::join_rule::{JoinRule, Quorum, wired_branches};
use super::*;
use crate::annotation::{Bends, Note};
use crate::geometry::Point;
use crate::key::Key;
use crate::message::tr;

/// Where an action is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Initial,
    Global,
    Common,
    Step(Key),
}

/// An edit that adds something carries the new key, so that its sender can select it or build on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddStep {
        key: Key,
        name: String,
    },
    AddSplit {
        key: Key,
    },
    /// The new join waits for all of its branches.
    AddJoin {
        key: Key,
    },
    /// A split, a step for each branch and a join, between the result `after` and where it led.
    AddParallel {
        after: Key,
        split: Key,
        branches: Vec<Key>,
        join: Key,
    },
    AddAction {
        key: Key,
        home: Home,
        name: String,
        outcome: Key,
    },
    /// A branch of a split, a missing unconditional result, or else a conditional one.
    AddOutcome {
        key: Key,
        owner: Key,
    },
    UseCommonAction {
        step: Key,
        action: Key,
    },
    /// Points a result at a node, or at nothing.
    Connect {
        outcome: Key,
        to: Option<Key>,
    },
    /// Points a result where another leads, with that one's status, owner and due date.
    Follow {
        outcome: Key,
        like: Key,
    },
    /// An action of `step` that returns the case to an earlier step, and to whoever had it there.
    AddSendBack {
        key: Key,
        step: Key,
        to: Key,
    },
    /// An action of `step` by which whoever sent the case there from `to`, and nobody else, takes it back.
    AddRecall {
        key: Key,
        step: Key,
        to: Key,
    },
    /// Adds the nodes of another workflow, with fresh ids.
    Graft(Box<Workflow>),
    Rename {
        key: Key,
        name: String,
    },
    Describe {
        step: Key,
        text: String,
    },
    /// On the results that lead to the step. An empty owner is none.
    SetOwner {
        step: Key,
        owner: String,
    },
    /// Changes an id and every reference to it.
    Renumber {
        key: Key,
        id: i32,
    },
    /// Moves an action or a result among its siblings; the order decides which is tried first.
    Reorder {
        key: Key,
        later: bool,
    },
    Delete(Vec<Key>),
    Place(Vec<(Key, Point)>),
    SetNotes(Vec<Note>),
    SetBends(Bends),
    SetQuorum {
        join: Key,
        quorum: Quorum,
    },
    SetStep(Step),
    SetAction(Action),
    SetOutcome(Outcome),
    SetJoin(Join),
    SetCall(Call),
    SetSettings {
        meta: Vec<Pair>,
        registers: Vec<Call>,
        triggers: Vec<Trigger>,
        global_conditions: Option<Group>,
    },
    Mute {
        key: Key,
        rule: String,
        muted: bool,
    },
    /// Several edits that stand or fall together.
    All(Vec<Edit>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum EditError {
    Gone,
    IdTaken(&'static str, i32),
    IdReserved(i32),
    NotATarget,
    GatewayChain,
    StartAtJoin,
    OwnerNeedsWire,
}

impl std::fmt::Display for EditError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            EditError::Gone => out.write_str(tr!("edit-gone")),
            EditError::IdTaken(kind, id) => out.write_str(&tr!("edit-id-taken", kind = kind, id = id)),
            EditError::IdReserved(id) => out.write_str(&tr!("edit-id-reserved", id = id)),
            EditError::NotATarget => out.write_str(tr!("edit-not-a-target")),
            EditError::GatewayChain => out.write_str(tr!("edit-gateway-chain")),
            EditError::StartAtJoin => out.write_str(tr!("edit-start-at-join")),
            EditError::OwnerNeedsWire => out.write_str(tr!("edit-owner-needs-wire")),
        }
    }
}

impl std::error::Error for EditError {}

impl Edit {
    /// A workflow that is unchanged on an error, and shares with `self` all that the edit leaves alone.
    pub fn applied_to(&self, workflow: &Workflow) -> Result<Workflow, EditError> {
        let mut edited = workflow.clone();
        self.apply(&mut edited)?;
        Ok(edited)
    }

    fn apply(&self, workflow: &mut Workflow) -> Result<(), EditError> {
        match self {
            Edit::All(edits) => edits.iter().try_for_each(|edit| edit.apply(workflow)),
            Edit::Place(_)
            | Edit::SetNotes(_)
            | Edit::SetBends(_)
            | Edit::AddStep { .. }
            | Edit::Rename { .. }
            | Edit::Describe { .. }
            | Edit::SetOwner { .. }
            | Edit::Renumber { .. } => self.change(workflow),
            _ => {
                let before = workflow.clone();
                self.change(workflow)?;
                keep_joins_in_step(&before, workflow);
                Ok(())
            }
        }
    }

    fn change(&self, workflow: &mut Workflow) -> Result<(), EditError> {
        match self.clone() {
            Edit::AddStep { key, name } => add::step(workflow, key, name),
            Edit::AddSplit { key } => add::split(workflow, key),
            Edit::AddJoin { key } => add::join(workflow, key),
            Edit::AddParallel { after, split, branches, join } => {
                add::parallel(workflow, after, split, &branches, join)?
            }
            Edit::AddAction { key, home, name, outcome } => add::action(workflow, key, home, name, outcome)?,
            Edit::AddOutcome { key, owner } => add::outcome(workflow, key, owner)?,
            Edit::UseCommonAction { step, action } => {
                let id = Some(workflow.part(action).ok_or(EditError::Gone)?.identity().1);
                workflow.step_mut(step)?.common_actions.push(CommonUse { key: Key::fresh(), id });
            }
            Edit::Connect { outcome, to } => connect::connect(workflow, outcome, to)?,
            Edit::Follow { outcome, like } => {
                connect::follow(workflow, outcome, like)?;
                handover::pass_recall_on(workflow, like, outcome)?;
            }
            Edit::AddSendBack { key, step, to } => handover::send_back(workflow, key, step, to)?,
            Edit::AddRecall { key, step, to } => handover::recall(workflow, key, step, to)?,
            Edit::Graft(scion) => graft::graft(workflow, *scion),
            Edit::SetOwner { step, owner } => handover::set_owner(workflow, step, &owner)?,
            Edit::Describe { step, text } => {
                let step = workflow.step_mut(step)?;
                let name = step.description_meta();
                if text.is_empty() {
                    step.meta.retain(|pair| pair.name != name);
                } else {
                    Pair::set(&mut step.meta, name, &text);
                }
            }
            Edit::Rename { key, name } => match workflow.step_mut(key) {
                Ok(step) => step.name = name,
                Err(_) => workflow.action_mut(key)?.name = name,
            },
            Edit::Renumber { key, id } => renumber::renumber(workflow, key, id)?,
            Edit::Reorder { key, later } => reorder(workflow, key, later)?,
            Edit::Delete(keys) => delete::delete(workflow, &keys),
            Edit::Place(places) => {
                let Annotations { positions, notes, .. } = Arc::make_mut(&mut workflow.annotations);
                Note::place_all(notes, &places);
                positions.extend(places.into_iter().filter(|(key, _)| notes.iter().all(|note| note.key != *key)));
            }
            Edit::SetNotes(notes) => Arc::make_mut(&mut workflow.annotations).notes = notes,
            Edit::SetBends(bends) => Arc::make_mut(&mut workflow.annotations).bends = bends,
            Edit::SetQuorum { join, quorum } => {
                let id = workflow.join_mut(join)?.id;
                let branches = wired_branches(workflow).remove(&id).unwrap_or_default();
                JoinRule { quorum, branches }.write_to(workflow.join_mut(join)?);
            }
            Edit::SetStep(step) => workflow.step_mut(step.key)?.clone_from(&step),
            Edit::SetAction(action) => workflow.action_mut(action.key)?.clone_from(&action),
            Edit::SetOutcome(outcome) => workflow.outcome_mut(outcome.key)?.clone_from(&outcome),
            Edit::SetJoin(join) => workflow.join_mut(join.key)?.clone_from(&join),
            Edit::SetCall(call) => {
                let (holder, _) = workflow.calls().find(|(_, old)| old.key == call.key).ok_or(EditError::Gone)?;
                workflow.replace_call(holder, call)?;
            }
            Edit::SetSettings { meta, registers, triggers, global_conditions } => {
                *workflow = Workflow { meta, registers, triggers, global_conditions, ..std::mem::take(workflow) };
            }
            Edit::Mute { key, rule, muted } => {
                let switched_off = &mut Arc::make_mut(&mut workflow.annotations).muted;
                _ = if muted { switched_off.insert((key, rule)) } else { switched_off.remove(&(key, rule)) };
            }
            Edit::All(_) => self.apply(workflow)?,
        }
        Ok(())
    }
}

fn reorder(workflow: &mut Workflow, key: Key, later: bool) -> Result<(), EditError> {
    fn shift<T>(items: &mut [T], later: bool, is_it: impl Fn(&T) -> bool) {
        let Some(at) = items.iter().position(is_it) else { return };
        items.swap(at, if later { (at + 1).min(items.len() - 1) } else { at.saturating_sub(1) });
    }
    let is_it = |outcome: &Outcome| outcome.key == key;
    match workflow.part(key).ok_or(EditError::Gone)? {
        Part::Action(home, _) => shift(workflow.home_mut(home)?, later, |action| action.key == key),
        Part::Outcome(Site::Action(_, &Action { key: owner, .. }), _) => {
            shift(&mut workflow.action_mut(owner)?.conditional, later, is_it)
        }
        Part::Outcome(Site::Split(&Split { key: owner, .. }), _) => {
            shift(&mut workflow.split_mut(owner)?.branches, later, is_it)
        }
        _ => {}
    }
    Ok(())
}

/// Rewrites the script of each join that counted exactly its wires before they changed. Any other script is the user's own.
fn keep_joins_in_step(before: &Workflow, after: &mut Workflow) {
    // OSWf has other names for what a join sees, and we write only those of OSWorkflow.
    let is_of_oswf = |join: &Join| {
        let mut tests = join.conditions.iter().flat_map(Group::tests);
        tests.any(|call| call.script().is_some_and(|script| script.contains("joinSteps")))
    };
    if before.joins.is_empty() || !touches_joins(before, after) {
        return;
    }
    let (old_wires, new_wires) = (wired_branches(before), wired_branches(after));
    for join in &mut after.joins {
        let [old, new] = [&old_wires, &new_wires].map(|wires| wires.get(&join.id).map_or(&[][..], Vec::as_slice));
        if old != new
            && !is_of_oswf(join)
            && let Some(rule) = JoinRule::of(join, before.dialect).filter(|rule| rule.branches == old)
        {
            JoinRule { quorum: rule.quorum, branches: new.to_vec() }.write_to(Arc::make_mut(join));
        }
    }
}

/// Whether a step or a common action that differs has a wire to a join, before or after.
fn touches_joins(before: &Workflow, after: &Workflow) -> bool {
    let is_same = |(old, new): &(&Arc<Step>, &Arc<Step>)| Arc::ptr_eq(old, new);
    let head = before.steps.iter().zip(&after.steps).take_while(is_same).count();
    let tail = before.steps[head..].iter().rev().zip(after.steps[head..].iter().rev()).take_while(is_same).count();
    let feeds_join = |workflow: &Workflow| {
        let actions = workflow.steps[head..workflow.steps.len() - tail].iter().flat_map(|it| workflow.actions_of(it));
        actions.flat_map(Action::outcomes).any(|outcome| matches!(outcome.target(), Some(Target::Join(_))))
    };
    before.common_actions != after.common_actions || feeds_join(before) || feeds_join(after)
}
