use super::prelude::*;

pub static RULE: Rule = Rule { name: "publishes-own-trigger", severity: Severity::Warning, check: Check::Saga(check) };

fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let own = subject.own_publications().filter(|it| it.is_own_trigger);
    let report = |it: Publication<'_>| {
        RULE.at(it.statement, message!("publishes-own-trigger", event = it.event, message = it.message))
            .pointing_at(it.activity)
            .with_fix(message!("fix-do-not-publish"), subject.removal(it.activity))
    };
    own.map(report).collect()
}
