//! A saga as a [`Machine`]: one instance, and the messages that are on their way to it.

mod explain;
mod flight;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

pub use explain::{sender, tell};
pub use flight::{Flight, Origin};

use super::engine::*;
use super::types::Sort;
use super::{Field, Saga};
use crate::base::key::Key;
use crate::base::message::message;
use crate::machine::{Coverage, Effect, Entry, Frame, Machine};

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
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, bool>,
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
    pub flight: Vec<Flight>,
    pub answers: BTreeMap<String, bool>,
    /// What became of the last message, unless it was only duplicated or dropped.
    pub receipt: Option<Rc<Receipt>>,
    /// What the last message was, if it had been in flight.
    pub landed: Option<Flight>,
    /// The instance before the last save, which is what a reply that overtakes it finds.
    unsaved: Option<Instance>,
    /// What each scheduled message and each request of the run was.
    numbered: [Vec<Way>; 2],
}

impl Delivery {
    pub fn of(event: &str) -> Delivery {
        Delivery { event: event.to_owned(), ..Delivery::default() }
    }
}

impl Case {
    /// With no memory of the run, which is enough for [`Simulator::deliver_with`].
    pub fn of(instance: Instance, flight: Vec<Flight>) -> Case {
        Case { instance: Some(instance), flight, ..Case::default() }
    }

    /// The number that a timer's or a request's message goes by.
    fn number_of(&self, kind: EventKind, delivery: &Delivery) -> Result<usize, Stop> {
        let (ways, way, given, missing) = match kind {
            EventKind::AnyTimer(timer) => {
                (&self.numbered[0], Way::Timer(timer), delivery.timer, message!("no-such-timer-has"))
            }
            EventKind::Result(request) | EventKind::Timeout(request) => {
                (&self.numbered[1], Way::Request(request), delivery.request, message!("no-such-request-has"))
            }
            _ => return Ok(0),
        };
        let mut own = (0..ways.len()).filter(|number| ways[*number] == way);
        let number = match given {
            Some(number) if ways.get(number) == Some(&way) => Some(number),
            Some(place) => own.nth(place),
            None => own.next_back(),
        };
        number.ok_or_else(|| Stop::NotInFlight(missing.into()))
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
        let place = case.flight.iter().position(|flight| flight.brings(event, number, &delivery.message));
        case.landed = place.map(|place| case.flight[place].clone());
        match (delivery.network, place) {
            (Some(_), None) => return Err(Stop::NotInFlight(message!("no-is-in-flight", event = delivery.event))),
            (Some(NetworkFault::Overtake), Some(place)) if !case.flight[place].can_overtake(program) => {
                return Err(Stop::NotInFlight(message!("only-a-reply-to-the-last").into()));
            }
            (Some(NetworkFault::Duplicate), Some(place)) => {
                let original = &mut case.flight[place];
                original.events = vec![event];
                let copy = Flight { is_copy: true, is_fresh: false, ..original.clone() };
                case.flight.push(copy);
                return Ok(case);
            }
            (_, Some(place)) => _ = case.flight.remove(place),
            (None, None) => {}
        }
        if delivery.network == Some(NetworkFault::Drop) {
            return Ok(case);
        }

        let mut message = case.landed.as_ref().map(|flight| flight.message.clone()).unwrap_or_default();
        message.extend(delivery.message.clone());
        let is_whole = case.landed.as_ref().is_none_or(|flight| !flight.origin.is_own());
        let arrival =
            Arrival { event, message: &message, is_whole, number, counts: case.numbered.each_ref().map(Vec::len) };
        let overtakes = delivery.network == Some(NetworkFault::Overtake);
        let found = if overtakes { &before.unsaved } else { &before.instance };
        let mut receipt = receive(program, found.as_ref(), &arrival, &mut |question| {
            case.answers.get(&question.to_string()).copied()
        })?;
        if overtakes {
            lose_the_race(&mut receipt, before);
        }
        case.unsaved = std::mem::replace(&mut case.instance, receipt.instance.clone());
        case.take_off(program, &receipt);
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
        let (landed, empty) = (place.map(|place| flight.remove(place)), Map::new());
        let (message, number) = landed.as_ref().map_or((&empty, 0), |flight| (&flight.message, flight.number));
        let arrival = Arrival { event, message, is_whole: false, number, counts: [first_number; 2] };
        let receipt = receive_with(&self.program, before.instance.as_ref(), &arrival, evaluator)?;
        let mut case = Case { instance: receipt.instance.clone(), flight, landed, ..Case::default() };
        case.take_off(&self.program, &receipt);
        case.receipt = Some(Rc::new(receipt));
        Ok(case)
    }
}

/// A field's value as a person types it, or what it should have been.
pub fn typed_value(saga: &Saga, field: &Field, text: &str) -> Result<Json, String> {
    let text = text.trim();
    match saga.sort(field) {
        _ if text == "null" => Ok(Json::Null),
        Sort::Truth => text.to_lowercase().parse().map(Json::Bool).map_err(|_| message!("true-or-false").into()),
        Sort::Whole => text.parse::<i64>().map(Json::from).map_err(|_| message!("a-whole-number").into()),
        Sort::Real => text
            .parse()
            .ok()
            .and_then(serde_json::Number::from_f64)
            .map(Json::Number)
            .ok_or_else(|| message!("a-number").into()),
        Sort::Enum(kind) => {
            let names: Vec<&str> = kind.names().map(|(name, _)| name).collect();
            names
                .iter()
                .find(|name| name.eq_ignore_ascii_case(text))
                .map(|name| Json::from(*name))
                .ok_or_else(|| names.join(message!("between-any")))
        }
        Sort::Text | Sort::Id => Ok(text.into()),
        Sort::Other => Ok(serde_json::from_str(text).unwrap_or_else(|_| text.into())),
    }
}

/// The save that was overtaken stands, and whatever the reply changed cannot be saved over it.
fn lose_the_race(receipt: &mut Receipt, before: &Case) {
    if receipt.outcome == Outcome::Handled {
        let error = message!("reply-overtook-save").into();
        receipt.failure =
            Some(Failure { exception: "ConcurrencyException".into(), summary: None, error, unhandled: None });
        receipt.outcome = Outcome::Faulted;
        receipt.notes.retain(|note| matches!(note, Note::Emitted(_)));
    }
    receipt.instance.clone_from(&before.instance);
}

impl Machine for Simulator {
    type Case = Case;
    type Event = Delivery;
    type Note = Note;
    type Stop = Stop;

    fn new_case(&self) -> Case {
        Case::default()
    }

    fn step(&self, case: &Case, delivery: &Delivery) -> Effect<Self> {
        match self.deliver(case, delivery) {
            Ok(case) => {
                let notes = case.receipt.as_ref().map(|receipt| receipt.notes.clone()).unwrap_or_default();
                Effect { frames: vec![Frame { case, notes }], stop: None }
            }
            Err(stop) => Effect { frames: Vec::new(), stop: Some(stop) },
        }
    }

    fn summary(&self, case: &Case) -> Case {
        let (instance, receipt, landed) = (case.instance.clone(), case.receipt.clone(), case.landed.clone());
        Case { instance, receipt, landed, ..Case::default() }
    }

    fn is_refusal(stop: &Stop) -> bool {
        matches!(stop, Stop::NoMessage(_) | Stop::NotInFlight(_) | Stop::OtherInstance)
    }

    fn observe(&self, case: &Case, delivery: &Delivery, _: &dyn Fn(&str) -> bool) -> Json {
        let program = &*self.program;
        let network_fault = if delivery.network == Some(NetworkFault::Drop) { "dropped" } else { "duplicated" };
        let mut after = json!({
            "outcome": case.receipt.as_ref().map_or(network_fault, |receipt| receipt.outcome.name()),
            "state": case.instance.as_ref().map(|instance| &program.states[instance.state].name),
            "published": [],
        });
        let mut lists: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for note in case.receipt.iter().flat_map(|receipt| &receipt.notes) {
            let (list, name) = match note {
                Note::Emitted(Emission { way: Way::Publish, message, .. }) => ("published", message),
                Note::Emitted(Emission { way: Way::Send, message, .. }) => ("sent", message),
                Note::Emitted(Emission { way: Way::Respond, message, .. }) => ("responded", message),
                Note::Emitted(Emission { way: Way::Request(_), message, .. }) => ("requested", message),
                Note::Emitted(Emission { message, .. }) => ("scheduled", message),
                Note::Raised(event) => ("raised", &program.events[*event].name),
                _ => continue,
            };
            lists.entry(list).or_default().push(name);
        }
        lists.into_iter().for_each(|(list, names)| after[list] = json!(names));
        let values = case.instance.iter().flat_map(|instance| instance.data.iter().enumerate());
        let data = values
            .filter(|(field, _)| !program.is_token(*field))
            .filter_map(|(field, value)| Some((program.data[field].name.clone(), value.clone()?)));
        if let Some(data) = Some(data.collect::<Map<_, _>>()).filter(|data| !data.is_empty()) {
            after["data"] = data.into();
        }
        if let Some(failure) = case.receipt.as_ref().and_then(|receipt| receipt.failure.as_ref()) {
            (after["exception"], after["error"]) = (json!(failure.exception), json!(failure.error));
            if case.instance != case.unsaved || case.receipt.iter().any(|receipt| receipt.emissions().next().is_some())
            {
                after["partial"] = true.into();
            }
        }
        after
    }

    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage) {
        for note in entries.iter().flat_map(|entry| &entry.notes) {
            match *note {
                Note::Created => coverage.keys.extend([Key::START]),
                Note::Ran { node, statement, activity } => {
                    coverage.keys.extend([statement, activity]);
                    coverage.wires.insert((node, activity));
                }
                Note::Moved { to, .. } => {
                    coverage.keys.extend(self.program.states[to].chain.iter().map(|it| self.program.states[*it].key))
                }
                _ => {}
            }
        }
    }
}
