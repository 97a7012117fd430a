//! `propertySet`, as the in-memory store has it: a key keeps the type that it was first set with.

use super::{PROPERTIES, ScriptHost, no_such_method};
use crate::base::message::message;
use crate::script::{Halt, Host, Operation, Value};
use crate::workflow::engine::CallCode;

const MAX_STRING: usize = 255;

impl ScriptHost<'_, '_> {
    pub(super) fn call_property_set(&mut self, method: &str, args: &[Value]) -> Result<Value, Halt> {
        let typed = method.split_at_checked(3).filter(|(_, kind)| is_type(kind));
        let (key, new) = match (typed, method, args) {
            (Some(("get", _)), _, [key]) | (_, "exists" | "remove", [key]) => (key, None),
            (Some(("set", _)), _, [key, new]) => (key, Some(new)),
            (_, "getKeys" | "getType" | "getSchema" | "setSchema" | "isSettable" | "init", _)
            | (_, "supportsType" | "supportsTypes" | "remove", _) => return Ok(Value::Unknown),
            _ => return no_such_method(PROPERTIES, method, args),
        };
        let name = match key {
            Value::Unknown | Value::Symbolic(_) | Value::Null => return Ok(Value::Unknown),
            _ => key.as_str().ok_or_else(|| Halt::misuse(message!("eval-property-key", value = key.shown())))?,
        };
        let symbol = self.interpreter.program.symbols.intern(name);
        let old = self.interpreter.case.datum(symbol).cloned();
        let Some((_, kind)) = typed else {
            if method == "remove" {
                self.interpreter.case.data.retain(|(key, _)| *key != symbol);
                return Ok(Value::Null);
            }
            let exists = if old == Some(Value::Unknown) { Value::Unknown } else { Value::Bool(old.is_some()) };
            self.interpreter.record_read(|| name.into(), &exists);
            return Ok(exists);
        };
        let kind = new.filter(|_| kind == "AsActualType").and_then(actual_type).unwrap_or(kind);
        // The value alone does not tell these from the other types.
        let is_mixed = matches!(kind, "Text" | "Object") && self.has_other_type(name, kind);
        let new = new.map(|new| self.stored_as(kind, method, name, new)).transpose()?;
        if let Some(old) = old.as_ref().filter(|old| **old != Value::Unknown)
            && (is_mixed || !self.is_of_type(old, kind))
        {
            let class = if new.is_some() { "DuplicatePropertyKeyException" } else { "InvalidPropertyTypeException" };
            let message = message!("eval-wrong-property", name = name, value = old.shown(), method = method);
            return Err(Halt::thrown(class, message));
        }
        if let Some(new) = new {
            self.interpreter.store(name, if is_mixed { Value::Unknown } else { new });
            return Ok(Value::Null);
        }
        let value = old.unwrap_or_else(|| zero_of(kind));
        self.interpreter.record_read(|| name.into(), &value);
        Ok(value)
    }

    fn is_of_type(&mut self, value: &Value, kind: &str) -> bool {
        let class = match kind {
            "Object" | "AsActualType" => return true,
            "String" | "Text" => "String",
            _ => zero_of(kind).class_name(),
        };
        match value {
            Value::Symbolic(_) => {
                class != "null" && self.symbolic(Operation::Cast(class, value)).is_ok_and(|it| it != Value::Unknown)
            }
            Value::Null => zero_of(kind) == Value::Null,
            _ => value.class_name() == class,
        }
    }

    /// A boxed number is taken too, as BeanShell 2.0b4 takes it.
    fn stored_as(&mut self, kind: &str, method: &str, name: &str, new: &Value) -> Result<Value, Halt> {
        let stored = match (kind, new) {
            (_, Value::Symbolic(_)) => return self.symbolic(Operation::Store(kind, new)),
            (_, Value::Unknown) | ("Object" | "AsActualType" | "Date", Value::Object(_)) => Value::Unknown,
            ("Int", Value::Char(letter)) => Value::Int(*letter as i32),
            ("Long", _) if let Some(number) = new.as_integer() => Value::Long(number),
            ("Double", _) if let Some(number) = new.as_number() => Value::Double(number),
            _ if self.is_of_type(new, kind) => new.clone(),
            _ => return Err(Halt::misuse(message!("eval-cannot-store", method = method, value = new.shown()))),
        };
        if method == "setString" && stored.as_str().is_some_and(|text| text.encode_utf16().count() > MAX_STRING) {
            let message = message!("eval-long-property", name = name, most = MAX_STRING);
            return Err(Halt::thrown("IllegalPropertyException", message));
        }
        Ok(stored)
    }

    /// Whether some script reads or sets the key as another type.
    fn has_other_type(&self, name: &str, kind: &str) -> bool {
        let mut found = false;
        for script in self.interpreter.program.calls.iter().filter_map(CallCode::script) {
            script.each_expr(|expr| {
                if let Some((_, method, [key, ..])) = expr.as_call()
                    && key.as_text() == Some(name)
                    && method != "getAsActualType"
                {
                    found |= method.get(3..).is_some_and(|other| other != kind && is_type(other));
                }
            });
        }
        found
    }
}

/// Whether it can follow `get` or `set`.
fn is_type(kind: &str) -> bool {
    matches!(kind, "String" | "Int" | "Boolean" | "Long" | "Double" | "Text" | "Object" | "AsActualType")
        || matches!(kind, "Date" | "Data" | "XML" | "Properties")
}

/// The value that a getter returns for a missing key.
fn zero_of(kind: &str) -> Value {
    match kind {
        "Int" => Value::Int(0),
        "Long" => Value::Long(0),
        "Double" => Value::Double(0.0),
        "Boolean" => Value::Bool(false),
        _ => Value::Null,
    }
}

fn actual_type(value: &Value) -> Option<&'static str> {
    match value {
        Value::Int(_) => Some("Int"),
        Value::Long(_) | Value::Double(_) | Value::Bool(_) | Value::Text(_) | Value::Literal(_) => {
            Some(value.class_name())
        }
        _ => None,
    }
}
