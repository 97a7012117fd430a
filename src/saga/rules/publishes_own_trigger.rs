use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "publishes-own-trigger",
    severity: Severity::Warning,
    finds: "A handler publishes a message that raises the event being handled.",
    why: "The saga receives it again, and either faults or goes round for ever.",
    repair: "Publish the command for the next step, or news under a type of its own.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let own = context.own_publications().filter(|it| it.is_own_trigger);
    let report = |it: Publication<'_>| {
        RULE.at(it.statement, message!("publishes-own-trigger", event = it.event, message = it.message))
            .pointing_at(it.activity)
            .with_fix(message!("fix-do-not-publish"), context.delete_activity(it.activity))
    };
    own.map(report).collect()
}
