use super::numbers::{Values, holds};
use super::*;
use crate::testing::random::Dice;

const RANGE: std::ops::RangeInclusive<i64> = -4..=4;

fn number(value: i64) -> Linear {
    Linear::constant(whole(value))
}

fn random_inequality(dice: &mut Dice, vars: Var) -> Inequality {
    let sum = |dice: &mut Dice| {
        (0..vars).fold(number(dice.below(13) as i64 - 6), |sum, var| {
            sum.plus_scaled(&Linear::var(var), &whole(*dice.pick(&[0, 0, 1, -1, 2, -3])))
        })
    };
    let mut left = sum(dice);
    if dice.one_in(4) {
        left = left.plus(&sum(dice).times(&whole(3).recip()).floor(&|_| true));
    }
    Inequality { left, is_strict: dice.one_in(2) }
}

/// Three whole numbers, each within `RANGE`.
fn bounded() -> Store {
    let mut store = Store::default();
    for _ in 0..3 {
        let var = Linear::var(store.add(Sort::Int, Presence::Given));
        store.assume(&Atom::Linear(Inequality::at_least(&var, &number(*RANGE.start()))));
        store.assume(&Atom::Linear(Inequality::at_least(&number(*RANGE.end()), &var)));
    }
    store
}

fn points() -> Vec<Values> {
    let all = RANGE.flat_map(|x| RANGE.flat_map(move |y| RANGE.map(move |z| [x, y, z])));
    all.map(|point| (0..).zip(point.map(whole)).collect()).collect()
}

#[test]
fn arithmetic_agrees_with_trying_every_point() {
    let (all, mut refused) = (points(), 0);
    for seed in 0..40 {
        let (mut dice, mut store, mut inside) = (Dice::new(seed), bounded(), all.clone());
        for _ in 0..5 {
            let inequality = random_inequality(&mut dice, 3);
            let is_possible = inside.iter().any(|point| holds(&inequality, point));
            assert_eq!(store.try_assume(&Atom::Linear(inequality.clone())), is_possible, "seed {seed}");
            inside.retain(|point| !is_possible || holds(&inequality, point));
            refused += usize::from(!is_possible);
        }
        let numbers = store.assignment().unwrap().into_iter().map(|value| match value {
            Assignment::Number(number, _) => number,
            Assignment::Constant(_) => panic!("seed {seed}"),
        });
        assert!(inside.contains(&(0..).zip(numbers).collect()), "seed {seed}");

        let projection = store.projected(&mut vec![1]);
        for value in RANGE {
            let is_in_projection = projection.with(&Assignment::Number(whole(value), Sort::Int).atoms(0)).is_some();
            assert_eq!(is_in_projection, inside.iter().any(|point| point[&1] == whole(value)), "seed {seed}: {value}");
        }
    }
    assert!(refused > 10, "{refused}");
}

#[test]
fn a_gap_between_two_tests_is_found_and_depends_on_the_sort() {
    for (sort, gap) in [(Sort::Int, None), (Sort::Double, decimal(3.1))] {
        let mut store = Store::default();
        let days = Linear::var(store.add(sort, Presence::Given));
        let tests = [Inequality::at_least(&number(3), &days), Inequality::at_least(&days, &number(4))]
            .map(|it| [Atom::Linear(it)]);
        let pieces = remainder(&store, tests.iter().map(|it| &it[..])).unwrap();
        let values = pieces.first().and_then(Store::assignment);
        assert_eq!(values, gap.map(|gap| vec![Assignment::Number(gap, sort)]));
    }
}

#[test]
fn people_who_must_differ_get_different_names_however_many_they_are() {
    let mut store = Store::default();
    for _ in 0..20 {
        let person = store.add(Sort::Text, Presence::Filled);
        assert!((0..person).all(|other| store.try_assume(&Atom::Same(other, person, false))));
    }
    assert!(store.try_assume(&Atom::Test(7, Test::Is(Constant::Text("alice".into())), true)));
    assert!(!store.allows(&Atom::Test(3, Test::Is(Constant::Text("alice".into())), true)));
    let names = store.assignment().unwrap();
    assert!(names.iter().enumerate().all(|(at, name)| !names[..at].contains(name)), "{names:?}");
}

#[test]
fn tests_on_a_text_are_met_together_or_refused() {
    let mut store = Store::default();
    let text = store.add(Sort::Text, Presence::Given);
    let tests = [
        (Test::StartsWith("PO-".into()), true, true),
        (Test::LongerThan(20), true, true),
        (Test::Contains("-".into()), false, false),
        (Test::LongerThan(5), false, false),
        (Test::EndsWith("/A".into()), true, true),
    ];
    for (test, passes, is_possible) in tests {
        assert_eq!(store.try_assume(&Atom::Test(text, test.clone(), passes)), is_possible, "{test:?}");
    }
    assert_eq!(store.assignment().unwrap(), [Assignment::Constant(Constant::Text("PO-somethingxxxxxxx/A".into()))]);
}
