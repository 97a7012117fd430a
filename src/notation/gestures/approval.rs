//! The gestures that only an approval has. They write its statuses, restrictions and scripts too.

use super::{Planner, WireEnd};
use crate::base::change::Change;
use crate::base::key::Key;
use crate::base::message::Message;

/// What can be put into a wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insertion {
    Approval,
    Automatic,
    Condition,
    Countersign,
}

pub trait ApprovalGestures {
    /// Inserts into the wire `from`, or into the way onward from a node. Returns the part to select.
    fn insert(&self, planner: &mut Planner<'_>, from: WireEnd, insertion: Insertion) -> Result<Key, Message>;

    /// The countersign that this part is, or belongs to.
    fn countersign_of(&self, key: Key) -> Option<Key>;

    /// Returns the new signer.
    fn add_signer(&self, planner: &mut Planner<'_>, countersign: Key) -> Key;

    /// Takes a step, a signer or a countersign out of the path. `None` for any other part.
    fn remove(&self, key: Key) -> Option<Change>;

    /// Where `step` can send a case back to, nearest first.
    fn earlier(&self, step: Key) -> Vec<Key>;

    fn allow_send_back(&self, step: Key, to: Key) -> Change;

    /// Lets whoever does `step` take the case back until the next step acts.
    fn allow_recall(&self, step: Key) -> Change;
}
