use super::prelude::*;
use crate::base::message::one_line;
use crate::script::Script;

pub static RULE: Rule = Rule {
    name: "script-syntax",
    severity: Severity::Error,
    finds: "A BeanShell script that cannot be parsed. ${…} stands for a value, and the last ; is optional.",
    why: "The engine parses a script only when it runs it. A broken restriction then hides every action of the case, with only a line in the log.",
    repair: "Select the element: the inspector marks the place in the script.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let report = |(holder, call): (Key, &Call)| {
        let source = call.script()?;
        let error = Script::parse(source).err()?;
        let near = one_line(&source[source.floor_char_boundary(error.span.end.saturating_sub(40))..error.span.end]);
        let message = message!("script-syntax", name = name_of(workflow, holder), cause = error, near = near);
        Some(RULE.at(holder, message).pointing_at(call.key))
    };
    workflow.calls().filter_map(report).collect()
}
