//! Something in the case data that a move can use up: a number with a bound below, or a test that it makes false.

use super::progress::Move;
use super::state::State;
use super::symbolic::Relation;
use crate::script::Value;
use crate::solver::{Atom, Constant, Inequality, Linear, Number, Sort, Store, Test, Var, whole};
use crate::workflow::engine::Symbol;

#[derive(Clone, PartialEq)]
pub enum Measure {
    /// The sum of these data, each times its factor.
    Sum(Vec<(Symbol, Number)>),
    /// One while the test on this datum has this outcome, and otherwise nought.
    Flag(Symbol, Test, bool),
}

impl Measure {
    /// Those that the move can lessen, and that its conditions keep from falling for ever.
    pub fn used_up_by(state: &State, way: &Move) -> Vec<Measure> {
        let Some(relation) = &way.relation else { return Vec::new() };
        let name = |var: Var| {
            let holds =
                |value: &Value| matches!(value, Value::Symbolic(own) if relation.store.representative(*own) == var);
            state.case.data.iter().find(|(_, value)| holds(value)).map(|(name, _)| *name)
        };
        let bounded = relation.store.atoms().into_iter().filter_map(|atom| match atom {
            Atom::Test(_, Test::Is(Constant::Truth(_)), _) => None,
            Atom::Test(var, test, holds) => Some(Measure::Flag(name(var)?, test, holds)),
            Atom::Linear(Inequality { left, .. }) => {
                let terms = left
                    .vars()
                    .into_iter()
                    .map(|var| Some((name(var).filter(|_| !left.rounds(var))?, left.coefficient(var)?.clone())));
                let mut terms: Vec<(Symbol, Number)> = terms.collect::<Option<_>>()?;
                terms.sort();
                Some(Measure::Sum(terms))
            }
            _ => None,
        });
        // A flag has a bound of its own.
        let flags = state
            .case
            .data
            .iter()
            .filter(|(_, value)| matches!(value, Value::Symbolic(var) if relation.store.sort(*var) == Sort::Truth));
        let flags = flags.flat_map(|(name, _)| {
            [false, true].map(|holds| Measure::Flag(*name, Test::Is(Constant::Truth(true)), holds))
        });
        bounded
            .chain(flags)
            .filter(|it| !it.is_kept(state, way) && it.limited(state, way, &relation.store, true).is_some())
            .collect()
    }

    pub fn opposite(&self) -> Measure {
        match self {
            Measure::Sum(terms) => Measure::Sum(terms.iter().map(|(name, factor)| (*name, -factor)).collect()),
            Measure::Flag(name, test, holds) => Measure::Flag(*name, test.clone(), !holds),
        }
    }

    /// The values for which the move can be made without adding to any of the measures, and whether it then uses one up.
    pub fn guards(measures: &[Measure], state: &State, way: &Move) -> Vec<(Vec<Atom>, bool)> {
        let Some(relation) = &way.relation else { return vec![(Vec::new(), false)] };
        let mut changed = measures.iter().filter(|measure| !measure.is_kept(state, way));
        let Some(store) = changed.try_fold(relation.store.clone(), |store, it| it.limited(state, way, &store, false))
        else {
            return Vec::new();
        };
        let used_up = Measure::used_up_by(state, way).into_iter().filter(|measure| measures.contains(measure));
        let lessening: Vec<Store> = used_up.filter_map(|measure| measure.limited(state, way, &store, true)).collect();
        let stores = lessening.iter().map(|store| (store, true)).chain([(&store, false)]);
        stores.filter_map(|(store, uses_up)| Some((Relation::guard(store, &state.store)?, uses_up))).collect()
    }

    fn names(&self) -> Vec<Symbol> {
        match self {
            Measure::Sum(terms) => terms.iter().map(|(name, _)| *name).collect(),
            Measure::Flag(name, ..) => vec![*name],
        }
    }

    /// Data that is dead after the move counts as kept, since setting it anew does not.
    fn is_kept(&self, state: &State, way: &Move) -> bool {
        let keeps = |name: &Symbol| {
            let values = state.case.datum(*name).zip(after(way, *name));
            values.zip(way.relation.as_ref()).is_some_and(|((before, after), relation)| relation.keeps(before, after))
        };
        self.names().iter().all(keeps) || self.names().iter().any(|name| after(way, *name).is_none())
    }

    /// The part of `store` in which the move does not add to it, or lessens it.
    fn limited(&self, state: &State, way: &Move, store: &Store, must_lessen: bool) -> Option<Store> {
        let relation = way.relation.as_ref()?;
        match self {
            Measure::Sum(terms) => {
                let mut gain = Linear::default();
                for (name, factor) in terms {
                    let before = Relation::number_before(state.case.datum(*name)?)?;
                    let change = relation.number_after(after(way, *name)?)?.minus(&before);
                    gain = gain.plus_scaled(&change, factor);
                }
                let most = Linear::constant(whole(-i64::from(must_lessen)));
                gain.vars().iter().all(|var| store.sort(*var).is_numeric()).then_some(())?;
                store.with(&[Atom::Linear(Inequality::at_least(&most, &gain))])
            }
            Measure::Flag(name, test, holds) => {
                let store = match state.case.datum(*name) {
                    Some(Value::Symbolic(var)) if must_lessen => {
                        store.with(&[Atom::Test(*var, test.clone(), *holds)])?
                    }
                    _ => Some(store.clone()).filter(|_| !must_lessen)?,
                };
                relation.with_outcome(&store, after(way, *name)?, test, !holds)
            }
        }
    }
}

fn after(way: &Move, name: Symbol) -> Option<&Value> {
    way.data_after.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
}
