//! The values of a script.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i32),
    Long(i64),
    Double(f64),
    Char(char),
    Text(Rc<str>),
    /// Text written in a script. It is never the same object as an input, so `==` finds the two different.
    Literal(Rc<str>),
    Object(Object),
    /// A value that only the application can work out.
    Unknown,
    /// A value that the search has not chosen yet. Only [`super::Host::symbolic`] knows its constraints.
    Symbolic(u32),
}

/// A handle to something that the host owns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    pub class: &'static str,
    pub index: usize,
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.into())
    }

    pub fn object(class: &'static str, index: usize) -> Value {
        Value::Object(Object { class, index })
    }

    /// An `Integer` where the number fits one, as a Java caller would pass it.
    pub fn whole(number: i64) -> Value {
        i32::try_from(number).map_or(Value::Long(number), Value::Int)
    }

    pub fn is_symbolic(&self) -> bool {
        matches!(self, Value::Symbolic(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Value::Text(text) | Value::Literal(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Value::Int(number) => Some(number.into()),
            Value::Long(number) => Some(number),
            Value::Char(letter) => Some(letter as i64),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Double(number) => Some(number),
            _ => self.as_integer().map(|number| number as f64),
        }
    }

    /// Java's `equals`: the number 7 is neither the text "7" nor the long 7.
    pub fn equals(&self, other: &Value) -> bool {
        self.as_str().map_or_else(|| self == other, |text| other.as_str() == Some(text))
    }

    pub fn class_name(&self) -> &'static str {
        match self {
            Value::Null => "null",
            Value::Bool(_) => "Boolean",
            Value::Int(_) => "Integer",
            Value::Long(_) => "Long",
            Value::Double(_) => "Double",
            Value::Char(_) => "Character",
            Value::Text(_) | Value::Literal(_) => "String",
            Value::Object(object) => object.class,
            Value::Unknown | Value::Symbolic(_) => "Object",
        }
    }

    /// For people: text stands in quotes, so that "7" and 7 differ.
    pub fn shown(&self) -> String {
        self.as_str().map_or_else(|| self.to_string(), |text| format!("“{text}”"))
    }
}

/// Java's `String.valueOf`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => out.write_str("null"),
            Value::Bool(value) => value.fmt(out),
            Value::Int(number) => number.fmt(out),
            Value::Long(number) => number.fmt(out),
            Value::Double(number) if *number == 0.0 || (1e-3..1e7).contains(&number.abs()) => write!(out, "{number:?}"),
            Value::Double(number) if number.is_infinite() => {
                out.write_str(&number.to_string().replace("inf", "Infinity"))
            }
            Value::Double(number) => {
                let scientific = format!("{number:E}");
                out.write_str(&if scientific.contains('.') { scientific } else { scientific.replace('E', ".0E") })
            }
            Value::Char(letter) => letter.fmt(out),
            Value::Text(text) | Value::Literal(text) => text.fmt(out),
            Value::Object(object) => object.class.fmt(out),
            Value::Unknown | Value::Symbolic(_) => out.write_str("unknown"),
        }
    }
}
