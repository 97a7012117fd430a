//! Keeping unsaved work for recovery, off the frame, and offering what an earlier window left.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use eframe::egui::Context;
use rustc_hash::FxHashMap;

use super::App;
use super::editor::Editor;
use crate::base::key::Key;
use crate::project::recovery::{RecoveryDir, Work};
use crate::project::{Document, FileError, Source};

/// The least time between two copies, so that typing does not keep the disk busy.
const PAUSE_SECONDS: f64 = 1.0;

pub struct Autosaver {
    writer: Option<(Sender<Chore>, JoinHandle<()>)>,
    failures: Receiver<FileError>,
    /// By tab.
    kept: FxHashMap<Key, Kept>,
    places_used: usize,
    resting_until: f64,
}

#[allow(clippy::large_enum_variant)]
enum Chore {
    /// Nothing removes the copy in that place.
    Keep(usize, Option<Work>),
    /// Their work has copies of ours by now, unless writing those failed.
    Discard(Leftovers),
}

struct Kept {
    place: usize,
    source: Source,
    /// The revision of the scenarios, and the text that cannot be read yet.
    besides: (usize, Option<String>),
}

/// What windows that are gone left unsaved. No other window is offered it while this lives.
#[derive(Default)]
pub struct Leftovers {
    pub works: Vec<(PathBuf, Work)>,
    _vaults: Vec<RecoveryDir>,
}

impl Autosaver {
    pub fn new(context: &Context, root: Option<PathBuf>) -> Autosaver {
        let ((sender, chores), (complain, failures)) = (mpsc::channel(), mpsc::channel());
        let context = context.clone();
        let write = move |root: PathBuf| {
            let (mut recovery_dir, mut has_failed, mut is_incomplete) = (None, false, false);
            for chore in chores {
                let (place, work) = match chore {
                    Chore::Keep(place, work) => (place, work),
                    Chore::Discard(leftovers) => {
                        (!is_incomplete).then(|| leftovers.discard());
                        continue;
                    }
                };
                let open = recovery_dir.take().map_or_else(|| RecoveryDir::create(&root), Ok);
                let outcome = open.and_then(|open| recovery_dir.insert(open).keep(place, work.as_ref()));
                is_incomplete |= outcome.is_err();
                // Once is enough to say that the disk is full.
                if !std::mem::replace(&mut has_failed, outcome.is_err())
                    && let Err(error) = outcome
                {
                    _ = complain.send(error);
                    context.request_repaint();
                }
            }
        };
        let writer = root.map(|root| (sender, std::thread::spawn(move || write(root))));
        Autosaver { writer, failures, kept: FxHashMap::default(), places_used: 0, resting_until: 0.0 }
    }

    /// Gives a failure to write, if there has been a new one.
    pub fn follow(&mut self, context: &Context, editors: &[Editor]) -> Option<FileError> {
        let (sender, _) = self.writer.as_ref()?;
        let unsaved: Vec<&Editor> = editors.iter().filter(|editor| editor.has_unsaved_work()).collect();
        for (_, kept) in self.kept.extract_if(|salt, _| unsaved.iter().all(|editor| editor.salt != *salt)) {
            _ = sender.send(Chore::Keep(kept.place, None));
        }
        let now = context.input(|input| input.time);
        let rest = self.resting_until - now;
        for editor in unsaved {
            let source = editor.document.source().clone();
            let besides = (editor.scenario_store.revision, editor.source_tab.draft());
            let place = match self.kept.get(&editor.salt) {
                Some(kept) if kept.source.is_same_version(&source) && kept.besides == besides => continue,
                Some(_) if rest > 0.0 => {
                    context.request_repaint_after(Duration::from_secs_f64(rest));
                    continue;
                }
                Some(kept) => kept.place,
                None => {
                    self.places_used += 1;
                    self.places_used
                }
            };
            _ = sender.send(Chore::Keep(place, Some(work_of(editor))));
            self.kept.insert(editor.salt, Kept { place, source, besides });
            self.resting_until = now + PAUSE_SECONDS;
        }
        self.failures.try_recv().ok()
    }
}

impl Drop for Autosaver {
    /// Waits for the last copies to be written or removed.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

fn work_of(editor: &Editor) -> Work {
    let (document, (scenarios, scenarios_base)) = (&editor.document, editor.scenario_store.for_recovery().unzip());
    Work {
        name: editor.name(),
        path: document.path().map(Path::to_owned),
        source: document.source().clone(),
        draft: editor.source_tab.draft(),
        based_on: document.checksum_on_disk(),
        scenarios,
        scenarios_base,
    }
}

impl Leftovers {
    /// With the copies that cannot be read, which stay where they are.
    pub fn find(root: &Path) -> (Leftovers, Vec<FileError>) {
        let (vaults, mut works, mut errors) = (RecoveryDir::abandoned(root), Vec::new(), Vec::new());
        for copy in vaults.iter().flat_map(RecoveryDir::contents) {
            copy.map_or_else(|error| errors.push(error), |work| works.push(work));
        }
        (Leftovers { works, _vaults: vaults }, errors)
    }

    pub fn discard(&self) {
        self.works.iter().for_each(|(file, _)| _ = std::fs::remove_file(file));
    }
}

impl App {
    pub(super) fn restore(&mut self, leftovers: Leftovers) {
        for (_, work) in &leftovers.works {
            self.editors.retain(|it| {
                it.has_unsaved_work() || work.path.is_none() || it.document.path() != work.path.as_deref()
            });
            let editor = self.add(Document::recovered(work), &work.name);
            work.draft.iter().for_each(|text| editor.resume_typing(text));
            if let Some(scenarios) = &work.scenarios {
                editor.scenario_store.recover(scenarios.clone(), work.scenarios_base.clone(), work.path.as_deref());
            }
        }
        self.autosaver.follow(&self.context, &self.editors);
        if let Some((sender, _)) = &self.autosaver.writer {
            _ = sender.send(Chore::Discard(leftovers));
        }
    }
}
