//! Where each wire starts and ends, and which wires may run together.

use std::ops::RangeInclusive;

use super::obstacle_grid::{BEND, Cost, MARGIN, ObstacleGrid};
use super::{STUB, TRACK, simplified};
use crate::base::geometry::{Point, Rect};
use crate::diagram::edge::distance;
use crate::diagram::node::slot;
use crate::diagram::{Diagram, Edge, Node, Shape, View};

/// Between the arrowheads of a send-back and of a forward wire.
const BETWEEN_ARRIVALS: i32 = 12;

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
    pub is_back: bool,
    has_bends: bool,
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
        let start = match diagram.view {
            View::Detail => source.pin_point(&source.pins[edge.pin]),
            View::Overview => Point::new(source.rect.right, source.rect.center().y + TRACK),
        };
        let end = Point::new(target.rect.left, target.rect.top + target.inlet());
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
            is_back: edge.is_back,
            has_bends: !edge.bends.is_empty(),
            fans_in: !edge.is_back && forward_wires[edge.to] > 1,
            bundle: if is_alone { 2 * nodes.len() + index } else { 2 * edge.to + usize::from(edge.is_back) },
        }
    };
    let mut requests: Vec<RouteRequest> = diagram.edges.iter().enumerate().map(request).collect();

    let mut arrivals: Vec<&mut RouteRequest> = requests.iter_mut().collect();
    arrivals.sort_by_key(|request| (request.to, request.start.y));
    for arrivals in arrivals.chunk_by_mut(|a, b| a.to == b.to) {
        let target = &nodes[arrivals[0].to];
        match (diagram.view, target.shape) {
            (View::Overview, _) => {}
            (View::Detail, Shape::Join) => assign_slots(arrivals, target.rect),
            (View::Detail, _) => assign_heights(arrivals, target),
        }
    }
    requests
}

/// The heights at which a straight wire may meet the left side of a node.
pub fn landing(node: &Node) -> RangeInclusive<i32> {
    let Rect { top, bottom, .. } = node.rect;
    let inset = match node.shape {
        Shape::Card | Shape::Split | Shape::Join => TRACK,
        Shape::Pill | Shape::Dot | Shape::Note => (bottom - top - TRACK) / 2,
    };
    top + inset..=bottom - inset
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

/// The wires of the nearest source that is level with the target arrive straight. Each other wire joins the nearest of
/// those, or goes to the inlet. Send-backs keep apart from them.
fn assign_heights(arrivals: &mut [&mut RouteRequest], target: &Node) {
    let (inlet, landing) = (target.rect.top + target.inlet(), landing(target));
    let has_forward = arrivals.iter().any(|request| !request.is_back);
    let keeps_apart = |request: &RouteRequest| request.is_back && has_forward;
    let level = arrivals.iter().filter(|it| !it.turns_back && !it.has_bends && !keeps_apart(it));
    let level = level.map(|request| request.start).filter(|start| landing.contains(&start.y));
    let nearest = level.clone().map(|start| start.x).max();
    let mut heights: Vec<i32> = level.filter(|start| Some(start.x) == nearest).map(|start| start.y).collect();
    if heights.iter().all(|height| (height - inlet).abs() >= 2 * BETWEEN_ARRIVALS) {
        heights.push(inlet);
    }
    let mut used = Vec::new();
    for request in arrivals.iter_mut().filter(|request| !keeps_apart(request)) {
        let wanted = if request.has_bends { inlet } else { request.start.y };
        request.end.y = heights.iter().copied().min_by_key(|height| (height - wanted).abs()).unwrap_or(inlet);
        used.push(request.end.y);
    }
    let places = [0, 1, -1].map(|step| (inlet + step * BETWEEN_ARRIVALS).clamp(target.rect.top, target.rect.bottom));
    let free = places.into_iter().find(|place| used.iter().all(|height| (height - place).abs() >= TRACK));
    for request in arrivals.iter_mut().filter(|request| keeps_apart(request)) {
        request.end.y = free.unwrap_or(places[1]);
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
