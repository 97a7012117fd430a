//! The Overview in one direction and in one band: the height of each vertex, the corners in each channel, and where each
//! layer begins.

use rustc_hash::FxHashMap;

use super::channel::{self, Net};
use super::graph::Graph;
use super::send_backs::Port;
use super::{size, turned};
use crate::base::geometry::Point;
use crate::diagram::Diagram;
use crate::diagram::layout::fit::Column;
use crate::diagram::layout::heights::Skeleton;
use crate::diagram::layout::{Side, places, reach};

/// The room before and after the tracks of a channel that follows nodes, and of one that leads to their arrowheads.
const AFTER_NODES: (i32, i32) = (12, 6);
const BEFORE_NODES: (i32, i32) = (4, 18);
/// Before and after a label, so that its wire shows.
const AROUND_LABEL: i32 = 7;
/// Between a loop and its labels, and between those.
pub const LABEL_GAP: i32 = 4;
/// A wire meets a node off its middle rather than bend, if it stays this far from the corners and this near to the middle.
const FROM_CORNER: i32 = 20;
const MAX_OFF_MIDDLE: i32 = 110;
/// The least length of the last stretch of a wire that enters a node's side, and its distance from the next vertex.
const SIDE_STUB: i32 = 20;
const CLEARANCE: i32 = 12;

pub struct Plan {
    pub is_downward: bool,
    pub heights: Vec<i32>,
    /// Of each node, or of the labels at a vertex, along and across the flow.
    pub sizes: Vec<Point>,
    /// Where each layer begins and ends.
    pub layers: Vec<(i32, i32)>,
    /// For the links that are not straight, from the earlier vertex to the later.
    pub corners: FxHashMap<(usize, usize), Vec<Point>>,
    /// By vertex, the middle of a label that stands on a track.
    pub on_track: FxHashMap<usize, Point>,
    /// By the last vertex of a wire, the side of the node that it enters, if not the front.
    pub side_entries: FxHashMap<usize, Side>,
    /// Each has a layer of nodes, the channel before it, and all up to the end of the next layer.
    pub columns: Vec<Column>,
}

impl Plan {
    pub fn new(graph: &mut Graph, skeleton: &Skeleton, diagram: &Diagram, is_downward: bool) -> Plan {
        let sizes = measure(graph, diagram, is_downward);
        let mut plan = Plan {
            is_downward,
            heights: skeleton.heights(&graph.vertices, &graph.layers, |_, _, height| height),
            sizes,
            layers: Vec::new(),
            corners: FxHashMap::default(),
            on_track: FxHashMap::default(),
            side_entries: FxHashMap::default(),
            columns: Vec::new(),
        };
        plan.find_side_entries(graph);
        plan.join_lanes_at_once(graph);
        let mut start = 0;
        for (column, layer) in graph.layers.iter().enumerate() {
            let standing = layer.iter().filter(|vertex| !plan.on_track.contains_key(*vertex));
            let length = standing.map(|vertex| plan.sizes[*vertex].x).max().unwrap_or(0);
            let end = start + length + if column % 2 == 1 && length > 0 { 2 * AROUND_LABEL } else { 0 };
            plan.layers.push((start, end));
            start = plan.fill_channel(graph, column, end);
        }
        plan.columns = (0..graph.layers.len()).step_by(2).map(|layer| plan.column(graph, layer)).collect();
        plan
    }

    /// A wire that comes down beside its target turns once, into its side, if the front is taken by a straight one.
    fn find_side_entries(&mut self, graph: &Graph) {
        let (Graph { vertices, layers, .. }, heights) = (graph, &self.heights);
        let places = places(layers);
        for (index, node) in vertices[..graph.nodes.len()].iter().enumerate() {
            if node.sources().all(|from| heights[from] != heights[index]) {
                continue;
            }
            for from in node.sources() {
                let side = if heights[from] < heights[index] { Side::Above } else { Side::Below };
                // It passes inside or outside the lanes of the node's send-backs, but not through the labels of a loop.
                let outermost = graph.lanes.beside(index, side).last().copied().unwrap_or(index);
                let edge = (heights[outermost] - heights[index]).abs() + vertices[outermost].extent(side);
                let least = edge + if outermost == index { SIDE_STUB } else { CLEARANCE };
                let beyond = places[outermost].checked_add_signed(side.sign() as isize);
                let room = beyond.and_then(|place| layers[node.column].get(place)).map_or(i32::MAX, |&other| {
                    let facing = vertices[other].extent(side.opposite());
                    let room = (heights[other] - heights[index]).abs() - facing;
                    // Another node may be entered from the same gap.
                    (if vertices[other].is_node { room.midpoint(edge) } else { room }) - CLEARANCE
                });
                let out = |vertex: usize| (heights[vertex] - heights[index]).abs();
                let inside = graph.lanes.beside(index, side).first().map_or(0, |lane| out(*lane) - CLEARANCE);
                let is_clear =
                    [least..=room, node.extent(side) + SIDE_STUB..=inside].iter().any(|it| it.contains(&out(from)));
                if is_clear && !graph.lanes.ports(index, side).contains(&Port::LoopIn) {
                    self.side_entries.insert(from, side);
                }
            }
        }
    }

    /// A wire that joins a passing lane goes straight across to it, with its label on the way.
    fn join_lanes_at_once(&mut self, graph: &Graph) {
        let Graph { vertices, layers, .. } = graph;
        for (source, node) in vertices[..graph.nodes.len()].iter().enumerate() {
            for &own in &node.next {
                let (lane, heights) = (vertices[own].next[0], &self.heights);
                let (stem, label, goal) = (heights[source], heights[own], heights[lane]);
                let is_passing = |other: usize| {
                    heights[other] == goal && (self.sizes[other].y == 0 || self.on_track.contains_key(&other))
                };
                let (low, high) = (label - vertices[own].above - CLEARANCE, label + vertices[own].below + CLEARANCE);
                let before = &layers[node.column];
                let beyond = before[before.partition_point(|other| heights[*other] <= low)..].iter();
                let is_crossed = beyond.take_while(|it| heights[**it] < high).any(|it| !vertices[*it].next.is_empty());
                let has_room = stem.min(goal) <= low && high <= stem.max(goal) && !is_crossed;
                let can_join = !vertices[lane].is_node && label != goal && vertices[lane].sources().any(is_passing);
                if can_join && (has_room || self.sizes[own].y == 0) {
                    self.on_track.insert(own, Point::new(0, label));
                    self.heights[own] = goal;
                }
            }
        }
    }

    /// The height at which a wire from or to the vertex `other` meets `vertex`.
    pub fn port(&self, graph: &Graph, vertex: usize, other: usize) -> i32 {
        let (own, wanted) = (self.heights[vertex], self.heights[other]);
        let slack = (self.sizes[vertex].y / 2 - FROM_CORNER).min(MAX_OFF_MIDDLE);
        let may_slide = graph.vertices[vertex].is_node && !self.on_track.contains_key(&other);
        if may_slide && (wanted - own).abs() <= slack { wanted } else { own }
    }

    /// Finds the corners in the channel after the layer `column`, and returns where it ends.
    fn fill_channel(&mut self, graph: &Graph, column: usize, start: i32) -> i32 {
        let (before, after) = if column.is_multiple_of(2) { AFTER_NODES } else { BEFORE_NODES };
        let (mut nets, mut net_of) = (Vec::<Net>::new(), FxHashMap::default());
        let (mut links, mut passing) = (Vec::new(), Vec::new());
        for &from in &graph.layers[column] {
            for &to in &graph.vertices[from].next {
                let (entry, exit) = (self.port(graph, from, to), self.port(graph, to, from));
                if entry == exit || self.side_entries.contains_key(&from) {
                    passing.push(entry);
                    continue;
                }
                let label_length = if self.on_track.contains_key(&to) { self.sizes[to].x } else { 0 };
                let fans_out = graph.vertices[from].is_node || graph.vertices[from].anchor.is_some();
                let net = *net_of.entry(if fans_out && label_length == 0 { from } else { to }).or_insert(nets.len());
                if net == nets.len() {
                    nets.push(Net { label_length, ..Net::default() });
                }
                nets[net].entries.push(entry);
                nets[net].exits.push(exit);
                links.push((from, to, net, entry, exit));
            }
        }
        for net in &mut nets {
            net.entries.dedup();
            net.exits.dedup();
        }
        let (tracks, length) = channel::tracks(&nets, &passing);
        let origin = Point::new(start + before, 0);
        for (from, to, net, entry, exit) in links {
            let corners = tracks[net].corners(entry, exit).into_iter().map(|corner| corner + origin);
            self.corners.insert((from, to), corners.collect());
            if let Some(label) = self.on_track.get_mut(&to) {
                label.x = origin.x + tracks[net].at;
            }
        }
        origin.x + length + after
    }

    /// The heights at which wires leave a layer, from the highest number down.
    pub fn heights_leaving(&self, graph: &Graph, layer: usize) -> Vec<i32> {
        let mut heights: Vec<i32> = graph.layers[layer].iter().map(|vertex| self.heights[*vertex]).collect();
        heights.sort_unstable_by(|a, b| b.cmp(a));
        heights.dedup();
        heights
    }

    fn column(&self, graph: &Graph, layer: usize) -> Column {
        let (before, last) = (layer.checked_sub(1), (layer + 1).min(graph.layers.len() - 1));
        let arriving = before.map(|before| self.heights_leaving(graph, before)).unwrap_or_default();
        let (low, high) = reach(&graph.vertices, &graph.layers[layer..=last], &self.heights);
        Column {
            start: before.map_or(0, |before| self.layers[before].1),
            end: self.layers[last].1,
            low: arriving.last().map_or(low, |least| low.min(*least)),
            high: arriving.first().map_or(high, |most| high.max(*most)),
            wires: arriving.len() as i32,
        }
    }
}

/// Gives the vertices their extents for this direction, and returns their sizes.
fn measure(graph: &mut Graph, diagram: &Diagram, is_downward: bool) -> Vec<Point> {
    let mut sizes = vec![Point::default(); graph.vertices.len()];
    for (vertex, node) in graph.nodes.iter().enumerate() {
        sizes[vertex] = size(diagram.nodes[*node].bounds());
    }
    for wire in &graph.wires {
        if let Some(label) = &diagram.edges[wire.edge].label {
            let (own, all) = (size(label.rect), &mut sizes[wire.labelled]);
            *all = Point::new(all.x.max(own.x), if wire.from == wire.to { all.y + own.y + LABEL_GAP } else { own.y });
        }
    }
    for (vertex, size) in graph.vertices.iter_mut().zip(&mut sizes) {
        *size = turned(*size, is_downward);
        (vertex.above, vertex.below) = (size.y / 2, size.y - size.y / 2);
    }
    for wire in graph.wires.iter().filter(|wire| wire.from == wire.to) {
        let (lane, outside) = (&mut graph.vertices[wire.first], sizes[wire.first].y + LABEL_GAP);
        (lane.above, lane.below) =
            if graph.lanes.side_of(wire.first) == Side::Above { (outside, 0) } else { (0, outside) };
    }
    sizes
}
