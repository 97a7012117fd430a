//! Gestures that follow the flow: the next step, a node dropped on a wire, a send-back and a recall.

use std::iter::successors;

use super::planner::inlet_after;
use super::{NEW_NODE_SIZE, NewNode, Planner, STEP_INLET, WireEnd};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::diagram::{Diagram, Edge, Node, PinTarget, Shape};

/// How far back to look for the send-back that a step is in.
const MAX_SEND_BACK_STEPS: usize = 12;
/// The least room between an inserted node and the one before it.
const MIN_GAP: i32 = 60;

impl WireEnd {
    /// Where a new wire would leave the part `key`: by its own pin, by a loose one, or by one that is yet to be added.
    pub fn leaving(diagram: &Diagram, key: Key) -> Option<WireEnd> {
        let node = diagram.node_showing(key).filter(|node| node.shape != Shape::Note && node.key != Key::END)?;
        if node.key == key {
            return Some(WireEnd::leaving_node(node));
        }
        node.pins.iter().rfind(|pin| pin.key == key || pin.action == Some(key)).map(|pin| WireEnd::Pin(pin.key))
    }

    fn leaving_node(node: &Node) -> WireEnd {
        let has_one_pin = matches!(node.shape, Shape::Dot | Shape::Join);
        let free =
            node.pins.iter().find(|pin| has_one_pin || matches!(pin.target, PinTarget::Loose | PinTarget::Missing(_)));
        free.map_or(WireEnd::Node(node.key), |pin| WireEnd::Pin(pin.key))
    }
}

impl<'a> Planner<'a> {
    /// Where the flow goes on: by the node's forward wire if it has just one, and otherwise by `free`.
    pub fn outlet(&self, free: WireEnd) -> WireEnd {
        let index = self.diagram.index_of(free.key()).filter(|index| self.diagram.nodes[*index].shape != Shape::Split);
        match index.map(|index| self.onward_from(index)).as_deref() {
            Some([only]) => WireEnd::Pin(self.diagram.key_of(only)),
            _ => free,
        }
    }

    /// A send-back does not lead onward, even with steps inserted into it. From the last of those steps, its rest does.
    fn onward_from(&self, node: usize) -> Vec<&'a Edge> {
        let diagram = self.diagram;
        let is_send_back = |edge: &Edge| self.model.is_send_back(diagram.key_of(edge));
        let wires = diagram.edges[diagram.edges_from(node)].iter().filter(|edge| !is_send_back(edge));
        let (back, forward): (Vec<&Edge>, Vec<&Edge>) = wires.partition(|edge| edge.is_back);
        let way_in = |node| diagram.forward_into(node).next();
        let is_in_send_back =
            || successors(way_in(node), |edge| way_in(edge.from)).take(MAX_SEND_BACK_STEPS).any(is_send_back);
        if forward.is_empty() && !back.is_empty() && is_in_send_back() { back } else { forward }
    }

    /// The node to which `from` leads before the gesture.
    pub fn target_of(&self, from: WireEnd) -> Option<&'a Node> {
        let diagram = self.diagram;
        Some(&diagram.nodes[diagram.edges[diagram.edge_of(from.key())?].to])
    }

    /// Adds a step after `from`, and returns its key.
    pub fn append(&mut self, from: WireEnd) -> Key {
        let (key, corner) = (Key::fresh(), Point::new(0, -STEP_INLET));
        self.model.add_node(self, NewNode::Step, key);
        self.insert(from, key);
        self.place_after(from, Rect::at(corner, NEW_NODE_SIZE.0, NEW_NODE_SIZE.1), &[(key, corner)]);
        key
    }

    /// Leads `from` to `node`, and `node` on to where `from` led. Returns the pin that leads to `node`.
    pub fn insert(&mut self, from: WireEnd, node: Key) -> Key {
        let (diagram, model) = (self.diagram, self.model);
        let pin = self.onward_pin(from);
        let existing = diagram.node(node);
        if existing.is_none() {
            self.plan.unnamed.push(node);
        }
        let exit = existing.map_or(WireEnd::Node(node), WireEnd::leaving_node);
        let split = diagram.node_showing(from.key()).filter(|source| source.shape == Shape::Split);
        if let Some(target) = self.target_of(from) {
            let exit = self.onward_pin(exit);
            self.push(model.connect_like(exit, pin, target.key));
        } else if let Some(join) = split.and_then(|split| diagram.join_of(diagram.index_of(split.key)?)) {
            let exit = self.onward_pin(exit);
            self.push(model.connect(exit, Some(diagram.nodes[join].key)));
        }
        self.push(model.connect(pin, Some(node)));
        model.after_insertion(self, from, node);
        pin
    }

    /// In a diagram that the user has placed, puts `nodes` in the first free `room` after `from`. The room and the
    /// nodes' corners are relative to the point where the wire arrives.
    pub fn place_after(&mut self, from: WireEnd, room: Rect, nodes: &[(Key, Point)]) {
        let Some(source) = self.diagram.node_showing(from.key()).filter(|_| self.is_placed) else { return };
        let (mut inlet, target) = (inlet_after(source), self.target_of(from));
        if let Some(target) = target.filter(|target| target.rect.left > source.rect.right) {
            let centred = (source.rect.right + target.rect.left - room.width()) / 2;
            inlet.x = inlet.x.min(centred).max(source.rect.right + MIN_GAP);
        }
        let wanted = Rect::at(inlet + room.corner(), room.width(), room.height());
        let origin = self.diagram.free_place(wanted) - room.corner();
        self.plan.is_out_of_line = origin != inlet && target.is_some();
        self.plan.corners.extend(nodes.iter().map(|(key, offset)| (*key, origin + *offset)));
    }

    /// The steps to which the node at `index` can send a case back, nearest first, or why there is none.
    pub fn send_back_targets(&self, index: usize) -> Result<Vec<Key>, Message> {
        let diagram = self.diagram;
        let earlier = diagram.earlier_cards(index);
        let targets = earlier.iter().map(|card| diagram.nodes[*card].key);
        let targets: Vec<Key> = targets.filter(|key| !self.model.is_automatic(*key)).collect();
        if !targets.is_empty() {
            Ok(targets)
        } else if !earlier.is_empty() {
            Err(message!("send-back-to-automatic"))
        } else if diagram.forward_into(index).any(|edge| diagram.nodes[edge.from].shape == Shape::Split) {
            Err(message!("send-back-out-of-branch"))
        } else {
            Err(message!("send-back-from-first"))
        }
    }

    /// Lets whoever sent a case to `step` take it back.
    pub fn add_recall(&mut self, step: Key) -> Result<(), Message> {
        let diagram = self.diagram;
        let wires = diagram.index_of(step).into_iter().flat_map(|index| diagram.forward_into(index));
        let is_step = |node: &&Node| node.shape == Shape::Card && ![Key::START, Key::ANYWHERE].contains(&node.key);
        let sender = wires.map(|edge| &diagram.nodes[edge.from]).find(is_step);
        self.model.add_recall(self, step, sender.ok_or_else(|| message!("recall-needs-sender"))?.key)
    }
}
