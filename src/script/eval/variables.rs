//! Scopes, and the conversions of casts, declarations and assignments.

use super::*;
use crate::script::classes::{PRIMITIVES, primitive_of};

pub(super) struct Variable<'s> {
    name: &'s str,
    /// `None` for a loose variable, which is made by assigning to it and outlives its block.
    class: Option<&'s str>,
    depth: usize,
    operand: Operand<'s>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Conversion {
    Cast,
    Declaration,
    Assignment,
}

impl<'s> Evaluator<'s, '_> {
    pub(super) fn in_block<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let outcome = run(self);
        self.depth -= 1;
        let depth = self.depth;
        self.variables.retain(|variable| variable.depth <= depth);
        outcome
    }

    pub(super) fn variable(&mut self, name: &'s str) -> Operand<'s> {
        if let Some(variable) = self.variables.iter().rfind(|variable| variable.name == name) {
            return variable.operand.clone();
        }
        match self.host.global(name) {
            Some(value) => Operand::primitive(value),
            // BeanShell's own objects, and a word with an ASCII letter written as an escape.
            None if matches!(name, "this" | "super" | "global" | "bsh") || name.contains("\\u00") => Operand::unknown(),
            None => Operand::new(Value::Null, Form::Undefined(name)),
        }
    }

    pub(super) fn declare(&mut self, name: &'s str, class: &'s str, value: Option<Operand<'s>>) -> Result<(), Halt> {
        let operand = match value {
            Some(value) => self.convert(value, class, Conversion::Declaration)?,
            None => Operand { is_float: class == "float", ..Operand::primitive(library::zero_of(class)) },
        };
        let depth = self.depth;
        if let Some(at) = self.variables.iter().position(|variable| variable.name == name && variable.depth == depth) {
            match self.variables.remove(at).class {
                Some(old) if old == class => {}
                Some(old) => return Err(Halt::misuse(message!("eval-redeclared", name = name, class = old))),
                None => return Err(Halt::Undecidable),
            }
        }
        self.variables.push(Variable { name, class: Some(class), depth, operand });
        Ok(())
    }

    pub(super) fn declare_caught(&mut self, name: &'s str) {
        self.variables.push(Variable { name, class: None, depth: self.depth, operand: Operand::unknown() });
    }

    pub(super) fn store(&mut self, name: &'s str, mut operand: Operand<'s>) -> Evaluated<'s> {
        let Some(at) = self.variables.iter().rposition(|variable| variable.name == name) else {
            self.variables.push(Variable { name, class: None, depth: 0, operand: operand.clone() });
            return Ok(operand);
        };
        if let Some(class) = self.variables[at].class {
            operand = self.convert(operand, class, Conversion::Assignment)?;
        }
        self.variables[at].operand = operand.clone();
        Ok(operand)
    }

    pub(super) fn convert(&mut self, from: Operand<'s>, class: &str, how: Conversion) -> Evaluated<'s> {
        if from.value == Value::Unknown {
            return Ok(from);
        }
        let target = cast_target(&from, class, how)?;
        let value = self.apply(Operation::Cast(target, &from.value)).map_err(|halt| match (halt, how) {
            (Halt::Thrown { message, .. }, Conversion::Declaration) => {
                Halt::thrown(exceptions::MAYBE_CATCHABLE, message)
            }
            (Halt::Thrown { message, .. }, Conversion::Assignment) => Halt::misuse(message),
            (halt, _) => halt,
        })?;
        let form = match class {
            _ if PRIMITIVES.contains(&class) => Form::Primitive,
            "String" => Form::Text,
            _ => Form::Object,
        };
        let is_float = target == "float" || (from.is_float && form == Form::Object && target != "double");
        Ok(Operand { is_float, ..Operand::new(value, form) })
    }
}

/// The class to cast to, where both versions of BeanShell convert at all.
fn cast_target<'c>(from: &Operand<'_>, class: &'c str, how: Conversion) -> Result<&'c str, Halt> {
    let is_primitive = PRIMITIVES.contains(&class);
    let unboxed = primitive_of(class);
    let change = width_of(from).zip(width(unboxed.unwrap_or(class))).map(|(from, to)| to.cmp(&from));
    let (widens, narrows) = (change.is_some_and(|it| it.is_gt()), change.is_some_and(|it| it.is_lt()));
    let may_be_scalar = from.is_scalar() || from.value.is_symbolic();
    let is_small = matches!(class, "byte" | "short" | "char");
    match (how, from.form) {
        // BeanShell 1.2b7 neither boxes nor unboxes in a cast.
        (Conversion::Cast, Form::Object) if is_primitive && may_be_scalar => Err(Halt::Undecidable),
        (Conversion::Cast, Form::Primitive) if unboxed.is_some() => Err(Halt::Undecidable),
        (_, Form::Primitive) if matches!(class, "Object" | "Number") => Err(Halt::Undecidable),
        (Conversion::Cast, _) => Ok(class),
        (Conversion::Declaration, Form::Primitive) if is_small && fits(&from.value, class) => Ok(class),
        _ if is_small && from.is_scalar() && !matches!((&from.value, class), (Value::Char(_), "char")) => {
            Err(Halt::Undecidable)
        }
        (Conversion::Assignment, _) if is_primitive && narrows => {
            Err(Halt::misuse(message!("eval-wrong-class", value = from.value.shown(), class = class)))
        }
        // BeanShell 2.0b4 narrows in a declaration, and only 1.2b7 widens a boxed number to another box.
        _ if narrows && (is_primitive || from.form == Form::Primitive) => Err(Halt::Undecidable),
        (_, Form::Object) if widens && !is_primitive => Err(Halt::Undecidable),
        (_, Form::Primitive) if from.is_scalar() => Ok(unboxed.unwrap_or(class)),
        _ => Ok(class),
    }
}

fn width(class: &str) -> Option<usize> {
    ["char", "int", "long", "float", "double"].iter().position(|known| *known == class)
}

fn width_of(operand: &Operand<'_>) -> Option<usize> {
    width(if operand.is_float { "float" } else { primitive_of(operand.value.class_name())? })
}

fn fits(value: &Value, class: &str) -> bool {
    matches!(value, Value::Int(_))
        && library::cast(class, value.clone()).is_ok_and(|cast| cast.as_integer() == value.as_integer())
}
