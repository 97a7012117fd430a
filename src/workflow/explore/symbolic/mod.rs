//! Callers, inputs and case data as variables, which an attempt constrains only as far as the workflow tests them.

mod arithmetic;
mod operations;
mod projection;
mod texts;

pub use projection::{Projection, Relation};

use std::rc::Rc;

use crate::script::{Halt, Value};
use crate::solver::{Atom, Constant, Linear, Presence, Sort, Store, Test, Var};

/// A script that tests one number so often is in a loop, and is not followed further.
const MAX_TESTS_OF_NUMBER: usize = 64;

/// The meaning of a `Value::Symbolic`.
#[derive(Clone, Debug)]
enum Term {
    Var(Var),
    /// With its Java class.
    Number(Linear, Sort),
    /// A boolean, which is not decided until something branches on it.
    Test(Atom),
    /// The texts of these values, one after another.
    Joined(Vec<Value>),
    /// A variable whose text `${…}` has put into a script as code.
    Pasted(Var),
    Trimmed(Var),
    /// A number that is decided only when it is compared with a constant.
    Measured(Text, Measure),
    /// In upper case if true, else in lower case.
    Cased(Text, bool),
}

#[derive(Clone, Debug)]
enum Measure {
    Length,
    IndexOf(Rc<str>),
    /// `compareTo`, with the variable as its receiver if true, else as its argument.
    Order(Rc<str>, bool),
}

/// A variable's text, as it is or trimmed.
#[derive(Clone, Copy, Debug)]
struct Text {
    var: Var,
    is_trimmed: bool,
}

impl Text {
    fn passes(self, test: Test) -> Atom {
        Atom::Test(self.var, if self.is_trimmed { Test::Trimmed(Rc::new(test)) } else { test }, true)
    }
}

/// A choice among `count` alternatives.
#[derive(Clone, Copy)]
struct Choice {
    chosen: usize,
    count: usize,
    /// The form field that it tests.
    form_field: Option<Var>,
}

/// One path through one transition: its constraints on the variables, and the choices that led to them.
#[derive(Default)]
pub struct Path {
    pub store: Store,
    /// So many variables are the state's own. The terms with those numbers are the variables themselves.
    base: Var,
    terms: Vec<Term>,
    /// Variables that stand for forgotten data, which may really be null or empty.
    arbitrary: Vec<Var>,
    /// Inputs whose tests are independent, so that not every combination of them need be tried.
    pub form_fields: Vec<Var>,
    /// For each test of a number that could go either way, its first variable.
    tested_numbers: Vec<Var>,
    /// The exception of the current operation, whatever values its variables have.
    thrown: Option<Halt>,
    trail: Vec<Choice>,
    made: usize,
    /// The path may be feasible for only some values of the state's variables.
    pub is_guarded: bool,
    /// An operation threw on a value that was chosen for the sake of another.
    pub has_type_mismatch: bool,
}

impl Path {
    pub fn reset(&mut self) {
        self.trail.clear();
    }

    /// Starts the transition again, with the present combination of choices.
    #[inline]
    pub fn begin(&mut self, store: &Store, arbitrary: impl Iterator<Item = Var>) {
        (self.made, self.is_guarded, self.has_type_mismatch) = (0, false, false);
        if !store.is_empty() || !self.store.is_empty() {
            self.store.clone_from(store);
            self.base = store.len();
            self.terms.clear();
            self.terms.extend((0..self.base).map(Term::Var));
            self.form_fields.clear();
            self.tested_numbers.clear();
            self.arbitrary.clear();
            self.arbitrary.extend(arbitrary);
        }
    }

    /// Moves to the next combination of choices, if there is one.
    /// Among the fields of a form, either a single one takes its other branch or the first few do.
    pub fn advance(&mut self) -> bool {
        while let Some(last) = self.trail.pop() {
            let others = || self.trail.iter().filter(|it| it.form_field.is_some() && it.form_field != last.form_field);
            let differs = |choice: &Choice| others().any(|it| it.form_field == choice.form_field && it.chosen > 0);
            let is_wanted = last.form_field.is_none() || others().all(|it| it.chosen == 0) || others().all(differs);
            if last.chosen + 1 < last.count && is_wanted {
                self.trail.push(Choice { chosen: last.chosen + 1, ..last });
                return true;
            }
        }
        false
    }

    fn is_looping(&self) -> bool {
        let is_last = |var: &&Var| Some(*var) == self.tested_numbers.last();
        self.tested_numbers.len() >= MAX_TESTS_OF_NUMBER
            && self.tested_numbers.iter().filter(is_last).count() >= MAX_TESTS_OF_NUMBER
    }

    /// A path with the same constraints, which takes the first alternative at any further choice.
    pub fn copy(&self) -> Path {
        let (store, terms, arbitrary) = (self.store.clone(), self.terms.clone(), self.arbitrary.clone());
        Path { store, base: self.base, terms, arbitrary, ..Path::default() }
    }

    pub fn choose(&mut self, count: usize) -> usize {
        if self.made == self.trail.len() {
            self.trail.push(Choice { chosen: 0, count, form_field: None });
        }
        self.made += 1;
        self.trail[self.made - 1].chosen
    }

    /// Whether the atom holds on this path. If both outcomes are feasible, a later attempt takes the other.
    fn decide(&mut self, atom: &Atom) -> bool {
        let Some(negation) = atom.negated().filter(|negation| self.store.allows(negation)) else { return true };
        if !self.store.allows(atom) {
            return false;
        }
        let is_of_state = |var: &Var| self.store.representative(*var) < self.base;
        self.is_guarded |= atom.vars().iter().any(is_of_state) || (self.base > 0 && matches!(atom, Atom::Linear(_)));
        let holds = self.choose(2) == 0;
        let first = atom.vars().first().copied();
        self.trail[self.made - 1].form_field = first.filter(|var| self.form_fields.contains(var));
        self.tested_numbers.extend(first.filter(|_| matches!(atom, Atom::Linear(_))));
        self.store.assume(if holds { atom } else { &negation });
        holds
    }

    pub fn fresh(&mut self, sort: Sort, presence: Presence) -> Value {
        let var = self.store.add(sort, presence);
        self.value(Term::Var(var))
    }

    fn value(&mut self, term: Term) -> Value {
        self.terms.push(term);
        Value::Symbolic(self.terms.len() as u32 - 1)
    }

    /// `None` for a value that is not symbolic.
    fn term(&self, value: &Value) -> Option<Term> {
        let Value::Symbolic(number) = value else { return None };
        Some(match &self.terms[*number as usize] {
            Term::Var(var) => Term::Var(self.store.representative(*var)),
            term => term.clone(),
        })
    }

    pub fn var(&self, value: &Value) -> Option<Var> {
        if let Some(Term::Var(var)) = self.term(value) { Some(var) } else { None }
    }

    /// The concrete value, if the constraints leave only one.
    pub fn resolved(&self, value: &Value) -> Value {
        self.var(value).and_then(|var| self.store.constant(var)).map_or_else(|| value.clone(), concrete)
    }

    /// Takes the variable to be of this kind, and returns whether it can be.
    fn narrow(&mut self, var: Var, sort: Sort, presence: Presence) -> bool {
        if presence > self.store.presence(var) && self.arbitrary.iter().any(|it| self.store.representative(*it) == var)
        {
            let empty = (presence == Presence::Filled).then(|| Constant::Text("".into()));
            if [Constant::Null].into_iter().chain(empty).any(|missing| self.decide(&is(var, missing))) {
                return false;
            }
        }
        self.store.try_assume(&Atom::Kind(var, sort, presence))
    }

    /// Gives one representative text to an input that has no constraints.
    pub fn fix_if_free(&mut self, value: &Value) {
        let is_free = |var: &Var| *var >= self.base && self.store.sort(*var) == Sort::Any && self.store.is_free(*var);
        if let Some(var) = self.var(value).filter(is_free) {
            self.store.assume(&is(var, Constant::Text("something".into())));
        }
    }

    /// Constrains the value to equal `text`, and returns that, or unknown if it cannot.
    pub fn fix(&mut self, value: &Value, text: &str) -> Value {
        let is_fixed = self.var(value).is_some_and(|var| self.store.try_assume(&is(var, Constant::Text(text.into()))));
        if is_fixed { Value::text(text) } else { Value::Unknown }
    }
}

fn is(var: Var, constant: Constant) -> Atom {
    Atom::Test(var, Test::Is(constant), true)
}

fn concrete(constant: &Constant) -> Value {
    match constant {
        Constant::Null => Value::Null,
        Constant::Truth(truth) => Value::Bool(*truth),
        Constant::Text(text) => Value::Text(text.clone()),
    }
}
