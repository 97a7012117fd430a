//! Finding numbers that satisfy a system of inequalities.
//!
//! Variables that can be eliminated exactly go first. The rest is an integer program, which microlp solves.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions};
use num_traits::{Signed, ToPrimitive};

use super::Var;
use super::elimination::{simplified, solved_for, step, unrounded};
use super::linear::{Factor, Inequality, Linear, Number, VarTest, decimal, whole};

/// Of branch and bound. A count and not a time, so that a verdict does not depend on the machine.
const MAX_NODES: u64 = 2_000;
/// How far inside a strict bound the integer program keeps, since it has none.
const MARGIN: f64 = 1e-4;
/// Decimal places that are tried before a number is taken from the middle of its range.
const MAX_PLACES: u32 = 6;

pub type Values = BTreeMap<Var, Number>;

#[derive(Debug, PartialEq)]
pub enum Solution {
    Found(Values),
    Impossible,
    Undecided,
}

/// The variables are numbered below `count`.
pub fn solve(system: &[Inequality], count: Var, is_whole: VarTest) -> Solution {
    let is_whole = |var: Var| var >= count || is_whole(var);
    let Some(mut rest) = simplified(unrounded(system, count, &|_| true).0, &is_whole) else {
        return Solution::Impossible;
    };
    let mut removed = Vec::new();
    while let Some((var, smaller)) = step(&rest, &|_| true, false, &is_whole) {
        let Some(smaller) = simplified(smaller, &is_whole) else { return Solution::Impossible };
        removed.push((var, std::mem::replace(&mut rest, smaller)));
    }
    let mut values = match solve_integer_program(&rest, &is_whole) {
        Solution::Found(values) => values,
        other => return other,
    };
    for (var, system) in removed.iter().rev() {
        let own: Vec<&Inequality> = system.iter().filter(|it| it.left.coefficient(*var).is_some()).collect();
        // A variable whose bounds all went with this one can have any value.
        for other in own.iter().flat_map(|it| it.left.vars()).filter(|other| other != var) {
            values.entry(other).or_insert(whole(1));
        }
        let bounds = own.iter().filter_map(|it| {
            let (bound, coefficient) = solved_for(&it.left, *var)?;
            Some(Bound { at: evaluated(&bound, &values), is_lower: coefficient.is_positive(), is_strict: it.is_strict })
        });
        let Some(value) = simplest(&bounds.collect::<Vec<_>>(), is_whole(*var)) else { return Solution::Undecided };
        values.insert(*var, value);
    }
    values.retain(|var, _| *var < count);
    Solution::Found(values)
}

/// A variable without a value is 1.
pub fn evaluated(linear: &Linear, values: &Values) -> Number {
    linear.substituted(&|var| Linear::constant(values.get(&var).cloned().unwrap_or(whole(1))), &|_| true).constant
}

pub fn holds(inequality: &Inequality, values: &Values) -> bool {
    Inequality { left: Linear::constant(evaluated(&inequality.left, values)), ..*inequality }.truth() == Some(true)
}

struct Bound {
    at: Number,
    is_lower: bool,
    is_strict: bool,
}

/// The number within the bounds that has the fewest decimal places, and is nearest to 1.
fn simplest(bounds: &[Bound], is_whole: bool) -> Option<Number> {
    let fits = |number: &Number| {
        bounds.iter().all(|it| if *number == it.at { !it.is_strict } else { (*number > it.at) == it.is_lower })
    };
    let rounded = (0..=if is_whole { 0 } else { MAX_PLACES }).find_map(|places| {
        let unit = whole(10_i64.pow(places)).recip();
        let near = bounds.iter().flat_map(|it| [-1, 0, 1].map(|by| ((&it.at / &unit).floor() + whole(by)) * &unit));
        near.chain([whole(1)]).filter(fits).min_by_key(|number| (!number.is_positive(), (number - whole(1)).abs()))
    });
    rounded.or_else(|| {
        let side = |is_lower| bounds.iter().filter(move |it| it.is_lower == is_lower).map(|it| &it.at);
        Some((side(true).max()? + side(false).min()?) / whole(2)).filter(|_| !is_whole)
    })
}

fn solve_integer_program(system: &[Inequality], is_whole: VarTest) -> Solution {
    if system.is_empty() {
        return Solution::Found(Values::new());
    }
    let float = |number: &Number| number.to_f64().unwrap_or(f64::NAN);
    let mut problem = Problem::new(OptimizationDirection::Minimize);
    let mut columns = BTreeMap::new();
    for Inequality { left, is_strict } in system {
        let mut row = Vec::new();
        for (factor, coefficient) in &left.terms {
            let Factor::Var(var) = *factor else { return Solution::Undecided };
            let column = *columns.entry(var).or_insert_with(|| {
                let free = (f64::NEG_INFINITY, f64::INFINITY);
                let column =
                    if is_whole(var) { problem.add_integer_var(0.0, free) } else { problem.add_var(0.0, free) };
                // Its distance from 1 is the cost.
                let distance = problem.add_var(1.0, (0.0, f64::INFINITY));
                for sign in [1.0, -1.0] {
                    problem.add_constraint([(distance, 1.0), (column, sign)], ComparisonOp::Ge, sign);
                }
                column
            });
            row.push((column, float(coefficient)));
        }
        problem.add_constraint(row, ComparisonOp::Ge, if *is_strict { MARGIN } else { 0.0 } - float(&left.constant));
    }
    let mut options = SolveOptions::default();
    options.node_limit = Some(MAX_NODES);
    let solution = match problem.solve_with(options).map(|outcome| outcome.into_solution()) {
        Ok(Ok(solution)) => solution,
        Err(microlp::Error::Infeasible) if system.iter().all(|it| !it.is_strict) => return Solution::Impossible,
        _ => return Solution::Undecided,
    };
    let value = |(var, column): (Var, microlp::Variable)| {
        let scale = if is_whole(var) { 1.0 } else { 1e6 };
        Some((var, decimal((solution.var_value(column) * scale).round() / scale)?))
    };
    // It computes in floating point, so its answer is checked exactly.
    let values: Option<Values> = columns.into_iter().map(value).collect();
    values.filter(|values| system.iter().all(|it| holds(it, values))).map_or(Solution::Undecided, Solution::Found)
}
