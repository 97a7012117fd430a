//! The Overview as vertices in layers. A frame is one vertex, and each wire has one of its own, for its label.

use rustc_hash::{FxHashMap, FxHashSet};

use super::send_backs::Lanes;
use crate::diagram::layout::heights::Skeleton;
use crate::diagram::layout::{Side, Vertex, columns, forward_wires, link, order};
use crate::diagram::{Diagram, Edge, Shape, Tone};

/// How many of the long wires before it a long wire tries not to cross.
const MAX_COMPARED: usize = 32;

pub struct Graph {
    /// The nodes come first.
    pub vertices: Vec<Vertex>,
    /// Even layers hold the nodes, and odd ones the labels.
    pub layers: Vec<Vec<usize>>,
    /// For each vertex that is a node, its index in the diagram.
    pub nodes: Vec<usize>,
    pub wires: Vec<Wire>,
    pub lanes: Lanes,
}

/// An edge between vertices.
#[derive(Clone, Copy)]
pub struct Wire {
    pub edge: usize,
    pub from: usize,
    pub to: usize,
    /// The first vertex after its source.
    pub first: usize,
    /// The vertex at which its label stands.
    pub labelled: usize,
}

impl Graph {
    /// Also marks the back edges.
    pub fn new(diagram: &mut Diagram) -> Graph {
        let (nodes, wires) = nodes_and_wires(diagram);
        let shown = wires.iter().filter(|wire| !diagram.edges[wire.edge].is_on_demand);
        let (forward, finished) = forward_wires(nodes.len(), shown.map(|wire| (wire.from, wire.to)));
        let of_node = |(node, column): (&usize, usize)| {
            let is_split = diagram.nodes[*node].shape == Shape::Split;
            Vertex { column: 2 * column, is_node: true, is_split, ..Vertex::default() }
        };
        let vertices: Vec<Vertex> = nodes.iter().zip(columns(&forward, &finished, 1)).map(of_node).collect();
        for edge in &mut diagram.edges {
            edge.is_back = edge.to <= edge.from && diagram.nodes[edge.to].frame.is_some();
        }
        for wire in &wires {
            diagram.edges[wire.edge].is_back = vertices[wire.to].column <= vertices[wire.from].column;
        }
        let (back, onward): (Vec<Wire>, Vec<Wire>) = wires.iter().partition(|wire| diagram.edges[wire.edge].is_back);

        let mut graph = Graph { vertices, layers: Vec::new(), nodes, wires: Vec::new(), lanes: Lanes::default() };
        graph.add_forward(diagram, onward.into_iter().filter(|wire| !diagram.edges[wire.edge].is_on_demand).collect());
        graph.layers = order::layers(&graph.vertices, graph.nodes.len());
        graph.add_send_backs(diagram, back);
        graph
    }

    /// Wires with the same ends and words are drawn as one. Long wires to one target share a lane.
    fn add_forward(&mut self, diagram: &Diagram, mut wires: Vec<Wire>) {
        let sides = self.sides(&wires);
        // The first order of each layer follows this one: the further a wire goes, the further out it runs.
        wires.sort_by_key(|wire| {
            let (from, to) = (self.vertices[wire.from].column, self.vertices[wire.to].column);
            if to == from + 2 { 0 } else { sides[&wire.to].sign() * to as i32 }
        });
        let (mut own, mut passing) = (FxHashMap::default(), FxHashMap::default());
        for wire in wires {
            let fresh = self.vertices.len();
            let first = *own.entry((wire.from, wire.to, words(&diagram.edges[wire.edge]))).or_insert(fresh);
            self.wires.push(Wire { first, labelled: first, ..wire });
            if first != fresh {
                continue;
            }
            let (mut from, mut to) = (wire.from, first);
            while to == self.vertices.len() {
                let column = self.vertices[from].column + 1;
                self.vertices.push(Vertex { column, ..Vertex::default() });
                link(&mut self.vertices, from, to, 0.0);
                let is_last = column + 1 == self.vertices[wire.to].column;
                (from, to) =
                    (to, if is_last { wire.to } else { *passing.entry((wire.to, column + 1)).or_insert(to + 1) });
            }
            link(&mut self.vertices, from, to, 0.0);
        }
    }

    /// For each target of long wires, the side on which they run. Two that overlap only in part would cross on one side.
    fn sides(&self, wires: &[Wire]) -> FxHashMap<usize, Side> {
        let column = |vertex: usize| self.vertices[vertex].column;
        let mut spans: Vec<_> = wires.iter().map(|wire| (column(wire.to), wire.to, column(wire.from))).collect();
        spans.retain(|(end, _, start)| *end > start + 2);
        spans.sort_unstable();
        let mut sides = FxHashMap::default();
        let mut earlier: Vec<(usize, usize, Side)> = Vec::new();
        for bundle in spans.chunk_by(|a, b| a.1 == b.1) {
            let (end, target, start) = bundle[0];
            let crossings = |side: &Side| {
                let recent = earlier.iter().rev().take(MAX_COMPARED).filter(|other| other.2 == *side && other.1 < end);
                recent.filter(|(from, to, _)| bundle.iter().any(|(.., own)| from < own && own < to)).count()
            };
            let side = [Side::Below, Side::Above].into_iter().min_by_key(crossings).unwrap_or(Side::Below);
            earlier.push((start, end, side));
            sides.insert(target, side);
        }
        sides
    }

    pub fn skeleton(&self, diagram: &Diagram) -> Skeleton {
        let Graph { vertices, layers, .. } = self;
        let is_refusal = |wire: &&Wire| {
            diagram.edges[wire.edge].label.as_ref().is_some_and(|it| matches!(it.tone, Tone::Reject | Tone::Cancel))
        };
        let refusals: FxHashSet<usize> = self.wires.iter().filter(is_refusal).map(|wire| wire.first).collect();
        let mut skeleton = Skeleton::new(vertices, layers);
        // A refusal is the main way only if there is no other, and a long wire only if there is no short one.
        let main_way = |vertex: &Vertex| {
            let rank = |way: &usize| (!vertices[vertices[*way].next[0]].is_node, refusals.contains(way));
            let best = vertex.next.iter().map(rank).min()?;
            let is_candidate = |way: &usize| vertex.is_split || rank(way) == best;
            skeleton.main_way(vertex, vertex.next.iter().copied().filter(is_candidate).collect())
        };
        let main_ways: Vec<Option<usize>> = vertices[..self.nodes.len()].iter().map(main_way).collect();
        // The one way into each node that begins at the layer of nodes just before, if there is only one.
        let sole_short_way = |vertex: &Vertex| {
            let source = |way: usize| vertices[way].previous[0].0;
            let mut short = vertex.sources().filter(|way| vertices[source(*way)].is_node);
            let first = short.next()?;
            short.all(|way| source(way) == source(first)).then_some(first)
        };
        let short_ways: Vec<Option<usize>> = vertices[..self.nodes.len()].iter().map(sole_short_way).collect();
        skeleton.line_up(vertices, layers, |Skeleton { dominators, heads, .. }, from, to| {
            if !vertices[to].is_node {
                return !vertices[from].is_node || main_ways[from] == Some(to);
            }
            // Where ways meet again, the line on which they parted goes on.
            let is_on_line = |way: usize| dominators[to].is_some_and(|before| heads[before] == heads[way]);
            let is_join = diagram.nodes[self.nodes[to]].shape == Shape::Join;
            is_on_line(from) || (short_ways[to] == Some(from) && !is_join && !vertices[to].sources().any(is_on_line))
        });
        skeleton
    }
}

/// The nodes that take part in the flow, and the wires between them. A wire of a card in a frame is that of the frame.
fn nodes_and_wires(diagram: &Diagram) -> (Vec<usize>, Vec<Wire>) {
    let outer = |node: usize| diagram.nodes[node].frame.unwrap_or(node);
    let is_inside = |edge: &Edge| outer(edge.from) == outer(edge.to) && ![edge.from, edge.to].contains(&outer(edge.to));
    let edges = || diagram.edges.iter().enumerate().filter(|(_, edge)| !is_inside(edge));
    let shown = edges().filter(|(_, edge)| !edge.is_on_demand);
    let mut nodes: Vec<usize> = shown.flat_map(|(_, edge)| [edge.from, edge.to].map(outer)).chain([0]).collect();
    nodes.sort_unstable();
    nodes.dedup();
    let wire = |(index, edge): (usize, &Edge)| {
        let [from, to] = [edge.from, edge.to].map(|node| nodes.binary_search(&outer(node)).ok());
        Some(Wire { edge: index, from: from?, to: to?, first: 0, labelled: 0 })
    };
    let wires = edges().filter_map(wire).collect();
    (nodes, wires)
}

pub fn words(edge: &Edge) -> Option<&str> {
    edge.label.as_ref().map(|label| label.text.as_str())
}
