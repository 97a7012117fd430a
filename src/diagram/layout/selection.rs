//! Laying out some nodes among others that stay where they are.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::diagram::arrange::shifted;
use crate::diagram::place::CLEARANCE;
use crate::diagram::{Diagram, Edge, Node, Positions, Shape};

impl Diagram {
    /// New corners for the selected nodes of a routed diagram, and for no others. Keys that are not nodes are ignored.
    ///
    /// The first of them stays where it is, unless the group has to move up or down to be clear of the rest.
    pub fn lay_out_selection(&self, selection: impl IntoIterator<Item = Key>) -> Positions {
        let selection: FxHashSet<Key> = selection.into_iter().collect();
        let is_selected = |node: &Node| selection.contains(&node.key) && node.shape != Shape::Note;
        let (selected, others): (Vec<usize>, Vec<usize>) =
            (0..self.nodes.len()).partition(|index| is_selected(&self.nodes[*index]));
        let mut part = self.subdiagram(&selected);
        super::detail::arrange(&mut part, selected.len());

        let pairs = selected.iter().map(|index| self.nodes[*index].rect).zip(part.nodes.iter().map(|node| node.rect));
        let Some((old, new)) = pairs.min_by_key(|(_, new)| (new.left, new.top)) else { return Positions::default() };
        for node in &mut part.nodes {
            node.move_to(node.rect.corner() + old.corner() - new.corner());
        }
        let taken: Vec<Rect> = others.iter().map(|index| self.nodes[*index].bounds().grown(CLEARANCE / 2)).collect();
        shifted(&part.positions(), Point::new(0, nearest_clear_shift(&part.nodes, &taken)))
    }

    /// These nodes, and the edges between them.
    fn subdiagram(&self, selected: &[usize]) -> Diagram {
        let renumbered: FxHashMap<usize, usize> = selected.iter().copied().zip(0..).collect();
        let inner = |edge: &Edge| {
            let (from, to) = (*renumbered.get(&edge.from)?, *renumbered.get(&edge.to)?);
            Some(Edge { from, to, ..edge.clone() })
        };
        let nodes = selected.iter().map(|index| self.nodes[*index].clone()).collect();
        Diagram { nodes, edges: self.edges.iter().filter_map(inner).collect(), ..Diagram::default() }
    }
}

/// The smallest shift down, or up, that takes all of `nodes` clear of `taken`.
fn nearest_clear_shift(nodes: &[Node], taken: &[Rect]) -> i32 {
    let mut blocked = Vec::new();
    for rect in nodes.iter().map(Node::bounds) {
        let in_line = taken.iter().filter(|other| other.left < rect.right && rect.left < other.right);
        blocked.extend(in_line.map(|other| (other.top - rect.bottom, other.bottom - rect.top)));
    }
    let past = |mut blocked: Vec<(i32, i32)>| {
        blocked.sort_unstable();
        blocked.into_iter().fold(0, |shift, (from, to)| if from < shift { shift.max(to) } else { shift })
    };
    let up = past(blocked.iter().map(|(from, to)| (-to, -from)).collect());
    let down = past(blocked);
    if up < down { -up } else { down }
}
