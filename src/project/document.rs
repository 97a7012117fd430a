//! A file being edited: loading, undo and saving.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{self, Disk, FileSystem, IoError};
use super::reading::{read_source, refuse_newer_in};
use super::recovery::Work;
use super::{FileError, OutputKind, Package};
use crate::base::change::Change;
use crate::base::message::{Language, Message};
use crate::diagram::{Positions, View};
use crate::formats::{Loss, ReadError, Source};
use crate::kinds::{self, Kind};
use crate::notation::Design;
use crate::notation::check::{self, Finding};

/// Every fix removes its finding, so this is only a guard against one that does not.
const MAX_FIX_ROUNDS: usize = 10;

#[derive(Clone)]
pub struct Document {
    file_system: Arc<dyn FileSystem>,
    path: Option<PathBuf>,
    source: Source,
    undo: Vec<Source>,
    redo: Vec<Source>,
    /// The gesture that made the current version. More changes by it join the same undo.
    gesture: Option<u64>,
    /// `None` if no file holds any version.
    saved: Option<Source>,
    /// The bytes of the file when it was last read or written.
    on_disk: Option<Vec<u8>>,
    /// Places for nodes that the file does not place. Kept, so that nothing jumps after an edit.
    pub(super) provisional: Arc<Positions>,
    /// Those places come from a layout file, so they are the user's own.
    pub(super) has_adopted_layout: bool,
    /// The parts of the code that it was read from which the design lacks. Empty once it is saved.
    dropped: Vec<Message>,
}

impl Document {
    /// A document that has no file yet.
    pub fn untitled(source: Source) -> Document {
        Document {
            file_system: Arc::new(Disk),
            path: None,
            saved: Some(source.clone()),
            dropped: source.dropped_by_saving().to_vec(),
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
        Document::open_in(Arc::new(Disk), path)
    }

    pub fn open_in(file_system: Arc<dyn FileSystem>, path: &Path) -> Result<Document, FileError> {
        let bytes = file_system.read(path)?;
        let source = read_source(&*file_system, path, &bytes)?;
        Ok(Document { file_system, path: Some(path.to_owned()), on_disk: Some(bytes), ..Document::untitled(source) })
    }

    /// Unsaved, and belonging to its file. If that has changed since, saving asks first.
    pub fn recovered(work: &Work) -> Document {
        let mut document = Document { path: work.path.clone(), ..Document::unsaved(work.source.clone()) };
        let Some(path) = &work.path else { return document };
        let Ok(bytes) = files::read(path) else { return document };
        if kinds::file_type_of(path).is_read_only()
            && let Ok(code) = read_source(&Disk, path, &bytes)
        {
            document.dropped = code.dropped_by_saving().to_vec();
        }
        document.on_disk = Some(bytes).filter(|bytes| Some(crc32fast::hash(bytes)) == work.based_on);
        document
    }

    /// Uses the positions that the Swing designer left beside the file, unless the file has its own.
    pub fn adopt_designer_layout(&mut self, language: Language) -> Result<(), FileError> {
        let (Some(path), Some(layout_file)) = (&self.path, &self.source.file_type().layout_file) else { return Ok(()) };
        let mut candidates = layout_file.extensions.iter().map(|extension| path.with_extension(extension));
        let Some(path) = candidates.find(|it| self.file_system.is_file(it)) else { return Ok(()) };
        let design = self.design();
        if design.positions().is_empty() {
            let corners = (layout_file.read)(&self.file_system.read(&path)?, &design);
            let corners = corners.map_err(|error| FileError::Content(path, error))?;
            (self.provisional, self.has_adopted_layout) =
                (design.diagram(View::Detail, language).spread(&corners).into(), true);
        }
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

    pub fn kind(&self) -> &'static Kind {
        self.source.kind()
    }

    /// Changes by the same `gesture` make one undo. Fails with the reason why the change is not allowed.
    pub fn change(&mut self, change: &Change, gesture: Option<u64>, language: Language) -> Result<(), Message> {
        self.advance(self.source.changed(change, language)?, gesture);
        Ok(())
    }

    pub fn retype(&mut self, text: &str, gesture: Option<u64>) -> Result<(), ReadError> {
        self.advance(self.source.retyped(text)?, gesture);
        Ok(())
    }

    /// Applies every safe fix, as one undo, and gives the findings that they removed.
    pub fn fix_safely(&mut self, language: Language) -> Vec<Finding> {
        let (mut source, mut fixed) = (self.source.clone(), Vec::new());
        for _ in 0..MAX_FIX_ROUNDS {
            let before = source.clone();
            let mut is_repaired = false;
            for finding in check::check(&before.design(), &before.diagnostics()).findings {
                let Some(fix) = finding.fixes.iter().find(|fix| fix.is_safe()) else { continue };
                // One repair serves every finding that asks for it.
                if !(fix.change.repairs_source && std::mem::replace(&mut is_repaired, true)) {
                    source = source.changed(&fix.change, language).unwrap_or(source);
                }
                fixed.push(finding);
            }
            if source.is_same_version(&before) {
                break;
            }
        }
        self.advance(source, None);
        fixed
    }

    /// Makes `next` the current version.
    pub fn advance(&mut self, next: Source, gesture: Option<u64>) {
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
        if let Some(earlier) = self.undo.pop() {
            self.redo.push(std::mem::replace(&mut self.source, earlier));
        }
        self.end_gesture();
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push(std::mem::replace(&mut self.source, later));
        }
        self.end_gesture();
    }

    pub fn is_modified(&self) -> bool {
        !self.saved.as_ref().is_some_and(|saved| saved.is_same_version(&self.source))
    }

    pub fn bytes(&self) -> Vec<u8> {
        // Some encodings have two spellings for a character, so an unchanged file is not encoded again.
        let is_as_on_disk = !self.is_modified() && !self.source.file_type().is_read_only();
        self.on_disk.as_ref().filter(|_| is_as_on_disk).map_or_else(|| self.source.bytes(), Vec::clone)
    }

    /// Whether saving as `path` would replace somebody's work, by the rule for every output.
    pub fn would_replace_work(&self, path: &Path) -> bool {
        let is_own = self.path().is_some_and(|own| files::is_same_file(own, path));
        !is_own && !self.package(path).edited_files().is_empty()
    }

    /// What saving as `path` writes, as an output.
    pub fn package(&self, path: &Path) -> Package {
        let losses = self.dropped.iter().cloned().map(Loss::Dropped).collect();
        Package::new(OutputKind::Design, vec![(path.to_owned(), self.bytes())], losses)
    }

    /// Fails if it could not be opened again under this name.
    pub fn check_name(&self, path: &Path) -> Result<(), FileError> {
        let cause = if kinds::file_type_of(path).is_read_only() {
            IoError::ReadOnlyFileType
        } else if Kind::of_path(path) != self.kind() && !files::is_device(path) {
            IoError::WrongExtension(self.kind())
        } else {
            return Ok(());
        };
        Err(FileError::Write(path.to_owned(), cause))
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        self.check_name(path)?;
        if self.path() != Some(path) || self.changed_on_disk().is_some() {
            refuse_newer_in(&*self.file_system, path)?;
        }
        let bytes = self.bytes();
        self.file_system.write(path, &bytes)?;
        if let Some(converted) = self.source.converted_by_saving() {
            self.source = converted;
        }
        (self.path, self.on_disk, self.saved) = (Some(path.to_owned()), Some(bytes), Some(self.source.clone()));
        self.dropped.clear();
        self.end_gesture();
        Ok(())
    }

    pub fn checksum_on_disk(&self) -> Option<u32> {
        self.on_disk.as_deref().map(crc32fast::hash)
    }

    /// The bytes of the file, if another program has changed it.
    pub fn changed_on_disk(&self) -> Option<Vec<u8>> {
        self.file_system.read(self.path.as_ref()?).ok().filter(|bytes| Some(bytes) != self.on_disk.as_ref())
    }

    /// Makes `bytes`, the new content of its file, the next version. Undo brings back this one.
    pub fn reload(&mut self, bytes: Vec<u8>) -> Result<(), FileError> {
        let next = read_source(&*self.file_system, self.path().unwrap_or(Path::new("")), &bytes)?;
        self.advance(self.source.followed_by(next), None);
        (self.on_disk, self.saved) = (Some(bytes), Some(self.source.clone()));
        self.dropped = self.source.dropped_by_saving().to_vec();
        Ok(())
    }

    /// Keeps this version although the file now holds `bytes`, which makes it unsaved.
    pub fn keep_despite(&mut self, bytes: Vec<u8>) {
        (self.on_disk, self.saved) = (Some(bytes), None);
    }
}

/// `file` itself, unless that is code: then the name beside it that saving can write.
pub fn suggested_save_path(file: &Path) -> PathBuf {
    if kinds::file_type_of(file).is_read_only() {
        file.with_file_name(Kind::of_path(file).file_name(&files::stem(file)))
    } else {
        file.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use rustc_hash::FxHashMap;

    use super::*;
    use crate::base::message::Language::English;
    use crate::base::message::ToMessage;
    use crate::formats::Format;
    use crate::machine::search::Options;
    use crate::project::{Scenarios, run_all};
    use crate::testing::{fixture_path, random};

    #[derive(Default)]
    struct InMemory(Mutex<FxHashMap<PathBuf, Vec<u8>>>);

    impl FileSystem for InMemory {
        fn is_file(&self, path: &Path) -> bool {
            self.0.lock().unwrap().contains_key(path)
        }

        fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
            let missing = || FileError::Read(path.into(), IoError::System(std::io::ErrorKind::NotFound.into()));
            self.0.lock().unwrap().get(path).cloned().ok_or_else(missing)
        }

        fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
            self.0.lock().unwrap().insert(path.into(), bytes.into());
            Ok(())
        }

        fn project_files(&self, _: &Path, _: &[&[&str]]) -> Vec<PathBuf> {
            Vec::new()
        }
    }

    #[test]
    fn every_kind_reloads_with_its_keys_and_saves_only_under_its_own_extension() {
        for kind in kinds::KINDS {
            let (disk, sample) = (Arc::new(InMemory::default()), &kind.samples[0]);
            let path = Path::new(sample.file);
            disk.write(path, sample.text.as_bytes()).unwrap();
            let mut document = Document::open_in(disk.clone(), path).unwrap();
            assert_eq!((document.kind(), document.changed_on_disk()), (kind, None));

            let before = document.design().diagram(View::Detail, English);
            disk.write(path, format!("{}\n", sample.text).as_bytes()).unwrap();
            document.reload(document.changed_on_disk().unwrap()).unwrap();
            assert!(before.nodes.iter().any(|node| !node.key.is_fixed() && document.design().has(node.key)));

            document.undo();
            for other in kinds::file_types().filter(|it| *it != kind.saved_as()) {
                let error = document.save_as(Path::new(&format!("a{}", other.ending))).unwrap_err();
                assert!(error.to_message().english().starts_with("cannot write a."));
            }
            document.save_as(path).unwrap();
            assert_eq!(disk.read(path).unwrap(), sample.text.as_bytes());
        }
    }

    #[test]
    fn what_saving_csharp_drops_is_known_through_edits_until_it_is_saved() {
        let mut document = Document::open(&fixture_path("sagas/traces/Requests.cs")).unwrap();
        document.change(&document.fresh_layout(English), None, English).unwrap();
        assert_eq!(document.source().file_type().name, "JSON");
        assert_eq!(document.dropped_by_saving()[0].english(), "The comment at line 21 of Requests.cs is left out");
        let folder = tempfile::tempdir().unwrap();
        document.save_as(&folder.path().join("a.saga.json")).unwrap();
        assert_eq!(document.dropped_by_saving(), []);
    }

    #[test]
    fn a_copy_exports_on_another_thread_and_can_be_cancelled() {
        let document = Document::untitled(Source::from_text(&random::wide_split(3, "")).unwrap());
        for format in [Format::Html, Format::Saga] {
            let copy = document.clone();
            let cancelling = move || {
                copy.export(format, &Default::default(), Options { on_progress: &|_| false, ..Options::DEFAULT })
            };
            assert_eq!(std::thread::spawn(cancelling).join().unwrap().unwrap_err().id(), "export-was-cancelled");
        }
    }

    #[test]
    fn a_run_with_an_unknown_key_opens_and_fails() {
        let document = Document::open(&fixture_path("traces/auto-chain.xml")).unwrap();
        let text = r#"{"runs": [{"after": {}, "events": []}, {"events": [{"action": 1, "after": {"curent": []}}]}]}"#;
        let runs = Scenarios::read(text.as_bytes(), document.kind()).unwrap().runs;
        let verdicts = run_all(&document.design(), &runs, &mut Default::default());
        let failures: Vec<_> = verdicts.into_iter().filter_map(|it| Some(it.failure?.english())).collect();
        assert!(failures[0].contains("belongs on an event") && failures[1].contains("“current”"), "{failures:?}");
    }
}
