//! Finds the countersigns: a split whose branches each reach one join in one step, or a row of signers in turn.

use rustc_hash::{FxHashMap, FxHashSet};

use super::actions::closing;
use crate::base::key::Key;
use crate::base::message::message;
use crate::workflow::approval::order::Order;
use crate::workflow::approval::scripts::{self, APPROVED, COUNTERSIGN_META, OBJECTED, SIGNERS_META};
use crate::workflow::approval::{Approvals, Countersign, Objection, Signing};
use crate::workflow::builtin::step_list;
use crate::workflow::join_rule::{Branch, JoinRule, Quorum, wired_branches};
use crate::workflow::*;

// The words of a decision step's meta. The last tells "at least" from "all" or "any" where the numbers are the same.
pub const TOGETHER: &str = "together";
pub const IN_TURN: &str = "in turn";
pub const AT_LEAST: &str = "at least";

/// Whether the step is where a countersign of ours comes to its result.
pub fn is_decision(step: &Step) -> bool {
    Pair::find(&step.meta, COUNTERSIGN_META).is_some()
}

/// Without their routes, and without where an objection leads: those need all the countersigns.
pub fn find(workflow: &Workflow, order: &Order) -> Vec<Countersign> {
    let finder = Finder { workflow, order, feeders: wired_branches(workflow) };
    let together = workflow.splits.iter().filter_map(|split| finder.together(split));
    let in_turn = workflow.steps.iter().filter_map(|step| finder.in_turn(step));
    let (mut found, mut taken) = (Vec::new(), FxHashSet::default());
    for block in together.chain(in_turn) {
        let parts: FxHashSet<Key> = block.parts().collect();
        if parts.len() == block.parts().count() && parts.is_disjoint(&taken) {
            taken.extend(parts);
            found.push(block);
        }
    }
    found
}

pub fn with_exits(workflow: &Workflow, approvals: &Approvals, block: &Countersign) -> Countersign {
    let routes = match workflow.part(block.key) {
        Some(Part::Join(join)) => join.outcome.iter().map(|it| approvals.route(workflow, it, false)).collect(),
        _ => verdict(workflow, block).map(|action| approvals.routes_of(workflow, action)).unwrap_or_default(),
    };
    let wire = exit(workflow, block, OBJECTED);
    let back_to = wire.and_then(|wire| approvals.node(wire.target()?));
    let signing = Signing { objection: back_to.map_or(Objection::Ends, Objection::SendsBack), ..block.signing };
    Countersign { routes, signing, objection_wire: wire.map(|wire| wire.key), ..block.clone() }
}

/// The automatic action by which the case leaves the decision step.
fn verdict<'a>(workflow: &'a Workflow, block: &Countersign) -> Option<&'a Action> {
    let Part::Step(step) = workflow.part(block.key)? else { return None };
    workflow.actions_of(step).find(|action| !(action.finish && closing(action) == OBJECTED))
}

/// The result of the decision step that is taken for this outcome.
pub fn exit<'a>(workflow: &'a Workflow, block: &Countersign, outcome: &str) -> Option<&'a Outcome> {
    let is_for = |test: &str| scripts::literals(test).next() == Some(outcome);
    verdict(workflow, block)?.conditional.iter().find(|it| scripts::generated_test(it).is_some_and(is_for))
}

struct Finder<'a> {
    workflow: &'a Workflow,
    order: &'a Order,
    feeders: FxHashMap<i32, Vec<Branch>>,
}

impl<'a> Finder<'a> {
    fn part(&self, target: Target) -> Option<Part<'a>> {
        self.workflow.part(self.order.key(target)?)
    }

    fn step(&self, target: Target) -> Option<&'a Step> {
        if let Part::Step(step) = self.part(target)? { Some(step) } else { None }
    }

    fn together(&self, split: &Split) -> Option<Countersign> {
        let signers: Vec<&Step> = split.branches.iter().map(|it| self.step(it.target()?)).collect::<Option<_>>()?;
        let mut targets = self.workflow.actions_of(signers.first()?).flat_map(Action::outcomes).map(Outcome::target);
        let Part::Join(join) = self.part(targets.find(|it| matches!(it, Some(Target::Join(_))))??)? else {
            return None;
        };
        let are_the_signers = |branches: &[Branch]| {
            branches.len() == signers.len() && signers.iter().all(|it| branches.iter().any(|fed| fed.step == it.id))
        };
        if !are_the_signers(self.feeders.get(&join.id)?) || signers.iter().any(|it| it.is_automatic(self.workflow)) {
            return None;
        }
        let next = join.outcome.as_ref().and_then(|outcome| self.step(outcome.target()?));
        let decision = next.filter(|step| is_decision(step) && step.is_automatic(self.workflow));
        let (quorum, veto) = match decision {
            Some(_) => own_rule(join)?,
            None => {
                let rule = JoinRule::of(join, self.workflow.dialect)?;
                let is_plain = signers.len() > 1 && rule.held_by.is_empty() && are_the_signers(&rule.branches);
                is_plain.then_some((rule.quorum, true))?
            }
        };
        Some(Countersign {
            key: decision.map_or(join.key, |step| step.key),
            name: decision.map_or_else(|| message!("approval-countersign"), describe::step),
            signers: signers.iter().map(|step| step.key).collect(),
            signing: Signing { quorum, in_turn: false, objection: Objection::Ends, veto },
            split: Some(split.key),
            join: Some(join.key),
            entry: split.key,
            routes: Vec::new(),
            objection_wire: None,
        })
    }

    fn in_turn(&self, decision: &Step) -> Option<Countersign> {
        let how = Pair::find(&decision.meta, COUNTERSIGN_META).filter(|how| how.contains(IN_TURN))?;
        let ids = step_list(Pair::find(&decision.meta, SIGNERS_META)?);
        let signers: Vec<&Step> = ids.into_iter().filter_map(|id| self.step(Target::Step(id))).collect();
        let (done, mut needed, mut veto) = (Target::Step(decision.id), None, true);
        for (place, signer) in signers.iter().enumerate() {
            let next = signers.get(place + 1).map(|next| Target::Step(next.id));
            let targets = |status: &str| {
                let action = signer.actions.iter().find(|action| closing(action) == status)?;
                let is_count = |it: &&Outcome| scripts::generated_test(it).is_some_and(|it| !it.contains("returnOf"));
                let ways = action.conditional.iter().filter(is_count).chain(&action.otherwise);
                Some(ways.filter_map(Outcome::target).collect::<Vec<_>>())
            };
            let onward = targets(APPROVED)?;
            if onward.iter().any(|to| *to != done && Some(*to) != next) {
                return None;
            }
            needed = needed.or(onward.contains(&done).then_some(place + 1));
            veto &= targets(OBJECTED).is_none_or(|ways| ways.iter().all(|to| Some(*to) != next));
        }
        let quorum = match needed.unwrap_or(signers.len()) {
            needed if how.contains(AT_LEAST) => Quorum::AtLeast(needed),
            needed if needed == signers.len() => Quorum::All,
            1 => Quorum::Any,
            needed => Quorum::AtLeast(needed),
        };
        Some(Countersign {
            key: decision.key,
            name: describe::step(decision),
            signers: signers.iter().map(|step| step.key).collect(),
            signing: Signing { quorum, in_turn: true, objection: Objection::Ends, veto },
            split: None,
            join: None,
            entry: signers.first().filter(|_| decision.is_automatic(self.workflow))?.key,
            routes: Vec::new(),
            objection_wire: None,
        })
    }
}

/// The quorum, and whether one objection is enough. `None` if the join has a condition that we do not write.
fn own_rule(join: &Join) -> Option<(Quorum, bool)> {
    let tests = join.conditions.as_ref()?.tests();
    let (first, others) = tests.split_first().filter(|_| tests.iter().all(|call| !call.negate))?;
    let mut veto = true;
    for call in others.iter().filter(|call| !scripts::tests_progress(call)) {
        let objections = JoinRule::parse(call.script()?)?;
        veto = objections.branches.iter().all(|branch| branch.statuses == [OBJECTED]).then_some(false)?;
    }
    Some((JoinRule::parse(first.script()?)?.quorum, veto))
}
