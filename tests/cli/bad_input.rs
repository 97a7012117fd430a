//! Input that is wrong, very large, or made to look like markup.

use super::*;

/// Steps in a row.
fn chain(steps: usize) -> String {
    let action = |id: usize| {
        let result = format!("<unconditional-result old-status='F' status='Q' step='{id}'/>");
        format!("<action id='{id}' name='On'><results>{result}</results></action>")
    };
    let step = |id: usize| format!("<step id='{id}' name='S{id}'><actions>{}</actions></step>\n", action(id + 1));
    let (start, all) = (action(1), (1..steps).map(step).collect::<String>());
    let end = format!("<step id='{steps}' name='End'/>");
    format!("<workflow><initial-actions>{start}</initial-actions><steps>{all}{end}</steps></workflow>")
}

#[test]
fn a_refusal_is_short_and_names_the_file_the_line_and_the_cause() {
    let spec = |rest: &str| format!("{{\"version\": 2, \"name\": \"A\",\n{rest}}}");
    let states = vec!["{\"name\": \"S\"}"; 5_001].join(",");
    let list = |key: &str, item: fn(usize) -> String| {
        spec(&format!("\"{key}\": [{}]", (0..40).map(item).collect::<Vec<_>>().join(",")))
    };
    let attributes: String = (0..200).map(|at| format!(" a{at}=''")).collect();
    let machine = format!("class M : MassTransitStateMachine<S> {{\nM() {{ Initially({}); }} }}", "(".repeat(5_000));
    let parents = list("states", |at| format!(r#"{{"name": "{at}", "parent": "{}"}}"#, at + 1));
    let bases = list("messages", |at| format!(r#"{{"name": "{at}", "kind": "event", "bases": ["{}"]}}"#, at + 1));
    for (name, text, cause) in [
        ("deep.xml", format!("<workflow>\n{}", "<conditions>".repeat(5_000)), "nest more than 100"),
        ("deep.saga.json", spec(&format!("\"states\": {}", "[".repeat(5_000))), "nested"),
        ("wide.saga.json", spec(&format!("\"states\": [{states}]")), "more than 5000 states"),
        ("wide.xml", format!("<workflow>\n<steps{attributes}/></workflow>"), "more than 100 attributes"),
        ("parents.saga.json", parents, "30 levels"),
        ("bases.saga.json", bases, "30 base types"),
        ("key.saga.json", spec("\"sates\": []"), "did you mean “states”"),
        ("type.saga.json", spec("\"states\": {}"), "expected a list"),
        ("comma.saga.json", spec("\"states\": [],"), "trailing comma"),
        ("comment.saga.json", spec("// none yet\n\"states\": []"), "comments"),
        ("Deep.cs", machine, "nested"),
    ] {
        let output = Sandbox::new().write(name, &text).run(&["check", name]);
        assert!(output.status == 2 && output.err.starts_with(&format!("error: {name}, line 2, ")), "{}", output.err);
        assert!(output.err.contains(cause) && output.err.len() < 300, "{}", output.err);
    }
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("huge.xml")).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(sandbox.run(&["info", "huge.xml"]).err, "error: cannot read huge.xml: it is larger than 256 MB\n");
}

#[test]
fn fifty_thousand_steps_open() {
    let output = Sandbox::new().write("a.xml", &chain(50_000)).run(&["info", "a.xml"]);
    assert!(output.out.starts_with("A workflow of 50000 steps"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", &chain(3_000));
    for args in [&["info", "a.xml"][..], &["export", "a.xml", "--to", "xml"], &["completions", "bash"], &["--help"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = Output::of(program().args(args).current_dir(sandbox.path("")).stdout(writer).output().unwrap());
        assert_eq!((done.status, done.err.as_str()), (0, ""), "{args:?}");
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    let text = fs::read_to_string(sample("order-mistaken.saga.json")).unwrap();
    sandbox.write("a.saga.json", &text.replace("Validated", "Valid\\u001b[2J\\u009b\\u0007\\r"));
    let runs =
        r#"{"runs": [{"name": "\u001b[2J\uffff", "events": [{"event": "OrderPlaced", "after": {"state": ""}}]}]}"#;
    sandbox.write("s.json", runs);
    let old = sample("order.saga.json");
    let commands: [&[&str]; 7] = [
        &["info"],
        &["info", "--format", "json"],
        &["check"],
        &["check", "--format", "github"],
        &["diff", &old],
        &["simulate", "--scenario", "s.json"],
        &["export", "--to", "csharp"],
    ];
    let is_plain = |text: &str| !text.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter));
    for args in commands {
        let output = sandbox.run(&[args, &["a.saga.json"]].concat());
        assert!(output.out.contains("Valid") && is_plain(&output.err), "{args:?}: {:?}", output.err);
        assert!(is_plain(&output.out), "{args:?}: {:?}", output.out);
    }
    let tested = sandbox.run(&["test", "a.saga.json", "s.json", "--junit", "out.xml"]).out + &sandbox.read("out.xml");
    assert!(tested.contains("<failure") && is_plain(&tested) && !sandbox.read("out.xml").contains('\u{ffff}'));
}

#[test]
fn files_open_as_windows_programs_save_them() {
    let sandbox = Sandbox::new();
    for (path, name) in [(sample("order.saga.json"), "A.SAGA.JSON"), (fixture("sagas/traces/Timer.cs"), "A.CS")] {
        let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
        for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            fs::write(sandbox.path(name), bytes).unwrap();
            assert_eq!(sandbox.run(&["diff", &path, name]).out, "No change in meaning.\n", "{name}");
        }
    }
}

#[test]
fn work_that_would_double_and_double_is_cut_short() {
    let states: Vec<_> = (0..30).map(|at| json!({"name": format!("S{at}")})).collect();
    let onward: Vec<_> =
        states.iter().map(|it| json!({"if": {"condition": "F()", "then": [{"transition": it["name"]}]}})).collect();
    let filter = format!("{}saga.X{}", "(".repeat(40), " is 1 or 2 or 3)".repeat(40));
    let spec = json!({
        "version": 2,
        "name": "A",
        "states": states,
        "events": [{"name": "E", "message": format!("{}E{}", "Fault<".repeat(100_000), ">".repeat(100_000))}],
        "behaviour": [
            {"when": {"event": "E", "during": ["Initial"], "filter": filter, "activities": [{"transition": "S0"}]}},
            {"hook": {"on": "enter", "state": "*", "activities": onward}},
        ],
    });
    Sandbox::new().write("a.saga.json", &spec.to_string()).run(&["info", "a.saga.json"]).assert_out(0, &["E → S29"]);
}
