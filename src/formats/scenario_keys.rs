//! The keys that a file of scenarios may have at each level. An expectation under any other would check nothing.

use serde_json::Value;

use super::json::{self, Step};
use crate::base::message::message;

/// The last four say where a recorded trace comes from.
const FILE_KEYS: &[&str] = &["version", "runs", "comment", "workflow", "saga", "library", "seed"];
const RUN_KEYS: &[&str] = &["name", "events", "generated", "checksum", "comment"];

/// A key this close to one of its own level is a slip, even if another level has it.
const MIN_SLIP_LIKENESS: f64 = 0.8;

/// The keys that depend on the kind of design.
pub struct Keys {
    pub event: &'static [&'static str],
    after: &'static [&'static str],
    /// The fields of `after` that list objects, and the keys of those.
    records: &'static [(&'static str, &'static [&'static str])],
}

pub const WORKFLOW: Keys = Keys {
    event: &[
        "action", "trigger", "caller", "groups", "inputs", "answers", "sets", "after", "refused", "reason", "error",
        "comment",
    ],
    after: &["finished", "current", "history", "available", "undecided", "permissions", "data"],
    records: &[("current", &["step", "status", "owner"]), ("history", &["step", "status", "action"])],
};

pub const SAGA: Keys = Keys {
    event: &[
        "event", "message", "timer", "request", "network", "answers", "after", "refused", "reason", "error", "comment",
    ],
    after: &[
        "outcome",
        "state",
        "data",
        "published",
        "sent",
        "responded",
        "requested",
        "scheduled",
        "raised",
        "exception",
        "error",
        "partial",
    ],
    records: &[],
};

pub struct UnknownKey<'a> {
    /// Ends with the key.
    pub path: Vec<Step<'a>>,
    pub cause: String,
    /// The file cannot even be shown or added to, since the key may change what is played, or no run would report it.
    pub is_fatal: bool,
}

impl Keys {
    pub fn unknown_in_file<'a>(&self, file: &'a Value) -> Vec<UnknownKey<'a>> {
        let mut found = Vec::new();
        self.check(file, FILE_KEYS, &[], &mut found);
        for (place, run) in items(&file["runs"]) {
            self.check_run(run, &[Step::Key("runs"), place], &mut found);
        }
        found
    }

    pub fn unknown_in_run<'a>(&self, run: &'a Value) -> Vec<UnknownKey<'a>> {
        let mut found = Vec::new();
        self.check_run(run, &[], &mut found);
        found
    }

    fn check_run<'a>(&self, run: &'a Value, path: &[Step<'a>], found: &mut Vec<UnknownKey<'a>>) {
        self.check(run, RUN_KEYS, path, found);
        for (place, event) in items(&run["events"]) {
            let mut path = [path, &[Step::Key("events"), place]].concat();
            self.check(event, self.event, &path, found);
            path.push(Step::Key("after"));
            self.check(&event["after"], self.after, &path, found);
            for (list, keys) in self.records {
                for (place, record) in items(&event["after"][*list]) {
                    self.check(record, keys, &[&path[..], &[Step::Key(list), place]].concat(), found);
                }
            }
        }
    }

    fn check<'a>(&self, object: &'a Value, known: &[&str], path: &[Step<'a>], found: &mut Vec<UnknownKey<'a>>) {
        let Some(fields) = object.as_object() else { return };
        for key in fields.keys().map(String::as_str).filter(|key| !known.contains(key)) {
            let is_slip = json::closest(key, known, MIN_SLIP_LIKENESS).is_some();
            let home = self.home_of(key).filter(|_| !is_slip);
            let is_fatal = known == self.event || (known == FILE_KEYS && home.is_some() && key != "name");
            let cause = match home {
                Some(home) => message!("scenario-misplaced-key", key = key, home = home),
                None => json::unknown_key(key, known),
            };
            found.push(UnknownKey { path: [path, &[Step::Key(key)]].concat(), cause, is_fatal });
        }
    }

    /// Where a key belongs, in words.
    fn home_of(&self, key: &str) -> Option<String> {
        let record = self.records.iter().find(|(_, keys)| keys.contains(&key));
        match record {
            _ if self.event.contains(&key) => Some(message!("scenario-on-event").into()),
            _ if self.after.contains(&key) => Some(message!("scenario-in-after").into()),
            _ if RUN_KEYS.contains(&key) => Some(message!("scenario-on-run").into()),
            Some((list, _)) => Some(message!("scenario-in-record", list = list)),
            None => None,
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = (Step<'static>, &Value)> {
    list.as_array().into_iter().flatten().enumerate().map(|(place, item)| (Step::Item(place), item))
}
