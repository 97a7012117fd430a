use crate::base::message::Language::English;
use crate::diagram::{Diagram, Label, Look, Tone};
use crate::notation::Notation;
use crate::testing::{saga_from, sample_saga};

fn label<'a>(diagram: &'a Diagram, name: &str) -> &'a Label {
    diagram.edges.iter().flat_map(|edge| &edge.label).find(|label| label.name == name).unwrap()
}

fn lines(label: &Label) -> Vec<(&str, Tone)> {
    label.lines.iter().map(|(line, tone)| (line.as_str(), *tone)).collect()
}

#[test]
fn a_wire_names_its_event_and_what_is_sent() {
    let diagram = sample_saga("order").overview(English);
    assert_eq!(lines(label(&diagram, "OrderValidated")), [("TakePayment", Tone::Sent)]);
    let paid = diagram.nodes.iter().find(|node| node.name == "Paid").unwrap();
    let chips: Vec<_> = paid.rows.iter().filter(|row| !row.is_wired()).map(|row| (&*row.name, row.tone)).collect();
    assert_eq!(chips, [("Deadline: 30 minutes", Tone::Timeout), ("ShipmentDelayed", Tone::Sent)]);
}

#[test]
fn a_timeout_has_a_clock_on_its_wire_and_on_its_state() {
    let diagram = sample_saga("trip").overview(English);
    assert_eq!(label(&diagram, "Deadline: 30 minutes").tone, Tone::Timeout);
    let booking = diagram.nodes.iter().find(|node| node.name == "Booking").unwrap();
    assert!(matches!(&booking.look, Look::Card(heading) if heading.due == "30 minutes"));
}

#[test]
fn both_views_draw_the_parts_of_a_composite_event() {
    let (saga, parts) = (sample_saga("trip"), ["FlightBooked", "HotelBooked", "CarBooked"]);
    assert_eq!(lines(label(&saga.overview(English), "AllBooked"))[..3], parts.map(|part| (part, Tone::Part)));
    let detail = saga.nodes_and_wires(English);
    let rows = detail.nodes.iter().flat_map(|node| &node.rows).skip_while(|row| row.name != "AllBooked").skip(1);
    let names: Vec<String> = rows.take(3).map(|row| row.name.clone()).collect();
    assert_eq!(names, parts.map(|part| format!("waits for {part}")));
}

#[test]
fn a_message_stands_only_on_the_wire_of_its_own_branch() {
    let saga = saga_from(
        r#"{"version": 2, "name": "M", "states": [{"name": "A"}, {"name": "B"}], "events": [{"name": "Go"}],
        "behaviour": [{"when": {"event": "Go", "during": ["Initial"], "activities": [
            {"publish": {"message": "Always"}},
            {"if": {"condition": "saga.Code != null",
                "then": [{"publish": {"message": "ForA"}}, {"transition": "A"}], "otherwise": [{"transition": "B"}]}}]}}]}"#,
    );
    let diagram = saga.overview(English);
    let labels: Vec<_> = diagram.edges.iter().flat_map(|edge| &edge.label).map(lines).collect();
    assert_eq!(labels[0], [("if Code is set", Tone::Neutral), ("Always", Tone::Sent), ("ForA", Tone::Sent)]);
    assert_eq!(labels[1], [("otherwise", Tone::Neutral), ("Always", Tone::Sent)]);
}

#[test]
fn the_words_on_a_wire_are_the_button_of_its_event() {
    let diagram = sample_saga("order").overview(English).laid_out(None);
    let created = diagram.nodes.iter().find(|node| node.name == "Created").unwrap();
    let row = created.rows.iter().position(|row| row.name == "OrderValidated").unwrap();
    assert_eq!(created.row_rect(row), label(&diagram, "OrderValidated").rect);
}
