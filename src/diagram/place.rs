//! Places for nodes that have none, among nodes that the user has placed.

use super::{Diagram, Node, Positions, Shape};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

/// Between a new node and the one that it is wired to.
const GAP: i32 = 72;
pub const CLEARANCE: i32 = 40;

pub fn among_known(diagram: &mut Diagram, known: &Positions) {
    let mut is_placed = Vec::new();
    for node in &mut diagram.nodes {
        node.move_to(known.get(&node.key).copied().unwrap_or(node.rect.corner()));
        is_placed.push(known.contains_key(&node.key) || node.shape == Shape::Note);
    }
    let placed = diagram.nodes.iter().zip(&is_placed).filter(|(_, is_placed)| **is_placed);
    let mut taken: Vec<Rect> = placed.map(|(node, _)| node.bounds()).collect();
    for index in 0..diagram.nodes.len() {
        if is_placed[index] {
            continue;
        }
        let node = &diagram.nodes[index];
        let level_with = |other: &Node, x| Point::new(x, other.rect.top + other.inlet() - node.inlet());
        let after = diagram.edges.iter().find(|edge| edge.to == index && is_placed[edge.from]);
        let before = diagram.edges.iter().find(|edge| edge.from == index && is_placed[edge.to]);
        let all = taken.iter().copied().reduce(Rect::union).unwrap_or_default();
        let wanted = match (after.map(|edge| &diagram.nodes[edge.from]), before.map(|edge| &diagram.nodes[edge.to])) {
            (Some(other), _) => level_with(other, other.rect.right + GAP),
            (None, Some(other)) => level_with(other, other.rect.left - GAP - node.rect.width()),
            (None, None) => Point::new(all.left, all.bottom + CLEARANCE),
        };
        // An end or a bar is too short to be level with both the name and the pin before it, and goes with the pin.
        let pin = after.map(|edge| diagram.nodes[edge.from].pin_point(&diagram.nodes[edge.from].pins[edge.pin]));
        let wanted =
            pin.filter(|_| node.shape != Shape::Card).map_or(wanted, |pin| Point::new(wanted.x, pin.y - node.inlet()));
        let corner = first_free(node.rect_at(wanted), &taken);
        diagram.nodes[index].move_to(corner);
        taken.push(diagram.nodes[index].bounds());
        is_placed[index] = true;
    }
}

/// The corner of `wanted`, moved down until it is clear of everything.
fn first_free(mut wanted: Rect, taken: &[Rect]) -> Point {
    while let Some(obstacle) = taken.iter().find(|rect| rect.grown(CLEARANCE).overlaps(wanted)) {
        wanted = Rect::at(Point::new(wanted.left, obstacle.bottom + CLEARANCE), wanted.width(), wanted.height());
    }
    wanted.corner()
}

/// Like [`first_free`], but `wanted` only moves if it overlaps something.
fn free_if_covering(wanted: Rect, taken: &[Rect]) -> Point {
    if taken.iter().any(|other| other.overlaps(wanted)) { first_free(wanted, taken) } else { wanted.corner() }
}

impl Diagram {
    /// Corners for a layout from scratch. Each note stays beside the node that it was nearest to.
    pub fn fresh_layout(&self) -> Positions {
        let fresh = self.clone().placed(&Positions::default());
        let count = self.flow_nodes().len();
        let mut taken: Vec<Rect> = fresh.nodes[..count].iter().map(Node::bounds).collect();
        let mut corners = fresh.positions();
        for note in self.notes() {
            let Some(nearest) = (0..count).min_by_key(|index| self.nodes[*index].distance_to(note)) else { continue };
            let corner = note.rect.corner() - self.nodes[nearest].rect.corner() + fresh.nodes[nearest].rect.corner();
            let corner = free_if_covering(note.rect_at(corner), &taken);
            taken.push(note.rect_at(corner));
            corners.insert(note.key, corner);
        }
        corners
    }

    /// Whether some node has grown since `earlier` until it touches another, or leaves no room for wires.
    pub fn is_crowded_since(&self, earlier: &Diagram) -> bool {
        let has_grown = |node: &&Node| {
            let (new, old) = (node.bounds(), earlier.node(node.key).map(Node::bounds));
            old.is_some_and(|old| new.width() > old.width() || new.height() > old.height())
        };
        self.nodes.iter().filter(has_grown).any(|node| {
            let room = node.bounds().grown(CLEARANCE - 4);
            self.nodes.iter().any(|other| other.key != node.key && other.bounds().overlaps(room))
        })
    }

    /// A corner for the existing node `key`: that of `wanted`, or one below it if the node would cover another.
    pub fn free_place_for(&self, key: Key, wanted: Rect) -> Point {
        let others: Vec<Rect> = self.nodes.iter().filter(|node| node.key != key).map(Node::bounds).collect();
        free_if_covering(wanted, &others)
    }

    /// A corner at or below `wanted` with room for a new node of this size.
    pub fn free_place(&self, wanted: Rect) -> Point {
        first_free(wanted, &self.nodes.iter().map(Node::bounds).collect::<Vec<_>>())
    }

    /// Spreads positions that were made for smaller nodes until ours no longer overlap.
    pub fn spread(&self, cramped: &[(Key, Point)]) -> Positions {
        const MAX_SCALE: f64 = 3.0;
        let cramped: Positions = cramped.iter().copied().collect();
        let mut nodes: Vec<(&Node, Point)> =
            self.nodes.iter().filter_map(|node| Some((node, *cramped.get(&node.key)?))).collect();
        nodes.sort_by_key(|(_, corner)| (corner.y, corner.x));
        let scale_to_fit = |size: i32, gap: i32| f64::from(size + CLEARANCE) / f64::from(gap.abs().max(1));
        let mut scale: f64 = 1.0;
        for (index, (upper, a)) in nodes.iter().enumerate() {
            for (lower, b) in &nodes[index + 1..] {
                let left = if a.x < b.x { upper } else { lower };
                let side_by_side = scale_to_fit(left.bounds().width(), b.x - a.x);
                let stacked = scale_to_fit(upper.bounds().height(), b.y - a.y);
                scale = scale.max(side_by_side.min(stacked).min(MAX_SCALE));
            }
        }
        // Nodes that lay on top of each other are still too close, and move down.
        let mut taken = Vec::new();
        let place = |(node, corner): (&Node, Point)| {
            let scaled = Point::rounded(f64::from(corner.x) * scale, f64::from(corner.y) * scale);
            let corner = first_free(node.rect_at(scaled), &taken);
            taken.push(node.rect_at(corner).grown(-1));
            (node.key, corner)
        };
        nodes.into_iter().map(place).collect()
    }
}
