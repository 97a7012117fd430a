//! What a user can ask for by name. Menus, buttons and keys all send these.

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::canvas::Gesture::{self, *};
use crate::editor::{Editor, Mode};
use super::panels::Tab;
use super::settings::{Settings, Theme};
use crate::base::message::{Language, tr};
use crate::diagram::arrange::{Axis, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    NewSaga,
    Open,
    OpenPath,
    OpenClipboard,
    Compare,
    ReviewChangeOnDisk,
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
    Canvas(Gesture),
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    Table,
    Find,
    Palette,
    NextProblem,
    ShowTab(Tab),
    FoldPanel,
    ShowDocument(usize),
    NextDocument,
    PreviousDocument,
    UseTheme(Theme),
    /// Nothing for the system's.
    UseLanguage(Option<Language>),
    Design,
    Simulate,
    Restart,
    Back,
    Forward,
    Play,
    SaveRun,
    RunScenarios,
    GenerateScenarios,
    NextFailure,
    AcceptScenario(usize),
    Check,
    StopWork,
    Shortcuts,
    About,
}

use Command::*;

/// Each menu's message id, and its commands in groups.
pub const MENUS: &[(&str, &[&[Command]])] = &[
    (
        "menu-file",
        &[
            &[New, NewSaga, Open, OpenPath, OpenClipboard, ReviewChangeOnDisk, Compare],
            &[Save, SaveAs, SaveToPath, Export, CopyPicture],
            &[Close, Quit],
        ],
    ),
    (
        "menu-edit",
        &[
            &[Undo, Redo],
            &[Canvas(Cut), Canvas(Copy), Canvas(Paste), Canvas(Duplicate), Delete],
            &[Rename, Canvas(SetOwner), Canvas(Describe), Canvas(Inspect)],
            &[SelectAll, Canvas(SelectArea), Find],
            &[FixAll],
        ],
    ),
    (
        "menu-insert",
        &[
            &[Canvas(Append), Canvas(Parallel), Canvas(SendBack), Canvas(SendBackTo), Canvas(Recall)],
            &[AddStep, AddAction, Canvas(AddResult), AddSplit, AddJoin, AddState, AddFinal, Canvas(AddNote)],
            &[Canvas(Connect), Canvas(Disconnect)],
        ],
    ),
    (
        "menu-arrange",
        &[
            &[LayOut, LayOutSelection, Canvas(MakeSpace)],
            &[Canvas(Align(Side::Left)), Canvas(Align(Side::Centre)), Canvas(Align(Side::Right))],
            &[Canvas(Align(Side::Top)), Canvas(Align(Side::Inlet)), Canvas(Align(Side::Bottom))],
            &[Canvas(Distribute(Axis::Across)), Canvas(Distribute(Axis::Down))],
            &[Canvas(AddBend), Canvas(Straighten)],
        ],
    ),
    (
        "menu-view",
        &[
            &[ZoomIn, ZoomOut, ActualSize, Fit, Canvas(ZoomToSelection), Canvas(Minimap)],
            &[Design, Simulate],
            &[ShowTab(Tab::Problems), ShowTab(Tab::Scenarios), ShowTab(Tab::Source), FoldPanel, Table, NextProblem],
            &[NextDocument, PreviousDocument],
        ],
    ),
    (
        "menu-run",
        &[
            &[Restart, Back, Forward, Play],
            &[SaveRun, RunScenarios, GenerateScenarios, NextFailure],
            &[Check, StopWork],
        ],
    ),
    (
        "menu-settings",
        &[
            &[UseTheme(Theme::System), UseTheme(Theme::Light), UseTheme(Theme::Dark)],
            &[UseLanguage(None), UseLanguage(Some(Language::English)), UseLanguage(Some(Language::Chinese))],
        ],
    ),
    ("menu-help", &[&[Palette, Shortcuts, About]]),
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
            New => (tr!(ui, "new-workflow"), control(Key::N)),
            NewSaga => (tr!(ui, "new-saga"), shifted(Key::N)),
            Open => (tr!(ui, "open-ask"), control(Key::O)),
            OpenPath => (tr!(ui, "open-a-typed-path"), control(Key::L)),
            OpenClipboard => (tr!(ui, "open-what-is-on"), None),
            Save => (tr!(ui, "save"), control(Key::S)),
            SaveAs => (tr!(ui, "save-as"), shifted(Key::S)),
            SaveToPath => (tr!(ui, "save-to-a-typed"), None),
            Export => (tr!(ui, "export-ask"), control(Key::E)),
            CopyPicture => (tr!(ui, "copy-as-picture"), None),
            Close => (tr!(ui, "close"), control(Key::W)),
            Quit => (tr!(ui, "quit"), control(Key::Q)),
            Undo => (tr!(ui, "undo"), control(Key::Z)),
            Redo => (tr!(ui, "redo"), shifted(Key::Z)),
            AddStep => (tr!(ui, "add-step"), plain(Key::S)),
            AddAction => (tr!(ui, "add-action-or-handler"), plain(Key::A)),
            AddSplit => (tr!(ui, "add-split"), Some(KeyboardShortcut::new(Modifiers::SHIFT, Key::P))),
            Canvas(gesture) => (tr!(ui, gesture.description().0), gesture.description().1),
            AddJoin => (tr!(ui, "add-join"), plain(Key::J)),
            AddState => (tr!(ui, "add-state"), None),
            AddFinal => (tr!(ui, "add-the-final-state"), None),
            Table => (tr!(ui, "state-by-event-table"), plain(Key::T)),
            Find => (tr!(ui, "find"), control(Key::F)),
            Palette => (tr!(ui, "search-or-run"), control(Key::K)),
            Compare => (tr!(ui, "compare-with"), None),
            ReviewChangeOnDisk => (tr!(ui, "load-the-changed-file"), None),
            NextProblem => (tr!(ui, "go-to-the-next"), plain(Key::F4)),
            ShowTab(Tab::Problems) => (tr!(ui, "show-the-problems"), control(Key::Num3)),
            ShowTab(Tab::Scenarios) => (tr!(ui, "show-the-scenarios"), control(Key::Num4)),
            ShowTab(_) => (tr!(ui, "show-the-source"), control(Key::Num5)),
            FoldPanel => (tr!(ui, "fold-panel"), control(Key::J)),
            ShowDocument(_) => ("", None),
            NextDocument => (tr!(ui, "next-tab"), control(Key::PageDown)),
            PreviousDocument => (tr!(ui, "previous-tab"), control(Key::PageUp)),
            UseTheme(Theme::System) => (tr!(ui, "the-systems-theme"), None),
            UseTheme(Theme::Light) => (tr!(ui, "light-theme"), None),
            UseTheme(Theme::Dark) => (tr!(ui, "dark-theme"), None),
            UseLanguage(None) => (tr!(ui, "the-systems-language"), None),
            // Each in itself, for those who cannot read the other.
            UseLanguage(Some(Language::English)) => ("English", None),
            UseLanguage(Some(Language::Chinese)) => ("简体中文", None),
            Rename => (tr!(ui, "rename"), plain(Key::F2)),
            Delete => (tr!(ui, "delete"), plain(Key::Delete)),
            SelectAll => (tr!(ui, "select-all"), control(Key::A)),
            FixAll => (tr!(ui, "apply-the-safe-fixes"), None),
            LayOut => (tr!(ui, "lay-out"), shifted(Key::L)),
            LayOutSelection => (tr!(ui, "lay-out-the-selection"), None),
            ZoomIn => (tr!(ui, "zoom-in"), control(Key::Equals)),
            ZoomOut => (tr!(ui, "zoom-out"), control(Key::Minus)),
            ActualSize => (tr!(ui, "actual-size"), control(Key::Num0)),
            Fit => (tr!(ui, "fit"), plain(Key::F)),
            Design => (tr!(ui, "design"), control(Key::Num1)),
            Simulate => (tr!(ui, "simulate"), control(Key::Num2)),
            Restart => (tr!(ui, "restart"), plain(Key::F5)),
            Back => (tr!(ui, "back"), plain(Key::F7)),
            Forward => (tr!(ui, "forward"), plain(Key::F8)),
            Play => (tr!(ui, "play"), plain(Key::F9)),
            SaveRun => (tr!(ui, "save-run-ask"), None),
            RunScenarios => (tr!(ui, "run-all-scenarios"), control(Key::T)),
            GenerateScenarios => (tr!(ui, "generate-scenarios"), None),
            NextFailure => (tr!(ui, "go-to-a-failing-scenario"), None),
            AcceptScenario(_) => (tr!(ui, "expect-what-happens-now"), None),
            Check => (tr!(ui, "check-again"), None),
            StopWork => (tr!(ui, "stop-background-work"), None),
            Shortcuts => (tr!(ui, "keys-and-gestures-ask"), plain(Key::F1)),
            About => (tr!(ui, "about-stepweave"), None),
        }
    }

    /// Keys that a text field needs for itself.
    fn yields_to_typing(self) -> bool {
        matches!(self, AddStep | AddAction | AddSplit | AddJoin | Delete | SelectAll | Fit | Table | Canvas(_))
    }

    pub fn needs_finished_typing(self) -> bool {
        matches!(
            self,
            Save | SaveAs
                | Export
                | Close
                | Quit
                | Simulate
                | New
                | NewSaga
                | Open
                | OpenPath
                | ReviewChangeOnDisk
                | Palette
                | Find
                | NextDocument
                | PreviousDocument
                | Restart
                | Rename
                | NextProblem
        )
    }

    pub fn travels(self) -> bool {
        matches!(self, Undo | Redo)
    }

    pub fn is_enabled(self, editor: Option<&Editor>) -> bool {
        let Some(editor) = editor else {
            return matches!(
                self,
                New | NewSaga
                    | Open
                    | OpenPath
                    | OpenClipboard
                    | Quit
                    | Shortcuts
                    | About
                    | Palette
                    | UseTheme(_)
                    | UseLanguage(_)
            );
        };
        let is_designing = editor.mode == Mode::Design;
        let run = editor.session.as_ref().filter(|_| !is_designing).map(|session| session.position());
        let is_saga = editor.is_saga();
        match self {
            Canvas(gesture) => gesture.is_enabled(editor),
            GenerateScenarios => editor.generating.is_none(),
            NextFailure => editor.scenario_store.tester.results().is_some_and(|results| results.failed > 0),
            ReviewChangeOnDisk => editor.change_on_disk.is_some(),
            StopWork => editor.has_running_task(),
            Undo => editor.document.can_undo() || editor.source_tab.complaint.is_some(),
            Redo => editor.document.can_redo(),
            AddStep | SelectAll => is_designing,
            AddSplit | AddJoin => is_designing && !is_saga,
            AddState | AddFinal => is_designing && is_saga,
            Table => is_saga,
            NextProblem => !editor.findings().is_empty(),
            LayOutSelection => is_designing && editor.selection.len() > 1,
            AddAction => is_designing && editor.selected_card().is_some(),
            Rename => is_designing && editor.renamable().is_some(),
            Delete => is_designing && editor.selection.iter().any(|key| *key != crate::base::key::Key::START),
            FixAll => editor.findings().iter().flat_map(|finding| &finding.fixes).any(|fix| fix.is_safe()),
            Back | SaveRun => run.is_some_and(|(past, _)| past > 0),
            Forward => run.is_some_and(|(past, all)| past < all),
            Play => run.is_some_and(|(_, all)| all > 0),
            _ => true,
        }
    }

    /// Whether it stands for a setting that is in force.
    pub fn is_chosen(self, settings: &Settings) -> bool {
        [UseTheme(settings.theme), UseLanguage(settings.language)].contains(&self)
    }

    /// A line of a menu.
    pub fn item(self, ui: &mut Ui, editor: Option<&Editor>, queue: &mut Vec<Command>) {
        let keys = self.shortcut().map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
        queue.extend(
            ui.add_enabled(self.is_enabled(editor), Button::new(self.label()).shortcut_text(keys))
                .accessible_name(self.label())
                .clicked()
                .then_some(self),
        );
    }

    pub fn tooltip(self, context: &Context) -> String {
        let keys = self.shortcut().map(|keys| format!(" ({})", context.format_shortcut(&keys)));
        format!("{}{}", self.label(), keys.unwrap_or_default())
    }

    pub fn button(self, ui: &mut Ui, button: Button<'_>, editor: &Editor, queue: &mut Vec<Command>) {
        let response = ui.add_enabled(self.is_enabled(Some(editor)), button).on_hover_text(self.tooltip(ui.ctx()));
        queue.extend(response.clicked().then_some(self));
    }
}

/// The commands whose keys were pressed in this frame.
pub fn pressed(context: &Context, is_typing: bool) -> Vec<Command> {
    let others = [
        (Redo, Modifiers::COMMAND, Key::Y),
        (NextDocument, Modifiers::CTRL, Key::Tab),
        (PreviousDocument, Modifiers::CTRL | Modifiers::SHIFT, Key::Tab),
        (Palette, Modifiers::COMMAND | Modifiers::SHIFT, Key::P),
        (Delete, Modifiers::NONE, Key::Backspace),
        (ZoomIn, Modifiers::COMMAND, Key::Plus),
    ];
    let others = others.map(|(command, modifiers, key)| (command, KeyboardShortcut::new(modifiers, key)));
    let mut bindings: Vec<_> = all().filter_map(|command| Some((command, command.shortcut()?))).chain(others).collect();
    // Tab also moves the focus, so the canvas takes it only while it has the keys.
    bindings.retain(|(command, _)| *command != Canvas(Append));
    // A shortcut without Shift also matches with it.
    bindings.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    bindings.retain(|(command, shortcut)| {
        !(is_typing && command.yields_to_typing()) && context.input_mut(|input| input.consume_shortcut(shortcut))
    });
    bindings.into_iter().map(|(command, _)| command).collect()
}
