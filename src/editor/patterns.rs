//! Carries out the gestures that follow the flow: the next step, a parallel block, a send-back and a recall.

use super::Editor;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::diagram::Shape;
use crate::notation::gestures::{NEW_NODE_SIZE, Planner, WireEnd};

impl Editor {
    /// Where a new wire would leave the selection, or the start of a blank document.
    pub fn free_outlet(&self) -> Option<WireEnd> {
        WireEnd::leaving(&self.diagram, self.sole_selection().or(self.is_blank().then_some(Key::START))?)
    }

    /// Adds a step after the selection, and asks for its name.
    pub fn append(&mut self) {
        self.continue_flow(|planner, from| planner.append(from));
    }

    pub fn add_parallel_block(&mut self) {
        self.continue_flow(|planner, from| planner.model.add_parallel_block(planner, from));
    }

    fn continue_flow(&mut self, gesture: impl FnOnce(&mut Planner<'_>, WireEnd) -> Key) {
        if self.catch_up()
            && let Some(free) = self.free_outlet()
        {
            self.perform_gesture(|planner| gesture(planner, planner.outlet(free)));
        }
    }

    /// Why a node without wires cannot be dropped on this wire. `None` if it can.
    pub fn refusal_of_insert(&self, wire: Key, node: Key) -> Option<Message> {
        let (plan, _) = self.plan(|planner| planner.insert(WireEnd::Pin(wire), node));
        self.document.design().refusal(&plan.change)
    }

    /// Inserts a node without wires, in the first free room at or below `corner`.
    pub fn insert_on_wire(&mut self, wire: Key, key: Key, corner: Point) {
        let Some(node) = self.diagram.node(key) else { return };
        // An end grows into a card once it leads on.
        let (width, height) = if node.shape == Shape::Pill { NEW_NODE_SIZE } else { (0, 0) };
        let room = Rect::at(corner, node.rect.width().max(width), node.rect.height().max(height));
        self.perform_gesture(|planner| {
            planner.insert(WireEnd::Pin(wire), key);
            planner.plan.corners.push((key, planner.diagram.free_place_for(key, room)));
            key
        });
    }

    /// Where the selected step can send a case back to, nearest first. If nowhere, the user is told why.
    pub fn send_back_targets(&mut self) -> Vec<Key> {
        let Some(index) = self.selected_step().and_then(|key| self.diagram.index_of(key)) else { return Vec::new() };
        let (_, targets) = self.plan(|planner| planner.send_back_targets(index));
        targets.unwrap_or_else(|reason| {
            self.notify(reason);
            Vec::new()
        })
    }

    pub fn send_back(&mut self, step: Key, to: Key) {
        self.perform_gesture(|planner| {
            planner.model.add_send_back(planner, step, to);
            step
        });
    }

    /// Lets whoever sent a case to the selected step take it back.
    pub fn add_recall(&mut self) {
        let Some(step) = self.selected_step() else { return };
        match self.plan(|planner| planner.add_recall(step)) {
            (plan, Ok(())) => self.apply(plan, step),
            (_, Err(reason)) => self.notify(reason),
        }
    }
}
