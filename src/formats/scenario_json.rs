//! `NAME.scenarios.json`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Place, ReadError};
use crate::machine::scenario::Scenario;

const VERSION: u64 = 1;

pub fn read<E: DeserializeOwned>(bytes: &[u8]) -> Result<Scenario<E>, ReadError> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(ReadError::at(
            &text,
            text.find('\u{fffd}').unwrap_or(0),
            "this is not UTF-8; save the scenario as UTF-8",
        ));
    }
    if text.trim().is_empty() {
        return Err(ReadError::at(&text, 0, "the file is empty"));
    }
    let at_key = |key: &str, cause: String| ReadError::at(&text, text.find(&format!("\"{key}\"")).unwrap_or(0), cause);
    let whole: serde_json::Value = serde_json::from_str(&text).map_err(read_error)?;
    if let Some(version) = whole["version"].as_u64().filter(|version| *version > VERSION) {
        return Err(at_key(
            "version",
            format!("scenario format {version} needs a newer Stepweave; this one reads format {VERSION}"),
        ));
    }
    let scenario: Scenario<E> = serde_json::from_str(&text).map_err(read_error)?;
    let keys = scenario.runs.iter().flat_map(|run| &run.events).flat_map(|line| line.unknown.keys());
    match keys.into_iter().find(|key| *key != "comment") {
        Some(key) => Err(at_key(key, format!("an event has no field \"{key}\""))),
        None => Ok(scenario),
    }
}

fn read_error(error: serde_json::Error) -> ReadError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    ReadError {
        place: Place { line: error.line().max(1), column: error.column().max(1) },
        cause: crate::message::clipped(
            &cause
                .replace("i32", "a whole number")
                .replace("a map", "an object")
                .replace("expected value", "expected JSON"),
        ),
        is_foreign: false,
    }
}

/// An event on each line, so that a changed run is a small diff.
pub fn write<E: Serialize>(scenario: &Scenario<E>) -> String {
    fn json(value: &impl Serialize) -> String {
        serde_json::to_string(value).expect("scenarios have only text keys")
    }
    let field = |indent: &str, (key, value): (&String, &serde_json::Value)| {
        format!("{indent}{}: {},\n", json(key), json(value))
    };
    let runs = scenario.runs.iter().map(|run| {
        let name = run.name.as_ref().map(|name| format!("      \"name\": {},\n", json(name))).unwrap_or_default();
        let rest: String = run.rest.iter().map(|entry| field("      ", entry)).collect();
        let events: Vec<String> = run.events.iter().map(|line| format!("\n        {}", json(line))).collect();
        format!("\n    {{\n{name}{rest}      \"events\": [{}\n      ]\n    }}", events.join(","))
    });
    let rest: String =
        scenario.rest.iter().filter(|(key, _)| *key != "version").map(|entry| field("  ", entry)).collect();
    format!("{{\n  \"version\": {VERSION},\n{rest}  \"runs\": [{}\n  ]\n}}\n", runs.collect::<Vec<_>>().join(","))
}
