//! The palette, search, the Problems tab and comparing.

use super::*;

#[test]
fn the_palette_runs_a_command_and_lists_only_what_can_be_done() {
    let mut window = Window::new();
    assert!(window.run("redo").shows("Nothing matches."));
    window.key(Key::Escape).run("new work");
    assert_eq!(window.editor().name(), "untitled.xml");
}

#[test]
fn search_goes_through_names_ids_statuses_and_scripts() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    let workflow = window.workflow();
    let (step, branch) = (workflow.step(4).unwrap().key, workflow.splits[0].branches[1].key);
    for (query, key) in [
        ("join_step", step),
        ("step 4", step),
        ("action step2 21", workflow.step(2).unwrap().actions[0].key),
        ("ready6", branch),
        ("jn.getStep", workflow.joins[0].key),
    ] {
        window.editor_mut().selection.clear();
        window.keys(Modifiers::COMMAND, Key::F).enter(query);
        assert_eq!(window.editor().selection, [key], "{query}");
    }
}

#[test]
fn a_comparison_lists_changes_and_follows_each_edit() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let mut window = Window::with(&path);
    assert!(window.run("compare").enter_path(&fixture_path("traces/split-join-article.xml")).shows("0 changes"));
    window.click("Step1 (step 1)").fill("Name", "起草");
    assert!(window.shows("name: “Step1” → “起草”"));
    window.click("Step2_Action in Step2").key(Key::Delete);
    assert!(window.shows("Removed: action 21"));
    window.click("~ Changed: step 1 “起草”");
    assert_eq!(window.editor().selection, [window.workflow().step(1).unwrap().key]);
    assert!(!window.click("Stop comparing").shows("Removed"));
}

#[test]
fn the_lower_panel_folds_away_until_a_tab_is_wanted() {
    let mut window = Window::with(&fixture_path("faults/deadlock-status.xml"));
    assert!(!window.click("Fold or unfold the lower panel").shows("Show the run"));
    assert!(window.click("Problems 2").shows("Show the run"));
}

#[test]
fn a_finding_that_depends_on_the_application_says_so_first() {
    let window = Window::with(&fixture_path("faults/sound-application-classes.xml"));
    assert!(window.shows("Possible:") && window.shows("only the application can evaluate. The engine"));
    assert!(!Window::with(&fixture_path("faults/deadlock-status.xml")).shows("Possible:"));
}

#[test]
fn a_join_names_the_open_steps_that_hold_it_up() {
    let mut window = Window::with(&fixture_path("faults/join-counts-send-back.xml"));
    let join = window.workflow().joins[0].key;
    window.editor_mut().selection = vec![join];
    assert!(window.settle().shows("arrives as") && !window.shows("Also waits while"));
    window.click("Fix: also wait while an earlier step is open");
    assert!(window.shows("Also waits while Legal check is open as "));
}
