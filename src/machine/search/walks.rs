//! Reachability, paths and strongly connected components in the graph of a search.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Graph, MoveKind, StateId, StateKind};

impl Graph {
    /// Marks each state that `accepts` accepts, given those marked so far, up to a fixed point.
    /// Most moves lead to later states, so sweeping backwards takes few passes and needs no reversed graph.
    pub fn mark_backwards(&self, marked: &mut [bool], mut accepts: impl FnMut(StateId, &[bool]) -> bool) {
        let mut pending: Vec<StateId> = self.states().rev().filter(|state| !marked[*state as usize]).collect();
        let mut before = usize::MAX;
        while pending.len() < before {
            before = pending.len();
            pending.retain(|&state| {
                marked[state as usize] = accepts(state, marked);
                !marked[state as usize]
            });
        }
    }

    /// For each state, whether a goal is reachable from it.
    pub fn can_reach(&self, is_goal: impl Fn(StateId) -> bool) -> Vec<bool> {
        let mut marked: Vec<bool> = self.states().map(is_goal).collect();
        self.mark_backwards(&mut marked, |state, marked| self.successors(state).any(|next| marked[next as usize]));
        marked
    }

    /// A path from the start to a goal that users can force, whatever the answers to unevaluated conditions are.
    pub fn forced_path(&self, goals: &[StateId]) -> Option<Vec<StateId>> {
        let mut marked = vec![false; self.len()];
        for goal in goals {
            marked[*goal as usize] = true;
        }
        self.mark_backwards(&mut marked, |state, marked| {
            let moves: Vec<(StateId, MoveKind)> = self.all_moves(state).collect();
            let is_forced = |set: &[(StateId, MoveKind)]| {
                set[0].1 != MoveKind::May && set.iter().all(|(to, _)| marked[*to as usize])
            };
            !self.is_covered(state) && moves.chunk_by(|_, next| next.1 == MoveKind::OrElse).any(is_forced)
        });
        let may_take = |to: StateId, kind| marked[to as usize] && kind != MoveKind::May;
        if marked[0] { self.shortest_path(0, |state| goals.contains(&state), may_take) } else { None }
    }

    /// The path with the fewest events from `from` to a goal, by moves that `may_take`. Both ends are included.
    pub fn shortest_path(
        &self,
        from: StateId,
        is_goal: impl Fn(StateId) -> bool,
        may_take: impl Fn(StateId, MoveKind) -> bool,
    ) -> Option<Vec<StateId>> {
        let mut came_from: FxHashMap<StateId, StateId> = [(from, from)].into_iter().collect();
        let (mut stable, mut intermediate) = (VecDeque::from([from]), VecDeque::new());
        while let Some(state) = intermediate.pop_front().or_else(|| stable.pop_front()) {
            if is_goal(state) {
                let mut path: Vec<StateId> =
                    std::iter::successors(Some(state), |at| (*at != from).then(|| came_from[at])).collect();
                path.reverse();
                return Some(path);
            }
            for (to, _) in self.all_moves(state).filter(|(to, kind)| !self.is_covered(state) && may_take(*to, *kind)) {
                came_from.entry(to).or_insert_with(|| {
                    if self.kind(to) == StateKind::Intermediate { &mut intermediate } else { &mut stable }
                        .push_back(to);
                    state
                });
            }
        }
        None
    }

    /// The path by which the search first reached `state`.
    pub fn discovery_path(&self, state: StateId) -> Vec<StateId> {
        let mut path: Vec<StateId> = [state].into_iter().chain(self.ancestors(state)).collect();
        path.reverse();
        path
    }

    /// The strongly connected components among the states `inside`, by moves that `may_take`, each sorted.
    /// This is Tarjan's algorithm, without recursion.
    pub fn components(
        &self,
        inside: impl Fn(StateId) -> bool,
        may_take: impl Fn(MoveKind) -> bool,
    ) -> Vec<Vec<StateId>> {
        const FINISHED: usize = usize::MAX;
        // For each state seen, its position on the stack.
        let mut positions: FxHashMap<StateId, usize> = FxHashMap::default();
        let (mut stack, mut components) = (Vec::new(), Vec::new());
        for root in self.states().filter(|state| inside(*state)) {
            let mut path = Vec::new();
            let mut entering = (!positions.contains_key(&root)).then_some(root);
            loop {
                if let Some(state) = entering.take() {
                    positions.insert(state, stack.len());
                    path.push((stack.len(), stack.len(), self.moves(state)));
                    stack.push(state);
                }
                let Some((position, lowest, moves)) = path.last_mut() else { break };
                match moves.find(|(to, kind)| inside(*to) && may_take(*kind)).map(|(to, _)| (to, positions.get(&to))) {
                    Some((to, None)) => entering = Some(to),
                    Some((_, Some(seen))) => *lowest = (*lowest).min(*seen),
                    None => {
                        let (position, lowest) = (*position, *lowest);
                        path.pop();
                        if let Some((_, outer, _)) = path.last_mut() {
                            *outer = lowest.min(*outer);
                        }
                        if lowest == position {
                            let mut component = stack.split_off(position);
                            positions.extend(component.iter().map(|state| (*state, FINISHED)));
                            component.sort_unstable();
                            components.push(component);
                        }
                    }
                }
            }
        }
        components
    }

    /// The components among the states `inside` from which no move leads to another state inside.
    pub fn bottom_components(&self, inside: impl Fn(StateId) -> bool) -> Vec<Vec<StateId>> {
        let mut components = self.components(&inside, |_| true);
        components.retain(|component| {
            let mut targets = component.iter().flat_map(|state| self.successors(*state));
            targets.all(|to| !inside(to) || component.binary_search(&to).is_ok())
        });
        components
    }

    /// The cycles in which postponed moves would never be made. Ending the case does not make them, so it is no exit.
    pub(super) fn starved_components(&self) -> Vec<Vec<StateId>> {
        if !self.states().any(|state| self.is_partial(state)) {
            return Vec::new();
        }
        let reaches_stable = self.can_reach(|state| self.kind(state) == StateKind::Stable);
        let reaches_full = self.can_reach(|state| self.kind(state) == StateKind::Stable && self.is_full(state));
        self.bottom_components(|state| reaches_stable[state as usize] && !reaches_full[state as usize])
    }
}
