//! The controls that float on the canvas.

use std::time::Duration;

use eframe::egui::{Align, Align2, FontId, Layout, Panel, Rect, Ui, UiBuilder, vec2};

use super::{Gesture, Tool};
use crate::app::command::Command;
use crate::editor::{Editor, Mode};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;

const TOAST_SECONDS: f64 = 3.0;
const SECONDS_PER_LETTER: f64 = 0.04;

pub fn show(ui: &mut Ui, area: Rect, editor: &mut Editor, commands: &mut Vec<Command>) {
    let inner = area.shrink(14.0);
    if editor.mode == Mode::Design {
        let (parallel, note) = (Command::Canvas(Gesture::Parallel), Command::Canvas(Gesture::AddNote));
        let for_workflow = [
            (Command::AddStep, tr!(ui, "tool-step")),
            (Command::AddAction, tr!(ui, "tool-action")),
            (parallel, tr!(ui, "tool-parallel")),
            (note, tr!(ui, "tool-note")),
            (Command::LayOut, tr!(ui, "tool-lay-out")),
        ];
        let for_saga = [
            (Command::AddStep, tr!(ui, "tool-step")),
            (Command::AddState, tr!(ui, "tool-state")),
            (Command::AddAction, tr!(ui, "tool-handler")),
            (Command::AddFinal, tr!(ui, "tool-final")),
            (Command::LayOut, tr!(ui, "tool-lay-out")),
            (Command::Table, tr!(ui, "tool-table")),
        ];
        toolbar(ui, inner, editor, commands, if editor.is_saga() { &for_saga } else { &for_workflow });
    }
    let zoom = format!("{:.0}%", editor.canvas.view.zoom() * 100.0);
    toolbar(
        ui,
        inner.with_min_y(inner.bottom() - 34.0),
        editor,
        commands,
        &[
            (Command::ZoomOut, "−"),
            (Command::ActualSize, &zoom),
            (Command::ZoomIn, "+"),
            (Command::Fit, tr!(ui, "tool-fit")),
        ],
    );
    if editor.is_blank() && editor.mode == Mode::Design {
        let hint = if editor.is_saga() { tr!(ui, "blank-saga") } else { tr!(ui, "blank-workflow") };
        ui.painter().text(
            area.center() + vec2(0.0, 40.0),
            Align2::CENTER_CENTER,
            hint,
            FontId::proportional(15.0),
            colours().muted,
        );
    }
    let standing = match editor.canvas.tool {
        Some(Tool::SelectArea) => Some(tr!(ui, "tool-select-area-hint")),
        Some(Tool::MakeSpace) => Some(tr!(ui, "tool-make-space-hint")),
        None => editor.layout_worker.is_laying_out().then(|| tr!(ui, "laying-out")),
    };
    standing.map(str::to_owned).or_else(|| toast(ui, editor)).into_iter().for_each(|text| remark(ui, area, text));
}

fn toolbar(ui: &mut Ui, within: Rect, editor: &Editor, commands: &mut Vec<Command>, tools: &[(Command, &str)]) {
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(tools[0].1).max_rect(within).layout(Layout::left_to_right(Align::Min)));
    theme::card(3).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        tools.iter().for_each(|(command, label)| command.button(ui, widgets::quiet(*label), editor, commands));
    });
}

/// The passing remark, while it lasts.
fn toast(ui: &Ui, editor: &mut Editor) -> Option<String> {
    let (text, since) = editor.toast.as_ref()?;
    let left = since + TOAST_SECONDS + SECONDS_PER_LETTER * text.len() as f64 - ui.input(|input| input.time);
    if left > 0.0 {
        ui.ctx().request_repaint_after(Duration::from_secs_f64(left));
    } else {
        editor.toast = None;
    }
    editor.toast.as_ref().map(|(text, _)| text.clone())
}

fn remark(ui: &Ui, area: Rect, text: String) {
    let room = (area.width() - 440.0).max(260.0);
    let galley = ui.painter().layout(text.clone(), FontId::proportional(theme::BODY), colours().on_colour, room);
    let rect = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 24.0), galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(14.0, 7.0)), 8, colours().text);
    ui.painter().galley(rect.min, galley, colours().on_colour);
    super::speech::announce(ui, "remark", || text.clone());
}

/// Says what had to be read past to open a listing.
pub fn mended_note(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    if editor.repaired.is_empty() {
        return;
    }
    Panel::top("mended").frame(theme::panel(18, 8).fill(colours().warning_wash)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let is_dismissed = widgets::from_right(ui, |ui| {
            let is_dismissed = widgets::sign(ui, "×", tr!(ui, "mended-dismiss")).clicked();
            Command::FixAll.button(ui, eframe::egui::Button::new(tr!(ui, "mended-fix")), editor, commands);
            widgets::rest(ui, |ui| ui.label(widgets::bold(tr!(ui, "mended-title"))));
            is_dismissed
        });
        editor.repaired.iter().take(6).for_each(|slip| _ = widgets::hint(ui, tr!(ui, "mended-slip", slip = slip)));
        if is_dismissed {
            editor.repaired.clear();
        }
    });
}
