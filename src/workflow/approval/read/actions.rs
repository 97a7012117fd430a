//! Tells what each action of a step is for.

use super::countersign::exit;
use crate::base::key::Key;
use crate::diagram::Tone;
use crate::script::template;
use crate::workflow::approval::scripts::{self, *};
use crate::workflow::approval::{ActionKind, Approvals, Countersign, Who, guard};
use crate::workflow::*;

/// A recall does the same as a send-back. Only its words tell them apart.
const RECALLING: &str = "recall retract 取回 收回 撤回";

pub struct Recognised<'a> {
    pub action: &'a Action,
    pub kind: ActionKind,
    pub is_foreign: bool,
}

struct Context<'a> {
    workflow: &'a Workflow,
    approvals: &'a Approvals,
    step: &'a Step,
    /// The countersign that the step signs or decides, if it is ours.
    block: Option<&'a Countersign>,
}

/// In the order of [`Workflow::actions_of`]. At most one is `Approve`.
pub fn kinds<'a>(
    workflow: &'a Workflow,
    approvals: &'a Approvals,
    step: &'a Step,
    owner: Option<&Who>,
) -> Vec<Recognised<'a>> {
    let context = Context { workflow, approvals, step, block: approvals.own_countersign(step.key) };
    let recognise = |action: &'a Action| match context.own_kind(action) {
        Some(kind) => Recognised { action, kind, is_foreign: false },
        None => Recognised { action, kind: context.foreign_kind(action, owner), is_foreign: true },
    };
    let mut all: Vec<Recognised<'a>> = workflow.actions_of(step).map(recognise).collect();
    let join = approvals.countersign(step.key).and_then(|block| block.join);
    let signs = |action: &Action| action.outcomes().any(|it| context.leads_to(it).is_some_and(|to| Some(to) == join));
    let is_onward = |it: &Recognised<'_>| it.kind == ActionKind::Approve;
    let main = (all.iter().position(|it| is_onward(it) && closing(it.action) == APPROVED))
        .or_else(|| all.iter().position(|it| is_onward(it) && signs(it.action)))
        .or_else(|| all.iter().position(is_onward))
        // The only way out of a step for rework leads back.
        .or_else(|| all.iter().position(|it| it.is_foreign && matches!(it.kind, ActionKind::SendBack { .. })));
    for (place, it) in all.iter_mut().enumerate() {
        if Some(place) == main {
            it.kind = ActionKind::Approve;
        } else if it.kind == ActionKind::Approve {
            (it.kind, it.is_foreign) = (ActionKind::Other, true);
        }
    }
    all
}

pub fn global_kind(action: &Action) -> ActionKind {
    ending_kind(&[action.name.as_str(), closing(action)]).unwrap_or(ActionKind::Other)
}

/// The status with which it closes its step.
pub fn closing(action: &Action) -> &str {
    action.otherwise.as_ref().and_then(|outcome| outcome.old_status.as_deref()).unwrap_or_default()
}

fn says_recall(texts: &[&str]) -> bool {
    texts.iter().map(|text| text.to_lowercase()).any(|text| RECALLING.split(' ').any(|word| text.contains(word)))
}

/// An action that ends the case does the same whatever it means, so this goes by words.
fn ending_kind(texts: &[&str]) -> Option<ActionKind> {
    texts.iter().find_map(|text| match Tone::of_name(text) {
        Tone::Reject => Some(ActionKind::Reject),
        Tone::Cancel => Some(ActionKind::Cancel),
        _ => None,
    })
}

impl Context<'_> {
    fn leads_to(&self, outcome: &Outcome) -> Option<Key> {
        match outcome.target()? {
            Target::Step(SAME_STEP) => Some(self.step.key),
            target => self.approvals.order.key(target),
        }
    }

    /// Where a way back leads: to a whole countersign, unless to an earlier signer of the step's own.
    fn way_back(&self, outcome: &Outcome) -> Option<Key> {
        let to = self.leads_to(outcome)?;
        match self.block {
            Some(block) if block.join == Some(to) => {
                let stored = outcome.pre_functions.iter().find(|call| written_name(call).is_some())?;
                self.approvals.node(exit(self.workflow, block, literals(stored.script()?).nth(1)?)?.target()?)
            }
            Some(block) if block.signers.contains(&to) => Some(to),
            _ => self.approvals.node(outcome.target()?),
        }
    }

    /// `None` unless it is written as we write one of the switches.
    fn own_kind(&self, action: &Action) -> Option<ActionKind> {
        let outcome = action.otherwise.as_ref()?;
        if self.block.is_some_and(|block| block.key == self.step.key) {
            return Some(if action.finish && closing(action) == OBJECTED {
                ActionKind::Conclude
            } else {
                ActionKind::Approve
            });
        }
        let stays = self.leads_to(outcome) == Some(self.step.key);
        let gives_to = |input: &str| stays && outcome.owner.as_deref().and_then(template::sole_name) == Some(input);
        let tests = || action.restriction.iter().flat_map(Group::tests).filter(|call| !call.negate);
        let waits_for = |status: &str| stays && tests().any(|call| guard::tested_status(call) == Some(status));
        Some(match closing(action) {
            APPROVED => ActionKind::Approve,
            REJECTED if action.finish => ActionKind::Reject,
            OBJECTED if self.block.is_some() => ActionKind::Object,
            PASSED if self.block.is_some_and(|block| block.signing.in_turn) => ActionKind::Pass,
            HANDED_OVER if gives_to(HAND_OVER_TO) => ActionKind::HandOver,
            STAND_IN_NAMED if gives_to(HAND_OVER_TO) => ActionKind::StandIn,
            SIGNER_ADDED if gives_to(SIGNER) && outcome.status.as_deref() == Some(CONSULTING) => {
                ActionKind::AddSignerBefore
            }
            SIGNER_ADDED if gives_to(SIGNER) => ActionKind::AddSignerAfter,
            SIGNED if waits_for(CONSULTING) => ActionKind::Sign,
            RECALLED if waits_for(COUNTERSIGNED) => ActionKind::Recall { to: Some(self.step.key) },
            RECALLED => {
                let mut names = tests().filter_map(Call::script).flat_map(literals).filter_map(Name::parse);
                let Name::Sender(id) = names.next()? else { return None };
                ActionKind::Recall { to: self.approvals.order.key(Target::Step(id)) }
            }
            status if status.starts_with(RETURNED) && action.conditional.is_empty() && !action.finish && !stays => {
                if self.block.is_none() && matches!(outcome.target(), Some(Target::Join(_))) {
                    return None;
                }
                let sets_return = |call: &Call| match scripts::written_name(call) {
                    Some(Name::Return(_, to)) => to == self.step.id,
                    _ => false,
                };
                let straight = action.pre_functions.iter().any(sets_return);
                ActionKind::SendBack { to: self.way_back(outcome), straight }
            }
            _ => return None,
        })
    }

    /// `Approve` for every action that leads onward.
    fn foreign_kind(&self, action: &Action, owner: Option<&Who>) -> ActionKind {
        let Some(outcome) = &action.otherwise else { return ActionKind::Other };
        let words = [action.name.as_str(), closing(action)];
        let end = |outcome: &Outcome| match self.workflow.part(self.leads_to(outcome)?)? {
            Part::Step(step) if !step.has_actions() => Some(step.name.as_str()),
            _ => None,
        };
        if action.finish || action.outcomes().all(|outcome| end(outcome).is_some()) {
            let named = ending_kind(&words).or_else(|| ending_kind(&[end(outcome)?]));
            return named.filter(|_| !action.auto && action.conditional.is_empty()).unwrap_or(ActionKind::Approve);
        }
        if action.outcomes().all(|outcome| self.leads_to(outcome) == Some(self.step.key)) {
            let new_owner = self.approvals.owner_of(self.workflow, outcome, false);
            let is_chosen = matches!(new_owner, Some(Who::Supplied(_))) && new_owner.as_ref() != owner;
            return if is_chosen && !action.auto { ActionKind::HandOver } else { ActionKind::Other };
        }
        let closes_loop = outcome.target().is_some_and(|to| self.approvals.order.leads_back(self.step.key, to));
        let is_plain = action.conditional.is_empty() && !action.auto;
        match outcome.target() {
            Some(Target::Join(_)) if outcome.turns_back() || ending_kind(&words).is_some() => ActionKind::Other,
            _ if outcome.turns_back() && !is_plain => ActionKind::Other,
            Some(Target::Join(_)) => ActionKind::Approve,
            _ if !is_plain || !(closes_loop || outcome.turns_back()) => ActionKind::Approve,
            _ if says_recall(&words) => ActionKind::Recall { to: self.way_back(outcome) },
            _ => ActionKind::SendBack { to: self.way_back(outcome), straight: false },
        }
    }
}
