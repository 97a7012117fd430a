//! The height of each vertex: the main line runs straight, branches fan out around it and come back to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lines::Lines;
use super::{Vertex, places};

/// What the heights depend on, apart from sizes.
pub struct Skeleton {
    /// For each vertex, the most nodes on a way from it to an end.
    lengths: Vec<usize>,
    pub dominators: Vec<Option<usize>>,
    /// For each vertex, the first of the straight line that it lies on, and the one before it on that line.
    pub heads: Vec<usize>,
    before: Vec<Option<usize>>,
}

impl Skeleton {
    /// With each vertex on a line of its own.
    pub fn new(vertices: &[Vertex], layers: &[Vec<usize>]) -> Skeleton {
        Skeleton {
            lengths: remaining_lengths(vertices, layers),
            dominators: dominators(vertices, layers),
            heads: (0..vertices.len()).collect(),
            before: vec![None; vertices.len()],
        }
    }

    /// The longest way on keeps the line: of two equals the first, of more the middle one. All branches of a split are
    /// equals, and an even number of them lie on both sides of the line.
    pub fn main_way(&self, vertex: &Vertex, mut ways: Vec<usize>) -> Option<usize> {
        let longest = ways.iter().map(|to| self.lengths[*to]).max()?;
        ways.retain(|to| vertex.is_split || self.lengths[*to] == longest);
        (!vertex.is_split || ways.len() % 2 == 1).then(|| ways[(ways.len() - 1) / 2])
    }

    /// Joins vertices into lines along the links for which `continues` holds, as far as no two lines meet or cross.
    pub fn line_up(
        &mut self,
        vertices: &[Vertex],
        layers: &[Vec<usize>],
        continues: impl Fn(&Skeleton, usize, usize) -> bool,
    ) {
        let places = places(layers);
        for layer in layers {
            let links = layer.iter().flat_map(|to| vertices[*to].sources().map(|from| (from, *to)));
            let mut links: Vec<(usize, usize)> = links.filter(|(from, to)| continues(self, *from, *to)).collect();
            links.sort_by_key(|&(from, to)| {
                let is_passing = !vertices[from].is_node && !vertices[to].is_node;
                (is_passing, Reverse(self.lengths[to]), vertices[self.heads[from]].column)
            });
            // From a place in the column before to a place in this one.
            let mut made: BTreeMap<usize, usize> = BTreeMap::new();
            for (from, to) in links {
                let (source, target) = (places[from], places[to]);
                if made.range(..=source).next_back().is_none_or(|(from, to)| *from < source && *to < target)
                    && made.range(source..).next().is_none_or(|(_, to)| *to > target)
                {
                    made.insert(source, target);
                    (self.heads[to], self.before[to]) = (self.heads[from], Some(from));
                }
            }
        }
    }

    /// `level(from, to, height)` is a height for `to` at which its wire is straight, if `from` is at `height`.
    /// It should be as near to 0 as it can.
    pub fn heights(
        &self,
        vertices: &[Vertex],
        layers: &[Vec<usize>],
        level: impl Fn(usize, usize, i32) -> i32,
    ) -> Vec<i32> {
        let heads = &self.heads;
        let (mut drops, mut has_node) = (vec![0; vertices.len()], vec![false; vertices.len()]);
        for &index in layers.iter().flatten() {
            drops[index] = self.before[index].map_or(0, |from| level(from, index, drops[from]));
            has_node[heads[index]] |= vertices[index].is_node;
        }
        let mut lines = Lines::new(vertices, layers, heads, &drops);
        let mut heights = vec![0; vertices.len()];
        for layer in layers {
            for &index in layer {
                let sources = vertices[index].sources().map(|from| heights[from] + level(from, index, 0));
                let (highest, lowest) = (sources.clone().min().unwrap_or(0), sources.max().unwrap_or(0));
                heights[index] = match self.dominators[index] {
                    _ if heads[index] != index => heights[heads[index]] + drops[index],
                    Some(before) => heights[before].clamp(highest, lowest),
                    None => highest,
                };
            }
            let starting: Vec<usize> = layer.iter().copied().filter(|index| has_node[*index]).collect();
            let separated = separate(&lines, vertices, &starting, &heights);
            for (index, height) in starting.into_iter().zip(separated) {
                heights[index] = lines.fix(lines.line_of[index], height);
            }
        }
        // Lines of wire alone have had room kept, and now close up to the nodes.
        for &index in layers.iter().flatten().filter(|index| !has_node[heads[**index]]) {
            heights[index] = if heads[index] == index {
                let near = vertices[index].anchor.or(vertices[index].sources().next());
                lines.fix(lines.line_of[index], near.map_or(0, |near| heights[near]))
            } else {
                heights[heads[index]] + drops[index]
            };
        }
        heights
    }
}

/// Where branches meet again the line must go on, and a source apart from the start gives way to all.
fn weight(vertices: &[Vertex], index: usize) -> f64 {
    match vertices[index].previous.len() {
        0 if index > 0 => 1e-6,
        1 => 1.0,
        _ => 1e3,
    }
}

/// The heights nearest to those `wanted` that keep the `starting` vertices apart, by pooling neighbours that collide.
fn separate(lines: &Lines, vertices: &[Vertex], starting: &[usize], wanted: &[i32]) -> Vec<i32> {
    let mut heights = Vec::new();
    let distance = |[upper, lower]: &[usize; 2]| lines.distance(lines.line_of[*upper], lines.line_of[*lower]);
    let distances: Vec<Option<i32>> = starting.array_windows().map(distance).collect();
    for gaps in distances.split(Option::is_none) {
        let offsets = [0].into_iter().chain(gaps.iter().flatten().scan(0, |offset, gap| {
            *offset += gap;
            Some(*offset)
        }));
        let mut pools: Vec<(f64, f64, usize)> = Vec::new();
        for (&index, offset) in starting[heights.len()..].iter().zip(offsets.clone()) {
            let (mut level, mut weight, mut size) = (f64::from(wanted[index] - offset), weight(vertices, index), 1);
            while let Some((upper_level, upper_weight, upper_size)) = pools.pop_if(|upper| upper.0 > level) {
                level = (level * weight + upper_level * upper_weight) / (weight + upper_weight);
                (weight, size) = (weight + upper_weight, size + upper_size);
            }
            pools.push((level, weight, size));
        }
        let levels = pools.into_iter().flat_map(|(level, _, size)| std::iter::repeat_n(level.round() as i32, size));
        heights.extend(levels.zip(offsets).map(|(level, offset)| level + offset));
    }
    heights
}

fn remaining_lengths(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<usize> {
    let mut lengths = vec![0; vertices.len()];
    for &index in layers.iter().rev().flatten() {
        let Vertex { next, is_node, .. } = &vertices[index];
        lengths[index] = usize::from(*is_node) + next.iter().map(|next| lengths[*next]).max().unwrap_or(0);
    }
    lengths
}

/// For each vertex, the last one before it that all ways to it pass through.
fn dominators(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut dominators: Vec<Option<usize>> = vec![None; vertices.len()];
    let mut follows_start = vec![false; vertices.len()];
    for &index in layers.iter().flatten() {
        let meet = |mut a: usize, mut b: usize| {
            while a != b {
                if vertices[a].column >= vertices[b].column { a = dominators[a]? } else { b = dominators[b]? }
            }
            Some(a)
        };
        let sources = || vertices[index].sources();
        follows_start[index] = index == 0 || sources().any(|from| follows_start[from]);
        // A source apart from the start, such as the global actions, is not counted.
        let counted = sources().filter(|from| follows_start[*from] == follows_start[index]);
        dominators[index] = counted.reduce(|a, b| meet(a, b).unwrap_or(a));
    }
    dominators
}
