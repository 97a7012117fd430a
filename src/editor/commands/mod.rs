//! What a user can ask for by name. Menus, buttons, keys, the palette and tests all send these.

mod row;
mod table;

use std::sync::LazyLock;

pub use table::Command;

use self::row::Action;
use super::{Editor, Tab, Workspace};
use crate::base::message::{Id, Language, id, tr};
use crate::diagram::View;
use crate::diagram::arrange::{Axis, Side};
use crate::kinds::{self, KINDS};
use crate::project::settings::{Settings, Theme};

/// What a command's key does while a text field has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhileTyping {
    /// The command runs, and the field keeps the focus.
    Runs,
    /// The key is the field's.
    Yields,
    /// The field is left first, since some fields apply their text only then.
    LeavesField,
    /// Likewise, except for the source tab, which follows the document by itself and keeps its caret.
    LeavesForm,
}

pub struct Menu {
    pub title: Id,
    pub groups: Vec<Vec<Command>>,
    /// Its commands draw on the canvas.
    pub is_for_drawing: bool,
}

pub static MENUS: LazyLock<[Menu; 8]> = LazyLock::new(|| {
    use Command::*;
    let menu = |title, groups: &[&[Command]]| Menu {
        title,
        groups: groups.iter().map(|group| group.to_vec()).collect(),
        is_for_drawing: false,
    };
    let drawing_menu = |title, groups: &[&[Command]]| Menu { is_for_drawing: true, ..menu(title, groups) };
    let templates: Vec<_> = (0..kinds::templates().count()).map(NewFromTemplate).collect();
    let opening =
        [&KINDS.map(New)[..], &templates, &[Open, OpenPath, OpenClipboard, ReviewChangeOnDisk, Compare]].concat();
    let scenarios = [SaveRun, RunScenarios, GenerateScenarios, NextFailure];
    let languages = [None, Some(Language::English), Some(Language::Chinese)].map(UseLanguage);
    [
        menu(id!("menu-file"), &[&opening, &[Save, SaveAs, SaveToPath, Export, CopyPicture], &[Close, Quit]]),
        menu(
            id!("menu-edit"),
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, Duplicate, Delete],
                &[Rename, SetOwner, Describe, Inspect],
                &[SelectAll, SelectArea, Find],
                &[FixAll],
            ],
        ),
        drawing_menu(
            id!("menu-insert"),
            &[
                &[Append, Parallel, SendBack, SendBackTo, Recall],
                &[AddAutomatic, AddCondition, AddCountersign, AddSigner],
                &[AddStep, AddAction, AddResult, AddSplit, AddJoin, AddState, AddFinal, AddNote],
                &[Connect, Disconnect],
            ],
        ),
        drawing_menu(
            id!("menu-arrange"),
            &[
                &[LayOut, LayOutSelection, MakeSpace],
                &[Side::Left, Side::Centre, Side::Right].map(Align),
                &[Side::Top, Side::Inlet, Side::Bottom].map(Align),
                &[Axis::Horizontal, Axis::Vertical].map(Distribute),
                &[AddBend, Straighten],
            ],
        ),
        menu(
            id!("menu-view"),
            &[
                &[View::Overview, View::Detail].map(ShowView),
                &[ZoomIn, ZoomOut, ActualSize, Fit, ZoomToSelection, Minimap, Outline],
                &[Design, Simulate],
                &[ShowTab(Tab::Problems), ShowTab(Tab::Scenarios), ShowTab(Tab::Source), FoldPanel, Table, NextProblem],
                &[NextDocument, PreviousDocument],
            ],
        ),
        menu(id!("menu-run"), &[&[Restart, Back, Forward, Play], &scenarios, &[Check, StopWork]]),
        menu(id!("menu-settings"), &[&[Theme::System, Theme::Light, Theme::Dark].map(UseTheme), &languages]),
        menu(id!("menu-help"), &[&[Palette, Shortcuts, About]]),
    ]
});

impl Menu {
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.groups.iter().flatten().copied()
    }
}

impl Command {
    /// Those of the menus, in their order.
    pub fn all() -> impl Iterator<Item = Command> {
        MENUS.iter().flat_map(Menu::commands)
    }

    pub fn label(self, language: Language) -> &'static str {
        language.label(self.row().label)
    }

    /// Its label, for a list that does not show the menu that it stands in.
    pub fn title(self, language: Language) -> String {
        match self {
            Command::NewFromTemplate(_) => tr!(language, "command-new-from-template", template = self.label(language)),
            _ => self.label(language).to_owned(),
        }
    }

    /// Such as `F4` or `Mod+Shift+S`, where `Mod` is Ctrl, or ⌘ on a Mac. Menus show the first.
    pub fn shortcuts(self) -> &'static [&'static str] {
        self.row().shortcuts
    }

    pub fn while_typing(self) -> WhileTyping {
        self.row().while_typing
    }

    /// `editor` is the active one, if a document is open.
    pub fn is_enabled(self, editor: Option<&Editor>) -> bool {
        self.row().is_enabled(editor)
    }

    /// Whether it stands for a setting that is in force.
    pub fn is_chosen(self, settings: &Settings) -> bool {
        [Command::UseTheme(settings.theme), Command::UseLanguage(settings.language)].contains(&self)
    }
}

impl Workspace {
    /// Does nothing if the command is not enabled.
    pub fn perform(&mut self, command: Command) {
        self.runner.wake();
        if !command.is_enabled(self.editor()) {
            return;
        }
        if let Action::Workspace(run) = command.row().action {
            run(self);
        } else if let Some(editor) = self.editor_mut() {
            editor.perform(command);
        }
    }
}

impl Editor {
    /// Does nothing if the command is not enabled, or concerns more than this document.
    pub fn perform(&mut self, command: Command) {
        let row = command.row();
        if let Action::Document(run) = &row.action
            && (!row.needs_diagram || self.catch_up())
            && row.is_enabled(Some(self))
        {
            run(self);
        }
    }
}
