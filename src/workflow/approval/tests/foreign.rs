//! Files that we did not write.

use super::*;
use crate::testing::all_workflow_files;

fn leave_request() -> Design {
    Design(XmlSource::from_text(include_str!("foreign.xml")).unwrap())
}

#[test]
fn patterns_are_recognised_by_what_they_do() {
    let design = leave_request();
    let kinds = |step| design.task(step).actions.iter().map(|action| action.kind).collect::<Vec<_>>();
    let back = ActionKind::SendBack { to: Some(design.key("Draft")), straight: false };
    assert_eq!(kinds("Review"), [ActionKind::Approve, back, ActionKind::HandOver, ActionKind::Reject]);
    assert_eq!((&design.task("Draft").who, design.task("Draft").restricted), (&Who::Requester, false));
    assert_eq!(design.approvals().who_words(&design.task("Review").who).english(), "Line manager");
    assert!(design.task("Review").approve().unwrap().has_other_conditions);
    assert_eq!(design.block().signers, [design.key("HR"), design.key("Payroll")]);
    assert_eq!(design.task("HR").who, group("HR"));
    assert!(design.approvals().withdraw().is_some());
}

#[test]
fn a_countersign_of_another_author_gets_a_decision_step_when_it_needs_one() {
    let mut design = leave_request();
    design.set("HR", Setting::Due(Some(Due::new(1, 0))));
    assert_eq!(design.workflow().steps.len(), 5);
    design.set("Payroll", Setting::SendBacks(vec![SendBack { to: design.key("Draft"), straight: false }]));
    assert_eq!(design.task("Countersign").kind, TaskKind::Decision);
    design.assert_proved();
    let mut case = design.start();
    assert!(case.tries("ann", "Draft", "Apply", json!({"lineManager": "lin"})));
    assert!(case.tries("lin", "Review", "OK", json!({"seen": true})));
    assert_eq!(case.play(&["pat Payroll Send back"]).open(), ["Draft ann"]);
}

#[test]
fn every_file_is_read_and_a_switch_comes_off_without_a_trace() {
    for path in all_workflow_files() {
        let Ok(source) = XmlSource::from_bytes(&std::fs::read(&path).unwrap()) else { continue };
        let original = Design(source);
        let approvals = original.approvals();
        assert_eq!(approvals.tasks.len(), original.workflow().steps.len());
        for role in &approvals.roles {
            assert!(!approvals.who_words(&role.who).english().contains("${"), "{}", path.display());
        }
        let lacks = |task: &&Task| task.kind == TaskKind::Human && !task.has(Switch::Reject);
        for task in approvals.tasks.iter().filter(lacks).take(2) {
            let mut design = original.clone();
            for on in [true, false] {
                design.edit(Edit::Set { steps: vec![task.key], setting: Setting::Switch(Switch::Reject, on) });
            }
            assert!(design.workflow() == original.workflow(), "{} {}", path.display(), task.name.english());
        }
    }
}
