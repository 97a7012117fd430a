//! Moving the selection with the arrow keys: along the flow by the wires, and across it through rows and branches.

use super::arrange::Axis;
use super::{Diagram, Edge, Look, Node, PinTarget};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub fn axis(self) -> Axis {
        if matches!(self, Direction::Left | Direction::Right) { Axis::Horizontal } else { Axis::Vertical }
    }

    pub fn step(self, length: i32) -> Point {
        self.axis().step(if matches!(self, Direction::Left | Direction::Up) { -length } else { length })
    }
}

/// What the arrow keys remember besides the selection.
#[derive(Default)]
pub struct Cursor {
    /// A common action stands on several cards, so the selection alone does not say which card is meant.
    node: Option<Key>,
    /// Of several wires into a node, Left takes the one that the cursor came by.
    previous: Option<Key>,
}

/// A node, and the key of itself or of one of its rows or pins.
type Stop<'a> = (&'a Node, Key);

impl Cursor {
    /// Sets where the next arrow key starts if nothing is selected.
    pub fn resume_at(&mut self, node: Option<Key>) {
        self.node = node.or(self.node);
    }

    /// Moves the selection, or with `extends` adds the next node to it. Returns the node to bring into view.
    ///
    /// With nothing selected or remembered, it starts at the leftmost node in `shown`.
    pub fn advance<'a>(
        &mut self,
        diagram: &'a Diagram,
        selection: &mut Vec<Key>,
        direction: Direction,
        extends: bool,
        shown: Rect,
    ) -> Option<&'a Node> {
        let remembered = self.node.and_then(|key| diagram.node(key));
        let stop_of =
            |key: &Key| Some((remembered.filter(|node| node.shows(*key)).or(diagram.node_showing(*key))?, *key));
        let here = selection.last().and_then(stop_of);
        let (node, key) = match here {
            Some((node, _)) if extends => nearest(diagram, node, direction).map(whole),
            Some(here) => self.next_stop(diagram, here, direction),
            None => {
                let leftmost = diagram.nodes_in(shown).min_by_key(|it| it.rect.left);
                remembered.or(leftmost).or(diagram.nodes.first()).map(whole)
            }
        }?;
        let origin = here.map(|(node, _)| node.key).filter(|origin| *origin != node.key);
        *self = Cursor { node: Some(node.key), previous: origin.or(self.previous) };
        selection.retain(|selected| extends && *selected != key);
        selection.push(key);
        Some(node)
    }

    fn next_stop<'a>(&self, diagram: &'a Diagram, (node, key): Stop<'a>, direction: Direction) -> Option<Stop<'a>> {
        let index = diagram.index_of(node.key)?;
        let rows: Vec<Key> = match node.look {
            // A dot and a bar have no rows, so their pins take that place.
            Look::Detail if node.rows.is_empty() => node.pins.iter().map(|pin| pin.key).collect(),
            Look::Detail => node.rows.iter().map(|row| row.key).collect(),
            _ => return self.next_in_overview(diagram, index, key, direction),
        };
        let pin = node.pins.iter().find(|pin| pin.key == key);
        let row = rows.iter().position(|row| *row == key).or(pin.and_then(|pin| node.row_of(pin)));
        let neighbour = || nearest(diagram, node, direction).map(whole);
        let within = |key: Key| Some((node, key));
        match (direction, row) {
            (Direction::Right, None) => {
                diagram.forward_from(index).next().map(|edge| whole(&diagram.nodes[edge.to])).or_else(neighbour)
            }
            (Direction::Right, Some(row)) => match pin.map(|pin| &pin.target) {
                Some(PinTarget::Node(target)) => Some(whole(&diagram.nodes[*target])),
                Some(_) => None,
                None => within(node.pins.iter().find(|pin| node.row_of(pin) >= Some(row))?.key),
            },
            (Direction::Left, None) => {
                let sources = diagram.forward_into(index).map(|edge| &diagram.nodes[edge.from]);
                sources.min_by_key(|source| Some(source.key) != self.previous).map(whole).or_else(neighbour)
            }
            (Direction::Left, Some(row)) if rows[row] != key => within(rows[row]),
            (Direction::Left, Some(_)) | (Direction::Up, Some(0)) => within(node.key),
            (Direction::Up, Some(row)) => within(rows[row - 1]),
            (Direction::Up, None) => neighbour(),
            (Direction::Down, _) => rows.get(row.map_or(0, |row| row + 1)).copied().map_or_else(neighbour, within),
        }
    }

    /// Along the flow the keys follow the wires. Across it they go through a node's chips and wires, and then to its
    /// neighbour.
    fn next_in_overview<'a>(
        &self,
        diagram: &'a Diagram,
        index: usize,
        key: Key,
        direction: Direction,
    ) -> Option<Stop<'a>> {
        let node = &diagram.nodes[index];
        let chips = node.rows.iter().filter(|row| !row.is_fact() && !row.is_wired()).map(|row| row.key);
        let wires = node.pins.iter().filter(|pin| !pin.is_on_demand && pin.target != PinTarget::Unneeded);
        let parts: Vec<Key> = chips.chain(wires.map(|pin| pin.key)).collect();
        let part = parts.iter().position(|part| *part == key);
        let is_along = (direction.axis() == Axis::Vertical) == diagram.flow.is_downward;
        let at = |index: usize| whole(&diagram.nodes[index]);
        let neighbour = || nearest(diagram, node, direction).map(whole);
        let is_drawn = |edge: &&Edge| !edge.is_on_demand;
        let onward = |from: usize| diagram.forward_from(from).find(is_drawn).map(|edge| edge.to);
        match (matches!(direction, Direction::Right | Direction::Down), part) {
            (true, _) if is_along => {
                let by_wire = diagram.edge_of(key).map(|edge| diagram.edges[edge].to);
                let next = by_wire.or(diagram.members(index).next()).or(onward(index));
                next.or_else(|| onward(node.frame?)).map(at).or_else(neighbour)
            }
            (false, None) if is_along => {
                let sources = diagram.forward_into(index).filter(is_drawn).map(|edge| edge.from);
                let source = sources.min_by_key(|source| Some(diagram.nodes[*source].key) != self.previous);
                source.or(node.frame).map(at).or_else(neighbour)
            }
            (true, _) => parts.get(part.map_or(0, |part| part + 1)).map(|key| (node, *key)).or_else(neighbour),
            (false, Some(part)) if part > 0 && !is_along => Some((node, parts[part - 1])),
            (false, Some(_)) => Some(whole(node)),
            (false, None) => neighbour(),
        }
    }
}

fn whole(node: &Node) -> Stop<'_> {
    (node, node.key)
}

/// Distance to the side counts for more than distance ahead.
fn nearest<'a>(diagram: &'a Diagram, from: &Node, direction: Direction) -> Option<&'a Node> {
    let Point { x, y } = direction.step(1);
    let half_size = (from.rect.width() * x + from.rect.height() * y).abs() / 2;
    let with_distance = |node: &'a Node| {
        let apart = node.rect.center() - from.rect.center();
        let (ahead, aside) = (apart.x * x + apart.y * y, (apart.x * y).abs() + (apart.y * x).abs());
        (ahead > half_size).then_some((ahead + 3 * aside, node))
    };
    let others =
        diagram.nodes.iter().filter(|node| !node.rect.overlaps(from.rect) || !(node.is_frame() || from.is_frame()));
    others.filter_map(with_distance).min_by_key(|(distance, _)| *distance).map(|(_, node)| node)
}
