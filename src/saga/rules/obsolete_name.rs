use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "obsolete-name",
    severity: Severity::Note,
    finds: "context.Instance or context.Data, the names of MassTransit 7.",
    why: "Version 8 compiles them with the warning CS0618.",
    repair: "Write context.Saga and context.Message, as the export does.",
    check: Check::Saga(check),
};

fn check(RuleContext { diagnostics, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let found = diagnostics.iter().filter(|diagnostic| diagnostic.message.id == RULE.name);
    found.map(|diagnostic| RULE.at(diagnostic.key, diagnostic.message.clone()).pointing_at(diagnostic.at)).collect()
}
