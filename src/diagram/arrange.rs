//! New corners for nodes that are to be lined up, spaced evenly, snapped or pushed aside.

use super::{Diagram, Node, Positions, Shape};
use crate::base::geometry::{Point, Rect};

/// Only nodes this near to a moving one are snapped to.
const SNAP_RANGE: i32 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Centre,
    Right,
    Top,
    /// The height at which wires arrive, so that they run straight.
    Inlet,
    Bottom,
}

impl Axis {
    pub fn of(self, point: Point) -> i32 {
        if self == Axis::Horizontal { point.x } else { point.y }
    }

    pub fn step(self, by: i32) -> Point {
        if self == Axis::Horizontal { Point::new(by, 0) } else { Point::new(0, by) }
    }

    fn size(self, rect: Rect) -> i32 {
        self.of(Point::new(rect.width(), rect.height()))
    }
}

impl Side {
    fn axis(self) -> Axis {
        if matches!(self, Side::Left | Side::Centre | Side::Right) { Axis::Horizontal } else { Axis::Vertical }
    }

    fn of(self, node: &Node) -> i32 {
        match self {
            Side::Left => node.rect.left,
            Side::Centre => node.rect.center().x,
            Side::Right => node.rect.right,
            Side::Top => node.rect.top,
            Side::Inlet => node.rect.top + node.inlet(),
            Side::Bottom => node.rect.bottom,
        }
    }
}

pub fn shifted(corners: &Positions, by: Point) -> Positions {
    corners.iter().map(|(key, corner)| (*key, *corner + by)).collect()
}

/// A side lines up with the outermost of the nodes, and a middle with that of the first node.
pub fn aligned(nodes: &[&Node], side: Side) -> Positions {
    let mut lines = nodes.iter().map(|node| side.of(node));
    let line = match side {
        Side::Left | Side::Top => lines.min(),
        Side::Right | Side::Bottom => lines.max(),
        Side::Centre | Side::Inlet => lines.next(),
    };
    let corner = |node: &Node| node.rect.corner() + side.axis().step(line.unwrap_or(0) - side.of(node));
    nodes.iter().map(|node| (node.key, corner(node))).collect()
}

/// The outermost two stay, and the gaps between all become equal.
pub fn distributed(nodes: &[&Node], axis: Axis) -> Positions {
    let mut nodes = nodes.to_vec();
    nodes.sort_by_key(|node| axis.of(node.rect.center()));
    let [first, .., last] = nodes[..] else { return Positions::default() };
    let (start, gaps) = (axis.of(first.rect.corner()), nodes.len() as i64 - 1);
    let filled: i32 = nodes[..nodes.len() - 1].iter().map(|node| axis.size(node.rect)).sum();
    let (free, mut used) = (i64::from(axis.of(last.rect.corner()) - start - filled), 0);
    let place = |(node, count): (&&Node, i64)| {
        let at = start + used + (free * count / gaps) as i32;
        used += axis.size(node.rect);
        (node.key, node.rect.corner() + axis.step(at - axis.of(node.rect.corner())))
    };
    nodes.iter().zip(0..).map(place).collect()
}

/// Where a dragged node snaps to, and the guide lines that show why.
pub struct Snap {
    pub corner: Point,
    pub guides: Vec<[Point; 2]>,
}

impl Diagram {
    /// The corners of the nodes whose middles lie past `line`.
    pub fn beyond(&self, axis: Axis, line: i32) -> Positions {
        let past = self.nodes.iter().filter(|node| axis.of(node.rect.center()) >= line);
        past.map(|node| (node.key, node.rect.corner())).collect()
    }

    /// Lines `node`, which wants to be at `corner`, up with those within `reach` that are not `moving`.
    pub fn snap(&self, node: &Node, corner: Point, moving: &Positions, reach: i32) -> Snap {
        let (shift, rect) = (corner - node.rect.corner(), node.rect_at(corner));
        let is_near = |other: &&Node| other.rect.overlaps(rect.grown(SNAP_RANGE)) && !moving.contains_key(&other.key);
        let pins = |node: &Node| node.pins.iter().map(|pin| node.pin_point(pin).y).collect::<Vec<_>>();
        // Each is an axis, a line of `node`, and the line of the other node that it could snap to.
        let mut candidates: Vec<(Axis, i32, i32, &Node)> = Vec::new();
        for other in self.nodes.iter().filter(is_near) {
            let sides = [Side::Inlet, Side::Left, Side::Centre, Side::Right, Side::Top];
            candidates.extend(sides.map(|side| (side.axis(), side.of(node), side.of(other), other)));
            // A wire runs straight when its pin is level with the next node's inlet.
            let (own_inlet, its_inlet) = (Side::Inlet.of(node), Side::Inlet.of(other));
            if other.rect.right < rect.left && node.shape != Shape::Note {
                candidates.extend(pins(other).into_iter().map(|pin| (Axis::Vertical, own_inlet, pin, other)));
            } else if rect.right < other.rect.left && other.shape != Shape::Note {
                candidates.extend(pins(node).into_iter().map(|pin| (Axis::Vertical, pin, its_inlet, other)));
            }
        }
        let nearest = [Axis::Horizontal, Axis::Vertical].map(|axis| {
            let gaps = candidates.iter().filter(|candidate| candidate.0 == axis);
            let gaps = gaps.map(|(_, own, line, other)| (line - own - axis.of(shift), *line, other.rect));
            let apart = |other: Rect| (other.left - rect.left).abs() + (other.top - rect.top).abs();
            gaps.filter(|(gap, ..)| gap.abs() <= reach).min_by_key(|(gap, _, other)| (gap.abs(), apart(*other)))
        });
        let [x, y] = nearest.map(|candidate| candidate.map_or(0, |(gap, ..)| gap));
        let corner = corner + Point::new(x, y);
        let span = |other: Rect| other.union(node.rect_at(corner)).grown(16);
        let vertical = nearest[0].map(|(_, x, it)| [span(it).top, span(it).bottom].map(|y| Point::new(x, y)));
        let horizontal = nearest[1].map(|(_, y, it)| [span(it).left, span(it).right].map(|x| Point::new(x, y)));
        Snap { corner, guides: vertical.into_iter().chain(horizontal).collect() }
    }
}
