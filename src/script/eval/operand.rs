//! A value, and whether BeanShell holds it as a primitive or as an object.

use super::*;

pub(super) type Evaluated<'s> = Result<Operand<'s>, Halt>;

#[derive(Clone)]
pub(super) struct Operand<'s> {
    pub value: Value,
    pub form: Form<'s>,
    /// The value is a `Value::Double` that stands for a Java `float`.
    pub is_float: bool,
}

/// Depends only on a value's origin, so it is known for a symbolic value too.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form<'s> {
    Primitive,
    /// A `String`, or a null that cannot stand for an object of the application's.
    Text,
    /// An object of any class, such as an input. A number is boxed.
    Object,
    /// BeanShell's `void`: no variable has this name.
    Undefined(&'s str),
}

impl<'s> Operand<'s> {
    pub fn new(value: Value, form: Form<'s>) -> Operand<'s> {
        let form = match (&value, form) {
            (Value::Null | Value::Text(_) | Value::Literal(_), Form::Primitive) => Form::Text,
            (Value::Object(_) | Value::Unknown, _) => Form::Object,
            _ => form,
        };
        Operand { value, form, is_float: false }
    }

    pub fn primitive(value: Value) -> Operand<'s> {
        Operand::new(value, Form::Primitive)
    }

    pub fn unknown() -> Operand<'s> {
        Operand::new(Value::Unknown, Form::Object)
    }

    pub fn defined(self) -> Evaluated<'s> {
        if let Form::Undefined(name) = self.form { Err(undefined(name)) } else { Ok(self) }
    }

    /// A value that prints as Java prints this one: the `float` 0.1 is not the `double` 0.1, but is written so.
    pub fn printable(self) -> Value {
        match self.value {
            Value::Double(number) if self.is_float => {
                (number as f32).to_string().parse().map_or(Value::Unknown, Value::Double)
            }
            value => value,
        }
    }

    /// Whether it is surely a number, a character or a boolean.
    pub fn is_scalar(&self) -> bool {
        matches!(self.value, Value::Bool(_)) || self.value.as_number().is_some()
    }
}

pub(super) fn undefined(name: &str) -> Halt {
    Halt::misuse(match name {
        "caller" => message!("eval-undefined-caller"),
        "log" | "logger" => message!("eval-undefined-log", name = name),
        _ => message!("eval-undefined", name = name),
    })
}
