use super::name_of;
use crate::check::{Check, Finding, Rule, Severity, Subject};
use crate::key::Key;
use crate::message::message;
use crate::script::Script;
use crate::workflow::{Call, describe};

pub static RULE: Rule = Rule { name: "script-syntax", severity: Severity::Error, check: Check::Workflow(check) };

fn check(Subject { workflow, .. }: &Subject<'_>) -> Vec<Finding> {
    let report = |(holder, call): (Key, &Call)| {
        let source = call.script()?;
        let error = Script::parse(source).err()?;
        let near =
            describe::one_line(&source[source.floor_char_boundary(error.span.end.saturating_sub(40))..error.span.end]);
        Some(
            RULE.at(holder, message!("script-syntax", name = name_of(workflow, holder), cause = error, near = near))
                .pointing_at(call.key),
        )
    };
    workflow.calls().filter_map(report).collect()
}
