//! The edges of the formats that have no rows on their nodes.

use crate::base::message::{Language, clipped, tr};
use crate::diagram::{Diagram, Node, Shape};

pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub is_back: bool,
    pub label: String,
}

/// The wires, and a loop for each handler that has none.
pub fn of(diagram: &Diagram, language: Language) -> impl Iterator<Item = Transition> {
    let transition = move |from: usize, pin, to, is_back| {
        let label = label(&diagram.nodes[from], pin, language);
        Transition { from, to, is_back, label }
    };
    let wires = diagram.edges.iter().map(move |edge| transition(edge.from, edge.pin, edge.to, edge.is_back));
    wires.chain(diagram.nodes.iter().enumerate().flat_map(move |(index, node)| {
        let staying = node.pins.iter().enumerate().filter(|(_, pin)| pin.stays);
        staying.map(move |(pin, _)| transition(index, pin, index, false))
    }))
}

/// The name of the row that a pin stands on, after its action's if that row is a detail. A dot and a bar have no rows.
fn label(node: &Node, pin: usize, language: Language) -> String {
    let Some(index) = node.row_of(&node.pins[pin]) else {
        return match node.shape {
            Shape::Split => tr!(language, "card-branch", number = pin + 1),
            Shape::Join => tr!(language, "card-joined").to_owned(),
            _ => clipped(&node.tag),
        };
    };
    let own = clipped(&node.rows[index].name);
    match node.rows[..=index].iter().rfind(|row| !row.is_detail) {
        Some(action) if node.rows[index].is_detail => format!("{} ({own})", clipped(&action.name)),
        _ => own,
    }
}
