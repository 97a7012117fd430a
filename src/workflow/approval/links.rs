//! What the switches of one step need written in others.

use rustc_hash::FxHashMap;

use super::{ActionKind, Approvals, Countersign, Objection, Task, TaskKind, Who};
use crate::base::key::Key;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links {
    /// The steps that lead here and can recall. Acting here ends that right.
    pub senders: Vec<Key>,
    /// Those of them whose Recall action stands in this step.
    pub recalls: Vec<Key>,
    /// The steps that can send the case here, to have it come straight back.
    pub returns: Vec<Key>,
    /// Some role is whoever did this step.
    pub is_remembered: bool,
    /// Its owner can be the requester, who may not do it.
    pub needs_stand_in: bool,
    /// The nodes that its generated results lead to, so that it is written anew when one of them changes.
    pub landings: Vec<Key>,
}

/// One signer's turn: how an approval, or the lack of one, can leave the count.
pub struct Turn {
    pub next: Option<Key>,
    /// That an approval completes the quorum.
    pub completes: Chance,
    /// That the quorum stays within reach without it.
    pub can_decline: Chance,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chance {
    Never,
    /// If at least so many of the earlier signers have approved.
    IfApproved(usize),
    Always,
}

impl Countersign {
    /// A case reaches a signer only while the quorum is neither met nor out of reach, which bounds the count there.
    pub(super) fn turn(&self, signer: Key) -> Turn {
        let place = self.signers.iter().position(|key| *key == signer).unwrap_or(0);
        let (needed, spare) = (self.needed(), self.signers.len() - self.needed());
        let (least, most) = (place.saturating_sub(spare), place.min(needed - 1));
        let chance = |count: usize| match count {
            _ if count <= least => Chance::Always,
            _ if count > most => Chance::Never,
            _ => Chance::IfApproved(count),
        };
        Turn {
            next: self.signers.get(place + 1).copied(),
            completes: chance(needed - 1),
            can_decline: chance((place + 1).saturating_sub(spare)),
        }
    }
}

impl Approvals {
    /// Whether a step with people can follow, from which the case could be recalled.
    pub fn recall_has_effect(&self, step: Key) -> bool {
        let Some(task) = self.task(step) else { return false };
        let waits = self.countersign(step).is_some_and(|block| block.needed() > 1);
        waits || self.after(task, &|_| Vec::new()).into_iter().any(|next| self.holder_of_recall(next, task).is_some())
    }

    /// The node that a wire to this step or countersign must name. A signer among others cannot be opened alone.
    pub(super) fn landing(&self, node: Key) -> Key {
        match self.countersign(node) {
            Some(block) if block.key == node || (block.has_decision() && !block.signing.in_turn) => block.entry,
            _ => node,
        }
    }

    /// By step. A step that needs nothing has no entry.
    pub(super) fn links(&self) -> FxHashMap<Key, Links> {
        let mut links: FxHashMap<Key, Links> = FxHashMap::default();
        for task in &self.tasks {
            for back in task.actions.iter().filter(|it| !it.is_foreign).filter_map(|it| it.kind.send_back()) {
                if self.countersign(back.to).is_some() {
                    links.entry(task.key).or_default().landings.push(self.landing(back.to));
                }
                if back.straight {
                    let there = links.entry(back.to).or_default();
                    there.returns.push(task.key);
                    there.landings.push(self.landing(task.key));
                }
            }
            if self.needs_stand_in(task) {
                links.entry(task.key).or_default().needs_stand_in = true;
            }
        }
        for block in &self.countersigns {
            if let Objection::SendsBack(to) = block.signing.objection {
                links.entry(block.key).or_default().landings.push(self.landing(to));
            }
        }
        for task in self.tasks.iter().filter(|task| task.has_own_recall) {
            let returns = |step: Key| links.get(&step).map(|it| it.returns.clone()).unwrap_or_default();
            for next in self.after(task, &returns) {
                for step in self.opened_by(next).filter(|step| *step != task.key) {
                    add(&mut links.entry(step).or_default().senders, task.key);
                }
                if let Some(holder) = self.holder_of_recall(next, task) {
                    let there = links.entry(holder).or_default();
                    add(&mut there.recalls, task.key);
                    there.landings.push(self.landing(task.key));
                }
            }
        }
        for who in self.roles_in_use() {
            if let Who::DidStep(step) = who {
                links.entry(*step).or_default().is_remembered = true;
            }
        }
        links
    }

    fn needs_stand_in(&self, task: &Task) -> bool {
        let can_be_requester = match &task.who {
            Who::DidStep(step) => self.task(*step).is_none_or(|earlier| !earlier.never_requester),
            _ => task.has_owner,
        };
        let is_theirs = task.approve().is_some_and(|approve| approve.by.contains(&task.who));
        task.never_requester && task.has_owner && can_be_requester && is_theirs
    }

    /// The nodes that the step's approval can lead to, as landings.
    fn after(&self, task: &Task, returns: &dyn Fn(Key) -> Vec<Key>) -> Vec<Key> {
        let mut nodes = returns(task.key);
        nodes.extend(task.routes.iter().filter_map(|route| route.to));
        if let Some(block) = task.countersign.and_then(|key| self.countersign(key)) {
            let turn = block.turn(task.key);
            if block.signing.in_turn && turn.completes != Chance::Always {
                nodes.extend(turn.next);
            }
            if !block.signing.in_turn || turn.completes != Chance::Never {
                nodes.extend(returns(block.key));
                nodes.extend(block.routes.iter().filter_map(|route| route.to));
            }
        }
        nodes.into_iter().map(|node| self.landing(node)).collect()
    }

    /// The steps with actions that a wire to this landing opens.
    fn opened_by(&self, landing: Key) -> impl Iterator<Item = Key> {
        let steps = match (self.task(landing), self.countersign(landing)) {
            (Some(_), _) => vec![landing],
            (None, Some(block)) => block.signers.clone(),
            (None, None) => self.order.next(landing).collect(),
        };
        steps.into_iter().filter(|step| self.task(*step).is_some_and(|task| task.kind != TaskKind::End))
    }

    /// Nobody has acted yet, so all the signers of a countersign are open, and the first can hold the action.
    fn holder_of_recall(&self, landing: Key, sender: &Task) -> Option<Key> {
        let step = match self.task(landing) {
            Some(_) => landing,
            None => *self.own_countersign(landing)?.signers.first()?,
        };
        let is_waiting = self.task(step)?.kind == TaskKind::Human;
        (is_waiting && self.landing(sender.key) != landing).then_some(step)
    }

    /// Whether this signer's approval leaves their step open, so that they can recall it before the others decide.
    pub(super) fn stays_open(&self, task: &Task) -> bool {
        let block = task.countersign.and_then(|key| self.own_countersign(key));
        task.has_own_recall && block.is_some_and(|block| !block.signing.in_turn && block.needed() > 1)
    }

    /// The actions that the step needs for its own switches and for those of others.
    pub(super) fn helpers(&self, task: &Task, links: &Links) -> Vec<ActionKind> {
        let mut helpers = Vec::new();
        if task.actions.iter().any(|action| action.kind == ActionKind::AddSignerBefore) {
            helpers.push(ActionKind::Sign);
        }
        if links.needs_stand_in {
            helpers.push(ActionKind::StandIn);
        }
        if self.stays_open(task) {
            helpers.push(ActionKind::Recall { to: Some(task.key) });
        }
        helpers.extend(links.recalls.iter().map(|sender| ActionKind::Recall { to: Some(*sender) }));
        if let Some(block @ Countersign { signing, .. }) = self.own_countersign(task.key) {
            if block.key == task.key && !signing.veto && signing.objection == Objection::Ends {
                helpers.push(ActionKind::Conclude);
            }
            let is_in_turn = block.key != task.key && signing.in_turn;
            if is_in_turn && signing.veto && block.turn(task.key).can_decline != Chance::Never {
                helpers.push(ActionKind::Pass);
            }
        }
        helpers
    }
}

fn add(list: &mut Vec<Key>, key: Key) {
    if !list.contains(&key) {
        list.push(key);
    }
}
