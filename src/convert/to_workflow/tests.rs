use serde_json::json;

use super::*;

/// The scripts for a handler that assigns `Kept`, of the type `kind`, and then tests `condition`.
fn scripts(kind: &str, value: &str, condition: &str) -> Vec<String> {
    let fields =
        [("CorrelationId", "Guid"), ("Total", "int"), ("Rate", "decimal"), ("Urgent", "bool"), ("Note", "string")];
    let branch =
        json!({"condition": condition, "then": [{"transition": "Audit"}], "otherwise": [{"transition": "Final"}]});
    let spec = json!({
        "version": 2,
        "name": "ClaimMachine",
        "namespace": "Claims",
        "instance": {"data": [{"name": "Kept", "type": kind}]},
        "states": [{"name": "Review"}, {"name": "Audit"}],
        "messages": [{"name": "Filed", "kind": "event", "fields": fields.map(|(name, kind)| json!({"name": name, "type": kind}))}],
        "events": [{"name": "Filed", "message": "Filed"}],
        "behaviour": [
            {"when": {"event": "Filed", "during": ["Initial"], "activities": [{"assign": {"field": "Kept", "value": value}}, {"transition": "Review"}]}},
            {"when": {"event": "Filed", "during": ["Review"], "activities": [{"if": branch}]}},
        ],
    });
    let (workflow, _) = to_workflow(&Arc::new(serde_json::from_value(spec).unwrap())).unwrap();
    workflow.calls().filter_map(|(_, call)| call.script().map(str::to_owned)).collect()
}

#[test]
fn scripts_use_nothing_that_a_version_of_beanshell_lacks() {
    let assignment = r#"value0 = transientVars.get("Total").longValue(); propertySet.setLong("Kept", value0);"#;
    let test = r#"(propertySet.getLong("Kept") > 5000000000L)"#;
    assert_eq!(scripts("int", "message.Total", "saga.Kept > 5000000000"), [assignment, test]);

    let assignment =
        r#"value0 = (1.0 * transientVars.get("Total").longValue()); propertySet.setDouble("Kept", value0);"#;
    let test = r#"(propertySet.getDouble("Kept") == transientVars.get("Rate").doubleValue())"#;
    assert_eq!(scripts("decimal", "message.Total", "saga.Kept == message.Rate"), [assignment, test]);

    let assignment =
        r#"value0 = (transientVars.get("Urgent").booleanValue() || false); propertySet.setBoolean("Kept", value0);"#;
    let test = r#"propertySet.getBoolean("Kept")"#;
    assert_eq!(scripts("bool", "message.Urgent | false", "saga.Kept"), [assignment, test]);

    let assignment = r#"value0 = (((transientVars.get("Note") == null ? "" : transientVars.get("Note")) + "\u6025") + 1); propertySet.setString("Kept", value0);"#;
    let test = r#""\u6025".equals(propertySet.getString("Kept"))"#;
    assert_eq!(scripts("string", "message.Note + \"急\" + 1", "saga.Kept == \"急\""), [assignment, test]);
}
