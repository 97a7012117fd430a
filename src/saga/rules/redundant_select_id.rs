use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "redundant-select-id",
    severity: Severity::Note,
    finds: "SelectId with the same value as CorrelateById.",
    why: "CorrelateById already gives a new instance its id.",
    repair: "Remove SelectId.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let is_redundant = |it: &Correlation| it.select_id.is_some() && it.select_id == it.by_id;
    let report = |event: &Event| {
        let edit = context.change_correlation(event.key, |it| it.select_id = None);
        RULE.at(event.key, message!("redundant-select-id", event = event.name))
            .with_safe_fix(message!("fix-no-select-id"), edit)
    };
    context.saga.events.iter().filter(|event| is_redundant(&event.correlation)).map(report).collect()
}
