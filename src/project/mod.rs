//! A file being edited: loading, undo and saving.

mod draft;
mod export;
pub mod files;
pub mod folder;
mod output;
mod csharp_files;
pub mod settings;
pub mod recovery;
mod scenarios;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use catalog::{Catalog, Role};
pub use clipping::Clipping;
pub use draft::Drawn;
pub use export::{Export, Format};
pub use files::FileError;
pub use output::{OutputKind, Package};
pub use scenarios::{Scenarios, Verdict, run_all};
pub use source::{Kind, Source};
pub use summary::summary;

use crate::base::message::Message;
use crate::notation::check::{self, Finding};
use crate::base::change::Change;
use crate::notation::Design;
use crate::diagram::{Diagram, Positions};
use crate::formats::{ReadError, lyt};
use crate::saga::Saga;
use crate::workflow::Workflow;

/// Every fix removes its finding, so this is only a guard against one that does not.
const MAX_FIX_ROUNDS: usize = 10;

#[derive(Clone)]
pub struct Document {
    path: Option<PathBuf>,
    source: Source,
    undo: Vec<Source>,
    redo: Vec<Source>,
    /// The gesture that made the current version. More changes by it join the same undo.
    gesture: Option<u64>,
    /// Nothing if no file holds any version.
    saved: Option<Source>,
    /// What the file held when it was last read or written.
    on_disk: Option<Vec<u8>>,
    /// Places for nodes that the file does not place. Kept, so that nothing jumps after an edit.
    provisional: Arc<Positions>,
    /// Those places come from the Swing designer, so they are the user's own.
    has_adopted_layout: bool,
    /// What the C# that it was read from has, and the design does not. Empty once it is saved as a spec.
    dropped: Vec<Message>,
}

impl Document {
    /// A document that has no file yet.
    pub fn untitled(source: Source) -> Document {
        Document {
            path: None,
            saved: Some(source.clone()),
            dropped: source.dropped(),
            source,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            on_disk: None,
            provisional: Arc::default(),
            has_adopted_layout: false,
        }
    }

    /// A document that has no file yet, and would be a loss if it were closed.
    pub fn unsaved(source: Source) -> Document {
        Document { saved: None, ..Document::untitled(source) }
    }

    pub fn open(path: &Path) -> Result<Document, FileError> {
        let bytes = files::read(path)?;
        let source = Source::read(path, &bytes)?;
        Ok(Document { path: Some(path.to_owned()), on_disk: Some(bytes), ..Document::untitled(source) })
    }

    /// Uses the positions that the Swing designer left beside the file, unless the file has its own.
    pub fn adopt_designer_layout(&mut self) -> Result<(), FileError> {
        let Some((path, workflow)) =
            self.path.as_ref().zip(self.workflow().filter(|it| it.annotations.positions.is_empty()))
        else {
            return Ok(());
        };
        let Some(layout) = ["lyt", "xml.lyt", "lyt.xml"]
            .map(|extension| path.with_extension(extension))
            .into_iter()
            .find(|it| it.is_file())
        else {
            return Ok(());
        };
        let cramped =
            lyt::positions(&files::read(&layout)?, workflow).map_err(|error| FileError::Content(layout, error))?;
        (self.provisional, self.has_adopted_layout) = (Diagram::of_workflow(workflow).spread(&cramped).into(), true);
        Ok(())
    }

    /// What saving leaves out because C# is saved as a spec, such as comments and lines under `#if`. Edits keep it.
    pub fn dropped_by_saving(&self) -> &[Message] {
        &self.dropped
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn design(&self) -> Design {
        self.source.design()
    }

    pub fn workflow(&self) -> Option<&Arc<Workflow>> {
        if let Source::Workflow(source) = &self.source { Some(source.workflow()) } else { None }
    }

    pub fn saga(&self) -> Option<&Arc<Saga>> {
        if let Source::Saga(source) = &self.source { Some(source.saga()) } else { None }
    }

    /// Fails with the reason, in words.
    pub fn change(&mut self, change: &Change, gesture: Option<u64>) -> Result<(), String> {
        self.advance(self.source.changed(change)?, gesture);
        Ok(())
    }

    pub fn retype(&mut self, text: &str, gesture: Option<u64>) -> Result<(), ReadError> {
        self.advance(self.source.retyped(text)?, gesture);
        Ok(())
    }

    /// Applies every safe fix, as one undo, and gives the findings that they removed.
    pub fn fix_safely(&mut self) -> Vec<Finding> {
        let (mut source, mut fixed) = (self.source.clone(), Vec::new());
        for _ in 0..MAX_FIX_ROUNDS {
            let before = source.clone();
            let mut is_mended = false;
            for finding in check::check(&before.design(), &before.diagnostics()).findings {
                source = match finding.fixes.iter().find(|fix| fix.is_safe()).map(|fix| &fix.change) {
                    Some(Change::REPAIR_SOURCE) if std::mem::replace(&mut is_mended, true) => source,
                    Some(change) => source.changed(change).unwrap_or(source),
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

    /// Makes the last change part of the undo before it.
    pub fn merge_last_change(&mut self) {
        if self.undo.len() > 1 {
            self.undo.pop();
        }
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
        !self.saved.as_ref().is_some_and(|saved| saved.is_same_version(&self.source))
    }

    pub fn bytes(&self) -> Vec<u8> {
        // Some encodings have two spellings for a character, so an unchanged file is not encoded again.
        self.on_disk
            .clone()
            .filter(|_| !self.is_modified() && self.source.kind() != Kind::CSharp)
            .unwrap_or_else(|| self.source.bytes())
    }

    /// Whether saving as `path` would replace somebody's work, by the rule for every output.
    pub fn would_replace_work(&self, path: &Path) -> bool {
        let is_own = self.path().is_some_and(|own| files::is_same_file(own, path));
        !is_own && !self.package(path).edited_files().is_empty()
    }

    /// What saving as `path` writes, as an output.
    pub fn package(&self, path: &Path) -> Package {
        Package::new(OutputKind::Design, vec![(path.to_owned(), self.bytes())], self.dropped.clone())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.source.check_name(path)?;
        if self.path() != Some(path) || self.changed_on_disk().is_some() {
            Source::refuse_newer(path)?;
        }
        let bytes = self.bytes();
        files::write(path, &bytes)?;
        if let Source::Saga(source) = &mut self.source {
            *source = source.as_spec();
        }
        (self.path, self.on_disk, self.saved) = (Some(path.to_owned()), Some(bytes), Some(self.source.clone()));
        self.dropped.clear();
        self.end_gesture();
        Ok(())
    }

    /// What the file holds now, if something else has changed it.
    pub fn changed_on_disk(&self) -> Option<Vec<u8>> {
        files::read(self.path.as_ref()?).ok().filter(|bytes| Some(bytes) != self.on_disk.as_ref())
    }

    /// Takes over what the file holds now. Undo brings back what was here.
    pub fn reload(&mut self, bytes: Vec<u8>) -> Result<(), FileError> {
        self.advance(self.source.reloaded(self.path().unwrap_or(Path::new("")), &bytes)?, None);
        (self.on_disk, self.saved) = (Some(bytes), Some(self.source.clone()));
        self.dropped = self.source.dropped();
        Ok(())
    }

    /// Keeps this version although the file now holds `bytes`, which makes it unsaved.
    pub fn disregard(&mut self, bytes: Vec<u8>) {
        (self.on_disk, self.saved) = (Some(bytes), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Event;
    use crate::machine::scenario::Scenario;
    use crate::machine::search::Options;
    use crate::testing::{fixture_path, random};

    #[test]
    fn what_saving_csharp_drops_is_known_through_edits_until_it_is_saved() {
        let mut document = Document::open(&fixture_path("sagas/traces/Requests.cs")).unwrap();
        document.change(&document.fresh_layout(), None).unwrap();
        assert_eq!(document.source().kind(), Kind::Spec);
        assert_eq!(document.dropped_by_saving()[0].title(), "The comment at line 21 of Requests.cs is left out");
        let folder = tempfile::tempdir().unwrap();
        document.save_as(&folder.path().join("a.saga.json")).unwrap();
        assert_eq!(document.dropped_by_saving(), []);
    }

    #[test]
    fn a_copy_exports_on_another_thread_and_its_watcher_cancels() {
        let document = Document::untitled(Source::from_text(&random::wide_split(3, "")).unwrap());
        for format in [Format::Html, Format::Saga] {
            let copy = document.clone();
            let cancelling = move || copy.export(format, Options { watcher: &|_| false, ..Options::DEFAULT });
            assert_eq!(std::thread::spawn(cancelling).join().unwrap().err().unwrap().id, "export-was-cancelled");
        }
    }

    #[test]
    fn a_run_with_an_unknown_key_opens_and_fails() {
        let design = Document::open(&fixture_path("traces/auto-chain.xml")).unwrap().design();
        let text = r#"{"runs": [{"after": {}, "events": []}, {"events": [{"action": 1, "after": {"curent": []}}]}]}"#;
        let runs: Vec<Scenario<Event>> = Scenarios::read(text.as_bytes(), Kind::Xml).unwrap().runs;
        let failures: Vec<_> =
            run_all(&design, &runs, &mut Default::default()).into_iter().flat_map(|it| it.failure).collect();
        assert!(failures[0].contains("belongs on an event") && failures[1].contains("“current”"), "{failures:?}");
    }
}
