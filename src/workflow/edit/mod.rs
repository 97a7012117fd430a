//! Every change to a workflow, as a value. Gestures, menus, quick fixes and tests all send these.

mod access;
mod add;
mod connect;
mod delete;
mod flow;
mod graft;
mod handover;
mod joins;
mod renumber;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::join_rule::Quorum;
use super::*;
use crate::base::annotation::{Bends, Note};
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::message;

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
    /// On the results that lead to the step, but for those that name someone else. An empty owner is none.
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
    BackToAutomatic,
}

impl std::fmt::Display for EditError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            EditError::Gone => out.write_str(message!("edit-gone")),
            EditError::IdTaken(kind, id) => out.write_str(&message!("edit-id-taken", kind = kind, id = id)),
            EditError::IdReserved(id) => out.write_str(&message!("edit-id-reserved", id = id)),
            EditError::NotATarget => out.write_str(message!("edit-not-a-target")),
            EditError::GatewayChain => out.write_str(message!("edit-gateway-chain")),
            EditError::StartAtJoin => out.write_str(message!("edit-start-at-join")),
            EditError::OwnerNeedsWire => out.write_str(message!("edit-owner-needs-wire")),
            EditError::BackToAutomatic => out.write_str(message!("edit-back-to-automatic")),
        }
    }
}

impl std::error::Error for EditError {}

impl Edit {
    /// A workflow that is unchanged on an error, and shares with `self` all that the edit leaves alone.
    pub fn applied_to(&self, workflow: &Workflow) -> Result<Workflow, EditError> {
        let mut edited = workflow.clone();
        // Joins are brought up to date once for a series of edits, since that takes a walk of the whole workflow.
        for series in self.parts().chunk_by(|one, next| !one.rewrites_joins() && !next.rewrites_joins()) {
            let before = edited.clone();
            for edit in series {
                edit.change(&mut edited)?;
            }
            if !matches!(series, [Edit::Renumber { .. }]) {
                joins::keep_in_step(&before, &mut edited);
            }
        }
        Ok(edited)
    }

    fn parts(&self) -> Vec<&Edit> {
        if let Edit::All(edits) = self { edits.iter().flat_map(Edit::parts).collect() } else { vec![self] }
    }

    /// Whether it can itself change the conditions of a join.
    fn rewrites_joins(&self) -> bool {
        matches!(
            self,
            Edit::Renumber { .. } | Edit::Graft(_) | Edit::SetQuorum { .. } | Edit::SetJoin(_) | Edit::SetCall(_)
        )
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
                handover::pass_owner_on(workflow, like, outcome)?;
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
            Edit::SetQuorum { join, quorum } => joins::set_quorum(workflow, join, quorum)?,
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
            Edit::All(edits) => edits.iter().try_for_each(|edit| edit.change(workflow))?,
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
