//! Linear expressions and inequalities, in exact fractions.

use std::rc::Rc;

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::Var;

pub type Number = BigRational;

/// Selects variables, such as those that take only whole numbers.
pub type VarTest<'a> = &'a dyn Fn(Var) -> bool;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Factor {
    Var(Var),
    /// Rounded down. Division, remainders and casts are written with it, so that they can be negated like all else.
    Floor(Rc<Linear>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Linear {
    /// Sorted, and none is zero.
    pub terms: Vec<(Factor, Number)>,
    pub constant: Number,
}

/// `left >= 0`, or `left > 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Inequality {
    pub left: Linear,
    pub is_strict: bool,
}

pub fn whole(number: i64) -> Number {
    Number::from_integer(number.into())
}

/// The number as a person would write it, so that 0.1 is a tenth. `None` if it is not finite.
pub fn decimal(number: f64) -> Option<Number> {
    let text = number.to_string();
    let (units, places) = text.split_once('.').unwrap_or((&text, ""));
    format!("{units}{places}/1{}", "0".repeat(places.len())).parse().ok()
}

// Most numbers are whole, and reducing a fraction takes most of the time of an operation.

pub fn sum(a: &Number, b: &Number) -> Number {
    if a.is_integer() && b.is_integer() { Number::from_integer(a.numer() + b.numer()) } else { a + b }
}

fn product(a: &Number, b: &Number) -> Number {
    if a.is_integer() && b.is_integer() { Number::from_integer(a.numer() * b.numer()) } else { a * b }
}

impl Factor {
    fn is_whole(&self, is_whole: VarTest) -> bool {
        !matches!(self, Factor::Var(var) if !is_whole(*var))
    }
}

impl Linear {
    pub fn var(var: Var) -> Linear {
        Linear { terms: vec![(Factor::Var(var), Number::one())], constant: Number::zero() }
    }

    pub fn constant(constant: Number) -> Linear {
        Linear { terms: Vec::new(), constant }
    }

    pub fn as_constant(&self) -> Option<&Number> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        match &self.terms[..] {
            [(Factor::Var(var), scale)] if scale.is_one() && self.constant.is_zero() => Some(*var),
            _ => None,
        }
    }

    /// The variable, if there is just one and it is not rounded.
    pub fn as_one_var(&self) -> Option<Var> {
        if let [(Factor::Var(var), _)] = self.terms[..] { Some(var) } else { None }
    }

    /// `self + scale * other`.
    pub fn plus_scaled(mut self, other: &Linear, scale: &Number) -> Linear {
        for (factor, coefficient) in &other.terms {
            match self.terms.binary_search_by(|(own, _)| own.cmp(factor)) {
                Ok(at) => self.terms[at].1 = sum(&self.terms[at].1, &product(coefficient, scale)),
                Err(at) => self.terms.insert(at, (factor.clone(), product(coefficient, scale))),
            }
        }
        self.terms.retain(|(_, coefficient)| !coefficient.is_zero());
        if !other.constant.is_zero() {
            self.constant = sum(&self.constant, &product(&other.constant, scale));
        }
        self
    }

    pub fn plus(self, other: &Linear) -> Linear {
        self.plus_scaled(other, &Number::one())
    }

    pub fn minus(self, other: &Linear) -> Linear {
        self.plus_scaled(other, &whole(-1))
    }

    pub fn times(&self, scale: &Number) -> Linear {
        Linear::default().plus_scaled(self, scale)
    }

    pub fn negated(&self) -> Linear {
        let terms = self.terms.iter().map(|(factor, coefficient)| (factor.clone(), -coefficient)).collect();
        Linear { terms, constant: -&self.constant }
    }

    /// Whole terms are taken out of the rounding, so that equal expressions have the same form.
    pub fn floor(&self, is_whole: VarTest) -> Linear {
        let whole_terms = self.terms.iter().filter(|(factor, _)| factor.is_whole(is_whole));
        let terms = whole_terms.map(|(factor, coefficient)| (factor.clone(), coefficient.floor()));
        let outside =
            Linear { terms: terms.filter(|(_, it)| !it.is_zero()).collect(), constant: self.constant.floor() };
        let inside = self.clone().minus(&outside);
        if inside.terms.is_empty() {
            return outside;
        }
        outside.plus(&Linear { terms: vec![(Factor::Floor(Rc::new(inside)), Number::one())], constant: Number::zero() })
    }

    pub fn is_whole(&self, is_whole: VarTest) -> bool {
        self.constant.is_integer() && self.terms.iter().all(|(factor, it)| factor.is_whole(is_whole) && it.is_integer())
    }

    /// Outside any rounding.
    pub fn coefficient(&self, var: Var) -> Option<&Number> {
        self.terms.iter().find(|(factor, _)| *factor == Factor::Var(var)).map(|(_, coefficient)| coefficient)
    }

    pub fn has_var(&self, is_wanted: VarTest) -> bool {
        self.terms.iter().any(|(factor, _)| match factor {
            Factor::Var(var) => is_wanted(*var),
            Factor::Floor(inner) => inner.has_var(is_wanted),
        })
    }

    pub fn rounds(&self, var: Var) -> bool {
        self.terms.iter().any(|(factor, _)| matches!(factor, Factor::Floor(inner) if inner.has_var(&|it| it == var)))
    }

    /// With repeats.
    pub fn vars(&self) -> Vec<Var> {
        let of_factor = |(factor, _): &(Factor, Number)| match factor {
            Factor::Var(var) => vec![*var],
            Factor::Floor(inner) => inner.vars(),
        };
        self.terms.iter().flat_map(of_factor).collect()
    }

    /// With each variable replaced. `is_whole` is asked about the variables of the result.
    pub fn substituted(&self, value_of: &dyn Fn(Var) -> Linear, is_whole: VarTest) -> Linear {
        self.terms.iter().fold(Linear::constant(self.constant.clone()), |sum, (factor, coefficient)| {
            let value = match factor {
                Factor::Var(var) => value_of(*var),
                Factor::Floor(inner) => inner.substituted(value_of, is_whole).floor(is_whole),
            };
            sum.plus_scaled(&value, coefficient)
        })
    }

    /// The size of its largest number.
    pub fn bits(&self) -> u64 {
        let numbers = self.terms.iter().map(|(_, coefficient)| coefficient).chain([&self.constant]);
        numbers.map(|number| number.numer().bits().max(number.denom().bits())).max().unwrap_or(0)
    }
}

impl Inequality {
    /// `left >= right`.
    pub fn at_least(left: &Linear, right: &Linear) -> Inequality {
        Inequality { left: left.clone().minus(right), is_strict: false }
    }

    pub fn equal(left: &Linear, right: &Linear) -> [Inequality; 2] {
        [Inequality::at_least(left, right), Inequality::at_least(right, left)]
    }

    pub fn negated(&self) -> Inequality {
        Inequality { left: self.left.negated(), is_strict: !self.is_strict }
    }

    pub fn substituted(&self, value_of: &dyn Fn(Var) -> Linear, is_whole: VarTest) -> Inequality {
        Inequality { left: self.left.substituted(value_of, is_whole), ..*self }
    }

    /// For one with the same terms.
    pub fn is_tighter_than(&self, other: &Inequality) -> bool {
        (&self.left.constant, !self.is_strict) < (&other.left.constant, !other.is_strict)
    }

    /// `None` unless it has no variables.
    pub fn truth(&self) -> Option<bool> {
        self.left.as_constant().map(|number| number.is_positive() || (number.is_zero() && !self.is_strict))
    }

    /// With coefficients that are whole and have no common divisor. Over whole numbers the bound is rounded inwards.
    pub fn normalized(mut self, is_whole: VarTest) -> Inequality {
        let Linear { terms, constant } = &self.left;
        let is_normal = !self.is_strict && constant.is_integer() && terms.iter().all(|(_, it)| it.abs().is_one());
        let fractions = terms.iter().filter(|_| !is_normal).map(|(_, it)| (it.numer().abs(), it.denom().clone()));
        let Some((divisor, multiple)) = fractions.reduce(|a, b| (a.0.gcd(&b.0), a.1.lcm(&b.1))) else { return self };
        if !divisor.is_one() || !multiple.is_one() {
            self.left = self.left.times(&Number::new(multiple, divisor));
        }
        if self.left.terms.iter().all(|(factor, _)| factor.is_whole(is_whole)) {
            let constant = &self.left.constant;
            let rounded = if constant.is_integer() { constant.clone() } else { constant.floor() };
            self.left.constant =
                if self.is_strict && constant.is_integer() { sum(&rounded, &whole(-1)) } else { rounded };
            self.is_strict = false;
        }
        self
    }
}
