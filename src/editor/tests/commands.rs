//! The table of commands.

use super::*;
use crate::kinds::KINDS;

#[test]
fn no_two_commands_share_a_key() {
    let shortcuts: Vec<_> = Command::all().flat_map(Command::shortcuts).collect();
    for (place, shortcut) in shortcuts.iter().enumerate() {
        assert!(!shortcuts[..place].contains(shortcut), "{shortcut:?}");
    }
}

#[test]
fn every_command_can_be_given_in_any_state() {
    for kind in [None].into_iter().chain(KINDS.map(Some)) {
        for command in Command::all() {
            let mut bench = Bench::new();
            if let Some(kind) = kind {
                bench.run(Command::New(kind)).run(Command::SelectAll);
            }
            bench.0.perform(command);
            bench.frame();
        }
    }
}

#[test]
fn a_command_that_is_not_enabled_does_nothing() {
    let mut bench = Bench::open(&fixture_path("traces/split-join-article.xml"));
    bench.run(Command::SelectAll).run(Command::Simulate).0.perform(Command::Delete);
    assert!(!bench.editor().has_unsaved_work());
    assert!(bench.run(Command::Design).run(Command::Delete).editor().has_unsaved_work());
}

#[test]
fn tabs_are_switched_by_key_and_a_file_opens_only_once() {
    let [new, next, previous] = ["Mod+N", "Mod+PageDown", "Mod+PageUp"]
        .map(|keys| Command::all().find(|command| command.shortcuts().contains(&keys)).unwrap());
    let path = fixture_path("traces/split-join-article.xml");
    let mut bench = Bench::open(&path);
    assert_eq!(bench.run(new).run(next).editor().name(), "split-join-article.xml");
    assert_eq!(bench.run(previous).editor().name(), "untitled.xml");
    bench.open_also(&path);
    assert_eq!((bench.0.editors.len(), bench.0.active), (2, 0));
}
