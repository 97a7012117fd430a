//! Asking for paths, and saving and closing documents.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::App;
use super::dialogs::Dialog;
use super::editor::Editor;
use super::keyboard::Keyboard;
use super::panels::Tab;
use super::picker::Picked;
use crate::document::{Format, Kind, files};
use crate::message::tr;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Open,
    /// Another version of the active document.
    Compare,
    Save,
    SaveAndClose,
    Export(Format),
    /// C# as a solution, into a folder.
    ExportSolution,
}

impl Errand {
    pub fn only_reads(self) -> bool {
        matches!(self, Errand::Open | Errand::Compare)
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

    pub(super) fn give_up(&mut self, errand: Errand, origin: Origin, complaint: String) {
        match origin {
            Origin::Typed(text) => {
                Keyboard::drop_backlog(&self.context);
                self.dialogs.insert(0, Dialog::TypePath { errand, text, complaint: Some(complaint) });
            }
            Origin::Chosen if errand.only_reads() => self.complain(tr!("the-file-cannot-be"), complaint),
            Origin::Chosen => self.complain(tr!("nothing-was-written"), complaint),
        }
    }

    /// To the document's own file, if it has one.
    pub(super) fn save(&mut self, errand: Errand) {
        let own = self.editor().and_then(|editor| editor.document.path());
        match own.filter(|path| Kind::of(path) != Kind::CSharp).map(Path::to_owned) {
            Some(path) => self.finish(errand, &path, Origin::Chosen),
            None => self.save_elsewhere(errand, App::pick),
        }
    }

    /// Says what saving would drop, and then has `ask` ask for the path.
    pub(super) fn save_elsewhere(&mut self, errand: Errand, ask: fn(&mut App, Errand)) {
        if self.editor().is_some_and(|editor| !editor.document.dropped_by_saving().is_empty()) {
            self.dialogs.insert(0, Dialog::Dropping { errand, ask });
        } else {
            ask(self, errand);
        }
    }

    /// A folder to open from, or a file to write.
    pub(super) fn suggestion(&self, errand: Errand) -> PathBuf {
        let folder = self.editor().and_then(|editor| editor.document.path()?.parent()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let file = folder.join(self.editor().map(Editor::name).unwrap_or_default());
        let named = |extension| folder.join(format!("{}.{extension}", files::stem(&file)));
        match errand {
            Errand::Open | Errand::Compare => folder.join(""),
            Errand::Save | Errand::SaveAndClose if Kind::of(&file) == Kind::CSharp => named("saga.json"),
            Errand::Save | Errand::SaveAndClose => file,
            Errand::Export(Format::Xml) if Kind::of(&file) == Kind::Xml => named("engine.xml"),
            Errand::Export(Format::Csharp) if Kind::of(&file) == Kind::CSharp => named("v8.cs"),
            // Under the same stem the two kinds would share one file of scenarios.
            Errand::Export(Format::Xml) => folder.join(format!("{}-workflow.xml", files::stem(&file))),
            Errand::Export(Format::Saga) if Kind::of(&file) == Kind::Xml => {
                folder.join(format!("{}-saga.saga.json", files::stem(&file)))
            }
            Errand::Export(format) => named(format.extension()),
            Errand::ExportSolution => folder.join(files::stem(&file)).join(""),
        }
    }

    pub(super) fn pick(&mut self, errand: Errand) {
        if !self.picker.is_open() {
            self.picker.open(&self.context, errand, &self.suggestion(errand));
            self.dialogs.insert(0, Dialog::Picking);
        }
    }

    pub(super) fn ask_for_path(&mut self, errand: Errand) {
        self.dialogs.insert(
            0,
            Dialog::TypePath { errand, text: self.suggestion(errand).display().to_string(), complaint: None },
        );
    }

    pub(super) fn take_picked_path(&mut self) {
        let Some((errand, picked)) = self.picker.poll() else { return };
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Picking));
        if !matches!(picked, Picked::NoDialog) {
            Keyboard::drop_backlog(&self.context);
        }
        match picked {
            Picked::Path(path) => self.finish(errand, &path, Origin::Chosen),
            Picked::NoDialog => self.ask_for_path(errand),
            Picked::Cancelled => self.is_quitting = false,
        }
    }

    pub(super) fn finish(&mut self, errand: Errand, path: &Path, origin: Origin) {
        let tab = self.tab_of(path);
        let is_own_save = tab == Some(self.active) && matches!(errand, Errand::Save | Errand::SaveAndClose);
        match errand {
            Errand::Open => self.open_from(path, origin),
            Errand::Compare => self.compare_with(path, origin),
            _ if tab.is_some() && !is_own_save => {
                self.give_up(errand, origin, tr!("is-open-in-the-designer", path = path.display()))
            }
            Errand::Export(format) => self.export(errand, format, path.to_owned(), origin),
            Errand::ExportSolution => self.export(errand, Format::Csharp, path.join(""), origin),
            Errand::Save | Errand::SaveAndClose => self.save_or_ask(errand, path, origin, is_own_save),
        }
    }

    /// Asks before it replaces somebody's work, which a change to the document's own file also is.
    fn save_or_ask(&mut self, errand: Errand, path: &Path, origin: Origin, is_own: bool) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.document.source().check_name(path) {
            return self.give_up(errand, origin, error.to_string());
        }
        let replaces_work =
            if is_own { editor.read_change_on_disk().is_some() } else { editor.document.would_replace_work(path) };
        if replaces_work {
            self.dialogs.insert(0, Dialog::Replace { errand, path: path.to_owned(), has_changed: is_own });
        } else {
            self.save_to(errand, path, origin);
        }
    }

    pub(super) fn save_to(&mut self, errand: Errand, path: &Path, origin: Origin) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.save_as(path) {
            return self.give_up(errand, origin, error.to_string());
        }
        self.change_settings(|settings| settings.remember(path));
        self.after_saving(errand == Errand::SaveAndClose);
    }

    /// A tab stays open for as long as it holds something that is nowhere else.
    fn after_saving(&mut self, closes: bool) {
        let Some(editor) = self.editor_mut() else { return };
        if let Some(trouble) = editor.shelf.trouble.clone().filter(|_| editor.shelf.is_unsaved) {
            self.complain(tr!("saved-without-scenarios"), trouble);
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
