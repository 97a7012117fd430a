//! The editor's commands as keys, menu items and buttons.

use std::sync::LazyLock;

use eframe::egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use crate::base::message::HasLanguage;
use crate::editor::{Command, Editor, WhileTyping};

/// A line of a menu.
pub fn item(ui: &mut Ui, command: Command, editor: Option<&Editor>, queue: &mut Vec<Command>) {
    let label = command.label(ui.language());
    let button = Button::new(label).shortcut_text(keys(ui, command).unwrap_or_default());
    if ui.add_enabled(command.is_enabled(editor), button).accessible_name(label).clicked() {
        queue.push(command);
    }
}

pub fn button(ui: &mut Ui, command: Command, button: Button<'_>, editor: &Editor, queue: &mut Vec<Command>) {
    if ui.add_enabled(command.is_enabled(Some(editor)), button).on_hover_text(tooltip(ui, command)).clicked() {
        queue.push(command);
    }
}

pub fn tooltip(context: &Context, command: Command) -> String {
    let label = command.label(context.language());
    keys(context, command).map_or_else(|| label.to_owned(), |keys| format!("{label} ({keys})"))
}

/// Such as "Ctrl+S".
pub fn keys(context: &Context, command: Command) -> Option<String> {
    command.shortcuts().first().map(|shortcut| context.format_shortcut(&parse(shortcut)))
}

/// The commands whose keys were pressed in this frame.
pub fn pressed(context: &Context, is_typing: bool) -> Vec<Command> {
    static BINDINGS: LazyLock<Vec<(Command, KeyboardShortcut)>> = LazyLock::new(|| {
        // Tab also moves the focus, so the canvas takes it, and only while no control has the focus.
        let commands = Command::all().filter(|command| *command != Command::Append);
        let mut bindings: Vec<_> =
            commands.flat_map(|it| it.shortcuts().iter().map(move |keys| (it, parse(keys)))).collect();
        // A shortcut without Shift also matches with it.
        bindings.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        bindings
    });
    let applicable = BINDINGS.iter().filter(|(it, _)| !(is_typing && it.while_typing() == WhileTyping::Yields));
    context.input_mut(|input| applicable.filter(|(_, keys)| input.consume_shortcut(keys)).map(|(it, _)| *it).collect())
}

pub fn parse(shortcut: &str) -> KeyboardShortcut {
    let mut parts = shortcut.rsplit('+');
    let key = parts.next().and_then(Key::from_name).expect("the table of commands names real keys");
    let modifier = |name| match name {
        "Mod" => Modifiers::COMMAND,
        "Ctrl" => Modifiers::CTRL,
        "Shift" => Modifiers::SHIFT,
        _ => unreachable!("the table of commands has no modifier {name}"),
    };
    KeyboardShortcut::new(parts.map(modifier).fold(Modifiers::NONE, Modifiers::plus), key)
}
