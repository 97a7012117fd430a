//! The controls that float on the canvas, and its context menu.

use std::time::Duration;

use eframe::egui::{Align, Align2, FontId, Layout, Panel, Rect, Ui, UiBuilder, vec2};

use crate::app::command::Command;
use crate::app::editor::{Editor, Mode, NewNode};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::workflow::{Edit, Part};

const TOAST_SECONDS: f64 = 3.0;
const SECONDS_PER_LETTER: f64 = 0.04;

pub fn show(ui: &mut Ui, area: Rect, editor: &mut Editor, commands: &mut Vec<Command>) {
    let inner = area.shrink(14.0);
    if editor.mode == Mode::Design {
        let tools = [
            (Command::AddStep, "+ Step"),
            (Command::AddAction, "+ Action"),
            (Command::AddSplit, "+ Split"),
            (Command::AddJoin, "+ Join"),
            (Command::LayOut, "Lay out"),
        ];
        let for_saga = [
            (Command::AddStep, "+ Step"),
            (Command::AddState, "+ State"),
            (Command::AddAction, "+ Handler"),
            (Command::AddFinal, "+ Final"),
            (Command::LayOut, "Lay out"),
            (Command::Table, "Table"),
        ];
        toolbar(ui, inner, editor, commands, if editor.document.saga().is_some() { &for_saga } else { &tools });
    }
    let zoom = format!("{:.0}%", editor.canvas.view.zoom() * 100.0);
    toolbar(
        ui,
        inner.with_min_y(inner.bottom() - 34.0),
        editor,
        commands,
        &[(Command::ZoomOut, "−"), (Command::ActualSize, &zoom), (Command::ZoomIn, "+"), (Command::Fit, "Fit")],
    );
    if editor.diagram.nodes.len() == 1 && editor.mode == Mode::Design {
        let hint = match editor.document.saga() {
            Some(_) => "Choose + Step, or press S, to add the starting event\nand then each command with its result.",
            None => "Double-click to add the first step.\nThen drag from the + beside it to draw what comes next.",
        };
        ui.painter().text(
            area.center() + vec2(0.0, 40.0),
            Align2::CENTER_CENTER,
            hint,
            FontId::proportional(15.0),
            colours().muted,
        );
    }
    toast(ui, area, editor);
}

fn toolbar(ui: &mut Ui, within: Rect, editor: &Editor, commands: &mut Vec<Command>, tools: &[(Command, &str)]) {
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(tools[0].1).max_rect(within).layout(Layout::left_to_right(Align::Min)));
    theme::card(3).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        tools.iter().for_each(|(command, label)| command.button(ui, widgets::quiet(*label), editor, commands));
    });
}

fn toast(ui: &Ui, area: Rect, editor: &mut Editor) {
    let Some((text, since)) = &editor.toast else { return };
    let left = since + TOAST_SECONDS + SECONDS_PER_LETTER * text.len() as f64 - ui.input(|input| input.time);
    if left <= 0.0 {
        editor.toast = None;
        return;
    }
    ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
    let galley = ui.painter().layout(
        text.clone(),
        FontId::proportional(theme::BODY),
        colours().on_colour,
        (area.width() - 440.0).max(260.0),
    );
    let rect = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 24.0), galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(14.0, 7.0)), 8, colours().text);
    ui.painter().galley(rect.min, galley, colours().on_colour);
}

/// Says what had to be read past to open a listing.
pub fn mended_note(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    if editor.mended.is_empty() {
        return;
    }
    Panel::top("mended").frame(theme::panel(18, 8).fill(colours().warning_wash)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let is_dismissed = widgets::from_right(ui, |ui| {
            let is_dismissed = widgets::sign(ui, "×", "Dismiss this note").clicked();
            Command::FixAll.button(ui, eframe::egui::Button::new("Fix the file"), editor, commands);
            widgets::rest(ui, |ui| ui.label(widgets::bold("Mended while reading; the text itself is unchanged")));
            is_dismissed
        });
        editor.mended.iter().take(6).for_each(|slip| _ = widgets::hint(ui, format!("{slip}.")));
        if is_dismissed {
            editor.mended.clear();
        }
    });
}

pub fn context_menu(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    ui.set_min_width(190.0);
    let workflow = editor.document.workflow().cloned();
    let part = editor.selection.first().and_then(|key| workflow.as_ref()?.part(*key));
    let mut items = |ui: &mut Ui, editor: &Editor, list: &[Command]| {
        list.iter()
            .filter(|command| command.is_enabled(Some(editor)))
            .for_each(|command| command.item(ui, Some(editor), commands))
    };
    if editor.mode == Mode::Simulate {
        if let Some(step) = editor
            .selection
            .first()
            .and_then(|key| editor.diagram.node_showing(*key))
            .filter(|node| !node.is_bar())
            .map(|node| node.key)
        {
            let breakpoints = &mut editor.simulate().player().breakpoints;
            if ui.button(if breakpoints.contains(&step) { "Remove breakpoint" } else { "Set breakpoint" }).clicked()
                && !breakpoints.remove(&step)
            {
                breakpoints.insert(step);
            }
        }
        return items(ui, editor, &[Command::Back, Command::Forward, Command::Restart, Command::Fit]);
    }
    if editor.selection.is_empty() {
        let nodes =
            [(NewNode::Step, "Add step here"), (NewNode::Split, "Add split here"), (NewNode::Join, "Add join here")];
        for &(kind, label) in if workflow.is_some() { &nodes[..] } else { &[(NewNode::Step, "Add state here")] } {
            if ui.button(label).clicked() {
                editor.add_node(kind, Some(editor.canvas.menu_at), None);
            }
        }
        return items(ui, editor, &[Command::SelectAll, Command::LayOut, Command::Fit]);
    }
    items(
        ui,
        editor,
        &[Command::Rename, Command::AddAction, Command::AddStep][..if workflow.is_some() { 2 } else { 3 }],
    );
    match part {
        Some(Part::Action(_, action)) if ui.button("Add conditional result").clicked() => {
            editor.add_outcome(action.key)
        }
        Some(Part::Split(split)) if ui.button("Add branch").clicked() => editor.add_outcome(split.key),
        Some(Part::Outcome(_, outcome)) if ui.button("Disconnect").clicked() => {
            _ = editor.edit(&Edit::Connect { outcome: outcome.key, to: None })
        }
        _ => {}
    }
    items(ui, editor, &[Command::Delete]);
}
