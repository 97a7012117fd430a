use super::*;
use crate::base::message::Language;

/// Has one map, `vars`, in which `n` is 7 and `word` is "ok".
struct Vars;

impl Host for Vars {
    fn global(&mut self, name: &str) -> Option<Value> {
        (name == "vars").then(|| Value::object("Map", 0))
    }
    fn path(&mut self, path: &str) -> Value {
        Value::text(path)
    }
    fn call(&mut self, _: Object, _: &str, args: &[Value]) -> Result<Value, Halt> {
        Ok(match args[0].as_str() {
            Some("n") => Value::Int(7),
            Some("word") => Value::text("ok"),
            _ => Value::Null,
        })
    }
    fn skipped(&mut self) {}
}

fn outcome(source: &str) -> String {
    match Script::parse(source).map(|script| run(&script, &mut Vars)) {
        Ok(Ok(value)) => value.shown(),
        Ok(Err(halt)) => format!("halt: {}", Language::English.words(&halt)),
        Err(error) => format!("syntax: {}", Language::English.words(&error)),
    }
}

#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(outcome(source), *expected, "{source}");
    }
}

#[test]
fn expressions_follow_java() {
    expect(&[
        ("7 / 2 + 1 * 3", "6"),
        ("7 / 2.0", "3.5"),
        ("1e7", "1.0E7"),
        ("2147483647 + 1", "-2147483648"),
        ("1 + 2 + \"x\" + null + 1", "“3xnull1”"),
        ("vars.get(\"n\") @gt 5 @and !false", "true"),
        ("\"7\".equals(vars.get(\"n\"))", "false"),
        ("vars.get(\"word\") == \"ok\"", "false"),
        ("\"ok\" == \"ok\"", "unknown"),
        ("((Integer) vars.get(\"n\")).intValue() % 2 == 0 ? \"even\" : \"odd\"", "“odd”"),
        ("\"\\u540c\\u610f\".endsWith(\"意\")", "true"),
        ("entry.data.get(\"k\")", "“entry.data.k”"),
        ("// only a comment", "null"),
    ]);
}

#[test]
fn statements_run() {
    expect(&[
        ("int sum = 0; for (int i = 1; i <= 4; i++) { if (i == 2) continue; sum += i; } sum", "8"),
        ("double d = 1; try { d = Double.parseDouble(\"x\"); } catch (Exception e) { d = d / 2; } return d;", "0.5"),
        ("import java.util.*; x = 1; System.out.println(x); if (x > 0) return \"yes\"; \"no\"", "“yes”"),
    ]);
}

#[test]
fn faults_are_named() {
    expect(&[
        ("vars.get(\"none\") > 5", "halt: null cannot be compared with 5"),
        ("vars.get(\"none\").equals(\"a\")", "halt: equals() is called on null"),
        ("(String) vars.get(\"n\")", "halt: 7 is not of the type String"),
        ("n > 5", "halt: n is not defined; an input is read as transientVars.get(\"n\")"),
        ("while (true) {}", "halt: the script was stopped after 100,000 operations"),
        ("s = \"ab\"; while (true) s += s;", "halt: the script builds a text of more than 64 kB"),
        ("\"a\".equals(vars.get(\"b\")", "syntax: the script ends where ) is expected"),
        ("Map<String, List<int[]>> all;", "syntax: BeanShell has no generics; leave out <String, List<int[]>>"),
        ("new BigDecimal(1)", "halt: BigDecimal is not imported; add import java.math.BigDecimal;"),
        ("5000000000", "syntax: 5000000000 is too large for an int; write 5000000000L"),
        ("a = 1 b = 2", "syntax: expected ; but found b"),
        ("'yes'.equals(x)", "syntax: single quotes hold one character; text needs double quotes"),
    ]);
    assert!(outcome("f（1）").contains("input method"));
}

#[test]
fn valid_code_beyond_the_evaluator_is_unknown() {
    for source in [
        "com.acme.Rules.allows(vars.get(\"n\")) && true",
        "List all = new ArrayList(); all.size() >> 1",
        "int[] a = {1, 2,}; a[0]",
        "new Runnable() { public void run() {} }",
        "${days}L > 3",
    ] {
        assert_eq!(outcome(source), "unknown", "{source}");
    }
    for source in [
        "for (String s : names) { s.trim(); }",
        "switch (vars.get(\"n\")) { case 1: break; default: x(); }",
        "twice(a) { return a * 2; } twice(2)",
    ] {
        assert_eq!(outcome(source), "halt: only the application can work this out", "{source}");
    }
}

#[test]
fn depth_and_length_are_bounded_but_a_long_sum_is_not_deep() {
    for deep in ["(", "!", "{", "a."].map(|piece| piece.repeat(40_000) + "b") {
        assert!(outcome(&deep).contains("nests more than"));
    }
    assert_eq!(outcome(&format!("0{}", " + 1".repeat(20_000))), "20000");
    assert!(outcome(&" ".repeat(100_001)).contains("longer than 100 kB"));
}

#[test]
fn quoting_round_trips_in_ascii() {
    let text = "同意 \"x\" \\u ]]> ${y} 😀\n\u{1}";
    let literal = quote(text);
    assert!(literal.is_ascii() && !literal.contains("]]>") && !template::has_holes(&literal));
    assert_eq!(outcome(&literal), format!("“{text}”"));
    assert_eq!(escape_non_ascii("/* 注 */ \"是${天数}\""), "/* 注 */ \"\\u662f${天数}\"");
}

#[test]
fn a_comment_is_escaped_only_where_old_beanshell_would_end_it() {
    let source = "// 上级不批\n/* 上 */ \"是\"";
    assert_eq!((garbled_comment(source), garbled_comment("// 审批\n1")), (Some("上"), None));
    assert_eq!(escape_non_ascii(source), "// \\u4e0a级\\u4e0d批\n/* 上 */ \"\\u662f\"");
}

#[test]
fn fingerprints_ignore_spelling_only() {
    assert_eq!(fingerprint("a( \"\\u540c\" ) // why"), fingerprint("a(\"同\");"));
    assert_ne!(fingerprint("import a.B; B.c()"), fingerprint("import d.B; B.c()"));
}

#[test]
fn templates_keep_types_and_scan_again() {
    let substitute = |text| {
        template::substitute(text, |name| match name {
            "n" => Value::Int(7),
            "outer" => Value::text("${n}!"),
            "self" => Value::text("${self}"),
            _ => Value::Null,
        })
    };
    assert_eq!(substitute(" ${n} "), Ok(Value::Int(7)));
    assert_eq!(substitute("${missing}"), Ok(Value::Null));
    assert_eq!(substitute("a${missing}${outer}"), Ok(Value::text("a7!")));
    assert!(matches!(substitute("x${self}"), Err(Halt::Endless(_))));
}
