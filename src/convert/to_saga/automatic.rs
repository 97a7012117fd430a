//! Automatic actions, which are written into the handler that triggers them.

use super::losses::search;
use super::*;
use crate::workflow::builtin::{Builtin, Scope};
use crate::workflow::explore::Fault;

/// The converter recurses for each action of a chain.
const MAX_CHAIN: usize = 60;
/// Chains can branch.
const MAX_AUTOMATIC: usize = 20_000;

/// The statuses that the handler being written has given to current steps. A saga stores none, so others are unknown.
pub(super) type Statuses = BTreeMap<StepIndex, Symbol>;

impl Converter<'_> {
    /// The automatic actions that follow the arrival at `marking`.
    pub(super) fn automatic_actions(&mut self, marking: &Marking, statuses: &Statuses) -> Converted {
        let program = self.program;
        // Each with the guards that are still open. The engine takes the first whose guards hold.
        let mut candidates = Vec::new();
        for (action, acting) in self.offers(marking).into_iter().filter(|(action, _)| program.actions[*action].auto) {
            let step = acting.filter(|_| !program.global_actions.contains(&action)).map(|at| marking.current[at]);
            let known = Known { program, marking, statuses, step };
            let guards = program.global_conditions.iter().chain(&program.actions[action].restriction);
            if guards.clone().any(|guard| known.holds(guard) == Some(false)) {
                continue;
            }
            let open: Vec<&Guard> = guards.filter(|guard| known.holds(guard).is_none()).collect();
            let is_sure = program.actions[action].restriction.as_ref().is_none_or(|it| known.holds(it) == Some(true));
            candidates.push((action, acting, open));
            if is_sure {
                break;
            }
        }
        let mut onward = Vec::new();
        for (action, acting, open) in candidates.into_iter().rev() {
            let link = (marking.clone(), statuses.clone(), action);
            if self.chain.contains(&link) {
                self.stop_repeating(marking, action)?;
                continue;
            }
            self.automatic_count += 1;
            if self.chain.len() > MAX_CHAIN || self.automatic_count > MAX_AUTOMATIC {
                return Err(message!("refusal-chain", name = program.actions[action].name));
            }
            self.chain.push(link);
            let then = self.activities(marking, statuses, (action, acting))?;
            self.chain.pop();
            let guards: Vec<String> = open.into_iter().map(|it| self.conditions.text(program, it)).collect();
            onward = if guards.is_empty() {
                then
            } else {
                list([ActivityKind::If { condition: guards.join(" && "), then, otherwise: onward }])
            };
        }
        Ok(onward)
    }

    /// One message has one answer for each condition, so a handler cannot go round until that changes.
    /// If the workflow is known to stop by itself, the handler stops here and a further round takes a message.
    fn stop_repeating(&mut self, marking: &Marking, action: ActionIndex) -> Result<(), Message> {
        let name = &self.program.actions[action].name;
        if self.repeating.is_empty() {
            let runs = search(self.simulator, self.options);
            let endless = runs.counterexamples.iter().find_map(|counterexample| match counterexample.fault {
                Fault::AutoLoop { action } => Some(&self.program.actions[action].name),
                _ => None,
            });
            if let Some(name) = endless {
                return Err(message!("refusal-automatic", name = name));
            } else if runs.stats.limit.is_some() {
                return Err(message!("refusal-automatic-unproved", name = name));
            }
        }
        self.repeating.insert(marking.clone());
        let loss = message!("loss-repeats", name = name);
        if !self.conditions.losses.contains(&loss) {
            self.conditions.losses.push(loss);
        }
        Ok(())
    }
}

/// The facts from which a restriction of an action of `step` can be decided.
struct Known<'a> {
    program: &'a Program,
    marking: &'a Marking,
    statuses: &'a Statuses,
    step: Option<StepIndex>,
}

impl Known<'_> {
    /// `None` if it depends on more than the known statuses.
    fn holds(&self, guard: &Guard) -> Option<bool> {
        match guard {
            Guard::All(members) | Guard::Any(members) if members.is_empty() => None,
            Guard::All(members) => any(members.iter().map(|it| self.holds(it).map(|holds| !holds))).map(|fails| !fails),
            Guard::Any(members) => any(members.iter().map(|it| self.holds(it))),
            Guard::Test { call, negate } => Some(self.has_status(*call)? != *negate),
        }
    }

    fn has_status(&self, call: CallIndex) -> Option<bool> {
        let program = self.program;
        let Code::Builtin { kind: Builtin::Status, step, subject: Some(status) } = &program.calls[call].code else {
            return None;
        };
        if step.iter().chain([status]).any(|text| text.template.is_some()) {
            return None;
        }
        let scope = Scope::parse(step.as_ref().map(|text| program.symbols.text(text.literal)).as_deref());
        let is_meant = |step: &&StepIndex| match scope {
            Scope::AnyStep => true,
            Scope::OwnStep => self.step.is_none_or(|own| own == **step),
            Scope::Step(id) => program.step_by_id.get(&id) == Some(*step),
        };
        any(self.marking.current.iter().filter(is_meant).map(|step| Some(*self.statuses.get(step)? == status.literal)))
    }
}

/// True if one is, and otherwise unknown if one is.
fn any(truths: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut are_known = true;
    let holds = truths.inspect(|truth| are_known &= truth.is_some()).any(|truth| truth == Some(true));
    (holds || are_known).then_some(holds)
}
