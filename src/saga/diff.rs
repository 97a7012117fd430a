//! What a saga means, flattened for comparing. Elements are matched by name, and handlers by state and event.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::engine::Program;
use super::summary::with_details;
use super::{Activity, ActivityKind, Carried, Composite, Moment, Request, Saga, Schedule, Statement, describe};
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::notation::difference::{Element, Field};
use crate::script::csharp::quote;

pub fn elements(saga: &Saga) -> Vec<Element> {
    let program = Program::new(&Arc::new(saga.clone()));
    let mut elements = vec![document(saga)];
    for state in &program.states {
        let declared = saga.states.iter().find(|it| it.key == state.key);
        let position = saga.positions.get(&state.name).copied().map(Point::from);
        elements.push(Element { position, ..named(state.key, "state", &state.name, &declared) });
    }
    elements.extend(saga.events.iter().map(|it| named(it.key, "event", &it.name, it)));
    elements.extend(saga.messages.iter().map(|it| named(it.key, "message", &it.name, it)));
    for statement in &saga.behaviour {
        let filter = statement.filter().map(|it| message!("activity-if", condition = it) + ": ");
        let (filter, activities) = (filter.unwrap_or_default(), in_words(statement.activities()));
        // In `elements`, the document comes first and the states follow.
        let states = || program.bound.get(&statement.key()).into_iter().flatten().map(|state| state + 1).collect();
        let on = |event: &str| message!("on-event", event = event);
        let (holders, label, value): (Vec<usize>, _, _) = match statement {
            Statement::When(it) => (states(), on(&it.event), filter + activities),
            Statement::Ignore(it) => (states(), on(&it.event), filter + message!("diff-ignore")),
            Statement::Hook(it) => (vec![program.state(&it.state).map_or(0, |at| at + 1)], moment(it.on), activities),
            Statement::Code(it) => (vec![0], message!("diff-set-up-code"), Message::from(&it.code)),
            Statement::Composite(Composite { name, .. })
            | Statement::Schedule(Schedule { name, .. })
            | Statement::Request(Request { name, .. }) => {
                elements.push(named(statement.key(), "event", name, statement));
                continue;
            }
        };
        let (name, meaning) = (Language::English.words(&label), without_spaces(&Language::English.words(&value)));
        for holder in holders {
            if let Some(field) = elements[holder].fields.values.get_mut(&name) {
                field.value.text = std::mem::take(&mut field.value.text) + "; " + value.clone();
                field.meaning += &format!(";{meaning}");
            } else {
                let field = Field { label: Some(label.clone()), ..Field::new(value.clone(), meaning.clone()) };
                elements[holder].fields.values.insert(name.clone(), field);
            }
        }
    }
    elements
}

fn document(saga: &Saga) -> Element {
    const NOT_SETTINGS: [&str; 9] =
        ["$schema", "states", "messages", "events", "behaviour", "positions", "notes", "bends", "off"];
    let mut settings = json!(Saga { carried: Carried { imported: false, ..saga.carried.clone() }, ..saga.clone() });
    for key in NOT_SETTINGS {
        settings[key] = Json::Null;
    }
    with_fields(Element::new(Key::DOCUMENT, None, message!("whole-saga")), &settings)
}

fn named(key: Key, kind: &'static str, name: &str, content: &impl serde::Serialize) -> Element {
    with_fields(Element::new(key, Some((kind, name.into())), name.into()), content)
}

fn with_fields(mut element: Element, content: &impl serde::Serialize) -> Element {
    let mut texts = BTreeMap::new();
    flatten("", &json!(content), &mut texts);
    for (name, text) in texts {
        element.fields.values.insert(name, Field::new(Message::from(&text), without_spaces(&text)));
    }
    element
}

fn flatten(path: &str, value: &Json, fields: &mut BTreeMap<String, String>) {
    match value {
        Json::Null => {}
        Json::Object(inner) => {
            for (key, value) in inner {
                flatten(format!("{path} {key}").trim(), value, fields);
            }
        }
        Json::Array(items) if items.iter().all(|item| item["name"].is_string()) => {
            let names: Vec<&str> = items.iter().filter_map(|item| item["name"].as_str()).collect();
            fields.insert(path.to_owned(), names.join(", "));
            for (item, name) in items.iter().zip(names) {
                flatten(&format!("{path} {name}"), item, fields);
                fields.remove(&format!("{path} {name} name").replace('_', " "));
            }
        }
        _ => _ = fields.insert(path.replace('_', " "), value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
    }
}

/// Spaces count only inside quotes.
fn without_spaces(code: &str) -> String {
    let pieces = code.split('"').enumerate().map(|(at, it)| if at % 2 == 0 { it.replace(' ', "") } else { it.into() });
    pieces.collect::<Vec<_>>().join("\"")
}

fn moment(moment: Moment) -> Message {
    match moment {
        Moment::Leave => message!("diff-on-leaving"),
        Moment::BeforeEnter => message!("diff-before-entering"),
        Moment::AfterLeave => message!("diff-after-leaving"),
        Moment::Enter => message!("diff-on-entering"),
    }
}

/// The activities with every detail and branch.
fn in_words(activities: &[Activity]) -> Message {
    let one = |Activity { does, .. }: &Activity| {
        if let ActivityKind::Log(text) = does {
            return describe::activity_in_full(&ActivityKind::Log(quote(text)));
        }
        let mut branches = does.branches();
        branches.pop_if(|last| last.is_empty());
        let branches = branches.into_iter().map(|branch| Message::from(" { ") + in_words(branch) + " }");
        let branches = Message::join(branches, Message::from(" ") + message!("card-otherwise"));
        with_details(does) + branches
    };
    Message::join(activities.iter().map(one), ", ")
}
