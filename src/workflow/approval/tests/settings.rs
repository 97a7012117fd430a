use super::*;

const SWITCHES: [Switch; 6] =
    [Switch::SendBack, Switch::HandOver, Switch::AddSigner, Switch::AddSignerAfter, Switch::Recall, Switch::Reject];

fn purchase() -> Design {
    let mut design = Design::with_steps(&["Manager", "Director"]);
    design.add_field("Amount", FieldKind::Number, &[]);
    design.add_field("Category", FieldKind::Choice, &["Hardware", "软件 & \"more\""]);
    let (wire, key) = (design.onward("Manager"), Key::fresh());
    design.edit(Edit::InsertCondition { wire, key, rule: rule("amount", Operator::Over, "5,000") });
    design.edit(workflow::Edit::Connect { outcome: wire, to: Some(design.key("Done")) });
    design
}

#[test]
fn switching_off_gives_back_the_text_as_it_was() {
    let designs =
        [(Quorum::All, false), (Quorum::AtLeast(2), true)].map(|(it, in_turn)| Design::with_countersign(it, in_turn));
    for design in &designs {
        for (step, switch) in ["Manager", "B"].into_iter().flat_map(|step| SWITCHES.map(|switch| (step, switch))) {
            let (mut changed, was_on) = (design.clone(), design.task(step).has(switch));
            changed.set(step, Setting::Switch(switch, !was_on));
            assert_eq!(changed.reopened().task(step).has(switch), !was_on, "{step} {switch:?}");
            changed.set(step, Setting::Switch(switch, was_on));
            changed.assert_text(&design.0.text());
        }
    }
}

#[test]
fn a_form_is_checked_stored_and_tested() {
    let design = purchase();
    design.assert_proved();
    for (amount, after) in [(json!(4999.5), &[][..]), (json!(5000), &[]), (json!(5000.01), &["Director"])] {
        let mut case = design.start();
        assert!(!case.tries("ann", "Request", "Submit", json!({"category": "Hardware"})));
        assert!(!case.tries("ann", "Request", "Submit", json!({"amount": amount, "category": "Other"})));
        assert!(case.tries("ann", "Request", "Submit", json!({"amount": amount, "category": "软件 & \"more\""})));
        assert!(!case.tries("ann", "Manager", "Approve", json!({})));
        assert_eq!(case.play(&["max Manager Approve"]).open(), after);
    }
}

#[test]
fn every_test_of_every_kind_of_field_reads_back() {
    let values = [
        (FieldKind::Number, &["-1.5", "0", "5000000000"][..]),
        (FieldKind::Date, &["2028-02-29"]),
        (FieldKind::YesNo, &["true", "false"]),
        (FieldKind::Text, &["", "f", "a \"b\" ${c} ]]> 病假"]),
        (FieldKind::Person, &["bob"]),
    ];
    for (kind, values) in values {
        let mut design = Design::with_steps(&[]);
        design.add_field("F", kind, &[]);
        let (wire, key) = (design.onward("Request"), Key::fresh());
        design.edit(Edit::InsertCondition { wire, key, rule: design.approvals().new_rule().unwrap() });
        for rule in kind.operators().iter().flat_map(|operator| values.iter().map(|value| rule("f", *operator, value)))
        {
            design.edit(Edit::SetRule { route: key, rule: rule.clone() });
            assert_eq!(design.reopened().task("Request").routes[0].when, When::Rule(rule));
        }
    }
}

#[test]
fn a_field_is_renamed_everywhere_and_removed_only_when_unused() {
    let mut design = purchase();
    let amount = design.approvals().field("amount").unwrap().clone();
    design.edit(Edit::SetField {
        name: "amount".into(),
        field: Field { name: "total".into(), label: "Total".into(), ..amount },
    });
    assert!(!design.0.text().to_lowercase().contains("amount"));
    let When::Rule(rule) = &design.task("Manager").routes[0].when else { panic!() };
    assert_eq!(design.approvals().rule_words(rule).english(), "Total over 5,000");
    design.assert_proved();

    assert!(design.refusal(Edit::RemoveField("total".into())).starts_with("“Manager” depends on “Total”"));
    design.edit(Edit::RemoveField("category".into()));
    assert!(!design.0.text().to_lowercase().contains("category"));
}

#[test]
fn what_cannot_be_written_is_refused_in_words() {
    let design = purchase();
    let route = design.task("Manager").routes[0].key;
    for value in ["1,5", "NaN", "1e3", ""] {
        let refusal = design.refusal(Edit::SetRule { route, rule: rule("amount", Operator::Over, value) });
        assert!(refusal.contains("is not a number"), "{value}");
    }
    let set = |step, setting| design.refusal(Edit::Set { steps: vec![design.key(step)], setting });
    assert!(set("Manager", Setting::Who(Who::Person("${x}".into()))).contains("cannot name a person"));
    assert!(set("Manager", Setting::Who(Who::Field("amount".into()))).contains("does not hold a person"));
    assert!(set("Request", Setting::Switch(Switch::SendBack, true)).contains("nowhere to send it back"));
    assert!(design.refusal(Edit::RemoveRole(group("Manager"))).contains("still does a step"));
    assert_eq!(date("2027-02-29"), None);
}

#[test]
fn new_fields_get_free_names() {
    let mut design = Design::with_steps(&[]);
    for label in ["Start date", "start date", "金额", "天数", "Requester", "2nd signer"] {
        design.add_field(label, FieldKind::Text, &[]);
    }
    let names: Vec<&str> = design.approvals().fields.iter().map(|field| field.name.as_str()).collect();
    assert_eq!(names, ["startDate", "startDate2", "field1", "field2", "requester2", "field3"]);
}

#[test]
fn each_kind_of_role_gets_the_step_and_is_read_again() {
    let mut design = Design::with_steps(&["First", "Second"]);
    design.add_field("Mentor", FieldKind::Person, &[]);
    let roles = [
        (Who::Person("zoe".into()), "zoe"),
        (Who::Field("mentor".into()), "meg"),
        (Who::DidStep(design.key("First")), "fay"),
        (Who::Supplied("lineManager".into()), "lin"),
        (Who::Requester, "ann"),
    ];
    let text = design.0.text();
    for (who, owner) in roles {
        design.set("Second", Setting::Who(who.clone()));
        assert_eq!(design.task("Second").who, who);
        design.assert_proved();
        let mut case = design.start();
        assert!(case.tries("ann", "Request", "Submit", json!({"mentor": "meg"})));
        // Inputs named like the case data must not choose the owner.
        let inputs = json!({"lineManager": "lin", "mentor": "eve", "requester": "eve", "doerOfStep3": "eve"});
        assert!(case.tries("fay", "First", "Approve", inputs));
        assert_eq!(case.open(), [format!("Second {owner}")]);
        assert!(!case.tries("eve", "Second", "Approve", json!({})));
        assert!(case.tries(owner, "Second", "Approve", json!({})));
    }
    design.set("Second", Setting::Who(group("Second")));
    design.set("Second", Setting::NeverRequester(true));
    design.assert_text(&text);
}

#[test]
fn a_requester_who_is_the_approver_can_only_name_a_stand_in() {
    let mut design = Design::with_steps(&["Boss"]);
    design.set("Boss", Setting::Who(Who::Person("ann".into())));
    let mut case = design.start();
    case.play(&["ann Request Submit"]);
    assert!(!case.tries("ann", "Boss", "Approve", json!({})));
    assert!(!case.tries("ann", "Boss", "Name a stand-in", json!({"handOverTo": "ann"})));
    assert!(case.tries("ann", "Boss", "Name a stand-in", json!({"handOverTo": "bob"})));
    assert!(case.play(&["bob Boss Approve"]).open().is_empty());
}

#[test]
fn a_straight_send_back_skips_the_steps_between_once() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.set("Director", Setting::SendBacks(vec![SendBack { to: design.key("Request"), straight: true }]));
    design.assert_proved();
    let mut case = design.start();
    case.play(&["ann Request Submit", "max Manager Approve", "al A Approve", "bo B Approve", "cy C Approve"]);
    assert_eq!(case.play(&["di Director Send back"]).open(), ["Request ann"]);
    assert_eq!(case.play(&["ann Request Submit"]).open(), ["Director"]);
}

#[test]
fn a_signer_recalls_an_approval_while_the_others_keep_their_tasks() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.switch_on("A", &[Switch::Recall]);
    design.switch_on("Manager", &[Switch::Recall]);
    design.assert_proved();
    let mut case = design.start();
    case.play(&["ann Request Submit", "max Manager Approve"]);
    assert_eq!(case.play(&["max A Recall"]).open(), ["Manager"]);
    case.play(&["max Manager Approve", "al A Approve", "bo B Approve"]);
    assert!(!case.tries("max", "A", "Recall", json!({})));
    assert_eq!(case.play(&["al A Recall", "cy C Approve"]).open(), ["A"]);
    assert_eq!(case.play(&["al A Approve"]).open(), ["Director"]);
}

#[test]
fn without_a_veto_objections_count_once_the_quorum_is_out_of_reach() {
    for in_turn in [false, true] {
        let mut design = Design::with_countersign(Quorum::AtLeast(2), in_turn);
        let request = design.block().signing.objection;
        for (objection, after) in [(request, &["Request ann"][..]), (Objection::Ends, &[])] {
            let signing = Signing { veto: false, objection, ..design.block().signing };
            design.edit(Edit::SetSigning { countersign: design.block().key, signing });
            assert_eq!(design.block().signing, signing);
            design.assert_proved();
            let objected = ["ann Request Submit", "max Manager Approve", "al A Object", "bo B Approve"];
            assert_eq!(design.start().play(&objected).play(&["cy C Approve"]).open(), ["Director"]);
            assert_eq!(design.start().play(&objected).play(&["cy C Object"]).open(), after);
        }
    }
}

#[test]
fn a_countersign_changes_its_order_and_back() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.switch_on("Manager", &[Switch::Recall]);
    design.switch_on("B", &[Switch::SendBack, Switch::Recall]);
    design.set("Director", Setting::SendBacks(vec![SendBack { to: design.block().key, straight: true }]));
    design.edit(Edit::Set { steps: vec![design.block().key], setting: Setting::Due(Some(Due::new(3, 0))) });
    for in_turn in [true, false, true] {
        let signing = Signing { in_turn, ..design.block().signing };
        design.edit(Edit::SetSigning { countersign: design.block().key, signing });
        assert_eq!((design.block().signing, design.workflow().splits.is_empty()), (signing, in_turn));
        assert!(["A", "B", "C"].iter().all(|signer| design.task(signer).due == Some(Due::new(3, 0))));
        design.assert_proved();
    }
    design.edit(Edit::MoveSigner { signer: design.key("B"), later: false });
    design.assert_proved();
    assert_eq!(design.start().play(&["ann Request Submit", "max Manager Approve"]).open(), ["B"]);
}

#[test]
fn the_table_lets_another_role_take_one_action() {
    let mut design = Design::with_steps(&["Manager"]);
    design.switch_on("Manager", &[Switch::HandOver]);
    let (text, action) = (design.0.text(), design.task("Manager").actions[1].key);
    design.edit(Edit::Allow { action, who: Who::Person("zoe".into()), allowed: true });
    assert_eq!(design.approvals().action(action).unwrap().1.by, [group("Manager"), Who::Person("zoe".into())]);
    let (mut case, ids) = (design.start(), design.workflow().steps[1].actions.iter().map(|it| it.id));
    case.play(&["ann Request Submit"]);
    let allowed: Vec<bool> = ids.take(2).map(|id| case.send(id, "zoe", "", json!({}))).collect();
    assert_eq!(allowed, [false, true]);

    design.edit(Edit::Allow { action, who: Who::Person("zoe".into()), allowed: false });
    design.assert_text(&text);
    assert!(design.refusal(Edit::Allow { action, who: group("Manager"), allowed: false }).starts_with("Somebody"));
}

#[test]
fn a_changed_role_changes_its_steps_and_keeps_its_label() {
    let mut design = Design::with_steps(&["Manager"]);
    design.edit(Edit::Withdraw(Some(group("Manager"))));
    design.edit(Edit::SetRole { old: Some(group("Manager")), who: group("R&D"), label: "研发".into() });
    let design = design.reopened();
    assert_eq!(design.approvals().who_words(&design.task("Manager").who).english(), "研发");
    assert_eq!(design.approvals().withdraw().unwrap().by, [group("R&D")]);
    assert_eq!(design.approvals().roles.len(), 2);
    design.assert_proved();
}

#[test]
fn an_automatic_step_has_nobody_and_nothing_to_go_back_to() {
    let mut design = Design::with_steps(&["Manager", "Director"]);
    design.switch_on("Request", &[Switch::Recall]);
    design.set("Director", Setting::SendBacks(vec![SendBack { to: design.key("Manager"), straight: true }]));
    design.set("Manager", Setting::Automatic(true));
    assert_eq!((design.task("Manager").kind, design.task("Manager").actions.len()), (TaskKind::Automatic, 1));
    assert!(!design.approvals().recall_has_effect(design.key("Request")));
    design.assert_proved();
    assert_eq!(design.start().play(&["ann Request Submit"]).open(), ["Director"]);
}

#[test]
fn approve_is_switched_off_and_on_again() {
    let mut design = Design::with_steps(&["Manager", "Director"]);
    design.set("Manager", Setting::Switch(Switch::Approve, false));
    assert_eq!(design.task("Manager").who, group("Manager"));
    design.switch_on("Manager", &[Switch::Approve]);
    assert_eq!(design.task("Manager").routes[0].to, Some(design.key("Director")));
    assert!(design.task("Manager").restricted);
    design.assert_proved();
}

#[test]
fn an_action_is_refused_without_the_person_whom_the_application_supplies() {
    let mut design = Design::with_countersign(Quorum::Any, false);
    design.set("Director", Setting::Who(Who::Supplied("director".into())));
    design.assert_proved();
    let mut case = design.start();
    case.play(&[
        "ann Request Submit",
        "max Manager Approve",
        "al A Object",
        "ann Request Submit",
        "max Manager Approve",
    ]);
    assert!(!case.tries("al", "A", "Approve", json!({"director": ""})) && !case.tries("al", "A", "Approve", json!({})));
    assert_eq!(case.open(), ["A", "B", "C"]);
    assert!(case.tries("al", "A", "Approve", json!({"director": "di"})));
    assert_eq!(case.open(), ["Director di"]);
}

#[test]
fn a_number_that_was_left_empty_passes_no_test() {
    let mut design = purchase();
    design.set("Request", Setting::Field { name: "amount".into(), usage: Some(Usage::Optional) });
    let route = design.task("Manager").routes[0].key;
    design.edit(Edit::SetRule { route, rule: rule("amount", Operator::Under, "100") });
    design.assert_proved();
    for (amount, after) in [(json!(""), &[][..]), (json!(null), &[]), (json!(0), &["Director"])] {
        let mut case = design.start();
        assert!(case.tries("ann", "Request", "Submit", json!({"amount": amount, "category": "Hardware"})));
        assert_eq!(case.play(&["max Manager Approve"]).open(), after);
    }
}

#[test]
fn scenarios_follow_a_renamed_field_choice_and_group() {
    let old = purchase();
    let mut design = old.clone();
    let category = design.approvals().field("category").unwrap().clone();
    let choices = vec!["Devices".into(), category.choices[1].clone()];
    design.edit(Edit::SetField { name: "category".into(), field: Field { name: "kind".into(), choices, ..category } });
    design.edit(Edit::SetRole { old: Some(group("Manager")), who: group("Heads"), label: String::new() });
    let inputs = json!({"amount": 1, "category": "Hardware"}).as_object().unwrap().clone();
    let mut event = Event { groups: vec!["Manager".into(), "Director".into()], inputs, ..Event::default() };
    Renames::between(old.workflow(), design.workflow()).apply_to_event(&mut event);
    assert_eq!(event.groups, ["Heads", "Director"]);
    assert_eq!(Json::from(event.inputs), json!({"amount": 1, "kind": "Devices"}));
}

#[test]
fn new_steps_stand_in_the_file_in_the_order_of_the_flow() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.edit(Edit::AddSigner { countersign: design.block().key, key: Key::fresh() });
    let reopened = design.reopened();
    let names: Vec<&str> = reopened.workflow().steps.iter().map(|step| step.name.as_str()).collect();
    assert_eq!(names, ["Request", "Manager", "A", "B", "C", "Signer", "Countersign", "Director", "Done"]);
    design.assert_proved();
}

#[test]
fn the_detail_view_words_our_conditions_truly() {
    let design = Design::with_steps(&["Manager"]);
    let mut group = design.workflow().steps[1].actions[0].restriction.clone().unwrap();
    let words = |group: &workflow::Group| workflow::describe::group(group, workflow::Dialect::Classic).english();
    assert!(words(&group).ends_with(" and not caller = requester"), "{}", words(&group));
    group.tests_mut()[1].set_arg("script", "${a} > 1 || ${b} > 2");
    assert!(words(&group).ends_with(" and not (a > 1 or b > 2)"), "{}", words(&group));
}
