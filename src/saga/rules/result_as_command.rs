use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "result-as-command",
    severity: Severity::Warning,
    finds: "The saga publishes a message that raises another of its own events, announcing a result that nobody has produced.",
    why: "No service is asked to do the work, and the saga takes its own word that it was done.",
    repair: "Publish a command, such as ValidateOrder, and wait for the result event, such as OrderValidated.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let report = |it: Publication<'_>| {
        let message = message!("result-as-command", event = it.event, message = it.message);
        let finding = RULE.at(it.statement, message).pointing_at(it.activity);
        let name = words::command_for(it.event).filter(|name| context.saga.message(name).is_none());
        let Some(name) = name else { return finding };
        let event = context.saga.events.iter().find(|event| event.name == it.event);
        let command = MessageType {
            name: name.clone(),
            kind: Purpose::Command,
            fields: vec![Field::new(&context.saga.id_field(), "Guid")],
            answered_by: Vec::from_iter(event.and_then(|event| event.message.clone())),
            ..MessageType::default()
        };
        let does = ActivityKind::Publish(Outgoing::of(&name));
        let edits = vec![
            Edit::AddMessage { key: command.key, name: name.clone(), kind: command.kind },
            Edit::SetMessage(command),
            Edit::SetActivity(Activity { key: context.outermost(it.activity), does }),
        ];
        finding.with_fix(message!("fix-publish-command", name = name), Edit::All(edits))
    };
    context.own_publications().filter(|it| !it.is_own_trigger).map(report).collect()
}
