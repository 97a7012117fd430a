//! A workflow's ids, statuses, permissions, fields and roles, as its scenarios name them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::base::key::Key;
use crate::machine;
use crate::notation::renaming::{Questions, Renaming, changes, items, pairs, rename_items, rename_text};
use crate::workflow::simulation::Event;
use crate::workflow::{Outcome, Workflow, approval, describe};

/// The `action` of a history record that a join closed.
const CLOSED_BY_JOIN: i32 = 0;

pub struct Renames {
    steps: BTreeMap<i32, i32>,
    actions: BTreeMap<i32, i32>,
    triggers: BTreeMap<i32, i32>,
    /// Of steps that are entered, and of steps that are left.
    statuses: BTreeMap<String, String>,
    old_statuses: BTreeMap<String, String>,
    permissions: BTreeMap<String, String>,
    questions: Questions,
    approvals: approval::Renames,
}

/// `None` if nothing was renamed.
pub fn between(old: &Workflow, new: &Workflow) -> Option<Renames> {
    let ids = |of: fn(&Workflow) -> Vec<(Key, i32)>| changes(pairs(of(old).into_iter(), of(new).into_iter()));
    let steps = ids(|it| it.steps.iter().map(|step| (step.key, step.id)).collect());
    let actions = ids(|it| it.actions().map(|(_, action)| (action.key, action.id)).collect());
    let triggers = ids(|it| it.triggers.iter().map(|trigger| (trigger.key, trigger.id)).collect());
    let permissions = changes(pairs(permissions(old), permissions(new)));
    let statuses = renamed_statuses(old, new, |outcome| outcome.status.as_deref());
    let old_statuses = renamed_statuses(old, new, |outcome| outcome.old_status.as_deref());
    // A call that is edited by itself asks something else, and needs a new answer.
    let questions =
        if steps.is_empty() { Questions::default() } else { Questions::of(pairs(questions(old), questions(new))) };
    let approvals = approval::Renames::between(old, new);
    let is_same = approvals == approval::Renames::default()
        && [&steps, &actions, &triggers].iter().all(|ids| ids.is_empty())
        && [&statuses, &old_statuses, &permissions].iter().all(|names| names.is_empty());
    (!is_same).then_some(Renames {
        steps,
        actions,
        triggers,
        statuses,
        old_statuses,
        permissions,
        questions,
        approvals,
    })
}

impl Renaming for Renames {
    fn apply(&self, any: &mut machine::Event, after: Option<&mut Value>) {
        let Some(mut event) = any.downcast::<Event>().cloned() else { return };
        match &mut event.trigger {
            Some(trigger) => *trigger = *self.triggers.get(trigger).unwrap_or(trigger),
            None => event.action = *self.actions.get(&event.action).unwrap_or(&event.action),
        }
        self.questions.apply(&mut event.answers);
        self.questions.apply(&mut event.sets);
        self.approvals.apply_to_event(&mut event);
        *any = machine::Event::new(event);
        let Some(after) = after else { return };
        self.approvals.apply_to_expectation(after);
        if let Some(data) = after.get_mut("data").and_then(Value::as_object_mut) {
            let renumbered = |name: &str| approval::renumbered(name, &|id| self.steps.get(&id).copied());
            *data = std::mem::take(data).into_iter().map(|(name, value)| (renumbered(&name), value)).collect();
        }
        for list in ["current", "history"] {
            for record in items(after, list) {
                renumber(record.get_mut("step"), &self.steps);
                // A record that a join closed keeps the status that it had.
                let was_left = list == "history" && record["action"] != CLOSED_BY_JOIN;
                rename_text(record.get_mut("status"), if was_left { &self.old_statuses } else { &self.statuses });
                renumber(record.get_mut("action").filter(|_| was_left), &self.actions);
            }
        }
        rename_items(after, "permissions", &self.permissions);
        // The engine gives these lists in the order of their ids.
        let current = items(after, "current");
        if !self.steps.is_empty() && current.iter().all(|record| record["step"].is_i64()) {
            current.sort_by_key(|record| record["step"].as_i64());
        }
        for list in ["available", "undecided"] {
            let ids = items(after, list);
            ids.iter_mut().for_each(|id| renumber(Some(id), &self.actions));
            if !self.actions.is_empty() {
                ids.sort_by_key(Value::as_i64);
            }
        }
    }
}

fn renumber(value: Option<&mut Value>, ids: &BTreeMap<i32, i32>) {
    if let Some(value) = value
        && let Some(new) = value.as_i64().and_then(|id| ids.get(&i32::try_from(id).ok()?))
    {
        *value = (*new).into();
    }
}

fn permissions(workflow: &Workflow) -> impl Iterator<Item = (Key, String)> {
    workflow.steps.iter().flat_map(|step| &step.permissions).map(|it| (it.key, it.name.clone()))
}

fn questions(workflow: &Workflow) -> impl Iterator<Item = (Key, String)> {
    workflow.calls().map(|(_, call)| (call.key, describe::signature(call)))
}

/// A status is renamed if it is gone, and all that set it now set one that is new. Anything else changes behaviour.
fn renamed_statuses(old: &Workflow, new: &Workflow, of: fn(&Outcome) -> Option<&str>) -> BTreeMap<String, String> {
    let [old, new] = [old, new].map(|it| Vec::from_iter(it.outcomes().filter_map(|(_, it)| Some((it.key, of(it)?)))));
    let lacks = |all: &[(Key, &str)], status: &str| all.iter().all(|(_, it)| *it != status);
    let is_plain = |status: &str| !status.is_empty() && !status.contains("${");
    let changed = changes(pairs(old.iter().copied(), new.iter().copied())).into_iter();
    let renamed = changed.filter(|(from, to)| is_plain(from) && is_plain(to) && lacks(&old, to) && lacks(&new, from));
    renamed.map(|(from, to)| (from.to_owned(), to.to_owned())).collect()
}
