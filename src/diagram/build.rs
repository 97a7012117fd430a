//! The constructors with which each kind of document builds its diagram. They size each node for its text.

use super::node::{BUTTON_SIGN_WIDTH, INDENT, ROW_HEIGHT, SLOT_PITCH, footer_height, row_top, slot};
use super::{Diagram, Edge, HEADER_HEIGHT, Look, Node, PADDING, Pin, PinTarget, Row, Shape, Tone, text};
use crate::base::annotation::{Bends, Note};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

const DOT_SIZE: i32 = 22;
const BAR_WIDTH: i32 = 10;
const MIN_BAR_HEIGHT: i32 = 60;
const MIN_CARD_WIDTH: i32 = 148;
const MIN_PILL_WIDTH: i32 = 104;
/// A name widens its card further than a condition or an owner does, and those further than a description.
const MAX_WIDTH: i32 = 320;
const MAX_DETAIL_WIDTH: i32 = 250;
const MAX_DESCRIPTION_WIDTH: i32 = 200;
const MAX_DESCRIPTION_LINES: usize = 3;
const MIN_NOTE_WIDTH: i32 = 90;
const MAX_NOTE_WIDTH: i32 = 240;
const MAX_NOTE_LINES: usize = 40;
/// Between two texts on one line.
const GAP: i32 = 10;

impl Diagram {
    /// With an edge for each pin that leads to a node. Sized, but not yet placed.
    pub fn new(mut nodes: Vec<Node>, bends: &Bends) -> Diagram {
        let (mut edges, mut arrivals) = (Vec::new(), vec![0; nodes.len()]);
        for (from, node) in nodes.iter().enumerate() {
            for (pin, Pin { target, label, is_on_demand, .. }) in node.pins.iter().enumerate() {
                if let PinTarget::Node(to) = *target {
                    edges.push(Edge {
                        from,
                        pin,
                        to,
                        label: label.clone(),
                        is_on_demand: *is_on_demand,
                        ..Edge::default()
                    });
                    arrivals[to] += 1;
                }
            }
        }
        for (bar, arrivals) in
            nodes.iter_mut().zip(arrivals).filter(|(node, _)| node.is_bar() && node.look == Look::Detail)
        {
            bar.size_bar(arrivals);
        }
        let keys = nodes.iter().enumerate().rev().flat_map(|(index, node)| node.keys().map(move |key| (key, index)));
        let mut diagram = Diagram { node_by_key: keys.collect(), nodes, edges, ..Diagram::default() };
        for (link, points) in bends {
            if let Some(edge) = diagram.edge_of_link(link) {
                diagram.edges[edge].bends.clone_from(points);
            }
        }
        diagram
    }

    pub fn with_notes(mut self, notes: &[Note]) -> Diagram {
        for (note, number) in notes.iter().zip(1..) {
            self.node_by_key.entry(note.key).or_insert(self.nodes.len());
            self.nodes.push(Node::note(note, number));
        }
        self
    }
}

/// The rows of a card, and the pins that stand on them.
#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    pins: Vec<Pin>,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn push(&mut self, key: Key, name: String, flags: String, restriction: Option<String>) {
        self.rows.push(Row { key, tone: Tone::of_name(&name), name, flags, restriction, ..Row::default() });
    }

    pub fn push_detail(&mut self, key: Key, name: String) {
        self.rows.push(Row { key, is_detail: true, name, ..Row::default() });
    }

    /// Puts a pin on the last row.
    pub fn push_pin(&mut self, pin: Pin) {
        self.pins.push(Pin { offset: row_top(self.rows.len()) - ROW_HEIGHT / 2, ..pin });
    }
}

impl Pin {
    /// Its node gives it its offset.
    pub fn new(key: Key, action: Option<Key>, target: PinTarget) -> Pin {
        Pin { key, action, offset: 0, target, stays: false, ends: false, label: None, is_on_demand: false }
    }
}

/// The text at the foot of a card, or under a pill.
#[derive(Default)]
pub struct Footer<'a> {
    /// In words, such as "Owner: alice".
    pub owner: Option<String>,
    pub description: &'a str,
}

impl Footer<'_> {
    fn wanted_width(&self) -> i32 {
        let width = |text| text::width(text, text::CAPTION) + 2 * PADDING;
        let of_owner = self.owner.as_deref().map_or(0, width).min(MAX_DETAIL_WIDTH);
        of_owner.max(width(self.description).min(MAX_DESCRIPTION_WIDTH))
    }

    fn lines(&self, width: i32) -> Vec<String> {
        let owner = self.owner.iter().map(|owner| text::fit(owner, text::CAPTION, width));
        let description = self.description.split_whitespace().collect::<Vec<_>>().join(" ");
        owner.chain(text::wrap(&description, text::CAPTION, width, MAX_DESCRIPTION_LINES)).collect()
    }
}

impl Node {
    /// As wide as its text needs, within limits.
    pub fn card(key: Key, id: String, name: String, tag: String, rows: Rows, footer: &Footer<'_>) -> Node {
        let Rows { mut rows, pins } = rows;
        let margins =
            |aside: &str| 2 * PADDING + if aside.is_empty() { 0 } else { GAP + text::width(aside, text::CAPTION) };
        let row_margins = |row: &Row| margins(&row.flags) + if row.is_detail { INDENT } else { BUTTON_SIGN_WIDTH };
        let row_width = |row: &Row| {
            let max_width = if row.is_detail { MAX_DETAIL_WIDTH } else { MAX_WIDTH };
            max_width.min(text::width(&row.name, row.face()) + row_margins(row))
        };
        let wanted = rows.iter().map(row_width).fold(text::width(&name, text::TITLE) + margins(&tag), i32::max);
        let width = wanted.max(footer.wanted_width()).clamp(MIN_CARD_WIDTH, MAX_WIDTH);
        for row in &mut rows {
            row.label = text::fit(&row.name, row.face(), width - row_margins(row));
        }
        let (description, footer) = (footer.description.trim().to_owned(), footer.lines(width - 2 * PADDING));
        let height =
            if rows.is_empty() { HEADER_HEIGHT } else { row_top(rows.len()) + 3 } + footer_height(footer.len());
        let title = text::fit_both_ends(&name, text::TITLE, width - margins(&tag));
        Node { title, tag, rows, pins, footer, description, ..Node::empty(key, id, Shape::Card, name, width, height) }
    }

    /// For a node that nothing leaves.
    pub fn pill(key: Key, id: String, name: String, footer: &Footer<'_>) -> Node {
        let title = text::fit_both_ends(&name, text::TITLE, MAX_WIDTH - HEADER_HEIGHT);
        let width = (text::width(&title, text::TITLE) + HEADER_HEIGHT).max(MIN_PILL_WIDTH);
        let description = footer.description.trim().to_owned();
        let footer = footer.lines(width.max(MAX_DESCRIPTION_WIDTH - 2 * PADDING));
        let overhang = footer.iter().map(|line| (text::width(line, text::CAPTION) - width) / 2).fold(0, i32::max);
        Node { title, footer, description, overhang, ..Node::empty(key, id, Shape::Pill, name, width, HEADER_HEIGHT) }
    }

    pub fn dot(key: Key, id: String, name: String, tag: String, pin: Option<Pin>) -> Node {
        let pins = pin.into_iter().map(|pin| Pin { offset: DOT_SIZE / 2, ..pin }).collect();
        Node { tag, pins, ..Node::empty(key, id, Shape::Dot, name, DOT_SIZE, DOT_SIZE) }
    }

    /// A split or a join. [`Diagram::new`] makes it long enough for its wires.
    pub fn bar(key: Key, id: String, shape: Shape, name: String, pins: Vec<Pin>) -> Node {
        let overhang = (text::width(&name, text::CAPTION) - BAR_WIDTH).max(0) / 2;
        Node { pins, overhang, ..Node::empty(key, id, shape, name, BAR_WIDTH, MIN_BAR_HEIGHT) }
    }

    fn size_bar(&mut self, arrivals: usize) {
        let count = self.pins.len();
        let slots = if self.shape == Shape::Join { arrivals } else { count };
        self.rect.bottom = (SLOT_PITCH * (slots as i32 + 1)).max(MIN_BAR_HEIGHT);
        for (index, pin) in self.pins.iter_mut().enumerate() {
            pin.offset = slot(self.rect, index, count);
        }
    }

    fn note(note: &Note, number: usize) -> Node {
        let mut footer = text::wrap(&note.text, text::ROW, MAX_NOTE_WIDTH - 2 * PADDING, MAX_NOTE_LINES);
        footer.resize(footer.len().max(1), String::new());
        let width = footer.iter().map(|line| text::width(line, text::ROW) + 2 * PADDING).fold(MIN_NOTE_WIDTH, i32::max);
        let (id, height) = (format!("note:{number}"), footer_height(footer.len()));
        let mut node = Node { footer, ..Node::empty(note.key, id, Shape::Note, note.text.clone(), width, height) };
        node.move_to(note.corner());
        node
    }

    pub(super) fn empty(key: Key, id: String, shape: Shape, name: String, width: i32, height: i32) -> Node {
        let rect = Rect::at(Point::default(), width, height);
        Node { key, id, shape, title: name.clone(), name, rect, ..Node::default() }
    }
}
