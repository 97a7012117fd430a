//! Asking the user for a path, and passing it on to whatever wanted it.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathPurpose {
    Open,
    /// Another version of the active document.
    Compare,
    Save,
    SaveAndClose,
    Export(Format),
    /// C# as a solution, into a folder.
    ExportSolution,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AskBy {
    SystemDialog,
    Typing,
}

#[derive(Clone)]
pub enum PathOrigin {
    Chosen,
    /// With the text, which is offered again if the path cannot be used.
    Typed(String),
}

pub struct PathDialog {
    pub purpose: PathPurpose,
    pub text: String,
    pub error: Option<Message>,
}

/// How the system's file dialog ended.
pub enum Picked {
    Path(PathBuf),
    Cancelled,
    Unavailable,
}

impl Workspace {
    pub fn ask_for_path(&mut self, purpose: PathPurpose, by: AskBy) {
        let suggestion = self.suggested_path(purpose);
        let text = suggestion.display().to_string();
        let dialog = match by {
            AskBy::Typing => Dialog::TypePath(PathDialog { purpose, text, error: None }),
            AskBy::SystemDialog if self.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Picking(_))) => return,
            AskBy::SystemDialog => {
                self.requests.push(WindowRequest::PickPath(purpose, suggestion));
                Dialog::Picking(purpose)
            }
        };
        self.dialogs.insert(0, dialog);
    }

    /// A folder to open from, or a file to write.
    pub fn suggested_path(&self, purpose: PathPurpose) -> PathBuf {
        let folder = self.editor().and_then(|editor| editor.document.path()?.parent()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let file = folder.join(self.editor().map(Editor::name).unwrap_or_default());
        match purpose {
            PathPurpose::Open | PathPurpose::Compare => folder.join(""),
            PathPurpose::Save | PathPurpose::SaveAndClose => suggested_save_path(&file),
            PathPurpose::Export(format) => suggested_export_path(&file, format),
            PathPurpose::ExportSolution => folder.join(files::stem(&file)).join(""),
        }
    }

    pub fn take_picked(&mut self, picked: Picked) {
        let picking = self.dialogs.extract_if(.., |dialog| matches!(dialog, Dialog::Picking(_))).next();
        let Some(Dialog::Picking(purpose)) = picking else { return };
        if !matches!(picked, Picked::Unavailable) {
            self.requests.push(WindowRequest::DropWaitingKeys);
        }
        match picked {
            Picked::Path(path) => self.use_path(purpose, &path, PathOrigin::Chosen),
            Picked::Cancelled => self.cancel(),
            Picked::Unavailable => self.ask_for_path(purpose, AskBy::Typing),
        }
    }

    pub fn use_path(&mut self, purpose: PathPurpose, path: &Path, origin: PathOrigin) {
        let is_save = matches!(purpose, PathPurpose::Save | PathPurpose::SaveAndClose);
        match (purpose, self.index_of(path)) {
            (PathPurpose::Open, _) => self.open_from(path, origin),
            (PathPurpose::Compare, _) => self.compare_with(path, origin),
            (_, Some(index)) if is_save && index == self.active => self.save_or_ask(purpose, path, origin, true),
            (_, Some(_)) => self.reject_path(purpose, origin, message!("path-already-open", path = path.display())),
            (PathPurpose::Save | PathPurpose::SaveAndClose, None) => self.save_or_ask(purpose, path, origin, false),
            (PathPurpose::Export(format), None) => self.export(purpose, format, path.to_owned(), origin),
            (PathPurpose::ExportSolution, None) => self.export(purpose, Format::Csharp, path.join(""), origin),
        }
    }

    /// Tells the user why a path could not be used. One that was typed can be corrected.
    pub(super) fn reject_path(&mut self, purpose: PathPurpose, origin: PathOrigin, error: Message) {
        match (origin, purpose) {
            (PathOrigin::Typed(text), _) => {
                self.requests.push(WindowRequest::DropWaitingKeys);
                self.dialogs.insert(0, Dialog::TypePath(PathDialog { purpose, text, error: Some(error) }));
            }
            (_, PathPurpose::Open | PathPurpose::Compare) => self.show_error(id!("open-failed"), error),
            _ => self.show_error(id!("write-failed"), error),
        }
    }

    /// The place in `editors` of the document that has this file open.
    pub(super) fn index_of(&self, path: &Path) -> Option<usize> {
        self.editors.iter().position(|editor| editor.document.path().is_some_and(|it| files::is_same_file(it, path)))
    }
}
