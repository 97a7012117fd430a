//! Actions that only abandon the case, such as a global Cancel. They are no proof that a step can be left.

use crate::workflow::builtin::Builtin;
use crate::workflow::engine::{ActionCode, ActionIndex, Code, Goal, Guard, Program};

/// In an action's name or its old status, in lower case.
const WORDS: [&str; 14] = [
    "cancel",
    "withdraw",
    "abandon",
    "abort",
    "terminate",
    "discard",
    "revoke",
    "撤销",
    "撤回",
    "取消",
    "作废",
    "终止",
    "中止",
    "放弃",
];

pub struct Abandoning {
    /// For each action. A common one abandons only in a step that has something else to do.
    pub is_abandoning: Vec<bool>,
    /// Some other action leads to an end.
    pub has_other_end: bool,
}

impl Abandoning {
    pub fn of(program: &Program) -> Abandoning {
        let leads_to_end = |outcome: usize| matches!(program.outcomes[outcome].goal, Goal::Step(step) if program.steps[step].actions.is_empty());
        let ends = |action: &ActionCode| action.finish || action.outcomes().all(leads_to_end);
        let is_named_so = |action: &ActionCode| {
            let statuses = action.outcomes().map(|it| program.symbols.text(program.outcomes[it].old_status.literal));
            let mut texts = statuses.map(|it| it.to_lowercase()).chain([action.name.to_lowercase()]);
            texts.any(|text| WORDS.iter().any(|word| text.contains(word)))
        };
        let mut uses = vec![0_usize; program.actions.len()];
        program.steps.iter().flat_map(|step| &step.actions).for_each(|action| uses[*action] += 1);
        let is_global = |action: ActionIndex| program.global_actions.contains(&action);
        let is_shared_end = |action: ActionIndex| {
            let code = &program.actions[action];
            (is_global(action) || uses[action] > 1) && !code.auto && ends(code)
        };
        let is_cancel = |action: ActionIndex| is_shared_end(action) && is_named_so(&program.actions[action]);

        let gateways = program
            .splits
            .iter()
            .flat_map(|split| &split.branches)
            .chain(program.joins.iter().flat_map(|it| &it.outcome));
        let may_end = |action: ActionIndex| {
            let code = &program.actions[action];
            !is_cancel(action) && (code.finish || code.outcomes().any(leads_to_end))
        };
        let ends_in_a_step =
            (0..uses.len()).any(|it| uses[it] > 0 && may_end(it)) || gateways.copied().any(leads_to_end);
        // Where a global action is the only end, or waits for a status, it is how cases are meant to end.
        let is_way_out = |action: ActionIndex| {
            !ends_in_a_step || program.actions[action].restriction.as_ref().is_some_and(|it| wants_status(program, it))
        };
        let abandons =
            |action| is_cancel(action) || (is_global(action) && is_shared_end(action) && !is_way_out(action));
        let is_abandoning: Vec<bool> = (0..uses.len()).map(abandons).collect();
        let has_other_end =
            ends_in_a_step || program.global_actions.iter().any(|it| !is_abandoning[*it] && may_end(*it));
        Abandoning { is_abandoning, has_other_end }
    }
}

fn wants_status(program: &Program, guard: &Guard) -> bool {
    match guard {
        Guard::All(members) | Guard::Any(members) => members.iter().any(|member| wants_status(program, member)),
        Guard::Test { call, negate } => {
            !negate && matches!(program.calls[*call].code, Code::Builtin { kind: Builtin::Status, .. })
        }
    }
}
