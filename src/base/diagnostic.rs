//! What a reader finds in a source text, and the model does not show.

use super::key::Key;
use super::message::Message;

/// Readers supply these, so that rules never see a format.
#[derive(Clone, Debug)]
pub struct SourceDiagnostic {
    /// The element to select.
    pub key: Key,
    /// The element to point at in the source, which may be one inside `key`.
    pub at: Key,
    pub fix_kind: FixKind,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixKind {
    /// A matter of spelling, which repairing the source puts right.
    Respell,
    /// A real fault, which repairing the source puts right.
    Repair,
    /// Right for its own dialect. Export converts it.
    Export,
    /// Only the author can put it right.
    None,
}
