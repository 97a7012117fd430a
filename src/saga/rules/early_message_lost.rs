use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "early-message-lost",
    severity: Severity::Note,
    finds: "A non-starting event, not known to be a reply, overtakes the start and is dropped without a trace.",
    why: "By default a message with no instance is consumed: it reaches neither the error queue nor the skipped queue.",
    repair: "Redeliver it, or let it fault. If it only ever answers a command, say so on the command.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::EarlyLost { event } = counterexample.fault else { return None };
        let key = context.event_key(event);
        let edit = context.change_correlation(key, |it| it.on_missing = Missing::Redeliver { attempts: 5, seconds: 2 });
        let finding = RULE.shown_by(counterexample, key, message!("early-message-lost", event = context.event(event)));
        Some(finding.with_fix(message!("fix-redeliver"), edit))
    })
}
