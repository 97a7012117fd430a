//! Symbolic texts: people, statuses and typed input. They matter as equal or different, and by a few tests.

use std::rc::Rc;

use super::{Measure, Path, Term, Text, is};
use crate::script::{Op, Value};
use crate::solver::{Atom, Constant, Inequality, Linear, Presence, Sort, Test, Var, decimal};

impl Path {
    pub(super) fn is_text(&self, value: &Value) -> bool {
        match self.term(value) {
            Some(Term::Var(var)) => self.store.sort(var).is_text(),
            Some(term) => matches!(term, Term::Joined(_) | Term::Cased(..) | Term::Trimmed(_)),
            None => value.as_str().is_some(),
        }
    }

    /// The texts of the values, one after another. Nothing is decided, since most such texts are only shown.
    pub(super) fn joined(&mut self, values: &[Value], null: &str) -> Value {
        let mut parts: Vec<Value> = Vec::new();
        for value in values {
            let inner = if let Some(Term::Joined(inner)) = self.term(value) { inner } else { vec![value.clone()] };
            for part in inner.iter().map(|part| self.resolved(part)) {
                let text = if part == Value::Null { null.to_owned() } else { part.to_string() };
                match parts.last_mut() {
                    _ if part.is_symbolic() => parts.push(part),
                    Some(Value::Text(last)) => *last = format!("{last}{text}").into(),
                    _ if text.is_empty() => {}
                    _ => parts.push(Value::text(&text)),
                }
            }
        }
        match &parts[..] {
            [] => Value::text(""),
            [only] if self.is_text(only) => only.clone(),
            _ => self.value(Term::Joined(parts)),
        }
    }

    /// The value whose text this is.
    fn spelled(&self, value: &Value) -> Option<Value> {
        match self.term(value)? {
            Term::Joined(parts) if parts.len() == 1 => Some(self.resolved(&parts[0])),
            _ => None,
        }
    }

    /// The number that a text is already known to spell.
    fn spelled_number(&mut self, value: &Value) -> Option<Linear> {
        let inner = self.spelled(value).unwrap_or_else(|| value.clone());
        match self.term(&inner)? {
            Term::Var(var) | Term::Pasted(var) if self.store.sort(var).is_numeric() => {
                self.narrow(var, Sort::Any, Presence::Given).then(|| Linear::var(var))
            }
            Term::Number(linear, _) => Some(linear),
            _ => None,
        }
    }

    /// A variable that holds this text.
    pub(super) fn text_var(&mut self, value: &Value, presence: Presence) -> Option<Var> {
        if let Some(linear) = self.spelled(value).and_then(|_| self.spelled_number(value)) {
            let is_whole = self.make_whole(&(linear.clone(), Sort::Number));
            let var = self.store.add(if is_whole { Sort::Digits } else { Sort::Decimal }, Presence::Filled);
            self.equate(var, &linear);
            return Some(var);
        }
        // Where a trimmed text is kept, parsed or compared with another variable, it is taken to have had no blanks.
        let var = match self.term(&self.spelled(value).unwrap_or_else(|| value.clone()))? {
            Term::Var(var) | Term::Trimmed(var) => var,
            _ => return None,
        };
        self.narrow(var, Sort::Text, presence).then_some(var)
    }

    fn text(&mut self, value: &Value, presence: Presence) -> Option<Text> {
        let is_trimmed = matches!(self.term(value), Some(Term::Trimmed(_)));
        Some(Text { var: self.text_var(value, presence)?, is_trimmed })
    }

    pub(super) fn equate(&mut self, var: Var, linear: &Linear) {
        for bound in Inequality::equal(&Linear::var(var), linear) {
            self.store.assume(&Atom::Linear(bound));
        }
    }

    /// `Integer.parseInt` and its like. A variable that is passed directly is narrowed to `sort`.
    pub(super) fn parsed(&mut self, value: &Value, sort: Sort, class: Sort) -> Option<Value> {
        let (inner, sort) = self.spelled(value).map_or((value.clone(), sort), |inner| (inner, Sort::Figure));
        let linear = match self.term(&inner)? {
            Term::Var(var) | Term::Pasted(var) | Term::Trimmed(var) => {
                self.narrow(var, sort, Presence::Given).then(|| Linear::var(var))?
            }
            Term::Number(linear, _) => linear,
            _ => return None,
        };
        (!class.is_whole() || self.make_whole(&(linear.clone(), Sort::Number))).then(|| self.of_number((linear, class)))
    }

    /// Whether a symbolic text is this one.
    pub(super) fn has_text(&mut self, value: &Value, text: &Rc<str>) -> Value {
        let figure =
            text.parse().ok().filter(|it: &f64| [format!("{it}"), format!("{it:?}")].contains(&text.to_string()));
        if let Some(linear) = self.spelled_number(value) {
            let number = figure.and_then(decimal).map(Linear::constant);
            return number.map_or(Value::Bool(false), |number| self.compare(Op::Equal, &linear, &number));
        }
        match self.term(value) {
            Some(Term::Var(var) | Term::Pasted(var)) if self.store.sort(var) != Sort::Truth => {
                self.value(Term::Test(is(var, Constant::Text(text.clone()))))
            }
            Some(Term::Trimmed(var)) => {
                self.value(Term::Test(Text { var, is_trimmed: true }.passes(Test::Is(Constant::Text(text.clone())))))
            }
            Some(Term::Cased(own, is_upper)) => {
                let is_in_case = **text == if is_upper { text.to_uppercase() } else { text.to_lowercase() };
                Value::Bool(is_in_case && self.decide(&own.passes(Test::IsIgnoringCase(text.clone()))))
            }
            Some(Term::Joined(parts)) => {
                let [start, end] =
                    [parts.first(), parts.last()].map(|it| it.and_then(Value::as_str).unwrap_or_default());
                let Some(middle) = text.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else {
                    return Value::Bool(false);
                };
                match parts.iter().filter(|part| part.is_symbolic()).collect::<Vec<_>>()[..] {
                    [only] => self.has_text(&self.resolved(only), &middle.into()),
                    _ => Value::Unknown,
                }
            }
            Some(Term::Var(_) | Term::Pasted(_) | Term::Test(_)) => {
                self.truth(value).map_or(Value::Unknown, |truth| Value::Bool(truth.to_string() == **text))
            }
            Some(_) => Value::Unknown,
            None => Value::Bool(value.to_string() == **text),
        }
    }

    /// Whether two symbolic texts are equal.
    pub(super) fn same_text(&mut self, a: &Value, b: &Value) -> Value {
        let (linear, other) = match (self.spelled_number(a), self.spelled_number(b)) {
            (Some(a), Some(b)) => return self.compare(Op::Equal, &a, &b),
            (Some(linear), None) => (linear, b),
            (None, Some(linear)) => (linear, a),
            (None, None) => {
                let vars = self.text_var(a, Presence::MayBeNull).zip(self.text_var(b, Presence::MayBeNull));
                return vars.map_or(Value::Unknown, |(a, b)| self.value(Term::Test(Atom::Same(a, b, true))));
            }
        };
        let Some(var) = self.text_var(other, Presence::MayBeNull) else { return Value::Unknown };
        // A caller who is not the owner need not have a number for a name.
        if var >= self.base && self.store.sort(var) == Sort::Text && self.choose(2) == 1 {
            self.narrow(var, Sort::Words, Presence::MayBeNull);
        }
        if self.narrow(var, Sort::Digits, Presence::Given) {
            self.compare(Op::Equal, &Linear::var(var), &linear)
        } else {
            Value::Bool(false)
        }
    }

    /// A method of `String`. `None` if the receiver is no text.
    pub(super) fn text_method(&mut self, on: &Value, method: &str, args: &[Value]) -> Option<Value> {
        let arg: Option<Rc<str>> = args.first().and_then(Value::as_str).map(Rc::from);
        let test = match (method, args, arg) {
            ("concat", [other], _) => return Some(self.joined(&[on.clone(), other.clone()], "null")),
            ("compareTo", [other], arg) => {
                let (own, bound) = if arg.is_some() { (on, other) } else { (other, on) };
                let (own, bound) = (self.text(own, Presence::Given)?, bound.as_str()?);
                let order = Term::Measured(own, Measure::Order(bound.into(), arg.is_some()));
                return Some(if self.store.sort(own.var).is_numeric() { Value::Unknown } else { self.value(order) });
            }
            ("equalsIgnoreCase", [other], None) => {
                let text = on.as_str()?.into();
                let other = self.text(other, Presence::MayBeNull)?;
                return Some(self.value(Term::Test(other.passes(Test::IsIgnoringCase(text)))));
            }
            ("equalsIgnoreCase", [_], Some(text)) => Some(Test::IsIgnoringCase(text)),
            ("startsWith", [_], Some(part)) => Some(Test::StartsWith(part)),
            ("endsWith", [_], Some(part)) => Some(Test::EndsWith(part)),
            ("contains" | "indexOf", [_], Some(part)) => Some(Test::Contains(part)),
            ("isEmpty", [], _) => Some(Test::Is(Constant::Text("".into()))),
            _ => None,
        };
        let own @ Text { var, .. } = self.text(on, Presence::Given)?;
        let term = match (method, args, test) {
            ("isEmpty", ..) if self.store.sort(var).is_numeric() => return Some(Value::Bool(false)),
            ("trim", [], _) if self.store.sort(var).is_numeric() => Term::Var(var),
            ("trim", [], _) => Term::Trimmed(var),
            _ if self.store.sort(var).is_numeric() => return Some(Value::Unknown),
            ("indexOf", _, Some(Test::Contains(part))) => Term::Measured(own, Measure::IndexOf(part)),
            (.., Some(test)) => Term::Test(own.passes(test)),
            ("length", [], _) => Term::Measured(own, Measure::Length),
            ("toUpperCase" | "toLowerCase", [], _) => Term::Cased(own, method == "toUpperCase"),
            _ => return Some(Value::Unknown),
        };
        Some(self.value(term))
    }

    /// The value as an owner: a text that is not empty, null, or unknown.
    pub fn owner(&mut self, value: &Value) -> Value {
        let mut text = self.joined(std::slice::from_ref(value), "");
        // In a name such as `head-${unit}`, one value stands for all that nothing else looks at.
        if let Some(Term::Joined(parts)) = self.term(&text).filter(|_| self.spelled(&text).is_none()) {
            for part in &parts {
                self.fix_if_free(part);
            }
            text = self.joined(&parts, "");
        }
        match self.text_var(&text, Presence::Filled) {
            Some(var) => self.value(Term::Var(var)),
            None if self.resolved(value).is_symbolic() && text.is_symbolic() => Value::Unknown,
            None if text.is_symbolic() => self.resolved(value),
            None => text,
        }
    }

    /// The one of `texts` that the value spells, `Value::Null` for none of them, or unknown.
    pub fn one_of(&mut self, value: &Value, texts: &[Rc<str>]) -> Value {
        for text in texts {
            let is_it = self.has_text(&self.resolved(value), text);
            match self.truth(&is_it) {
                Some(true) => return Value::Text(text.clone()),
                Some(false) => {}
                None => return Value::Unknown,
            }
        }
        Value::Null
    }
}
