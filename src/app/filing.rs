//! Opening, saving, exporting and closing documents.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;

use super::App;
use super::dialogs::Dialog;
use super::editor::Editor;
use super::panels::Tab;
use super::picker::Picked;
use super::start_page::Sample;
use crate::document::{Document, Format, Kind, Package, Scenarios, Source, files};
use crate::formats::saga_source::SagaSource;
use crate::formats::xml;
use crate::key::Key;
use crate::message::{counted, tr};
use crate::saga::Saga;
use crate::workflow::{Edit, Home};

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

impl App {
    pub(super) fn add(&mut self, document: Document, name: &str) -> &mut Editor {
        self.active = self.editors.len();
        self.editors.push_mut(Editor::new(&self.context, document, name))
    }

    pub(super) fn open_new(&mut self) {
        let start = Edit::AddAction {
            key: Key::fresh(),
            home: Home::Initial,
            name: tr!("start").into(),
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
        self.add(Document::untitled(source), sample.file).shelf.start_with(scenarios);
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
        match Source::from_text(text) {
            Ok(source @ Source::Workflow(_)) => _ = self.add(Document::unsaved(source), "pasted.xml"),
            Ok(source) => _ = self.add(Document::unsaved(source), "pasted.saga.json"),
            Err(error) => self.complain(tr!("the-clipboard-holds-no"), tr!("in-the-pasted-text", error = error)),
        }
    }

    pub(super) fn open(&mut self, path: &Path) {
        self.try_open(path).unwrap_or_else(|complaint| self.complain(tr!("the-file-cannot-be"), complaint));
    }

    fn try_open(&mut self, path: &Path) -> Result<(), String> {
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match self.tab_of(path) {
            Some(index) => self.active = index,
            None => _ = self.add(Document::open(path).map_err(|error| error.to_string())?, ""),
        }
        self.change_settings(|settings| settings.remember(path));
        Ok(())
    }

    fn tab_of(&self, path: &Path) -> Option<usize> {
        self.editors
            .iter()
            .position(|editor| editor.document.path().is_some_and(|open| files::is_same_file(open, path)))
    }

    pub(super) fn complain(&mut self, title: &'static str, text: String) {
        self.is_quitting = false;
        self.dialogs.push(Dialog::Complaint { title, text });
    }

    /// To the document's own file, if it has one.
    pub(super) fn save(&mut self, errand: Errand) {
        let Some(document) = self.editor().map(|editor| &editor.document) else { return };
        match document.path().filter(|path| Kind::of(path) != Kind::CSharp).map(Path::to_owned) {
            Some(path) if document.changed_on_disk().is_some() => {
                self.dialogs.push(Dialog::Replace { errand, path, has_changed: true })
            }
            Some(path) => self.finish_or_complain(errand, &path),
            None => self.pick(errand),
        }
    }

    /// A folder to open from, or a file to write.
    fn suggestion(&self, errand: Errand) -> PathBuf {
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
        match picked {
            Picked::Path(path) => self.finish_or_complain(errand, &path),
            Picked::NoDialog => self.ask_for_path(errand),
            Picked::Cancelled => self.is_quitting = false,
        }
    }

    pub(super) fn finish_or_complain(&mut self, errand: Errand, path: &Path) {
        let title = if errand.only_reads() { tr!("the-file-cannot-be") } else { tr!("nothing-was-written") };
        self.finish(errand, path).unwrap_or_else(|complaint| self.complain(title, complaint));
    }

    pub(super) fn finish(&mut self, errand: Errand, path: &Path) -> Result<(), String> {
        let is_own_save = |tab: &usize| *tab == self.active && !matches!(errand, Errand::Export(_));
        if errand == Errand::Open {
            return self.try_open(path);
        } else if !errand.only_reads() && self.tab_of(path).is_some_and(|tab| !is_own_save(&tab)) {
            return Err(tr!("is-open-in-the-designer", path = path.display()));
        }
        let Some(editor) = self.editor_mut() else { return Ok(()) };
        match errand {
            Errand::Compare => editor.compare_with(path)?,
            Errand::Export(format) => self.export(format, path)?,
            Errand::ExportSolution => self.export(Format::Csharp, &path.join(""))?,
            _ => {
                editor.save_as(path).map_err(|error| error.to_string())?;
                self.change_settings(|settings| settings.remember(path));
                self.after_saving(errand == Errand::SaveAndClose);
            }
        }
        Ok(())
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

    fn export(&mut self, format: Format, path: &Path) -> Result<(), String> {
        let Some(editor) = self.editor() else { return Ok(()) };
        let package = editor
            .document
            .export_to(format, path, editor.shelf.runs(), crate::machine::search::Options::DEFAULT)
            .map_err(|it| it.title())?;
        if package.edited_files().is_empty() {
            return self.write_export(&package, path);
        }
        self.dialogs.insert(0, Dialog::ReplaceEdited(package, path.to_owned()));
        Ok(())
    }

    pub(super) fn write_export(&mut self, package: &Package, path: &Path) -> Result<(), String> {
        package.write().map_err(|error| error.to_string())?;
        let remark = match package.files.len() {
            1 => tr!("exported-to", path = path.display()),
            count => tr!("exported-files-to", files = counted(count, "file"), path = path.display()),
        };
        self.editor_mut().into_iter().for_each(|editor| editor.say(&remark));
        Ok(())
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

    pub(super) fn notice_changes_on_disk(&mut self) {
        let Some(editor) = self.editors.get_mut(self.active) else { return };
        match editor.take_change_on_disk() {
            Some(bytes) if editor.has_unsaved_work() => self.dialogs.push(Dialog::ChangedOnDisk(bytes)),
            Some(bytes) => editor.reload(bytes),
            None => {}
        }
    }
}
