//! A workflow as a [`Space`]: expanding states, and noting what is seen on the way.

use rustc_hash::FxHashMap;

use super::faults::Fault;
use super::moves::{Forgotten, Mover};
use super::novelty::Novelty;
use super::reduction::Reducer;
use super::seen::{Example, MAX_EXAMPLES, Opening, Seen, covers};
use super::shortcuts::Shortcuts;
use super::state::State;
use super::{Options, Setting};
use crate::machine::search::{Expansion, Graph, Kind, Limit, Link, Space, StateId};
use crate::script::{Expr, Halt, Statement};
use crate::solver::{Atom, Store, remainder};
use crate::workflow::engine::*;

/// Tries that are allowed for each state that is.
const TRIES_PER_STATE: usize = 12;
const MIN_TRIES: usize = 200_000;
/// Ways through one action in one state.
pub const MAX_PATHS: usize = 20_000;
/// With so many states left unexpanded, going on would only find more of the same.
const MAX_PILES: usize = 3_000;
/// A try on a state with this many more current records or variables counts as one more.
const ITEMS_PER_TRY: usize = 16;
/// Exact arithmetic is so much slower.
const TRIES_PER_INEQUALITY: usize = 3;
/// How far back a state is looked for that stands for all the cases of a new one.
const MAX_COVER_DISTANCE: usize = 200;

pub struct Explorer<'a> {
    pub mover: Mover<'a>,
    reducer: Option<Reducer<'a>>,
    shortcuts: Shortcuts,
    /// If there is one, only states that show something new are expanded.
    pub novelty: Option<Novelty>,
    pile: usize,
    tries_left: usize,
    on_progress: &'a dyn Fn(usize) -> bool,
    /// For states inside a chain, how many transitions it has had.
    depths: FxHashMap<StateId, usize>,
    /// Room for the state being expanded and its actions, kept to save allocating it.
    scratch: Option<Box<(State, Vec<Option<ActionIndex>>)>>,
    targets: Vec<(StateId, bool)>,
    /// Of the state being expanded, if it has variables.
    openings: Vec<Opening>,
    abandonings: Vec<Opening>,
    pub seen: Seen,
}

/// A try on which the engine threw.
struct Failure {
    action: Option<ActionIndex>,
    stop: Stop,
    assumes: bool,
    /// The inputs that the try chose may be to blame.
    may_be_ours: bool,
    guard: Option<Vec<Atom>>,
}

impl<'a> Explorer<'a> {
    pub fn new(setting: &'a Setting, options: Options<'a>, forgotten: Forgotten, pile: usize) -> Explorer<'a> {
        let mut mover = Mover::new(setting, forgotten, options.reduces);
        Explorer {
            reducer: options.reduces.then(|| Reducer::new(&mover)).flatten(),
            shortcuts: Shortcuts::new(&mut mover),
            mover,
            novelty: None,
            pile,
            tries_left: options.max_states.saturating_mul(TRIES_PER_STATE).max(MIN_TRIES),
            on_progress: options.on_progress,
            depths: FxHashMap::default(),
            scratch: None,
            targets: Vec::new(),
            openings: Vec::new(),
            abandonings: Vec::new(),
            seen: Seen::new(&setting.program),
        }
    }

    /// Lets a branch go alone wherever it could in the search of `other`.
    pub fn take_turns_as(&mut self, other: &Mover<'a>) {
        self.reducer = Reducer::new(other);
    }

    pub fn start(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.mover.packer.pack(&self.mover.setting.program, &State::default(), &mut bytes);
        bytes
    }

    fn expand_state(&mut self, state: &State, actions: &mut Vec<Option<ActionIndex>>, expansion: &mut Expansion<'_>) {
        if self.is_left_alone(state, expansion) {
            return;
        }
        self.openings.clear();
        self.abandonings.clear();
        self.mover.list_actions(state, actions);
        self.shortcuts.open(&self.mover, state, expansion.graph.bytes(expansion.state));
        if !expansion.must_be_full && state.chain.is_none() {
            expansion.is_partial = self.try_one_branch(state, actions, expansion);
        }
        if !expansion.is_partial {
            actions.iter().for_each(|action| _ = self.try_action(state, *action, expansion));
        }
        if self.openings.iter().any(|opening| !opening.is_total()) {
            self.add_gaps(state, expansion);
            self.seen.add_openings(expansion.state, std::mem::take(&mut self.openings));
        } else if self.openings.is_empty() && !self.abandonings.is_empty() {
            // Some of its cases may not even be open to abandoning.
            let guards: Option<Vec<&[Atom]>> = self.abandonings.iter().map(|it| it.guard.as_deref()).collect();
            for gap in guards.and_then(|guards| remainder(&state.store, guards)).unwrap_or_default() {
                if let Some(to) = self.add_part(state, expansion.graph, expansion.state, gap).to {
                    expansion.graph.link_aside(expansion.state, to, Link::Sure);
                }
            }
        }
    }

    fn is_left_alone(&mut self, state: &State, expansion: &mut Expansion<'_>) -> bool {
        let here = Example::at(expansion.state);
        let is_too_long = |_: &ActionIndex| self.depths.get(&here.from).is_some_and(|depth| *depth > MAX_CHAIN_LENGTH);
        if let Some(action) = state.chain.filter(is_too_long) {
            self.seen.note(Fault::AutoLoop { action }, here);
        } else if let Some(earlier) = self.grown_from(state, expansion.graph, here.from) {
            self.seen.piles.push((here.from, earlier));
            expansion.limit = (self.seen.piles.len() > MAX_PILES).then_some(Limit::Unbounded);
        } else if let Some(wider) = self.wider_ancestor(state, expansion.graph, here.from) {
            expansion.graph.cover(here.from, wider);
            return true;
        } else if expansion.must_be_full || self.novelty.as_mut().is_none_or(|novelty| novelty.is_new(state)) {
            return false;
        }
        expansion.is_excused = true;
        true
    }

    /// Tries branches that can go alone until one does go on, and gives whether one did. Their actions leave the list.
    fn try_one_branch(
        &mut self,
        state: &State,
        actions: &mut Vec<Option<ActionIndex>>,
        expansion: &mut Expansion<'_>,
    ) -> bool {
        let mut passed = Vec::new();
        while let Some(step) = self.reducer.as_mut().and_then(|it| it.independent_step(state, &self.seen, &passed)) {
            let (own, known) = (&self.mover.setting.program.steps[step].actions, self.openings.len());
            let goes_on =
                own.iter().fold(false, |goes_on, action| self.try_action(state, Some(*action), expansion) | goes_on);
            let is_onward = |opening: &&Opening| opening.to.is_some_and(|to| expansion.graph.kind(to) != Kind::Done);
            if goes_on
                && (state.store.is_empty() || covers(&state.store, self.openings[known..].iter().filter(is_onward)))
            {
                return true;
            }
            actions.retain(|action| action.is_some_and(|action| !own.contains(&action)));
            passed.push(step);
        }
        false
    }

    /// Splits off the cases of this state for which no move is open, as states of their own.
    fn add_gaps(&mut self, state: &State, expansion: &mut Expansion<'_>) {
        if self.openings.iter().all(|opening| opening.to.is_none()) {
            expansion.is_excused = true;
        }
        let guards: Option<Vec<&[Atom]>> = self.openings.iter().map(|opening| opening.guard.as_deref()).collect();
        let gaps = guards.filter(|_| state.chain.is_none()).and_then(|guards| remainder(&state.store, guards));
        for gap in gaps.unwrap_or_default() {
            let opening = self.add_part(state, expansion.graph, expansion.state, gap);
            if let Some(to) = opening.to.filter(|to| *to != expansion.state) {
                expansion.graph.link(to, Link::Sure);
                self.openings.push(opening);
            }
        }
    }

    /// Adds the state that holds only `part` of the cases of `from`.
    pub fn add_part(&mut self, state: &State, graph: &mut Graph, from: StateId, part: Store) -> Opening {
        self.mover.narrow(state, &part);
        let to = graph.add(from, &self.mover.bytes, self.mover.next.kind());
        let guard = Some(part.atoms());
        self.seen.add_part(from, to, part);
        Opening { to: Some(to), guard }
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
        let outline = |id: StateId| self.mover.packer.unpacked(graph.bytes(id)).without_variables();
        let Case { current, data, .. } = outline(id);
        graph.ancestors(id).filter(|earlier| *earlier != 0 && graph.kind(*earlier) == Kind::Resting).find(|earlier| {
            let Case { current: fewer, data: earlier_data, .. } = outline(*earlier);
            fewer.len() < current.len()
                && earlier_data == data
                && fewer.iter().all(|record| count(&fewer, record) <= count(&current, record))
        })
    }

    /// An earlier state of this run that stands for all the cases of this one. A number that drifts would have no end of states.
    fn wider_ancestor(&self, state: &State, graph: &Graph, id: StateId) -> Option<StateId> {
        if !state.store.has_inequalities() || !self.seen.computed.contains(&id) {
            return None;
        }
        let own = self.mover.packer.unpacked(graph.bytes(id));
        for earlier in graph.ancestors(id).take(MAX_COVER_DISTANCE) {
            let other = self.mover.packer.unpacked(graph.bytes(earlier));
            if other.store.len() == own.store.len()
                && other == (State { store: other.store.clone(), ..own.clone() })
                && other.store.includes(&own.store)
            {
                return Some(earlier);
            } else if self.seen.is_part(earlier) {
                // It was split off to be looked at by itself.
                break;
            }
        }
        None
    }

    /// Gives whether the case can go on after it.
    fn try_action(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        action.is_some_and(|action| self.take_shortcut(state, action, expansion))
            || self.try_choices(state, action, expansion)
    }

    #[inline(never)]
    fn try_choices(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        let (mut failures, mut is_gamble, mut goes_on) = (Vec::new(), false, false);
        // The guards of the tries that went through, be it only to abandon the case.
        let (mut successes, mut has_succeeded) = (Vec::new(), false);
        self.targets.clear();
        self.mover.chooser.path.reset();
        for paths in 0.. {
            if paths == MAX_PATHS {
                (expansion.limit, self.seen.too_many_paths) = (Some(Limit::Work), action.or(state.chain));
            }
            if !self.may_try(expansion) {
                break;
            }
            let tried = self.mover.attempt(state, action);
            let (chooser, here) = (&self.mover.chooser, Example::at(expansion.state));
            let assumes = chooser.assumes();
            self.seen.note_try(&self.mover);
            is_gamble |= chooser.is_guess || (assumes && tried.is_err());
            match tried {
                Ok(()) => {
                    let guard = chooser.path.guard(&state.store);
                    let to = self.record_move(expansion, assumes);
                    goes_on |= to.is_some_and(|to| expansion.graph.kind(to) != Kind::Done);
                    has_succeeded = true;
                    if !state.store.is_empty() {
                        successes.push(Opening { to, guard });
                    }
                }
                Err(_) if state.is_faulty => expansion.is_excused = true,
                Err(stop) if !self.mover.faults.is_empty() => {
                    expansion.is_excused |= !stop.is_refusal();
                    self.seen.is_cut |= self.mover.faults.iter().any(|fault| self.mover.setting.ends_run(fault));
                    self.mover
                        .faults
                        .iter()
                        .for_each(|fault| self.seen.note(fault.clone(), Example { assumes, ..here }));
                    self.seen.failing.extend(self.mover.notes.acting().map(|(action, _)| action));
                }
                Err(stop) if stop.is_refusal() => {}
                Err(stop) => {
                    let action = self.mover.notes.acting().map(|(action, _)| action).or(action);
                    let (may_be_ours, guard) = (chooser.may_be_to_blame(), chooser.path.guard(&state.store));
                    failures.push(Failure { action, stop, assumes, may_be_ours, guard });
                }
            }
            if !self.mover.chooser.path.advance() {
                break;
            }
        }
        self.link_targets(expansion, is_gamble);
        for failure in failures {
            let part = failure.guard.as_ref().and_then(|guard| state.store.with(guard));
            let is_avoidable =
                has_succeeded && (state.store.is_empty() || covers(part.as_ref().unwrap_or(&state.store), &successes));
            self.record_failure(failure, is_avoidable, expansion);
        }
        self.abandonings.extend(successes.extract_if(.., |opening| opening.to.is_none()));
        self.openings.extend(successes);
        goes_on
    }

    fn link_targets(&mut self, expansion: &mut Expansion<'_>, is_gamble: bool) {
        if self.targets.len() > 1 {
            self.targets.sort_unstable_by_key(|(to, assumes)| (*assumes, *to));
            self.targets.dedup();
        }
        let mut assumed = if is_gamble { Link::Gamble } else { Link::OneOf };
        for &(to, assumes) in &self.targets {
            expansion.graph.link(to, if assumes { assumed } else { Link::Sure });
            if assumes && !is_gamble {
                assumed = Link::OrElse;
            }
        }
    }

    /// Only once the engine has made the move so often that there is nothing more to note about it.
    #[inline]
    fn take_shortcut(&mut self, state: &State, action: ActionIndex, expansion: &mut Expansion<'_>) -> bool {
        let Some(shortcut) = self.shortcuts.take(action, &mut self.mover.bytes) else { return false };
        if cfg!(test) {
            let quick = self.mover.bytes.clone();
            self.mover.chooser.path.reset();
            assert_eq!(
                (self.mover.attempt(state, Some(action)), &self.mover.bytes, self.mover.faults.len()),
                (Ok(()), &quick, 0)
            );
        }
        let is_known = self.seen.taking[shortcut.outcome].len() >= MAX_EXAMPLES;
        if is_known {
            let to = expansion.graph.add(expansion.state, &self.mover.bytes, Kind::Resting);
            expansion.graph.link(to, Link::Sure);
        }
        is_known
    }

    fn may_try(&mut self, expansion: &mut Expansion<'_>) -> bool {
        let store = &self.mover.chooser.path.store;
        let extra = self.mover.chooser.calls.len()
            + TRIES_PER_INEQUALITY * store.inequality_count()
            + (self.mover.next.case.current.len() + store.len() as usize) / ITEMS_PER_TRY;
        self.tries_left = self.tries_left.saturating_sub(1 + extra);
        if self.tries_left == 0 {
            expansion.limit = Some(Limit::Work);
        } else if self.tries_left % (1 << 12) <= extra && !(self.on_progress)(expansion.graph.len()) {
            expansion.limit = Some(Limit::Cancelled);
        }
        expansion.limit.is_none()
    }

    /// Gives where the move leads, unless it only abandons the case. Such a move is no way out.
    fn record_move(&mut self, expansion: &mut Expansion<'_>, assumes: bool) -> Option<StateId> {
        let (from, kind, known) = (expansion.state, self.mover.next.kind(), expansion.graph.len());
        let to = expansion.graph.add(from, &self.mover.bytes, kind);
        if kind == Kind::Moving {
            let depth = self.depths.get(&from).map_or(1, |depth| depth + 1);
            self.depths.entry(to).or_insert(depth);
        }
        if self.mover.settled.has_computed && to as usize == known {
            self.seen.computed.insert(to);
        }
        self.seen.note_move(&self.mover, Example { from, to, assumes });
        let abandoning = self.mover.notes.acting().filter(|it| self.mover.setting.abandoning.abandons(it.0, it.1));
        match abandoning {
            Some((action, _)) => {
                self.seen.abandoning.entry(from).or_insert(action);
                expansion.graph.link_aside(from, to, if assumes { Link::Gamble } else { Link::Sure });
            }
            None => self.targets.push((to, assumes)),
        }
        abandoning.is_none().then_some(to)
    }

    /// `is_avoidable` if another caller or other inputs get the same cases through.
    fn record_failure(&mut self, failure: Failure, is_avoidable: bool, expansion: &mut Expansion<'_>) {
        let Some(action) = failure.action else { return };
        let example = Example { assumes: failure.assumes, ..Example::at(expansion.state) };
        let is_broken = matches!(failure.stop, Stop::Broken(_));
        if is_broken || !is_avoidable {
            self.seen.failing.insert(action);
            let opening = Opening { to: None, guard: failure.guard };
            expansion.is_excused |= opening.is_total();
            self.openings.push(opening);
        }
        match failure.stop {
            Stop::Broken(_) => {}
            _ if !is_avoidable => self.seen.note(Fault::ActionFails { action }, example),
            Stop::Script { call, cause, .. } if is_meant(&self.mover.setting.program.calls[call], &cause) => {}
            _ if !failure.may_be_ours => self.seen.note(Fault::ActionFails { action }, example),
            Stop::Script { call, .. } => _ = self.seen.throwing.entry(call).or_insert((action, example)),
            _ => {}
        }
    }
}

/// Whether the script throws this itself, to turn some inputs down.
fn is_meant(call: &CallCode, cause: &Halt) -> bool {
    let (Some(script), Halt::Thrown { class, .. }) = (call.script(), cause) else { return false };
    let mut is_thrown = false;
    script.each_statement(|statement| {
        is_thrown |= matches!(statement, Statement::Throw(thrown) if !matches!(thrown, Expr::New { class: own, .. } if !own.ends_with(class)));
    });
    is_thrown && class != "EvalError"
}

impl Space for Explorer<'_> {
    fn expand(&mut self, expansion: &mut Expansion<'_>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        self.mover.load(expansion.graph.bytes(expansion.state), &mut scratch.0);
        self.expand_state(&scratch.0, &mut scratch.1, expansion);
        self.scratch = Some(scratch);
    }

    fn memory(&self) -> usize {
        self.mover.packer.memory()
            + self.seen.memory()
            + 24 * self.depths.len()
            + self.mover.setting.program.symbols.memory()
    }

    fn put_off_in(&mut self, graph: &Graph, states: &[StateId]) {
        let Some(reducer) = &mut self.reducer else { return };
        let resting = states.iter().filter(|state| graph.kind(**state) == Kind::Resting);
        let spinning: Vec<StepIndex> = resting
            .filter_map(|state| {
                reducer.independent_step(&self.mover.packer.unpacked(graph.bytes(*state)), &self.seen, &[])
            })
            .collect();
        spinning.into_iter().for_each(|step| reducer.put_last(step));
    }
}
