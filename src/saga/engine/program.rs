//! A saga in the form that runs: the two tables that its constructor fills.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::*;
use crate::saga::{Field, Moment, Saga};

pub type StateIndex = usize;
pub type EventIndex = usize;
pub type FieldIndex = usize;
type States = BTreeSet<StateIndex>;

pub const INITIAL_STATE: StateIndex = 0;

#[derive(Debug, Default)]
pub struct Program {
    pub saga: Arc<Saga>,
    /// `Initial` is first and `Final` last.
    pub states: Vec<StateCode>,
    pub events: Vec<EventCode>,
    pub cells: BTreeMap<(StateIndex, EventIndex), CellCode>,
    pub data: Vec<Field>,
    pub initial_values: Vec<Option<Expr>>,
    pub timers: Vec<TimerCode>,
    pub requests: Vec<RequestCode>,
    /// The states that each handler and ignore is bound to.
    pub bound: FxHashMap<Key, Vec<StateIndex>>,
    /// For each command, the events of which one answers it.
    pub answers: FxHashMap<String, Vec<EventIndex>>,
    pub ignores_unhandled: Option<Expr>,
    pub completed_in: Vec<StateIndex>,
    pub completed_when: Option<Expr>,
}

#[derive(Debug, Default)]
pub struct StateCode {
    pub key: Key,
    pub name: String,
    /// Itself, its parent, and so on outwards.
    pub chain: Vec<StateIndex>,
    pub hooks: FxHashMap<Moment, Vec<Rc<Op>>>,
}

#[derive(Debug, Default)]
pub struct EventCode {
    pub key: Key,
    pub name: String,
    pub message: Option<String>,
    pub fields: Vec<Field>,
    pub kind: EventKind,
    pub id: Option<Expr>,
    pub query: Option<Expr>,
    pub select_id: Option<Expr>,
    pub on_missing: Policy,
    pub on_create: Vec<Rc<Op>>,
    pub inserts_first: bool,
    pub is_read_only: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EventKind {
    #[default]
    Plain,
    Composite,
    AnyTimer(usize),
    Timer(usize),
    /// A response or a fault.
    Result(usize),
    Timeout(usize),
}

#[derive(Debug, Default)]
pub enum Policy {
    #[default]
    Discard,
    Fault,
    Redeliver,
    Execute(Vec<Rc<Op>>),
}

#[derive(Debug, Default)]
pub struct CellCode {
    pub list: Vec<Rc<Op>>,
    pub ignore: Option<(Key, Option<Rc<Expr>>)>,
}

#[derive(Debug)]
pub struct TimerCode {
    pub token: FieldIndex,
    pub any: EventIndex,
    pub received: EventIndex,
}

#[derive(Debug)]
pub struct RequestCode {
    pub id: Option<FieldIndex>,
    pub has_timeout: bool,
    /// The responses, then the fault.
    pub results: Vec<EventIndex>,
    pub timeout: EventIndex,
}

#[derive(Debug)]
pub struct Op {
    pub key: Key,
    pub statement: Key,
    pub is_for_any: bool,
    pub kind: OpKind,
}

#[derive(Debug)]
pub enum OpKind {
    /// Sets a field of the instance.
    Assign(FieldIndex, Rc<Expr>),
    /// Sends a message, which `raises` these events of the saga itself.
    Emit { channel: Channel, message: String, values: Vec<(String, Expr)>, raises: Vec<EventIndex> },
    /// Cancels this timer.
    Unschedule(usize),
    /// Logs this text.
    Log(String),
    /// An `If` activity, or a handler's filter.
    If { condition: Rc<Expr>, then: Vec<Rc<Op>>, otherwise: Vec<Rc<Op>>, is_filter: bool },
    /// `TransitionTo` or `Finalize`, with the hooks of the states that it leaves and enters.
    Transition(StateIndex),
    /// Throws the first of `types`. The rest are its base types.
    Throw { types: Vec<String>, text: Option<Expr> },
    /// Runs `then` when an activity of the same list throws this exception.
    Catch { exception: String, then: Vec<Rc<Op>> },
    /// An activity without effect, or one that names something undeclared.
    NoOp,
    /// C# that is not run, and the effects that could be read from it.
    Code { text: Rc<str>, effects: Vec<Rc<Op>> },
    /// Added for each part by the declaration of a composite event.
    Part { event: EventIndex, status: FieldIndex, bit: i64, all: i64, is_once: bool },
    /// Added by the declaration of a timer.
    TimerArrives(usize),
    /// Added by the declaration of a request, with the id field that it clears.
    AnswerRequest(Option<FieldIndex>),
}

/// A state's reaction to an event, before any filter.
#[derive(Clone, Copy)]
pub enum Reaction<'a> {
    /// With the state, perhaps a parent, whose list it is.
    Handles(StateIndex, &'a [Rc<Op>]),
    /// `state`, perhaps a parent, ignores it by this statement.
    Ignores { state: StateIndex, by: Key, is_filtered: bool },
    /// Neither the state nor a parent mentions it.
    Faults,
}

/// Follows activities and `Enter` hooks through the states, whatever their conditions say.
struct StateWalk<'a> {
    program: &'a Program,
    /// Every state entered.
    passed: &'a mut States,
    /// The states whose hooks are being followed, and how many hooks have been.
    stack: Vec<StateIndex>,
    hooks: usize,
}

impl CellCode {
    /// Whether every handler has a filter.
    pub fn has_only_filters(&self) -> bool {
        let is_filter = |op: &Rc<Op>| matches!(op.kind, OpKind::If { is_filter: true, .. });
        self.list.iter().any(is_filter)
            && self.list.iter().all(|op| is_filter(op) || matches!(op.kind, OpKind::AnswerRequest(_)))
    }
}

impl Op {
    pub fn branches(&self) -> [&[Rc<Op>]; 2] {
        match &self.kind {
            OpKind::If { then, otherwise, .. } => [then, otherwise],
            OpKind::Catch { then: only, .. } | OpKind::Code { effects: only, .. } => [only, &[]],
            _ => [&[], &[]],
        }
    }

    /// Whether a declaration put it there, and not a handler.
    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, OpKind::Part { .. } | OpKind::TimerArrives(_) | OpKind::AnswerRequest(_))
    }
}

/// The operations and all inside them.
pub fn all_ops(list: &[Rc<Op>]) -> impl Iterator<Item = &Op> {
    let mut pending: Vec<&Rc<Op>> = list.iter().rev().collect();
    std::iter::from_fn(move || {
        pending.pop().map(|op| &**op).inspect(|op| pending.extend(op.branches().into_iter().flatten().rev()))
    })
}

impl Program {
    pub fn final_state(&self) -> StateIndex {
        self.states.len() - 1
    }

    pub fn state(&self, name: &str) -> Option<StateIndex> {
        self.states.iter().position(|state| state.name == name)
    }

    pub fn event(&self, name: &str) -> Option<EventIndex> {
        self.events.iter().position(|event| event.name == name)
    }

    pub fn field(&self, name: &str) -> Option<FieldIndex> {
        self.data.iter().position(|field| field.name == name)
    }

    /// The state and its parents, from the inside out, without those that `other` is in too.
    pub fn crossed(&self, state: StateIndex, other: StateIndex) -> Vec<StateIndex> {
        self.states[state].chain.iter().copied().filter(|it| !self.states[other].chain.contains(it)).collect()
    }

    pub fn starts(&self, event: EventIndex) -> bool {
        !matches!(self.reaction(INITIAL_STATE, event), Reaction::Faults)
    }

    /// The cells for the event of the state and its parents, from the inside out, each with its state.
    pub fn cells_for(&self, state: StateIndex, event: EventIndex) -> impl Iterator<Item = (StateIndex, &CellCode)> {
        self.states[state].chain.iter().filter_map(move |&owner| Some((owner, self.cells.get(&(owner, event))?)))
    }

    pub fn reaction(&self, state: StateIndex, event: EventIndex) -> Reaction<'_> {
        for (state, CellCode { list, ignore }) in self.cells_for(state, event) {
            if !list.is_empty() {
                return Reaction::Handles(state, list);
            } else if let Some((by, filter)) = ignore {
                return Reaction::Ignores { state, by: *by, is_filtered: filter.is_some() };
            }
        }
        Reaction::Faults
    }

    /// Whether it can move the instance, or a composite event counts it.
    pub fn awaits(&self, state: StateIndex, event: EventIndex) -> bool {
        let matters = |op: &Op| matches!(op.kind, OpKind::Transition(_) | OpKind::Part { .. });
        matches!(self.reaction(state, event), Reaction::Handles(_, list) if all_ops(list).any(matters))
    }

    /// Whether anybody can send it, unlike a timer, a request's result or a composite event.
    pub fn is_from_outside(&self, event: EventIndex) -> bool {
        self.events[event].kind == EventKind::Plain && self.events[event].message.is_some()
    }

    /// The event that handlers name when `event` comes over the bus: `T.Received` for a timer.
    pub fn as_handled(&self, event: EventIndex) -> EventIndex {
        if let EventKind::AnyTimer(timer) = self.events[event].kind { self.timers[timer].received } else { event }
    }

    /// Whether it holds a timer's token or a request's id.
    pub fn is_token(&self, field: FieldIndex) -> bool {
        self.timers.iter().any(|timer| timer.token == field) || self.requests.iter().any(|it| it.id == Some(field))
    }

    /// Every operation once, although a handler's stand in the cell of each of its states.
    pub fn ops(&self) -> Vec<&Op> {
        let hooks = self.states.iter().flat_map(|state| state.hooks.values());
        let lists =
            self.cells.values().map(|cell| &cell.list).chain(hooks).chain(self.events.iter().map(|it| &it.on_create));
        let mut ops: Vec<&Op> = lists.flat_map(|list| all_ops(list)).collect();
        ops.sort_by_key(|op| (op.key, std::ptr::from_ref(*op)));
        ops.dedup_by_key(|op| std::ptr::from_ref(*op));
        ops
    }

    /// The states that `list` can leave an instance in, whatever its conditions say. `passed` gets every state entered.
    pub fn destinations(&self, from: StateIndex, list: &[Rc<Op>], passed: &mut States) -> States {
        StateWalk { program: self, passed, stack: Vec::new(), hooks: 0 }.follow(BTreeSet::from([from]), list)
    }

    /// Each state, event and target state, with `DuringAny` and inherited handlers expanded.
    pub fn transitions(&self) -> Vec<(StateIndex, EventIndex, StateIndex)> {
        let mut found = Vec::new();
        for from in 0..self.states.len() {
            for event in self.events_of(from) {
                if let Reaction::Handles(_, list) = self.reaction(from, event)
                    && !list.iter().all(|op| op.is_built_in())
                {
                    let destinations = self.destinations(from, list, &mut BTreeSet::new());
                    found.extend(destinations.into_iter().map(|to| (from, event, to)));
                }
            }
        }
        found
    }

    /// The cells of the state and its parents, each with its event.
    pub fn cells_of(&self, state: StateIndex) -> impl Iterator<Item = (EventIndex, &CellCode)> {
        let cells = self.states[state].chain.iter().flat_map(|&state| self.cells.range((state, 0)..(state + 1, 0)));
        cells.map(|((_, event), cell)| (*event, cell))
    }

    /// The events that the state or a parent handles or ignores.
    pub fn events_of(&self, state: StateIndex) -> BTreeSet<EventIndex> {
        self.cells_of(state).map(|(event, _)| event).collect()
    }
}

impl StateWalk<'_> {
    fn follow(&mut self, mut now: States, list: &[Rc<Op>]) -> States {
        /// Chains of hooks are cut off here.
        const MAX_DEPTH: usize = 12;
        const MAX_HOOKS: usize = 200;
        let (states, mut before_throw) = (&self.program.states, now.clone());
        for op in list {
            before_throw.extend(&now);
            now = match &op.kind {
                OpKind::Transition(to) if now.iter().any(|from| from != to) => {
                    let is_entered = |state: &&StateIndex| now.iter().any(|from| !states[*from].chain.contains(state));
                    let entered = states[*to].chain.iter().rev().filter(is_entered);
                    let hooks = entered.filter_map(|state| states[*state].hooks.get(&Moment::Enter));
                    let hooks: Vec<Rc<Op>> = hooks.flatten().cloned().collect();
                    self.passed.extend(&states[*to].chain);
                    self.hooks += usize::from(!hooks.is_empty());
                    let follows = !self.stack.contains(to) && self.stack.len() < MAX_DEPTH && self.hooks < MAX_HOOKS;
                    self.stack.push(*to);
                    let rest = self.follow(BTreeSet::from([*to]), if follows { &hooks } else { &[] });
                    self.stack.pop();
                    rest
                }
                OpKind::If { then, otherwise, .. } => &self.follow(now.clone(), then) | &self.follow(now, otherwise),
                OpKind::Catch { then, .. } => &now | &self.follow(before_throw.clone(), then),
                OpKind::Code { effects, .. } => self.follow(now, effects),
                OpKind::Throw { .. } => BTreeSet::new(),
                _ => now,
            };
        }
        now
    }
}
