use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "obsolete-name",
    severity: Severity::Note,
    finds: "context.Instance or context.Data, the names of MassTransit 7.",
    why: "Version 8 compiles them with the warning CS0618.",
    repair: "Write context.Saga and context.Message, as the export does.",
};

pub fn check(RuleContext { diagnostics, .. }: &RuleContext<'_>) -> Vec<Finding> {
    diagnostics.iter().filter(|it| it.topic == Topic::Obsolete).map(|it| RULE.reporting(it)).collect()
}
