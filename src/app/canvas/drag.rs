//! Drags in progress, and moving with the arrow keys.

use eframe::egui::{self, Align2, CursorIcon, FontId, Modifiers, Pos2, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{Scene, nodes, wires};
use crate::app::editor::{Editor, Mode, NewNode, WireEnd};
use crate::app::theme;
use crate::app::theme::colours;
use crate::diagram::{Diagram, Node};
use crate::geometry::{Point, Rect};
use crate::key::Key;

/// A wire dropped nearer than this to where it was picked up is a slip of the hand.
const SHORTEST_WIRE: i32 = 30;
const SNAP: i32 = 6;
const NUDGE: i32 = 8;
const NUDGING: u64 = 1;

#[derive(Clone)]
pub enum Drag {
    /// With where the pointer last was.
    Pan(Pos2),
    Move {
        lead: Key,
        grabbed: Point,
        corners: Vec<(Key, Point)>,
    },
    /// With `creates`, dropping it on empty canvas adds a step there.
    Wire {
        from: WireEnd,
        grabbed: Point,
        creates: bool,
    },
    Select(Point),
}

impl Drag {
    pub fn moving(editor: &Editor, lead: Key, origin: Pos2) -> Drag {
        Drag::Move { lead, grabbed: editor.canvas.view.to_diagram(origin), corners: selected_corners(editor) }
    }
}

fn selected_corners(editor: &Editor) -> Vec<(Key, Point)> {
    let selected: rustc_hash::FxHashSet<&Key> = editor.selection.iter().collect();
    editor
        .diagram
        .nodes
        .iter()
        .filter(|node| selected.contains(&node.key))
        .map(|node| (node.key, node.rect.corner()))
        .collect()
}

fn shifted(corners: &[(Key, Point)], by: Point) -> impl Iterator<Item = (Key, Point)> {
    corners.iter().map(move |(key, corner)| (*key, Point::new(corner.x + by.x, corner.y + by.y)))
}

pub fn follow(ui: &Ui, editor: &mut Editor) {
    let Some(mut drag) = editor.canvas.drag.take() else { return keys(ui, editor) };
    let position = ui.ctx().pointer_latest_pos().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
    let Some(position) = position else { return editor.redraw() };
    let (is_held, point) = (ui.input(|input| input.pointer.any_down()), editor.canvas.view.to_diagram(position));
    match &mut drag {
        Drag::Pan(last) => {
            editor.canvas.view.pan_by(position - std::mem::replace(last, position));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        Drag::Move { lead, grabbed, corners } => {
            let by = snapped(&editor.diagram, *lead, corners, Point::new(point.x - grabbed.x, point.y - grabbed.y));
            if is_held {
                editor.diagram.preview_move(&shifted(corners, by).collect());
            } else if by == Point::default() {
                editor.redraw();
            } else {
                editor.edit(editor.placing(shifted(corners, by)));
            }
        }
        Drag::Wire { .. } if is_held => {}
        Drag::Wire { from, grabbed, creates } => match node_at(&editor.diagram, point) {
            _ if is_slip(*grabbed, point) || !editor.canvas.view.area().contains(position) => {}
            Some(target) => editor.connect(*from, target.key),
            None if *creates => editor.add_node(NewNode::Step, Some(point), Some(*from)),
            None => {}
        },
        Drag::Select(corner) => {
            let area = Rect::spanning(*corner, point);
            editor.selection =
                editor.diagram.nodes.iter().filter(|node| node.rect.overlaps(area)).map(|node| node.key).collect();
        }
    }
    if is_held && !matches!(drag, Drag::Pan(_)) {
        pan_at_edges(ui, editor, position);
    }
    editor.canvas.drag = is_held.then_some(drag);
}

fn is_slip(grabbed: Point, point: Point) -> bool {
    (point.x - grabbed.x).abs().max((point.y - grabbed.y).abs()) < SHORTEST_WIRE
}

fn node_at(diagram: &Diagram, point: Point) -> Option<&Node> {
    diagram.nodes.iter().rfind(|node| node.bounds().grown(8).overlaps(Rect::at(point, 0, 0)))
}

/// Lines the leading node up with any nearby one that stays.
fn snapped(diagram: &Diagram, lead: Key, corners: &[(Key, Point)], by: Point) -> Point {
    let (Some(node), Some((_, corner))) = (diagram.node_showing(lead), corners.iter().find(|(key, _)| *key == lead))
    else {
        return by;
    };
    let (left, line) = (corner.x + by.x, corner.y + by.y + node.inlet());
    let others = diagram
        .nodes
        .iter()
        .filter(|other| other.rect.overlaps(node.rect.grown(600)) && corners.iter().all(|(key, _)| *key != other.key));
    let nearest =
        |gaps: Vec<i32>| gaps.into_iter().filter(|gap| gap.abs() <= SNAP).min_by_key(|gap| gap.abs()).unwrap_or(0);
    let lines = others.clone().flat_map(|other| {
        other.pins.iter().map(|pin| pin.offset).chain([other.inlet()]).map(|offset| other.rect.top + offset - line)
    });
    Point::new(by.x + nearest(others.map(|other| other.rect.left - left).collect()), by.y + nearest(lines.collect()))
}

fn pan_at_edges(ui: &Ui, editor: &mut Editor, position: Pos2) {
    let beyond = position - editor.canvas.view.area().shrink(12.0).clamp(position);
    if beyond != Vec2::ZERO {
        editor.canvas.view.pan_by(-beyond.clamp(Vec2::splat(-30.0), Vec2::splat(30.0)) * 0.4);
        ui.ctx().request_repaint();
    }
}

fn keys(ui: &Ui, editor: &mut Editor) {
    if ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some())
        || editor.canvas.renaming.is_some()
    {
        return;
    }
    let arrows = [
        (egui::Key::ArrowLeft, -1, 0),
        (egui::Key::ArrowRight, 1, 0),
        (egui::Key::ArrowUp, 0, -1),
        (egui::Key::ArrowDown, 0, 1),
    ];
    for (_, x, y) in
        arrows.into_iter().filter(|(key, ..)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key)))
    {
        let corners = selected_corners(editor);
        if corners.is_empty() || editor.mode == Mode::Simulate {
            editor.canvas.view.pan_by(vec2(x as f32, y as f32) * -60.0);
        } else {
            editor.edit_as(editor.placing(shifted(&corners, Point::new(x * NUDGE, y * NUDGE))), Some(NUDGING));
        }
    }
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        editor.selection.clear();
    }
}

pub fn paint(ui: &Ui, Scene { painter, view, diagram, .. }: &Scene<'_>, editor: &Editor) {
    let (Some(drag), Some(position)) = (&editor.canvas.drag, ui.ctx().pointer_latest_pos()) else { return };
    match *drag {
        Drag::Select(corner) => {
            painter.rect(
                egui::Rect::from_two_pos(view.to_screen(corner), position),
                2,
                colours().accent.gamma_multiply(0.08),
                Stroke::new(1.0, colours().accent),
                StrokeKind::Inside,
            );
        }
        Drag::Wire { from, grabbed, creates } => {
            let point = view.to_diagram(position);
            let target = node_at(diagram, point).filter(|_| !is_slip(grabbed, point));
            let refusal =
                target.and_then(|target| editor.wiring(from, target.key).0.refusal(&editor.document.design()));
            let stroke = Stroke::new(2.0, if refusal.is_some() { colours().error } else { colours().accent });
            if let Some(target) = target {
                painter.rect_stroke(view.rect(target.rect).expand(4.0), 10, stroke, StrokeKind::Outside);
            }
            let start = view.to_screen(match from {
                WireEnd::Pin(key) if !creates => diagram
                    .node_showing(key)
                    .and_then(|node| Some(node.pin_point(node.pins.iter().find(|pin| pin.key == key)?)))
                    .unwrap_or(grabbed),
                WireEnd::Node(key) => diagram.node_showing(key).map_or(grabbed, nodes::handle),
                WireEnd::Pin(_) => grabbed,
            });
            let turn = start.x.midpoint(position.x).max(start.x + 16.0);
            wires::wire(
                painter,
                vec![start, pos2(turn, start.y), pos2(turn, position.y), position],
                stroke,
                false,
                view.zoom(),
            );
            let remark = refusal.or((target.is_none() && creates && !is_slip(grabbed, point))
                .then(|| if editor.document.saga().is_some() { "New state" } else { "New step" }.to_owned()));
            if let Some(remark) = remark {
                let galley = painter.layout(remark, FontId::proportional(theme::SMALL), colours().on_colour, 280.0);
                let rect = Align2::LEFT_TOP.anchor_size(position + vec2(20.0, 18.0), galley.size());
                painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), theme::RADIUS, stroke.color);
                painter.galley(rect.min, galley, colours().on_colour);
            }
        }
        Drag::Pan(_) | Drag::Move { .. } => {}
    }
}
