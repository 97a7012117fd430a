//! Words for an edge, in the formats that have no rows on their nodes.

use crate::diagram::{Diagram, Edge};
use crate::message::clipped;

/// The row that its pin stands on, after its action's if that row is a detail. A dot and a bar have no rows.
pub fn label(diagram: &Diagram, edge: &Edge) -> Option<String> {
    let node = &diagram.nodes[edge.from];
    let height = node.pin_point(&node.pins[edge.pin]).y;
    let index = (0..node.rows.len())
        .find(|index| (node.row_rect(*index).top..node.row_rect(*index).bottom).contains(&height))?;
    let own = clipped(&node.rows[index].name);
    Some(match node.rows[..=index].iter().rfind(|row| !row.is_detail) {
        Some(action) if node.rows[index].is_detail => format!("{} ({own})", clipped(&action.name)),
        _ => own,
    })
}
