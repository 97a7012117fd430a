//! `String`.

use super::*;
use crate::script::operators::{MAX_TEXT_LENGTH, bounded_text};

/// The methods of `String` up to Java 21 that are not evaluated.
const OTHER_METHODS: &str = "chars codePointAt codePointBefore codePointCount codePoints compareToIgnoreCase \
    contentEquals copyValueOf describeConstable format formatted getBytes getChars getClass hashCode indent intern \
    isBlank join lines matches offsetByCodePoints regionMatches repeat replaceAll replaceFirst split \
    splitWithDelimiters strip stripIndent stripLeading stripTrailing subSequence toCharArray transform \
    translateEscapes valueOf";

fn is_evaluated(method: &str) -> bool {
    matches!(method, "equals" | "equalsIgnoreCase" | "compareTo" | "toString" | "length" | "isEmpty" | "charAt")
        || matches!(method, "startsWith" | "endsWith" | "contains" | "indexOf" | "lastIndexOf")
        || matches!(method, "trim" | "substring" | "toLowerCase" | "toUpperCase" | "concat" | "replace")
}

pub fn is_text_method(method: &str) -> bool {
    is_evaluated(method) || OTHER_METHODS.split(' ').any(|other| other == method)
}

/// Java's `String.valueOf`, which gives a text itself, and literals for true and false.
pub fn of(value: &Value) -> Value {
    match value {
        Value::Text(_) | Value::Literal(_) => value.clone(),
        Value::Bool(truth) => Value::Literal(truth.to_string().into()),
        _ => Value::text(&value.to_string()),
    }
}

pub fn call(on: &Value, method: &str, args: &[Value]) -> Result<Value, Halt> {
    if !is_evaluated(method) {
        return Ok(Value::Unknown);
    }
    let text = on.as_str().unwrap_or_default();
    let value = match (method, args, args.first().and_then(Value::as_str)) {
        ("length", [], _) => Value::Int(length(text)),
        ("isEmpty", [], _) => Value::Bool(text.is_empty()),
        ("trim", [], _) => Value::text(text.trim_matches(|letter| letter <= ' ')),
        ("toLowerCase", [], _) => Value::text(&text.to_lowercase()),
        ("toUpperCase", [], _) => Value::text(&text.to_uppercase()),
        ("equalsIgnoreCase", [Value::Null], _) => Value::Bool(false),
        ("equalsIgnoreCase", [_], Some(other)) => {
            Value::Bool(text.chars().map(case_folded).eq(other.chars().map(case_folded)))
        }
        ("startsWith", [_], Some(part)) => Value::Bool(text.starts_with(part)),
        ("endsWith", [_], Some(part)) => Value::Bool(text.ends_with(part)),
        ("contains", [_], Some(part)) => Value::Bool(text.contains(part)),
        ("concat", [_], Some(part)) => bounded_text(&format!("{text}{part}"))?,
        ("compareTo", [_], Some(other)) => {
            let differing = text.encode_utf16().zip(other.encode_utf16()).find(|(a, b)| a != b);
            Value::Int(differing.map_or(length(text) - length(other), |(a, b)| i32::from(a) - i32::from(b)))
        }
        ("indexOf" | "lastIndexOf", [part], _) if let Some(part) = search_text(part) => {
            let at = if method == "indexOf" { text.find(&part) } else { text.rfind(&part) };
            Value::Int(at.map_or(-1, |at| length(&text[..at])))
        }
        ("substring", [Value::Int(from)], _) => slice(text, *from, length(text))?,
        ("substring", [Value::Int(from), Value::Int(to)], _) => slice(text, *from, *to)?,
        ("charAt", [Value::Int(at)], _) => {
            let letter = slice(text, *at, at.saturating_add(1))?;
            letter.as_str().and_then(|letter| letter.chars().next()).map_or(Value::Unknown, Value::Char)
        }
        ("replace", [Value::Char(old), Value::Char(new)], _) => Value::text(&text.replace(*old, &new.to_string())),
        ("replace", [_, new], Some(old)) if let Some(new) = new.as_str() => {
            let growth = text.matches(old).count().saturating_mul(new.len());
            if growth > MAX_TEXT_LENGTH { Value::Unknown } else { bounded_text(&text.replace(old, new))? }
        }
        ("startsWith" | "endsWith" | "contains" | "concat" | "compareTo", [Value::Null], _)
        | ("indexOf" | "lastIndexOf", [Value::Null], _) => return Err(null_argument(method)),
        ("compareTo", [other], _) => return Err(not_comparable(on, other)),
        ("indexOf" | "lastIndexOf" | "startsWith" | "replace", [_, _], _)
        | ("indexOf" | "lastIndexOf", [Value::Int(_)], _)
        | ("substring" | "charAt", [Value::Char(_), ..] | [_, Value::Char(_)], _) => Value::Unknown,
        _ => return Err(wrong_arguments(method, args)),
    };
    // Java gives the same object for an unchanged text, and in some versions the literal for an empty one.
    Ok(match value.as_str() {
        Some(new) if new == text => on.clone(),
        Some("") => Value::Literal("".into()),
        _ => value,
    })
}

fn length(text: &str) -> i32 {
    text.encode_utf16().count() as i32
}

/// Java compares letter by letter, so "ß" is not "SS".
fn case_folded(letter: char) -> char {
    let mut upper = letter.to_uppercase();
    let upper = if upper.len() == 1 { upper.next().unwrap_or(letter) } else { letter };
    upper.to_lowercase().next().unwrap_or(upper)
}

/// The argument of `indexOf`, where a number is the code of a character.
fn search_text(part: &Value) -> Option<String> {
    match part {
        Value::Int(code) => char::from_u32(u32::try_from(*code).ok()?).map(String::from),
        Value::Char(letter) => Some(letter.to_string()),
        _ => part.as_str().map(str::to_owned),
    }
}

/// Unknown if it cuts a surrogate pair in two.
fn slice(text: &str, from: i32, to: i32) -> Result<Value, Halt> {
    let units: Vec<u16> = text.encode_utf16().collect();
    let range = usize::try_from(from).ok().zip(usize::try_from(to).ok());
    let part = range.and_then(|(from, to)| units.get(from..to)).ok_or_else(|| {
        let message = message!("eval-out-of-bounds", text = text, from = from, to = to);
        Halt::thrown("StringIndexOutOfBoundsException", message)
    })?;
    Ok(String::from_utf16(part).map_or(Value::Unknown, |part| Value::text(&part)))
}
