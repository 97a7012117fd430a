use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-faults",
    severity: Severity::Note,
    finds: "A redelivered message faults. A second start with the same id is a duplicate.",
    why: "Brokers deliver at least once, so sooner or later it happens.",
    repair: "Ignore the event in just the later states.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    context.report_each(|counterexample| {
        let Fault::Duplicate { event, cells } = &counterexample.fault else { return None };
        let states = context.state_names(cells.iter().map(|(state, _)| *state));
        let message = message!("duplicate-faults", event = context.event(*event), states = states);
        let finding = RULE.shown_by(counterexample, context.event_key(*event), message);
        let finding = context.in_cells(finding, &Vec::from_iter(cells.iter().map(|(state, _)| (*state, *event))));
        Some(finding.with_fix(message!("fix-ignore-later"), context.set_cells(cells.iter().copied(), Cell::Ignored)))
    })
}
