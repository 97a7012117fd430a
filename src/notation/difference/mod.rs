//! What differs between two designs of one kind.

mod alignment;
mod fields;
mod settings;

use rustc_hash::{FxHashMap, FxHashSet};

use self::fields::FieldChange;
pub use self::fields::{Field, Fields, Item, Value};
pub use self::settings::ChangedSetting;
use super::*;
use crate::base::message::{message, word};
use crate::diagram::diff::{DiffMark, DiffMarks};

/// An element's kind, and its id or its name.
pub type Identity = (&'static str, serde_json::Value);

#[derive(Debug, Default)]
pub struct Diff {
    /// All that differs, in the terms of the file. People read [`Diff::rows`].
    pub changes: Vec<Difference>,
    /// The elements that have another position on the diagram.
    pub moves: Vec<Subject>,
    settings: Vec<Difference>,
    /// The indexes of the changes that `settings` explain.
    folded: FxHashSet<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Difference {
    Added(Subject),
    Removed(Subject),
    Changed { subject: Subject, field: Message, old: Option<Value>, new: Option<Value> },
}

/// The element that a difference is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// In the old design if it was removed, and otherwise in the new one.
    pub key: Key,
    /// `None` for the document.
    pub identity: Option<Identity>,
    pub name: Message,
    /// The name of the element that holds it, which tells apart those that share a name.
    pub holder: Option<Message>,
}

/// One element of a design, flattened for comparing.
pub struct Element {
    pub subject: Subject,
    pub fields: Fields,
    pub order: Option<Order>,
    pub position: Option<Point>,
}

/// The order of the elements inside one. Only those that both versions have are compared.
pub struct Order {
    pub label: Message,
    /// Each id with its name.
    pub members: Vec<(i32, Message)>,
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
        let mut diff = Diff { changes, ..Diff::default() };
        for (element, earlier) in new.iter().zip(matches) {
            match earlier {
                Some(at) => diff.compare(&old[at], element),
                None => diff.changes.push(Difference::Added(element.subject.clone())),
            }
        }
        diff
    }

    /// Where the changes show on `new`. Both diagrams are of one view.
    pub fn marks(&self, old: &Diagram, new: &Diagram) -> DiffMarks {
        let shown = match new.view {
            View::Overview => self.rows(),
            View::Detail => self.changes.iter().collect(),
        };
        DiffMarks::new(shown.into_iter().map(|it| (it.subject().key, it.mark())), old, new)
    }

    fn compare(&mut self, old: &Element, new: &Element) {
        let mut changes = Vec::new();
        old.fields.compare(&new.fields, "", &mut changes);
        if let (Some(before), Some(after)) = (&old.order, &new.order) {
            changes.extend(before.compare(after));
        }
        for (field, before, after) in changes {
            self.changes.push(Difference::Changed { subject: new.subject.clone(), field, old: before, new: after });
        }
        if old.position != new.position {
            self.moves.push(new.subject.clone());
        }
    }
}

impl Order {
    fn compare(&self, new: &Order) -> Option<FieldChange> {
        let [before, after] = [(self, new), (new, self)].map(|(own, other)| {
            let shared = own.members.iter().filter(|(id, _)| other.members.iter().any(|(known, _)| known == id));
            let (ids, names): (Vec<i32>, Vec<Message>) = shared.cloned().unzip();
            Value { text: format!("{ids:?}").into(), name: Some(Message::join(names, ", ")) }
        });
        (before.text != after.text).then(|| fields::told_apart(new.label.clone(), Some(before), Some(after)))
    }
}

impl Difference {
    pub fn subject(&self) -> &Subject {
        let (Difference::Added(subject) | Difference::Removed(subject) | Difference::Changed { subject, .. }) = self;
        subject
    }

    pub fn mark(&self) -> DiffMark {
        match self {
            Difference::Added(_) => DiffMark::Added,
            Difference::Removed(_) => DiffMark::Removed,
            Difference::Changed { .. } => DiffMark::Changed,
        }
    }
}

impl Subject {
    /// Such as `step 2 “Review”`, `action 21 “Approve” in “Review”`, `split 100` or `state Paid`.
    pub fn title(&self) -> Message {
        let own = match &self.identity {
            None => self.name.clone(),
            Some((kind, name)) if name.is_string() => word(kind) + " " + self.name.clone(),
            Some((kind, id)) if self.name.is_empty() => word(kind) + format!(" {id}"),
            Some((kind, id)) => message!("element-with-id-and-name", kind = word(kind), id = id, name = self.name),
        };
        match &self.holder {
            Some(holder) => message!("element-in-holder", element = own, holder = holder),
            None => own,
        }
    }
}

impl Element {
    pub fn new(key: Key, identity: Option<Identity>, name: Message) -> Element {
        let subject = Subject { key, identity, name, holder: None };
        Element { subject, fields: Fields::default(), order: None, position: None }
    }
}
