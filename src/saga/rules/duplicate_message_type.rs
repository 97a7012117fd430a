use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-message-type",
    severity: Severity::Error,
    finds: "Two events with one message type, counting timers and request results.",
    why: "The bus does not start: “An item with the same key has already been added”.",
    repair: "Give each event a message type of its own, or use one event with filters.",
};

pub fn check(RuleContext { saga, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let (triggers, mut first_with) = (saga.triggers(), BTreeMap::new());
    let report = |trigger: &Trigger<'_>| {
        let message = trigger.message.clone().filter(|_| !matches!(trigger.source, Source::Timer))?;
        let first = first_with.insert(message.clone(), trigger.name.clone())?;
        let title = message!("duplicate-message-type", first = first, second = trigger.name, message = message);
        let finding = RULE.at(trigger.key, title);
        let Source::Event(event) = trigger.source else { return Some(finding) };
        let (Some(shared), None) = (saga.message(&message), saga.message(&trigger.name)) else { return Some(finding) };
        let (key, name) = (Key::fresh(), &event.name);
        let own = MessageType { key, name: name.clone(), existing: None, members: Vec::new(), ..shared.clone() };
        let edits = vec![
            Edit::AddMessage { key, name: name.clone(), kind: shared.kind },
            Edit::SetMessage(own),
            Edit::SetEvent(Event { message: Some(name.clone()), ..event.clone() }),
        ];
        Some(finding.with_fix(message!("fix-own-message"), Edit::All(edits)))
    };
    triggers.iter().filter_map(report).collect()
}
