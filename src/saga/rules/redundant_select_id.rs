use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "redundant-select-id",
    severity: Severity::Note,
    finds: "SelectId with the same value as CorrelateById.",
    why: "CorrelateById already gives a new instance its id.",
    repair: "Remove SelectId.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let redundant = context
        .saga
        .events
        .iter()
        .filter(|it| it.correlation.select_id.is_some() && it.correlation.select_id == it.correlation.by_id);
    let report = |event: &Event| {
        let edit = context.change_correlation(event.key, |it| it.select_id = None);
        RULE.at(event.key, message!("redundant-select-id", event = event.name))
            .with_safe_fix(message!("fix-no-select-id"), edit)
    };
    redundant.map(report).collect()
}
