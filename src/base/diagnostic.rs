//! What a reader finds in a source text that the model does not show.

use super::key::Key;
use super::message::Message;

/// Readers supply these, so that rules never see a format.
#[derive(Clone, Debug)]
pub struct SourceDiagnostic {
    /// The element to select.
    pub key: Key,
    /// The element to point at in the source, which may be one inside `key`.
    pub at: Key,
    pub topic: Topic,
    pub fix_kind: FixKind,
    pub message: Message,
}

impl SourceDiagnostic {
    pub fn new(key: Key, at: Key, topic: Topic, fix_kind: FixKind, message: Message) -> SourceDiagnostic {
        SourceDiagnostic { key, at, topic, fix_kind, message: message.with_cut_arguments() }
    }
}

/// What a diagnostic is about, which decides the rule that reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The text is not a whole, well-formed document, and the reader had to guess what was meant.
    Malformed,
    /// Anything else that the engine refuses when it loads the document.
    Rejected,
    /// Code uses the member of this name before it is set, which fails on loading too.
    Uninitialised(String),
    /// Code that the import could not interpret or does not keep.
    UnreadCode,
    /// A name from an earlier version of the engine.
    Obsolete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixKind {
    /// A matter of spelling, which repairing the source corrects.
    Respell,
    /// A real fault, which repairing the source corrects.
    Repair,
    /// Valid in its own dialect. Export converts it.
    Export,
    /// Only the author can correct it.
    None,
}
