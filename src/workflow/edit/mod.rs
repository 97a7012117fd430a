//! Every change to a workflow, as a value. Gestures, menus, quick fixes and tests all send these.

mod access;
pub(super) mod add;
mod connect;
pub(super) mod delete;
mod flow;
mod fragment;
pub(super) mod handover;
mod joins;
mod renumber;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use super::join_rule::Quorum;
use super::*;
use crate::base::key::Key;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::base::{annotation, change};

/// An edit that adds something carries the new key, so that its sender can select it or build on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// An empty name gets a default.
    AddStep { key: Key, name: Message },
    /// A split without branches.
    AddSplit { key: Key },
    /// A join that waits for all of its branches.
    AddJoin { key: Key },
    /// A split, a step for each branch and a join, between the result `after` and where it led.
    AddParallel { after: Key, split: Key, branches: Vec<Key>, join: Key },
    /// With an unconditional result that leads nowhere. An empty name gets a default.
    AddAction { key: Key, home: Home, name: Message, outcome: Key },
    /// A branch of a split, a missing unconditional result, or else a conditional one.
    AddOutcome { key: Key, owner: Key },
    /// Makes a common action available in a step.
    UseCommonAction { step: Key, action: Key },
    /// Points a result at a node, or at nothing.
    Connect { outcome: Key, to: Option<Key> },
    /// Points a result where another leads, with that one's status, owner and due date.
    Follow { outcome: Key, like: Key },
    /// An action of `step` that returns the case to an earlier step, and to whoever had it there.
    AddSendBack { key: Key, step: Key, to: Key },
    /// An action of `step` by which whoever sent the case there from `to`, and nobody else, takes it back.
    AddRecall { key: Key, step: Key, to: Key },
    /// Adds the nodes of another workflow, with fresh ids.
    InsertFragment(Box<Workflow>),
    /// Of a step or an action.
    Rename { key: Key, name: Message },
    /// An empty text removes the description.
    Describe { step: Key, text: String },
    /// On the results that lead to the step, except those that name someone else. An empty owner is none.
    SetOwner { step: Key, owner: String },
    /// Changes an id and every reference to it.
    Renumber { key: Key, id: i32 },
    /// Moves an action or a result among its siblings; the order decides which is tried first.
    Reorder { key: Key, later: bool },
    /// Results that led to a deleted node then lead nowhere.
    Delete(Vec<Key>),
    /// Rewrites the join's conditions from its wires.
    SetQuorum { join: Key, quorum: Quorum },
    /// Replaces the step with the same key.
    SetStep(Step),
    /// Replaces the action with the same key.
    SetAction(Action),
    /// Replaces the result with the same key.
    SetOutcome(Outcome),
    /// Replaces the join with the same key.
    SetJoin(Join),
    /// Replaces the call with the same key, wherever it is.
    SetCall(Call),
    /// Replaces what belongs to the workflow as a whole.
    SetSettings { meta: Vec<Pair>, registers: Vec<Call>, triggers: Vec<Trigger>, global_conditions: Option<Group> },
    /// A change in the words of an approval.
    Approval(Box<approval::Edit>),
    /// Changes nothing that the engine reads.
    Annotate(annotation::Edit),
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
    Approval(approval::Refusal),
}

type Result<T = ()> = std::result::Result<T, EditError>;

impl ToMessage for EditError {
    fn to_message(&self) -> Message {
        match self {
            EditError::Gone => message!("edit-gone"),
            EditError::IdTaken(kind, id) => message!("edit-id-taken", kind = kind, id = id),
            EditError::IdReserved(id) => message!("edit-id-reserved", id = id),
            EditError::NotATarget => message!("edit-not-a-target"),
            EditError::GatewayChain => message!("edit-gateway-chain"),
            EditError::StartAtJoin => message!("edit-start-at-join"),
            EditError::OwnerNeedsWire => message!("edit-owner-needs-wire"),
            EditError::BackToAutomatic => message!("edit-back-to-automatic"),
            EditError::Approval(refusal) => refusal.to_message(),
        }
    }
}

impl change::Edit for Edit {
    fn all(edits: Vec<Edit>) -> Edit {
        Edit::All(edits)
    }
}

impl Edit {
    /// The next version, which shares with `workflow` all that the edit leaves alone. New names are in `language`.
    pub fn applied_to(&self, workflow: &Workflow, language: Language) -> Result<Workflow> {
        // Borrowed until the first edit, so that what is known of `workflow` is not worked out again.
        let mut current = Cow::Borrowed(workflow);
        // Joins and approvals are brought up to date once for a series of edits, since that takes a walk of the whole.
        for series in self.flattened().chunk_by(|one, next| !one.rewrites_joins() && !next.rewrites_joins()) {
            let before = Workflow::clone(&current);
            for edits in series.chunk_by(|one, next| !one.is_verbatim() && !next.is_verbatim()) {
                let mut edited = current.copy_with_readings();
                for edit in edits {
                    edit.apply(&mut edited, language)?;
                    edited.forget_readings();
                }
                if edits.iter().any(|edit| edit.restructures()) {
                    approval::upkeep(&current, &mut edited, language)?;
                }
                current = Cow::Owned(edited);
            }
            if !matches!(series, [Edit::Renumber { .. }]) {
                joins::update_conditions(&before, current.to_mut());
                current.to_mut().forget_readings();
            }
        }
        Ok(current.into_owned())
    }

    fn flattened(&self) -> Vec<&Edit> {
        if let Edit::All(edits) = self { edits.iter().flat_map(Edit::flattened).collect() } else { vec![self] }
    }

    /// Whether it can itself change the conditions of a join.
    fn rewrites_joins(&self) -> bool {
        use Edit::*;
        matches!(self, Renumber { .. } | InsertFragment(_) | SetQuorum { .. } | SetJoin(_) | SetCall(_) | Approval(_))
    }

    /// Whether it says exactly what a part is to be, which the upkeep of approvals must not undo.
    fn is_verbatim(&self) -> bool {
        use Edit::*;
        let replaces = matches!(self, SetStep(_) | SetAction(_) | SetOutcome(_) | SetJoin(_) | SetCall(_));
        replaces
            || matches!(self, SetOwner { .. } | Renumber { .. } | SetQuorum { .. } | SetSettings { .. } | Approval(_))
    }

    /// Whether it adds, removes, reorders or rewires parts.
    fn restructures(&self) -> bool {
        !self.is_verbatim() && !matches!(self, Edit::Rename { .. } | Edit::Describe { .. } | Edit::Annotate(_))
    }

    /// Without bringing joins and approvals up to date.
    pub(super) fn apply(&self, workflow: &mut Workflow, language: Language) -> Result {
        match self.clone() {
            Edit::AddStep { key, name } => add::step(workflow, key, &name, language),
            Edit::AddSplit { key } => add::split(workflow, key),
            Edit::AddJoin { key } => add::join(workflow, key),
            Edit::AddParallel { after, split, branches, join } => {
                add::block(workflow, after, split, &branches, join, language)?
            }
            Edit::AddAction { key, home, name, outcome } => add::action(workflow, key, home, name, outcome, language)?,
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
            Edit::AddSendBack { key, step, to } => handover::send_back(workflow, key, step, to, language)?,
            // Only the switch can close the other signers' tasks.
            Edit::AddRecall { step, to, .. }
                if [step, to].iter().any(|it| workflow.approvals().is_in_own_countersign(*it)) =>
            {
                let setting = approval::Setting::Switch(approval::Switch::Recall, true);
                approval::Edit::Set { steps: vec![to], setting }.apply(workflow, language)?
            }
            Edit::AddRecall { key, step, to } => handover::recall(workflow, key, step, to, language)?,
            Edit::InsertFragment(fragment) => fragment::insert(workflow, *fragment),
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
                Ok(step) => step.name = language.words(&name),
                Err(_) => workflow.action_mut(key)?.name = language.words(&name),
            },
            Edit::Renumber { key, id } => renumber::renumber(workflow, key, id)?,
            Edit::Reorder { key, later } => reorder(workflow, key, later)?,
            Edit::Delete(keys) => delete::delete(workflow, &keys),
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
            Edit::Approval(edit) => edit.apply(workflow, language)?,
            Edit::Annotate(edit) => Arc::make_mut(&mut workflow.annotations).apply(edit),
            Edit::All(edits) => edits.iter().try_for_each(|edit| edit.apply(workflow, language))?,
        }
        Ok(())
    }
}

fn reorder(workflow: &mut Workflow, key: Key, later: bool) -> Result {
    fn shift<T>(items: &mut [T], later: bool, is_moved: impl Fn(&T) -> bool) {
        let Some(at) = items.iter().position(is_moved) else { return };
        items.swap(at, if later { (at + 1).min(items.len() - 1) } else { at.saturating_sub(1) });
    }
    let results = match workflow.part(key).ok_or(EditError::Gone)? {
        Part::Action(home, _) => return workflow.home_mut(home).map(|list| shift(list, later, |it| it.key == key)),
        Part::Outcome(Site::Action(_, &Action { key: owner, .. }), _) => &mut workflow.action_mut(owner)?.conditional,
        Part::Outcome(Site::Split(&Split { key: owner, .. }), _) => &mut workflow.split_mut(owner)?.branches,
        _ => return Ok(()),
    };
    shift(results, later, |outcome| outcome.key == key);
    Ok(())
}
