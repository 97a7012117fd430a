//! What one version of a design calls differently from another, and scenarios in the new names.
//!
//! Elements are matched by their keys, so this holds for any edit, and for an undo.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::base::key::Key;
use crate::machine::Event;
use crate::machine::scenario::Scenario;

pub trait Renaming {
    /// Rewrites one event of a scenario, and the state that is expected after it.
    fn apply(&self, event: &mut Event, after: Option<&mut Value>);

    fn applied_to(&self, scenario: &Scenario<Event>) -> Scenario<Event> {
        let (mut scenario, was_untouched) = (scenario.clone(), scenario.is_untouched());
        for step in &mut scenario.events {
            self.apply(&mut step.event, step.after.as_mut());
        }
        if was_untouched {
            scenario.renew_checksum();
        }
        scenario
    }
}

/// The old and the new value of each element that both versions have.
pub fn pairs<T>(old: impl Iterator<Item = (Key, T)>, new: impl Iterator<Item = (Key, T)>) -> Vec<(T, T)> {
    let mut new: FxHashMap<Key, T> = new.collect();
    old.filter_map(|(key, old)| Some((old, new.remove(&key)?))).collect()
}

/// Each name that changed. One that several elements had counts only if they all got the same new name.
pub fn changes<T: Ord + Clone>(pairs: Vec<(T, T)>) -> BTreeMap<T, T> {
    let mut changes: BTreeMap<T, T> = pairs.iter().filter(|(old, new)| old != new).cloned().collect();
    for (old, new) in &pairs {
        if changes.get(old).is_some_and(|changed| changed != new) {
            changes.remove(old);
        }
    }
    changes
}

pub fn rename_text(value: Option<&mut Value>, names: &BTreeMap<String, String>) {
    if let Some(Value::String(text)) = value
        && let Some(new) = names.get(text)
    {
        text.clone_from(new);
    }
}

pub fn rename_items(after: &mut Value, list: &str, names: &BTreeMap<String, String>) {
    items(after, list).iter_mut().for_each(|item| rename_text(Some(item), names));
}

/// The keys keep their order, so that the file changes little.
pub fn rename_keys<'a>(object: &mut Map<String, Value>, new_name: impl Fn(&str) -> Option<&'a String>) {
    let entries = std::mem::take(object).into_iter();
    *object = entries.map(|(key, value)| (new_name(&key).cloned().unwrap_or(key), value)).collect();
}

/// The items of a list in an expectation, which may leave out any field.
pub fn items<'a>(after: &'a mut Value, field: &str) -> &'a mut [Value] {
    after.get_mut(field).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Answers are stored under the text of their question, which changes with the names in it.
/// For each old text that changed, this has what it became in each place that asks it.
#[derive(Default)]
pub struct Questions(BTreeMap<String, BTreeSet<String>>);

impl Questions {
    pub fn of(pairs: Vec<(String, String)>) -> Questions {
        let mut questions: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (old, new) in pairs {
            questions.entry(old).or_default().insert(new);
        }
        questions.retain(|old, new| new.iter().any(|new| new != old));
        Questions(questions)
    }

    pub fn apply<T: Clone>(&self, answers: &mut BTreeMap<String, T>) {
        for (question, answer) in std::mem::take(answers) {
            match self.0.get(&question) {
                Some(texts) => answers.extend(texts.iter().map(|text| (text.clone(), answer.clone()))),
                None => _ = answers.entry(question).or_insert(answer),
            }
        }
    }
}
