//! Verdicts that depend on arithmetic, texts and people.

use super::*;

const ABBREVIATIONS: [(&str, &str); 10] = [
    ("#D", "\"2027-03-01\""),
    ("#A", "propertySet.getInt(\"a\")"),
    ("#B", "propertySet.getInt(\"b\")"),
    ("#T", "propertySet.getString(\"t\")"),
    ("#X", "transientVars.get(\"x\")"),
    ("#Y", "transientVars.get(\"y\")"),
    ("a:=", "propertySet.setInt(\"a\", "),
    ("b:=", "propertySet.setInt(\"b\", "),
    ("t:=", "propertySet.setString(\"t\", "),
    (" .", ");"),
];

/// Step 1 runs `store`, and leads to step 2. There each guard allows an exit to the end, or with a function a loop.
fn explored(store: &str, exits: &[(&str, &str)]) -> Exploration {
    let expand =
        |script: &str| ABBREVIATIONS.iter().fold(script.to_owned(), |text, (short, code)| text.replace(short, code));
    let action = |id, guard: &str, function: &str, to| {
        scripted_action(id, &expand(if guard.is_empty() { "true" } else { guard }), &expand(function), to)
    };
    let exit = |(id, (guard, function)): (usize, &(&str, &str))| {
        action(id, guard, function, if function.is_empty() { 3 } else { 2 })
    };
    let exits: String = (20..).zip(exits).map(exit).collect();
    let steps = step(1, &action(2, "", store, 2)) + &step(2, &exits) + "<step id='3' name='c'/>";
    explore(&simulator(&random::document(1, "", &steps, "", "")), Options { max_states: 5_000, ..Options::DEFAULT })
}

const BOTH: &str = "a:=#X . b:=#Y .";
const DOWN: &str = "a:=#A - 1 .";
const UP: &str = "a:=#A + 1 .";

/// `#A`, `#B` and `#T` read case data, `#X` and `#Y` inputs, `#D` is a date, and `a:=… .` stores. Then come the faults that must be found.
type Row = (&'static str, &'static [(&'static str, &'static str)], &'static [&'static str]);

const ROWS: &[Row] = &[
    (BOTH, &[("#A + #B < 1000", ""), ("#A + #B > 1000", "")], &["Deadlock"]),
    (BOTH, &[("#A + #B <= 1000", ""), ("#A + #B > 1000", "")], &[]),
    (BOTH, &[("#A < #B", ""), ("#A > #B", "")], &["Deadlock"]),
    (BOTH, &[("2 * #A < 3 * #B", ""), ("2 * #A > 3 * #B", "")], &["Deadlock"]),
    (BOTH, &[("2 * #A < 4 * #B + 1", ""), ("2 * #A > 4 * #B + 1", "")], &[]),
    (BOTH, &[("Math.abs(#A - #B) < 5", ""), ("Math.max(#A, #B) - Math.min(#A, #B) >= 5", "")], &[]),
    (BOTH, &[("#X > #A && #X < #B", "")], &["Deadlock"]),
    (BOTH, &[("#X > #A + #B", "")], &[]),
    ("a:=#X * 10 + 5 .", &[("#A < 500", ""), ("#A > 1000", "")], &["Deadlock"]),
    ("a:=#X * 10 + 5 .", &[("#A < 500", ""), ("#A > 500", "")], &[]),
    ("a:=#X / 3 .", &[("#A < 7", ""), ("#A > 7", "")], &["Deadlock"]),
    ("a:=#X .", &[("#A % 3 == 0", ""), ("#A % 3 == 1", ""), ("#A < 0", "")], &["Deadlock"]),
    ("a:=#X .", &[("#A % 2 == 0", ""), ("#A % 2 != 0", "")], &[]),
    ("a:=#X .", &[("#A * 0.15 < 30", ""), ("#A > 200", "")], &["Deadlock"]),
    ("a:=${x} .", &[("${a} <= 3", ""), ("${a} >= 4", "")], &[]),
    ("propertySet.setDouble(\"d\", #X);", &[("${d} <= 3", ""), ("${d} >= 4", "")], &["Deadlock"]),
    ("t:=#X .", &[("Integer.parseInt(#T) < 5", ""), ("Integer.parseInt(#T) > 5", "")], &["Deadlock"]),
    ("t:=#X .", &[("\"a\".equals(#T)", ""), ("\"b\".equals(#T)", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.startsWith(\"PO\")", ""), ("!#T.startsWith(\"P\")", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.length() > 8", ""), ("#T.length() <= 8", "")], &[]),
    ("t:=context.getCaller() .", &[("!context.getCaller().equals(#T)", "")], &[]),
    ("", &[("\"yes\".equalsIgnoreCase(#X) && !\"yes\".equals(#X)", ""), ("${x} > ${y}", "")], &[]),
    ("t:=#X .", &[("#T.indexOf(\"@\") > 0", ""), ("#T.indexOf(\"@\") == -1", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.indexOf(\"@\") == 2", ""), ("#T.indexOf(\"@\") != 2", "")], &[]),
    ("t:=#X .", &[("#T.trim().length() > 0", ""), ("#T.equals(\"\")", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.trim().length() > 0", ""), ("#T.trim().isEmpty()", "")], &[]),
    ("t:=#X .", &[("#T.compareTo(#D) > 0", ""), ("#T.compareTo(#D) <= 0", "")], &[]),
    ("t:=#X .", &[("#T.compareTo(#D) > 0", ""), ("#T.compareTo(#D) < 0", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.compareTo(#D) >= 0", ""), ("#D.compareTo(#T) > 0", "")], &[]),
    ("t:=#X .", &[("#T.compareTo(#D) < 0", ""), ("#D.compareTo(#T) <= 0", "")], &[]),
    ("t:=#X .", &[("#T.compareTo(#D) != 0", ""), ("#D.equals(#T)", "")], &[]),
    ("t:=#X .", &[("#T.compareTo(#D) == 0", ""), ("#T.compareTo(\"2027-04-01\") > 0", "")], &["Deadlock"]),
    ("t:=#X .", &[("#T.compareTo(\"a\") > 0 && #T.compareTo(\"a0\") < 0", ""), ("", "")], &[]),
    ("a:=#X .", &[("100 / #A; true", "")], &["ActionFails"]),
    ("a:=#X .", &[("#Y > 0 || propertySet.getLong(\"a\") > 0", "")], &["ActionFails"]),
    ("t:=#X .", &[("", ""), ("#Y > 0 || \"a\".equals(${t})", "")], &["ActionFails"]),
    ("t:=#X .", &[("", ""), ("${t}.equals(\"a\")", "")], &["ActionFails"]),
    // Countdowns and counters.
    ("a:=#X .", &[("#A != 0", DOWN), ("#A == 0", "")], &["CannotFinish"]),
    ("a:=#X .", &[("#A > 1", DOWN), ("#A == 0", "")], &["Deadlock"]),
    ("a:=#X .", &[("#A > 0", DOWN), ("#A <= 0", "")], &[]),
    ("a:=#X .", &[("", DOWN), ("#A == 0", "")], &["CannotFinish"]),
    ("a:=Math.abs(#X.intValue()) .", &[("#A > 0", "a:=#A - 2 ."), ("#A == 0", "")], &["Deadlock"]),
    ("b:=#X .", &[("#A < #B", UP), ("#A >= #B", "")], &[]),
    ("b:=#X .", &[("#A < #B - 1", UP), ("#A >= #B", "")], &["Deadlock"]),
    ("", &[("", UP), ("#A % 3 == 0", "")], &[]),
    ("", &[("", UP), ("int most = 4; #A >= most", "")], &[]),
    ("", &[("", UP), ("#A > 0", DOWN), ("#A == 0", "")], &[]),
    ("a:=#X .", &[("#A > 0 && #Y > 0", "a:=#A - #Y ."), ("#A <= 0", "")], &[]),
    // A loop helps only if it can change the data that the exit depends on.
    ("a:=#X .", &[("#A > 5", ""), ("", "b:=1 .")], &["CannotFinish"]),
    ("a:=#X .", &[("#A > 5", ""), ("", "a:=#Y .")], &[]),
    ("if (\"a\".equals(#X)) { nobody.notify(); }", &[("", "")], &["ActionFails"]),
    ("if (#X > 3) { throw new IllegalArgumentException(); }", &[("", "")], &[]),
    ("if (\"\".equals(#X) || #X == null) { t:=\"none\" . } a:=Integer.parseInt(#X) .", &[("", "")], &[]),
    ("if (#X > 3) { jn.getStep(1); }", &[("", "")], &["ActionFails"]),
    ("if (#X > 3) { nobody.notify(\"x\"); }", &[("", "")], &["ActionFails"]),
];

#[test]
fn comparisons_and_linear_arithmetic_are_decided() {
    let mut wrong = Vec::new();
    for (store, exits, expected) in ROWS {
        let runs = explored(store, exits);
        let found: BTreeSet<String> =
            runs.counterexamples.iter().filter(|it| it.is_sure).map(|it| kind(&it.fault)).collect();
        let is_dead = runs.failing.is_empty() && runs.is_available.contains(&false);
        if runs.stats.limit.is_some() || !runs.assumed.is_empty() || is_dead || !found.iter().eq(expected.iter()) {
            wrong.push(format!("{store} {exits:?}: {:?} {:?} {is_dead} {found:?}", runs.stats.limit, runs.assumed));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_run_has_values_that_fall_into_the_gap() {
    let runs = explored(BOTH, &[("#A + #B < 1000", ""), ("#A + #B > 1000", "")]);
    let inputs = runs.counterexamples[0].run[1].inputs.values().map(|value| value.as_i64().unwrap());
    assert_eq!((inputs.clone().sum::<i64>(), inputs.min()), (1000, Some(1)));
}

#[test]
fn the_run_has_a_date_that_falls_into_the_gap() {
    for (only_exit, date) in [("#T.compareTo(#D) <= 0", "2027-03-02"), ("#T.compareTo(#D) >= 0", "2027-02-28")] {
        let runs = explored("t:=#X .", &[(only_exit, "")]);
        assert_eq!(runs.counterexamples[0].run[1].inputs["x"], date);
    }
}

#[test]
fn an_order_of_texts_is_decided_only_by_its_sign() {
    let runs = explored("t:=#X .", &[("#T.compareTo(#D) == 1", ""), ("", "")]);
    assert_eq!((runs.assumed.len(), runs.counterexamples.len()), (1, 0));
}

#[test]
fn what_is_not_linear_is_named_as_assumed() {
    let runs = explored(BOTH, &[("#A * #B < 100", ""), ("#A * #B > 100", "")]);
    assert_eq!((runs.stats.limit, runs.assumed.len(), runs.counterexamples.len()), (None, 2, 0));
}

#[test]
fn a_loop_that_cannot_be_decided_is_not_called_proved() {
    let runs = explored("a:=Math.abs(#X.intValue()) .", &[("#A != 0", "a:=#A - 2 ."), ("#A == 0", "")]);
    assert!(runs.stats.limit.is_some() || !runs.counterexamples.is_empty());
}
