//! The command line in a Chinese locale.

use super::*;

fn run_in_chinese(sandbox: &Sandbox, args: &[&str], input: &str) -> Output {
    let mut command = program();
    command.env_remove("LANGUAGE").env("LC_ALL", "zh_CN.UTF-8");
    sandbox.run_command(command, args, input)
}

#[test]
fn every_command_speaks_chinese_and_exits_as_in_english() {
    let (sandbox, mortgage, order) = (Sandbox::new(), sample("mortgage.xml"), sample("order-mistaken.saga.json"));
    sandbox.copy("faults/deadlock-status.xml", "a.xml").write("broken.xml", "<workflow><steps></workflow>");
    let commands: &[&[&str]] = &[
        &["--help"],
        &["export", "--help"],
        &["export", "a.xml", "--to", "gif"],
        &["check"],
        &["check", "a.xml"],
        &["check", &order],
        &["check", "broken.xml"],
        &["check", "missing.xml"],
        &["info", &mortgage],
        &["info", &order],
        &["fix", "a.xml"],
        &["explain", "deadlock"],
        &["simulate", &mortgage],
        &["simulate", &order],
        &["test", &mortgage],
        &["scenarios", &mortgage],
        &["diff", "a.xml", &mortgage],
        &["diff", "a.xml", &order],
    ];
    let has_chinese =
        |output: &Output| [&output.out, &output.err].iter().any(|it| it.contains(|c| ('一'..='龥').contains(&c)));
    for args in commands {
        let (english, chinese) = (sandbox.run(args), run_in_chinese(&sandbox, args, ""));
        assert!(has_chinese(&chinese) && !has_chinese(&english), "{args:?}: {}{}", chinese.out, chinese.err);
        assert_eq!(english.status, chinese.status, "{args:?}");
    }
}

#[test]
fn only_the_sentences_in_json_follow_the_locale() {
    fn without_sentences(json: Value) -> Value {
        match json {
            Value::Object(fields) => (fields.into_iter())
                .filter(|(key, value)| !(["message", "text"].contains(&key.as_str()) && value.is_string()))
                .filter(|(key, _)| key != "assumed")
                .map(|(key, value)| (key, without_sentences(value)))
                .collect(),
            Value::Array(items) => items.into_iter().map(without_sentences).collect(),
            other => other,
        }
    }
    let (sandbox, mortgage, order) = (Sandbox::new(), sample("mortgage.xml"), sample("order-mistaken.saga.json"));
    sandbox.copy("faults/deadlock-status.xml", "a.xml");
    let commands: &[&[&str]] = &[
        &["check", "a.xml", &order, "--format", "json"],
        &["check", "a.xml", &order, "--format", "sarif"],
        &["info", &order, "--format", "json"],
        &["layout", "a.xml", "--format", "json"],
        &["diff", "a.xml", &mortgage, "--format", "json"],
        &["diff", &sample("order.saga.json"), &order, "--format", "json"],
    ];
    for args in commands {
        let [english, chinese] = [sandbox.run(args), run_in_chinese(&sandbox, args, "")]
            .map(|output| without_sentences(serde_json::from_str(&output.out).unwrap()));
        assert_eq!(english, chinese, "{args:?}");
    }
}

#[test]
fn xml_specs_and_code_are_the_same_in_every_locale() {
    let sandbox = Sandbox::new();
    for file in [sample("leave-request.xml"), sample("order.saga.json")] {
        for format in ["xml", "saga", "csharp"] {
            let args = ["export", &file, "--to", format];
            assert_eq!(sandbox.run(&args).out, run_in_chinese(&sandbox, &args, "").out, "{args:?}");
        }
    }
}

#[test]
fn the_c_locale_wins_over_a_preferred_language() {
    let mut command = program();
    command.env("LANGUAGE", "zh_CN");
    assert!(Sandbox::new().run_command(command, &["check", "missing.xml"], "").err.starts_with("error: cannot read"));
}
