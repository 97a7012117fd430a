//! Each form, on the purchase sample.

use super::*;
use crate::workflow::approval::{
    Due, Edit, FieldKind, Objection, SendBack, Setting, Switch, TaskKind, Usage, When, Who,
};
use crate::workflow::join_rule::Quorum;

impl Window {
    /// Its signers add no others, since proving that after every click would take most of a test's time.
    fn with_purchase() -> Window {
        let mut window = Window::for_approvals();
        window.0.set_size(vec2(1600.0, 1200.0));
        window.workspace().open_template(crate::kinds::templates().find(|it| it.file == "purchase.xml").unwrap());
        // Otherwise the edit would overtake the first drawing on a slow machine only.
        window.runner().wait_for_jobs();
        assert!(window.editor_mut().catch_up());
        let steps = vec![window.workflow().approvals().countersigns[0].key];
        assert!(window.editor_mut().edit(Edit::Set { steps, setting: Setting::Switch(Switch::AddSigner, false) }));
        window.settle();
        window
    }

    fn at_step(name: &str) -> Window {
        let mut window = Window::with_purchase();
        window.select_steps(&[name]);
        window
    }

    fn select_steps(&mut self, names: &[&str]) -> &mut Window {
        self.editor_mut().selection = names.iter().map(|name| self.task(name).key).collect();
        self.settle()
    }

    fn rules_after(&self, step: &str) -> Vec<String> {
        let (workflow, routes) = (self.workflow(), self.task(step).routes);
        let rules =
            routes.iter().filter_map(|route| if let When::Rule(rule) = &route.when { Some(rule) } else { None });
        rules.map(|rule| workflow.approvals().rule_words(rule).english()).collect()
    }
}

fn group(name: &str) -> Who {
    Who::Group(name.into())
}

#[test]
fn a_step_can_go_to_each_kind_of_role() {
    let mut window = Window::at_step("Final approval");
    let who = |window: &mut Window| window.task("Final approval").who;
    assert_eq!(who(window.click("Choose a role").click("Legal")), group("Legal"));

    // Until the person is named, the step stays the group's.
    assert_eq!(who(window.click("Who does it: Anyone in a group").click("One person")), group("Legal"));
    assert_eq!(who(window.type_value("zhang").key(Key::Enter)), Who::Person("zhang".into()));

    window.click("Who does it: One person").click("Whoever did a step").click("Step: Choose…").click("Manager review");
    assert_eq!(who(&mut window), Who::DidStep(window.task("Manager review").key));

    window
        .click("Who does it: Whoever did a step")
        .click("Named by the app")
        .type_value("Line manager")
        .key(Key::Enter);
    assert_eq!(who(&mut window), Who::Supplied("lineManager".into()));
    assert!(window.shows("passes this person as the input “lineManager”"));

    assert!(window.click("Who does it: Named by the app").click("Person in a field").shows("First add a field"));
    window.click("Add field").type_value("Buyer").click("person").click("Field: Choose…").click("Buyer");
    assert_eq!(who(&mut window), Who::Field("buyer".into()));

    window.click("Who does it: Person in a field").click("Nobody: it is automatic");
    assert_eq!(window.task("Final approval").kind, TaskKind::Automatic);
    assert_eq!(who(window.click("Who does it: Nobody: it is automatic").click("The requester")), Who::Requester);
}

#[test]
fn a_switch_has_its_options_beside_it_and_off_again_leaves_the_file_as_it_was() {
    let mut window = Window::at_step("Final approval");
    let before = window.text();
    window.click("Add a signer").click("An added signer comes: before or after").click("Add a signer before");
    let task = window.key(Key::Escape).task("Final approval");
    assert!(task.has(Switch::AddSignerAfter) && !task.has(Switch::AddSignerBefore));
    assert_eq!(window.select_steps(&["Final approval"]).click("Add a signer").text(), before);

    window.click("Send back to: to Request").click("Manager review").click("straight back to this step");
    let backs = ["Request", "Manager review"].map(|step| SendBack { to: window.task(step).key, straight: true });
    assert_eq!(window.task("Final approval").send_backs(), backs);
}

#[test]
fn several_steps_are_edited_in_one_undo() {
    let (mut window, steps) = (Window::with_purchase(), ["Manager review", "Budget", "Final approval"]);
    let before = window.select_steps(&["Manager review", "Budget", "Final approval", "Place the order"]).text();
    assert!(window.shows("applies to each of the 3 steps") && window.shows("Who does it: Varies"));
    window.click("Hand over");
    assert!(steps.iter().all(|step| window.task(step).has(Switch::HandOver)));
    assert_eq!(window.keys(Modifiers::COMMAND, Key::Z).text(), before);

    window.fill("Due in days", "7").fill("Group", "Board");
    for task in steps.map(|step| window.task(step)) {
        assert_eq!((task.due, task.who), (Some(Due::new(7, 0)), group("Board")));
    }
    assert_eq!(window.task("Place the order").kind, TaskKind::Automatic);
}

#[test]
fn a_due_date_is_in_days_and_hours_and_says_that_the_engine_does_nothing() {
    let mut window = Window::at_step("Manager review");
    let due = |window: &mut Window| window.task("Manager review").due;
    assert!(window.shows("does nothing when it passes"));
    assert_eq!(
        due(window.click("Counted in: days after it arrives").click("hours after it arrives")),
        Some(Due::new(0, 2))
    );
    assert_eq!(due(window.click("Counted in: hours after it arrives").click("days and hours")), Some(Due::new(0, 2)));
    assert_eq!(due(window.fill("Due in days", "1.5")), Some(Due::new(1, 14)));
    for bad in ["soon", "-1", "0.01", "99999999999"] {
        assert_eq!(due(window.fill("Due in days", bad)), Some(Due::new(1, 14)));
        assert!(window.shows(&format!("“{bad}” is not a number of days or hours")));
    }
    assert_eq!(due(window.fill("Due in days", "0").fill("Due in hours", "0")), None);
}

#[test]
fn a_condition_is_built_from_menus_and_a_bad_value_changes_nothing() {
    let mut window = Window::at_step("Manager review");
    window.click("Test: is over").click("is at least").fill("Value for Amount", "4,999.50");
    window.click("Add a test to this condition").click("Value for Category: Hardware").click("Services");
    window.click("Combine: and").click("or");
    assert_eq!(window.rules_after("Manager review"), ["Amount at least 4,999.5 or Category is Services"]);

    let before = window.click("Remove the test below").text();
    assert_eq!(window.fill("Value for Amount", "lots").text(), before);
    assert!(window.notice().contains("lots"));

    window.click("Otherwise: → Place the order").click("Final approval");
    assert_eq!(window.task("Manager review").routes[1].to, Some(window.task("Final approval").key));
    assert!(window.click("Remove this condition").rules_after("Manager review").is_empty());
}

#[test]
fn a_countersign_gets_its_rule_and_its_objection() {
    let mut window = Window::with_purchase();
    window.clicks_at(window.heading_of("Countersign"), PointerButton::Primary, 1);
    window.click("Who must approve: All must approve").click("At least 2 must approve");
    window
        .click("In turn, one after another")
        .click("If someone objects: It goes back to Request")
        .click("The case ends");
    window.click("Move up Compatibility");
    let block = window.workflow().approvals().countersigns[0].clone();
    assert_eq!((block.signing.quorum, block.signing.in_turn), (Quorum::AtLeast(2), true));
    assert_eq!(block.signing.objection, Objection::Ends);
    let order = ["Budget", "Compatibility", "Contract"].map(|name| window.task(name).key);
    assert_eq!(block.signers, order, "{}", window.notice());
}

#[test]
fn fields_and_roles_are_changed_in_the_sidebar_and_kept_while_in_use() {
    let mut window = Window::at_step("Manager review");
    window.click("Add field to fill in").click("Amount").click("Amount: can be changed").click("required");
    assert_eq!(window.task("Manager review").usage("amount"), Some(Usage::Required));

    window.click("Edit Amount").fill("Field name", "Total").fill("Name in your application", "total");
    assert_eq!(window.rules_after("Manager review"), ["Total over 5,000"]);
    window.click("date");
    assert!(window.notice().contains("Manager review"));
    assert_eq!(window.workflow().approvals().field("total").unwrap().kind, FieldKind::Number);

    window.select_steps(&[]).click("Edit Reason").click("Delete");
    assert_eq!(window.workflow().approvals().fields.len(), 2);
    window.click("Edit Legal").fill("Group", "legal-team").click("Delete");
    assert_eq!(window.task("Contract").who, group("legal-team"));
    window.click("Add role").type_value("Auditors").click("Done");
    assert!(window.workflow().approvals().role_index(&group("Auditors")).is_some());
}

#[test]
fn the_table_of_who_can_do_what_is_edited_by_its_boxes() {
    let mut window = Window::with_purchase();
    let approvers = |window: &mut Window| window.task("Manager review").approve().unwrap().by.clone();
    window.click("Who can do what…").click("Director can Approve at Manager review");
    assert_eq!(approvers(&mut window), [group("Managers"), group("Director")]);
    assert_eq!(approvers(window.click("Managers can Approve at Manager review")), [group("Director")]);
    // With nobody left, anyone could.
    assert_eq!(approvers(window.click("Director can Approve at Manager review")), [group("Director")]);
    assert!(!window.notice().is_empty());
    assert!(!window.click("Close the table").shows("Director can Approve"));
}

#[test]
fn typing_is_kept_by_a_click_on_another_step_and_the_id_is_folded_away() {
    let mut window = Window::at_step("Manager review");
    window.click("Name").type_value("Line check");
    window.clicks_at(window.heading_of("Final approval"), PointerButton::Primary, 1);
    assert_eq!(window.task("Line check").who, group("Managers"));
    assert_eq!(window.editor().selection, [window.task("Final approval").key]);

    window.select_steps(&["Place the order"]);
    assert!(window.0.query_by_role_and_label(Role::TextInput, "Id").is_none());
    window.click("Ids, statuses, functions and scripts").0.run_steps(20);
    assert_eq!(window.fill("Id", "77").workflow().step(77).unwrap().name, "Place the order");
}

#[test]
fn looking_at_each_part_of_a_file_that_we_did_not_write_changes_nothing() {
    for file in ["traces/split-join-article.xml", "faults/duplicate-id.xml", "faults/dead-result.xml"] {
        let mut window = Window::for_approvals();
        window.open(&fixture_path(file)).click("Who can do what…").click("Ids, statuses, functions and scripts");
        let workflow = window.workflow();
        let nodes = Vec::from_iter(workflow.nodes().map(|node| node.key()));
        let actions = workflow.actions().map(|(_, action)| action.key);
        let parts = actions.chain(workflow.outcomes().map(|(_, outcome)| outcome.key)).chain(nodes.clone());
        for selection in parts.map(|key| vec![key]).chain([nodes]) {
            window.editor_mut().selection = selection;
            window.0.run_steps(2);
            assert!(window.shows("Ids, statuses") || window.shows("Delete"), "a part of {file} has no form");
            assert!(!window.editor().has_unsaved_work(), "{file}");
        }
    }
}

#[test]
fn the_inspector_names_a_right_that_the_table_gave_to_another_role() {
    let mut window = Window::with_purchase();
    for step in ["Request", "Budget", "Final approval", "Manager review"] {
        assert!(!window.select_steps(&[step]).shows("can also"), "{step}");
    }
    window.click("Who can do what…").click("Director can Approve at Manager review").click("Close the table");
    assert!(window.select_steps(&["Manager review"]).shows("Director can also: Approve"));
}

#[test]
fn the_simulator_opens_with_the_start_in_view() {
    let mut window = Window::with_purchase();
    window.0.set_size(vec2(1400.0, 600.0));
    window.settle().keys(Modifiers::COMMAND, Key::Num0);
    let last = window.task("Place the order").key;
    window.editor_mut().reveal(last);
    let start = |window: &mut Window| window.on_screen(window.editor().diagram.nodes[0].rect.center());
    let place = start(window.settle());
    assert!(!window.0.ctx.content_rect().contains(place));
    let place = start(window.click("Simulate"));
    assert!(window.0.ctx.content_rect().contains(place));
}

#[test]
fn a_value_too_long_for_its_box_ends_in_an_ellipsis_until_it_is_edited() {
    const GROUP: &str = "Heads of all the departments that buy anything";
    let mut window = Window::at_step("Manager review");
    let is_shortened = |window: &mut Window| {
        let place = window.0.get_by_role_and_label(Role::TextInput, "Group").rect();
        window.0.output().shapes.iter().any(|clipped| match &clipped.shape {
            eframe::egui::Shape::Text(text) => {
                text.galley.elided && text.galley.text() == GROUP && place.contains_rect(text.visual_bounding_rect())
            }
            _ => false,
        })
    };
    assert!(is_shortened(window.fill("Group", GROUP)));
    assert!(!is_shortened(window.click("Group")));
}
