//! An output replaces an earlier output of its kind, and nothing else without `--force`.

use std::fs;

use crate::{Desk, sample};

const FORMATS: [&str; 10] = ["xml", "saga", "csharp", "svg", "png", "pdf", "pdf-a4", "mermaid", "dot", "html"];

fn desk() -> Desk {
    let desk = Desk::new();
    for (from, to) in [("leave-request.xml", "a.xml"), ("leave-request.scenarios.json", "a.scenarios.json")] {
        fs::copy(sample(from), desk.path(to)).unwrap();
    }
    desk.copy("traces/auto-chain.xml", "b.xml");
    desk
}

/// Each lacks the name of its output.
fn commands(input: &str) -> Vec<Vec<&str>> {
    let exports = FORMATS.map(|format| vec!["export", input, "--to", format, "-o"]);
    exports.into_iter().chain([vec!["fix", input, "-o"], vec!["layout", input, "-o"]]).collect()
}

/// Those that are not told by their content need extended attributes.
fn can_mark(desk: &Desk, command: &[&str]) -> bool {
    #[cfg(unix)]
    let has_attributes = xattr::set(desk.path("a.xml"), "user.probe", b"").is_ok();
    #[cfg(not(unix))]
    let has_attributes = fs::write(desk.path("a.xml:probe"), "").is_ok();
    has_attributes || (command[0] == "export" && command[3] != "saga")
}

#[test]
fn somebodys_work_is_replaced_only_by_force() {
    let desk = desk();
    let mut all = commands("a.xml");
    all.extend([vec!["scenarios", "a.xml", "-o"], vec!["test", "a.xml", "--junit"]]);
    for command in all {
        for work in ["traces/auto-chain.xml", "sagas/traces/Timer.cs", "stored/spec-2.saga.json"] {
            let before = desk.copy(work, "work.txt").read("work.txt");
            let ran = desk.run(&[&command[..], &["work.txt"]].concat());
            assert!(
                ran.status == 2 && ran.err.contains("work.txt") && ran.err.contains("--force"),
                "{command:?} {}",
                ran.err
            );
            assert_eq!(desk.read("work.txt"), before);
        }
        let before = fs::read(desk.path("work.txt")).unwrap();
        assert_eq!(desk.run(&[&command[..], &["work.txt", "--force"]].concat()).status, 0, "{command:?}");
        assert_ne!(fs::read(desk.path("work.txt")).unwrap(), before);
    }
}

#[test]
fn an_earlier_output_is_replaced_until_it_is_edited() {
    for (first, second) in commands("a.xml").into_iter().zip(commands("b.xml")) {
        let desk = desk();
        let status = |command: &[&str]| desk.run(&[command, &["out.txt"]].concat()).status;
        assert_eq!([status(&first), status(&first)], [0, 0], "{first:?}");
        assert_eq!(status(&second), if can_mark(&desk, &first) { 0 } else { 2 }, "{first:?}");
        let mut edited = fs::read(desk.path("out.txt")).unwrap();
        edited.insert(edited.len() / 2, b'x');
        fs::write(desk.path("out.txt"), &edited).unwrap();
        assert_eq!((status(&first), fs::read(desk.path("out.txt")).unwrap()), (2, edited), "{first:?}");
    }
}

#[test]
fn an_export_is_known_after_git_changed_its_line_ends_but_not_as_another_kind() {
    let desk = desk();
    let export = |input, format| desk.run(&["export", input, "--to", format, "-o", "out.txt"]).status;
    export("a.xml", "xml");
    let text = desk.read("out.txt").replace('\n', "\r\n");
    fs::remove_file(desk.path("out.txt")).unwrap();
    desk.put("out.txt", &text);
    assert_eq!([export("b.xml", "svg"), export("b.xml", "xml")], [2, 0]);

    // What standard output gave has no stamp, but nothing is lost with it.
    desk.put("out.txt", &desk.run(&["export", "a.xml", "--to", "svg"]).out);
    assert_eq!([export("b.xml", "svg"), export("a.xml", "svg")], [2, 0]);
}

#[test]
fn a_stamped_picture_is_still_a_picture_and_an_export_of_an_export_has_one_stamp() {
    let desk = desk();
    desk.run(&["export", "a.xml", "--to", "png", "-o", "a.png"]);
    assert!(tiny_skia::Pixmap::load_png(desk.path("a.png")).unwrap().width() > 100);
    desk.run(&["export", "a.xml", "--to", "xml", "-o", "once.xml"]);
    desk.run(&["export", "once.xml", "--to", "xml", "-o", "twice.xml"]);
    assert_eq!(desk.read("once.xml"), desk.read("twice.xml"));
}

#[test]
fn a_solution_leaves_its_folder_alone_if_one_file_was_edited() {
    let desk = Desk::new();
    let export = |name| desk.run(&["export", &sample(name), "--to", "csharp", "-o", "out/"]);
    export("order.saga.json");
    let (project, machine) =
        ("out/OrderStateMachine/OrderStateMachine.csproj", "out/OrderStateMachine/OrderStateMachine.cs");
    fs::remove_file(desk.path(machine)).unwrap();
    desk.put(project, &desk.read(project).replace("net8.0", "net9.0"));
    let ran = export("order.saga.json");
    assert!(ran.status == 2 && ran.err.contains(".csproj") && !desk.path(machine).exists(), "{}", ran.err);
}

#[test]
fn saving_csharp_as_a_spec_names_what_it_drops_and_not_what_it_keeps() {
    let desk = Desk::new();
    desk.put(
        "Messages.cs",
        "public record Opened(Guid CorrelationId /* of the door */);\n// Elsewhere\npublic class Other { }",
    );
    desk.put(
        "Door.cs",
        "using MassTransit;
public class Door : SagaStateMachineInstance { public Guid CorrelationId { get; set; } public string Now { get; set; } }
public class DoorMachine : MassTransitStateMachine<Door> {
    /// <summary>Anybody can pass.</summary>
    public State Open { get; private set; } // Open
    public Event<Opened> Opened { get; private set; }
    public DoorMachine() {
        InstanceState(x => x.Now);
        // Two lines
        // of reasons.
        Initially(When(Opened).Then(_ => { /* kept */ }).TransitionTo(Open));
#if AUDIT
        During(Open, Ignore(Opened));
#endif
    }
    string Address() => \"http://door\"; /* between members */
    void Help() { /* inside carried code */ }
}",
    );
    let commands: [&[&str]; 4] = [
        &["layout", "Door.cs", "-o", "a.saga.json"],
        &["fix", "Door.cs", "-o", "b.saga.json"],
        &["export", "Door.cs", "--to", "saga"],
        &["export", "Door.cs", "--to", "xml"],
    ];
    for command in commands {
        let told = desk.run(command).err;
        let wanted = [
            "#if AUDIT at line 12 of Door.cs",
            "comments at lines 5, 9–10, 16 of Door.cs",
            "comment at line 1 of Messages.cs",
        ];
        assert!(wanted.iter().all(|it| told.contains(it)), "{command:?}: {told}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_to_standard_output_is_added_to_the_log_that_it_is_redirected_to() {
    let desk = desk();
    let log = fs::File::options().append(true).open(desk.put("log", "earlier\n").path("log")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_stepweave"));
    command.args(["test", "a.xml", "--junit", "/dev/stdout"]).current_dir(desk.path("")).stdout(log);
    assert!(command.status().unwrap().success());
    assert!(desk.read("log").starts_with("earlier\nok") && desk.read("log").ends_with("</testsuites>\n"));
}

#[test]
fn a_file_that_only_looks_like_an_output_is_replaced_only_by_force() {
    let desk = desk();
    let sarif = desk.run(&["check", "a.xml", "--format", "sarif"]).out;
    let (junit, scenarios) = (["test", "a.xml", "--junit"], ["scenarios", "a.xml", "-o"]);
    for (command, name, text) in [
        (junit, "suite.xml", r#"<testsuite name="hand"><test class="X"/></testsuite>"#),
        (junit, "suite.xml", r#"<testsuites><testsuite name="hand"><testcase name="x"/></testsuite></testsuites>"#),
        (scenarios, "x.json", &sarif),
        (scenarios, "x.json", r#"{"version": 3, "x": 1}"#),
    ] {
        let ran = desk.put(name, text).run(&[&command[..], &[name]].concat());
        assert!(ran.status == 2 && ran.err.contains("--force") && desk.read(name) == text, "{text}: {}", ran.err);
        let ran = desk.run(&[&command[..], &[name, "--force"]].concat());
        assert!(ran.status == 0 && desk.read(name) != text, "{text}: {}", ran.err);
        assert_eq!(desk.run(&[&command[..], &[name]].concat()).status, 0, "{text}");
    }
}

#[test]
fn a_spec_does_not_replace_what_layout_wrote() {
    let desk = desk();
    assert_eq!(desk.run(&["layout", "a.xml", "-o", "L.xml"]).status, 0);
    let before = desk.read("L.xml");
    let ran = desk.run(&["export", &sample("order.saga.json"), "--to", "saga", "-o", "L.xml"]);
    assert_eq!((ran.status, desk.read("L.xml")), (2, before));
}

#[test]
fn a_documentation_comment_is_named_unless_it_becomes_a_description() {
    let code = "/// <summary>A door</summary>
public class Door : SagaStateMachineInstance { public Guid CorrelationId { get; set; } public string Now { get; set; } }
/// <summary>Opened</summary>
public record Opened(Guid CorrelationId);
/// <summary>
/// A door
/// </summary>
/// <remarks>More</remarks>
public class DoorMachine : MassTransitStateMachine<Door> {
    /// <summary>Open</summary>
    public State Open { get; private set; }
    /** <summary>Open</summary> */
    public Event<Opened> Opened { get; private set; }
    /// <summary>Open</summary>
    public DoorMachine() { InstanceState(x => x.Now); Initially(When(Opened).TransitionTo(Open)); }
}";
    for line_end in ["\n", "\r\n"] {
        let ran = Desk::new().put("Door.cs", &code.replace('\n', line_end)).run(&["export", "Door.cs", "--to", "saga"]);
        assert!(ran.err.contains("comments at lines 1, 3, 8, 12, 14 of Door.cs"), "{}", ran.err);
    }
}
