//! The parts of a composite event, which need not be tried in every order.
//!
//! A part that only sets its bit can be postponed until the composite event is about to be raised. So it is
//! enough to deliver all but one in a row, for each choice of the last, and to deliver each alone for its duplicates.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::*;

/// With fewer parts outstanding, every order is tried.
const MIN_PARTS: usize = 3;

/// The order in which parts are being delivered. A composite event is identified by its status field.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Order {
    /// One of its parts has come alone, and the others are left out.
    pub begun: Option<FieldIndex>,
    /// Its parts are coming in a row, all but this one, with no other message between them.
    pub in_sequence: Option<(FieldIndex, EventIndex)>,
}

/// A composite event whose status only its own parts read or write, and which shares no part with another.
pub struct Composite {
    pub status: FieldIndex,
    /// With their bits.
    parts: BTreeMap<EventIndex, i64>,
}

impl Composite {
    pub fn all_of(program: &Program, uses: &Uses) -> Vec<Composite> {
        let mut counted: Vec<(EventIndex, EventIndex, FieldIndex, i64)> = Vec::new();
        for (part, op) in program.cells.iter().flat_map(|((_, it), cell)| cell.list.iter().map(move |op| (it, op))) {
            if let OpKind::Part { event, status, bit, .. } = op.kind {
                counted.push((event, *part, status, bit));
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
    /// The composite events that lack a part which can no longer come.
    pub fn dead_composites<'s>(&'s self, state: &'s State) -> impl Iterator<Item = &'s Composite> {
        self.composites.iter().filter(|composite| {
            let Some(instance) = &state.case.instance else { return false };
            let cannot_come = |part: &EventIndex| {
                composite.lacks(instance, *part)
                    && self.is_caused[*part]
                    && matches!(self.program.events[*part].kind, EventKind::Plain | EventKind::Result(_))
                    && !self.liveness[instance.state].caused.contains(*part)
                    && state.case.flight.iter().all(|flight| !flight.events.contains(part))
            };
            composite.parts.keys().any(cannot_come)
        })
    }

    pub fn order_parts(&self, state: &State, mut moves: Vec<Move>) -> Vec<Move> {
        let Some(instance) = &state.case.instance else { return moves };
        for composite in &self.composites {
            let parts = self.plain_parts(composite, instance, &moves);
            let status = composite.status;
            let towards = |last: EventIndex| {
                let next = *parts.iter().find(|part| part.event != last)?;
                let in_sequence = (parts.len() > 2).then_some((status, last));
                Some(Move { order: Order { in_sequence, ..state.order }, ..next })
            };
            match state.order {
                Order { in_sequence: Some((own, last)), .. } if own == status => return Vec::from_iter(towards(last)),
                Order { in_sequence: None, begun } if parts.len() >= MIN_PARTS => {
                    moves.retain(|sent| !parts.contains(sent));
                    if begun != Some(status) {
                        moves.extend(parts.iter().filter_map(|last| towards(last.event)));
                    }
                    if begun.is_none() {
                        let order = Order { begun: Some(status), in_sequence: None };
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
        let liveness = &self.liveness[instance.state];
        let parts: Vec<Move> = moves.iter().copied().filter(|sent| composite.has(sent.event)).collect();
        let is_plain = |part: &Move| {
            let (event, code) = (part.event, &self.program.events[part.event]);
            let competes =
                |other: &&Move| other.event == event || (other.flight.is_some() && other.flight == part.flight);
            let is_counted = |op: &std::rc::Rc<Op>| matches!(op.kind, OpKind::Part { .. });
            let reaction = self.program.reaction(instance.state, event);
            composite.lacks(instance, event)
                && !liveness.effective.contains(event)
                && !liveness.caused.contains(event)
                && !code.is_read_only
                && self.uses.queries[event].is_empty()
                && parts.iter().filter(competes).count() == 1
                && matches!(reaction, Reaction::Handles(_, list) if list.iter().any(is_counted))
        };
        parts.iter().copied().filter(is_plain).collect()
    }
}
