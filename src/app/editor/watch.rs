//! Hearing that a file has changed on disk.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use eframe::egui::Context;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Editor;
use crate::message::tr;

/// Other programs write a file in several steps, so it is read only once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(120);

pub struct Watch {
    context: Context,
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches the folder, because many programs replace a file rather than write to it. This also covers its scenarios.
    pub fn new(context: &Context, path: &Path) -> Option<Watch> {
        let path = path.canonicalize().ok()?;
        let stem = crate::document::files::stem(&path);
        let last_change = Arc::new(Mutex::new(None));
        let (noted, waker) = (last_change.clone(), context.clone());
        let on_event = move |event: notify::Result<notify::Event>| {
            let concerns_it = |path: &std::path::PathBuf| {
                path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&stem))
            };
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(concerns_it))
                && let Ok(mut noted) = noted.lock()
            {
                *noted = Some(Instant::now());
                waker.request_repaint();
            }
        };
        let mut watcher = notify::recommended_watcher(on_event).ok()?;
        watcher.watch(path.parent()?, RecursiveMode::NonRecursive).ok()?;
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
    pub fn take_change_on_disk(&mut self) -> Option<Vec<u8>> {
        self.watch.as_ref()?.take_news().then_some(())?;
        self.shelf.reload(self.document.path());
        self.document.changed_on_disk()
    }

    pub fn reload(&mut self, bytes: Vec<u8>) {
        let remark = match self.travel(|document| document.reload(bytes)) {
            Ok(()) => tr!("changed-on-disk-and-was", name = self.name()),
            Err(error) => {
                tr!("changed-on-disk-but", name = self.name(), error = error)
            }
        };
        self.say(remark);
    }
}
