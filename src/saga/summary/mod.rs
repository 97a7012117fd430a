//! A whole saga as text: its outline, its tables and what the palette searches.

mod tables;

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Value as Json, json};

pub(super) use self::tables::with_details;
use super::engine::{EventKind, Program};
use super::{Part, Saga, describe};
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::base::table::Table;
use crate::notation::Summary;
use crate::notation::lookup::SearchablePart;

impl Summary for Saga {
    fn size(&self) -> Message {
        Message::join(counts(self), " · ")
    }

    fn outline(&self) -> Message {
        let program = Program::new(&Arc::new(self.clone()));
        let (transitions, mut lines) = (program.transitions(), String::new());
        for (index, state) in program.states.iter().enumerate() {
            lines += &format!("{}\n", state.name);
            for (_, event, to) in transitions.iter().filter(|(from, ..)| *from == index) {
                lines += &format!("    {} → {}\n", program.events[*event].name, program.states[*to].name);
            }
        }
        let [states, events] = counts(self);
        message!("outline-of-saga", name = self.name, states = states, events = events) + "\n\n" + lines
    }

    fn outline_json(&self) -> Json {
        let program = Program::new(&Arc::new(self.clone()));
        let state = |index: usize| &program.states[index].name;
        let events = program.events.iter().filter(|it| !matches!(it.kind, EventKind::AnyTimer(_)));
        let event = |index: usize| &program.events[index].name;
        let transition = |(from, by, to)| json!({"from": state(from), "event": event(by), "to": state(to)});
        json!({
            "kind": "saga",
            "states": Vec::from_iter((1..program.final_state()).map(|index| json!({"name": state(index)}))),
            "events": Vec::from_iter(events.map(|it| json!({"name": it.name}))),
            "transitions": Vec::from_iter(program.transitions().into_iter().map(transition)),
        })
    }

    fn tables(&self) -> Vec<Table> {
        tables::of(self)
    }

    fn searchable_parts(&self) -> Vec<SearchablePart<'_>> {
        let searchable = |part: Part<'_>| {
            let (place, json) = match part {
                Part::State(it) => (message!("state"), json!(it)),
                Part::Event(it) => (message!("event"), json!(it)),
                Part::Message(it) => (message!("message"), json!(it)),
                Part::Statement(it) => (message!("statement"), json!(it)),
                Part::Activity(..) => return None,
            };
            let (key, name) = (part.key(), describe::part(part));
            Some(SearchablePart { key, name, place, texts: texts(json), has_own_name: true })
        };
        let (name, texts) = (Message::from(&self.name), texts(json!(self.instance)));
        let data = SearchablePart { key: Key::DOCUMENT, name, place: message!("data"), texts, has_own_name: false };
        self.parts().filter_map(searchable).chain([data]).collect()
    }
}

fn texts(json: Json) -> Vec<Cow<'static, str>> {
    match json {
        Json::String(text) => vec![text.into()],
        Json::Array(items) => items.into_iter().flat_map(texts).collect(),
        Json::Object(fields) => fields.into_values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Such as "5 states" and "6 events". A request counts as its pending state.
fn counts(saga: &Saga) -> [Message; 2] {
    [counted(saga.states.len() + saga.requests().count(), "state"), counted(saga.events.len(), "event")]
}
