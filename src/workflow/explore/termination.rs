//! Showing that a case can come to an end whatever its data are.
//!
//! A move that is enabled for only some values is no exit for the others. So the values that can reach an end are
//! computed backwards for each state, and a loop counts as an exit if each round decreases a [`Measure`].

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::measure::Measure;
use super::observations::{GuardedMove, covers, is_covered};
use super::space::MAX_PATHS;
use super::{Relation, Search, State};
use crate::machine::search::StateId;
use crate::script::Value;
use crate::solver::{Atom, Store, remainder};
use crate::workflow::engine::Symbol;

/// States that are looked at value by value, and the moves between them.
const MAX_STATES: usize = 5_000;
const MAX_MOVES: usize = 50_000;
/// Of one state. More come only from unrolling a loop.
const MAX_REGIONS: usize = 12;
/// Measures that are tried one at a time.
const MAX_SINGLE_MEASURES: usize = 8;
const MAX_PARTS: usize = 16;

/// A move between two states whose cases are not all known to end.
pub struct Edge {
    pub to: StateId,
    /// `None` for the move to a wider state, which changes nothing.
    pub relation: Option<Relation>,
    pub data_after: Vec<(Symbol, Value)>,
}

struct Node {
    state: State,
    moves: Vec<Edge>,
    /// The values that are known to end.
    regions: Vec<Vec<Atom>>,
}

#[derive(Default)]
struct Proof {
    nodes: BTreeMap<StateId, Node>,
    /// For each node, the nodes and the indexes of the moves that lead to it.
    sources: FxHashMap<StateId, Vec<(StateId, usize)>>,
    /// Regions that have yet to be propagated back over those moves.
    pending: Vec<(StateId, Vec<Atom>)>,
}

impl Search<'_> {
    /// A state in which some cases may reach no goal, and the parts of states with such cases. `None` if all reach one.
    pub fn unfinished(&mut self, mut is_goal: Vec<bool>) -> Option<(StateId, Vec<(StateId, Store)>)> {
        let (graph, space) = (&self.bfs.graph, &self.space);
        graph.mark_backwards(&mut is_goal, |state, ends| match space.observed.guarded_moves.get(&state) {
            None => graph.successors(state).any(|to| ends[to as usize]),
            Some(guarded_moves) => {
                let ending = || guarded_moves.iter().filter(|guarded| guarded.to.is_none_or(|to| ends[to as usize]));
                ending().any(GuardedMove::is_total)
                    || (ending().next().is_some()
                        && covers(&space.stepper.packer.unpacked(graph.bytes(state)).store, ending()))
            }
        });
        let open: Vec<StateId> = graph.states().filter(|state| !is_goal[*state as usize]).collect();
        let last = *open.last()?;
        let Some(mut proof) = self.proof(&open, &is_goal) else { return Some((last, Vec::new())) };
        let mut may_unroll = false;
        while !proof.nodes.is_empty() && (self.options.on_progress)(self.bfs.graph.len()) {
            proof.propagate_back(may_unroll);
            let ending = proof.ending_by_measure();
            if ending.is_empty() && std::mem::replace(&mut may_unroll, true) {
                break;
            }
            for state in ending {
                proof.close(state);
            }
        }
        let partly = proof.nodes.iter().filter(|(_, node)| !node.regions.is_empty());
        let parts = partly.flat_map(|(state, node)| {
            let rest = remainder(&node.state.store, node.regions.iter().map(Vec::as_slice));
            rest.unwrap_or_default().into_iter().map(|part| (*state, part))
        });
        Some((*proof.nodes.keys().next_back()?, parts.take(MAX_PARTS).collect()))
    }

    fn proof(&mut self, open: &[StateId], ends: &[bool]) -> Option<Proof> {
        let (graph, mut proof, mut count) = (&self.bfs.graph, Proof::default(), 0);
        let (stepper, observed, mut actions) = (&mut self.space.stepper, &self.space.observed, Vec::new());
        for &from in open {
            let (state, mut moves) = (stepper.loaded(graph.bytes(from)), Vec::new());
            let successors: FxHashSet<StateId> = graph.successors(from).filter(|to| !ends[*to as usize]).collect();
            stepper.list_actions(&state, &mut actions);
            if graph.is_covered(from) {
                moves.extend(successors.iter().map(|to| Edge { to: *to, relation: None, data_after: Vec::new() }));
                actions.clear();
            }
            for action in &actions {
                stepper.oracle.path.reset();
                for _ in 0..MAX_PATHS {
                    let to = stepper.attempt(&state, *action).ok().and_then(|()| graph.find(&stepper.bytes));
                    if let Some(to) = to.filter(|to| successors.contains(to)) {
                        let relation = Some(stepper.oracle.path.relation(&stepper.projection));
                        moves.push(Edge { to, relation, data_after: stepper.next.case.data.clone() });
                    }
                    if !stepper.oracle.path.advance() {
                        break;
                    }
                }
            }
            count += moves.len();
            if count > MAX_MOVES || open.len() > MAX_STATES {
                return None;
            }
            for (index, edge) in moves.iter().enumerate() {
                proof.sources.entry(edge.to).or_default().push((from, index));
            }
            let guarded_moves = observed.guarded_moves.get(&from).into_iter().flatten();
            let ending = guarded_moves.filter(|it| it.to.is_none_or(|to| ends[to as usize]));
            let regions: Vec<Vec<Atom>> = ending.filter_map(|guarded| guarded.guard.clone()).collect();
            proof.pending.extend(regions.iter().map(|region| (from, region.clone())));
            proof.nodes.insert(from, Node { state, moves, regions });
        }
        Some(proof)
    }
}

impl Proof {
    /// All the cases of this state end.
    fn close(&mut self, state: StateId) {
        self.nodes.remove(&state);
        self.pending.retain(|(other, _)| *other != state);
        self.pending.push((state, Vec::new()));
    }

    /// Without `may_unroll`, only whole states are propagated, which is cheap.
    fn propagate_back(&mut self, may_unroll: bool) {
        let next = |pending: &[(StateId, Vec<Atom>)]| {
            let whole = pending.iter().position(|(_, region)| region.is_empty());
            whole.or((may_unroll && !pending.is_empty()).then_some(0))
        };
        while let Some(index) = next(&self.pending) {
            let (to, region) = self.pending.remove(index);
            for (from, index) in self.sources.get(&to).cloned().unwrap_or_default() {
                let has_room = |node: &&mut Node| region.is_empty() || node.regions.len() < MAX_REGIONS;
                let Some(node) = self.nodes.get_mut(&from).filter(has_room) else { continue };
                let store = &node.state.store;
                let before = match &node.moves[index].relation {
                    Some(relation) => relation.leading_to(&region).and_then(|edges| Relation::guard(&edges, store)),
                    None => Some(region.clone()),
                };
                let is_new = |before: &Vec<Atom>| {
                    store.with(before).is_some_and(|part| !is_covered(&part, node.regions.iter().map(Vec::as_slice)))
                };
                let Some(before) = before.filter(is_new) else { continue };
                node.regions.push(before.clone());
                if is_covered(store, node.regions.iter().map(Vec::as_slice)) {
                    self.close(from);
                } else {
                    self.pending.push((from, before));
                }
            }
        }
    }

    /// States from which a case can always either end or decrease one of some measures, without increasing any.
    fn ending_by_measure(&self) -> Vec<StateId> {
        let mut measures: Vec<Measure> = Vec::new();
        for node in self.nodes.values() {
            for edge in node.moves.iter().filter(|edge| self.nodes.contains_key(&edge.to)) {
                for measure in Measure::decreased_by(&node.state, edge) {
                    if !measures.contains(&measure) {
                        measures.push(measure);
                    }
                }
            }
        }
        let compatible = |order: &mut dyn Iterator<Item = &Measure>| {
            order.fold(Vec::new(), |mut set: Vec<Measure>, measure| {
                if !set.contains(&measure.opposite()) {
                    set.push(measure.clone());
                }
                set
            })
        };
        let mut sets = vec![compatible(&mut measures.iter()), compatible(&mut measures.iter().rev())];
        sets.extend(measures.iter().take(MAX_SINGLE_MEASURES).map(|measure| vec![measure.clone()]));
        sets.retain(|set| !set.is_empty());
        sets.iter().map(|set| self.ending_by(set)).find(|states| !states.is_empty()).unwrap_or_default()
    }

    fn ending_by(&self, measures: &[Measure]) -> Vec<StateId> {
        // For each state, its moves that increase no measure: the target, the guard, and whether one decreases.
        let mut allowed: BTreeMap<StateId, Vec<(StateId, Vec<Atom>, bool)>> = BTreeMap::new();
        for (state, node) in &self.nodes {
            let edges = node.moves.iter().filter(|edge| self.nodes.contains_key(&edge.to));
            let guards = edges.flat_map(|edge| {
                let guards = Measure::guards(measures, &node.state, edge);
                guards.into_iter().map(|(guard, decreases)| (edge.to, guard, decreases))
            });
            allowed.insert(*state, guards.collect());
        }
        let mut candidates: FxHashSet<StateId> = self.nodes.keys().copied().collect();
        loop {
            let mut ending: FxHashSet<StateId> = FxHashSet::default();
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                for (state, node) in self.nodes.iter().rev() {
                    let helps = |(to, _, decreases): &&(StateId, Vec<Atom>, bool)| {
                        ending.contains(to) || (*decreases && candidates.contains(to))
                    };
                    let guards = allowed[state].iter().filter(helps).map(|(_, guard, _)| guard);
                    let regions = guards.chain(&node.regions).map(Vec::as_slice);
                    if candidates.contains(state) && !ending.contains(state) && is_covered(&node.state.store, regions) {
                        has_grown = ending.insert(*state);
                    }
                }
            }
            if ending.len() == candidates.len() {
                return self.nodes.keys().copied().filter(|state| ending.contains(state)).collect();
            }
            candidates = ending;
        }
    }
}
