//! The check that follows each edit.

use super::*;

#[test]
fn a_key_goes_to_the_next_problem() {
    assert_eq!(Command::NextProblem.shortcuts(), ["F4"]);
    let mut bench = Bench::open(&fixture_path("faults/duplicate-id.xml"));
    let editor = bench.run(Command::NextProblem).editor();
    assert_eq!(editor.selection, [editor.findings()[0].key]);
}

#[test]
fn a_check_that_ends_without_a_report_is_reported_and_the_editor_goes_on() {
    let mut bench = Bench::open(&fixture_path("traces/split-join-article.xml"));
    let editor = bench.editor();
    drop(editor.checker.check_by_hand(editor.document.source()));
    assert!(bench.settle().editor().checker.status().english().contains("The check failed on this design"));
    assert!(bench.rename_node("Step1", "Draft").editor().checker.status().english().contains("Every run explored"));
}
