use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "no-outbox",
    severity: Severity::Note,
    finds: "A spec that sends commands with the outbox off.",
    why: "A command leaves before the instance is saved, so a quick reply can find the old state, or no instance at all.",
    repair: "Turn the outbox on.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let saga = context.saga;
    let mut sent = saga.activities().filter_map(|(_, activity)| saga.message(saga.sent_by(&activity.does)?));
    let command = sent.find(|it| it.kind == Purpose::Command);
    let (Some(command), Some(false)) = (command, saga.outbox) else { return Vec::new() };
    let message = message!("no-outbox", command = command.name);
    let finding = match context.counterexamples.iter().find(|it| it.fault == Fault::Overtaken) {
        Some(counterexample) => RULE.shown_by(counterexample, Key::DOCUMENT, message),
        None => RULE.at(Key::DOCUMENT, message),
    };
    let edit = Edit::SetSettings(Box::new(Saga { outbox: Some(true), ..saga.clone() }));
    vec![finding.with_fix(message!("fix-outbox"), edit)]
}
