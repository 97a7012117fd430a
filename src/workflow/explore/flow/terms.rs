//! The abstract values of expressions, and the facts that follow from combining, comparing and assigning them.

use super::{Flow, Var};
use crate::script::{Op, Value};
use crate::workflow::explore::sorted_set;

const MAX_ALTERNATIVES: usize = 16;
const MAX_MODULUS: i64 = 32;

/// One possible value of an expression.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    /// A constant.
    Fixed(Value),
    /// `scale * var + offset`.
    Linear { var: Var, scale: f64, offset: f64 },
    /// The variable modulo a constant.
    Remainder(Var),
    /// Any other function of these variables.
    Complex(Vec<Var>),
    /// A value that only the application knows.
    External,
}

pub(super) fn plain(var: Var) -> Vec<Term> {
    vec![Term::Linear { var, scale: 1.0, offset: 0.0 }]
}

pub(super) fn booleans() -> Vec<Term> {
    vec![Term::Fixed(Value::Bool(true)), Term::Fixed(Value::Bool(false))]
}

fn vars(terms: &[Term]) -> Vec<Var> {
    let of_term = |term: &Term| match term {
        Term::Linear { var, .. } | Term::Remainder(var) => vec![*var],
        Term::Complex(vars) => vars.clone(),
        Term::Fixed(_) | Term::External => Vec::new(),
    };
    sorted_set(terms.iter().flat_map(of_term))
}

pub(super) fn complex(terms: &[Term]) -> Vec<Term> {
    vec![if terms.contains(&Term::External) { Term::External } else { Term::Complex(vars(terms)) }]
}

impl Flow {
    pub(super) fn typed(&mut self, value: &[Term], class: &str) {
        let class = match class.to_lowercase().as_str() {
            "int" | "integer" | "short" => "Integer",
            "long" => "Long",
            "double" | "float" => "Double",
            "number" => "Number",
            "boolean" => "Boolean",
            "string" => "String",
            "parsed" => "parsed",
            _ => return,
        };
        for term in value {
            if let Term::Linear { var, .. } | Term::Remainder(var) = term {
                self.facts[*var].classes.push(class);
            }
        }
    }

    pub(super) fn arithmetic(&mut self, left: &[Term], op: Op, right: &[Term]) -> Vec<Term> {
        let both = [left, right].concat();
        if !both.iter().any(|term| matches!(term, Term::Fixed(value) if value.as_str().is_some())) && op != Op::Add {
            self.typed(&both, "Number");
        }
        let number = |term: &Term| if let Term::Fixed(value) = term { value.as_number() } else { None };
        let mut combined = |a: &Term, b: &Term| {
            // Addition and multiplication commute, so the constant goes to the right.
            let (a, b) = if matches!(op, Op::Add | Op::Multiply) && number(b).is_none() { (b, a) } else { (a, b) };
            if let (Some(n), Op::Subtract, &Term::Linear { var, scale, offset }) = (number(a), op, b) {
                return Some(Term::Linear { var, scale: -scale, offset: n - offset });
            }
            let n = number(b)?;
            let &Term::Linear { var, scale, offset } = a else {
                return Some(Term::Fixed(Value::Double(match op {
                    Op::Add => number(a)? + n,
                    Op::Subtract => number(a)? - n,
                    Op::Multiply => number(a)? * n,
                    _ => return None,
                })));
            };
            Some(match op {
                Op::Add => Term::Linear { var, scale, offset: offset + n },
                Op::Subtract => Term::Linear { var, scale, offset: offset - n },
                Op::Multiply if n != 0.0 => Term::Linear { var, scale: scale * n, offset: offset * n },
                Op::Remainder if (scale, offset) == (1.0, 0.0) && (1..=MAX_MODULUS).contains(&(n as i64)) => {
                    self.facts[var].moduli.push(n as i64);
                    Term::Remainder(var)
                }
                _ => return None,
            })
        };
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
        let results: Option<Vec<Term>> = pairs.take(MAX_ALTERNATIVES + 1).map(|(a, b)| combined(a, b)).collect();
        results.filter(|results| results.len() <= MAX_ALTERNATIVES).unwrap_or_else(|| complex(&both))
    }

    pub(super) fn mark_complex(&mut self, terms: &[Term]) {
        for var in vars(terms) {
            self.facts[var].is_complex = true;
        }
    }

    pub(super) fn compare(&mut self, left: &[Term], right: &[Term]) {
        let is_plain = |term: &Term| matches!(term, Term::Linear { scale: 1.0, offset: 0.0, .. });
        for pair in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            match pair {
                (Term::External, _) | (_, Term::External) | (Term::Fixed(_), Term::Fixed(_)) => {}
                (Term::Remainder(_), Term::Fixed(_)) | (Term::Fixed(_), Term::Remainder(_)) => {}
                (&Term::Linear { var, scale, offset }, Term::Fixed(value))
                | (Term::Fixed(value), &Term::Linear { var, scale, offset }) => {
                    let number = value.as_number().filter(|_| (scale, offset) != (1.0, 0.0));
                    let solved = number.map(|number| Value::Double((number - offset) / scale));
                    self.facts[var].constants.push(solved.unwrap_or_else(|| value.clone()));
                }
                (&Term::Linear { var: a, .. }, &Term::Linear { var: b, .. })
                    if is_plain(pair.0) && is_plain(pair.1) =>
                {
                    self.related.push((a, b));
                    self.facts[a].relations += 1;
                }
                (a, b) => self.mark_complex(&[a.clone(), b.clone()]),
            }
        }
    }

    pub(super) fn assign(&mut self, target: Var, value: &[Term]) {
        self.using().writes.push(target);
        for term in value {
            let facts = &mut self.facts[target];
            facts.assigned.push(if let Term::Fixed(value) = term { Some(value.clone()) } else { None });
            match *term {
                Term::Fixed(_) | Term::External => {}
                Term::Linear { var, scale: 1.0, offset } => {
                    if offset != 0.0 {
                        facts.increments.push(offset);
                    }
                    self.related.push((target, var));
                }
                _ => {
                    facts.is_complex = true;
                    self.mark_complex(std::slice::from_ref(term));
                }
            }
        }
    }
}
