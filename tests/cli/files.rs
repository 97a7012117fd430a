//! No command harms a file.

use std::fs;

use serde_json::json;

use crate::{Desk, fixture, sample};

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.copy("traces/auto-chain.xml", "real.xml");
    fs::set_permissions(desk.path("real.xml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.xml", desk.path("link.xml")).unwrap();
    desk.run(&["layout", "link.xml"]);
    assert!(desk.path("link.xml").is_symlink() && desk.read("real.xml").contains("<?stepweave"));
    assert_eq!(fs::metadata(desk.path("real.xml")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::new();
    let old = desk.copy("traces/random-02.xml", "a.xml").read("a.xml");
    // A limit on the size of files stands in for a full disk.
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" layout a.xml", env!("CARGO_BIN_EXE_stepweave")]);
    let done = shell.current_dir(desk.path("")).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&done.stderr).starts_with("error: cannot write a.xml: "));
    assert_eq!((desk.read("a.xml"), fs::read_dir(desk.path("")).unwrap().count()), (old, 1));
}

#[test]
fn a_solution_is_written_whole_or_not_at_all() {
    let (desk, spec) = (Desk::new(), sample("order.saga.json"));
    desk.run(&["export", &spec, "--to", "csharp", "-o", "out/"]);
    let (solution, machine) = (desk.path("out/OrderStateMachine.sln"), "out/OrderStateMachine/OrderStateMachine.cs");
    fs::remove_file(&solution).unwrap();
    fs::create_dir(&solution).unwrap();
    let ran = desk.put(machine, "").run(&["export", &spec, "--to", "csharp", "-o", "out/"]);
    assert!(ran.status == 2 && ran.err.contains("OrderStateMachine.sln: is a directory"), "{}", ran.err);
    assert_eq!(desk.read(machine), "");
}

#[test]
fn only_fix_and_layout_write_over_their_input_and_never_over_csharp() {
    let desk = Desk::new();
    desk.copy("traces/auto-chain.xml", "a.xml").copy("sagas/traces/Timer.cs", "a.cs");
    let before = [desk.read("a.xml"), desk.read("a.cs")];
    let commands: [&[&str]; 5] = [
        &["export", "a.xml", "--to", "svg", "-o", "./a.xml"],
        &["scenarios", "a.xml", "-o", "a.xml"],
        &["export", "a.cs", "--to", "csharp", "-o", "a.cs", "--force"],
        &["layout", "a.cs"],
        &["fix", "a.xml", "-o", "a.cs"],
    ];
    commands.iter().for_each(|args| assert_eq!(desk.run(args).status, 2, "{args:?}"));
    assert_eq!([desk.read("a.xml"), desk.read("a.cs")], before);
}

#[test]
fn generating_scenarios_again_keeps_those_written_by_hand() {
    let desk = Desk::new();
    desk.copy("traces/auto-chain.xml", "a.xml").put("s.json", r#"{"runs": [{"name": "Mine", "events": []}]}"#);
    let generated = || {
        assert_eq!(desk.run(&["scenarios", "a.xml", "-o", "s.json"]).status, 0);
        desk.read("s.json")
    };
    let first = generated();
    assert!(first.contains("\"Mine\"") && first.contains("\"generated\"") && generated() == first);
}

#[test]
fn a_file_of_each_stored_format_opens() {
    let desk = Desk::new();
    for name in ["positions-1.xml", "spec-2.saga.json"] {
        let ran = desk.run(&["test", &fixture(&format!("stored/{name}"))]);
        assert!(ran.status == 0 && ran.out.contains("1 passed"), "{name}: {}{}", ran.out, ran.err);
        let text = desk.copy(&format!("stored/{name}"), name).read(name);
        let moved =
            desk.put(name, &text.replace("640", "648")).json(&["diff", &fixture(&format!("stored/{name}")), name]);
        assert_eq!((&moved["changes"], moved["moved"].as_array().unwrap().len()), (&json!([]), 1), "{name}");
    }
    assert_eq!(desk.json(&["check", &fixture("stored/positions-1.xml")])["files"][0]["findings"], json!([]));
    assert_eq!(desk.json(&["info", &fixture("stored/spec-1.saga.json")])["states"].as_array().unwrap().len(), 7);
}

#[test]
fn a_file_from_a_newer_version_is_refused_by_name_and_not_rewritten() {
    let cases: [(&str, &str, &[&str]); 4] = [
        ("positions-1.xml", "version=\"1\"", &["layout"]),
        ("spec-2.saga.json", "\"version\": 2", &["layout"]),
        ("positions-1.scenarios.json", "\"version\": 1", &["test", "a.xml"]),
        ("positions-1.scenarios.json", "\"version\": 1", &["scenarios", "a.xml", "-o"]),
    ];
    for (name, version, command) in cases {
        let desk = Desk::new();
        let text = desk.copy("stored/positions-1.xml", "a.xml").copy(&format!("stored/{name}"), name).read(name);
        let newer = text.replace(version, &version.replace(['1', '2'], "9"));
        let ran = desk.put(name, &newer).run(&[command, &[name]].concat());
        assert!(
            ran.status == 2 && [name, "newer Stepweave", "format 9"].iter().all(|it| ran.err.contains(it)),
            "{}",
            ran.err
        );
        assert_eq!(desk.read(name), newer);
    }
}
