//! Where each wire starts and ends, and which wires may run together.

use super::obstacle_grid::{BEND, Cost, MARGIN, ObstacleGrid};
use super::{STUB, TRACK, simplified};
use crate::base::geometry::{Point, Rect};
use crate::diagram::edge::distance;
use crate::diagram::node::slot;
use crate::diagram::{Diagram, Edge, Shape};

/// How far below the inlet a send-back arrives, when forward wires use the inlet.
const SECOND_INLET: i32 = 12;
/// A wire arrives this far off the inlet, rather than make so small a step.
const SLACK: i32 = 11;

/// The two ends of an edge.
#[derive(Clone, Copy)]
pub struct RouteRequest {
    pub from: usize,
    pub to: usize,
    pub start: Point,
    /// On the target's left side.
    pub end: Point,
    /// The first x at which the route should turn, and the last.
    pub first_turn: i32,
    pub last_turn: i32,
    /// The target, if it can also be entered from above or below, as one with captions cannot.
    pub open_target: Option<Rect>,
    /// The target lies behind the source.
    pub turns_back: bool,
    /// Several forward wires meet at the target.
    pub fans_in: bool,
    /// Wires of one bundle end at one node, and so may run together.
    pub bundle: usize,
}

/// One for each edge.
pub fn of_all(diagram: &Diagram) -> Vec<RouteRequest> {
    let nodes = &diagram.nodes;
    let mut forward_wires = vec![0; nodes.len()];
    for edge in diagram.edges.iter().filter(|edge| !edge.is_back) {
        forward_wires[edge.to] += 1;
    }
    let request = |(index, edge): (usize, &Edge)| {
        let (source, target) = (&nodes[edge.from], &nodes[edge.to]);
        let start = source.pin_point(&source.pins[edge.pin]);
        let drop = if edge.is_back && forward_wires[edge.to] > 0 { SECOND_INLET } else { 0 };
        let end = Point::new(target.rect.left, (target.rect.top + target.inlet() + drop).min(target.rect.bottom));
        let is_alone = target.shape == Shape::Join;
        RouteRequest {
            from: edge.from,
            to: edge.to,
            start,
            end,
            first_turn: (start.x + STUB).max(source.bounds().right + MARGIN),
            last_turn: (end.x - STUB).min(target.bounds().left - MARGIN),
            open_target: (target.bounds() == target.rect).then_some(target.rect),
            turns_back: end.x < start.x,
            fans_in: !edge.is_back && forward_wires[edge.to] > 1,
            bundle: if is_alone { 2 * nodes.len() + index } else { 2 * edge.to + usize::from(edge.is_back) },
        }
    };
    let mut requests: Vec<RouteRequest> = diagram.edges.iter().enumerate().map(request).collect();

    let mut arrivals: Vec<&mut RouteRequest> = requests.iter_mut().collect();
    arrivals.sort_by_key(|request| (request.to, request.start.y));
    for arrivals in arrivals.chunk_by_mut(|a, b| a.to == b.to) {
        let target = &nodes[arrivals[0].to];
        match target.shape {
            Shape::Join => assign_slots(arrivals, target.rect),
            Shape::Card | Shape::Split => align_inlet(arrivals, SLACK),
            Shape::Pill | Shape::Dot | Shape::Note => align_inlet(arrivals, SLACK / 2),
        }
    }
    requests
}

/// Each branch arrives at a join in a slot of its own, in the order of their heights.
fn assign_slots(arrivals: &mut [&mut RouteRequest], bar: Rect) {
    let count = arrivals.len();
    let height = |place| bar.top + slot(bar, place, count);
    let mut least = bar.top + TRACK / 2;
    for (place, request) in arrivals.iter_mut().enumerate() {
        let most = if place + 1 < count { height(place + 1) - TRACK } else { bar.bottom - TRACK / 2 };
        let is_straight = !request.turns_back && (least..=most).contains(&request.start.y);
        request.end.y = if is_straight { request.start.y } else { height(place) };
        least = request.end.y + TRACK;
    }
}

/// Moves the inlet to the height of the pin that is nearest to it, if that is within `slack`.
fn align_inlet(arrivals: &mut [&mut RouteRequest], slack: i32) {
    let misses = arrivals.iter().filter(|request| !request.turns_back).map(|request| request.start.y - request.end.y);
    if let Some(miss) = misses.min_by_key(|miss| miss.abs()).filter(|miss| miss.abs() <= slack) {
        for request in arrivals {
            request.end.y += miss;
        }
    }
}

impl RouteRequest {
    pub fn span(&self) -> Rect {
        Rect::spanning(self.start, self.end)
    }

    /// The route with one step up or down, at `x`.
    pub fn stepping_at(&self, x: i32) -> Vec<Point> {
        simplified(vec![self.start, Point::new(x, self.start.y), Point::new(x, self.end.y), self.end])
    }

    /// The places on the target's top and bottom at which a wire may arrive, the best first.
    pub fn entry_xs(&self) -> impl Iterator<Item = i32> {
        self.open_target.into_iter().flat_map(|rect| {
            let shifts = [0, 2 * TRACK, -2 * TRACK].into_iter().filter(move |shift| shift.abs() < rect.width() / 4);
            shifts.map(move |shift| rect.center().x + shift)
        })
    }

    /// The cost of a route's conflicts with nodes and wires. Counting stops at `limit`.
    pub fn conflicts(&self, points: &[Point], grid: &ObstacleGrid, limit: Cost) -> Cost {
        let (mut total, ends) = (0, [self.from, self.to]);
        for (index, segment) in points.array_windows().enumerate() {
            let exempt = &ends[usize::from(index > 0)..1 + usize::from(index + 2 == points.len())];
            total += grid.cost(*segment, self.bundle, exempt, limit - total);
        }
        total
    }

    /// The cost of a route's conflicts, length and bends.
    pub fn cost(&self, points: &[Point], grid: &ObstacleGrid) -> Cost {
        let length: Cost = points.array_windows().map(|[from, to]| distance(*from, *to) + BEND).sum();
        length + self.conflicts(points, grid, Cost::MAX)
    }
}
