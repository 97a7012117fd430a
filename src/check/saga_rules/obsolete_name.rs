use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "obsolete-name",
    severity: Severity::Note,
    finds: "context.Instance or context.Data, the names of MassTransit 7.",
    why: "Version 8 compiles them with the warning CS0618.",
    mend: "Write context.Saga and context.Message, as the export does.",
    check: Check::Saga(check),
};

fn check(Subject { flaws, .. }: &Subject<'_>) -> Vec<Finding> {
    let found = flaws.iter().filter(|flaw| flaw.message.id == RULE.name);
    found.map(|flaw| RULE.at(flaw.key, flaw.message.clone()).pointing_at(flaw.at)).collect()
}
