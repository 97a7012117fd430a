//! `NAME.scenarios.json`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ReadError;
use super::json::{self, Json};
use crate::machine::scenario::Scenario;
use crate::message::tr;

const VERSION: u64 = 1;
/// A run keeps the case after each event, history and all, so that it can be rewound.
const MOST_EVENTS: usize = 10_000;

pub fn read<E: DeserializeOwned>(bytes: &[u8]) -> Result<Scenario<E>, ReadError> {
    let text = json::decode(bytes)?;
    let json = Json::parse(&text, "scenario", VERSION)?;
    let scenario: Scenario<E> = json.read()?;
    if let Some(place) = scenario.runs.iter().position(|run| run.events.len() > MOST_EVENTS) {
        let offset = json::item_spans(&text, "runs").get(place).map_or(0, |span| span.start);
        return Err(ReadError::at(&text, offset, tr!("scenario-too-long", most = MOST_EVENTS)));
    }
    let keys = scenario.runs.iter().flat_map(|run| &run.events).flat_map(|line| line.unknown.keys());
    match keys.into_iter().find(|key| *key != "comment") {
        Some(key) => Err(json.at_key(key, tr!("scenario-unknown-key", key = key))),
        None => Ok(scenario),
    }
}

/// Whether it is a file of scenarios, sound or not.
pub fn has_runs(bytes: &[u8]) -> bool {
    json::decode(bytes)
        .is_ok_and(|text| Json::parse(&text, "scenario", u64::MAX).is_ok_and(|it| it.value["runs"].is_array()))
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
