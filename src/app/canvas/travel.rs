//! Moving the selection with the arrow keys: right and left along the wires, up and down through rows and branches.

use crate::editor::Editor;
use crate::base::geometry::Point;
use crate::base::key::Key;
use crate::diagram::{Diagram, Lead, Node};

/// Where the keyboard has been.
#[derive(Default)]
pub struct Trail {
    /// A common action stands on several cards, so the selection alone does not say which is meant.
    node: Option<Key>,
    /// Of several ways back, Left takes the one that we came by.
    previous: Option<Key>,
}

impl Trail {
    /// Says where the next arrow starts if nothing is selected.
    pub fn resume_at(&mut self, node: Option<Key>) {
        self.node = node.or(self.node);
    }
}

/// With `extends`, the next node in that direction is added to the selection.
pub fn go(editor: &mut Editor, way: Point, extends: bool) {
    let (diagram, trail) = (&editor.diagram, &editor.canvas.trail);
    let remembered = trail.node.and_then(|key| diagram.node(key));
    let here = editor
        .selection
        .last()
        .and_then(|key| Some((remembered.filter(|node| node.shows(*key)).or(diagram.node_showing(*key))?, *key)));
    let next = match here {
        Some((node, _)) if extends => nearest(diagram, node, way).map(whole),
        Some((node, key)) => step(diagram, node, key, way, trail.previous),
        None => {
            let in_sight = diagram.nodes_in(editor.canvas.view.shown()).map(|index| &diagram.nodes[index]);
            remembered.or(in_sight.min_by_key(|node| node.rect.left)).or(diagram.nodes.first()).map(whole)
        }
    };
    let Some((node, key)) = next else { return };
    let left = here.map(|(node, _)| node.key).filter(|left| *left != node.key);
    editor.canvas.trail = Trail { node: Some(node.key), previous: left.or(trail.previous) };
    editor.canvas.view.reveal(node.bounds());
    editor.selection.retain(|selected| extends && *selected != key);
    editor.selection.push(key);
}

fn whole(node: &Node) -> (&Node, Key) {
    (node, node.key)
}

fn step<'a>(
    diagram: &'a Diagram,
    node: &'a Node,
    key: Key,
    way: Point,
    previous: Option<Key>,
) -> Option<(&'a Node, Key)> {
    let index = diagram.index_of(node.key)?;
    // A dot and a bar have no rows, so their wires take that place.
    let stops: Vec<Key> = match node.rows.is_empty() {
        true => node.pins.iter().map(|pin| pin.key).collect(),
        false => node.rows.iter().map(|row| row.key).collect(),
    };
    let pin = node.pins.iter().find(|pin| pin.key == key);
    let place = stops.iter().position(|stop| *stop == key).or(pin.and_then(|pin| node.row_of(pin)));
    let beside = || nearest(diagram, node, way).map(whole);
    let own = |key: Key| Some((node, key));
    match (way.x, way.y, place) {
        (1, _, None) => diagram.forward_from(index).next().map(|edge| whole(&diagram.nodes[edge.to])).or_else(beside),
        (1, _, Some(place)) => match pin.map(|pin| &pin.lead) {
            Some(Lead::To(target)) => Some(whole(&diagram.nodes[*target])),
            Some(_) => None,
            None => own(node.pins.iter().find(|pin| node.row_of(pin) >= Some(place))?.key),
        },
        (-1, _, None) => {
            let sources = diagram.forward_into(index).map(|edge| &diagram.nodes[edge.from]);
            sources.min_by_key(|source| Some(source.key) != previous).map(whole).or_else(beside)
        }
        (-1, _, Some(place)) if stops[place] != key => own(stops[place]),
        (-1, _, Some(_)) | (_, -1, Some(0)) => own(node.key),
        (_, -1, Some(place)) => own(stops[place - 1]),
        (_, -1, None) => beside(),
        _ => stops.get(place.map_or(0, |place| place + 1)).copied().map_or_else(beside, own),
    }
}

/// Straying to the side counts for more than going further.
fn nearest<'a>(diagram: &'a Diagram, from: &Node, way: Point) -> Option<&'a Node> {
    let distance = |node: &Node| {
        let apart = node.rect.center() - from.rect.center();
        let (ahead, aside) = (apart.x * way.x + apart.y * way.y, (apart.x * way.y).abs() + (apart.y * way.x).abs());
        let own_half = (from.rect.width() * way.x + from.rect.height() * way.y).abs() / 2;
        (ahead > own_half).then_some(ahead + 3 * aside)
    };
    diagram
        .nodes
        .iter()
        .filter_map(|node| Some((distance(node)?, node)))
        .min_by_key(|(far, _)| *far)
        .map(|(_, node)| node)
}
