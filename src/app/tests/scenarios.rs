//! Scenarios beside a design that is being edited.

use std::fs;

use super::*;
use crate::project::{Document, Scenarios, run_all};

const DESIGN: &str = "traces/split-join-article.xml";

fn run_named(name: &str) -> String {
    format!(r#"{{"name": "{name}", "events": [{{"action": 1, "after": {{"current": [{{"step": 1}}]}}}}]}}"#)
}

fn write_runs(file: &Path, names: &[&str]) {
    let runs: Vec<String> = names.iter().map(|name| run_named(name)).collect();
    fs::write(file, format!(r#"{{"version": 1, "runs": [{}]}}"#, runs.join(","))).unwrap();
}

/// A design with one scenario, which expects to be in step 1.
fn with_a_scenario() -> (tempfile::TempDir, PathBuf, PathBuf) {
    let (folder, path) = copy_of(DESIGN);
    let file = Scenarios::path_beside(&path);
    write_runs(&file, &["First"]);
    (folder, path, file)
}

/// The names of the scenarios that pass, as the files are now. One that fails is an error.
#[track_caller]
fn passing_on_disk(path: &Path) -> Vec<String> {
    let (design, runs) = (Document::open(path).unwrap().design(), Scenarios::beside(path).unwrap().runs);
    let verdicts = run_all(&design, &runs, &mut Default::default());
    assert_eq!(verdicts.iter().find_map(|verdict| verdict.failure.as_ref()), None);
    let mut titles: Vec<String> = verdicts.into_iter().map(|verdict| verdict.title.english()).collect();
    titles.sort();
    titles
}

impl Window {
    fn begin_to_save_a_run(&mut self) -> &mut Window {
        self.click("Simulate").editor_mut().simulate().take(1);
        self.settle().click("Save this run as a scenario…")
    }

    fn failing(&self) -> usize {
        self.editor().scenario_store.tester.results(&self.editor().runner).unwrap().failed
    }

    fn scenario_text(&self) -> String {
        serde_json::to_string(self.editor().scenario_store.runs()).unwrap()
    }
}

#[test]
fn a_run_added_outside_while_a_dialog_is_open_is_kept() {
    let (_folder, path, file) = with_a_scenario();
    let mut window = Window::with(&path);
    window.begin_to_save_a_run();
    write_runs(&file, &["First", "Theirs"]);
    window.enter("Mine");
    assert_eq!(passing_on_disk(&path), ["First", "Mine", "Theirs"]);
    assert!(window.shows("3 passed"));
}

#[cfg(unix)]
#[test]
fn runs_added_to_the_other_end_of_a_link_are_shown_and_kept() {
    let (_folder, path, file) = with_a_scenario();
    let (elsewhere, links) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (real, link) = (elsewhere.path().join("shared.json"), links.path().join("link.xml"));
    fs::rename(file, &real).unwrap();
    std::os::unix::fs::symlink(&path, &link).unwrap();
    std::os::unix::fs::symlink(&real, Scenarios::path_beside(&link)).unwrap();
    let mut window = Window::with(&link);
    write_runs(&real, &["First", "Theirs"]);
    window.until(|window| window.shows("Scenarios 2")).begin_to_save_a_run().enter("Mine");
    assert_eq!(passing_on_disk(&link), ["First", "Mine", "Theirs"]);
    assert!(Scenarios::path_beside(&link).is_symlink());
}

#[test]
fn renumbering_updates_the_scenarios_in_the_same_undo_and_their_file_with_the_save() {
    let (_folder, path, file) = with_a_scenario();
    let mut window = Window::with(&path);
    let (before, stored) = (window.scenario_text(), fs::read(&file).unwrap());
    window.click("Step1 (step 1)").fill("Id", "70");
    assert!(window.scenario_text().contains("\"step\":70") && window.failing() == 0);
    assert_eq!(fs::read(&file).unwrap(), stored);
    assert_eq!(window.keys(Modifiers::COMMAND, Key::Z).scenario_text(), before);
    assert!(!window.editor().has_unsaved_work());

    // Until the save the file has the old ids, also for runs that either side adds.
    window.keys(Modifiers::COMMAND, Key::Y).begin_to_save_a_run().enter("Mine");
    assert_eq!(passing_on_disk(&path), ["First", "Mine"]);
    let with_theirs = fs::read_to_string(&file).unwrap().replacen('[', &format!("[{},", run_named("Theirs")), 1);
    fs::write(&file, with_theirs).unwrap();
    window.workspace().perform(Command::Save);
    assert!(fs::read_to_string(&path).unwrap().contains("<step id=\"70\""));
    assert_eq!(passing_on_disk(&path), ["First", "Mine", "Theirs"]);

    assert_eq!(window.settle().keys(Modifiers::COMMAND, Key::Z).failing(), 0);
    window.keys(Modifiers::COMMAND, Key::S);
    assert!(passing_on_disk(&path).len() == 3 && !fs::read_to_string(&file).unwrap().contains("70"));
}

#[test]
fn undo_brings_back_an_id_that_a_renumbering_ran_into() {
    let (_folder, path, file) = with_a_scenario();
    fs::write(file, r#"{"runs": [{"events": [{"action": 1}, {"action": 11}, {"action": 99}]}]}"#).unwrap();
    let mut window = Window::with(&path);
    let before = window.scenario_text();
    window.click("Step1_Action in Step1").fill("Id", "99");
    assert_eq!(window.scenario_text().matches("99").count(), 2);
    assert_eq!(window.keys(Modifiers::COMMAND, Key::Z).scenario_text(), before);
}

#[test]
fn a_status_that_is_typed_key_by_key_is_followed_past_one_that_is_in_use() {
    let mut window = Window::new();
    let before = window.click("请假申请").scenario_text();
    let sends_back = |it: &crate::workflow::Action| it.outcomes().any(|it| it.status.as_deref() == Some("已退回"));
    let action = window.workflow().actions().find(|(_, it)| sends_back(it)).unwrap().1.key;
    window.editor_mut().selection = vec![action];
    let field = window.settle().0.get_by_role_and_label(Role::TextInput, "Status").rect().center();
    window.clicks_at(field, PointerButton::Primary, 1).burst("<Ctrl+A>Q").settle();
    window.burst("ueued").settle().burst(" again").settle().key(Key::Enter);
    assert_eq!(window.settle().scenario_text(), before.replace("已退回", "Queued again"));
    assert_eq!(window.keys(Modifiers::COMMAND, Key::Z).scenario_text(), before);
}

#[test]
fn renaming_a_state_and_an_event_keeps_a_sagas_scenarios_passing() {
    let mut window = Window::new();
    let before = window.click("Order saga, mended").scenario_text();
    window.select("Validated").key(Key::F2).enter("Checked").key(Key::ArrowDown).key(Key::F2).enter("MoneyCame");
    let after = window.scenario_text();
    assert!(after.contains("\"state\":\"Checked\"") && after.contains("\"event\":\"MoneyCame\""), "{after}");
    assert_eq!(window.failing(), 0);
    assert_eq!(window.keys(Modifiers::COMMAND, Key::Z).keys(Modifiers::COMMAND, Key::Z).scenario_text(), before);
}

#[test]
fn a_design_and_scenarios_that_were_renumbered_outside_are_taken_as_they_are() {
    let (_folder, path, file) = with_a_scenario();
    let mut window = Window::with(&path);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"step\": 1", "\"step\": 70")).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("<step id=\"1\"", "<step id=\"70\"").replace("step=\"1\"", "step=\"70\"")).unwrap();
    window.until(|window| window.shows("Step1 (step 70)") && window.scenario_text().contains("70")).settle();
    assert!(window.failing() == 0 && !window.editor().has_unsaved_work());
}

#[test]
fn recovered_renames_replace_the_runs_that_they_were_made_from() {
    let (folder, path, file) = with_a_scenario();
    let home = Home { recovery: Some(folder.path().join("recovery")), ..Home::default() };
    Window::in_home(&home).open(&path).click("Step1 (step 1)").fill("Id", "70");
    let mut window = Window::in_home(&home);
    let theirs = r#"{"name": "Theirs", "events": [{"action": 1}]}"#;
    fs::write(&file, format!(r#"{{"runs": [{}, {theirs}]}}"#, run_named("First"))).unwrap();
    window.click("Restore").keys(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&path).unwrap().contains("<step id=\"70\""));
    assert_eq!(passing_on_disk(&path), ["First", "Theirs"]);
}

#[test]
fn a_failing_scenario_shows_in_the_status_bar_which_leads_to_it() {
    let (_folder, path, file) = with_a_scenario();
    let mut runs: Vec<String> = (0..40).map(|number| run_named(&format!("Run {number}"))).collect();
    runs.push(r#"{"name": "Goes on", "events": [{"action": 1}, {"action": 11}]}"#.into());
    fs::write(file, format!(r#"{{"runs": [{}]}}"#, runs.join(","))).unwrap();
    let mut window = Window::with(&path);
    assert!(!window.shows("fail"));
    window.click("Step1_Action in Step1").key(Key::Delete);
    assert!(window.editor().view.tab == Tab::Problems && !window.shows("Goes on"));
    assert!(window.click("1 scenario fails").shows("Goes on"));
    assert!(!window.keys(Modifiers::COMMAND, Key::Z).shows("scenario fails"));
}

#[test]
fn a_failing_scenario_can_be_made_to_expect_what_happens() {
    let (_folder, path, file) = with_a_scenario();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"step\": 1", "\"step\": 2")).unwrap();
    let mut window = Window::with(&path);
    window.click("1 scenario fails").click("More for First").click("Expect what happens now");
    assert!(window.shows("1 passed, 0 failed") && passing_on_disk(&path) == ["First"]);
}
