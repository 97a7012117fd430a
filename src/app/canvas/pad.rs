//! The context pad: the commands for the selection, as a row of buttons beside it.

use eframe::egui::{self, Id, Popup, Role, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::overlay::Pointed;
use super::view::{DETAIL_ZOOM, View};
use super::{drag, icons, pluses};
use crate::app::theme::{self, colours};
use crate::app::{commands, widgets};
use crate::base::geometry::{Point, Rect};
use crate::base::message::{HasLanguage, tr};
use crate::diagram::arrange::{Axis, Side};
use crate::diagram::{Node, Shape};
use crate::editor::Command::{self, *};
use crate::editor::{Editor, Mode};

const BUTTON: f32 = 28.0;
const PADDING: f32 = 3.0;
/// How far from the selection it may stand.
const REACHES: [f32; 6] = [14.0, 28.0, 48.0, 72.0, 104.0, 150.0];
/// Places that differ by less count as equally good, and the first of them is taken.
const COST_STEP: i32 = 6;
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
        // There the plus on a wire and the side panel do the rest.
        Some(_) if editor.is_overview() && editor.selected_wire().is_some() => vec![Connect],
        Some(_) if editor.draws_approval() => vec![Rename],
        Some(_) if editor.selected_wire().is_some() => vec![Append, Parallel, Connect, AddBend, Straighten],
        Some(node) if editor.selection != [node.key] => vec![Append, Connect, AddResult, Rename],
        Some(node) if node.is_bar() => vec![Append, Connect],
        Some(_) => vec![Append, Parallel, Connect, AddAction, SendBack, Recall, SetOwner, Describe],
    };
    commands.push(Delete);
    commands.retain(|command| command.is_enabled(Some(editor)));
    commands
}

/// The place nearest to `beside` that covers no pin, plus, handle, badge or words of a wire, and the least of any node.
fn place(view: &View, editor: &Editor, pointed: &Pointed, beside: egui::Rect, size: Vec2) -> egui::Rect {
    let (diagram, area) = (&editor.diagram, view.area());
    let room = area.shrink(6.0).with_min_y(area.top() + TOOLBAR);
    let around = beside.expand(size.x + REACHES[REACHES.len() - 1]).intersect(area);
    let around = Rect::spanning(view.to_diagram(around.min), view.to_diagram(around.max));
    // From afar there are too many nodes, and none has pins.
    let nodes: Vec<&Node> =
        diagram.nodes_in(around).take(if view.zoom() < DETAIL_ZOOM { 0 } else { usize::MAX }).collect();
    let mut spots: Vec<Point> = pointed.pluses.iter().map(|plus| plus.at).collect();
    for node in &nodes {
        spots.extend(node.pins.iter().map(|pin| node.pin_point(pin)));
        if editor.selection.contains(&node.key) {
            spots.extend([drag::handle_point(diagram, node), node.badge_point()]);
        }
    }
    let labels =
        diagram.edges.iter().filter_map(|edge| Some(edge.label.as_ref()?.rect)).filter(|it| it.overlaps(around));
    let spots = spots.into_iter().map(|spot| Rect::at(spot, 0, 0).grown(pluses::RADIUS + 1));
    let kept_free: Vec<egui::Rect> = spots.chain(labels.take(nodes.len() * 8)).map(|rect| view.rect(rect)).collect();
    let cost = |pad: &egui::Rect| {
        let cards = nodes.iter().filter(|node| !node.is_frame() || editor.selection.contains(&node.key));
        let covered: f32 = cards.map(|node| overlap(view.rect(node.bounds()), *pad)).sum();
        let gap = (pad.center() - beside.center()).abs() - (pad.size() + beside.size()) / 2.0;
        (
            kept_free.iter().filter(|spot| spot.intersects(*pad)).count(),
            (covered / 10.0 + gap.max_elem().max(0.0)) as i32 / COST_STEP,
        )
    };
    let (centred, level) = (beside.center().x - size.x / 2.0, beside.center().y - size.y / 2.0);
    let corners = REACHES.into_iter().flat_map(|gap| {
        let (above, below) = (beside.top() - gap - size.y, beside.bottom() + gap);
        let (left, right) = (beside.left() - gap - size.x, beside.right() + gap);
        let (flush_left, flush_right) = (beside.left(), beside.right() - size.x);
        let mut corners = [(centred, above), (centred, below), (right, level), (left, level)];
        // The wires of a downward Overview arrive and leave in the middle.
        if editor.is_overview() && diagram.flow.is_downward {
            corners.rotate_left(2);
        }
        corners.into_iter().chain([
            (flush_left, above),
            (flush_right, above),
            (flush_left, below),
            (flush_right, below),
        ])
    });
    let within = |(x, y)| egui::Rect::from_min_size(pos2(x, y).min(room.max - size).max(room.min).round(), size);
    corners.map(within).min_by_key(cost).unwrap_or(beside)
}

fn overlap(one: egui::Rect, other: egui::Rect) -> f32 {
    let size = one.intersect(other).size().max(Vec2::ZERO);
    size.x * size.y
}

pub fn show(ui: &Ui, view: &View, editor: &Editor, pointed: &Pointed, queue: &mut Vec<Command>) {
    let is_busy = editor.view.is_typing() || editor.view.tool.is_some() || Popup::is_any_open(ui);
    if is_busy || editor.mode != Mode::Design || (view.zoom() < DETAIL_ZOOM && editor.selection.len() == 1) {
        return;
    }
    let wire = editor.selected_wire().map(|edge| &editor.diagram.edges[edge]);
    let wire = wire.map(|edge| edge.label.as_ref().map_or(Rect::at(edge.middle(), 0, 0).grown(4), |label| label.rect));
    let nodes = editor.selection.iter().filter_map(|key| editor.diagram.node_showing(*key));
    let Some(beside) = wire.or_else(|| nodes.map(|node| node.bounds()).reduce(Rect::union)) else { return };
    let (beside, offered, colours) = (view.rect(beside), offered(editor), colours(ui));
    if offered.is_empty() || !view.area().intersects(beside) {
        return;
    }
    let size = vec2(BUTTON * offered.len() as f32, BUTTON) + vec2(2.0, 2.0) * PADDING;
    let pad = place(view, editor, pointed, beside, size);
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
