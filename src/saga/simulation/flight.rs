//! Messages on their way to the saga: its own, its timers, and the answers that other services owe it.

use serde_json::{Map, Value as Json};

use super::{Case, Delivery};
use crate::base::key::Key;
use crate::saga::engine::*;

#[derive(Clone, Debug, PartialEq)]
pub struct InFlight {
    /// One of these arrives. There are several if a service can answer in several ways.
    pub events: Vec<EventIndex>,
    /// The fields that are known.
    pub message: Map<String, Json>,
    pub origin: Origin,
    /// The message that caused it, and the activity that sent that.
    pub cause: String,
    pub by: Key,
    /// Which timer or request it belongs to.
    pub number: usize,
    pub is_copy: bool,
    /// It was caused by the last change.
    pub is_fresh: bool,
    /// Those of `events` that some state since then would have accepted.
    pub awaited: Vec<EventIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Published,
    Reply,
    GuessedReply,
    Timer(usize),
    Result(usize),
    Timeout(usize),
    /// A timeout that the library tried to cancel, which not every scheduler can.
    SpareTimeout(usize),
}

impl Origin {
    /// Whether the saga itself filled in the message.
    pub fn is_own(self) -> bool {
        matches!(self, Origin::Published | Origin::Timer(_))
    }

    pub fn request(self) -> Option<usize> {
        if let Origin::Result(it) | Origin::Timeout(it) | Origin::SpareTimeout(it) = self { Some(it) } else { None }
    }

    pub fn is_timed(self) -> bool {
        matches!(self, Origin::Timer(_) | Origin::Timeout(_) | Origin::SpareTimeout(_))
    }
}

impl InFlight {
    pub(super) fn matches(&self, event: EventIndex, number: usize, stated: &Map<String, Json>) -> bool {
        let agrees = |(name, value): (&String, &Json)| self.message.get(name).is_none_or(|own| own == value);
        self.events.contains(&event)
            && self.number == number
            && (self.origin != Origin::Published || stated.iter().all(agrees))
    }

    pub fn delivery(&self, program: &Program, event: EventIndex) -> Delivery {
        Delivery {
            message: if self.origin == Origin::Published { self.message.clone() } else { Map::new() },
            timer: matches!(self.origin, Origin::Timer(_)).then_some(self.number),
            request: self.origin.request().map(|_| self.number),
            ..Delivery::of(&program.events[event].name)
        }
    }

    pub fn can_overtake(&self, program: &Program) -> bool {
        self.is_fresh && !self.origin.is_timed() && program.saga.outbox != Some(true)
    }

    /// Whether it belongs to a timer or a request that has been replaced, cancelled or completed.
    pub fn is_stale(&self, program: &Program, instance: Option<&Instance>) -> bool {
        let token = match self.origin {
            Origin::Timer(timer) => Some(program.timers[timer].token),
            origin => origin.request().and_then(|request| program.requests[request].id),
        };
        token.is_some_and(|token| instance.is_none_or(|instance| instance.data[token] != Some(self.number.into())))
    }
}

impl Case {
    /// Adds the messages that a delivery has caused.
    pub(super) fn add_in_flight(&mut self, program: &Program, receipt: &Receipt) {
        for flight in &mut self.flight {
            flight.is_fresh = false;
            if let Origin::Timeout(request) = flight.origin
                && receipt.trace.contains(&TraceEvent::RequestAnswered(flight.number))
            {
                flight.origin = Origin::SpareTimeout(request);
            }
        }
        for emission in receipt.emissions() {
            let Emission { by, channel, message, values, raises, number } = emission;
            let (is_copy, is_fresh) = (false, true);
            let mut add = |origin: Origin, events: Vec<EventIndex>, number| {
                let (cause, by, awaited) = (message.clone(), *by, Vec::new());
                let message = if origin.is_own() { values.clone() } else { Map::new() };
                self.flight.push(InFlight { events, message, origin, cause, by, number, is_copy, is_fresh, awaited });
            };
            match *channel {
                Channel::Timer(timer) => add(Origin::Timer(timer), vec![program.timers[timer].any], *number),
                Channel::Timeout(it, number) => add(Origin::Timeout(it), vec![program.requests[it].timeout], number),
                Channel::Request(it) => add(Origin::Result(it), program.requests[it].results.clone(), *number),
                Channel::Respond => {}
                Channel::Publish | Channel::Send => {
                    for event in raises {
                        add(Origin::Published, vec![*event], 0);
                    }
                    let is_guess = program.saga.message(message).is_some_and(|command| command.guessed);
                    let origin = if is_guess { Origin::GuessedReply } else { Origin::Reply };
                    if let Some(answers) = program.answers.get(message) {
                        add(origin, answers.clone(), 0);
                    }
                }
            }
            match channel {
                Channel::Timer(_) | Channel::Timeout(..) => self.numbered[0].push(*channel),
                Channel::Request(_) => self.numbered[1].push(*channel),
                _ => {}
            }
        }
        let Some(state) = self.instance.as_ref().map(|instance| instance.state) else { return };
        for InFlight { events, awaited, .. } in &mut self.flight {
            let is_accepted = |event: &EventIndex| !matches!(program.reaction(state, *event), Reaction::Faults);
            *awaited = events.iter().copied().filter(|event| awaited.contains(event) || is_accepted(event)).collect();
        }
    }
}
