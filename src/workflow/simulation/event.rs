//! One call to the engine, as a scenario stores it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value as Json};

use super::{SimulatedCase, Wait};
use crate::script::Value;
use crate::workflow::engine::{CallIndex, Code, Oracle, Program};

/// The key of `{"Long": 5}`. A plain number that fits an `Integer` is one.
const LONG: &str = "Long";

/// `remote` makes the derived code inherent functions, which the traits below call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Event {
    #[serde(default)]
    pub action: i32,
    /// The id of a trigger function to run in place of an action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<i32>,
    /// Time that passes, in place of an action. The engine is not called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<Wait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caller: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub inputs: Map<String, Json>,
    /// For conditions that cannot be evaluated, by signature. An answer holds for the rest of the run, until replaced.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, Answer>,
    /// For functions that cannot be run, likewise.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sets: BTreeMap<String, Effects>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an answer must be true, false, or a list of them")]
pub enum Answer {
    Always(bool),
    /// One for each transition of an automatic chain that asks. The last one holds from then on.
    InTurn(Vec<bool>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub variables: Map<String, Json>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub data: Map<String, Json>,
}

impl Event {
    pub fn waiting(wait: Wait) -> Event {
        Event { wait: Some(wait), ..Event::default() }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.wait.is_none() {
            return Event::serialize(self, serializer);
        }
        let mut json = Event::serialize(self, serde_json::value::Serializer).map_err(ser::Error::custom)?;
        if let Some(fields) = json.as_object_mut() {
            fields.shift_remove("action");
        }
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Event, D::Error> {
        let event = Event::deserialize(deserializer)?;
        if event.wait.is_some() && (event.action != 0 || event.trigger.is_some()) {
            return Err(de::Error::custom("“wait” must be an event of its own, with no action or trigger"));
        }
        Ok(event)
    }
}

impl Answer {
    pub(super) fn at(&self, turn: usize) -> Option<bool> {
        match self {
            Answer::Always(answer) => Some(*answer),
            Answer::InTurn(answers) => answers.get(turn).or(answers.last()).copied(),
        }
    }
}

pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => {
            number.as_i64().map(Value::whole).or(number.as_f64().map(Value::Double)).unwrap_or(Value::Unknown)
        }
        Json::String(text) => Value::text(text),
        Json::Object(fields) if fields.len() == 1 => json[LONG].as_i64().map_or(Value::Unknown, Value::Long),
        Json::Array(_) | Json::Object(_) => Value::Unknown,
    }
}

/// As [`from_json`] reads it back.
pub fn to_input(value: &Value) -> Json {
    match value {
        Value::Long(number) if i32::try_from(*number).is_ok() => serde_json::json!({LONG: number}),
        _ => to_json(value),
    }
}

pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Null | Value::Unknown | Value::Object(_) | Value::Symbolic(_) => Json::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number) => (*number).into(),
        Value::Long(number) => (*number).into(),
        Value::Double(number) => (*number).into(),
        Value::Char(_) | Value::Text(_) | Value::Literal(_) => value.to_string().into(),
    }
}

pub(super) struct EventOracle<'a> {
    program: &'a Program,
    case: &'a SimulatedCase,
    event: &'a Event,
    /// In how many earlier transitions of this event each question was asked.
    turns: BTreeMap<&'a str, usize>,
    asked: BTreeSet<&'a str>,
}

impl<'a> EventOracle<'a> {
    pub fn new(program: &'a Program, case: &'a SimulatedCase, event: &'a Event) -> EventOracle<'a> {
        EventOracle { program, case, event, turns: BTreeMap::new(), asked: BTreeSet::new() }
    }

    pub fn next_transition(&mut self) {
        for question in std::mem::take(&mut self.asked) {
            *self.turns.entry(question).or_default() += 1;
        }
    }
}

impl Oracle for EventOracle<'_> {
    fn caller(&mut self) -> Value {
        self.event.caller.as_deref().map_or(Value::Null, Value::text)
    }

    fn input(&mut self, name: &str) -> Value {
        if self.event.trigger.is_some() {
            return Value::Null;
        }
        let inside_object = || {
            let (root, path) = name.split_once('.')?;
            path.split('.').try_fold(self.event.inputs.get(root)?, |object, field| object.get(field))
        };
        self.event.inputs.get(name).or_else(inside_object).map_or(Value::Null, from_json)
    }

    fn is_null_input(&mut self, name: &str) -> bool {
        self.event.trigger.is_none() && self.event.inputs.get(name) == Some(&Json::Null)
    }

    fn is_in_group(&mut self, group: &str) -> bool {
        self.event.groups.iter().any(|own| own == group)
    }

    fn answer(&mut self, call: CallIndex) -> Option<bool> {
        let question = self.program.calls[call].signature.as_str();
        self.asked.insert(question);
        let turn = self.turns.get(question).copied().unwrap_or(0);
        let given = self.event.answers.get(question).and_then(|answer| answer.at(turn));
        given.or(self.case.answers.get(question).copied())
    }

    /// A remembered answer is not enough: it must not hide a script that has since become decidable.
    fn overrides(&mut self, call: CallIndex) -> bool {
        let call = &self.program.calls[call];
        !matches!(call.code, Code::Opaque) && self.event.answers.contains_key(&call.signature)
    }

    fn effects(&mut self, call: CallIndex) -> [Vec<(Rc<str>, Value)>; 2] {
        let function = &self.program.calls[call].signature;
        let Some(effects) = self.event.sets.get(function).or(self.case.effects.get(function)) else {
            return Default::default();
        };
        [&effects.variables, &effects.data]
            .map(|values| values.iter().map(|(name, value)| (name.as_str().into(), from_json(value))).collect())
    }
}
