//! The few plain shapes that nearly every route takes.
//!
//! A route leaves its pin to the right, may turn into a lane, and arrives from the left or, turning back, from above or below.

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
/// How far above and below its ends a wire looks for lanes.
const LANE_REACH: i32 = 512;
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
            self.try_lanes(self.lanes());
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
            for (arriving, arrival) in self.arrivals(y, self.cost - spent - leaving) {
                let spent = spent + leaving + arriving;
                let cost = spent + self.segment(Point::new(out, y), arrival[0], &[], self.cost - spent);
                if cost < self.cost {
                    let departure = vec![start, Point::new(out, start.y), Point::new(out, y)];
                    (self.cost, self.points) = (cost, Some([departure, arrival].concat()));
                }
            }
        }
    }

    /// The lanes in which wires of the same bundle pass the source.
    fn trunks(&self) -> Vec<Lane> {
        let pieces = self.grid.pieces_near(Rect::at(self.request.start, 0, 0).grown(LONG / 2));
        let own = pieces.filter(|piece| piece.bundle == self.request.bundle && piece.is_horizontal);
        sorted(own.filter(|piece| piece.high - piece.low > 8 * TRACK).map(|piece| self.lane(piece.line)).collect())
    }

    /// The lanes just clear of the nodes and wires between the ends, nearest first.
    fn lanes(&self) -> Vec<Lane> {
        let span = self.request.span().grown(2 * LANE_GAP);
        let area = Rect { top: span.top - LANE_REACH, bottom: span.bottom + LANE_REACH, ..span };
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
        let mut lanes = sorted(lanes);
        let heights = || lanes.iter().map(|(_, y)| *y);
        // Above everything and below everything there is always a way.
        let outermost = [self.grid.extent.top - BETWEEN_LANES, self.grid.extent.bottom + BETWEEN_LANES];
        let outer: Vec<Lane> =
            heights().min().into_iter().chain(heights().max()).chain(outermost).map(|y| self.lane(y)).collect();
        lanes.truncate(MAX_LANES);
        lanes.extend(outer);
        sorted(lanes)
    }

    fn lane(&self, y: i32) -> Lane {
        let RouteRequest { start, end, .. } = *self.request;
        let has_kink = [start.y, end.y].iter().any(|tip| (1..STUB).contains(&(y - tip).abs()));
        let detour = (y - start.y).abs() + (y - end.y).abs() - (start.y - end.y).abs();
        (Cost::from(detour) + UNTIDY * Cost::from(has_kink), y)
    }

    /// The ways from the lane `y` into the target, each starting on the lane.
    fn arrivals(&self, y: i32, limit: Cost) -> Vec<(Cost, Vec<Point>)> {
        let RouteRequest { end, to, last_turn, .. } = *self.request;
        let open_target = self.request.open_target.filter(|_| self.request.turns_back);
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
