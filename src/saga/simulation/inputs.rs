//! The fields of messages, as the user types them.

use std::collections::BTreeMap;

use serde_json::{Number, Value as Json};

use super::Delivery;
use crate::base::message::{Message, message};
use crate::saga::engine::{EventIndex, Program};
use crate::saga::types::Sort;
use crate::saga::{Field, Saga};

/// By event and field. An empty text stands for the type's default.
#[derive(Default)]
pub struct Inputs(BTreeMap<(String, String), String>);

impl Inputs {
    pub fn text_mut(&mut self, event: &str, field: &str) -> &mut String {
        self.0.entry((event.to_owned(), field.to_owned())).or_default()
    }

    /// Adds the typed values to those fields that the saga has not filled in itself.
    pub fn fill(&self, program: &Program, event: EventIndex, mut delivery: Delivery) -> Result<Delivery, Message> {
        let event = &program.events[event];
        for field in &event.fields {
            if let Some(text) = self.0.get(&(event.name.clone(), field.name.clone()))
                && !text.trim().is_empty()
                && !delivery.message.contains_key(&field.name)
            {
                let invalid = |wanted: Message| {
                    message!("field-value-invalid", field = field.name, event = event.name, wanted = wanted)
                };
                delivery.message.insert(field.name.clone(), typed_value(&program.saga, field, text).map_err(invalid)?);
            }
        }
        Ok(delivery)
    }
}

/// A field's value as a person types it, or what it should have been.
pub fn typed_value(saga: &Saga, field: &Field, text: &str) -> Result<Json, Message> {
    let text = text.trim();
    match saga.sort(field) {
        _ if text == "null" => Ok(Json::Null),
        Sort::Truth => text.to_lowercase().parse().map(Json::Bool).map_err(|_| message!("expected-boolean")),
        Sort::Whole => text.parse::<i64>().map(Json::from).map_err(|_| message!("expected-integer")),
        Sort::Real => {
            text.parse().ok().and_then(Number::from_f64).map(Json::from).ok_or_else(|| message!("expected-number"))
        }
        Sort::Enum(kind) => {
            let names = || kind.names().map(|(name, _)| name);
            let found = names().find(|name| name.eq_ignore_ascii_case(text));
            found.map(Json::from).ok_or_else(|| Message::join(names(), message!("between-any")))
        }
        Sort::Text | Sort::Id => Ok(text.into()),
        Sort::Other => Ok(serde_json::from_str(text).unwrap_or_else(|_| text.into())),
    }
}
