//! Layered placement, left to right: columns by longest path, an order in each that follows the pins, then heights.

mod heights;
mod lanes;
mod lines;
mod order;
mod selection;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagram, Edge, Node, Shape, TRACK};
use crate::base::geometry::Point;

const MIN_COLUMN_GAP: i32 = 44;

/// A node, or a point at which long wires pass through a column.
#[derive(Default)]
struct Vertex {
    column: usize,
    /// Extent above and below the line on which wires arrive.
    above: i32,
    below: i32,
    is_node: bool,
    is_split: bool,
    /// In the order of the pins.
    next: Vec<usize>,
    /// Each with how far down its source the wire leaves, from 0 to 1.
    previous: Vec<(usize, f32)>,
}

pub fn lay_out(diagram: &mut Diagram) {
    find_back_edges(diagram);
    let notes = diagram.nodes.split_off(diagram.flow_nodes().len());
    // Only the start belongs at the very left.
    arrange(diagram, 1);
    diagram.nodes.extend(notes);
}

/// Places the nodes of a diagram whose back edges are marked. Only the first `leftmost` may stand in the first column.
fn arrange(diagram: &mut Diagram, leftmost: usize) {
    let (forward, finished) = forward_wires(diagram.nodes.len(), diagram.edges.iter().filter(|edge| !edge.is_back));
    let mut vertices = vertices(diagram, &forward, &columns(&forward, &finished, leftmost));
    let layers = order::layers(&vertices, diagram.nodes.len());
    lanes::make_room(diagram, &mut vertices, &places(&layers));
    let heights = heights::heights(&vertices, &layers);

    let mut turns = vec![0; layers.len() + 1];
    let mut is_entered = vec![false; diagram.nodes.len()];
    for edge in &diagram.edges {
        let (from, to) = (vertices[edge.from].column, vertices[edge.to].column);
        turns[from + 1] += 1;
        let shares_track =
            std::mem::replace(&mut is_entered[edge.to], to != from + 1) && diagram.nodes[edge.to].shape != Shape::Join;
        turns[to] += i32::from(to != from + 1 && !shares_track);
    }
    let mut left = 0;
    for (layer, turns) in layers.iter().zip(&turns[1..]) {
        let nodes = || layer.iter().copied().filter(|vertex| vertices[*vertex].is_node);
        let width = nodes().map(|index| diagram.nodes[index].bounds().width()).max().unwrap_or(0);
        let mut right = left + width;
        for index in nodes() {
            let node = &mut diagram.nodes[index];
            let inset = if node.is_bar() { (width - node.rect.width()) / 2 } else { node.overhang };
            node.move_to(Point::new(left + inset, heights[index] - node.inlet()));
            right = right.max(node.outer_bounds().right);
        }
        left = right + MIN_COLUMN_GAP + TRACK * turns;
    }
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
    let (forward, _) = forward_wires(diagram.nodes.len(), diagram.edges.iter());
    let forward: FxHashSet<(usize, usize)> =
        forward.iter().enumerate().flat_map(|(from, targets)| targets.iter().map(move |to| (from, *to))).collect();
    for edge in &mut diagram.edges {
        edge.is_back = !forward.contains(&(edge.from, edge.to));
    }
}

/// For each node its targets without the wires that close a loop, and the nodes in depth-first postorder.
///
/// Not petgraph's `depth_first_search`, which recurses and would overflow the stack on a long chain.
fn forward_wires<'a>(count: usize, edges: impl Iterator<Item = &'a Edge>) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut targets, mut has_source) = (vec![Vec::new(); count], vec![false; count]);
    for edge in edges {
        targets[edge.from].push(edge.to);
        has_source[edge.to] = true;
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

/// Long wires to one target share their passing points, as they will share a lane.
fn vertices(diagram: &Diagram, forward: &[Vec<usize>], columns: &[usize]) -> Vec<Vertex> {
    let of_node = |(node, column): (&Node, &usize)| {
        let (bounds, line) = (node.bounds(), node.rect.top + node.inlet());
        let (above, below, is_split) = (line - bounds.top, bounds.bottom - line, node.shape == Shape::Split);
        Vertex { column: *column, above, below, is_node: true, is_split, ..Vertex::default() }
    };
    let mut vertices: Vec<Vertex> = diagram.nodes.iter().zip(columns).map(of_node).collect();
    let mut passing: FxHashMap<(usize, usize), usize> = FxHashMap::default();
    for (source, targets) in forward.iter().enumerate() {
        for (place, &target) in targets.iter().enumerate() {
            let (mut from, mut port) = (source, place as f32 / targets.len() as f32);
            loop {
                let (column, fresh) = (vertices[from].column + 1, vertices.len());
                let to =
                    if column == columns[target] { target } else { *passing.entry((target, column)).or_insert(fresh) };
                if to == fresh {
                    vertices.push(Vertex { column, ..Vertex::default() });
                }
                vertices[from].next.push(to);
                vertices[to].previous.push((from, port));
                if to != fresh {
                    break;
                }
                (from, port) = (to, 0.0);
            }
        }
    }
    vertices
}
