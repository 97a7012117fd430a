//! The open documents, and all that concerns more than one of them or needs an answer from the user.

mod autosave;
mod dialog;
mod exporting;
mod fixing;
mod opening;
mod paths;
mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use autosave::Leftovers;
pub use dialog::Dialog;
pub use exporting::{ExportDialog, Preview};
pub use paths::{AskBy, PathDialog, PathOrigin, PathPurpose, Picked};

use self::autosave::Autosaver;
use super::{Comparison, Editor, JOB_TIMEOUT, Job, Opened, Runner, Tab};
use crate::base::message::{Id, Language, Message, ToMessage, counted, id, message};
use crate::diagram::View;
use crate::formats::picture::Pixels;
use crate::formats::{Export, Format, Source, picture};
use crate::machine::search::Options;
use crate::project::settings::{Settings, SettingsStore};
use crate::project::{Document, FileError, Package, Scenarios, files, suggested_export_path, suggested_save_path};

pub const PRODUCT_NAME: &str = "Stepweave";

pub struct Workspace {
    pub runner: Runner,
    pub editors: Vec<Editor>,
    /// An index into `editors`.
    pub active: usize,
    /// The first is showing. It is about the active document, so that must not change while there is one.
    pub dialogs: Vec<Dialog>,
    /// The front end takes these at the end of each frame.
    pub requests: Vec<WindowRequest>,
    settings: SettingsStore,
    first_view: View,
    autosaver: Autosaver,
    /// The export that its dialog has made, while the dialogs that follow ask where to put it.
    previewed: Option<Export>,
    /// Documents are being closed one by one, to quit after the last.
    pub is_quitting: bool,
}

/// What the system provides: folders for our own files, and the user's language.
#[derive(Default)]
pub struct Home {
    pub settings: Option<PathBuf>,
    pub recovery: Option<PathBuf>,
    pub language: Language,
    /// Documents open in it until the user chooses a view.
    pub first_view: View,
}

/// Something that only the front end can do.
pub enum WindowRequest {
    OpenPalette,
    /// The palette, for the parts of the design only.
    OpenSearch,
    /// Shows the system's file dialog, whose answer goes to [`Workspace::take_picked`].
    PickPath(PathPurpose, PathBuf),
    CopyText(String),
    CopyPicture(Pixels),
    Paste,
    /// Keys that were typed ahead were meant for something that will now not happen.
    DropWaitingKeys,
    Close,
}

impl Workspace {
    pub fn new(runner: Runner, home: &Home) -> Workspace {
        let (settings, error) = SettingsStore::open(home.settings.as_deref(), home.language);
        let mut workspace = Workspace {
            runner,
            editors: Vec::new(),
            active: 0,
            dialogs: Vec::new(),
            requests: Vec::new(),
            settings,
            first_view: home.first_view,
            autosaver: Autosaver::new(home.recovery.clone()),
            previewed: None,
            is_quitting: false,
        };
        if let Some(error) = error {
            workspace.show_error(id!("settings-unreadable"), error.to_message());
        }
        if let Some(root) = &home.recovery {
            workspace.offer_leftovers(root);
        }
        workspace
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editors.get(self.active)
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.editors.get_mut(self.active)
    }

    /// Called at the end of each frame, so that the frame's keys never answer a question that the user has not seen.
    /// Unless `may_ask`, a change on disk waits.
    pub fn end_frame(&mut self, may_ask: bool) {
        self.finish_blocking_job(Duration::ZERO);
        if self.dialogs.is_empty() {
            self.previewed = None;
            if may_ask {
                self.reload_or_ask(Editor::take_change_on_disk);
            }
        }
        if let Some(text) = self.editor_mut().and_then(|editor| editor.view.copied.take()) {
            self.requests.push(WindowRequest::CopyText(text));
        }
        if let Some(error) = self.autosaver.update(&self.runner, &self.editors) {
            self.notify(message!("autosave-failed", error = error));
        }
    }

    /// Whether any job has yet to take effect on the active document.
    pub fn is_busy(&self) -> bool {
        self.dialogs.first().is_some_and(Dialog::is_waiting)
            || self.editor().is_some_and(|editor| editor.layout_worker.is_behind() || editor.has_running_task())
    }

    /// Of the window.
    pub fn title(&self) -> String {
        let Some(editor) = self.editor() else { return PRODUCT_NAME.to_owned() };
        format!("{}{} - {PRODUCT_NAME}", editor.name(), if editor.has_unsaved_work() { " *" } else { "" })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings.current
    }

    pub fn language(&self) -> Language {
        self.settings.language()
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        if let Err(error) = self.settings.change(change) {
            self.notify(message!("settings-not-saved", error = error));
        }
        let language = self.language();
        for editor in self.editors.iter_mut().filter(|editor| editor.language != language) {
            editor.language = language;
            editor.redraw();
        }
    }

    /// Shows the active document in this view, and those that are opened from now on.
    pub fn show_view(&mut self, view: View) {
        self.change_settings(|settings| settings.view = Some(view));
        if let Some(editor) = self.editor_mut() {
            editor.show_view(view);
        }
    }

    pub(super) fn cycle_documents(&mut self, step: isize) {
        self.active = (self.active + self.editors.len()).wrapping_add_signed(step) % self.editors.len();
    }

    fn notify(&mut self, message: Message) {
        if let Some(editor) = self.editor_mut() {
            editor.notify(message);
        }
    }
}
