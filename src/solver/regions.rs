//! A store as a set of assignments: projecting it, subtracting from it, and picking one of them.

use std::collections::BTreeSet;

use super::elimination::{connected, projected, simplified};
use super::numbers::{Solution, Values, evaluated, solve};
use super::store::{Variable, example};
use super::{Atom, Constant, Inequality, Linear, Number, Presence, Sort, Store, Test, Var};

/// Subtracting gives up beyond so many pieces.
const MAX_PIECES: usize = 256;
/// Inequalities that the others imply are looked for only in systems up to this size.
const MAX_PRUNED: usize = 16;

/// The value of one variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Assignment {
    Constant(Constant),
    Number(Number, Sort),
}

impl Assignment {
    /// The atoms which say that `var` has this value.
    pub fn atoms(&self, var: Var) -> Vec<Atom> {
        match self {
            Assignment::Constant(constant) => vec![Atom::Test(var, Test::Is(constant.clone()), true)],
            Assignment::Number(number, sort) => {
                let bounds = Inequality::equal(&Linear::var(var), &Linear::constant(number.clone())).map(Atom::Linear);
                [Atom::Kind(var, *sort, Presence::Given)].into_iter().chain(bounds).collect()
            }
        }
    }
}

impl Store {
    /// The constraints on the variables `kept`, numbered by their indexes there. It must hold their representatives.
    /// Variables that arithmetic cannot do without are added to it.
    pub fn projected(&self, kept: &mut Vec<Var>) -> Store {
        let mut indexes: Vec<Option<Var>> = vec![None; self.variables.len()];
        for (index, var) in kept.iter().enumerate() {
            indexes[*var as usize] = Some(index as Var);
        }
        let is_kept = |var: Var| indexes[var as usize].is_some();
        let system = projected(&self.inequalities, self.len(), &is_kept, &|var| self.is_whole(var));
        for var in system.iter().flat_map(|it| it.left.vars()) {
            indexes[var as usize].get_or_insert_with(|| {
                kept.push(var);
                kept.len() as Var - 1
            });
        }
        let index = |var: Var| indexes[var as usize];
        let variable = |(own, var): (usize, &Var)| Variable {
            sort: self.sort(*var),
            presence: self.presence(*var),
            representative: index(self.representative(*var)).unwrap_or(own as Var),
        };
        let distinct = self.distinct.iter().filter_map(|(a, b)| index(*a).zip(index(*b)));
        let tests = self.tests.iter().filter_map(|(var, test, holds)| Some((index(*var)?, test.clone(), *holds)));
        let mut store = Store {
            variables: kept.iter().enumerate().map(variable).collect(),
            distinct: distinct.map(|(a, b)| (a.min(b), a.max(b))).collect(),
            tests: tests.collect(),
            inequalities: Vec::new(),
        };
        store.distinct.sort_unstable();
        store.tests.sort_unstable();
        let is_whole = |var| store.is_whole(var);
        let renamed = system.iter().map(|it| it.substituted(&|var| Linear::var(index(var).unwrap_or(var)), &is_whole));
        store.inequalities = simplified(renamed, &is_whole).unwrap_or_default();
        store.drop_implied_inequalities();
        store
    }

    /// So that equal regions are more often equal stores.
    fn drop_implied_inequalities(&mut self) {
        if self.inequalities.iter().all(|it| it.left.as_one_var().is_some()) {
            return;
        }
        for at in (0..self.inequalities.len()).rev() {
            let inequality = self.inequalities.remove(at);
            let is_small = connected(&self.inequalities, inequality.left.vars()).0.len() <= MAX_PRUNED;
            if !is_small || self.allows(&Atom::Linear(inequality.negated())) {
                self.inequalities.insert(at, inequality);
            }
        }
    }

    /// Drops the tests for null and the empty text that a variable's kind implies, so that equal regions are equal stores.
    pub fn drop_implied_tests(&mut self) {
        let variables = &self.variables;
        self.tests.retain(|(var, test, holds)| match (test, holds, variables[*var as usize].presence) {
            (Test::Is(Constant::Null), false, presence) => presence == Presence::MayBeNull,
            (Test::Is(Constant::Text(text)), false, Presence::Filled) => !text.is_empty(),
            _ => true,
        });
    }

    /// All its constraints, preceded by the kinds of the variables that they mention.
    pub fn atoms(&self) -> Vec<Atom> {
        let merged = (0..self.len()).filter(|var| self.representative(*var) != *var);
        let mut facts: Vec<Atom> = merged.map(|var| Atom::Same(self.representative(var), var, true)).collect();
        facts.extend(self.distinct.iter().map(|(a, b)| Atom::Same(*a, *b, false)));
        facts.extend(self.tests.iter().map(|(var, test, holds)| Atom::Test(*var, test.clone(), *holds)));
        facts.extend(self.inequalities.iter().cloned().map(Atom::Linear));
        let vars: BTreeSet<Var> = facts.iter().flat_map(Atom::vars).collect();
        vars.into_iter().map(|var| Atom::Kind(var, self.sort(var), self.presence(var))).chain(facts).collect()
    }

    pub fn with(&self, atoms: &[Atom]) -> Option<Store> {
        let mut store = self.clone();
        atoms.iter().all(|atom| store.try_assume(atom)).then_some(store)
    }

    /// Whether every assignment of `other`, which has the same variables, is one of this store.
    pub fn includes(&self, other: &Store) -> bool {
        self.variables == other.variables
            && self.atoms().iter().filter_map(Atom::negated).all(|negation| !other.allows(&negation))
    }

    /// A value for each variable, as simple as can be found.
    pub fn assignment(&self) -> Option<Vec<Assignment>> {
        let (mut numbers, mut rest) = (Values::new(), self.inequalities.clone());
        while let Some(first) = rest.first() {
            let (own, others) = connected(&rest, first.left.vars());
            let own: Vec<Inequality> = own.into_iter().cloned().collect();
            // Amounts and counts look natural when they are positive.
            let solution = [Some(1), Some(0), None].into_iter().find_map(|least| {
                let least = least.map(|least| Linear::constant(super::whole(least)));
                let vars = own.iter().flat_map(|it| it.left.vars());
                let bounds = vars.filter_map(|var| Some(Inequality::at_least(&Linear::var(var), least.as_ref()?)));
                let system: Vec<Inequality> = own.iter().cloned().chain(bounds).collect();
                match solve(&system, self.len(), &|var| self.is_whole(var)) {
                    Solution::Found(values) => Some(values),
                    _ => None,
                }
            });
            numbers.extend(solution?);
            rest = others.into_iter().cloned().collect();
        }
        let mut values: Vec<Assignment> = Vec::new();
        for var in 0..self.len() {
            let (sort, representative) = (self.sort(var), self.representative(var));
            let value = if representative < var {
                values[representative as usize].clone()
            } else if sort.is_numeric() && self.constant(var).is_none() {
                Assignment::Number(evaluated(&Linear::var(var), &numbers), sort)
            } else {
                let earlier = self.distinct.iter().filter(|(_, later)| *later == var);
                let taken = earlier.filter_map(|(other, _)| match &values[*other as usize] {
                    Assignment::Constant(constant) => Some(constant),
                    Assignment::Number(..) => None,
                });
                let tests: Vec<_> = self.tests_of(var).collect();
                Assignment::Constant(example(sort, self.presence(var), &tests, &taken.collect::<Vec<_>>())?)
            };
            values.push(value);
        }
        Some(values)
    }
}

/// The parts of `store` in which none of the conjunctions holds. `None` if there are too many.
pub fn remainder<'a>(store: &Store, conjunctions: impl IntoIterator<Item = &'a [Atom]>) -> Option<Vec<Store>> {
    let mut conjunctions: Vec<&[Atom]> = conjunctions.into_iter().collect();
    conjunctions.sort_by_key(|atoms| atoms.len());
    let mut pieces = vec![store.clone()];
    for atoms in conjunctions {
        for mut piece in std::mem::take(&mut pieces) {
            if !atoms.is_empty() && piece.with(atoms).is_none() {
                pieces.push(piece);
                continue;
            }
            for atom in atoms {
                pieces.extend(atom.negated().and_then(|negation| piece.with(&[negation])));
                piece.assume(atom);
            }
        }
        if pieces.len() > MAX_PIECES {
            return None;
        }
    }
    Some(pieces)
}
