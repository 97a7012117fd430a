//! Eliminating variables from a system of inequalities without changing its solutions for the others.
//!
//! This is Fourier–Motzkin elimination, with rounding so that it is exact over whole numbers too.

use num_traits::{One, Signed};

use super::Var;
use super::linear::{Factor, Inequality, Linear, Number, VarTest};

type System = Vec<Inequality>;

/// Pairs of bounds that removing one variable may make.
const MAX_PAIRS: usize = 400;

/// Normalized and sorted, with only the tightest of parallel bounds. `None` if one is plainly false.
pub fn simplified(system: impl IntoIterator<Item = Inequality>, is_whole: VarTest) -> Option<System> {
    let mut simple = Vec::new();
    for inequality in system {
        match inequality.truth() {
            Some(true) => {}
            Some(false) => return None,
            None => simple.push(inequality.normalized(is_whole)),
        }
    }
    simple.sort_by(|a, b| a.left.cmp(&b.left).then(b.is_strict.cmp(&a.is_strict)));
    simple.dedup_by(|looser, tighter| looser.left.terms == tighter.left.terms);
    Some(simple)
}

/// The inequalities that share a variable with `vars`, directly or through others, and then the rest.
pub fn connected(system: &[Inequality], mut vars: Vec<Var>) -> (Vec<&Inequality>, Vec<&Inequality>) {
    let (mut inside, mut outside): (Vec<&Inequality>, Vec<&Inequality>) = (Vec::new(), system.iter().collect());
    while !vars.is_empty() {
        let known = inside.len();
        inside.extend(outside.extract_if(.., |it| it.left.has_var(&|var| vars.contains(&var))));
        vars = inside[known..].iter().flat_map(|it| it.left.vars()).collect();
    }
    (inside, outside)
}

/// The solution of `left = 0` for `var`, and the coefficient that `var` has in `left`.
pub fn solved_for(left: &Linear, var: Var) -> Option<(Linear, &Number)> {
    let coefficient = left.coefficient(var)?;
    Some((Linear::var(var).plus_scaled(left, &-coefficient.recip()), coefficient))
}

/// The system without `var`. `None` if `var` is rounded somewhere, or the result would be too large,
/// or it would take rounding and that is not allowed. The result is not simplified.
pub fn without(system: &[Inequality], var: Var, may_round: bool, is_whole: VarTest) -> Option<System> {
    let (own, rest): (Vec<&Inequality>, Vec<&Inequality>) =
        system.iter().partition(|it| it.left.has_var(&|other| other == var));
    let mut result: System = rest.into_iter().cloned().collect();
    let needs_rounding = |bound: &Linear| is_whole(var) && !bound.is_whole(is_whole);

    let is_equation = |it: &&&Inequality| {
        let opposite = it.left.negated();
        !it.is_strict && !it.left.rounds(var) && own.iter().any(|other| !other.is_strict && other.left == opposite)
    };
    let values = own.iter().filter(is_equation).filter_map(|it| Some(solved_for(&it.left, var)?.0));
    if let Some(value) = values.min_by_key(needs_rounding).filter(|value| may_round || !needs_rounding(value)) {
        let value_of = |other| if other == var { value.clone() } else { Linear::var(other) };
        result.extend(own.iter().map(|it| it.substituted(&value_of, is_whole)));
        if needs_rounding(&value) {
            result.push(Inequality::at_least(&value.floor(is_whole), &value));
        }
        return Some(result);
    }

    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for inequality in own {
        let (bound, coefficient) = solved_for(&inequality.left, var).filter(|_| !inequality.left.rounds(var))?;
        if coefficient.is_positive() { &mut lower } else { &mut upper }.push((bound, inequality.is_strict));
    }
    if lower.len() * upper.len() > MAX_PAIRS {
        return None;
    }
    // A bound that is a whole number, and may be reached, is itself a value to take.
    let is_plain = |(bound, is_strict): &(Linear, bool)| !is_whole(var) || (bound.is_whole(is_whole) && !is_strict);
    for (low, high) in lower.iter().flat_map(|low| upper.iter().map(move |high| (low, high))) {
        result.push(if is_plain(low) || is_plain(high) {
            Inequality { left: high.0.clone().minus(&low.0), is_strict: low.1 || high.1 }
        } else if may_round {
            Inequality { left: high.0.clone().minus(&least_whole(&low.0, low.1, is_whole)), is_strict: high.1 }
        } else {
            return None;
        });
    }
    Some(result)
}

/// The least whole number that is above `bound`, or at it.
pub fn least_whole(bound: &Linear, is_strict: bool, is_whole: VarTest) -> Linear {
    if is_strict {
        bound.floor(is_whole).plus(&Linear::constant(Number::one()))
    } else {
        bound.negated().floor(is_whole).negated()
    }
}

/// Replaces each rounding that `is_wanted` by a new whole variable, numbered from `first`, and its defining bounds.
pub fn unrounded(system: &[Inequality], first: Var, is_wanted: &dyn Fn(&Linear) -> bool) -> (System, Var) {
    let mut rounded: Vec<Linear> = Vec::new();
    let (mut pending, mut result) = (system.to_vec(), Vec::new());
    while let Some(Inequality { left, is_strict }) = pending.pop() {
        let mut plain = Linear::constant(left.constant);
        for (factor, coefficient) in left.terms {
            let value = match factor {
                Factor::Floor(inner) if is_wanted(&inner) => {
                    let index = rounded.iter().position(|known| *known == *inner);
                    let var = Linear::var(first + index.unwrap_or(rounded.len()) as Var);
                    if index.is_none() {
                        let next = var.clone().plus(&Linear::constant(Number::one()));
                        pending.push(Inequality::at_least(&inner, &var));
                        pending.push(Inequality::at_least(&inner, &next).negated());
                        rounded.push((*inner).clone());
                    }
                    var
                }
                factor => Linear { terms: vec![(factor, Number::one())], ..Linear::default() },
            };
            plain = plain.plus_scaled(&value, &coefficient);
        }
        result.push(Inequality { left: plain, is_strict });
    }
    (result, first + rounded.len() as Var)
}

/// Projects a satisfiable system of `count` variables onto the kept ones. Others stay if they cannot be eliminated.
pub fn projected(system: &[Inequality], count: Var, is_kept: VarTest, is_whole: VarTest) -> System {
    let is_dropped = |var: Var| var >= count || !is_kept(var);
    let is_whole = |var: Var| var >= count || is_whole(var);
    let has_dropped = |system: &[Inequality]| system.iter().any(|it| it.left.has_var(&is_dropped));
    let shrunk = |mut system: System| {
        let kept = system.iter().flat_map(|it| it.left.vars()).filter(|var| !is_dropped(*var)).collect();
        system = connected(&system, kept).0.into_iter().cloned().collect();
        let next =
            |system: &[Inequality]| [false, true].into_iter().find_map(|it| step(system, &is_dropped, it, &is_whole));
        while let Some((_, smaller)) = next(&system) {
            let Some(smaller) = simplified(smaller, &is_whole) else { break };
            system = smaller;
        }
        system
    };
    if !has_dropped(system) {
        return system.to_vec();
    }
    let system = shrunk(system.to_vec());
    if !has_dropped(&system) {
        return system;
    }
    let plain = simplified(unrounded(&system, count, &|inner| inner.has_var(&is_dropped)).0, &is_whole).map(shrunk);
    plain.filter(|plain| !has_dropped(plain)).unwrap_or(system)
}

/// Removes one of the variables that `is_dropped`, the least used first.
pub fn step(system: &[Inequality], is_dropped: VarTest, may_round: bool, is_whole: VarTest) -> Option<(Var, System)> {
    let mut uses: Vec<Var> = system.iter().flat_map(|it| it.left.vars()).filter(|var| is_dropped(*var)).collect();
    uses.sort_unstable_by(|a, b| b.cmp(a));
    let mut vars: Vec<&[Var]> = uses.chunk_by(|a, b| a == b).collect();
    vars.sort_by_key(|uses| uses.len());
    vars.into_iter().find_map(|uses| Some((uses[0], without(system, uses[0], may_round, is_whole)?)))
}
