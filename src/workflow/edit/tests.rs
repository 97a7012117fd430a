use rustc_hash::FxHashSet;

use super::*;
use crate::machine::search::Options;
use crate::notation::Design;
use crate::notation::check::check_runs;
use crate::testing::{fixture, key_of};
use crate::workflow::builtin::Builtin;
use crate::workflow::join_rule::JoinRule;

fn opened(name: &str) -> Workflow {
    (**fixture(&format!("joins/{name}.xml")).workflow()).clone()
}

fn edited(workflow: &Workflow, edit: Edit) -> Workflow {
    edit.applied_to(workflow, Language::English).unwrap()
}

fn with_quorum(workflow: &Workflow, quorum: Quorum) -> Workflow {
    edited(workflow, Edit::SetQuorum { join: workflow.joins[0].key, quorum })
}

/// Two branches, 2 → 3 and 4 → 5, and a send-back from step 6 round the block.
fn guarded_loop() -> Workflow {
    with_quorum(&opened("loop"), Quorum::All)
}

fn held_by(workflow: &Workflow, join: usize) -> Vec<String> {
    let rule = JoinRule::of(&workflow.joins[join], workflow.dialect).unwrap();
    rule.held_by.iter().map(|open| format!("{} {}", open.step, open.status)).collect()
}

fn result_of(workflow: &Workflow, action: i32) -> &Outcome {
    workflow.actions().find(|(_, it)| it.id == action).unwrap().1.otherwise.as_ref().unwrap()
}

/// Inserts a step into the action's result. It gets the id 10, and its action 101.
fn with_step_after(workflow: &Workflow, action: i32) -> Workflow {
    let (wire, key, outcome) = (result_of(workflow, action).key, Key::fresh(), Key::fresh());
    let edits = vec![
        Edit::AddStep { key, name: Message::default() },
        Edit::AddAction { key: Key::fresh(), home: Home::Step(key), name: Message::default(), outcome },
        Edit::Follow { outcome, like: wire },
        Edit::Connect { outcome: wire, to: Some(key) },
        Edit::SetOwner { step: key, owner: String::new() },
    ];
    edited(workflow, Edit::All(edits))
}

#[test]
fn waiting_for_all_fixes_a_join_that_fires_early() {
    let join_findings = |workflow: &Workflow| {
        let report = check_runs(&Design::from(Arc::new(workflow.clone())), &[], Options::DEFAULT);
        (report.findings.iter().filter(|it| it.rule.name.starts_with("join-")).count(), report.search.unwrap().limit)
    };
    let cases = [("send-back", &["2 Queued"][..]), ("loop", &["2 Queued", "4 Queued"]), ("side-step", &["11 Queued"])];
    for (name, open) in cases {
        let fixed = with_quorum(&opened(name), Quorum::All);
        assert_eq!(held_by(&fixed, 0), open);
        assert_eq!(join_findings(&fixed), (0, None), "{name}");
    }
    assert_ne!(join_findings(&opened("loop")).0, 0);
}

#[test]
fn a_join_follows_its_block() {
    let inserted = with_step_after(&guarded_loop(), 21);
    assert_eq!(held_by(&inserted, 0), ["2 Queued", "4 Queued", "10 Queued"]);

    let renumbered = edited(&inserted, Edit::Renumber { key: key_of(&inserted, "step", 2), id: 20 });
    let way = Outcome { status: Some("Waiting".into()), ..result_of(&renumbered, 21).clone() };
    let changed = edited(&renumbered, Edit::SetOutcome(way));
    assert_eq!(held_by(&changed, 0), ["4 Queued", "10 Waiting", "20 Queued"]);

    let bypass = Edit::Follow { outcome: result_of(&changed, 21).key, like: result_of(&changed, 101).key };
    let deleted = edited(&changed, Edit::All(vec![bypass, Edit::Delete(vec![key_of(&changed, "step", 10)])]));
    assert_eq!(held_by(&deleted, 0), ["4 Queued", "20 Queued"]);

    let way = Outcome { status: Some("Finished".into()), ..result_of(&deleted, 41).clone() };
    assert_eq!(held_by(&edited(&deleted, Edit::SetOutcome(way)), 0), ["4 Queued", "5 Finished", "20 Queued"]);
}

#[test]
fn an_inner_join_waits_for_its_own_block_and_an_outer_one_for_both() {
    let workflow = guarded_loop();
    let (after, branches) = (result_of(&workflow, 21).key, vec![Key::fresh(), Key::fresh()]);
    let nested = edited(&workflow, Edit::AddParallel { after, split: Key::fresh(), branches, join: Key::fresh() });
    let longer = with_step_after(&nested, 101);
    assert_eq!(held_by(&longer, 0), ["2 Queued", "4 Queued", "10 Queued", "11 Queued", "12 Queued"]);
    assert_eq!(held_by(&longer, 1), ["10 Queued"]);
}

#[test]
fn a_pasted_block_waits_for_its_own_steps() {
    let workflow = guarded_loop();
    let steps = [2, 3, 4, 5].map(|id| key_of(&workflow, "step", id));
    let keys = FxHashSet::from_iter(steps.into_iter().chain([workflow.splits[0].key, workflow.joins[0].key]));
    let pasted = edited(&opened("loop"), Edit::InsertFragment(Box::new(workflow.fragment(&keys))));
    assert_eq!(held_by(&pasted, 1), ["10 Queued", "12 Queued"]);
    assert_eq!(held_by(&with_step_after(&pasted, 101), 1), ["10 Queued", "12 Queued", "14 Queued"]);
}

#[test]
fn a_join_that_only_counts_is_left_alone_until_its_branches_change() {
    let old = opened("loop");
    for action in [21, 61] {
        assert_eq!(with_step_after(&old, action).joins, old.joins);
    }
    assert_eq!(held_by(&with_step_after(&old, 31), 0), ["2 Queued", "3 Queued", "4 Queued"]);
}

#[test]
fn conditions_of_the_users_own_stay() {
    let with_test = |test: Call| {
        let workflow = guarded_loop();
        let mut join = (*workflow.joins[0]).clone();
        join.conditions.as_mut().unwrap().members.push(Condition::Test(test));
        edited(&workflow, Edit::SetJoin(join))
    };
    let own = with_test(Call::of_class("com.acme.IsReady"));
    assert_eq!(with_step_after(&own, 31).joins, own.joins);

    let more = with_test(Call { negate: true, ..Builtin::Status.call().with("stepId", "9").with("status", "Held") });
    assert_eq!(held_by(&with_step_after(&more, 31), 0), ["2 Queued", "3 Queued", "4 Queued", "9 Held"]);
}

#[test]
fn a_join_that_needs_only_some_branches_does_not_wait_for_the_others() {
    for quorum in [Quorum::Any, Quorum::AtLeast(1)] {
        let longer = with_step_after(&with_quorum(&guarded_loop(), quorum), 31);
        let rule = JoinRule::of(&longer.joins[0], longer.dialect).unwrap();
        assert_eq!((rule.quorum, rule.branches[1].step, rule.held_by.len()), (quorum, 10, 0));
    }
}

#[test]
fn a_send_back_closes_its_step_with_a_status_that_no_join_counts() {
    let closing = |workflow: &Workflow| {
        let [step, to] = [3, 2].map(|id| key_of(workflow, "step", id));
        result_of(&edited(workflow, Edit::AddSendBack { key: Key::fresh(), step, to }), 32).old_status.clone().unwrap()
    };
    let workflow = guarded_loop();
    assert_eq!(closing(&workflow), "Returned");
    let way = Outcome { old_status: Some("Returned".into()), ..result_of(&workflow, 31).clone() };
    assert_eq!(closing(&edited(&workflow, Edit::SetOutcome(way))), "Returned2");
}

fn with_owner(workflow: &Workflow, step: i32, owner: &str) -> Workflow {
    edited(workflow, Edit::SetOwner { step: key_of(workflow, "step", step), owner: owner.into() })
}

/// With the number of its pre-functions.
fn owner_given_by(workflow: &Workflow, action: i32) -> (&str, usize) {
    let result = result_of(workflow, action);
    (result.owner.as_deref().unwrap_or_default(), result.pre_functions.len())
}

#[test]
fn a_send_back_follows_the_owner_of_its_target() {
    let mut workflow = opened("loop");
    for owner in ["ann", "${context.caller}", "${boss}", "bob", ""] {
        let given_back = if owner.starts_with('$') { ("${mostRecentOwner}", 1) } else { (owner, 0) };
        workflow = with_owner(&workflow, 1, owner);
        assert_eq!([1, 62].map(|action| owner_given_by(&workflow, action)), [(owner, 0), given_back]);
        assert_eq!(workflow.owner_of(1), owner);
    }
}

#[test]
fn a_new_owner_leaves_a_delegate_alone() {
    let workflow = opened("loop");
    let (step, outcome) = (key_of(&workflow, "step", 1), Key::fresh());
    let delegate = Outcome { key: outcome, step: Some(1), owner: Some("${delegate}".into()), ..Outcome::default() };
    let add = Edit::AddAction { key: Key::fresh(), home: Home::Step(step), name: "Delegate".into(), outcome };
    let delegating = edited(&workflow, Edit::All(vec![add, Edit::SetOutcome(delegate)]));
    assert_eq!(delegating.owner_of(1), "");
    let owned = with_owner(&delegating, 1, "ann");
    let owners = [1, 12, 62].map(|action| owner_given_by(&owned, action));
    assert_eq!(owners, [("ann", 0), ("${delegate}", 0), ("${mostRecentOwner}", 1)]);
}

#[test]
fn an_owner_takes_its_function_along_when_a_step_is_put_in() {
    let workflow = with_owner(&opened("loop"), 1, "${context.caller}");
    let inserted = with_step_after(&workflow, 62);
    assert_eq!([62, 101].map(|action| owner_given_by(&inserted, action)), [("", 0), ("${mostRecentOwner}", 1)]);

    let workflow = with_owner(&workflow, 3, "${caller}");
    let action = workflow.actions().find(|(_, it)| it.id == 21).unwrap().1.clone();
    let workflow = edited(&workflow, Edit::SetAction(Action { pre_functions: vec![Builtin::Caller.call()], ..action }));
    assert_eq!(owner_given_by(&with_step_after(&workflow, 21), 101), ("${caller}", 1));
}

#[test]
fn the_index_is_true_after_any_edit_and_for_the_version_before() {
    let before = guarded_loop();
    let [first, second] = [1, 2].map(|id| key_of(&before, "step", id));
    let (after, branches) = (result_of(&before, 21).key, vec![Key::fresh(), Key::fresh()]);
    let jira_step = Step { meta: vec![Pair::new(JIRA_STATUS_ID, "1")], ..(*before.steps[0]).clone() };
    let mut versions = vec![before.clone()];
    for edit in [
        Edit::SetOwner { step: first, owner: "ann".into() },
        Edit::AddParallel { after, split: Key::fresh(), branches, join: Key::fresh() },
        Edit::AddAction { key: Key::fresh(), home: Home::Global, name: "Cancel".into(), outcome: Key::fresh() },
        Edit::SetStep(jira_step),
        Edit::Delete(vec![first, second]),
    ] {
        versions.push(edited(&versions[versions.len() - 1], edit));
        let keys: Vec<Key> = versions.iter().flat_map(Workflow::parts).map(Part::key).collect();
        for version in &versions {
            for &key in &keys {
                let walked = version.parts().find(|part| part.key() == key);
                assert_eq!(format!("{:?}", version.part(key)), format!("{walked:?}"));
            }
            assert_eq!(version.action_count(), version.actions().count());
            assert_eq!(version.is_jira(), version.steps.iter().any(|step| jira::has_status(step)));
            assert_eq!(version.cached_owner_of(1), version.owner_of(1));
        }
    }
}

#[test]
fn default_names_are_in_the_language_of_the_edit() {
    let add = Edit::AddStep { key: Key::fresh(), name: Message::default() };
    let name = |language| add.applied_to(&Workflow::default(), language).unwrap().steps[0].name.clone();
    assert_eq!(Language::ALL.map(name), ["Step 1", "步骤 1"]);
}
