//! Long work leaves the window running, shows itself and can be cancelled.

use std::sync::mpsc;

use super::*;
use crate::editor::workspace::{Dialog, PathOrigin, PathPurpose};
use crate::formats::Format;
use crate::machine::search::{Limit, Options, SearchStats};
use crate::notation::check::{self, Report};

impl Window {
    /// Does this while no job gets anywhere, and then lets the jobs go on.
    pub(super) fn with_slow_work(&mut self, act: impl FnOnce(&mut Window)) -> &mut Window {
        self.runner().set_paused(true);
        act(self);
        self.runner().set_paused(false);
        self.settle()
    }

    /// Waits for the control, and not for what the click starts.
    #[track_caller]
    fn tap(&mut self, name: &str) -> &mut Window {
        self.until(|window| window.shows(name)).0.run_steps(30);
        for pressed in [true, false] {
            self.press(self.place(name), PointerButton::Primary, pressed);
        }
        self.0.run_steps(3);
        self
    }

    /// Replaces the check by one that delivers what it is sent.
    fn checked_by_hand(&mut self) -> mpsc::Sender<Report> {
        let editor = self.editor_mut();
        editor.checker.check_by_hand(editor.document.source())
    }
}

#[test]
fn the_export_dialog_stays_alive_while_it_prepares() {
    let mut window = Window::new();
    window.click("Mortgage").with_slow_work(|window| {
        window.burst("<Ctrl+E>").until(|window| window.shows("Working for")).tap("PNG");
        assert!(window.shows("Working for") && !window.shows("Save as…"));
        assert!(window.tap("Cancel").workspace().dialogs.is_empty());
        window.burst("<Ctrl+E>").until(|window| window.shows("Working for"));
    });
    assert!(window.shows("Save as…"));
    assert!(matches!(&window.workspace().dialogs[..], [Dialog::Export(dialog)] if dialog.choice.format == Format::Png));
}

#[test]
fn cancelled_work_leaves_no_trace() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    let other = fixture_path("traces/split-join-article.xml");
    window.0.event(Event::Paste(fs::read_to_string(fixture_path("spellings/listing.xml")).unwrap()));
    let before = window.settle().text();
    type Start<'a> = &'a dyn Fn(&mut Workspace);
    let starts: [(&str, Start<'_>); 6] = [
        ("Opening split-join", &|it| it.open(&other)),
        ("Opening the pasted", &|it| it.open_pasted(&before)),
        ("Opening split-join", &|it| it.use_path(PathPurpose::Compare, &other, PathOrigin::Chosen)),
        ("Exporting", &|it| it.use_path(PathPurpose::ExportSolution, folder.path(), PathOrigin::Chosen)),
        ("Making the picture", &|it| it.perform(Command::CopyPicture)),
        ("Applying the safe fixes", &|it| it.perform(Command::FixAll)),
    ];
    for (title, start) in starts {
        window.with_slow_work(|window| {
            start(window.workspace());
            // The S is typed ahead, for what will now not happen.
            window.until(|window| window.shows(title)).burst("s<Escape>").until(|window| !window.shows(title));
        });
        assert!(window.workspace().editors.len() == 1 && window.text() == before, "{title}");
    }
    assert!(window.editor().comparison.is_none() && fs::read_dir(folder.path()).unwrap().next().is_none());
}

#[test]
fn checking_playing_generating_and_comparing_are_stopped_from_the_status_bar() {
    let mut window = Window::new();
    window.click("Mortgage").run("compare").enter_path(&fixture_path("traces/split-join-article.xml"));
    window.with_slow_work(|window| {
        for command in [Command::AddJoin, Command::GenerateScenarios] {
            window.workspace().perform(command);
        }
        window.until(|window| window.shows("Playing scenarios… 0 of 3") && window.shows("Comparing…"));
        assert!(!window.shows("Passed"));
        for button in ["Stop checking", "Stop playing the scenarios", "Stop generating scenarios", "Stop comparing"] {
            window.tap(button);
        }
        assert!(!window.editor().has_running_task());
    });
    assert!(window.shows("The scenarios were not played") && window.editor().scenario_store.runs().len() == 3);
    assert!(window.click("Run all").shows("3 passed"));
    assert!(window.click("Problems").shows("The check was stopped") && !window.shows("No problems"));
    assert!(window.click("Check again").shows("Every run explored"));
}

#[test]
fn findings_appear_as_they_are_found_and_stay_while_the_next_check_looks_for_them() {
    let mut window = Window::with(&fixture_path("faults/deadlock-status.xml"));
    let design = window.editor().document.design();
    let all = check::check_runs(&design, &[], Options::DEFAULT).findings;
    let cheap = || check::check(&design, &[]);
    let rules = |window: &Window| Vec::from_iter(window.editor().findings().iter().map(|it| it.rule.name));
    let listed = rules(&window);
    assert!(cheap().findings.len() < all.len());

    let stages = window.checked_by_hand();
    stages.send(cheap()).unwrap();
    window.until(|window| !window.editor().checker.is_behind());
    assert_eq!(rules(&window), listed);
    stages.send(Report { findings: Vec::new(), search: Some(SearchStats::new(5, None)) }).unwrap();
    assert!(window.settle().shows("No problems found"));

    let stages = window.checked_by_hand();
    stages.send(Report { findings: Vec::new(), search: None }).unwrap();
    assert!(!window.until(|window| !window.editor().checker.is_behind()).shows("No problems"));
    stages.send(Report { findings: all, search: None }).unwrap();
    assert!(window.until(|window| window.shows("can get stuck")).shows("Exploring…"));
}

#[test]
fn what_was_assumed_or_not_explored_is_said_in_place_of_no_problems() {
    let mut window = Window::new();
    window.click("Mortgage");
    let assumptions = (1..=6).map(|number| message!("assumed-condition", code = format!("Rule{number}"))).collect();
    for (search, words) in [
        (SearchStats { assumptions, ..SearchStats::new(5, None) }, ["Not proved: 6 things were assumed", "Rule6"]),
        (SearchStats::new(5, Some(Limit::States(5))), ["Not every run was explored", "5 states"]),
    ] {
        window.checked_by_hand().send(Report { findings: Vec::new(), search: Some(search) }).unwrap();
        window.settle();
        assert!(words.iter().all(|word| window.shows(word)) && !window.shows("No problems"), "{words:?}");
    }
}
