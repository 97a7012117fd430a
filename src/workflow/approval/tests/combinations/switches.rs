//! What each switch does on the engine, in a step by itself and for a signer, together and in turn.

use super::*;
use crate::workflow::engine::TraceEvent;
use ActionKind::{AddSignerAfter, AddSignerBefore, Approve, HandOver, Pass, Recall, Reject, Sign};

/// Runs the test on a case that waits in the step, which has the settings. `others` are the other open steps.
fn everywhere(settings: impl Fn(&Design) -> Vec<Setting>, test: impl Fn(&mut Case, &str, &[&str])) {
    for (step, in_turn, others) in [("Manager", false, &[][..]), ("A", false, &["B", "C"]), ("A", true, &[])] {
        let mut design = Design::with_countersign(Quorum::All, in_turn);
        for setting in settings(&design) {
            design.set(step, setting);
        }
        let mut case = design.reopened().start();
        case.play(&["ann Request Submit", "max Manager Approve"][..if step == "A" { 2 } else { 1 }]);
        test(&mut case, step, others);
    }
}

fn on(switch: Switch) -> impl Fn(&Design) -> Vec<Setting> {
    move |_| vec![Setting::Switch(switch, true)]
}

fn back_to_request(design: &Design, straight: bool) -> SendBack {
    SendBack { to: design.key("Request"), straight }
}

/// A case in the countersign.
fn signing(quorum: Quorum, in_turn: bool, change: impl Fn(&mut Design)) -> Case {
    let mut design = Design::with_countersign(quorum, in_turn);
    change(&mut design);
    let mut case = design.reopened().start();
    case.play(&["ann Request Submit", "max Manager Approve"]);
    case
}

fn set_objection(design: &mut Design, objection: Objection, veto: bool) {
    let block = design.block();
    design.edit(Edit::SetSigning { countersign: block.key, signing: Signing { objection, veto, ..block.signing } });
}

impl Case {
    #[track_caller]
    fn assert_open(&self, step: &str, owner: &str, others: &[&str]) {
        let own = format!("{step} {owner}");
        assert_eq!(self.open(), [&[own.trim()], others].concat());
    }

    #[track_caller]
    fn approves(&mut self, caller: &str, step: &str) -> bool {
        self.takes(caller, step, Approve, json!({}))
    }

    fn waits_in(&self, step: &str) -> bool {
        self.open().iter().any(|open| open.split(' ').next() == Some(step))
    }
}

#[test]
fn only_the_role_approves_and_never_the_requester() {
    everywhere(
        |_| Vec::new(),
        |case, step, _| {
            let approve = case.design.id_of(case.design.task(step).approve().unwrap());
            assert!(!case.send(approve, "olga", "Others", json!({})));
            assert!(!case.approves("ann", step));
            assert!(!case.takes("ann", step, Approve, json!({"requester": "somebody else"})));
            assert!(case.approves("bob", step) && !case.waits_in(step));
        },
    );
    everywhere(|_| vec![Setting::NeverRequester(false)], |case, step, _| assert!(case.approves("ann", step)));
}

#[test]
fn reject_ends_the_case_with_all_its_tasks() {
    everywhere(on(Switch::Reject), |case, step, _| {
        assert!(!case.takes("ann", step, Reject, json!({})));
        assert!(case.takes("bob", step, Reject, json!({})) && case.open().is_empty());
    });
}

#[test]
fn a_send_back_goes_to_the_requester_and_then_onward_or_straight_back() {
    for straight in [false, true] {
        everywhere(
            |design| vec![Setting::SendBacks(vec![back_to_request(design, straight)])],
            |case, step, others| {
                let kind = ActionKind::SendBack { to: Some(case.design.key("Request")), straight };
                assert!(case.takes("bob", step, kind, json!({})));
                assert_eq!(case.open(), ["Request ann"]);
                assert!(!case.approves("bob", "Request") && case.approves("ann", "Request"));
                if straight { case.assert_open(step, "", others) } else { case.assert_open("Manager", "", &[]) }
            },
        );
    }
}

#[test]
fn a_task_that_is_handed_over_is_that_persons_alone() {
    everywhere(on(Switch::HandOver), |case, step, others| {
        for refused in [json!({}), json!({"handOverTo": ""}), json!({"handOverTo": "ann"})] {
            assert!(!case.takes("bob", step, HandOver, refused));
        }
        assert!(case.takes("bob", step, HandOver, json!({"handOverTo": "cy"})));
        case.assert_open(step, "cy", others);
        assert!(!case.approves("bob", step) && !case.takes("bob", step, HandOver, json!({"handOverTo": "bob"})));
        let approve = case.design.id_of(case.design.task(step).approve().unwrap());
        assert!(case.send(approve, "cy", "Others", json!({})) && !case.waits_in(step));
    });
}

#[test]
fn a_signer_added_before_signs_first_and_the_task_comes_back() {
    everywhere(on(Switch::AddSignerBefore), |case, step, others| {
        assert!(!case.takes("bob", step, AddSignerBefore, json!({"signer": "ann"})));
        assert!(case.takes("bob", step, AddSignerBefore, json!({"signer": "cy"})));
        case.assert_open(step, "cy", others);
        assert!(!case.approves("bob", step) && !case.approves("cy", step) && !case.takes("bob", step, Sign, json!({})));
        assert!(case.takes("cy", step, Sign, json!({})));
        case.assert_open(step, "bob", others);
        assert!(!case.approves("cy", step) && case.approves("bob", step) && !case.waits_in(step));
    });
}

#[test]
fn a_signer_added_after_has_the_last_word() {
    everywhere(on(Switch::AddSignerAfter), |case, step, others| {
        assert!(case.takes("bob", step, AddSignerAfter, json!({"signer": "cy"})));
        case.assert_open(step, "cy", others);
        assert!(!case.approves("bob", step) && case.approves("cy", step) && !case.waits_in(step));
    });
}

#[test]
fn whoever_approved_can_recall_until_the_next_step_acts() {
    for (in_turn, signers) in [(false, &SIGNERS[..]), (true, &["A"])] {
        let mut case = signing(Quorum::All, in_turn, |design| {
            design.switch_on("Manager", &[Switch::Recall]);
            design.switch_on(signers[signers.len() - 1], &[Switch::HandOver]);
        });
        let recall = Recall { to: Some(case.design.key("Manager")) };
        assert!(!case.takes("ann", "A", recall, json!({})) && !case.takes("bob", "A", recall, json!({})));
        assert!(case.takes("max", "A", recall, json!({})));
        assert_eq!(case.open(), ["Manager"]);
        assert_eq!(case.play(&["max Manager Approve"]).open(), signers);
        assert!(case.takes("bob", signers[signers.len() - 1], HandOver, json!({"handOverTo": "cy"})));
        assert!(!case.takes("max", "A", recall, json!({})));
    }
}

#[test]
fn a_recalled_approval_no_longer_counts() {
    for (in_turn, holder) in [(false, "A"), (true, "B")] {
        let mut case = signing(Quorum::AtLeast(2), in_turn, |design| design.switch_on("A", &[Switch::Recall]));
        let recall = Recall { to: Some(case.design.key("A")) };
        assert!(case.approves("al", "A") && !case.takes("bob", holder, recall, json!({})));
        assert!(case.takes("al", holder, recall, json!({})));
        assert!(!in_turn || case.takes("al", "A", Pass, json!({})));
        assert!(case.approves("bob", "B") && !case.waits_in("Director"));
        assert_eq!(case.play(&["cy C Approve"]).open(), ["Director"]);
    }
}

#[test]
fn the_requester_alone_can_withdraw_at_any_step() {
    let moves = ["ann Request Submit", "max Manager Approve", "al A Approve", "bob B Approve", "cy C Approve"];
    for in_turn in [false, true] {
        let mut design = Design::with_countersign(Quorum::All, in_turn);
        design.edit(Edit::Withdraw(Some(Who::Requester)));
        let withdraw = design.id_of(design.approvals().withdraw().unwrap());
        for count in 0..=moves.len() {
            let mut case = design.start();
            assert!(!case.play(&moves[..count]).send(withdraw, "max", "Manager", json!({})));
            assert!(case.send(withdraw, "ann", "", json!({})) && case.open().is_empty());
        }
    }
}

#[test]
fn a_countersign_goes_on_at_its_quorum_and_closes_the_other_tasks() {
    for (quorum, needed) in [(Quorum::All, 3), (Quorum::Any, 1), (Quorum::AtLeast(2), 2)] {
        for (in_turn, order) in [(true, SIGNERS), (false, SIGNERS), (false, ["C", "A", "B"])] {
            let mut case = signing(quorum, in_turn, |_| {});
            for (place, signer) in order.into_iter().enumerate().take(needed) {
                assert!(case.waits_in(signer));
                assert_eq!(case.open().len(), if in_turn { 1 } else { 3 - place });
                assert!(case.approves("bob", signer));
            }
            assert_eq!(case.open(), ["Director"]);
        }
    }
}

#[test]
fn after_an_objection_the_case_ends_or_all_sign_again() {
    for in_turn in [false, true] {
        let objection = ["al A Approve", "bob B Object"];
        let mut ending = signing(Quorum::All, in_turn, |design| set_objection(design, Objection::Ends, true));
        assert!(ending.play(&objection).open().is_empty());

        let mut case = signing(Quorum::All, in_turn, |_| {});
        for _ in 0..2 {
            assert_eq!(case.play(&objection).open(), ["Request ann"]);
            case.play(&["ann Request Submit", "max Manager Approve"]);
        }
        let [first, second, last] = if in_turn { SIGNERS } else { ["C", "B", "A"] };
        assert!(case.approves("bob", first) && case.approves("bob", second));
        assert_eq!(case.open(), [last]);
        assert!(case.approves("bob", last) && case.open() == ["Director"]);
    }
}

#[test]
fn an_objection_that_is_outvoted_does_not_spoil_a_straight_return() {
    for in_turn in [false, true] {
        let mut case = signing(Quorum::AtLeast(2), in_turn, |design| {
            set_objection(design, Objection::Ends, false);
            let (wire, key) = (design.onward("Countersign"), Key::fresh());
            design.edit(Edit::InsertStep { wire, key, kind: NewStep::Approval, name: "Audit".into() });
            design.set("Director", Setting::SendBacks(vec![SendBack { to: design.block().key, straight: true }]));
        });
        case.play(&["al A Approve", "bob B Approve", "eve Audit Approve", "dee Director Send back"]);
        assert_eq!(case.play(&["al A Object", "bob B Approve", "cy C Approve"]).open(), ["Director"]);
    }
}

#[test]
fn no_step_is_opened_for_a_person_whom_the_application_left_out() {
    let mut design = Design::with_steps(&["Manager"]);
    design.set("Manager", Setting::Who(Who::Supplied("boss".into())));
    let mut case = design.start();
    for missing in [json!({}), json!({"boss": ""})] {
        assert!(!case.takes("ann", "Request", Approve, missing));
    }
    assert!(case.takes("ann", "Request", Approve, json!({"boss": "max"})));
    assert_eq!(case.open(), ["Manager max"]);
}

#[test]
fn a_step_is_due_by_whichever_way_the_case_comes() {
    let mut design = Design::with_countersign(Quorum::All, false);
    design.set("Manager", Setting::Due(Some(Due::new(2, 3))));
    design.switch_on("Manager", &[Switch::Recall]);
    design.set("B", Setting::SendBacks(vec![SendBack { to: design.key("Manager"), straight: false }]));
    let mut case = design.start();
    let ways = [("ann", "Request", "Submit"), ("max", "A", "Recall"), ("bob", "B", "Send back")];
    for (caller, step, name) in ways {
        let action = design.task(step).actions.iter().find(|it| it.name.english().starts_with(name)).unwrap();
        let (caller, groups) = (Some(caller.into()), vec![step.into()]);
        let event = Event { action: design.id_of(action), caller, groups, ..Event::default() };
        let frame = case.simulator.step(&case.now, &event).frames.pop().unwrap();
        assert!(frame.trace.contains(&TraceEvent::Due(51 * 3_600_000)), "{name}");
        case.now = frame.case;
        case.play(&["max Manager Approve"]);
    }
}

#[test]
fn a_condition_on_each_kind_of_field_is_proved_and_routes_by_the_value() {
    let rows = [
        (FieldKind::Number, Operator::AtLeast, "4,999.50", json!(4999.5), json!(4999.49)),
        (FieldKind::Number, Operator::Is, "3", json!(3), json!(3.5)),
        (FieldKind::Date, Operator::Over, "2027-02-28", json!("2027-03-01"), json!("2027-02-28")),
        (FieldKind::Date, Operator::Under, "2027-01-01", json!("2026-12-31"), json!("2027-01-01")),
        (FieldKind::Date, Operator::Is, "2028-02-29", json!("2028-02-29"), json!("2028-03-01")),
        (FieldKind::YesNo, Operator::Is, "false", json!(false), json!(true)),
        (FieldKind::Choice, Operator::IsNot, "病假", json!("事假"), json!("病假")),
        (FieldKind::Text, Operator::Is, "${a} \"b\"", json!("${a} \"b\""), json!("b")),
        (FieldKind::Person, Operator::Is, "bob", json!("bob"), json!("cy")),
    ];
    for (kind, operator, value, meets, fails) in rows {
        let mut design = Design::with_steps(&["Director"]);
        design.add_field("F", kind, &["病假", "事假"]);
        let (wire, key) = (design.onward("Request"), Key::fresh());
        design.edit(Edit::InsertCondition { wire, key, rule: rule("f", operator, value) });
        design.edit(workflow::Edit::Connect { outcome: wire, to: Some(design.key("Done")) });
        design.assert_proved();
        for (given, after) in [(meets, &["Director"][..]), (fails, &[])] {
            let mut case = design.start();
            assert!(!case.approves("ann", "Request") && case.takes("ann", "Request", Approve, json!({"f": given})));
            assert_eq!(case.open(), after, "{given} {operator:?} {value}");
        }
    }
}

#[test]
fn an_optional_field_that_is_left_blank_is_not_stored() {
    for (kind, operator, value) in
        [(FieldKind::Date, Operator::Under, "2027-01-01"), (FieldKind::Choice, Operator::Is, "a")]
    {
        let mut design = Design::with_steps(&["Director"]);
        design.add_field("F", kind, &["a", "b"]);
        design.set("Request", Setting::Field { name: "f".into(), usage: Some(Usage::Optional) });
        let (wire, key) = (design.onward("Request"), Key::fresh());
        design.edit(Edit::InsertCondition { wire, key, rule: rule("f", operator, value) });
        design.edit(workflow::Edit::Connect { outcome: key, to: Some(design.key("Done")) });
        design.assert_proved();
        let mut case = design.start();
        assert!(case.takes("ann", "Request", Approve, json!({"f": ""})), "{kind:?}");
        assert_eq!(case.open(), ["Director"], "{kind:?}");
    }
}
