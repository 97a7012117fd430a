//! The height of each node: the main line runs straight, branches fan out around it and come back to it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lines::Lines;
use super::{Vertex, places};

/// A long wire only has room kept for it, and passes on the height of its source.
pub fn heights(vertices: &[Vertex], layers: &[Vec<usize>]) -> Vec<i32> {
    let dominators = dominators(vertices, layers);
    let heads = heads(vertices, layers, &dominators);
    let mut lines = Lines::new(vertices, layers, &heads);
    let mut heights = vec![0; vertices.len()];
    for layer in layers {
        for &index in layer {
            let sources = || vertices[index].previous.iter().map(|(from, _)| heights[*from]);
            let (highest, lowest) = (sources().min().unwrap_or(0), sources().max().unwrap_or(0));
            heights[index] = match dominators[index] {
                _ if heads[index] != index => heights[heads[index]],
                Some(before) => heights[before].clamp(highest, lowest),
                None => highest,
            };
        }
        let starting: Vec<usize> =
            layer.iter().copied().filter(|index| heads[*index] == *index && vertices[*index].is_node).collect();
        let separated = separate(&lines, vertices, &starting, &heights);
        for (index, height) in starting.into_iter().zip(separated) {
            heights[index] = lines.fix(lines.line_of[index], height);
        }
    }
    heights
}

/// Where branches meet again the line must go on, and the middle one of a fan should leave straight.
fn weight(vertices: &[Vertex], index: usize) -> f64 {
    match vertices[index].previous[..] {
        [] if index > 0 => 1e-6,
        [(from, _)] => {
            let fan = &vertices[from].next;
            if fan.len() % 2 == 1 && fan[fan.len() / 2] == index { 1e6 } else { 1.0 }
        }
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

/// For each vertex, the first of the straight line that it lies on.
fn heads(vertices: &[Vertex], layers: &[Vec<usize>], dominators: &[Option<usize>]) -> Vec<usize> {
    let (lengths, places) = (remaining_lengths(vertices, layers), places(layers));
    let main_successors: Vec<_> = vertices.iter().map(|vertex| main_successor(vertex, vertices, &lengths)).collect();
    let mut heads: Vec<usize> = (0..vertices.len()).collect();
    for layer in layers {
        let links = layer.iter().flat_map(|to| vertices[*to].previous.iter().map(|(from, _)| (*from, *to)));
        let short: Vec<(usize, usize)> =
            links.clone().filter(|(from, to)| vertices[*from].is_node && vertices[*to].is_node).collect();
        // A long wire gives way to those between neighbours, or it would push their nodes to its other side.
        let cuts_across = |from: usize, to: usize| {
            short.iter().any(|(a, b)| (places[*a] < places[from]) != (places[*b] < places[to]))
        };
        let continues = |from: usize, to: usize| match dominators[to] {
            // The start keeps its line clear, even of a source that stands before its target.
            _ if from == 0 && vertices[from].next == [to] => true,
            _ if !vertices[to].is_node => !vertices[from].is_node && !cuts_across(from, to),
            Some(before) if before != from => heads[before] == heads[from],
            _ => main_successors[from] == Some(to) && vertices[heads[from]].is_node,
        };
        let mut links: Vec<(usize, usize)> = links.filter(|(from, to)| continues(*from, *to)).collect();
        links.sort_by_key(|&(from, to)| (!vertices[to].is_node, Reverse(lengths[to]), vertices[heads[from]].column));
        // From a place in the column before to a place in this one. No link may meet or cross an earlier one.
        let mut made: BTreeMap<usize, usize> = BTreeMap::new();
        for (from, to) in links {
            let (source, target) = (places[from], places[to]);
            if made.range(..=source).next_back().is_none_or(|(from, to)| *from < source && *to < target)
                && made.range(source..).next().is_none_or(|(_, to)| *to > target)
            {
                made.insert(source, target);
                heads[to] = heads[from];
            }
        }
    }
    heads
}

/// The longest way on from a choice keeps the line. The branches of a split are equals.
fn main_successor(vertex: &Vertex, vertices: &[Vertex], lengths: &[usize]) -> Option<usize> {
    let nodes = || vertex.next.iter().copied().filter(|to| vertices[*to].is_node);
    let longest = nodes().max_by_key(|to| lengths[*to])?;
    let has_equal = nodes().any(|to| to != longest && (vertex.is_split || lengths[to] == lengths[longest]));
    (!has_equal).then_some(longest)
}

/// The most nodes on a way from each vertex to an end.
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
        let sources = || vertices[index].previous.iter().map(|(from, _)| *from);
        follows_start[index] = index == 0 || sources().any(|from| follows_start[from]);
        // A source apart from the start, such as the global actions, is not counted.
        let counted = sources().filter(|from| follows_start[*from] == follows_start[index]);
        dominators[index] = counted.reduce(|a, b| meet(a, b).unwrap_or(a));
    }
    dominators
}
