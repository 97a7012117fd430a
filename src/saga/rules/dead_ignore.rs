use super::prelude::*;

pub static RULE: Rule = Rule {
    name: "dead-ignore",
    severity: Severity::Warning,
    finds: "An Ignore hidden by a handler, or by a composite event's part, for the same state and event.",
    why: "A handler always wins, also one from DuringAny, so what was meant to be ignored runs each time.",
    repair: "Take the state out of the handler, or delete the Ignore.",
};

pub fn check(context: &RuleContext<'_>) -> Vec<Finding> {
    let program = context.program;
    let report = |statement: &Statement| {
        let Statement::Ignore(ignore) = statement else { return None };
        let (event, states) = (program.event(&ignore.event)?, program.bound.get(&ignore.key)?);
        let dead: Vec<StateIndex> =
            states.iter().copied().filter(|state| !program.cells[&(*state, event)].list.is_empty()).collect();
        // Ignoring an event in any state but those that handle it is a common idiom.
        if dead.is_empty() || (statement.is_for_any_state() && dead.len() < states.len()) {
            return None;
        }
        let winners: Vec<&Op> =
            dead.iter().flat_map(|state| &program.cells[&(*state, event)].list).map(|op| &**op).collect();
        let by = match winners.iter().all(|op| op.is_for_any) {
            _ if winners.iter().any(|op| op.is_built_in()) => "declaration",
            true => "any",
            false => "own",
        };
        let states = context.state_names(dead.iter().copied());
        let finding = RULE.at(ignore.key, message!("dead-ignore", event = ignore.event, states = states, by = by));
        if by == "any" {
            let edit = context.set_cells(dead.iter().map(|state| (*state, event)), Cell::Ignored);
            return Some(finding.with_fix(message!("fix-let-ignore-win"), edit));
        }
        let mut live = ignore.clone();
        live.during.retain(|name| name != ANY && !dead.iter().any(|state| context.state(*state) == name));
        let edit = if live.during.is_empty() {
            Edit::Delete(vec![live.key])
        } else {
            Edit::SetStatement(Statement::Ignore(live))
        };
        Some(finding.with_fix(message!("fix-remove"), edit))
    };
    context.saga.behaviour.iter().filter_map(report).collect()
}
