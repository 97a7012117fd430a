//! What differs in meaning between two sagas. Elements are matched by name, and handlers by state and event.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value as Json;

use super::engine::Program;
use super::{Activity, ActivityKind, Saga, Statement, describe};
use crate::base::key::Key;
use crate::base::message::message;
use crate::notation::difference::{Diff, Difference, Subject};
use crate::script::csharp::quote;

/// All that one element says, by field.
type Sheet = (Subject, BTreeMap<String, String>);

pub fn diff(old: &Arc<Saga>, new: &Arc<Saga>) -> Diff {
    let (before, after, mut diff) = (sheets(old), sheets(new), Diff::default());
    let find =
        |sheets: &[Sheet], subject: &Subject| sheets.iter().position(|(other, _)| other.identity == subject.identity);
    diff.changes.extend(
        before.iter().filter(|(it, _)| find(&after, it).is_none()).map(|(it, _)| Difference::Removed(it.clone())),
    );
    for (subject, fields) in &after {
        let Some((_, earlier)) = find(&before, subject).map(|at| &before[at]) else {
            diff.changes.push(Difference::Added(subject.clone()));
            continue;
        };
        for field in earlier.keys().filter(|field| !fields.contains_key(*field)).chain(fields.keys()) {
            let [old, new] = [earlier, fields].map(|sheet| sheet.get(field).cloned());
            let squeezed = |text: &Option<String>| {
                text.as_ref().map(|text| {
                    text.split('"')
                        .enumerate()
                        .map(|(at, piece)| if at % 2 == 0 { piece.replace(' ', "") } else { piece.into() })
                        .collect::<Vec<_>>()
                })
            };
            diff.changes.extend((squeezed(&old) != squeezed(&new)).then(|| Difference::Changed {
                subject: subject.clone(),
                field: field.clone(),
                old,
                new,
            }));
        }
        let is_state = subject.identity.as_ref().is_some_and(|(kind, _)| *kind == "state");
        diff.moves.extend(
            (is_state && old.positions.get(&subject.name) != new.positions.get(&subject.name)).then(|| subject.clone()),
        );
    }
    diff
}

fn sheet(key: Key, kind: Option<&'static str>, name: &str, content: &impl serde::Serialize) -> Sheet {
    fn flatten(path: &str, value: &Json, fields: &mut BTreeMap<String, String>) {
        match value {
            Json::Object(inner) => {
                inner.iter().for_each(|(key, value)| flatten(format!("{path} {key}").trim(), value, fields))
            }
            Json::Array(items) if items.iter().all(|item| item["name"].is_string()) => {
                let name = |item: &Json| item["name"].as_str().unwrap_or_default().to_owned();
                fields.insert(path.to_owned(), items.iter().map(name).collect::<Vec<_>>().join(", "));
                for item in items {
                    flatten(&format!("{path} {}", name(item)), item, fields);
                    fields.remove(&format!("{path} {} name", name(item)).replace('_', " "));
                }
            }
            Json::Null => {}
            _ => {
                _ = fields
                    .insert(path.replace('_', " "), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            }
        }
    }
    let mut fields = BTreeMap::new();
    flatten("", &serde_json::to_value(content).unwrap_or_default(), &mut fields);
    (Subject { key, identity: kind.map(|kind| (kind, name.into())), name: name.to_owned() }, fields)
}

fn sheets(saga: &Arc<Saga>) -> Vec<Sheet> {
    let program = Program::new(saga);
    let settings = Saga {
        states: Vec::new(),
        messages: Vec::new(),
        events: Vec::new(),
        behaviour: Vec::new(),
        positions: Default::default(),
        notes: Vec::new(),
        bends: Vec::new(),
        off: Default::default(),
        schema: None,
        carried: super::Carried { imported: false, ..saga.carried.clone() },
        ..(**saga).clone()
    };
    let mut sheets = vec![sheet(Key::DOCUMENT, None, message!("the-saga"), &settings)];
    sheets.extend(
        program
            .states
            .iter()
            .map(|it| sheet(it.key, Some("state"), &it.name, &saga.states.iter().find(|state| state.key == it.key))),
    );
    sheets.extend(saga.events.iter().map(|it| sheet(it.key, Some("event"), &it.name, it)));
    sheets.extend(saga.messages.iter().map(|it| sheet(it.key, Some("message"), &it.name, it)));
    for statement in &saga.behaviour {
        let activities = in_words(statement.activities());
        let filter = statement.filter().map(|filter| message!("does-if", condition = filter) + ": ").unwrap_or_default();
        let bound =
            || program.bound.get(&statement.key()).into_iter().flatten().map(|state| state + 1).collect::<Vec<_>>();
        let (holders, field, text) = match statement {
            Statement::When(it) => (bound(), message!("on-event", event = it.event), filter + &activities),
            Statement::Ignore(it) => {
                (bound(), message!("on-event", event = it.event), filter + &message!("ignore").to_lowercase())
            }
            Statement::Hook(it) => (
                vec![program.state(&it.state).map_or(0, |state| state + 1)],
                describe::moment(it.on).to_lowercase(),
                activities,
            ),
            Statement::Code(it) => (vec![0], message!("set-up-code").to_lowercase(), it.code.clone()),
            Statement::Composite(super::Composite { name, .. })
            | Statement::Schedule(super::Schedule { name, .. })
            | Statement::Request(super::Request { name, .. }) => {
                sheets.push(sheet(statement.key(), Some("event"), name, statement));
                continue;
            }
        };
        holders.into_iter().for_each(|holder| {
            _ = sheets[holder]
                .1
                .entry(field.clone())
                .and_modify(|all| *all += &format!("; {text}"))
                .or_insert(text.clone())
        });
    }
    sheets
}

/// All that the activities say.
fn in_words(activities: &[Activity]) -> String {
    let one = |Activity { does, .. }: &Activity| {
        let mut details: Vec<String> = match does {
            ActivityKind::Log(text) => return describe::in_full(&ActivityKind::Log(quote(text))),
            ActivityKind::Throw { text, bases, .. } => text.iter().chain(bases).cloned().collect(),
            ActivityKind::Send(outgoing) => Vec::from_iter(outgoing.to.clone()),
            _ => Vec::new(),
        };
        details
            .extend(does.outgoing().iter().flat_map(|it| &it.values).map(|(name, value)| format!("{name} = {value}")));
        let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        let mut branches = Vec::from_iter(does.branches().into_iter().map(|it| format!(" {{ {} }}", in_words(it))));
        branches.pop_if(|last| last == " {  }");
        describe::in_full(does) + &details + &branches.join(&format!(" {}", message!("card-otherwise")))
    };
    activities.iter().map(one).collect::<Vec<_>>().join(", ")
}
