//! The value of an expression, where it can be known.

use serde_json::Value as Json;

use super::{Expr, Op};

/// `None` if only the application can tell. An enum's value is its member's name.
pub type Value = Option<Json>;

/// The value of a whole path such as `saga.Amount`. If it gives `None`, the rest of the path is looked for in a shorter path's value.
pub type Lookup<'a> = dyn Fn(&[&str]) -> Value + 'a;

/// Money is `decimal`, which has no binary noise, so results keep only this many places.
const DECIMAL_SCALE: f64 = 1e10;

pub fn evaluate(expr: &Expr, lookup: &Lookup<'_>) -> Value {
    let value = |inner: &Expr| evaluate(inner, lookup);
    match expr {
        Expr::Constant(constant) => Some(constant.clone()),
        Expr::Name(name) => lookup(&[name]),
        Expr::Member(of, name) => match expr.path().as_deref() {
            Some(["string" | "String", "Empty"]) => Some("".into()),
            Some(["Guid", "Empty"]) => Some("00000000-0000-0000-0000-000000000000".into()),
            path => path.and_then(lookup).or_else(|| member(value(of)?, name)),
        },
        Expr::Call(callee, arguments) => call(callee, arguments, lookup),
        Expr::Not(inner) => Some((!value(inner)?.as_bool()?).into()),
        Expr::Binary(op @ (Op::And | Op::Or), sides) => {
            let (deciding, known) = (*op == Op::Or, [&sides[0], &sides[1]].map(|side| value(side)?.as_bool()));
            if known.contains(&Some(deciding)) { Some(deciding.into()) } else { known[0].and(known[1]).map(Json::from) }
        }
        Expr::Binary(Op::IfNull, sides) => {
            Some(value(&sides[0])?).filter(|left| !left.is_null()).or_else(|| value(&sides[1]))
        }
        Expr::Binary(op, sides) => binary(*op, &value(&sides[0])?, &value(&sides[1])?),
        Expr::Choice(parts) => value(&parts[if value(&parts[0])?.as_bool()? { 1 } else { 2 }]),
        Expr::Cast(to, inner) => match to.as_str() {
            "int" | "long" | "short" => Some((value(inner)?.as_f64()? as i64).into()),
            "decimal" | "double" | "float" => Some(value(inner)?.as_f64()?.into()),
            _ => value(inner).filter(|value| !value.is_number()),
        },
        Expr::Other(_) => None,
    }
}

/// Whether a condition holds. `ask` gets each part that cannot be evaluated, and the one that it cannot answer is the error.
pub fn truth(expr: &Expr, lookup: &Lookup<'_>, ask: &mut dyn FnMut(&Expr) -> Option<bool>) -> Result<bool, String> {
    if let Some(Json::Bool(known)) = evaluate(expr, lookup) {
        return Ok(known);
    }
    // Opposites are put as one question, so that they cannot both be true.
    let opposite = |op| match op {
        Op::NotEqual => Some(Op::Equal),
        Op::LessOrEqual => Some(Op::Greater),
        Op::GreaterOrEqual => Some(Op::Less),
        _ => None,
    };
    match expr {
        Expr::Not(inner) => Ok(!truth(inner, lookup, ask)?),
        Expr::Binary(Op::And, sides) => Ok(truth(&sides[0], lookup, ask)? && truth(&sides[1], lookup, ask)?),
        Expr::Binary(Op::Or, sides) => Ok(truth(&sides[0], lookup, ask)? || truth(&sides[1], lookup, ask)?),
        Expr::Binary(op @ (Op::Equal | Op::NotEqual), sides) if let Expr::Constant(Json::Bool(wanted)) = sides[1] => {
            Ok((truth(&sides[0], lookup, ask)? == wanted) == (*op == Op::Equal))
        }
        Expr::Binary(op, sides) if let Some(opposite) = opposite(*op) => {
            Ok(!truth(&Expr::Binary(opposite, sides.clone()), lookup, ask)?)
        }
        Expr::Choice(parts) => truth(&parts[if truth(&parts[0], lookup, ask)? { 1 } else { 2 }], lookup, ask),
        _ => ask(expr).ok_or_else(|| expr.to_string()),
    }
}

fn member(of: Json, name: &str) -> Value {
    match (&of, name) {
        (Json::Object(fields), _) if fields.contains_key(name) => fields.get(name).cloned(),
        (_, "HasValue") => Some((!of.is_null()).into()),
        (Json::Null, _) => Some(Json::Null),
        (Json::Object(_), _) => None,
        (Json::Array(items), "Length" | "Count") => Some(items.len().into()),
        (Json::String(text), "Length") => Some(text.encode_utf16().count().into()),
        (_, "Value") | (Json::String(_), "Name") => Some(of),
        _ => None,
    }
}

fn call(callee: &Expr, arguments: &[Expr], lookup: &Lookup<'_>) -> Value {
    let value = |inner: &Expr| evaluate(inner, lookup);
    let (on, method) = match callee {
        Expr::Member(on, method) => (&**on, method.as_str()),
        _ => (callee, callee.path()?.pop()?),
    };
    let is_static = |class: &str| matches!(on, Expr::Name(name) if name.eq_ignore_ascii_case(class));
    match (method, arguments) {
        ("GetState", _) => lookup(&["context", "CurrentState"]),
        ("FromResult", [result]) => value(result),
        ("IsNullOrEmpty", [text]) => Some(value(text)?.as_str().is_none_or(str::is_empty).into()),
        ("IsNullOrWhiteSpace", [text]) => Some(value(text)?.as_str().is_none_or(|text| text.trim().is_empty()).into()),
        ("Equals", [left, right]) if is_static("string") => binary(Op::Equal, &value(left)?, &value(right)?),
        ("Equals", [other]) => binary(Op::Equal, &value(on)?, &value(other)?),
        ("Min" | "Max", [left, right]) if is_static("Math") => {
            let is_less = binary(Op::Less, &value(left)?, &value(right)?)?.as_bool()?;
            value(if is_less == (method == "Min") { left } else { right })
        }
        _ => Some(match (value(on)?, method, &arguments.iter().map(value).collect::<Option<Vec<_>>>()?[..]) {
            (Json::String(text), "Contains", [Json::String(part)]) => text.contains(part).into(),
            (Json::String(text), "StartsWith", [Json::String(part)]) => text.starts_with(part).into(),
            (Json::String(text), "EndsWith", [Json::String(part)]) => text.ends_with(part).into(),
            (Json::String(text), "Trim", []) => text.trim().into(),
            (Json::String(text), "ToLower" | "ToLowerInvariant", []) => text.to_lowercase().into(),
            (Json::String(text), "ToUpper" | "ToUpperInvariant", []) => text.to_uppercase().into(),
            (Json::Array(items), "Any", []) => (!items.is_empty()).into(),
            (Json::Array(items), "Count", []) => items.len().into(),
            (Json::Array(items), "Contains", [item]) => items.contains(item).into(),
            (any, "ToString", []) => as_text(&any)?.into(),
            _ => return None,
        }),
    }
}

fn as_text(value: &Json) -> Option<String> {
    match value {
        Json::Null => Some(String::new()),
        Json::Bool(truth) => Some(if *truth { "True" } else { "False" }.into()),
        Json::String(text) => Some(text.clone()),
        _ => value.as_i64().map(|whole| whole.to_string()),
    }
}

fn binary(op: Op, left: &Json, right: &Json) -> Value {
    /// A text that doubles at each event must not fill the memory.
    const MAX_TEXT_LENGTH: usize = 10_000;
    let is_ordering = matches!(op, Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual);
    match (op, left, right) {
        (_, Json::Number(a), Json::Number(b)) => match a.as_i64().zip(b.as_i64()) {
            Some((a, b)) => integers(op, a, b),
            None => doubles(op, a.as_f64()?, b.as_f64()?),
        },
        (Op::Equal | Op::NotEqual, ..) => Some(((left == right) == (op == Op::Equal)).into()),
        (Op::Add, Json::String(_), _) | (Op::Add, _, Json::String(_)) => {
            Some(as_text(left)? + &as_text(right)?).filter(|text| text.len() <= MAX_TEXT_LENGTH).map(Json::from)
        }
        (_, Json::Null, _) | (_, _, Json::Null) => Some(if is_ordering { false.into() } else { Json::Null }),
        (Op::BitAnd, Json::Bool(a), Json::Bool(b)) => Some((a & b).into()),
        (Op::BitOr, Json::Bool(a), Json::Bool(b)) => Some((a | b).into()),
        _ => None,
    }
}

fn integers(op: Op, a: i64, b: i64) -> Value {
    let result = match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::Divide => a.checked_div(b),
        Op::Remainder => a.checked_rem(b),
        Op::BitAnd => Some(a & b),
        Op::BitOr => Some(a | b),
        _ => return compare(op, a.cmp(&b)),
    };
    result.map(Json::from)
}

fn doubles(op: Op, a: f64, b: f64) -> Value {
    let result = match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide => a / b,
        Op::Remainder => a % b,
        _ => return compare(op, a.partial_cmp(&b)?),
    };
    Some((result * DECIMAL_SCALE).round() / DECIMAL_SCALE).filter(|result| result.is_finite()).map(Json::from)
}

fn compare(op: Op, order: std::cmp::Ordering) -> Value {
    Some(Json::Bool(match op {
        Op::Equal => order.is_eq(),
        Op::NotEqual => order.is_ne(),
        Op::Less => order.is_lt(),
        Op::LessOrEqual => order.is_le(),
        Op::Greater => order.is_gt(),
        Op::GreaterOrEqual => order.is_ge(),
        _ => return None,
    }))
}
