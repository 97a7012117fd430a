//! A saga as a [`Machine`]: one instance, and the messages that are on their way to it.

mod flight;
mod inputs;
mod prompt;
mod scenarios;
mod session;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

pub use self::flight::{InFlight, Origin};
pub use self::inputs::{Inputs, typed_value};
pub use self::session::sender;
use super::Saga;
use super::engine::*;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::machine::{Answers, Coverage, Effect, Entry, Frame, Machine, OpenEvent, Readiness};

#[derive(Clone)]
pub struct Simulator {
    pub program: Rc<Program>,
}

/// One message, as a scenario stores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub event: String,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub message: Map<String, Json>,
    /// Which scheduled message of the run it is. By default the timer's latest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timer: Option<usize>,
    /// Which request of the run it belongs to. By default the latest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<NetworkFault>,
    /// For conditions that cannot be evaluated. An answer holds for the rest of the run, until replaced.
    #[serde(default, skip_serializing_if = "Answers::is_empty")]
    pub answers: Answers,
}

/// What happens to a message in flight, in place of an ordinary delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkFault {
    Duplicate,
    Drop,
    /// It arrives before the change that sent it is saved.
    Overtake,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub instance: Option<Instance>,
    pub flight: Vec<InFlight>,
    pub answers: Answers,
    /// What became of the last message, unless it was only duplicated or dropped.
    pub receipt: Option<Rc<Receipt>>,
    /// The last message, if it had been in flight.
    pub delivered: Option<InFlight>,
    /// The instance before the last save, which is what a reply that overtakes it finds.
    unsaved: Option<Instance>,
    /// What each scheduled message and each request of the run was.
    numbered: [Vec<Channel>; 2],
}

impl Delivery {
    pub fn of(event: &str) -> Delivery {
        Delivery { event: event.to_owned(), ..Delivery::default() }
    }
}

impl Case {
    /// With no memory of the run, which is enough for [`Simulator::deliver_with`].
    pub fn of(instance: Instance, flight: Vec<InFlight>) -> Case {
        Case { instance: Some(instance), flight, ..Case::default() }
    }

    /// `Initial` while there is no instance.
    pub fn state(&self) -> StateIndex {
        self.instance.as_ref().map_or(INITIAL_STATE, |instance| instance.state)
    }

    /// The instance's fields, without the library's timer tokens and request ids. `None` for a value that is not known.
    pub fn data<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (&'a String, Option<&'a Json>)> {
        let values = self.instance.iter().flat_map(|instance| instance.data.iter().enumerate());
        let own = values.filter(|(field, _)| !program.is_token(*field));
        own.map(|(field, value)| (&program.data[field].name, value.as_ref()))
    }

    /// The exception that the last message ended in.
    pub fn failure(&self) -> Option<&Failure> {
        self.receipt.as_ref()?.failure.as_ref()
    }

    /// The number that a timer's or a request's message goes by.
    fn number_of(&self, kind: EventKind, delivery: &Delivery) -> Result<usize, Stop> {
        let [timers, requests] = &self.numbered;
        let (channels, channel, given, missing) = match kind {
            EventKind::AnyTimer(it) => (timers, Channel::Timer(it), delivery.timer, message!("timer-not-scheduled")),
            EventKind::Result(request) | EventKind::Timeout(request) => {
                (requests, Channel::Request(request), delivery.request, message!("request-not-made"))
            }
            _ => return Ok(0),
        };
        let mut own = (0..channels.len()).filter(|number| channels[*number] == channel);
        let number = match given {
            Some(number) if channels.get(number) == Some(&channel) => Some(number),
            Some(place) => own.nth(place),
            None => own.next_back(),
        };
        number.ok_or(Stop::NotInFlight(missing))
    }
}

impl Simulator {
    pub fn new(saga: &Arc<Saga>) -> Simulator {
        Simulator { program: Rc::new(Program::new(saga)) }
    }

    /// The event that comes over the bus under this name.
    pub fn event_of(&self, delivery: &Delivery) -> Result<EventIndex, Stop> {
        let program = &*self.program;
        let event = program.event(&delivery.event).ok_or_else(|| Stop::NoSuchEvent(delivery.event.clone()))?;
        match program.events[event].kind {
            EventKind::Timer(timer) => Ok(program.timers[timer].any),
            _ if program.events[event].message.is_none() => Err(Stop::NoMessage(delivery.event.clone())),
            _ => Ok(event),
        }
    }

    pub fn deliver(&self, before: &Case, delivery: &Delivery) -> Result<Case, Stop> {
        let (program, event) = (&*self.program, self.event_of(delivery)?);
        let number = before.number_of(program.events[event].kind, delivery)?;
        let mut case = Case { receipt: None, ..before.clone() };
        case.answers.extend(delivery.answers.clone());
        let place = case.flight.iter().position(|flight| flight.matches(event, number, &delivery.message));
        case.delivered = place.map(|place| case.flight[place].clone());
        match (delivery.network, place) {
            (Some(_), None) => {
                return Err(Stop::NotInFlight(message!("message-not-in-flight", event = delivery.event)));
            }
            (Some(NetworkFault::Overtake), Some(place)) if !case.flight[place].can_overtake(program) => {
                return Err(Stop::NotInFlight(message!("cannot-overtake-save")));
            }
            (Some(NetworkFault::Duplicate), Some(place)) => {
                let original = &mut case.flight[place];
                original.events = vec![event];
                let copy = InFlight { is_copy: true, is_fresh: false, ..original.clone() };
                case.flight.push(copy);
                return Ok(case);
            }
            (_, Some(place)) => _ = case.flight.remove(place),
            (None, None) => {}
        }
        if delivery.network == Some(NetworkFault::Drop) {
            return Ok(case);
        }

        let mut message = case.delivered.as_ref().map(|flight| flight.message.clone()).unwrap_or_default();
        message.extend(delivery.message.clone());
        let is_whole = case.delivered.as_ref().is_none_or(|flight| !flight.origin.is_own());
        let arrival =
            Arrival { event, message: &message, is_whole, number, counts: case.numbered.each_ref().map(Vec::len) };
        let overtakes = delivery.network == Some(NetworkFault::Overtake);
        let found = if overtakes { &before.unsaved } else { &before.instance };
        let answers = &case.answers;
        let mut receipt = receive(program, found.as_ref(), &arrival, &mut |it| answers.get(&it.to_string()).copied())?;
        if overtakes {
            apply_save_conflict(&mut receipt, before);
        }
        case.unsaved = std::mem::replace(&mut case.instance, receipt.instance.clone());
        case.add_in_flight(program, &receipt);
        case.receipt = Some(Rc::new(receipt));
        Ok(case)
    }

    /// The search's delivery: of the message at `place` among those in flight, or else of one from outside.
    /// The evaluator supplies the fields that are not known. New timers and requests are numbered from `first_number`.
    pub fn deliver_with(
        &self,
        before: &Case,
        event: EventIndex,
        place: Option<usize>,
        first_number: usize,
        evaluator: &mut dyn Evaluator,
    ) -> Result<Case, Stop> {
        let mut flight = before.flight.clone();
        let (delivered, empty) = (place.map(|place| flight.remove(place)), Map::new());
        let (message, number) = delivered.as_ref().map_or((&empty, 0), |flight| (&flight.message, flight.number));
        let arrival = Arrival { event, message, is_whole: false, number, counts: [first_number; 2] };
        let receipt = receive_with(&self.program, before.instance.as_ref(), &arrival, evaluator)?;
        let mut case = Case { instance: receipt.instance.clone(), flight, delivered, ..Case::default() };
        case.add_in_flight(&self.program, &receipt);
        case.receipt = Some(Rc::new(receipt));
        Ok(case)
    }
}

/// The save that was overtaken stands, and whatever the reply changed cannot be saved over it.
fn apply_save_conflict(receipt: &mut Receipt, before: &Case) {
    if receipt.outcome == Outcome::Handled {
        let error = message!("reply-overtook-save");
        receipt.failure =
            Some(Failure { exception: "ConcurrencyException".into(), summary: None, error, unhandled: None });
        receipt.outcome = Outcome::Faulted;
        receipt.trace.retain(|event| matches!(event, TraceEvent::Emitted(_)));
    }
    receipt.instance.clone_from(&before.instance);
}

impl Machine for Simulator {
    type Case = Case;
    type Event = Delivery;
    type Inputs = Inputs;
    type TraceEvent = TraceEvent;
    type Stop = Stop;

    fn open_events(&self, case: &Case, _: &Inputs, _: &Answers) -> Vec<OpenEvent> {
        let (program, mut open) = (&*self.program, Vec::new());
        for event in program.events_of(case.state()) {
            let Reaction::Handles(holder, ops) = program.reaction(case.state(), event) else { continue };
            let code = &program.events[event];
            let sent = if let EventKind::Timer(timer) = code.kind { program.timers[timer].any } else { event };
            let (readiness, reason) = if case.flight.iter().any(|flight| flight.events.contains(&sent)) {
                (Readiness::Ready, message!("deliver-in-flight-hint"))
            } else if program.is_from_outside(event) {
                (Readiness::Ready, message!("deliver-outside-hint"))
            } else {
                (Readiness::Blocked, message!("deliver-internal-hint"))
            };
            for op in ops.iter().filter(|op| !op.is_built_in()) {
                let row = (if op.is_for_any { Key::ANYWHERE } else { program.states[holder].key }, op.statement);
                if open.last().is_none_or(|last: &OpenEvent| last.row != row) {
                    let (id, name) = (sent as i32, Message::from(&code.name));
                    open.push(OpenEvent { id, name, readiness, reason: reason.clone(), row });
                }
            }
        }
        open
    }

    /// The latest message in flight that can be this event, or else one from outside.
    fn event(&self, id: i32, case: &Case, inputs: &Inputs) -> Result<Delivery, Message> {
        let (program, event) = (&*self.program, id.unsigned_abs() as usize);
        let delivery = match case.flight.iter().rfind(|flight| flight.events.contains(&event)) {
            Some(flight) => flight.delivery(program, event),
            None => Delivery::of(&program.events[event].name),
        };
        inputs.fill(program, event, delivery)
    }

    fn step(&self, case: &Case, delivery: &Delivery) -> Effect<Self> {
        match self.deliver(case, delivery) {
            Ok(case) => {
                let trace = case.receipt.as_ref().map(|receipt| receipt.trace.clone()).unwrap_or_default();
                Effect { frames: vec![Frame { case, trace }], stop: None }
            }
            Err(stop) => Effect { frames: Vec::new(), stop: Some(stop) },
        }
    }

    fn summary(&self, case: &Case) -> Case {
        let (instance, receipt, delivered) = (case.instance.clone(), case.receipt.clone(), case.delivered.clone());
        Case { instance, receipt, delivered, ..Case::default() }
    }

    fn is_refusal(stop: &Stop) -> bool {
        matches!(stop, Stop::NoMessage(_) | Stop::NotInFlight(_) | Stop::OtherInstance)
    }

    fn question(stop: &Stop) -> Option<&str> {
        if let Stop::Unanswered(question) = stop { Some(question) } else { None }
    }

    fn add_answer(delivery: &mut Delivery, question: String, answer: bool) {
        delivery.answers.insert(question, answer);
    }

    fn take_answers(case: &mut Case) -> Answers {
        std::mem::take(&mut case.answers)
    }

    fn observe(&self, case: &Case, delivery: &Delivery, _: &dyn Fn(&str) -> bool) -> Json {
        let network_fault = if delivery.network == Some(NetworkFault::Drop) { "dropped" } else { "duplicated" };
        let mut after = json!({
            "outcome": case.receipt.as_ref().map_or(network_fault, |receipt| receipt.outcome.name()),
            "state": case.instance.as_ref().map(|instance| &self.program.states[instance.state].name),
            "published": [],
        });
        let mut lists: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for event in case.receipt.iter().flat_map(|receipt| &receipt.trace) {
            let (list, name) = match event {
                TraceEvent::Emitted(Emission { channel: Channel::Publish, message, .. }) => ("published", message),
                TraceEvent::Emitted(Emission { channel: Channel::Send, message, .. }) => ("sent", message),
                TraceEvent::Emitted(Emission { channel: Channel::Respond, message, .. }) => ("responded", message),
                TraceEvent::Emitted(Emission { channel: Channel::Request(_), message, .. }) => ("requested", message),
                TraceEvent::Emitted(Emission { message, .. }) => ("scheduled", message),
                TraceEvent::Raised(raised) => ("raised", &self.program.events[*raised].name),
                _ => continue,
            };
            lists.entry(list).or_default().push(name);
        }
        for (list, names) in lists {
            after[list] = json!(names);
        }
        let data = Map::from_iter(case.data(&self.program).filter_map(|(name, it)| Some((name.clone(), it?.clone()))));
        if !data.is_empty() {
            after["data"] = data.into();
        }
        if let Some(failure) = case.failure() {
            after["exception"] = json!(failure.exception);
            // It is compared with what a scenario expects, so it must not depend on the language.
            after["error"] = json!(Language::English.words(&failure.error));
            if case.instance != case.unsaved || case.receipt.iter().any(|it| it.emissions().next().is_some()) {
                after["partial"] = true.into();
            }
        }
        after
    }

    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage) {
        let states = &self.program.states;
        for event in entries.iter().flat_map(|entry| &entry.trace) {
            match *event {
                TraceEvent::Created => _ = coverage.keys.insert(Key::START),
                TraceEvent::Ran { node, statement, activity } => {
                    coverage.keys.extend([statement, activity]);
                    coverage.wires.insert((node, activity));
                }
                TraceEvent::Moved { to, .. } => coverage.keys.extend(states[to].chain.iter().map(|it| states[*it].key)),
                _ => {}
            }
        }
    }
}
