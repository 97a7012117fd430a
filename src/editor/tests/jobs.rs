//! The runner, and the check that follows each edit.

use std::sync::mpsc;

use super::*;

#[test]
fn a_panic_wakes_the_front_end_and_is_the_jobs_result() {
    let runner = Runner::for_test(|_| {});
    let job: Job<()> = runner.spawn(|_| panic!("a fault in a job"));
    runner.wait_for_wake();
    assert!(matches!(job.poll(), Some(Err(_))));
}

#[test]
fn dropping_a_job_cancels_its_search() {
    let (runner, (sender, goes_on)) = (Runner::for_test(|_| {}), mpsc::channel());
    runner.set_paused(true);
    let [kept, dropped] = [1, 2].map(|count| {
        let sender = sender.clone();
        runner.spawn(move |options| sender.send((count, (options.on_progress)(count))))
    });
    drop((dropped, sender));
    runner.set_paused(false);
    let mut answers = Vec::from_iter(goes_on);
    answers.sort();
    assert_eq!((answers, kept.progress()), (vec![(1, true), (2, false)], 1));
}

#[test]
fn a_check_shows_its_progress_only_once_it_is_slow() {
    let mut bench = Bench::open(&fixture_path("traces/split-join-article.xml"));
    bench.0.runner.set_paused(true);
    bench.0.perform(Command::Check);
    bench.frame();
    assert_eq!(bench.editor().progress_of(Task::Check), None);
    bench.0.runner.set_time(Duration::from_secs(1));
    assert_eq!(bench.editor().progress_of(Task::Check).unwrap().english(), "Exploring…");
    bench.0.runner.set_paused(false);
    assert_eq!(bench.settle().editor().progress_of(Task::Check), None);
}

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
