//! The states found so far, and the deliveries between them.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::model::Move;
use super::snapshot::{Packed, Tables};
use super::table::{Id, Table};

pub type NodeId = u32;

/// Of the states that differ only in what is known of their variables, so many are asked whether they include a new one.
const MAX_COMPARED: usize = 24;

#[derive(Default)]
pub struct Graph {
    pub tables: Tables,
    pub steps: Table<Step>,
    /// The first is the one with no instance yet.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// By shape and numbers, the newest of the nodes that are linked by `older_alike`.
    newest_alike: FxHashMap<(Id, Id), NodeId>,
}

pub struct Node {
    pub packed: Packed,
    pub past: Past,
    /// The way here that is shortest, as a node and a step.
    pub parent: Option<(NodeId, Id)>,
    /// How many states of the same shape are on that way.
    pub laps: u32,
    /// Some numbers on that way were replaced by ranges.
    pub is_widened: bool,
    pub edges: Range<u32>,
    pub older_alike: Option<NodeId>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub step: Id,
    pub to: NodeId,
}

/// Enough to make a delivery again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub made: Move,
    pub choices: Vec<bool>,
    /// Which of [`super::model::Model::flight_choices`] follows.
    pub flight_choice: usize,
    pub is_handled: bool,
    /// With other answers it would have gone differently.
    pub hangs_on_answers: bool,
    /// The name of its event says all about it.
    pub is_plain: bool,
}

/// What a finding's severity depends on, of the way to a state.
#[derive(Clone, Copy, Default)]
pub struct Past {
    pub started_by: Option<u32>,
    pub has_duplicate: bool,
    pub has_answers: bool,
}

impl Past {
    /// Whether a state that was reached in this way shows all that it would when reached in the other.
    fn covers(self, other: Past) -> bool {
        self.started_by == other.started_by
            && self.has_duplicate <= other.has_duplicate
            && self.has_answers <= other.has_answers
    }
}

impl Graph {
    pub fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    pub fn edges_from(&self, node: NodeId) -> &[Edge] {
        let Range { start, end } = self.node(node).edges;
        &self.edges[start as usize..end as usize]
    }

    pub fn memory(&self) -> usize {
        let index = self.newest_alike.capacity() * size_of::<([Id; 2], NodeId, u32)>();
        let lists = self.nodes.capacity() * size_of::<Node>() + self.edges.capacity() * size_of::<Edge>();
        self.tables.memory() + self.steps.memory() + index + lists
    }

    /// A node that has all the runs of this state.
    pub fn covering(&self, packed: Packed, past: Past) -> Option<NodeId> {
        let newest = self.newest_alike.get(&(packed.shape, packed.numbers)).copied();
        let mut alike = std::iter::successors(newest, |it| self.node(*it).older_alike)
            .filter(|it| self.node(*it).past.covers(past));
        let (stores, store_of) = (&self.tables.stores, |node: &NodeId| self.node(*node).packed.store);
        let same = alike.clone().find(|it| store_of(it) == packed.store);
        same.or_else(|| {
            alike.by_ref().take(MAX_COMPARED).find(|it| stores[store_of(it)].includes(&stores[packed.store]))
        })
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        // The start looks like a deleted instance, but is not one.
        let key = (node.packed.shape, node.packed.numbers);
        let older_alike = node.parent.and_then(|_| self.newest_alike.insert(key, id));
        self.nodes.push(Node { older_alike, ..node });
        id
    }

    /// The node itself, and then those on the way back to the start.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |it| Some(self.node(*it).parent?.0))
    }

    /// Each node on the way, with the step that is taken from it.
    pub fn way_to(&self, node: NodeId) -> Vec<(NodeId, Id)> {
        let mut way: Vec<(NodeId, Id)> = self.lineage(node).filter_map(|it| self.node(it).parent).collect();
        way.reverse();
        way
    }
}
