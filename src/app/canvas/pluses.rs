//! The plus on each wire of the Overview and its menu, and "+ Signer" on a countersign.

use eframe::egui::{Align2, Button, Id, Painter, Pos2, Stroke, Ui};

use super::painter::DiagramPainter;
use super::view::View;
use crate::app::commands;
use crate::app::theme::colours;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{self, HasLanguage, Message, id, tr};
use crate::diagram::scene::{Highlights, LEGIBLE_ZOOM};
use crate::diagram::{Diagram, Edge, Node, PinTarget, Shape, text};
use crate::editor::{Command, Editor, Mode};
use crate::notation::gestures::WireEnd;

pub const RADIUS: i32 = 9;
/// From a pin that has no wire to its plus.
const STUB: i32 = 26;
/// Half of an arrowhead, by which the middle of a last segment lies further back.
const ARROW_ALLOWANCE: i32 = 3;

pub struct Plus {
    pub from: WireEnd,
    pub at: Point,
    /// The indexes of the node that the wire leaves, and of the wire. A loose pin has none.
    pub node: usize,
    pub edge: Option<usize>,
    loose_pin: Option<Point>,
}

/// Those that are in view.
pub fn find(editor: &Editor, view: &View) -> Vec<Plus> {
    let (diagram, visible, mut pluses) = (&editor.diagram, view.visible(), Vec::new());
    if !editor.is_overview() || editor.mode != Mode::Design || editor.view.tool.is_some() || view.zoom() < LEGIBLE_ZOOM
    {
        return pluses;
    }
    let is_drawn = |edge: &Edge| !edge.is_on_demand && edge.extent.grown(1).overlaps(visible);
    let edges: Vec<(usize, &Edge)> = diagram.edges.iter().enumerate().filter(|(_, edge)| is_drawn(edge)).collect();
    // A signer is added by the frame's own button.
    let joins_signers = |edge: &Edge| [edge.from, edge.to].iter().all(|node| diagram.nodes[*node].frame.is_some());
    for &(index, edge) in edges.iter().filter(|(_, edge)| !joins_signers(edge)) {
        let others = || edges.iter().filter(|(other, _)| *other != index).map(|(_, edge)| *edge);
        let at = place_on(edge, others, &pluses);
        if visible.contains(at) {
            pluses.push(Plus {
                from: WireEnd::Pin(diagram.key_of(edge)),
                at,
                node: edge.from,
                edge: Some(index),
                loose_pin: None,
            });
        }
    }
    for (index, node) in diagram.nodes.iter().enumerate().filter(|(_, node)| node.rect.overlaps(visible)) {
        if let Some((from, pin)) = loose_end(diagram, node) {
            let at = pin + if pin.y >= node.rect.bottom { Point::new(0, STUB) } else { Point::new(STUB, 0) };
            pluses.push(Plus { from, at, node: index, edge: None, loose_pin: Some(pin) });
        }
    }
    pluses
}

/// At the end of its words, or else on the longest stretch that it shares with no other wire.
fn place_on<'a, Others>(edge: &Edge, others: impl Fn() -> Others, taken: &[Plus]) -> Point
where
    Others: Iterator<Item = &'a Edge>,
{
    if let Some(label) = &edge.label {
        return Point::new(label.rect.right + RADIUS - 1, label.rect.center().y);
    }
    let mut stretches: Vec<[Point; 2]> = edge.points.array_windows().copied().collect();
    stretches.sort_by_key(|[from, to]| -((to.x - from.x).abs() + (to.y - from.y).abs()));
    let along = |[from, to]: [Point; 2], eighths: i32| {
        let (length, back) = (to - from, if Some(&to) == edge.points.last() { ARROW_ALLOWANCE } else { 0 });
        let part = |length: i32| length / 8 * eighths + length % 8 * eighths / 8 - length.signum() * back;
        from + Point::new(part(length.x), part(length.y))
    };
    let candidates = || stretches.iter().flat_map(|stretch| [4, 2, 6].map(|eighths| along(*stretch, eighths)));
    let is_clear = |at: &Point| {
        let room = Rect::at(*at, 0, 0).grown(RADIUS);
        taken.iter().all(|plus| !room.grown(RADIUS).contains(plus.at))
            && others().filter_map(|other| other.label.as_ref()).all(|label| !label.rect.overlaps(room))
    };
    let is_alone = |at: &Point| others().all(|other| !other.passes(Rect::at(*at, 0, 0).grown(RADIUS / 2)));
    let best = candidates().find(|at| is_clear(at) && is_alone(at));
    best.or_else(|| candidates().find(is_clear)).unwrap_or_else(|| edge.middle())
}

/// The first pin that leads nowhere yet, and where it stands. A start that has no pin is given one.
fn loose_end(diagram: &Diagram, node: &Node) -> Option<(WireEnd, Point)> {
    if node.shape == Shape::Dot && node.pins.is_empty() {
        let (rect, middle) = (node.rect, node.rect.center());
        let at =
            if diagram.flow.is_downward { Point::new(middle.x, rect.bottom) } else { Point::new(rect.right, middle.y) };
        return Some((WireEnd::Node(node.key), at));
    }
    let pin = node.pins.iter().find(|pin| pin.target == PinTarget::Loose && node.frame.is_none())?;
    Some((WireEnd::Pin(pin.key), node.pin_point(pin)))
}

impl Plus {
    /// A common action has one key, and a wire from each of its steps.
    pub fn id(&self, diagram: &Diagram) -> Id {
        Id::unique(diagram.nodes[self.node].key).with(("plus", self.from.key()))
    }

    /// Such as "Insert between Review and Done (otherwise)".
    pub fn name(&self, ui: &Ui, diagram: &Diagram) -> String {
        let from = &diagram.nodes[self.node].name;
        let Some(edge) = self.edge.and_then(|edge| diagram.edges.get(edge)) else {
            return tr!(ui, "plus-after", from = from);
        };
        let between = tr!(ui, "plus-between", from = from, to = diagram.nodes[edge.to].name);
        match &edge.label {
            Some(label) => format!("{between} ({})", label.name),
            None => between,
        }
    }
}

/// The commands that insert into the selected wire, under the names of what they insert.
pub fn menu(ui: &mut Ui, editor: &Editor, queue: &mut Vec<Command>) {
    let insertions: &[(Command, message::Id)] = if editor.draws_approval() {
        &[
            (Command::Append, id!("plus-approval")),
            (Command::AddAutomatic, id!("plus-automatic")),
            (Command::AddCondition, id!("plus-condition")),
            (Command::Parallel, id!("plus-countersign")),
        ]
    } else {
        &[(Command::Append, id!("plus-state")), (Command::Parallel, id!("plus-parallel"))]
    };
    ui.set_min_width(190.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for &(command, label) in insertions {
        let (label, about) =
            (ui.language().label(label), ui.language().detail(&Message::Entry(label, Vec::new())).unwrap_or_default());
        let button = Button::new(label).shortcut_text(commands::keys(ui, command).unwrap_or_default());
        let response = ui.add_enabled(command.is_enabled(Some(editor)), button).accessible_name(label);
        if response.on_hover_text(about).clicked() {
            queue.push(command);
        }
    }
}

/// A plus is quiet until its wire is pointed at or selected.
pub fn paint(painter: &DiagramPainter<'_>, pluses: &[Plus], highlights: &Highlights) {
    let DiagramPainter { screen, view, colours, .. } = painter;
    for plus in pluses {
        let (key, centre) = (plus.from.key(), view.to_screen(plus.at));
        if let Some(pin) = plus.loose_pin {
            screen.line_segment([view.to_screen(pin), centre], (1.5 * view.zoom(), colours.wire));
        }
        if plus.edge.is_none() || highlights.hovered == Some(key) || highlights.selection.contains(&key) {
            paint_bold(screen, centre, view.zoom());
        } else {
            screen.circle(centre, 7.0 * view.zoom(), colours.surface, (1.0, colours.border));
            paint_cross(screen, centre, 3.2 * view.zoom(), Stroke::new(1.2, colours.muted));
        }
    }
}

pub fn paint_bold(screen: &Painter, centre: Pos2, zoom: f32) {
    let colours = colours(screen.ctx());
    screen.circle_filled(centre, RADIUS as f32 * zoom, colours.accent);
    paint_cross(screen, centre, 4.2 * zoom, Stroke::new(1.7 * zoom, colours.on_colour));
}

fn paint_cross(screen: &Painter, Pos2 { x, y }: Pos2, arm: f32, stroke: Stroke) {
    screen.hline(x - arm..=x + arm, y, stroke);
    screen.vline(x, y - arm..=y + arm, stroke);
}

/// `hovered` is the frame whose "+ Signer" is under the pointer.
pub fn paint_add_signer(painter: &DiagramPainter<'_>, frame: &Node, hovered: Option<Key>) {
    let (DiagramPainter { screen, view, colours, .. }, rect) = (painter, frame.add_member_rect());
    if hovered == Some(frame.key) {
        screen.rect_filled(view.rect(rect), 11.0 * view.zoom(), colours.accent_wash);
    }
    painter.text(rect.center(), Align2::CENTER_CENTER, tr!(screen.ctx(), "plus-signer"), text::ROW, colours.accent);
}
