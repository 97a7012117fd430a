//! A wire from a pin to a node, and its route.

use super::Label;
use crate::base::geometry::{Point, Rect};

#[derive(Clone, Debug, Default)]
pub struct Edge {
    pub from: usize,
    pub pin: usize,
    pub to: usize,
    /// Closes a loop, as a send-back does.
    pub is_back: bool,
    /// A chip stands for it, so it is painted only while its card is selected or a run has taken it.
    pub is_on_demand: bool,
    pub label: Option<Label>,
    /// Where the user wants it to pass.
    pub bends: Vec<Point>,
    /// The route, from the pin to the arrowhead.
    pub points: Vec<Point>,
    /// Around `points`.
    pub extent: Rect,
}

impl Edge {
    pub fn segments(&self) -> impl Iterator<Item = Rect> {
        self.points.array_windows().map(|[from, to]| Rect::spanning(*from, *to))
    }

    pub fn passes(&self, area: Rect) -> bool {
        self.extent.overlaps(area) && self.segments().any(|segment| segment.overlaps(area))
    }

    /// The middle of its longest segment.
    pub fn middle(&self) -> Point {
        self.segments().max_by_key(|segment| segment.width() + segment.height()).unwrap_or_default().center()
    }

    /// Its bend points with one more at `point`, and the index of that one.
    pub fn bends_with(&self, point: Point) -> (Vec<Point>, usize) {
        let along = self.project(point).1;
        let index = self.bends.iter().filter(|bend| self.project(**bend).1 < along).count();
        let mut bends = self.bends.clone();
        bends.insert(index, point);
        (bends, index)
    }

    /// How far `point` is from the route, and how far along the route its nearest point lies.
    pub(super) fn project(&self, point: Point) -> (i64, i64) {
        let candidates = self.points.array_windows().scan(0, |length, &[from, to]| {
            let Rect { left, top, right, bottom } = Rect::spanning(from, to);
            let nearest = Point::new(point.x.clamp(left, right), point.y.clamp(top, bottom));
            let along = *length + distance(from, nearest);
            *length += distance(from, to);
            Some((distance(nearest, point), along))
        });
        candidates.min().unwrap_or_default()
    }

    pub(super) fn set_route(&mut self, points: Vec<Point>) {
        self.points = points;
        self.extent = self.segments().reduce(Rect::union).unwrap_or_default();
    }
}

/// Along the axes, as wires run.
pub(super) fn distance(from: Point, to: Point) -> i64 {
    i64::from((from.x - to.x).abs()) + i64::from((from.y - to.y).abs())
}
