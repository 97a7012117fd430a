//! `NAME.scenarios.json`.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ReadError;
use super::json::{self, Json, Step};
use super::scenario_keys::{unknown_in_file, unknown_in_run};
use crate::base::message::Message;
use crate::machine::scenario::{Scenario, ScenarioFile, Schema, Testable, at_event};
use crate::machine::{AnyEvent, Event};

const VERSION: u64 = 1;

/// How to read the scenarios of one kind of document.
pub struct ScenarioFormat {
    schema: &'static Schema,
    deserialize: fn(&Json<'_>) -> Result<ScenarioFile<Event>, ReadError>,
}

impl ScenarioFormat {
    pub const fn of<M: Testable>() -> ScenarioFormat {
        ScenarioFormat { schema: M::SCHEMA, deserialize: deserialize::<M::Event> }
    }

    /// Keeps unknown keys that do not change what is played, so that the file can be shown and added to.
    pub fn read(&self, bytes: &[u8]) -> Result<ScenarioFile<Event>, ReadError> {
        self.read_with(bytes, false)
    }

    /// With `is_strict`, any unknown key is an error.
    pub fn read_with(&self, bytes: &[u8], is_strict: bool) -> Result<ScenarioFile<Event>, ReadError> {
        let text = json::decode(bytes)?;
        let json = Json::parse(&text, "scenario", VERSION)?;
        let (file, unknown) = ((self.deserialize)(&json), unknown_in_file(self.schema, &json.value));
        if !is_strict || unknown.is_empty() {
            json.refuse_repeated_keys()?;
        }
        // A key that is missing has most likely been misspelt.
        let refused = unknown.into_iter().find(|key| is_strict || key.is_fatal || file.is_err());
        refused.map_or(file, |key| Err(json.at_path(&key.path, key.cause)))
    }
}

fn deserialize<E: AnyEvent + Clone + DeserializeOwned>(json: &Json<'_>) -> Result<ScenarioFile<Event>, ReadError> {
    let ScenarioFile::<E> { rest, runs } = json.read()?;
    Ok(ScenarioFile { rest, runs: runs.into_iter().map(Scenario::erased).collect() })
}

/// The first of the unknown keys that [`ScenarioFormat::read`] has kept in a run.
pub fn unknown_key(schema: &Schema, scenario: &Scenario<Event>) -> Option<Message> {
    let run = serde_json::to_value(scenario).expect("scenarios have only text keys");
    let key = unknown_in_run(schema, &run, &[]).into_iter().next()?;
    Some(if let Some(Step::Item(index)) = key.path.get(1) { at_event(*index, key.cause) } else { key.cause })
}

/// Whether it is a file of scenarios, valid or not. SARIF has `runs` too, but no `events`, and text for a version.
pub fn has_runs(bytes: &[u8]) -> bool {
    let Some(file) = json::value_of(bytes) else { return false };
    file["runs"].as_array().is_some_and(|runs| {
        runs.iter().any(|run| run.get("events").is_some()) || (runs.is_empty() && !file["version"].is_string())
    })
}

/// An event on each line, so that a changed run is a small diff.
pub fn write<E: Serialize>(file: &ScenarioFile<E>) -> String {
    fn json(value: &impl Serialize) -> String {
        serde_json::to_string(value).expect("scenarios have only text keys")
    }
    let field = |indent: &str, (key, value): (&String, &serde_json::Value)| {
        format!("{indent}{}: {},\n", json(key), json(value))
    };
    let runs = file.runs.iter().map(|run| {
        let name = run.name.as_ref().map(|name| format!("      \"name\": {},\n", json(name))).unwrap_or_default();
        let rest: String = run.rest.iter().map(|entry| field("      ", entry)).collect();
        let events: Vec<String> = run.events.iter().map(|step| format!("\n        {}", json(step))).collect();
        format!("\n    {{\n{name}{rest}      \"events\": [{}\n      ]\n    }}", events.join(","))
    });
    let rest: String = file.rest.iter().filter(|(key, _)| *key != "version").map(|entry| field("  ", entry)).collect();
    format!("{{\n  \"version\": {VERSION},\n{rest}  \"runs\": [{}\n  ]\n}}\n", runs.collect::<Vec<_>>().join(","))
}
