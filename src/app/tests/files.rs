//! Opening and saving, the source tab, and changes on disk.

use super::*;
use crate::editor::workspace::{PathOrigin, PathPurpose};

#[test]
fn closing_asks_first_and_saving_changes_only_the_edit() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let original = fs::read_to_string(&path).unwrap();
    let mut window = Window::with(&path);
    window.click("Step1 (step 1)").key(Key::F2).enter("起草");
    assert_eq!(window.0.state().title, "流程.xml * - Stepweave");
    window.keys(Modifiers::COMMAND, Key::W).click("Cancel").keys(Modifiers::COMMAND, Key::W).click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), original.replace("name=\"Step1\"", "name=\"起草\""));
    assert!(window.shows("SAMPLES"));
}

#[test]
fn a_pasted_listing_opens_with_a_note_and_can_be_fixed() {
    let mut window = Window::new();
    window.0.event(Event::Paste(fs::read_to_string(fixture_path("spellings/listing.xml")).unwrap()));
    assert!(window.settle().shows("Mended while reading") && window.shows("without its slash."));
    assert!(window.click("Fix the file").shows("No problems found") && !window.shows("Mended while reading"));
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_is_explained() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let (folder, path) = copy_of("spellings/quirky-gbk.xml");
    fs::write(folder.path().join("bad.xml"), "<workflow>\n<steps>").unwrap();
    let mut window = Window::new();
    for path in [path, folder.path().join("bad.xml")] {
        window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    }
    assert!(window.settle().shows("bad.xml, line 2, column 1: the file ends before <steps> is closed"));
    assert!(window.click("OK").shows("GBK · CRLF"));
}

#[test]
fn a_change_on_disk_is_loaded_or_asked_about() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let rewrite =
        |from: &str, to: &str| fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    let mut window = Window::with(&path);
    rewrite("Join_Step", "Archive");
    window.until(|window| window.shows("Archive (step 4)"));
    window.click("Step1 (step 1)").fill("Name", "Mine");
    rewrite("Archive", "Theirs");
    window.until(|window| window.shows("has changed on disk")).settle().click("Load the file");
    assert!(window.shows("Theirs (step 4)") && !window.shows("Mine (step 1)"));
    assert!(window.keys(Modifiers::COMMAND, Key::Z).shows("Mine (step 1)"));
}

#[test]
fn the_canvas_follows_the_xml_tab_and_waits_while_it_is_broken() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    let text = window.editor().document.source().text();
    window.click("XML").click("XML source");
    for (typed, expected) in [
        (text.replace("Join_Step", "Typed"), "Typed (step 4)"),
        (text.replace("</steps>", ""), "The canvas waits for valid text"),
    ] {
        window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.0.event(Event::Paste(typed));
        assert!(window.settle().shows(expected) && window.shows("Typed (step 4)"));
    }
}

#[test]
fn the_inspector_offers_the_classes_of_the_folder_and_asks_for_a_jira_status() {
    let (folder, path) = copy_of("faults/sound-jira-life-cycle.xml");
    fs::copy(fixture_path("faults/sound-application-classes.xml"), folder.path().join("other.xml")).unwrap();
    let mut window = Window::with(&path);
    window.until(|window| window.editor().catalog.is_some()).click("+ Step").enter("Review");
    assert!(window.shows("needs a status id"));
    window.click("+ Action").enter("Pass").click("Add condition").click("Application code");
    window.click("Choose from what this folder's files use").click("com.example.claims.FraudSuspected");
    assert!(window.workflow().conditions().any(|(_, call)| call.class() == Some("com.example.claims.FraudSuspected")));
}

#[test]
fn saving_takes_what_is_still_being_typed() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let mut window = Window::with(&path);
    window.click("Step1 (step 1)").key(Key::F2).0.event(Event::Text("half".into()));
    window.keys(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&path).unwrap().contains("name=\"half\""));
}

#[test]
fn saving_does_not_close_a_tab_whose_source_text_could_not_be_saved() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let mut window = Window::with(&path);
    window.click("XML").click("XML source").enter("<workflow><st");
    assert!(window.keys(Modifiers::COMMAND, Key::W).click("Save").shows("The canvas waits for valid text"));
    assert!(!window.keys(Modifiers::COMMAND, Key::Z).editor().has_unsaved_work());
}

#[test]
fn undo_takes_back_what_is_being_typed_into_a_field() {
    let mut window = Window::with(&fixture_path("traces/split-join-article.xml"));
    let field = window.click("Step1 (step 1)").0.get_by_role_and_label(Role::TextInput, "Name").rect().center();
    window.clicks_at(field, PointerButton::Primary, 1).0.event(Event::Text("x".into()));
    window.settle().keys(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.0.get_by_role_and_label(Role::TextInput, "Name").value().unwrap(), "Step1");
    assert!(!window.editor().has_unsaved_work());
}

#[test]
fn only_keeping_my_edits_lets_a_save_overwrite_a_change_on_disk() {
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let original = fs::read_to_string(&path).unwrap();
    let mut window = Window::with(&path);
    window.click("Step1 (step 1)").fill("Name", "Mine");
    let change = |window: &mut Window, name: &str| {
        fs::write(&path, original.replace("Join_Step", name)).unwrap();
        window.until(|window| window.shows("You have unsaved edits")).settle();
    };
    for (key, name) in [(Key::Escape, "Theirs"), (Key::Enter, "Others")] {
        change(&mut window, name);
        assert!(window.key(key).keys(Modifiers::COMMAND, Key::S).shows("The file has changed on disk"));
        assert!(window.key(key).editor().has_unsaved_work() && fs::read_to_string(&path).unwrap().contains(name));
    }
    change(&mut window, "Unwanted");
    window.click("Keep my edits").keys(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), original.replace("name=\"Step1\"", "name=\"Mine\""));
}

#[test]
fn save_as_asks_before_it_replaces_another_design() {
    let (_folder, other) = copy_of("faults/deadlock-status.xml");
    let (theirs, mut window) = (fs::read(&other).unwrap(), Window::new());
    window.click("Mortgage").keys(Modifiers::COMMAND, Key::S).enter_path(&other).key(Key::Enter);
    assert_eq!(fs::read(&other).unwrap(), theirs);
    // As the system's dialog hands it over.
    window.workspace().use_path(PathPurpose::Save, &other, PathOrigin::Chosen);
    assert_eq!(fs::read(&other).unwrap(), theirs);
    assert_eq!(window.settle().click("Replace").text(), fs::read_to_string(&other).unwrap());
}

#[test]
fn a_postponed_change_on_disk_is_shown_until_it_is_decided() {
    const STATUS: &str = "File changed on disk";
    let (_folder, path) = copy_of("traces/split-join-article.xml");
    let original = fs::read_to_string(&path).unwrap();
    let mut window = Window::with(&path);
    let postpone = |window: &mut Window, name: &str| {
        window.click("Step1 (step 1)").fill("Name", "Mine");
        fs::write(&path, original.replace("Join_Step", name)).unwrap();
        window.until(|window| window.shows("You have unsaved edits")).settle().key(Key::Escape);
    };
    postpone(&mut window, "Theirs");
    window.click(STATUS).click("Decide later").click(STATUS).click("Load the file");
    assert!(window.shows("Theirs (step 4)") && !window.shows(STATUS));

    postpone(&mut window, "Others");
    window.keys(Modifiers::COMMAND, Key::S).click("Load the file");
    assert!(window.shows("Others (step 4)") && !window.shows(STATUS));
    assert!(!fs::read_to_string(&path).unwrap().contains("Mine"));

    postpone(&mut window, "Unwanted");
    assert!(!window.click(STATUS).click("Keep my edits").shows(STATUS) && window.shows("Mine (step 1)"));
}

#[test]
fn a_typed_name_extends_the_suggested_folder_and_an_absolute_path_replaces_it() {
    let (folder, path) = copy_of("traces/split-join-article.xml");
    let (beside, elsewhere) = (folder.path().join("beside.xml"), fixture_path("faults/duplicate-id.xml"));
    fs::copy(&path, &beside).unwrap();
    let mut window = Window::with(&path);
    for (typed, expected) in [("beside.xml", &beside), (elsewhere.to_str().unwrap(), &elsewhere)] {
        window.keys(Modifiers::COMMAND, Key::L);
        for letter in typed.chars() {
            window.0.event(Event::Text(letter.into()));
            window.0.step();
        }
        assert_eq!(window.key(Key::Enter).editor().document.path(), Some(expected.as_path()));
    }
}
