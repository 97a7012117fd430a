//! Drawing a workflow with the mouse and the inspector.

use eframe::egui::vec2;

use super::*;
use crate::formats::SourceText;
use crate::formats::xml::XmlSource;
use crate::workflow::{Call, Target};

impl Window {
    fn add_from_menu(&mut self, at: Pos2, item: &str) -> &mut Window {
        self.clicks_at(at, PointerButton::Secondary, 1).click(item)
    }

    /// Selects a node, and drags its + onto another.
    fn wire(&mut self, from: &str, handle: &str, to: &str) -> &mut Window {
        let to = self.place(to);
        self.click(from).drag(handle, to)
    }
}

#[test]
fn the_articles_split_and_join_is_drawn_exported_and_stepped_through() {
    let mut window = Window::new();
    window.click("New workflow");
    window.clicks_at(pos2(220.0, 560.0), PointerButton::Primary, 2).enter("Step2").fill("Id", "2");
    window.add_from_menu(pos2(420.0, 560.0), "Add split here");
    window.wire("Step2 (step 2)", "New action from Step2", "Split 100 (split 100)").enter("Step2_Action");
    assert!(window.shows("error: The split after “Step2” has no branches"));
    assert!(window.shows("Problems of Split 100"));

    window.add_from_menu(pos2(900.0, 560.0), "Add join here");
    for (id, y, status) in [("31", 440.0, "Ready5"), ("32", 680.0, "Ready6")] {
        let name = format!("Branch {id}");
        window.click("Split 100 (split 100)").drag("New branch from Split 100", pos2(560.0, y));
        window.enter(&name).fill("Id", id);
        window.wire(&format!("{name} (step {id})"), &format!("New action from {name}"), "Join 200 (join 200)");
        window.enter(&format!("Finish {id}")).fill("Old status", "finished");
        window.click(if id == "31" { "Pin 1 of Split 100" } else { "Pin 2 of Split 100" }).fill("Status", status);
    }
    assert!(!window.shows("has no branches") && window.shows("” leads nowhere"));
    window.drag("Pin 1 of Join 200", pos2(1050.0, 560.0)).enter("Join_Step").fill("Id", "4");
    assert!(window.shows("No problems found"));

    let folder = tempfile::tempdir().unwrap();
    window.click("Export…").click("Save as…").enter_path(&folder.path().join("article.xml"));
    let exported = XmlSource::from_bytes(&std::fs::read(folder.path().join("article.xml")).unwrap()).unwrap();
    assert!(exported.diagnostics().is_empty() && !exported.text().contains("stepweave"));
    assert_eq!(exported.workflow().actions().map(|(_, action)| action.id).collect::<Vec<_>>(), [1, 21, 311, 321]);
    let script = exported.workflow().conditions().next().and_then(|(_, call)| Call::script(call));
    let expected = r#""finished".equals(jn.getStep(31).getStatus()) && "finished".equals(jn.getStep(32).getStatus())"#;
    assert_eq!(script, Some(expected));

    window.click("Simulate").click("Start (start)").click("Step2_Action in Step2");
    assert!(window.shows("Branch 31 (step 31), current: Ready5"));
    assert!(window.shows("Branch 32 (step 32), current: Ready6"));
    window.click("Finish 31 in Branch 31");
    assert!(window.shows("The join is waiting for Branch 32"));
    assert!(window.click("Finish 32").shows("The case is complete."));
    assert!(window.click("Back").shows("Branch 32 (step 32), current: Ready6"));
    assert!(window.click("Restart").shows("Start a case"));
}

#[test]
fn each_gesture_is_one_undo() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    let mut versions = vec![window.text()];
    let gestures: [fn(&mut Window) -> &mut Window; 5] = [
        |window| window.drag("Step2 (step 2)", window.place("Step2 (step 2)") + vec2(0.0, 150.0)),
        |window| window.drag("Pin 1 of Step1", window.place("Join_Step (step 4)")),
        |window| window.click("Step1 (step 1)").fill("Name", "起草"),
        |window| window.click("Join 200 (join 200)").click("Any branch"),
        |window| window.click("Split 100 (split 100)").key(Key::Delete),
    ];
    for gesture in gestures {
        let text = gesture(&mut window).text();
        assert_ne!(Some(&text), versions.last());
        versions.push(text);
    }
    assert_eq!(window.workflow().steps[0].actions[0].otherwise.as_ref().unwrap().target(), Some(Target::Step(4)));
    let last = versions.pop().unwrap();
    for version in versions.iter().rev() {
        assert_eq!(&window.keys(Modifiers::COMMAND, Key::Z).text(), version);
    }
    assert!(!window.editor().has_unsaved_work());
    for _ in &versions {
        window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    }
    assert_eq!(window.text(), last);
}

#[test]
fn a_wire_that_the_engine_cannot_follow_is_refused_with_the_reason() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    window.drag("Pin 1 of Split 100", window.place("Join 200 (join 200)"));
    assert!(window.notice().contains("Put a step with an automatic action"));
    assert!(!window.editor().has_unsaved_work());
}

#[test]
fn a_condition_is_built_without_java_and_stays_editable_as_a_script() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    window.click("Step1_Action in Step1").click("Add conditional result").fill("Named", "天数").fill("Value", "3");
    assert!(window.shows("if 天数 > 3 in Step1"));
    window.click("Condition: An input").click("A script").click("Script");
    window.0.event(Event::Text(" (".into()));
    assert!(window.settle().shows("Line 1: ") && window.shows("cannot be parsed"));
}

#[test]
fn a_finding_jumps_to_its_element_and_its_fix_is_one_click() {
    let mut window = Window::with(&fixture_path("faults/duplicate-id.xml"));
    window.click("error: The steps “Payment” and “Archive” both have the id 3");
    assert_eq!(window.editor().selection, [window.node("Archive").key]);
    window.0.get_by_label_contains("Fix: use the id").click();
    assert!(!window.settle().shows("both have the id"));
}

#[test]
fn a_rule_that_is_switched_off_stays_in_sight() {
    let mut window = Window::with(&fixture_path("faults/dead-result.xml"));
    window.click("About this rule").click("Switch it off for this element");
    assert!(window.shows("Switched off in places: dead-result.") && !window.shows("never takes its result"));
    assert!(window.click("Switch all on").shows("never takes its result"));
}
