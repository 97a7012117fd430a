//! The gestures of an approval, as its edits.

use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::notation::gestures::{ApprovalGestures, Insertion, Planner, WireEnd};
use crate::workflow::Workflow;
use crate::workflow::approval::{Edit, NewStep, SendBack, Setting, Switch, Task, TaskKind};

impl ApprovalGestures for Workflow {
    fn insert(&self, planner: &mut Planner<'_>, from: WireEnd, insertion: Insertion) -> Result<Key, Message> {
        let (wire, key) = (wire_after(self, planner, from), Key::fresh());
        let step = |kind| Edit::InsertStep { wire, key, kind, name: Message::default() };
        planner.push(match insertion {
            Insertion::Approval => step(NewStep::Approval),
            Insertion::Automatic => step(NewStep::Automatic),
            Insertion::Condition => {
                let rule = self.approvals().new_rule().ok_or_else(|| message!("condition-needs-field"))?;
                Edit::InsertCondition { wire, key, rule }
            }
            Insertion::Countersign => Edit::InsertCountersign { wire, key, signers: vec![Key::fresh(), Key::fresh()] },
        });
        if matches!(insertion, Insertion::Approval | Insertion::Automatic) {
            planner.plan.unnamed.push(key);
        }
        Ok(key)
    }

    fn countersign_of(&self, key: Key) -> Option<Key> {
        Some(self.approvals().countersign(key)?.key)
    }

    fn add_signer(&self, planner: &mut Planner<'_>, countersign: Key) -> Key {
        let key = Key::fresh();
        planner.push(Edit::AddSigner { countersign, key });
        planner.plan.unnamed.push(key);
        key
    }

    fn remove(&self, key: Key) -> Option<Change> {
        let approvals = self.approvals();
        let leads_on = approvals.task(key).is_some_and(|task| !task.routes.is_empty());
        (leads_on || approvals.countersign(key).is_some()).then(|| Edit::Remove(key).into())
    }

    fn earlier(&self, step: Key) -> Vec<Key> {
        self.approvals().earlier(step).into_iter().rev().collect()
    }

    fn allow_send_back(&self, step: Key, to: Key) -> Change {
        let mut ways = self.approvals().task(step).map(Task::send_backs).unwrap_or_default();
        if ways.iter().all(|way| way.to != to) {
            ways.push(SendBack { to, straight: false });
        }
        Edit::Set { steps: vec![step], setting: Setting::SendBacks(ways) }.into()
    }

    fn allow_recall(&self, step: Key) -> Change {
        Edit::Set { steps: vec![step], setting: Setting::Switch(Switch::Recall, true) }.into()
    }
}

/// The result by which the case goes on when no condition holds. After a signer it is that of the countersign, and an
/// end stays the end, so there it is the one wire that leads in.
fn wire_after(workflow: &Workflow, planner: &mut Planner<'_>, from: WireEnd) -> Key {
    let (approvals, diagram, node) = (workflow.approvals(), planner.diagram, from.key());
    let task = approvals.task(node);
    let routes = approvals.countersign(node).map(|block| &block.routes).or(task.map(|task| &task.routes));
    if let Some(route) = routes.and_then(|routes| routes.last()) {
        return route.key;
    }
    if let Some(end) = diagram.index_of(node).filter(|_| task.is_some_and(|task| task.kind == TaskKind::End))
        && let [only] = diagram.forward_into(end).collect::<Vec<_>>()[..]
    {
        return diagram.key_of(only);
    }
    planner.onward_pin(planner.outlet(from))
}
