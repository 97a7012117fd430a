//! Writes what holds a countersign together: its split, its join and the wires into it.
//!
//! Only a join that fires can close other signers' tasks, and a join has one result. So every way out of a countersign
//! goes by its join to an automatic decision step, whose results tell them apart by a variable.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::step::aim;
use super::{Rewrite, target_of};
use crate::base::key::Key;
use crate::workflow::approval::links::Links;
use crate::workflow::approval::order::Order;
use crate::workflow::approval::read::countersign::{AT_LEAST, IN_TURN, TOGETHER};
use crate::workflow::approval::read::step_of;
use crate::workflow::approval::roles::step_id;
use crate::workflow::approval::scripts::{self, *};
use crate::workflow::approval::{ActionKind, Approvals, Countersign, Objection, Switch, Task};
use crate::workflow::edit::{add, delete};
use crate::workflow::join_rule::{Branch, JoinRule, Quorum};
use crate::workflow::*;

/// A way out of a countersign other than its approval.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Objected,
    Returned(Key),
    Recalled(Key),
}

impl Exit {
    pub fn name(self, workflow: &Workflow) -> String {
        match self {
            Exit::Objected => OBJECTED.into(),
            Exit::Returned(to) => Name::ReturnedTo(step_id(workflow, to)).to_string(),
            Exit::Recalled(to) => Name::RecalledTo(step_id(workflow, to)).to_string(),
        }
    }
}

/// Those that go through the decision step.
pub fn exits(approvals: &Approvals, block: &Countersign, links: &FxHashMap<Key, Links>) -> Vec<Exit> {
    let mut exits = Vec::new();
    let ends_at_once = block.signing.veto && block.signing.objection == Objection::Ends;
    if !ends_at_once && approvals.signers(block).any(|signer| signer.has(Switch::Object)) {
        exits.push(Exit::Objected);
    }
    for signer in approvals.signers(block).filter(|_| !block.signing.in_turn) {
        let recalls = links.get(&signer.key).into_iter().flat_map(|links| &links.recalls).copied().map(Exit::Recalled);
        for exit in signer.send_backs().into_iter().map(|back| Exit::Returned(back.to)).chain(recalls) {
            if !exits.contains(&exit) {
                exits.push(exit);
            }
        }
    }
    exits
}

/// Whether another signer's conditions read this one's approval. The join itself goes by statuses.
pub fn counts(approvals: &Approvals, block: &Countersign, signer: Key) -> bool {
    if block.signing.in_turn {
        (2..block.signers.len()).contains(&block.needed()) && block.signers.last() != Some(&signer)
    } else {
        approvals.signers(block).any(|other| other.key != signer && approvals.stays_open(other))
    }
}

/// Turns what cannot be written into the nearest thing that can.
pub fn settle(wanted: &mut Approvals) {
    let whole = |wanted: &Approvals, from: Key, to: Key| match wanted.own_countersign(to) {
        Some(block) if !(block.signing.in_turn && block.signers.contains(&from)) => block.key,
        _ => to,
    };
    for place in 0..wanted.countersigns.len() {
        let block = &wanted.countersigns[place];
        let mut signing = block.signing;
        if let Quorum::AtLeast(_) = signing.quorum {
            signing.quorum = Quorum::AtLeast(block.needed());
        }
        signing.veto |=
            block.needed() == block.signers.len() || !wanted.signers(block).all(|it| it.has(Switch::Object));
        if let Objection::SendsBack(to) = signing.objection {
            signing.objection = Objection::SendsBack(whole(wanted, block.key, to));
        }
        if block.has_decision() {
            wanted.countersigns[place].signing = signing;
        }
    }
    for place in 0..wanted.tasks.len() {
        let key = wanted.tasks[place].key;
        let is_signer = wanted.own_countersign(key).is_some_and(|block| block.key != key);
        let mut actions = std::mem::take(&mut wanted.tasks[place].actions);
        actions.retain(|action| match action.kind {
            ActionKind::Object => is_signer,
            // The decision step would take it for an approval.
            ActionKind::SendBack { to: None, .. } => !is_signer,
            _ => true,
        });
        for action in actions.iter_mut().filter(|action| !action.is_shared) {
            if let ActionKind::SendBack { to: Some(to), .. } = &mut action.kind {
                *to = whole(wanted, key, *to);
                action.is_foreign &= !is_signer;
            }
        }
        wanted.tasks[place].actions = actions;
    }
}

impl Rewrite<'_> {
    /// Adds or removes each countersign's split and join, and has the wires from outside lead to its entry.
    pub(super) fn write_gateways(&mut self, workflow: &mut Workflow) -> Result<(), EditError> {
        let (mut entries, mut unused, mut has_new_gateways) = (FxHashMap::default(), Vec::new(), false);
        for block in self.wanted.countersigns.iter_mut().filter(|block| block.has_decision()) {
            let inside: FxHashSet<Key> = block.parts().filter(|part| *part != block.key).collect();
            let old_entry = block.entry;
            if block.signing.in_turn {
                unused.extend([block.split.take(), block.join.take()].into_iter().flatten());
            } else if block.split.is_none() {
                let (split, join) = (Key::fresh(), Key::fresh());
                add::split(workflow, split);
                add::join(workflow, join);
                (block.split, block.join, has_new_gateways) = (Some(split), Some(join), true);
            }
            block.entry = block.split.or(block.signers.first().copied()).ok_or(EditError::Gone)?;
            for wrong in [old_entry, block.key].into_iter().filter(|wrong| *wrong != block.entry) {
                entries.insert(target_of(workflow, wrong), (target_of(workflow, block.entry), inside.clone()));
            }
        }
        self.wanted.index_countersigns();
        let mut rewired = Vec::new();
        for (site, outcome) in workflow.outcomes().filter(|(_, outcome)| outcome.target().is_some()) {
            let Some((entry, inside)) = entries.get(&outcome.target()) else { continue };
            if inside.contains(&step_of(site).unwrap_or(site.part().key())) {
                continue;
            }
            if !matches!(site, Site::Action(..)) && matches!(entry, Some(Target::Split(_))) {
                return Err(EditError::GatewayChain);
            }
            if let Some(step) = step_of(site).filter(|_| outcome.turns_back() || generated_test(outcome).is_some()) {
                self.forced.insert(step);
            }
            rewired.push((outcome.key, *entry));
        }
        for (wire, entry) in rewired {
            aim(workflow.outcome_mut(wire)?, entry);
            self.moved.insert(wire);
        }
        if !unused.is_empty() {
            delete::delete(workflow, &unused);
        }
        if has_new_gateways {
            self.wanted.order = Arc::new(Order::of(workflow));
        }
        Ok(())
    }
}

/// Marks the decision step of `block`. Any other step keeps its meta.
pub fn write_meta(workflow: &Workflow, step: &mut Step, block: Option<&Countersign>) {
    let Some(block) = block else { return };
    let how = match (block.signing.in_turn, block.signing.quorum) {
        (false, _) => TOGETHER.to_owned(),
        (true, Quorum::AtLeast(_)) => format!("{IN_TURN}, {AT_LEAST}"),
        (true, _) => IN_TURN.to_owned(),
    };
    let signers = block.signing.in_turn.then(|| id_list(block.signers.iter().map(|it| step_id(workflow, *it))));
    set_meta(&mut step.meta, COUNTERSIGN_META, Some(&how));
    set_meta(&mut step.meta, SIGNERS_META, signers.as_deref());
}

/// Returns the results that are new.
pub fn write_split_and_join(
    workflow: &mut Workflow,
    wanted: &Approvals,
    block: &Countersign,
    links: &FxHashMap<Key, Links>,
) -> Result<Vec<Key>, EditError> {
    let (Some(split), Some(join)) = (block.split, block.join) else { return Ok(Vec::new()) };
    let (mut old, mut moved) = (std::mem::take(&mut workflow.split_mut(split)?.branches), Vec::new());
    for signer in &block.signers {
        let id = step_id(workflow, *signer);
        let mut branch = match old.iter().position(|branch| branch.target() == Some(Target::Step(id))) {
            Some(at) => old.remove(at),
            None => {
                let branch = Outcome { old_status: Some(FINISHED.into()), step: Some(id), ..Outcome::default() };
                moved.push(branch.key);
                branch
            }
        };
        let reset = counts(wanted, block, *signer).then(|| store_flag(Name::Approval(id), false));
        scripts::set_bookkeeping(&mut branch.pre_functions, reset.as_slice());
        workflow.split_mut(split)?.branches.push(branch);
    }

    let scripts = join_scripts(workflow, wanted, block, &exits(wanted, block, links));
    let decision = target_of(workflow, block.key);
    let join = workflow.join_mut(join)?;
    let group = join.conditions.get_or_insert_default();
    let mut known = group.tests().into_iter().cloned().collect::<Vec<_>>().into_iter();
    let tests = scripts.iter().map(|it| known.next().unwrap_or_else(|| Call::of_script("")).with("script", it));
    group.members = tests.map(Condition::Test).collect();
    group.combine = Some(if scripts.len() > 1 { Combine::Or } else { Combine::And });
    let outcome = join.outcome.get_or_insert_default();
    if outcome.target() != decision {
        aim(outcome, decision);
        moved.push(outcome.key);
    }
    Ok(moved)
}

/// The join fires if one of these holds. Each signer is one step, whose open record hides those of earlier rounds.
fn join_scripts(workflow: &Workflow, wanted: &Approvals, block: &Countersign, exits: &[Exit]) -> Vec<String> {
    let rule = |quorum, statuses: &dyn Fn(&Task) -> Vec<String>| {
        let branch = |signer: &Task| Branch { step: step_id(workflow, signer.key), statuses: statuses(signer) };
        JoinRule { quorum, branches: wanted.signers(block).map(branch).collect(), held_by: Vec::new() }.script()
    };
    let mut scripts = vec![rule(block.signing.quorum, &|signer| approving_statuses(workflow, wanted, block, signer))];
    let decision = step_id(workflow, block.key);
    if !block.signing.veto {
        let too_many = Quorum::AtLeast(block.signers.len() - block.needed() + 1);
        scripts.push(rule(too_many, &|_| vec![OBJECTED.into()]));
        if exits.iter().any(|exit| *exit != Exit::Objected) {
            scripts.push(format!("{} && !{}", has_outcome(decision), outcome_is(decision, OBJECTED)));
        }
    } else if !exits.is_empty() {
        scripts.push(has_outcome(decision));
    }
    scripts
}

/// With those of the author's own actions that the join counts already.
fn approving_statuses(workflow: &Workflow, wanted: &Approvals, block: &Countersign, signer: &Task) -> Vec<String> {
    let mut statuses = vec![APPROVED.to_owned()];
    if wanted.stays_open(signer) {
        statuses.push(COUNTERSIGNED.to_owned());
    }
    let Some(Part::Join(join)) = block.join.and_then(|join| workflow.part(join)) else { return statuses };
    let rule = join.conditions.iter().flat_map(Group::tests).next().and_then(|call| JoinRule::parse(call.script()?));
    let id = step_id(workflow, signer.key);
    let counted = rule.into_iter().flat_map(|rule| rule.branches).filter(|it| it.step == id).flat_map(|it| it.statuses);
    let is_given = |status: &String| {
        let own = signer.actions.iter().filter(|action| action.is_foreign).filter_map(|it| workflow.part(it.key));
        let mut results = own.flat_map(Part::with_inner);
        results.any(|part| matches!(part, Part::Outcome(_, outcome) if outcome.old_status.as_ref() == Some(status)))
    };
    statuses.extend(counted.filter(|status| ![APPROVED, COUNTERSIGNED].contains(&status.as_str()) && is_given(status)));
    statuses
}
