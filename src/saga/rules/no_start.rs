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
    let mut finding = RULE.at(Key::START, message!("no-start"));
    if let Some(first) = saga.handlers().next()
        && saga.events.iter().any(|event| event.name == first.event && event.message.is_some())
    {
        let edit = Edit::SetStatement(Statement::When(Handler { during: vec![INITIAL.into()], ..first.clone() }));
        finding = finding.with_fix(message!("fix-start-with", event = first.event), edit);
    }
    vec![finding]
}
