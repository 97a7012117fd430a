//! Exports and the clipboard.

use super::*;

#[test]
fn the_export_dialog_writes_each_kind_of_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, mut window) in Window::of_both_kinds().into_iter().enumerate() {
        for (format, start) in [
            ("SVG", &b"<?xml"[..]),
            ("PNG", b"\x89PNG"),
            ("PDF", b"%PDF"),
            ("PDF on A4", b"%PDF"),
            ("Mermaid", b"flowchart"),
            ("DOT", b"digraph"),
            ("A web page with the diagram, tables and findings", b"<!"),
        ] {
            let path = folder.path().join(format!("{kind} {format}.out"));
            window.click("Export…").click(format).click("Save as…").enter_path(&path);
            assert!(fs::read(path).unwrap().starts_with(start), "{format}");
        }
    }
}

#[test]
fn an_export_has_the_view_on_screen_or_the_chosen_one_and_the_marks_of_a_comparison() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::with_steps(&["Draft", "Done"]));
    let (earlier, path) = (folder.path().join("earlier.xml"), folder.path().join("a.dot"));
    let exported = |window: &mut Window, choices: &[&str]| {
        window.click("Export…").click("DOT");
        for choice in choices {
            window.click(choice);
        }
        window.click("Save as…").enter_path(&path);
        fs::read_to_string(&path).unwrap()
    };
    assert!(exported(&mut window, &[]).contains("rankdir=LR"));
    assert!(exported(&mut window, &["Overview: who does what"]).contains("rankdir=TB"));
    assert!(exported(window.overview(), &[]).contains("rankdir=TB"));

    fs::write(&earlier, window.text().replace("Draft", "Sketch")).unwrap();
    window.run("compare").enter_path(&earlier);
    assert!(exported(&mut window, &[]).contains("~ Changed"));
    assert!(!exported(&mut window, &["Mark the changes since earlier.xml"]).contains("~ Changed"));
}

#[test]
fn the_diagram_is_copied_as_a_picture() {
    for mut window in Window::of_both_kinds() {
        window.keys(Modifiers::COMMAND, Key::K).0.event(Event::Text("copy as picture".into()));
        let (key, modifiers) = (Key::Enter, Modifiers::NONE);
        let enter = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        window.settle().0.input_mut().events.push(enter);
        let is_picture = |it: &egui::OutputCommand| matches!(it, egui::OutputCommand::CopyImage(it) if it.width().min(it.height()) > 100);
        let has_copied = |window: &mut Window| {
            window.runner().wait_for_jobs();
            window.0.step();
            window.0.output().platform_output.commands.iter().any(is_picture)
        };
        assert!((0..20).any(|_| has_copied(&mut window)));
    }
}

#[test]
fn a_solution_is_exported_and_edited_code_is_replaced_only_when_asked() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new());
    let export =
        |window: &mut Window| _ = window.click("Export…").click("Solution with tests…").enter_path(folder.path());
    export(window.click("Order saga, mended"));
    let tests = folder.path().join("OrderStateMachine.Tests/OrderStateMachineTests.cs");
    let written = fs::read_to_string(&tests).unwrap();
    fs::write(&tests, "// Mine").unwrap();
    export(&mut window);
    window.click("Cancel");
    assert_eq!(fs::read_to_string(&tests).unwrap(), "// Mine");
    export(&mut window);
    window.click("Replace");
    assert!(fs::read_to_string(&tests).unwrap() == written && written.contains("[Fact"));
}

#[test]
fn an_export_replaces_an_earlier_one_and_asks_about_anything_else() {
    let (folder, design) = copy_of("faults/deadlock-status.xml");
    let (export, mut window) = (folder.path().join("export.xml"), Window::with_steps(&["Draft", "Done"]));
    let asks = |window: &mut Window, path: &Path| {
        window.click("Export…").click("Save as…").enter_path(path).shows("This would replace somebody's work")
    };
    assert!(!asks(&mut window, &export));
    assert!(!asks(window.key(Key::F2).enter("Filed"), &export));
    let written = fs::read_to_string(&export).unwrap();
    assert!(written.contains("Filed"));

    fs::write(&export, written.replace("Filed", "By hand")).unwrap();
    for path in [&export, &design] {
        let before = fs::read(path).unwrap();
        assert!(asks(&mut window, path));
        window.key(Key::Enter);
        assert_eq!(fs::read(path).unwrap(), before);
    }
}
