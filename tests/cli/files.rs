//! No command harms a file.

use super::*;

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    sandbox.copy("traces/auto-chain.xml", "real.xml");
    fs::set_permissions(sandbox.path("real.xml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.xml", sandbox.path("link.xml")).unwrap();
    sandbox.run(&["layout", "link.xml"]);
    assert!(sandbox.path("link.xml").is_symlink() && sandbox.read("real.xml").contains("<?stepweave"));
    assert_eq!(fs::metadata(sandbox.path("real.xml")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let sandbox = Sandbox::new();
    let old = sandbox.copy("traces/random-02.xml", "a.xml").read("a.xml");
    // A limit on the size of files stands in for a full disk.
    let output = sandbox.run_limited("trap '' XFSZ; ulimit -f 4", "layout a.xml");
    assert!(output.status == 2 && output.err.starts_with("error: cannot write a.xml: "), "{output:?}");
    assert_eq!((sandbox.read("a.xml"), fs::read_dir(sandbox.path("")).unwrap().count()), (old, 1));
}

#[test]
fn a_solution_is_written_whole_or_not_at_all() {
    let (sandbox, spec) = (Sandbox::new(), sample("order.saga.json"));
    sandbox.run(&["export", &spec, "--to", "csharp", "-o", "out/"]);
    let (solution, machine) = (sandbox.path("out/OrderStateMachine.sln"), "out/OrderStateMachine/OrderStateMachine.cs");
    fs::remove_file(&solution).unwrap();
    fs::create_dir(&solution).unwrap();
    let output = sandbox.write(machine, "").run(&["export", &spec, "--to", "csharp", "-o", "out/"]);
    output.assert_err(2, &["OrderStateMachine.sln: is a directory"]);
    assert_eq!(sandbox.read(machine), "");
}

#[test]
fn only_fix_and_layout_write_over_their_input_and_never_over_csharp() {
    let sandbox = Sandbox::new();
    sandbox.copy("traces/auto-chain.xml", "a.xml").copy("sagas/traces/Timer.cs", "a.cs");
    let before = [sandbox.read("a.xml"), sandbox.read("a.cs")];
    let commands: [&[&str]; 5] = [
        &["export", "a.xml", "--to", "svg", "-o", "./a.xml"],
        &["scenarios", "a.xml", "-o", "a.xml"],
        &["export", "a.cs", "--to", "csharp", "-o", "a.cs", "--force"],
        &["layout", "a.cs"],
        &["fix", "a.xml", "-o", "a.cs"],
    ];
    commands.iter().for_each(|args| assert_eq!(sandbox.run(args).status, 2, "{args:?}"));
    assert_eq!([sandbox.read("a.xml"), sandbox.read("a.cs")], before);
}

#[test]
fn generating_scenarios_again_keeps_those_written_by_hand() {
    let sandbox = Sandbox::new();
    sandbox.copy("traces/auto-chain.xml", "a.xml").write("s.json", r#"{"runs": [{"name": "Mine", "events": []}]}"#);
    let generated = || {
        assert_eq!(sandbox.run(&["scenarios", "a.xml", "-o", "s.json"]).status, 0);
        sandbox.read("s.json")
    };
    let first = generated();
    assert!(first.contains("\"Mine\"") && first.contains("\"generated\"") && generated() == first);
}

#[test]
fn a_file_of_each_stored_format_opens() {
    let sandbox = Sandbox::new();
    for name in ["positions-1.xml", "spec-2.saga.json"] {
        let stored = fixture(&format!("stored/{name}"));
        sandbox.run(&["test", &stored]).assert_out(0, &["1 passed"]);
        let text = fs::read_to_string(&stored).unwrap();
        let moved = sandbox.write(name, &text.replace("640", "648")).json(&["diff", &stored, name]);
        assert_eq!((&moved["changes"], moved["moved"].as_array().unwrap().len()), (&json!([]), 1), "{name}");
    }
    assert_eq!(sandbox.json(&["check", &fixture("stored/positions-1.xml")])["files"][0]["findings"], json!([]));
    assert_eq!(sandbox.json(&["info", &fixture("stored/spec-1.saga.json")])["states"].as_array().unwrap().len(), 7);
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
        let sandbox = Sandbox::new();
        let text = sandbox.copy("stored/positions-1.xml", "a.xml").copy(&format!("stored/{name}"), name).read(name);
        let newer = text.replace(version, &version.replace(['1', '2'], "9"));
        let output = sandbox.write(name, &newer).run(&[command, &[name]].concat());
        output.assert_err(2, &[name, "newer Stepweave", "format 9"]);
        assert_eq!(sandbox.read(name), newer);
    }
}
