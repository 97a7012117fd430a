//! Carries out the gestures of an approval. In its Overview they take the place of the plain ones.

use super::Editor;
use crate::base::change::Change;
use crate::base::key::Key;
use crate::diagram::View;
use crate::notation::gestures::{ApprovalGestures, Insertion, Planner};

/// Each removal reads the whole approval again, so a larger selection is deleted in the plain way.
const MAX_REMOVED: usize = 24;

impl Editor {
    /// Whether the diagram on screen is the Overview.
    pub fn is_overview(&self) -> bool {
        self.diagram.view == View::Overview
    }

    /// Whether a new step, a send-back and the like are written as those of an approval.
    pub fn draws_approval(&self) -> bool {
        self.is_overview() && self.capabilities().approvals
    }

    /// `None` unless [`Editor::draws_approval`].
    pub(super) fn as_approval<R>(&self, gesture: impl FnOnce(&dyn ApprovalGestures) -> R) -> Option<R> {
        self.document.design().approval_gestures().filter(|_| self.is_overview()).map(gesture)
    }

    /// Inserts into the selected wire, or after the selected node.
    pub fn insert(&mut self, insertion: Insertion) {
        let design = self.document.design();
        if self.catch_up()
            && let Some((approval, from)) = design.approval_gestures().zip(self.free_outlet())
        {
            match self.plan(|planner| approval.insert(planner, from, insertion)) {
                (plan, Ok(key)) => self.apply_slow(plan, key),
                (_, Err(reason)) => self.notify(reason),
            }
        }
    }

    pub fn selected_countersign(&self) -> Option<Key> {
        self.document.design().approval_gestures()?.countersign_of(self.selected_node()?.key)
    }

    pub fn add_signer(&mut self, countersign: Key) {
        if let Some(approval) = self.document.design().approval_gestures() {
            self.perform_gesture(|planner| approval.add_signer(planner, countersign));
        }
    }

    /// With all that each frame among them stands for.
    pub(super) fn with_contents(&self, keys: impl Iterator<Item = Key>) -> Vec<Key> {
        let (diagram, mut all) = (&self.diagram, Vec::new());
        for key in keys {
            all.push(key);
            if let Some(frame) = diagram.index_of(key).filter(|index| diagram.nodes[*index].is_frame()) {
                all.extend(diagram.nodes[diagram.members(frame)].iter().map(|member| member.key));
                all.extend(&diagram.nodes[frame].folded);
            }
        }
        all
    }

    /// Returns the node that led to the deleted ones.
    pub(super) fn plan_deletion(&self, planner: &mut Planner<'_>, mut keys: Vec<Key>) -> Option<Key> {
        let diagram = &self.diagram;
        if !self.draws_approval() || keys.len() > MAX_REMOVED {
            return planner.delete(self.with_contents(keys.into_iter()));
        }
        let frame_of = |key: Key| Some(diagram.nodes[diagram.node(key)?.frame?].key);
        let selected = keys.clone();
        keys.retain(|key| frame_of(*key).is_none_or(|frame| !selected.contains(&frame)));
        let (mut removals, mut before) = (Change::default(), None);
        keys.retain(|key| {
            let Some(removal) = self.as_approval(|approval| approval.remove(*key)).flatten() else { return true };
            removals.push(removal);
            let source =
                || diagram.forward_into(diagram.index_of(*key)?).next().map(|edge| diagram.nodes[edge.from].key);
            before = before.or(frame_of(*key)).or_else(source);
            false
        });
        let predecessor = if keys.is_empty() { None } else { planner.delete(keys) };
        planner.push(removals);
        before.or(predecessor)
    }
}
