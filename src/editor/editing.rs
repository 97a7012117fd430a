//! Taking the document to its next version, and everything that depends on it along.

use super::{Editor, repairs_of};
use crate::base::change::Change;
use crate::base::message::message;
use crate::notation::Design;
use crate::project::Document;

/// A series of edits that make one undo, such as the keys typed into one field.
pub(super) struct Gesture {
    id: u64,
    /// The version before its first edit.
    origin: Design,
}

impl Editor {
    /// Whether the edit was allowed. If not, the user is told why.
    pub fn edit(&mut self, change: impl Into<Change>) -> bool {
        self.edit_as(change, None)
    }

    /// Edits that follow each other with the same `gesture` are one undo.
    pub fn edit_as(&mut self, change: impl Into<Change>, gesture: Option<u64>) -> bool {
        let is_read_only = |editor: &Editor| editor.document.source().file_type().is_read_only();
        let (was_read_only, language) = (is_read_only(self), self.language);
        if let Err(refusal) = self.edit_with(gesture, |document| document.change(&change.into(), gesture, language)) {
            self.notify(refusal);
            return false;
        }
        if was_read_only && !is_read_only(self) {
            self.notify(message!("csharp-file-unchanged"));
        }
        true
    }

    /// For an edit of the model. The scenarios follow its renames.
    pub(super) fn edit_with<R>(&mut self, gesture: Option<u64>, edit: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.document.design();
        // A name that is typed key by key passes through other names, which may be in use.
        let ongoing = self.gesture.take().filter(|ongoing| Some(ongoing.id) == gesture);
        let origin = ongoing.map_or_else(|| before.clone(), |ongoing| ongoing.origin);
        let result = edit(&mut self.document);
        self.follow_document(&before, Some(&origin));
        self.gesture = gesture.map(|id| Gesture { id, origin });
        result
    }

    /// For any other way to another version: undo, redo, typing in the source, saving and reloading.
    pub fn update_document<R>(&mut self, update: impl FnOnce(&mut Document) -> R) -> R {
        let before = self.document.design();
        let result = update(&mut self.document);
        self.gesture = None;
        self.follow_document(&before, None);
        result
    }

    /// Makes the next edit an undo of its own.
    pub fn end_gesture(&mut self) {
        self.document.end_gesture();
        self.gesture = None;
    }

    pub(super) fn can_undo(&self) -> bool {
        self.document.can_undo() || self.source_buffer.error.is_some()
    }

    /// Source text that cannot be read is newer than any version, so it goes first.
    pub(super) fn undo(&mut self) {
        if self.source_buffer.error.is_some() {
            self.source_buffer.discard_draft();
        } else {
            self.update_document(Document::undo);
        }
    }

    fn follow_document(&mut self, before: &Design, renamed_since: Option<&Design>) {
        let design = self.document.design();
        if design.is_same_version(before) {
            return;
        }
        let renamed = self.scenario_store.follow(design, renamed_since);
        if renamed > 0 && renamed_since.is_some() {
            self.notify(message!("scenarios-renamed", count = renamed));
        }
        self.redraw();
        self.checker.request(self.document.source());
        if !self.repairs.is_empty() {
            self.repairs = repairs_of(self.document.source());
        }
    }
}
