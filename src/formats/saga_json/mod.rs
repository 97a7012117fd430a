//! `NAME.saga.json`. Its shape is the model's own.

#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use super::ReadError;
use super::json::{self, Json};
use super::source::Spans;
use crate::base::key::Key;
use crate::base::message::message;
use crate::saga::{Saga, VERSION};
use crate::script::csharp::quote;

const WIDTH: usize = 120;

pub fn read(text: &str) -> Result<Saga, ReadError> {
    let json = Json::parse(text, "saga", VERSION.into())?;
    let saga: Saga = if json.value["version"] == 1 {
        let migrated = serde_json::from_value(from_version_1(json.value.clone()));
        migrated.map_err(|error| json.at_key("version", message!("spec-not-first-format", error = error)))?
    } else {
        json.read()?
    };
    if saga.version != VERSION {
        return Err(json.at_key("version", message!("spec-unknown-format", version = saga.version)));
    }
    saga.excess().map_or(Ok(saga), |(key, cause)| Err(json.at_key(key, cause)))
}

/// Whether it is a spec of any version, valid or not.
pub fn has_parts(bytes: &[u8]) -> bool {
    json::value_of(bytes).is_some_and(|value| ["states", "behaviour"].iter().any(|list| value[list].is_array()))
}

/// Whatever fits on a line takes one, so that a change is a small diff.
pub fn write(saga: &Saga) -> String {
    pretty(&serde_json::to_value(saga).expect("a saga has only text keys"), 0, 0) + "\n"
}

fn pretty(value: &Value, depth: usize, used: usize) -> String {
    let (items, brackets): (Vec<(String, &Value)>, _) = match value {
        Value::Array(items) => (items.iter().map(|item| (String::new(), item)).collect(), ["[", "]"]),
        Value::Object(map) => (map.iter().map(|(key, it)| (format!("{}: ", json!(key)), it)).collect(), ["{", "}"]),
        _ => return value.to_string(),
    };
    let written: Vec<String> =
        items.iter().map(|(key, item)| format!("{key}{}", pretty(item, depth + 1, key.len()))).collect();
    let line = format!("{}{}{}", brackets[0], written.join(", "), brackets[1]);
    // The lists of the top level always have a line for each item.
    if items.is_empty() || (depth > 1 && 2 * depth + used + line.len() <= WIDTH && !line.contains('\n')) {
        return line;
    } else if let ([(key, inner)], true) = (&items[..], value.is_object() && depth > 1) {
        return format!("{{{key}{}}}", pretty(inner, depth, used + key.len() + 2));
    }
    let indent = "  ".repeat(depth);
    format!("{}\n{indent}  {}\n{indent}{}", brackets[0], written.join(&format!(",\n{indent}  ")), brackets[1])
}

/// Where each state, message, event and statement stands in the text that `saga` was read from.
pub fn spans(text: &str, saga: &Saga) -> Spans {
    let lists: [(&str, Vec<Key>); 4] = [
        ("states", saga.states.iter().map(|it| it.key).collect()),
        ("messages", saga.messages.iter().map(|it| it.key).collect()),
        ("events", saga.events.iter().map(|it| it.key).collect()),
        ("behaviour", saga.behaviour.iter().map(|it| it.key()).collect()),
    ];
    lists.into_iter().flat_map(|(name, keys)| keys.into_iter().zip(json::item_spans(text, name))).collect()
}

/// Format 1 had no messages, and conditions and functions in the workflow's own language.
fn from_version_1(old: Value) -> Value {
    fn list(value: &Value) -> &[Value] {
        value.as_array().map_or(&[], Vec::as_slice)
    }
    fn condition(code: &Value) -> Value {
        code["text"].as_str().map(|text| format!("ToPort({})", quote(text))).into()
    }
    fn activities(old: &Value) -> Value {
        let converted = list(old).iter().map(|it| match it["do"].as_str() {
            Some("transition") => json!({"transition": it["to"]}),
            Some("if") => json!({"if": {"condition": condition(&it["condition"]), "then": activities(&it["then"]), "otherwise": activities(&it["otherwise"])}}),
            Some("opaque") => json!({"nothing": format!("To port: {}", it["code"]["text"].as_str().unwrap_or_default())}),
            _ => it["do"].clone(),
        });
        converted.collect()
    }
    let (states, events) = (list(&old["states"]), list(&old["events"]));
    let handlers = list(&old["handlers"]).iter().map(|it| {
        json!({"when": {"event": it["event"], "during": it["during"], "filter": condition(&it["filter"]), "activities": activities(&it["activities"])}})
    });
    let entered = states.iter().filter(|it| !list(&it["on_enter"]).is_empty());
    let hooks = entered
        .map(|it| json!({"hook": {"on": "enter", "state": it["name"], "activities": activities(&it["on_enter"])}}));
    let mut new = json!({
        "version": VERSION,
        "name": old["name"],
        "states": states.iter().map(|it| json!({"name": it["name"]})).collect::<Value>(),
        "messages": events.iter().map(|it| json!({"name": it["name"], "kind": "event", "fields": [{"name": "CorrelationId", "type": "Guid"}]})).collect::<Value>(),
        "events": events.iter().map(|it| json!({"name": it["name"], "message": it["name"]})).collect::<Value>(),
        "behaviour": handlers.chain(hooks).collect::<Value>(),
        "completion": {"in_states": list(&old["completed_in"])},
    });
    if new["behaviour"].to_string().contains("ToPort(") {
        new["carried"] = json!({"members": ["static bool ToPort(string condition) => throw new NotImplementedException(condition);"]});
    }
    new
}
