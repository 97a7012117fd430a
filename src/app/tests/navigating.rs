//! Moving around the diagram, by keyboard, mouse and trackpad.

use eframe::egui::{MouseWheelSource, MouseWheelUnit, TouchPhase, vec2};

use super::*;

#[test]
fn arrows_move_through_nodes_rows_and_wires_and_say_where_they_are() {
    let mut window = Window::with_steps(&["Draft", "Sign", "Done"]);
    window.select("Draft").key(Key::P).type_all(&["Legal", "Finance"]).select("Draft");
    let steps = [
        (Key::ArrowDown, "Continue in Draft"),
        (Key::ArrowRight, "the wire from Continue in Draft to Split 100"),
        (Key::ArrowRight, "Split 100 (split 100)"),
        (Key::ArrowRight, "Legal (step 4)"),
        (Key::ArrowDown, "Continue in Legal"),
        (Key::ArrowDown, "Finance (step 5)"),
        (Key::ArrowRight, "Join 200 (join 200)"),
        (Key::ArrowLeft, "Finance (step 5)"),
        (Key::ArrowUp, "Legal (step 4)"),
        (Key::Escape, "nothing"),
        (Key::ArrowRight, "Legal (step 4)"),
    ];
    for (key, place) in steps {
        assert!(window.key(key).shows(&format!("Selected: {place}")), "{place}");
    }
}

#[test]
fn the_keyboard_connects_and_reaches_the_inspector_and_the_menus() {
    for mut window in Window::of_both_kinds() {
        window.select("Draft").key(Key::ArrowDown).once(|it| it.key(Key::C).type_all(&["don"]));
        assert_eq!(window.targets("Draft"), ["Done"]);

        let (text, canvas) = (window.select("Sign").text(), window.canvas().view.area());
        let focus =
            |window: &Window| window.0.ctx.read_response(window.0.ctx.memory(|it| it.focused()).unwrap()).unwrap();
        assert!(focus(window.key(Key::F6).key(Key::Tab)).rect.left() > canvas.right());
        assert_eq!(window.key(Key::Escape).selected(), ["Sign"]);
        assert!(focus(window.key(Key::Escape).key(Key::Tab)).rect.bottom() < canvas.top());
        assert_eq!(window.text(), text);
    }
}

#[test]
fn two_fingers_pan_and_a_pinch_zooms_about_the_pointer() {
    for mut window in Window::of_both_kinds() {
        let before = window.title_of("Draft");
        window.0.hover_at(before);
        window.0.event(Event::Zoom(1.5));
        assert!(window.settle().canvas().view.zoom() == 1.5 && window.title_of("Draft").distance(before) < 1.0);
        let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
        let (delta, source) = (vec2(-40.0, 30.0), MouseWheelSource::Trackpad);
        window.0.event(Event::MouseWheel { unit, delta, phase, modifiers, source });
        window.0.run_steps(40);
        assert!(window.title_of("Draft").distance(before + delta) < 2.0);
    }
}

#[test]
fn the_minimap_shows_while_part_is_out_of_sight_and_leads_there() {
    let names = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];
    for mut window in [Window::with_steps(&names), Window::with_states(&names)] {
        assert!(!window.select("One").shows("Minimap"));
        let is_in_sight = |window: &Window, name| window.canvas().view.shown().overlaps(window.node(name).rect);
        window.keys(Modifiers::SHIFT, Key::F);
        assert!(window.canvas().view.zoom() > 1.0 && is_in_sight(&window, "One") && !is_in_sight(&window, "Eight"));
        let map = window.0.get_by_label("Minimap").rect();
        window.clicks_at(map.right_center() - vec2(16.0, 0.0), PointerButton::Primary, 1);
        assert!(is_in_sight(&window, "Eight") && !is_in_sight(&window, "One"));
        assert!(is_in_sight(window.hold(map.center(), map.left_center()).let_go(), "One"));
        assert!(!window.run("hide the minimap").shows("Minimap"));
    }
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    for mut window in Window::of_both_kinds() {
        window.select("Review").0.run_steps(100);
        assert!(window.0.output().viewport_output.values().all(|it| it.repaint_delay == Duration::MAX));
    }
}

#[test]
fn a_large_diagram_is_drawn_in_the_background_and_only_its_visible_part_becomes_controls() {
    let step = |id| {
        let result = format!(r#"<unconditional-result old-status="Finished" status="Queued" step="{}"/>"#, id + 1);
        format!(r#"<action id="{}" name="Go"><results>{result}</results></action>"#, id + 1)
    };
    let steps: String =
        (1..600).map(|id| format!(r#"<step id="{id}" name="S{id}"><actions>{}</actions></step>"#, step(id))).collect();
    let start = format!("<initial-actions>{}</initial-actions>", step(0));
    let text = format!(r#"<workflow>{start}<steps>{steps}<step id="600" name="End"/></steps></workflow>"#);
    let mut window = Window::new();
    window.0.event(Event::Paste(text));
    assert!(window.settle().shows("S1 (step 1)") && !window.shows("S40 (step 40)"));
    window.key(Key::ArrowRight).key(Key::ArrowRight).keys(Modifiers::SHIFT, Key::ArrowDown);
    window.once(|it| it.key(Key::Tab).type_all(&["Extra"]));
    assert_eq!([window.targets("S1"), window.targets("Extra")], [["Extra"], ["S2"]]);
}

#[test]
fn keys_zoom_pan_and_move_the_selection() {
    for mut window in Window::of_both_kinds() {
        let zoom_after = |window: &mut Window, key| window.keys(Modifiers::COMMAND, key).canvas().view.zoom();
        let [actual, larger, again] = [Key::Num0, Key::Equals, Key::Minus].map(|key| zoom_after(&mut window, key));
        assert!(actual == 1.0 && larger > 1.0 && again == 1.0);
        let before = window.select("Draft").title_of("Draft");
        assert!(window.keys(Modifiers::ALT, Key::ArrowRight).title_of("Draft").x < before.x);
        assert_eq!(window.key(Key::ArrowRight).key(Key::ArrowRight).key(Key::ArrowLeft).selected(), ["Review"]);
    }
}

#[test]
fn the_sheet_of_keys_lists_commands_and_gestures() {
    let mut window = Window::new();
    assert!(window.key(Key::F1).shows("Add a send-back") && window.shows("Ctrl+K"));
    assert!(!window.key(Key::Escape).shows("Add a send-back"));
}
