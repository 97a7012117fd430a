//! The order of each column, top to bottom.

use super::Vertex;

const SWEEPS: usize = 4;
/// Counting crossings is quadratic in a column's wires, so wider columns keep their first order.
const MAX_SWEPT_COLUMN: usize = 300;

/// A depth-first walk along the pins already draws nested branches without a crossing. Sweeps improve the rest.
pub fn layers(vertices: &[Vertex], nodes: usize) -> Vec<Vec<usize>> {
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
    for column in 0..order.layers.len() {
        order.renumber(column);
    }
    let mut best = (order.crossings(), order.layers.clone());
    for _ in 0..SWEEPS {
        if best.0 == 0.0 {
            break;
        }
        order.sweep();
        let crossings = order.crossings();
        if crossings < best.0 {
            best = (crossings, order.layers.clone());
        }
    }
    best.1
}

struct Order<'a> {
    vertices: &'a [Vertex],
    layers: Vec<Vec<usize>>,
    places: Vec<f32>,
    weights: Vec<f32>,
}

impl Order<'_> {
    fn renumber(&mut self, column: usize) {
        for (place, vertex) in self.layers[column].iter().enumerate() {
            self.places[*vertex] = place as f32;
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
            self.renumber(column);
        }
    }

    fn crossings(&self) -> f32 {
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
        self.layers.iter().map(in_layer).sum()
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
