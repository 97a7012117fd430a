//! What goes wrong in the runs of a saga, each with a run that shows it.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, NodeId, Search};
use crate::key::Key;
use crate::machine::Run;
use crate::saga::engine::*;
use crate::saga::simulation::{Case, Delivery, Mishap, Origin};
use crate::saga::types::faulted;

/// Of the faults that each event can have, only so many events are looked at. More would only bury the first.
const MOST_EVENTS: usize = 100;

/// `event` is the one that handlers name, so `T.Received` for a timer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// With the activity that caused the message.
    Unhandled {
        state: StateIndex,
        event: EventIndex,
        cause: Option<Key>,
    },
    Late {
        event: EventIndex,
        state: StateIndex,
    },
    /// With every state and event for which the second copy finds no handler.
    Duplicate {
        event: EventIndex,
        cells: BTreeSet<(StateIndex, EventIndex)>,
    },
    Restarts {
        event: EventIndex,
    },
    EarlyLost {
        event: EventIndex,
    },
    LeavesEnd {
        statement: Key,
        state: StateIndex,
        to: StateIndex,
    },
    StuckInInitial {
        event: EventIndex,
    },
    FilterGap {
        state: StateIndex,
        event: EventIndex,
    },
    /// For the answer to a command, with no timer running.
    Waits {
        state: StateIndex,
        command: String,
        is_guess: bool,
    },
    Overtaken,
    Endless {
        event: EventIndex,
    },
}

#[derive(Clone, Debug)]
pub struct Sighting {
    pub fault: Fault,
    pub run: Vec<Delivery>,
    /// False if it happens only when a condition that cannot be evaluated says so.
    pub is_sure: bool,
}

impl Search<'_> {
    pub(super) fn note(&mut self, fault: Fault, node: NodeId, last: &Delivery, is_sure: bool) {
        if self.seen.get(&fault).is_none_or(|known| is_sure && !known.is_sure) {
            self.seen.insert(fault.clone(), Sighting { fault, run: self.run_to(node, last), is_sure });
        }
    }

    /// Those that one delivery shows.
    pub(super) fn faults_of(&self, before: &Case, event: EventIndex, after: &Case, receipt: &Receipt) -> Vec<Fault> {
        let program = self.program;
        let mut faults = Vec::from_iter(self.rejection(before, event, after, receipt));
        let Some(state) = after.instance.as_ref().map(|instance| instance.state).filter(|_| receipt.failure.is_none())
        else {
            return faults;
        };
        faults.extend((before.instance.is_none() && state == INITIAL_STATE).then_some(Fault::StuckInInitial { event }));
        for note in &receipt.notes {
            match *note {
                Note::Vanished { state, event } if before.instance.is_some() => {
                    faults.push(Fault::FilterGap { state, event })
                }
                Note::Moved { from, by_any: Some(statement), .. }
                    if before.instance.as_ref().is_some_and(|it| it.state == from)
                        && ![from, program.final_state()].contains(&state)
                        && self.is_end(from) =>
                {
                    faults.push(Fault::LeavesEnd { statement, state: from, to: state });
                }
                _ => {}
            }
        }
        if !after.flight.iter().any(|flight| matches!(flight.origin, Origin::Timer(_) | Origin::Timeout(_))) {
            let replies =
                after.flight.iter().filter(|flight| matches!(flight.origin, Origin::Reply | Origin::GuessedReply));
            let awaited = replies.filter(|flight| {
                !self.is_end(state) && flight.events.iter().any(|event| program.awaits(state, *event))
            });
            faults.extend(awaited.take(1).map(|flight| Fault::Waits {
                state,
                command: flight.cause.clone(),
                is_guess: flight.origin == Origin::GuessedReply,
            }));
        }
        faults
    }

    fn rejection(&self, before: &Case, event: EventIndex, after: &Case, receipt: &Receipt) -> Option<Fault> {
        let (state, missed) = receipt.unhandled()?;
        let (is_inner, named) =
            (self.program.events[missed].kind == EventKind::Composite, self.program.as_handled(missed));
        let Some(flight) = &after.landed else {
            // A part that sets no new bit is a duplicate.
            let status = self.program.saga.composites().find(|it| it.key == self.program.events[missed].key)?;
            let bits = |case: &Case| case.instance.as_ref()?.data[self.program.field(&status.status)?].clone();
            return (is_inner && bits(before) != bits(after)).then_some(Fault::Unhandled {
                state,
                event: named,
                cause: None,
            });
        };
        match flight.origin {
            origin if !origin.is_own() && flight.awaited.contains(&event) => Some(Fault::Late { state, event: named }),
            Origin::GuessedReply | Origin::SpareTimeout(_) => None,
            _ => Some(Fault::Unhandled { state, event: named, cause: Some(flight.by) }),
        }
    }

    /// Whether only `DuringAny` can take an instance out of it.
    fn is_end(&self, state: StateIndex) -> bool {
        let cells =
            self.program.states[state].chain.iter().flat_map(|&it| self.program.cells.range((it, 0)..(it + 1, 0)));
        !cells
            .flat_map(|(_, cell)| all_ops(&cell.list))
            .any(|op| !op.is_for_any && matches!(op.kind, OpKind::Go(to) if to != state))
    }

    pub(super) fn sightings(&mut self) -> Vec<Sighting> {
        let mut sightings: Vec<Sighting> = std::mem::take(&mut self.seen).into_values().collect();
        let handled =
            self.nodes.iter().flat_map(|node| &node.edges).filter(|edge| edge.is_handled).map(|edge| edge.event);
        let plain: BTreeSet<EventIndex> =
            handled.filter(|event| self.program.events[*event].kind == EventKind::Plain).collect();
        for event in plain.into_iter().take(MOST_EVENTS) {
            sightings.extend(self.duplicate(event).into_iter().chain(self.early(event)));
        }
        sightings.extend(self.restart().into_iter().chain(self.overtaken()));
        sightings
    }

    fn last_receipt(&self, run: &[Delivery]) -> Option<Receipt> {
        let mut played = Run::new(self.simulator.clone());
        run.iter().try_for_each(|delivery| played.send(delivery)).ok()?;
        played.case().receipt.as_deref().cloned()
    }

    /// Walks on from each delivery of `event`, trying a second copy in every state.
    fn duplicate(&self, event: EventIndex) -> Option<Sighting> {
        let edges =
            self.nodes.iter().enumerate().flat_map(|(from, node)| node.edges.iter().map(move |edge| (from, edge)));
        // For each state reached: the edge that led to it, where from, and the first copy.
        let mut reached: FxHashMap<NodeId, (NodeId, &Edge, &Edge)> = FxHashMap::default();
        let mut firsts = edges.filter(|(_, edge)| edge.event == event && edge.is_handled).peekable();
        let (mut queue, mut tried) = (VecDeque::<(NodeId, &Edge, &Edge)>::new(), FxHashSet::default());
        let (mut cells, mut shown) = (BTreeSet::new(), None);
        loop {
            let is_due = |(from, _): &(NodeId, &Edge)| queue.front().is_none_or(|(next, ..)| from <= next);
            let Some((from, edge, first)) =
                firsts.next_if(is_due).map(|(from, edge)| (from, edge, edge)).or_else(|| queue.pop_front())
            else {
                break;
            };
            if reached.contains_key(&edge.to) {
                continue;
            }
            reached.insert(edge.to, (from, edge, first));
            let node = &self.nodes[edge.to];
            queue.extend(node.edges.iter().map(|next| (edge.to, next, first)));
            let is_new = node
                .case
                .instance
                .as_ref()
                .is_some_and(|it| tried.insert((it.state, self.inputs.essence(self.program, it))));
            let receipt = is_new.then(|| self.simulator.deliver(&node.case, &first.delivery).ok()?.receipt).flatten();
            if let Some((state, missed)) = receipt.and_then(|receipt| receipt.unhandled()) {
                cells.insert((state, missed));
                shown = shown.or_else(|| {
                    let (mut run, mut at) = (vec![(*first.delivery).clone()], edge.to);
                    while let Some((from, edge, first)) = reached.get(&at) {
                        run.push((*edge.delivery).clone());
                        at = *from;
                        if std::ptr::eq(*edge, *first) {
                            break;
                        }
                    }
                    let run: Vec<Delivery> = self.way_to(at).into_iter().chain(run.into_iter().rev()).collect();
                    self.last_receipt(&run)?.unhandled().map(|_| (run, !node.past.has_answers))
                });
            }
        }
        shown.map(|(run, is_sure)| Sighting { fault: Fault::Duplicate { event, cells }, run, is_sure })
    }

    fn early(&self, event: EventIndex) -> Option<Sighting> {
        let (program, code) = (self.program, &self.program.events[event]);
        let failed = code.message.as_deref().and_then(faulted);
        let is_own = program.ops().iter().any(|op| {
            matches!(&op.kind, OpKind::Emit { message, raises, .. } if raises.contains(&event) || Some(message.as_str()) == failed)
        });
        let is_lost = matches!(code.on_missing, Policy::Discard)
            && !program.starts(event)
            && !is_own
            && !self.caused.contains(&event);
        is_lost.then(|| Sighting {
            fault: Fault::EarlyLost { event },
            run: vec![Delivery::of(&code.name)],
            is_sure: true,
        })
    }

    fn restart(&self) -> Option<Sighting> {
        let ends = (1..self.nodes.len()).filter(|node| self.nodes[*node].case.instance.is_none());
        let (way, past) = ends.map(|end| (self.way_to(end), self.nodes[end].past)).find(|(way, _)| way.len() > 1)?;
        let run = [&way[..], &way[..1]].concat();
        self.last_receipt(&run)?.instance?;
        Some(Sighting { fault: Fault::Restarts { event: past.started_by? }, run, is_sure: !past.has_answers })
    }

    fn overtaken(&self) -> Option<Sighting> {
        self.nodes.iter().enumerate().find_map(|(id, node)| {
            let flight = node.case.flight.iter().find(|flight| flight.can_overtake(self.program))?;
            let reply = Delivery {
                network: Some(Mishap::Overtake),
                ..Delivery::of(&self.program.events[*flight.events.first()?].name)
            };
            let run = self.run_to(id, &reply);
            self.last_receipt(&run).map(|_| Sighting { fault: Fault::Overtaken, run, is_sure: true })
        })
    }
}
