//! Opening documents, loading them again when they change on disk, and opening another version to compare with.

use super::*;
use crate::kinds::{Kind, Sample, Template};

impl Workspace {
    /// Makes it the active document. `name` stands for a file that it does not have yet.
    pub fn add(&mut self, document: Document, name: &str) -> &mut Editor {
        self.add_opened(Opened::read(document, self.language()), name)
    }

    fn add_opened(&mut self, opened: Opened, name: &str) -> &mut Editor {
        let view = self.settings().view.unwrap_or(self.first_view);
        let editor = Editor::new(opened, name, &self.runner, self.language(), view);
        self.active = self.editors.len();
        self.editors.push_mut(editor)
    }

    pub(in crate::editor) fn open_new(&mut self, kind: &Kind) {
        self.add(Document::untitled((kind.new)(self.language())), &kind.file_name("untitled"));
    }

    pub fn open_sample(&mut self, sample: &Sample) {
        let source = Source::from_text(sample.text).expect("the samples are tested");
        let scenarios = Scenarios::read(sample.scenarios.as_bytes(), source.kind()).expect("the samples are tested");
        self.add(Document::untitled(source), sample.file).scenario_store.start_with(scenarios);
    }

    pub fn open_template(&mut self, template: &Template) {
        let (source, scenarios) = (template.make)(self.language());
        self.add(Document::untitled(source), template.file).scenario_store.start_with(scenarios);
    }

    pub fn open_pasted(&mut self, text: &str) {
        let (text, language) = (text.to_owned(), self.language());
        let load = move |_: Options<'_>| {
            Source::from_text(&text).map(|source| Opened::read(Document::unsaved(source), language))
        };
        self.run_blocking(message!("progress-paste"), load, |workspace, read| match read {
            Ok(opened) => {
                let name = opened.document.kind().file_name("pasted");
                workspace.add_opened(opened, &name);
            }
            Err(error) => {
                workspace.show_error(id!("clipboard-has-no-document"), message!("pasted-text-error", error = error));
            }
        });
    }

    pub fn open(&mut self, path: &Path) {
        self.open_from(path, PathOrigin::Chosen);
    }

    pub(super) fn open_from(&mut self, path: &Path, origin: PathOrigin) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if self.show_if_open(&path) {
            return;
        }
        let (file, language) = (path.clone(), self.language());
        let load = move |_: Options<'_>| Document::open(&file).map(|document| Opened::read(document, language));
        self.run_blocking(message!("opening", name = files::name(&path)), load, move |workspace, read| match read {
            // It was asked for twice, or restored meanwhile.
            _ if workspace.show_if_open(&path) => {}
            Ok(opened) => {
                workspace.add_opened(opened, "");
                workspace.change_settings(|settings| settings.remember(&path));
            }
            Err(error) => workspace.reject_path(PathPurpose::Open, origin, error.to_message()),
        });
    }

    fn show_if_open(&mut self, path: &Path) -> bool {
        let Some(index) = self.index_of(path) else { return false };
        self.active = index;
        self.change_settings(|settings| settings.remember(path));
        true
    }

    pub(super) fn compare_with(&mut self, path: &Path, origin: PathOrigin) {
        let Some(kind) = self.editor().map(|editor| editor.document.kind()) else { return };
        let (name, path, language) = (files::name(path), path.to_owned(), self.language());
        let title = message!("opening", name = name);
        let load = move |_: Options<'_>| match Document::open(&path) {
            Ok(old) if old.kind() == kind => Ok(Comparison::new(name, old.design(), language)),
            Ok(_) => Err(message!("kinds-differ", path = path.display())),
            Err(error) => Err(error.to_message()),
        };
        self.run_blocking(title, load, move |workspace, read| match (read, workspace.editor_mut()) {
            (Ok(comparison), Some(editor)) => {
                editor.comparison = Some(comparison);
                editor.view.show_tab(Tab::Changes);
            }
            (Ok(_), None) => {}
            (Err(error), _) => workspace.reject_path(PathPurpose::Compare, origin, error),
        });
    }

    /// `changed` gives the new content of the active document's file, if there is any.
    pub(in crate::editor) fn reload_or_ask(&mut self, changed: fn(&mut Editor) -> Option<Vec<u8>>) {
        let Some(bytes) = self.editor_mut().and_then(changed) else { return };
        if self.editor().is_some_and(Editor::has_unsaved_work) {
            self.dialogs.push(Dialog::ChangedOnDisk(bytes));
            self.runner.wake();
        } else {
            self.reload(bytes);
        }
    }

    /// In place of saving over a change on disk. The document stays open, since only its undo history has the edits.
    pub fn reload_instead_of_saving(&mut self) {
        self.cancel();
        if let Some(bytes) = self.editor_mut().and_then(Editor::read_change_on_disk) {
            self.reload(bytes);
        }
    }

    /// `bytes` are what the active document's file holds now.
    pub fn reload(&mut self, bytes: Vec<u8>) {
        let Some(editor) = self.editor() else { return };
        let (mut document, name) = (editor.document.clone(), editor.name());
        let (version, content) = (document.source().clone(), bytes.clone());
        let load = move |_: Options<'_>| document.reload(content).map(|()| document);
        self.run_blocking(message!("opening", name = name), load, move |workspace, read| {
            match (workspace.editor_mut(), read) {
                // A field applied its text when the dialog took the focus.
                (Some(editor), Ok(_)) if !editor.document.source().is_same_version(&version) => {
                    workspace.dialogs.push(Dialog::ChangedOnDisk(bytes));
                }
                (Some(editor), Ok(document)) => {
                    editor.accept_change_on_disk(document);
                    editor.notify(message!("reloaded", name = name));
                }
                (_, Err(error)) => workspace.notify(message!("reload-failed", name = name, error = error)),
                (None, Ok(_)) => {}
            }
        });
    }
}
