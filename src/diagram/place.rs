//! Places for nodes that have none, among nodes that the user has placed.

use super::{Diagram, Node, Positions, Shape};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

const BESIDE: i32 = 72;
pub const CLEARANCE: i32 = 40;

pub fn among_known(diagram: &mut Diagram, known: &Positions) {
    let mut is_placed: Vec<bool> = diagram
        .nodes
        .iter_mut()
        .map(|node| known.get(&node.key).map(|corner| node.move_to(*corner)).is_some() || node.shape == Shape::Note)
        .collect();
    let placed = diagram.nodes.iter().zip(&is_placed).filter(|(_, is_placed)| **is_placed);
    let mut taken: Vec<Rect> = placed.map(|(node, _)| node.bounds()).collect();
    for index in 0..diagram.nodes.len() {
        if is_placed[index] {
            continue;
        }
        let node = &diagram.nodes[index];
        let level_with = |other: &Node, x| Point::new(x, other.rect.top + other.inlet() - node.inlet());
        let after = diagram
            .edges
            .iter()
            .find(|edge| edge.to == index && is_placed[edge.from])
            .map(|edge| &diagram.nodes[edge.from]);
        let before = diagram
            .edges
            .iter()
            .find(|edge| edge.from == index && is_placed[edge.to])
            .map(|edge| &diagram.nodes[edge.to]);
        let all = taken.iter().copied().reduce(Rect::union).unwrap_or_default();
        let wanted = match (after, before) {
            (Some(other), _) => level_with(other, other.rect.right + BESIDE),
            (None, Some(other)) => level_with(other, other.rect.left - BESIDE - node.rect.width()),
            (None, None) => Point::new(all.left, all.bottom + CLEARANCE),
        };
        let corner = first_free(Rect::at(wanted, node.rect.width(), node.rect.height()), &taken);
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

impl Diagram {
    /// Corners for a layout from scratch. Each note stays beside the node that it was nearest to.
    pub fn laid_out_afresh(&self) -> Positions {
        let fresh = self.clone().placed(&Positions::default());
        let count = self.flow_nodes().len();
        let mut taken: Vec<Rect> = fresh.nodes[..count].iter().map(Node::bounds).collect();
        let mut corners = fresh.positions();
        for note in self.notes() {
            let distance = |index: &usize| {
                let apart = self.nodes[*index].rect.center() - note.rect.center();
                apart.x.abs() + apart.y.abs()
            };
            let Some(nearest) = (0..count).min_by_key(distance) else { continue };
            let corner = note.rect.corner() - self.nodes[nearest].rect.corner() + fresh.nodes[nearest].rect.corner();
            let rect = |corner| Rect::at(corner, note.rect.width(), note.rect.height());
            let is_clear = taken.iter().all(|other| !other.overlaps(rect(corner)));
            let corner = if is_clear { corner } else { first_free(rect(corner), &taken) };
            taken.push(rect(corner));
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

    /// Likewise for a node that is there already, and that stays where it is wanted unless it would cover another.
    pub fn free_place_for(&self, key: Key, wanted: Rect) -> Point {
        let others: Vec<Rect> = self.nodes.iter().filter(|node| node.key != key).map(Node::bounds).collect();
        if others.iter().any(|other| other.overlaps(wanted)) { first_free(wanted, &others) } else { wanted.corner() }
    }

    /// A corner at or below `wanted` with room for a new node of this size.
    pub fn free_place(&self, wanted: Rect) -> Point {
        first_free(wanted, &self.nodes.iter().map(Node::bounds).collect::<Vec<_>>())
    }
}

pub fn spread(diagram: &Diagram, cramped: &[(Key, Point)]) -> Positions {
    const MOST: f64 = 3.0;
    let cramped: Positions = cramped.iter().copied().collect();
    let mut nodes: Vec<(&Node, Point)> =
        diagram.nodes.iter().filter_map(|node| Some((node, *cramped.get(&node.key)?))).collect();
    nodes.sort_by_key(|(_, corner)| (corner.y, corner.x));
    let room = |node: &Node, gap: i32, size: fn(Rect) -> i32| {
        f64::from(size(node.bounds()) + CLEARANCE) / f64::from(gap.abs().max(1))
    };
    let mut scale: f64 = 1.0;
    for (index, (upper, a)) in nodes.iter().enumerate() {
        for (lower, b) in &nodes[index + 1..] {
            let apart = room(if a.x < b.x { upper } else { lower }, b.x - a.x, Rect::width).min(room(
                upper,
                b.y - a.y,
                Rect::height,
            ));
            scale = scale.max(apart.min(MOST));
        }
    }
    // Cells that lay on top of each other are still too close, and step aside.
    let mut taken = Vec::new();
    let place = |(node, corner): (&Node, Point)| {
        let rect = |corner| Rect::at(corner, node.rect.width(), node.rect.height());
        let corner = first_free(rect(Point::rounded(f64::from(corner.x) * scale, f64::from(corner.y) * scale)), &taken);
        taken.push(rect(corner).grown(-1));
        (node.key, corner)
    };
    nodes.into_iter().map(place).collect()
}
