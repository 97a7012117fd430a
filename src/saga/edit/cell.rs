//! Changing what one state does with one event, and nothing else.

use std::mem::discriminant;

use super::*;
use crate::saga::engine::{EventIndex, OpKind, Program, Reaction, StateIndex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Handled,
    Ignored,
    /// `Ignore` cannot log, so this is a handler that only does that.
    Logged,
    Faults,
}

impl Cell {
    pub const ALL: [Cell; 4] = [Cell::Handled, Cell::Ignored, Cell::Logged, Cell::Faults];

    pub fn of(program: &Program, state: StateIndex, event: EventIndex) -> Cell {
        let is_passive = |kind: &OpKind| matches!(kind, OpKind::Log(_) | OpKind::AnswerRequest(_));
        match program.reaction(state, event) {
            Reaction::Handles(_, ops) if !ops.iter().all(|op| is_passive(&op.kind)) => Cell::Handled,
            Reaction::Handles(_, ops) if ops.iter().all(|op| op.is_built_in()) => Cell::Ignored,
            Reaction::Handles(..) => Cell::Logged,
            Reaction::Ignores { .. } => Cell::Ignored,
            Reaction::Faults => Cell::Faults,
        }
    }

    pub fn label(self) -> Message {
        match self {
            Cell::Handled => message!("cell-handled"),
            Cell::Ignored => message!("cell-ignored"),
            Cell::Logged => message!("cell-logged"),
            Cell::Faults => message!("cell-faults"),
        }
    }
}

pub fn set(saga: &mut Saga, state: &str, event: &str, cell: Cell) {
    let is_covered_by_any = ![INITIAL, FINAL].contains(&state) || saga.composites().any(|it| it.name == event);
    saga.behaviour.retain_mut(|statement| {
        let Some((_, during, except)) = statement.binding_mut().filter(|(bound, ..)| *bound == event) else {
            return true;
        };
        during.retain(|name| name != state);
        if is_covered_by_any && during.iter().any(|name| name == ANY) && except.iter().all(|name| name != state) {
            except.push(state.to_owned());
        }
        !during.is_empty()
    });
    let handler = |activity| Statement::When(Handler::new(state, event, [activity]));
    let new = match cell {
        Cell::Faults => return,
        Cell::Handled => return add::statement(saga, handler(ActivityKind::Nothing(String::new()))),
        Cell::Logged => handler(ActivityKind::Log(format!("Ignored {event}"))),
        Cell::Ignored => {
            Statement::Ignore(Ignore { event: event.to_owned(), during: vec![state.to_owned()], ..Ignore::default() })
        }
    };
    let is_alike = |old: &&mut Statement| {
        let is_plain = old.filter().is_none() && !old.is_for_any_state();
        let does_the_same = discriminant(*old) == discriminant(&new) && old.activities() == new.activities();
        is_plain && does_the_same && old.binding().is_some_and(|(bound, ..)| bound == event)
    };
    match saga.behaviour.iter_mut().find(is_alike).and_then(Statement::binding_mut) {
        Some((_, during, _)) => during.push(state.to_owned()),
        None => add::statement(saga, new),
    }
}
