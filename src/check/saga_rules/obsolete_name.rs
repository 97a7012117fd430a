use super::prelude::*;

pub static RULE: Rule = Rule { name: "obsolete-name", severity: Severity::Note, check: Check::Saga(check) };

fn check(Subject { flaws, .. }: &Subject<'_>) -> Vec<Finding> {
    let found = flaws.iter().filter(|flaw| flaw.message.id == RULE.name);
    found.map(|flaw| RULE.at(flaw.key, flaw.message.clone()).pointing_at(flaw.at)).collect()
}
