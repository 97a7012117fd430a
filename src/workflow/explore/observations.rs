//! The facts that a search records outside the graph.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fault, Stepper};
use crate::machine::search::{Graph, StateId};
use crate::solver::{Atom, Store, remainder};
use crate::workflow::engine::{ActionIndex, CallIndex, Program, TraceEvent};

/// How many of the moves that show one thing are remembered.
pub const MAX_EXAMPLES: usize = 200;
/// A rough size in bytes, with the numbers of an inequality.
const ATOM_SIZE: usize = 400;

/// A move that shows something. For a fact about a state, both ends are that state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub from: StateId,
    pub to: StateId,
    pub assumes: bool,
}

impl Example {
    pub fn at(state: StateId) -> Example {
        Example { from: state, to: state, assumes: false }
    }
}

/// A move, and the values of the state's variables for which it is enabled.
#[derive(Clone)]
pub struct GuardedMove {
    /// `None` where the engine throws, which is reported as that.
    pub to: Option<StateId>,
    /// `None` if atoms cannot express them.
    pub guard: Option<Vec<Atom>>,
}

impl GuardedMove {
    pub fn is_total(&self) -> bool {
        self.guard.as_ref().is_some_and(Vec::is_empty)
    }
}

/// Whether one of the moves is enabled, whatever values the variables have.
pub fn covers<'a>(store: &Store, guarded_moves: impl IntoIterator<Item = &'a GuardedMove>) -> bool {
    is_covered(store, guarded_moves.into_iter().filter_map(|guarded| guarded.guard.as_deref()))
}

pub fn is_covered<'a>(store: &Store, regions: impl IntoIterator<Item = &'a [Atom]>) -> bool {
    let regions: Vec<&[Atom]> = regions.into_iter().collect();
    regions.iter().any(|atoms| atoms.is_empty()) || remainder(store, regions).is_some_and(|rest| rest.is_empty())
}

#[derive(Default)]
pub struct Observations {
    pub entered: Vec<bool>,
    pub available: Vec<bool>,
    /// For each result, moves that take it.
    pub taking: Vec<Vec<Example>>,
    pub faults: BTreeMap<Fault, Vec<Example>>,
    /// States that were left unexpanded, each with the earlier one that it has grown from.
    pub grown: Vec<(StateId, StateId)>,
    /// Actions that some case cannot get through, whoever calls them.
    pub failing: BTreeSet<ActionIndex>,
    /// Scripts that threw for some inputs. That is a fault if they never did anything else.
    pub throwing: BTreeMap<CallIndex, (ActionIndex, Example)>,
    /// For each call, whether it has run, and whether some of it was skipped or its answer assumed.
    pub has_run: Vec<bool>,
    pub is_assumed: Vec<bool>,
    /// States in which the case can be abandoned, and how.
    pub abandoning: FxHashMap<StateId, ActionIndex>,
    /// All the moves of each state that has one which depends on its variables.
    pub guarded_moves: FxHashMap<StateId, Vec<GuardedMove>>,
    /// By the new state: the state that it was split from, and which of that one's cases it holds.
    parts: FxHashMap<StateId, Vec<(StateId, Store)>>,
    /// States that were first reached by computing a number.
    pub computed: FxHashSet<StateId>,
    pub too_many_paths: Option<ActionIndex>,
    /// A run was followed no further after a fault.
    pub is_cut: bool,
    /// The bytes that `guarded_moves` and `parts` hold.
    size: usize,
}

impl Observations {
    pub fn new(program: &Program) -> Observations {
        Observations {
            entered: vec![false; program.steps.len()],
            available: vec![false; program.actions.len()],
            taking: vec![Vec::new(); program.outcomes.len()],
            has_run: vec![false; program.calls.len()],
            is_assumed: vec![false; program.calls.len()],
            ..Observations::default()
        }
    }

    pub fn memory(&self) -> usize {
        self.size + 24 * (self.abandoning.len() + self.computed.len())
    }

    pub fn record_fault(&mut self, fault: Fault, example: Example) {
        let examples = self.faults.entry(fault).or_default();
        if examples.len() < MAX_EXAMPLES || (!example.assumes && examples.len() < 10 * MAX_EXAMPLES) {
            examples.push(example);
        }
    }

    #[inline]
    pub fn record_attempt(&mut self, stepper: &Stepper<'_>) {
        for event in &stepper.trace.0 {
            match *event {
                TraceEvent::Acting { action, .. } => self.available[action] = true,
                TraceEvent::Entered { record, .. } => self.entered[record.step] = true,
                _ => {}
            }
        }
        for &(call, ran_fully) in &stepper.oracle.calls {
            self.has_run[call] = true;
            self.is_assumed[call] |= !ran_fully && !stepper.model.data.uses[call].is_condition;
        }
        for (call, _) in &stepper.oracle.answers {
            self.is_assumed[*call] = true;
        }
    }

    #[inline]
    pub fn record_move(&mut self, stepper: &Stepper<'_>, example: Example) {
        for outcome in stepper.trace.outcomes() {
            let taking = &mut self.taking[outcome];
            if taking.len() < MAX_EXAMPLES && taking.last().is_none_or(|last| last.from != example.from) {
                taking.push(example);
            }
        }
        self.is_cut |= stepper.next.is_faulty;
        for fault in &stepper.faults {
            self.record_fault(fault.clone(), example);
        }
    }

    pub fn add_guarded_moves(&mut self, state: StateId, guarded_moves: Vec<GuardedMove>) {
        let atoms = |guarded: &GuardedMove| guarded.guard.as_ref().map_or(0, Vec::len);
        self.size += guarded_moves.iter().map(|it| 2 * size_of::<GuardedMove>() + ATOM_SIZE * atoms(it)).sum::<usize>();
        self.guarded_moves.entry(state).or_default().extend(guarded_moves);
    }

    /// For a part that is split off after the state was expanded.
    pub fn add_part_move(&mut self, graph: &Graph, from: StateId, part: GuardedMove) {
        let others =
            graph.successors(from).filter(|to| Some(*to) != part.to && !self.guarded_moves.contains_key(&from));
        let all = others.map(|to| GuardedMove { to: Some(to), guard: Some(Vec::new()) }).chain([part.clone()]);
        self.add_guarded_moves(from, all.collect());
    }

    pub fn add_part(&mut self, from: StateId, to: StateId, part: Store) {
        self.size += part.memory();
        self.parts.entry(to).or_default().push((from, part));
    }

    pub fn is_part(&self, state: StateId) -> bool {
        self.parts.contains_key(&state)
    }

    /// Which cases of `from` the state `to` was split off for, if it was.
    pub fn part(&self, from: StateId, to: StateId) -> Option<&Store> {
        self.parts.get(&to)?.iter().find(|(whole, _)| *whole == from).map(|(_, part)| part)
    }
}
