//! The control flow graph of a workflow, without its conditions.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{reachable, sorted_set};
use crate::workflow::engine::{ActionIndex, Destination, JoinIndex, OutcomeIndex, Program, SplitIndex, StepIndex};

/// A step, a split or a join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Step(StepIndex),
    Split(SplitIndex),
    Join(JoinIndex),
}

/// For each place, the places at the other ends of its wires in one direction.
type Wires = FxHashMap<Place, Vec<Place>>;

pub struct Wiring {
    next: Wires,
    /// For each split, the joins of which it starts a round.
    pub rounds_started: Vec<Vec<JoinIndex>>,
    pub has_rounds: Vec<bool>,
    /// For each join, the places between the start of its round and itself.
    pub blocks: Vec<FxHashSet<Place>>,
    /// For each step, the joins whose block it is in.
    pub blocks_of: Vec<Vec<JoinIndex>>,
    /// For each step, the results that can enter it.
    pub entries: Vec<Vec<OutcomeIndex>>,
    /// For each join, the places that follow it before its next round.
    beyond: Vec<OnceCell<FxHashSet<Place>>>,
}

impl Place {
    pub fn of(destination: Destination) -> Option<Place> {
        match destination {
            Destination::Step(step) => Some(Place::Step(step)),
            Destination::Split(split) => Some(Place::Split(split)),
            Destination::Join(join) => Some(Place::Join(join)),
            _ => None,
        }
    }

    /// Where these actions lead. One that ends the case enters nothing, though it still arrives at a join.
    pub fn after(program: &Program, actions: &[ActionIndex]) -> Vec<Place> {
        let actions = actions.iter().map(|action| &program.actions[*action]);
        let places = actions.flat_map(|action| {
            let places = action.outcomes().filter_map(|outcome| Place::of(program.outcomes[outcome].destination));
            places.filter(|place| !action.finish || matches!(place, Place::Join(_)))
        });
        places.collect()
    }
}

impl Wiring {
    pub fn of(program: &Program) -> Wiring {
        let entered = |outcomes: &[OutcomeIndex]| {
            let places = outcomes.iter().filter_map(|outcome| Place::of(program.outcomes[*outcome].destination));
            places.filter(|place| matches!(place, Place::Step(_))).collect()
        };
        let steps = (0..).map(Place::Step).zip(program.steps.iter().map(|step| Place::after(program, &step.actions)));
        let splits = (0..).map(Place::Split).zip(program.splits.iter().map(|split| entered(&split.branches)));
        let joins = (0..).map(Place::Join).zip(program.joins.iter().map(|join| entered(join.outcome.as_slice())));
        let wires: Vec<(Place, Vec<Place>)> = steps.chain(splits).chain(joins).collect();
        let mut previous = Wires::default();
        for (from, targets) in &wires {
            for to in targets {
                previous.entry(*to).or_default().push(*from);
            }
        }

        let mut wiring = Wiring {
            next: wires.into_iter().collect(),
            rounds_started: vec![Vec::new(); program.splits.len()],
            has_rounds: Vec::new(),
            blocks: Vec::new(),
            entries: entries(program),
            beyond: vec![OnceCell::new(); program.joins.len()],
            blocks_of: vec![Vec::new(); program.steps.len()],
        };
        for (index, join) in program.joins.iter().enumerate() {
            let splits = round_splits(&previous, index, &join.feeders);
            for split in &splits {
                wiring.rounds_started[*split].push(index);
            }
            wiring.has_rounds.push(!splits.is_empty());
            let block = wiring.block(&previous, index, &splits);
            for place in &block {
                if let Place::Step(step) = place {
                    wiring.blocks_of[*step].push(index);
                }
            }
            wiring.blocks.push(block);
        }
        wiring
    }

    fn block(&self, previous: &Wires, join: JoinIndex, splits: &[SplitIndex]) -> FxHashSet<Place> {
        let is_border =
            |place: &Place| *place == Place::Join(join) || splits.iter().any(|it| *place == Place::Split(*it));
        let earlier = |place| previous.get(&place).into_iter().flatten().copied().filter(|it| !is_border(it));
        let before = reachable(earlier(Place::Join(join)).filter(|_| !splits.is_empty()).collect(), earlier);
        let branches = splits.iter().flat_map(|split| self.next(Place::Split(*split))).copied();
        let mut block = self.reach(branches, |place| before.contains(&place));
        block.retain(|place| before.contains(place));
        block
    }

    pub fn next(&self, place: Place) -> &[Place] {
        self.next.get(&place).map_or(&[], Vec::as_slice)
    }

    /// The places that wires lead to from `from`, which are included, going on only from those that `passes`.
    pub fn reach(&self, from: impl IntoIterator<Item = Place>, passes: impl Fn(Place) -> bool) -> FxHashSet<Place> {
        reachable(Vec::from_iter(from), |place| if passes(place) { self.next(place) } else { &[] }.iter().copied())
    }

    pub fn is_beyond(&self, join: JoinIndex, step: StepIndex) -> bool {
        let starts_round = |place| matches!(place, Place::Split(split) if self.rounds_started[split].contains(&join));
        let beyond = self.beyond[join].get_or_init(|| self.reach([Place::Join(join)], |it| !starts_round(it)));
        beyond.contains(&Place::Step(step))
    }

    /// The places that a branch in `step` can reach in this round of `join`.
    pub fn reach_in_round(&self, step: StepIndex, join: JoinIndex) -> FxHashSet<Place> {
        self.reach([Place::Step(step)], |place| match place {
            Place::Join(other) => other != join,
            Place::Split(split) => !self.rounds_started[split].contains(&join),
            Place::Step(_) => true,
        })
    }
}

fn entries(program: &Program) -> Vec<Vec<OutcomeIndex>> {
    let mut entries = vec![Vec::new(); program.steps.len()];
    for (index, outcome) in program.outcomes.iter().enumerate() {
        if let Destination::Step(step) = outcome.destination {
            entries[step].push(index);
        }
    }
    for (step, entries) in program.steps.iter().zip(&mut entries) {
        let outcomes =
            step.actions.iter().chain(&program.global_actions).flat_map(|it| program.actions[*it].outcomes());
        let closing = outcomes.map(|outcome| program.closing(outcome));
        entries.extend(closing.filter(|it| program.outcomes[*it].destination == Destination::SameStep));
    }
    entries
}

/// The nearest split that reaches all the feeders, and any other that does so without passing it.
fn round_splits(previous: &Wires, join: JoinIndex, feeders: &[StepIndex]) -> Vec<SplitIndex> {
    let before = |feeder: usize, place| previous.get(&place).into_iter().flatten().map(move |it| (feeder, *it));
    let mut seen: FxHashMap<Place, FxHashSet<usize>> = FxHashMap::default();
    let mut frontier: Vec<(usize, Place)> = feeders.iter().map(|step| Place::Step(*step)).enumerate().collect();
    // A split is passed only when nothing else is left, by which time the feeders that it reaches directly are known.
    let (mut held, mut found) = (Vec::new(), Vec::new());
    while !frontier.is_empty() && found.is_empty() {
        while let Some((feeder, place)) = frontier.pop() {
            match place {
                _ if place == Place::Join(join) || !seen.entry(place).or_default().insert(feeder) => {}
                Place::Split(split) => held.push((feeder, split)),
                _ => frontier.extend(before(feeder, place)),
            }
        }
        let reaches_all = |split: &SplitIndex| seen[&Place::Split(*split)].len() == feeders.len();
        found = sorted_set(held.iter().map(|(_, split)| *split).filter(reaches_all));
        frontier.extend(held.drain(..).flat_map(|(feeder, split)| before(feeder, Place::Split(split))));
    }
    found
}
