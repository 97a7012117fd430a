//! Drawing, travelling and running a case in the Overview.

use super::*;
use crate::base::geometry::Point;
use crate::editor::tests::home_in;
use crate::workflow::approval::{Edit, FieldKind, Switch};

impl Window {
    /// An approval of these steps and its end, typed into the Overview, with the last step selected.
    fn with_approvals(names: &[&str]) -> Window {
        let mut window = Window::new();
        window.overview().keys(Modifiers::COMMAND, Key::N).key(Key::Tab).type_all(names);
        window
    }

    fn insert(&mut self, from: &str, to: &str, what: &str) -> &mut Window {
        self.click(&format!("Insert between {from} and {to}")).click(what)
    }

    /// The nodes that the wires in sight lead to.
    fn onward(&self, from: &str) -> Vec<&str> {
        let diagram = &self.editor().diagram;
        let wires = diagram.edges.iter().filter(|edge| diagram.nodes[edge.from].name == from && !edge.is_on_demand);
        wires.map(|edge| diagram.nodes[edge.to].name.as_str()).collect()
    }

    fn signers(&self) -> Vec<&str> {
        let nodes = self.editor().diagram.nodes.iter();
        nodes.filter(|node| node.frame.is_some()).map(|node| node.name.as_str()).collect()
    }

    /// On its name, where no chip is.
    fn pick(&mut self, name: &str) -> &mut Window {
        let corner = self.node(name).rect.corner();
        self.clicks_at(self.on_screen(corner + Point::new(60, 16)), PointerButton::Primary, 1)
    }

    /// Makes a gesture, and checks that it is one undo.
    #[track_caller]
    fn in_one_undo(&mut self, gesture: impl FnOnce(&mut Window) -> &mut Window) -> &mut Window {
        let before = self.text();
        let after = gesture(self).text();
        assert_ne!(before, after, "{}", self.notice());
        assert_eq!(self.keys(Modifiers::COMMAND, Key::Z).text(), before);
        assert_eq!(self.keys(Modifiers::COMMAND, Key::Y).text(), after);
        self
    }
}

#[test]
fn the_view_last_chosen_is_the_one_that_documents_open_in() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home { first_view: View::Overview, ..home_in(folder.path()) };
    let mut window = Window::in_home(&home);
    window.keys(Modifiers::COMMAND, Key::N).key(Key::Tab).type_all(&["Request", "Review"]);
    assert!(window.editor().is_overview());
    let text = window.text();
    assert!(!window.click("Detail").editor().is_overview());
    assert_eq!((window.selected(), window.text()), (vec!["Review"], text));

    let mut later = Window::in_home(&Home { recovery: None, ..home });
    assert!(!later.keys(Modifiers::COMMAND, Key::N).editor().is_overview());
    assert!(later.keys(Modifiers::SHIFT, Key::O).editor().is_overview());
}

#[test]
fn the_plus_on_a_wire_inserts_a_step_a_condition_or_a_countersign() {
    let mut window = Window::new();
    window.overview().keys(Modifiers::COMMAND, Key::N);
    window.in_one_undo(|it| it.click("Insert after Start").click("Approval step").type_all(&["Request"]));
    window.in_one_undo(|it| it.insert("Request", "Done", "Automatic step").type_all(&["Order"]));
    window.in_one_undo(|it| it.insert("Request", "Order", "Approval step").type_all(&["Review"]));

    let text = window.text();
    assert_eq!(window.insert("Review", "Order", "Condition").text(), text);
    assert!(window.notice().contains("+ Field"));
    let amount = window.workflow().approvals().new_field("Amount", FieldKind::Number);
    window.editor_mut().edit(Edit::AddField(amount));
    window.settle().insert("Review", "Order", "Condition");
    assert_eq!(window.onward("Review"), ["Order", "Order"]);

    // The new wire is selected, so the next insertion goes into it.
    window.in_one_undo(|it| it.key(Key::P));
    assert_eq!((window.onward("Review"), window.onward("Countersign")), (vec!["Countersign", "Order"], vec!["Order"]));
    window.in_one_undo(|it| it.click("Add a signer to Countersign").type_all(&["Legal"]));
    assert_eq!(window.signers(), ["Signer", "Signer 2", "Legal"]);
    window.assert_clean();
    assert!(!window.editor().document.is_placed());
}

#[test]
fn the_keys_in_the_menu_of_a_plus_work_while_it_is_open() {
    let mut window = Window::with_approvals(&["Request", "Sign"]);
    window.click("Insert between Request and Sign").key(Key::Tab);
    assert!(!window.shows("Automatic step"));
    assert_eq!(window.type_all(&["Review"]).onward("Request"), ["Review"]);
    assert!(!window.click("Insert between Review and Sign").key(Key::Escape).shows("Automatic step"));
}

#[test]
fn a_click_on_a_plus_keeps_the_name_that_was_being_typed() {
    let mut window = Window::with_approvals(&["Request"]);
    window.key(Key::Tab).0.event(Event::Text("Review".into()));
    window.settle().insert("Start", "Request", "Automatic step").type_all(&["Prepare"]);
    assert_eq!((window.onward("Prepare"), window.onward("Request")), (vec!["Request"], vec!["Review"]));
}

#[test]
fn deleting_a_step_a_signer_or_a_countersign_heals_the_path() {
    let mut window = Window::with_approvals(&["Request", "Review", "Sign"]);
    window.key(Key::P).key(Key::S).type_all(&["Legal"]);
    window.in_one_undo(|it| it.pick("Signer").key(Key::Delete));
    assert_eq!(window.signers(), ["Signer 2", "Legal"]);
    window.in_one_undo(|it| it.pick("Review").key(Key::Delete));
    assert_eq!(window.onward("Request"), ["Sign"]);
    window.in_one_undo(|it| it.pick("Countersign").key(Key::Delete));
    assert_eq!((window.onward("Sign"), window.signers()), (vec!["Done"], vec![]));
    window.assert_clean();
}

#[test]
fn the_keys_for_a_send_back_and_a_recall_flip_their_switches_and_a_chip_selects_its_action() {
    let mut window = Window::with_approvals(&["Request", "Review", "Sign"]);
    window.pick("Review").key(Key::B).key(Key::R);
    let workflow = window.workflow();
    let review = workflow.approvals().task(window.node("Review").key).unwrap();
    assert!(review.has(Switch::SendBack) && review.has(Switch::Recall));
    window.assert_clean();

    let chip = window.node("Review").rows.iter().find(|row| row.label == "← Request").unwrap().clone();
    assert_eq!(window.click(&format!("{} in Review", chip.name)).editor().selection, [chip.key]);
    window.key(Key::Delete);
    assert!(!window.workflow().approvals().task(review.key).unwrap().has(Switch::SendBack));
}

#[test]
fn dragging_a_plus_leads_its_wire_elsewhere_and_dragging_a_card_moves_nothing() {
    let mut window = Window::with_approvals(&["Request", "Review", "Sign"]);
    let (text, sign) = (window.text(), window.title_of("Sign"));
    window.hold(sign, sign + egui::vec2(90.0, 0.0)).let_go();
    assert_eq!(window.text(), text);
    let sign = window.title_of("Sign");
    window.in_one_undo(|it| it.drag("Insert between Request and Review", sign));
    assert_eq!(window.onward("Request"), ["Sign"]);
}

#[test]
fn a_duplicate_has_the_whole_countersign_and_keeps_the_bend_points_of_the_detail_view() {
    let mut window = Window::with_approvals(&["Request", "Review"]);
    window.key(Key::P).click("Detail");
    let bend = window.editor().diagram.edges[0].middle() + Point::new(0, 60);
    window.editor_mut().bend(0, vec![bend], None);
    window.settle().click("Overview").pick("Countersign").keys(Modifiers::COMMAND, Key::D);
    assert_eq!(window.signers().len(), 4);
    assert_eq!(window.click("Detail").editor().diagram.edges[0].bends, [bend]);
}

#[test]
fn the_plus_of_a_saga_inserts_a_state() {
    let mut window = Window::with_states(&["Ordered", "Shipped"]);
    window.overview().insert("Ordered", "Shipped (ToShipped)", "State").type_all(&["Packing", "Packed"]);
    assert_eq!((window.onward("Ordered"), window.onward("Packing")), (vec!["Packing"], vec!["Shipped"]));
}

#[test]
fn a_case_is_run_by_the_buttons_on_the_cards() {
    let mut window = Window::with_steps(&["Draft", "Review", "Done"]);
    window.overview().keys(Modifiers::COMMAND, Key::Num2);
    assert!(!window.shows("Insert between") && !window.shows("Continue in Draft"));
    window.clicks_at(window.title_of("Start"), PointerButton::Primary, 1).click("Continue in Draft");
    let current = window.editor().session().unwrap().overlay().current;
    assert_eq!(Vec::from_iter(current.into_keys()), [window.node("Review").key]);
}

#[test]
fn the_outline_lists_the_steps_in_the_order_of_the_flow_and_goes_to_them() {
    let mut window = Window::with_approvals(&["Request", "Sign"]);
    window.insert("Request", "Sign", "Approval step").type_all(&["Review"]).keys(Modifiers::SHIFT, Key::L);
    let rows = ["Request", "Review", "Sign", "Done"].map(|name| window.place(&format!("Go to {name}")).y);
    assert!(rows.is_sorted(), "{rows:?}");
    assert_eq!(window.click("Go to Sign").selected(), ["Sign"]);
    assert!(!window.click("Hide the outline").shows("Go to Sign"));
}

#[test]
fn the_pad_covers_no_pin_and_no_plus() {
    let mut window = Window::new();
    window.click("请假申请");
    for view in [View::Detail, View::Overview] {
        window.workspace().show_view(view);
        let keys = Vec::from_iter(window.settle().editor().diagram.nodes.iter().flat_map(|node| {
            let pins = node.pins.iter().map(|pin| pin.key);
            pins.chain([node.key])
        }));
        let mut pads = 0;
        for key in keys {
            window.editor_mut().selection = vec![key];
            window.0.run_steps(2);
            let Some(pad) = window.0.query_by_label("Context pad").map(|pad| pad.rect()) else { continue };
            let spots = ["Pin ", "Insert between "].into_iter().flat_map(|it| window.0.query_all_by_label_contains(it));
            let covered = spots.filter(|spot| spot.rect().intersects(pad)).map(|spot| spot.accesskit_node().label());
            assert_eq!(Vec::from_iter(covered), [], "{view:?}");
            pads += 1;
        }
        assert!(pads > 5, "{view:?}");
    }
}

#[test]
fn the_lower_panel_opens_for_problems_and_folds_after_the_last() {
    let mut window = Window::with_approvals(&["Request", "Review"]);
    let is_folded = |window: &mut Window| window.settle().editor().view.is_folded;
    assert!(is_folded(&mut window) && window.shows("No problems"));
    window.click("Insert between Request and Review").key(Key::Escape);
    let wire = window.editor().diagram.key_of(window.edge("Request", "Review"));
    window.editor_mut().selection = vec![wire];
    assert!(!is_folded(window.run("Disconnect")) && !window.shows("No problems"));
    assert!(is_folded(window.keys(Modifiers::COMMAND, Key::Z)));

    // Problems that the user has folded away stay so.
    window.keys(Modifiers::COMMAND, Key::Y).keys(Modifiers::COMMAND, Key::J).keys(Modifiers::COMMAND, Key::Z);
    assert!(is_folded(window.keys(Modifiers::COMMAND, Key::Y)));
    assert!(!is_folded(window.click("XML")));
}

#[test]
fn problems_with_one_cause_share_a_heading_and_each_has_its_line() {
    let step = |id| format!("<step id='{id}' name='Lost {id}'/>\n");
    let text = format!(
        "<workflow>\n<initial-actions><action id='1' name='Go' finish='true'><results>\
         <unconditional-result old-status='Finished' status='Open' step='1'/></results></action></initial-actions>\n\
         <steps><step id='1' name='Done'/>\n{}</steps></workflow>",
        [2, 3, 4].map(step).concat()
    );
    let mut window = Window::new();
    window.workspace().open_pasted(&text);
    let editor = window.settle().editor();
    let title = editor.causes().iter().find(|cause| cause.members.len() == 4).unwrap().title.english();
    assert!(!window.shows("line 4"));
    window.click(&title).click("line 4");
    assert_eq!((window.selected(), window.editor().view.tab), (vec!["Lost 2"], Tab::Source));

    // With one fewer it has another title, and is still open.
    let lost = window.node("Lost 2").key;
    window.editor_mut().delete(vec![lost]);
    window.editor_mut().selection.clear();
    window.editor_mut().view.show_tab(Tab::Problems);
    window.settle();
    let editor = window.editor();
    let cause = editor.causes().iter().find(|cause| cause.members.len() == 3).unwrap();
    let first = &editor.findings()[cause.members[0]];
    let severity = crate::base::message::word(first.severity.name()).english();
    assert!(window.shows(&format!("{severity}: {}", first.message.english())));
}

#[test]
fn a_template_opens_from_the_palette() {
    let mut window = Window::new();
    window.overview().run("new from a template: expenses").assert_clean();
    assert!(window.editor().diagram.nodes.len() > 3 && window.shows("scenarios pass"));
}
