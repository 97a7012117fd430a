//! A saga's states, events, messages and fields, as its scenarios name them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::base::key::Key;
use crate::machine;
use crate::notation::renaming::{Questions, Renaming, changes, pairs, rename_items, rename_keys, rename_text};
use crate::saga::simulation::Delivery;
use crate::saga::types::faulted;
use crate::saga::{Field, Saga, Trigger};
use crate::script::csharp::{Expr, replace_word_where, truth};

type Names = BTreeMap<String, String>;

pub struct Renames {
    states: Names,
    events: Names,
    messages: Names,
    data: Names,
    /// By the old name of the message that declares them.
    fields: BTreeMap<String, Names>,
    machine: Names,
    questions: Questions,
    old: Saga,
    /// The old name of each event's message.
    message_of_event: Names,
}

/// `None` if nothing was renamed.
pub fn between(old: &Saga, new: &Saga) -> Option<Renames> {
    let names = |of: fn(&Saga) -> Vec<(Key, String)>| changes(pairs(of(old).into_iter(), of(new).into_iter()));
    let states = names(Saga::all_states);
    let mut messages = names(|it| it.messages.iter().map(|message| (message.key, message.name.clone())).collect());
    let declared = names(|it| it.triggers().iter().map(|it| (it.key, split(&it.name).0.to_owned())).collect());
    let data = renamed_fields(&old.data(), &new.data());
    let both = pairs(old.messages.iter().map(|it| (it.key, it)), new.messages.iter().map(|it| (it.key, it)));
    let mut fields: BTreeMap<String, Names> =
        both.into_iter().map(|(old, new)| (old.name.clone(), renamed_fields(&old.fields, &new.fields))).collect();
    fields.retain(|_, names| !names.is_empty());
    let machine = changes(vec![(old.display_name().to_owned(), new.display_name().to_owned())]);
    let has_renamed_enum = old.enums.len() == new.enums.len()
        && old.enums.iter().zip(&new.enums).any(|(old, new)| old.name != new.name && old.members == new.members);
    let has_new_names = [&states, &messages, &declared, &data, &machine].iter().any(|names| !names.is_empty());
    if !(has_new_names || has_renamed_enum || !fields.is_empty()) {
        return None;
    }
    for (from, to) in messages.clone() {
        for wrapper in ["Fault", "RequestTimeoutExpired"] {
            messages.insert(format!("{wrapper}<{from}>"), format!("{wrapper}<{to}>"));
        }
    }
    let triggers = old.triggers();
    let renamed_event = |it: &Trigger<'_>| {
        let (name, part) = split(&it.name);
        Some((it.name.clone(), format!("{}{part}", declared.get(name)?)))
    };
    let events = triggers.iter().filter_map(renamed_event).collect();
    let message_of_event = triggers.iter().filter_map(|it| Some((it.name.clone(), it.message.clone()?))).collect();
    let questions = renamed_questions(old, new);
    Some(Renames { states, events, messages, data, fields, machine, questions, old: old.clone(), message_of_event })
}

impl Renaming for Renames {
    fn apply(&self, any: &mut machine::Event, after: Option<&mut Value>) {
        let Some(mut delivery) = any.downcast::<Delivery>().cloned() else { return };
        if let Some(message) = self.message_of_event.get(&delivery.event) {
            self.rename_fields(&mut delivery.message, message);
        }
        delivery.event = self.events.get(&delivery.event).cloned().unwrap_or(delivery.event);
        self.questions.apply(&mut delivery.answers);
        *any = machine::Event::new(delivery);
        let Some(after) = after else { return };
        rename_text(after.get_mut("state"), &self.states);
        for list in ["published", "sent", "responded", "requested", "scheduled"] {
            rename_items(after, list, &self.messages);
        }
        rename_items(after, "raised", &self.events);
        if let Some(Value::Object(data)) = after.get_mut("data") {
            self.rename_inside(data, self.old.instance.data.iter());
            rename_keys(data, |field| self.data.get(field));
        }
        if let Some(Value::String(error)) = after.get_mut("error") {
            self.rename_in_error(error);
        }
    }
}

impl Renames {
    /// `object` is a value of the message type that was called `message`.
    fn rename_fields(&self, object: &mut Map<String, Value>, message: &str) {
        if let Some((inner, Value::Object(original))) = faulted(message).zip(object.get_mut("Message")) {
            self.rename_fields(original, inner);
        }
        self.rename_inside(object, self.old.fields_of(message).into_iter());
        // A message's fields are read in any case, as its serializer does.
        let lineage = self.old.lineage(message);
        let renamed = || lineage.iter().filter_map(|holder| self.fields.get(*holder)).flatten();
        rename_keys(object, |field| renamed().find(|(old, _)| old.eq_ignore_ascii_case(field)).map(|(_, new)| new));
    }

    /// Within the values of those `fields` whose type is a message.
    fn rename_inside<'a>(&self, object: &mut Map<String, Value>, fields: impl Iterator<Item = &'a Field>) {
        for field in fields {
            if let Some(Value::Object(inner)) = object.get_mut(&field.name) {
                self.rename_fields(inner, field.kind.trim_end_matches('?'));
            }
        }
    }

    /// MassTransit's error texts have a name in these places. A state and an event often share theirs.
    fn rename_in_error(&self, error: &mut String) {
        type Place = fn(&str, &str) -> bool;
        let places: [(&Names, Place); 4] = [
            (&self.events, |before, after| before == "The " && after.starts_with(" event is not handled")),
            (&self.states, |before, after| before.ends_with(" during the ") && after.starts_with(" state")),
            (&self.machine, |before, after| before.ends_with(" for the ") && after == " state machine"),
            (&self.messages, |before, after| before.contains(" on receipt of ") && after.starts_with([':', '>'])),
        ];
        for (names, is_place) in places {
            let mut renamed = names.iter().map(|(from, to)| replace_word_where(error, from, to, is_place));
            if let Some(changed) = renamed.find(|text| text != error) {
                *error = changed;
            }
        }
    }
}

/// `Timer` and `.Received` for `Timer.Received`.
fn split(event: &str) -> (&str, &str) {
    event.split_at(event.find('.').unwrap_or(event.len()))
}

/// Fields have no keys. One is renamed if a new name stands in the place of a name that is gone.
fn renamed_fields(old: &[Field], new: &[Field]) -> Names {
    let lacks = |fields: &[Field], name: &str| fields.iter().all(|field| field.name != name);
    let places = old.iter().zip(new).filter(|_| old.len() == new.len());
    let renamed = places.filter(|(from, to)| from.name != to.name && lacks(new, &from.name) && lacks(old, &to.name));
    renamed.map(|(from, to)| (from.name.clone(), to.name.clone())).collect()
}

/// A rename leaves each piece of code in its place, and of the same shape.
fn renamed_questions(old: &Saga, new: &Saga) -> Questions {
    let [old, new] = [old, new].map(|saga| {
        let mut codes = Vec::new();
        saga.clone().each_code(|code| codes.push(code.clone()));
        codes
    });
    if old.len() != new.len() || old == new {
        return Questions::default();
    }
    let mut both = Vec::new();
    for (old, new) in old.iter().zip(&new) {
        pair_questions(&Expr::lenient(old), &Expr::lenient(new), &mut both);
    }
    Questions::of(both)
}

fn pair_questions(old: &Expr, new: &Expr, both: &mut Vec<(String, String)>) {
    let question = |expr| truth(expr, &|_| None, &mut |_| None).err();
    both.extend(question(old).zip(question(new)));
    let (old, new): (&[Expr], &[Expr]) = match (old, new) {
        (Expr::Not(old), Expr::Not(new)) => (std::slice::from_ref(old), std::slice::from_ref(new)),
        (Expr::Binary(_, old), Expr::Binary(_, new)) => (&**old, &**new),
        (Expr::Choice(old), Expr::Choice(new)) => (&**old, &**new),
        _ => return,
    };
    for (old, new) in old.iter().zip(new) {
        pair_questions(old, new, both);
    }
}
