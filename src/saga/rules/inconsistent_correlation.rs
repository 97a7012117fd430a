use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "inconsistent-correlation",
    severity: Severity::Warning,
    finds: "Events correlate by id on differently named fields, or SelectId disagrees with CorrelateById. Queries and headers are skipped.",
    why: "A message that carries some other id finds no instance, and is dropped without a trace.",
    repair: "Correlate every event by the same id.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let triggers = context.saga.triggers();
    let by_id: Vec<(&Trigger<'_>, String)> =
        triggers.iter().filter_map(|it| Some((it, field(it.correlation()?.by_id.as_ref()?)?))).collect();
    let count = |name: &String| by_id.iter().filter(|(_, other)| other == name).count();
    let usual = by_id.iter().map(|(_, name)| name).rev().max_by_key(|name| count(name));
    let report = |(trigger, name): &(&Trigger<'_>, String)| {
        let select_id = trigger.correlation()?.select_id.as_ref();
        if let Some(selected) = select_id.filter(|id| field(id).as_ref() != Some(name)) {
            let message = message!("select-id-differs", event = trigger.name, field = name, selected = selected);
            let finding = RULE.at(trigger.key, message);
            let edit = context.change_correlation(trigger.key, |it| it.select_id = None);
            return Some(finding.with_fix(message!("fix-no-select-id"), edit));
        }
        let usual = usual.filter(|usual| *usual != name)?;
        let finding = RULE
            .at(trigger.key, message!("inconsistent-correlation", event = trigger.name, field = name, usual = usual));
        let has_it = context.saga.fields_of(trigger.message.as_ref()?).iter().any(|it| it.name == *usual);
        let edit = context
            .change_correlation(trigger.key, |it| (it.by_id, it.select_id) = (Some(format!("message.{usual}")), None));
        Some(finding.with_optional_fix(message!("fix-correlate", field = usual), has_it.then_some(edit)))
    };
    by_id.iter().filter_map(report).collect()
}

/// The message field that an id is read from: `OrderId` for `message.OrderId.Value`.
fn field(id: &str) -> Option<String> {
    let expr = Expr::lenient(id);
    expr.path().filter(|path| path[0] == "message")?.into_iter().rfind(|name| *name != "Value").map(str::to_owned)
}
