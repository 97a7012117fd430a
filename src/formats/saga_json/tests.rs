//! Tests the reader, and holds `assets/saga.schema.json` equal to it.

use serde_json::{Value, json};

use super::{read, write};
use crate::saga::Saga;
use crate::testing::{all_saga_files, assert_generated, fixture_path, saga_in};

#[test]
fn a_misspelt_key_is_named_with_its_line() {
    let text = "{\"version\": 2, \"name\": \"A\", \"behaviour\": [\n{\"when\": {\"event\": \"E\", \"during\": [],\n\"activites\": []}}]}";
    let error = read(text).unwrap_err();
    assert_eq!(error.place.line, 3);
    assert_eq!(error.cause.english(), "there is no key “activites” here; did you mean “activities”?");
}

/// These rest on the wording of `serde_json`'s errors, which an upgrade could change.
#[test]
fn each_kind_of_fault_is_told_in_plain_words() {
    for (text, expected) in [
        (r#"{"version": 2, "name": "A", "completion": "when_finalised"}"#, "did you mean “when_finalized”?"),
        (r#"{"version": 2, "name": "A", "states": [{}]}"#, "“name”"),
        (r#"{"version": "2"}"#, "expected a whole number"),
        (r#"{"version": 2, "states": 1}"#, "expected a list"),
        (&"[".repeat(200), "nested"),
    ] {
        let cause = read(text).unwrap_err().cause.english();
        assert!(cause.contains(expected) && !cause.contains(" at line "), "{cause}");
    }
}

#[test]
fn format_1_opens_with_all_that_it_held() {
    let saga = read(&std::fs::read_to_string(fixture_path("stored/spec-1.saga.json")).unwrap()).unwrap();
    assert_eq!((saga.states.len(), saga.events.len(), saga.handlers().count()), (7, 7, 7));
    assert!(saga.handlers().filter_map(|it| it.filter.as_ref()).all(|filter| filter.starts_with("ToPort(")));
    assert_eq!(write(&read(&write(&saga)).unwrap()), write(&saga));
}

fn schema() -> Value {
    let mut schema = schemars::schema_for!(Saga).to_value();
    each_object(&mut schema, &mut |object| {
        // Editors show the description of a key, and not that of the choice which it stands for.
        let description = object["description"].clone();
        if description.is_string()
            && let Some(keys) = object.get_mut("properties").and_then(Value::as_object_mut).filter(|it| it.len() == 1)
        {
            keys.values_mut().for_each(|key| key["description"] = description.clone());
        }
        // Validators take `format` for an annotation, and would accept a number that the reader has no room for.
        let (least, most) = match object["format"].as_str() {
            Some("int32") => (json!(i32::MIN), json!(i32::MAX)),
            Some("uint32") => (json!(0), json!(u32::MAX)),
            Some("uint") => (json!(0), json!(u64::MAX)),
            _ => return,
        };
        (object["minimum"], object["maximum"]) = (least, most);
    });
    schema
}

fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, visit)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| each_object(field, visit));
            visit(value);
        }
        _ => {}
    }
}

/// Knows just the keywords that the schema uses, and panics on any other.
fn accepts(root: &Value, schema: &Value, value: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return *schema == true };
    let (fields, items) = (value.as_object(), value.as_array());
    let (entries, is_declared) = (|| fields.into_iter().flatten(), |key| schema["properties"].get(key).is_some());
    let number = |value: &Value| value.as_i64().map(i128::from).or(value.as_u64().map(i128::from));
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) if number(value).is_some() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    keywords.iter().all(|(keyword, wanted)| {
        let listed = || wanted.as_array().unwrap().iter();
        let count = || wanted.as_u64().unwrap() as usize;
        match keyword.as_str() {
            "$schema" | "$defs" | "title" | "description" | "default" | "format" => true,
            "$ref" => accepts(root, root.pointer(&wanted.as_str().unwrap()[1..]).unwrap(), value),
            "type" => wanted == kind || (wanted.is_array() && listed().any(|it| it == kind)),
            "const" => wanted == value,
            "enum" => listed().any(|it| it == value),
            "anyOf" => listed().any(|it| accepts(root, it, value)),
            "oneOf" => listed().filter(|it| accepts(root, it, value)).count() == 1,
            "minimum" => number(value).is_none_or(|it| Some(it) >= number(wanted)),
            "maximum" => number(value).is_none_or(|it| Some(it) <= number(wanted)),
            "minItems" => items.is_none_or(|it| it.len() >= count()),
            "maxItems" => items.is_none_or(|it| it.len() <= count()),
            "items" => items.into_iter().flatten().all(|it| accepts(root, wanted, it)),
            "required" => fields.is_none_or(|it| listed().all(|key| it.contains_key(key.as_str().unwrap()))),
            "properties" => entries().all(|(key, it)| wanted.get(key).is_none_or(|inner| accepts(root, inner, it))),
            "additionalProperties" => entries().all(|(key, it)| is_declared(key) || accepts(root, wanted, it)),
            other => panic!("the keyword {other} is not known"),
        }
    })
}

/// The JSON pointer of every value, with its shape: the pointer without the places in lists.
fn places(value: &Value, pointer: &str, shape: &str, found: &mut Vec<(String, String)>) {
    found.push((pointer.to_owned(), shape.to_owned()));
    for (key, inner) in value.as_object().into_iter().flatten() {
        let escaped = key.replace('~', "~0").replace('/', "~1");
        places(inner, &format!("{pointer}/{escaped}"), &format!("{shape}/{key}"), found);
    }
    for (place, inner) in value.as_array().into_iter().flatten().enumerate() {
        places(inner, &format!("{pointer}/{place}"), &format!("{shape}/"), found);
    }
}

/// Other values for this place: of each type, at the limits, and with a key or an item more or less.
fn variations(value: &Value) -> Vec<Value> {
    let mut all = vec![json!(null), json!(true), json!("text"), json!(1.5), json!({}), json!({"unknown": 1})];
    all.extend([-1, 0, 3, 1 << 31, 1 << 32, -(1_i64 << 31) - 1].map(Value::from));
    if let Some(fields) = value.as_object() {
        let without = |removed| Value::Object(fields.clone().into_iter().filter(|(key, _)| key != removed).collect());
        all.extend(fields.keys().map(without));
        all.push(Value::Object(fields.clone().into_iter().chain([("unknown".into(), json!(1))]).collect()));
    } else {
        // serde also reads a struct from a list of its fields, which is no part of the format.
        all.extend([json!([]), json!([1])]);
    }
    if let Some(items) = value.as_array() {
        all.push([&items[..], &items[..]].concat().into());
    }
    all
}

#[test]
fn the_published_schema_is_current() {
    let text = serde_json::to_string_pretty(&schema()).unwrap() + "\n";
    assert_generated("assets/saga.schema.json", &text);
}

#[test]
fn every_key_and_every_choice_is_described() {
    let mut bare = Vec::new();
    each_object(&mut schema(), &mut |object| {
        let is_described = |it: &Value| it["description"].is_string();
        let keys = object["properties"].as_object().into_iter().flatten();
        bare.extend(keys.filter(|(_, it)| !is_described(it)).map(|(key, _)| key.clone()));
        let choices = object["oneOf"].as_array().into_iter().flatten();
        bare.extend(choices.filter(|it| !is_described(it)).map(Value::to_string));
    });
    assert_eq!(bare, [""; 0]);
}

#[test]
fn the_schema_accepts_what_the_reader_does() {
    let (schema, mut shapes, mut counts) = (schema(), std::collections::BTreeSet::new(), [0, 0]);
    let mut compare = |spec: &Value, what: &str| {
        let is_read = read(&spec.to_string()).is_ok();
        assert_eq!(accepts(&schema, &schema, spec), is_read, "{what}");
        counts[usize::from(is_read)] += 1;
    };
    let mut specs: Vec<Value> = all_saga_files().iter().map(|path| json!(*saga_in(path))).collect();
    specs.sort_by_key(|spec| spec.to_string().len());
    for spec in specs {
        compare(&spec, &spec["name"].to_string());
        let mut found = Vec::new();
        places(&spec, "", "", &mut found);
        for (pointer, _) in found.into_iter().filter(|(_, shape)| shapes.insert(shape.clone())) {
            for variation in variations(spec.pointer(&pointer).unwrap()) {
                let (what, mut changed) = (format!("{pointer} = {variation}"), spec.clone());
                *changed.pointer_mut(&pointer).unwrap() = variation;
                compare(&changed, &what);
            }
        }
    }
    for (list, item) in [
        ("states", json!({"name": "A"})),
        ("events", json!({"name": "A"})),
        ("messages", json!({"name": "A", "kind": "event"})),
        ("behaviour", json!({"code": {"code": ""}})),
    ] {
        for count in [5_000, 5_001] {
            compare(&json!({"version": 2, "name": "A", list: vec![&item; count]}), &format!("{count} {list}"));
        }
    }
    for count in [500, 501] {
        let fields = vec![json!({"name": "A", "type": "int"}); count];
        compare(&json!({"version": 2, "name": "A", "instance": {"data": fields}}), "data");
        let message = json!({"name": "A", "kind": "event", "fields": fields});
        compare(&json!({"version": 2, "name": "A", "messages": [message]}), "fields");
    }
    assert!(counts.iter().all(|count| *count > 300), "{counts:?}");
}
