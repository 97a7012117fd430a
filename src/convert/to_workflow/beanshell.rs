//! A saga's expressions as BeanShell: message fields are inputs, and saga data is case data.
//!
//! Inputs are unboxed as they are read. BeanShell 1.2b7 cannot pass a boxed number to `setLong`, and in every version
//! `==` on two boxed numbers compares identity.

use std::collections::BTreeMap;

use super::*;
use crate::saga::Field;
use crate::saga::types::Sort;
use crate::script::csharp::Op;
use crate::script::whole_literal;

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub kind: Kind,
    may_be_null: bool,
}

pub struct Translator<'a> {
    pub program: &'a Program,
    pub event: &'a EventCode,
    /// What has been assigned so far, in terms of the data before the event.
    pub assigned: BTreeMap<FieldIndex, Option<Code>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Or null.
    Text,
    Truth,
    Whole,
    Real,
}

impl Kind {
    /// `None` for what a property set cannot hold as it is.
    pub fn of(program: &Program, field: &Field) -> Option<Kind> {
        match program.saga.sort(field) {
            Sort::Text | Sort::Enum(_) => Some(Kind::Text),
            _ if field.is_optional() => None,
            Sort::Truth => Some(Kind::Truth),
            Sort::Whole => Some(Kind::Whole),
            Sort::Real => Some(Kind::Real),
            Sort::Id | Sort::Other => None,
        }
    }

    /// The `Long` in `propertySet.getLong`.
    pub fn accessor(self) -> &'static str {
        match self {
            Kind::Text => "String",
            Kind::Truth => "Boolean",
            Kind::Whole => "Long",
            Kind::Real => "Double",
        }
    }
}

impl Code {
    fn computed(text: String, kind: Kind) -> Code {
        Code { text, kind, may_be_null: kind == Kind::Text }
    }

    fn constant(value: &Json) -> Option<Code> {
        let (text, kind) = match value {
            Json::Null => ("null".into(), Kind::Text),
            Json::String(text) => (quote(text), Kind::Text),
            Json::Bool(truth) => (truth.to_string(), Kind::Truth),
            Json::Number(number) if number.is_f64() => (number.to_string(), Kind::Real),
            _ => (whole_literal(value.as_i64()?), Kind::Whole),
        };
        Some(Code { text, kind, may_be_null: value.is_null() })
    }

    /// `None` where C# has no implicit conversion.
    fn widened(self, kind: Kind) -> Option<Code> {
        match (self.kind, kind) {
            (Kind::Whole, Kind::Real) => Some(Code::computed(format!("(1.0 * {})", self.text), kind)),
            _ => (self.kind == kind).then_some(self),
        }
    }

    /// As C# joins it to a text: null is empty. `None` for what Java would spell differently.
    fn joinable(&self) -> Option<String> {
        match self.kind {
            Kind::Text if self.may_be_null => Some(format!("({0} == null ? \"\" : {0})", self.text)),
            Kind::Text | Kind::Whole => Some(self.text.clone()),
            Kind::Truth | Kind::Real => None,
        }
    }
}

impl Translator<'_> {
    pub fn assign(&mut self, field: FieldIndex, value: Option<&Expr>) {
        let kind = Kind::of(self.program, &self.program.data[field]);
        let code = value.and_then(|value| self.code(value)?.widened(kind?));
        self.assigned.insert(field, code);
    }

    pub fn code(&self, expr: &Expr) -> Option<Code> {
        let program = self.program;
        let is_enum = |name: &str| program.saga.enums.iter().any(|it| it.name == name);
        match (expr, expr.path().as_deref()) {
            (Expr::Constant(value), _) => Code::constant(value),
            (_, Some(["saga", name])) => {
                let field = program.field(name)?;
                let kind = Kind::of(program, &program.data[field])?;
                let read = || format!("propertySet.get{}({})", kind.accessor(), quote(name));
                self.assigned.get(&field).cloned().unwrap_or_else(|| Some(Code::computed(read(), kind)))
            }
            (_, Some(["message", name])) => {
                let kind = Kind::of(program, self.event.fields.iter().find(|it| it.name == *name)?)?;
                let mut read = format!("transientVars.get({})", quote(name));
                if kind != Kind::Text {
                    read += &format!(".{}Value()", kind.accessor().to_lowercase());
                }
                Some(Code::computed(read, kind))
            }
            (_, Some([kind, member])) if is_enum(kind) => Code::constant(&(*member).into()),
            (Expr::Not(inner), _) => Some(Code::computed(format!("!({})", self.code(inner)?.text), Kind::Truth)),
            (Expr::Binary(op, sides), _) => binary(*op, &self.code(&sides[0])?, &self.code(&sides[1])?),
            (Expr::Choice(parts), _) => {
                let (test, then, otherwise) = (self.code(&parts[0])?, self.code(&parts[1])?, self.code(&parts[2])?);
                // BeanShell leaves each branch its own type.
                let kind = if otherwise.kind == Kind::Real { Kind::Real } else { then.kind };
                let text =
                    format!("({} ? {} : {})", test.text, then.widened(kind)?.text, otherwise.widened(kind)?.text);
                Some(Code::computed(text, kind))
            }
            _ => None,
        }
    }
}

/// `None` for what would throw in BeanShell, such as the order of two enums, which are texts here.
fn binary(op: Op, a: &Code, b: &Code) -> Option<Code> {
    use Kind::*;
    let plain = |op: Op, kind| Some(Code::computed(format!("({} {} {})", a.text, op.sign(), b.text), kind));
    match (op, a.kind, b.kind) {
        (Op::Equal | Op::NotEqual, ..) if a.text == "null" || b.text == "null" => plain(op, Truth),
        (Op::Equal | Op::NotEqual, Text, Text) => {
            let not = if op == Op::NotEqual { "!" } else { "" };
            let text = match (a.may_be_null, b.may_be_null) {
                (false, _) => format!("{not}{}.equals({})", a.text, b.text),
                (_, false) => format!("{not}{}.equals({})", b.text, a.text),
                _ => format!("{not}({0} == null ? {1} == null : {0}.equals({1}))", a.text, b.text),
            };
            Some(Code::computed(text, Truth))
        }
        (Op::Add, Text, _) | (Op::Add, _, Text) => {
            let text = format!("({} + {})", a.joinable()?, b.joinable()?);
            Some(Code { text, kind: Text, may_be_null: false })
        }
        // BeanShell has no `&` or `|` for booleans.
        (Op::And | Op::BitAnd, Truth, Truth) => plain(Op::And, Truth),
        (Op::Or | Op::BitOr, Truth, Truth) => plain(Op::Or, Truth),
        (Op::Equal | Op::NotEqual, Truth, Truth) => plain(op, Truth),
        (Op::IfNull | Op::And | Op::Or, ..) | (_, Text | Truth, _) | (.., Text | Truth) => None,
        (Op::Equal | Op::NotEqual | Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual, ..) => {
            plain(op, Truth)
        }
        (_, Whole, Whole) => plain(op, Whole),
        (Op::BitAnd | Op::BitOr, ..) => None,
        _ => plain(op, Real),
    }
}
