//! Liveness: the joins, records and data that a run can still need from each step, going by the wires alone.

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{DfsPostOrder, EdgeRef};
use rustc_hash::FxHashMap;

use super::{Model, Place, Resource, Var};
use crate::workflow::engine::{Destination, JoinIndex, Program, SplitIndex, StepIndex};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum LiveItem {
    /// A branch can arrive at the join.
    Join(JoinIndex),
    /// This step, which feeds a join, can be current.
    Feeder(StepIndex),
    /// A join can see the closed record of this branch of a split, before the split opens it again.
    Closed(StepIndex),
    /// The datum can be read before it is overwritten.
    Read(Var),
    /// MostRecentOwner can look at these steps.
    Recent(Vec<StepIndex>),
}

/// The number of each item, and for each step the numbers of its live items.
pub fn liveness(model: &Model) -> (FxHashMap<LiveItem, usize>, Vec<FixedBitSet>) {
    let program = &model.program;
    let (steps, splits) = (program.steps.len(), program.splits.len());
    let gateways = (0..splits).map(Place::Split).chain((0..program.joins.len()).map(Place::Join));
    // `None` stands for the global actions, which every place leads to.
    let places: Vec<Option<Place>> = (0..steps).map(Place::Step).chain(gateways).map(Some).chain([None]).collect();
    let node = |place: Option<Place>| {
        NodeIndex::new(match place {
            Some(Place::Step(step)) => step,
            Some(Place::Split(split)) => steps + split,
            Some(Place::Join(join)) => steps + splits + join,
            None => places.len() - 1,
        })
    };

    let (mut numbers, mut sets) = (FxHashMap::default(), Vec::<FixedBitSet>::new());
    let mut number = |item| {
        let fresh = numbers.len();
        *numbers.entry(item).or_insert(fresh)
    };
    // Each edge has the items that are overwritten along it.
    let mut graph = DiGraph::<(), FixedBitSet>::new();
    for &place in &places {
        graph.add_node(());
        sets.push(items_at(model, place).into_iter().map(&mut number).collect());
    }
    for branch in (0..splits).flat_map(|split| branches(program, split)) {
        for join in &program.steps[branch].feeds {
            sets[node(Some(Place::Join(*join))).index()].grow_and_insert(number(LiveItem::Closed(branch)));
        }
    }
    for &from in places.iter().flatten() {
        let overwritten = if let Place::Step(step) = from { overwrites(model, step) } else { FxHashMap::default() };
        let renewed = if let Place::Split(split) = from { renewed_by(model, split) } else { Vec::new() };
        let renewed: FixedBitSet = renewed.iter().filter_map(|item| numbers.get(item)).copied().collect();
        for to in model.wiring.next(from) {
            let data = overwritten.get(to).into_iter().flatten().filter_map(|var| numbers.get(&LiveItem::Read(*var)));
            let mut items = renewed.clone();
            items.extend(data.copied());
            graph.add_edge(node(Some(from)), node(Some(*to)), items);
        }
        graph.add_edge(node(Some(from)), node(None), FixedBitSet::new());
    }
    for to in Place::after(program, &program.global_actions) {
        graph.add_edge(node(None), node(Some(to)), FixedBitSet::new());
    }
    propagate(&graph, &mut sets);
    sets.truncate(steps);
    (numbers, sets)
}

/// The items that a place, or with `None` the global actions, needs itself.
fn items_at(model: &Model, place: Option<Place>) -> Vec<LiveItem> {
    let footprints = model.footprints();
    let Some(footprint) = place.map_or(Some(&footprints.global), |place| footprints.at(place)) else {
        return Vec::new();
    };
    let own = match place {
        Some(Place::Step(step)) if !model.program.steps[step].feeds.is_empty() => Some(LiveItem::Feeder(step)),
        Some(Place::Join(join)) => Some(LiveItem::Join(join)),
        _ => None,
    };
    let read = |read: &Resource| if let Resource::Data(var) = read { Some(LiveItem::Read(*var)) } else { None };
    let recent = footprint.recent.iter().cloned().map(LiveItem::Recent);
    footprint.reads.iter().filter_map(read).chain(recent).chain(own).collect()
}

/// Adds to each node's set those of its successors, less the edge's own, up to a fixed point.
fn propagate(graph: &DiGraph<(), FixedBitSet>, sets: &mut [FixedBitSet]) {
    // In post-order, one pass is enough for a graph without cycles.
    let (mut walk, mut order) = (DfsPostOrder::empty(graph), Vec::new());
    for root in graph.node_indices() {
        walk.move_to(root);
        order.extend(std::iter::from_fn(|| walk.next(graph)));
    }
    let (mut has_grown, mut later) = (true, FixedBitSet::new());
    while std::mem::take(&mut has_grown) {
        for edge in order.iter().flat_map(|node| graph.edges(*node)) {
            later.clone_from(&sets[edge.target().index()]);
            later.difference_with(edge.weight());
            has_grown |= !later.is_subset(&sets[edge.source().index()]);
            sets[edge.source().index()].union_with(&later);
        }
    }
}

fn branches(program: &Program, split: SplitIndex) -> impl Iterator<Item = StepIndex> {
    program.splits[split].branches.iter().filter_map(|branch| match program.outcomes[*branch].destination {
        Destination::Step(step) => Some(step),
        _ => None,
    })
}

/// A split runs the pre-functions of all its results and opens all its branches before any of them acts.
fn renewed_by(model: &Model, split: SplitIndex) -> Vec<LiveItem> {
    let program = &model.program;
    let functions = program.splits[split].branches.iter().flat_map(|branch| &program.outcomes[*branch].pre_functions);
    let data = functions.flat_map(|call| &model.data.uses[*call].overwrites).map(|var| LiveItem::Read(*var));
    data.chain(branches(program, split).map(LiveItem::Closed)).collect()
}

/// For each place that the step leads to, the case data that every result leading there sets.
fn overwrites(model: &Model, step: StepIndex) -> FxHashMap<Place, Vec<Var>> {
    let (program, mut by_place) = (&model.program, FxHashMap::<Place, Vec<Var>>::default());
    for action in program.actions_of(step) {
        for outcome in action.outcomes().map(|outcome| &program.outcomes[outcome]) {
            let Some(place) = Place::of(outcome.destination) else { continue };
            let mut lists = vec![&program.steps[step].post_functions, &action.pre_functions, &outcome.pre_functions];
            // A join is tested before the functions that follow the move.
            if !matches!(place, Place::Join(_)) {
                lists.extend([&outcome.post_functions, &action.post_functions]);
            }
            let set = lists.into_iter().flatten().flat_map(|call| &model.data.uses[*call].overwrites);
            let set: Vec<Var> = set.copied().collect();
            by_place.entry(place).and_modify(|known| known.retain(|var| set.contains(var))).or_insert(set);
        }
    }
    by_place
}
