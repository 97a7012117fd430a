mod random;

use std::collections::BTreeSet;

use proptest::prelude::*;

use self::random::Dice;
use super::*;
use crate::document::run_all;
use crate::formats::xml::Source;
use crate::machine::{Coverage, Run};
use crate::testing::{all_workflow_files, design_of, seeded};
use crate::workflow::engine::Note;
use crate::workflow::simulation::{Answer, Event};

fn simulator(text: &str) -> Simulator {
    Simulator::new(Source::from_text(text).unwrap().workflow())
}

fn search(simulator: &Simulator, reduces: bool) -> Exploration {
    Setting::of(simulator).explore(Options { reduces, most_states: 2_500, ..Options::DEFAULT }).0
}

/// All that the rules are told. Which steps a lost case circles in depends on where the other branches stand.
fn verdict(runs: &Exploration) -> impl PartialEq + std::fmt::Debug {
    let name = |sighting: &Sighting| match &sighting.fault {
        Fault::CannotFinish { .. } => "CannotFinish".to_owned(),
        Fault::JoinFiresEarly { join, .. } => format!("JoinFiresEarly {join}"),
        Fault::AutoLoop { .. } => "AutoLoop".to_owned(),
        Fault::ActionFails { .. } => "ActionFails".to_owned(),
        fault => format!("{fault:?}"),
    };
    (
        runs.sightings.iter().map(name).collect::<BTreeSet<_>>(),
        runs.is_entered.clone(),
        runs.is_available.clone(),
        runs.is_chosen.clone(),
    )
}

#[test]
fn reduction_loses_no_finding() {
    let (mut compared, mut reduced_any, mut kinds) = (0, 0, BTreeSet::new());
    let cases = seeded(400).cases;
    for seed in 0..cases {
        let text = random::workflow(&mut Dice::new(seed.into()));
        let simulator = simulator(&text);
        let full = search(&simulator, false);
        let piles = |runs: &Exploration| {
            runs.sightings.iter().any(|sighting| matches!(sighting.fault, Fault::Unbounded { .. }))
        };
        let reduced = search(&simulator, true);
        if full.limit.is_none() {
            assert_eq!((reduced.limit, verdict(&reduced)), (None, verdict(&full)), "seed {seed}\n{text}");
            compared += 1;
            reduced_any += u32::from(reduced.states < full.states);
            kinds.extend(
                full.sightings
                    .iter()
                    .map(|sighting| format!("{:?}", sighting.fault).split(' ').next().map(str::to_owned)),
            );
        } else if piles(&full) {
            assert!(reduced.limit.is_some(), "seed {seed}\n{text}");
        }
    }
    // The comparison is worth something only if it meets reductions and faults.
    assert!(compared > cases / 2 && reduced_any > cases / 4 && kinds.len() >= 7, "{compared} {reduced_any} {kinds:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// What the search forgets, and the inputs that it leaves out, must not hide anything that a user can do.
    #[test]
    fn whatever_the_simulator_does_the_search_has_seen(seed in any::<u64>()) {
        let mut dice = Dice::new(seed);
        let text = random::workflow(&mut dice);
        let simulator = simulator(&text);
        let runs = search(&simulator, true);
        for _ in (0..12).filter(|_| runs.limit.is_none()) {
            let mut run = Run::new(simulator.clone());
            for _ in 0..30 {
                let mut event = Event { caller: Some(dice.pick(&["ann", "eve", "zoe"]).to_string()), ..Event::default() };
                event.inputs.insert("amount".into(), (dice.below(14) as i64 - 2).into());
                event.answers.insert("app.Rule".into(), Answer::Always(dice.one_in(2)));
                let offers = simulator.offers(run.case(), &event);
                if !offers.is_empty() {
                    _ = run.send(&Event { action: simulator.program.actions[dice.pick(&offers).action].id, ..event });
                }
            }
            for note in run.past().iter().flat_map(|entry| &entry.notes) {
                let is_seen = match note {
                    Note::Chose(outcome) => runs.is_chosen[*outcome],
                    Note::Entered { record, .. } => runs.is_entered[record.step],
                    _ => true,
                };
                prop_assert!(is_seen, "{note:?}\n{text}");
            }
        }
    }
}

#[test]
fn generated_scenarios_pass_and_take_every_reachable_result() {
    for path in all_workflow_files().into_iter().filter(|path| !path.to_string_lossy().contains("random")) {
        let source = Source::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
        let (design, simulator) = (design_of(&source), Simulator::new(source.workflow()));
        let runs = explore(&simulator, Options::DEFAULT);
        if runs.limit.is_some()
            || !runs.failing.is_empty()
            || runs.sightings.iter().any(|it| matches!(it.fault, Fault::AutoLoop { .. }))
        {
            continue;
        }
        let mut coverage = Coverage::default();
        let verdicts = run_all(&design, &design.covering_runs(Options::DEFAULT).0, &mut coverage);
        assert!(verdicts.iter().all(|verdict| verdict.failure.is_none()), "{}", path.display());
        let taken: Vec<bool> =
            simulator.program.outcomes.iter().map(|outcome| coverage.keys.contains(&outcome.key)).collect();
        assert_eq!(taken, runs.is_chosen, "{}", path.display());
    }
}

#[test]
fn wide_splits_take_few_states_even_with_ways_out_of_each_branch() {
    let exits = [
        "",
        "finish='true'><results><unconditional-result old-status='No'/>",
        "><results><unconditional-result old-status='No' status='Q' step='2'/>",
    ];
    for (exit, faults) in exits.into_iter().zip([0, 0, 1]) {
        let runs = explore(&simulator(&random::wide_split(24, exit)), Options::DEFAULT);
        assert!(runs.limit.is_none() && runs.states < 2_000, "{exit}: {}", runs.states);
        assert_eq!(runs.sightings.len(), faults);
    }
}

#[test]
fn without_reduction_every_interleaving_is_a_state() {
    let runs = explore(&simulator(&random::wide_split(6, "")), Options { reduces: false, ..Options::DEFAULT });
    // Each branch is in one of two steps or has arrived; then there are the states before the start and before the split.
    assert_eq!((runs.limit, runs.states), (None, 3usize.pow(6) + 2));
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let options = Options { reduces: false, most_states: usize::MAX, watcher: &|_| false };
    assert_eq!(explore(&simulator(&random::wide_split(24, "")), options).limit, Some(Limit::Cancelled));
}

/// Step 1 runs `function` and leads to step 2, where each of `guards` opens a way to the end and an action repeats `function`.
fn guarded(function: &str, guards: &[&str], repeats: bool) -> Exploration {
    let result = |step: u8| {
        format!("<results><unconditional-result old-status='F' status='round ${{n}}' step='{step}'/></results>")
    };
    let running = |id: u8| {
        format!(
            "<action id='{id}' name='a'><pre-functions>{}</pre-functions>{}</action>",
            random::script("function", function),
            result(2)
        )
    };
    let ways = guards.iter().enumerate().map(|(place, guard)| {
        format!(
            "<action id='2{place}' name='a'><restrict-to><conditions>{}</conditions></restrict-to>{}</action>",
            random::script("condition", guard),
            result(3)
        )
    });
    let second: String = ways.chain(repeats.then(|| running(3))).collect();
    let steps = format!(
        "<step id='1' name='a'><actions>{}</actions></step><step id='2' name='b'><actions>{second}</actions></step><step id='3' name='c'/>",
        running(2)
    );
    explore(&simulator(&random::document(1, "", &steps, "", "")), Options { most_states: 500, ..Options::DEFAULT })
}

#[test]
fn inputs_are_followed_through_case_data_and_counters_close() {
    let store = |value: &str| format!("propertySet.setInt(\"n\", {value});");
    let (stored, count) = ("propertySet.getInt(\"n\")", store("propertySet.getInt(\"n\") + 1"));
    let cases: [(&str, &[&str], bool, usize); 6] = [
        (
            &store("transientVars.get(\"price\") * 10 + 5"),
            &[&format!("{stored} < 500"), &format!("{stored} > 1000")],
            false,
            1,
        ),
        (
            &store("transientVars.get(\"price\") * 10 + 5"),
            &[&format!("{stored} < 500"), &format!("{stored} >= 500")],
            false,
            0,
        ),
        ("", &["${amount} > ${budget}"], false, 0),
        (
            "",
            &["\"yes\".equalsIgnoreCase(transientVars.get(\"a\")) && !\"yes\".equals(transientVars.get(\"a\"))"],
            false,
            0,
        ),
        (&count, &[&format!("{stored} % 3 == 0")], true, 0),
        (&count, &[&format!("int most = 4; {stored} >= most")], true, 0),
    ];
    for (function, guards, repeats, faults) in cases {
        let runs = guarded(function, guards, repeats);
        assert_eq!((runs.limit, runs.sightings.len(), runs.is_entered[2]), (None, faults, true), "{guards:?}");
    }
}
