//! Words for an edge, in the formats that have no rows on their nodes.

use crate::diagram::{Diagram, Edge, Shape};
use crate::message::{clipped, tr};

/// The row that its pin stands on, after its action's if that row is a detail. A dot and a bar have no rows.
pub fn label(diagram: &Diagram, edge: &Edge) -> String {
    let node = &diagram.nodes[edge.from];
    let Some(index) = node.row_of(&node.pins[edge.pin]) else {
        return match node.shape {
            Shape::Split => tr!("card-branch", number = edge.pin + 1),
            Shape::Join => tr!("card-joined").to_owned(),
            _ => clipped(&node.tag),
        };
    };
    let own = clipped(&node.rows[index].name);
    match node.rows[..=index].iter().rfind(|row| !row.is_detail) {
        Some(action) if node.rows[index].is_detail => format!("{} ({own})", clipped(&action.name)),
        _ => own,
    }
}
