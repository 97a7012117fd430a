//! Moving nodes and bend points.

use super::Editor;
use crate::base::change::Change;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::base::message::message;
use crate::diagram::arrange::{self, Axis, Side};
use crate::diagram::navigation::Direction;
use crate::diagram::{Node, Positions, View};

/// How many aligned nodes are checked for overlaps.
const MAX_COMPARED: usize = 100;
/// The gesture of the arrow keys, so that the moves of one run of presses are one undo.
const ARROW_KEYS: Option<u64> = Some(1);
const NUDGE_DISTANCE: i32 = 8;
const PUSH_DISTANCE: i32 = 40;

impl Editor {
    pub fn selected_corners(&self) -> Positions {
        self.selected_nodes().map(|node| (node.key, node.rect.corner())).collect()
    }

    /// Whether the diagram on screen is the user's to arrange. If not, the user is told why.
    pub(super) fn may_arrange(&mut self) -> bool {
        let is_overview = self.diagram.view == View::Overview;
        if is_overview {
            self.notify(message!("overview-arranges-itself"));
        }
        !is_overview
    }

    /// Shows the nodes at these corners, and returns the change that keeps them there.
    pub fn moving(&mut self, corners: Positions) -> Change {
        if self.diagram.view == View::Overview {
            return Change::default();
        }
        self.diagram.preview_edit(&corners);
        self.store_arrangement(corners)
    }

    /// The change that stores these corners, and the other nodes and the bend points as they are drawn.
    fn store_arrangement(&self, corners: Positions) -> Change {
        self.document.place_nodes(&self.diagram, corners).and(self.document.design().set_bends(self.diagram.bends()))
    }

    /// Changes that follow each other with one `gesture` are one undo.
    pub fn move_nodes(&mut self, corners: Positions, gesture: Option<u64>) {
        let is_moved =
            |(key, corner): (&Key, &Point)| self.diagram.node(*key).is_some_and(|it| it.rect.corner() != *corner);
        if corners.iter().any(is_moved) && self.may_arrange() {
            let change = self.moving(corners);
            self.edit_as(change, gesture);
        }
    }

    /// Moves the selected nodes, or the bend points of the selected wire, a little.
    pub fn nudge(&mut self, direction: Direction) {
        if let Some(wire) = self.selected_wire() {
            let edge = &self.diagram.edges[wire];
            let bends = if edge.bends.is_empty() { vec![edge.middle()] } else { edge.bends.clone() };
            let step = direction.step(2 * NUDGE_DISTANCE);
            self.bend(wire, bends.into_iter().map(|bend| bend + step).collect(), ARROW_KEYS);
        } else if let Some(&first) = self.selection.first() {
            self.move_nodes(arrange::shifted(&self.selected_corners(), direction.step(NUDGE_DISTANCE)), ARROW_KEYS);
            self.reveal(first);
        }
    }

    /// Moves every node from `corner` onwards, to make space.
    pub fn push_nodes(&mut self, corner: Point, direction: Direction) {
        let beyond = self.diagram.beyond(direction.axis(), direction.axis().of(corner));
        self.move_nodes(arrange::shifted(&beyond, direction.step(PUSH_DISTANCE)), ARROW_KEYS);
    }

    pub fn align(&mut self, side: Side) {
        if !self.may_arrange() {
            return;
        }
        self.move_nodes(arrange::aligned(&self.selected_nodes().collect::<Vec<&Node>>(), side), None);
        let covers_another = |node: &Node| self.diagram.nodes_in(node.rect).nth(1).is_some();
        if self.selected_nodes().take(MAX_COMPARED).any(covers_another) {
            self.notify(message!("aligned-onto-each-other"));
        }
    }

    pub fn distribute(&mut self, axis: Axis) {
        self.move_nodes(arrange::distributed(&self.selected_nodes().collect::<Vec<&Node>>(), axis), None);
    }

    /// Bend points are positions on the diagram, so the nodes around them are stored too.
    pub fn bend(&mut self, edge: usize, bends: Vec<Point>, gesture: Option<u64>) {
        if self.may_arrange() {
            self.diagram.preview_bends(edge, bends);
            self.edit_as(self.store_arrangement(Positions::default()), gesture);
        }
    }
}
