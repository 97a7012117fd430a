//! C#'s operators and well-known methods on symbolic values. A result that the solver cannot express is unknown.

use num_traits::{Signed, Zero};
use serde_json::Value as Json;

use super::{Symbolic, Term, json_of_number, number_of, truth_term};
use crate::saga::engine::Lookup;
use crate::saga::types::Sort;
use crate::script::csharp::{Expr, Op, evaluate};
use crate::solver::{self, Atom, Constant, Inequality, Linear, Test, Var, whole};

/// The value of an expression that has only constants in it.
fn folded<'a>(expr: &Expr) -> Term<'a> {
    evaluate(expr, &|_| None).map_or(Term::Unknown, Term::Known)
}

fn number<'a>(value: Linear, has_fractions: bool) -> Term<'a> {
    let known = value.as_constant().and_then(|constant| json_of_number(constant, has_fractions));
    known.map_or(Term::Number(value, has_fractions), Term::Known)
}

impl<'a> Symbolic<'a> {
    pub(super) fn member(&mut self, of: Term<'a>, name: &str) -> Term<'a> {
        match (of, name) {
            (Term::Known(value), _) => folded(&Expr::Constant(value).member(name)),
            (Term::Var(var, _), "HasValue") => Term::Known((!self.is_null(var)).into()),
            (Term::Number(..), "HasValue") => Term::Known(true.into()),
            (of @ (Term::Var(..) | Term::Number(..)), "Value") => of,
            (Term::Var(var, Sort::Text), "Length") if self.is_missing(var, false) => Term::Known(Json::Null),
            (Term::Var(var, Sort::Text), "Length") => Term::Length(var),
            _ => Term::Unknown,
        }
    }

    pub(super) fn cast(&mut self, to: &str, inner: &Expr, lookup: &Lookup<'_>) -> Term<'a> {
        let (inner, is_whole) = (self.term(inner, lookup), matches!(to, "int" | "long" | "short"));
        match self.chosen(inner) {
            Term::Known(value) => folded(&Expr::Cast(to.to_owned(), Box::new(Expr::Constant(value)))),
            inner if is_whole || matches!(to, "decimal" | "double" | "float") => match self.linear(&inner) {
                Some((value, _)) if is_whole => number(self.truncated(&value), false),
                Some((value, _)) => number(value, true),
                None => Term::Unknown,
            },
            _ => Term::Unknown,
        }
    }

    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr], lookup: &Lookup<'_>) -> Term<'a> {
        let Expr::Member(on, method) = callee else { return Term::Unknown };
        let is_static = |class: &str| matches!(&**on, Expr::Name(name) if name.eq_ignore_ascii_case(class));
        let operands = |left: &Expr, right: &Expr| [left.clone(), right.clone()];
        match (method.as_str(), arguments) {
            ("FromResult", [result]) => self.term(result, lookup),
            ("Equals", [left, right]) if is_static("string") => self.binary(Op::Equal, &operands(left, right), lookup),
            ("Equals", [other]) => self.binary(Op::Equal, &operands(on, other), lookup),
            ("Min" | "Max", [left, right]) if is_static("Math") => {
                match self.binary(Op::Less, &operands(left, right), lookup) {
                    Term::Known(is_less) => self.term(if is_less == (method == "Min") { left } else { right }, lookup),
                    _ => Term::Unknown,
                }
            }
            ("IsNullOrEmpty" | "IsNullOrWhiteSpace", [text]) => match self.term(text, lookup) {
                Term::Known(text) => folded(&Expr::Call(Box::new(callee.clone()), vec![Expr::Constant(text)])),
                Term::Var(var, _) => {
                    self.narrow(var, solver::Sort::Text);
                    // One space stands for all texts that have only white space.
                    let blanks: &[&str] = if method == "IsNullOrEmpty" { &[""] } else { &["", " "] };
                    let is = |text: &&str| Atom::Test(var, Test::Is(Constant::Text((*text).into())), true);
                    Term::Known((self.is_null(var) || blanks.iter().any(|text| self.decide(is(text)))).into())
                }
                _ => Term::Unknown,
            },
            ("Contains" | "StartsWith" | "EndsWith" | "ToString", _) => {
                let mut terms = Vec::new();
                for expr in [&**on].into_iter().chain(arguments) {
                    let term = self.term(expr, lookup);
                    terms.push(self.chosen(term));
                }
                self.text_method(method, &terms)
            }
            _ => Term::Unknown,
        }
    }

    /// The first term is the receiver.
    fn text_method(&mut self, method: &str, terms: &[Term<'a>]) -> Term<'a> {
        if let [Term::Var(var, Sort::Text), Term::Known(Json::String(part))] = terms {
            let test = match method {
                "Contains" => Test::Contains(part.as_str().into()),
                "StartsWith" => Test::StartsWith(part.as_str().into()),
                "EndsWith" => Test::EndsWith(part.as_str().into()),
                _ => return Term::Unknown,
            };
            return truth_term((!self.is_missing(*var, false)).then(|| self.decide(Atom::Test(*var, test, true))));
        }
        let constant =
            |term: &Term<'_>| if let Term::Known(it) = term { Some(Expr::Constant(it.clone())) } else { None };
        match terms.iter().map(constant).collect::<Option<Vec<Expr>>>().as_deref() {
            Some([on, arguments @ ..]) => folded(&Expr::Call(Box::new(on.clone().member(method)), arguments.to_vec())),
            _ => Term::Unknown,
        }
    }

    pub(super) fn binary(&mut self, op: Op, [left, right]: &[Expr; 2], lookup: &Lookup<'_>) -> Term<'a> {
        if matches!(op, Op::And | Op::Or) {
            let (deciding, left) = (Some(op == Op::Or), self.test(left, lookup));
            let right = if left == deciding { left } else { self.test(right, lookup) };
            return truth_term(if right == deciding { right } else { left.and(right) });
        }
        let left = self.term(left, lookup);
        if op == Op::IfNull {
            return match left {
                Term::Known(Json::Null) => self.term(right, lookup),
                Term::Var(var, _) if self.is_null(var) => self.term(right, lookup),
                _ => left,
            };
        }
        let right = self.term(right, lookup);
        if matches!(left, Term::Unknown) || matches!(right, Term::Unknown) {
            return Term::Unknown;
        }
        self.take_sort_from(&left, &right);
        self.take_sort_from(&right, &left);
        let is_null = |side: &Term<'_>| matches!(side, Term::Known(Json::Null));
        match [left, right].map(|side| self.operand(side)) {
            [Term::Known(left), Term::Known(right)] => folded(&op.on(Expr::Constant(left), Expr::Constant(right))),
            [Term::Length(var), Term::Known(bound)] => truth_term(self.compare_length(op, var, &bound)),
            [Term::Known(bound), Term::Length(var)] => truth_term(self.compare_length(mirrored(op), var, &bound)),
            [left, right] => match (self.linear(&left), self.linear(&right)) {
                (Some(left), Some(right)) => self.arithmetic(op, left.0, right.0, left.1 || right.1),
                (Some(_), None) | (None, Some(_)) if is_null(&left) || is_null(&right) => {
                    // Any number gives the same beside null.
                    folded(&op.on(Expr::Constant(0.into()), Expr::Constant(Json::Null)))
                }
                _ if matches!(op, Op::Equal | Op::NotEqual) => {
                    truth_term(self.are_same(&left, &right).map(|same| same == (op == Op::Equal)))
                }
                _ => Term::Unknown,
            },
        }
    }

    /// A value whose type is not declared is of the kind that it is compared with. A number may have fractions.
    fn take_sort_from(&mut self, term: &Term<'a>, other: &Term<'a>) {
        let Term::Var(var, Sort::Other) = *term else { return };
        let sort = match other {
            Term::Known(Json::Bool(_)) => solver::Sort::Truth,
            Term::Known(Json::String(_)) => solver::Sort::Text,
            Term::Known(Json::Number(_)) | Term::Number(..) => solver::Sort::Double,
            Term::Var(other, _) if self.symbols.store.sort(*other).is_number() => solver::Sort::Double,
            Term::Var(other, Sort::Text | Sort::Truth) => self.symbols.store.sort(*other),
            _ => return,
        };
        if self.symbols.store.sort(var) == solver::Sort::Any && !self.is_missing(var, false) {
            self.narrow(var, sort);
        }
    }

    /// Makes the term concrete if it is a boolean, an enum or a null number.
    fn operand(&mut self, term: Term<'a>) -> Term<'a> {
        match term {
            Term::Var(it, _) if self.symbols.store.sort(it).is_number() && self.is_null(it) => Term::Known(Json::Null),
            _ => self.chosen(term),
        }
    }

    /// The term as a number, and whether its type has fractions.
    fn linear(&mut self, term: &Term<'a>) -> Option<(Linear, bool)> {
        match term {
            Term::Known(value) => Some((Linear::constant(number_of(value)?), value.is_f64())),
            Term::Var(var, sort) if self.symbols.store.sort(*var).is_number() && !self.is_null(*var) => {
                Some((Linear::var(*var), *sort == Sort::Real || !self.symbols.store.is_whole(*var)))
            }
            Term::Number(value, has_fractions) => Some((value.clone(), *has_fractions)),
            _ => None,
        }
    }

    fn are_same(&mut self, left: &Term<'a>, right: &Term<'a>) -> Option<bool> {
        let is_text = |var: &Var| self.symbols.store.sort(*var).is_text();
        let atom = match (left, right) {
            (Term::Var(one, _), Term::Var(other, _)) if is_text(one) && is_text(other) => {
                Atom::Same(*one, *other, true)
            }
            (Term::Var(var, _), Term::Known(value)) | (Term::Known(value), Term::Var(var, _)) => match value {
                Json::Null => return Some(self.is_null(*var)),
                Json::String(text) => Atom::Test(*var, Test::Is(Constant::Text(text.as_str().into())), true),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.decide(atom))
    }

    fn compare_length(&mut self, op: Op, var: Var, bound: &Json) -> Option<bool> {
        let bound = bound.as_i64()?;
        compared(op, |is_strict| {
            let exceeded = usize::try_from(bound.saturating_sub(i64::from(!is_strict)));
            exceeded.map_or(true, |length| self.decide(Atom::Test(var, Test::LongerThan(length), true)))
        })
    }

    fn arithmetic(&mut self, op: Op, left: Linear, right: Linear, has_fractions: bool) -> Term<'a> {
        let value = match (op, left.as_constant(), right.as_constant()) {
            (Op::Add, ..) => left.plus(&right),
            (Op::Subtract, ..) => left.minus(&right),
            (Op::Multiply, Some(scale), _) => right.times(scale),
            (Op::Multiply, _, Some(scale)) => left.times(scale),
            (Op::Divide, _, Some(divisor)) if !divisor.is_zero() && has_fractions => left.times(&divisor.recip()),
            (Op::Divide, _, Some(divisor)) if !divisor.is_zero() => self.truncated(&left.times(&divisor.recip())),
            (Op::Remainder, _, Some(divisor)) if !divisor.is_zero() => {
                let multiple = self.truncated(&left.times(&divisor.abs().recip())).times(&divisor.abs());
                left.minus(&multiple)
            }
            _ => {
                let left = left.minus(&right);
                let exceeds = |is_strict| self.decide(Atom::Linear(Inequality { left: left.clone(), is_strict }));
                return truth_term(compared(op, exceeds));
            }
        };
        number(value, has_fractions)
    }

    /// Rounded towards zero.
    fn truncated(&mut self, value: &Linear) -> Linear {
        if value.is_whole(&|var| self.symbols.store.is_whole(var)) {
            return value.clone();
        }
        let is_positive = self.decide(Atom::Linear(Inequality::at_least(value, &Linear::constant(whole(0)))));
        let is_whole = |var| self.symbols.store.is_whole(var);
        if is_positive { value.floor(&is_whole) } else { value.negated().floor(&is_whole).negated() }
    }
}

/// `exceeds(true)` is `left > right`, and `exceeds(false)` is `left >= right`. `None` if `op` is no comparison.
fn compared(op: Op, mut exceeds: impl FnMut(bool) -> bool) -> Option<bool> {
    Some(match op {
        Op::Greater => exceeds(true),
        Op::GreaterOrEqual => exceeds(false),
        Op::Less => !exceeds(false),
        Op::LessOrEqual => !exceeds(true),
        Op::Equal | Op::NotEqual => (exceeds(false) && !exceeds(true)) == (op == Op::Equal),
        _ => return None,
    })
}

/// The comparison that holds when the operands change sides.
fn mirrored(op: Op) -> Op {
    match op {
        Op::Greater => Op::Less,
        Op::GreaterOrEqual => Op::LessOrEqual,
        Op::Less => Op::Greater,
        Op::LessOrEqual => Op::GreaterOrEqual,
        _ => op,
    }
}
