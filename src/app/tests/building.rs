//! The gestures that build a flow.

use eframe::egui::vec2;

use super::*;
use crate::base::geometry::Point;
use crate::base::message::Language;

impl Window {
    /// Simulates a case up to the step after Draft.
    fn sent_on_by_alice(&mut self) -> &mut Window {
        self.click("Simulate").fill("Caller", "alice").click("Start (start)").click("Continue in Draft")
    }
}

#[test]
fn a_ten_step_approval_is_entered_from_the_keyboard_alone() {
    let mut window = Window::with_steps(&["Draft", "Team lead", "Manager"]);
    window.key(Key::B).key(Key::P).type_all(&["Legal", "Finance", "Director"]);
    window.keys(Modifiers::SHIFT, Key::B).type_all(&["dra"]);
    window.key(Key::Tab).type_all(&["Order", "Receive", "Done"]);
    for _ in 0..6 {
        window.key(Key::ArrowLeft);
    }
    assert_eq!(window.selected(), ["Split 100"]);
    window.key(Key::Tab).type_all(&["Counsel"]);

    assert_eq!(window.workflow().steps.len(), 10);
    assert_eq!(window.targets("Manager"), ["Split 100", "Team lead"]);
    assert_eq!(window.targets("Split 100"), ["Legal", "Finance", "Counsel"]);
    assert_eq!(window.targets("Counsel"), ["Join 200"]);
    assert_eq!(window.targets("Director"), ["Order", "Draft"]);
    window.assert_clean();
    assert!(window.editor().document.source().diagnostics().is_empty());
}

#[test]
fn the_pad_appends_and_inserts() {
    // A saga also asks for the name of the event.
    for (mut window, names) in Window::of_both_kinds().into_iter().zip([1, 2]) {
        window.select("Draft").once(|it| it.click("Add what comes next").type_all(&["Check", "Checked"][..names]));
        assert_eq!([window.targets("Draft"), window.targets("Check")], [["Check"], ["Review"]]);
        assert_eq!(window.selected(), ["Check"]);

        let (texts, wire) = (&["Seal", "Sealed"][..names], window.key(Key::F).edge("Sign", "Done").middle());
        window.once(|it| it.clicks_at(it.on_screen(wire), PointerButton::Primary, 2).type_all(texts));
        assert_eq!([window.targets("Sign"), window.targets("Seal")], [["Seal"], ["Done"]]);
    }
}

#[test]
fn a_wire_dropped_on_empty_canvas_makes_its_target() {
    let drags = [("New action from Review", &["Rejected"][..]), ("New handler from Review", &["Refused", "Rejected"])];
    for (mut window, (handle, texts)) in Window::of_both_kinds().into_iter().zip(drags) {
        let below = window.select("Review").title_of("Sign") + vec2(0.0, 200.0);
        window.once(|it| it.drag(handle, below).type_all(texts));
        assert_eq!(window.targets("Review"), ["Sign", "Rejected"]);
    }
}

#[test]
fn a_node_dropped_on_a_wire_is_inserted_and_deleting_it_reconnects_the_path() {
    for mut window in Window::of_both_kinds() {
        let below = window.key(Key::F).title_of("Review") + vec2(0.0, 250.0);
        window.clicks_at(below, PointerButton::Primary, 2).type_all(&["Extra"]);
        let wire = window.on_screen(window.edge("Review", "Sign").middle());
        window.once(|it| {
            assert!(it.hold(it.title_of("Extra"), wire).shows("Insert here"));
            it.let_go().key(Key::Escape)
        });
        assert_eq!([window.targets("Review"), window.targets("Extra")], [["Extra"], ["Sign"]]);
        window.select("Extra").once(|it| it.key(Key::Delete));
        assert_eq!(window.targets("Review"), ["Sign"]);
    }
}

#[test]
fn a_description_shows_on_the_card() {
    for mut window in Window::of_both_kinds() {
        let words = "核对 <a> & the sums, then pass it on to whoever signs";
        window.select("Review").once(|it| it.key(Key::D).type_all(&[words]));
        assert!(window.node("Review").footer.len() > 1);
        assert_eq!(window.node("Review").footer.join(" "), words);
    }
}

#[test]
fn a_name_is_changed_in_place() {
    for mut window in Window::of_both_kinds() {
        let before = window.select("Review").text();
        window.key(Key::Enter).0.event(Event::Text("Dropped".into()));
        assert_eq!(window.key(Key::Escape).text(), before);
        window.once(|it| it.clicks_at(it.title_of("Review"), PointerButton::Primary, 2).type_all(&["核稿"]));
        assert_eq!(window.targets("Draft"), ["核稿"]);
    }
}

#[test]
fn a_parallel_block_goes_into_a_wire_and_comes_out_whole() {
    let mut window = Window::with_steps(&["Draft", "Sign", "Done"]);
    let before = window.text();
    window.select("Draft").once(|it| it.click("Add a parallel block").type_all(&["Legal", "Finance"]));
    assert_eq!(window.targets("Join 200"), ["Sign"]);
    window.assert_clean();
    assert!(window.select("Legal").key(Key::B).shows("would leave the other branches running"));

    let (from, to) =
        (window.title_of("Split 100") - vec2(20.0, 200.0), window.title_of("Join 200") + vec2(20.0, 200.0));
    window.key(Key::Escape).key(Key::L).hold(from, to).let_go();
    assert_eq!(window.once(|it| it.key(Key::Delete)).text(), before);
}

#[test]
fn a_saga_waits_for_both_branches() {
    let mut window = Window::with_states(&["Draft", "Placed"]);
    window.once(|it| it.key(Key::P).type_all(&["Paid", "Packed", "Ready"]));
    assert!(window.text().contains("BeginPaid") && !window.shows("which does not accept it"));
    window.click("Simulate").click("Send ToDraft").click("Send ToPlaced").click("Deliver Packed");
    assert!(window.shows("In Placed"));
    assert!(window.click("Deliver Paid").shows("In Ready"));
}

#[test]
fn a_send_back_returns_the_case_to_whoever_had_it() {
    let mut window = Window::with_steps(&["Draft", "Review", "Done"]);
    window.select("Draft").key(Key::O).type_all(&["${context.caller}"]);
    window.select("Review").once(|it| it.click("Add a send-back")).assert_clean();
    window.sent_on_by_alice().fill("Caller", "bob").click("Send back in Review");
    assert!(window.shows("Draft (step 1), current: Underway · alice"));

    let mut window = Window::with_states(&["Draft", "Review"]);
    window.once(|it| it.key(Key::B).type_all(&["Refused"]));
    assert!(window.edge("Review", "Draft").is_back);
}

#[test]
fn only_the_previous_actor_may_recall() {
    let mut window = Window::with_steps(&["Draft", "Review", "Done"]);
    assert!(window.select("Draft").key(Key::R).shows("A recall needs a step"));
    window.select("Review").once(|it| it.click("Add a recall")).assert_clean();
    window.sent_on_by_alice().fill("Caller", "bob").click("Recall in Review");
    assert!(window.shows("Review (step 2), current"));
    window.fill("Caller", "alice").click("Recall in Review");
    assert!(window.shows("Draft (step 1), current: Underway · alice"));
}

#[test]
fn an_illegal_wire_says_why_while_it_is_dragged() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    window.hold(window.place("Pin 1 of Split 100"), window.title_of("Join 200"));
    assert!(window.shows("Put a step with an automatic action between them"));
    assert!(!window.let_go().editor().has_unsaved_work());

    for mut window in Window::of_both_kinds() {
        let before = window.select("Sign").key(Key::N).type_all(&["Mind"]).key(Key::Escape).text();
        let tip = window.on_screen(*window.edge("Draft", "Review").points.last().unwrap() - Point::new(6, 0));
        assert!(window.hold(tip, window.title_of("Mind")).shows("no wire can lead to it"));
        assert_eq!(window.let_go().text(), before);
        window.once(|it| it.hold(tip, it.title_of("Sign")).let_go());
        assert_eq!(window.targets("Draft"), ["Sign"]);
    }
}

#[test]
fn a_note_holds_any_text_and_stays_out_of_the_flow() {
    for mut window in Window::of_both_kinds() {
        let (words, findings) = ("先问法务 ?> \"100%\" step:1 5 5", window.editor().findings().len());
        let above = window.key(Key::F).title_of("Review") - vec2(0.0, 200.0);
        window.once(|it| it.clicks_at(above, PointerButton::Secondary, 1).click("Add note here").type_all(&[words]));
        assert_eq!(window.editor().findings().len(), findings);
        let diagram = window.editor().document.stored_diagram(Language::English);
        assert!(crate::formats::picture::svg(crate::formats::picture::Picture::of(&diagram), "").contains("先问法务"));
        window.once(|it| it.keys(Modifiers::SHIFT, Key::ArrowUp)).once(|it| it.key(Key::Delete));
        assert!(window.editor().diagram.notes().is_empty());
    }
}

#[test]
fn single_keys_add_the_parts_of_each_kind() {
    let [mut workflow, mut saga] = Window::of_both_kinds();
    for window in [&mut workflow, &mut saga] {
        window.select("Draft").once(|it| it.key(Key::A).type_all(&["Cancel"]));
        assert_eq!(window.node("Draft").rows[1].name, "Cancel");
        window.select("Sign").once(|it| it.keys(Modifiers::SHIFT, Key::B).type_all(&["dra"]).key(Key::Escape));
        assert_eq!(window.targets("Sign"), ["Done", "Draft"]);
    }
    workflow.select("Draft").key(Key::ArrowDown).once(|it| it.keys(Modifiers::SHIFT, Key::A));
    assert_eq!(workflow.workflow().steps[0].actions[0].conditional.len(), 1);
    workflow.key(Key::Escape).key(Key::J).key(Key::Escape).keys(Modifiers::SHIFT, Key::P);
    assert_eq!((workflow.workflow().joins.len(), workflow.workflow().splits.len()), (1, 1));

    saga.select("Done").once(|it| it.key(Key::S).type_all(&["ShipOrder"]));
    assert_eq!(saga.targets("Done"), ["Shipped"]);
    assert!(saga.run("add the final").targets("Final").is_empty() && saga.node("Final").rows.is_empty());
    assert!(saga.shows("ToDraft in Initial"));
    assert!(!saga.key(Key::Escape).key(Key::T).shows("ToDraft in Initial: handled"));
}

#[test]
fn the_right_to_recall_passes_to_a_step_that_is_put_in_between() {
    let mut window = Window::with_steps(&["Draft", "Review", "Done"]);
    window.select("Review").key(Key::R).select("Draft").key(Key::Tab).type_all(&["Check"]).assert_clean();
    window.sent_on_by_alice().fill("Caller", "bob").click("Continue in Check");
    assert!(window.click("Recall in Review").shows("Check (step 4), current"));
}

#[test]
fn a_send_back_inside_a_branch_holds_the_join() {
    let mut window = Window::with_steps(&["Draft"]);
    window.key(Key::P).type_all(&["Legal", "Finance", "Pay"]).key(Key::Tab).type_all(&["Done"]);
    window.select("Legal").key(Key::Tab).type_all(&["Counsel"]).once(|it| it.key(Key::B));
    window.select("Pay").key(Key::B).assert_clean();
    window.click("Simulate").click("Start (start)").click("Continue in Draft").click("Continue in Legal");
    window.click("Send back in Counsel").click("Continue in Finance");
    assert!(window.shows("Legal (step 3), current") && !window.shows("Pay (step 2), current"));
}

#[test]
fn an_owner_that_is_set_after_a_send_back_gets_the_case_back() {
    let mut window = Window::with_steps(&["Draft", "Review", "Done"]);
    window.select("Review").key(Key::B).select("Draft").key(Key::O).type_all(&["${context.caller}"]).assert_clean();
    window.sent_on_by_alice().fill("Caller", "bob").click("Send back in Review");
    assert!(window.shows("Draft (step 1), current: Underway · alice"));
}
