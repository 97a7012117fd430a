use super::*;

#[test]
fn the_simulator_does_what_the_real_library_did() {
    let traces: Vec<_> = paths_in(&fixture("sagas/traces")).filter(|path| path.ends_with(".trace.json")).collect();
    assert!(traces.len() > 12);
    for trace in traces {
        let output = Sandbox::new().run(&["test", &trace.replace(".trace.json", ".cs"), &trace]);
        assert_eq!(output.status, 0, "{trace}\n{}{}", output.out, output.err);
    }
}

#[test]
fn the_samples_pass_their_scenarios() {
    for path in paths_in(&sample("")).filter(|path| !path.ends_with(".scenarios.json")) {
        let output = Sandbox::new().run(&["test", &path]);
        assert_eq!(output.status, 0, "{path}\n{}{}", output.out, output.err);
    }
}

#[test]
fn a_finding_in_csharp_points_at_its_line_and_its_run_ends_in_the_error() {
    let (sandbox, file) = (Sandbox::new(), fixture("sagas/faults/UnhandledEvent.cs"));
    let finding = sandbox.json(&["check", &file])["files"][0]["findings"][0].take();
    let text = fs::read_to_string(&file).unwrap();
    let line = text.lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap();
    let pointed = &line[finding["column"].as_u64().unwrap() as usize - 1..];
    assert_eq!(finding["rule"], "unhandled-event");
    assert!(["Publish", "Schedule"].iter().any(|it| pointed.starts_with(it)), "{line}");
    let played = sandbox.play(&file, finding["scenario"]["runs"][0]["events"].clone());
    assert_eq!(played.as_array().unwrap().last().unwrap()["after"]["exception"], "NotAcceptedStateMachineException");
}

#[test]
fn a_folder_stands_for_its_state_machines() {
    let report = Sandbox::new().json(&["check", &fixture("csharp/mooring")]);
    let [file] = &report["files"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(file["path"].as_str().unwrap().ends_with("MooringMachine.cs"));
}

#[test]
fn a_run_at_the_prompt_is_saved_and_passes() {
    let sandbox = Sandbox::new();
    fs::copy(sample("order.saga.json"), sandbox.path("a.saga.json")).unwrap();
    let typed =
        "OrderPlaced Amount=much\norderplaced amount=5\nduplicate OrderValidated\nOrderValidated\ndata\nsave Twice\n";
    let output = sandbox.run_with_input(&["simulate", "a.saga.json"], typed);
    output.assert_out(0, &["Amount must be a number", "Now in: Validated", "Amount = 5"]);
    assert!(sandbox.run(&["test", "a.saga.json"]).out.contains("ok      Twice"));
}

#[test]
fn generated_scenarios_take_every_handler() {
    let sandbox = Sandbox::new();
    sandbox.run(&["scenarios", &sample("trip.saga.json"), "-o", "s.json"]);
    let output = sandbox.run(&["test", &sample("trip.saga.json"), "s.json"]);
    assert!(output.status == 0 && !output.out.contains("not covered"), "{}", output.out);
}

#[test]
fn exporting_again_asks_before_it_replaces_edited_code() {
    let (sandbox, spec) = (Sandbox::new(), sample("order.saga.json"));
    let export = ["export", &spec, "--to", "csharp", "-o", "Order.cs"];
    assert_eq!([sandbox.run(&export).status, sandbox.run(&export).status], [0, 0]);
    let edited = sandbox.read("Order.cs") + "// mine\n";
    let refused = sandbox.write("Order.cs", &edited).run(&export);
    assert!(refused.status == 2 && refused.err.contains("--force") && sandbox.read("Order.cs") == edited);
    assert!(sandbox.run(&[&export[..], &["--force"]].concat()).status == 0 && sandbox.read("Order.cs") != edited);
}

#[test]
fn csharp_becomes_a_spec_and_a_workflow() {
    let (sandbox, code) = (Sandbox::new(), fixture("sagas/traces/Composite.cs"));
    sandbox.run(&["export", &code, "--to", "saga", "-o", "a.saga.json"]);
    assert_eq!(sandbox.run(&["diff", &code, "a.saga.json"]).out, "No change in meaning.\n");
    assert!(sandbox.run(&["export", "a.saga.json", "--to", "xml", "-o", "a.xml"]).err.contains("not carried over: "));
    assert_eq!(sandbox.run(&["check", "a.xml"]).status, 0);
}

#[test]
fn diff_names_the_state_and_the_event() {
    let (sandbox, old) = (Sandbox::new(), sample("order.saga.json"));
    let text = fs::read_to_string(&old).unwrap().replace(r#"["Paid", "Shipped"]"#, r#"["Paid"]"#);
    let changes: Value = sandbox.write("new.saga.json", &text).json(&["diff", &old, "new.saga.json"])["changes"].take();
    let element = json!({"kind": "state", "name": "Shipped"});
    let change =
        json!({"change": "changed", "element": element, "field": "on OrderPaid", "old": "ignore", "new": null});
    assert_eq!(changes, json!([change]));
}

#[test]
fn a_misspelt_field_is_found_before_the_compiler_finds_it() {
    let spec = fs::read_to_string(sample("order.saga.json")).unwrap();
    let mut spec: Value = serde_json::from_str(&spec).unwrap();
    let publish = json!({"publish": {"message": "OrderPlaced", "values": {"Nope": "saga.Missing"}}});
    let when =
        json!({"event": "OrderPlaced", "during": ["Initial"], "filter": "message.Totl > 0", "activities": [publish]});
    spec["behaviour"].as_array_mut().unwrap().push(json!({"when": when}));
    let said = Sandbox::new().write("a.saga.json", &spec.to_string()).run(&["check", "a.saga.json"]).out;
    assert!(["Totl", "Missing", "Nope"].iter().all(|name| said.contains(&format!("has no field “{name}”"))), "{said}");
}

#[test]
fn a_graph_has_an_edge_for_a_handler_that_stays_and_a_workflow_says_where_it_never_completes() {
    let export = |format| Sandbox::new().run(&["export", &sample("order.saga.json"), "--to", format]);
    let is_loop = |line: &str| line.split_whitespace().next() == line.split(' ').next_back();
    assert!(export("mermaid").out.lines().any(|line| line.contains("OrderPaid") && is_loop(line)));
    assert!(export("xml").err.contains("“Cancelled” goes on taking events"));
}

#[test]
fn a_newer_file_is_not_replaced_by_an_export() {
    let sandbox = Sandbox::new();
    sandbox.write("a.saga.json", r#"{"version": 2, "name": "A"}"#).write("b.saga.json", r#"{"version": 9}"#);
    sandbox.run(&["export", "a.saga.json", "--to", "saga", "-o", "b.saga.json"]).assert_err(2, &["newer Stepweave"]);
    assert!(sandbox.run(&["layout", "a.saga.json", "-o", "b.saga.json"]).err.contains("newer Stepweave"));
}
