//! The states found so far, and the deliveries between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::*;

pub type NodeId = u32;

/// How many states that differ only in their constraints are tested for subsuming a new one.
const MAX_COMPARED: usize = 24;

#[derive(Default)]
pub struct Graph {
    pub tables: Tables,
    pub steps: Interner<Step>,
    /// The first is the one with no instance yet.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// By shape and numbers, the newest of the nodes that are linked by `previous_similar`.
    newest_similar: FxHashMap<(Id, Id), NodeId>,
}

#[derive(Default)]
pub struct Node {
    pub packed: Packed,
    pub flags: PathFlags,
    /// The last node and step of the shortest path here.
    pub parent: Option<(NodeId, Id)>,
    /// How many states of the same shape are on that path.
    pub iterations: u32,
    /// Some numbers on that path were replaced by ranges.
    pub is_widened: bool,
    pub edges: Range<u32>,
    pub previous_similar: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub step: Id,
    pub to: NodeId,
}

/// One branch of a delivery, with enough to repeat it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Step {
    pub sent: Move,
    pub choices: Vec<bool>,
    /// Which of [`super::model::Model::flight_choices`] follows.
    pub flight_choice: usize,
    pub is_handled: bool,
    /// With other answers it would have gone differently.
    pub depends_on_answers: bool,
    /// It has no inputs, choices or skipped conditions, so the name of its event is enough to repeat it.
    pub is_plain: bool,
}

/// The facts about the path to a state that a finding's severity depends on.
#[derive(Clone, Copy, Default)]
pub struct PathFlags {
    pub started_by: Option<u32>,
    pub has_duplicate: bool,
    pub has_answers: bool,
}

impl PathFlags {
    /// Whether a state reached with these flags shows every finding that it would with the other's.
    fn covers(self, other: PathFlags) -> bool {
        self.started_by == other.started_by
            && self.has_duplicate <= other.has_duplicate
            && self.has_answers <= other.has_answers
    }
}

impl Graph {
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    pub fn memory(&self) -> usize {
        let index = self.newest_similar.capacity() * size_of::<([Id; 2], NodeId, u32)>();
        let lists = self.nodes.capacity() * size_of::<Node>() + self.edges.capacity() * size_of::<Edge>();
        self.tables.memory() + self.steps.memory() + index + lists
    }

    /// A node that subsumes this state.
    pub fn covering(&self, packed: Packed, flags: PathFlags) -> Option<NodeId> {
        let newest = self.newest_similar.get(&(packed.shape, packed.numbers)).copied();
        let similar = std::iter::successors(newest, |it| self.node(*it).previous_similar);
        let similar = similar.filter(|it| self.node(*it).flags.covers(flags));
        let (stores, store_of) = (&self.tables.stores, |node: &NodeId| self.node(*node).packed.store);
        let same = similar.clone().find(|it| store_of(it) == packed.store);
        same.or_else(|| similar.take(MAX_COMPARED).find(|it| stores[store_of(it)].includes(&stores[packed.store])))
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        // The start looks like a deleted instance, but is not one.
        let key = (node.packed.shape, node.packed.numbers);
        let previous_similar = node.parent.and_then(|_| self.newest_similar.insert(key, id));
        self.nodes.push(Node { previous_similar, ..node });
        id
    }

    /// The node itself, and then those on the path back to the start.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |it| Some(self.node(*it).parent?.0))
    }

    /// Each node on the path, with the step that is taken from it.
    pub fn path_to(&self, node: NodeId) -> Vec<(NodeId, Id)> {
        let mut path: Vec<(NodeId, Id)> = self.ancestors(node).filter_map(|it| self.node(it).parent).collect();
        path.reverse();
        path
    }
}
