//! The simulator in the window.

use super::*;
use crate::project::Scenarios;
use crate::testing::fixture_path;
use crate::workflow::simulation;

fn submitted_claim() -> Window {
    let mut window = Window::new();
    window.click("Insurance claim").click("Simulate").click("Open claim").fill("Input amount", "8000").click("Submit");
    window
}

#[test]
fn an_application_class_is_asked_about_remembered_and_saved() {
    let mut window = submitted_claim();
    assert!(window.shows("com.example.claims.FraudSuspected") && window.shows("Report loss (step 1), current"));
    window.click("False");
    assert!(window.shows("“amount > 1000” is true (amount is 8000)"));
    assert!(window.click("Accept").shows("Not available: “caller is in assessors” is false"));
    window.fill("Groups", "staff, assessors").click("Ask for more").click("Submit");
    assert!(window.shows("Assess damage (step 3), current"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("claim.xml");
    window.click("Save this run as a scenario…").enter("Twice").keys(Modifiers::COMMAND, Key::S).enter_path(&path);
    let saved = Scenarios::beside(&path).unwrap().runs.pop().unwrap();
    let answers = &saved.events[1].event.downcast::<simulation::Event>().unwrap().answers;
    assert_eq!((saved.title(0).english(), saved.events.len(), answers.len()), ("Twice".into(), 4, 1));
    assert!(window.shows("4 passed, 0 failed"));
}

#[test]
fn history_goes_back_and_branches() {
    let mut window = submitted_claim();
    window.click("False").click("Go to 1: Open claim").fill("Input amount", "20").click("Submit");
    assert!(window.shows("Payment (step 5), current") && !window.shows("→ Assess damage"));
}

#[test]
fn a_skipped_function_sets_what_the_user_says() {
    let mut window = submitted_claim();
    window.click("Cancel").fill("Input amount", "20").click("Submit").click("False").click("Pay");
    assert!(window.shows("Skipped: SendPayment"));
    window.click("SendPayment").until(|window| !window.0.ctx.has_requested_repaint()).fill("Case data", "receipt = 77");
    assert!(window.shows("receipt = 77"));
}

#[test]
fn a_chain_stops_at_a_breakpoint_and_goes_on_one_action_at_a_time() {
    let mut window = Window::new();
    window.click("Insurance claim").click("Simulate");
    window.clicks_at(window.place("Triage (step 2)"), PointerButton::Secondary, 1).click("Set breakpoint");
    window.click("Open claim").fill("Input amount", "5").click("Submit").click("True");
    assert!(window.shows("Triage (step 2), current") && window.shows("Paused inside a chain"));
    assert!(window.click("Next action").shows("Investigate (step 4), current"));
}

#[test]
fn editing_the_design_replays_the_run_as_far_as_it_holds() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    window.click("Simulate").click("Start (start)").click("Step1_Action").click("Step2_Action");
    window.click("Design").click("Step1_Action in Step1").fill("Id", "15");
    window.click("Step2_Action in Step2").key(Key::Delete).click("Simulate");
    assert!(window.shows("The case is complete.") && window.shows("Go to 2: Step1_Action"));
    assert!(window.keys(Modifiers::COMMAND, Key::Z).shows("(step 31), current: Ready5"));
}

#[test]
fn a_finding_plays_its_run_and_its_fix_removes_it() {
    let mut window = Window::with(&fixture_path("faults/deadlock-status.xml"));
    assert!(window.shows("Every run explored"));
    assert!(window.shows("It arrives as “Queued”, but the actions there wait for “Approved”."));
    window.click("Show the run").until(|window| window.shows("Payment (step 3), current: Queued"));
    assert!(!window.click("Fix: arrive as “Approved”").shows("can get stuck") && window.shows("current: Approved"));
}

#[test]
fn generated_scenarios_cover_everything_and_a_deleted_one_comes_back() {
    let mut window = Window::new();
    window.click("Mortgage").click("Scenarios 3");
    for _ in 0..2 {
        window.click("Generate").until(|window| !window.editor().scenario_store.is_generating()).settle();
    }
    let count = window.editor().scenario_store.runs().len();
    assert!(window.shows("17 of 17 results") && count <= 3 + 6, "{count}");
    window.click("More for An ordinary loan is offered").click("Delete this scenario").click("Undo delete");
    let runs = window.editor().scenario_store.runs();
    assert_eq!((runs.len(), runs[0].title(0).english()), (count, "An ordinary loan is offered".into()));
}

#[test]
fn an_approval_is_stepped_through_by_form_role_and_clock() {
    let mut window = Window::new();
    window.click("Purchase").overview();
    window.click("Simulate").click("Start").fill("Amount", "lots");
    assert!(window.shows("“lots” is not a number"));
    window.fill("Amount", "12,000").click("Submit");
    assert!(window.shows("Category is required."));
    window.click("Category: Choose…").click("Software").fill("Reason", "Licences").click("Submit");
    assert!(window.shows("due in 2 days") && window.shows("The engine does nothing when a due date passes."));
    assert!(window.click("Past due").shows("overdue by 1 hour"));

    window.click("Act as bob (Managers)").click("Approve");
    assert!(window.shows("Amount over 5,000? Yes") && !window.shows("Queued") && !window.shows("OfStep"));
    window.click("Acting as: bob (Managers)").click("dave (Legal)").click("Object");
    window.click("Act as alice (Requester)").click("Save this run as a scenario…").enter("Objected");
    assert!(window.shows("6 passed, 0 failed"));
}
