use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "unused-event",
    severity: Severity::Warning,
    finds: "A declared event that no state handles or ignores.",
    why: "Its messages are still consumed, and fault in every state.",
    repair: "Handle it somewhere, or delete it.",
};

pub fn check(RuleContext { saga, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let used: BTreeSet<&str> = program.cells.keys().map(|(_, event)| program.events[*event].name.as_str()).collect();
    let declared =
        saga.events.iter().map(|it| (it.key, &it.name)).chain(saga.composites().map(|it| (it.key, &it.name)));
    let unused = declared.filter(|(_, name)| !used.contains(name.as_str()) && !saga.has_unread_setup());
    let report = |(key, name): (Key, &String)| {
        RULE.at(key, message!("unused-event", name = name)).with_fix(message!("fix-delete"), Edit::Delete(vec![key]))
    };
    unused.map(report).collect()
}
