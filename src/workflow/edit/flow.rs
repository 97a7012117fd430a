//! The wires of a workflow as a graph of its steps, splits and joins.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::workflow::*;

/// A result, seen from one node that it can leave. A common action's has a wire for each step that uses it.
#[derive(Clone, Copy)]
pub struct Wire<'a> {
    /// `None` for an initial or a global action.
    pub from: Option<Target>,
    pub to: Target,
    pub outcome: &'a Outcome,
}

pub struct Flow<'a> {
    /// Sorted by `from`.
    leaving: Vec<Wire<'a>>,
    /// Sorted by `to`.
    arriving: Vec<Wire<'a>>,
}

impl<'a> Flow<'a> {
    pub fn of(workflow: &'a Workflow) -> Flow<'a> {
        let starting = workflow.actions().take_while(|(home, _)| matches!(home, Home::Initial | Home::Global));
        let mut leaving: Vec<_> = wires(None, starting.flat_map(|(_, action)| action.outcomes())).collect();
        for step in &workflow.steps {
            leaving.extend(wires(Some(Target::Step(step.id)), workflow.actions_of(step).flat_map(Action::outcomes)));
        }
        leaving.extend(workflow.splits.iter().flat_map(|split| wires(Some(Target::Split(split.id)), &split.branches)));
        leaving.extend(workflow.joins.iter().flat_map(|join| wires(Some(Target::Join(join.id)), &join.outcome)));
        let mut arriving = leaving.clone();
        leaving.sort_by_key(|wire| wire.from);
        arriving.sort_by_key(|wire| wire.to);
        Flow { leaving, arriving }
    }

    pub fn arriving(&self, node: Target) -> &[Wire<'a>] {
        equal_range(&self.arriving, node, |wire| wire.to)
    }

    /// The nodes that wires lead to from `start`, directly or not, through only those that `may_enter`.
    pub fn reach(&self, start: Option<Target>, mut may_enter: impl FnMut(Target) -> bool) -> FxHashSet<Target> {
        let (mut seen, mut queue) = (FxHashSet::default(), VecDeque::from([start]));
        while let Some(node) = queue.pop_front() {
            for wire in equal_range(&self.leaving, node, |wire| wire.from) {
                if !seen.contains(&wire.to) && may_enter(wire.to) {
                    seen.insert(wire.to);
                    queue.push_back(Some(wire.to));
                }
            }
        }
        seen
    }

    /// The ids of the steps in which a branch can be on its way to the join, those that feed it included.
    ///
    /// They lie between the join and the nearest split that reaches all the steps feeding it. The branches of an outer
    /// block lead here only through that split, so they are left out.
    pub fn block_of(&self, join: i32) -> Vec<i32> {
        let join = Target::Join(join);
        let feeders: FxHashSet<Target> = self.arriving(join).iter().filter_map(|wire| wire.from).collect();
        let opens_block = |split: Target| {
            let mut missing = feeders.len();
            self.reach(Some(split), |node| {
                missing -= usize::from(feeders.contains(&node) && missing > 0);
                // Once all are found the walk can end.
                missing > 0 && node != join
            });
            missing == 0
        };
        let is_split = |node: &Target| matches!(node, Target::Split(_));
        let (mut before, mut pending) = (FxHashSet::default(), vec![join]);
        while let Some(node) = pending.pop() {
            for source in self.arriving(node).iter().filter_map(|wire| wire.from).filter(|source| *source != join) {
                if before.insert(source) && !(is_split(&source) && opens_block(source)) {
                    pending.push(source);
                }
            }
        }
        let mut inside = FxHashSet::default();
        for split in before.iter().filter(|node| is_split(node)) {
            let found = self.reach(Some(*split), |node| before.contains(&node) && !inside.contains(&node));
            inside.extend(found);
        }
        let mut steps: Vec<i32> =
            inside.into_iter().filter_map(|node| if let Target::Step(id) = node { Some(id) } else { None }).collect();
        steps.sort_unstable();
        steps
    }
}

fn wires<'a>(from: Option<Target>, all: impl IntoIterator<Item = &'a Outcome>) -> impl Iterator<Item = Wire<'a>> {
    all.into_iter().filter_map(move |outcome| {
        let to = if outcome.target() == Some(Target::Step(SAME_STEP)) { from } else { outcome.target() };
        Some(Wire { from, to: to?, outcome })
    })
}

fn equal_range<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &rest[..rest.iter().take_while(|item| key(item) == wanted).count()]
}
