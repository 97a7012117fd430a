//! Makes the model say what a changed reading says, and leaves alone each step whose meaning is the same.

mod countersign;
mod step;
mod supplied;
pub mod wires;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guard::{Caller, Guard, Guards};
use super::links::Links;
use super::scripts::{self, REQUESTER, WITHDRAWN};
use super::*;
use crate::base::key::Key;
use crate::base::message::Language;
use crate::workflow::edit::add;
use crate::workflow::{Call, EditError, Home, Target, Workflow};

pub struct Rewrite<'a> {
    before: &'a Workflow,
    pub old: &'a Approvals,
    pub wanted: Approvals,
    /// Steps to write although their reading is the same.
    pub forced: FxHashSet<Key>,
    /// Steps that must not be written.
    pub frozen: FxHashSet<Key>,
    /// Results that are new or lead somewhere new, and so need their target's owner and due date.
    pub moved: FxHashSet<Key>,
    /// The user changed a setting. Otherwise a step that is not kept up stays as it is, whatever it now means.
    is_requested: bool,
    /// A field's label has changed, so validators get new words.
    pub rewords: bool,
}

impl<'a> Rewrite<'a> {
    pub fn requested(before: &'a Workflow) -> Rewrite<'a> {
        Rewrite { is_requested: true, ..Rewrite::following(before, before.approvals().clone()) }
    }

    /// After a plain edit.
    pub fn following(before: &'a Workflow, wanted: Approvals) -> Rewrite<'a> {
        let [forced, frozen, moved] = Default::default();
        Rewrite { before, old: before.approvals(), wanted, forced, frozen, moved, is_requested: false, rewords: false }
    }

    pub fn write(mut self, workflow: &mut Workflow, language: Language) -> Result<(), EditError> {
        countersign::settle(&mut self.wanted);
        self.write_gateways(workflow)?;
        let links = self.wanted.links();
        let changed = self.changed_steps(&links);
        let mut moved = Vec::new();
        for task in self.wanted.tasks.iter().filter(|task| changed.contains(&task.key)) {
            moved.extend(step::write(workflow, &self, task, &links, language)?);
        }
        for block in self.wanted.countersigns.iter().filter(|it| it.has_decision() && changed.contains(&it.key)) {
            moved.extend(countersign::write_split_and_join(workflow, &self.wanted, block, &links)?);
        }
        self.moved.extend(moved);
        self.write_shared_actions(workflow, language)?;
        self.write_wires(workflow)?;
        self.write_supplied(workflow, language)?;
        self.write_requester(workflow);
        Ok(())
    }

    /// The step's reading before, if a difference from it is to be written.
    fn compared(&self, step: Key) -> Option<&Task> {
        self.old.task(step).filter(|old| self.is_requested || old.is_kept_up())
    }

    /// The parts of a countersign depend on each other, so they are written together.
    fn changed_steps(&self, links: &FxHashMap<Key, Links>) -> FxHashSet<Key> {
        let (old_links, mut changed) = (self.old.links(), self.forced.clone());
        for task in &self.wanted.tasks {
            let differs = self.compared(task.key).is_some_and(|old| !have_same_settings(old, task));
            if differs || old_links.get(&task.key) != links.get(&task.key) {
                changed.insert(task.key);
            }
        }
        for block in self.wanted.countersigns.iter().filter(|block| block.has_decision()) {
            let is_same = |old: &Countersign| (&old.signers, old.signing) == (&block.signers, block.signing);
            if !self.old.own_countersign(block.key).is_some_and(is_same)
                || block.parts().any(|it| changed.contains(&it))
            {
                changed.extend(block.parts());
            }
        }
        changed.retain(|step| !self.frozen.contains(step));
        changed
    }

    /// Who can start a case, and the global actions.
    fn write_shared_actions(&self, workflow: &mut Workflow, language: Language) -> Result<(), EditError> {
        workflow.global_actions.retain(|action| self.wanted.anywhere.iter().any(|wanted| wanted.key == action.key));
        for wanted in self.wanted.start.iter().chain(&self.wanted.anywhere) {
            if workflow.part(wanted.key).is_none() {
                add::action(workflow, wanted.key, Home::Global, wanted.name.clone(), Key::fresh(), language)?;
                step::end_case(workflow.action_mut(wanted.key)?, WITHDRAWN);
            } else if self.old.action(wanted.key).is_none_or(|(_, old)| old.by == wanted.by) {
                continue;
            }
            let mut restriction = workflow.action_mut(wanted.key)?.restriction.take();
            let guards = Guards { workflow, approvals: &self.wanted, step: None };
            let callers = wanted.by.iter().map(Caller::of).collect();
            let guard = Guard { callers, ..guards.read(restriction.as_ref()).guard };
            guards.write(&mut restriction, &guard);
            workflow.action_mut(wanted.key)?.restriction = restriction;
        }
        Ok(())
    }

    /// The initial actions store the requester for as long as something reads that.
    fn write_requester(&self, workflow: &mut Workflow) {
        let (read, store) = (format!("getString(\"{REQUESTER}\")"), scripts::store_caller(REQUESTER));
        let is_store = |call: &Call| call.script().is_some_and(|script| script.trim() == store);
        let reads = |it: &Workflow| it.calls().any(|(_, call)| call.script().is_some_and(|it| it.contains(&read)));
        let (was_read, is_read) = (reads(self.before), reads(workflow));
        let was_stored = self.before.initial_actions.iter().flat_map(|it| &it.pre_functions).any(is_store);
        // In a workflow that read it without this function, the application stores it.
        let is_wanted = match (was_read, is_read) {
            (true, true) if !was_stored => return,
            (false, false) => return,
            (_, is_read) => is_read,
        };
        let wanted = Vec::from_iter(is_wanted.then(|| store.clone()));
        for action in &mut workflow.initial_actions {
            if action.pre_functions.iter().any(is_store) != is_wanted {
                scripts::set_scripts(&mut Arc::make_mut(action).pre_functions, is_store, &wanted);
            }
        }
    }
}

/// Routes are left out: plain edits change those, in the results themselves.
fn have_same_settings(old: &Task, new: &Task) -> bool {
    fn actions(task: &Task) -> impl Iterator<Item = (Key, ActionKind, &[Who])> {
        task.actions.iter().filter(|it| !it.is_generated()).map(|it| (it.key, it.kind, it.by.as_slice()))
    }
    (&old.who, old.has_owner, old.never_requester) == (&new.who, new.has_owner, new.never_requester)
        && (&old.fields, old.has_own_recall) == (&new.fields, new.has_own_recall)
        && actions(old).eq(actions(new))
}

/// The target that leads to this node.
fn target_of(workflow: &Workflow, node: Key) -> Option<Target> {
    workflow.part(node).and_then(Target::of)
}
