//! The picture of a document: nodes, pins, placement and routes. The canvas draws this and nothing else.

mod layout;
mod of_saga;
mod of_workflow;
pub mod palette;
mod place;
mod route;
#[cfg(test)]
mod tests;
pub mod text;

use rustc_hash::FxHashMap;

use crate::design::Design;
use crate::geometry::{Point, Rect};
use crate::key::Key;

pub const HEADER_HEIGHT: i32 = 34;
pub const ROW_HEIGHT: i32 = 24;
pub const PADDING: i32 = 11;
/// How far a result's row is set in from its action's.
pub const INDENT: i32 = 10;
/// Room for the caption above a bar, and for the count below a join.
const CAPTION_HEIGHT: i32 = 20;

/// Top left corners, by node.
pub type Positions = FxHashMap<Key, Point>;

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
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
    /// Small text beside the title.
    pub tag: String,
    pub rows: Vec<Row>,
    pub pins: Vec<Pin>,
    pub rect: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dot,
    Card,
    Pill,
    Split,
    Join,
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
    pub points: Vec<Point>,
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
        if self.nodes.iter().any(|node| known.contains_key(&node.key)) {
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
        self
    }

    /// Shows nodes in other places while they are being dragged.
    pub fn preview_move(&mut self, corners: &Positions) {
        if self.nodes.iter().any(|node| corners.get(&node.key).is_some_and(|corner| *corner != node.rect.corner())) {
            let mut moved = self.clone();
            moved
                .nodes
                .iter_mut()
                .for_each(|node| node.move_to(corners.get(&node.key).copied().unwrap_or(node.rect.corner())));
            *self = moved.routed(Some(self));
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
        self.nodes.iter().find(|node| node.shows(key))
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

    /// With the captions of a bar.
    pub fn bounds(&self) -> Rect {
        if !self.is_bar() {
            return self.rect;
        }
        let Rect { left, top, right, bottom } = self.rect;
        let overhang = (text::width(&self.title, text::CAPTION) - self.rect.width()).max(0) / 2;
        Rect {
            left: left - overhang,
            top: top - CAPTION_HEIGHT,
            right: right + overhang,
            bottom: bottom + if self.shape == Shape::Join { CAPTION_HEIGHT } else { 0 },
        }
    }

    /// How far below the top wires arrive.
    pub fn inlet(&self) -> i32 {
        if self.shape == Shape::Card { HEADER_HEIGHT / 2 } else { self.rect.height() / 2 }
    }

    pub fn pin_point(&self, pin: &Pin) -> Point {
        Point::new(self.rect.right, self.rect.top + pin.offset)
    }

    pub fn row_rect(&self, index: usize) -> Rect {
        Rect::at(Point::new(self.rect.left, self.rect.top + row_top(index)), self.rect.width(), ROW_HEIGHT)
    }

    pub fn move_to(&mut self, corner: Point) {
        self.rect = Rect::at(corner, self.rect.width(), self.rect.height());
    }
}

fn row_top(index: usize) -> i32 {
    HEADER_HEIGHT + 2 + ROW_HEIGHT * index as i32
}

/// Where the wire at `place` of `count` meets a bar, below the bar's top.
fn slot(bar: Rect, place: usize, count: usize) -> i32 {
    let pitch = if count == 2 { 24 } else { of_workflow::SLOT_PITCH };
    bar.height() / 2 + pitch * place as i32 - pitch * (count as i32 - 1) / 2
}
