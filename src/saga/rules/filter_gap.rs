use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "filter-gap",
    severity: Severity::Note,
    finds: "An event can match none of its filters and vanish. Not for complementary filters.",
    why: "It counts as handled, so there is no fault, no log entry and no change.",
    repair: "Close the gap, or add a handler for what is left.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let mut reported = BTreeSet::new();
    context.report_each(|counterexample| {
        let Fault::FilterGap { state, event } = counterexample.fault else { return None };
        let key = Some(context.handler_of(state, event)).filter(|key| reported.insert(*key))?;
        let message = message!("filter-gap", event = context.event(event), state = context.state(state));
        let finding = context.in_cells(RULE.shown_by(counterexample, key, message), &[(state, event)]);
        let Some(filter) = context.opposite_filter(state, event) else { return Some(finding) };
        let Some(Part::Statement(Statement::When(first))) = context.saga.part(key) else { return Some(finding) };
        let activities = vec![ActivityKind::Log(format!("{} matched no filter", first.event)).into()];
        let handler = Handler { key: Key::fresh(), filter: Some(filter), activities, ..first.clone() };
        Some(finding.with_fix(message!("fix-log-the-rest"), Edit::Add(Statement::When(handler))))
    })
}
