//! A workflow as a [`Space`]: expanding states, and noting what is seen on the way.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::faults::Fault;
use super::footprint::Footprints;
use super::moves::Mover;
use super::reduction::Reducer;
use super::shortcuts::Shortcuts;
use super::state::State;
use super::{Options, Setting};
use crate::machine::search::{Expansion, Graph, Kind, Limit, Link, Space, StateId};
use crate::workflow::engine::*;

/// How many of the moves that show one thing are remembered.
const MOST_EXAMPLES: usize = 200;
/// Tries that are allowed for each state that is.
const TRIES_PER_STATE: usize = 8;
/// With so many states left unexpanded, going on would only find more of the same.
const MOST_PILES: usize = 3_000;
/// A try on a state with this many more current records counts as one more.
const RECORDS_PER_TRY: usize = 16;
pub const FEWEST_TRIES: usize = 200_000;

/// A move. For what is seen in a state, both ends are that state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub from: StateId,
    pub to: StateId,
    pub assumes: bool,
}

pub struct Explorer<'a> {
    pub mover: Mover<'a>,
    reducer: Option<Reducer<'a>>,
    shortcuts: Shortcuts,
    pile: usize,
    tries_left: usize,
    watcher: &'a dyn Fn(usize) -> bool,
    /// For states inside a chain, how many transitions it has had.
    depths: FxHashMap<StateId, usize>,
    /// Room for the state being expanded and its actions, kept to save allocating it.
    scratch: Option<Box<(State, Vec<Option<ActionIndex>>)>>,
    targets: Vec<(StateId, bool)>,
    pub seen: Seen,
}

#[derive(Default)]
pub struct Seen {
    pub is_entered: Vec<bool>,
    pub is_available: Vec<bool>,
    pub has_succeeded: Vec<bool>,
    /// For each result, moves that take it.
    pub taking: Vec<Vec<Example>>,
    pub faults: BTreeMap<Fault, Vec<Example>>,
    /// States that were left unexpanded, each with the earlier one that it has grown from.
    pub piles: Vec<(StateId, StateId)>,
    /// Actions that failed in some state whatever was chosen, and whether the choices may be to blame.
    pub failing: BTreeMap<ActionIndex, bool>,
}

/// How the tries of one action in one state went.
#[derive(Default)]
struct Tries {
    /// Some try with answers made no move.
    is_gamble: bool,
    failure: Option<(Option<ActionIndex>, Stop, bool)>,
    is_broken: bool,
}

impl Seen {
    fn note(&mut self, fault: Fault, example: Example) {
        let examples = self.faults.entry(fault).or_default();
        examples.extend(
            (examples.len() < MOST_EXAMPLES || (!example.assumes && examples.len() < 10 * MOST_EXAMPLES))
                .then_some(example),
        );
    }
}

impl<'a> Explorer<'a> {
    pub fn new(setting: &'a Setting, options: Options<'a>, pile: usize) -> Explorer<'a> {
        let (program, footprints) = (&setting.program, Footprints::of(setting));
        let mut mover = Mover::new(setting, &footprints, options.reduces);
        let actions = vec![false; program.actions.len()];
        Explorer {
            reducer: options.reduces.then(|| Reducer::new(setting, footprints, &mover.memory)).flatten(),
            shortcuts: Shortcuts::new(&mut mover),
            mover,
            pile,
            tries_left: options.most_states.saturating_mul(TRIES_PER_STATE).max(FEWEST_TRIES),
            watcher: options.watcher,
            depths: FxHashMap::default(),
            scratch: None,
            targets: Vec::new(),
            seen: Seen {
                is_entered: vec![false; program.steps.len()],
                is_available: actions.clone(),
                has_succeeded: actions,
                taking: vec![Vec::new(); program.outcomes.len()],
                ..Seen::default()
            },
        }
    }

    pub fn start(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.mover.packer.pack(&self.mover.setting.program, &State::default(), &mut bytes);
        bytes
    }

    fn expand_state(&mut self, state: &State, actions: &mut Vec<Option<ActionIndex>>, expansion: &mut Expansion<'_>) {
        let here = Example { from: expansion.state, to: expansion.state, assumes: false };
        if let Some(action) =
            state.chain.filter(|_| self.depths.get(&here.from).is_some_and(|depth| *depth > LONGEST_CHAIN))
        {
            self.seen.note(Fault::AutoLoop { action }, here);
            expansion.is_excused = true;
            return;
        }
        if let Some(earlier) = self.grown_from(state, expansion.graph, here.from) {
            self.seen.piles.push((here.from, earlier));
            expansion.limit = (self.seen.piles.len() > MOST_PILES).then_some(Limit::Unbounded);
            expansion.is_excused = true;
            return;
        }
        self.mover.list_actions(state, actions);
        self.shortcuts.open(&self.mover, state, expansion.graph.bytes(here.from));
        let alone = self
            .reducer
            .as_mut()
            .filter(|_| !expansion.must_be_full && state.chain.is_none())
            .and_then(|reducer| reducer.independent_step(state));
        if let Some(step) = alone {
            let own = &self.mover.setting.program.steps[step].actions;
            let goes_on =
                own.iter().fold(false, |goes_on, action| self.try_action(state, Some(*action), expansion) | goes_on);
            actions.retain(|action| action.is_some_and(|action| !own.contains(&action)));
            if goes_on {
                expansion.is_partial = true;
                return;
            }
        }
        actions.iter().for_each(|action| _ = self.try_action(state, *action, expansion));
    }

    /// An earlier state of this run that had the same data and only some of the records that are current now.
    fn grown_from(&self, state: &State, graph: &Graph, id: StateId) -> Option<StateId> {
        let current = &state.case.current;
        let is_piled = |(at, record): (usize, &Record)| {
            current[at + 1..].iter().filter(|other| other.step == record.step).count() + 1 >= self.pile
        };
        if state.chain.is_some()
            || current.is_sorted_by(|a, b| a.step < b.step)
            || !current.iter().enumerate().any(is_piled)
        {
            return None;
        }
        let count = |records: &[Record], record: &Record| records.iter().filter(|other| *other == record).count();
        let data = self.mover.packer.unpacked(graph.bytes(id)).case.data;
        graph.ancestors(id).filter(|earlier| *earlier != 0 && graph.kind(*earlier) == Kind::Resting).find(|earlier| {
            let Case { current: fewer, data: earlier_data, .. } =
                self.mover.packer.unpacked(graph.bytes(*earlier)).case;
            fewer.len() < current.len()
                && earlier_data == data
                && fewer.iter().all(|record| count(&fewer, record) <= count(current, record))
        })
    }

    /// Gives whether the case can go on after it.
    fn try_action(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        action.is_some_and(|action| self.take_shortcut(state, action, expansion))
            || self.try_choices(state, action, expansion)
    }

    #[inline(never)]
    fn try_choices(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        let (mut tries, mut goes_on) = (Tries::default(), false);
        self.targets.clear();
        self.mover.chooser.reset();
        while self.may_try(expansion) {
            let tried = self.mover.attempt(state, action);
            let assumes = self.mover.chooser.assumes();
            for note in &self.mover.notes.0 {
                match *note {
                    Note::Acting { action, .. } => self.seen.is_available[action] = true,
                    Note::Entered { record, .. } => self.seen.is_entered[record.step] = true,
                    _ => {}
                }
            }
            tries.is_gamble |= self.mover.chooser.is_guess;
            match tried {
                Ok(()) => goes_on |= self.record_move(expansion, assumes),
                Err(stop) => self.record_stop(&mut tries, action, stop, assumes),
            }
            if !self.mover.chooser.advance() {
                break;
            }
        }

        if self.targets.len() > 1 {
            self.targets.sort_unstable_by_key(|(to, assumes)| (*assumes, *to));
            self.targets.dedup();
        }
        let mut first_assumed = true;
        for &(to, assumes) in &self.targets {
            let link = match (assumes, tries.is_gamble) {
                (false, _) => Link::Sure,
                (true, true) => Link::Gamble,
                (true, false) => {
                    if std::mem::take(&mut first_assumed) {
                        Link::OneOf
                    } else {
                        Link::OrElse
                    }
                }
            };
            expansion.graph.link(to, link);
        }
        if let Some((failing, stop, assumes)) = tries.failure.filter(|_| self.targets.is_empty() || tries.is_broken) {
            expansion.is_excused = true;
            self.record_failure(failing, &stop, Example { from: expansion.state, to: expansion.state, assumes });
        }
        goes_on
    }

    /// Only once the engine has made the move so often that there is nothing more to note about it.
    #[inline]
    fn take_shortcut(&mut self, state: &State, action: ActionIndex, expansion: &mut Expansion<'_>) -> bool {
        let Some(shortcut) = self.shortcuts.take(action, &mut self.mover.bytes) else { return false };
        if cfg!(test) {
            let quick = self.mover.bytes.clone();
            self.mover.chooser.reset();
            assert_eq!(
                (self.mover.attempt(state, Some(action)), &self.mover.bytes, self.mover.faults.len()),
                (Ok(()), &quick, 0)
            );
        }
        let is_known = self.seen.taking[shortcut.outcome].len() >= MOST_EXAMPLES;
        if is_known {
            let to = expansion.graph.add(expansion.state, &self.mover.bytes, Kind::Resting);
            expansion.graph.link(to, Link::Sure);
        }
        is_known
    }

    fn may_try(&mut self, expansion: &mut Expansion<'_>) -> bool {
        // A try looks through what it has decided each time that it reads an input.
        let extra =
            (self.mover.next.case.current.len() + self.mover.chooser.decided.len().pow(2) / 64) / RECORDS_PER_TRY;
        self.tries_left = self.tries_left.saturating_sub(1 + extra);
        if self.tries_left == 0 {
            expansion.limit = Some(Limit::Work);
        } else if self.tries_left % (1 << 14) <= extra && !(self.watcher)(expansion.graph.len()) {
            expansion.limit = Some(Limit::Cancelled);
        }
        expansion.limit.is_none()
    }

    /// Gives whether the case goes on.
    fn record_move(&mut self, expansion: &mut Expansion<'_>, assumes: bool) -> bool {
        let (from, kind) = (expansion.state, self.mover.next.kind());
        let to = expansion.graph.add(from, &self.mover.bytes, kind);
        if kind == Kind::Moving {
            let depth = self.depths.get(&from).map_or(1, |depth| depth + 1);
            self.depths.entry(to).or_insert(depth);
        }
        self.targets.push((to, assumes));
        let example = Example { from, to, assumes };
        self.mover.notes.acting().into_iter().for_each(|(action, _)| self.seen.has_succeeded[action] = true);
        for outcome in self.mover.notes.outcomes() {
            let taking = &mut self.seen.taking[outcome];
            if taking.len() < MOST_EXAMPLES && taking.last().is_none_or(|last| last.from != from) {
                taking.push(example);
            }
        }
        self.mover.faults.iter().for_each(|fault| self.seen.note(fault.clone(), example));
        kind != Kind::Done
    }

    fn record_stop(&self, tries: &mut Tries, action: Option<ActionIndex>, stop: Stop, assumes: bool) {
        tries.is_gamble |= assumes;
        let is_failure = match &stop {
            Stop::Unavailable => false,
            Stop::Invalid { call, .. } => self.mover.setting.domains.is_doubted[*call],
            _ => true,
        };
        let is_broken = matches!(stop, Stop::Broken(_));
        if is_failure && (tries.failure.is_none() || is_broken) {
            tries.is_broken |= is_broken;
            tries.failure = Some((self.mover.notes.acting().map(|(action, _)| action).or(action), stop, assumes));
        }
    }

    fn record_failure(&mut self, action: Option<ActionIndex>, stop: &Stop, here: Example) {
        let Some(action) = action else { return };
        let domains = &self.mover.setting.domains;
        let is_our_choice = matches!(stop, Stop::Invalid { call, .. } | Stop::Script { call, .. } if domains.is_doubted[*call] || domains.reads_input(*call));
        *self.seen.failing.entry(action).or_default() |= is_our_choice;
        if !is_our_choice && !matches!(stop, Stop::Broken(_)) {
            self.seen.note(Fault::ActionFails { action }, here);
        }
    }
}

impl Space for Explorer<'_> {
    fn expand(&mut self, expansion: &mut Expansion<'_>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        self.mover.load(expansion.graph.bytes(expansion.state), &mut scratch.0);
        self.expand_state(&scratch.0, &mut scratch.1, expansion);
        self.scratch = Some(scratch);
    }

    fn put_off_in(&mut self, graph: &Graph, states: &[StateId]) {
        let Some(reducer) = &mut self.reducer else { return };
        let resting = states.iter().filter(|state| graph.kind(**state) == Kind::Resting);
        let spinning: Vec<StepIndex> = resting
            .filter_map(|state| reducer.independent_step(&self.mover.packer.unpacked(graph.bytes(*state))))
            .collect();
        spinning.into_iter().for_each(|step| reducer.put_last(step));
    }
}
