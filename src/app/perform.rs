//! Carrying out a command.

use eframe::egui::ViewportCommand;

use super::App;
use super::command::Command::{self, *};
use super::dialogs::Dialog;
use crate::editor::{Editor, Mode, NewNode, Task, Text};
use super::filing::FileDialogPurpose;
use super::panels::Tab;
use super::saga::step_dialog::StepDraft;
use crate::base::message::{counted, tr};
use crate::project::Format;

impl App {
    pub(super) fn perform(&mut self, command: Command) {
        if !command.is_enabled(self.editor()) {
            return;
        }
        match command {
            New => self.open_new(),
            NewSaga => self.open_new_saga(),
            AddStep if let Some(draft) = self.editor().and_then(StepDraft::new) => {
                self.dialogs.push(Dialog::NewStep(draft))
            }
            Open => self.pick(FileDialogPurpose::Open),
            OpenPath => self.ask_for_path(FileDialogPurpose::Open),
            OpenClipboard => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            ReviewChangeOnDisk => self.review_change_on_disk(),
            Save => self.save(FileDialogPurpose::Save),
            SaveAs => self.save_elsewhere(FileDialogPurpose::Save, App::pick),
            SaveToPath => self.save_elsewhere(FileDialogPurpose::Save, App::ask_for_path),
            Export => {
                let usual = if self.editor().is_some_and(Editor::is_saga) { Format::Csharp } else { Format::Xml };
                let format = self.editor().and_then(|editor| editor.last_export).unwrap_or(usual);
                self.dialogs.push(Dialog::Export { format, preview: None });
            }
            CopyPicture => self.copy_picture(),
            FixAll => self.fix_safely(),
            AcceptScenario(place) => self.accept_scenario(place),
            Compare => self.pick(FileDialogPurpose::Compare),
            Palette | Find => self.palette = Some(super::palette::Palette::new(command == Find)),
            ShowDocument(index) => self.active = index,
            NextDocument => self.active = (self.active + 1) % self.editors.len(),
            PreviousDocument => self.active = (self.active + self.editors.len() - 1) % self.editors.len(),
            UseTheme(theme) => self.change_settings(|settings| settings.theme = theme),
            UseLanguage(language) => self.change_settings(|settings| settings.language = language),
            Close => self.close(),
            Quit => self.quit(),
            SaveRun => self.dialogs.push(Dialog::NameRun(String::new())),
            Shortcuts => self.dialogs.push(Dialog::Shortcuts),
            About => self.dialogs.push(Dialog::About),
            _ => self.editor_mut().into_iter().for_each(|editor| editor.perform(command)),
        }
    }

    fn fix_safely(&mut self) {
        let Some(mut document) = self.editor().map(|editor| editor.document.clone()) else { return };
        let version = document.source().clone();
        self.in_background(
            tr!(ui, "applying-the-fixes").into(),
            move |_| (document.fix_safely().len(), document),
            move |app, (count, fixed)| match app.editor_mut() {
                Some(editor) if editor.document.source().is_same_version(&version) => {
                    editor.change_by(None, |document| *document = fixed);
                    editor.say(tr!(ui, "fixed", problems = counted(count, "problem")));
                }
                _ => app.say(tr!(ui, "fixes-overtaken")),
            },
        );
    }

    /// Makes a scenario expect what happens now.
    fn accept_scenario(&mut self, place: usize) {
        let Some(editor) = self.editor() else { return };
        let Some(scenario) = editor.scenario_store.runs().get(place).cloned() else { return };
        let design = editor.document.design();
        self.in_background(
            tr!(ui, "playing-named", title = scenario.title(place)),
            move |_| design.play(&[scenario], &mut Default::default()),
            move |app, played| {
                if let Some(editor) = app.editor_mut() {
                    editor.scenario_store.change(editor.document.path(), |runs| _ = runs.splice(place..=place, played));
                }
            },
        );
    }
}

impl Editor {
    fn perform(&mut self, command: Command) {
        match command {
            Undo if self.source_tab.complaint.is_some() => self.source_tab.discard_draft(),
            Undo => self.travel(|document| document.undo()),
            Redo => self.travel(|document| document.redo()),
            Canvas(gesture) => gesture.perform(self),
            AddStep if self.outlet().is_some() => self.append(),
            AddStep | AddState => self.add_node(NewNode::Step, None, None),
            AddFinal => self.show_final(),
            Table => self.table.is_hidden ^= true,
            ShowTab(tab) => self.show_tab(tab),
            FoldPanel => self.is_folded ^= true,
            NextProblem => self.go_to_next_problem(),
            AddSplit => self.add_node(NewNode::Split, None, None),
            AddJoin => self.add_node(NewNode::Join, None, None),
            AddAction => self.selected_card().into_iter().for_each(|node| self.add_to_card(node)),
            Rename => self.type_text(Text::Name),
            Delete => self.delete_selection(),
            SelectAll => self.selection = self.diagram.nodes.iter().map(|node| node.key).collect(),
            LayOut => self.lay_out(),
            LayOutSelection => self.lay_out_selection(),
            ZoomIn => self.canvas.view.step_zoom(1),
            ZoomOut => self.canvas.view.step_zoom(-1),
            ActualSize => self.canvas.view.zoom_to(1.0),
            Fit => self.canvas.view.fit(&self.diagram),
            Design => self.mode = Mode::Design,
            Simulate => _ = self.simulate(),
            Restart => self.simulate().rewind_to(0),
            Back => self.simulate().back(),
            Forward => self.simulate().forward(),
            Play => self.simulate().toggle_play(),
            GenerateScenarios => self.generate_scenarios(),
            RunScenarios => {
                self.show_tab(Tab::Scenarios);
                self.scenario_store.read(self.document.path());
                self.scenario_store.tester.request();
            }
            NextFailure => self.go_to_failing_scenario(),
            Check => self.checker.request(self.document.source()),
            StopWork => {
                for task in Task::ALL {
                    self.stop(task);
                }
            }
            _ => {}
        }
    }
}
