//! Actions that only abandon the case, such as a global Cancel. They do not count as an exit from a step.

use rustc_hash::FxHashSet;

use super::{Place, Wiring};
use crate::base::message::Message;
use crate::workflow::builtin::Builtin;
use crate::workflow::engine::{ActionIndex, Code, Destination, Guard, Program, StepIndex};

/// Words in an action's name or its old status, in lower case.
const CANCELLING: &str = "cancel withdraw abandon abort terminate discard revoke 撤销 撤回 取消 作废 终止 中止 放弃";
/// Words in the name of a shared action that ends cases as they are meant to end.
const FINISHING: &str = "approve accept complete finish resolve 同意 通过 批准 完成 办结";

pub struct Abandonment {
    /// Each with the step that it abandons the case in, or `None` for a global action.
    actions: FxHashSet<(ActionIndex, Option<StepIndex>)>,
    /// Some other action leads to an end.
    pub has_other_end: bool,
}

impl Abandonment {
    pub fn of(program: &Program, wiring: &Wiring) -> Abandonment {
        let is_end = |outcome: usize| match program.outcomes[outcome].destination {
            Destination::Step(step) => program.is_end_step(step),
            _ => false,
        };
        let ends =
            |action: ActionIndex| program.actions[action].finish || program.actions[action].outcomes().all(is_end);
        let may_end =
            |action: ActionIndex| program.actions[action].finish || program.actions[action].outcomes().any(is_end);
        let is_called = |action: ActionIndex, words: &str| {
            let code = &program.actions[action];
            let statuses =
                code.outcomes().map(|it| program.symbols.text(program.outcomes[it].old_status.literal).to_lowercase());
            let name = if let Message::Text(name) = &code.name { Some(name.to_lowercase()) } else { None };
            let mut texts = statuses.filter(|_| words == CANCELLING).chain(name);
            !code.auto && texts.any(|text| words.split(' ').any(|word| text.contains(word)))
        };
        let mut uses = vec![0_usize; program.actions.len()];
        for action in program.steps.iter().flat_map(|step| &step.actions) {
            uses[*action] += 1;
        }
        let gateways =
            program.splits.iter().flat_map(|it| &it.branches).chain(program.joins.iter().flat_map(|it| &it.outcome));
        let is_own_end = |action: ActionIndex| uses[action] == 1 && may_end(action) && !is_called(action, CANCELLING);
        let has_own_end = (0..uses.len()).any(is_own_end) || gateways.copied().any(is_end);

        let abandons = |action: ActionIndex, step: Option<StepIndex>| {
            let code = &program.actions[action];
            let is_shared = step.is_none() || uses[action] > 1;
            // An action that depends on where the case stands is an outcome of the design.
            let is_outcome = code.restriction.as_ref().is_some_and(|guard| depends_on_case(program, guard, !is_shared));
            let is_for_good = || {
                let first = Place::after(program, &program.initial_actions);
                let later = wiring.reach(Place::after(program, &[action]), |_| true);
                !later.is_empty() && !first.into_iter().chain(step.map(Place::Step)).any(|place| later.contains(&place))
            };
            if is_called(action, CANCELLING) {
                return (is_shared || !is_outcome) && (ends(action) || is_for_good());
            }
            is_shared && ends(action) && has_own_end && !code.auto && !is_outcome && !is_called(action, FINISHING)
        };
        let mut actions: FxHashSet<_> =
            program.global_actions.iter().filter(|it| abandons(**it, None)).map(|it| (*it, None)).collect();
        for (index, step) in program.steps.iter().enumerate() {
            let (abandoning, others): (Vec<ActionIndex>, Vec<ActionIndex>) =
                step.actions.iter().partition(|it| abandons(**it, Some(index)));
            // In a step with no other exit, cancelling is the step's purpose.
            let leaves = |place: &Place| *place != Place::Step(index);
            if others.iter().any(|it| program.actions[*it].finish) || Place::after(program, &others).iter().any(leaves)
            {
                actions.extend(abandoning.into_iter().map(|action| (action, Some(index))));
            }
        }
        let is_other_end =
            |action: &ActionIndex| may_end(*action) && !actions.iter().any(|(abandoning, _)| abandoning == action);
        let shared = (0..uses.len()).filter(|it| uses[*it] > 1).chain(program.global_actions.iter().copied());
        let has_other_end = has_own_end || shared.into_iter().any(|it| is_other_end(&it));
        Abandonment { actions, has_other_end }
    }

    pub fn abandons(&self, action: ActionIndex, step: Option<StepIndex>) -> bool {
        !self.actions.is_empty() && (self.actions.contains(&(action, step)) || self.actions.contains(&(action, None)))
    }
}

/// Whether it waits for a status, or with `counts_data` tests case data other than who the caller is.
fn depends_on_case(program: &Program, guard: &Guard, counts_data: bool) -> bool {
    match guard {
        Guard::All(members) | Guard::Any(members) => members.iter().any(|it| depends_on_case(program, it, counts_data)),
        Guard::Test { call, negate } => match &program.calls[*call].code {
            Code::Builtin { kind, .. } => *kind == Builtin::Status && !negate,
            Code::Script { source, .. } => counts_data && !source.contains("aller"),
            Code::Opaque | Code::Missing => false,
        },
    }
}
