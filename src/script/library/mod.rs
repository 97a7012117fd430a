//! The part of `java.lang` that workflow scripts use. Anything else is `Value::Unknown`.

mod numbers;
mod text;

pub use text::is_text_method;

use super::classes::{PRIMITIVES, primitive_of};
use super::{Halt, Object, Value, exceptions};
use crate::base::message::message;

/// Methods of numbers and booleans. With those of texts, a null receiver is surely wrong for them.
/// Any other may belong to an object that the application passes in.
const SCALAR_METHODS: &[&str] = &["intValue", "longValue", "doubleValue", "floatValue", "booleanValue", "getStatus"];

/// The object that a validator returns or throws to refuse an action.
pub const INVALID_INPUT: Value = Value::Object(Object { class: "InvalidInputException", index: 0 });

pub fn asks_for_log_level(method: &str) -> bool {
    matches!(method, "isTraceEnabled" | "isDebugEnabled" | "isInfoEnabled" | "isWarnEnabled" | "isErrorEnabled")
}

pub fn only_logs(method: &str) -> bool {
    matches!(method, "println" | "print" | "printStackTrace" | "trace" | "debug" | "info" | "warn" | "error" | "fatal")
}

pub fn null_receiver(method: &str) -> Halt {
    Halt::thrown("NullPointerException", message!("eval-null", method = method))
}

fn null_argument(method: &str) -> Halt {
    Halt::thrown("NullPointerException", message!("eval-null-argument", method = method))
}

fn not_comparable(left: &Value, right: &Value) -> Halt {
    let message = message!("eval-not-comparable", left = left.shown(), right = right.shown());
    Halt::thrown(exceptions::MAYBE_CATCHABLE, message)
}

fn wrong_arguments(method: &str, args: &[Value]) -> Halt {
    let args: Vec<String> = args.iter().map(Value::shown).collect();
    Halt::misuse(message!("eval-wrong-arguments", method = method, args = args.join(", ")))
}

pub fn zero_of(class: &str) -> Value {
    match class {
        "boolean" => Value::Bool(false),
        _ if PRIMITIVES.contains(&class) => cast(class, Value::Int(0)).unwrap_or(Value::Unknown),
        _ => Value::Null,
    }
}

pub fn cast(class: &str, value: Value) -> Result<Value, Halt> {
    let int = match value {
        Value::Double(number) => Some(number as i32),
        _ => value.as_integer().map(|number| number as i32),
    };
    let converted = match (class, &value) {
        (_, Value::Unknown) => return Ok(value),
        ("int", _) => int.map(Value::Int),
        ("short", _) => int.map(|number| Value::Int((number as i16).into())),
        ("byte", _) => int.map(|number| Value::Int((number as i8).into())),
        ("char", _) => int.map(|number| char::from_u32((number as u16).into()).map_or(Value::Unknown, Value::Char)),
        ("long", Value::Double(number)) => Some(Value::Long(*number as i64)),
        ("long", _) => value.as_integer().map(Value::Long),
        ("float", _) => value.as_number().map(|number| Value::Double((number as f32).into())),
        ("double", _) => value.as_number().map(Value::Double),
        ("boolean", _) => matches!(value, Value::Bool(_)).then(|| value.clone()),
        (_, Value::Null) => return Ok(value),
        _ => (instance_of(&value, class) != Value::Bool(false)).then(|| value.clone()),
    };
    converted.ok_or_else(|| {
        // BeanShell 2.0b4 fails internally on the way from one box to another.
        let is_between_boxes = primitive_of(class).and(primitive_of(value.class_name())).is_some();
        let thrown = if is_between_boxes { exceptions::MAYBE_CATCHABLE } else { "ClassCastException" };
        Halt::thrown(thrown, message!("eval-wrong-class", value = value.shown(), class = class))
    })
}

pub fn instance_of(value: &Value, class: &str) -> Value {
    match (value, class) {
        (Value::Unknown, _) => Value::Unknown,
        (Value::Null, _) => Value::Bool(false),
        (_, "Object") => Value::Bool(true),
        (_, "Number") => Value::Bool(matches!(value, Value::Int(_) | Value::Long(_) | Value::Double(_))),
        (_, "String" | "Integer" | "Long" | "Double" | "Boolean" | "Character") => {
            Value::Bool(value.class_name() == class)
        }
        (Value::Object(object), _) if object.class == class => Value::Bool(true),
        _ => Value::Unknown,
    }
}

pub fn constant(class: &str, field: &str) -> Option<Value> {
    Some(match (class.trim_start_matches("java.lang."), field) {
        ("Boolean", "TRUE") => Value::Bool(true),
        ("Boolean", "FALSE") => Value::Bool(false),
        ("Integer", "MAX_VALUE") => Value::Int(i32::MAX),
        ("Integer", "MIN_VALUE") => Value::Int(i32::MIN),
        ("Long", "MAX_VALUE") => Value::Long(i64::MAX),
        ("Long", "MIN_VALUE") => Value::Long(i64::MIN),
        ("Math", "PI") => Value::Double(std::f64::consts::PI),
        _ => return None,
    })
}

/// A constructor is the method `new`.
pub fn call_static(class: &str, method: &str, args: &[Value]) -> Result<Value, Halt> {
    if (class, method) == ("InvalidInputException", "new") {
        return Ok(INVALID_INPUT);
    } else if args.iter().any(|arg| matches!(arg, Value::Unknown | Value::Object(_))) {
        return Ok(Value::Unknown);
    }
    match (class.trim_start_matches("java.lang."), method, args) {
        // With null, BeanShell picks `valueOf(char[])`.
        ("String", "valueOf", [Value::Null]) => Err(null_argument(method)),
        ("String", "valueOf", [value]) => Ok(text::of(value)),
        ("String", "new", []) => Ok(Value::text("")),
        ("String", "new", [Value::Null]) => Ok(Value::Unknown),
        ("String", "new", [value]) => value.as_str().map(Value::text).ok_or_else(|| wrong_arguments(method, args)),
        (class @ ("Integer" | "Long" | "Double" | "Float" | "Boolean"), _, [value]) => {
            numbers::of_wrapper(class, method, value)
        }
        ("Math", ..) => numbers::math(method, args),
        _ => Ok(Value::Unknown),
    }
}

pub fn call_method(on: &Value, method: &str, args: &[Value]) -> Result<Value, Halt> {
    let is_plain = SCALAR_METHODS.contains(&method) || is_text_method(method);
    if *on == Value::Null && is_plain {
        return Err(null_receiver(method));
    }
    if !is_plain || args.contains(&Value::Unknown) {
        return Ok(Value::Unknown);
    }
    let known = match (method, args) {
        ("equals", [other]) => Some(Value::Bool(on.equals(other))),
        ("toString", []) => Some(text::of(on)),
        ("hashCode" | "getClass" | "describeConstable", []) => Some(Value::Unknown),
        _ if on.as_str().is_some() && is_text_method(method) => return text::call(on, method, args),
        ("booleanValue", []) => cast("boolean", on.clone()).ok(),
        ("intValue" | "longValue" | "doubleValue" | "floatValue", []) => {
            cast(method.trim_end_matches("Value"), on.clone()).ok()
        }
        ("compareTo", [other]) => return numbers::compare(on, other),
        ("toString" | "valueOf", _) => Some(Value::Unknown),
        _ => None,
    };
    known.ok_or_else(|| Halt::misuse(message!("eval-no-method", value = on.shown(), method = method)))
}
