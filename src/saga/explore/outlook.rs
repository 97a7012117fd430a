//! What can still happen from each state, going by the handlers alone and whatever their conditions say.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::bits::Bits;
use super::uses::{Uses, caused_by, fields_read};
use crate::saga::Moment;
use crate::saga::engine::*;
use crate::script::csharp::Expr;

/// Hooks and composite events that set each other off are followed only so far. Then anything counts as possible.
const MAX_DEPTH: usize = 24;
const MAX_OPERATIONS: usize = 20_000;

/// Of one state and all that can follow it.
#[derive(Clone, Default)]
pub struct Outlook {
    /// The fields that can be read before they are overwritten.
    pub live: Bits,
    /// The events that can do more than be counted by a composite event.
    pub effective: Bits,
    /// The events that a composite event can count.
    pub counted: Bits,
    /// The events that the saga can cause.
    pub caused: Bits,
    pub handlers: Rc<Handlers>,
}

/// What one delivery in a state can do.
#[derive(Default)]
pub struct Handlers {
    pub assigned: Bits,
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

impl Outlook {
    /// One for each state.
    pub fn of_states(program: &Program, uses: &Uses) -> Vec<Outlook> {
        let mut shared = Bits::default();
        let mut ever_caused = Bits::default();
        for op in program.ops() {
            ever_caused.extend(caused_by(program, op));
            if let OpKind::Assign(field, _) = op.kind {
                shared.insert(field);
            }
        }
        shared.extend(uses.fields.iter().copied());
        let mut outlooks = vec![Outlook::default(); program.states.len()];
        // For each state, those that lead to it, and the fields that are always overwritten on the way.
        let mut sources: Vec<Ways> = vec![Ways::new(); program.states.len()];
        for (state, outlook) in outlooks.iter_mut().enumerate() {
            let general = program.completed_when.iter().chain(&program.ignores_unhandled);
            let mut own = Handlers::default();
            for expr in general.chain(uses.queries.iter().flatten()) {
                outlook.live.extend(fields_read(program, expr));
                own.evaluate(expr);
            }
            for event in program.events_of(state) {
                let (handlers, passed) = (&mut own, BTreeSet::from([state]));
                let mut walk = Walk { program, uses, outlook, handlers, passed, depth: 0, operations: 0 };
                let mut ends = walk.raise(event, Ways::from([(state, Bits::default())]));
                if walk.operations > MAX_OPERATIONS {
                    ends = (0..program.states.len()).map(|state| (state, Bits::default())).collect();
                    outlook.live.extend(0..program.data.len());
                    own.assigned.extend(0..program.data.len());
                    outlook.caused.clone_from(&ever_caused);
                }
                for (end, written) in ends.into_iter().filter(|_| !program.events[event].is_read_only) {
                    merge(&mut sources[end], state, written);
                    own.targets.insert(end);
                }
                outlook.classify(program, uses, &shared, state, event);
            }
            outlook.handlers = Rc::new(own);
        }
        let mut pending: BTreeSet<StateIndex> = (0..outlooks.len()).collect();
        while let Some(state) = pending.pop_last() {
            let (later, none) = (outlooks[state].clone(), Bits::default());
            for (source, written) in &sources[state] {
                let earlier = &mut outlooks[*source];
                if earlier.live.add(&later.live, written)
                    | earlier.effective.add(&later.effective, &none)
                    | earlier.counted.add(&later.counted, &none)
                    | earlier.caused.add(&later.caused, &none)
                {
                    pending.insert(*source);
                }
            }
        }
        outlooks
    }

    /// Whether the event can only be ignored, logged or refused from here on.
    pub fn is_inert(&self, event: EventIndex) -> bool {
        !self.effective.contains(event) && !self.counted.contains(event)
    }

    /// `shared` has the fields that the design itself reads or writes. Other tokens concern only their own messages.
    fn classify(&mut self, program: &Program, uses: &Uses, shared: &Bits, state: StateIndex, event: EventIndex) {
        let handling = |event| {
            let cells = program.states[state].chain.iter().filter_map(move |it| program.cells.get(&(*it, event)));
            cells.map(|cell| &cell.list).find(|list| !list.is_empty()).into_iter().flatten()
        };
        for op in handling(event) {
            let is_effective = match op.kind {
                OpKind::Part { .. } => {
                    self.counted.insert(event);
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
                self.effective.insert(event);
            }
        }
    }
}

/// The states that the instance can be in, each with the fields that have certainly been written by then.
type Ways = BTreeMap<StateIndex, Bits>;

fn merge(ways: &mut Ways, state: StateIndex, written: Bits) {
    ways.entry(state).and_modify(|known| known.intersect(&written)).or_insert(written);
}

fn merge_all(ways: &mut Ways, more: Ways) {
    for (state, written) in more {
        merge(ways, state, written);
    }
}

/// Follows one event through the activities, as [`receive`] would with any data.
struct Walk<'a> {
    program: &'a Program,
    uses: &'a Uses,
    outlook: &'a mut Outlook,
    handlers: &'a mut Handlers,
    /// Every state that the instance has been in, since an exception can leave it in any of them.
    passed: BTreeSet<StateIndex>,
    depth: usize,
    operations: usize,
}

impl Walk<'_> {
    fn raise(&mut self, event: EventIndex, now: Ways) -> Ways {
        let (program, mut ends) = (self.program, Ways::new());
        for (state, written) in now {
            let here = Ways::from([(state, written)]);
            let mut is_handled = false;
            for cell in program.states[state].chain.iter().filter_map(|it| program.cells.get(&(*it, event))) {
                if !cell.list.is_empty() {
                    merge_all(&mut ends, self.run(&cell.list, here.clone()));
                    is_handled = true;
                    break;
                } else if let Some((_, filter)) = &cell.ignore {
                    merge_all(&mut ends, here.clone());
                    let Some(filter) = filter else { break };
                    self.read(filter, &here);
                }
            }
            if !is_handled {
                merge_all(&mut ends, here);
            }
        }
        ends
    }

    fn read(&mut self, expr: &Expr, now: &Ways) {
        self.handlers.evaluate(expr);
        for field in fields_read(self.program, expr) {
            self.read_field(field, now);
        }
    }

    fn read_field(&mut self, field: FieldIndex, now: &Ways) {
        if now.values().any(|written| !written.contains(field)) {
            self.outlook.live.insert(field);
        }
    }

    fn run(&mut self, list: &[Rc<Op>], mut now: Ways) -> Ways {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            self.operations = MAX_OPERATIONS + 1;
        }
        if list.iter().any(|op| matches!(op.kind, OpKind::Catch { .. })) {
            // Any activity may be cut short, skipped or run again.
            let mut known = 0;
            while known < self.passed.len() {
                known = self.passed.len();
                now = self.passed.iter().map(|state| (*state, Bits::default())).collect();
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

    fn perform(&mut self, op: &Op, mut now: Ways) -> Ways {
        self.operations += 1;
        if self.operations > MAX_OPERATIONS {
            return now;
        }
        for expr in self.uses.evaluated_by(op) {
            self.read(expr, &now);
        }
        self.outlook.caused.extend(caused_by(self.program, op));
        let mut also = Ways::new();
        match &op.kind {
            OpKind::Assign(field, _) => {
                self.handlers.assigned.insert(*field);
                for written in now.values_mut() {
                    written.insert(*field);
                }
            }
            OpKind::If { then, otherwise, .. } => {
                also = self.run(then, now.clone());
                now = self.run(otherwise, now);
            }
            OpKind::Catch { then: list, .. } | OpKind::Code { effects: list, .. } => now = self.run(list, now),
            OpKind::Transition(to) => {
                for (from, written) in std::mem::take(&mut now) {
                    merge_all(&mut now, self.go(from, *to, written));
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

    fn go(&mut self, from: StateIndex, to: StateIndex, written: Bits) -> Ways {
        let (left, entered) = (self.program.crossed(from, to), self.program.crossed(to, from));
        let mut now = self.hooks(Moment::Leave, left.iter(), Ways::from([(from, written)]));
        now = self.hooks(Moment::BeforeEnter, entered.iter().rev(), now);
        for written in std::mem::take(&mut now).into_values() {
            merge(&mut now, to, written);
        }
        self.passed.insert(to);
        now = self.hooks(Moment::AfterLeave, left.iter(), now);
        self.hooks(Moment::Enter, entered.iter().skip(1).chain(entered.first()), now)
    }

    fn hooks<'s>(&mut self, moment: Moment, states: impl Iterator<Item = &'s StateIndex>, now: Ways) -> Ways {
        let program = self.program;
        states.filter_map(|state| program.states[*state].hooks.get(&moment)).fold(now, |now, list| self.run(list, now))
    }
}
