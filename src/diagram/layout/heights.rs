//! The height of each vertex: the main line runs straight, branches fan out around it and come back to it.

use super::Vertex;

const BETWEEN_NODES: i32 = 52;
const BESIDE_WIRE: i32 = 26;
const BETWEEN_WIRES: i32 = 14;

pub fn heights(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<i32> {
    let (lengths, dominators) = (remaining_lengths(vertices, layers), dominators(vertices, layers));
    let mut heights = vec![0; vertices.len()];
    for layer in layers {
        let wish = |index: usize| {
            let vertex = &vertices[index];
            let sources = || vertex.previous.iter().map(|(from, _)| heights[*from]);
            let (highest, lowest) = (sources().min().unwrap_or(0), sources().max().unwrap_or(0));
            let height = dominators[index].map_or(highest, |above| heights[above].clamp(highest, lowest));
            // The longest way on from a choice keeps the line. The branches of a split are equals.
            let is_main = vertex.previous.iter().any(|(from, _)| {
                !vertices[*from].is_split
                    && vertices[*from]
                        .next
                        .iter()
                        .all(|to| *to == index || !vertices[*to].is_node || lengths[*to] < lengths[index])
            });
            (
                height,
                if !vertex.is_node || (vertex.previous.is_empty() && index > 0) {
                    1e-6
                } else if is_main {
                    1e3 * (1 + lengths[index]) as f64
                } else {
                    1.0
                },
            )
        };
        let wishes: Vec<(i32, f64)> = layer.iter().map(|index| wish(*index)).collect();
        settle(vertices, layer, &wishes).into_iter().zip(layer).for_each(|(height, index)| heights[*index] = height);
    }
    straighten(vertices, layers, &mut heights);
    heights
}

fn separation(upper: &Vertex, lower: &Vertex) -> i32 {
    upper.below
        + lower.above
        + [BETWEEN_WIRES, BESIDE_WIRE, BETWEEN_NODES][usize::from(upper.is_node) + usize::from(lower.is_node)]
}

/// The heights nearest to the weighted wishes that keep the order and the gaps, by pooling neighbours that collide.
fn settle(vertices: &[Vertex], layer: &[usize], wishes: &[(i32, f64)]) -> Vec<i32> {
    let mut offsets = vec![0; layer.len()];
    for place in 1..layer.len() {
        offsets[place] = offsets[place - 1] + separation(&vertices[layer[place - 1]], &vertices[layer[place]]);
    }
    let mut pools: Vec<(f64, f64, usize)> = Vec::new();
    for ((height, weight), offset) in wishes.iter().zip(&offsets) {
        let (mut level, mut weight, mut size) = (f64::from(height - offset), *weight, 1);
        while let Some((upper_level, upper_weight, upper_size)) = pools.pop_if(|upper| upper.0 > level) {
            level = (level * weight + upper_level * upper_weight) / (weight + upper_weight);
            (weight, size) = (weight + upper_weight, size + upper_size);
        }
        pools.push((level, weight, size));
    }
    let levels = pools.into_iter().flat_map(|(level, _, size)| std::iter::repeat_n(level.round() as i32, size));
    levels.zip(offsets).map(|(level, offset)| level + offset).collect()
}

/// Gives each unbranched chain one height, where its neighbours leave room.
fn straighten(vertices: &[Vertex], layers: &[Vec<usize>], heights: &mut [i32]) {
    let mut neighbours = vec![(None, None); vertices.len()];
    for pair in layers.iter().flat_map(|layer| layer.windows(2)) {
        (neighbours[pair[0]].1, neighbours[pair[1]].0) = (Some(pair[1]), Some(pair[0]));
    }
    let follower = |index: &usize| match vertices[*index].next[..] {
        [next] if vertices[next].previous.len() == 1 && vertices[next].is_node == vertices[*index].is_node => {
            Some(next)
        }
        _ => None,
    };
    let heads = layers
        .iter()
        .flatten()
        .filter(|index| vertices[**index].previous.iter().all(|(from, _)| follower(from).is_none()));
    for head in heads.clone().chain(heads) {
        let chain: Vec<usize> = std::iter::successors(Some(*head), follower).collect();
        let above = chain
            .iter()
            .filter_map(|index| {
                neighbours[*index].0.map(|upper| heights[upper] + separation(&vertices[upper], &vertices[*index]))
            })
            .max();
        let below = chain
            .iter()
            .filter_map(|index| {
                neighbours[*index].1.map(|lower| heights[lower] - separation(&vertices[*index], &vertices[lower]))
            })
            .min();
        let (least, most) = (above.unwrap_or(i32::MIN), below.unwrap_or(i32::MAX));
        if least <= most {
            let height = heights[*head].clamp(least, most);
            chain.iter().for_each(|index| heights[*index] = height);
        }
    }
}

fn remaining_lengths(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<usize> {
    let mut lengths = vec![0; vertices.len()];
    for &index in layers.iter().rev().flatten() {
        lengths[index] = vertices[index].next.iter().map(|next| lengths[*next] + 1).max().unwrap_or(0);
    }
    lengths
}

/// For each vertex, the last one before it that all ways to it pass through.
fn dominators(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut dominators: Vec<Option<usize>> = vec![None; vertices.len()];
    for &index in layers.iter().flatten() {
        let meet = |mut a: usize, mut b: usize| {
            while a != b {
                if vertices[a].column >= vertices[b].column { a = dominators[a]? } else { b = dominators[b]? }
            }
            Some(a)
        };
        // A source apart from the start, such as the global actions, has no say.
        dominators[index] = vertices[index]
            .previous
            .iter()
            .map(|(from, _)| *from)
            .reduce(|a, b| meet(a, b).unwrap_or(if dominators[a].is_some() { a } else { b }));
    }
    dominators
}
