//! What a user can ask for by name. Menus, buttons and keys all send these.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand};

use super::App;
use super::dialogs::Dialog;
use super::editor::{Editor, Mode, NewNode};
use super::filing::Errand;
use super::panels::Tab;
use super::saga::step_dialog::StepDraft;
use crate::document::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    NewSaga,
    Open,
    OpenPath,
    PasteXml,
    Save,
    SaveAs,
    SaveToPath,
    Export,
    CopyPicture,
    Close,
    Quit,
    Undo,
    Redo,
    AddStep,
    AddAction,
    AddSplit,
    AddJoin,
    AddState,
    AddFinal,
    Rename,
    Delete,
    SelectAll,
    FixAll,
    LayOut,
    LayOutSelection,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    Table,
    SearchTable,
    Design,
    Simulate,
    Restart,
    Back,
    Forward,
    Play,
    SaveRun,
    RunScenarios,
    GenerateScenarios,
    Shortcuts,
    About,
}

use Command::*;

/// Each menu, in groups.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "File",
        &[&[New, NewSaga, Open, OpenPath, PasteXml], &[Save, SaveAs, SaveToPath, Export, CopyPicture], &[Close, Quit]],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo],
            &[AddStep, AddAction, AddSplit, AddJoin, AddState, AddFinal],
            &[Rename, Delete, SelectAll],
            &[FixAll, LayOut, LayOutSelection],
        ],
    ),
    ("View", &[&[ZoomIn, ZoomOut, ActualSize, Fit], &[Table, SearchTable], &[Design, Simulate]]),
    ("Run", &[&[Restart, Back, Forward, Play], &[SaveRun, RunScenarios, GenerateScenarios]]),
    ("Help", &[&[Shortcuts, About]]),
];

pub fn all() -> impl Iterator<Item = Command> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
}

impl Command {
    pub fn label(self) -> &'static str {
        self.description().0
    }

    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        self.description().1
    }

    fn description(self) -> (&'static str, Option<KeyboardShortcut>) {
        let plain = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
        let control = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let shifted = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            New => ("New workflow", control(Key::N)),
            NewSaga => ("New saga", shifted(Key::N)),
            Open => ("Open…", control(Key::O)),
            OpenPath => ("Open a typed path…", control(Key::L)),
            PasteXml => ("Open what is on the clipboard", None),
            Save => ("Save", control(Key::S)),
            SaveAs => ("Save as…", shifted(Key::S)),
            SaveToPath => ("Save to a typed path…", None),
            Export => ("Export…", control(Key::E)),
            CopyPicture => ("Copy as picture", None),
            Close => ("Close", control(Key::W)),
            Quit => ("Quit", control(Key::Q)),
            Undo => ("Undo", control(Key::Z)),
            Redo => ("Redo", shifted(Key::Z)),
            AddStep => ("Add step", plain(Key::S)),
            AddAction => ("Add action or handler", plain(Key::A)),
            AddSplit => ("Add split", plain(Key::P)),
            AddJoin => ("Add join", plain(Key::J)),
            AddState => ("Add state", None),
            AddFinal => ("Add the Final state", None),
            Table => ("State-by-event table", plain(Key::T)),
            SearchTable => ("Search the table", control(Key::F)),
            Rename => ("Rename", plain(Key::F2)),
            Delete => ("Delete", plain(Key::Delete)),
            SelectAll => ("Select all", control(Key::A)),
            FixAll => ("Apply the safe fixes", None),
            LayOut => ("Lay out", shifted(Key::L)),
            LayOutSelection => ("Lay out the selection", None),
            ZoomIn => ("Zoom in", control(Key::Equals)),
            ZoomOut => ("Zoom out", control(Key::Minus)),
            ActualSize => ("Actual size", control(Key::Num0)),
            Fit => ("Fit", plain(Key::F)),
            Design => ("Design", control(Key::Num1)),
            Simulate => ("Simulate", control(Key::Num2)),
            Restart => ("Restart", plain(Key::F5)),
            Back => ("Back", plain(Key::F7)),
            Forward => ("Forward", plain(Key::F8)),
            Play => ("Play", plain(Key::F9)),
            SaveRun => ("Save this run as a scenario…", None),
            RunScenarios => ("Run all scenarios", control(Key::T)),
            GenerateScenarios => ("Generate scenarios", None),
            Shortcuts => ("Keys and gestures…", plain(Key::F1)),
            About => ("About Stepweave…", None),
        }
    }

    /// Keys that a text field needs for itself.
    fn yields_to_typing(self) -> bool {
        matches!(self, AddStep | AddAction | AddSplit | AddJoin | Delete | SelectAll | Fit | Table)
    }

    pub fn needs_finished_typing(self) -> bool {
        matches!(self, Save | SaveAs | Export | Close | Quit | Simulate | New | NewSaga | Open | OpenPath)
    }

    pub fn is_enabled(self, editor: Option<&Editor>) -> bool {
        let Some(editor) = editor else {
            return matches!(self, New | NewSaga | Open | OpenPath | PasteXml | Quit | Shortcuts | About);
        };
        let is_designing = editor.mode == Mode::Design;
        let run = editor.session.as_ref().filter(|_| !is_designing).map(|session| session.position());
        let is_saga = editor.document.saga().is_some();
        match self {
            GenerateScenarios => editor.generating.is_none(),
            Undo => editor.document.can_undo(),
            Redo => editor.document.can_redo(),
            AddStep | SelectAll => is_designing,
            AddSplit | AddJoin => is_designing && !is_saga,
            AddState | AddFinal => is_designing && is_saga,
            Table | SearchTable => is_saga,
            LayOutSelection => is_designing && editor.selection.len() > 1,
            AddAction => is_designing && editor.selected_card().is_some(),
            Rename => is_designing && editor.renamable().is_some(),
            Delete => is_designing && editor.selection.iter().any(|key| *key != crate::key::Key::START),
            FixAll => editor.findings().iter().flat_map(|finding| &finding.fixes).any(|fix| fix.is_safe()),
            Back | SaveRun => run.is_some_and(|(past, _)| past > 0),
            Forward => run.is_some_and(|(past, all)| past < all),
            Play => run.is_some_and(|(_, all)| all > 0),
            _ => true,
        }
    }

    /// A line of a menu.
    pub fn item(self, ui: &mut Ui, editor: Option<&Editor>, queue: &mut Vec<Command>) {
        let keys = self.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        queue.extend(
            ui.add_enabled(self.is_enabled(editor), Button::new(self.label()).shortcut_text(keys))
                .clicked()
                .then_some(self),
        );
    }

    pub fn button(self, ui: &mut Ui, button: Button<'_>, editor: &Editor, queue: &mut Vec<Command>) {
        let keys =
            self.shortcut().map(|shortcut| format!(" ({})", ui.ctx().format_shortcut(&shortcut))).unwrap_or_default();
        let response =
            ui.add_enabled(self.is_enabled(Some(editor)), button).on_hover_text(format!("{}{keys}", self.label()));
        queue.extend(response.clicked().then_some(self));
    }
}

/// The commands whose keys were pressed in this frame.
pub fn pressed(context: &Context, is_typing: bool) -> Vec<Command> {
    let others = [
        (Redo, Modifiers::COMMAND, Key::Y),
        (Delete, Modifiers::NONE, Key::Backspace),
        (ZoomIn, Modifiers::COMMAND, Key::Plus),
    ];
    let others = others.map(|(command, modifiers, key)| (command, KeyboardShortcut::new(modifiers, key)));
    let mut bindings: Vec<_> = all().filter_map(|command| Some((command, command.shortcut()?))).chain(others).collect();
    // A shortcut without Shift also matches with it.
    bindings.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    bindings.retain(|(command, shortcut)| {
        !(is_typing && command.yields_to_typing()) && context.input_mut(|input| input.consume_shortcut(shortcut))
    });
    bindings.into_iter().map(|(command, _)| command).collect()
}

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
            Open => self.pick(Errand::Open),
            OpenPath => self.ask_for_path(Errand::Open),
            PasteXml => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Save => self.save(Errand::Save),
            SaveAs => self.pick(Errand::Save),
            SaveToPath => self.ask_for_path(Errand::Save),
            Export => {
                let is_saga = self.editor().is_some_and(|editor| editor.document.saga().is_some());
                self.dialogs
                    .push(Dialog::Export { format: if is_saga { Format::Csharp } else { Format::Xml }, made: None });
            }
            Close => self.close(),
            Quit => self.quit(),
            SaveRun => self.dialogs.push(Dialog::NameRun(String::new())),
            Shortcuts => self.dialogs.push(Dialog::Shortcuts),
            About => self.dialogs.push(Dialog::About),
            _ => self.editor_mut().into_iter().for_each(|editor| editor.perform(command)),
        }
    }
}

impl Editor {
    fn perform(&mut self, command: Command) {
        match command {
            Undo => self.travel(|document| document.undo()),
            Redo => self.travel(|document| document.redo()),
            AddStep | AddState => self.add_node(NewNode::Step, None, None),
            AddFinal => self.show_final(),
            Table => self.table.is_hidden ^= true,
            SearchTable => (self.table.is_hidden, self.table.wants_focus) = (false, true),
            AddSplit => self.add_node(NewNode::Split, None, None),
            AddJoin => self.add_node(NewNode::Join, None, None),
            AddAction => self.selected_card().into_iter().for_each(|node| self.add_to_card(node)),
            Rename => self.canvas.renaming = self.renamable(),
            Delete => self.delete_selection(),
            SelectAll => self.selection = self.diagram.nodes.iter().map(|node| node.key).collect(),
            FixAll => self.fix_safely(),
            LayOut => {
                self.edit(self.document.fresh_layout());
                self.canvas.view.fit(&self.diagram);
            }
            LayOutSelection => {
                _ = self.edit(self.placing(self.diagram.lay_out_selection(self.selection.iter().copied())))
            }
            CopyPicture => self.copy_picture(),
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
                self.tab = Tab::Scenarios;
                self.shelf.reload(self.document.path());
            }
            _ => {}
        }
    }
}
