//! What the drawing gestures mean on a workflow, as edits.

mod approval;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Edit, Home, Part, Site, Workflow};
use crate::base::change::Change;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::diagram::{Node, PinTarget};
use crate::notation::Design;
use crate::notation::gestures::{
    ApprovalGestures, BAR_INLET, Capabilities, Gestures, NEW_NODE_SIZE, NewNode, Planner, STEP_INLET, TextField,
    WireEnd,
};

impl Gestures for Workflow {
    fn capabilities(&self) -> Capabilities {
        Capabilities { gateways: true, approvals: true, owners: true, ..Capabilities::default() }
    }

    fn approval_gestures(&self) -> Option<&dyn ApprovalGestures> {
        Some(self)
    }

    fn add_node(&self, planner: &mut Planner<'_>, kind: NewNode, key: Key) {
        planner.push(match kind {
            NewNode::Step => Edit::AddStep { key, name: Message::default() },
            NewNode::Split => Edit::AddSplit { key },
            NewNode::Join => Edit::AddJoin { key },
        });
    }

    fn add_row(&self, planner: &mut Planner<'_>, card: Key) -> Key {
        add_action(planner, home_of(card), None).0
    }

    fn add_pin(&self, planner: &mut Planner<'_>, node: Key, name: Option<Message>) -> Key {
        if planner.diagram.node(node).is_some_and(Node::is_bar) {
            let key = Key::fresh();
            planner.push(Edit::AddOutcome { key, owner: node });
            return key;
        }
        let name = if node == Key::START { Some(message!("card-start")) } else { name };
        add_action(planner, home_of(node), name).1
    }

    fn add_result(&self, owner: Key, key: Key) -> Option<Change> {
        Some(Edit::AddOutcome { key, owner }.into())
    }

    fn connect(&self, pin: Key, to: Option<Key>) -> Change {
        Edit::Connect { outcome: pin, to }.into()
    }

    fn connect_like(&self, pin: Key, like: Key, _to: Key) -> Change {
        Edit::Follow { outcome: pin, like }.into()
    }

    fn delete(&self, keys: Vec<Key>) -> Change {
        Edit::Delete(keys).into()
    }

    fn after_insertion(&self, planner: &mut Planner<'_>, from: WireEnd, node: Key) {
        match from {
            WireEnd::Node(card) => put_new_action_first(planner, card),
            WireEnd::Pin(pin) => {
                let has_owner = matches!(self.part(pin), Some(Part::Outcome(_, outcome)) if outcome.owner.is_some());
                let is_step = planner.diagram.node(node).is_none_or(|node| !node.is_bar());
                // The owner belonged to the old target, and has gone on with the new wire.
                if has_owner && is_step && planner.target_of(from).is_some() {
                    planner.push(Edit::SetOwner { step: node, owner: String::new() });
                }
            }
        }
    }

    /// A split, two steps and a join, and a step after the join unless one follows already.
    fn add_parallel_block(&self, planner: &mut Planner<'_>, from: WireEnd) -> Key {
        let [split, upper, lower, join] = [(); 4].map(|()| Key::fresh());
        let mut corners = vec![
            (split, Point::new(0, -BAR_INLET)),
            (upper, Point::new(80, -80)),
            (lower, Point::new(80, 44)),
            (join, Point::new(330, -BAR_INLET)),
        ];
        planner.plan.unnamed.extend([upper, lower]);
        let (after, last, width) = if planner.target_of(from).is_some_and(|target| !target.is_bar()) {
            (from.key(), join, 340)
        } else {
            let next = Key::fresh();
            self.add_node(planner, NewNode::Step, next);
            corners.push((next, Point::new(420, -STEP_INLET)));
            (planner.insert(from, next), next, 420 + NEW_NODE_SIZE.0)
        };
        planner.push(Edit::AddParallel { after, split, branches: vec![upper, lower], join });
        planner.place_after(from, Rect::at(Point::new(0, -80), width, 190), &corners);
        last
    }

    fn is_send_back(&self, pin: Key) -> bool {
        matches!(self.part(pin), Some(Part::Outcome(Site::Action(..), outcome)) if outcome.turns_back())
    }

    fn is_automatic(&self, step: Key) -> bool {
        matches!(self.part(step), Some(Part::Step(step)) if step.is_automatic(self))
    }

    fn add_send_back(&self, planner: &mut Planner<'_>, step: Key, to: Key) {
        planner.push(Edit::AddSendBack { key: Key::fresh(), step, to });
    }

    fn add_recall(&self, planner: &mut Planner<'_>, step: Key, sender: Key) -> Result<(), Message> {
        planner.push(Edit::AddRecall { key: Key::fresh(), step, to: sender });
        Ok(())
    }

    fn text(&self, key: Key, field: TextField) -> Option<(Key, String)> {
        match (self.part(key)?, field) {
            (Part::Step(step), TextField::Name) => Some((key, step.name.clone())),
            (Part::Step(step), TextField::Description) => Some((key, step.description().to_owned())),
            (Part::Step(step), TextField::Owner) => Some((key, self.owner_of(step.id).to_owned())),
            (Part::Action(_, action) | Part::Outcome(Site::Action(_, action), _), TextField::Name) => {
                Some((action.key, action.name.clone()))
            }
            _ => None,
        }
    }

    fn set_text(&self, key: Key, field: TextField, value: String) -> Change {
        Change::from(match field {
            TextField::Name => Edit::Rename { key, name: value.into() },
            TextField::Description => Edit::Describe { step: key, text: value },
            TextField::Owner => Edit::SetOwner { step: key, owner: value },
        })
    }

    fn fragment(&self, keys: &FxHashSet<Key>) -> Design {
        Arc::new(Workflow::fragment(self, keys)).into()
    }

    fn insert_fragment(&self, fragment: &Design) -> Option<Change> {
        Some(Edit::InsertFragment(Box::new(Arc::unwrap_or_clone(fragment.downcast()?))).into())
    }
}

/// Returns the keys of the action and of its result. Without a `name`, the user is asked for one.
pub fn add_action(planner: &mut Planner<'_>, home: Home, name: Option<Message>) -> (Key, Key) {
    let (key, outcome) = (Key::fresh(), Key::fresh());
    if name.is_none() {
        planner.plan.unnamed.push(key);
    }
    planner.push(Edit::AddAction { key, home, name: name.unwrap_or_default(), outcome });
    (key, outcome)
}

fn home_of(card: Key) -> Home {
    match card {
        Key::START => Home::Initial,
        Key::ANYWHERE => Home::Global,
        step => Home::Step(step),
    }
}

/// Moves the action that was just added above the card's others, if those all lead back.
fn put_new_action_first(planner: &mut Planner<'_>, card: Key) {
    let diagram = planner.diagram;
    let Some(index) = diagram.index_of(card) else { return };
    let card = &diagram.nodes[index];
    if diagram.forward_from(index).next().is_none()
        && card.pins.iter().all(|pin| matches!(pin.target, PinTarget::Node(_)))
    {
        for row in card.rows.iter().rev().filter(|row| !row.is_detail) {
            planner.push(Edit::Reorder { key: row.key, later: true });
        }
    }
}
