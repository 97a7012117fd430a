//! Edits that know nothing of approvals leave them right.

use super::*;
use crate::workflow::Edit as Plain;
use crate::workflow::Home;

const TO_THE_END: [&str; 6] = [
    "ann Request Submit",
    "max Manager Approve",
    "al A Approve",
    "bo B Approve",
    "cy C Approve",
    "max Director Approve",
];

/// With something of every kind that refers to another step.
fn entangled(in_turn: bool) -> Design {
    let mut design = Design::with_countersign(Quorum::All, in_turn);
    design.switch_on("Manager", &[Switch::Recall]);
    design.switch_on("B", &[Switch::Recall, Switch::SendBack, Switch::AddSignerBefore]);
    design.set("Director", Setting::Who(Who::DidStep(design.key("Manager"))));
    design.set("Director", Setting::SendBacks(vec![SendBack { to: design.key("Manager"), straight: true }]));
    design.set("Director", Setting::Due(Some(Due::new(1, 4))));
    design
}

/// What the reading says, with no keys or ids.
fn summary(design: &Design) -> Vec<String> {
    let approvals = design.approvals();
    let line = |task: &Task| {
        let chips: Vec<String> = task.actions.iter().map(|action| approvals.chip(action).english()).collect();
        let (name, who) = (task.name.english(), approvals.who_words(&task.who).english());
        format!("{name} {:?} {who} {chips:?} {:?} {} {}", task.kind, task.due, task.recall, task.countersign.is_some())
    };
    approvals.tasks.iter().map(line).collect()
}

#[test]
fn renumbering_changes_nothing_else() {
    for in_turn in [false, true] {
        let mut design = entangled(in_turn);
        let before = summary(&design);
        for step in design.workflow().steps.clone() {
            design.edit(Plain::Renumber { key: step.key, id: if step.id % 2 == 0 { -step.id } else { step.id + 10 } });
        }
        assert_eq!(summary(&design.reopened()), before);
        design.assert_proved();
        assert!(design.start().play(&TO_THE_END).open().is_empty());
    }
}

#[test]
fn a_step_put_into_a_wire_takes_over_the_recall_and_not_the_owner() {
    let mut design = Design::with_steps(&["Manager"]);
    design.switch_on("Request", &[Switch::Recall]);
    design.set("Manager", Setting::Who(Who::Person("max".into())));
    design.set("Manager", Setting::Due(Some(Due::new(2, 0))));
    let (wire, key, outcome) = (design.onward("Request"), Key::fresh(), Key::fresh());
    design.edit(Plain::All(vec![
        Plain::AddStep { key, name: "Clerk".into() },
        Plain::AddAction { key: Key::fresh(), home: Home::Step(key), name: "Check".into(), outcome },
        Plain::Follow { outcome, like: wire },
        Plain::Connect { outcome: wire, to: Some(key) },
    ]));
    assert_eq!((&design.task("Clerk").who, design.task("Clerk").due), (&Who::Anyone, None));
    assert_eq!(design.task("Manager").due.unwrap().words().english(), "2 days");
    design.assert_proved();
    let mut case = design.start();
    assert_eq!(case.play(&["ann Request Submit", "ann Clerk Recall"]).open(), ["Request ann"]);
    assert_eq!(case.play(&["ann Request Submit", "cy Clerk Check"]).open(), ["Manager max"]);
    assert!(!case.tries("ann", "Manager", "Recall", json!({})));
}

#[test]
fn a_step_keeps_its_owner_and_due_date_while_no_wire_leads_to_it() {
    let mut design = Design::with_steps(&["Manager"]);
    design.set("Manager", Setting::Who(Who::Person("max".into())));
    design.set("Manager", Setting::Due(Some(Due::new(0, 6))));
    let (text, outcome) = (design.0.text(), design.onward("Request"));
    design.edit(Plain::Connect { outcome, to: Some(design.key("Done")) });
    assert_eq!(design.task("Done").who, Who::Anyone);
    assert_eq!(design.reopened().task("Manager").who, Who::Person("max".into()));
    design.edit(Plain::Connect { outcome, to: Some(design.key("Manager")) });
    design.assert_text(&text);
}

#[test]
fn a_new_action_is_restricted_like_the_others() {
    let mut design = Design::with_steps(&["Manager"]);
    let (key, outcome, step) = (Key::fresh(), Key::fresh(), design.key("Manager"));
    design.edit(Plain::AddAction { key, home: Home::Step(step), name: "Comment".into(), outcome });
    design.edit(Plain::Connect { outcome, to: Some(step) });
    let mut case = design.start();
    assert!(!case.play(&["ann Request Submit"]).tries("ann", "Manager", "Comment", json!({})));
    assert_eq!(design.approvals().action(key).unwrap().1.by, [group("Manager")]);
}

#[test]
fn any_step_or_the_whole_countersign_can_be_removed() {
    for in_turn in [false, true] {
        for step in ["Manager", "A", "B", "C", "Countersign", "Director"] {
            let mut design = entangled(in_turn);
            design.edit(Edit::Remove(design.key(step)));
            design.assert_proved();
            let signers = design.approvals().countersigns.first().map_or(0, |block| block.signers.len());
            assert_eq!(signers, if step.len() == 1 { 2 } else { usize::from(step != "Countersign") * 3 }, "{step}");
        }
    }
}

#[test]
fn whoever_did_a_deleted_step_becomes_its_role() {
    let mut design = entangled(false);
    design.edit(Edit::Remove(design.key("Manager")));
    assert_eq!(design.task("Director").who, group("Manager"));
    assert!(!design.0.text().contains("doerOfStep"));
}

#[test]
fn deleting_all_signers_leaves_an_automatic_step() {
    for in_turn in [false, true] {
        let mut design = entangled(in_turn);
        design.edit(Plain::Delete(design.block().signers.clone()));
        assert_eq!(design.task("Countersign").kind, TaskKind::Automatic);
        design.assert_proved();
    }
}

#[test]
fn a_pasted_countersign_works_beside_its_original() {
    for in_turn in [false, true] {
        let mut design = entangled(in_turn);
        design.edit(design.paste(&[design.block().key]));
        let copy = design.approvals().countersigns[1].clone();
        for step in copy.signers.iter().chain([&copy.key]) {
            let name = design.approvals().name(*step) + "2";
            design.edit(Plain::Rename { key: *step, name });
        }
        design.edit(Plain::Connect { outcome: design.onward("Director"), to: Some(copy.key) });
        design.edit(Plain::Connect { outcome: design.onward("Countersign2"), to: Some(design.key("Done")) });
        design.assert_proved();
        assert_eq!(design.task("B2").who, group("B"));
        let open = design.start().play(&TO_THE_END).open();
        assert_eq!(open, ["A2", "B2", "C2"][..if in_turn { 1 } else { 3 }]);
    }
}

#[test]
fn a_route_cannot_be_moved_ahead_of_an_objection() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.add_field("Urgent", FieldKind::YesNo, &[]);
    let key = Key::fresh();
    design.edit(Edit::InsertCondition {
        wire: design.onward("Countersign"),
        key,
        rule: rule("urgent", Operator::Is, "true"),
    });
    let text = design.0.text();
    design.edit(Plain::Reorder { key, later: false });
    design.assert_text(&text);
}
