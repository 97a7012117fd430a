//! Keeping copies of unsaved work for recovery, and offering those that an earlier window left.

use rustc_hash::FxHashMap;

use super::*;
use crate::base::key::Key;
use crate::project::recovery::{self, RecoveryDir, Work};

/// The least time between two copies, so that typing does not keep the disk busy.
const INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Autosaver {
    /// `None` while `job` has it, and if there is no folder for copies.
    writer: Option<Writer>,
    /// Only one runs at a time, so the writes keep their order.
    job: Option<Job<Writer>>,
    queue: Vec<Write>,
    /// By the id of the editor.
    copies: FxHashMap<Key, Copied>,
    slots_used: usize,
    next_due: Duration,
}

/// What the copy in a slot was made from.
struct Copied {
    slot: usize,
    source: Source,
    scenario_revision: usize,
    draft: Option<String>,
}

enum Write {
    /// `None` removes the copy in that slot.
    Slot(usize, Option<Box<Work>>),
    /// For restored work, whose new copies are ahead in the queue.
    Discard(Leftovers),
}

#[derive(Default)]
struct Writer {
    root: PathBuf,
    /// Made for the first copy.
    folder: Option<RecoveryDir>,
    has_ever_failed: bool,
    is_failing: bool,
    /// The first of a series of failures, until it is reported.
    error: Option<FileError>,
}

impl Autosaver {
    pub fn new(root: Option<PathBuf>) -> Autosaver {
        let mut autosaver = Autosaver::default();
        autosaver.writer = root.map(|root| Writer { root, ..Writer::default() });
        autosaver
    }

    /// Brings the copies up to date. Gives a failure to write, if there has been a new one.
    pub fn update(&mut self, runner: &Runner, editors: &[Editor]) -> Option<FileError> {
        self.take_back_writer(Duration::ZERO);
        if self.writer.is_some() || self.job.is_some() {
            self.queue_changes(runner, editors);
        }
        let error = self.writer.as_mut()?.error.take();
        if let Some(writer) = self.writer.take_if(|_| !self.queue.is_empty()) {
            let writes = std::mem::take(&mut self.queue);
            self.job = Some(runner.spawn_urgent(move || writer.perform(writes)));
        }
        error
    }

    fn take_back_writer(&mut self, timeout: Duration) {
        if let Some(writer) = self.job.as_ref().and_then(|job| job.wait(timeout)) {
            (self.job, self.writer) = (None, writer.ok());
        }
    }

    fn queue_changes(&mut self, runner: &Runner, editors: &[Editor]) {
        let unsaved: Vec<&Editor> = editors.iter().filter(|editor| editor.has_unsaved_work()).collect();
        for (_, copied) in self.copies.extract_if(|id, _| unsaved.iter().all(|editor| editor.id != *id)) {
            self.queue.push(Write::Slot(copied.slot, None));
        }
        let wait = self.next_due.saturating_sub(runner.now());
        for editor in unsaved {
            let source = editor.document.source().clone();
            let (scenario_revision, draft) = (editor.scenario_store.revision, editor.source_buffer.draft());
            let is_current = |it: &Copied| {
                it.source.is_same_version(&source) && it.scenario_revision == scenario_revision && it.draft == draft
            };
            let slot = match self.copies.get(&editor.id) {
                Some(copied) if is_current(copied) => continue,
                Some(_) if !wait.is_zero() => {
                    runner.wake_after(wait);
                    continue;
                }
                Some(copied) => copied.slot,
                None => {
                    self.slots_used += 1;
                    self.slots_used
                }
            };
            self.queue.push(Write::Slot(slot, Some(work_of(editor).into())));
            self.copies.insert(editor.id, Copied { slot, source, scenario_revision, draft });
            self.next_due = runner.now() + INTERVAL;
        }
    }
}

impl Drop for Autosaver {
    /// Writes or removes the last copies.
    fn drop(&mut self) {
        self.take_back_writer(Duration::MAX);
        if let Some(writer) = self.writer.take() {
            writer.perform(std::mem::take(&mut self.queue));
        }
    }
}

impl Writer {
    fn perform(mut self, writes: Vec<Write>) -> Writer {
        for write in writes {
            match write {
                Write::Slot(slot, work) => {
                    let error = self.keep(slot, work.as_deref()).err();
                    self.has_ever_failed |= error.is_some();
                    if !std::mem::replace(&mut self.is_failing, error.is_some()) {
                        self.error = self.error.or(error);
                    }
                }
                Write::Discard(_) if self.has_ever_failed => {}
                Write::Discard(leftovers) => leftovers.discard(),
            }
        }
        self
    }

    fn keep(&mut self, slot: usize, work: Option<&Work>) -> Result<(), FileError> {
        let folder = self.folder.take().map_or_else(|| RecoveryDir::create(&self.root), Ok)?;
        self.folder.insert(folder).keep(slot, work)
    }
}

fn work_of(editor: &Editor) -> Work {
    let (document, (scenarios, scenarios_base)) = (&editor.document, editor.scenario_store.for_recovery().unzip());
    Work {
        name: editor.name(),
        path: document.path().map(Path::to_owned),
        source: document.source().clone(),
        draft: editor.source_buffer.draft(),
        based_on: document.checksum_on_disk(),
        scenarios,
        scenarios_base,
    }
}

/// The unsaved work of windows that are gone. No other window is offered it while this lives.
#[derive(Default)]
pub struct Leftovers {
    /// Each with the file of its copy.
    pub works: Vec<(PathBuf, Work)>,
    _locks: Vec<RecoveryDir>,
}

impl Leftovers {
    pub fn discard(&self) {
        for (file, _) in &self.works {
            recovery::discard(file);
        }
    }
}

impl Workspace {
    /// Copies that cannot be read are reported, and stay where they are.
    pub(super) fn offer_leftovers(&mut self, root: &Path) {
        let (folders, place, mut works) = (RecoveryDir::abandoned(root), self.dialogs.len(), Vec::new());
        for copy in folders.iter().flat_map(RecoveryDir::contents) {
            match copy {
                Ok(work) => works.push(work),
                Err(error) => self.show_error(id!("recovery-unreadable"), error.to_message()),
            }
        }
        if !works.is_empty() {
            self.dialogs.insert(place, Dialog::Recover(Leftovers { works, _locks: folders }));
        }
    }

    pub fn restore(&mut self, leftovers: Leftovers) {
        for (_, work) in &leftovers.works {
            let path = work.path.as_deref();
            self.editors.retain(|open| open.has_unsaved_work() || path.is_none() || open.document.path() != path);
            let editor = self.add(Document::recovered(work), &work.name);
            if let Some(draft) = &work.draft {
                editor.restore_draft(draft);
            }
            if let Some(scenarios) = &work.scenarios {
                editor.scenario_store.recover(scenarios.clone(), work.scenarios_base.clone(), path);
            }
        }
        self.autosaver.queue_changes(&self.runner, &self.editors);
        self.autosaver.queue.push(Write::Discard(leftovers));
    }
}
