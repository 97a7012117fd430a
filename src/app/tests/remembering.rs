//! Settings, and the recovery of unsaved work.

use std::fs;

use super::*;
use crate::project::{Document, files};

fn home_in(folder: &Path) -> Home {
    Home { settings: Some(folder.join("settings")), recovery: Some(folder.join("recovery")), ..Home::default() }
}

/// Whether a copy for recovery has this text in its document.
fn is_kept(folder: &Path, text: &str) -> bool {
    use base64::Engine;
    files::ending_in(&folder.join("recovery"), 2, &[".json"]).flatten().any(|file| {
        let copy: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap_or_default()).unwrap_or_default();
        let bytes = base64::prelude::BASE64_STANDARD.decode(copy["bytes"].as_str().unwrap_or_default()).unwrap();
        String::from_utf8_lossy(&bytes).contains(text) || copy["draft"].as_str().is_some_and(|it| it.contains(text))
    })
}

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
    let settings = window.0.state().store.settings.clone();
    assert_eq!((window.0.ctx.theme(), settings.recent.len()), (egui::Theme::Dark, 1));
    assert_eq!(settings.place(Default::default()).inner_size, Some(egui::vec2(1280.0, 720.0)));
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
    assert!(third.click("Restore").editor().source_tab.draft().unwrap().contains("<half typed"));
    third.keys(Modifiers::COMMAND, Key::W).click("Don't save").keys(Modifiers::COMMAND, Key::S);
    assert!(third.shows("has changed on disk"));
    third.click("Replace");
    drop(third);
    assert!(fs::read_to_string(&path).unwrap().contains("First") && !start().shows("Restore"));
}

#[test]
fn an_edited_saga_is_recovered_whether_it_came_from_a_spec_or_from_code() {
    for (fixture, state) in [("sagas/loose.saga.json", "Open"), ("csharp/auction/Lot.cs", "Sold")] {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::in_home(&home_in(folder.path()));
        window.open(&fixture_path(fixture)).select(state).fill("Name", "Unsaved");
        let text = window.until(|_| is_kept(folder.path(), "Unsaved")).text();
        drop(window);
        assert_eq!(Window::in_home(&home_in(folder.path())).click("Restore").text(), text);
    }
}

/// The test starts itself again, as the window that is killed.
#[test]
fn a_window_killed_while_it_saves_leaves_a_whole_file_and_its_other_work() {
    const FOLDER: &str = "STEPWEAVE_TEST_KILLED_IN";
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        let mut window = Window::in_home(&home_in(&folder));
        window.open(&fixture_path("traces/split-join-article.xml")).click("Step1 (step 1)").fill("Name", "Unsaved");
        window.until(|_| is_kept(&folder, "Unsaved")).open(&folder.join("流程.xml"));
        window.click("Step1 (step 1)").fill("Name", "Saved");
        loop {
            window.0.state_mut().perform(Command::Save);
        }
    }
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let saved = fs::read_to_string(&path).unwrap().replace("name=\"Step1\"", "name=\"Saved\"");
    let mut program = std::process::Command::new(std::env::current_exe().unwrap());
    program.arg("a_window_killed_while_it_saves").env(FOLDER, folder.path()).stdout(std::process::Stdio::null());
    let mut child = program.spawn().unwrap();
    while fs::read_to_string(&path).unwrap() != saved && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    let is_always_whole = (0..2_000).all(|_| fs::read_to_string(&path).unwrap() == saved);
    child.kill().and_then(|()| child.wait()).unwrap();

    assert!(is_always_whole && Document::open(&path).unwrap().source().text() == saved);
    let mut window = Window::in_home(&home_in(folder.path()));
    window.click("Restore");
    assert!(window.0.state().editors[0].document.source().text().contains("Unsaved"));
}
