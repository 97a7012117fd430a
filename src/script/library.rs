//! The part of `java.lang` that workflow scripts use. Anything else is `Value::Unknown`.

use super::operators::bounded_text;
use super::{Halt, Object, Value};
use crate::message::tr;

/// Methods that a null receiver is surely wrong for. Any other may belong to an object that the application passes in.
const OF_PLAIN_VALUES: &[&str] = &[
    "equals",
    "equalsIgnoreCase",
    "toString",
    "startsWith",
    "endsWith",
    "length",
    "trim",
    "toLowerCase",
    "toUpperCase",
    "intValue",
    "longValue",
    "doubleValue",
    "floatValue",
    "booleanValue",
    "compareTo",
    "substring",
    "charAt",
    "getStatus",
    "contains",
    "isEmpty",
    "indexOf",
];

/// What a validator returns or throws to refuse an action.
pub const INVALID_INPUT: Value = Value::Object(Object { class: "InvalidInputException", index: 0 });

pub fn asks_for_log_level(method: &str) -> bool {
    matches!(method, "isTraceEnabled" | "isDebugEnabled" | "isInfoEnabled" | "isWarnEnabled" | "isErrorEnabled")
}

pub fn only_logs(method: &str) -> bool {
    matches!(method, "println" | "print" | "printf" | "printStackTrace" | "trace" | "debug" | "info" | "warn" | "error")
}

pub fn zero_of(class: &str) -> Value {
    match class {
        "boolean" => Value::Bool(false),
        "int" | "short" | "byte" => Value::Int(0),
        "long" => Value::Long(0),
        "double" | "float" => Value::Double(0.0),
        _ => Value::Null,
    }
}

pub fn cast(class: &str, value: Value) -> Result<Value, Halt> {
    let converted = match (class, &value) {
        (_, Value::Unknown) => return Ok(value),
        ("int" | "short" | "byte", Value::Double(number)) => Some(Value::Int(*number as i32)),
        ("long", Value::Double(number)) => Some(Value::Long(*number as i64)),
        ("int" | "short" | "byte", _) => value.as_integer().map(|number| Value::Int(number as i32)),
        ("long", _) => value.as_integer().map(Value::Long),
        ("double" | "float", _) => value.as_number().map(Value::Double),
        ("boolean", _) => matches!(value, Value::Bool(_)).then(|| value.clone()),
        (_, Value::Null) => return Ok(value),
        _ => (instance_of(&value, class) != Value::Bool(false)).then(|| value.clone()),
    };
    converted.ok_or_else(|| {
        Halt::thrown("ClassCastException", tr!("halt-wrong-class", value = value.shown(), class = class))
    })
}

pub fn instance_of(value: &Value, class: &str) -> Value {
    match (value, class) {
        (Value::Unknown, _) => Value::Unknown,
        (Value::Null, _) => Value::Bool(false),
        (_, "Object") => Value::Bool(true),
        (_, "Number") => Value::Bool(value.as_number().is_some()),
        (_, "String" | "Integer" | "Long" | "Double" | "Boolean" | "Character") => {
            Value::Bool(value.class_name() == class)
        }
        _ => Value::Unknown,
    }
}

pub fn constant(class: &str, field: &str) -> Option<Value> {
    Some(match (class.trim_start_matches("java.lang."), field) {
        ("Boolean", "TRUE") => Value::Bool(true),
        ("Boolean", "FALSE") => Value::Bool(false),
        ("Integer", "MAX_VALUE") => Value::Int(i32::MAX),
        ("Integer", "MIN_VALUE") => Value::Int(i32::MIN),
        _ => return None,
    })
}

/// A constructor is the method `new`.
pub fn call_static(class: &str, method: &str, args: &[Value]) -> Result<Value, Halt> {
    if (class, method) == ("InvalidInputException", "new") {
        return Ok(INVALID_INPUT);
    } else if args.contains(&Value::Unknown) {
        return Ok(Value::Unknown);
    }
    let parsed = |value: &Value, number: Option<Value>| {
        number.ok_or_else(|| Halt::thrown("NumberFormatException", tr!("halt-wrong-number", value = value.shown())))
    };
    Ok(match (class.trim_start_matches("java.lang."), method, args) {
        ("String", "valueOf" | "new", [value]) | ("Integer" | "Long" | "Double" | "Boolean", "toString", [value]) => {
            Value::text(&value.to_string())
        }
        ("Integer", "parseInt" | "valueOf" | "new", [value]) => {
            parsed(value, value.to_string().parse().ok().map(Value::Int))?
        }
        ("Long", "parseLong" | "valueOf" | "new", [value]) => {
            parsed(value, value.to_string().parse().ok().map(Value::Long))?
        }
        ("Double" | "Float", "parseDouble" | "parseFloat" | "valueOf" | "new", [value]) => {
            parsed(value, value.to_string().trim().parse().ok().map(Value::Double))?
        }
        ("Boolean", "parseBoolean" | "valueOf" | "new", [value]) => {
            Value::Bool(value.to_string().eq_ignore_ascii_case("true"))
        }
        ("Math", "abs", [Value::Int(number)]) => Value::Int(number.wrapping_abs()),
        ("Math", "abs", [Value::Double(number)]) => Value::Double(number.abs()),
        ("Math", "max", [Value::Int(a), Value::Int(b)]) => Value::Int(*a.max(b)),
        ("Math", "min", [Value::Int(a), Value::Int(b)]) => Value::Int(*a.min(b)),
        _ => Value::Unknown,
    })
}

pub fn call_method(on: &Value, method: &str, args: &[Value]) -> Result<Value, Halt> {
    if *on == Value::Null && OF_PLAIN_VALUES.contains(&method) {
        return Err(Halt::thrown("NullPointerException", tr!("halt-null", method = method)));
    }
    if *on == Value::Null || args.contains(&Value::Unknown) {
        return Ok(Value::Unknown);
    }
    let known = match (method, args, on.as_str()) {
        ("equals", [other], _) => Some(Value::Bool(on.equals(other))),
        ("toString", [], _) => Some(Value::text(&on.to_string())),
        (.., Some(text)) => text_method(text, method, args)?,
        ("booleanValue", [], _) => cast("boolean", on.clone()).ok(),
        ("intValue" | "longValue" | "doubleValue" | "floatValue", [], _) => {
            cast(method.trim_end_matches("Value"), on.clone()).ok()
        }
        ("compareTo", [other], _) => {
            on.as_number().zip(other.as_number()).map(|(a, b)| Value::Int(a.total_cmp(&b) as i32))
        }
        _ => None,
    };
    match known {
        None if OF_PLAIN_VALUES.contains(&method) => {
            Err(Halt::misuse(tr!("halt-no-method", value = on.shown(), method = method)))
        }
        _ => Ok(known.unwrap_or(Value::Unknown)),
    }
}

fn text_method(text: &str, method: &str, args: &[Value]) -> Result<Option<Value>, Halt> {
    let units = || text.encode_utf16().collect::<Vec<u16>>();
    let slice = |from: i32, to: i32| {
        let range = usize::try_from(from).ok().zip(usize::try_from(to).ok());
        let part = range.and_then(|(from, to)| units().get(from..to).map(String::from_utf16_lossy));
        part.ok_or_else(|| {
            Halt::thrown(
                "StringIndexOutOfBoundsException",
                tr!("halt-out-of-bounds", text = text, from = from, to = to),
            )
        })
    };
    let length = |text: &str| text.encode_utf16().count() as i32;
    Ok(Some(match (method, args, args.first().and_then(Value::as_str)) {
        ("length", [], _) => Value::Int(length(text)),
        ("isEmpty", [], _) => Value::Bool(text.is_empty()),
        ("trim", [], _) => Value::text(text.trim_matches(|letter| letter <= ' ')),
        ("toLowerCase", [], _) => Value::text(&text.to_lowercase()),
        ("toUpperCase", [], _) => Value::text(&text.to_uppercase()),
        ("equalsIgnoreCase", [_], other) => {
            Value::Bool(other.is_some_and(|other| other.to_lowercase() == text.to_lowercase()))
        }
        ("startsWith", [_], Some(part)) => Value::Bool(text.starts_with(part)),
        ("endsWith", [_], Some(part)) => Value::Bool(text.ends_with(part)),
        ("contains", [_], Some(part)) => Value::Bool(text.contains(part)),
        ("indexOf", [part], _) => Value::Int(text.find(&part.to_string()).map_or(-1, |at| length(&text[..at]))),
        ("concat", [_], Some(part)) => bounded_text(&format!("{text}{part}"))?,
        ("compareTo", [_], Some(other)) => {
            let differing = text.encode_utf16().zip(other.encode_utf16()).find(|(a, b)| a != b);
            Value::Int(differing.map_or(length(text) - length(other), |(a, b)| i32::from(a) - i32::from(b)))
        }
        ("substring", [Value::Int(from)], _) => Value::text(&slice(*from, length(text))?),
        ("substring", [Value::Int(from), Value::Int(to)], _) => Value::text(&slice(*from, *to)?),
        ("charAt", [Value::Int(at)], _) => {
            slice(*at, at.saturating_add(1))?.chars().next().map_or(Value::Unknown, Value::Char)
        }
        ("indexOf" | "startsWith", [_, _], _) => Value::Unknown,
        _ => return Ok(None),
    }))
}
