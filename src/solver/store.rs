//! A conjunction of atoms that is kept satisfiable.

use super::elimination::{connected, simplified};
use super::linear::sum;
use super::numbers::{Solution, solve};
use super::texts::candidates;
use super::{Atom, Constant, Inequality, Linear, Number, Presence, Sort, Test, Var};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Store {
    pub(super) variables: Vec<Variable>,
    /// These three are sorted, and name only variables that stand for themselves.
    pub(super) distinct: Vec<(Var, Var)>,
    pub(super) tests: Vec<(Var, Test, bool)>,
    pub(super) inequalities: Vec<Inequality>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variable {
    pub sort: Sort,
    pub presence: Presence,
    /// The lowest variable that it is known to equal.
    pub representative: Var,
}

impl Store {
    pub fn len(&self) -> Var {
        self.variables.len() as Var
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        let terms: usize = self.inequalities.iter().map(|it| 1 + it.left.terms.len()).sum();
        size_of::<Store>() + 8 * (self.variables.len() + self.distinct.len()) + 40 * self.tests.len() + 200 * terms
    }

    pub fn add(&mut self, sort: Sort, presence: Presence) -> Var {
        self.variables.push(Variable { sort, presence, representative: self.len() });
        self.len() - 1
    }

    pub fn representative(&self, var: Var) -> Var {
        self.variables[var as usize].representative
    }

    pub fn sort(&self, var: Var) -> Sort {
        self.variables[self.representative(var) as usize].sort
    }

    pub fn presence(&self, var: Var) -> Presence {
        self.variables[self.representative(var) as usize].presence
    }

    pub fn is_whole(&self, var: Var) -> bool {
        self.sort(var).is_whole()
    }

    pub fn inequality_count(&self) -> usize {
        self.inequalities.len()
    }

    /// Its value, if that is known and no number.
    pub fn constant(&self, var: Var) -> Option<&Constant> {
        self.tests_of(self.representative(var)).find_map(|test| match test {
            (Test::Is(constant), true) => Some(constant),
            _ => None,
        })
    }

    /// Its value, if its own bounds leave one number.
    pub fn number(&self, var: Var) -> Option<Number> {
        let var = self.representative(var);
        let mut bounds = self.inequalities.iter().filter(|it| it.left.as_one_var() == Some(var) && !it.is_strict);
        let upper = bounds.next()?;
        let opposite = upper.left.negated();
        bounds.any(|it| it.left == opposite).then(|| upper.left.constant.clone())
    }

    /// Whether it has no constraint but its kind.
    pub fn is_free(&self, var: Var) -> bool {
        let is_bounded = self.inequalities.iter().any(|it| it.left.as_one_var() == Some(var));
        self.is_apart(var) && self.tests_of(var).next().is_none() && !is_bounded
    }

    /// Whether nothing relates it to another variable.
    pub fn is_apart(&self, var: Var) -> bool {
        let relates = |it: &Inequality| it.left.as_one_var().is_none() && it.left.has_var(&|other| other == var);
        self.variables.iter().enumerate().all(|(other, it)| (it.representative == var) == (other == var as usize))
            && self.distinct.iter().all(|(a, b)| *a != var && *b != var)
            && !self.inequalities.iter().any(relates)
    }

    pub(super) fn tests_of(&self, var: Var) -> impl Iterator<Item = (&Test, bool)> {
        let from = self.tests.partition_point(|(other, ..)| *other < var);
        self.tests[from..].iter().take_while(move |(other, ..)| *other == var).map(|(_, test, holds)| (test, *holds))
    }

    /// Whether the atom can hold too. Arithmetic that cannot be decided counts as possible.
    pub fn allows(&self, atom: &Atom) -> bool {
        match *atom {
            Atom::Kind(var, sort, presence) => {
                let (var, presence) = (self.representative(var), presence.max(self.presence(var)));
                self.sort(var).meet(sort).is_some_and(|sort| {
                    let is_whole = |other| other == var || self.is_whole(other);
                    has_example(sort, presence, &self.tests_of(var).collect::<Vec<_>>())
                        && (sort.is_whole() == self.is_whole(var) || self.is_solvable(vec![var], None, &is_whole))
                })
            }
            Atom::Same(a, b, holds) => {
                let (a, b) = self.ordered(a, b);
                if a == b || self.distinct.binary_search(&(a, b)).is_ok() {
                    return (a == b) == holds;
                } else if !holds {
                    return self.constant(a).is_none() || self.constant(a) != self.constant(b);
                }
                let tests: Vec<_> = self.tests_of(a).chain(self.tests_of(b)).collect();
                let presence = self.presence(a).max(self.presence(b));
                self.sort(a).meet(self.sort(b)).is_some_and(|sort| has_example(sort, presence, &tests))
            }
            Atom::Test(var, ref test, holds) => {
                let tests: Vec<_> = self.tests_of(self.representative(var)).chain([(test, holds)]).collect();
                has_example(self.sort(var), self.presence(var), &tests)
            }
            Atom::Linear(ref inequality) => {
                let inequality = self.restated(inequality);
                let vars = inequality.left.vars();
                inequality.truth().unwrap_or_else(|| self.is_solvable(vars, Some(inequality), &|it| self.is_whole(it)))
            }
        }
    }

    fn is_solvable(&self, vars: Vec<Var>, more: Option<Inequality>, is_whole: &dyn Fn(Var) -> bool) -> bool {
        let system: Vec<Inequality> = connected(&self.inequalities, vars).0.into_iter().cloned().chain(more).collect();
        let first = system.first().and_then(|it| it.left.as_one_var());
        if system.iter().all(|it| first.is_some() && it.left.as_one_var() == first) {
            let Some(bounds) = simplified(system, is_whole) else { return false };
            let [upper, lower] = &bounds[..] else { return true };
            let width = Linear::constant(sum(&upper.left.constant, &lower.left.constant));
            return Inequality { left: width, is_strict: upper.is_strict || lower.is_strict }.truth() == Some(true);
        }
        let is_one_bound = matches!(&system[..], [only] if only.left.vars().iter().all(|var| !only.left.rounds(*var)));
        is_one_bound || solve(&system, self.len(), is_whole) != Solution::Impossible
    }

    /// Adds the atom if it can hold, and returns whether it can.
    pub fn try_assume(&mut self, atom: &Atom) -> bool {
        let is_allowed = self.allows(atom);
        if is_allowed {
            self.assume(atom);
        }
        is_allowed
    }

    /// The store must allow it.
    pub fn assume(&mut self, atom: &Atom) {
        match *atom {
            Atom::Kind(var, sort, presence) => {
                let (var, was_whole) = (self.representative(var), self.is_whole(var));
                let variable = &mut self.variables[var as usize];
                variable.sort = variable.sort.meet(sort).unwrap_or(variable.sort);
                variable.presence = variable.presence.max(presence);
                if variable.sort.is_whole() != was_whole
                    && let Some(system) =
                        simplified(self.inequalities.iter().map(|it| self.restated(it)), &|it| self.is_whole(it))
                {
                    self.inequalities = system;
                }
            }
            Atom::Same(a, b, true) => self.merge(a, b),
            Atom::Same(a, b, false) => {
                let (a, b) = self.ordered(a, b);
                match (self.constant(a).map(|it| (b, it))).or(self.constant(b).map(|it| (a, it))) {
                    Some((other, constant)) => self.assume(&Atom::Test(other, Test::Is(constant.clone()), false)),
                    None => insert(&mut self.distinct, (a, b)),
                }
            }
            Atom::Test(var, Test::Is(Constant::Truth(truth)), false) if self.presence(var) > Presence::MayBeNull => {
                self.assume(&Atom::Test(var, Test::Is(Constant::Truth(!truth)), true))
            }
            Atom::Test(var, ref test, holds) => {
                let var = self.representative(var);
                if !holds && *test == Test::Is(Constant::Null) {
                    self.assume(&Atom::Kind(var, Sort::Any, Presence::Given));
                }
                let is_value = holds && matches!(test, Test::Is(_));
                if is_value {
                    self.tests.retain(|(other, ..)| *other != var);
                }
                if self.constant(var).is_none() {
                    insert(&mut self.tests, (var, test.clone(), holds));
                }
                // Variables distinct from it now differ from the value, and still do once it is projected away.
                for other in if is_value { self.take_distinct(var) } else { Vec::new() } {
                    self.assume(&Atom::Same(var, other, false));
                }
            }
            Atom::Linear(ref inequality) => {
                let new = self.restated(inequality).normalized(&|var| self.is_whole(var));
                match self.inequalities.binary_search_by(|it| it.left.terms.cmp(&new.left.terms)) {
                    _ if new.truth().is_some() => {}
                    Ok(at) if self.inequalities[at].is_tighter_than(&new) => {}
                    Ok(at) => self.inequalities[at] = new,
                    Err(at) => self.inequalities.insert(at, new),
                }
            }
        }
    }

    fn merge(&mut self, a: Var, b: Var) {
        let (kept, merged) = self.ordered(a, b);
        if kept == merged {
            return;
        }
        let mut known = vec![Atom::Kind(kept, self.sort(merged), self.presence(merged))];
        let tests = self.tests.extract_if(.., |it| it.0 == merged);
        known.extend(tests.map(|(_, test, holds)| Atom::Test(kept, test, holds)));
        known.extend(self.take_distinct(merged).into_iter().map(|other| Atom::Same(kept, other, false)));
        known.extend(self.inequalities.extract_if(.., |it| it.left.has_var(&|var| var == merged)).map(Atom::Linear));
        for variable in self.variables.iter_mut().filter(|it| it.representative == merged) {
            variable.representative = kept;
        }
        for atom in &known {
            self.assume(atom);
        }
    }

    fn take_distinct(&mut self, var: Var) -> Vec<Var> {
        let pairs = self.distinct.extract_if(.., |(a, b)| *a == var || *b == var);
        pairs.map(|(a, b)| if a == var { b } else { a }).collect()
    }

    fn ordered(&self, a: Var, b: Var) -> (Var, Var) {
        let (a, b) = (self.representative(a), self.representative(b));
        (a.min(b), a.max(b))
    }

    fn restated(&self, inequality: &Inequality) -> Inequality {
        if inequality.left.as_one_var().is_some_and(|var| self.representative(var) == var) {
            return inequality.clone();
        }
        inequality.substituted(&|var| Linear::var(self.representative(var)), &|var| self.is_whole(var))
    }
}

fn insert<T: Ord>(sorted: &mut Vec<T>, item: T) {
    if let Err(at) = sorted.binary_search(&item) {
        sorted.insert(at, item);
    }
}

/// Tests on one variable, each with its outcome.
type Tests<'a> = [(&'a Test, bool)];

fn has_example(sort: Sort, presence: Presence, tests: &Tests<'_>) -> bool {
    let only_excludes = tests.iter().all(|test| matches!(test, (Test::Is(_), false)));
    (only_excludes && sort != Sort::Truth) || example(sort, presence, tests, &[]).is_some()
}

/// A value that gives each test its outcome and is not `taken`. For a numeric sort only null or a given text is found.
pub(super) fn example(sort: Sort, presence: Presence, tests: &Tests<'_>, taken: &[&Constant]) -> Option<Constant> {
    let fits = |value: &Constant| {
        let is_of_kind = match value {
            Constant::Null => presence == Presence::MayBeNull,
            Constant::Truth(_) => matches!(sort, Sort::Any | Sort::Truth),
            Constant::Text(text) => {
                (matches!(sort, Sort::Any | Sort::Object) || sort.is_text())
                    && (presence < Presence::Filled || !text.is_empty())
            }
        };
        is_of_kind && tests.iter().all(|(test, holds)| test.passes(value) == *holds) && !taken.contains(&value)
    };
    if let Some((Test::Is(value), _)) = tests.iter().find(|test| matches!(test, (Test::Is(_), true))) {
        return Some(value.clone()).filter(fits);
    }
    let texts =
        (sort != Sort::Truth).then(|| candidates(tests, presence == Presence::Filled, tests.len() + taken.len()));
    let others = [Constant::Truth(true), Constant::Truth(false), Constant::Null];
    texts.into_iter().flatten().map(|text| Constant::Text(text.into())).chain(others).find(fits)
}
