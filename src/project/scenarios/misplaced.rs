//! Slips inside the parts of an event whose keys the design chooses, where the reader cannot judge them.

use serde_json::Value;

use crate::base::message::message;
use crate::formats::{json, scenario_keys};
use crate::machine::scenario::Scenario;
use crate::saga::Saga;
use crate::saga::simulation::Delivery;
use crate::workflow::engine::Code;
use crate::workflow::simulation::{Event, Simulator};

/// Keys of an event that are also likely names for an input of the application's own classes.
const EVERYDAY_NAMES: &[&str] = &["action", "trigger", "caller", "groups", "reason", "comment"];

const MIN_LONG_LIKENESS: f64 = 0.7;

/// The first event with one of its own keys inside `inputs`, `answers` or `sets`, or with a faulty `{"Long": 5}`.
pub fn in_workflow(simulator: &Simulator, scenario: &Scenario<Event>) -> Option<(usize, String)> {
    let (program, inputs) = (&*simulator.program, simulator.input_names());
    let has_classes = program.calls.iter().any(|call| matches!(call.code, Code::Opaque));
    let texts = program.outcomes.iter().flat_map(|it| [&it.old_status, &it.status, &it.owner]);
    let signatures = program.calls.iter().map(|call| call.signature.as_str());
    let texts: Vec<&str> = texts.filter_map(|text| text.template.as_deref()).chain(signatures.clone()).collect();
    // `input_names` leaves out what the workflow also sets, and what is read by scripts that we cannot parse.
    let is_read = |name: &str| {
        let mentions = [format!("${{{name}}}"), format!("${{{name}."), format!("\"{name}\"")];
        inputs.iter().any(|input| input == name || input.split('.').next() == Some(name))
            || texts.iter().any(|text| mentions.iter().any(|mention| text.contains(mention)))
    };
    let is_own = |key: &&String| scenario_keys::WORKFLOW.event.contains(&key.as_str());
    let complaint = |event: &Event| {
        let may_be_input = |key: &str| is_read(key) || (has_classes && EVERYDAY_NAMES.contains(&key));
        let in_inputs = event.inputs.keys().filter(is_own).find(|key| !may_be_input(key));
        let mut of_calls = event.answers.keys().chain(event.sets.keys()).filter(is_own);
        if let Some(key) = in_inputs.or_else(|| of_calls.find(|key| signatures.clone().all(|it| it != *key))) {
            return Some(belongs_on_event(key));
        }
        let set = event.sets.values().flat_map(|effects| effects.variables.iter().chain(&effects.data));
        let is_faulty = |(name, value): &(&String, &Value)| {
            faulty_long_key(value).is_some_and(|key| !is_read(&format!("{name}.{key}")))
        };
        let (name, value) = event.inputs.iter().chain(set).find(is_faulty)?;
        Some(message!("scenario-not-long", name = name, value = value))
    };
    scenario.plain_events().enumerate().find_map(|(index, event)| Some((index, complaint(event)?)))
}

/// The key of an object that looks meant as `{"Long": 5}`, but is not read so.
fn faulty_long_key(value: &Value) -> Option<&String> {
    let (key, inner) = value.as_object().filter(|fields| fields.len() == 1)?.iter().next()?;
    let is_slip = inner.is_number() && json::closest(key, &["Long"], MIN_LONG_LIKENESS).is_some();
    (if key == "Long" { !inner.is_i64() } else { is_slip }).then_some(key)
}

/// One of the event's own keys inside `answers`, or an expectation inside `message`.
pub fn in_saga(saga: &Saga, delivery: &Delivery) -> Option<String> {
    let in_answers = delivery.answers.keys().filter(|key| scenario_keys::SAGA.event.contains(&key.as_str()));
    let in_message = delivery.message.keys().filter(|key| ["after", "refused"].contains(&key.as_str()));
    // As the name of a field or a whole condition, or after a dot in code.
    let is_read = |key: &str| {
        let text = serde_json::to_string(saga).expect("a saga has only text keys").to_lowercase();
        text.contains(&format!(":\"{key}\"")) || text.contains(&format!(".{key}"))
    };
    in_answers.chain(in_message).find(|key| !is_read(key)).map(|key| belongs_on_event(key))
}

fn belongs_on_event(key: &str) -> String {
    message!("scenario-misplaced-key", key = key, home = message!("scenario-on-event"))
}
