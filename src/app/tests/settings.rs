//! Settings, and the recovery of unsaved work.

use super::*;
use crate::editor::tests::{home_in, is_kept};
use crate::project::files;

#[test]
fn theme_language_and_recent_files_are_there_at_the_next_start() {
    let (folder, path) = copy_of("faults/deadlock-status.xml");
    let mut window = Window::in_home(&home_in(folder.path()));
    window.open(&path).click("Settings").click("Dark theme").click("Settings").click("简体中文");
    assert!(window.shows("错误: 流程可能卡在“Payment”"));
    drop(window);

    let mut window = Window::in_home(&home_in(folder.path()));
    assert_eq!(window.0.ctx.theme(), egui::Theme::Dark);
    assert!(window.click("流程.xml").shows("演示这次运行"));
    // Commands answer to their English names too.
    assert!(window.run("system's language").shows("Show the run"));
}

#[test]
fn settings_from_a_later_release_are_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, later) = (folder.path().join("settings/settings.json"), r#"{"version": 99, "theme": "sepia"}"#);
    files::write_with_folders(&file, later.as_bytes()).unwrap();
    let mut window = Window::in_home(&home_in(folder.path()));
    assert!(window.shows("settings.json") && window.shows("99"));
    window.click("OK").run("dark theme");
    assert_eq!(fs::read_to_string(file).unwrap(), later);
}

#[test]
fn what_the_first_release_stored_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    for (fixture, place) in [("settings-1.json", "settings/settings.json"), ("recovery-1.json", "recovery/1-1/1.json")]
    {
        let bytes = fs::read(fixture_path(&format!("stored/{fixture}"))).unwrap();
        files::write_with_folders(&folder.path().join(place), &bytes).unwrap();
    }
    let mut window = Window::in_home(&home_in(folder.path()));
    let settings = window.workspace().settings().clone();
    assert_eq!((window.0.ctx.theme(), settings.recent.len()), (egui::Theme::Dark, 1));
    assert_eq!(settings.window.unwrap().size, [1280.0, 720.0]);
    window.click("恢复");
    assert_eq!(window.workflow().steps[0].name, "尚未保存");
    assert_eq!(window.editor().scenario_store.runs().len(), 3);
}

#[test]
fn each_window_keeps_its_own_work_and_only_what_is_left_behind_is_offered() {
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let start = || Window::in_home(&home_in(folder.path()));
    let mut first = start();
    first.open(&path).click("Step1 (step 1)").fill("Name", "First").until(|_| is_kept(folder.path(), "First"));
    let mut second = start();
    assert!(!second.shows("Restore"));
    second.click("Mortgage").click("XML").click("XML source").0.event(Event::Paste("<half typed".into()));
    second.until(|_| is_kept(folder.path(), "<half typed"));
    drop((first, second));

    assert!(!start().click("Not now").shows("First"));
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Join_Step", "Theirs")).unwrap();
    let mut third = start();
    assert!(third.click("Restore").editor().source_buffer.draft().unwrap().contains("<half typed"));
    third.keys(Modifiers::COMMAND, Key::W).click("Don't save").keys(Modifiers::COMMAND, Key::S);
    assert!(third.shows("has changed on disk"));
    third.click("Replace");
    drop(third);
    assert!(fs::read_to_string(&path).unwrap().contains("First") && !start().shows("Restore"));
}
