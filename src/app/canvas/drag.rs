//! Drags in progress.

use eframe::egui::{self, Color32, Context, CursorIcon, FontId, Pos2, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use rustc_hash::FxHashSet;

use super::painter::{DiagramPainter, paint_wire};
use super::view::View;
use super::{Canvas, Tools, screen_reader};
use crate::app::theme::{self, colours};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, tr};
use crate::diagram::arrange::{Axis, shifted};
use crate::diagram::{Diagram, Look, Node, Positions, Shape};
use crate::editor::Editor;
use crate::notation::gestures::{NewNode, WireEnd};

/// A wire that is dropped nearer than this to where it was picked up counts as an accident.
const MIN_WIRE_LENGTH: i32 = 30;
/// In points on screen.
const SNAP_REACH: f32 = 6.0;
const PANNING_EDGE: f32 = 24.0;

/// The element under the pointer, and why a drop on it would be refused. Cached, because that takes a trial edit.
type DropTarget = Option<(Key, Option<Message>)>;

/// `Pan` holds the pointer's last position. With `creates`, a `Wire` that is dropped on empty canvas adds a node there.
/// The first stretch of a `Space` drag decides which way it pushes, and so which nodes.
pub enum Drag {
    Pan(Pos2),
    Nodes(NodeDrag),
    Wire { from: WireEnd, grabbed: Point, creates: bool, target: DropTarget },
    Select { corner: Point, already_selected: Vec<Key> },
    Bend { wire: Key, bends: Vec<Point>, index: usize },
    Space { grabbed: Point, pushed: Option<(Axis, Positions)> },
}

pub struct NodeDrag {
    grabbed_node: Key,
    grabbed: Point,
    corners: Positions,
    guides: Vec<[Point; 2]>,
    /// It is one node without wires, which can be dropped on a wire.
    is_loose: bool,
    wire: DropTarget,
}

impl Drag {
    /// `None` in the Overview, which arranges itself, unless the node can be dropped on a wire.
    pub fn nodes(editor: &Editor, grabbed_node: Key, grabbed: Point) -> Option<Drag> {
        let (diagram, corners) = (&editor.diagram, editor.selected_corners());
        let is_unwired = |index: usize| diagram.edges.iter().all(|it| it.from != index && it.to != index);
        let can_insert = |index: usize| {
            let node = &diagram.nodes[index];
            node.shape != Shape::Note && !node.is_frame() && node.frame.is_none() && is_unwired(index)
        };
        let is_single = corners.len() == 1 && editor.copyable().next().is_some();
        let is_loose = is_single && diagram.index_of(grabbed_node).is_some_and(can_insert);
        let drag = NodeDrag { grabbed_node, grabbed, corners, guides: Vec::new(), is_loose, wire: None };
        (is_loose || !editor.is_overview()).then_some(Drag::Nodes(drag))
    }

    pub fn wire(from: WireEnd, grabbed: Point, creates: bool) -> Drag {
        Drag::Wire { from, grabbed, creates, target: None }
    }
}

fn update_target(target: &mut DropTarget, key: Option<Key>, refusal: impl FnOnce(Key) -> Option<Message>) {
    if key != target.as_ref().map(|(key, _)| *key) {
        *target = key.map(|key| (key, refusal(key)));
    }
}

impl Canvas {
    pub(super) fn follow_drag(&mut self, ui: &Ui, editor: &mut Editor) {
        let Some(mut drag) = self.drag.take() else { return };
        // A finger that is lifted is gone in the same frame, and only this position outlasts that.
        let position = ui.pointer_interact_pos().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
        let Some(position) = position else { return editor.redraw() };
        let (is_held, point) = (ui.input(|input| input.pointer.any_down()), self.view.to_diagram(position));
        let reach = if ui.input(|input| input.modifiers.command) { -1 } else { self.view.units(SNAP_REACH).min(24) };
        match &mut drag {
            Drag::Pan(last) => {
                self.view.pan_by(position - std::mem::replace(last, position));
                ui.set_cursor_icon(CursorIcon::Grabbing);
            }
            Drag::Nodes(it) => it.follow(editor, point, reach, is_held),
            Drag::Wire { from, grabbed, creates, target } => {
                let is_deliberate = !is_too_short(*grabbed, point) && self.view.area().contains(position);
                let node =
                    editor.diagram.node_at(point).filter(|_| is_deliberate).map(|node| editor.way_into(node.key));
                update_target(target, node, |key| editor.refusal_of_wire(*from, key));
                match node {
                    _ if is_held || !is_deliberate => {}
                    Some(node) => editor.connect(*from, node),
                    None if *creates => editor.add_node(NewNode::Step, Some(point), Some(*from)),
                    None => {}
                }
            }
            Drag::Select { corner, already_selected: before } => {
                let known: FxHashSet<&Key> = before.iter().collect();
                let area = Rect::spanning(*corner, point);
                // A frame stands for all of its signers, so a box around some of them must not take it.
                let is_taken = |node: &&Node| !node.is_frame() || area.union(node.rect) == area;
                let inside = editor.diagram.nodes_in(area).filter(is_taken).map(|node| node.key);
                editor.selection = before.iter().copied().chain(inside.filter(|key| !known.contains(key))).collect();
            }
            Drag::Bend { wire, bends, index } => {
                let Some(edge) = editor.diagram.edge_of(*wire) else { return };
                let route = &editor.diagram.edges[edge].points;
                let others = bends.iter().enumerate().filter(|(other, _)| other != index).map(|(_, bend)| bend);
                let others = others.chain(route.first()).chain(route.last());
                let snapped = |axis: Axis| {
                    let mut lines = others.clone().map(|other| axis.of(*other));
                    lines.find(|line| (line - axis.of(point)).abs() <= reach).unwrap_or(axis.of(point))
                };
                bends[*index] = Point::new(snapped(Axis::Horizontal), snapped(Axis::Vertical));
                if is_held {
                    editor.diagram.preview_bends(edge, bends.clone())
                } else {
                    editor.bend(edge, bends.clone(), None)
                }
            }
            Drag::Space { grabbed, pushed } => {
                let moved = point - *grabbed;
                if pushed.is_none() && moved.x.abs().max(moved.y.abs()) >= self.view.units(8.0) {
                    let axis = if moved.x.abs() >= moved.y.abs() { Axis::Horizontal } else { Axis::Vertical };
                    *pushed = Some((axis, editor.diagram.beyond(axis, axis.of(*grabbed))));
                }
                if let Some((axis, corners)) = pushed {
                    shift(editor, corners, axis.step(axis.of(moved)), is_held);
                }
            }
        }
        if is_held && !matches!(drag, Drag::Pan(_)) {
            pan_at_edges(ui, &mut self.view, position);
        }
        self.drag = is_held.then_some(drag);
    }
}

fn shift(editor: &mut Editor, corners: &Positions, by: Point, is_held: bool) {
    if is_held {
        editor.diagram.preview_move(&shifted(corners, by));
    } else if by == Point::default() || corners.is_empty() || editor.is_overview() {
        editor.redraw();
    } else {
        let change = editor.moving(shifted(corners, by));
        editor.edit(change);
    }
}

impl NodeDrag {
    fn follow(&mut self, editor: &mut Editor, point: Point, reach: i32, is_held: bool) {
        let Some(index) = editor.diagram.index_of(self.grabbed_node) else { return };
        let Some(&origin) = self.corners.get(&self.grabbed_node) else { return };
        let snap =
            editor.diagram.snap(&editor.diagram.nodes[index], origin + point - self.grabbed, &self.corners, reach);
        self.guides = snap.guides;
        if self.is_loose {
            // Wires do not make way for it, or it could never be dropped on one.
            editor.diagram.nodes[index].move_to(snap.corner);
            let edge = editor.diagram.nearest_edge(editor.diagram.nodes[index].rect, point);
            let wire = edge.map(|edge| editor.diagram.key_of(&editor.diagram.edges[edge]));
            update_target(&mut self.wire, wire, |wire| editor.refusal_of_insert(wire, self.grabbed_node));
        }
        match &self.wire {
            _ if is_held && self.is_loose => {}
            Some((wire, None)) => editor.insert_on_wire(*wire, self.grabbed_node, snap.corner),
            _ => shift(editor, &self.corners, snap.corner - origin, is_held),
        }
    }
}

fn is_too_short(grabbed: Point, point: Point) -> bool {
    (point.x - grabbed.x).abs().max((point.y - grabbed.y).abs()) < MIN_WIRE_LENGTH
}

fn pan_at_edges(ui: &Ui, view: &mut View, position: Pos2) {
    let area = view.area();
    let beyond = position - area.shrink(PANNING_EDGE.min(area.size().min_elem() / 2.0)).clamp(position);
    if beyond != Vec2::ZERO {
        // By the clock, so that it is as fast on any screen.
        let seconds = ui.input(|input| input.stable_dt).min(0.05);
        view.pan_by(-beyond.clamp(Vec2::splat(-48.0), Vec2::splat(48.0)) * 24.0 * seconds);
        ui.request_repaint();
    }
}

fn drop_colour(context: &Context, is_refused: bool) -> Color32 {
    if is_refused { colours(context).error } else { colours(context).accent }
}

impl Drag {
    pub fn paint(&self, ui: &Ui, painter: &DiagramPainter<'_>, tools: &Tools) {
        let Some(position) = ui.pointer_latest_pos() else { return };
        let DiagramPainter { screen, view, diagram, colours } = painter;
        let fill = colours.accent.gamma_multiply(0.08);
        let shade = |rect| _ = screen.rect(rect, 2, fill, (1.0, colours.accent), StrokeKind::Inside);
        match self {
            Drag::Select { corner, .. } => shade(egui::Rect::from_two_pos(view.to_screen(*corner), position)),
            Drag::Space { grabbed, pushed: Some((axis, _)) } => {
                let (swept, area) =
                    (egui::Rect::from_two_pos(view.to_screen(*grabbed), position), view.area().expand(2.0));
                let (across, down) = if *axis == Axis::Horizontal { (swept, area) } else { (area, swept) };
                shade(egui::Rect::from_x_y_ranges(across.x_range(), down.y_range()));
            }
            Drag::Wire { from, grabbed, creates, target } => {
                let node = target.as_ref().and_then(|(key, _)| diagram.node(*key));
                let refusal = target.as_ref().and_then(|(_, refusal)| refusal.as_ref());
                paint_new_wire(painter, *from, position, node, refusal.is_some());
                if let Some(refusal) = refusal {
                    tooltip(ui, position, &ui.language().words(refusal), true);
                } else if target.is_none() && *creates && !is_too_short(*grabbed, view.to_diagram(position)) {
                    tooltip(ui, position, ui.language().label(tools.new_node_hint), false);
                }
            }
            Drag::Nodes(NodeDrag { guides, wire, .. }) => {
                for ends in guides {
                    screen.extend(egui::Shape::dashed_line(&view.route(ends), (1.0, colours.guide), 4.0, 3.0));
                }
                if let Some((key, refusal)) = wire
                    && let Some(edge) = diagram.edge_of(*key)
                {
                    let stroke = Stroke::new(3.0, drop_colour(ui, refusal.is_some()));
                    paint_wire(screen, view.route(&diagram.edges[edge].points), stroke, false, view.zoom());
                    match refusal {
                        Some(refusal) => tooltip(ui, position, &ui.language().words(refusal), true),
                        None => tooltip(ui, position, tr!(ui, "drag-insert"), false),
                    }
                }
            }
            Drag::Pan(_) | Drag::Bend { .. } | Drag::Space { .. } => {}
        }
    }
}

/// Where the handle that draws a new wire stands. In the Overview it keeps to a side that no wire leaves.
pub fn handle_point(diagram: &Diagram, node: &Node) -> Point {
    let (rect, middle) = (node.rect, node.rect.center());
    match node.look {
        Look::Detail => node.handle_point(),
        _ if diagram.flow.is_downward => Point::new(rect.right, middle.y),
        _ => Point::new(middle.x, rect.bottom),
    }
}

/// A wire that is not there yet, and an outline around its target.
pub fn paint_new_wire(painter: &DiagramPainter<'_>, from: WireEnd, tip: Pos2, target: Option<&Node>, is_refused: bool) {
    let DiagramPainter { screen, view, diagram, .. } = painter;
    let Some(source) = diagram.node_showing(from.key()) else { return };
    let stroke = Stroke::new(2.0, drop_colour(screen.ctx(), is_refused));
    if let Some(target) = target {
        screen.rect_stroke(view.rect(target.rect).expand(4.0), 10, stroke, StrokeKind::Outside);
    }
    let pin = source.pins.iter().find(|pin| pin.key == from.key());
    let start = view.to_screen(pin.map_or_else(|| handle_point(diagram, source), |pin| source.pin_point(pin)));
    let (out, back) = (start.x.midpoint(tip.x).max(start.x + 16.0), tip.x - 16.0);
    let points = if source.look != Look::Detail {
        let leaves_foot = start.y >= view.rect(source.rect).bottom() - 1.0;
        let out = start + if leaves_foot { vec2(0.0, 16.0) } else { vec2(16.0, 0.0) };
        vec![start, out, if leaves_foot { pos2(tip.x, out.y) } else { pos2(out.x, tip.y) }, tip]
    } else if out < tip.x {
        vec![start, pos2(out, start.y), pos2(out, tip.y), tip]
    } else {
        let passed = diagram.nodes_in(Rect::spanning(view.to_diagram(start), view.to_diagram(tip)).grown(60));
        let lane = passed.map(|node| view.rect(node.bounds()).bottom()).fold(start.y, f32::max) + 16.0;
        vec![start, pos2(out, start.y), pos2(out, lane), pos2(back, lane), pos2(back, tip.y), tip]
    };
    paint_wire(screen, points, stroke, false, view.zoom());
}

/// Words beside the pointer, kept within the canvas.
fn tooltip(ui: &Ui, position: Pos2, words: &str, is_refusal: bool) {
    let (painter, ink) = (ui.painter(), colours(ui).on_colour);
    let galley = painter.layout(words.to_owned(), FontId::proportional(theme::SMALL), ink, 280.0);
    let corner = (position + vec2(20.0, 22.0)).min(ui.clip_rect().max - galley.size() - vec2(12.0, 8.0));
    let rect = egui::Rect::from_min_size(corner, galley.size());
    painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), theme::RADIUS, drop_colour(ui, is_refusal));
    painter.galley(corner, galley, ink);
    screen_reader::announce(ui, "drag", || words.to_owned());
}
