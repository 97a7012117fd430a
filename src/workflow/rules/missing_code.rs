use super::prelude::*;
use crate::workflow::builtin::{Builtin, lacks_code};

pub static RULE: Rule = Rule {
    name: "missing-code",
    severity: Severity::Error,
    finds: "A condition, function, validator or register with no class name or no script, or with a built-in class of the other kind.",
    why: "The file loads, but the engine throws as soon as a case comes to it.",
    repair: "Fill in the class or the script, or remove it.",
};

pub fn check(RuleContext { workflow, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let conditions: FxHashSet<Key> = workflow.conditions().map(|(_, call)| call.key).collect();
    let report = |(holder, call): (Key, &Call)| {
        let (name, is_condition) = (name_of(workflow, holder), conditions.contains(&call.key));
        let classic = workflow.dialect.classic_call(call);
        let message = match Builtin::of(&classic) {
            Some(builtin) if matches!(builtin, Builtin::Caller | Builtin::MostRecentOwner) == is_condition => {
                let class = classic.class()?.rsplit('.').next()?;
                message!("misplaced-class", name = name, class = class, condition = is_condition)
            }
            _ if lacks_code(&classic) => message!("missing-code", name = name, kind = classic.kind),
            _ => return None,
        };
        Some(RULE.at(holder, message).pointing_at(call.key))
    };
    workflow.calls().filter_map(report).collect()
}
