//! Everyday designs whose people and data would multiply their states.

use super::*;

const LEVELS: usize = 30;

/// Each level is a step with the actions that `actions` gives it: a guard, a function and a target.
fn chain(actions: impl Fn(usize) -> Vec<(String, String, usize)>) -> Exploration {
    let level = |level: usize| {
        let listed = actions(level).into_iter().zip(100 * level..);
        let listed = listed.map(|((guard, function, to), id)| scripted_action(id, &guard, &function, to));
        step(level, &listed.collect::<String>())
    };
    let steps = (1..=LEVELS).map(level).collect::<String>() + &format!("<step id='{}' name='end'/>", LEVELS + 1);
    explore(&simulator(&random::document(1, "", &steps, "", "")), Options { max_states: 20_000, ..Options::DEFAULT })
}

fn onward(level: usize, guard: &str, function: &str) -> (String, String, usize) {
    (guard.to_owned(), function.to_owned(), level + 1)
}

fn count(level: usize) -> String {
    format!("propertySet.getInt(\"back{level}\")")
}

fn send_back(level: usize) -> (String, String, usize) {
    (format!("{} < 3", count(level)), format!("propertySet.setInt(\"back{level}\", {} + 1);", count(level)), 1)
}

/// The faults, and how many actions are never available.
fn outcome(runs: &Exploration) -> (Option<Limit>, Vec<String>, usize) {
    let faults = runs.counterexamples.iter().map(|it| kind(&it.fault)).collect();
    (runs.stats.limit, faults, runs.is_available.iter().filter(|it| !**it).count())
}

#[test]
fn people_matter_only_as_equal_or_different() {
    let is_caller = |level: usize| format!("context.getCaller().equals(propertySet.getString(\"by{level}\"))");
    let remember = |level: usize| format!("propertySet.setString(\"by{level}\", context.getCaller());");
    let recalls = chain(|level| {
        vec![onward(level, "true", &remember(level)), (is_caller(level - 1), String::new(), level.max(2) - 1)]
    });
    let all_differ = chain(|level| {
        let guard = (0..level).map(|earlier| format!("!{}", is_caller(earlier))).collect::<Vec<_>>().join(" && ");
        vec![onward(level, &guard, &remember(level))]
    });
    // Nobody sent the case to the first level.
    assert_eq!([outcome(&recalls), outcome(&all_differ)], [(None, vec![], 1), (None, vec![], 0)]);
    assert!(recalls.stats.states.max(all_differ.stats.states) < 2 * LEVELS);
}

#[test]
fn check_boxes_are_not_chosen_until_they_are_read() {
    for test in ["@", "\"on\".equals(@)", "@ != null"] {
        let value = test.replace('@', "transientVars.get(\"#\")");
        let setter = format!("propertySet.setBoolean(\"#\", {value});");
        let store: String = (2..=LEVELS).map(|level| setter.replace('#', &format!("box{level}"))).collect();
        let runs = chain(|level| match (level, format!("propertySet.getBoolean(\"box{level}\")")) {
            (1, _) => vec![onward(1, "true", &store)],
            (_, ticked) => {
                vec![onward(level, &ticked, ""), onward(level, &format!("!{ticked}"), ""), (ticked, String::new(), 1)]
            }
        });
        assert_eq!((outcome(&runs), runs.stats.states), ((None, vec![], 0), LEVELS + 2), "{value}");
    }
}

#[test]
fn a_form_that_branches_on_each_box_is_not_multiplied() {
    let forms = [
        "if (transientVars.get(\"#\") != null) propertySet.setBoolean(\"#\", true);",
        "propertySet.setBoolean(\"#\", transientVars.get(\"#\") != null && transientVars.get(\"#\"));",
        "propertySet.setBoolean(\"#\", \"on\".equals(transientVars.get(\"#\")) ? true : false);",
    ];
    for form in forms {
        let store: String = (2..=LEVELS).map(|level| form.replace('#', &format!("box{level}"))).collect();
        let runs = chain(|level| match (level, format!("propertySet.getBoolean(\"box{level}\")")) {
            (1, _) => vec![onward(1, "true", &store)],
            (20, ticked) => vec![onward(level, &ticked, "")],
            (_, ticked) => vec![onward(level, &ticked, ""), onward(level, &format!("!{ticked}"), "")],
        });
        assert_eq!(outcome(&runs), (None, vec!["Deadlock".to_owned()], 0), "{form}");
    }
}

#[test]
fn counters_are_analysed_separately() {
    let sound = chain(|level| vec![onward(level, "true", ""), send_back(level)]);
    assert_eq!(outcome(&sound), (None, vec![], 0));
    // That no count gets above 3 is seen only by keeping it.
    let tight = chain(|level| {
        let [below, at, above] = ["<", "==", ">"].map(|sign| onward(level, &format!("{} {sign} 3", count(level)), ""));
        [below, at, send_back(level)].into_iter().chain((level == 20).then_some(above)).collect()
    });
    assert_eq!(outcome(&tight), (None, vec![], 1));
}

#[test]
fn a_fault_behind_many_counters_is_still_found() {
    let one =
        chain(|level| vec![onward(level, &format!("{level} != 25 || {} < 3", count(level)), ""), send_back(level)]);
    let any_left = (2..=12).map(|level| format!("{} < 3", count(level))).collect::<Vec<_>>().join(" || ");
    let all = chain(|level| match level {
        1 => vec![onward(1, &any_left, "")],
        2..=12 => vec![onward(level, "true", ""), send_back(level)],
        _ => vec![onward(level, "true", "")],
    });
    for runs in [one, all] {
        assert_eq!(outcome(&runs), (None, vec!["Deadlock".to_owned()], 0));
    }
}

#[test]
fn wide_joins_on_a_counter_on_flags_or_on_open_steps_take_few_states() {
    let feeders = || (0..LEVELS).map(|branch| 11 + 2 * branch);
    let flags = feeders().map(|id| format!("propertySet.getBoolean(\"done{id}\")")).collect::<Vec<_>>().join(" && ");
    let forms = [
        (format!("propertySet.getInt(\"n\") == {LEVELS}"), "propertySet.setInt(\"n\", propertySet.getInt(\"n\") + 1);"),
        (flags, "propertySet.setBoolean(\"done#\", true);"),
        ("transientVars.get(\"currentSteps\").size() == 1".to_owned(), ""),
    ];
    for (condition, arrival) in forms {
        let mut text = random::wide_split(LEVELS, "");
        let old = text.rfind("<condition ").unwrap()..text.rfind("</conditions>").unwrap();
        text.replace_range(old, &random::script("condition", &condition));
        for id in feeders() {
            let (action, function) = (format!("<action id='{id}' name='on'>"), arrival.replace('#', &id.to_string()));
            let function = random::script("function", &function);
            text = text.replace(&action, &format!("{action}<pre-functions>{function}</pre-functions>"));
        }
        let runs = explore(&simulator(&text), Options { max_states: 1_000, ..Options::DEFAULT });
        assert_eq!((outcome(&runs), runs.stats.states), ((None, vec![], 0), 2 * LEVELS + 3), "{condition}");
    }
}
