//! What a user can ask for by name. Menus, buttons and keys all send these.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand};

use super::App;
use super::dialogs::Dialog;
use super::editor::{Editor, Mode, NewNode};
use super::filing::Errand;
use super::panels::Tab;
use crate::document::{Format, fresh_layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    OpenPath,
    PasteXml,
    Save,
    SaveAs,
    SaveToPath,
    Export,
    Close,
    Quit,
    Undo,
    Redo,
    AddStep,
    AddAction,
    AddSplit,
    AddJoin,
    Rename,
    Delete,
    SelectAll,
    FixAll,
    LayOut,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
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
    ("File", &[&[New, Open, OpenPath, PasteXml], &[Save, SaveAs, SaveToPath, Export], &[Close, Quit]]),
    (
        "Edit",
        &[&[Undo, Redo], &[AddStep, AddAction, AddSplit, AddJoin], &[Rename, Delete, SelectAll], &[FixAll, LayOut]],
    ),
    ("View", &[&[ZoomIn, ZoomOut, ActualSize, Fit], &[Design, Simulate]]),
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
            New => ("New", control(Key::N)),
            Open => ("Open…", control(Key::O)),
            OpenPath => ("Open a typed path…", control(Key::L)),
            PasteXml => ("Open XML from the clipboard", None),
            Save => ("Save", control(Key::S)),
            SaveAs => ("Save as…", shifted(Key::S)),
            SaveToPath => ("Save to a typed path…", None),
            Export => ("Export…", control(Key::E)),
            Close => ("Close", control(Key::W)),
            Quit => ("Quit", control(Key::Q)),
            Undo => ("Undo", control(Key::Z)),
            Redo => ("Redo", shifted(Key::Z)),
            AddStep => ("Add step", plain(Key::S)),
            AddAction => ("Add action", plain(Key::A)),
            AddSplit => ("Add split", plain(Key::P)),
            AddJoin => ("Add join", plain(Key::J)),
            Rename => ("Rename", plain(Key::F2)),
            Delete => ("Delete", plain(Key::Delete)),
            SelectAll => ("Select all", control(Key::A)),
            FixAll => ("Apply the safe fixes", None),
            LayOut => ("Lay out", shifted(Key::L)),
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
        matches!(self, AddStep | AddAction | AddSplit | AddJoin | Delete | SelectAll | Fit)
    }

    pub fn needs_finished_typing(self) -> bool {
        matches!(self, Save | SaveAs | Export | Close | Quit | Simulate | New | Open | OpenPath)
    }

    pub fn is_enabled(self, editor: Option<&Editor>) -> bool {
        let Some(editor) = editor else {
            return matches!(self, New | Open | OpenPath | PasteXml | Quit | Shortcuts | About);
        };
        let is_designing = editor.mode == Mode::Design;
        let run = editor.session.as_ref().filter(|_| !is_designing).map(|session| &session.run);
        match self {
            GenerateScenarios => editor.generating.is_none(),
            Undo => editor.document.can_undo(),
            Redo => editor.document.can_redo(),
            AddStep | AddSplit | AddJoin | SelectAll => is_designing,
            AddAction => is_designing && editor.selected_home().is_some(),
            Rename => is_designing && editor.renamable().is_some(),
            Delete => is_designing && editor.selection.iter().any(|key| *key != crate::key::Key::START),
            FixAll => editor.findings().iter().flat_map(|finding| &finding.fixes).any(|fix| fix.is_safe()),
            Back | SaveRun => run.is_some_and(|run| !run.past().is_empty()),
            Forward => run.is_some_and(|run| run.past().len() < run.entries().len()),
            Play => run.is_some_and(|run| !run.entries().is_empty()),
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
            Open => self.pick(Errand::Open),
            OpenPath => self.ask_for_path(Errand::Open),
            PasteXml => self.context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Save => self.save(Errand::Save),
            SaveAs => self.pick(Errand::Save),
            SaveToPath => self.ask_for_path(Errand::Save),
            Export => self.dialogs.push(Dialog::Export { format: Format::Xml, made: None }),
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
            AddStep => self.add_node(NewNode::Step, None, None),
            AddSplit => self.add_node(NewNode::Split, None, None),
            AddJoin => self.add_node(NewNode::Join, None, None),
            AddAction => self.selected_home().into_iter().for_each(|home| self.add_action(home)),
            Rename => self.canvas.renaming = self.renamable(),
            Delete => self.delete_selection(),
            SelectAll => self.selection = self.diagram.nodes.iter().map(|node| node.key).collect(),
            FixAll => self.fix_safely(),
            LayOut => {
                self.edit(&fresh_layout(self.document.workflow()));
                self.canvas.view.fit(&self.diagram);
            }
            ZoomIn => self.canvas.view.step_zoom(1),
            ZoomOut => self.canvas.view.step_zoom(-1),
            ActualSize => self.canvas.view.zoom_to(1.0),
            Fit => self.canvas.view.fit(&self.diagram),
            Design => self.mode = Mode::Design,
            Simulate => _ = self.simulate(),
            Restart => self.simulate().restart(),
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
