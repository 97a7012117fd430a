//! Asking for paths, and saving and closing documents.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::App;
use super::dialogs::Dialog;
use crate::editor::Editor;
use super::keyboard::Keyboard;
use super::panels::Tab;
use super::picker::Picked;
use crate::base::message::tr;
use crate::project::{Format, Kind, files};

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileDialogPurpose {
    Open,
    /// Another version of the active document.
    Compare,
    Save,
    SaveAndClose,
    Export(Format),
    /// C# as a solution, into a folder.
    ExportSolution,
}

impl FileDialogPurpose {
    pub fn only_reads(self) -> bool {
        matches!(self, FileDialogPurpose::Open | FileDialogPurpose::Compare)
    }
}

/// Where a path came from.
#[derive(Clone)]
pub enum Origin {
    Chosen,
    /// With the text, which is offered again if it will not do.
    Typed(String),
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl App {
    pub(super) fn tab_of(&self, path: &Path) -> Option<usize> {
        self.editors
            .iter()
            .position(|editor| editor.document.path().is_some_and(|open| files::is_same_file(open, path)))
    }

    pub(super) fn complain(&mut self, title: &'static str, text: String) {
        self.is_quitting = false;
        Keyboard::drop_backlog(&self.context);
        self.dialogs.push(Dialog::Complaint { title, text });
    }

    pub(super) fn give_up(&mut self, purpose: FileDialogPurpose, origin: Origin, complaint: String) {
        match origin {
            Origin::Typed(text) => {
                Keyboard::drop_backlog(&self.context);
                self.dialogs.insert(0, Dialog::TypePath { purpose, text, complaint: Some(complaint) });
            }
            Origin::Chosen if purpose.only_reads() => self.complain(tr!(ui, "the-file-cannot-be"), complaint),
            Origin::Chosen => self.complain(tr!(ui, "nothing-was-written"), complaint),
        }
    }

    /// To the document's own file, if it has one.
    pub(super) fn save(&mut self, purpose: FileDialogPurpose) {
        let own = self.editor().and_then(|editor| editor.document.path());
        match own.filter(|path| Kind::of(path) != Kind::CSharp).map(Path::to_owned) {
            Some(path) => self.finish(purpose, &path, Origin::Chosen),
            None => self.save_elsewhere(purpose, App::pick),
        }
    }

    /// Says what saving would drop, and then has `ask` ask for the path.
    pub(super) fn save_elsewhere(&mut self, purpose: FileDialogPurpose, ask: fn(&mut App, FileDialogPurpose)) {
        if self.editor().is_some_and(|editor| !editor.document.dropped_by_saving().is_empty()) {
            self.dialogs.insert(0, Dialog::Dropping { purpose, ask });
        } else {
            ask(self, purpose);
        }
    }

    /// A folder to open from, or a file to write.
    pub(super) fn suggestion(&self, purpose: FileDialogPurpose) -> PathBuf {
        let folder = self.editor().and_then(|editor| editor.document.path()?.parent()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let file = folder.join(self.editor().map(Editor::name).unwrap_or_default());
        let named = |extension| folder.join(format!("{}.{extension}", files::stem(&file)));
        match purpose {
            FileDialogPurpose::Open | FileDialogPurpose::Compare => folder.join(""),
            FileDialogPurpose::Save | FileDialogPurpose::SaveAndClose if Kind::of(&file) == Kind::CSharp => {
                named("saga.json")
            }
            FileDialogPurpose::Save | FileDialogPurpose::SaveAndClose => file,
            FileDialogPurpose::Export(Format::Xml) if Kind::of(&file) == Kind::Xml => named("engine.xml"),
            FileDialogPurpose::Export(Format::Csharp) if Kind::of(&file) == Kind::CSharp => named("v8.cs"),
            // Under the same stem the two kinds would share one file of scenarios.
            FileDialogPurpose::Export(Format::Xml) => folder.join(format!("{}-workflow.xml", files::stem(&file))),
            FileDialogPurpose::Export(Format::Saga) if Kind::of(&file) == Kind::Xml => {
                folder.join(format!("{}-saga.saga.json", files::stem(&file)))
            }
            FileDialogPurpose::Export(format) => named(format.extension()),
            FileDialogPurpose::ExportSolution => folder.join(files::stem(&file)).join(""),
        }
    }

    pub(super) fn pick(&mut self, purpose: FileDialogPurpose) {
        if !self.picker.is_open() {
            self.picker.open(&self.context, purpose, &self.suggestion(purpose));
            self.dialogs.insert(0, Dialog::Picking);
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: FileDialogPurpose) {
        self.dialogs.insert(
            0,
            Dialog::TypePath { purpose, text: self.suggestion(purpose).display().to_string(), complaint: None },
        );
    }

    pub(super) fn take_picked_path(&mut self) {
        let Some((purpose, picked)) = self.picker.poll() else { return };
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Picking));
        if !matches!(picked, Picked::NoDialog) {
            Keyboard::drop_backlog(&self.context);
        }
        match picked {
            Picked::Path(path) => self.finish(purpose, &path, Origin::Chosen),
            Picked::NoDialog => self.ask_for_path(purpose),
            Picked::Cancelled => self.is_quitting = false,
        }
    }

    pub(super) fn finish(&mut self, purpose: FileDialogPurpose, path: &Path, origin: Origin) {
        let tab = self.tab_of(path);
        let is_own_save =
            tab == Some(self.active) && matches!(purpose, FileDialogPurpose::Save | FileDialogPurpose::SaveAndClose);
        match purpose {
            FileDialogPurpose::Open => self.open_from(path, origin),
            FileDialogPurpose::Compare => self.compare_with(path, origin),
            _ if tab.is_some() && !is_own_save => {
                self.give_up(purpose, origin, tr!(ui, "is-open-in-the-designer", path = path.display()))
            }
            FileDialogPurpose::Export(format) => self.export(purpose, format, path.to_owned(), origin),
            FileDialogPurpose::ExportSolution => self.export(purpose, Format::Csharp, path.join(""), origin),
            FileDialogPurpose::Save | FileDialogPurpose::SaveAndClose => {
                self.save_or_ask(purpose, path, origin, is_own_save)
            }
        }
    }

    /// Asks before it replaces somebody's work, which a change to the document's own file also is.
    fn save_or_ask(&mut self, purpose: FileDialogPurpose, path: &Path, origin: Origin, is_own: bool) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.document.source().check_name(path) {
            return self.give_up(purpose, origin, error.to_string());
        }
        let replaces_work =
            if is_own { editor.read_change_on_disk().is_some() } else { editor.document.would_replace_work(path) };
        if replaces_work {
            self.dialogs.insert(0, Dialog::Replace { purpose, path: path.to_owned(), has_changed: is_own });
        } else {
            self.save_to(purpose, path, origin);
        }
    }

    pub(super) fn save_to(&mut self, purpose: FileDialogPurpose, path: &Path, origin: Origin) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.save_as(path) {
            return self.give_up(purpose, origin, error.to_string());
        }
        self.change_settings(|settings| settings.remember(path));
        self.after_saving(purpose == FileDialogPurpose::SaveAndClose);
    }

    /// A tab stays open for as long as it holds something that is nowhere else.
    fn after_saving(&mut self, closes: bool) {
        let Some(editor) = self.editor_mut() else { return };
        if let Some(trouble) = editor.scenario_store.trouble.clone().filter(|_| editor.scenario_store.is_unsaved) {
            self.complain(tr!(ui, "saved-without-scenarios"), trouble);
        } else if closes && editor.has_unsaved_work() {
            editor.show_tab(Tab::Source);
            self.is_quitting = false;
        } else if closes {
            self.discard();
        }
    }

    pub(super) fn close(&mut self) {
        if self.editor().is_some_and(Editor::has_unsaved_work) {
            self.dialogs.push(Dialog::Unsaved)
        } else {
            self.discard()
        }
    }

    /// Closes the active tab without asking.
    pub(super) fn discard(&mut self) {
        if self.active < self.editors.len() {
            self.editors.remove(self.active);
        }
        self.active = self.active.min(self.editors.len().saturating_sub(1));
        if self.is_quitting {
            self.quit();
        }
    }

    pub(super) fn quit(&mut self) {
        self.is_quitting = true;
        match self.editors.iter().position(Editor::has_unsaved_work) {
            Some(index) => {
                self.active = index;
                self.dialogs.push(Dialog::Unsaved);
            }
            None => self.context.send_viewport_cmd(ViewportCommand::Close),
        }
    }
}
