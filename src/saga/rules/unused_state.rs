use super::prelude::*;
use super::references::lacks_declaration;
use crate::saga::engine::all_ops;
use crate::script::csharp::find_word;

pub static RULE: Rule = Rule {
    name: "unused-state",
    severity: Severity::Warning,
    finds: "A declared state that is never entered. Passing through it or entering a substate counts. Not reported if some set-up code could not be read.",
    why: "Often Finalize stands where a transition to it was meant: Finalize goes to Final, and never to a state of your own.",
    repair: "Wire a handler to it, or delete it.",
};

pub fn check(context @ RuleContext { saga, program, .. }: &RuleContext<'_>) -> Vec<Finding> {
    if saga.has_unread_setup() || program.events_of(INITIAL_STATE).is_empty() || lacks_declaration(context) {
        return Vec::new();
    }
    let entered = entered_states(program);
    let code = saga.activities().filter_map(|(_, it)| match &it.does {
        ActivityKind::Code(code) => Some(&code.code),
        _ => None,
    });
    let code: Vec<&String> = code.chain(&saga.carried.members).chain(&saga.carried.types).collect();
    let precedes_value = |before: &str| before.trim_end().ends_with(['(', ',', '.', '?', ':', '=']);
    let is_used_by_code =
        |name: &str| code.iter().any(|code| find_word(code, name).any(|at| precedes_value(&code[..at])));
    // The declared states are numbered from 1, after `Initial`.
    let unused = (1..).zip(&saga.states).filter(|(index, it)| !entered.contains(index) && !is_used_by_code(&it.name));
    unused.map(|(_, state)| report(saga, state)).collect()
}

fn entered_states(program: &Program) -> BTreeSet<StateIndex> {
    let (mut entered, mut pending) = (BTreeSet::from([INITIAL_STATE]), vec![INITIAL_STATE]);
    while let Some(state) = pending.pop() {
        let cells = program.cells.range((state, 0)..(state + 1, 0)).map(|(_, cell)| &cell.list);
        for op in cells.chain(program.states[state].hooks.values()).flat_map(|list| all_ops(list)) {
            if let OpKind::Transition(to) = op.kind {
                pending.extend(program.states[to].chain.iter().filter(|state| entered.insert(**state)));
            }
        }
    }
    entered
}

/// A `Finalize` on an event that is named like the state was probably meant as a transition to it.
fn report(saga: &Saga, State { key, name, .. }: &State) -> Finding {
    let last_word = |name: &str| {
        words::split(name).into_iter().rfind(|word| *word != "Event").map(|word| words::spelling(&word.to_lowercase()))
    };
    let is_named_alike = |it: &Statement| it.binding().is_some_and(|(event, ..)| last_word(event) == last_word(name));
    let mut finalizing = saga.activities().filter(|(_, activity)| activity.does == ActivityKind::Finalize);
    let Some((statement, activity)) = finalizing.find(|(statement, _)| is_named_alike(statement)) else {
        let finding = RULE.at(*key, message!("unused-state", name = name));
        return finding.with_fix(message!("fix-delete"), Edit::Delete(vec![*key]));
    };
    let edit = Edit::SetActivity(Activity { key: activity.key, does: ActivityKind::go_to(name) });
    RULE.at(*key, message!("unused-state-finalize", name = name, holder = describe::statement(statement)))
        .with_fix(message!("fix-go-to", name = name), edit)
}
