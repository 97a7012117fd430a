//! The controls that float on the canvas.

use std::time::Duration;

use eframe::egui::{
    Align, Align2, Button, FontId, Id, Layout, Panel, Pos2, Rect, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo,
    pos2, vec2,
};

use super::view::View;
use super::{Tools, screen_reader};
use crate::app::theme::{self, colours};
use crate::app::{commands, widgets};
use crate::base::message::{HasLanguage, tr};
use crate::diagram;
use crate::editor::{Command, Editor, Mode, Tool};

/// A notice stays for this long, and longer the more there is to read.
const NOTICE_TIME: Duration = Duration::from_secs(3);
const TIME_PER_BYTE: Duration = Duration::from_millis(40);
/// A design with fewer nodes is taken in at a glance, and has its outline only in the View menu.
const MIN_OUTLINED: usize = 13;
const MAX_LISTED_REPAIRS: usize = 6;

pub fn show(ui: &mut Ui, view: &View, editor: &mut Editor, queue: &mut Vec<Command>, tools: &Tools) {
    let (area, language) = (view.area(), ui.language());
    let inner = area.shrink(14.0);
    let switch = view_switch(ui, inner.min, editor, queue);
    // An approval is drawn with the plus on its wires.
    if editor.mode == Mode::Design && !editor.draws_approval() {
        let offered = tools.toolbar.iter().filter(|(command, _)| *command != Command::LayOut || !editor.is_overview());
        let buttons: Vec<_> = offered.map(|(command, label)| (*command, language.label(*label))).collect();
        let width: f32 = buttons.iter().map(|(_, label)| widgets::text_width(ui, label, theme::BODY) + 21.0).sum();
        let beside = inner.with_min_x(switch.right() + 8.0);
        let within = if width + 8.0 <= beside.width() { beside } else { inner.with_min_y(switch.bottom() + 6.0) };
        toolbar(ui, within, editor, queue, &buttons);
    }
    let zoom = format!("{:.0}%", view.zoom() * 100.0);
    let fit = (Command::Fit, tr!(ui, "tool-fit"));
    let mut buttons = vec![(Command::ZoomOut, "−"), (Command::ActualSize, &zoom), (Command::ZoomIn, "+"), fit];
    if editor.view.shows_outline != Some(true) && editor.diagram.nodes.len() >= MIN_OUTLINED {
        buttons.push((Command::Outline, tr!(ui, "outline")));
    }
    toolbar(ui, inner.with_min_y(inner.bottom() - 34.0), editor, queue, &buttons);
    if editor.is_blank() && editor.mode == Mode::Design {
        let hint = if editor.draws_approval() { tr!(ui, "blank-approval") } else { language.label(tools.blank_hint) };
        let top = view.rect(editor.diagram.nodes[0].rect).bottom() + 70.0;
        for (line, place) in hint.lines().zip(0_u8..) {
            let at = pos2(area.center().x, top + 22.0 * f32::from(place));
            ui.painter().text(at, Align2::CENTER_CENTER, line, FontId::proportional(15.0), colours(ui).muted);
        }
    }
    let status = match editor.view.tool {
        Some(Tool::SelectArea) => Some(tr!(ui, "tool-select-area-hint")),
        Some(Tool::MakeSpace) => Some(tr!(ui, "tool-make-space-hint")),
        None => editor.layout_worker.is_laying_out().then(|| tr!(ui, "laying-out")),
    };
    if let Some(text) = status.map(str::to_owned).or_else(|| notice(ui, editor)) {
        toast(ui, area, &text);
    }
}

/// Returns its box.
fn view_switch(ui: &mut Ui, corner: Pos2, editor: &Editor, queue: &mut Vec<Command>) -> Rect {
    let (rect, colours) = (Rect::from_min_size(corner, vec2(178.0, 34.0)), colours(ui));
    ui.painter().rect(rect, theme::RADIUS + 2, colours.surface, (1.0, colours.line), StrokeKind::Inside);
    let (left, right) = rect.shrink(3.0).split_left_right_at_fraction(0.5);
    let halves = [
        (diagram::View::Overview, tr!(ui, "view-overview"), left),
        (diagram::View::Detail, tr!(ui, "view-detail"), right),
    ];
    for (view, label, half) in halves {
        let (is_chosen, command) = (editor.shown_view() == view, Command::ShowView(view));
        let response = ui.interact(half, Id::unique("view switch").with(view), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_chosen, label));
        if is_chosen {
            ui.painter().rect_filled(half, theme::RADIUS, colours.hover);
        }
        let font = if is_chosen { theme::bold(theme::BODY) } else { FontId::proportional(theme::BODY) };
        let ink = if is_chosen || response.hovered() { colours.text } else { colours.muted };
        ui.painter().text(half.center(), Align2::CENTER_CENTER, label, font, ink);
        if response.on_hover_ui(|ui| _ = ui.label(commands::tooltip(ui, command))).clicked() {
            queue.push(command);
        }
    }
    rect
}

fn toolbar(ui: &mut Ui, within: Rect, editor: &Editor, queue: &mut Vec<Command>, buttons: &[(Command, &str)]) {
    let builder = UiBuilder::new().id_salt(buttons.first().map(|(_, label)| label)).max_rect(within);
    let mut ui = ui.new_child(builder.layout(Layout::left_to_right(Align::Min)));
    theme::card(&ui, 3).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (command, label) in buttons {
            commands::button(ui, *command, widgets::quiet(*label), editor, queue);
        }
    });
}

/// The words of the editor's notice, until its time is up.
fn notice(ui: &Ui, editor: &mut Editor) -> Option<String> {
    let notice = editor.view.notice.as_ref()?;
    let text = ui.language().words(&notice.message);
    let remaining =
        (NOTICE_TIME + TIME_PER_BYTE * text.len() as u32).saturating_sub(editor.runner.elapsed(notice.since));
    if remaining.is_zero() {
        editor.view.notice = None;
        return None;
    }
    ui.request_repaint_after(remaining);
    Some(text)
}

fn toast(ui: &Ui, area: Rect, text: &str) {
    let (colours, max_width) = (colours(ui), (area.width() - 440.0).max(260.0));
    let galley = ui.painter().layout(text.to_owned(), FontId::proportional(theme::BODY), colours.on_colour, max_width);
    let rect = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 24.0), galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(14.0, 7.0)), 8, colours.text);
    ui.painter().galley(rect.min, galley, colours.on_colour);
    screen_reader::announce(ui, "toast", || text.to_owned());
}

/// Lists the faults that had to be repaired to read the file.
pub fn repairs_banner(ui: &mut Ui, editor: &mut Editor, queue: &mut Vec<Command>) {
    if editor.repairs.is_empty() {
        return;
    }
    Panel::top("repairs").frame(theme::panel(ui, 18, 8).fill(colours(ui).warning_wash)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let is_dismissed = widgets::from_right(ui, |ui| {
            let is_dismissed = widgets::sign(ui, "×", tr!(ui, "repaired-dismiss")).clicked();
            commands::button(ui, Command::FixAll, Button::new(tr!(ui, "repaired-fix")), editor, queue);
            widgets::rest(ui, |ui| ui.label(widgets::bold(tr!(ui, "repaired-title"))));
            is_dismissed
        });
        for repair in editor.repairs.iter().take(MAX_LISTED_REPAIRS) {
            widgets::hint(ui, tr!(ui, "repaired-item", slip = repair));
        }
        if is_dismissed {
            editor.repairs.clear();
        }
    });
}
