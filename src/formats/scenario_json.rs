//! `NAME.scenarios.json`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ReadError;
use super::json::{self, Json};
use super::scenario_keys::Keys;
use crate::machine::scenario::ScenarioFile;

const VERSION: u64 = 1;

/// Keeps unknown keys that do not change what is played, so that the file can be shown and added to. Their runs fail.
pub fn read<E: DeserializeOwned>(bytes: &[u8], keys: &Keys) -> Result<ScenarioFile<E>, ReadError> {
    let text = json::decode(bytes)?;
    let json = Json::parse(&text, "scenario", VERSION)?;
    json.refuse_repeated_keys()?;
    let scenario = json.read();
    // A key that is missing has most likely been misspelt.
    match keys.unknown_in_file(&json.value).into_iter().find(|key| key.is_fatal || scenario.is_err()) {
        Some(key) => Err(json.at_path(&key.path, key.cause)),
        None => scenario,
    }
}

/// Fails on any unknown key.
pub fn check_keys(bytes: &[u8], keys: &Keys) -> Result<(), ReadError> {
    let text = json::decode(bytes)?;
    let json = Json::parse(&text, "scenario", VERSION)?;
    let first = keys.unknown_in_file(&json.value).into_iter().next();
    first.map_or(Ok(()), |key| Err(json.at_path(&key.path, key.cause)))
}

/// Whether it is a file of scenarios, sound or not. SARIF has `runs` too, but no `events`, and text for a version.
pub fn has_runs(bytes: &[u8]) -> bool {
    let Some(file) = json::value_of(bytes) else { return false };
    file["runs"].as_array().is_some_and(|runs| {
        runs.iter().any(|run| run.get("events").is_some()) || (runs.is_empty() && !file["version"].is_string())
    })
}

/// An event on each line, so that a changed run is a small diff.
pub fn write<E: Serialize>(scenario: &ScenarioFile<E>) -> String {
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
