//! The few plain shapes that nearly every route takes.
//!
//! A route leaves its pin to the right, may turn into a lane, and arrives from the left or, turning back, from above or below.
//! One that has to pass whole bands of a wrapped diagram may go round their ends.

use super::obstacle_grid::{
    ACROSS_WIRE, ALONG_WIRE, BEND, BESIDE_NODE, Cost, MARGIN, ObstacleGrid, THROUGH_NODE, UNTIDY,
};
use super::request::RouteRequest;
use super::{REACH, STUB, TRACK, simplified, sorted};
use crate::base::geometry::{Point, Rect};

/// Between a lane and a node.
const LANE_GAP: i32 = 24;
const BETWEEN_LANES: i32 = 12;
const MAX_LANES: usize = 48;
/// How far above and below its ends a wire looks for lanes: at first, and then for those that pass all nodes.
const LANE_REACH: i32 = 320;
const CLEAR_LANE_REACH: i32 = 1200;
const MAX_CLEAR_LANES: usize = 24;
/// Ends this far apart in height lie in different bands, and this far with a band between them.
const NEXT_BAND: i32 = 90;
const BEYOND_NEXT_BAND: i32 = 320;
/// A wire to the next band belongs between the two, even if it has to cross a few others there.
const WRAP_DETOUR_WEIGHT: i32 = 12;
/// A wire this long joins a lane of its bundle that passes nearby, without looking for a better one.
const LONG: i32 = 2048;
/// Once a turn is free of faults, this many more tracks are tried for one with fewer crossings.
const EXTRA_TRACKS: usize = 12;
/// The most tracks that a direct wire tries from either end.
const MAX_FAN_TRACKS: i32 = 512;

pub fn best_route(request: &RouteRequest, grid: &ObstacleGrid) -> Vec<Point> {
    // The first try drops a shape at the first node in its way. The second accepts any conflict.
    let found = [THROUGH_NODE, Cost::MAX / 2].into_iter().find_map(|limit| {
        let mut best = BestRoute { request, grid, cost: limit, points: None };
        best.try_all();
        best.points
    });
    simplified(found.unwrap_or_default())
}

/// Straight or with one step, if that has no more than these conflicts.
pub fn direct_route(request: &RouteRequest, grid: &ObstacleGrid, conflicts: Cost) -> Option<Vec<Point>> {
    let mut best = BestRoute { request, grid, cost: conflicts + UNTIDY, points: None };
    best.try_direct();
    best.points
}

/// The cheapest route so far.
struct BestRoute<'a> {
    request: &'a RouteRequest,
    grid: &'a ObstacleGrid,
    cost: Cost,
    points: Option<Vec<Point>>,
}

/// The cost of going to a lane, and its y.
type Lane = (Cost, i32);

impl BestRoute<'_> {
    fn try_all(&mut self) {
        if !self.request.turns_back {
            self.try_direct();
        }
        if self.request.span().width() > LONG {
            self.try_lanes(self.trunks());
            if self.cost < BESIDE_NODE && self.points.as_ref().is_some_and(|points| points.len() > 4) {
                return;
            }
        }
        if self.cost > 2 * BEND {
            let mut lanes = self.lanes(self.request.span(), LANE_REACH);
            lanes.truncate(MAX_LANES);
            self.try_lanes(lanes);
        }
        if self.cost > ACROSS_WIRE {
            let mut lanes = self.clear_lanes(self.request.span());
            // Above everything and below everything there is always a way.
            let Rect { top, bottom, .. } = self.grid.extent.grown(BETWEEN_LANES);
            lanes.extend([top, bottom].map(|y| self.lane(y)));
            self.try_lanes(sorted(lanes));
        }
        if self.cost > ACROSS_WIRE && self.request.span().height() > BEYOND_NEXT_BAND {
            self.try_round_the_end();
        }
    }

    /// Straight, or with one step up or down: as near to the stem of its fan as it can be, so that the wires nest.
    fn try_direct(&mut self) {
        let RouteRequest { start, end, first_turn, last_turn, from, to, .. } = *self.request;
        if start.y == end.y {
            return self.offer(0, vec![start, end]);
        }
        // The track next to a node is the last choice, because wires that turn back will want it.
        let inset = ((last_turn - first_turn) / 2).clamp(0, TRACK);
        let (early, late) = ((start, from, first_turn + inset, TRACK), (end, to, last_turn - inset, -TRACK));
        for (tip, node, nearest, step) in if self.request.fans_in { [late, early] } else { [early, late] } {
            let tracks = (0..MAX_FAN_TRACKS).map(|track| nearest + track * step);
            for x in tracks.take_while(|x| (first_turn..=last_turn).contains(x)) {
                let (near, far) = (Point::new(x, tip.y), Point::new(x, start.y + end.y - tip.y));
                if self.segment(tip, near, &[node], self.cost) >= self.cost {
                    break;
                }
                if self.segment(near, far, &[], self.cost) < self.cost {
                    self.offer(0, self.request.stepping_at(x));
                }
            }
        }
        for x in [first_turn, last_turn].into_iter().filter(|x| (first_turn..=last_turn).contains(x)) {
            self.offer(Cost::from(TRACK), self.request.stepping_at(x));
        }
        self.offer(ACROSS_WIRE / 2, self.request.stepping_at(start.x.midpoint(end.x)));
    }

    fn offer(&mut self, surcharge: Cost, points: Vec<Point>) {
        let cost = surcharge + self.request.conflicts(&points, self.grid, self.cost - surcharge);
        if cost < self.cost {
            (self.cost, self.points) = (cost, Some(points));
        }
    }

    fn try_lanes(&mut self, lanes: Vec<Lane>) {
        let RouteRequest { start, from, first_turn, .. } = *self.request;
        for (detour, y) in lanes {
            let spent = detour + BEND;
            if spent + BEND >= self.cost {
                break;
            }
            let turn = self.best_turn(start, from, first_turn, TRACK, y, self.cost - spent);
            let Some((leaving, out)) = turn else { continue };
            for (arriving, arrival) in self.arrivals(y, self.request.turns_back, self.cost - spent - leaving) {
                let spent = spent + leaving + arriving;
                let cost = spent + self.segment(Point::new(out, y), arrival[0], &[], self.cost - spent);
                if cost < self.cost {
                    let departure = vec![start, Point::new(out, start.y), Point::new(out, y)];
                    (self.cost, self.points) = (cost, Some([departure, arrival].concat()));
                }
            }
        }
    }

    /// Along one lane to the right of everything, down or up, and back along another.
    fn try_round_the_end(&mut self) {
        let RouteRequest { start, end, from, first_turn, bundle, .. } = *self.request;
        let outside = self.grid.extent.right + 3 * TRACK;
        if outside - start.x.min(end.x) > REACH {
            return;
        }
        let pieces = self.grid.pieces_near(Rect { right: outside, ..self.request.span() });
        let trunk = pieces.filter(|it| it.bundle == bundle && !it.is_horizontal).map(|it| it.line).max();
        let trunk = trunk.filter(|x| *x > first_turn.max(end.x));
        for (surcharge, x) in trunk.map(|x| (0, x)).into_iter().chain([(ACROSS_WIRE / 2, outside)]) {
            let lanes = |tip: Point| {
                let lanes = self.clear_lanes_from(tip, x);
                lanes.into_iter().map(move |y| (Cost::from((y - tip.y).abs()), y))
            };
            let departures = lanes(start).filter_map(|(length, y)| {
                let (leaving, out) = self.best_turn(start, from, first_turn, TRACK, y, self.cost)?;
                let points = [start, Point::new(out, start.y), Point::new(out, y), Point::new(x, y)];
                (out < x).then(|| (length + leaving + self.segment(points[2], points[3], &[], self.cost), points))
            });
            let Some((_, departure)) = departures.min_by_key(|(cost, _)| *cost) else { continue };
            let arrivals = lanes(end).flat_map(|(length, y)| {
                self.arrivals(y, true, self.cost).into_iter().map(move |(cost, points)| (length + cost, points))
            });
            let arrivals = arrivals.filter(|(_, points)| points[0].x < x && points[0].y != departure[3].y);
            let corner = |points: &[Point]| Point::new(x, points[0].y);
            let with_lane =
                |(cost, points): &(Cost, Vec<Point>)| cost + self.segment(corner(points), points[0], &[], self.cost);
            if let Some((_, arrival)) = arrivals.min_by_key(with_lane) {
                self.offer(surcharge + 4 * BEND, [&departure[..], &[corner(&arrival)], &arrival].concat());
            }
        }
    }

    /// The lanes in which wires of the same bundle pass the source.
    fn trunks(&self) -> Vec<Lane> {
        let pieces = self.grid.pieces_near(Rect::at(self.request.start, 0, 0).grown(LONG / 2));
        let own = pieces.filter(|piece| piece.bundle == self.request.bundle && piece.is_horizontal);
        sorted(own.filter(|piece| piece.high - piece.low > 8 * TRACK).map(|piece| self.lane(piece.line)).collect())
    }

    /// The lanes just clear of the nodes and wires along `span`, nearest first.
    fn lanes(&self, span: Rect, reach: i32) -> Vec<Lane> {
        let span = span.grown(2 * LANE_GAP);
        let area = Rect { top: span.top - reach, bottom: span.bottom + reach, ..span };
        let is_between = |left, right| left <= span.right && span.left <= right;
        let mut lanes = Vec::new();
        for obstacle in self.grid.obstacles_near(area).filter(|it| is_between(it.margin.left, it.margin.right)) {
            let Rect { top, bottom, .. } = obstacle.margin.grown(-MARGIN);
            lanes.extend([top - LANE_GAP, bottom + LANE_GAP].map(|y| self.lane(y)));
            let tight = [top - MARGIN - 2, bottom + MARGIN + 2].map(|y| self.lane(y));
            lanes.extend(tight.map(|(detour, y)| (detour + UNTIDY, y)));
        }
        for piece in self.grid.pieces_near(area).filter(|it| it.is_horizontal && is_between(it.low, it.high)) {
            if piece.bundle == self.request.bundle {
                lanes.push(self.lane(piece.line));
            } else {
                lanes.extend([piece.line - BETWEEN_LANES, piece.line + BETWEEN_LANES].map(|y| self.lane(y)));
            }
        }
        sorted(lanes)
    }

    /// The nearest lanes that no node along `span` stands in, such as those between two bands.
    fn clear_lanes(&self, span: Rect) -> Vec<Lane> {
        let mut lanes = self.unblocked(span, self.lanes(span, CLEAR_LANE_REACH));
        lanes.truncate(MAX_CLEAR_LANES);
        lanes
    }

    /// The heights of the nearest clear lanes from beside `tip` to `x`.
    fn clear_lanes_from(&self, tip: Point, x: i32) -> Vec<i32> {
        let span = Rect::spanning(tip, Point::new(x, tip.y));
        let mut heights: Vec<i32> =
            self.unblocked(span, self.lanes(span, LANE_REACH)).iter().map(|(_, y)| *y).collect();
        heights.sort_by_key(|y| (y - tip.y).abs());
        heights.truncate(MAX_CLEAR_LANES / 2);
        heights
    }

    fn unblocked(&self, span: Rect, mut lanes: Vec<Lane>) -> Vec<Lane> {
        let area = lanes.iter().map(|(_, y)| Rect { top: *y, bottom: *y, ..span }).fold(span, Rect::union);
        let margins = self.grid.obstacles_near(area).map(|it| it.margin).filter(|it| it.overlaps(area));
        let mut blocked = sorted(margins.map(|margin| (margin.top, margin.bottom)).collect());
        for index in 1..blocked.len() {
            blocked[index].1 = blocked[index].1.max(blocked[index - 1].1);
        }
        lanes
            .retain(|(_, y)| blocked[..blocked.partition_point(|(top, _)| top < y)].last().is_none_or(|it| it.1 <= *y));
        lanes
    }

    fn lane(&self, y: i32) -> Lane {
        let RouteRequest { start, end, .. } = *self.request;
        let has_kink = [start.y, end.y].iter().any(|tip| (1..STUB).contains(&(y - tip).abs()));
        let detour = (y - start.y).abs() + (y - end.y).abs() - (start.y - end.y).abs();
        let wraps = self.request.turns_back && !self.request.is_back && end.y - start.y > NEXT_BAND;
        let weight = if wraps { WRAP_DETOUR_WEIGHT } else { 1 };
        (Cost::from(detour) * Cost::from(weight) + UNTIDY * Cost::from(has_kink), y)
    }

    /// The ways from the lane `y` into the target, each starting on the lane.
    fn arrivals(&self, y: i32, is_from_right: bool, limit: Cost) -> Vec<(Cost, Vec<Point>)> {
        let RouteRequest { end, to, last_turn, .. } = *self.request;
        let open_target = self.request.open_target.filter(|_| is_from_right);
        let mut arrivals = Vec::new();
        if let Some(rect) = open_target.filter(|rect| y < rect.top - MARGIN || y > rect.bottom + MARGIN) {
            let side = y.clamp(rect.top, rect.bottom);
            let for_tightness = UNTIDY * Cost::from((y - side).abs() < LANE_GAP - 2);
            for x in self.request.entry_xs() {
                let [corner, tip] = [y, side].map(|y| Point::new(x, y));
                let cost = for_tightness + Cost::from((x - rect.center().x).abs());
                arrivals.push((cost + self.segment(corner, tip, &[to], limit), vec![corner, tip]));
            }
        }
        let surcharge = BEND + ACROSS_WIRE / 2 * Cost::from(open_target.is_some());
        let turn = self.best_turn(end, to, last_turn, -TRACK, y, limit - surcharge);
        arrivals.extend(turn.map(|(cost, x)| (surcharge + cost, vec![Point::new(x, y), Point::new(x, end.y), end])));
        arrivals
    }

    /// Tries tracks from `nearest` outwards, for a turn between the height of `tip` and the lane `y`. Returns the cost and the x.
    fn best_turn(&self, tip: Point, node: usize, nearest: i32, step: i32, y: i32, limit: Cost) -> Option<(Cost, i32)> {
        let (mut best, mut limit, mut tries_left) = (None, limit, EXTRA_TRACKS);
        for track in 0..REACH / 2 / TRACK {
            let corner = Point::new(nearest + track * step, tip.y);
            let horizontal = Cost::from(track * TRACK) + self.segment(tip, corner, &[node], limit);
            if horizontal >= limit || tries_left == 0 {
                break;
            }
            let vertical = self.segment(corner, Point::new(corner.x, y), &[], limit - horizontal);
            if horizontal + vertical < limit {
                (limit, best) = (horizontal + vertical, Some((horizontal + vertical, corner.x)));
            }
            tries_left -= usize::from(!(ALONG_WIRE..THROUGH_NODE).contains(&vertical));
        }
        best
    }

    fn segment(&self, from: Point, to: Point, exempt: &[usize], limit: Cost) -> Cost {
        self.grid.cost([from, to], self.request.bundle, exempt, limit)
    }
}
