//! A saga's expressions as BeanShell: message fields are inputs, and saga data is case data.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::saga::Field;
use crate::saga::engine::{EventCode, FieldIndex, Program};
use crate::saga::types::Sort;
use crate::script::csharp::{Expr, Op};
use crate::script::quote;

#[derive(Clone)]
pub struct Code {
    pub text: String,
    is_text: bool,
    is_constant: bool,
}

pub struct Translator<'a> {
    pub program: &'a Program,
    pub event: &'a EventCode,
    /// What has been assigned so far, in terms of the data before the event.
    pub assigned: BTreeMap<FieldIndex, Option<Code>>,
}

/// The `Int` in `propertySet.getInt`. Nothing for what a property set cannot hold as it is.
pub fn accessor(program: &Program, field: &Field) -> Option<&'static str> {
    match program.saga.sort(field) {
        Sort::Text | Sort::Enum(_) => Some("String"),
        _ if field.is_optional() => None,
        Sort::Truth => Some("Boolean"),
        Sort::Whole => Some("Long"),
        Sort::Real => Some("Double"),
        Sort::Id | Sort::Other => None,
    }
}

impl Translator<'_> {
    pub fn code(&self, expr: &Expr) -> Option<Code> {
        let (program, saga) = (self.program, &*self.program.saga);
        let computed = |text, is_text| Some(Code { text, is_text, is_constant: false });
        match (expr, expr.path().as_deref()) {
            (Expr::Constant(Json::String(text)), _) => {
                Some(Code { text: quote(text), is_text: true, is_constant: true })
            }
            (Expr::Constant(value), _) => Some(Code { text: value.to_string(), is_text: false, is_constant: true }),
            (_, Some(["saga", name])) => {
                let field = program.field(name)?;
                let kind = accessor(program, &program.data[field])?;
                self.assigned
                    .get(&field)
                    .cloned()
                    .unwrap_or_else(|| computed(format!("propertySet.get{kind}({})", quote(name)), kind == "String"))
            }
            (_, Some(["message", name])) => {
                let (kind, input) = (
                    accessor(program, self.event.fields.iter().find(|it| it.name == *name)?)?,
                    format!("transientVars.get({})", quote(name)),
                );
                computed(if kind == "Double" { format!("(1.0 * {input})") } else { input }, kind == "String")
            }
            (_, Some([kind, member])) if saga.enums.iter().any(|it| it.name == *kind) => {
                self.code(&Expr::Constant((*member).into()))
            }
            (Expr::Not(inner), _) => computed(format!("!({})", self.code(inner)?.text), false),
            (Expr::Binary(op, sides), _) => {
                let (a, b) = (self.code(&sides[0])?, self.code(&sides[1])?);
                let not = if *op == Op::NotEqual { "!" } else { "" };
                let text = match op {
                    Op::IfNull => return None,
                    Op::Equal | Op::NotEqual if a.is_text && b.is_text => match (a.is_constant, b.is_constant) {
                        (true, _) => format!("{not}{}.equals({})", a.text, b.text),
                        (_, true) => format!("{not}{}.equals({})", b.text, a.text),
                        _ => format!("{not}({0} == null ? {1} == null : {0}.equals({1}))", a.text, b.text),
                    },
                    _ => format!("({} {} {})", a.text, op.sign(), b.text),
                };
                computed(text, *op == Op::Add && (a.is_text || b.is_text))
            }
            (Expr::Choice(parts), _) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| self.code(part));
                computed(format!("({} ? {} : {})", test?.text, then.as_ref()?.text, otherwise?.text), then?.is_text)
            }
            _ => None,
        }
    }
}
