//! The bodies of the targets in `fuzz/`. Each may refuse its bytes, but must not panic or hang.

use std::sync::Arc;

use crate::notation::check::check_runs;

use crate::formats::xml::{Charset, XmlSource};
use crate::formats::{SourceText, TextFile, csharp, saga_json};
use crate::machine::search::Options;
use crate::script::{self, Halt, Host, Object, Script, Value};

const SHORT_SEARCH: Options<'static> = Options { max_states: 30, ..Options::DEFAULT };

/// A workflow that opens keeps its text, and can be checked, repaired and exported.
pub fn xml(bytes: &[u8]) {
    let Ok(source) = XmlSource::from_bytes(bytes) else { return };
    let (text, _) = Charset::decode(bytes).expect("it was decoded before");
    assert_eq!(source.text(), text);
    source.spans();
    check_runs(&source.design(), &source.diagnostics(), SHORT_SEARCH);
    XmlSource::from_bytes(&source.repaired().bytes()).expect("a repaired file opens");
    XmlSource::from_text(&source.export().text).expect("an export opens");
}

/// A script that parses can be run, and still parses with its literals escaped.
pub fn script(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    _ = script::template::substitute(&text, |_| Value::Null);
    let Ok(parsed) = Script::parse(&text) else { return };
    _ = script::run(&parsed, &mut Echo);
    Script::parse(&script::escape_non_ascii(&text)).expect("escaping changes no syntax");
}

/// A state machine that opens can be checked and exported, and its spec opens.
pub fn csharp(bytes: &[u8]) {
    let file = TextFile { path: "Machine.cs".into(), text: String::from_utf8_lossy(bytes).into_owned() };
    let Ok(csharp::Imported { saga, diagnostics, .. }) = csharp::read(&[file]) else { return };
    saga_json::read(&saga_json::write(&saga)).expect("its spec opens");
    csharp::one_file(&saga);
    check_runs(&Arc::new(saga).into(), &diagnostics, SHORT_SEARCH);
}

/// Has one object, `vars`, whose methods give back their first argument.
struct Echo;

impl Host for Echo {
    fn global(&mut self, name: &str) -> Option<Value> {
        (name == "vars").then(|| Value::object("Map", 0))
    }

    fn path(&mut self, _: &str) -> Value {
        Value::Unknown
    }

    fn call(&mut self, _: Object, _: &str, arguments: &[Value]) -> Result<Value, Halt> {
        Ok(arguments.first().cloned().unwrap_or(Value::Null))
    }

    fn skipped(&mut self) {}
}

#[test]
fn the_targets_hold_for_a_sound_input_and_for_it_cut_short() {
    let read = |name| std::fs::read(crate::testing::fixture_path(name)).unwrap();
    for (target, input) in [
        (xml as fn(&[u8]), read("traces/split-join-article.xml")),
        (script, r#"if (vars.get("数量") > 3) { return "多".equals(vars.put("a", 'b')); } return false;"#.into()),
        (csharp, read("csharp/locksmith/CallOut.cs")),
    ] {
        for end in (1..=input.len()).rev().step_by(input.len() / 50) {
            target(&input[..end]);
        }
    }
}
