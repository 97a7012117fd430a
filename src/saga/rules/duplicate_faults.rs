use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "duplicate-faults",
    severity: Severity::Note,
    finds: "A redelivered message faults. A second start with the same id is a duplicate.",
    why: "Brokers deliver at least once, so sooner or later it happens.",
    repair: "Ignore the event in just the later states.",
    check: Check::Saga(check),
};

fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let report = |counterexample: &Counterexample| {
        let Fault::Duplicate { event, cells } = &counterexample.fault else { return None };
        let message = message!(
            "duplicate-faults",
            event = context.event(*event),
            states = context.states(cells.iter().map(|(state, _)| *state))
        );
        let finding = context.shown(&RULE, counterexample, context.program.events[*event].key, message);
        Some(finding.with_fix(message!("fix-ignore-later"), context.setting(cells.iter().copied(), Cell::Ignored)))
    };
    context.counterexamples.iter().filter_map(report).collect()
}
