//! Saving and closing documents, and quitting. None of them loses work without asking.

use super::*;
use crate::kinds;

impl Workspace {
    /// To the document's own file, if it has one that may be written.
    pub fn save(&mut self, purpose: PathPurpose) {
        let own = self.editor().and_then(|editor| editor.document.path());
        match own.filter(|path| !kinds::file_type_of(path).is_read_only()).map(Path::to_owned) {
            Some(path) => self.use_path(purpose, &path, PathOrigin::Chosen),
            None => self.save_as(purpose, AskBy::SystemDialog),
        }
    }

    /// Says what saving would drop, and then asks for the path.
    pub(in crate::editor) fn save_as(&mut self, purpose: PathPurpose, by: AskBy) {
        if self.editor().is_some_and(|editor| !editor.document.dropped_by_saving().is_empty()) {
            self.dialogs.insert(0, Dialog::LossesOfSaving(purpose, by));
        } else {
            self.ask_for_path(purpose, by);
        }
    }

    /// Asks first if that would replace somebody's work, which a change to the document's own file also is.
    pub(super) fn save_or_ask(&mut self, purpose: PathPurpose, path: &Path, origin: PathOrigin, is_own: bool) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.document.check_name(path) {
            self.reject_path(purpose, origin, error.to_message());
        } else if is_own && editor.read_change_on_disk().is_some() {
            self.dialogs.insert(0, Dialog::ReplaceChanged(purpose, path.to_owned()));
        } else if editor.document.would_replace_work(path) {
            self.dialogs.insert(0, Dialog::Replace(purpose, path.to_owned()));
        } else {
            self.save_to(purpose, path, origin);
        }
    }

    /// Replaces whatever is there. A document stays open for as long as it holds something that is nowhere else.
    pub fn save_to(&mut self, purpose: PathPurpose, path: &Path, origin: PathOrigin) {
        let Some(editor) = self.editor_mut() else { return };
        if let Err(error) = editor.save_as(path) {
            return self.reject_path(purpose, origin, error.to_message());
        }
        self.change_settings(|settings| settings.remember(path));
        let Some(editor) = self.editor_mut() else { return };
        let closes = purpose == PathPurpose::SaveAndClose;
        if let Some(error) = editor.scenario_store.error.clone().filter(|_| editor.scenario_store.is_unsaved) {
            self.show_error(id!("saved-without-scenarios"), error);
        } else if closes && editor.has_unsaved_work() {
            editor.view.show_tab(Tab::Source);
            self.cancel();
        } else if closes {
            self.close_without_saving();
        }
    }

    pub(in crate::editor) fn close(&mut self) {
        if self.editor().is_some_and(Editor::has_unsaved_work) {
            self.dialogs.push(Dialog::Unsaved);
        } else {
            self.close_without_saving();
        }
    }

    pub fn close_without_saving(&mut self) {
        if self.active < self.editors.len() {
            self.editors.remove(self.active);
        }
        self.active = self.active.min(self.editors.len().saturating_sub(1));
        if self.is_quitting {
            self.quit();
        }
    }

    pub(in crate::editor) fn quit(&mut self) {
        self.is_quitting = true;
        let Some(unsaved) = self.editors.iter().position(Editor::has_unsaved_work) else {
            return self.requests.push(WindowRequest::Close);
        };
        self.active = unsaved;
        self.dialogs.push(Dialog::Unsaved);
    }
}
