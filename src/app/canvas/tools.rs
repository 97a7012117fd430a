//! The buttons and words by which the canvas differs between kinds of document.

use crate::base::message::Id;
use crate::editor::Command;
use crate::notation::gestures::NewNode;

/// Each kind has one, in the window's register of kinds.
pub struct Tools {
    /// The buttons in the top left corner, with their labels.
    pub toolbar: &'static [(Command, Id)],
    /// The nodes that the context menu offers to add on empty canvas, with their labels.
    pub new_nodes: &'static [(NewNode, Id)],
    /// Shown on a blank document.
    pub blank_hint: Id,
    /// Shown beside a wire that would add a node if it were dropped.
    pub new_node_hint: Id,
    /// What the + beside a card adds, as the `kind` of the messages `tip-handle` and `speech-handle`.
    pub row_kind: &'static str,
}
