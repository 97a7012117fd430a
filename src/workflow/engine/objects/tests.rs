//! Scripts against BeanShell's recorded results. `tests/fixtures/beanshell/README.md` describes the table.

use super::*;
use crate::script;
use crate::testing::fixture_path;
use crate::workflow::{Call, Trigger, Workflow};

struct Inputs;

impl Oracle for Inputs {
    fn caller(&mut self) -> Value {
        Value::text("alice")
    }

    fn input(&mut self, name: &str) -> Value {
        match name {
            "n" | "m" => Value::Int(7),
            "k" => Value::Int(3),
            "l" => Value::Long(5_000_000_000),
            "d" => Value::Double(2.5),
            "word" | "same" => Value::text("ok"),
            "digits" => Value::text("42"),
            "yes" | "no" => Value::Bool(name == "yes"),
            _ => Value::Null,
        }
    }

    fn is_null_input(&mut self, name: &str) -> bool {
        name == "nil"
    }

    fn is_in_group(&mut self, _: &str) -> bool {
        false
    }

    fn answer(&mut self, _: CallIndex) -> Option<bool> {
        None
    }

    fn overrides(&mut self, _: CallIndex) -> bool {
        false
    }
}

/// In the table's notation. `None` where the simulator would ask.
fn outcome(source: &str) -> Option<String> {
    let Ok(script) = Script::parse(source) else { return Some("syntax".into()) };
    let trigger = Trigger { key: crate::base::key::Key::fresh(), id: 1, function: Some(Call::of_script(source)) };
    let program = Program::new(&Workflow { triggers: vec![trigger], ..Workflow::default() });
    let (mut case, mut inputs, mut trace) = (Case::default(), Inputs, Vec::new());
    let mut interpreter = Interpreter::new(&program, &mut case, &mut inputs, &mut trace);
    interpreter.is_in_condition = true;
    for (name, value) in [("count", Value::Int(3)), ("name", Value::text("alice")), ("flag", Value::Bool(true))] {
        interpreter.store(name, value);
    }
    let mut host = ScriptHost { interpreter: &mut interpreter, access: Access::Write, ran_fully: true };
    match script::run(&script, &mut host) {
        Ok(Value::Unknown) | Err(Halt::Undecidable) => None,
        Ok(Value::Null) => Some("null".into()),
        Ok(value) => Some(format!("{} {value}", value.class_name())),
        Err(_) => Some("throws".into()),
    }
}

#[test]
fn scripts_give_what_beanshell_gave_or_are_asked_about() {
    let table = std::fs::read_to_string(fixture_path("beanshell/probes.tsv")).unwrap();
    let rows: Vec<_> = table.lines().filter_map(|line| line.split_once('\t')).collect();
    let mut wrong = Vec::new();
    for (recorded, source) in &rows {
        let ours = outcome(&source.replace('⏎', "\n"));
        let is_right = match (recorded.split_once(' '), ours.as_deref()) {
            (Some(("?", _)), ours) => ours.is_none(),
            // A value has no class of its own for these.
            (Some(("Float", number)), Some(ours)) => ours.strip_prefix("Double ") == Some(number),
            (Some(("Byte" | "Short", number)), Some(ours)) => ours.strip_prefix("Integer ") == Some(number),
            (_, Some("syntax")) => matches!(*recorded, "syntax" | "throws"),
            (_, ours) => ours == Some(recorded),
        };
        if !is_right {
            wrong.push(format!("{source}\t{recorded}\t{}", ours.as_deref().unwrap_or("?")));
        }
    }
    assert!(rows.len() > 1000 && wrong.is_empty(), "script, BeanShell, ours:\n{}", wrong.join("\n"));
}
