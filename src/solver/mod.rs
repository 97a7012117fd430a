//! Constraints on symbolic values: their sorts, equalities, tests on texts, and linear arithmetic.
//!
//! A [`Store`] is a conjunction of [`Atom`]s. It decides whether one more is satisfiable, projects variables away,
//! and finds concrete values. Numbers are exact and unbounded.

mod elimination;
mod linear;
mod numbers;
mod regions;
mod store;
#[cfg(test)]
mod tests;
mod texts;

pub use linear::{Inequality, Linear, Number, decimal, whole};
pub use regions::{Assignment, remainder};
pub use store::Store;
pub use texts::{Constant, Test};

pub type Var = u32;

/// The type of a variable. Each use narrows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sort {
    #[default]
    Any,
    Truth,
    /// An object of the application's own, such as a date.
    Object,
    Text,
    /// A number, or a text that spells one.
    Figure,
    WholeFigure,
    /// A text that is no number.
    Words,
    /// A text that spells a number, which is the variable's value in inequalities.
    Decimal,
    /// A text that spells a whole number.
    Digits,
    /// Any of the next three.
    Number,
    Int,
    Long,
    Double,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Presence {
    #[default]
    MayBeNull,
    Given,
    /// Neither null nor the empty text.
    Filled,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// Assumed and never negated: a value of another kind is a caller's mistake, not a run of the design.
    Kind(Var, Sort, Presence),
    Same(Var, Var, bool),
    Test(Var, Test, bool),
    Linear(Inequality),
}

impl Sort {
    /// The sort of the values that have both.
    pub fn meet(self, other: Sort) -> Option<Sort> {
        let includes = |wide: Sort, narrow: Sort| match wide {
            Sort::Any => true,
            Sort::Text => narrow.is_text(),
            Sort::Figure => narrow.is_numeric(),
            Sort::WholeFigure => narrow.is_whole(),
            Sort::Decimal => matches!(narrow, Sort::Decimal | Sort::Digits),
            Sort::Number => narrow.is_number(),
            _ => wide == narrow,
        };
        let widest_first = [self, other, Sort::Decimal, Sort::Digits, Sort::Int];
        widest_first.into_iter().find(|sort| includes(self, *sort) && includes(other, *sort))
    }

    pub fn is_text(self) -> bool {
        matches!(self, Sort::Text | Sort::Words | Sort::Decimal | Sort::Digits)
    }

    pub fn is_number(self) -> bool {
        matches!(self, Sort::Number | Sort::Int | Sort::Long | Sort::Double)
    }

    /// Whether the variable can stand in inequalities.
    pub fn is_numeric(self) -> bool {
        self.is_number() || matches!(self, Sort::Figure | Sort::WholeFigure | Sort::Decimal | Sort::Digits)
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Sort::Int | Sort::Long | Sort::Digits | Sort::WholeFigure)
    }
}

impl Atom {
    pub fn negated(&self) -> Option<Atom> {
        Some(match self {
            Atom::Kind(..) => return None,
            Atom::Same(a, b, holds) => Atom::Same(*a, *b, !holds),
            Atom::Test(var, test, holds) => Atom::Test(*var, test.clone(), !holds),
            Atom::Linear(inequality) => Atom::Linear(inequality.negated()),
        })
    }

    /// With repeats.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Atom::Kind(var, ..) | Atom::Test(var, ..) => vec![*var],
            Atom::Same(a, b, _) => vec![*a, *b],
            Atom::Linear(inequality) => inequality.left.vars(),
        }
    }

    pub fn renamed(&self, name: &dyn Fn(Var) -> Var) -> Atom {
        match self {
            Atom::Kind(var, sort, presence) => Atom::Kind(name(*var), *sort, *presence),
            Atom::Same(a, b, holds) => Atom::Same(name(*a), name(*b), *holds),
            Atom::Test(var, test, holds) => Atom::Test(name(*var), test.clone(), *holds),
            Atom::Linear(it) => Atom::Linear(it.substituted(&|var| Linear::var(name(var)), &|_| false)),
        }
    }
}
