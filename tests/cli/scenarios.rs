//! `test` fails whenever a run could not have shown a difference.

use super::*;

/// Action 11 needs an answer, 12 a large amount, and 13 goes round.
const WORKFLOW: &str = r#"<workflow>
<initial-actions><action id="1" name="Start"><results><unconditional-result old-status="Done" status="Open" step="1"/></results></action></initial-actions>
<steps><step id="1" name="Draft"><actions>
<action id="11" name="Ask"><restrict-to><conditions><condition type="beanshell"><arg name="script">com.example.Rules.allow()</arg></condition></conditions></restrict-to>
<results><unconditional-result old-status="Done" status="Open" step="2"/></results></action>
<action id="12" name="Large"><restrict-to><conditions><condition type="beanshell"><arg name="script">transientVars.get("amount") != null</arg></condition></conditions></restrict-to>
<results><unconditional-result old-status="Done" status="Open" step="2"/></results></action>
<action id="13" name="Again"><results><unconditional-result old-status="Done" status="Open" step="1"/></results></action>
</actions></step><step id="2" name="Filed"/></steps></workflow>"#;

fn tested(file: &str, scenarios: &Value) -> Output {
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", WORKFLOW).write("s.json", &serde_json::to_string_pretty(scenarios).unwrap());
    sandbox.run(&["test", file, "s.json"])
}

fn after_start(event: Value) -> Value {
    json!({"runs": [{"events": [{"action": 1}, event]}]})
}

#[test]
fn an_unknown_key_is_an_error_that_names_its_place_and_the_right_key() {
    let with_after = |after| after_start(json!({"action": 13, "after": after}));
    for (scenarios, line, hint) in [
        (json!({"run": [], "version": 1}), 2, "did you mean “runs”"),
        (json!({"after": {}, "runs": []}), 2, "belongs on an event"),
        (json!({"owner team": "x", "runs": []}), 2, "only version, runs"),
        (json!({"runs": [{"event": []}]}), 4, "did you mean “events”"),
        (json!({"runs": [{"after": {"finished": true}, "events": []}]}), 4, "belongs on an event"),
        (after_start(json!({"refuse": true, "action": 13})), 9, "did you mean “refused”"),
        (after_start(json!({"finished": true, "action": 13})), 9, "belongs inside the “after”"),
        (with_after(json!({"curent": []})), 11, "did you mean “current”"),
        (with_after(json!({"refused": true})), 11, "belongs on an event"),
        (with_after(json!({"status": "Open"})), 11, "in an item of “current”"),
        (with_after(json!({"current": [{"Status": []}]})), 13, "did you mean “status”"),
    ] {
        tested("a.xml", &scenarios).assert_err(2, &[&format!("s.json, line {line},"), hint]);
    }
    let of_saga = json!({"runs": [{"events": [{"event": "OrderPaid", "after": {"publised": []}}]}]});
    assert!(tested(&sample("order.saga.json"), &of_saga).err.contains("did you mean “published”"));
}

#[test]
fn a_run_that_checks_nothing_fails() {
    for (event, failure) in [
        (json!({"action": 99, "refused": true}), "has no action 99"),
        (json!({"trigger": 5, "refused": true}), "has no trigger function 5"),
        (json!({"action": 11, "error": "anything"}), "com.example.Rules.allow()"),
        (json!({"action": 12, "refused": true, "after": {"finished": true}}), "after.finished"),
        (json!({"action": 13, "reason": "not allowed"}), "expected to be refused"),
        (json!({"action": 12, "inputs": {"amuont": 1}, "refused": true}), "did you mean “amount”"),
        (json!({"action": 13, "inputs": {"after": {"finished": true}}}), "“after” does nothing here"),
        (json!({"action": 13, "inputs": {"refused": true}}), "“refused” does nothing here"),
        (json!({"action": 13, "inputs": {"caller": "bob"}}), "“caller” does nothing here"),
        (json!({"action": 13, "answers": {"refused": true}}), "“refused” does nothing here"),
        (json!({"action": 13, "sets": {"after": {}}}), "“after” does nothing here"),
        (json!({"action": 13, "inputs": {"a": {"Lnog": 5}}}), "the key “Long”"),
        (json!({"action": 13, "inputs": {"a": {"Long": "5"}}}), "the key “Long”"),
        (json!({"action": 13, "answers": {"com.example.Rules.alow()": true}}), "did you mean"),
    ] {
        tested("a.xml", &after_start(event)).assert_out(1, &[failure]);
    }
    let sound =
        json!({"action": 12, "inputs": {"note": 1}, "refused": true, "after": {"finished": false}, "comment": 1});
    assert_eq!(tested("a.xml", &after_start(sound)).status, 0);

    for (event, failure) in [
        (json!({"event": "OrderPaid", "answers": {"refused": true}}), "“refused” does nothing here"),
        (json!({"event": "OrderLost", "error": "anything"}), "OrderLost"),
        (json!({"event": "OrderPaid", "message": {"OrderIt": "1"}}), "did you mean “OrderId”"),
    ] {
        tested(&sample("order.saga.json"), &json!({"runs": [{"events": [event]}]})).assert_out(1, &[failure]);
    }
}

#[test]
fn keys_that_an_earlier_release_kept_still_open_and_are_kept() {
    let sandbox = Sandbox::new();
    let file = json!({"team": "HR", "runs": [{"ticket": 7, "events": [{"action": 1, "after": {"curent": []}}]}]});
    sandbox.write("a.xml", WORKFLOW).write("s.json", &file.to_string());
    assert_eq!(sandbox.json(&["simulate", "a.xml", "--scenario", "s.json"])["runs"][0]["ticket"], 7);
    assert_eq!(sandbox.run(&["scenarios", "a.xml", "-o", "s.json"]).status, 0);
    assert!(["team", "ticket", "curent", "generated"].iter().all(|key| sandbox.read("s.json").contains(key)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_run_is_played_in_little_memory() {
    let sandbox = Sandbox::new();
    let events: Vec<Value> = [1].into_iter().chain([13; 12_000]).map(|action| json!({"action": action})).collect();
    sandbox.write("a.xml", WORKFLOW).write("a.scenarios.json", &json!({"runs": [{"events": events}]}).to_string());
    // The histories after each event would together take over a gigabyte.
    for command in ["test a.xml", "simulate a.xml --scenario a.scenarios.json"] {
        sandbox.run_limited("ulimit -d 200000", command).assert_out(0, &[]);
    }
}

#[test]
fn a_long_run_is_saved_with_one_history_and_passes() {
    let sandbox = Sandbox::new();
    let typed = format!("1\n{}save Long\n", "13\n".repeat(300));
    sandbox.write("a.xml", WORKFLOW).run_with_input(&["simulate", "a.xml"], &typed);
    assert_eq!(sandbox.read("a.scenarios.json").matches("\"history\"").count(), 1);
    assert!(sandbox.run(&["test", "a.xml"]).out.contains("1 passed"));
}

#[test]
fn junit_has_what_the_schema_of_jenkins_requires_and_replaces_an_earlier_report() {
    let sandbox = Sandbox::new();
    let runs = json!({"runs": [{"name": "A <\"b\">\n", "events": [{"action": 1, "refused": true}]}]});
    sandbox.write("a.xml", WORKFLOW).write("a.scenarios.json", &runs.to_string());
    sandbox.write("r.xml", "<testsuite name='old' tests='0'/>");
    assert_eq!(sandbox.run(&["test", "a.xml", "--junit", "r.xml"]).status, 1);
    let report = sandbox.read("r.xml");
    assert!(report.contains(r#"<testsuite name="a.scenarios.json" tests="1" failures="1" errors="0">"#), "{report}");
    assert!(report.contains(r#"name="A &lt;&quot;b&quot;&gt;&#10;"><failure message="#), "{report}");
}

#[test]
fn a_run_without_events_fails_and_a_repeated_key_is_an_error() {
    tested("a.xml", &json!({"runs": [{"events": []}]})).assert_out(1, &["has no events"]);
    let runs = "{\"runs\": [{\"events\": [{\"action\": 1, \"after\": {\"finished\": true,\n\"finished\": false}}]}]}";
    let output = Sandbox::new().write("a.xml", WORKFLOW).write("a.scenarios.json", runs).run(&["test", "a.xml"]);
    output.assert_err(2, &["line 2", "“finished” stands twice"]);
}

#[test]
fn an_input_can_have_any_name_and_shape_that_the_design_reads() {
    let class = r#"<condition type="class"><arg name="class.name">com.example.Allowed</arg></condition></conditions>"#;
    for (workflow, inputs) in [
        (WORKFLOW.replace("amount", "refused"), json!({"refused": true})),
        (WORKFLOW.replace("\"Open\"", "\"${place.long}\""), json!({"place": {"long": 5}})),
        (WORKFLOW.replacen("</conditions>", class, 1), json!({"comment": "Fine"})),
        (WORKFLOW.to_owned(), json!({"amount": {"Long": 5}})),
    ] {
        let runs = json!({"runs": [{"events": [{"action": 1, "inputs": inputs}]}]}).to_string();
        let output = Sandbox::new().write("a.xml", &workflow).write("a.scenarios.json", &runs).run(&["test", "a.xml"]);
        assert_eq!(output.status, 0, "{inputs}: {}{}", output.out, output.err);
    }
}

#[test]
fn generating_again_keeps_a_generated_run_only_if_it_was_changed() {
    type Change = fn(&mut Value);
    fn as_released(run: &mut Value) {
        run.as_object_mut().unwrap().remove("checksum");
    }
    let rename: Change = |run| run["name"] = "Mine".into();
    // The changes, whether the run is kept, and how many more runs there are then.
    let cases: [(&[Change], bool, usize); 6] = [
        (&[Value::sort_all_objects], false, 0),
        (&[rename], true, 0),
        (&[|run| run["comment"] = "Mine".into()], true, 0),
        (&[|run| run["events"][0]["after"]["data"] = json!({})], true, 1),
        (&[as_released], false, 0),
        (&[as_released, rename], true, 0),
    ];
    for design in [sample("leave-request.xml"), sample("order.saga.json")] {
        let sandbox = Sandbox::new();
        let generate = || {
            let told = sandbox.run(&["scenarios", &design, "-o", "s.json"]).err;
            let file: Value = serde_json::from_str(&sandbox.read("s.json")).unwrap();
            (file["runs"].as_array().unwrap().clone(), told.contains("Kept 1 run"))
        };
        let fresh = generate().0;
        for (place, (changes, is_kept, more)) in cases.into_iter().enumerate() {
            let mut runs = fresh.clone();
            for change in changes {
                change(&mut runs[0]);
            }
            sandbox.write("s.json", &json!({"runs": runs}).to_string());
            let (again, is_told) = generate();
            assert_eq!((again.len(), is_told), (fresh.len() + more, is_kept), "{design} {place}");
            assert_eq!(again[0], if is_kept { &runs } else { &fresh }[0], "{design} {place}");
        }
    }
}
