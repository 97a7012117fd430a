use serde_json::{Value, json};

use super::*;
use crate::base::message::Language;
use crate::kinds;
use crate::machine::AnyMachine;
use crate::machine::prompt::Reply;
use crate::machine::session::{AnySession, Session};

const SUBMIT: &str = "start\nset Amount 6,000.50\nset category hardware\nset reason 2027\nsubmit";

fn template(file: &str) -> Simulator {
    let template = kinds::templates().find(|template| template.file == file).unwrap();
    Simulator::new(&(template.make)(Language::English).0.design().downcast().unwrap())
}

/// All that the prompt answers.
fn typed(session: &mut Session<Simulator>, lines: &str) -> String {
    use crate::machine::prompt::AnyPrompt;
    let reply = |line| match session.execute(line, Language::English, &mut |_| None) {
        Reply::Text(text) => text.english(),
        _ => panic!("{line}"),
    };
    lines.lines().map(reply).collect()
}

fn submitted_purchase() -> Session<Simulator> {
    let mut session = Session::new(template("purchase.xml"));
    typed(&mut session, SUBMIT);
    session
}

fn saved(session: &Session<Simulator>) -> Value {
    serde_json::to_value(session.scenario(None, Language::English)).unwrap()["events"].take()
}

fn verdict(simulator: &Simulator, events: &Value) -> Option<String> {
    let file = json!({"runs": [{"events": events}]}).to_string();
    let scenarios = kinds::WORKFLOW.scenarios.read_with(file.as_bytes(), true).unwrap();
    simulator.test(&scenarios.runs[0], &mut Coverage::default()).map(|failure| failure.english())
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no “{part}” in:\n{text}");
    }
}

#[test]
fn a_field_is_passed_as_its_type_and_only_to_the_action_that_asks() {
    let mut session = submitted_purchase();
    typed(&mut session, "as Managers\napprove");
    let events = saved(&session);
    assert_eq!(events[1]["inputs"], json!({"amount": 6000.5, "category": "Hardware", "reason": "2027"}));
    assert_eq!((&events[0]["inputs"], &events[2]["inputs"]), (&Value::Null, &Value::Null));
    assert_eq!((&events[2]["caller"], &events[2]["groups"]), (&json!("bob"), &json!(["Managers"])));
}

#[test]
fn a_value_that_does_not_fit_its_field_is_explained_and_not_sent() {
    let mut session = Session::new(template("expenses.xml"));
    let told = typed(
        &mut session,
        "start\nset amount 1,5\nset Spent on 2027-02-30\nset category Gifts\nset Has receipts maybe\nsubmit",
    );
    assert_has(
        &told,
        &[
            "“1,5” is not a number",
            "is not a date",
            "none of Travel, Meals",
            "neither yes nor no",
            "Amount is required",
        ],
    );
    assert_eq!(session.position(), (1, 1));
}

#[test]
fn a_form_that_comes_back_shows_what_the_case_holds() {
    let mut session = submitted_purchase();
    session.inputs.form.clear();
    assert_has(&typed(&mut session, "as Managers\nsend back\nas Requester"), &["Amount * (number) = 6,000.5"]);
    assert_has(&typed(&mut session, "submit"), &["Now in: Manager review"]);
}

#[test]
fn a_refusal_says_who_the_action_is_for() {
    let mut session = submitted_purchase();
    assert_has(&typed(&mut session, "approve"), &["only for Managers"]);
    assert_has(&typed(&mut session, "as alice Managers\napprove"), &["never the person who submitted it"]);
    let told = typed(&mut session, "as bob\nset Hand over to zoe\nhand over\napprove");
    assert_has(&told, &["Now in: Manager review (zoe", "the task is with zoe"]);
    let tasks = session.machine().open_tasks(session.case(), &session.inputs, &Answers::new());
    assert_eq!(Vec::from_iter(tasks[0].others.iter().map(|person| &person.name)), ["zoe"]);
}

#[test]
fn a_made_up_member_is_never_the_requester() {
    let mut session = Session::new(template("purchase.xml"));
    let told = typed(&mut session, &format!("as bob Staff\n{SUBMIT}\nas Managers\napprove"));
    assert_has(&told, &["Now in: Budget"]);
}

#[test]
fn a_person_whom_the_application_supplies_is_made_up() {
    let mut session = Session::new(template("leave.xml"));
    let told = typed(
        &mut session,
        "start\nset type sick\nset first day 2027/3/1\nset days 2\nsubmit\nas line manager\napprove",
    );
    assert_has(&told, &["First day: 2027-03-01", "Days over 3? No", "The case is complete."]);
}

#[test]
fn an_approval_is_told_without_the_engines_terms() {
    let mut session = submitted_purchase();
    let mut told = typed(&mut session, "as Managers\napprove\nwhy\nas Finance\napprove\ndata");
    let overlay = session.overlay();
    told.extend(overlay.holders.values().chain(overlay.joins.values().map(|(_, words)| words)).map(Message::english));
    assert_has(
        &told,
        &[
            "Amount over 5,000? Yes",
            "→ Budget, Finance, due in 3 days",
            "Countersign: 1 of 3 approvals so far",
            "Contract waits for dave (Legal).",
        ],
    );
    told += &typed(&mut session, "as Legal\nobject");
    for term in ["Queued", "Underway", "null", "${", "OfStep", "Split", "Join", "getCaller"] {
        assert!(!told.contains(term), "{term} in:\n{told}");
    }
}

#[test]
fn a_task_is_due_from_its_arrival_and_nothing_else_happens_when_that_passes() {
    let mut session = submitted_purchase();
    let before = session.case().case.clone();
    assert_has(&typed(&mut session, "wait 1d 4h"), &["due in 20 hours"]);
    assert_has(&typed(&mut session, "wait 20 hours"), &["due now"]);
    assert!(session.overlay().overdue.is_empty());
    session.wait(session.case().clock.past_next_due_date().unwrap());
    assert_has(
        &typed(&mut session, "wait 1天"),
        &["Manager review · overdue by 1 day 1 hour", "The engine does nothing"],
    );
    assert_eq!((session.overlay().overdue.len(), &session.case().case), (1, &before));
    assert_has(
        &typed(&mut session, "as Managers\napprove\nwait 1d\nas Legal\napprove"),
        &["Now in: Budget (Finance, due in 2 days), Compatibility (IT, due in 2 days)"],
    );
    session.go_to(3);
    assert_has(&typed(&mut session, "wait soon"), &["Say how long", "due in 20 hours"]);
}

#[test]
fn waiting_is_stored_as_an_event_of_its_own() {
    let mut session = submitted_purchase();
    typed(&mut session, "wait 3d");
    let mut events = saved(&session);
    assert_eq!(Vec::from_iter(events[2].as_object().unwrap().keys()), ["wait", "after"]);
    assert_eq!((&events[2]["wait"], &events[2]["after"]["current"][0]["overdue"]), (&json!({"days": 3}), &json!(true)));
    assert_eq!(events[1]["after"]["current"][0].get("overdue"), None);
    events[1]["after"]["current"][0]["overdue"] = false.into();
    assert_eq!(verdict(session.machine(), &events), None);
    events[2]["wait"] = json!({"hours": 48});
    let failure = "event 3, 2 days later: “Manager review” was expected to be overdue, but is not (after.current)";
    assert_eq!(verdict(session.machine(), &events).unwrap(), failure);

    assert_has(&verdict(session.machine(), &json!([{"wait": {"days": 1}}])).unwrap(), &["once the case has started"]);
    for event in [json!({"wait": {"days": 1}, "action": 1}), json!({"wait": {"day": 1}}), json!({"wait": {"days": -1}})]
    {
        let file = json!({"runs": [{"events": [event]}]}).to_string();
        assert!(kinds::WORKFLOW.scenarios.read(file.as_bytes()).is_err(), "{event}");
    }
}

#[test]
fn the_longest_waits_do_not_overflow() {
    let mut session = submitted_purchase();
    for _ in 0..40 {
        session.wait(Wait { days: u32::MAX, hours: u32::MAX });
    }
    assert_has(&typed(&mut session, "as Managers\napprove"), &["Now in: Budget"]);
}

#[test]
fn a_failing_scenario_names_steps_and_actions() {
    let mut session = submitted_purchase();
    typed(&mut session, "as Managers\napprove");
    let mut events = saved(&session);
    events[1]["inputs"]["amount"] = 20.into();
    events[1]["after"] = json!({});
    let failure = |field: &str| {
        let mut events = events.clone();
        events[2]["after"].as_object_mut().unwrap().retain(|key, _| key == field);
        verdict(session.machine(), &events).unwrap()
    };
    let heading = "event 3, “Approve” in “Manager review”: ";
    assert_has(&failure("finished"), &[heading, "complete, but was expected to go on"]);
    assert_has(&failure("current"), &["was expected in “Budget”, “Contract”, “Compatibility”"]);
    assert_has(&failure("history"), &["went through “Request”, “Manager review”, “Place the order”"]);
    assert_has(&failure("available"), &["are none; expected were “Recall” in “"]);
}
