use super::*;

#[test]
fn the_simulator_does_what_the_real_engine_did() {
    let traces: Vec<_> = paths_in(&fixture("traces")).filter(|path| path.ends_with(".trace.json")).collect();
    assert!(traces.len() > 25);
    for trace in traces {
        let (sandbox, workflow) = (Sandbox::new(), trace.replace(".trace.json", ".xml"));
        let mut recorded: Value = serde_json::from_str(&fs::read_to_string(&trace).unwrap()).unwrap();
        let actions = sandbox.json(&["info", &workflow])["actions"].take();
        // The walks also tried ids that no action has, which `test` takes for stale scenarios.
        let is_known = |event: &Value| actions.as_array().unwrap().iter().any(|action| action["id"] == event["action"]);
        for run in recorded["runs"].as_array_mut().unwrap() {
            run["events"].as_array_mut().unwrap().retain(|event| event["refused"] != true || is_known(event));
        }
        let output = sandbox.write("s.json", &recorded.to_string()).run(&["test", &workflow, "s.json"]);
        assert_eq!(output.status, 0, "{trace}\n{}{}", output.out, output.err);
    }
}

#[test]
fn where_the_engine_would_fail_the_case_stays_as_it_was() {
    let played = Sandbox::new()
        .play(&fixture("faults/auto-loop.xml"), json!([{"action": 1}, {"action": 11}, {"action": 22}, {"action": 21}]));
    assert!(played[2]["error"].as_str().unwrap().contains("never end"));
    assert_eq!(played[3]["after"]["history"][1]["action"], 21);
}

#[test]
fn an_application_class_is_never_guessed() {
    let file = sample("insurance-claim.xml");
    let submit = |answers| json!({"action": 11, "caller": "a", "inputs": {"amount": 5}, "answers": answers});
    let played = Sandbox::new().play(&file, json!([{"action": 1, "caller": "a"}, submit(json!({})), submit(json!({"com.example.claims.FraudSuspected": true}))]));
    assert!(played[1]["error"].as_str().unwrap().contains("FraudSuspected"));
    assert_eq!(played[2]["after"]["current"][0]["step"], 4);
}

#[test]
fn check_points_at_the_line_and_column() {
    let sandbox = Sandbox::new();
    sandbox.copy("faults/unknown-target.xml", "a.xml").write("pom.xml", "<project/>");
    let report = sandbox.json(&["check", "."]);
    let finding = &report["files"][0]["findings"][0];
    let line = sandbox.read("a.xml").lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap().to_owned();
    assert!(line[finding["column"].as_u64().unwrap() as usize - 1..].starts_with("<unconditional-result"));
    assert!(line.contains("step=\"7\""));
    assert_eq!(finding["element"], json!({"kind": "action", "id": 22}));
    assert_eq!(report["files"].as_array().unwrap().len(), 1);
    assert!(sandbox.run(&["check", "a.xml"]).out.starts_with("error[unknown-target]: "));
}

#[test]
fn exit_statuses_follow_the_manual() {
    let sandbox = Sandbox::new();
    sandbox.copy("faults/unknown-target.xml", "error.xml").copy("faults/unreachable-step.xml", "warning.xml");
    sandbox.write("cut.xml", "<workflow>");
    let cases: [(&[&str], i32); 9] = [
        (&["check", "warning.xml"], 0),
        (&["check", "warning.xml", "--deny-warnings"], 1),
        (&["check", "error.xml"], 1),
        (&["check", "error.xml", "cut.xml"], 2),
        (&["export", "error.xml", "--to", "xml"], 0),
        (&["export", "error.xml", "--to", "xml", "-o", "error.xml"], 2),
        (&["diff", "error.xml", "warning.xml"], 1),
        (&["explain", "deadlocks"], 2),
        (&["test", "warning.xml"], 2),
    ];
    for (args, status) in cases {
        assert_eq!(sandbox.run(args).status, status, "{args:?}");
    }
}

#[test]
fn a_listing_is_fixed_and_exported_both_ways() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.copy("spellings/listing.xml", "a.xml").run(&["fix", "a.xml"]).status, 0);
    assert!(sandbox.run(&["export", "a.xml", "--to", "xml"]).out.contains("workflow_2_8.dtd"));
    let saga: Value = serde_json::from_str(&sandbox.run(&["export", "a.xml", "--to", "saga"]).out).unwrap();
    assert_eq!(saga["states"], json!([{"name": "Pack"}, {"name": "Sent"}]));
    assert_eq!(saga["behaviour"][1]["when"]["activities"], json!([{"transition": "Sent"}]));
}

#[test]
fn diff_tells_meaning_from_spelling_and_moves() {
    let sandbox = Sandbox::new();
    let text = sandbox.copy("traces/split-join-article.xml", "old.xml").read("old.xml");
    sandbox.write("new.xml", &text.replace("  ", "\t").replace("( jn", "(jn")).run(&["layout", "new.xml"]);
    let moved = sandbox.run(&["diff", "old.xml", "new.xml"]);
    assert!(moved.status == 0 && moved.out.starts_with("No change in meaning.\n\nOnly moved: "), "{}", moved.out);
    sandbox.write("new.xml", &text.replace("Ready5", "Open"));
    let changed = sandbox.run(&["diff", "old.xml", "new.xml"]);
    assert_eq!(changed.out, "~ split 100 “Countersign”: branch 1, status was “Ready5”, is “Open”\n");
}

#[test]
fn diff_names_a_target_and_gives_programs_its_id_too() {
    let (sandbox, old) = (Sandbox::new(), sample("purchase.xml"));
    sandbox.write("new.xml", &fs::read_to_string(&old).unwrap().replacen(r#"step="1""#, r#"step="3""#, 1));
    let line = "~ action 1 “Start”: result, target was “Request (step 1)”, is “Manager review (step 3)”\n";
    assert_eq!(sandbox.run(&["diff", &old, "new.xml"]).out, line);
    let change = sandbox.json(&["diff", &old, "new.xml"])["changes"][0].take();
    assert_eq!([&change["old"], &change["new"], &change["new_name"]], ["step 1", "step 3", "Manager review (step 3)"]);
}

#[test]
fn export_and_layout_show_the_detail_unless_asked_for_the_overview() {
    let sandbox = Sandbox::new();
    let before = fs::read_to_string(sample("purchase.xml")).unwrap();
    let run = |args: &[&str]| sandbox.write("a.xml", &before).run(args).out;
    for command in [
        &["export", "a.xml", "--to", "svg"][..],
        &["export", "a.xml", "--to", "mermaid"],
        &["export", "a.xml", "--to", "dot"],
        &["layout", "a.xml", "--format", "json"],
    ] {
        let [detail, overview] = ["detail", "overview"].map(|view| run(&[command, &["--view", view]].concat()));
        assert_eq!(run(command), detail);
        assert!(overview.contains("Amount over 5,000") && !detail.contains("Amount over 5,000"), "{command:?}");
    }
    sandbox.run(&["layout", "a.xml", "--view", "overview"]).assert_err(2, &["never stored"]);
    assert_eq!(sandbox.read("a.xml"), before);
}

#[test]
fn an_export_marks_the_changes_since_a_version_of_the_same_kind_and_never_replaces_it() {
    let sandbox = Sandbox::new();
    let text = sandbox.copy("traces/split-join-article.xml", "old.xml").read("old.xml");
    sandbox.write("new.xml", &text.replace("Ready5", "Open"));
    let export = |args: &[&str]| sandbox.run(&[&["export", "new.xml", "--compare-with"], args].concat());
    export(&["old.xml", "--to", "html"]).assert_out(0, &["Changes since old.xml", "<td>Ready5</td><td>Open</td>"]);
    export(&["old.xml", "--to", "xml"]).assert_err(2, &["--compare-with"]);
    export(&[&sample("order.saga.json"), "--to", "svg"]).assert_err(2, &["the other a saga"]);
    export(&["old.xml", "--to", "svg", "-o", "old.xml", "--force"]).assert_err(2, &["is the input"]);
}

#[test]
fn a_run_at_the_prompt_becomes_a_test_that_fails_when_the_design_changes() {
    let sandbox = Sandbox::new();
    sandbox.copy("traces/split-join-article.xml", "a.xml");
    let typed = "as bob\n1\nstep1_action\n21\n311\nback\nnonsense\nsave <both>\n";
    let output = sandbox.run_with_input(&["simulate", "a.xml"], typed);
    output.assert_out(0, &["Now in: Split_Step (Ready5), Split_Step (Ready6)", "There is no action “nonsense”"]);
    sandbox.run(&["test", "a.xml"]).assert_out(0, &["1 passed, 0 failed\nCovered 4 of 6 steps"]);
    sandbox.write("a.xml", &sandbox.read("a.xml").replace("Ready5", "Open"));
    let failed = sandbox.run(&["test", "a.xml", "--junit", "out.xml"]);
    failed.assert_out(1, &["event 3, “", "the status of “Split_Step” is “Open”, not “Ready5” (after.current)"]);
    assert!(sandbox.read("out.xml").contains("name=\"&lt;both&gt;\"><failure message="));
}

#[test]
fn a_misspelt_scenario_key_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("s.json", "{\"runs\": [{\"events\": [\n{\"action\": 1, \"input\": {}}]}]}");
    let output = sandbox.run(&["simulate", &fixture("traces/auto-chain.xml"), "--scenario", "s.json"]);
    assert_eq!(output.status, 2);
    assert_eq!(output.err, "error: s.json, line 2, column 15: there is no key “input” here; did you mean “inputs”?\n");
}

#[test]
fn a_findings_scenario_shows_the_fault_and_pipelines_get_it_too() {
    let (sandbox, file) = (Sandbox::new(), fixture("faults/deadlock-no-owner.xml"));
    let report = sandbox.json(&["check", &file])["files"][0].take();
    assert_eq!(report["exploration"]["complete"], true);
    let played = sandbox.play(&file, report["findings"][0]["scenario"]["runs"][0]["events"].clone());
    assert_eq!((&played[2]["after"]["finished"], &played[2]["after"]["available"]), (&json!(false), &json!([])));

    sandbox.copy("faults/deadlock-no-owner.xml", "用印, 1.xml");
    let github = sandbox.run(&["check", ".", "--format", "github"]).out;
    assert!(github.starts_with("::error file=用印%2C 1.xml,line=") && github.contains("%0AThe run: "), "{github}");
    let sarif: Value = serde_json::from_str(&sandbox.run(&["check", ".", "--format", "sarif"]).out).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "deadlock");
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "%E7%94%A8%E5%8D%B0%2C%201.xml");
}

#[test]
fn generated_scenarios_are_what_test_looks_for() {
    let sandbox = Sandbox::new();
    sandbox.copy("faults/sound-amount-thresholds.xml", "a.xml").run(&["scenarios", "a.xml", "-o", "a.scenarios.json"]);
    let output = sandbox.run(&["test", "a.xml"]);
    assert!(output.status == 0 && !output.out.contains("not covered"), "{}", output.out);
    assert_eq!(sandbox.run(&["test", "a.xml", "--junit", "a.scenarios.json"]).status, 2);
}

#[test]
fn triggers_and_permissions_do_not_move_the_case() {
    let set = r#"<function type="beanshell"><arg name="script">propertySet.setBoolean("late", true);</arg></function>"#;
    let test = r#"<condition type="beanshell"><arg name="script">propertySet.getBoolean("late")</arg></condition>"#;
    let permission =
        format!(r#"<permission name="chase"><restrict-to><conditions>{test}</conditions></restrict-to></permission>"#);
    let sandbox = Sandbox::new();
    let text = sandbox.copy("traces/split-join-article.xml", "a.xml").read("a.xml");
    let text = text.replace("<initial-actions>", &format!(r#"<trigger-functions><trigger-function id="5">{set}</trigger-function></trigger-functions><initial-actions>"#));
    let permissions = format!("<external-permissions>{permission}</external-permissions><actions>");
    sandbox.write("a.xml", &text.replacen("<actions>", &permissions, 1));
    let played = sandbox.play("a.xml", json!([{"action": 1}, {"trigger": 5}]));
    assert_eq!([0, 1].map(|index| &played[index]["after"]["permissions"]), [&json!([]), &json!(["chase"])]);
    assert_eq!(played[0]["after"]["current"], played[1]["after"]["current"]);
}
