//! A file being edited: loading, undo and saving.

mod catalog;
mod export;
pub mod files;
mod scenarios;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use catalog::{Catalog, Role};
pub use export::Format;
pub use files::FileError;
pub use scenarios::{Scenarios, Verdict, run_all};

use crate::check::{self, Change, Finding};
use crate::diagram::{Diagram, Positions};
use crate::formats::xml::Source;
use crate::formats::{ReadError, lyt};
use crate::workflow::{Edit, EditError, Workflow};

/// Every fix removes its finding, so this is only a guard against one that does not.
const MOST_FIX_ROUNDS: usize = 10;

pub struct Document {
    path: Option<PathBuf>,
    source: Source,
    undo: Vec<Source>,
    redo: Vec<Source>,
    /// The gesture that made the current version. More changes by it join the same undo.
    gesture: Option<u64>,
    saved: Source,
    /// What the file held when it was last read or written.
    on_disk: Option<Vec<u8>>,
    /// Places for nodes that the file does not place. Kept, so that nothing jumps after an edit.
    provisional: Positions,
}

impl Document {
    /// A document that has no file yet.
    pub fn untitled(source: Source) -> Document {
        Document {
            path: None,
            saved: source.clone(),
            source,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            on_disk: None,
            provisional: Positions::default(),
        }
    }

    /// A document that has no file yet, and would be a loss if it were closed.
    pub fn unsaved(source: Source) -> Document {
        Document { saved: Source::empty(), ..Document::untitled(source) }
    }

    pub fn open(path: &Path) -> Result<Document, FileError> {
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json") || extension.eq_ignore_ascii_case("cs"))
        {
            return Err(FileError::NotXml(path.to_owned()));
        }
        let bytes = files::read(path)?;
        let source = Source::from_bytes(&bytes).map_err(|error| FileError::Content(path.to_owned(), error))?;
        Ok(Document { path: Some(path.to_owned()), on_disk: Some(bytes), ..Document::untitled(source) })
    }

    /// Uses the positions that the Swing designer left beside the file, unless the file has its own.
    pub fn adopt_designer_layout(&mut self) -> Result<(), FileError> {
        let Some(path) = self.path.as_ref().filter(|_| self.workflow().annotations.positions.is_empty()) else {
            return Ok(());
        };
        let Some(layout) = ["lyt", "xml.lyt", "lyt.xml"]
            .map(|extension| path.with_extension(extension))
            .into_iter()
            .find(|it| it.is_file())
        else {
            return Ok(());
        };
        let cramped = lyt::positions(&files::read(&layout)?, self.workflow())
            .map_err(|error| FileError::Content(layout, error))?;
        self.provisional = Diagram::of_workflow(self.workflow()).spread(&cramped);
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn workflow(&self) -> &Arc<Workflow> {
        self.source.workflow()
    }

    pub fn diagram(&mut self, earlier: Option<&Diagram>) -> Diagram {
        let stored = &self.source.workflow().annotations.positions;
        let mut known = self.provisional.clone();
        known.extend(stored);
        let diagram = Diagram::of_workflow(self.workflow()).placed(&known).routed(earlier);
        self.provisional.extend(diagram.positions().into_iter().filter(|(key, _)| !stored.contains_key(key)));
        diagram
    }

    pub fn edit(&mut self, edit: &Edit, gesture: Option<u64>) -> Result<(), EditError> {
        self.advance(self.source.edited(edit)?, gesture);
        Ok(())
    }

    pub fn mend(&mut self) {
        self.advance(self.source.mended(), None);
    }

    pub fn retype(&mut self, text: &str, gesture: Option<u64>) -> Result<(), ReadError> {
        self.advance(self.source.retyped(text)?, gesture);
        Ok(())
    }

    /// Applies every safe fix, as one undo, and gives the findings that they removed.
    pub fn fix_safely(&mut self) -> Vec<Finding> {
        let (mut source, mut fixed) = (self.source.clone(), Vec::new());
        for _ in 0..MOST_FIX_ROUNDS {
            let before = source.clone();
            let mut is_mended = false;
            for finding in check::check(before.workflow(), &before.flaws()).findings {
                source = match finding.fixes.iter().find(|fix| fix.is_safe()).map(|fix| &fix.change) {
                    Some(Change::Edit(edit)) => source.edited(edit).unwrap_or(source),
                    Some(Change::MendSource) if std::mem::replace(&mut is_mended, true) => source,
                    Some(Change::MendSource) => source.mended(),
                    None => continue,
                };
                fixed.push(finding);
            }
            if source.is_same_version(&before) {
                break;
            }
        }
        self.advance(source, None);
        fixed
    }

    fn advance(&mut self, next: Source, gesture: Option<u64>) {
        if next.is_same_version(&self.source) {
            return;
        }
        let previous = std::mem::replace(&mut self.source, next);
        if gesture.is_none() || gesture != self.gesture {
            self.undo.push(previous);
        }
        self.gesture = gesture;
        self.redo.clear();
    }

    /// Makes the next change an undo of its own.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.redo.extend(self.undo.pop().map(|earlier| std::mem::replace(&mut self.source, earlier)));
        self.end_gesture();
    }

    pub fn redo(&mut self) {
        self.undo.extend(self.redo.pop().map(|later| std::mem::replace(&mut self.source, later)));
        self.end_gesture();
    }

    pub fn is_modified(&self) -> bool {
        !self.source.is_same_version(&self.saved)
    }

    pub fn bytes(&self) -> Vec<u8> {
        // Some encodings have two spellings for a character, so an unchanged file is not encoded again.
        self.on_disk.clone().filter(|_| !self.is_modified()).unwrap_or_else(|| self.source.bytes())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        let bytes = self.bytes();
        files::write(path, &bytes)?;
        (self.path, self.on_disk, self.saved) = (Some(path.to_owned()), Some(bytes), self.source.clone());
        self.end_gesture();
        Ok(())
    }

    /// What the file holds now, if something else has changed it.
    pub fn changed_on_disk(&self) -> Option<Vec<u8>> {
        files::read(self.path.as_ref()?).ok().filter(|bytes| Some(bytes) != self.on_disk.as_ref())
    }

    /// Takes over what the file holds now. Undo brings back what was here.
    pub fn reload(&mut self, bytes: Vec<u8>) -> Result<(), ReadError> {
        self.advance(self.source.reloaded(&bytes)?, None);
        (self.on_disk, self.saved) = (Some(bytes), self.source.clone());
        Ok(())
    }

    /// Keeps this version although the file now holds `bytes`, which makes it unsaved.
    pub fn disregard(&mut self, bytes: Vec<u8>) {
        (self.on_disk, self.saved) = (Some(bytes), Source::empty());
    }
}

/// The edit that lays a workflow out afresh.
pub fn fresh_layout(workflow: &Workflow) -> Edit {
    Edit::Place(Diagram::of_workflow(workflow).placed(&Positions::default()).positions().into_iter().collect())
}
