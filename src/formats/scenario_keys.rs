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
    let mut audit = Audit { schema, found: Vec::new() };
    audit.check(file, FILE_KEYS, &[]);
    for (place, run) in items(&file["runs"]) {
        audit.check_run(run, &[Step::Key("runs"), place]);
    }
    audit.found
}

pub fn unknown_in_run<'a>(schema: &Schema, run: &'a Value) -> Vec<UnknownKey<'a>> {
    let mut audit = Audit { schema, found: Vec::new() };
    audit.check_run(run, &[]);
    audit.found
}

struct Audit<'s, 'a> {
    schema: &'s Schema,
    found: Vec<UnknownKey<'a>>,
}

impl<'a> Audit<'_, 'a> {
    fn check_run(&mut self, run: &'a Value, path: &[Step<'a>]) {
        self.check(run, RUN_KEYS, path);
        for (place, event) in items(&run["events"]) {
            let mut path = [path, &[Step::Key("events"), place]].concat();
            self.check(event, self.schema.event, &path);
            path.push(Step::Key("after"));
            self.check(&event["after"], self.schema.after, &path);
            for (list, keys) in self.schema.records {
                for (place, record) in items(&event["after"][*list]) {
                    self.check(record, keys, &[&path[..], &[Step::Key(list), place]].concat());
                }
            }
        }
    }

    fn check(&mut self, object: &'a Value, known: &[&str], path: &[Step<'a>]) {
        let Some(fields) = object.as_object() else { return };
        for key in fields.keys().map(String::as_str).filter(|key| !known.contains(key)) {
            let is_typo = closest(key, known, MIN_TYPO_LIKENESS).is_some();
            let home = self.home_of(key).filter(|_| !is_typo);
            let is_fatal = known == self.schema.event || (known == FILE_KEYS && home.is_some() && key != "name");
            let cause = match home {
                Some(home) => message!("scenario-misplaced-key", key = key, home = home),
                None => unknown_key(key, known),
            };
            self.found.push(UnknownKey { path: [path, &[Step::Key(key)]].concat(), cause, is_fatal });
        }
    }

    /// Where a key belongs, in words.
    fn home_of(&self, key: &str) -> Option<Message> {
        let record = self.schema.records.iter().find(|(_, keys)| keys.contains(&key));
        match record {
            _ if self.schema.event.contains(&key) => Some(message!("scenario-on-event")),
            _ if self.schema.after.contains(&key) => Some(message!("scenario-in-after")),
            _ if RUN_KEYS.contains(&key) => Some(message!("scenario-on-run")),
            Some((list, _)) => Some(message!("scenario-in-record", list = list)),
            None => None,
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = (Step<'static>, &Value)> {
    list.as_array().into_iter().flatten().enumerate().map(|(place, item)| (Step::Item(place), item))
}
