use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "missing-correlation",
    severity: Severity::Error,
    finds: "An event or a timer with neither explicit nor automatic correlation. A note if its type, its bases or the set-up cannot be seen.",
    why: "The bus does not start: “The state machine was not properly configured”. Only a Guid called CorrelationId, EventId or CommandId correlates by itself.",
    repair: "Say which field of the message holds the instance's id.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let saga = context.saga;
    let report = |trigger: &Trigger<'_>| {
        let (correlation, message) = (trigger.correlation()?, trigger.message.as_ref()?);
        if correlation.by_id.is_some() || correlation.by_query.is_some() || saga.conventional_id(message).is_some() {
            return None;
        }
        let is_sure = saga.is_wholly_seen(message)
            && !saga.has_unread_setup()
            && correlation.settings.iter().all(|it| !it.code.contains("Correlate"));
        let finding = RULE
            .at(trigger.key, message!("missing-correlation", event = trigger.name, message = message, sure = is_sure));
        let finding = finding.at_most(if is_sure { Severity::Error } else { Severity::Note });
        let ids: Vec<&Field> = saga.fields_of(message).into_iter().filter(|field| field.kind == "Guid").collect();
        let id = ids.iter().find(|field| field.name == saga.id_field()).or(ids.first());
        let Some(id) = id else { return Some(finding) };
        let edit = context.change_correlation(trigger.key, |it| it.by_id = Some(format!("message.{}", id.name)));
        Some(finding.with_fix(message!("fix-correlate", field = id.name), edit))
    };
    saga.triggers().iter().filter_map(report).collect()
}
