//! The faults that the runs of a saga can show.

use std::collections::BTreeSet;

use super::*;
use crate::machine::{Run, search};

/// `event` is the one that handlers name, so `T.Received` for a timer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A message that the saga caused finds no handler. `cause` is the activity that sent it.
    Unhandled { state: StateIndex, event: EventIndex, cause: Option<Key> },
    /// A reply that an earlier state would have accepted finds no handler.
    Late { event: EventIndex, state: StateIndex },
    /// With every state and event for which the second copy finds no handler.
    Duplicate { event: EventIndex, cells: BTreeSet<(StateIndex, EventIndex)> },
    /// A second copy of the first message starts a new instance after the old one is deleted.
    Restarts { event: EventIndex },
    /// A message that arrives before the instance exists is dropped.
    EarlyLost { event: EventIndex },
    /// A `DuringAny` handler moves an instance out of an end state.
    LeavesEnd { statement: Key, state: StateIndex, to: StateIndex },
    /// An instance is created and saved without leaving `Initial`.
    StuckInInitial { event: EventIndex },
    /// Every handler has a filter, and none holds.
    FilterGap { state: StateIndex, event: EventIndex },
    /// It waits for the answer to a command, with no timer running that could change anything.
    Waits { state: StateIndex, command: String, is_guess: bool },
    /// A reply can arrive before the change that caused it is saved.
    Overtaken,
    /// Hooks or composite events trigger each other forever.
    Endless { event: EventIndex },
}

pub type Counterexample = search::Counterexample<Fault, Delivery>;

impl Model<'_> {
    /// The faults that one delivery shows.
    pub(super) fn faults_of(&self, before: &Case, event: EventIndex, after: &Case, receipt: &Receipt) -> Vec<Fault> {
        let program = self.program;
        let mut faults = Vec::from_iter(self.rejection(before, event, after, receipt));
        let Some(&Instance { state, .. }) = after.instance.as_ref().filter(|_| receipt.failure.is_none()) else {
            return faults;
        };
        if before.instance.is_none() && state == INITIAL_STATE {
            faults.push(Fault::StuckInInitial { event });
        }
        for traced in &receipt.trace {
            match *traced {
                TraceEvent::FilteredOut { state, event } if before.instance.is_some() => {
                    faults.push(Fault::FilterGap { state, event })
                }
                TraceEvent::Moved { from, by_any: Some(statement), .. }
                    if before.instance.as_ref().is_some_and(|it| it.state == from)
                        && ![from, program.final_state()].contains(&state)
                        && self.is_end[from] =>
                {
                    faults.push(Fault::LeavesEnd { statement, state: from, to: state });
                }
                _ => {}
            }
        }
        let has_deadline = after.flight.iter().any(|flight| {
            matches!(flight.origin, Origin::Timer(_) | Origin::Timeout(_))
                && flight.events.iter().any(|event| self.deadlines[state].contains(event))
        });
        for flight in after.flight.iter().filter(|_| !has_deadline) {
            if matches!(flight.origin, Origin::Reply | Origin::GuessedReply)
                && flight.events.iter().any(|event| program.awaits(state, *event))
                && !self.is_end[state]
            {
                let (command, is_guess) = (flight.cause.clone(), flight.origin == Origin::GuessedReply);
                faults.push(Fault::Waits { state, command, is_guess });
            }
        }
        faults
    }

    fn rejection(&self, before: &Case, event: EventIndex, after: &Case, receipt: &Receipt) -> Option<Fault> {
        let (state, missed) = receipt.unhandled()?;
        let (is_inner, named) =
            (self.program.events[missed].kind == EventKind::Composite, self.program.as_handled(missed));
        let Some(flight) = &after.delivered else {
            // A part that sets no new bit is a duplicate.
            let status = self.program.saga.composites().find(|it| it.key == self.program.events[missed].key)?;
            let bits = |case: &Case| case.instance.as_ref()?.data[self.program.field(&status.status)?].clone();
            let fault = Fault::Unhandled { state, event: named, cause: None };
            return (is_inner && bits(before) != bits(after)).then_some(fault);
        };
        match flight.origin {
            origin if !origin.is_own() && flight.awaited.contains(&event) => Some(Fault::Late { state, event: named }),
            Origin::GuessedReply | Origin::SpareTimeout(_) => None,
            _ => Some(Fault::Unhandled { state, event: named, cause: Some(flight.by) }),
        }
    }

    /// The faults that the network could cause after this delivery. `flags` is that of the state before it.
    pub(super) fn network_faults_after(&self, after: &Case, flags: PathFlags) -> Vec<Fault> {
        match (&after.instance, flags.started_by) {
            (None, Some(event)) => vec![Fault::Restarts { event: event as EventIndex }],
            _ if after.flight.iter().any(|flight| flight.can_overtake(self.program)) => vec![Fault::Overtaken],
            _ => Vec::new(),
        }
    }

    /// For a network fault, appends the delivery that causes it.
    pub(super) fn completed_run(&self, fault: &Fault, mut run: Vec<Delivery>) -> Vec<Delivery> {
        match fault {
            Fault::Restarts { .. } => run.extend(run.first().cloned()),
            Fault::Overtaken => run.extend(self.overtaking_reply(&run)),
            _ => {}
        }
        run
    }

    fn overtaking_reply(&self, run: &[Delivery]) -> Option<Delivery> {
        let mut played = Run::new(self.simulator.clone());
        run.iter().try_for_each(|delivery| played.send(delivery)).ok()?;
        let flight = played.case().flight.iter().find(|flight| flight.can_overtake(self.program))?;
        let name = &self.program.events[*flight.events.first()?].name;
        let mut reply = Delivery { network: Some(NetworkFault::Overtake), ..Delivery::of(name) };
        while let Err(Stop::Unanswered(question)) = self.simulator.deliver(played.case(), &reply) {
            reply.answers.insert(question, false);
        }
        self.simulator.deliver(played.case(), &reply).ok().map(|_| reply)
    }
}

/// Whether only `DuringAny` can take an instance out of it.
pub fn is_end(program: &Program, state: StateIndex) -> bool {
    let leaves = |op: &Op| !op.is_for_any && matches!(op.kind, OpKind::Transition(to) if to != state);
    !program.cells_of(state).flat_map(|(_, cell)| all_ops(&cell.list)).any(leaves)
}
