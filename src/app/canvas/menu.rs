//! The context menu of the canvas.

use eframe::egui::Ui;

use super::Gesture::*;
use super::pad::ARRANGING;
use crate::app::command::Command::{self, Canvas};
use crate::editor::{Editor, Mode, NewNode};
use crate::base::message::tr;

pub fn show(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    if editor.mode == Mode::Simulate {
        breakpoint(ui, editor);
        return items(ui, editor, commands, &[&[Command::Back, Command::Forward, Command::Restart, Command::Fit]]);
    }
    if editor.selection.is_empty() {
        additions(ui, editor);
        let tools = [Command::SelectAll, Canvas(SelectArea), Canvas(MakeSpace), Command::LayOut, Command::Fit];
        return items(ui, editor, commands, &[&[Canvas(Paste)], &tools]);
    }
    let is_whole = editor.selected_nodes().next().is_some();
    let of_node = [Command::AddAction, Canvas(SendBack), Canvas(SendBackTo), Canvas(Recall)];
    let groups: [&[Command]; 6] = [
        &[Append, Parallel, Connect, AddResult].map(Canvas),
        if is_whole { &of_node } else { &[Canvas(AddBend), Canvas(Straighten), Canvas(Disconnect)] },
        if is_whole { &[Command::Rename, Canvas(SetOwner), Canvas(Describe)] } else { &[Command::Rename] },
        &ARRANGING,
        &[Command::LayOutSelection],
        &[Canvas(Cut), Canvas(Copy), Canvas(Duplicate), Command::Delete],
    ];
    items(ui, editor, commands, &groups);
}

/// Only those that apply, with a line between groups.
fn items(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>, groups: &[&[Command]]) {
    let enabled =
        |group: &&[Command]| group.iter().copied().filter(|it| it.is_enabled(Some(editor))).collect::<Vec<_>>();
    for (place, group) in groups.iter().map(enabled).filter(|group| !group.is_empty()).enumerate() {
        if place > 0 {
            ui.separator();
        }
        group.into_iter().for_each(|command| command.item(ui, Some(editor), commands));
    }
}

fn additions(ui: &mut Ui, editor: &mut Editor) {
    let here = Some(editor.canvas.menu_at);
    let nodes: &[(NewNode, &str)] = match editor.is_saga() {
        true => &[(NewNode::Step, "here-state")],
        false => &[(NewNode::Step, "here-step"), (NewNode::Split, "here-split"), (NewNode::Join, "here-join")],
    };
    for &(kind, label) in nodes {
        if ui.button(tr!(ui, label)).clicked() {
            editor.add_node(kind, here, None);
        }
    }
    if ui.button(tr!(ui, "here-note")).clicked() {
        editor.add_note(here);
    }
}

fn breakpoint(ui: &mut Ui, editor: &mut Editor) {
    let Some(step) = editor.selected_card() else { return };
    let breakpoints = &mut editor.simulate().player().breakpoints;
    let label = if breakpoints.contains(&step) { tr!(ui, "here-remove-breakpoint") } else { tr!(ui, "here-set-breakpoint") };
    if ui.button(label).clicked() && !breakpoints.remove(&step) {
        breakpoints.insert(step);
    }
}
