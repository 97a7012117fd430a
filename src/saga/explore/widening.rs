//! Numbers that keep changing in a loop, replaced by ranges so that the search ends.
//!
//! The wider state has all the runs of the real one and perhaps more, so a fault behind it must be confirmed.

use std::collections::BTreeSet;

use super::*;
use crate::script::csharp::Expr;
use crate::solver::{Atom, Inequality, Linear, Number, Presence, Sort, Var, whole};

/// For each field, in order, the numbers at which a range of its values may end.
pub struct Thresholds(Vec<Vec<Number>>);

impl Thresholds {
    pub fn of(model: &Model<'_>) -> Thresholds {
        let program = model.program;
        let mut all = vec![BTreeSet::from([whole(0)]); program.data.len()];
        let conditions = program.ops().into_iter().filter(|op| matches!(op.kind, OpKind::If { .. }));
        for expr in conditions.flat_map(|op| model.uses.evaluated_by(op)).chain(filters_and_completion(program)) {
            let mut constants = Vec::new();
            expr.each_leaf(&mut |leaf| {
                if let Expr::Constant(value) = leaf {
                    constants.extend(number_of(value));
                }
            });
            for field in fields_read(program, expr) {
                all[field].extend(constants.iter().flat_map(|it| [-1, 0, 1].map(|by| it + whole(by))));
            }
        }
        Thresholds(all.into_iter().map(Vec::from_iter).collect())
    }

    /// Keeps the bounds that `new` shares with `old`, an earlier state of the same shape, and its bounds at thresholds.
    pub fn widened(&self, old: &Snapshot, new: &Snapshot) -> Snapshot {
        // The candidates are written with a slot's index as its variable.
        let numbers: Vec<Option<Linear>> = (0..new.slots.len()).map(|slot| new.number(slot)).collect();
        let is_whole = |var| new.store.is_whole(var);
        let holds = |bound: &Inequality| {
            let left = bound.left.substituted(&|slot| numbers[slot as usize].clone().unwrap_or_default(), &is_whole);
            !new.store.allows(&Atom::Linear(Inequality { left, ..*bound }.negated()))
        };
        let is_steady =
            |at: usize| matches!((&old.slots[at], &new.slots[at]), (Slot::Value(a), Slot::Value(b)) if a == b);
        let numeric: Vec<usize> = (0..numbers.len()).filter(|slot| numbers[*slot].is_some()).collect();
        let moving: Vec<usize> = numeric.iter().copied().filter(|slot| !is_steady(*slot)).collect();

        let mut bounds: Vec<Inequality> = bounds_of(old).into_iter().filter(holds).collect();
        for &slot in &moving {
            let value = Linear::var(slot as Var);
            let zero = [whole(0)];
            let thresholds = new.fields.get(slot).map_or(&zero[..], |field| &self.0[*field]);
            let from_below = thresholds.iter().rev().map(|at| value.clone().minus(&Linear::constant(at.clone())));
            let from_above = thresholds.iter().map(|at| Linear::constant(at.clone()).minus(&value));
            bounds.extend(from_below.flat_map(strict_first).find(holds));
            bounds.extend(from_above.flat_map(strict_first).find(holds));
            for &other in moving.iter().filter(|other| **other != slot) {
                let difference = value.clone().minus(&Linear::var(other as Var));
                let before = old.number(slot).zip(old.number(other)).map(|(one, other)| one.minus(&other));
                let steady = before.filter(|it| it.as_constant().is_some()).map(|it| difference.clone().minus(&it));
                bounds.extend(steady.map(|left| Inequality { left, is_strict: false }).filter(holds));
                bounds.extend(strict_first(difference).into_iter().find(holds));
            }
        }

        let mut wider = new.clone();
        for &slot in &moving {
            let has_fractions = match &new.slots[slot] {
                Slot::Value(value) => value.as_ref().is_some_and(|value| value.is_f64()),
                Slot::Symbolic(value) => !value.is_whole(&is_whole),
            };
            let var = wider.store.add(if has_fractions { Sort::Double } else { Sort::Long }, Presence::Given);
            wider.slots[slot] = Slot::Symbolic(Linear::var(var));
        }
        for bound in bounds {
            let value_of = |slot: Var| wider.number(slot as usize).unwrap_or_default();
            let left = bound.left.substituted(&value_of, &|var| wider.store.is_whole(var));
            wider.store.assume(&Atom::Linear(Inequality { left, ..bound }));
        }
        wider.canonical()
    }
}

/// `left > 0` and `left >= 0`.
fn strict_first(left: Linear) -> [Inequality; 2] {
    [true, false].map(|is_strict| Inequality { left: left.clone(), is_strict })
}

/// The bounds on its numbers, with a slot's index as its variable.
fn bounds_of(snapshot: &Snapshot) -> Vec<Inequality> {
    let numbers: Vec<Option<Linear>> = (0..snapshot.slots.len()).map(|slot| snapshot.number(slot)).collect();
    let slot_of = |var: Var| numbers.iter().position(|it| it.as_ref().and_then(Linear::as_var) == Some(var));
    let mut bounds = Vec::new();
    for atom in snapshot.store.atoms() {
        if atom.vars().into_iter().all(|var| slot_of(var).is_some())
            && let Atom::Linear(bound) = atom.renamed(&|var| slot_of(var).unwrap_or_default() as Var)
        {
            bounds.push(bound);
        }
    }
    for (slot, number) in numbers.iter().enumerate() {
        if let Some(number) = number.as_ref().filter(|number| number.as_constant().is_some()) {
            bounds.extend(Inequality::equal(&Linear::var(slot as Var), number));
        }
    }
    bounds
}
