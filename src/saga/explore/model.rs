//! A saga as the search sees it: the results of the static analyses, the moves of a state and their branches.

use std::collections::BTreeSet;

use super::composites::{Composite, Order};
use super::fixed_fields::FixedFields;
use super::liveness::Liveness;
use super::*;
use crate::saga::types::faulted;

/// Branches of one delivery.
pub const MAX_BRANCHES: usize = 4_096;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Faults,
    /// A run for every activity.
    Coverage,
}

pub struct Model<'a> {
    pub simulator: &'a Simulator,
    pub program: &'a Program,
    pub purpose: Purpose,
    pub reduces: bool,
    pub uses: Uses,
    /// For each state.
    pub liveness: Vec<Liveness>,
    /// For each state, the timers' and timeouts' events that can still change something.
    pub deadlines: Vec<BTreeSet<EventIndex>>,
    /// For each state, the fields whose values are kept, tokens apart.
    pub kept_fields: Vec<Vec<FieldIndex>>,
    pub tokens: Vec<FieldIndex>,
    /// For each event, whether it comes only because of something that the saga did.
    pub is_caused: Vec<bool>,
    /// For each state, the other events that it accepts.
    pub from_outside: Vec<Vec<EventIndex>>,
    /// For each state.
    pub is_end: Vec<bool>,
    pub composites: Vec<Composite>,
    pub fixed_fields: FixedFields,
}

#[derive(Clone, Default)]
pub struct State {
    pub case: Case,
    pub symbols: Symbols,
    pub order: Order,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Move {
    pub event: EventIndex,
    /// The index of the message among those in flight. `None` if it comes from outside.
    pub flight: Option<usize>,
    /// The order of the state that it leads to.
    pub order: Order,
}

/// One path through the conditions of a delivery.
pub struct Branch {
    /// `None` if its activities never end.
    pub after: Option<State>,
    pub trace: Trace,
}

impl<'a> Model<'a> {
    pub fn new(simulator: &'a Simulator, purpose: Purpose, reduces: bool) -> Model<'a> {
        let program = &*simulator.program;
        let analysed = |conditions| {
            let uses = Uses::of(program, conditions);
            (Liveness::of_states(program, &uses), uses)
        };
        let (mut liveness, mut uses) = analysed(Conditions::WithEffect);
        let timed = program.timers.iter().map(|it| it.any).chain(program.requests.iter().map(|it| it.timeout));
        let deadlines =
            liveness.iter().map(|it| timed.clone().filter(|event| !it.is_inert(*event)).collect()).collect();
        if purpose == Purpose::Coverage || !reduces {
            (liveness, uses) = analysed(Conditions::All);
        }

        let mut is_caused: Vec<bool> = (0..program.events.len()).map(|it| !program.is_from_outside(it)).collect();
        for op in program.ops() {
            if let OpKind::Emit { channel: Channel::Publish | Channel::Send, message, .. } = &op.kind
                && program.saga.message(message).is_some_and(|command| !command.guessed)
                && let Some(answers) = program.answers.get(message)
            {
                for event in answers {
                    is_caused[*event] |= !program.starts(*event);
                }
            }
        }
        let (tokens, others): (Vec<_>, Vec<_>) = (0..program.data.len()).partition(|field| program.is_token(*field));
        let kept = |liveness: &Liveness| {
            let matters = |field: &FieldIndex| uses.fields.contains(field) || uses.is_built_in[*field];
            let is_live = |field: &FieldIndex| !reduces || liveness.live.contains(*field);
            others.iter().copied().filter(matters).filter(is_live).collect()
        };
        let accepted = |state| program.events_of(state).into_iter().filter(|event| !is_caused[*event]).collect();
        Model {
            simulator,
            program,
            purpose,
            reduces,
            deadlines,
            kept_fields: liveness.iter().map(kept).collect(),
            tokens,
            from_outside: (0..program.states.len()).map(accepted).collect(),
            composites: if reduces { Composite::all_of(program, &uses) } else { Vec::new() },
            fixed_fields: if reduces { FixedFields::of(program, &uses, &liveness) } else { FixedFields::default() },
            is_end: (0..program.states.len()).map(|state| is_end(program, state)).collect(),
            is_caused,
            uses,
            liveness,
        }
    }

    /// Each message in flight, and each event from outside that the state accepts.
    pub fn moves(&self, state: &State) -> Vec<Move> {
        let (case, order) = (&state.case, state.order);
        let at = case.instance.as_ref().map_or(INITIAL_STATE, |instance| instance.state);
        let mut moves = Vec::new();
        for (index, flight) in case.flight.iter().enumerate() {
            // The simulator delivers the older of two alike first.
            if case.flight[..index].iter().all(|older| older.events != flight.events) {
                moves.extend(flight.events.iter().map(|&event| Move { event, flight: Some(index), order }));
            }
        }
        for &event in &self.from_outside[at] {
            let is_ignored = matches!(self.program.reaction(at, event), Reaction::Ignores { is_filtered: false, .. });
            let changes_nothing = self.reduces && is_ignored && case.instance.is_some();
            if !changes_nothing && case.flight.iter().all(|flight| !flight.events.contains(&event)) {
                moves.push(Move { event, flight: None, order });
            }
        }
        moves.sort_by_key(|it| it.event);
        self.order_parts(state, moves)
    }

    /// `None` if there are too many.
    pub fn branches(&self, state: &State, sent: Move) -> Option<Vec<Branch>> {
        let (mut branches, mut script) = (Vec::new(), Vec::new());
        while branches.len() < MAX_BRANCHES {
            let branch = self.branch(state, sent, &script);
            script.clone_from(&branch.trace.choices);
            branches.push(branch);
            let Some(last) = script.iter().rposition(|choice| *choice) else { return Some(branches) };
            script.truncate(last);
            script.push(false);
        }
        None
    }

    pub fn branch(&self, state: &State, sent: Move, script: &[bool]) -> Branch {
        let mut evaluator = Symbolic {
            program: self.program,
            uses: &self.uses,
            skips: self.reduces && self.purpose == Purpose::Faults,
            event: sent.event,
            is_from_outside: sent.flight.is_none_or(|index| !state.case.flight[index].origin.is_own()),
            script,
            symbols: state.symbols.clone(),
            trace: Trace::default(),
        };
        let numbers = self.spare_number() + 1;
        let case = self.simulator.deliver_with(&state.case, sent.event, sent.flight, numbers, &mut evaluator).ok();
        let Symbolic { symbols, trace, .. } = evaluator;
        let after = case.map(|case| State { case: self.without_stale_messages(case), symbols, order: sent.order });
        Branch { after, trace }
    }

    /// A number that no timer or request has. In a stored state, each is numbered by its index.
    pub fn spare_number(&self) -> usize {
        self.program.timers.len().max(self.program.requests.len())
    }

    /// Without stale timers, the results of replaced requests, and third copies.
    fn without_stale_messages(&self, mut case: Case) -> Case {
        for flight in std::mem::take(&mut case.flight) {
            if let Some(request) = flight.origin.request().filter(|_| flight.is_fresh) {
                case.flight.retain(|older| older.origin.request() != Some(request) || older.number == flight.number);
            }
            let is_third = flight.is_fresh && case.flight.iter().filter(|it| it.events == flight.events).count() >= 2;
            if case.instance.is_some() && !is_third && !flight.is_stale(self.program, case.instance.as_ref()) {
                case.flight.push(flight);
            }
        }
        case.flight.sort_by(|one, other| one.events.cmp(&other.events));
        case
    }

    /// The messages in flight to continue with: one list of indexes for each successor state.
    ///
    /// A message that can no longer change anything can only be refused, whatever others are in flight. So each is
    /// followed alone, and the rest are never delivered.
    pub fn flight_choices(&self, state: &State) -> Vec<Vec<usize>> {
        let all = 0..state.case.flight.len();
        let Some(instance) = state.case.instance.as_ref().filter(|_| self.reduces) else { return vec![all.collect()] };
        let liveness = &self.liveness[instance.state];
        let dead: Vec<&Composite> = self.dead_composites(state).collect();
        let is_inert = |event: &EventIndex| {
            liveness.is_inert(*event) || (!liveness.effective.contains(*event) && dead.iter().any(|it| it.has(*event)))
        };
        let is_inert_message = |flight: &InFlight| match flight.origin.request() {
            // A result cancels the timeout.
            Some(request) => {
                let request = &self.program.requests[request];
                request.results.iter().chain([&request.timeout]).all(is_inert)
            }
            None if matches!(flight.origin, Origin::Timer(_)) => flight.events.iter().all(is_inert),
            // Two alike in flight count as a duplicate.
            None => flight.events.iter().all(|event| is_inert(event) && !liveness.caused.contains(*event)),
        };
        let (inert, others): (Vec<_>, Vec<_>) =
            all.partition(|index: &usize| is_inert_message(&state.case.flight[*index]));
        let with = |index: &usize| {
            let mut kept = others.clone();
            kept.insert(others.partition_point(|other| other < index), *index);
            kept
        };
        if inert.is_empty() { vec![others] } else { inert.iter().map(with).collect() }
    }

    /// Whether the saga itself brings the event about, or the failure of a command does.
    pub fn is_own(&self, event: EventIndex) -> bool {
        let failed = self.program.events[event].message.as_deref().and_then(faulted);
        self.program.ops().iter().any(|op| match &op.kind {
            OpKind::Emit { message, raises, .. } => raises.contains(&event) || Some(message.as_str()) == failed,
            _ => false,
        })
    }
}
