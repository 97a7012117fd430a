//! Following the wires of a routed diagram: the nodes before a node, and after it.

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
        for edge in self.edges.iter().filter(|edge| !edge.is_back) {
            sources[edge.to].push(edge.from);
        }
        let (mut seen, mut cards) = (FxHashSet::from_iter([node]), Vec::new());
        let mut pending = VecDeque::from([(node, 0_usize)]);
        while let Some((at, depth)) = pending.pop_front() {
            for &source in sources[at].iter().filter(|source| seen.insert(**source)) {
                let node = &self.nodes[source];
                let depth = match node.shape {
                    _ if [Key::START, Key::ANYWHERE].contains(&node.key) => continue,
                    Shape::Split if depth == 0 => continue,
                    Shape::Split => depth - 1,
                    Shape::Join => depth + 1,
                    _ => depth,
                };
                if depth == 0 && !node.is_bar() {
                    cards.push(source);
                }
                pending.push_back((source, depth));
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

    /// Pairs each wire into the `deleted` nodes with a wire out of them, if all ways on from it reach the same node.
    pub fn bypasses(&self, deleted: &FxHashSet<usize>) -> Vec<(&Edge, &Edge)> {
        let mut known: FxHashMap<usize, Option<&Edge>> = FxHashMap::default();
        let enters = |edge: &&Edge| !edge.is_back && deleted.contains(&edge.to) && !deleted.contains(&edge.from);
        let mut exit_from = |node| *known.entry(node).or_insert_with(|| self.sole_exit(node, deleted));
        self.edges.iter().filter(enters).filter_map(|edge| Some((edge, exit_from(edge.to)?))).collect()
    }

    fn sole_exit(&self, node: usize, deleted: &FxHashSet<usize>) -> Option<&Edge> {
        let (mut seen, mut pending, mut exit) = (FxHashSet::from_iter([node]), vec![node], None);
        while let Some(at) = pending.pop() {
            for edge in self.forward_from(at) {
                if !deleted.contains(&edge.to) {
                    if exit.get_or_insert(edge).to != edge.to {
                        return None;
                    }
                } else if seen.insert(edge.to) {
                    pending.push(edge.to);
                }
            }
        }
        exit
    }
}
