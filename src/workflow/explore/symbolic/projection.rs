//! The end of a transition: the constraints are projected onto the kept values, the variables of the next state.

use num_traits::ToPrimitive;

use super::arithmetic::of_constant;
use super::{Path, Term, concrete};
use crate::script::Value;
use crate::solver::{Assignment, Atom, Constant, Inequality, Linear, Presence, Sort, Store, Test, Var};

/// How the variables of the next state come from those of the state before and from the inputs.
#[derive(Clone, Default)]
pub struct Relation {
    /// The first `base` variables are those of the state before.
    pub store: Store,
    base: Var,
    projection: Projection,
}

#[derive(Clone)]
enum Origin {
    Test(Atom),
    Value(Value),
    Var(Var),
}

/// The result of [`Path::project`].
#[derive(Clone, Default)]
pub struct Projection {
    after: Vec<Var>,
    /// Variables that the next state holds as free, though they had a value.
    origins: Vec<(Var, Origin)>,
    /// A number was computed, so repeating the move may give new states forever.
    pub has_computed: bool,
}

impl Path {
    /// A new variable in place of a value that is to be forgotten.
    pub fn widened(&mut self, value: &Value, sort: Sort, presence: Presence, projection: &mut Projection) -> Value {
        let origin = match self.term(value) {
            Some(Term::Test(atom)) => Origin::Test(atom),
            _ => {
                let value = self.as_variable(value, &mut false);
                self.var(&value).map_or(Origin::Value(value), Origin::Var)
            }
        };
        let var = self.store.add(sort, presence);
        projection.origins.push((var, origin));
        self.value(Term::Var(var))
    }

    /// Constrains `widened` to be non-negative if `old` is, as most counters are.
    pub fn keep_sign(&mut self, old: &Value, widened: &Value) {
        let not_negative = |linear: &Linear| Inequality::at_least(linear, &Linear::default());
        let is_known =
            self.number(old).is_some_and(|(old, _)| !self.store.allows(&Atom::Linear(not_negative(&old).negated())));
        if let Some(var) = self.var(widened).filter(|_| is_known) {
            self.store.assume(&Atom::Linear(not_negative(&Linear::var(var))));
        }
    }

    /// Leaves each of `values` concrete or a variable of the store that this gives, numbered in order of first use.
    pub fn project(&mut self, values: &mut [Value], projection: &mut Projection) -> Store {
        for at in 0..values.len() {
            values[at] = match self.term(&values[at]) {
                Some(Term::Test(atom)) if self.is_free_test(&atom, values, at, projection) => {
                    self.widened(&values[at], Sort::Truth, Presence::Given, projection)
                }
                Some(Term::Test(atom)) => Value::Bool(self.decide(&atom)),
                _ => self.as_variable(&values[at], &mut projection.has_computed),
            };
        }
        for value in values.iter_mut() {
            *value = self.resolved(value);
        }
        let mut store = loop {
            projection.after.clear();
            for var in values.iter().filter_map(|value| self.var(value)) {
                if !projection.after.contains(&var) {
                    projection.after.push(var);
                }
            }
            let store = self.store.projected(&mut projection.after);
            let mut is_smaller = false;
            for value in values.iter_mut().filter(|_| store.inequality_count() > 0) {
                let Some(position) = self.position(value, projection) else { continue };
                if let Some(number) = store.number(position) {
                    *value = Value::from(&Assignment::Number(number, store.sort(position)));
                    is_smaller = true;
                }
            }
            if !is_smaller {
                break store;
            }
        };
        store.drop_implied_tests();
        for value in values.iter_mut() {
            if let Some(position) = self.position(value, projection) {
                *value = Value::Symbolic(position);
            }
        }
        store
    }

    fn position(&self, value: &Value, projection: &Projection) -> Option<Var> {
        let var = self.var(value)?;
        projection.after.iter().position(|it| *it == var).map(|position| position as Var)
    }

    /// Whether users can choose the test's outcome by an input that nothing else depends on, as with a check box.
    fn is_free_test(&self, atom: &Atom, values: &[Value], at: usize, projection: &Projection) -> bool {
        let is_unused = |var: Var| {
            let others = values.iter().enumerate().filter(|(other, _)| *other != at);
            others.into_iter().all(|(_, value)| !self.mentions(value, var))
                && projection.origins.iter().all(|(_, origin)| match origin {
                    Origin::Test(other) => !other.vars().contains(&var),
                    Origin::Var(other) => *other != var,
                    Origin::Value(_) => true,
                })
        };
        let is_open = self.store.allows(atom) && atom.negated().is_some_and(|negation| self.store.allows(&negation));
        is_open && atom.vars().into_iter().all(|var| var >= self.base && self.store.is_apart(var) && is_unused(var))
    }

    fn mentions(&self, value: &Value, var: Var) -> bool {
        match self.term(value) {
            None => false,
            Some(Term::Var(own) | Term::Pasted(own) | Term::Trimmed(own)) => own == var,
            Some(Term::Measured(text, _) | Term::Cased(text, _)) => text.var == var,
            Some(Term::Number(linear, _)) => linear.has_var(&|own| own == var),
            Some(Term::Test(atom)) => atom.vars().contains(&var),
            Some(Term::Joined(parts)) => parts.iter().any(|part| self.mentions(part, var)),
        }
    }

    /// The same value as a variable or a constant, or unknown if it can be neither.
    fn as_variable(&mut self, value: &Value, has_computed: &mut bool) -> Value {
        let var = match self.term(value) {
            None | Some(Term::Var(_)) => return value.clone(),
            Some(Term::Number(..) | Term::Pasted(_)) => self.number(value).map(|(linear, class)| {
                let is_whole = linear.is_whole(&|var| self.store.is_whole(var));
                let class = if class == Sort::Number && is_whole { Sort::Int } else { class };
                linear.as_var().filter(|var| self.store.sort(*var) == class).unwrap_or_else(|| {
                    *has_computed = true;
                    let var = self.store.add(class, Presence::Given);
                    self.equate(var, &linear);
                    var
                })
            }),
            Some(Term::Trimmed(var)) => Some(var),
            Some(Term::Joined(parts)) => match self.joined(&parts, "null") {
                text if text.is_symbolic() => {
                    *has_computed = true;
                    self.text_var(&text, Presence::Given)
                }
                text => return text,
            },
            Some(_) => None,
        };
        var.map_or(Value::Unknown, |var| self.value(Term::Var(var)))
    }

    /// The values of the state's variables for which this path is feasible. `None` if atoms cannot express them.
    pub fn guard(&self, base: &Store) -> Option<Vec<Atom>> {
        if self.is_guarded { Relation::guard(&self.store, base) } else { Some(Vec::new()) }
    }

    pub fn relation(&self, projection: &Projection) -> Relation {
        Relation { store: self.store.clone(), base: self.base, projection: projection.clone() }
    }
}

impl Projection {
    #[inline]
    pub fn clear(&mut self) {
        self.after.clear();
        self.origins.clear();
        self.has_computed = false;
    }
}

impl Relation {
    /// The store of the transitions after which these atoms hold of the next state. `None` if none is known to.
    pub fn leading_to(&self, atoms: &[Atom]) -> Option<Store> {
        self.restricted(self.store.clone(), atoms)
    }

    fn origin(&self, var: Var) -> Option<&Origin> {
        self.projection.origins.iter().find(|(own, _)| *own == var).map(|(_, origin)| origin)
    }

    fn restricted(&self, mut store: Store, atoms: &[Atom]) -> Option<Store> {
        let mut tied = Vec::new();
        for atom in atoms.iter().map(|atom| atom.renamed(&|var| self.projection.after[var as usize])) {
            let mut atom = Some(atom);
            for var in atom.iter().flat_map(Atom::vars).collect::<Vec<_>>() {
                let tie = match (self.origin(var), &atom) {
                    (Some(Origin::Test(test)), Some(Atom::Test(_, Test::Is(Constant::Truth(truth)), holds))) => {
                        atom = if truth == holds { Some(test.clone()) } else { test.negated() };
                        continue;
                    }
                    (None, _) | (Some(Origin::Test(_)), Some(Atom::Kind(..))) => continue,
                    (Some(Origin::Test(_)), _) => return None,
                    _ if tied.contains(&var) => continue,
                    (Some(Origin::Var(other)), _) => vec![Atom::Same(*other, var, true)],
                    (Some(Origin::Value(value)), _) => assignment(value)?.atoms(var),
                };
                tied.push(var);
                tie.iter().all(|atom| store.try_assume(atom)).then_some(())?;
            }
            store.try_assume(&atom?).then_some(())?;
        }
        Some(store)
    }

    /// The values of the state before for which some transition of `store` is feasible.
    pub fn guard(store: &Store, base: &Store) -> Option<Vec<Atom>> {
        let mut kept: Vec<Var> = (0..base.len()).collect();
        let mut atoms = store.projected(&mut kept).atoms();
        atoms.retain(|atom| atom.negated().is_none_or(|negation| base.allows(&negation)));
        let tested: Vec<Var> =
            atoms.iter().filter(|atom| !matches!(atom, Atom::Kind(..))).flat_map(Atom::vars).collect();
        atoms.retain(|atom| !matches!(atom, Atom::Kind(var, ..) if !tested.contains(var)));
        (kept.len() as Var == base.len()).then_some(atoms)
    }

    /// A value of the next state, as a number over this relation's variables.
    pub fn number_after(&self, value: &Value) -> Option<Linear> {
        let Value::Symbolic(position) = value else { return Relation::number_before(value) };
        let var = self.projection.after[*position as usize];
        match self.origin(var) {
            None => Some(Linear::var(var)),
            Some(Origin::Var(other)) => Some(Linear::var(*other)),
            Some(Origin::Value(value)) => Relation::number_before(value),
            Some(Origin::Test(_)) => None,
        }
        .filter(|linear| linear.vars().iter().all(|var| self.store.sort(*var).is_numeric()))
    }

    /// A value of the state before, as a number over this relation's variables.
    pub fn number_before(value: &Value) -> Option<Linear> {
        match value {
            Value::Symbolic(var) => Some(Linear::var(*var)),
            Value::Text(text) => text.parse().ok().map(|number| Linear::constant(crate::solver::whole(number))),
            _ => of_constant(value).map(|(number, _)| Linear::constant(number)),
        }
    }

    /// Whether `after` in the next state equals `before` in the state before.
    pub fn keeps(&self, before: &Value, after: &Value) -> bool {
        let Value::Symbolic(position) = after else { return before == after };
        let var = self.projection.after[*position as usize];
        let representative = |var| self.store.representative(var);
        let is_before = |var| matches!(before, Value::Symbolic(own) if representative(*own) == representative(var));
        match self.origin(var) {
            None => is_before(var),
            Some(Origin::Var(other)) => is_before(*other),
            Some(Origin::Value(value)) => value == before,
            Some(Origin::Test(_)) => false,
        }
    }

    /// Values for all its variables, given those of the next state. The first are those of the state before.
    pub fn solved(&self, after: &[Assignment]) -> Option<(Vec<Assignment>, usize)> {
        let atoms: Vec<Atom> = after.iter().zip(0..).flat_map(|(value, var)| value.atoms(var)).collect();
        Some((self.leading_to(&atoms)?.assignment()?, self.base as usize))
    }

    /// The part of `store` in which a test on a value of the next state has this outcome.
    pub fn with_outcome(&self, store: &Store, after: &Value, test: &Test, holds: bool) -> Option<Store> {
        match after {
            Value::Symbolic(var) => self.restricted(store.clone(), &[Atom::Test(*var, test.clone(), holds)]),
            _ if let Assignment::Constant(it) = assignment(after)? => {
                (test.passes(&it) == holds).then(|| store.clone())
            }
            _ => None,
        }
    }

    /// Whether the value is a variable without constraints that the next state does not hold.
    pub fn is_untouched(&self, value: &Value) -> bool {
        let &Value::Symbolic(var) = value else { return false };
        self.store.sort(var) == Sort::Any && self.store.is_free(var) && !self.projection.after.contains(&var)
    }
}

fn assignment(value: &Value) -> Option<Assignment> {
    Some(Assignment::Constant(match value {
        Value::Null => Constant::Null,
        Value::Bool(truth) => Constant::Truth(*truth),
        Value::Text(text) | Value::Literal(text) => Constant::Text(text.clone()),
        _ => return of_constant(value).map(|(number, class)| Assignment::Number(number, class)),
    }))
}

impl From<&Assignment> for Value {
    fn from(assignment: &Assignment) -> Value {
        let (number, sort) = match assignment {
            Assignment::Constant(constant) => return concrete(constant),
            Assignment::Number(number, sort) => (number, *sort),
        };
        let value = match number.to_i64().filter(|_| number.is_integer() && sort != Sort::Double) {
            Some(number) if sort == Sort::Long => Value::Long(number),
            Some(number) => Value::whole(number),
            None => number.to_f64().map_or(Value::Unknown, Value::Double),
        };
        if sort.is_text() { Value::text(&value.to_string()) } else { value }
    }
}
