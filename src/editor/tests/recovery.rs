//! The copies of unsaved work.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

fn restored_in(folder: &Path) -> Bench {
    let mut bench = Bench::in_home(&home_in(folder));
    let Some(Dialog::Recover(leftovers)) = bench.0.dialogs.pop() else { panic!("nothing is offered") };
    bench.0.restore(leftovers);
    bench
}

#[test]
fn an_edited_saga_is_recovered_whether_it_came_from_a_spec_or_from_code() {
    for (fixture, state) in [("sagas/loose.saga.json", "Open"), ("csharp/auction/Lot.cs", "Sold")] {
        let folder = tempfile::tempdir().unwrap();
        let mut bench = Bench::in_home(&home_in(folder.path()));
        let text = bench.open_also(&fixture_path(fixture)).rename_node(state, "Unsaved").text();
        assert!(is_kept(folder.path(), "Unsaved"));
        drop(bench);
        assert_eq!(restored_in(folder.path()).text(), text);
    }
}

#[test]
fn a_copy_is_renewed_at_most_once_a_second_and_goes_with_the_save() {
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let mut bench = Bench::in_home(&home_in(folder.path()));
    bench.open_also(&path).rename_node("Step1", "First").rename_node("First", "Second");
    assert!(is_kept(folder.path(), "First"));
    bench.0.runner.set_time(Duration::from_secs(1));
    bench.settle();
    assert!(is_kept(folder.path(), "Second"));
    bench.run(Command::Save);
    assert!(!is_kept(folder.path(), ""));
}

/// The test starts itself again, as the process that is killed.
#[test]
fn a_window_killed_while_it_saves_leaves_a_whole_file_and_its_other_work() {
    const FOLDER: &str = "STEPWEAVE_TEST_KILLED_IN";
    const SAVED: &str = "has saved once";
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        let mut bench = Bench::in_home(&home_in(&folder));
        bench.open_also(&fixture_path("traces/split-join-article.xml")).rename_node("Step1", "Unsaved");
        bench.open_also(&folder.join("流程.xml")).rename_node("Step1", "Saved").run(Command::Save);
        println!("{SAVED}");
        loop {
            bench.0.perform(Command::Save);
        }
    }
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let saved = fs::read_to_string(&path).unwrap().replace("name=\"Step1\"", "name=\"Saved\"");
    let mut program = std::process::Command::new(std::env::current_exe().unwrap());
    program.args(["a_window_killed_while_it_saves", "--nocapture"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
    let mut child = program.spawn().unwrap();
    let has_saved = BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().contains(SAVED));
    let is_always_whole = (0..2_000).all(|_| fs::read_to_string(&path).unwrap() == saved);
    child.kill().and_then(|()| child.wait()).unwrap();

    assert!(has_saved && is_always_whole && Document::open(&path).unwrap().source().text() == saved);
    assert!(restored_in(folder.path()).0.editors[0].document.source().text().contains("Unsaved"));
}
