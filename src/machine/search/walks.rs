//! Questions about the graph that a search has made.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Graph, Kind, Link, StateId};

impl Graph {
    /// Adds to `marked` each state that `joins` accepts, given those marked so far, until there is no more.
    /// Most moves lead to later states, so sweeping backwards settles in a few passes and needs no reversed graph.
    pub fn spread(&self, marked: &mut [bool], mut joins: impl FnMut(StateId, &[bool]) -> bool) {
        let mut pending: Vec<StateId> = self.states().rev().filter(|state| !marked[*state as usize]).collect();
        loop {
            let before = pending.len();
            pending.retain(|&state| {
                marked[state as usize] = joins(state, marked);
                !marked[state as usize]
            });
            if pending.len() == before {
                return;
            }
        }
    }

    /// For each state, whether some way leads from it to a goal.
    pub fn can_reach(&self, is_goal: impl Fn(StateId) -> bool) -> Vec<bool> {
        let mut marked: Vec<bool> = self.states().map(is_goal).collect();
        self.spread(&mut marked, |state, marked| self.successors(state).any(|next| marked[next as usize]));
        marked
    }

    /// A way from the start to a goal that users can force, whatever conditions that cannot be evaluated say.
    pub fn sure_way(&self, goals: &[StateId]) -> Option<Vec<StateId>> {
        let mut marked = vec![false; self.len()];
        goals.iter().for_each(|goal| marked[*goal as usize] = true);
        self.spread(&mut marked, |state, marked| {
            let moves: Vec<(StateId, Link)> = self.all_moves(state).collect();
            !self.is_covered(state)
                && moves
                    .chunk_by(|_, next| next.1 == Link::OrElse)
                    .any(|set| set[0].1 != Link::Gamble && set.iter().all(|(to, _)| marked[*to as usize]))
        });
        marked[0].then(|| {
            self.way(0, |state| goals.contains(&state), |to, link| marked[to as usize] && link != Link::Gamble)
        })?
    }

    /// The way with the fewest events from `from` to a goal, by moves that `may_take`. Both ends are included.
    pub fn way(
        &self,
        from: StateId,
        is_goal: impl Fn(StateId) -> bool,
        may_take: impl Fn(StateId, Link) -> bool,
    ) -> Option<Vec<StateId>> {
        let mut came_from: FxHashMap<StateId, StateId> = [(from, from)].into_iter().collect();
        let (mut resting, mut moving) = (VecDeque::from([from]), VecDeque::new());
        while let Some(state) = moving.pop_front().or_else(|| resting.pop_front()) {
            if is_goal(state) {
                let mut way: Vec<StateId> =
                    std::iter::successors(Some(state), |at| (*at != from).then(|| came_from[at])).collect();
                way.reverse();
                return Some(way);
            }
            for (to, _) in self.all_moves(state).filter(|(to, link)| !self.is_covered(state) && may_take(*to, *link)) {
                came_from.entry(to).or_insert_with(|| {
                    if self.kind(to) == Kind::Moving { &mut moving } else { &mut resting }.push_back(to);
                    state
                });
            }
        }
        None
    }

    /// The way by which the search first came to `state`.
    pub fn first_way(&self, state: StateId) -> Vec<StateId> {
        let mut way: Vec<StateId> = [state].into_iter().chain(self.ancestors(state)).collect();
        way.reverse();
        way
    }

    /// The strongly connected components among the states `inside`, by moves that `may_take`, each sorted. Tarjan's method, without recursion.
    pub fn components(&self, inside: impl Fn(StateId) -> bool, may_take: impl Fn(Link) -> bool) -> Vec<Vec<StateId>> {
        const FINISHED: usize = usize::MAX;
        // For each state seen, its place on the stack.
        let mut places: FxHashMap<StateId, usize> = FxHashMap::default();
        let (mut stack, mut components) = (Vec::new(), Vec::new());
        for root in self.states().filter(|state| inside(*state)) {
            let mut path = Vec::new();
            let mut entering = (!places.contains_key(&root)).then_some(root);
            loop {
                if let Some(state) = entering.take() {
                    places.insert(state, stack.len());
                    path.push((stack.len(), stack.len(), self.moves(state)));
                    stack.push(state);
                }
                let Some((place, lowest, moves)) = path.last_mut() else { break };
                match moves.find(|(to, link)| inside(*to) && may_take(*link)).map(|(to, _)| (to, places.get(&to))) {
                    Some((to, None)) => entering = Some(to),
                    Some((_, Some(seen))) => *lowest = (*lowest).min(*seen),
                    None => {
                        let (place, lowest) = (*place, *lowest);
                        path.pop();
                        path.last_mut().into_iter().for_each(|(_, outer, _)| *outer = lowest.min(*outer));
                        if lowest == place {
                            let mut component = stack.split_off(place);
                            places.extend(component.iter().map(|state| (*state, FINISHED)));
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
    pub fn traps(&self, inside: impl Fn(StateId) -> bool) -> Vec<Vec<StateId>> {
        let mut components = self.components(&inside, |_| true);
        components.retain(|component| {
            component
                .iter()
                .flat_map(|state| self.successors(*state))
                .all(|to| !inside(to) || component.binary_search(&to).is_ok())
        });
        components
    }

    /// Where moves that were put off would never be made. Ending the case does not make them, so it is no way out.
    pub(super) fn traps_without_full_state(&self) -> Vec<Vec<StateId>> {
        if !self.states().any(|state| self.is_partial(state)) {
            return Vec::new();
        }
        let goes_on = self.can_reach(|state| self.kind(state) == Kind::Resting);
        let is_served = self.can_reach(|state| self.kind(state) == Kind::Resting && self.is_full(state));
        self.traps(|state| goes_on[state as usize] && !is_served[state as usize])
    }
}
