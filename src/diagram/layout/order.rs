//! The order of each column, top to bottom.

use std::ops::Range;

use super::Vertex;

const SWEEPS: usize = 4;
/// Counting crossings is quadratic in a column's wires, so wider columns keep their first order.
const MAX_SWEPT_COLUMN: usize = 300;
/// Among more vertices than this in a column, a lane is not worth trying on each side.
const MAX_COLUMN_FOR_LANES: usize = 24;

/// A depth-first walk along the pins already draws nested branches without a crossing. Sweeps improve the rest,
/// and then each of the `lanes`, the vertices of long wires to one target, is tried on either side of all else.
pub fn layers(vertices: &[Vertex], nodes: usize, lanes: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut layers = vec![Vec::new(); vertices.iter().map(|vertex| vertex.column + 1).max().unwrap_or(0)];
    let mut is_seen = vec![false; vertices.len()];
    let mut pending: Vec<usize> = (0..nodes).rev().filter(|node| vertices[*node].previous.is_empty()).collect();
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut is_seen[vertex], true) {
            layers[vertices[vertex].column].push(vertex);
            pending.extend(vertices[vertex].next.iter().rev());
        }
    }
    if layers.iter().any(|layer| layer.len() > MAX_SWEPT_COLUMN) {
        return layers;
    }
    let mut order = Order { vertices, places: vec![0.0; vertices.len()], weights: weights(vertices, &layers), layers };
    let all = 0..order.layers.len();
    order.renumber(all.clone());
    let mut best = (order.crossings(all.clone()), order.layers.clone());
    for _ in 0..SWEEPS {
        if best.0 == 0.0 {
            break;
        }
        order.sweep();
        let crossings = order.crossings(all.clone());
        if crossings < best.0 {
            best = (crossings, order.layers.clone());
        }
    }
    order.layers = best.1;
    order.renumber(all);
    for lane in lanes {
        order.try_outside(lane);
    }
    order.layers
}

struct Order<'a> {
    vertices: &'a [Vertex],
    layers: Vec<Vec<usize>>,
    places: Vec<f32>,
    weights: Vec<f32>,
}

impl Order<'_> {
    fn renumber(&mut self, columns: Range<usize>) {
        for (place, vertex) in self.layers[columns].iter().flat_map(|layer| layer.iter().enumerate()) {
            self.places[*vertex] = place as f32;
        }
    }

    /// Moves these vertices, which are in ascending order, to the top or the bottom of their columns if fewer wires cross then.
    fn try_outside(&mut self, lane: &[usize]) {
        let columns = lane.iter().map(|vertex| self.vertices[*vertex].column);
        let (Some(first), Some(last)) = (columns.clone().min(), columns.max()) else { return };
        let columns = first..last + 2;
        if self.layers[columns.clone()].iter().any(|layer| layer.len() > MAX_COLUMN_FOR_LANES) {
            return;
        }
        for at_top in [true, false] {
            let (before, kept) = (self.crossings(columns.clone()), self.layers[columns.clone()].to_vec());
            if before == 0.0 {
                return;
            }
            for layer in &mut self.layers[columns.clone()] {
                layer.sort_by_key(|vertex| lane.binary_search(vertex).is_ok() != at_top);
            }
            self.renumber(columns.clone());
            if self.crossings(columns.clone()) >= before {
                self.layers[columns.clone()].clone_from_slice(&kept);
                self.renumber(columns.clone());
            }
        }
    }

    /// Sorts each column by where its wires go, right to left, then by where they come from, left to right.
    fn sweep(&mut self) {
        let leftwards = (0..self.layers.len()).rev().map(|column| (column, false));
        for (column, by_sources) in leftwards.chain((0..self.layers.len()).map(|column| (column, true))) {
            let centre = |vertex: &usize| {
                let Vertex { next, previous, .. } = &self.vertices[*vertex];
                let ends: Vec<(f32, f32)> = if by_sources {
                    previous.iter().map(|(from, port)| (self.places[*from] + port, self.weights[*from])).collect()
                } else {
                    next.iter().map(|to| (self.places[*to], self.weights[*to])).collect()
                };
                let moment: f32 = ends.iter().map(|(place, weight)| place * weight).sum();
                let mass: f32 = ends.iter().map(|(_, weight)| weight).sum();
                let centre = if ends.is_empty() { self.places[*vertex] } else { moment / mass };
                (centre * 1024.0) as i64
            };
            self.layers[column].sort_by_cached_key(centre);
            self.renumber(column..column + 1);
        }
    }

    /// Among the wires that lead into these columns.
    fn crossings(&self, columns: Range<usize>) -> f32 {
        let wires_into = |&to: &usize| {
            let limit = if self.vertices[to].is_node { f32::MAX } else { self.weights[to] };
            let sources = self.vertices[to].previous.iter();
            sources.map(move |&(from, port)| (self.places[from] + port, self.places[to], self.weights[from].min(limit)))
        };
        let in_layer = |layer: &Vec<usize>| {
            let wires: Vec<(f32, f32, f32)> = layer.iter().flat_map(wires_into).collect();
            let crossing = |a: &(f32, f32, f32)| -> f32 {
                wires.iter().filter(|b| a.0 < b.0 && a.1 > b.1).map(|b| 1.0 + a.2 * b.2).sum()
            };
            wires.iter().map(crossing).sum::<f32>()
        };
        self.layers[columns].iter().map(in_layer).sum()
    }
}

/// A long wire can be led round an obstacle, so it counts for less than a node, unless many run together.
fn weights(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<f32> {
    const LONG_WIRE: f32 = 0.4;
    let mut weights = vec![1.0; vertices.len()];
    for &index in layers.iter().flatten().filter(|index| !vertices[**index].is_node) {
        let inflow = |(from, _): &(usize, f32)| if vertices[*from].is_node { LONG_WIRE } else { weights[*from] };
        weights[index] = vertices[index].previous.iter().map(inflow).sum::<f32>().min(2.0);
    }
    weights
}
