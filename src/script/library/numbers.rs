//! `Integer`, `Long`, `Double`, `Float`, `Boolean` and `Math`.

use super::*;

/// A static method or a constructor with one argument.
pub fn of_wrapper(class: &str, method: &str, value: &Value) -> Result<Value, Halt> {
    let parser = if class == "Integer" { "Int" } else { class };
    let parses = method.strip_prefix("parse") == Some(parser);
    if !parses && !matches!(method, "valueOf" | "new" | "toString") {
        return Ok(Value::Unknown);
    }
    let is_text = value.as_str().is_some() || *value == Value::Null;
    let widens = match value {
        Value::Bool(_) => class == "Boolean",
        Value::Char(_) | Value::Int(_) => class != "Boolean",
        Value::Long(_) => matches!(class, "Long" | "Float" | "Double"),
        Value::Double(_) => matches!(class, "Float" | "Double"),
        _ => false,
    };
    if is_text && method != "toString" {
        parse(class, method, value)
    } else if widens && !parses {
        let number = cast(primitive_of(class).unwrap_or(class), value.clone())?;
        Ok(match method {
            "toString" if class == "Float" => Value::Unknown,
            "toString" => text::of(&number),
            _ => number,
        })
    } else {
        Err(wrong_arguments(&format!("{class}.{method}"), std::slice::from_ref(value)))
    }
}

fn parse(class: &str, method: &str, value: &Value) -> Result<Value, Halt> {
    let number = match (class, value.as_str()) {
        ("Boolean", text) => Some(Value::Bool(text.is_some_and(|text| text.eq_ignore_ascii_case("true")))),
        ("Double" | "Float", None) => return Err(null_argument(method)),
        ("Double" | "Float", Some(text)) => {
            parse_double(text).map(|number| cast(&class.to_lowercase(), number)).transpose()?
        }
        // Java reads the digits of every script.
        (_, Some(text)) if text.contains(|it: char| it.is_numeric() && !it.is_ascii()) => Some(Value::Unknown),
        ("Integer", text) => text.and_then(|text| text.parse().ok()).map(Value::Int),
        (_, text) => text.and_then(|text| text.parse().ok()).map(Value::Long),
    };
    number.ok_or_else(|| Halt::thrown("NumberFormatException", message!("eval-wrong-number", value = value.shown())))
}

fn parse_double(text: &str) -> Option<Value> {
    let text = text.trim_matches(|letter| letter <= ' ');
    let digits = match text.trim_start_matches(['+', '-']) {
        "NaN" | "Infinity" => text,
        unsigned if unsigned.starts_with("0x") || unsigned.starts_with("0X") => return Some(Value::Unknown),
        unsigned if unsigned.starts_with(char::is_alphabetic) => return None,
        _ => text.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(text),
    };
    digits.parse().ok().map(Value::Double)
}

pub fn compare(on: &Value, other: &Value) -> Result<Value, Halt> {
    let order = match (on, other) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Long(a), Value::Long(b)) => a.cmp(b),
        (Value::Double(a), Value::Double(b)) if !a.is_nan() && !b.is_nan() => a.total_cmp(b),
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        (_, Value::Null) => return Err(null_argument("compareTo")),
        _ if on.class_name() == other.class_name() => return Ok(Value::Unknown),
        _ => return Err(not_comparable(on, other)),
    };
    Ok(Value::Int(order as i32))
}

pub fn math(method: &str, args: &[Value]) -> Result<Value, Halt> {
    let count = match method {
        "abs" | "round" | "floor" | "ceil" | "sqrt" => 1,
        "max" | "min" | "pow" => 2,
        _ => return Ok(Value::Unknown),
    };
    let numbers: Option<Vec<f64>> = args.iter().map(Value::as_number).collect();
    let numbers = numbers.filter(|numbers| numbers.len() == count).ok_or_else(|| wrong_arguments(method, args))?;
    let (a, b) = (numbers[0], numbers[count - 1]);
    let is_long = args.iter().any(|arg| matches!(arg, Value::Long(_)));
    let whole = |number: i64| if is_long { Value::Long(number) } else { Value::Int(number as i32) };
    Ok(match (method, args[0].as_integer().zip(args[count - 1].as_integer())) {
        _ if a.is_nan() || b.is_nan() => Value::Unknown,
        ("abs", Some((a, _))) => whole(a.wrapping_abs()),
        ("max", Some((a, b))) => whole(a.max(b)),
        ("min", Some((a, b))) => whole(a.min(b)),
        // A whole number goes to `round(float)`.
        ("round", Some(_)) => Value::Int(a as f32 as i32),
        ("round", None) => Value::Long((a + 0.5).floor() as i64),
        ("abs", None) => Value::Double(a.abs()),
        ("max", None) => Value::Double(std::cmp::max_by(a, b, f64::total_cmp)),
        ("min", None) => Value::Double(std::cmp::min_by(a, b, f64::total_cmp)),
        ("floor", _) => Value::Double(a.floor()),
        ("ceil", _) => Value::Double(a.ceil()),
        ("sqrt", _) => Value::Double(a.sqrt()),
        // Java promises the last digit of a power only where it is a whole number that a `double` holds.
        (_, Some((a, b))) => {
            let power = u32::try_from(b).ok().and_then(|b| a.checked_pow(b));
            power.filter(|power| power.unsigned_abs() < 1 << 53).map_or(Value::Unknown, |it| Value::Double(it as f64))
        }
        _ => Value::Unknown,
    })
}
