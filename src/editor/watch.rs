//! Hearing that a file has changed on disk.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Editor;
use crate::project::Scenarios;

/// Other programs write a file in several steps, so it is read only once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(120);

pub struct Watch {
    context: Context,
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches the folders of the document and its scenarios, because many programs replace a file rather than write
    /// to it. A link can change at both ends.
    pub fn new(context: &Context, path: &Path) -> Option<Watch> {
        let named = [path.to_owned(), Scenarios::path_beside(path)];
        let files: Vec<PathBuf> = named.iter().filter_map(|it| it.canonicalize().ok()).chain(named.clone()).collect();
        let names: Vec<OsString> = files.iter().filter_map(|it| Some(it.file_name()?.to_owned())).collect();
        let folders: BTreeSet<PathBuf> = files.iter().filter_map(|it| it.parent()?.canonicalize().ok()).collect();
        let last_change = Arc::new(Mutex::new(None));
        let (noted, waker) = (last_change.clone(), context.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let concerns_it = |path: &PathBuf| names.iter().any(|name| path.file_name() == Some(name));
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(concerns_it))
                && let Ok(mut noted) = noted.lock()
            {
                *noted = Some(Instant::now());
                waker.request_repaint();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        for folder in folders {
            // Saving looks at the files itself, so nothing is lost where a folder cannot be watched.
            _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
        }
        Some(Watch { context: context.clone(), last_change, _watcher: watcher })
    }

    /// Whether something has changed since this was last true.
    pub fn take_news(&self) -> bool {
        let Ok(mut last_change) = self.last_change.lock() else { return false };
        let is_ripe = last_change.take_if(|when| when.elapsed() >= QUIET).is_some();
        if last_change.is_some() {
            self.context.request_repaint_after(QUIET);
        }
        is_ripe
    }
}

impl Editor {
    /// Gives each change once.
    pub fn take_change_on_disk(&mut self) -> Option<Vec<u8>> {
        self.watch.as_ref()?.take_news().then_some(())?;
        self.scenario_store.read(self.document.path());
        let known = self.change_on_disk.take();
        self.read_change_on_disk().filter(|bytes| known.as_ref() != Some(bytes))
    }

    /// Looks at the file now, whether or not a change was reported.
    pub fn read_change_on_disk(&mut self) -> Option<Vec<u8>> {
        self.change_on_disk = self.document.changed_on_disk();
        self.change_on_disk.clone()
    }

    pub fn disregard_change_on_disk(&mut self, bytes: Vec<u8>) {
        self.document.disregard(bytes);
        self.change_on_disk = None;
    }
}
