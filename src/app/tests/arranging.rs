//! Selecting, moving and lining up nodes, and bending wires.

use eframe::egui::{Shape, vec2};

use super::*;
use crate::base::geometry::{Point, Rect};

impl Window {
    /// Selects a node, and drags it this far.
    fn drag_node(&mut self, name: &str, x: f32, y: f32) -> &mut Window {
        let from = self.select(name).title_of(name);
        self.hold(from, from + vec2(x, y)).let_go()
    }
}

#[test]
fn a_box_selects_and_the_selection_moves_together() {
    for mut window in Window::of_both_kinds() {
        window.key(Key::Escape).key(Key::F).0.event(Event::ModifiersChanged(Modifiers::SHIFT));
        window.hold(window.title_of("Review") - vec2(0.0, 90.0), window.title_of("Sign")).let_go();
        window.0.event(Event::ModifiersChanged(Modifiers::NONE));
        assert_eq!(window.selected(), ["Review", "Sign"]);
        let tops = |window: &Window| ["Draft", "Review", "Sign"].map(|name| window.node(name).rect.top);
        let [draft, review, sign] = tops(&window);
        window.once(|it| it.hold(it.title_of("Sign"), it.title_of("Sign") + vec2(0.0, 200.0)).let_go());
        assert_eq!(tops(&window), [draft, review + 200, sign + 200]);
    }
}

#[test]
fn a_dragged_node_snaps_to_its_neighbours_and_escape_takes_it_back() {
    for mut window in Window::of_both_kinds() {
        let (before, under_review) = (window.select("Sign").node("Sign").rect, window.node("Review").rect);
        let shift = vec2((under_review.left + 4 - before.left) as f32, 200.0);
        let (from, text) = (window.title_of("Sign"), window.text());
        assert_ne!(window.hold(from, from + shift).node("Sign").rect, before);
        assert_eq!(window.key(Key::Escape).let_go().node("Sign").rect, before);
        assert_eq!(window.text(), text);

        window.hold(from, from + shift);
        let guide = theme::colours(&window.0.ctx).guide;
        let is_guide = |shape: &Shape| matches!(shape, Shape::LineSegment { stroke, .. } if stroke.color == guide);
        assert!(window.0.output().shapes.iter().any(|clipped| is_guide(&clipped.shape)));
        assert_eq!(window.let_go().node("Sign").rect.left, under_review.left);
    }
}

#[test]
fn nodes_are_aligned_and_distributed() {
    for mut window in Window::of_both_kinds() {
        window.drag_node("Review", 30.0, 170.0).select("Draft");
        window.keys(Modifiers::COMMAND, Key::A).once(|it| it.click("Align on one line"));
        let lines: Vec<i32> = window.editor().diagram.nodes.iter().map(|it| it.rect.top + it.inlet()).collect();
        assert!(lines.iter().all(|line| *line == lines[0]));
        window.once(|it| it.click("Distribute across"));
        let gaps = window.editor().diagram.nodes.array_windows().map(|[a, b]| b.rect.left - a.rect.right);
        assert!(gaps.clone().max().unwrap() - gaps.min().unwrap() <= 1);
    }
}

#[test]
fn making_space_pushes_all_that_lies_beyond() {
    for mut window in Window::of_both_kinds() {
        let lefts = |window: &Window| ["Review", "Sign", "Done"].map(|name| window.node(name).rect.left);
        let [review, sign, done] = lefts(window.select("Sign"));
        let gap = window.on_screen(Point::new(sign - 20, 200));
        window.once(|it| it.key(Key::M).hold(gap, gap + vec2(120.0, 9.0)).let_go());
        assert_eq!(lefts(&window), [review, sign + 120, done + 120]);
        window.once(|it| it.key(Key::M).key(Key::ArrowLeft).key(Key::Escape));
        assert_eq!(lefts(&window), [review, sign + 80, done + 80]);
    }
}

#[test]
fn the_canvas_pans_when_a_drag_reaches_its_edge() {
    for mut window in Window::of_both_kinds() {
        let (area, shown) = (window.canvas().view.area(), window.canvas().view.shown());
        window.hold(window.title_of("Done"), area.right_center()).0.run_steps(30);
        assert!(window.let_go().node("Done").rect.left > shown.right + 100);
    }
}

#[test]
fn a_wire_goes_through_its_bend_points() {
    for mut window in Window::of_both_kinds() {
        let grabbed = window.select("Done").edge("Draft", "Review").middle();
        let bend = grabbed + Point::new(230, 190);
        let passes = |window: &Window, bend| window.edge("Draft", "Review").passes(Rect::at(bend, 0, 0).grown(1));
        window.once(|it| it.hold(it.on_screen(grabbed), it.on_screen(bend)).let_go());
        assert!(passes(&window, bend));
        let (diagram, wire) = (&window.editor().diagram, window.edge("Draft", "Review"));
        assert!(diagram.nodes.iter().all(|node| !wire.passes(node.rect)));

        let further = bend + Point::new(0, 80);
        window.once(|it| it.hold(it.on_screen(bend), it.on_screen(further)).let_go());
        assert_eq!(window.edge("Draft", "Review").bends, [further]);
        window.keys(Modifiers::COMMAND, Key::A).once(|it| it.keys(Modifiers::SHIFT, Key::ArrowDown));
        let moved = further + Point::new(0, 8);
        assert!(passes(&window, moved));
        window.key(Key::Escape).once(|it| it.clicks_at(it.on_screen(moved), PointerButton::Primary, 2));
        assert!(!passes(&window, moved));
    }
}

#[test]
fn a_layout_straightens_wires_and_keeps_notes_with_their_nodes() {
    for mut window in Window::of_both_kinds() {
        window.drag_node("Done", 0.0, 300.0).key(Key::N).type_all(&["Mind"]);
        let offset = |window: &Window| window.node("Mind").rect.corner() - window.node("Done").rect.corner();
        let before = offset(&window);
        window.select("Draft").key(Key::ArrowDown).key(Key::ArrowRight);
        window.once(|it| it.keys(Modifiers::SHIFT, Key::ArrowDown));
        assert_eq!(window.edge("Draft", "Review").bends.len(), 1);
        window.once(|it| it.click("Lay out"));
        assert!(window.editor().diagram.bends().is_empty());
        assert_eq!((window.edge("Sign", "Done").points.len(), offset(&window)), (2, before));
    }
}

#[test]
fn a_layout_that_panics_is_reported_and_the_editor_goes_on() {
    let mut window = Window::with_steps(&["Draft", "Done"]);
    window.editor_mut().start_layout(|| panic!("a planted fault"), true);
    assert!(window.settle().shows("The layout failed"));
    window.once(|it| it.click("Lay out"));
}

#[test]
fn each_alignment_lines_up_its_own_side() {
    type Measure = fn(Rect) -> i32;
    let sides: [(&str, Measure); 5] = [
        ("align left", |it| it.left),
        ("align centres", |it| it.center().x),
        ("align right", |it| it.right),
        ("align tops", |it| it.top),
        ("align bottoms", |it| it.bottom),
    ];
    for mut window in Window::of_both_kinds() {
        window.drag_node("Done", 0.0, 250.0).shift_click("Sign");
        assert_eq!(window.selected().len(), 2);
        for (command, side) in sides {
            window.run(command);
            assert!((side(window.node("Sign").rect) - side(window.node("Done").rect)).abs() <= 1, "{command}");
            window.keys(Modifiers::COMMAND, Key::Z);
        }
    }
}

#[test]
fn nodes_are_distributed_down_and_a_selection_is_laid_out_alone() {
    for mut window in Window::of_both_kinds() {
        window.drag_node("Sign", 0.0, 110.0).drag_node("Done", 0.0, 380.0);
        window.shift_click("Sign").shift_click("Review").once(|it| it.run("distribute down"));
        let [draft, review, sign, done] = ["Draft", "Review", "Sign", "Done"].map(|name| window.node(name).rect);
        assert!(((sign.top - review.bottom) - (done.top - sign.bottom)).abs() <= 1);
        window.once(|it| it.run("lay out the selection"));
        assert_eq!((window.node("Draft").rect, window.node("Review").rect.top), (draft, window.node("Sign").rect.top));
    }
}

#[test]
fn a_wire_is_bent_straightened_and_disconnected_by_name() {
    for mut window in Window::of_both_kinds() {
        window.select("Draft").key(Key::ArrowDown).key(Key::ArrowRight).once(|it| it.run("add a bend point"));
        assert_eq!(window.edge("Draft", "Review").bends.len(), 1);
        assert!(window.once(|it| it.run("remove the bend")).edge("Draft", "Review").bends.is_empty());
        assert!(window.once(|it| it.run("disconnect")).targets("Draft").is_empty());
    }
}

#[test]
fn the_overview_neither_uses_nor_changes_stored_positions() {
    for mut window in Window::of_both_kinds() {
        window.drag_node("Review", 0.0, 200.0);
        let (placed, text) = (window.editor().diagram.positions(), window.text());
        window.overview().select("Review");
        assert_eq!(window.node("Review").rect.center().x, window.node("Draft").rect.center().x);
        window.editor_mut().nudge(crate::diagram::navigation::Direction::Down);
        window.editor_mut().lay_out();
        assert!(window.settle().shows("The Overview arranges itself") && window.text() == text);

        window.key(Key::N).type_all(&["Mind"]).workspace().show_view(View::Detail);
        let now = window.settle().editor().diagram.positions();
        assert!(placed.iter().all(|(key, corner)| now[key] == *corner));
    }
}
