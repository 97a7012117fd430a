//! Collects the changes of one gesture, and plans the basic ones: adding, wiring and deleting.

use rustc_hash::FxHashSet;

use super::{NewNode, WireEnd};
use crate::base::change::Change;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::diagram::{Diagram, HEADER_HEIGHT, Node, PinTarget, Shape};
use crate::notation::Notation;

/// The room that a new node needs, since a step grows into a card.
pub const NEW_NODE_SIZE: (i32, i32) = (150, 70);
/// How far below its top wires arrive at a new step.
pub const STEP_INLET: i32 = HEADER_HEIGHT / 2;
/// How far below its top wires arrive at a new split or join.
pub const BAR_INLET: i32 = 30;
const NODE_GAP: i32 = 80;
/// A new node this near the height of another is aligned with it, so that no wire gets a kink.
const ALIGN_DISTANCE: i32 = 14;

/// The result of a gesture, which makes one undo.
#[derive(Default)]
pub struct Plan {
    pub change: Change,
    /// Corners to store. If there are any, the other nodes are stored where they are drawn.
    pub corners: Vec<(Key, Point)>,
    /// The new parts with default names, in the order in which the user is asked to name them.
    pub unnamed: Vec<Key>,
    /// There was no room on the wire, so the new nodes went below it.
    pub is_out_of_line: bool,
}

pub struct Planner<'a> {
    pub model: &'a dyn Notation,
    /// Of the model before the gesture.
    pub diagram: &'a Diagram,
    /// Whether the user has placed any node. If not, the automatic layout places new ones.
    pub(super) is_placed: bool,
    pub plan: Plan,
}

impl<'a> Planner<'a> {
    pub fn new(model: &'a dyn Notation, diagram: &'a Diagram, is_placed: bool) -> Planner<'a> {
        Planner { model, diagram, is_placed, plan: Plan::default() }
    }

    pub fn push(&mut self, change: impl Into<Change>) {
        self.plan.change.push(change);
    }

    /// The pin by which a wire leaves `from`, added if need be.
    pub fn pin(&mut self, from: WireEnd, name: Option<Message>) -> Key {
        match from {
            WireEnd::Pin(pin) => pin,
            WireEnd::Node(node) => self.model.add_pin(self, node, name),
        }
    }

    /// Likewise, with the default name of an action that leads onward.
    pub fn onward_pin(&mut self, from: WireEnd) -> Key {
        self.pin(from, Some(message!("new-onward")))
    }

    pub fn connect(&mut self, from: WireEnd, to: Key) {
        let pin = self.pin(from, None);
        self.push(self.model.connect(pin, Some(to)));
    }

    /// Adds a node whose wires arrive at `inlet`, or nearly, and returns its key.
    pub fn add_node_at(&mut self, kind: NewNode, inlet: Point, from: Option<WireEnd>) -> Key {
        let heights = self.diagram.nodes.iter().map(|node| node.rect.top + node.inlet());
        let distance = |y: &i32| (y - inlet.y).abs();
        let y = heights.filter(|y| distance(y) <= ALIGN_DISTANCE).min_by_key(distance).unwrap_or(inlet.y);
        self.add_node(kind, corner_for(kind, Point::new(inlet.x, y)), from)
    }

    /// Adds a node in the first free room after `selected`, or else at `fallback`, and returns its key.
    pub fn add_node_after(&mut self, kind: NewNode, selected: Option<&Node>, fallback: Point) -> Key {
        let inlet = selected.or(self.start_before(kind)).map_or(fallback, inlet_after);
        let room = Rect::at(corner_for(kind, inlet), NEW_NODE_SIZE.0, NEW_NODE_SIZE.1);
        self.add_node(kind, self.diagram.free_place(room), None)
    }

    fn add_node(&mut self, kind: NewNode, corner: Point, from: Option<WireEnd>) -> Key {
        let key = Key::fresh();
        self.model.add_node(self, kind, key);
        self.plan.corners.push((key, corner));
        let loose_start =
            self.start_before(kind).and_then(|it| it.pins.first()).filter(|pin| pin.target == PinTarget::Loose);
        if let Some(from) = from.or(loose_start.map(|pin| WireEnd::Pin(pin.key))) {
            let pin = self.onward_pin(from);
            self.push(self.model.connect(pin, Some(key)));
        }
        if kind == NewNode::Step {
            self.plan.unnamed.push(key);
        }
        key
    }

    /// The start, if the new node is the first and a case can begin there.
    fn start_before(&self, kind: NewNode) -> Option<&'a Node> {
        match self.diagram.flow_nodes() {
            [start] if kind != NewNode::Join => Some(start),
            _ => None,
        }
    }

    /// Where only one way led on from the deleted nodes, the wires that led in are joined to it. Returns the source of
    /// the first such wire.
    pub fn delete(&mut self, keys: Vec<Key>) -> Option<Key> {
        let diagram = self.diagram;
        let deleted: FxHashSet<usize> = keys.iter().filter_map(|key| diagram.index_of(*key)).collect();
        let mut predecessor = None;
        for (entry, exit) in diagram.bypasses(&deleted) {
            // Without their join, branches would each open the next step.
            if diagram.nodes[entry.to].shape == Shape::Join {
                continue;
            }
            let bypass =
                self.model.connect_like(diagram.key_of(entry), diagram.key_of(exit), diagram.nodes[exit.to].key);
            if self.model.refusal(&bypass).is_none() {
                self.push(bypass);
                predecessor.get_or_insert(diagram.nodes[entry.from].key);
            }
        }
        self.push(self.model.delete(keys));
        predecessor
    }
}

fn corner_for(kind: NewNode, inlet: Point) -> Point {
    inlet - Point::new(0, if kind == NewNode::Step { STEP_INLET } else { BAR_INLET })
}

/// Where the inlet of the node after this one belongs.
pub(super) fn inlet_after(node: &Node) -> Point {
    let width = if node.shape == Shape::Pill { NEW_NODE_SIZE.0.max(node.rect.width()) } else { node.rect.width() };
    Point::new(node.rect.left + width + NODE_GAP, node.rect.top + node.inlet())
}
