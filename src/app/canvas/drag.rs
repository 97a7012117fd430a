//! Drags in progress.

use eframe::egui::{
    self, Align2, Color32, CursorIcon, FontId, Pos2, Shape as Figure, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::{Scene, nodes, speech, wires};
use crate::editor::{Editor, NEW_NODE, NewNode, WireEnd};
use crate::app::theme::{self, colours};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::arrange::Axis;
use crate::diagram::{Diagram, Node, Positions, Shape};

/// A wire dropped nearer than this to where it was picked up is a slip of the hand.
const SHORTEST_WIRE: i32 = 30;
/// In points on screen.
const SNAP: f32 = 6.0;
const PANNING_EDGE: f32 = 24.0;

/// What a drop would meet, and why it would be refused. Kept, because the answer takes a trial edit.
type Verdict = Option<(Key, Option<String>)>;

pub enum Drag {
    /// With where the pointer last was.
    Pan(Pos2),
    Move(Move),
    /// With `creates`, dropping it on empty canvas adds a step there.
    Wire {
        from: WireEnd,
        grabbed: Point,
        creates: bool,
        target: Verdict,
    },
    /// What was selected before stays so.
    Select {
        corner: Point,
        before: Vec<Key>,
    },
    Bend {
        wire: Key,
        bends: Vec<Point>,
        place: usize,
    },
    /// The first stretch of the drag decides which way it pushes, and so which nodes.
    Space {
        grabbed: Point,
        pushed: Option<(Axis, Positions)>,
    },
}

pub struct Move {
    lead: Key,
    grabbed: Point,
    corners: Positions,
    guides: Vec<[Point; 2]>,
    /// It is one node without wires, which can be dropped on a wire.
    is_loose: bool,
    wire: Verdict,
}

impl Drag {
    pub fn moving(editor: &Editor, lead: Key, origin: Pos2) -> Drag {
        let (diagram, corners) = (&editor.diagram, editor.selected_corners());
        let is_unwired = |index| diagram.edges.iter().all(|edge| edge.from != index && edge.to != index);
        let is_loose = corners.len() == 1
            && editor.copyable().next().is_some()
            && diagram
                .index_of(lead)
                .is_some_and(|index| diagram.nodes[index].shape != Shape::Note && is_unwired(index));
        let grabbed = editor.canvas.view.to_diagram(origin);
        Drag::Move(Move { lead, grabbed, corners, guides: Vec::new(), is_loose, wire: None })
    }

    pub fn wiring(from: WireEnd, grabbed: Point, creates: bool) -> Drag {
        Drag::Wire { from, grabbed, creates, target: None }
    }
}

fn shifted(corners: &Positions, by: Point) -> Positions {
    corners.iter().map(|(key, corner)| (*key, *corner + by)).collect()
}

fn judge(verdict: &mut Verdict, key: Option<Key>, refusal: impl FnOnce(Key) -> Option<String>) {
    if key != verdict.as_ref().map(|(key, _)| *key) {
        *verdict = key.map(|key| (key, refusal(key)));
    }
}

pub fn follow(ui: &Ui, editor: &mut Editor) {
    let Some(mut drag) = editor.canvas.drag.take() else { return };
    // A finger that is lifted is gone in the same frame, and only this position outlasts that.
    let position = ui.ctx().pointer_interact_pos().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)));
    let Some(position) = position else { return editor.redraw() };
    let (is_held, point) = (ui.input(|input| input.pointer.any_down()), editor.canvas.view.to_diagram(position));
    let reach = if ui.input(|input| input.modifiers.command) { -1 } else { editor.canvas.view.units(SNAP).min(24) };
    match &mut drag {
        Drag::Pan(last) => {
            editor.canvas.view.pan_by(position - std::mem::replace(last, position));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        Drag::Move(it) => it.follow(editor, point, reach, is_held),
        Drag::Wire { from, grabbed, creates, target } => {
            let is_meant = !is_slip(*grabbed, point) && editor.canvas.view.area().contains(position);
            let node = node_at(&editor.diagram, point).filter(|_| is_meant).map(|node| node.key);
            judge(target, node, |key| editor.refusal_of_wire(*from, key));
            match node {
                _ if is_held || !is_meant => {}
                Some(node) => editor.connect(*from, node),
                None if *creates => editor.add_node(NewNode::Step, Some(point), Some(*from)),
                None => {}
            }
        }
        Drag::Select { corner, before } => {
            let known: rustc_hash::FxHashSet<&Key> = before.iter().collect();
            let inside = editor.diagram.nodes_in(Rect::spanning(*corner, point)).map(|it| editor.diagram.nodes[it].key);
            editor.selection = before.iter().copied().chain(inside.filter(|key| !known.contains(key))).collect();
        }
        Drag::Bend { wire, bends, place } => {
            let Some(edge) = editor.diagram.edge_of(*wire) else { return };
            let route = &editor.diagram.edges[edge].points;
            let others = bends.iter().enumerate().filter(|(other, _)| other != place).map(|(_, bend)| bend);
            let others = others.chain(route.first()).chain(route.last());
            let snapped = |axis: Axis| {
                let mut lines = others.clone().map(|other| axis.of(*other));
                lines.find(|line| (line - axis.of(point)).abs() <= reach).unwrap_or(axis.of(point))
            };
            bends[*place] = Point::new(snapped(Axis::Across), snapped(Axis::Down));
            if is_held {
                editor.diagram.preview_bends(edge, bends.clone())
            } else {
                editor.bend(edge, bends.clone(), None)
            }
        }
        Drag::Space { grabbed, pushed } => {
            let way = point - *grabbed;
            if pushed.is_none() && way.x.abs().max(way.y.abs()) >= editor.canvas.view.units(8.0) {
                let axis = if way.x.abs() >= way.y.abs() { Axis::Across } else { Axis::Down };
                *pushed = Some((axis, editor.diagram.beyond(axis, axis.of(*grabbed))));
            }
            pushed.iter().for_each(|(axis, corners)| shift(editor, corners, axis.step(axis.of(way)), is_held));
        }
    }
    if is_held && !matches!(drag, Drag::Pan(_)) {
        pan_at_edges(ui, editor, position);
    }
    editor.canvas.drag = is_held.then_some(drag);
}

fn shift(editor: &mut Editor, corners: &Positions, by: Point, is_held: bool) {
    if is_held {
        editor.diagram.preview_move(&shifted(corners, by));
    } else if by == Point::default() || corners.is_empty() {
        editor.redraw();
    } else {
        let change = editor.moving(shifted(corners, by));
        editor.edit(change);
    }
}

impl Move {
    fn follow(&mut self, editor: &mut Editor, point: Point, reach: i32, is_held: bool) {
        let (Some(index), Some(&origin)) = (editor.diagram.index_of(self.lead), self.corners.get(&self.lead)) else {
            return;
        };
        let snap =
            editor.diagram.snap(&editor.diagram.nodes[index], origin + point - self.grabbed, &self.corners, reach);
        self.guides = snap.guides;
        if self.is_loose {
            // Wires do not make way for it, or it could never be dropped on one.
            editor.diagram.nodes[index].move_to(snap.corner);
            let rect = editor.diagram.nodes[index].rect;
            let under = editor.diagram.edges.iter().filter(|edge| edge.passes(rect));
            let wire =
                under.min_by_key(|edge| wires::nearest_on(edge, point).0).map(|edge| editor.diagram.key_of(edge));
            judge(&mut self.wire, wire, |wire| {
                editor.inserting(wire, self.lead).change().refusal(&editor.document.design())
            });
        }
        match &self.wire {
            _ if is_held && self.is_loose => {}
            Some((wire, None)) => {
                let mut plan = editor.inserting(*wire, self.lead);
                // An end grows into a card once it leads on.
                let rect = editor.diagram.nodes[index].rect;
                let (width, height) = if editor.diagram.nodes[index].shape == Shape::Pill { NEW_NODE } else { (0, 0) };
                let grown = Rect::at(snap.corner, rect.width().max(width), rect.height().max(height));
                plan.add(editor.placing([(self.lead, editor.diagram.free_place_for(self.lead, grown))]));
                editor.carry_out(plan, self.lead);
            }
            _ => shift(editor, &self.corners, snap.corner - origin, is_held),
        }
    }
}

fn is_slip(grabbed: Point, point: Point) -> bool {
    (point.x - grabbed.x).abs().max((point.y - grabbed.y).abs()) < SHORTEST_WIRE
}

fn node_at(diagram: &Diagram, point: Point) -> Option<&Node> {
    diagram.nodes.iter().rfind(|node| node.bounds().grown(8).contains(point))
}

fn pan_at_edges(ui: &Ui, editor: &mut Editor, position: Pos2) {
    let area = editor.canvas.view.area();
    let beyond = position - area.shrink(PANNING_EDGE.min(area.size().min_elem() / 2.0)).clamp(position);
    if beyond != Vec2::ZERO {
        // By the clock, so that it is as fast on any screen.
        let seconds = ui.input(|input| input.stable_dt).min(0.05);
        editor.canvas.view.pan_by(-beyond.clamp(Vec2::splat(-48.0), Vec2::splat(48.0)) * 24.0 * seconds);
        ui.ctx().request_repaint();
    }
}

fn colour_for(is_refused: bool) -> Color32 {
    if is_refused { colours().error } else { colours().accent }
}

pub fn paint(ui: &Ui, scene: &Scene<'_>, editor: &Editor) {
    let (Some(drag), Some(position)) = (&editor.canvas.drag, ui.ctx().pointer_latest_pos()) else { return };
    let (Scene { painter, view, diagram, .. }, accent) = (scene, colours().accent);
    let shade = |rect| painter.rect(rect, 2, accent.gamma_multiply(0.08), Stroke::new(1.0, accent), StrokeKind::Inside);
    match drag {
        Drag::Select { corner, .. } => _ = shade(egui::Rect::from_two_pos(view.to_screen(*corner), position)),
        Drag::Space { grabbed, pushed: Some((axis, _)) } => {
            let (swept, area) = (egui::Rect::from_two_pos(view.to_screen(*grabbed), position), view.area().expand(2.0));
            let (across, down) = if *axis == Axis::Across { (swept, area) } else { (area, swept) };
            shade(egui::Rect::from_x_y_ranges(across.x_range(), down.y_range()));
        }
        Drag::Wire { from, grabbed, creates, target } => {
            let refusal = target.as_ref().and_then(|(_, refusal)| refusal.as_deref());
            paint_wire(
                scene,
                *from,
                position,
                target.as_ref().and_then(|(key, _)| diagram.node(*key)),
                refusal.is_some(),
            );
            let adds = target.is_none() && *creates && !is_slip(*grabbed, view.to_diagram(position));
            let new = if editor.is_saga() { tr!(ui, "drag-new-state") } else { tr!(ui, "drag-new-step") };
            refusal
                .or(adds.then_some(new))
                .into_iter()
                .for_each(|words| remark(ui, position, words, refusal.is_some()));
        }
        Drag::Move(Move { guides, wire, .. }) => {
            for ends in guides {
                painter.extend(Figure::dashed_line(
                    &ends.map(|end| view.to_screen(end)),
                    (1.0, colours().guide),
                    4.0,
                    3.0,
                ));
            }
            if let Some((edge, refusal)) =
                wire.as_ref().and_then(|(key, refusal)| Some((diagram.edge_of(*key)?, refusal)))
            {
                let points = diagram.edges[edge].points.iter().map(|point| view.to_screen(*point)).collect();
                wires::wire(painter, points, Stroke::new(3.0, colour_for(refusal.is_some())), false, view.zoom());
                remark(ui, position, refusal.as_deref().unwrap_or(tr!(ui, "drag-insert")), refusal.is_some());
            }
        }
        Drag::Pan(_) | Drag::Bend { .. } | Drag::Space { .. } => {}
    }
}

/// A wire that is not there yet.
pub fn paint_wire(
    Scene { painter, view, diagram, .. }: &Scene<'_>,
    from: WireEnd,
    tip: Pos2,
    target: Option<&Node>,
    is_refused: bool,
) {
    let Some(source) = diagram.node_showing(from.key()) else { return };
    let stroke = Stroke::new(2.0, colour_for(is_refused));
    if let Some(target) = target {
        painter.rect_stroke(view.rect(target.rect).expand(4.0), 10, stroke, StrokeKind::Outside);
    }
    let pin = source.pins.iter().find(|pin| pin.key == from.key());
    let start = view.to_screen(pin.map_or_else(|| nodes::handle(source), |pin| source.pin_point(pin)));
    let (out, back) = (start.x.midpoint(tip.x).max(start.x + 16.0), tip.x - 16.0);
    let passed = diagram.nodes_in(Rect::spanning(view.to_diagram(start), view.to_diagram(tip)).grown(60));
    let lane = passed.map(|index| view.rect(diagram.nodes[index].bounds()).bottom()).fold(start.y, f32::max) + 16.0;
    let turns = match out < tip.x {
        true => vec![pos2(out, start.y), pos2(out, tip.y)],
        false => vec![pos2(out, start.y), pos2(out, lane), pos2(back, lane), pos2(back, tip.y)],
    };
    wires::wire(painter, [vec![start], turns, vec![tip]].concat(), stroke, false, view.zoom());
}

/// Words beside the pointer, kept within the canvas.
fn remark(ui: &Ui, position: Pos2, words: &str, is_refusal: bool) {
    let painter = ui.painter();
    let galley = painter.layout(words.to_owned(), FontId::proportional(theme::SMALL), colours().on_colour, 280.0);
    let corner = (position + vec2(20.0, 22.0)).min(ui.clip_rect().max - galley.size() - vec2(12.0, 8.0));
    let rect = Align2::LEFT_TOP.anchor_size(corner, galley.size());
    painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), theme::RADIUS, colour_for(is_refusal));
    painter.galley(rect.min, galley, colours().on_colour);
    speech::announce(ui, "drag", || words.to_owned());
}
