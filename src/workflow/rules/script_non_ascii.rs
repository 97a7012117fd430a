use super::prelude::*;
use crate::script;

pub static RULE: Rule = Rule {
    name: "script-non-ascii",
    severity: Severity::Note,
    finds: "A script with a literal outside ASCII, such as \"同意\".",
    why: "BeanShell 1.2b7, which ships with OSWorkflow 2.8.0, keeps only the low byte of each character, so the literal silently never matches. BeanShell 2.0b4 and the simulator read it correctly.",
    repair: "Write the characters as \\uXXXX, which every version reads.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let report = |(holder, call): (Key, &Call)| {
        let source = call.script()?;
        let name = || name_of(workflow, holder);
        let message = match script::non_ascii_literal(source) {
            Some(literal) => message!("script-non-ascii", literal = literal, name = name()),
            None => message!("script-garbled-comment", letter = script::garbled_comment(source)?, name = name()),
        };
        let escaped = call.clone().with("script", &script::escape_non_ascii(source));
        let finding = RULE.at(holder, message).pointing_at(call.key);
        Some(finding.with_safe_fix(message!("fix-escape"), Edit::SetCall(escaped)))
    };
    workflow.calls().filter_map(report).collect()
}
