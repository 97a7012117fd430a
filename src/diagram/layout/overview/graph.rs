//! The Overview as vertices in layers. A frame is one vertex, and each wire has one of its own, for its label.

use rustc_hash::{FxHashMap, FxHashSet};

use super::send_backs::Lanes;
use crate::diagram::layout::heights::Skeleton;
use crate::diagram::layout::{Vertex, columns, forward_wires, link, order, places};
use crate::diagram::{Diagram, Edge, Shape, Tone};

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
    /// The same number for wires whose labels read the same.
    pub words: usize,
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
        let lanes =
            graph.add_forward(onward.into_iter().filter(|wire| !diagram.edges[wire.edge].is_on_demand).collect());
        graph.layers = order::layers(&graph.vertices, graph.nodes.len(), &lanes);
        graph.add_send_backs(diagram, back);
        graph
    }

    /// Wires with the same ends and words are drawn as one. Long wires to one target share a lane.
    /// Returns the vertices of each lane.
    fn add_forward(&mut self, mut wires: Vec<Wire>) -> Vec<Vec<usize>> {
        // The first order of each layer follows this one: the further a wire goes, the further out it runs.
        wires.sort_by_key(|wire| self.vertices[wire.to].column);
        let mut lanes = vec![Vec::new(); self.nodes.len()];
        let (mut own, mut passing) = (FxHashMap::default(), FxHashMap::default());
        for wire in wires {
            let fresh = self.vertices.len();
            let first = *own.entry((wire.from, wire.to, wire.words)).or_insert(fresh);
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
            if self.vertices[wire.to].column > self.vertices[wire.from].column + 2 {
                lanes[wire.to].extend(first..self.vertices.len());
            }
        }
        lanes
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
        // Of the wires from one node into one lane, the lane goes on from the one that is furthest from the main way.
        let places = places(layers);
        let yields = |way: usize, lane: usize| {
            let Some(source) = vertices[way].sources().find(|source| vertices[*source].is_node) else { return false };
            let out = |way: usize| main_ways[source].map_or(0, |main| places[way].abs_diff(places[main]));
            vertices[source].next.iter().any(|other| vertices[*other].next[0] == lane && out(*other) > out(way))
        };
        skeleton.line_up(vertices, layers, |Skeleton { dominators, heads, .. }, from, to| {
            if !vertices[to].is_node {
                return if vertices[from].is_node { main_ways[from] == Some(to) } else { !yields(from, to) };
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
    let (mut wires, mut numbers) = (Vec::new(), FxHashMap::default());
    for (index, edge) in edges() {
        if let [Ok(from), Ok(to)] = [edge.from, edge.to].map(|node| nodes.binary_search(&outer(node))) {
            let lines =
                edge.label.iter().flat_map(|label| label.lines.iter().map(|(line, _)| line).chain([&label.name]));
            let fresh = numbers.len();
            let words = *numbers.entry(lines.collect::<Vec<_>>()).or_insert(fresh);
            wires.push(Wire { edge: index, from, to, words, first: 0, labelled: 0 });
        }
    }
    (nodes, wires)
}
