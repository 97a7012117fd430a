use super::prelude::*;
use crate::formats::Source;
use crate::machine::Run;
use crate::machine::search::Options;
use crate::notation::check::check_runs;
use crate::notation::check::tests::*;
use crate::saga::engine::{Outcome, TraceEvent};
use crate::saga::simulation::Simulator;
use crate::testing::{all_saga_files, fixture_path, sample_path};

const ORDER: &str = include_str!("../../../samples/order.saga.json");
const LIST: &str = r#""behaviour": ["#;

const MUTATIONS: &[Mutation] = &[
    (r#"{"transition": "Paid"}"#, r#"{"transition": "Settled"}"#, "start-up-unknown"),
    (r#"{"name": "Shipped"}"#, r#"{"name": "Shipped"}, {"name": "Shipped"}"#, "start-up-repeated"),
    ("!saga.IsCharged", "saga.IsCharged ==", "start-up-syntax"),
    (r#"{"by_id": "message.OrderId"}"#, r#"{"by_id": "message.OrderId", "read_only": true}"#, "start-up-read-only"),
    (r#"{"by_id": "message.OrderId"}"#, r#"{"by_query": "saga.Amount == message.Amount"}"#, "start-up-no-id"),
    (r#""message.OrderId"}"#, r#""message.OrderId", "select_id": "message.OrderId"}"#, "redundant-select-id"),
    (r#""message.OrderId"}"#, r#""message.OrderId", "select_id": "NewId.NextGuid()"}"#, "select-id-differs"),
    (LIST, r#""behaviour": [{"ignore": {"event": "Deadline.Received", "during": ["Shipped"]}},"#, "start-up-null"),
    (LIST, r#""behaviour": [{"ignore": {"event": "OrderShipped", "during": ["Initial"]}},"#, "stuck-in-initial"),
    (r#""during": ["Initial"],"#, r#""during": ["Initial"], "filter": "message.Amount > 0","#, "stuck-in-initial"),
    (r#""events": ["#, r#""events": [{"name": "Spare"},"#, "unused-event"),
    (r#""outbox": true"#, r#""outbox": false"#, "no-outbox"),
    (r#""outbox": true"#, r#""outbox": true, "completion": {"in_states": ["Shipped"]}"#, "duplicate-restarts"),
    (r#"{"unschedule": "Deadline"}, "#, "", "unhandled-event"),
    (r#"["Cancelled"]}},"#, r#"["Paid"]}},"#, "late-message-faults"),
];

fn faulty_sagas() -> impl Iterator<Item = Source> {
    all_saga_files().into_iter().map(open).chain(MUTATIONS.iter().map(|(from, to, _)| mutated(ORDER, from, to)))
}

fn sample(name: &str) -> Source {
    open(sample_path(&format!("{name}.saga.json")))
}

#[test]
fn each_fault_gets_its_message() {
    assert_mutations_are_found(ORDER, MUTATIONS);
}

#[test]
fn planted_faults_are_found_and_sound_sagas_left_alone() {
    assert_planted_faults_are_found("sagas/faults");
}

#[test]
fn every_fix_removes_its_finding_and_adds_no_error() {
    assert_fixes_work("saga", faulty_sagas());
}

#[test]
fn the_mistaken_sample_has_its_mistakes_and_the_others_no_finding() {
    let found = rules_found(&sample("order-mistaken"));
    let mistakes = ["unhandled-event", "result-as-command", "publishes-own-trigger", "unused-state", "similar-names"];
    assert!(mistakes.iter().all(|rule| found.contains(rule)), "{found:?}");
    assert_eq!([rules_found(&sample("order")), rules_found(&sample("trip"))].concat(), [""; 0]);
}

#[test]
fn every_run_ends_in_its_fault() {
    let mut shown = BTreeSet::new();
    for source in faulty_sagas() {
        let saga = source.design().downcast::<Saga>().unwrap();
        for finding in findings(&source).iter().filter(|finding| !finding.run.is_empty()) {
            let mut run = Run::new(Simulator::new(&saga));
            for event in &finding.run {
                run.send(event.downcast().unwrap()).unwrap();
            }
            let receipt = run.case().receipt.as_ref().unwrap();
            let is_traced = |test: fn(&TraceEvent) -> bool| receipt.trace.iter().any(test);
            let is_shown = match finding.rule.name {
                "unhandled-event" | "duplicate-faults" | "late-message-faults" => receipt.outcome == Outcome::Unhandled,
                "early-message-lost" => receipt.outcome == Outcome::MissingInstance,
                "stuck-in-initial" => receipt.instance.as_ref().unwrap().state == INITIAL_STATE,
                "leaves-end-state" => is_traced(|it| matches!(it, TraceEvent::Moved { by_any: Some(_), .. })),
                "filter-gap" => is_traced(|it| matches!(it, TraceEvent::FilteredOut { .. })),
                "duplicate-restarts" => is_traced(|it| *it == TraceEvent::Created),
                "no-timeout" => !run.case().flight.is_empty(),
                "no-outbox" => receipt.outcome != Outcome::Handled,
                other => panic!("{other} has a run"),
            };
            assert!(is_shown, "{}: {}", saga.name, finding.message.english());
            shown.insert(finding.rule.name);
        }
    }
    assert_eq!(shown.len(), 10, "{shown:?}");
}

#[test]
fn a_guessed_reply_never_gives_an_error() {
    let source = mutated(ORDER, r#"["OrderPaid"]"#, r#"["OrderPaid", "OrderShipped"]"#);
    assert!(rules_found(&source).contains(&"unhandled-event"));
    let guessed = source.text().replace(r#""answered_by""#, r#""guessed": true, "answered_by""#);
    assert!(!rules_found(&Source::from_text(&guessed).unwrap()).contains(&"unhandled-event"));
}

#[test]
fn a_fault_behind_a_filter_that_cannot_be_evaluated_is_only_a_warning() {
    let risky = r#"{"if": {"condition": "IsRisky(message)", "then": [{"publish": {"message": "OrderShipped"}}]}}"#;
    let source = mutated(ORDER, r#"{"transition": "Created"}"#, &format!(r#"{{"transition": "Created"}}, {risky}"#));
    let unhandled = first_finding(&source, "unhandled-event");
    assert_eq!((unhandled.severity, unhandled.depends_on_answers), (Severity::Warning, true));
}

#[test]
fn a_rule_that_is_switched_off_stays_off_in_the_file() {
    let source = sample("order-mistaken");
    // Their findings are at a state and at a handler.
    for rule in ["unused-state", "publishes-own-trigger"] {
        let count = |source: &Source| rules_found(source).iter().filter(|found| **found == rule).count();
        assert_eq!(count(&muted(&source, first_finding(&source, rule).key, rule)), count(&source) - 1, "{rule}");
    }
    let key = first_finding(&source, "unused-state").key;
    assert!(!rules_found(&muted(&source, key, "unused-state")).contains(&"unused-state"));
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
