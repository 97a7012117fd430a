//! A workflow as a [`Space`]: expanding states, and recording observations.

use rustc_hash::FxHashMap;

use super::fast_moves::FastMoves;
use super::observations::{Example, GuardedMove, MAX_EXAMPLES, Observations, covers};
use super::{Fault, Forgotten, Novelty, Reducer, Settings, State, Stepper};
use crate::machine::search::{Expansion, Graph, Limit, MoveKind, Space, StateId, StateKind};
use crate::script::{Expr, Halt, Statement};
use crate::solver::{Atom, Store, remainder};
use crate::workflow::engine::*;

/// The budget of attempts, for each state that the search may have.
const ATTEMPTS_PER_STATE: usize = 12;
const MIN_ATTEMPTS: usize = 200_000;
/// Paths through one action in one state.
pub const MAX_PATHS: usize = 20_000;
/// With so many states left unexpanded, going on would only find more of the same.
const MAX_GROWN: usize = 3_000;
/// An attempt on a state with this many more current records or variables counts as one more.
const ITEMS_PER_ATTEMPT: usize = 16;
/// An inequality counts as this many attempts, since exact arithmetic is slow.
const ATTEMPTS_PER_INEQUALITY: usize = 3;
/// How many ancestors are tested for subsuming a new state.
const MAX_COVER_DISTANCE: usize = 200;

/// The actions to try in a state. `None` is the next move of a chain.
type Actions = Vec<Option<ActionIndex>>;

pub struct StateSpace<'a> {
    pub stepper: Stepper<'a>,
    pub reducer: Option<Reducer<'a>>,
    fast_moves: FastMoves,
    /// If there is one, only states that show something new are expanded.
    pub novelty: Option<Novelty>,
    record_limit: usize,
    attempts_left: usize,
    on_progress: &'a dyn Fn(usize) -> bool,
    /// For states inside a chain, how many transitions it has had.
    depths: FxHashMap<StateId, usize>,
    /// Room for the state being expanded and its actions, kept to save allocating it.
    scratch: Option<Box<(State, Actions)>>,
    targets: Vec<(StateId, bool)>,
    /// Of the state being expanded, if it has variables.
    guarded_moves: Vec<GuardedMove>,
    abandoning_moves: Vec<GuardedMove>,
    pub observed: Observations,
}

/// An attempt on which the engine threw.
struct Failure {
    action: Option<ActionIndex>,
    stop: Stop,
    assumes: bool,
    /// The inputs that the attempt chose may be the cause.
    may_be_due_to_inputs: bool,
    guard: Option<Vec<Atom>>,
}

impl<'a> StateSpace<'a> {
    pub fn new(Settings { model, options, record_limit }: Settings<'a>, forgotten: Forgotten) -> StateSpace<'a> {
        let mut stepper = Stepper::new(model, forgotten, options.reduces);
        StateSpace {
            reducer: options.reduces.then(|| Reducer::new(&stepper)).flatten(),
            fast_moves: FastMoves::new(&mut stepper),
            stepper,
            novelty: None,
            record_limit,
            attempts_left: options.max_states.saturating_mul(ATTEMPTS_PER_STATE).max(MIN_ATTEMPTS),
            on_progress: options.on_progress,
            depths: FxHashMap::default(),
            scratch: None,
            targets: Vec::new(),
            guarded_moves: Vec::new(),
            abandoning_moves: Vec::new(),
            observed: Observations::new(&model.program),
        }
    }

    fn expand_state(&mut self, state: &State, actions: &mut Actions, expansion: &mut Expansion<'_>) {
        if self.skips_expansion(state, expansion) {
            return;
        }
        self.guarded_moves.clear();
        self.abandoning_moves.clear();
        self.stepper.list_actions(state, actions);
        self.fast_moves.open(&self.stepper, state, expansion.graph.bytes(expansion.state));
        if !expansion.must_be_full && state.chain.is_none() {
            expansion.is_partial = self.try_one_branch(state, actions, expansion);
        }
        if !expansion.is_partial {
            for action in &*actions {
                self.try_action(state, *action, expansion);
            }
        }
        if self.guarded_moves.iter().any(|guarded| !guarded.is_total()) {
            self.add_gaps(state, expansion);
            self.observed.add_guarded_moves(expansion.state, std::mem::take(&mut self.guarded_moves));
        } else if self.guarded_moves.is_empty() && !self.abandoning_moves.is_empty() {
            // Some of its cases may not even allow abandoning.
            let guards: Option<Vec<&[Atom]>> = self.abandoning_moves.iter().map(|it| it.guard.as_deref()).collect();
            for gap in guards.and_then(|guards| remainder(&state.store, guards)).unwrap_or_default() {
                if let Some(to) = self.add_part(state, expansion.graph, expansion.state, gap).to {
                    expansion.graph.add_side_move(expansion.state, to, MoveKind::Must);
                }
            }
        }
    }

    fn skips_expansion(&mut self, state: &State, expansion: &mut Expansion<'_>) -> bool {
        let here = Example::at(expansion.state);
        let is_too_long = |_: &ActionIndex| self.depths.get(&here.from).is_some_and(|depth| *depth > MAX_CHAIN_LENGTH);
        if let Some(action) = state.chain.filter(is_too_long) {
            self.observed.record_fault(Fault::AutoLoop { action }, here);
        } else if let Some(earlier) = self.grown_from(state, expansion.graph, here.from) {
            self.observed.grown.push((here.from, earlier));
            expansion.limit = (self.observed.grown.len() > MAX_GROWN).then_some(Limit::Unbounded);
        } else if let Some(wider) = self.wider_ancestor(state, expansion.graph, here.from) {
            expansion.graph.cover(here.from, wider);
            return true;
        } else if expansion.must_be_full || self.novelty.as_mut().is_none_or(|novelty| novelty.is_new(state)) {
            return false;
        }
        expansion.is_open = true;
        true
    }

    /// Tries independent branches until one can continue, and returns whether one could. Their actions leave the list.
    fn try_one_branch(&mut self, state: &State, actions: &mut Actions, expansion: &mut Expansion<'_>) -> bool {
        let mut passed = Vec::new();
        while let Some(step) = self.reducer.as_mut().and_then(|it| it.independent_step(state, &self.observed, &passed))
        {
            let (own, known) = (&self.stepper.model.program.steps[step].actions, self.guarded_moves.len());
            let goes_on =
                own.iter().fold(false, |goes_on, action| self.try_action(state, Some(*action), expansion) | goes_on);
            let is_onward =
                |guarded: &&GuardedMove| guarded.to.is_some_and(|to| expansion.graph.kind(to) != StateKind::Final);
            let onward = self.guarded_moves[known..].iter().filter(is_onward);
            if goes_on && (state.store.is_empty() || covers(&state.store, onward)) {
                return true;
            }
            actions.retain(|action| action.is_some_and(|action| !own.contains(&action)));
            passed.push(step);
        }
        false
    }

    /// Splits off the cases of this state for which no move is enabled, as states of their own.
    fn add_gaps(&mut self, state: &State, expansion: &mut Expansion<'_>) {
        if self.guarded_moves.iter().all(|guarded| guarded.to.is_none()) {
            expansion.is_open = true;
        }
        let guards: Option<Vec<&[Atom]>> = self.guarded_moves.iter().map(|guarded| guarded.guard.as_deref()).collect();
        let gaps = guards.filter(|_| state.chain.is_none()).and_then(|guards| remainder(&state.store, guards));
        for gap in gaps.unwrap_or_default() {
            let guarded = self.add_part(state, expansion.graph, expansion.state, gap);
            if let Some(to) = guarded.to.filter(|to| *to != expansion.state) {
                expansion.graph.add_move(to, MoveKind::Must);
                self.guarded_moves.push(guarded);
            }
        }
    }

    /// Adds the state that holds only `part` of the cases of `from`.
    pub fn add_part(&mut self, state: &State, graph: &mut Graph, from: StateId, part: Store) -> GuardedMove {
        self.stepper.narrow(state, &part);
        let to = graph.add(from, &self.stepper.bytes, self.stepper.next.kind());
        let guard = Some(part.atoms());
        self.observed.add_part(from, to, part);
        GuardedMove { to: Some(to), guard }
    }

    /// An earlier state of this run that had the same data and only some of the records that are current now.
    fn grown_from(&self, state: &State, graph: &Graph, id: StateId) -> Option<StateId> {
        let current = &state.case.current;
        let is_at_limit = |(at, record): (usize, &Record)| {
            current[at + 1..].iter().filter(|other| other.step == record.step).count() + 1 >= self.record_limit
        };
        let is_distinct = current.is_sorted_by(|a, b| a.step < b.step);
        if state.chain.is_some() || is_distinct || !current.iter().enumerate().any(is_at_limit) {
            return None;
        }
        let count = |records: &[Record], record: &Record| records.iter().filter(|other| *other == record).count();
        let outline = |id: StateId| self.stepper.packer.unpacked(graph.bytes(id)).without_variables();
        let Case { current, data, .. } = outline(id);
        let mut stable = graph.ancestors(id).filter(|it| *it != 0 && graph.kind(*it) == StateKind::Stable);
        stable.find(|earlier| {
            let Case { current: fewer, data: earlier_data, .. } = outline(*earlier);
            fewer.len() < current.len()
                && earlier_data == data
                && fewer.iter().all(|record| count(&fewer, record) <= count(&current, record))
        })
    }

    /// An earlier state of this run that subsumes this one. Without it, a drifting number would give states forever.
    fn wider_ancestor(&self, state: &State, graph: &Graph, id: StateId) -> Option<StateId> {
        if state.store.inequality_count() == 0 || !self.observed.computed.contains(&id) {
            return None;
        }
        let own = self.stepper.packer.unpacked(graph.bytes(id));
        for earlier in graph.ancestors(id).take(MAX_COVER_DISTANCE) {
            let other = self.stepper.packer.unpacked(graph.bytes(earlier));
            if other.store.len() == own.store.len()
                && other == (State { store: other.store.clone(), ..own.clone() })
                && other.store.includes(&own.store)
            {
                return Some(earlier);
            } else if self.observed.is_part(earlier) {
                // It was split off to be looked at by itself.
                break;
            }
        }
        None
    }

    /// Returns whether the case can go on after it.
    fn try_action(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        action.is_some_and(|action| self.take_fast_move(state, action, expansion))
            || self.try_choices(state, action, expansion)
    }

    #[inline(never)]
    fn try_choices(&mut self, state: &State, action: Option<ActionIndex>, expansion: &mut Expansion<'_>) -> bool {
        let (mut failures, mut is_may_move, mut goes_on) = (Vec::new(), false, false);
        // The guards of the attempts that succeeded, even if only to abandon the case.
        let (mut successes, mut has_succeeded) = (Vec::new(), false);
        self.targets.clear();
        self.stepper.oracle.path.reset();
        for paths in 0.. {
            if paths == MAX_PATHS {
                (expansion.limit, self.observed.too_many_paths) = (Some(Limit::Work), action.or(state.chain));
            }
            if !self.may_attempt(expansion) {
                break;
            }
            let tried = self.stepper.attempt(state, action);
            let (oracle, here) = (&self.stepper.oracle, Example::at(expansion.state));
            let assumes = oracle.assumes();
            self.observed.record_attempt(&self.stepper);
            is_may_move |= oracle.is_guess || (assumes && tried.is_err());
            match tried {
                Ok(()) => {
                    let guard = oracle.path.guard(&state.store);
                    let to = self.record_move(expansion, assumes);
                    goes_on |= to.is_some_and(|to| expansion.graph.kind(to) != StateKind::Final);
                    has_succeeded = true;
                    if !state.store.is_empty() {
                        successes.push(GuardedMove { to, guard });
                    }
                }
                Err(_) if state.is_faulty => expansion.is_open = true,
                Err(stop) if !self.stepper.faults.is_empty() => {
                    expansion.is_open |= !stop.is_refusal();
                    self.observed.is_cut |= self.stepper.faults.iter().any(|fault| self.stepper.model.ends_run(fault));
                    for fault in &self.stepper.faults {
                        self.observed.record_fault(fault.clone(), Example { assumes, ..here });
                    }
                    self.observed.failing.extend(self.stepper.trace.acting().map(|(action, _)| action));
                }
                Err(stop) if stop.is_refusal() => {}
                Err(stop) => {
                    let action = self.stepper.trace.acting().map(|(action, _)| action).or(action);
                    let (may_be_due_to_inputs, guard) = (oracle.inputs_may_be_cause(), oracle.path.guard(&state.store));
                    failures.push(Failure { action, stop, assumes, may_be_due_to_inputs, guard });
                }
            }
            if !self.stepper.oracle.path.advance() {
                break;
            }
        }
        self.add_target_moves(expansion, is_may_move);
        for failure in failures {
            let part = failure.guard.as_ref().and_then(|guard| state.store.with(guard));
            let is_avoidable =
                has_succeeded && (state.store.is_empty() || covers(part.as_ref().unwrap_or(&state.store), &successes));
            self.record_failure(failure, is_avoidable, expansion);
        }
        self.abandoning_moves.extend(successes.extract_if(.., |guarded| guarded.to.is_none()));
        self.guarded_moves.extend(successes);
        goes_on
    }

    fn add_target_moves(&mut self, expansion: &mut Expansion<'_>, is_may_move: bool) {
        if self.targets.len() > 1 {
            self.targets.sort_unstable_by_key(|(to, assumes)| (*assumes, *to));
            self.targets.dedup();
        }
        let mut assumed = if is_may_move { MoveKind::May } else { MoveKind::OneOf };
        for &(to, assumes) in &self.targets {
            expansion.graph.add_move(to, if assumes { assumed } else { MoveKind::Must });
            if assumes && !is_may_move {
                assumed = MoveKind::OrElse;
            }
        }
    }

    /// Takes the fast move, once the engine has made it often enough to have all its examples.
    #[inline]
    fn take_fast_move(&mut self, state: &State, action: ActionIndex, expansion: &mut Expansion<'_>) -> bool {
        let Some(fast_move) = self.fast_moves.take(action, &mut self.stepper.bytes) else { return false };
        if cfg!(test) {
            let quick = self.stepper.bytes.clone();
            self.stepper.oracle.path.reset();
            let tried = self.stepper.attempt(state, Some(action));
            assert_eq!((tried, &self.stepper.bytes, self.stepper.faults.len()), (Ok(()), &quick, 0));
        }
        let is_known = self.observed.taking[fast_move.outcome].len() >= MAX_EXAMPLES;
        if is_known {
            let to = expansion.graph.add(expansion.state, &self.stepper.bytes, StateKind::Stable);
            expansion.graph.add_move(to, MoveKind::Must);
        }
        is_known
    }

    fn may_attempt(&mut self, expansion: &mut Expansion<'_>) -> bool {
        let store = &self.stepper.oracle.path.store;
        let extra = self.stepper.oracle.calls.len()
            + ATTEMPTS_PER_INEQUALITY * store.inequality_count()
            + (self.stepper.next.case.current.len() + store.len() as usize) / ITEMS_PER_ATTEMPT;
        self.attempts_left = self.attempts_left.saturating_sub(1 + extra);
        if self.attempts_left == 0 {
            expansion.limit = Some(Limit::Work);
        } else if self.attempts_left % (1 << 12) <= extra && !(self.on_progress)(expansion.graph.len()) {
            expansion.limit = Some(Limit::Cancelled);
        }
        expansion.limit.is_none()
    }

    /// Returns the move's target, unless it only abandons the case and so is no exit.
    fn record_move(&mut self, expansion: &mut Expansion<'_>, assumes: bool) -> Option<StateId> {
        let (from, kind, known) = (expansion.state, self.stepper.next.kind(), expansion.graph.len());
        let to = expansion.graph.add(from, &self.stepper.bytes, kind);
        if kind == StateKind::Intermediate {
            let depth = self.depths.get(&from).map_or(1, |depth| depth + 1);
            self.depths.entry(to).or_insert(depth);
        }
        if self.stepper.projection.has_computed && to as usize == known {
            self.observed.computed.insert(to);
        }
        self.observed.record_move(&self.stepper, Example { from, to, assumes });
        let abandoning = self.stepper.trace.acting().filter(|it| self.stepper.model.abandonment.abandons(it.0, it.1));
        match abandoning {
            Some((action, _)) => {
                self.observed.abandoning.entry(from).or_insert(action);
                expansion.graph.add_side_move(from, to, if assumes { MoveKind::May } else { MoveKind::Must });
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
            self.observed.failing.insert(action);
            let guarded = GuardedMove { to: None, guard: failure.guard };
            expansion.is_open |= guarded.is_total();
            self.guarded_moves.push(guarded);
        }
        match failure.stop {
            Stop::Broken(_) => {}
            _ if !is_avoidable => self.observed.record_fault(Fault::ActionFails { action }, example),
            Stop::Script { call, cause, .. } if is_deliberate(&self.stepper.model.program.calls[call], &cause) => {}
            _ if !failure.may_be_due_to_inputs => self.observed.record_fault(Fault::ActionFails { action }, example),
            Stop::Script { call, .. } => _ = self.observed.throwing.entry(call).or_insert((action, example)),
            _ => {}
        }
    }
}

/// Whether the script throws this itself, to refuse some inputs.
fn is_deliberate(call: &CallCode, cause: &Halt) -> bool {
    let (Some(script), Halt::Thrown { class, .. }) = (call.script(), cause) else { return false };
    let mut is_thrown = false;
    script.each_statement(|statement| {
        if let Statement::Throw(thrown) = statement {
            is_thrown |= !matches!(thrown, Expr::New { class: own, .. } if !own.ends_with(class));
        }
    });
    is_thrown && class != "EvalError"
}

impl Space for StateSpace<'_> {
    fn expand(&mut self, expansion: &mut Expansion<'_>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        self.stepper.load(expansion.graph.bytes(expansion.state), &mut scratch.0);
        self.expand_state(&scratch.0, &mut scratch.1, expansion);
        self.scratch = Some(scratch);
    }

    fn memory(&self) -> usize {
        let Stepper { packer, model, .. } = &self.stepper;
        packer.memory() + self.observed.memory() + 24 * self.depths.len() + model.program.symbols.memory()
    }

    fn prefer_postponed(&mut self, graph: &Graph, states: &[StateId]) {
        let Some(reducer) = &mut self.reducer else { return };
        let stable = states.iter().filter(|state| graph.kind(**state) == StateKind::Stable);
        let states = stable.map(|state| self.stepper.packer.unpacked(graph.bytes(*state)));
        let cycling: Vec<_> =
            states.filter_map(|state| reducer.independent_step(&state, &self.observed, &[])).collect();
        for step in cycling {
            reducer.cycle_counts[step] += 1;
        }
    }
}
