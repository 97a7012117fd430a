//! The picture of a document: nodes, pins, placement and routes. The canvas draws this and nothing else.

pub mod arrange;
mod boxes;
mod flow;
mod layout;
pub mod palette;
mod place;
mod remarks;
mod route;
#[cfg(test)]
mod tests;
pub mod text;

use rustc_hash::FxHashMap;

use crate::base::annotation::{Bends, Link};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::notation::Design;

/// Between parallel wires.
const TRACK: i32 = 10;
pub const HEADER_HEIGHT: i32 = 34;
pub const ROW_HEIGHT: i32 = 24;
pub const PADDING: i32 = 11;
/// How far a result's row is set in from its action's.
pub const INDENT: i32 = 10;
/// Room for the caption above a bar, and for the count below a join.
const CAPTION_HEIGHT: i32 = 20;
/// Of a line in a footer.
const LINE_HEIGHT: i32 = 18;
const FOOTER_PADDING: i32 = 6;

/// Top left corners, by node.
pub type Positions = FxHashMap<Key, Point>;

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// The start comes first, and the notes last.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Around all of it, once it is routed.
    pub extent: Rect,
    /// For each node, row and pin, the first node that shows it.
    homes: FxHashMap<Key, usize>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub key: Key,
    /// Such as `step:1`.
    pub id: String,
    pub shape: Shape,
    pub name: String,
    /// The name, shortened to fit.
    pub title: String,
    /// Small text beside the title. A dot has the name of its action here, and does not show it.
    pub tag: String,
    pub rows: Vec<Row>,
    pub pins: Vec<Pin>,
    /// The owner and the description, wrapped: at the foot of a card, or under a pill. A note's text is all footer.
    pub footer: Vec<String>,
    pub description: String,
    pub rect: Rect,
    /// How far the caption of a bar, or the footer of a pill, sticks out on either side.
    overhang: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dot,
    Card,
    Pill,
    Split,
    Join,
    Note,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub key: Key,
    /// A result listed under its action.
    pub is_detail: bool,
    pub name: String,
    pub label: String,
    /// Such as "auto".
    pub marks: String,
    /// When the action is available, if not always.
    pub restriction: Option<String>,
}

/// Where a result leaves its node, on the right side.
#[derive(Clone, Debug)]
pub struct Pin {
    pub key: Key,
    /// The action whose result it is.
    pub action: Option<Key>,
    /// Below the top of the node.
    pub offset: i32,
    pub lead: Lead,
    /// It is that of a saga's handler that stays in its state.
    pub stays: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// To the node at this index.
    To(usize),
    /// Not wired yet.
    Loose,
    /// To something that does not exist, as the file names it.
    Missing(String),
    /// Needs no wire: the case ends, or stays where it is.
    Unneeded,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub pin: usize,
    pub to: usize,
    /// Closes a loop, as a send-back does.
    pub is_back: bool,
    /// Where the user wants it to pass.
    pub bends: Vec<Point>,
    pub points: Vec<Point>,
    /// Around `points`.
    pub extent: Rect,
}

impl Diagram {
    /// Sized, but not yet placed.
    pub fn of(design: &Design) -> Diagram {
        match design {
            Design::Workflow(workflow) => Diagram::of_workflow(workflow),
            Design::Saga(saga) => Diagram::of_saga(saga),
        }
    }

    /// Puts nodes where `known` says, and finds places for the rest.
    pub fn placed(mut self, known: &Positions) -> Diagram {
        if self.nodes.iter().any(|node| node.shape != Shape::Note && known.contains_key(&node.key)) {
            place::among_known(&mut self, known);
        } else {
            layout::lay_out(&mut self);
        }
        self
    }

    /// A large diagram keeps those routes of `earlier` that still hold.
    pub fn routed(mut self, earlier: Option<&Diagram>) -> Diagram {
        layout::find_back_edges(&mut self);
        route::route_all(&mut self, earlier);
        self.extent = self.bounds().unwrap_or_default();
        self
    }

    /// Shows nodes in other places while they are being dragged. A wire with both ends moving takes its bend points along.
    pub fn preview_move(&mut self, corners: &Positions) {
        self.shift(corners, false);
    }

    /// Likewise for a move that is made in the same frame, and after which the diagram is drawn again.
    pub fn preview_edit(&mut self, corners: &Positions) {
        self.shift(corners, true);
    }

    fn shift(&mut self, corners: &Positions, is_edit: bool) {
        let mut shifts = FxHashMap::default();
        for (key, corner) in corners {
            if let Some(index) = self.index_of(*key).filter(|index| self.nodes[*index].rect.corner() != *corner) {
                shifts.insert(index, *corner - self.nodes[index].rect.corner());
                self.nodes[index].move_to(*corner);
                self.extent = self.extent.union(self.nodes[index].bounds());
            }
        }
        if !shifts.is_empty() {
            route::follow_moves(self, &shifts, is_edit);
        }
    }

    /// Shows a wire with other bend points while one is being dragged.
    pub fn preview_bends(&mut self, edge: usize, bends: Vec<Point>) {
        if self.edges[edge].bends != bends {
            self.edges[edge].bends = bends;
            route::reroute_hastily(self, vec![edge]);
        }
    }

    /// Spreads positions made for smaller nodes until ours no longer overlap.
    pub fn spread(&self, cramped: &[(Key, Point)]) -> Positions {
        place::spread(self, cramped)
    }

    pub fn positions(&self) -> Positions {
        self.nodes.iter().map(|node| (node.key, node.rect.corner())).collect()
    }

    /// The node that is `key`, or that shows it in a row or a pin.
    pub fn node_showing(&self, key: Key) -> Option<&Node> {
        self.nodes.get(*self.homes.get(&key)?)
    }

    /// Of the node that is `key`.
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.homes.get(&key).copied().filter(|index| self.nodes[*index].key == key)
    }

    pub fn node(&self, key: Key) -> Option<&Node> {
        Some(&self.nodes[self.index_of(key)?])
    }

    /// The edge that leaves the pin `key`.
    pub fn edge_of(&self, key: Key) -> Option<usize> {
        self.edges_from(*self.homes.get(&key)?).find(|edge| self.key_of(&self.edges[*edge]) == key)
    }

    /// Edges are in the order of their sources.
    pub fn edges_from(&self, node: usize) -> std::ops::Range<usize> {
        self.edges.partition_point(|edge| edge.from < node)..self.edges.partition_point(|edge| edge.from <= node)
    }

    fn link_of(&self, index: usize) -> Link {
        let Edge { from, to, .. } = self.edges[index];
        let nth = self.edges[self.edges_from(from).start..index].iter().filter(|edge| edge.to == to).count();
        Link { from: self.nodes[from].key, to: self.nodes[to].key, nth }
    }

    pub fn bends(&self) -> Bends {
        let bent = self.edges.iter().enumerate().filter(|(_, edge)| !edge.bends.is_empty());
        bent.map(|(index, edge)| (self.link_of(index), edge.bends.clone())).collect()
    }

    /// The indexes of the nodes that reach into `area`.
    pub fn nodes_in(&self, area: Rect) -> impl DoubleEndedIterator<Item = usize> {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.rect.overlaps(area)).map(|(index, _)| index)
    }

    /// All but the notes.
    pub fn flow_nodes(&self) -> &[Node] {
        &self.nodes[..self.nodes.partition_point(|node| node.shape != Shape::Note)]
    }

    pub fn notes(&self) -> &[Node] {
        &self.nodes[self.flow_nodes().len()..]
    }

    pub fn key_of(&self, edge: &Edge) -> Key {
        self.nodes[edge.from].pins[edge.pin].key
    }

    pub fn bounds(&self) -> Option<Rect> {
        let points = self.edges.iter().flat_map(|edge| &edge.points).map(|point| Rect::at(*point, 0, 0));
        self.nodes.iter().map(Node::bounds).chain(points).reduce(Rect::union)
    }
}

impl Node {
    pub fn shows(&self, key: Key) -> bool {
        self.keys().any(|shown| shown == key)
    }

    /// Its own key, and those of the actions and results that it shows.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let of_pins = self.pins.iter().flat_map(|pin| pin.action.into_iter().chain([pin.key]));
        [self.key].into_iter().chain(self.rows.iter().map(|row| row.key)).chain(of_pins)
    }

    pub fn is_bar(&self) -> bool {
        matches!(self.shape, Shape::Split | Shape::Join)
    }

    /// With the captions of a bar, and the footer of a pill.
    pub fn bounds(&self) -> Rect {
        let (above, below) = match self.shape {
            Shape::Split => (CAPTION_HEIGHT, 0),
            Shape::Join => (CAPTION_HEIGHT, CAPTION_HEIGHT),
            Shape::Pill => (0, footer_height(self.footer.len())),
            Shape::Dot | Shape::Card | Shape::Note => (0, 0),
        };
        let Rect { left, top, right, bottom } = self.rect;
        Rect { left: left - self.overhang, top: top - above, right: right + self.overhang, bottom: bottom + below }
    }

    pub fn corner_radius(&self) -> f32 {
        match self.shape {
            Shape::Card => 8.0,
            Shape::Note => 2.0,
            _ => self.rect.width().min(self.rect.height()) as f32 / 2.0,
        }
    }

    /// The heights of the hairlines under a card's title and over its footer.
    pub fn rules(&self) -> impl Iterator<Item = i32> {
        let is_card = self.shape == Shape::Card;
        let header = (is_card && !self.rows.is_empty()).then_some(self.rect.top + HEADER_HEIGHT - 1);
        header.into_iter().chain((is_card && !self.footer.is_empty()).then(|| self.footer_rect().top))
    }

    pub fn footer_rect(&self) -> Rect {
        let bounds = self.bounds();
        Rect { top: bounds.bottom - footer_height(self.footer.len()), ..bounds }
    }

    pub fn footer_face(&self) -> text::Face {
        if self.shape == Shape::Note { text::ROW } else { text::CAPTION }
    }

    /// Each with the middle of its left end.
    pub fn footer_lines(&self) -> impl Iterator<Item = (Point, &str)> {
        let rect = self.footer_rect();
        self.footer.iter().zip(0..).map(move |(line, place)| {
            let x = match self.shape {
                Shape::Pill => rect.center().x - text::width(line, text::CAPTION) / 2,
                _ => rect.left + PADDING,
            };
            (Point::new(x, rect.top + FOOTER_PADDING + LINE_HEIGHT * place + LINE_HEIGHT / 2), line.as_str())
        })
    }

    /// How far below the top wires arrive.
    pub fn inlet(&self) -> i32 {
        if self.shape == Shape::Card { HEADER_HEIGHT / 2 } else { self.rect.height() / 2 }
    }

    pub fn pin_point(&self, pin: &Pin) -> Point {
        Point::new(self.rect.right, self.rect.top + pin.offset)
    }

    /// The index of the row that a pin stands on.
    pub fn row_of(&self, pin: &Pin) -> Option<usize> {
        usize::try_from((pin.offset - row_top(0)).div_euclid(ROW_HEIGHT)).ok().filter(|row| *row < self.rows.len())
    }

    pub fn row_rect(&self, index: usize) -> Rect {
        Rect::at(Point::new(self.rect.left, self.rect.top + row_top(index)), self.rect.width(), ROW_HEIGHT)
    }

    pub fn move_to(&mut self, corner: Point) {
        self.rect = Rect::at(corner, self.rect.width(), self.rect.height());
    }
}

impl Edge {
    pub fn segments(&self) -> impl Iterator<Item = Rect> {
        self.points.array_windows().map(|[from, to]| Rect::spanning(*from, *to))
    }

    pub fn passes(&self, area: Rect) -> bool {
        self.extent.overlaps(area) && self.segments().any(|segment| segment.overlaps(area))
    }

    /// The middle of its longest segment.
    pub fn middle(&self) -> Point {
        self.segments().max_by_key(|segment| segment.width() + segment.height()).unwrap_or_default().center()
    }

    fn set_route(&mut self, points: Vec<Point>) {
        self.points = points;
        self.extent = self.segments().reduce(Rect::union).unwrap_or_default();
    }
}

fn footer_height(lines: usize) -> i32 {
    if lines == 0 { 0 } else { 2 * FOOTER_PADDING + LINE_HEIGHT * lines as i32 }
}

fn row_top(index: usize) -> i32 {
    HEADER_HEIGHT + 2 + ROW_HEIGHT * index as i32
}

/// Where the wire at `place` of `count` meets a bar, below the bar's top.
fn slot(bar: Rect, place: usize, count: usize) -> i32 {
    let pitch = if count == 2 { 24 } else { boxes::SLOT_PITCH };
    bar.height() / 2 + pitch * place as i32 - pitch * (count as i32 - 1) / 2
}
