//! The keys that a file of scenarios may have at each level. An expectation under any other would check nothing.

use serde_json::Value;

use super::json::Step;
use crate::base::message::{Message, message};
use crate::base::spelling::{closest, unknown_key};
use crate::machine::scenario::Schema;

/// The last four say where a recorded trace comes from.
const FILE_KEYS: &[&str] = &["version", "runs", "comment", "workflow", "saga", "library", "seed"];
const RUN_KEYS: &[&str] = &["name", "events", "generated", "checksum", "comment"];

/// A key this close to one of its own level is a typo, even if another level has it.
const MIN_TYPO_LIKENESS: f64 = 0.8;

pub struct UnknownKey<'a> {
    /// Ends with the key.
    pub path: Vec<Step<'a>>,
    pub cause: Message,
    /// The file cannot even be shown or added to, since the key may change what is played, or no run would report it.
    pub is_fatal: bool,
}

pub fn unknown_in_file<'a>(schema: &Schema, file: &'a Value) -> Vec<UnknownKey<'a>> {
    let in_runs =
        items(&file["runs"]).flat_map(|(place, run)| unknown_in_run(schema, run, &[Step::Key("runs"), place]));
    unknown_in(schema, file, FILE_KEYS, &[]).into_iter().chain(in_runs).collect()
}

pub fn unknown_in_run<'a>(schema: &Schema, run: &'a Value, path: &[Step<'a>]) -> Vec<UnknownKey<'a>> {
    let mut found = unknown_in(schema, run, RUN_KEYS, path);
    for (place, event) in items(&run["events"]) {
        let mut path = [path, &[Step::Key("events"), place]].concat();
        found.extend(unknown_in(schema, event, schema.event, &path));
        path.push(Step::Key("after"));
        found.extend(unknown_in(schema, &event["after"], schema.after, &path));
        for (list, keys) in schema.records {
            for (place, record) in items(&event["after"][*list]) {
                found.extend(unknown_in(schema, record, keys, &[&path[..], &[Step::Key(list), place]].concat()));
            }
        }
    }
    found
}

fn unknown_in<'a>(schema: &Schema, object: &'a Value, known: &[&str], path: &[Step<'a>]) -> Vec<UnknownKey<'a>> {
    let unknown = |key: &'a str| {
        let is_typo = closest(key, known, MIN_TYPO_LIKENESS).is_some();
        let home = home_of(schema, key).filter(|_| !is_typo);
        let is_fatal = known == schema.event || (known == FILE_KEYS && home.is_some() && key != "name");
        let misplaced = home.map(|home| message!("scenario-misplaced-key", key = key, home = home));
        let cause = misplaced.unwrap_or_else(|| unknown_key(key, known));
        UnknownKey { path: [path, &[Step::Key(key)]].concat(), cause, is_fatal }
    };
    let keys = object.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    keys.filter(|key| !known.contains(key)).map(unknown).collect()
}

/// Where a key belongs, in words.
fn home_of(schema: &Schema, key: &str) -> Option<Message> {
    match schema.records.iter().find(|(_, keys)| keys.contains(&key)) {
        _ if schema.event.contains(&key) => Some(message!("scenario-on-event")),
        _ if schema.after.contains(&key) => Some(message!("scenario-in-after")),
        _ if RUN_KEYS.contains(&key) => Some(message!("scenario-on-run")),
        record => record.map(|(list, _)| message!("scenario-in-record", list = list)),
    }
}

fn items(list: &Value) -> impl Iterator<Item = (Step<'static>, &Value)> {
    list.as_array().into_iter().flatten().enumerate().map(|(place, item)| (Step::Item(place), item))
}
