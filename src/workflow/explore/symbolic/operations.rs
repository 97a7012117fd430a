//! A script's operations on symbolic operands.

use super::arithmetic::of_constant;
use super::{Path, Term, is};
use crate::base::message::message;
use crate::script::{Halt, Op, Operation, Value};
use crate::solver::{Atom, Constant, Presence, Sort, Test};

/// The values that `instanceof` tries for a variable that may still be anything.
const CLASSES: [Sort; 4] = [Sort::Text, Sort::Int, Sort::Double, Sort::Truth];

/// Calls `apply` with the same operation on other operands.
fn with_operands<R>(operation: Operation, change: &dyn Fn(&Value) -> Value, apply: impl FnOnce(Operation) -> R) -> R {
    let all = |values: &[Value]| values.iter().map(change).collect::<Vec<_>>();
    match operation {
        Operation::Truth(it) => apply(Operation::Truth(&change(it))),
        Operation::Not(it) => apply(Operation::Not(&change(it))),
        Operation::Binary(op, left, right) => apply(Operation::Binary(op, &change(left), &change(right))),
        Operation::Cast(class, it) => apply(Operation::Cast(class, &change(it))),
        Operation::InstanceOf(it, class) => apply(Operation::InstanceOf(&change(it), class)),
        Operation::Method(on, method, args) => apply(Operation::Method(&change(on), method, &all(args))),
        Operation::Static(class, method, args) => apply(Operation::Static(class, method, &all(args))),
        Operation::Store(kind, it) => apply(Operation::Cast(stored_class(kind), &change(it))),
        Operation::Pasted(it) => apply(Operation::Pasted(&change(it))),
        Operation::Template(pieces) => apply(Operation::Template(&all(pieces))),
    }
}

fn stored_class(kind: &str) -> &'static str {
    match kind {
        "String" | "Text" => "String",
        "Int" => "Integer",
        "Long" => "long",
        "Double" => "double",
        "Boolean" => "boolean",
        _ => "Object",
    }
}

fn sort_of(class: &str) -> Option<Sort> {
    Some(match class.trim_start_matches("java.lang.") {
        "String" => Sort::Text,
        "Boolean" | "boolean" => Sort::Truth,
        "Number" => Sort::Number,
        "Integer" | "int" | "short" | "byte" => Sort::Int,
        "Long" | "long" => Sort::Long,
        "Double" | "double" | "Float" | "float" => Sort::Double,
        _ => return None,
    })
}

impl Path {
    pub fn operate(&mut self, operation: Operation<'_>) -> Result<Value, Halt> {
        // An operand that has become known is still handled here if no concrete operation does the same.
        let is_ours = matches!(operation, Operation::Store(..) | Operation::Pasted(_) | Operation::Template(_));
        let known: Vec<(Value, Value)> = operands(operation).map(|it| (it.clone(), self.resolved(it))).collect();
        let resolved = |value: &Value| known.iter().find(|(it, _)| it == value).map_or(value, |(_, it)| it).clone();
        let value = if is_ours {
            self.apply_symbolically(operation)
        } else if known.iter().any(|(_, value)| *value == Value::Unknown) {
            Some(Value::Unknown)
        } else {
            with_operands(operation, &resolved, |it| it.is_symbolic().then(|| self.apply_symbolically(it)).flatten())
        };
        let is_misuse = |thrown: &mut Halt| matches!(thrown, Halt::Thrown { class, .. } if class == "EvalError");
        if let Some(misuse) = self.thrown.take_if(is_misuse) {
            return Err(misuse);
        }
        let result = self.thrown.take().map_or_else(|| value.map_or_else(|| self.apply_concretely(operation), Ok), Err);
        self.has_type_mismatch |= result.is_err();
        result
    }

    /// Runs the concrete operation, for operands that are all known by now or are of the wrong sorts.
    fn apply_concretely(&self, operation: Operation<'_>) -> Result<Value, Halt> {
        let is_known = operands(operation).all(|it| !self.resolved(it).is_symbolic());
        let has_null = operands(operation).any(|it| self.resolved(it) == Value::Null);
        match with_operands(operation, &|value| self.example(value), |it| it.apply()) {
            result if is_known => result,
            Err(halt) if has_null => Err(halt),
            Err(Halt::Thrown { class, message }) if ["EvalError", "ClassCastException"].contains(&class.as_str()) => {
                Err(Halt::Thrown { class, message })
            }
            _ => Ok(Value::Unknown),
        }
    }

    /// Some value of the same class.
    pub fn example(&self, value: &Value) -> Value {
        let sort = match self.term(&self.resolved(value)) {
            None => return self.resolved(value),
            Some(Term::Var(var)) => self.store.sort(var),
            Some(Term::Number(_, class)) => class,
            Some(Term::Test(_)) => Sort::Truth,
            Some(Term::Measured(..)) => Sort::Int,
            Some(Term::Joined(_) | Term::Cased(..) | Term::Trimmed(_)) => Sort::Text,
            Some(Term::Pasted(_)) => Sort::Any,
        };
        match sort {
            Sort::Truth => Value::Bool(true),
            Sort::Int | Sort::Number => Value::Int(1),
            Sort::Long => Value::Long(1),
            Sort::Double => Value::Double(1.0),
            _ if sort.is_text() => Value::text("1"),
            _ => Value::Unknown,
        }
    }

    /// `None` if an operand is not of a sort that the operation takes.
    fn apply_symbolically(&mut self, operation: Operation<'_>) -> Option<Value> {
        if self.pastes_a_name(operation) {
            self.thrown = Some(Halt::misuse(message!("eval-undefined", name = "…")));
            return None;
        }
        match operation {
            Operation::Truth(_) if self.is_looping() => Some(Value::Unknown),
            Operation::Truth(value) => self.truth(value).map(Value::Bool),
            Operation::Not(value) => self.is_truth(value, false, Presence::Given),
            Operation::Binary(op, left, right) => self.binary(op, left, right),
            Operation::Cast(class, value) => self.cast(class, value),
            Operation::InstanceOf(value, class) => {
                if let Some(var) = self.var(value) {
                    if self.decide(&is(var, Constant::Null)) {
                        return Some(Value::Bool(false));
                    }
                    let open: Vec<Sort> =
                        CLASSES.into_iter().filter(|it| self.store.sort(var).meet(*it).is_some()).collect();
                    let chosen = (!open.is_empty()).then(|| open[self.choose(open.len())]);
                    self.narrow(var, chosen.unwrap_or_default(), Presence::Given);
                }
                Operation::InstanceOf(&self.example(value), class).apply().ok()
            }
            Operation::Method(on, method, args) => self.method(on, method, args),
            Operation::Static(class, method, args) => {
                self.call_static(class.trim_start_matches("java.lang."), method, args)
            }
            Operation::Store(kind, value) => {
                let value = Some(self.resolved(value)).filter(Value::is_symbolic)?;
                let class = stored_class(kind);
                match (kind, self.var(&value)) {
                    ("Date", Some(var)) if self.narrow(var, Sort::Object, Presence::Given) => Some(Value::Unknown),
                    ("Int", _) => self.number(&value).and_then(|_| self.cast(class, &value)),
                    ("Long", _) => {
                        self.number(&value).filter(|it| self.make_whole(it)).and_then(|_| self.cast(class, &value))
                    }
                    ("Double", Some(var)) if self.narrow(var, Sort::Double, Presence::Given) => Some(value),
                    _ => self.cast(class, &value),
                }
            }
            Operation::Pasted(value) => Some(match self.term(value) {
                Some(Term::Var(var)) => self.value(Term::Pasted(var)),
                Some(Term::Joined(parts)) if parts.len() == 1 => {
                    self.apply_symbolically(Operation::Pasted(&parts[0]))?
                }
                Some(Term::Number(..) | Term::Test(_)) => value.clone(),
                _ => Value::Unknown,
            }),
            Operation::Template(pieces) => Some(self.joined(pieces, "")),
        }
    }

    /// Whether a `${…}` without quotes stands where a text is wanted. The script then has the text as a name.
    fn pastes_a_name(&mut self, operation: Operation<'_>) -> bool {
        let value = match operation {
            Operation::Store("String" | "Text", value) | Operation::Cast("String", value) => value,
            Operation::Method(on, _, [value]) if self.is_text(on) => value,
            Operation::Method(on, ..) => on,
            _ => return false,
        };
        let Some(Term::Pasted(var)) = self.term(value) else { return false };
        !self.store.sort(var).is_numeric() && self.narrow(var, Sort::Text, Presence::Filled)
    }

    /// Decides a boolean.
    pub fn truth(&mut self, value: &Value) -> Option<bool> {
        let test = self.is_truth(value, true, Presence::Given)?;
        match (self.term(&test), test) {
            (Some(Term::Test(atom)), _) => Some(self.decide(&atom)),
            (_, test) => Some(test == Value::Bool(true)),
        }
    }

    /// Whether a boolean is `wanted`, undecided as yet.
    fn is_truth(&mut self, value: &Value, wanted: bool, presence: Presence) -> Option<Value> {
        let atom = match (self.term(value), value) {
            (None, Value::Bool(truth)) => return Some(Value::Bool(*truth == wanted)),
            (Some(Term::Test(atom)), _) if wanted => atom,
            (Some(Term::Test(atom)), _) => atom.negated()?,
            (Some(Term::Pasted(var)), _) if self.store.sort(var).is_text() => {
                let truth =
                    ["true", "false"].into_iter().position(|it| self.decide(&is(var, Constant::Text(it.into()))));
                return Some(Value::Bool((truth? == 0) == wanted));
            }
            (Some(Term::Var(var) | Term::Pasted(var)), _) if self.narrow(var, Sort::Truth, presence) => {
                is(var, Constant::Truth(wanted))
            }
            _ => return None,
        };
        Some(self.value(Term::Test(atom)))
    }

    fn is_boolean(&self, value: &Value) -> bool {
        matches!(self.example(value), Value::Bool(_))
    }

    /// The engine reads a condition's value as true if its text starts with one of these letters.
    pub fn as_condition(&mut self, value: &Value) -> Value {
        let truth = match self.var(value) {
            Some(var) if self.store.sort(var).is_numeric() => None,
            Some(var) if self.store.sort(var).is_text() => {
                let starts = |letter: &str| Atom::Test(var, Test::StartsWith(letter.into()), true);
                let is_true = self.decide(&is(var, Constant::Text("true".into())));
                Some(is_true || ["t", "T", "y", "Y", "1"].into_iter().any(|it| self.decide(&starts(it))))
            }
            _ => self.is_truth(value, true, Presence::MayBeNull).and_then(|test| self.truth(&test)),
        };
        truth.map_or(Value::Unknown, Value::Bool)
    }

    fn binary(&mut self, op: Op, left: &Value, right: &Value) -> Option<Value> {
        let (own, other) = if left.is_symbolic() { (left, right) } else { (right, left) };
        let tests_equality = matches!(op, Op::Equal | Op::NotEqual);
        let is_logic = matches!(op, Op::And | Op::Or) || self.is_boolean(left) || self.is_boolean(right);
        let has_text = self.is_text(left) || self.is_text(right);
        let measured = [(left, right, op), (right, left, op.mirrored())].into_iter().find_map(|(text, bound, op)| {
            let Some(Term::Measured(text, measure)) = self.term(text).filter(|_| op.compares()) else { return None };
            Some((op, text, measure, of_constant(bound)?.0))
        });
        Some(match (op, other) {
            (Op::Add, _) if has_text => self.joined(&[left.clone(), right.clone()], "null"),
            (_, Value::Null) if tests_equality => match self.var(own) {
                Some(var) => self.value(Term::Test(Atom::Test(var, Test::Is(Constant::Null), op == Op::Equal))),
                None => Value::Bool(op == Op::NotEqual),
            },
            // `==` compares identity, which depends on where the texts came from and not on their contents.
            _ if tests_equality && has_text => {
                let some_text = |value: &Value| if value.is_symbolic() { Value::text("") } else { value.clone() };
                match self.var(left).is_some_and(|var| self.var(right) == Some(var)) {
                    true => Value::Bool(op == Op::Equal),
                    false => Operation::Binary(op, &some_text(left), &some_text(right)).apply().ok()?,
                }
            }
            (_, Value::Bool(truth)) if tests_equality => {
                self.is_truth(own, *truth == (op == Op::Equal), Presence::Given)?
            }
            (Op::And | Op::Or, Value::Bool(truth)) if *truth == (op == Op::And) => {
                self.is_truth(own, true, Presence::Given)?
            }
            _ if is_logic => {
                let (left, right) = (Value::Bool(self.truth(left)?), Value::Bool(self.truth(right)?));
                Operation::Binary(op, &left, &right).apply().ok()?
            }
            _ if let Some((op, text, measure, bound)) = measured => self.compare_measure(op, text, &measure, &bound),
            _ => {
                let (left, right) = (self.number(left), self.number(right));
                self.compute(op, left?, right?)
            }
        })
    }

    fn cast(&mut self, class: &str, value: &Value) -> Option<Value> {
        let Some(sort) = sort_of(class) else { return Some(value.clone()) };
        let is_primitive = class.starts_with(char::is_lowercase) && !class.contains('.');
        let presence = if is_primitive { Presence::Given } else { Presence::MayBeNull };
        match self.term(value)? {
            _ if is_primitive && sort.is_number() => self.converted(value, sort),
            Term::Var(var) => self.narrow(var, sort, presence).then(|| value.clone()),
            _ if sort == Sort::Truth => self.is_truth(value, true, presence),
            Term::Joined(_) | Term::Cased(..) | Term::Trimmed(_) => (sort == Sort::Text).then(|| value.clone()),
            _ => {
                let number = self.number(value)?;
                let class = number.1.meet(sort).filter(|class| !class.is_whole() || self.make_whole(&number))?;
                Some(self.of_number((number.0, class)))
            }
        }
    }

    /// Java's `equals`.
    fn equals(&mut self, left: &Value, right: &Value) -> Option<Value> {
        let (own, other) = if left.is_symbolic() { (left, right) } else { (right, left) };
        let is_equal = match (self.example(own), self.example(other)) {
            (_, Value::Null | Value::Object(_) | Value::Char(_)) => None,
            (Value::Bool(_) | Value::Unknown, Value::Bool(truth)) if !other.is_symbolic() => {
                self.is_truth(own, truth, Presence::MayBeNull)
            }
            (Value::Bool(_) | Value::Unknown, Value::Bool(_)) | (Value::Bool(_), Value::Unknown) => {
                self.binary(Op::Equal, own, other)
            }
            (Value::Text(_) | Value::Unknown, Value::Text(text) | Value::Literal(text)) if !other.is_symbolic() => {
                Some(self.has_text(own, &text))
            }
            (Value::Text(_) | Value::Unknown, Value::Text(_) | Value::Unknown) => Some(self.same_text(own, other)),
            (first, second) => {
                let class = sort_of(if second == Value::Unknown { first } else { second }.class_name());
                let mut boxed = |value: &Value| {
                    let number = self.number(value)?;
                    let class = class?.meet(number.1)?;
                    (!class.is_whole() || self.make_whole(&number)).then_some(number.0)
                };
                boxed(own).zip(boxed(other)).map(|(own, other)| self.compare(Op::Equal, &own, &other))
            }
        };
        Some(is_equal.unwrap_or(Value::Bool(false)))
    }

    fn method(&mut self, on: &Value, method: &str, args: &[Value]) -> Option<Value> {
        if *on == Value::Null || self.var(on).is_some_and(|var| !self.narrow(var, Sort::Any, Presence::Given)) {
            return None;
        }
        match (method, args) {
            ("equals", [other]) => self.equals(on, other),
            ("toString", []) => Some(self.joined(std::slice::from_ref(on), "null")),
            ("booleanValue", []) => self.is_truth(on, true, Presence::Given),
            ("intValue" | "longValue" | "doubleValue" | "floatValue", []) => {
                self.converted(on, sort_of(method.trim_end_matches("Value"))?)
            }
            ("compareTo", [other]) if !self.is_text(on) && !self.is_text(other) => {
                let (own, other) = (self.number(on)?.0, self.number(other)?.0);
                let mut holds = |op| {
                    let test = self.compare(op, &own, &other);
                    self.truth(&test) == Some(true)
                };
                Some(Value::Int(if holds(Op::Less) { -1 } else { holds(Op::Greater).into() }))
            }
            // Any other method may belong to an object that the application passes in.
            ("equalsIgnoreCase" | "startsWith" | "endsWith" | "contains" | "indexOf" | "isEmpty" | "length", _)
            | ("trim" | "toLowerCase" | "toUpperCase" | "concat" | "substring" | "charAt" | "compareTo", _) => {
                self.text_method(on, method, args)
            }
            _ => None,
        }
    }

    fn call_static(&mut self, class: &str, method: &str, args: &[Value]) -> Option<Value> {
        match (class, method, args) {
            ("Math", ..) => self.math(method, args),
            ("String", "valueOf" | "new", [_]) | (_, "toString", [_]) => Some(self.joined(args, "null")),
            ("Boolean", "valueOf" | "new", [value]) if self.is_boolean(value) => Some(value.clone()),
            ("Boolean", "parseBoolean" | "valueOf" | "new", [value]) => {
                Some(match self.text_var(value, Presence::MayBeNull) {
                    Some(var) => self.value(Term::Test(Atom::Test(var, Test::IsIgnoringCase("true".into()), true))),
                    None => self.has_text(value, &"true".into()),
                })
            }
            (_, "parseInt" | "parseLong" | "parseDouble" | "parseFloat" | "valueOf" | "new", [value]) => {
                let class = sort_of(class).filter(|class| class.is_number())?;
                self.parsed(value, if method.starts_with("parse") { Sort::Decimal } else { Sort::Figure }, class)
            }
            _ => Some(Value::Unknown),
        }
    }
}

fn operands(operation: Operation<'_>) -> impl Iterator<Item = &Value> {
    use Operation::*;
    let (first, rest): (Option<&Value>, &[Value]) = match operation {
        Truth(it) | Not(it) | Cast(_, it) | InstanceOf(it, _) | Store(_, it) | Pasted(it) => (Some(it), &[]),
        Binary(_, left, right) => (Some(left), std::slice::from_ref(right)),
        Method(on, _, args) => (Some(on), args),
        Static(_, _, args) | Template(args) => (None, args),
    };
    first.into_iter().chain(rest)
}

impl Op {
    /// The comparison that holds when the operands change sides.
    fn mirrored(self) -> Op {
        match self {
            Op::Less => Op::Greater,
            Op::Greater => Op::Less,
            Op::LessOrEqual => Op::GreaterOrEqual,
            Op::GreaterOrEqual => Op::LessOrEqual,
            other => other,
        }
    }
}
