//! Symbolic evaluation of a saga's expressions.
//!
//! A field of a message from outside is a variable of the solver. Where a test of it can go either way, a script of
//! choices says which, and the delivery is run once for each script.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use serde_json::{Value as Json, json};

use super::uses::Uses;
use crate::saga::Field;
use crate::saga::engine::*;
use crate::saga::types::Sort;
use crate::script::csharp::{Expr, Op as Operator, Value, evaluate, truth};
use crate::solver::{self, Atom, Constant, Inequality, Linear, Presence, Store, Test, Var, whole};

mod operators;

const MARK: &str = "$symbolic";

/// The symbolic values of an instance and its messages, and the constraints on their variables.
#[derive(Clone, Default)]
pub struct Symbols {
    pub values: Vec<Linear>,
    pub store: Store,
}

impl Symbols {
    /// A JSON placeholder, which the engine stores and copies in place of the value.
    pub fn mark(&mut self, value: Linear) -> Json {
        self.values.push(value);
        json!({MARK: self.values.len() - 1})
    }

    pub fn marked(&self, value: &Json) -> Option<&Linear> {
        self.values.get(value.get(MARK)?.as_u64()? as usize)
    }
}

/// A field, or a member of one, of the message being delivered.
#[derive(Clone)]
pub struct Input {
    pub path: Vec<String>,
    pub var: Var,
    /// The variable's sort before any narrowing.
    pub sort: solver::Sort,
    pub presence: Presence,
    /// `None` if its type is not declared.
    pub field: Option<Field>,
}

/// The choices and assumptions of one run of a delivery.
#[derive(Clone, Default)]
pub struct Trace {
    pub choices: Vec<bool>,
    pub inputs: Vec<Input>,
    pub atoms: Vec<Atom>,
    pub answers: BTreeMap<String, bool>,
    pub has_skipped_condition: bool,
}

pub struct Symbolic<'a> {
    pub program: &'a Program,
    pub uses: &'a Uses,
    /// Whether to skip activities that have no effect.
    pub skips: bool,
    pub event: EventIndex,
    pub is_from_outside: bool,
    /// The first choices. Any more are `true`.
    pub script: &'a [bool],
    pub symbols: Symbols,
    pub trace: Trace,
}

#[derive(Clone)]
enum Term<'a> {
    Known(Json),
    /// With the declared sort of the field that it was read from.
    Var(Var, Sort<'a>),
    /// With whether it is of a type that has fractions.
    Number(Linear, bool),
    Length(Var),
    Unknown,
}

impl Evaluator for Symbolic<'_> {
    /// An answer is chosen for each part that cannot be evaluated.
    fn holds(&mut self, condition: &Expr, lookup: &Lookup<'_>, _trace: &mut Vec<TraceEvent>) -> Result<bool, Stop> {
        if let Some(holds) = self.test(condition, lookup) {
            return Ok(holds);
        }
        match condition {
            Expr::Not(inner) => Ok(!self.holds(inner, lookup, _trace)?),
            Expr::Binary(op @ (Operator::And | Operator::Or), sides) => {
                let left = self.holds(&sides[0], lookup, _trace)?;
                if left == (*op == Operator::Or) { Ok(left) } else { self.holds(&sides[1], lookup, _trace) }
            }
            _ => {
                let mut ask = |question: &Expr| self.test(question, lookup).or_else(|| Some(self.answer(question)));
                truth(condition, &concrete(lookup), &mut ask).map_err(Stop::Unanswered)
            }
        }
    }

    fn value(&mut self, expr: &Expr, lookup: &Lookup<'_>) -> Value {
        match self.term(expr, lookup) {
            Term::Known(value) => Some(value),
            Term::Var(var, _) => Some(self.symbols.mark(Linear::var(var))),
            Term::Number(number, _) => Some(self.symbols.mark(number)),
            Term::Length(_) | Term::Unknown => None,
        }
    }

    fn excludes(&mut self, _: &Expr, lookup: &Lookup<'_>) -> bool {
        let (parts, is_own) = (&self.uses.queries[self.event], !self.is_from_outside);
        let applies = |part: &&Expr| is_own || part.reads("message").is_empty();
        parts.iter().filter(applies).any(|part| self.test(part, lookup) == Some(false))
    }

    fn skips(&mut self, op: &Op) -> bool {
        let is_skipped = self.skips && !self.uses.must_run(op);
        self.trace.has_skipped_condition |= is_skipped && matches!(op.kind, OpKind::If { .. } | OpKind::Code { .. });
        is_skipped
    }
}

/// A lookup in which symbolic values are unknown.
fn concrete<'a>(lookup: &'a Lookup<'_>) -> impl Fn(&[&str]) -> Value + 'a {
    move |path| lookup(path).filter(|value| value.get(MARK).is_none())
}

impl<'a> Symbolic<'a> {
    fn choose(&mut self) -> bool {
        let choice = self.script.get(self.trace.choices.len()).copied().unwrap_or(true);
        self.trace.choices.push(choice);
        choice
    }

    fn answer(&mut self, question: &Expr) -> bool {
        let question = question.to_string();
        let answer = self.trace.answers.get(&question).copied().unwrap_or_else(|| self.choose());
        self.trace.answers.insert(question, answer);
        answer
    }

    /// Whether the atom holds in this run.
    fn decide(&mut self, atom: Atom) -> bool {
        if !self.symbols.store.allows(&atom) {
            return false;
        }
        let Some(negation) = atom.negated().filter(|negation| self.symbols.store.allows(negation)) else { return true };
        let holds = self.choose();
        self.assume(if holds { atom } else { negation });
        holds
    }

    fn assume(&mut self, atom: Atom) -> bool {
        let is_allowed = self.symbols.store.try_assume(&atom);
        if is_allowed {
            self.trace.atoms.push(atom);
        }
        is_allowed
    }

    fn is_null(&mut self, var: Var) -> bool {
        self.symbols.store.presence(var) == Presence::MayBeNull
            && self.decide(Atom::Test(var, Test::Is(Constant::Null), true))
    }

    /// Takes the variable to be of this sort, if its type is not declared.
    fn narrow(&mut self, var: Var, sort: solver::Sort) {
        if self.symbols.store.sort(var) == solver::Sort::Any {
            self.assume(Atom::Kind(var, sort, Presence::MayBeNull));
        }
    }

    /// Using a member of null throws, which is the sender's mistake unless the type allows null.
    fn is_missing(&mut self, var: Var, is_optional: bool) -> bool {
        match self.symbols.store.presence(var) {
            Presence::MayBeNull if !is_optional => !self.assume(Atom::Kind(var, solver::Sort::Any, Presence::Given)),
            _ => self.is_null(var),
        }
    }

    /// `None` if only the application can tell.
    fn test(&mut self, expr: &Expr, lookup: &Lookup<'_>) -> Option<bool> {
        let term = self.term(expr, lookup);
        if let Term::Var(var, Sort::Other) = term
            && !self.is_missing(var, false)
        {
            self.narrow(var, solver::Sort::Truth);
        }
        if let Term::Known(value) = self.chosen(term) { value.as_bool() } else { None }
    }

    /// Replaces a boolean or an enum variable by one of its values.
    fn chosen(&mut self, term: Term<'a>) -> Term<'a> {
        let Term::Var(var, sort) = term else { return term };
        if let Some(constant) = self.symbols.store.constant(var) {
            return Term::Known(json_of(constant));
        }
        let values: Vec<Constant> = match sort {
            Sort::Enum(members) => members.names().map(|(name, _)| Constant::Text(name.into())).collect(),
            _ if self.symbols.store.sort(var) == solver::Sort::Truth => [true, false].map(Constant::Truth).into(),
            _ => return term,
        };
        if self.is_null(var) {
            return Term::Known(Json::Null);
        }
        for (at, value) in values.iter().enumerate() {
            let atom = Atom::Test(var, Test::Is(value.clone()), true);
            if if at + 1 < values.len() { self.decide(atom) } else { self.assume(atom) } {
                return Term::Known(json_of(value));
            }
        }
        Term::Unknown
    }

    fn term(&mut self, expr: &Expr, lookup: &Lookup<'_>) -> Term<'a> {
        if let Some(value) = evaluate(expr, &concrete(lookup)) {
            return Term::Known(value);
        }
        match expr {
            Expr::Member(of, name) => match expr.path().as_deref() {
                Some(["message", path @ ..]) if self.is_from_outside => self.input(path),
                Some(path @ ["saga" | "message", _]) => self.stored(path, lookup),
                _ => {
                    let of = self.term(of, lookup);
                    self.member(of, name)
                }
            },
            Expr::Call(callee, arguments) => self.call(callee, arguments, lookup),
            Expr::Not(inner) => truth_term(self.test(inner, lookup).map(|holds| !holds)),
            Expr::Binary(op, sides) => self.binary(*op, sides, lookup),
            Expr::Choice(parts) => match self.test(&parts[0], lookup) {
                Some(holds) => self.term(&parts[if holds { 1 } else { 2 }], lookup),
                None => Term::Unknown,
            },
            Expr::Cast(to, inner) => self.cast(to, inner, lookup),
            Expr::Constant(_) | Expr::Name(_) | Expr::Other(_) => Term::Unknown,
        }
    }

    fn message_field(&self, name: &str) -> Option<&'a Field> {
        self.program.events[self.event].fields.iter().find(|field| field.name == name)
    }

    fn sort_of(&self, field: Option<&Field>) -> Sort<'a> {
        field.map_or(Sort::Other, |field| self.program.saga.sort(field))
    }

    /// A field of the instance, or of a message that the saga sent itself.
    fn stored(&mut self, path: &[&str], lookup: &Lookup<'_>) -> Term<'a> {
        let Some(value) = lookup(path).and_then(|value| self.symbols.marked(&value).cloned()) else {
            return Term::Unknown;
        };
        let sort = self.sort_of(match path[0] {
            "saga" => self.program.field(path[1]).map(|field| &self.program.data[field]),
            _ => self.message_field(path[1]),
        });
        let has_fractions = sort == Sort::Real || !value.is_whole(&|var| self.symbols.store.is_whole(var));
        value.as_var().map_or(Term::Number(value, has_fractions), |var| Term::Var(var, sort))
    }

    fn input(&mut self, path: &[&str]) -> Term<'a> {
        let event = &self.program.events[self.event];
        // A run leaves these out, so that its messages are all for the one instance.
        let mut ids = event.id.iter().chain(&event.select_id).flat_map(|id| id.reads("message"));
        let mut field = self.message_field(path[0]);
        let mut queried = event.query.iter().flat_map(|query| query.reads("message"));
        if ids.any(|id| path.starts_with(&id))
            || (self.sort_of(field) == Sort::Id && queried.any(|it| path.starts_with(&it)))
            || field.is_some_and(|field| field.computed.is_some())
        {
            return Term::Unknown;
        }
        let mut term = self.variable(&path[..1], field);
        for (depth, name) in path.iter().enumerate().skip(1) {
            term = match term {
                Term::Var(var, Sort::Other)
                    if self.symbols.store.sort(var) == solver::Sort::Any && !["HasValue", "Value"].contains(name) =>
                {
                    if self.is_missing(var, field.is_some_and(Field::is_optional)) {
                        return Term::Known(Json::Null);
                    }
                    let members = field.map(|it| self.program.saga.fields_of(it.kind.trim_end_matches('?')));
                    field = members.into_iter().flatten().find(|member| member.name == *name);
                    self.variable(&path[..=depth], field)
                }
                _ => self.member(term, name),
            };
        }
        term
    }

    fn variable(&mut self, path: &[&str], field: Option<&Field>) -> Term<'a> {
        let is_count = field.is_none() && matches!(path, [_, .., "Count" | "Length"]);
        let sort = if is_count { Sort::Whole } else { self.sort_of(field) };
        if let Some(known) = self.trace.inputs.iter().find(|input| input.path == path) {
            return Term::Var(known.var, sort);
        }
        let is_nullable = matches!(sort, Sort::Text | Sort::Other) || field.is_some_and(Field::is_optional);
        let solver_sort = match sort {
            Sort::Truth => solver::Sort::Truth,
            Sort::Whole => solver::Sort::Long,
            Sort::Real => solver::Sort::Double,
            Sort::Text | Sort::Id | Sort::Enum(_) => solver::Sort::Text,
            Sort::Other => solver::Sort::Any,
        };
        let presence = if is_nullable { Presence::MayBeNull } else { Presence::Given };
        let var = self.symbols.store.add(solver_sort, presence);
        let path = path.iter().map(|name| (*name).to_owned()).collect();
        self.trace.inputs.push(Input { path, var, sort: solver_sort, presence, field: field.cloned() });
        let is_unsigned = |it: &Field| matches!(it.kind.trim_end_matches('?'), "byte" | "ushort" | "uint" | "ulong");
        if (is_count || field.is_some_and(is_unsigned)) && !self.is_null(var) {
            self.assume(Atom::Linear(Inequality::at_least(&Linear::var(var), &Linear::constant(whole(0)))));
        }
        Term::Var(var, sort)
    }
}

fn truth_term<'a>(holds: Option<bool>) -> Term<'a> {
    holds.map_or(Term::Unknown, |holds| Term::Known(holds.into()))
}

pub fn json_of(constant: &Constant) -> Json {
    match constant {
        Constant::Null => Json::Null,
        Constant::Truth(truth) => (*truth).into(),
        Constant::Text(text) => (**text).into(),
    }
}

pub fn number_of(value: &Json) -> Option<solver::Number> {
    value.as_i64().map(whole).or_else(|| solver::decimal(value.as_f64()?))
}

/// The nearest number that a message can hold.
pub fn json_of_number(number: &solver::Number, has_fractions: bool) -> Value {
    if has_fractions || !number.is_integer() {
        number.to_f64().map(Json::from)
    } else {
        number.to_i64().map(Json::from)
    }
}
