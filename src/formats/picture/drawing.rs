//! A diagram as figures and labels, the way the canvas paints it at rest.

use std::collections::BTreeSet;

use tiny_skia::{PathBuilder, Point as Spot};

use super::escape::printable;
use super::fonts;
use super::mark::{Anchor, Figure, Label, Mark, Pen, rounded_box};
use crate::base::geometry::{Point, Rect};
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::text::{self, Face};
use crate::diagram::{Diagram, Edge, HEADER_HEIGHT, INDENT, Lead, Node, PADDING, Pin, Shape};

const MARGIN: i32 = 24;
const PIN_RADIUS: f32 = 4.2;
const WIRE_CORNER: f32 = 8.0;
const ARROWHEAD: f32 = 9.0;
/// How far the baseline lies below the middle of a line, in ems.
const BASELINE_DROP: f32 = 0.38;

pub struct Drawing {
    /// The part of the diagram's plane that the picture shows.
    pub frame: Rect,
    /// Later ones lie on top.
    pub marks: Vec<Mark>,
}

/// The letters on the diagram that the bundled fonts lack. PNG and PDF show a box for each.
pub fn missing_letters(diagram: &Diagram) -> BTreeSet<char> {
    let drawing = Drawing::of(diagram);
    let glyphs = drawing.labels().flat_map(fonts::glyphs);
    glyphs.filter(|glyph| glyph.is_missing).map(|glyph| glyph.letter).collect()
}

impl Drawing {
    pub fn of(diagram: &Diagram) -> Drawing {
        let mut drawing = Drawing { frame: frame(diagram), marks: Vec::new() };
        diagram.edges.iter().for_each(|edge| drawing.wire(edge));
        for node in &diagram.nodes {
            drawing.body(node);
            drawing.lettering(node);
            node.pins.iter().for_each(|pin| drawing.pin(node, pin));
            for (rect, words) in node.remarks() {
                let start = Point::new(rect.left, rect.center().y);
                drawing.label(start, Anchor::Start, [&words, &words], text::CAPTION, LIGHT.error);
            }
        }
        drawing
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.marks.iter().filter_map(|mark| if let Mark::Label(label) = mark { Some(label) } else { None })
    }

    pub fn size(&self) -> [f32; 2] {
        [self.frame.width() as f32, self.frame.height() as f32]
    }

    fn wire(&mut self, edge: &Edge) {
        // From the tip, so that the dashes of wires that have joined up fall on each other.
        let mut spots: Vec<Spot> = edge.points.iter().rev().map(|point| self.spot(*point)).collect();
        let [tip, before, ..] = spots[..] else { return };
        spots[0] = towards(tip, before, 0.8 * ARROWHEAD);
        let mut line = PathBuilder::new();
        line.move_to(spots[0].x, spots[0].y);
        for &[from, corner, to] in spots.array_windows() {
            let radius = WIRE_CORNER.min(corner.distance(from) / 2.0).min(corner.distance(to) / 2.0);
            let (from, to) = (towards(corner, from, radius), towards(corner, to, radius));
            line.line_to(from.x, from.y);
            line.quad_to(corner.x, corner.y, to.x, to.y);
        }
        let pin = spots[spots.len() - 1];
        line.line_to(pin.x, pin.y);
        self.figure(line, None, Some(Pen { width: 1.5, colour: LIGHT.wire, is_dashed: edge.is_back }));

        let base = towards(tip, before, ARROWHEAD);
        let (across_x, across_y) = ((tip.y - base.y) / 2.0, (base.x - tip.x) / 2.0);
        let mut head = PathBuilder::new();
        head.move_to(tip.x, tip.y);
        head.line_to(base.x + across_x, base.y + across_y);
        head.line_to(base.x - across_x, base.y - across_y);
        head.close();
        self.figure(head, Some(LIGHT.wire), None);
    }

    fn body(&mut self, node: &Node) {
        let (width, height) = (node.rect.width() as f32, node.rect.height() as f32);
        let radius = node.corner_radius();
        let (fill, pen) = match node.shape {
            Shape::Dot => (LIGHT.accent, Pen::solid(1.0, LIGHT.accent)),
            Shape::Card => (LIGHT.surface, Pen::solid(1.2, LIGHT.border)),
            Shape::Note => (LIGHT.note, Pen::solid(1.0, LIGHT.note_border)),
            Shape::Pill => (LIGHT.surface, Pen::solid(1.8, LIGHT.strong_border)),
            Shape::Split | Shape::Join => (LIGHT.strong_border, Pen::solid(1.8, LIGHT.strong_border)),
        };
        let corner = self.spot(node.rect.corner());
        if let Some(rect) = tiny_skia::Rect::from_xywh(corner.x, corner.y, width, height) {
            self.figure(rounded_box(rect, radius), Some(fill), Some(pen));
        }
    }

    fn lettering(&mut self, node: &Node) {
        let (rect, middle) = (node.rect, node.rect.center());
        let title = [&*node.title, &*node.name];
        let ink = if node.shape == Shape::Note { LIGHT.text } else { LIGHT.muted };
        node.footer_lines().for_each(|(at, line)| self.label(at, Anchor::Start, [line, line], node.footer_face(), ink));
        match node.shape {
            Shape::Dot | Shape::Note => {}
            Shape::Pill => self.label(middle, Anchor::Middle, title, text::TITLE, LIGHT.text),
            Shape::Split | Shape::Join => {
                self.label(Point::new(middle.x, rect.top - 12), Anchor::Middle, title, text::CAPTION, LIGHT.muted)
            }
            Shape::Card => {
                let line = rect.top + HEADER_HEIGHT / 2;
                self.label(Point::new(rect.left + PADDING, line), Anchor::Start, title, text::TITLE, LIGHT.text);
                self.aside(Point::new(rect.right - PADDING, line), &node.tag);
                self.rows(node);
            }
        }
    }

    fn rows(&mut self, node: &Node) {
        let Rect { left, right, .. } = node.rect;
        for y in node.rules() {
            let [from, to] = [left + 1, right - 1].map(|x| self.spot(Point::new(x, y)));
            let mut rule = PathBuilder::new();
            rule.move_to(from.x, from.y);
            rule.line_to(to.x, to.y);
            self.figure(rule, None, Some(Pen::solid(1.0, LIGHT.line)));
        }
        for (index, row) in node.rows.iter().enumerate() {
            let line = node.row_rect(index).center().y;
            let (indent, face, colour) =
                if row.is_detail { (INDENT, text::CAPTION, LIGHT.muted) } else { (0, text::ROW, LIGHT.text) };
            self.label(Point::new(left + PADDING + indent, line), Anchor::Start, [&row.label, &row.name], face, colour);
            self.aside(Point::new(right - PADDING, line), &row.marks);
        }
    }

    fn pin(&mut self, node: &Node, pin: &Pin) {
        let (fill, colour) = match pin.lead {
            Lead::Loose | Lead::Missing(_) => (LIGHT.surface, LIGHT.error),
            // A dot or a bar is too small to carry pins that say nothing.
            Lead::To(_) if node.shape != Shape::Card => return,
            Lead::To(_) => (LIGHT.surface, LIGHT.wire),
            Lead::Unneeded => (LIGHT.wire, LIGHT.wire),
        };
        let Spot { x, y } = self.spot(node.pin_point(pin));
        let (left, top, across) = (x - PIN_RADIUS, y - PIN_RADIUS, 2.0 * PIN_RADIUS);
        if let Some(rect) = tiny_skia::Rect::from_xywh(left, top, across, across) {
            self.figure(rounded_box(rect, PIN_RADIUS), Some(fill), Some(Pen::solid(1.4, colour)));
        }
    }

    /// Small text at the right end of a card's line.
    fn aside(&mut self, end: Point, words: &str) {
        self.label(end, Anchor::End, [words, words], text::CAPTION, LIGHT.muted);
    }

    fn label(&mut self, at: Point, anchor: Anchor, [shown, whole]: [&str; 2], face: Face, colour: Rgb) {
        if !shown.is_empty() {
            let Spot { x, y } = self.spot(at);
            let (in_full, baseline) = ((shown != whole).then(|| printable(whole)), y + BASELINE_DROP * face.size);
            self.marks.push(Mark::Label(Label { text: printable(shown), in_full, x, baseline, anchor, face, colour }));
        }
    }

    fn figure(&mut self, outline: PathBuilder, fill: Option<Rgb>, pen: Option<Pen>) {
        self.marks.extend(outline.finish().map(|outline| Mark::Figure(Figure { outline, fill, pen })));
    }

    fn spot(&self, point: Point) -> Spot {
        Spot::from_xy((point.x - self.frame.left) as f32, (point.y - self.frame.top) as f32)
    }
}

fn frame(diagram: &Diagram) -> Rect {
    let nodes = diagram.nodes.iter().map(Node::bounds_with_remarks);
    nodes.fold(diagram.bounds().unwrap_or_default(), Rect::union).grown(MARGIN)
}

fn towards(from: Spot, to: Spot, distance: f32) -> Spot {
    let mut step = to - from;
    step.set_length(distance);
    from + step
}
