//! The diagram of a document of any kind. It knows no model.
//!
//! A kind builds its nodes with [`Diagram::new`] or [`Diagram::overview`].
//! [`Diagram::placed`] gives them positions, [`Diagram::routed`] finds the routes of the wires,
//! and a [`scene::Scene`] turns the result into marks to paint.

pub mod arrange;
mod build;
mod cards;
pub mod diff;
mod edge;
mod flow;
mod hit_test;
mod layout;
mod look;
pub mod navigation;
mod node;
pub mod palette;
mod place;
mod route;
pub mod scene;
#[cfg(test)]
mod tests;
pub mod text;

use rustc_hash::FxHashMap;

pub use self::build::{Footer, Rows};
pub use self::cards::Content;
pub use self::edge::Edge;
pub use self::hit_test::WirePart;
pub use self::layout::Flow;
pub use self::look::{Chip, ChipKind, Heading, Icon, LABEL_HEIGHT, Label, Look, Tone};
pub use self::node::{HEADER_HEIGHT, Node, PADDING, Pin, PinTarget, Row, Shape};
use crate::base::annotation::{Bends, Link};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

/// Between parallel wires.
const TRACK: i32 = 10;

/// Top left corners, by node.
pub type Positions = FxHashMap<Key, Point>;

/// The two drawings of a design. Both use the model's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    // Who does what, in which order. It is always laid out by the program.
    Overview,
    // Every action and result. Stored positions and bend points belong to it.
    #[default]
    Detail,
}

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    pub view: View,
    /// The way that the main path runs. The layout chooses it.
    pub flow: Flow,
    /// The start comes first, and the notes last.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Around all of it, once it is routed.
    pub extent: Rect,
    /// While the user has placed no node, an edit that keeps the same nodes also keeps their places. Otherwise each
    /// edit lays the diagram out again.
    pub has_stable_layout: bool,
    /// For the key of each node, row and pin, the index of the first node that shows it.
    node_by_key: FxHashMap<Key, usize>,
}

impl Diagram {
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

    /// Shows nodes in other places while they are dragged. A wire with both ends moving takes its bend points along.
    pub fn preview_move(&mut self, corners: &Positions) {
        self.shift(corners, false);
    }

    /// Like [`Diagram::preview_move`], for a move that is also applied as an edit in this frame.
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
            route::reroute_quickly(self, vec![edge]);
        }
    }

    pub fn positions(&self) -> Positions {
        self.nodes.iter().map(|node| (node.key, node.rect.corner())).collect()
    }

    /// The corners of the nodes that are not notes, less those that `is_excluded`.
    pub fn corners_except(&self, is_excluded: impl Fn(Key) -> bool) -> impl Iterator<Item = (Key, Point)> {
        self.flow_nodes().iter().filter(move |node| !is_excluded(node.key)).map(|node| (node.key, node.rect.corner()))
    }

    /// The node that is `key`, or that shows it as a row or a pin.
    pub fn node_showing(&self, key: Key) -> Option<&Node> {
        self.nodes.get(*self.node_by_key.get(&key)?)
    }

    /// The index of the node that is `key`.
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.node_by_key.get(&key).copied().filter(|index| self.nodes[*index].key == key)
    }

    pub fn node(&self, key: Key) -> Option<&Node> {
        Some(&self.nodes[self.index_of(key)?])
    }

    /// The edge that leaves the pin `key`.
    pub fn edge_of(&self, key: Key) -> Option<usize> {
        self.edges_from(*self.node_by_key.get(&key)?).find(|edge| self.key_of(&self.edges[*edge]) == key)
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

    fn edge_of_link(&self, link: &Link) -> Option<usize> {
        let (from, to) = (self.index_of(link.from)?, self.index_of(link.to)?);
        self.edges_from(from).filter(|edge| self.edges[*edge].to == to).nth(link.nth)
    }

    pub fn bends(&self) -> Bends {
        let bent = self.edges.iter().enumerate().filter(|(_, edge)| !edge.bends.is_empty());
        bent.map(|(index, edge)| (self.link_of(index), edge.bends.clone())).collect()
    }

    /// The nodes that reach into `area`.
    pub fn nodes_in(&self, area: Rect) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(move |node| node.rect.overlaps(area))
    }

    /// All but the notes.
    pub fn flow_nodes(&self) -> &[Node] {
        &self.nodes[..self.nodes.partition_point(|node| node.shape != Shape::Note)]
    }

    pub fn notes(&self) -> &[Node] {
        &self.nodes[self.flow_nodes().len()..]
    }

    /// The key of the pin that an edge leaves.
    pub fn key_of(&self, edge: &Edge) -> Key {
        self.nodes[edge.from].pins[edge.pin].key
    }

    pub fn bounds(&self) -> Option<Rect> {
        let edges = self.edges.iter().filter(|edge| !edge.is_on_demand);
        let points = edges.clone().flat_map(|edge| &edge.points).map(|point| Rect::at(*point, 0, 0));
        let labels = edges.filter_map(|edge| Some(edge.label.as_ref()?.rect));
        self.nodes.iter().map(Node::bounds).chain(points).chain(labels).reduce(Rect::union)
    }

    /// The indexes of the cards inside a frame, which follow it. Empty for any other node.
    pub fn members(&self, frame: usize) -> std::ops::Range<usize> {
        let count = self.nodes[frame + 1..].iter().take_while(|node| node.frame == Some(frame)).count();
        frame + 1..frame + 1 + count
    }
}
