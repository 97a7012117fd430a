//! A workflow's conditions as conditions on the message that stands for the action.

use rustc_hash::FxHashMap;

use super::*;
use crate::saga::words::capitalised;
use crate::script::csharp::{is_identifier, is_in_word};
use crate::script::{Expr, Value};
use crate::workflow::comparison::{Comparison, OPERATORS, Store, typed_value};

#[derive(Default)]
pub struct Conditions {
    /// For a condition that a saga cannot evaluate, the field in which the sender says whether it holds.
    pub flags: FxHashMap<CallIndex, String>,
    pub losses: Vec<Message>,
    /// The message fields that translated conditions read. The caller empties it for each handler.
    pub read: Vec<Field>,
    inputs: FxHashMap<String, &'static str>,
}

/// `Legal check` becomes `LegalCheck`.
pub fn pascal(name: &str) -> String {
    let joined: String = name.split(|letter| !is_in_word(letter)).take(8).map(capitalised).collect();
    if is_identifier(&joined) { joined } else { format!("N{joined}") }
}

impl Conditions {
    pub fn text(&mut self, program: &Program, guard: &Guard) -> String {
        let mut joined = |members: &[Guard], between| {
            let texts: Vec<String> = members.iter().map(|member| self.text(program, member)).collect();
            match &texts[..] {
                [] => "true".to_owned(),
                [only] => only.clone(),
                _ => format!("({})", texts.join(between)),
            }
        };
        match guard {
            Guard::All(members) => joined(members, " && "),
            Guard::Any(members) => joined(members, " || "),
            Guard::Test { call, negate } => {
                let text = self.translated(program, *call).unwrap_or_else(|| self.flag(program, *call));
                if *negate { format!("!({text})") } else { text }
            }
        }
    }

    fn translated(&mut self, program: &Program, call: CallIndex) -> Option<String> {
        if let Some(Expr::Constant(Value::Bool(truth))) = program.calls[call].script()?.sole_expr() {
            return Some(truth.to_string());
        }
        let Comparison { store, name, op, value } = Comparison::parse(&program.calls[call].signature)?;
        let is_set = program.registers.iter().any(|(register, _)| **register == *name)
            || ["caller", "mostRecentOwner"].contains(&name.as_str())
            || program.calls.iter().any(|other| other.signature.contains(&format!("put(\"{name}\"")));
        let (kind, literal) = match typed_value(&value) {
            Value::Bool(truth) => ("bool", truth.to_string()),
            Value::Text(text) => ("string", quote(&text)),
            _ => ("double", value.trim().to_owned()),
        };
        let is_input = store == Store::Input && !is_set && is_identifier(&name);
        if !is_input || *self.inputs.entry(name.clone()).or_insert(kind) != kind {
            return None;
        }
        let (field, sign) = (capitalised(&name), OPERATORS.iter().find(|(known, _)| *known == op)?.1);
        self.read.push(Field::new(&field, kind));
        Some(format!("message.{field} {sign} {literal}"))
    }

    fn flag(&mut self, program: &Program, call: CallIndex) -> String {
        if !self.flags.contains_key(&call) {
            let stem = pascal(&NAMING_LANGUAGE.words(&program.calls[call].summary));
            let is_taken =
                self.flags.values().any(|name| *name == stem) || ["Action", "CorrelationId"].contains(&stem.as_str());
            let name = if is_taken { format!("{stem}_{call}") } else { stem };
            self.losses.push(message!("loss-condition", code = program.calls[call].summary, field = name));
            self.flags.insert(call, name);
        }
        self.read.push(Field::new(&self.flags[&call], "bool"));
        format!("message.{}", self.flags[&call])
    }
}
