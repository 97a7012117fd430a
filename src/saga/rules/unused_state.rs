use super::prelude::*;
use super::start_up_failure::lacks_declaration;

pub static RULE: Rule = Rule {
    name: "unused-state",
    severity: Severity::Warning,
    finds: "A declared state that is never entered. Passing through it or entering a substate counts. Not reported if some set-up code could not be read.",
    why: "Often Finalize stands where a transition to it was meant: Finalize goes to Final, and never to a state of your own.",
    repair: "Wire a handler to it, or delete it.",
    check: Check::Saga(check),
};

fn check(context @ RuleContext { saga, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    if saga.has_unread_setup() || program.events_of(INITIAL_STATE).is_empty() || lacks_declaration(context) {
        return Vec::new();
    }
    let (mut entered, mut done) = (BTreeSet::from([INITIAL_STATE]), BTreeSet::new());
    while let Some(state) = entered.difference(&done).next().copied() {
        done.insert(state);
        let cells = program.cells.range((state, 0)..(state + 1, 0)).map(|(_, cell)| &cell.list);
        for op in cells.chain(program.states[state].hooks.values()).flat_map(|list| all_ops(list)) {
            entered.extend(if let OpKind::Go(to) = op.kind { &program.states[to].chain[..] } else { &[] });
        }
    }
    let code: Vec<&String> = saga
        .activities()
        .filter_map(|(_, it)| if let ActivityKind::Code(code) = &it.does { Some(&code.code) } else { None })
        .chain(&saga.carried.members)
        .chain(&saga.carried.types)
        .collect();
    let may_be_entered = |name: &str| {
        code.iter()
            .any(|code| find_word(code, name).any(|at| code[..at].trim_end().ends_with(['(', ',', '.', '?', ':', '='])))
    };
    let unused = saga
        .states
        .iter()
        .enumerate()
        .filter(|(index, state)| !entered.contains(&(index + 1)) && !may_be_entered(&state.name));
    let report = |(_, state): (usize, &State)| {
        let last_word = |name: &str| {
            words::split(name)
                .into_iter()
                .rfind(|word| *word != "Event")
                .map(|word| words::spelling(&word.to_lowercase()))
        };
        let is_its = |statement: &Statement| {
            statement.binding().is_some_and(|(event, ..)| last_word(event) == last_word(&state.name))
        };
        match saga
            .activities()
            .find(|(statement, activity)| activity.does == ActivityKind::Finalize && is_its(statement))
        {
            Some((statement, activity)) => RULE
                .at(
                    state.key,
                    message!("unused-state-finalize", name = state.name, holder = describe::statement(statement)),
                )
                .with_fix(
                    message!("fix-go-to", name = state.name),
                    Edit::SetActivity(Activity { key: activity.key, does: ActivityKind::go_to(&state.name) }),
                ),
            None => RULE
                .at(state.key, message!("unused-state", name = state.name))
                .with_fix(message!("fix-delete"), Edit::Delete(vec![state.key])),
        }
    };
    unused.map(report).collect()
}
