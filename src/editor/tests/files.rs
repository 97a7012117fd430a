//! Saving, closing and quitting.

use super::*;
use crate::editor::workspace::{PathPurpose, Picked, WindowRequest};

#[test]
fn unreadable_scenarios_are_left_alone_and_do_not_hold_up_a_save() {
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let scenarios = folder.path().join("流程.scenarios.json");
    fs::write(&scenarios, "{").unwrap();
    let mut bench = Bench::open(&path);
    assert!(matches!(bench.rename_node("Step1", "起草").run(Command::Close).0.dialogs.pop(), Some(Dialog::Unsaved)));
    bench.0.save(PathPurpose::SaveAndClose);
    assert!(bench.0.editors.is_empty() && bench.0.dialogs.is_empty());
    assert!(fs::read_to_string(&path).unwrap().contains("起草"));
    assert_eq!(fs::read_to_string(&scenarios).unwrap(), "{");
}

#[test]
fn quitting_ends_with_a_cancelled_file_dialog_and_goes_on_without_one() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let mut bench = Bench::new();
    bench.0.open_pasted(&fs::read_to_string(path).unwrap());
    for (picked, goes_on) in [(Picked::Cancelled, false), (Picked::Unavailable, true)] {
        assert!(matches!(bench.settle().run(Command::Quit).0.dialogs.pop(), Some(Dialog::Unsaved)));
        bench.0.save(PathPurpose::SaveAndClose);
        assert!(matches!(bench.0.requests.pop(), Some(WindowRequest::PickPath(..))));
        bench.0.take_picked(picked);
        assert_eq!(bench.0.is_quitting, goes_on);
        assert_eq!(matches!(bench.0.dialogs.pop(), Some(Dialog::TypePath(..))), goes_on);
    }
}
