//! Java's arithmetic on symbolic numbers. A nonlinear result is unknown.

use num_traits::{Signed, Zero};

use super::{Measure, Path, Term, Text};
use crate::base::message::message;
use crate::script::{Halt, Op, Value};
use crate::solver::{Atom, Constant, Inequality, Linear, Number, Presence, Sort, Test, decimal, whole};

/// Larger numbers come only from a loop that keeps multiplying.
const MAX_BITS: u64 = 128;

/// A number, and its class.
pub type Typed = (Linear, Sort);

pub fn of_constant(value: &Value) -> Option<(Number, Sort)> {
    match *value {
        Value::Double(number) => Some((decimal(number)?, Sort::Double)),
        Value::Long(number) => Some((whole(number), Sort::Long)),
        _ => Some((whole(value.as_integer()?), Sort::Int)),
    }
}

impl Path {
    /// `None` if the value is no number.
    pub(super) fn number(&mut self, value: &Value) -> Option<Typed> {
        let (var, sort) = match self.term(value) {
            None => return of_constant(value).map(|(number, class)| (Linear::constant(number), class)),
            Some(Term::Number(linear, class)) => return Some((linear, class)),
            Some(Term::Var(var)) => (var, Sort::Number),
            Some(Term::Pasted(var)) => (var, Sort::Figure),
            Some(_) => return None,
        };
        self.narrow(var, sort, Presence::Given).then(|| {
            let class = match self.store.sort(var) {
                Sort::WholeFigure | Sort::Digits => Sort::Int,
                Sort::Figure | Sort::Decimal => Sort::Number,
                class => class,
            };
            (Linear::var(self.store.representative(var)), class)
        })
    }

    pub(super) fn of_number(&mut self, (linear, class): Typed) -> Value {
        if linear.bits() > MAX_BITS { Value::Unknown } else { self.value(Term::Number(linear, class)) }
    }

    /// Takes a number whose class is still open to be whole, and returns whether it is.
    pub(super) fn make_whole(&mut self, (linear, class): &Typed) -> bool {
        match class {
            Sort::Number => linear.vars().into_iter().all(|var| self.narrow(var, Sort::WholeFigure, Presence::Given)),
            _ => class.is_whole(),
        }
    }

    /// Rounded towards zero, as Java's casts and its division of whole numbers do.
    pub(super) fn truncated(&mut self, linear: &Linear) -> Linear {
        let is_whole = linear.is_whole(&|var| self.store.is_whole(var));
        if is_whole || self.decide(&Atom::Linear(Inequality::at_least(linear, &Linear::default()))) {
            self.floor(linear)
        } else {
            self.floor(&linear.negated()).negated()
        }
    }

    fn floor(&self, linear: &Linear) -> Linear {
        linear.floor(&|var| self.store.is_whole(var))
    }

    pub(super) fn compare(&mut self, op: Op, left: &Linear, right: &Linear) -> Value {
        let [at_least, at_most] = Inequality::equal(left, right);
        let test = match op {
            Op::GreaterOrEqual => at_least,
            Op::Less => at_least.negated(),
            Op::LessOrEqual => at_most,
            Op::Greater => at_most.negated(),
            _ => {
                let is_equal = self.decide(&Atom::Linear(at_least)) && self.decide(&Atom::Linear(at_most));
                return Value::Bool(is_equal == (op == Op::Equal));
            }
        };
        self.value(Term::Test(Atom::Linear(test)))
    }

    pub(super) fn compute(&mut self, op: Op, left: Typed, right: Typed) -> Value {
        let classes = [left.1, right.1];
        let widest = [Sort::Double, Sort::Number, Sort::Long].into_iter().find(|class| classes.contains(class));
        let mut class = widest.unwrap_or(Sort::Int);
        let linear = match (op, left.0.as_constant(), right.0.as_constant()) {
            _ if op.compares() => return self.compare(op, &left.0, &right.0),
            (Op::Add, ..) => left.0.plus(&right.0),
            (Op::Subtract, ..) => left.0.minus(&right.0),
            (Op::Multiply, Some(scale), _) => right.0.times(scale),
            (Op::Multiply, _, Some(scale)) => left.0.times(scale),
            (Op::Divide | Op::Remainder, _, Some(divisor)) if !divisor.is_zero() => {
                if class == Sort::Number {
                    class = if self.make_whole(&left) && self.make_whole(&right) { Sort::Int } else { Sort::Double };
                }
                let exact = left.0.times(&divisor.recip());
                match op {
                    Op::Divide if class == Sort::Double => exact,
                    Op::Divide => self.truncated(&exact),
                    _ => left.0.plus_scaled(&self.truncated(&exact), &-divisor),
                }
            }
            (Op::Divide | Op::Remainder, ..)
                if class != Sort::Double && self.make_whole(&left) && self.make_whole(&right) =>
            {
                if self.compare(Op::Equal, &right.0, &Linear::default()) == Value::Bool(true) {
                    self.thrown = Some(Halt::thrown("ArithmeticException", message!("eval-division")));
                }
                return Value::Unknown;
            }
            _ => return Value::Unknown,
        };
        self.of_number((linear, class))
    }

    /// A cast to a primitive class, or `intValue()` and its like.
    pub(super) fn converted(&mut self, value: &Value, class: Sort) -> Option<Value> {
        let number = self.number(value)?;
        let linear = if !class.is_whole() || self.make_whole(&number) { number.0 } else { self.truncated(&number.0) };
        Some(self.of_number((linear, class)))
    }

    /// A method of `Math`.
    pub(super) fn math(&mut self, method: &str, args: &[Value]) -> Option<Value> {
        let numbers: Vec<Typed> = args.iter().map(|arg| self.number(arg)).collect::<Option<_>>()?;
        let result = match (method, &numbers[..]) {
            ("abs", [(linear, class)]) => {
                let is_positive = self.decide(&Atom::Linear(Inequality::at_least(linear, &Linear::default())));
                (if is_positive { linear.clone() } else { linear.negated() }, *class)
            }
            ("max" | "min", [a, b]) => {
                let is_first = self.decide(&Atom::Linear(Inequality::at_least(&a.0, &b.0))) == (method == "max");
                let (taken, other) = if is_first { (a, b) } else { (b, a) };
                // Adding zero gives it the wider class of the two.
                return Some(self.compute(Op::Add, taken.clone(), (Linear::default(), other.1)));
            }
            ("floor", [(linear, _)]) => (self.floor(linear), Sort::Double),
            ("ceil", [(linear, _)]) => (self.floor(&linear.negated()).negated(), Sort::Double),
            ("round", [(linear, _)]) => {
                (self.floor(&linear.clone().plus(&Linear::constant(whole(2).recip()))), Sort::Long)
            }
            _ => return Some(Value::Unknown),
        };
        Some(self.of_number(result))
    }

    /// Compares a measure of a text with a number on the right.
    pub(super) fn compare_measure(&mut self, op: Op, text: Text, measure: &Measure, bound: &Number) -> Value {
        let mut is_above = |bound: Number| self.is_above(text, measure, &bound);
        let (last_below, last_within) = (bound.ceil() - whole(1), bound.floor());
        let holds = match op {
            Op::Greater | Op::LessOrEqual => is_above(last_within).map(|it| it == (op == Op::Greater)),
            Op::GreaterOrEqual | Op::Less => is_above(last_below).map(|it| it == (op == Op::GreaterOrEqual)),
            _ => match is_above(last_below) {
                Some(true) => is_above(last_within).map(|it| it != (op == Op::Equal)),
                other => other.map(|_| op != Op::Equal),
            },
        };
        holds.map_or(Value::Unknown, Value::Bool)
    }

    /// `bound` is whole. Of an order only the sign is known.
    fn is_above(&mut self, text: Text, measure: &Measure, bound: &Number) -> Option<bool> {
        let mut passes = |test| self.decide(&text.passes(test));
        Some(match (measure, usize::try_from(bound.to_integer())) {
            (Measure::Order(other, is_receiver), _) if bound.is_zero() || *bound == whole(-1) => {
                let counts_equal = bound.is_zero() != *is_receiver;
                let is_later = passes(Test::After(other.clone()))
                    || (counts_equal && passes(Test::Is(Constant::Text(other.clone()))));
                is_later == *is_receiver
            }
            (Measure::Order(..), _) => return None,
            (Measure::Length, Ok(length)) => passes(Test::LongerThan(length)),
            (Measure::IndexOf(part), Ok(position)) => passes(Test::FoundAfter(part.clone(), position)),
            (Measure::IndexOf(part), Err(_)) if *bound == whole(-1) => passes(Test::Contains(part.clone())),
            (_, Err(_)) => bound.is_negative(),
        })
    }
}
