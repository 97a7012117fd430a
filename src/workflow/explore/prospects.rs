//! What a run may yet come to from each step, going by the wires.

use rustc_hash::FxHashMap;

use super::Setting;
use super::flow::Var;
use super::footprint::{Footprint, Footprints, Resource};
use super::wiring::Place;
use crate::workflow::engine::{JoinIndex, StepIndex};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Prospect {
    Join(JoinIndex),
    Feeder(StepIndex),
    Read(Resource),
    Recent(Vec<StepIndex>),
}

/// Numbers the prospects, and finds for each step those that the wires lead to. Gives also the words in a set.
pub fn prospects(setting: &Setting, footprints: &Footprints) -> (FxHashMap<Prospect, usize>, Vec<u64>, usize) {
    let program = &setting.program;
    let (steps, splits) = (program.steps.len(), program.splits.len());
    let places: Vec<Place> = (0..steps)
        .map(Place::Step)
        .chain((0..splits).map(Place::Split))
        .chain((0..program.joins.len()).map(Place::Join))
        .collect();
    let index = |place: &Place| match *place {
        Place::Step(step) => step,
        Place::Split(split) => steps + split,
        Place::Join(join) => steps + splits + join,
    };
    let of_footprint = |footprint: &Footprint| {
        let data =
            footprint.reads.iter().filter(|read| matches!(read, Resource::Data(_))).map(|read| Prospect::Read(*read));
        data.chain(footprint.recent.iter().cloned().map(Prospect::Recent)).collect::<Vec<_>>()
    };
    let at = |place: &Place| {
        let own = match *place {
            Place::Step(step) => (!program.steps[step].feeds.is_empty()).then_some(Prospect::Feeder(step)),
            Place::Join(join) => Some(Prospect::Join(join)),
            Place::Split(_) => None,
        };
        footprints.at(*place).map(of_footprint).unwrap_or_default().into_iter().chain(own).collect::<Vec<_>>()
    };
    // The global actions are one more place, which every step leads to.
    let own: Vec<Vec<Prospect>> = places.iter().map(at).chain([of_footprint(&footprints.global)]).collect();
    let mut next: Vec<Vec<usize>> = places
        .iter()
        .map(|place| setting.wiring.next(*place).iter().map(index).chain([places.len()]).collect())
        .collect();
    next.push(Place::after(program, &program.global_actions).iter().map(index).collect());

    let mut numbers: FxHashMap<Prospect, usize> = FxHashMap::default();
    for prospect in own.iter().flatten() {
        let fresh = numbers.len();
        numbers.entry(prospect.clone()).or_insert(fresh);
    }
    let words = numbers.len().div_ceil(64).max(1);
    let mut sets = vec![0u64; own.len() * words];
    for (place, number) in own
        .iter()
        .enumerate()
        .flat_map(|(place, own)| own.iter().map(move |prospect| (place, prospect)))
        .map(|(place, prospect)| (place, numbers[prospect]))
    {
        sets[place * words + number / 64] |= 1 << (number % 64);
    }
    // What is overwritten on the way from one step to the next is not read from here.
    let mut overwritten: FxHashMap<(usize, usize), Vec<u64>> = FxHashMap::default();
    for step in 0..steps {
        for (place, vars) in overwrites(setting, step).into_iter().filter(|(_, vars)| !vars.is_empty()) {
            let mask = overwritten.entry((step, index(&place))).or_insert_with(|| vec![0; words]);
            for number in vars.iter().filter_map(|var| numbers.get(&Prospect::Read(Resource::Data(*var)))) {
                mask[number / 64] |= 1 << (number % 64);
            }
        }
    }
    let order = finishing_order(&next);
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (from, to) in order.iter().flat_map(|from| next[*from].iter().map(move |to| (*from, *to))) {
            let mask = overwritten.get(&(from, to));
            for word in 0..words {
                let later = sets[to * words + word] & !mask.map_or(0, |mask| mask[word]);
                has_grown |= later & !sets[from * words + word] != 0;
                sets[from * words + word] |= later;
            }
        }
    }
    (numbers, sets, words)
}

/// For each place that the step leads to, the case data that every way there sets.
fn overwrites(setting: &Setting, step: StepIndex) -> FxHashMap<Place, Vec<Var>> {
    let (program, mut ways) = (&setting.program, FxHashMap::<Place, Vec<Var>>::default());
    for action in program.steps[step].actions.iter().map(|action| &program.actions[*action]) {
        for outcome in action.outcomes().map(|outcome| &program.outcomes[outcome]) {
            let Some(place) = Place::of(outcome.destination) else { continue };
            let mut lists = vec![&program.steps[step].post_functions, &action.pre_functions, &outcome.pre_functions];
            // A join is tested before the functions that follow the move.
            if !matches!(place, Place::Join(_)) {
                lists.extend([&outcome.post_functions, &action.post_functions]);
            }
            let set = lists.into_iter().flatten().flat_map(|call| &setting.data.uses[*call].overwrites);
            let set: Vec<Var> = set.copied().collect();
            ways.entry(place).and_modify(|known| known.retain(|var| set.contains(var))).or_insert(set);
        }
    }
    ways
}

/// Each node after those that it leads to, as far as loops allow.
fn finishing_order(next: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; next.len()]);
    let mut pending: Vec<(usize, bool)> = (0..next.len()).rev().map(|node| (node, false)).collect();
    while let Some((node, is_finished)) = pending.pop() {
        if is_finished {
            order.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            pending.push((node, true));
            pending.extend(next[node].iter().map(|to| (*to, false)));
        }
    }
    order
}
