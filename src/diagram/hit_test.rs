//! Finding the node or the wire at a point.

use super::{Diagram, Edge, Node};
use crate::base::geometry::{Point, Rect};

/// In points on screen: how near to a wire, and to one of its bend points, the pointer has to be.
const WIRE_REACH: f32 = 6.0;
const BEND_REACH: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WirePart {
    Bend(usize),
    Arrowhead,
    Line,
}

impl Diagram {
    /// The topmost node at `point`, or just beside it.
    pub fn node_at(&self, point: Point) -> Option<&Node> {
        self.nodes.iter().rfind(|node| node.bounds().grown(8).contains(point))
    }

    /// Of the edges that pass through `area`, the one that is nearest to `point`.
    pub fn nearest_edge(&self, area: Rect, point: Point) -> Option<usize> {
        let near = self.edges.iter().enumerate().filter(|(_, edge)| !edge.is_on_demand && edge.passes(area));
        near.min_by_key(|(_, edge)| edge.project(point).0).map(|(index, _)| index)
    }

    /// The edge under the pointer. `units` turns a length on screen into one on the diagram.
    pub fn wire_at(&self, point: Point, units: impl Fn(f32) -> i32) -> Option<(usize, WirePart)> {
        let around = |reach| Rect::at(point, 0, 0).grown(units(reach));
        let has_label_here = |edge: &Edge| edge.label.as_ref().is_some_and(|label| label.rect.contains(point));
        if let Some(index) = self.edges.iter().position(|edge| !edge.is_on_demand && has_label_here(edge)) {
            return Some((index, WirePart::Line));
        }
        let index = self.nearest_edge(around(WIRE_REACH), point)?;
        let edge = &self.edges[index];
        let part = match edge.bends.iter().position(|bend| around(BEND_REACH).contains(*bend)) {
            Some(bend) => WirePart::Bend(bend),
            None if around(1.5 * BEND_REACH).contains(*edge.points.last()?) => WirePart::Arrowhead,
            None => WirePart::Line,
        };
        Some((index, part))
    }
}
