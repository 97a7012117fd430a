//! Liveness of fields and events in each state, from the handlers alone and whatever their conditions say.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::*;
use crate::saga::Moment;
use crate::script::csharp::Expr;

/// Hooks and composite events that trigger each other are followed only so far. Then anything counts as possible.
const MAX_DEPTH: usize = 24;
const MAX_OPERATIONS: usize = 20_000;

/// The fields and events that matter in one state or any that can follow it.
#[derive(Clone, Default)]
pub struct Liveness {
    /// The fields that can be read before they are overwritten.
    pub live: FixedBitSet,
    /// The events that can do more than be counted by a composite event.
    pub effective: FixedBitSet,
    /// The events that a composite event can count.
    pub counted: FixedBitSet,
    /// The events that the saga can cause.
    pub caused: FixedBitSet,
    pub handlers: Rc<Handlers>,
}

/// The possible effects of one delivery in a state.
#[derive(Default)]
pub struct Handlers {
    pub assigned: FixedBitSet,
    /// The expressions that read data, and whose values matter.
    pub evaluated: Vec<Expr>,
    /// The states that it can end in.
    pub targets: BTreeSet<StateIndex>,
}

impl Handlers {
    fn evaluate(&mut self, expr: &Expr) {
        if !self.evaluated.contains(expr) && !expr.reads("saga").is_empty() {
            self.evaluated.push(expr.clone());
        }
    }
}

impl Liveness {
    /// One for each state.
    pub fn of_states(program: &Program, uses: &Uses) -> Vec<Liveness> {
        let (mut shared, mut ever_caused) = (FixedBitSet::from_iter(uses.fields.iter().copied()), FixedBitSet::new());
        for op in program.ops() {
            ever_caused.extend(caused_by(program, op));
            if let OpKind::Assign(field, _) = op.kind {
                shared.grow_and_insert(field);
            }
        }

        let mut by_state = vec![Liveness::default(); program.states.len()];
        // For each state, those that lead to it, and the fields that are always overwritten in between.
        let mut sources: Vec<Written> = vec![Written::new(); program.states.len()];
        for (state, liveness) in by_state.iter_mut().enumerate() {
            let general = program.completed_when.iter().chain(&program.ignores_unhandled);
            let mut own = Handlers::default();
            for expr in general.chain(uses.queries.iter().flatten()) {
                liveness.live.extend(fields_read(program, expr));
                own.evaluate(expr);
            }
            for event in program.events_of(state) {
                let (handlers, passed) = (&mut own, BTreeSet::from([state]));
                let mut walk = Walk { program, uses, liveness, handlers, passed, depth: 0, operations: 0 };
                let mut ends = walk.raise(event, Written::from([(state, FixedBitSet::default())]));
                if walk.operations > MAX_OPERATIONS {
                    ends = (0..program.states.len()).map(|state| (state, FixedBitSet::default())).collect();
                    liveness.live.extend(0..program.data.len());
                    own.assigned.extend(0..program.data.len());
                    liveness.caused.clone_from(&ever_caused);
                }
                for (end, written) in ends.into_iter().filter(|_| !program.events[event].is_read_only) {
                    merge(&mut sources[end], state, written);
                    own.targets.insert(end);
                }
                liveness.classify(program, uses, &shared, state, event);
            }
            liveness.handlers = Rc::new(own);
        }
        let mut pending: BTreeSet<StateIndex> = (0..by_state.len()).collect();
        while let Some(state) = pending.pop_last() {
            let later = by_state[state].clone();
            for (source, written) in &sources[state] {
                let earlier = &mut by_state[*source];
                let mut live = later.live.clone();
                live.difference_with(written);
                if unite(&mut earlier.live, &live)
                    | unite(&mut earlier.effective, &later.effective)
                    | unite(&mut earlier.counted, &later.counted)
                    | unite(&mut earlier.caused, &later.caused)
                {
                    pending.insert(*source);
                }
            }
        }
        by_state
    }

    /// Whether the event can only be ignored, logged or refused from here on.
    pub fn is_inert(&self, event: EventIndex) -> bool {
        !self.effective.contains(event) && !self.counted.contains(event)
    }

    /// `shared` has the fields that the design itself reads or writes. Other tokens concern only their own messages.
    fn classify(&mut self, program: &Program, uses: &Uses, shared: &FixedBitSet, state: StateIndex, event: EventIndex) {
        let lists = |event| program.cells_for(state, event).map(|(_, cell)| &cell.list);
        let handling = |event| lists(event).find(|list| !list.is_empty()).into_iter().flatten();
        for op in handling(event) {
            let is_effective = match op.kind {
                OpKind::Part { .. } => {
                    self.counted.grow_and_insert(event);
                    false
                }
                OpKind::AnswerRequest(id) => id.is_some_and(|id| shared.contains(id)),
                OpKind::TimerArrives(timer) => {
                    let TimerCode { token, received, .. } = program.timers[timer];
                    shared.contains(token) || handling(received).any(|op| uses.has_effect(op))
                }
                _ => uses.has_effect(op),
            };
            if is_effective {
                self.effective.grow_and_insert(event);
            }
        }
    }
}

/// Adds `more` to `set`, and returns whether any of it was new.
fn unite(set: &mut FixedBitSet, more: &FixedBitSet) -> bool {
    let has_grown = !more.is_subset(set);
    set.union_with(more);
    has_grown
}

/// The states that the instance can be in, each with the fields that have certainly been written by then.
type Written = BTreeMap<StateIndex, FixedBitSet>;

fn merge(all: &mut Written, state: StateIndex, written: FixedBitSet) {
    all.entry(state).and_modify(|known| known.intersect_with(&written)).or_insert(written);
}

fn merge_all(all: &mut Written, more: Written) {
    for (state, written) in more {
        merge(all, state, written);
    }
}

/// Follows one event through the activities, as [`receive`] would with any data.
struct Walk<'a> {
    program: &'a Program,
    uses: &'a Uses,
    liveness: &'a mut Liveness,
    handlers: &'a mut Handlers,
    /// Every state that the instance has been in, since an exception can leave it in any of them.
    passed: BTreeSet<StateIndex>,
    depth: usize,
    operations: usize,
}

impl Walk<'_> {
    fn raise(&mut self, event: EventIndex, now: Written) -> Written {
        let (program, mut ends) = (self.program, Written::new());
        for (state, written) in now {
            let here = Written::from([(state, written)]);
            let mut after = here.clone();
            for (_, cell) in program.cells_for(state, event) {
                if !cell.list.is_empty() {
                    after = self.run(&cell.list, after);
                    break;
                } else if let Some((_, filter)) = &cell.ignore {
                    merge_all(&mut ends, here.clone());
                    let Some(filter) = filter else { break };
                    self.read(filter, &here);
                }
            }
            merge_all(&mut ends, after);
        }
        ends
    }

    fn read(&mut self, expr: &Expr, now: &Written) {
        self.handlers.evaluate(expr);
        for field in fields_read(self.program, expr) {
            self.read_field(field, now);
        }
    }

    fn read_field(&mut self, field: FieldIndex, now: &Written) {
        if now.values().any(|written| !written.contains(field)) {
            self.liveness.live.grow_and_insert(field);
        }
    }

    fn run(&mut self, list: &[Rc<Op>], mut now: Written) -> Written {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.operations = MAX_OPERATIONS + 1;
        }
        if list.iter().any(|op| matches!(op.kind, OpKind::Catch { .. })) {
            // Any activity may be cut short, skipped or run again.
            let mut known = 0;
            while known < self.passed.len() {
                known = self.passed.len();
                now = self.passed.iter().map(|state| (*state, FixedBitSet::default())).collect();
                for op in list {
                    self.perform(op, now.clone());
                }
            }
        } else {
            for op in list {
                now = self.perform(op, now);
            }
        }
        self.depth -= 1;
        now
    }

    fn perform(&mut self, op: &Op, mut now: Written) -> Written {
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            return now;
        }
        for expr in self.uses.evaluated_by(op) {
            self.read(expr, &now);
        }
        self.liveness.caused.extend(caused_by(self.program, op));
        let mut also = Written::new();
        match &op.kind {
            OpKind::Assign(field, _) => {
                self.handlers.assigned.grow_and_insert(*field);
                for written in now.values_mut() {
                    written.grow_and_insert(*field);
                }
            }
            OpKind::If { then, otherwise, .. } => {
                also = self.run(then, now.clone());
                now = self.run(otherwise, now);
            }
            OpKind::Catch { then: list, .. } | OpKind::Code { effects: list, .. } => now = self.run(list, now),
            OpKind::Transition(to) => {
                for (from, written) in std::mem::take(&mut now) {
                    merge_all(&mut now, self.transition(from, *to, written));
                }
            }
            OpKind::Part { event, status, .. } => {
                self.read_field(*status, &now);
                also = self.raise(*event, now.clone());
            }
            OpKind::TimerArrives(timer) => also = self.raise(self.program.timers[*timer].received, now.clone()),
            _ => {}
        }
        merge_all(&mut now, also);
        now
    }

    fn transition(&mut self, from: StateIndex, to: StateIndex, written: FixedBitSet) -> Written {
        let (left, entered) = (self.program.crossed(from, to), self.program.crossed(to, from));
        let mut now = self.hooks(Moment::Leave, left.iter(), Written::from([(from, written)]));
        now = self.hooks(Moment::BeforeEnter, entered.iter().rev(), now);
        for written in std::mem::take(&mut now).into_values() {
            merge(&mut now, to, written);
        }
        self.passed.insert(to);
        now = self.hooks(Moment::AfterLeave, left.iter(), now);
        self.hooks(Moment::Enter, entered.iter().skip(1).chain(entered.first()), now)
    }

    fn hooks<'s>(&mut self, moment: Moment, states: impl Iterator<Item = &'s StateIndex>, now: Written) -> Written {
        let program = self.program;
        states.filter_map(|state| program.states[*state].hooks.get(&moment)).fold(now, |now, list| self.run(list, now))
    }
}
