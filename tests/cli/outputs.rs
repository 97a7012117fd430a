//! An output replaces an earlier output of its kind, and nothing else without `--force`.

use super::*;

const FORMATS: [&str; 10] = ["xml", "saga", "csharp", "svg", "png", "pdf", "pdf-a4", "mermaid", "dot", "html"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (from, to) in [("leave-request.xml", "a.xml"), ("leave-request.scenarios.json", "a.scenarios.json")] {
        fs::copy(sample(from), sandbox.path(to)).unwrap();
    }
    sandbox.copy("traces/auto-chain.xml", "b.xml");
    sandbox
}

/// Each lacks the name of its output.
fn commands(input: &str) -> Vec<Vec<&str>> {
    let exports = FORMATS.map(|format| vec!["export", input, "--to", format, "-o"]);
    exports.into_iter().chain([vec!["fix", input, "-o"], vec!["layout", input, "-o"]]).collect()
}

/// Those that are not told by their content need extended attributes.
fn can_mark(sandbox: &Sandbox, command: &[&str]) -> bool {
    #[cfg(unix)]
    let has_attributes = xattr::set(sandbox.path("a.xml"), "user.probe", b"").is_ok();
    #[cfg(not(unix))]
    let has_attributes = fs::write(sandbox.path("a.xml:probe"), "").is_ok();
    has_attributes || (command[0] == "export" && command[3] != "saga")
}

#[test]
fn somebodys_work_is_replaced_only_by_force() {
    let sandbox = sandbox();
    let mut all = commands("a.xml");
    all.extend([vec!["scenarios", "a.xml", "-o"], vec!["test", "a.xml", "--junit"]]);
    for command in all {
        for work in ["traces/auto-chain.xml", "sagas/traces/Timer.cs", "stored/spec-2.saga.json"] {
            let before = sandbox.copy(work, "work.txt").read("work.txt");
            sandbox.run(&[&command[..], &["work.txt"]].concat()).assert_err(2, &["work.txt", "--force"]);
            assert_eq!(sandbox.read("work.txt"), before);
        }
        let before = fs::read(sandbox.path("work.txt")).unwrap();
        assert_eq!(sandbox.run(&[&command[..], &["work.txt", "--force"]].concat()).status, 0, "{command:?}");
        assert_ne!(fs::read(sandbox.path("work.txt")).unwrap(), before);
    }
}

#[test]
fn an_earlier_output_is_replaced_until_it_is_edited() {
    for (first, second) in commands("a.xml").into_iter().zip(commands("b.xml")) {
        let sandbox = sandbox();
        let status = |command: &[&str]| sandbox.run(&[command, &["out.txt"]].concat()).status;
        assert_eq!([status(&first), status(&first)], [0, 0], "{first:?}");
        assert_eq!(status(&second), if can_mark(&sandbox, &first) { 0 } else { 2 }, "{first:?}");
        let mut edited = fs::read(sandbox.path("out.txt")).unwrap();
        edited.insert(edited.len() / 2, b'x');
        fs::write(sandbox.path("out.txt"), &edited).unwrap();
        assert_eq!((status(&first), fs::read(sandbox.path("out.txt")).unwrap()), (2, edited), "{first:?}");
    }
}

#[test]
fn an_export_is_known_after_git_changed_its_line_ends_but_not_as_another_kind() {
    let sandbox = sandbox();
    let export = |input, format| sandbox.run(&["export", input, "--to", format, "-o", "out.txt"]).status;
    export("a.xml", "xml");
    let text = sandbox.read("out.txt").replace('\n', "\r\n");
    fs::remove_file(sandbox.path("out.txt")).unwrap();
    sandbox.write("out.txt", &text);
    assert_eq!([export("b.xml", "svg"), export("b.xml", "xml")], [2, 0]);

    // What standard output gave has no stamp, but nothing is lost with it.
    sandbox.write("out.txt", &sandbox.run(&["export", "a.xml", "--to", "svg"]).out);
    assert_eq!([export("b.xml", "svg"), export("a.xml", "svg")], [2, 0]);
}

#[test]
fn a_stamped_picture_is_still_a_picture_and_an_export_of_an_export_has_one_stamp() {
    let sandbox = sandbox();
    sandbox.run(&["export", "a.xml", "--to", "png", "-o", "a.png"]);
    assert!(tiny_skia::Pixmap::load_png(sandbox.path("a.png")).unwrap().width() > 100);
    sandbox.run(&["export", "a.xml", "--to", "xml", "-o", "once.xml"]);
    sandbox.run(&["export", "once.xml", "--to", "xml", "-o", "twice.xml"]);
    assert_eq!(sandbox.read("once.xml"), sandbox.read("twice.xml"));
}

#[test]
fn a_solution_leaves_its_folder_alone_if_one_file_was_edited() {
    let sandbox = Sandbox::new();
    let export = |name| sandbox.run(&["export", &sample(name), "--to", "csharp", "-o", "out/"]);
    export("order.saga.json");
    let (project, machine) =
        ("out/OrderStateMachine/OrderStateMachine.csproj", "out/OrderStateMachine/OrderStateMachine.cs");
    fs::remove_file(sandbox.path(machine)).unwrap();
    sandbox.write(project, &sandbox.read(project).replace("net8.0", "net9.0"));
    export("order.saga.json").assert_err(2, &[".csproj"]);
    assert!(!sandbox.path(machine).exists());
}

#[test]
fn saving_csharp_as_a_spec_names_what_it_drops_and_not_what_it_keeps() {
    let sandbox = Sandbox::new();
    let messages = "public record Opened(Guid CorrelationId /* of the door */);\n// Elsewhere\npublic class Other { }";
    let door = "using MassTransit;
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
}";
    sandbox.write("Messages.cs", messages).write("Door.cs", door);
    let commands: [&[&str]; 4] = [
        &["layout", "Door.cs", "-o", "a.saga.json"],
        &["fix", "Door.cs", "-o", "b.saga.json"],
        &["export", "Door.cs", "--to", "saga"],
        &["export", "Door.cs", "--to", "xml"],
    ];
    for command in commands {
        let told = sandbox.run(command).err;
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
    let sandbox = sandbox();
    let log = fs::File::options().append(true).open(sandbox.write("log", "earlier\n").path("log")).unwrap();
    let mut command = program();
    command.args(["test", "a.xml", "--junit", "/dev/stdout"]).current_dir(sandbox.path("")).stdout(log);
    assert!(command.status().unwrap().success());
    assert!(sandbox.read("log").starts_with("earlier\nok") && sandbox.read("log").ends_with("</testsuites>\n"));
}

#[test]
fn a_file_that_only_looks_like_an_output_is_replaced_only_by_force() {
    let sandbox = sandbox();
    let sarif = sandbox.run(&["check", "a.xml", "--format", "sarif"]).out;
    let (junit, scenarios) = (["test", "a.xml", "--junit"], ["scenarios", "a.xml", "-o"]);
    for (command, name, text) in [
        (junit, "suite.xml", r#"<testsuite name="hand"><test class="X"/></testsuite>"#),
        (junit, "suite.xml", r#"<testsuites><testsuite name="hand"><testcase name="x"/></testsuite></testsuites>"#),
        (scenarios, "x.json", &sarif),
        (scenarios, "x.json", r#"{"version": 3, "x": 1}"#),
    ] {
        let run = |flags: &[&str]| sandbox.run(&[&command[..], &[name], flags].concat());
        sandbox.write(name, text);
        run(&[]).assert_err(2, &["--force"]);
        assert_eq!(sandbox.read(name), text);
        run(&["--force"]).assert_err(0, &[]);
        assert_ne!(sandbox.read(name), text);
        run(&[]).assert_err(0, &[]);
    }
}

#[test]
fn a_spec_does_not_replace_what_layout_wrote() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run(&["layout", "a.xml", "-o", "L.xml"]).status, 0);
    let before = sandbox.read("L.xml");
    let output = sandbox.run(&["export", &sample("order.saga.json"), "--to", "saga", "-o", "L.xml"]);
    assert_eq!((output.status, sandbox.read("L.xml")), (2, before));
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
        let output =
            Sandbox::new().write("Door.cs", &code.replace('\n', line_end)).run(&["export", "Door.cs", "--to", "saga"]);
        assert!(output.err.contains("comments at lines 1, 3, 8, 12, 14 of Door.cs"), "{}", output.err);
    }
}
