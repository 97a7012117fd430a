//! Runs of vertices that are joined by straight wires, and the room that each leaves the others.

use std::collections::BTreeMap;

use super::Vertex;

const BETWEEN_NODES: i32 = 52;
const BESIDE_WIRE: i32 = 26;
const BETWEEN_WIRES: i32 = 14;

/// Lines are numbered so that each comes after all those above it.
pub struct Lines {
    /// By vertex.
    pub line_of: Vec<usize>,
    /// For each line, its neighbours on either side and the least distance to them.
    lower: Vec<Vec<(usize, i32)>>,
    upper: Vec<Vec<(usize, i32)>>,
    /// The heights that are still open to each line.
    least: Vec<i32>,
    most: Vec<i32>,
}

impl Lines {
    /// `heads` gives each vertex the first one of its line. Lines must not cross. `drops` says how far below its line each stands.
    pub fn new(vertices: &[Vertex], layers: &[Vec<usize>], heads: &[usize], drops: &[i32]) -> Lines {
        let neighbours = || layers.iter().flat_map(|layer| layer.array_windows().copied());
        let numbers = topological_numbers(heads.len(), neighbours().map(|pair| pair.map(|vertex| heads[vertex])));
        let line_of: Vec<usize> = heads.iter().map(|head| numbers[*head]).collect();
        let (mut lower, mut upper) = (vec![Vec::new(); heads.len()], vec![Vec::new(); heads.len()]);
        for [above, below] in neighbours() {
            let distance = separation(&vertices[above], &vertices[below]) + drops[above] - drops[below];
            lower[line_of[above]].push((line_of[below], distance));
            upper[line_of[below]].push((line_of[above], distance));
        }
        Lines { line_of, lower, upper, least: vec![i32::MIN; heads.len()], most: vec![i32::MAX; heads.len()] }
    }

    /// How far apart two lines must be for all that will stand between them. `None` if a fixed line parts them.
    pub fn distance(&self, from: usize, to: usize) -> Option<i32> {
        let mut frontier = BTreeMap::from([(from, 0)]);
        while let Some((line, distance)) = frontier.pop_first() {
            if line == to {
                return Some(distance);
            }
            let is_open = |next: usize| next == to || (next < to && self.least[next] != self.most[next]);
            for &(next, gap) in self.lower[line].iter().filter(|(next, _)| is_open(*next)) {
                let known = frontier.entry(next).or_insert(0);
                *known = (*known).max(distance + gap);
            }
        }
        None
    }

    /// Fixes a line as near to `wanted` as leaves room for all the others, and returns its height.
    pub fn fix(&mut self, line: usize, wanted: i32) -> i32 {
        let height = wanted.max(self.least[line]).min(self.most[line]);
        let mut frontier = BTreeMap::from([(line, height)]);
        while let Some((line, least)) = frontier.pop_first() {
            if least > self.least[line] {
                self.least[line] = least;
                for &(next, gap) in &self.lower[line] {
                    frontier.entry(next).and_modify(|known| *known = (*known).max(least + gap)).or_insert(least + gap);
                }
            }
        }
        frontier.insert(line, height);
        while let Some((line, most)) = frontier.pop_last() {
            if most < self.most[line] {
                self.most[line] = most;
                for &(next, gap) in &self.upper[line] {
                    frontier.entry(next).and_modify(|known| *known = (*known).min(most - gap)).or_insert(most - gap);
                }
            }
        }
        height
    }
}

fn separation(upper: &Vertex, lower: &Vertex) -> i32 {
    let nodes = usize::from(upper.is_node) + usize::from(lower.is_node);
    upper.below + lower.above + [BETWEEN_WIRES, BESIDE_WIRE, BETWEEN_NODES][nodes]
}

/// Numbers `count` vertices so that the first of every pair has the lower number.
fn topological_numbers(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let (mut lower, mut waiting) = (vec![Vec::new(); count], vec![0; count]);
    for [above, below] in pairs {
        lower[above].push(below);
        waiting[below] += 1;
    }
    let mut ready: Vec<usize> = (0..count).filter(|index| waiting[*index] == 0).collect();
    let mut numbers = vec![0; count];
    for number in 0..count {
        let Some(index) = ready.pop() else { break };
        numbers[index] = number;
        for &below in &lower[index] {
            waiting[below] -= 1;
            if waiting[below] == 0 {
                ready.push(below);
            }
        }
    }
    numbers
}
