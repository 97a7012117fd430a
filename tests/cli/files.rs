//! No command harms a file.

use std::fs;

use serde_json::json;

use crate::{Sandbox, fixture, sample};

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
    let mut shell = std::process::Command::new("sh");
    shell.env("LC_ALL", "C").args([
        "-c",
        "trap '' XFSZ; ulimit -f 4; exec \"$0\" layout a.xml",
        env!("CARGO_BIN_EXE_stepweave"),
    ]);
    let done = shell.current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(done.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&done.stderr).starts_with("error: cannot write a.xml: "));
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
    assert!(output.status == 2 && output.err.contains("OrderStateMachine.sln: is a directory"), "{}", output.err);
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
        let output = sandbox.run(&["test", &fixture(&format!("stored/{name}"))]);
        assert!(output.status == 0 && output.out.contains("1 passed"), "{name}: {}{}", output.out, output.err);
        let text = sandbox.copy(&format!("stored/{name}"), name).read(name);
        let moved =
            sandbox.write(name, &text.replace("640", "648")).json(&["diff", &fixture(&format!("stored/{name}")), name]);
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
        assert!(
            output.status == 2 && [name, "newer Stepweave", "format 9"].iter().all(|it| output.err.contains(it)),
            "{}",
            output.err
        );
        assert_eq!(sandbox.read(name), newer);
    }
}
