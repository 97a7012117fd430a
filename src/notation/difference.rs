//! What differs between two designs of one kind.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::*;
use crate::base::message::{message, word};

/// An element's kind, and its id or its name.
pub type Identity = (&'static str, serde_json::Value);

#[derive(Debug, Default)]
pub struct Diff {
    pub changes: Vec<Difference>,
    /// The elements that have another position on the diagram.
    pub moves: Vec<Subject>,
}

#[derive(Debug, PartialEq)]
pub enum Difference {
    Added(Subject),
    Removed(Subject),
    Changed { subject: Subject, field: Message, old: Option<Message>, new: Option<Message> },
}

/// The element that a difference is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// In the old design if it was removed, and otherwise in the new one.
    pub key: Key,
    /// `None` for the document.
    pub identity: Option<Identity>,
    pub name: Message,
}

/// One element of a design, flattened for comparing.
pub struct Element {
    pub subject: Subject,
    /// By their English names, such as "result, status".
    pub fields: BTreeMap<String, Field>,
    /// A name and a list of ids. Only the order of the ids that both versions have is compared.
    pub order: Option<(Message, Vec<i32>)>,
    pub position: Option<Point>,
}

pub struct Field {
    /// `None` to translate the English name word by word.
    pub label: Option<Message>,
    pub value: Message,
    /// The value without its spelling. Two fields are the same if this is.
    pub meaning: String,
}

impl Diff {
    /// Elements are matched by their identity, and those that share one by their order.
    pub fn between(old: &[Element], new: &[Element]) -> Diff {
        let mut unmatched: FxHashMap<&Option<Identity>, Vec<usize>> = FxHashMap::default();
        for (at, element) in old.iter().enumerate().rev() {
            unmatched.entry(&element.subject.identity).or_default().push(at);
        }
        let matches: Vec<_> = new.iter().map(|it| unmatched.get_mut(&it.subject.identity)?.pop()).collect();
        let mut removed: Vec<usize> = unmatched.into_values().flatten().collect();
        removed.sort_unstable();

        let changes = removed.into_iter().map(|at| Difference::Removed(old[at].subject.clone())).collect();
        let mut diff = Diff { changes, moves: Vec::new() };
        for (element, earlier) in new.iter().zip(matches) {
            match earlier {
                Some(at) => diff.compare(&old[at], element),
                None => diff.changes.push(Difference::Added(element.subject.clone())),
            }
        }
        diff
    }

    fn compare(&mut self, old: &Element, new: &Element) {
        let mut changed = |field, before, after| {
            self.changes.push(Difference::Changed { subject: new.subject.clone(), field, old: before, new: after });
        };
        let dropped = old.fields.iter().filter(|(name, _)| !new.fields.contains_key(*name));
        for (name, field) in dropped.chain(&new.fields) {
            let [before, after] = [old, new].map(|element| element.fields.get(name));
            if before.map(|it| &it.meaning) != after.map(|it| &it.meaning) {
                let label = field.label.clone().unwrap_or_else(|| word_by_word(name));
                changed(label, before.map(|it| it.value.clone()), after.map(|it| it.value.clone()));
            }
        }
        if let (Some((_, before)), Some((label, after))) = (&old.order, &new.order) {
            let shared =
                |ids: &[i32], other: &[i32]| Vec::from_iter(ids.iter().copied().filter(|id| other.contains(id)));
            let (before, after) = (shared(before, after), shared(after, before));
            if before != after {
                changed(label.clone(), Some(format!("{before:?}").into()), Some(format!("{after:?}").into()));
            }
        }
        if old.position != new.position {
            self.moves.push(new.subject.clone());
        }
    }
}

fn word_by_word(name: &str) -> Message {
    Message::join(name.split(", ").map(|part| Message::join(part.split(' ').map(word), " ")), ", ")
}

impl Difference {
    pub fn subject(&self) -> &Subject {
        let (Difference::Added(subject) | Difference::Removed(subject) | Difference::Changed { subject, .. }) = self;
        subject
    }
}

impl Subject {
    /// Such as `step 2 “Review”`, `split 100` or `state Paid`.
    pub fn title(&self) -> Message {
        match &self.identity {
            None => self.name.clone(),
            Some((kind, name)) if name.is_string() => word(kind) + " " + self.name.clone(),
            Some((kind, id)) if self.name.is_empty() => word(kind) + format!(" {id}"),
            Some((kind, id)) => message!("element-with-id-and-name", kind = word(kind), id = id, name = self.name),
        }
    }
}

impl Element {
    pub fn new(key: Key, identity: Option<Identity>, name: Message) -> Element {
        Element { subject: Subject { key, identity, name }, fields: BTreeMap::new(), order: None, position: None }
    }
}
