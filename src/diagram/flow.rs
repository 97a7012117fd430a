//! Following the wires of a routed diagram: what comes before a node, and what after.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagram, Edge, Shape};
use crate::base::key::Key;

impl Diagram {
    pub fn forward_from(&self, node: usize) -> impl Iterator<Item = &Edge> + Clone {
        self.edges[self.edges_from(node)].iter().filter(|edge| !edge.is_back)
    }

    pub fn forward_into(&self, node: usize) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.to == node && !edge.is_back)
    }

    /// The cards that a case can be sent back to from `node`, nearest first.
    ///
    /// None lies in a parallel block that `node` is outside of, or outside one that it is in: either would leave a branch
    /// running twice, or a join waiting for ever.
    pub fn earlier_cards(&self, node: usize) -> Vec<usize> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        self.edges.iter().filter(|edge| !edge.is_back).for_each(|edge| sources[edge.to].push(edge.from));
        let (mut seen, mut cards) = (FxHashSet::from_iter([node]), Vec::new());
        let mut pending = VecDeque::from([(node, 0_usize)]);
        while let Some((at, depth)) = pending.pop_front() {
            for &source in sources[at].iter().filter(|source| seen.insert(**source)) {
                let it = &self.nodes[source];
                let depth = match it.shape {
                    _ if [Key::START, Key::ANYWHERE].contains(&it.key) => None,
                    Shape::Join => Some(depth + 1),
                    Shape::Split => depth.checked_sub(1),
                    _ => Some(depth),
                };
                cards.extend((depth == Some(0) && !it.is_bar()).then_some(source));
                pending.extend(depth.map(|depth| (source, depth)));
            }
        }
        cards
    }

    /// The join at which the first branch of a split that reaches one arrives.
    pub fn join_of(&self, split: usize) -> Option<usize> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![(split, 0_usize)]);
        while let Some((at, depth)) = pending.pop() {
            for Edge { to, .. } in self.forward_from(at).filter(|edge| seen.insert(edge.to)) {
                pending.push(match self.nodes[*to].shape {
                    Shape::Join if depth == 0 => return Some(*to),
                    Shape::Join => (*to, depth - 1),
                    Shape::Split => (*to, depth + 1),
                    _ => (*to, depth),
                });
            }
        }
        None
    }

    /// For each wire into the `doomed` nodes from which only one way leads on out of them, the wire of that way.
    pub fn bridges(&self, doomed: &FxHashSet<usize>) -> Vec<(&Edge, &Edge)> {
        let mut known: FxHashMap<usize, Option<&Edge>> = FxHashMap::default();
        let entering =
            self.edges.iter().filter(|it| !it.is_back && doomed.contains(&it.to) && !doomed.contains(&it.from));
        entering
            .filter_map(|edge| {
                Some((edge, (*known.entry(edge.to).or_insert_with(|| self.sole_exit(edge.to, doomed)))?))
            })
            .collect()
    }

    fn sole_exit(&self, node: usize, doomed: &FxHashSet<usize>) -> Option<&Edge> {
        let (mut seen, mut pending, mut exit) = (FxHashSet::from_iter([node]), vec![node], None);
        while let Some(at) = pending.pop() {
            for edge in self.forward_from(at) {
                if doomed.contains(&edge.to) {
                    pending.extend(seen.insert(edge.to).then_some(edge.to));
                } else if exit.get_or_insert(edge).to != edge.to {
                    return None;
                }
            }
        }
        exit
    }
}
