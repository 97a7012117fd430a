//! Writes a step's owner and due date, which the engine takes from each result that enters the step.

use rustc_hash::FxHashSet;

use super::Rewrite;
use crate::script::template;
use crate::workflow::approval::read::step_of;
use crate::workflow::approval::roles::step_id;
use crate::workflow::approval::scripts::{self, *};
use crate::workflow::approval::{ActionKind, Task, Who};
use crate::workflow::builtin::Builtin;
use crate::workflow::edit::handover::{LAST_OWNER, replace_owner};
use crate::workflow::*;

/// Takes away what a result has for the step that it no longer enters.
pub fn clear(outcome: &mut Outcome) {
    set_owner(outcome, None, None);
    outcome.due_date = None;
}

/// `variable` is the case data that the owner is loaded from.
fn set_owner(outcome: &mut Outcome, owner: Option<&str>, variable: Option<&str>) {
    let old = outcome.owner.as_deref().and_then(template::sole_name).map(str::to_owned);
    let loads_old = |call: &Call| loaded_variable(call).is_some_and(|loaded| Some(loaded) == old.as_deref());
    set_scripts(&mut outcome.pre_functions, loads_old, variable.map(load).as_slice());
    replace_owner(outcome, owner.unwrap_or_default());
}

impl Rewrite<'_> {
    pub(super) fn write_wires(&self, workflow: &mut Workflow) -> Result<(), EditError> {
        let (mut changed, mut entered) = (Vec::new(), FxHashSet::default());
        for (site, outcome) in workflow.outcomes() {
            let step = match outcome.target().filter(|_| !site.finishes()) {
                Some(Target::Step(SAME_STEP)) => step_of(site),
                Some(target @ Target::Step(_)) => self.wanted.order.key(target),
                _ => None,
            };
            let task = step.and_then(|step| self.wanted.task(step));
            if let Some(step) = step.filter(|_| step != step_of(site) && !outcome.turns_back()) {
                entered.insert(step);
            }
            let is_moved = self.moved.contains(&outcome.key);
            if !is_moved && !task.is_some_and(|task| self.changes_entry(task)) {
                continue;
            }
            let mut new = outcome.clone();
            match task {
                Some(task) => self.enter(workflow, site, &mut new, task, is_moved),
                None => clear(&mut new),
            }
            if new != *outcome {
                changed.push(new);
            }
        }
        for outcome in changed {
            workflow.outcome_mut(outcome.key)?.clone_from(&outcome);
        }
        for task in self.wanted.tasks.iter().filter(|task| task.is_kept_up() || self.changes_entry(task)) {
            park(workflow, task, entered.contains(&task.key))?;
        }
        Ok(())
    }

    fn changes_entry(&self, task: &Task) -> bool {
        self.compared(task.key).is_some_and(|old| {
            owner(old) != owner(task) || changes_due(old, task) || old.can_change_hands() != task.can_change_hands()
        })
    }

    fn enter(&self, workflow: &Workflow, site: Site<'_>, outcome: &mut Outcome, task: &Task, is_moved: bool) {
        if outcome.status.as_deref() == Some(COUNTERSIGNED) {
            return;
        }
        let old = self.compared(task.key);
        if !task.has_computed_due && (is_moved || old.is_some_and(|old| changes_due(old, task))) {
            outcome.due_date = task.due.map(|due| due.milliseconds.to_string());
        }
        let closing = outcome.old_status.as_deref().unwrap_or_default();
        let hands_over = self.wanted.action(site.part().key()).is_some_and(|(_, it)| it.kind == ActionKind::HandOver);
        let stays = step_of(site) == Some(task.key);
        if stays && (hands_over || [HANDED_OVER, STAND_IN_NAMED, SIGNER_ADDED, SIGNED].contains(&closing)) {
            return;
        }
        let is_recall = closing.starts_with(RECALLED);
        let goes_to_caller = is_recall && (task.has_owner || task.can_change_hands());
        if goes_to_caller && !task.has_owner {
            outcome.status = Some(ASSIGNED.into());
        } else if outcome.status.as_deref().is_none_or(|status| ["", ASSIGNED].contains(&status)) {
            outcome.status = Some(task.status.clone());
        }

        let has_new_owner = old.is_some_and(|old| owner(old) != owner(task));
        let is_initial = matches!(site, Site::Action(Home::Initial, _));
        let finds_last_owner = outcome.turns_back() && outcome.owner.as_deref() == Some(LAST_OWNER);
        match owner(task) {
            _ if goes_to_caller => set_owner(outcome, Some(CALLER), None),
            _ if !is_recall && !has_new_owner && (!is_moved || (finds_last_owner && task.has_owner)) => {}
            None => set_owner(outcome, None, None),
            Some(Who::Other(owner)) if owner.is_empty() => {}
            // The expression would be worked out anew, and could give the case to the one who sends it back.
            Some(Who::Sender | Who::Other(_)) if outcome.turns_back() && !finds_last_owner => {
                set_owner(outcome, Some(LAST_OWNER), None);
                let id = step_id(workflow, task.key);
                outcome.pre_functions.push(Builtin::MostRecentOwner.call().with("stepId", &id.to_string()));
            }
            Some(Who::Sender | Who::Other(_)) if finds_last_owner => {}
            Some(who) if self.wanted.owner_of(workflow, outcome, is_initial).as_ref() == Some(who) => {}
            Some(Who::Requester) if is_initial => set_owner(outcome, Some(CALLER), None),
            Some(who) => set_owner(outcome, who.owner(workflow).as_deref(), who.variable(workflow).as_deref()),
        }
    }
}

fn owner(task: &Task) -> Option<&Who> {
    task.has_owner.then_some(&task.who)
}

fn changes_due(old: &Task, new: &Task) -> bool {
    (old.due, old.has_computed_due) != (new.due, new.has_computed_due)
}

/// Keeps in the step's meta the role and the due date that nothing else holds, and only those.
fn park(workflow: &mut Workflow, task: &Task, is_entered: bool) -> Result<(), EditError> {
    let telling = task.approve().or_else(|| task.actions.iter().find(|action| !action.kind.is_helper()));
    let by = telling.map_or(&[][..], |action| &action.by);
    let is_told = match &task.who {
        Who::Other(owner) if owner.is_empty() => true,
        Who::Group(_) => by.first() == Some(&task.who),
        who if task.has_owner => is_entered && (by.contains(who) || !matches!(by.first(), Some(Who::Group(_)))),
        _ => true,
    };
    let role = task.who.code(workflow).filter(|_| !is_told);
    let due = task.due.filter(|_| !is_entered).map(|due| due.milliseconds.to_string());
    let Some(Part::Step(step)) = workflow.part(task.key) else { return Err(EditError::Gone) };
    if Pair::find(&step.meta, ROLE_META) != role.as_deref() || Pair::find(&step.meta, DUE_META) != due.as_deref() {
        let meta = &mut workflow.step_mut(task.key)?.meta;
        scripts::set_meta(meta, ROLE_META, role.as_deref());
        scripts::set_meta(meta, DUE_META, due.as_deref());
    }
    Ok(())
}
