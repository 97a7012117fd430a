//! What an element says, as named values and lists, and which of those differ between two versions.

use std::collections::{BTreeMap, BTreeSet};

use super::alignment::{Likeness, align};
use crate::base::message::{Message, word};

/// All by their English names, such as "result, status".
#[derive(Default)]
pub struct Fields {
    pub values: BTreeMap<String, Field>,
    /// Their items have no ids, so they are matched by what they say.
    pub lists: BTreeMap<String, Vec<Item>>,
}

pub struct Field {
    /// `None` to translate the English name word by word.
    pub label: Option<Message>,
    pub value: Value,
    /// What it comes to, such as the roles that a restriction admits. People read this if it differs.
    pub gist: Option<Message>,
    /// The value without its spelling. Two fields are the same if this is.
    pub meaning: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    /// As the file has it, such as "step 2". Programs compare this.
    pub text: Message,
    /// What people call it, if that is something else, such as "Archive (step 2)".
    pub name: Option<Message>,
}

pub struct Item {
    /// Such as the class of a function. Two items that share it are rather one that changed than two.
    sort: String,
    meaning: String,
    fields: Fields,
}

/// A field's label, and its old and new value.
pub type FieldChange = (Message, Option<Value>, Option<Value>);

impl Fields {
    /// `path` names the item that these belong to, and is empty for an element.
    pub(super) fn compare(&self, new: &Fields, path: &str, changes: &mut Vec<FieldChange>) {
        let dropped = self.values.iter().filter(|(name, _)| !new.values.contains_key(*name));
        for (name, field) in dropped.chain(&new.values) {
            let [before, after] = [self, new].map(|fields| fields.values.get(name));
            if before.map(|it| &it.meaning) != after.map(|it| &it.meaning) {
                let label = field.label.clone().unwrap_or_else(|| word_by_word(&within(path, name)));
                let gists_differ = before.map(|it| &it.gist) != after.map(|it| &it.gist);
                let value = |field: &Field| if gists_differ { field.in_short() } else { field.value.clone() };
                changes.push(told_apart(label, before.map(value), after.map(value)));
            }
        }
        for name in self.lists.keys().chain(new.lists.keys()).collect::<BTreeSet<_>>() {
            let [before, after] = [self, new].map(|fields| fields.lists.get(name).map_or(&[][..], Vec::as_slice));
            let item_path = |at: usize| within(path, &format!("{name} {}", at + 1));
            for pair in align(before, after, Item::likeness) {
                match pair {
                    (Some(i), Some(j)) => before[i].fields.compare(&after[j].fields, &item_path(j), changes),
                    (Some(i), None) => changes.push((word_by_word(&item_path(i)), Some(before[i].value()), None)),
                    (None, Some(j)) => changes.push((word_by_word(&item_path(j)), None, Some(after[j].value()))),
                    (None, None) => {}
                }
            }
        }
    }
}

impl Field {
    pub fn new(value: impl Into<Value>, meaning: String) -> Field {
        Field { label: None, value: value.into(), gist: None, meaning }
    }

    fn in_short(&self) -> Value {
        Value { text: self.value.text.clone(), name: self.gist.clone().or_else(|| self.value.name.clone()) }
    }
}

impl Value {
    pub fn for_people(&self) -> Message {
        self.name.as_ref().unwrap_or(&self.text).clone()
    }

    fn labelled(&self, label: &str) -> Value {
        let prefix = if label.is_empty() { Message::default() } else { word_by_word(label) + ": " };
        Value { text: prefix.clone() + self.text.clone(), name: self.name.clone().map(|name| prefix + name) }
    }
}

impl From<Message> for Value {
    fn from(text: Message) -> Value {
        Value { text, name: None }
    }
}

impl Item {
    pub fn new(sort: String, fields: Fields) -> Item {
        let values = fields.values.iter().map(|(name, field)| (name, &field.meaning));
        let items = fields.lists.iter().flat_map(|(name, list)| list.iter().map(move |item| (name, &item.meaning)));
        Item { sort, meaning: format!("{:?}", values.chain(items).collect::<Vec<_>>()), fields }
    }

    /// One that is a single value.
    pub fn plain(sort: String, field: Field) -> Item {
        Item::new(sort, Fields { values: [(String::new(), field)].into(), ..Fields::default() })
    }

    fn likeness(&self, other: &Item) -> Likeness {
        if self.meaning == other.meaning {
            Likeness::Same
        } else if self.sort == other.sort {
            Likeness::Alike
        } else {
            Likeness::Unlike
        }
    }

    /// All that it says.
    fn value(&self) -> Value {
        let Fields { values, lists } = &self.fields;
        let values = values.iter().map(|(name, field)| field.in_short().labelled(name));
        let items = lists.iter().flat_map(|(name, list)| list.iter().map(|item| item.value().labelled(name)));
        let (texts, names): (Vec<_>, Vec<_>) = values.chain(items).map(|it| (it.text.clone(), it.for_people())).unzip();
        Value { name: (names != texts).then(|| Message::join(names, "; ")), text: Message::join(texts, "; ") }
    }
}

/// A name can leave out the very thing that differs.
pub(super) fn told_apart(label: Message, mut old: Option<Value>, mut new: Option<Value>) -> FieldChange {
    if let (Some(old), Some(new)) = (&mut old, &mut new)
        && old.name == new.name
    {
        (old.name, new.name) = (None, None);
    }
    (label, old, new)
}

fn within(path: &str, name: &str) -> String {
    if path.is_empty() || name.is_empty() { format!("{path}{name}") } else { format!("{path}, {name}") }
}

fn word_by_word(name: &str) -> Message {
    Message::join(name.split(", ").map(|part| Message::join(part.split(' ').map(word), " ")), ", ")
}
