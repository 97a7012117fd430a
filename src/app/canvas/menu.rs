//! The context menu of the canvas.

use eframe::egui::Ui;

use super::Tools;
use super::pad::ARRANGING;
use crate::app::commands;
use crate::base::geometry::Point;
use crate::base::message::{HasLanguage, tr};
use crate::editor::Command::{self, *};
use crate::editor::{Editor, Mode};

/// `at` is where it was opened.
pub fn show(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>, tools: &Tools, at: Point) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    if editor.mode == Mode::Simulate {
        breakpoint(ui, editor);
        return items(ui, editor, queue, &[&[Back, Forward, Restart, Fit]]);
    }
    if editor.selection.is_empty() {
        additions(ui, editor, tools, at);
        return items(ui, editor, queue, &[&[Paste], &[SelectAll, SelectArea, MakeSpace, LayOut, Fit]]);
    }
    let has_nodes = editor.selected_nodes().next().is_some();
    let of_node = [AddAction, SendBack, SendBackTo, Recall];
    let groups: [&[Command]; 6] = [
        if editor.draws_approval() {
            &[Append, AddAutomatic, AddCondition, AddCountersign, AddSigner, Connect]
        } else {
            &[Append, Parallel, Connect, AddResult]
        },
        if has_nodes { &of_node } else { &[AddBend, Straighten, Disconnect] },
        if has_nodes { &[Rename, SetOwner, Describe] } else { &[Rename] },
        &ARRANGING,
        &[LayOutSelection],
        &[Cut, Copy, Duplicate, Delete],
    ];
    items(ui, editor, queue, &groups);
}

/// Only the enabled commands, with a line between groups.
fn items(ui: &mut Ui, editor: &Editor, queue: &mut Vec<Command>, groups: &[&[Command]]) {
    let enabled =
        |group: &&[Command]| group.iter().copied().filter(|it| it.is_enabled(Some(editor))).collect::<Vec<_>>();
    for (place, group) in groups.iter().map(enabled).filter(|group| !group.is_empty()).enumerate() {
        if place > 0 {
            ui.separator();
        }
        for command in group {
            commands::item(ui, command, Some(editor), queue);
        }
    }
}

fn additions(ui: &mut Ui, editor: &mut Editor, tools: &Tools, at: Point) {
    for &(node, label) in tools.new_nodes {
        if ui.button(ui.language().label(label)).clicked() {
            editor.add_node(node, Some(at), None);
        }
    }
    if ui.button(tr!(ui, "here-note")).clicked() {
        editor.add_note(Some(at));
    }
}

fn breakpoint(ui: &mut Ui, editor: &mut Editor) {
    let Some(step) = editor.selected_card() else { return };
    let breakpoints = &mut editor.simulate().controls().breakpoints;
    let label =
        if breakpoints.contains(&step) { tr!(ui, "here-remove-breakpoint") } else { tr!(ui, "here-set-breakpoint") };
    if ui.button(label).clicked() && !breakpoints.remove(&step) {
        breakpoints.insert(step);
    }
}
