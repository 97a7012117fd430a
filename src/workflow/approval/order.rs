//! Which nodes come before which, going by the wires that lead onward.

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::key::Key;
use crate::workflow::{Outcome, Part, Target, Workflow};

#[derive(Debug, Default)]
pub struct Order {
    graph: DiGraph<Key, ()>,
    by_key: FxHashMap<Key, NodeIndex>,
    by_target: FxHashMap<Target, NodeIndex>,
    /// For each node, when a depth-first walk from the start left it. A wire to a higher number closes a loop.
    left_at: Vec<usize>,
}

impl Order {
    pub fn of(workflow: &Workflow) -> Order {
        let mut order = Order::default();
        let start = order.graph.add_node(Key::START);
        for node in workflow.nodes() {
            let index = order.graph.add_node(node.key());
            order.by_key.insert(node.key(), index);
            if let Some(target) = Target::of(node) {
                order.by_target.entry(target).or_insert(index);
            }
        }
        order.add_wires(start, workflow.initial_actions.iter().flat_map(|action| action.outcomes()));
        for node in workflow.nodes() {
            let from = order.by_key[&node.key()];
            match node {
                Part::Step(step) => {
                    let going_on = workflow.actions_of(step).filter(|action| !action.finish);
                    order.add_wires(from, going_on.flat_map(|action| action.outcomes()));
                }
                Part::Split(split) => order.add_wires(from, split.branches.iter()),
                Part::Join(join) => order.add_wires(from, join.outcome.iter()),
                Part::Action(..) | Part::Outcome(..) => {}
            }
        }
        order.left_at = vec![0; order.graph.node_count()];
        let (mut walk, mut count) = (DfsPostOrder::empty(&order.graph), 0);
        for root in order.graph.node_indices() {
            walk.move_to(root);
            while let Some(node) = walk.next(&order.graph) {
                order.left_at[node.index()] = count;
                count += 1;
            }
        }
        order
    }

    fn add_wires<'a>(&mut self, from: NodeIndex, outcomes: impl Iterator<Item = &'a Outcome>) {
        for target in outcomes.filter(|outcome| !outcome.turns_back()).filter_map(Outcome::target) {
            if let Some(to) = self.by_target.get(&target) {
                self.graph.add_edge(from, *to, ());
            }
        }
    }

    /// The node that the engine finds by this id.
    pub fn key(&self, target: Target) -> Option<Key> {
        self.by_target.get(&target).map(|node| self.graph[*node])
    }

    /// Whether a wire between the two closes a loop.
    pub fn leads_back(&self, from: Key, to: Target) -> bool {
        let ends = self.by_key.get(&from).zip(self.by_target.get(&to));
        ends.is_some_and(|(from, to)| self.left_at[to.index()] > self.left_at[from.index()])
    }

    /// The nodes that its wires lead to.
    pub fn next(&self, node: Key) -> impl Iterator<Item = Key> {
        self.by_key.get(&node).into_iter().flat_map(|node| self.graph.neighbors(*node)).map(|next| self.graph[next])
    }

    pub fn is_entered(&self, node: Key) -> bool {
        let sources = |node: &NodeIndex| self.graph.neighbors_directed(*node, Direction::Incoming).count();
        self.by_key.get(&node).is_some_and(|node| sources(node) > 0)
    }

    /// The nodes that lead to this one without closing a loop, the earliest first.
    pub fn before(&self, node: Key) -> Vec<Key> {
        let (mut pending, mut seen) = (Vec::from_iter(self.by_key.get(&node).copied()), FxHashSet::default());
        while let Some(node) = pending.pop() {
            for source in self.graph.neighbors_directed(node, Direction::Incoming) {
                if self.left_at[source.index()] > self.left_at[node.index()] && seen.insert(source) {
                    pending.push(source);
                }
            }
        }
        let mut found = Vec::from_iter(seen);
        found.sort_by_key(|node| std::cmp::Reverse(self.left_at[node.index()]));
        found.into_iter().map(|node| self.graph[node]).collect()
    }
}
