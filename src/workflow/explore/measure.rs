//! Ranking functions on case data: a number with a lower bound that a move decreases, or a test that it makes false.

use super::termination::Edge;
use super::{Relation, State};
use crate::script::Value;
use crate::solver::{Atom, Constant, Inequality, Linear, Number, Sort, Store, Test, Var, whole};
use crate::workflow::engine::Symbol;

#[derive(Clone, PartialEq)]
pub enum Measure {
    /// The sum of these data, each times its factor.
    Sum(Vec<(Symbol, Number)>),
    /// One while the test on this datum has this outcome, and otherwise zero.
    Flag(Symbol, Test, bool),
}

impl Measure {
    /// The measures that the move can decrease, and that its conditions bound from below.
    pub fn decreased_by(state: &State, edge: &Edge) -> Vec<Measure> {
        let Some(relation) = &edge.relation else { return Vec::new() };
        let name = |var: Var| {
            let holds =
                |value: &Value| matches!(value, Value::Symbolic(own) if relation.store.representative(*own) == var);
            state.case.data.iter().find(|(_, value)| holds(value)).map(|(name, _)| *name)
        };
        let bounded = relation.store.atoms().into_iter().filter_map(|atom| match atom {
            Atom::Test(_, Test::Is(Constant::Truth(_)), _) => None,
            Atom::Test(var, test, holds) => Some(Measure::Flag(name(var)?, test, holds)),
            Atom::Linear(Inequality { left, .. }) => {
                let term = |var| Some((name(var).filter(|_| !left.rounds(var))?, left.coefficient(var)?.clone()));
                let mut terms: Vec<(Symbol, Number)> = left.vars().into_iter().map(term).collect::<Option<_>>()?;
                terms.sort();
                Some(Measure::Sum(terms))
            }
            _ => None,
        });
        // A flag has a bound of its own.
        let is_flag = |value: &Value| matches!(value, Value::Symbolic(var) if relation.store.sort(*var) == Sort::Truth);
        let flags = state.case.data.iter().filter(|(_, value)| is_flag(value)).flat_map(|(name, _)| {
            [false, true].map(|holds| Measure::Flag(*name, Test::Is(Constant::Truth(true)), holds))
        });
        let can_decrease = |it: &Measure| it.limited(state, edge, &relation.store, true).is_some();
        bounded.chain(flags).filter(|it| !it.is_kept(state, edge)).filter(can_decrease).collect()
    }

    pub fn opposite(&self) -> Measure {
        match self {
            Measure::Sum(terms) => Measure::Sum(terms.iter().map(|(name, factor)| (*name, -factor)).collect()),
            Measure::Flag(name, test, holds) => Measure::Flag(*name, test.clone(), !holds),
        }
    }

    /// The values for which the move increases none of the measures, and whether it then decreases one.
    pub fn guards(measures: &[Measure], state: &State, edge: &Edge) -> Vec<(Vec<Atom>, bool)> {
        let Some(relation) = &edge.relation else { return vec![(Vec::new(), false)] };
        let mut changed = measures.iter().filter(|measure| !measure.is_kept(state, edge));
        let Some(store) = changed.try_fold(relation.store.clone(), |store, it| it.limited(state, edge, &store, false))
        else {
            return Vec::new();
        };
        let decreased = Measure::decreased_by(state, edge).into_iter().filter(|measure| measures.contains(measure));
        let decreasing: Vec<Store> =
            decreased.filter_map(|measure| measure.limited(state, edge, &store, true)).collect();
        let stores = decreasing.iter().map(|store| (store, true)).chain([(&store, false)]);
        stores.filter_map(|(store, decreases)| Some((Relation::guard(store, &state.store)?, decreases))).collect()
    }

    /// Data that is dead after the move counts as kept, since setting it anew does not.
    fn is_kept(&self, state: &State, edge: &Edge) -> bool {
        let keeps = |name: &Symbol| {
            let values = state.case.datum(*name).zip(after(edge, *name));
            values.zip(edge.relation.as_ref()).is_some_and(|((before, after), relation)| relation.keeps(before, after))
        };
        let is_dead = |name: &Symbol| after(edge, *name).is_none();
        match self {
            Measure::Sum(terms) => terms.iter().all(|it| keeps(&it.0)) || terms.iter().any(|it| is_dead(&it.0)),
            Measure::Flag(name, ..) => keeps(name) || is_dead(name),
        }
    }

    /// The part of `store` in which the move does not increase it, or with `must_decrease` decreases it.
    fn limited(&self, state: &State, edge: &Edge, store: &Store, must_decrease: bool) -> Option<Store> {
        let relation = edge.relation.as_ref()?;
        match self {
            Measure::Sum(terms) => {
                let mut gain = Linear::default();
                for (name, factor) in terms {
                    let before = Relation::number_before(state.case.datum(*name)?)?;
                    let change = relation.number_after(after(edge, *name)?)?.minus(&before);
                    gain = gain.plus_scaled(&change, factor);
                }
                let most = Linear::constant(whole(-i64::from(must_decrease)));
                gain.vars().iter().all(|var| store.sort(*var).is_numeric()).then_some(())?;
                store.with(&[Atom::Linear(Inequality::at_least(&most, &gain))])
            }
            Measure::Flag(name, test, holds) => {
                let store = match state.case.datum(*name) {
                    Some(Value::Symbolic(var)) if must_decrease => {
                        store.with(&[Atom::Test(*var, test.clone(), *holds)])?
                    }
                    _ => Some(store.clone()).filter(|_| !must_decrease)?,
                };
                relation.with_outcome(&store, after(edge, *name)?, test, !holds)
            }
        }
    }
}

fn after(edge: &Edge, name: Symbol) -> Option<&Value> {
    edge.data_after.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
}
