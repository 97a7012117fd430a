//! The document's file: saving it, noticing that another program has changed it, and reading its neighbours.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};

use super::{Editor, Job, Runner};
use crate::base::message::message;
use crate::kinds::Catalog;
use crate::project::{Document, FileError, Scenarios, folder};

/// Other programs write a file in several steps, so a change is reported only after this long.
const DEBOUNCE: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Disk {
    watch: Option<Watch>,
    catalog: Option<Job<Option<Catalog>>>,
    /// What another program has put in the file, until that is loaded, declined or overwritten.
    pub changed: Option<Vec<u8>>,
}

struct Watch {
    was_touched: Arc<AtomicBool>,
    _debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
}

impl Watch {
    /// Watches the folders of the document and its scenarios, because many programs replace a file rather than write
    /// to it. A link can change at both ends.
    fn new(runner: Runner, path: &Path) -> Option<Watch> {
        let named = [path.to_owned(), Scenarios::path_beside(path)];
        let files: Vec<PathBuf> = named.iter().filter_map(|it| it.canonicalize().ok()).chain(named.clone()).collect();
        let names: Vec<OsString> = files.iter().filter_map(|it| Some(it.file_name()?.to_owned())).collect();
        let folders: BTreeSet<PathBuf> = files.iter().filter_map(|it| it.parent()?.canonicalize().ok()).collect();
        let was_touched = Arc::new(AtomicBool::new(false));
        let flag = was_touched.clone();
        let on_events = move |events: DebounceEventResult| {
            let mut paths = events.iter().flatten().filter(|it| !it.kind.is_access()).flat_map(|it| &it.paths);
            if paths.any(|path| names.iter().any(|name| path.file_name() == Some(name))) {
                flag.store(true, Ordering::Relaxed);
                runner.wake();
            }
        };
        let mut debouncer = new_debouncer(DEBOUNCE, None, on_events).ok()?;
        for folder in folders {
            // Saving looks at the files itself, so nothing is lost where a folder cannot be watched.
            _ = debouncer.watch(&folder, RecursiveMode::NonRecursive);
        }
        Some(Watch { was_touched, _debouncer: debouncer })
    }
}

impl Editor {
    /// Starts to watch the file, and to read the catalog of its folder.
    pub(super) fn attach_to_file(&mut self) {
        let Some(path) = self.document.path() else { return };
        let (kind, parent) = (self.document.kind(), path.parent().map(Path::to_owned));
        self.disk.watch = Watch::new(self.runner.clone(), path);
        self.disk.catalog = Some(self.runner.spawn(move |_| folder::catalog(kind, &parent?)));
    }

    pub(super) fn poll_catalog(&mut self) {
        if let Some(catalog) = self.disk.catalog.as_ref().and_then(Job::poll) {
            (self.disk.catalog, self.catalog) = (None, catalog.unwrap_or_default());
        }
    }

    pub(super) fn save_as(&mut self, path: &Path) -> Result<(), FileError> {
        let earlier = self.document.path().map(Path::to_owned);
        self.update_document(|document| document.save_as(path))?;
        if earlier.as_deref() != Some(path) {
            self.attach_to_file();
        }
        self.scenario_store.follow_save(earlier.as_deref(), path);
        self.disk.changed = None;
        let unsaved = self.source_buffer.error.as_ref().map(|_| message!("saved-without-invalid-source"));
        self.notify(message!("saved", name = self.name(), unsaved = unsaved.unwrap_or_default()));
        Ok(())
    }

    /// The new content of the file, if the watcher has reported a change. Each change is given once.
    pub(super) fn take_change_on_disk(&mut self) -> Option<Vec<u8>> {
        if !self.disk.watch.as_ref()?.was_touched.swap(false, Ordering::Relaxed) {
            return None;
        }
        self.scenario_store.read(self.document.path());
        let known = self.disk.changed.take();
        self.read_change_on_disk().filter(|bytes| known.as_ref() != Some(bytes))
    }

    /// Looks at the file now, whether or not a change was reported.
    pub(super) fn read_change_on_disk(&mut self) -> Option<Vec<u8>> {
        self.disk.changed = self.document.changed_on_disk();
        self.disk.changed.clone()
    }

    /// Keeps the user's version although the file now holds `bytes`.
    pub fn decline_change_on_disk(&mut self, bytes: Vec<u8>) {
        self.document.keep_despite(bytes);
        self.disk.changed = None;
    }

    /// `reloaded` is this document, with the version that its file holds now.
    pub(super) fn accept_change_on_disk(&mut self, reloaded: Document) {
        self.disk.changed = None;
        self.scenario_store.follow_reload(reloaded.design());
        self.update_document(|document| *document = reloaded);
    }
}
