//! What differs between two designs of one kind.

use crate::base::key::Key;
use crate::base::message::word;

/// An element's kind, and its id or its name.
pub type Identity = (&'static str, serde_json::Value);

#[derive(Debug, Default)]
pub struct Diff {
    pub changes: Vec<Difference>,
    pub moves: Vec<Subject>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// In the design that it is taken from: the old one if it was removed, and otherwise the new.
    pub key: Key,
    /// Nothing for the document.
    pub identity: Option<Identity>,
    pub name: String,
}

#[derive(Debug, PartialEq)]
pub enum Difference {
    Added(Subject),
    Removed(Subject),
    Changed { subject: Subject, field: String, old: Option<String>, new: Option<String> },
}

impl Difference {
    pub fn subject(&self) -> &Subject {
        let (Difference::Added(subject) | Difference::Removed(subject) | Difference::Changed { subject, .. }) = self;
        subject
    }
}

impl Subject {
    /// Such as `step 2 “Review”`.
    pub fn title(&self) -> String {
        match &self.identity {
            Some((kind, name)) if name.is_string() => format!("{} {}", word(kind), self.name),
            Some((kind @ ("step" | "action"), id)) => format!("{} {id} “{}”", word(kind), self.name),
            _ => self.name.to_lowercase(),
        }
    }
}
