//! Routes that are good enough for one frame of a drag, at a cost that a frame can bear.

use rustc_hash::FxHashMap;

use super::job::{self, Job};
use super::kept::NEAR;
use super::{is_quick, reroute, simplified};
use crate::base::geometry::{Point, Rect};
use crate::diagram::Diagram;

const HASTE: usize = 400;
/// With more wires than this, or for a longer one, a frame has time only for a sketch.
const MAX_ROUTED: usize = 24;
const LONGEST_ROUTED: i32 = 4000;

/// With more wires than this, a frame that also makes the edit has no time to route any.
const MAX_BESIDE_AN_EDIT: usize = 2000;

/// Brings the wires up to date after the nodes at these indexes were shifted.
pub fn follow_moves(diagram: &mut Diagram, shifts: &FxHashMap<usize, Point>, is_edit: bool) {
    let only_stretches = is_edit && diagram.edges.len() > MAX_BESIDE_AN_EDIT;
    let mut disturbed = Vec::new();
    for (index, shift) in shifts.iter().filter(|_| shifts.len() <= MAX_ROUTED) {
        let now = diagram.nodes[*index].bounds().grown(NEAR);
        disturbed.extend([now, Rect::at(now.corner() - *shift, now.width(), now.height())]);
    }
    let (is_quick, mut pending) = (is_quick(diagram), Vec::new());
    for (index, edge) in diagram.edges.iter_mut().enumerate() {
        let is_stale = match (shifts.get(&edge.from), shifts.get(&edge.to)) {
            (Some(shift), Some(other)) if shift == other => {
                edge.bends.iter_mut().chain(&mut edge.points).for_each(|point| *point = *point + *shift);
                edge.extent = Rect::at(edge.extent.corner() + *shift, edge.extent.width(), edge.extent.height());
                false
            }
            (from, to) if only_stretches => {
                from.into_iter().for_each(|shift| stretch(edge.points.iter_mut(), *shift));
                to.into_iter().for_each(|shift| stretch(edge.points.iter_mut().rev(), *shift));
                false
            }
            (None, None) => edge.extent.width() <= LONGEST_ROUTED && disturbed.iter().any(|rect| edge.passes(*rect)),
            _ => true,
        };
        pending.extend((is_stale || is_quick).then_some(index));
    }
    if is_quick {
        reroute(diagram, &job::jobs(diagram), pending, HASTE);
    } else if !pending.is_empty() {
        reroute_hastily(diagram, pending);
    }
}

/// Shifts the first of a route's points, and the second as far as keeps the line between them straight.
fn stretch<'a>(mut points: impl ExactSizeIterator<Item = &'a mut Point>, shift: Point) {
    let Some(end) = points.next() else { return };
    if let Some(next) = points.next().filter(|_| points.len() > 0) {
        *next = *next + if next.y == end.y { Point::new(0, shift.y) } else { Point::new(shift.x, 0) };
    }
    *end = *end + shift;
}

pub fn reroute_hastily(diagram: &mut Diagram, pending: Vec<usize>) {
    let (jobs, are_few) = (job::jobs(diagram), pending.len() <= MAX_ROUTED);
    let is_routed = |edge: &usize| {
        !diagram.edges[*edge].bends.is_empty() || (are_few && jobs[*edge].span().width() <= LONGEST_ROUTED)
    };
    let (routed, sketched): (Vec<usize>, Vec<usize>) = pending.into_iter().partition(is_routed);
    sketched.into_iter().for_each(|edge| diagram.edges[edge].set_route(sketch(&jobs[edge])));
    reroute(diagram, &jobs, routed, HASTE);
}

/// Takes no notice of what is in the way.
fn sketch(&Job { start, end, first_turn, last_turn, .. }: &Job) -> Vec<Point> {
    let lane = if first_turn <= last_turn { end.y } else { start.y.max(end.y) + 2 * NEAR };
    let turns = [(first_turn, start.y), (first_turn, lane), (last_turn, lane), (last_turn, end.y)];
    simplified([start].into_iter().chain(turns.map(|(x, y)| Point::new(x, y))).chain([end]).collect())
}
