//! The state that changes the colours and widths of a scene.

use rustc_hash::FxHashSet;

use crate::base::key::Key;
use crate::diagram::palette::Palette;
use crate::diagram::{Node, Pin, Row, Shape};
use crate::machine::session::RunOverlay;
use crate::machine::{Coverage, OpenEvent, Readiness};

/// The default has none, as in an exported picture.
#[derive(Default)]
pub struct Highlights {
    pub selection: FxHashSet<Key>,
    /// The node, row, pin or wire under the pointer.
    pub hovered: Option<Key>,
    /// The elements that have a finding of the severity `error`.
    pub errors: FxHashSet<Key>,
    /// Where the scenarios go, while that is shown.
    pub covered: Option<Coverage>,
    /// The case that is running in the simulator.
    pub run: RunOverlay,
}

impl Highlights {
    /// Whether the running case stands at this node, or is about to start from it.
    pub fn is_current(&self, node: &Node) -> bool {
        let offers_start =
            || node.shape == Shape::Dot && self.run.buttons.keys().any(|(holder, _)| *holder == node.key);
        self.run.current.contains_key(&node.key) || offers_start()
    }

    /// The colour of the nodes where the running case stands.
    pub fn current_colour<Colour: Copy>(&self, colours: &Palette<Colour>) -> Colour {
        if self.run.has_faulted { colours.error } else { colours.live }
    }

    pub fn button(&self, node: &Node, row: &Row) -> Option<&OpenEvent> {
        self.run.buttons.get(&(node.key, row.key))
    }

    /// Whether the row is painted, and can be clicked.
    pub fn shows_row(&self, node: &Node, row: &Row) -> bool {
        let is_rare = row.chip.is_some_and(|chip| chip.is_rare);
        !row.is_wired() || self.button(node, row).is_some_and(|it| !is_rare || it.readiness != Readiness::Blocked)
    }

    /// A dot without rows is itself the button of its one action.
    pub fn dot_button(&self, node: &Node) -> Option<&OpenEvent> {
        if node.shape != Shape::Dot || !node.rows.is_empty() {
            return None;
        }
        self.run.buttons.iter().find(|((holder, _), _)| *holder == node.key).map(|(_, button)| button)
    }

    /// Selecting an action also highlights its wires.
    pub fn is_wire_selected(&self, pin: &Pin) -> bool {
        self.is_selected_or_hovered(pin.key) || pin.action.is_some_and(|action| self.selection.contains(&action))
    }

    pub(super) fn is_selected_or_hovered(&self, key: Key) -> bool {
        self.hovered == Some(key) || self.selection.contains(&key)
    }
}
