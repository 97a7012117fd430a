//! A saga's own parts of the window: its forms, table, step dialog and simulator.

use std::fs;

use super::*;
use crate::project::Document;

impl Window {
    fn with_an_order_to_ship() -> Window {
        let mut window = Window::new();
        window.click("New saga").saga_step(&[("Event", "Placed"), ("Next state", "New")]);
        window.saga_step(&[("Command", "ShipOrder")]);
        window
    }

    fn saga_step(&mut self, fields: &[(&str, &str)]) -> &mut Window {
        self.run("add step");
        for (field, text) in fields {
            let place = self.0.get_by_role_and_label(Role::TextInput, field).rect().center();
            self.clicks_at(place, PointerButton::Primary, 1).0.event(Event::Text((*text).into()));
        }
        self.key(Key::Enter)
    }
}

#[test]
fn the_recommended_order_flow_is_drawn_exported_and_stepped_to_collected() {
    let mut window = Window::new();
    window.click("New saga").saga_step(&[("Event", "StartOrderProcess"), ("Next state", "Created")]);
    window.saga_step(&[("Command", "ValidateOrder")]);
    window.saga_step(&[("Command", "CreateCheckoutSession"), ("Next state", "AwaitingPayment")]);
    window.saga_step(&[("Command", "ProcessOrderPayment"), ("Result event", "OrderPaid"), ("Next state", "Paid")]);
    window.saga_step(&[("Command", "CollectOrder")]);
    assert!(!window.shows("error: "));

    let folder = tempfile::tempdir().unwrap();
    let code = folder.path().join("Order.cs");
    window.click("Export…").click("Save as…").enter_path(&code);
    let text = fs::read_to_string(&code).unwrap();
    assert!(text.contains("When(OrderValidated)") && text.contains("new CreateCheckoutSession"), "{text}");

    for window in [&mut window, &mut Window::with(&code)] {
        window.click("Simulate").click("Send StartOrderProcess");
        for event in ["OrderValidated", "CheckoutSessionCreated", "OrderPaid", "OrderCollected"] {
            window.click(&format!("Deliver {event}"));
        }
        assert!(window.shows("In Collected"));
        assert!(window.click("Sequence").shows("Saga to CollectOrder service: CollectOrder"));
    }
}

#[test]
fn the_run_of_an_unhandled_event_ends_in_the_librarys_error() {
    let mut window = Window::new();
    window.click("Order saga, with mistakes");
    let place = window.0.get_all_by_label("Show the run").next().unwrap().rect().center();
    window.clicks_at(place, PointerButton::Primary, 1).until(|window| {
        window.shows("The OrderValidated event is not handled during the Validated state for the OrderStateMachine")
    });
}

#[test]
fn a_pasted_exception_finds_its_cell_which_can_be_changed_there() {
    let mut window = Window::new();
    window.click("Order saga, with mistakes").keys(Modifiers::COMMAND, Key::F).enter(
        "MassTransit.UnhandledEventException: The OrderValidated event is not handled during the Validated state for the OrderStateMachine state machine",
    );
    assert_eq!(window.editor().selection, [window.editor().document.as_saga().states[0].key]);
    let mut cell = "faults";
    let choices =
        [("○  Ignored", "ignored"), ("◎  Ignored and logged", "ignored and logged"), ("●  Handled", "handled")];
    for (choice, next) in choices {
        window.click(&format!("OrderValidated in Validated: {cell}")).click(choice);
        assert!(!window.shows("OrderValidated arrives in Validated"), "{next}");
        cell = next;
    }
    window.click("OrderValidated in Validated: handled").click("×  Faults");
    assert!(window.shows("OrderValidated arrives in Validated"));
}

#[test]
fn a_message_in_flight_is_duplicated_or_dropped_and_a_timer_fired() {
    let mut window = Window::with_an_order_to_ship();
    window.0.get_by_label("Fix: add a timeout").click_accesskit();
    window.settle().click("Simulate").click("Send Placed");
    window.click("More for OrderShipped").click("Duplicate it");
    window.click("Deliver OrderShipped").click("Deliver OrderShipped");
    assert!(window.shows("The OrderShipped event is not handled during the Shipped state"));
    window.click("Restart").click("Forward").click("More for OrderShipped").click("Drop it");
    assert!(window.shows("Lost on the way") && !window.shows("Deliver OrderShipped"));
    let timer = window.0.get_by_label_contains("Fire ").rect().center();
    assert!(window.clicks_at(timer, PointerButton::Primary, 1).shows("In TimedOut"));
}

#[test]
fn every_form_of_every_sample_can_be_shown_and_changes_nothing() {
    for title in ["Order saga, mended", "Trip booking saga"] {
        let mut window = Window::new();
        let before = window.click(title).text();
        for key in window.editor().document.as_saga().parts().map(|part| part.key()) {
            window.editor_mut().selection = vec![key];
            window.0.run_steps(2);
        }
        assert_eq!(window.text(), before);
    }
}

#[test]
fn an_edit_of_csharp_is_saved_as_a_spec_and_leaves_the_code_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (code, spec) = (folder.path().join("Parcel.cs"), folder.path().join("Parcel.saga.json"));
    let mut original = fs::read(fixture_path("sagas/faults/UnhandledEvent.cs")).unwrap();
    original.extend(b"\n#if AUDIT\nclass Audit {}\n#endif\n");
    fs::write(&code, &original).unwrap();
    let mut window = Window::with(&code);
    window.fill("Class", "Renamed").keys(Modifiers::COMMAND, Key::S);
    assert!(window.shows("#if AUDIT") && !window.click("Cancel").shows("Path") && !spec.exists());
    window.keys(Modifiers::COMMAND, Key::W).click("Save").click("Save as a spec…").key(Key::Enter);
    assert_eq!(Document::open(&spec).unwrap().as_saga().name, "Renamed");
    assert_eq!(fs::read(code).unwrap(), original);
}

#[test]
fn the_inspector_edits_handlers_messages_and_data() {
    let mut window = Window::with_states(&["Draft", "Done"]);
    window.select("Draft").key(Key::ArrowDown).fill("Only if", "message.Field2 > 0");
    assert!(window.shows("ToDone has no field “Field2”"));
    window.click("Activities: Add an activity…").click("Log").fill("Text", "Going on");
    window.click("Edit the event ToDone").click("Edit ToDone").click("Add field");
    assert!(!window.shows("has no field"));
    let name = window.0.get_all_by_role_and_label(Role::TextInput, "Field name").last().unwrap().rect().center();
    window.clicks_at(name, PointerButton::Primary, 1).enter("Total").fill("Base", "IAudited");
    let text = window.text();
    assert!(["message.Total > 0", "\"log\": \"Going on\"", "IAudited"].iter().all(|it| text.contains(it)), "{text}");
}

#[test]
fn a_filter_is_asked_about_and_a_reply_overtakes_the_save() {
    let mut window = Window::with_an_order_to_ship();
    window.select("Initial").key(Key::ArrowDown).fill("Only if", "IsOpen()");
    window.key(Key::Escape).click("Outbox: On").click("Off");
    assert!(window.click("Simulate").click("Send Placed").shows("IsOpen()"));
    // The instance has not been saved yet, so the reply finds none and is lost.
    window.click("True").click("More for OrderShipped").click("Let it overtake the save");
    assert!(window.shows("In New") && !window.shows("Deliver OrderShipped"));
}

#[test]
fn runs_of_a_saga_are_rewound_saved_and_generated() {
    let mut window = Window::with_states(&["Draft", "Sign", "Done"]);
    assert!(window.click("Simulate").click("Send ToDraft").click("Send ToSign").click("Back").shows("In Draft"));
    window.click("Save this run as a scenario…").enter("Begun");
    assert!(window.shows("1 passed, 0 failed. They cover 1 of 3 states"));
    window.click("Generate").until(|window| window.shows("2 passed, 0 failed. They cover 3 of 3 states"));
}

#[test]
fn a_saga_is_searched_and_compared() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with_states(&["Draft", "Sign", "Done"]));
    let earlier = folder.path().join("earlier.saga.json");
    fs::write(&earlier, window.text()).unwrap();
    window.run("compare").enter_path(&earlier).select("Draft").key(Key::ArrowDown).fill("Only if", "IsReady()");
    assert!(window.shows("on ToSign: “go to Sign” → “if IsReady(): go to Sign”"));
    let handler = window.editor().selection.clone();
    assert!(window.select("Done").key(Key::Delete).shows("Removed: state"));
    assert_eq!(window.keys(Modifiers::COMMAND, Key::F).enter("isready").editor().selection, handler);
}
