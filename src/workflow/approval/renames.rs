//! The fields, choices, groups and people that one version calls differently from another, for its scenarios.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::fields::field_names;
use super::{Approvals, Field, Who};
use crate::notation::renaming::{changes, items, pairs, rename_keys, rename_text};
use crate::workflow::Workflow;
use crate::workflow::simulation::Event;

type Names = BTreeMap<String, String>;

#[derive(Default, PartialEq)]
pub struct Renames {
    fields: Names,
    /// By the field's new name.
    choices: BTreeMap<String, Names>,
    groups: Names,
    people: Names,
}

impl Renames {
    pub fn between(old: &Workflow, new: &Workflow) -> Renames {
        let fields = changes(pairs(field_names(&old.meta), field_names(&new.meta)));
        let (old, new) = (old.approvals(), new.approvals());
        let mut renames = Renames::default();
        for field in &old.fields {
            let Some(now) = new.field(fields.get(&field.name).unwrap_or(&field.name)) else { continue };
            let reworded: Names = field.reworded_choices(now).map(|(old, new)| (old.clone(), new.clone())).collect();
            if !reworded.is_empty() {
                renames.choices.insert(now.name.clone(), reworded);
            }
        }
        for roles in replaced_roles(old, new) {
            match roles {
                (Who::Group(old), Who::Group(new)) => renames.groups.insert(old.clone(), new.clone()),
                (Who::Person(old), Who::Person(new)) => renames.people.insert(old.clone(), new.clone()),
                _ => None,
            };
        }
        Renames { fields, ..renames }
    }

    pub fn apply_to_event(&self, event: &mut Event) {
        self.apply_to_fields(&mut event.inputs);
        let groups = event.groups.iter_mut().map(|group| (group, &self.groups));
        for (name, names) in groups.chain(event.caller.iter_mut().map(|caller| (caller, &self.people))) {
            if let Some(new) = names.get(name) {
                name.clone_from(new);
            }
        }
    }

    pub fn apply_to_expectation(&self, after: &mut Value) {
        for list in ["current", "history"] {
            for record in items(after, list) {
                rename_text(record.get_mut("owner"), &self.people);
            }
        }
        if let Some(data) = after.get_mut("data").and_then(Value::as_object_mut) {
            self.apply_to_fields(data);
        }
    }

    fn apply_to_fields(&self, values: &mut Map<String, Value>) {
        rename_keys(values, |name| self.fields.get(name));
        for (name, value) in values {
            rename_text(Some(value), self.choices.get(name).unwrap_or(&self.people));
        }
    }
}

impl Field {
    /// Each choice that is gone from `new`, with the one in its place, if as many are there as before.
    pub(super) fn reworded_choices<'a>(&'a self, new: &'a Field) -> impl Iterator<Item = (&'a String, &'a String)> {
        let are_as_many = self.choices.len() == new.choices.len();
        self.choices.iter().zip(&new.choices).filter(move |(old, _)| are_as_many && !new.choices.contains(old))
    }
}

/// Each role that is gone, with a new one that has taken its place in an action.
fn replaced_roles<'a>(old: &'a Approvals, new: &'a Approvals) -> Vec<(&'a Who, &'a Who)> {
    if old.roles.iter().all(|role| new.role_index(&role.who).is_some()) {
        return Vec::new();
    }
    let actions = old.all_actions().filter_map(|action| Some(action.by.iter().zip(&new.action(action.key)?.1.by)));
    actions.flatten().filter(|(was, is)| new.role_index(was).is_none() && old.role_index(is).is_none()).collect()
}
