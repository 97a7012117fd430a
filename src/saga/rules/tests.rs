use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value as Json;

use crate::base::change::Change;
use crate::notation::check::{Finding, Severity, check_runs, switching_off};
use crate::notation::Design;
use crate::machine::Event;
use crate::formats::saga_json;
use crate::machine::Run;
use crate::machine::search::Options;
use crate::project::{Document, Source};
use crate::saga::Saga;
use crate::saga::engine::{INITIAL_STATE, Note, Outcome};
use crate::saga::simulation::Simulator;
use crate::testing::{all_saga_files, fixture_path, saga_in, sample_saga};

fn findings(saga: &Arc<Saga>) -> Vec<Finding> {
    check_runs(&Design::Saga(saga.clone()), &[], Options::DEFAULT).findings
}

fn rules(saga: &Arc<Saga>) -> BTreeSet<&'static str> {
    findings(saga).iter().map(|finding| finding.rule.name).collect()
}

/// A replacement in the sound order sample, and the message that it must bring about.
const FAULTS: &[(&str, &str, &str)] = &[
    (r#"{"transition": "Paid"}"#, r#"{"transition": "Settled"}"#, "start-up-unknown"),
    (r#"{"name": "Shipped"}"#, r#"{"name": "Shipped"}, {"name": "Shipped"}"#, "start-up-repeated"),
    ("!saga.IsCharged", "saga.IsCharged ==", "start-up-syntax"),
    (r#"{"by_id": "message.OrderId"}"#, r#"{"by_id": "message.OrderId", "read_only": true}"#, "start-up-read-only"),
    (r#"{"by_id": "message.OrderId"}"#, r#"{"by_query": "saga.Amount == message.Amount"}"#, "start-up-no-id"),
    (r#""message.OrderId"}"#, r#""message.OrderId", "select_id": "message.OrderId"}"#, "redundant-select-id"),
    (r#""message.OrderId"}"#, r#""message.OrderId", "select_id": "NewId.NextGuid()"}"#, "select-id-differs"),
    (
        r#""behaviour": ["#,
        r#""behaviour": [{"ignore": {"event": "Deadline.Received", "during": ["Shipped"]}},"#,
        "start-up-null",
    ),
    (
        r#""behaviour": ["#,
        r#""behaviour": [{"ignore": {"event": "OrderShipped", "during": ["Initial"]}},"#,
        "stuck-in-initial",
    ),
    (r#""during": ["Initial"],"#, r#""during": ["Initial"], "filter": "message.Amount > 0","#, "stuck-in-initial"),
    (r#""events": ["#, r#""events": [{"name": "Spare"},"#, "unused-event"),
    (r#""outbox": true"#, r#""outbox": false"#, "no-outbox"),
    (r#""outbox": true"#, r#""outbox": true, "completion": {"in_states": ["Shipped"]}"#, "duplicate-restarts"),
    (r#"{"unschedule": "Deadline"}, "#, "", "unhandled-event"),
    (r#"["Cancelled"]}},"#, r#"["Paid"]}},"#, "late-message-faults"),
];

fn order_with(from: &str, to: &str) -> Arc<Saga> {
    let text = include_str!("../../../samples/order.saga.json");
    assert!(text.contains(from), "{from}");
    Arc::new(saga_json::read(&text.replacen(from, to, 1)).unwrap())
}

fn faulty_sagas() -> impl Iterator<Item = Arc<Saga>> {
    all_saga_files()
        .into_iter()
        .map(|path| saga_in(&path))
        .chain(FAULTS.iter().map(|(from, to, _)| order_with(from, to)))
}

#[test]
fn each_fault_gets_its_message() {
    for (from, to, expected) in FAULTS {
        let found: Vec<&str> = findings(&order_with(from, to)).iter().map(|finding| finding.message.id).collect();
        assert!(found.contains(expected), "{to}: {found:?}");
    }
}

#[test]
fn planted_faults_are_found_and_sound_sagas_left_alone() {
    let expected: Json =
        serde_json::from_slice(&std::fs::read(fixture_path("sagas/faults/expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let document = Document::open(&fixture_path(&format!("sagas/faults/{name}"))).unwrap();
        let found = check_runs(&document.design(), &document.source().diagnostics(), Options::DEFAULT).findings;
        let is_found = |rule: &Json| found.iter().any(|finding| rule == finding.rule.name);
        let rules = |list: &str| expected[list].as_array().into_iter().flatten();
        assert!(rules("reports").all(is_found) && !rules("forbids").any(is_found), "{name}");
        assert!(expected["sound"] != true || found.iter().all(|finding| finding.severity < Severity::Error), "{name}");
    }
}

#[test]
fn the_mistaken_sample_has_its_mistakes_and_the_others_no_finding() {
    let mistakes = ["unhandled-event", "result-as-command", "publishes-own-trigger", "unused-state", "similar-names"];
    assert!(rules(&sample_saga("order-mistaken")).is_superset(&mistakes.into()));
    assert_eq!([rules(&sample_saga("order")), rules(&sample_saga("trip"))], [BTreeSet::new(), BTreeSet::new()]);
}

#[test]
fn every_run_ends_in_its_fault() {
    let mut shown = BTreeSet::new();
    for saga in faulty_sagas() {
        for finding in findings(&saga).iter().filter(|finding| !finding.run.is_empty()) {
            let mut run = Run::new(Simulator::new(&saga));
            finding.run.iter().filter_map(Event::of_saga).for_each(|delivery| run.send(&delivery).unwrap());
            let receipt = run.case().receipt.as_ref().unwrap();
            let has_note = |test: fn(&Note) -> bool| receipt.notes.iter().any(test);
            let is_shown = match finding.rule.name {
                "unhandled-event" | "duplicate-faults" | "late-message-faults" => receipt.outcome == Outcome::Unhandled,
                "early-message-lost" => receipt.outcome == Outcome::MissingInstance,
                "stuck-in-initial" => receipt.instance.as_ref().unwrap().state == INITIAL_STATE,
                "leaves-end-state" => has_note(|note| matches!(note, Note::Moved { by_any: Some(_), .. })),
                "filter-gap" => has_note(|note| matches!(note, Note::Vanished { .. })),
                "duplicate-restarts" => has_note(|note| *note == Note::Created),
                "no-timeout" => !run.case().flight.is_empty(),
                "no-outbox" => receipt.outcome != Outcome::Handled,
                other => panic!("{other} has a run"),
            };
            assert!(is_shown, "{}: {}", saga.name, finding.message.title());
            shown.insert(finding.rule.name);
        }
    }
    assert_eq!(shown.len(), 10, "{shown:?}");
}

#[test]
fn every_fix_removes_its_finding_and_adds_no_error() {
    let (mut fixed, mut complaints) = (BTreeSet::new(), Vec::new());
    for saga in faulty_sagas() {
        let before = findings(&saga);
        for (finding, fix) in before.iter().flat_map(|finding| finding.fixes.iter().map(move |fix| (finding, fix))) {
            let Change::Saga(edit) = &fix.change else { panic!("not a saga's edit: {fix:?}") };
            let after = findings(&Arc::new(edit.applied_to(&saga).unwrap()));
            let was_sound = before.iter().all(|old| old.severity < Severity::Error);
            let is_wrong = |left: &&Finding| {
                (left.message == finding.message && left.at == finding.at)
                    || (left.severity == Severity::Error && was_sound)
            };
            complaints.extend(after.iter().find(is_wrong).map(|left| {
                format!("{}: {} / {} / {}", saga.name, finding.message.title(), fix.label.title(), left.message.title())
            }));
            fixed.insert(fix.label.id);
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
    let lines = include_str!("../../../assets/locales/en/findings.ftl").lines();
    let ids = lines.skip_while(|line| !line.starts_with("fix-do-not-publish")).filter_map(|line| line.split_once(" ="));
    let untried: Vec<&str> = ids.map(|(id, _)| id).filter(|id| id.starts_with("fix-") && !fixed.contains(id)).collect();
    assert_eq!(untried, [""; 0]);
}

#[test]
fn a_guessed_reply_never_gives_an_error() {
    let mut saga = (*order_with(r#"["OrderPaid"]"#, r#"["OrderPaid", "OrderShipped"]"#)).clone();
    assert!(rules(&Arc::new(saga.clone())).contains("unhandled-event"));
    saga.messages.iter_mut().for_each(|message| message.guessed = true);
    assert!(!rules(&Arc::new(saga)).contains("unhandled-event"));
}

#[test]
fn a_fault_behind_a_filter_that_cannot_be_evaluated_is_only_a_warning() {
    let risky = r#"{"if": {"condition": "IsRisky(message)", "then": [{"publish": {"message": "OrderShipped"}}]}}"#;
    let found =
        findings(&order_with(r#"{"transition": "Created"}"#, &format!(r#"{{"transition": "Created"}}, {risky}"#)));
    let unhandled = found.iter().find(|finding| finding.rule.name == "unhandled-event").unwrap();
    assert_eq!((unhandled.severity, unhandled.depends_on_answers), (Severity::Warning, true));
}

#[test]
fn a_rule_that_is_switched_off_stays_off_in_the_file() {
    let saga = sample_saga("order-mistaken");
    let finding = findings(&saga).into_iter().find(|finding| finding.rule.name == "unused-state").unwrap();
    let Change::Saga(edit) = switching_off(&Design::Saga(saga.clone()), finding.key, "unused-state") else { panic!() };
    let reopened = Source::from_text(&saga_json::write(&edit.applied_to(&saga).unwrap())).unwrap().design();
    assert!(!rules(reopened.saga().unwrap()).contains("unused-state"));
}

#[test]
fn an_undeclared_request_or_timer_is_one_error_and_nothing_else() {
    for (file, declaration) in [("Requests.cs", "Request(() =>"), ("Timer.cs", "Schedule(() =>")] {
        let text = std::fs::read_to_string(fixture_path(&format!("sagas/traces/{file}"))).unwrap();
        let (before, rest) = text.split_once(declaration).unwrap();
        let source = Source::from_text(&format!("{before}{}", &rest[rest.find("Initially(").unwrap()..])).unwrap();
        // As C#, and as the spec that it is saved as.
        for diagnostics in [source.diagnostics(), Vec::new()] {
            let found = check_runs(&source.design(), &diagnostics, Options::DEFAULT).findings;
            let count = |rule| found.iter().filter(|it| it.rule.name == rule).count();
            assert_eq!(["start-up-failure", "unused-state", "stuck-in-initial"].map(count), [1, 0, 0], "{file}");
        }
    }
}
