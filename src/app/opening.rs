//! Opening documents, and loading them again when they change on disk.

use std::path::Path;

use super::App;
use super::dialogs::Dialog;
use crate::editor::{Editor, Opened};
use super::filing::{FileDialogPurpose, Origin, name_of};
use super::start_page::Sample;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::formats::saga_source::SagaSource;
use crate::formats::xml;
use crate::project::{Document, Scenarios, Source};
use crate::saga::Saga;
use crate::workflow::{Edit, Home};

impl App {
    pub(super) fn add(&mut self, opened: impl Into<Opened>, name: &str) -> &mut Editor {
        self.active = self.editors.len();
        self.editors.push_mut(Editor::new(&self.context, opened.into(), name))
    }

    pub(super) fn open_new(&mut self) {
        let start = Edit::AddAction {
            key: Key::fresh(),
            home: Home::Initial,
            name: tr!(ui, "start").into(),
            outcome: Key::fresh(),
        };
        let empty = xml::Source::empty();
        self.add(Document::untitled(Source::Workflow(empty.edited(&start).unwrap_or(empty))), "untitled.xml");
    }

    pub(super) fn open_new_saga(&mut self) {
        self.add(
            Document::untitled(Source::Saga(SagaSource::of(Saga::named("NewStateMachine")))),
            "untitled.saga.json",
        );
    }

    pub(super) fn open_sample(&mut self, sample: &Sample) {
        let source = Source::from_text(sample.text).expect("the samples are tested");
        let scenarios = Scenarios::read(sample.scenarios.as_bytes(), source.kind()).expect("the samples are tested");
        self.add(Document::untitled(source), sample.file).scenario_store.start_with(scenarios);
    }

    pub(super) fn open_pasted(&mut self, text: &str) {
        if self.editor_mut().is_some_and(|editor| editor.paste(text)) {
            return;
        }
        if let Some(editor) =
            self.editor_mut().filter(|editor| editor.is_saga() && super::saga::table::is_exception(text))
        {
            return editor.table.look_for(text);
        }
        let text = text.to_owned();
        let read = move || Source::from_text(&text).map(|source| Opened::from(Document::unsaved(source)));
        self.in_background(
            tr!(ui, "opening-the-pasted-text").into(),
            move |_| read(),
            |app, read| match read {
                Ok(opened) if opened.document.workflow().is_some() => _ = app.add(opened, "pasted.xml"),
                Ok(opened) => _ = app.add(opened, "pasted.saga.json"),
                Err(error) => app.complain(tr!(ui, "the-clipboard-holds-no"), tr!(ui, "in-the-pasted-text", error = error)),
            },
        );
    }

    pub(super) fn open(&mut self, path: &Path) {
        self.open_from(path, Origin::Chosen);
    }

    pub(super) fn open_from(&mut self, path: &Path, origin: Origin) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if self.show_tab_of(&path) {
            return;
        }
        let file = path.clone();
        self.in_background(
            tr!(ui, "opening", name = name_of(&path)),
            move |_| Document::open(&file).map(Opened::from),
            move |app, read| match read {
                // It was asked for twice, or restored meanwhile.
                _ if app.show_tab_of(&path) => {}
                Ok(opened) => {
                    app.add(opened, "");
                    app.change_settings(|settings| settings.remember(&path));
                }
                Err(error) => app.give_up(FileDialogPurpose::Open, origin, error.to_string()),
            },
        );
    }

    /// Whether there is one.
    fn show_tab_of(&mut self, path: &Path) -> bool {
        let Some(index) = self.tab_of(path) else { return false };
        self.active = index;
        self.change_settings(|settings| settings.remember(path));
        true
    }

    pub(super) fn notice_changes_on_disk(&mut self) {
        if let Some(bytes) = self.editor_mut().and_then(Editor::take_change_on_disk) {
            self.reload_or_ask(bytes);
        }
    }

    pub(super) fn review_change_on_disk(&mut self) {
        if let Some(bytes) = self.editor_mut().and_then(Editor::read_change_on_disk) {
            self.reload_or_ask(bytes);
        }
    }

    fn reload_or_ask(&mut self, bytes: Vec<u8>) {
        if self.editor().is_some_and(Editor::has_unsaved_work) {
            self.dialogs.push(Dialog::ChangedOnDisk(bytes));
            self.context.request_repaint();
        } else {
            self.reload(bytes);
        }
    }

    /// `bytes` are what the active document's file holds now.
    pub(super) fn reload(&mut self, bytes: Vec<u8>) {
        let Some(editor) = self.editor() else { return };
        let (mut document, name) = (editor.document.clone(), editor.name());
        let (version, content) = (document.source().clone(), bytes.clone());
        self.in_background(
            tr!(ui, "opening", name = name),
            move |_| document.reload(content).map(|()| document),
            move |app, read| match (app.editors.get_mut(app.active), read) {
                // A field gave up its text when the dialog took the focus.
                (Some(editor), Ok(_)) if !editor.document.source().is_same_version(&version) => {
                    app.dialogs.push(Dialog::ChangedOnDisk(bytes));
                }
                (Some(editor), Ok(document)) => {
                    editor.take_reloaded(document);
                    editor.say(tr!(ui, "changed-on-disk-and-was", name = name));
                }
                (Some(editor), Err(error)) => editor.say(tr!(ui, "changed-on-disk-but", name = name, error = error)),
                (None, _) => {}
            },
        );
    }
}
