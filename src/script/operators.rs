//! Java's operators, with BeanShell's unboxing.

use std::cmp::Ordering;

use super::{Halt, Op, Value};
use crate::base::message::{id, message};

pub const MAX_TEXT_LENGTH: usize = 1 << 16;

/// `None` if the value is unknown.
pub fn truth(value: &Value) -> Result<Option<bool>, Halt> {
    match value {
        Value::Bool(truth) => Ok(Some(*truth)),
        Value::Unknown => Ok(None),
        other => Err(Halt::misuse(message!("eval-not-truth", value = other.shown()))),
    }
}

pub fn bounded_text(text: &str) -> Result<Value, Halt> {
    if text.len() > MAX_TEXT_LENGTH { Err(Halt::Endless(message!("eval-long-text"))) } else { Ok(Value::text(text)) }
}

pub fn apply(op: Op, left: &Value, right: &Value) -> Result<Value, Halt> {
    if *left == Value::Unknown || *right == Value::Unknown || op == Op::Shift {
        return Ok(Value::Unknown);
    }
    if op == Op::Add && (left.as_str().is_some() || right.as_str().is_some()) {
        let has_object = matches!(left, Value::Object(_)) || matches!(right, Value::Object(_));
        return if has_object { Ok(Value::Unknown) } else { bounded_text(&format!("{left}{right}")) };
    }
    let as_integers = left.as_integer().zip(right.as_integer());
    let value = match (left, right, as_integers, left.as_number().zip(right.as_number())) {
        (Value::Bool(a), Value::Bool(b), ..) => logic(op, *a, *b).map(Value::Bool),
        (.., Some((a, b)), _) if op.compares() => Some(compare(op, Some(a.cmp(&b)))),
        (.., Some((a, b)), _) => {
            let is_long = matches!(left, Value::Long(_)) || matches!(right, Value::Long(_));
            integers(op, a, b)?.map(|number| if is_long { Value::Long(number) } else { Value::Int(number as i32) })
        }
        (.., Some((a, b))) if op.compares() => Some(compare(op, a.partial_cmp(&b))),
        (.., Some((a, b))) => doubles(op, a, b).map(Value::Double),
        (Value::Bool(_), other, ..) | (other, Value::Bool(_), ..) if other.as_number().is_some() => None,
        _ if matches!(op, Op::Equal | Op::NotEqual) => {
            Some(identical(left, right).map_or(Value::Unknown, |same| Value::Bool(same == (op == Op::Equal))))
        }
        _ => None,
    };
    let id = if op.compares() { id!("eval-not-comparable") } else { id!("eval-not-combinable") };
    value.ok_or_else(|| Halt::misuse(message!(id, left = left.shown(), right = right.shown())))
}

/// `None` where equal things may or may not be one object. Only BeanShell 2.0b4 makes one object of equal literals.
fn identical(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Null, Value::Null) => Some(true),
        _ => (left != right).then_some(false),
    }
}

fn compare(op: Op, order: Option<Ordering>) -> Value {
    Value::Bool(order.map_or(op == Op::NotEqual, |order| match op {
        Op::Equal => order.is_eq(),
        Op::NotEqual => order.is_ne(),
        Op::Less => order.is_lt(),
        Op::LessOrEqual => order.is_le(),
        Op::Greater => order.is_gt(),
        _ => order.is_ge(),
    }))
}

/// BeanShell has no `&`, `|` or `^` for booleans.
fn logic(op: Op, a: bool, b: bool) -> Option<bool> {
    match op {
        Op::And => Some(a && b),
        Op::Or => Some(a || b),
        Op::Equal => Some(a == b),
        Op::NotEqual => Some(a != b),
        _ => None,
    }
}

fn integers(op: Op, a: i64, b: i64) -> Result<Option<i64>, Halt> {
    Ok(Some(match op {
        Op::Divide | Op::Remainder if b == 0 => {
            return Err(Halt::thrown("ArithmeticException", message!("eval-division")));
        }
        Op::Add => a.wrapping_add(b),
        Op::Subtract => a.wrapping_sub(b),
        Op::Multiply => a.wrapping_mul(b),
        Op::Divide => a.wrapping_div(b),
        Op::Remainder => a.wrapping_rem(b),
        Op::BitAnd => a & b,
        Op::BitOr => a | b,
        Op::BitXor => a ^ b,
        _ => return Ok(None),
    }))
}

fn doubles(op: Op, a: f64, b: f64) -> Option<f64> {
    match op {
        Op::Add => Some(a + b),
        Op::Subtract => Some(a - b),
        Op::Multiply => Some(a * b),
        Op::Divide => Some(a / b),
        Op::Remainder => Some(a % b),
        _ => None,
    }
}
