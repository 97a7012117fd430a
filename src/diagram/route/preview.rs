//! Routes that are good enough for one frame of a drag, at a cost that a frame can bear.

use rustc_hash::FxHashMap;

use super::request::{self, RouteRequest};
use super::reuse::NEAR;
use super::{Effort, reroute, simplified};
use crate::base::geometry::{Point, Rect};
use crate::diagram::Diagram;

const EFFORT: Effort = Effort { sight: Point::new(1000, 1000), budget_divisor: 400 };
/// With more wires than this, or for a longer one, a frame has time only for a rough route.
const MAX_ROUTED: usize = 24;
const MAX_ROUTED_LENGTH: i32 = 4000;

/// With more wires than this, a frame that also makes the edit has no time to route any.
const MAX_BESIDE_AN_EDIT: usize = 2000;

/// Brings the wires up to date after the nodes at these indexes were shifted.
pub fn follow_moves(diagram: &mut Diagram, shifts: &FxHashMap<usize, Point>, is_edit: bool) {
    let only_stretches = is_edit && diagram.edges.len() > MAX_BESIDE_AN_EDIT;
    let mut changed_areas = Vec::new();
    for (index, shift) in shifts.iter().filter(|_| shifts.len() <= MAX_ROUTED) {
        let now = diagram.nodes[*index].bounds().grown(NEAR);
        changed_areas.extend([now, Rect::at(now.corner() - *shift, now.width(), now.height())]);
    }
    let (is_cheap, mut pending) = (is_cheap_to_route(diagram), Vec::new());
    for (index, edge) in diagram.edges.iter_mut().enumerate() {
        let is_stale = match (shifts.get(&edge.from), shifts.get(&edge.to)) {
            (Some(shift), Some(other)) if shift == other => {
                for point in edge.bends.iter_mut().chain(&mut edge.points) {
                    *point = *point + *shift;
                }
                edge.extent = Rect::at(edge.extent.corner() + *shift, edge.extent.width(), edge.extent.height());
                false
            }
            (from, to) if only_stretches => {
                // A straight wire needs a step, for one end to move without the other.
                if let [start, end] = edge.points[..]
                    && from.or(to).is_some()
                {
                    let middle = Point::new(start.x.midpoint(end.x), start.y);
                    edge.points = vec![start, middle, middle, end];
                }
                if let Some(shift) = from {
                    stretch(edge.points.iter_mut(), *shift);
                }
                if let Some(shift) = to {
                    stretch(edge.points.iter_mut().rev(), *shift);
                }
                false
            }
            (None, None) => is_short(edge.extent) && changed_areas.iter().any(|rect| edge.passes(*rect)),
            _ => true,
        };
        if is_stale {
            pending.push(index);
        }
    }
    if is_cheap {
        reroute(diagram, &request::of_all(diagram), pending, EFFORT);
    } else if !pending.is_empty() {
        reroute_quickly(diagram, pending);
    }
}

/// Whether any number of its wires can be routed on every frame of a drag. Searching for many routes is too slow for that.
fn is_cheap_to_route(diagram: &Diagram) -> bool {
    const MAX_EDGES: usize = 200;
    const LONGEST_PLAIN_SHAPE: usize = 6;
    const MANY: usize = 8;
    let searched = diagram.edges.iter().filter(|edge| edge.points.len() > LONGEST_PLAIN_SHAPE);
    diagram.edges.len() <= MAX_EDGES && searched.count() < MANY
}

/// Shifts the first of a route's points, and the second as far as keeps the line between them straight.
fn stretch<'a>(mut points: impl Iterator<Item = &'a mut Point>, shift: Point) {
    let Some(end) = points.next() else { return };
    if let Some(next) = points.next() {
        *next = *next + if next.y == end.y { Point::new(0, shift.y) } else { Point::new(shift.x, 0) };
    }
    *end = *end + shift;
}

pub fn reroute_quickly(diagram: &mut Diagram, pending: Vec<usize>) {
    let (requests, are_few) = (request::of_all(diagram), pending.len() <= MAX_ROUTED);
    let is_affordable = |edge: usize| are_few && is_short(requests[edge].span());
    let is_routed = |edge: &usize| !diagram.edges[*edge].bends.is_empty() || is_affordable(*edge);
    let (routed, rough): (Vec<usize>, Vec<usize>) = pending.into_iter().partition(is_routed);
    for edge in rough {
        diagram.edges[edge].set_route(rough_route(&requests[edge]));
    }
    reroute(diagram, &requests, routed, EFFORT);
}

fn is_short(span: Rect) -> bool {
    span.width().max(span.height()) <= MAX_ROUTED_LENGTH
}

/// Ignores all obstacles.
fn rough_route(&RouteRequest { start, end, first_turn, last_turn, .. }: &RouteRequest) -> Vec<Point> {
    let lane = if first_turn <= last_turn { end.y } else { start.y.max(end.y) + 2 * NEAR };
    let turns = [(first_turn, start.y), (first_turn, lane), (last_turn, lane), (last_turn, end.y)];
    simplified([start].into_iter().chain(turns.map(|(x, y)| Point::new(x, y))).chain([end]).collect())
}
