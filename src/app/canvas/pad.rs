//! The context pad: the commands for the selection, as a row of buttons beside it.

use eframe::egui::{self, Id, Role, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::icons;
use super::view::{DETAIL_ZOOM, View};
use crate::app::theme::{self, colours};
use crate::app::{commands, widgets};
use crate::base::geometry::Rect;
use crate::base::message::{HasLanguage, tr};
use crate::diagram::Shape;
use crate::diagram::arrange::{Axis, Side};
use crate::editor::Command::{self, *};
use crate::editor::{Editor, Mode};

const BUTTON: f32 = 28.0;
const PADDING: f32 = 3.0;
const GAP: f32 = 14.0;
/// Room at the top of the canvas for the toolbar.
const TOOLBAR: f32 = 54.0;

pub const ARRANGING: [Command; 8] = [
    Align(Side::Left),
    Align(Side::Centre),
    Align(Side::Right),
    Align(Side::Top),
    Align(Side::Inlet),
    Align(Side::Bottom),
    Distribute(Axis::Horizontal),
    Distribute(Axis::Vertical),
];

fn offered(editor: &Editor) -> Vec<Command> {
    let mut commands = match editor.selected_node() {
        None => [&ARRANGING[..], &[Duplicate]].concat(),
        Some(node) if node.shape == Shape::Note => vec![Rename, Duplicate],
        Some(_) if editor.selected_wire().is_some() => vec![Append, Parallel, Connect, AddBend, Straighten],
        Some(node) if editor.selection != [node.key] => vec![Append, Connect, AddResult, Rename],
        Some(node) if node.is_bar() => vec![Append, Connect],
        Some(_) => vec![Append, Parallel, Connect, AddAction, SendBack, Recall, SetOwner, Describe],
    };
    commands.push(Delete);
    commands.retain(|command| command.is_enabled(Some(editor)));
    commands
}

pub fn show(ui: &Ui, view: &View, editor: &Editor, queue: &mut Vec<Command>) {
    let (is_busy, colours) = (editor.view.is_typing() || editor.view.tool.is_some(), colours(ui));
    if is_busy || editor.mode != Mode::Design || (view.zoom() < DETAIL_ZOOM && editor.selection.len() == 1) {
        return;
    }
    let wire = editor.selected_wire().map(|edge| Rect::at(editor.diagram.edges[edge].middle(), 0, 0).grown(4));
    let nodes = editor.selection.iter().filter_map(|key| editor.diagram.node_showing(*key));
    let Some(beside) = wire.or_else(|| nodes.map(|node| node.bounds()).reduce(Rect::union)) else { return };
    let (beside, area, offered) = (view.rect(beside), view.area(), offered(editor));
    if offered.is_empty() || !area.intersects(beside) {
        return;
    }
    let size = vec2(BUTTON * offered.len() as f32, BUTTON) + vec2(2.0, 2.0) * PADDING;
    let at = |top: f32| {
        let corner = pos2(beside.center().x - size.x / 2.0, top).min(area.max - size - vec2(6.0, 6.0));
        egui::Rect::from_min_size(corner.max(area.min + vec2(6.0, 6.0)).round(), size)
    };
    // Below, it leaves room for the handle that adds a branch.
    let (above, below) = (at(beside.top() - GAP - size.y), at(beside.bottom() + 2.0 * GAP));
    let covered = |pad: egui::Rect| {
        let under = editor.diagram.nodes_in(Rect::spanning(view.to_diagram(pad.min), view.to_diagram(pad.max)));
        under.map(|node| view.rect(node.bounds()).intersect(pad).area().max(0.0)).sum::<f32>()
    };
    // A bar's findings are flagged above its caption.
    let is_below = above.top() < area.top() + TOOLBAR
        || (wire.is_none() && editor.selected_node().is_some_and(|it| it.is_bar()))
        || covered(below) < covered(above);
    let pad = if is_below { below } else { above };
    let response = ui.interact(pad, Id::unique("pad"), Sense::CLICK | Sense::DRAG);
    widgets::set_accessible_name(&response, Role::Toolbar, || tr!(ui, "pad"));
    ui.painter().add(ui.visuals().popup_shadow.as_shape(pad, 8));
    ui.painter().rect(pad, 8, colours.surface, Stroke::new(1.0, colours.line), StrokeKind::Inside);
    for (place, command) in offered.into_iter().enumerate() {
        let corner = pad.min + vec2(PADDING + BUTTON * place as f32, PADDING);
        let rect = egui::Rect::from_min_size(corner, vec2(BUTTON, BUTTON));
        let label = command.label(ui.language());
        let response = ui.interact(rect, Id::unique("pad").with(label), Sense::CLICK);
        widgets::set_accessible_name(&response, Role::Button, || label);
        let colour = match (response.hovered(), command) {
            (false, _) => colours.strong_border,
            (true, Delete) => colours.error,
            (true, _) => colours.accent,
        };
        if response.hovered() {
            ui.painter().rect_filled(rect, theme::RADIUS, colours.hover);
        }
        icons::paint(ui.painter(), rect.center(), command, colour);
        if response.on_hover_ui(|ui| _ = ui.label(commands::tooltip(ui, command))).clicked() {
            queue.push(command);
        }
    }
}
