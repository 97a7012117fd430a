use std::sync::Arc;

use super::engine::{Outcome, Program, Stop};
use super::simulation::{Delivery, NetworkFault, Simulator};
use super::*;
use crate::base::annotation;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::formats::saga_json;
use crate::machine::Run;
use crate::notation::check::{Severity, check};
use crate::notation::difference::Difference;
use crate::notation::{Design, Notation};
use crate::testing::random::Dice;
use crate::testing::{all_saga_files, random_saga, saga_in, sample_saga, seeded};

fn played(saga: &Arc<Saga>, deliveries: &[(&str, Option<NetworkFault>)]) -> Run<Simulator> {
    let mut run = Run::new(Simulator::new(saga));
    for &(event, network) in deliveries {
        run.send(&Delivery { network, ..Delivery::of(event) }).unwrap();
    }
    run
}

fn state(run: &Run<Simulator>) -> &str {
    &run.machine().program.states[run.case().instance.as_ref().unwrap().state].name
}

fn in_flight(run: &Run<Simulator>) -> Vec<&str> {
    let events = run.case().flight.iter().flat_map(|flight| &flight.events);
    events.map(|event| run.machine().program.events[*event].name.as_str()).collect()
}

fn edited(saga: &Saga, edit: Edit) -> Arc<Saga> {
    Arc::new(edit.applied_to(saga).unwrap())
}

fn errors(saga: &Arc<Saga>) -> Vec<String> {
    let findings = check(&Design::from(saga.clone()), &[]).findings;
    findings.iter().filter(|it| it.severity == Severity::Error).map(|it| it.message.english()).collect()
}

#[test]
fn an_unhandled_event_fails_in_the_librarys_words() {
    let run = played(&sample_saga("order-mistaken"), &[("OrderPlaced", None), ("OrderValidated", None)]);
    let failure = run.case().receipt.as_ref().unwrap().failure.clone().unwrap();
    assert_eq!(
        failure.error.english(),
        "The OrderValidated event is not handled during the Validated state for the OrderStateMachine state machine"
    );
    assert!(failure.summary.unwrap().ends_with("Shop.Orders.OrderValidated: Not accepted in state Validated"));
}

#[test]
fn a_message_in_flight_can_be_duplicated_or_dropped() {
    let order = sample_saga("order");
    let placed = ("OrderPlaced", None);
    assert_eq!(in_flight(&played(&order, &[placed])), ["OrderValidated", "OrderRejected", "Deadline.AnyReceived"]);
    let copied = played(&order, &[placed, ("OrderValidated", Some(NetworkFault::Duplicate)), ("OrderValidated", None)]);
    assert!(state(&copied) == "Validated" && in_flight(&copied).contains(&"OrderValidated"));
    let mut dropped = played(&order, &[placed, ("OrderValidated", Some(NetworkFault::Drop))]);
    assert_eq!(in_flight(&dropped), ["Deadline.AnyReceived"]);
    dropped.send(&Delivery::of("Deadline.Received")).unwrap();
    assert_eq!(state(&dropped), "Cancelled");
}

#[test]
fn only_without_the_outbox_can_a_reply_overtake_the_save() {
    let order = sample_saga("order");
    let early = Delivery { network: Some(NetworkFault::Overtake), ..Delivery::of("OrderValidated") };
    assert!(matches!(played(&order, &[("OrderPlaced", None)]).send(&early), Err(Stop::NotInFlight(_))));
    let mut run = played(&Arc::new(Saga { outbox: Some(false), ..(*order).clone() }), &[("OrderPlaced", None)]);
    run.send(&early).unwrap();
    assert_eq!((run.case().receipt.as_ref().unwrap().outcome, state(&run)), (Outcome::MissingInstance, "Created"));
}

#[test]
fn a_filter_that_cannot_be_evaluated_is_asked_about() {
    let mut saga = (*sample_saga("order")).clone();
    let Statement::When(first) = &mut saga.behaviour[1] else { panic!() };
    first.filter = Some("IsKnown(message)".into());
    let (mut run, mut start) = (played(&Arc::new(saga), &[]), Delivery::of("OrderPlaced"));
    assert_eq!(run.send(&start), Err(Stop::Unanswered("IsKnown(message)".into())));
    start.answers.insert("IsKnown(message)".into(), true);
    run.send(&start).unwrap();
    assert_eq!(state(&run), "Created");
}

#[test]
fn steps_added_one_by_one_make_a_saga_that_runs() {
    let (mut saga, mut after) = (Arc::new(Saga::named("OrderStateMachine")), Key::START);
    let steps = [("", "Placed", "Created"), ("Validate", "Checked", "Valid"), ("Ship", "Sent", "Done")];
    for (command, event, state) in steps {
        let step =
            NewStep { after, command: command.into(), event: event.into(), state: state.into(), key: Key::fresh() };
        after = step.key;
        saga = edited(&saga, Edit::AddStep(step));
    }
    let run = played(&saga, &[("Placed", None), ("Checked", None)]);
    assert_eq!((state(&run), in_flight(&run), errors(&saga)), ("Valid", vec!["Sent"], vec![]));
}

#[test]
fn setting_a_cell_changes_that_cell_and_no_other() {
    let table = |saga: &Arc<Saga>| {
        let program = Program::new(saga);
        let cells =
            (0..program.states.len()).flat_map(|state| (0..program.events.len()).map(move |event| (state, event)));
        let named = cells.map(|(state, event)| {
            (program.states[state].name.clone(), program.events[event].name.clone(), Cell::of(&program, state, event))
        });
        named.filter(|(_, event, _)| !event.ends_with("AnyReceived")).collect::<Vec<_>>()
    };
    for saga in ["order", "order-mistaken"].map(sample_saga) {
        let before = table(&saga);
        for (at, cell) in (0..before.len()).flat_map(|at| Cell::ALL.map(|cell| (at, cell))) {
            let (mut expected, (state, event, _)) = (before.clone(), before[at].clone());
            expected[at].2 = cell;
            assert_eq!(table(&edited(&saga, Edit::SetCell { state, event, cell })), expected);
        }
    }
}

#[test]
fn renaming_or_deleting_leaves_no_dangling_name() {
    for saga in ["order", "trip"].map(sample_saga) {
        let wires = Program::new(&saga).transitions().len();
        for part in saga.parts().filter(|part| !matches!(part, Part::Activity(..))) {
            let renamed = edited(&saga, Edit::Rename { key: part.key(), name: "新名字".into() });
            assert_eq!(errors(&renamed), [""; 0], "{part:?}");
            if !matches!(part, Part::Statement(_)) {
                assert_eq!(Program::new(&renamed).transitions().len(), wires, "{part:?}");
            }
            let rest = check(&Design::from(edited(&saga, Edit::Delete(vec![part.key()]))), &[]).findings;
            assert!(rest.iter().all(|finding| finding.message.id() != "start-up-unknown"), "{part:?}");
        }
    }
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    let saga = sample_saga("order");
    let (first, handler) = (&saga.states[0], saga.handlers().next().unwrap().key);
    for edit in [
        Edit::Rename { key: first.key, name: "Paid".into() },
        Edit::Rename { key: first.key, name: "A.B".into() },
        Edit::Rename { key: Key::fresh(), name: "A".into() },
        Edit::SetState(State { parent: Some(first.name.clone()), ..first.clone() }),
        Edit::Connect { from: handler, to: Some(Key::ANYWHERE) },
    ] {
        assert!(edit.applied_to(&saga).is_err(), "{edit:?}");
    }
}

#[test]
fn a_spec_reads_back_as_the_same_saga() {
    let random = (0..seeded(30).cases).map(|seed| Arc::new(random_saga::saga(&mut Dice::new(seed.into()))));
    for saga in all_saga_files().iter().map(|path| saga_in(path)).chain(random) {
        let text = saga_json::write(&saga);
        let again = Arc::new(saga_json::read(&text).unwrap());
        assert_eq!(saga_json::write(&again), text);
        assert!(Design::from(saga.clone()).diff(&again.into()).unwrap().changes.is_empty(), "{}", saga.name);
    }
}

#[test]
fn diff_goes_by_cells_and_keeps_moves_apart() {
    let old = sample_saga("order");
    let moved = edited(&old, Edit::Annotate(annotation::Edit::Place(vec![(old.states[1].key, Point::new(5, 5))])));
    let new = edited(&moved, Edit::SetCell { state: "Paid".into(), event: "OrderPlaced".into(), cell: Cell::Faults });
    let diff = Design::from(old).diff(&new.into()).unwrap();
    let [Difference::Changed { subject, field, new: None, .. }] = &diff.changes[..] else { panic!("not one change") };
    let names = [&subject.name, field, &diff.moves[0].name].map(|it| it.english());
    assert_eq!(names, ["Paid", "on OrderPlaced", "Validated"]);
}

#[test]
fn a_field_of_a_message_is_renamed_where_it_is_written_and_read() {
    let spec = |name: &str| {
        let fields = |name| serde_json::json!([{"name": name, "type": "int"}]);
        let when = |event, filter: String| {
            let publish = serde_json::json!({"publish": {"message": "A", "values": {name: "1"}}});
            serde_json::json!({"when": {"event": event, "during": ["Initial"], "filter": filter, "activities": [publish]}})
        };
        let spec = serde_json::json!({
            "version": 2,
            "name": "M",
            "messages": [
                {"name": "A", "kind": "event", "fields": fields(name)},
                {"name": "B", "kind": "event", "fields": fields("Sum")},
            ],
            "events": [{"name": "A", "message": "A"}, {"name": "B", "message": "B"}],
            "behaviour": [when("A", format!("message.{name} > 0")), when("B", "message.Sum > 0".into())],
        });
        saga_json::read(&spec.to_string()).unwrap()
    };
    let edit = Edit::RenameMessageField { message: "A".into(), from: "Sum".into(), to: "Total".into() };
    assert_eq!(saga_json::write(&edited(&spec("Sum"), edit)), saga_json::write(&spec("Total")));
}

#[test]
fn a_rule_muted_on_a_handler_is_stored_by_its_event_and_holds_for_that_event() {
    let mut saga = (*sample_saga("order")).clone();
    saga.off.insert("state:Gone".into(), ["unused-state".into()].into());
    let handler = saga.handlers().next().unwrap();
    let event = saga.events.iter().find(|it| it.name == handler.event).unwrap();
    let mute = annotation::Edit::Mute { key: handler.key, rule: "no-timeout".into(), muted: true };
    let muted = edited(&saga, Edit::Annotate(mute));
    assert!(muted.off[&format!("event:{}", event.name)].contains("no-timeout"));

    let annotations = muted.annotations();
    let is_muted = |key| annotations.is_muted(key, "no-timeout");
    assert_eq!([handler.key, event.key, saga.states[0].key].map(is_muted), [true, true, false]);
    assert!(annotations.muted.iter().any(|(key, rule)| rule == "unused-state" && !muted.has(*key)));
    assert!(edited(&muted, Edit::Annotate(annotation::Edit::UnmuteAll)).off.is_empty());
}
