//! Layered placement: columns by longest path, an order in each, then heights, and a wrap if that fits better.
//!
//! It is worked out as if the diagram ran left to right: x goes along the flow, and y, the *height*, across it.
//! A top-down Overview is turned at the end.

mod detail;
mod fit;
mod heights;
mod lanes;
mod lines;
mod order;
mod overview;
mod selection;

use rustc_hash::FxHashSet;

pub use self::detail::lay_out;
pub use self::fit::Flow;
use super::{Diagram, Positions, View};

/// A node, or a point at which wires pass through a column.
#[derive(Default)]
struct Vertex {
    column: usize,
    /// Extent above and below the height at which wires arrive.
    above: i32,
    below: i32,
    is_node: bool,
    is_split: bool,
    /// In the order of the pins.
    next: Vec<usize>,
    /// Each with how far down its source the wire leaves, from 0 to 1.
    previous: Vec<(usize, f32)>,
    /// The vertex that the lane of a send-back runs beside.
    anchor: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Side {
    Above,
    Below,
}

impl Diagram {
    /// Placed and routed from scratch, in either view. It runs the way that `earlier` did, if that still fits.
    pub fn laid_out(mut self, earlier: Option<&Diagram>) -> Diagram {
        let flow = earlier.map(|earlier| earlier.flow);
        if self.view == View::Detail {
            return Diagram { flow: flow.unwrap_or_default(), ..self }.placed(&Positions::default()).routed(earlier);
        }
        overview::lay_out(&mut self, flow);
        self.extent = self.bounds().unwrap_or_default();
        self
    }
}

impl Vertex {
    fn extent(&self, side: Side) -> i32 {
        if side == Side::Above { self.above } else { self.below }
    }

    fn sources(&self) -> impl Iterator<Item = usize> + Clone {
        self.previous.iter().map(|(from, _)| *from)
    }
}

impl Side {
    /// Of some vertices of one column, the one furthest to this side.
    fn outermost(self, vertices: impl Iterator<Item = usize>, places: &[usize]) -> Option<usize> {
        vertices.max_by_key(|vertex| self.sign() * places[*vertex] as i32)
    }

    fn opposite(self) -> Side {
        if self == Side::Above { Side::Below } else { Side::Above }
    }

    fn sign(self) -> i32 {
        if self == Side::Above { -1 } else { 1 }
    }
}

fn link(vertices: &mut [Vertex], from: usize, to: usize, port: f32) {
    vertices[from].next.push(to);
    vertices[to].previous.push((from, port));
}

/// The least and the greatest height that the vertices of these layers reach.
fn reach(vertices: &[Vertex], layers: &[Vec<usize>], heights: &[i32]) -> (i32, i32) {
    let low = layers.iter().flatten().map(|index| heights[*index] - vertices[*index].above).min();
    let high = layers.iter().flatten().map(|index| heights[*index] + vertices[*index].below).max();
    (low.unwrap_or(0), high.unwrap_or(0))
}

/// For each vertex, its place in its column from the top.
fn places(layers: &[Vec<usize>]) -> Vec<usize> {
    let mut places = vec![0; layers.iter().map(Vec::len).sum()];
    for (place, vertex) in layers.iter().flat_map(|layer| layer.iter().enumerate()) {
        places[*vertex] = place;
    }
    places
}

/// Marks the edges that close a loop.
pub fn find_back_edges(diagram: &mut Diagram) {
    let (forward, _) = forward_wires(diagram.nodes.len(), diagram.edges.iter().map(|edge| (edge.from, edge.to)));
    let forward: FxHashSet<(usize, usize)> =
        forward.iter().enumerate().flat_map(|(from, targets)| targets.iter().map(move |to| (from, *to))).collect();
    for edge in &mut diagram.edges {
        edge.is_back = !forward.contains(&(edge.from, edge.to));
    }
}

/// For each node its targets without the wires that close a loop, and the nodes in depth-first postorder.
///
/// Not petgraph's `depth_first_search`, which recurses and would overflow the stack on a long chain.
fn forward_wires(count: usize, wires: impl Iterator<Item = (usize, usize)>) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut targets, mut has_source) = (vec![Vec::new(); count], vec![false; count]);
    for (from, to) in wires {
        targets[from].push(to);
        has_source[to] = true;
    }
    let (mut forward, mut finished) = (vec![Vec::new(); count], Vec::new());
    let (mut is_seen, mut is_open) = (vec![false; count], vec![false; count]);
    for root in (0..count).filter(|node| !has_source[*node]).chain(0..count) {
        let mut path =
            if std::mem::replace(&mut is_seen[root], true) { Vec::new() } else { vec![(root, targets[root].iter())] };
        while let Some((node, rest)) = path.last_mut() {
            let node = *node;
            is_open[node] = true;
            match rest.next() {
                Some(&target) if is_open[target] => {}
                Some(&target) => {
                    forward[node].push(target);
                    if !std::mem::replace(&mut is_seen[target], true) {
                        path.push((target, targets[target].iter()));
                    }
                }
                None => {
                    is_open[node] = false;
                    finished.push(node);
                    path.pop();
                }
            }
        }
    }
    (forward, finished)
}

fn columns(forward: &[Vec<usize>], finished: &[usize], leftmost: usize) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..forward.len()).map(|node| usize::from(node >= leftmost)).collect();
    let mut has_source = vec![false; forward.len()];
    for &node in finished.iter().rev() {
        for &target in &forward[node] {
            (columns[target], has_source[target]) = (columns[target].max(columns[node] + 1), true);
        }
    }
    // Any other node without a source stands just before its first target.
    for node in (leftmost..forward.len()).filter(|node| !has_source[*node]) {
        columns[node] = forward[node].iter().map(|target| columns[*target] - 1).min().unwrap_or(1);
    }
    columns
}
