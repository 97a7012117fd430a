//! The parts of a composite event, which need not be tried in every order.
//!
//! A part that does nothing but set its bit can be put off until the composite event is about to be raised. So it is
//! enough to deliver all but one in a row, for each choice of the last, and to deliver each alone for its duplicates.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::model::{Model, Move, State};
use super::uses::Uses;
use crate::saga::engine::*;

/// With fewer parts outstanding, every order is tried.
const MIN_PARTS: usize = 3;

/// Composite events go by the field of their status.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Order {
    /// One of its parts has come alone, and the others are left out.
    pub begun: Option<FieldIndex>,
    /// Its parts are coming in a row, all but this one, with no other message between them.
    pub gathering: Option<(FieldIndex, EventIndex)>,
}

/// One whose status only its own parts read or write, and which has them to itself.
pub struct Composite {
    pub status: FieldIndex,
    /// With their bits.
    parts: BTreeMap<EventIndex, i64>,
}

impl Composite {
    pub fn all_of(program: &Program, uses: &Uses) -> Vec<Composite> {
        let mut counted: Vec<(EventIndex, EventIndex, FieldIndex, i64)> = Vec::new();
        for ((_, part), cell) in &program.cells {
            for op in &cell.list {
                if let OpKind::Part { event, status, bit, .. } = op.kind {
                    counted.push((event, *part, status, bit));
                }
            }
        }
        counted.sort_unstable();
        counted.dedup();
        let ops = program.ops();
        let mut composites = Vec::new();
        for own in counted.chunk_by(|one, next| one.0 == next.0) {
            let (status, parts) = (own[0].2, BTreeMap::from_iter(own.iter().map(|it| (it.1, it.3))));
            let involved = counted.iter().filter(|it| it.2 == status || parts.contains_key(&it.1)).count();
            let is_assigned = ops.iter().any(|op| matches!(op.kind, OpKind::Assign(field, _) if field == status));
            if involved == parts.len() && !is_assigned && !uses.fields.contains(&status) {
                composites.push(Composite { status, parts });
            }
        }
        composites
    }

    pub fn has(&self, event: EventIndex) -> bool {
        self.parts.contains_key(&event)
    }

    fn lacks(&self, instance: &Instance, event: EventIndex) -> bool {
        let bits = instance.data[self.status].as_ref().and_then(Json::as_i64).unwrap_or(0);
        self.parts.get(&event).is_some_and(|bit| bits & bit == 0)
    }
}

impl Model<'_> {
    /// Those that lack a part which can no longer come.
    pub fn hopeless_composites<'s>(&'s self, state: &'s State) -> impl Iterator<Item = &'s Composite> {
        self.composites.iter().filter(|composite| {
            let Some(instance) = &state.case.instance else { return false };
            let is_lost = |part: &EventIndex| {
                composite.lacks(instance, *part)
                    && self.is_caused[*part]
                    && matches!(self.program.events[*part].kind, EventKind::Plain | EventKind::Result(_))
                    && !self.outlooks[instance.state].caused.contains(*part)
                    && state.case.flight.iter().all(|flight| !flight.events.contains(part))
            };
            composite.parts.keys().any(is_lost)
        })
    }

    pub fn order_parts(&self, state: &State, mut moves: Vec<Move>) -> Vec<Move> {
        let Some(instance) = &state.case.instance else { return moves };
        for composite in &self.composites {
            let parts = self.plain_parts(composite, instance, &moves);
            let status = composite.status;
            let towards = |last: EventIndex| {
                let next = *parts.iter().find(|part| part.event != last)?;
                let gathering = (parts.len() > 2).then_some((status, last));
                Some(Move { order: Order { gathering, ..state.order }, ..next })
            };
            match state.order {
                Order { gathering: Some((own, last)), .. } if own == status => return Vec::from_iter(towards(last)),
                Order { gathering: None, begun } if parts.len() >= MIN_PARTS => {
                    moves.retain(|made| !parts.contains(made));
                    if begun != Some(status) {
                        moves.extend(parts.iter().filter_map(|last| towards(last.event)));
                    }
                    if begun.is_none() {
                        let order = Order { begun: Some(status), gathering: None };
                        moves.extend(parts.iter().map(|part| Move { order, ..*part }));
                    }
                }
                _ => {}
            }
        }
        moves
    }

    /// The moves that set a new bit and do nothing else, now or later, and that do not compete for a message.
    fn plain_parts(&self, composite: &Composite, instance: &Instance, moves: &[Move]) -> Vec<Move> {
        let outlook = &self.outlooks[instance.state];
        let parts: Vec<Move> = moves.iter().copied().filter(|made| composite.has(made.event)).collect();
        let is_plain = |part: &Move| {
            let (event, code) = (part.event, &self.program.events[part.event]);
            let competes =
                |other: &&Move| other.event == event || (other.flight.is_some() && other.flight == part.flight);
            let is_counted = |op: &std::rc::Rc<Op>| matches!(op.kind, OpKind::Part { .. });
            composite.lacks(instance, event)
                && !outlook.effective.contains(event)
                && !outlook.caused.contains(event)
                && !code.is_read_only
                && self.uses.queries[event].is_empty()
                && parts.iter().filter(competes).count() == 1
                && matches!(self.program.reaction(instance.state, event), Reaction::Handles(_, list) if list.iter().any(is_counted))
        };
        parts.iter().copied().filter(is_plain).collect()
    }
}
