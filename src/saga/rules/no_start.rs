use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "no-start",
    severity: Severity::Error,
    finds: "No event creates an instance. Not reported if some set-up code could not be read.",
    why: "Every message finds no instance and is dropped.",
    repair: "Handle an event in Initial.",
};

pub fn check(RuleContext { saga, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    let starts = |event| program.starts(event) && program.events[event].message.is_some();
    if saga.has_unread_setup() || (0..program.events.len()).any(starts) {
        return Vec::new();
    }
    let finding = RULE.at(Key::START, message!("no-start"));
    let has_message =
        |handler: &&Handler| saga.events.iter().any(|it| it.name == handler.event && it.message.is_some());
    let Some(first) = saga.handlers().next().filter(has_message) else { return vec![finding] };
    let edit = Edit::SetStatement(Statement::When(Handler { during: vec![INITIAL.into()], ..first.clone() }));
    vec![finding.with_fix(message!("fix-start-with", event = first.event), edit)]
}
