//! Novelty pruning, for a quick search that looks for runs and proves nothing.
//!
//! With the same steps current, a state is new if a datum has a value that it has not had there, or the data add up to
//! a new sum. So counters and check boxes each take all their values, and reach their extremes together.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::State;
use crate::script::Value;
use crate::solver::Var;
use crate::workflow::engine::Symbol;

#[derive(Default)]
pub struct Novelty {
    seen: FxHashSet<u64>,
    /// The names of the data met so far. Being absent counts as a value.
    names: BTreeSet<Symbol>,
}

impl Novelty {
    pub fn is_new(&mut self, state: &State) -> bool {
        let outline = state.clone().without_variables();
        let steps: Vec<_> = outline.current.iter().map(|record| (record.step, record.status)).collect();
        let joined: Vec<_> =
            outline.history.iter().filter(|it| it.status.0 != 0).map(|it| (it.step, it.status)).collect();
        let place = hash((steps, joined.len(), state.chain, &state.stale, state.is_faulty));

        let mut facts = vec![0; state.store.len() as usize];
        for atom in state.store.atoms() {
            let fact = hash(atom.renamed(&|_| 0));
            for var in atom.vars() {
                facts[var as usize] ^= fact;
            }
        }
        let of_var = |var: Var| facts[var as usize];
        let of_value =
            |value: &Value| if let Value::Symbolic(var) = value { of_var(*var) } else { hash(value.to_string()) };
        let size = |value: &Value| match value {
            Value::Bool(truth) => i64::from(*truth),
            Value::Symbolic(var) => 1 + i64::from(of_var(*var) != 0),
            _ => value.as_integer().unwrap_or(1),
        };
        let sum = state.case.data.iter().fold(0_i64, |sum, (_, value)| sum.wrapping_add(size(value)));
        self.names.extend(state.case.data.iter().map(|(name, _)| *name));
        let data = self.names.iter().map(|name| hash((place, name, state.case.datum(*name).map(of_value))));
        let records = outline.current.iter().chain(&outline.history);
        let owners = records.map(|it| hash((place, it.step, it.status, it.owner)));
        let known = self.seen.len();
        self.seen.extend(data.chain(owners).chain([hash((place, sum))]));
        self.seen.len() > known
    }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
