//! What the drawing gestures mean, as changes.
//!
//! A [`Planner`] works out what all kinds share from the diagram, and asks the kind's [`Gestures`] for the edits.

mod approval;
mod flow;
mod planner;

use rustc_hash::FxHashSet;

pub use self::approval::{ApprovalGestures, Insertion};
pub use self::planner::{BAR_INLET, NEW_NODE_SIZE, Plan, Planner, STEP_INLET};
use super::Design;
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::Message;
use crate::diagram::Diagram;

/// The edits behind each gesture. No method changes the model, and a change may still be refused when it is applied.
pub trait Gestures {
    fn capabilities(&self) -> Capabilities;

    /// `Some` with [`Capabilities::approvals`].
    fn approval_gestures(&self) -> Option<&dyn ApprovalGestures> {
        None
    }

    /// Adds a node with a default name. Splits and joins are asked for only with [`Capabilities::gateways`].
    fn add_node(&self, planner: &mut Planner<'_>, kind: NewNode, key: Key);

    /// Adds an action or a handler to a card, asks for its name, and returns its key.
    fn add_row(&self, planner: &mut Planner<'_>, card: Key) -> Key;

    /// Adds a pin to a node, which may itself be new. Without a `name`, the user is asked for one.
    fn add_pin(&self, planner: &mut Planner<'_>, node: Key, name: Option<Message>) -> Key;

    /// Adds a result to an action or a split. `None` without [`Capabilities::gateways`].
    fn add_result(&self, _owner: Key, _key: Key) -> Option<Change> {
        None
    }

    /// Leads `pin` to a node, or nowhere.
    fn connect(&self, pin: Key, to: Option<Key>) -> Change;

    /// Leads `pin` to `to`, with whatever the wire `like` sets on arriving there.
    fn connect_like(&self, pin: Key, _like: Key, to: Key) -> Change {
        self.connect(pin, Some(to))
    }

    fn delete(&self, keys: Vec<Key>) -> Change;

    /// Adds the edits that follow from having put `node` after `from`.
    fn after_insertion(&self, _planner: &mut Planner<'_>, _from: WireEnd, _node: Key) {}

    /// Adds two branches that run side by side after `from`, and returns the node to select.
    fn add_parallel_block(&self, planner: &mut Planner<'_>, from: WireEnd) -> Key;

    /// Whether the wire from `pin` is marked as a send-back, wherever it leads.
    fn is_send_back(&self, _pin: Key) -> bool {
        false
    }

    /// Whether a case leaves `step` without waiting, so that it cannot be sent back there.
    fn is_automatic(&self, _step: Key) -> bool {
        false
    }

    fn add_send_back(&self, planner: &mut Planner<'_>, step: Key, to: Key);

    /// Lets whoever sent a case from `sender` to `step` take it back.
    fn add_recall(&self, planner: &mut Planner<'_>, step: Key, sender: Key) -> Result<(), Message>;

    /// The part that holds this text for `key`, such as the action for its result, and the text.
    fn text(&self, key: Key, field: TextField) -> Option<(Key, String)>;

    /// `key` is one that [`Gestures::text`] returned for `field`.
    fn set_text(&self, key: Key, field: TextField, value: String) -> Change;

    /// With [`Capabilities::unique_names`]: the node that already has `name`, and the change that leads the wires of
    /// the node just added to that one instead.
    fn merge_new_node(&self, _diagram: &Diagram, _new: Key, _name: &str) -> Option<(Key, Change)> {
        None
    }

    /// A model of only these nodes and notes, and the declarations that they need.
    fn fragment(&self, keys: &FxHashSet<Key>) -> Design;

    /// Adds all of a fragment but its positions and bends. `None` if it is of another kind.
    fn insert_fragment(&self, fragment: &Design) -> Option<Change>;
}

/// The optional features that a kind has. Commands are enabled by these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// Splits, joins, and actions with several results.
    pub gateways: bool,
    /// Approval steps, conditions over fields, and countersigns.
    pub approvals: bool,
    /// A step has an owner.
    pub owners: bool,
    /// There is one final node, [`Key::END`], which is drawn only when it is in use.
    pub final_node: bool,
    /// A step is added through a form, and a bare node by a command of its own.
    pub step_form: bool,
    /// There is a table of states and events.
    pub event_table: bool,
    /// Nodes are identified by their names.
    pub unique_names: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewNode {
    Step,
    Split,
    Join,
}

/// Where a new wire starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WireEnd {
    /// An existing pin.
    Pin(Key),
    /// A node, which gets a new pin for the wire.
    Node(Key),
}

impl WireEnd {
    pub fn key(self) -> Key {
        let (WireEnd::Pin(key) | WireEnd::Node(key)) = self;
        key
    }
}

/// A text that can be typed on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextField {
    /// For a note, its whole text.
    Name,
    Description,
    Owner,
}
