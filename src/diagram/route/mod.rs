//! Orthogonal routes around nodes, wherever those have been put.
//!
//! A route leaves its pin to the right, may turn into a lane, and arrives from the left or, as a send-back, from above or below.
//! Each takes the cheapest such shape given those before it, short ones first; those that cross then choose again.

mod field;

use rustc_hash::FxHashMap;

use self::field::{ACROSS_WIRE, Field, Owner, RESERVED, THROUGH_NODE, UNTIDY};
use super::{Diagram, Shape, slot};
use crate::geometry::{Point, Rect};

/// Kept clear around a node.
const MARGIN: i32 = 12;
/// The straight stretch at a pin, and before an arrowhead.
const STUB: i32 = 16;
const TRACK: i32 = 10;
const LANE_GAP: i32 = 24;
const BEND: i32 = 40;
const MOST_LANES: usize = 48;
const REVISIONS: usize = 2;
/// Up to this many edges, routing them all anew is too quick to be worth avoiding.
const ALWAYS_AFRESH: usize = 200;

/// The two ends of an edge.
#[derive(Clone, Copy)]
struct Job {
    from: usize,
    to: usize,
    start: Point,
    end: Point,
    /// The first x at which the route may turn, and the last.
    first_turn: i32,
    last_turn: i32,
    /// The target, if it lies behind the source and so may be entered from above or below.
    door: Option<Rect>,
    bundle: usize,
}

pub fn route_all(diagram: &mut Diagram, earlier: Option<&Diagram>) {
    let bounds: Vec<Rect> = diagram.nodes.iter().map(|node| node.bounds()).collect();
    let jobs = jobs(diagram, &bounds);
    let owner = |edge: usize| Owner::Wire { edge, bundle: jobs[edge].bundle };
    let mut field = Field::default();
    bounds.iter().enumerate().for_each(|(node, bounds)| field.add(bounds.grown(MARGIN), Owner::Node(node)));

    let kept = earlier.filter(|_| jobs.len() > ALWAYS_AFRESH).map(routes_by_pin).unwrap_or_default();
    let mut routes: Vec<Vec<Point>> = Vec::new();
    let mut pending = Vec::new();
    for (index, (edge, job)) in diagram.edges.iter().zip(&jobs).enumerate() {
        let old = kept
            .get(&(job.start, diagram.nodes[edge.to].rect.corner()))
            .filter(|points| job.still_fits(points, &field));
        pending.extend(old.is_none().then_some(index));
        routes.push(old.map_or_else(Vec::new, |points| points.to_vec()));
    }
    routes.iter().enumerate().for_each(|(edge, points)| field.add_wire(points, owner(edge)));
    // The stubs are taken first, so that no other wire can block a pin or an arrowhead.
    for &edge in &pending {
        let job = &jobs[edge];
        let reserved = Owner::Wire { edge: RESERVED, bundle: job.bundle };
        field.add(Rect::spanning(job.start, Point::new(job.first_turn, job.start.y)), reserved);
        if job.door.is_none() {
            field.add(Rect::spanning(Point::new(job.last_turn, job.end.y), job.end), reserved);
        }
    }

    // Of the wires that fan out or in, the outermost goes first and takes the innermost track.
    pending.sort_by_key(|edge| {
        let Job { start, end, .. } = jobs[*edge];
        ((end.x - start.x).abs() / 200, if end.y > start.y { -start.y } else { start.y })
    });
    for revision in 0..=REVISIONS {
        for &edge in &pending {
            if revision == 0 || jobs[edge].conflicts(&routes[edge], &field) >= UNTIDY {
                field.remove_wire(&routes[edge], owner(edge));
                routes[edge] = jobs[edge].best_route(&field);
                field.add_wire(&routes[edge], owner(edge));
            }
        }
    }
    diagram.edges.iter_mut().zip(routes).for_each(|(edge, points)| edge.points = points);
}

fn routes_by_pin(diagram: &Diagram) -> FxHashMap<(Point, Point), &[Point]> {
    diagram
        .edges
        .iter()
        .filter_map(|edge| Some(((*edge.points.first()?, diagram.nodes[edge.to].rect.corner()), &edge.points[..])))
        .collect()
}

fn jobs(diagram: &Diagram, bounds: &[Rect]) -> Vec<Job> {
    let nodes = &diagram.nodes;
    let mut bundles = 2 * nodes.len()..;
    let job = |edge: &super::Edge| {
        let (source, target) = (&nodes[edge.from], &nodes[edge.to]);
        let is_behind = target.rect.left < source.rect.right;
        let (start, end) =
            (source.pin_point(&source.pins[edge.pin]), Point::new(target.rect.left, target.rect.top + target.inlet()));
        let bundle = if target.shape == Shape::Join {
            bundles.next().unwrap_or(0)
        } else {
            2 * edge.to + usize::from(edge.is_back)
        };
        let (first_turn, last_turn) =
            ((start.x + STUB).max(bounds[edge.from].right + MARGIN), (end.x - STUB).min(bounds[edge.to].left - MARGIN));
        Job {
            from: edge.from,
            to: edge.to,
            start,
            end,
            first_turn,
            last_turn,
            door: (is_behind && !target.is_bar()).then_some(target.rect),
            bundle,
        }
    };
    let mut jobs: Vec<Job> = diagram.edges.iter().map(job).collect();

    // Each branch arrives at a join in a slot of its own, in the order of their heights.
    let mut arrivals: Vec<&mut Job> = jobs.iter_mut().filter(|job| nodes[job.to].shape == Shape::Join).collect();
    arrivals.sort_by_key(|job| (job.to, job.start.y));
    for at_join in arrivals.chunk_by_mut(|a, b| a.to == b.to) {
        let (bar, count) = (nodes[at_join[0].to].rect, at_join.len());
        at_join.iter_mut().enumerate().for_each(|(place, job)| job.end.y = bar.top + slot(bar, place, count));
    }
    jobs
}

impl Job {
    fn conflicts(&self, points: &[Point], field: &Field) -> i32 {
        let last = points.len().saturating_sub(2);
        let cost = |(index, ends): (usize, &[Point])| match (index == 0, index == last) {
            (true, true) => {
                let middle = Point::new(ends[0].x.midpoint(ends[1].x), ends[0].y);
                field.cost(ends[0], middle, self.bundle, Some(self.from))
                    + field.cost(middle, ends[1], self.bundle, Some(self.to))
            }
            (is_first, is_last) => {
                field.cost(ends[0], ends[1], self.bundle, is_first.then_some(self.from).or(is_last.then_some(self.to)))
            }
        };
        points.windows(2).enumerate().map(cost).sum()
    }

    fn still_fits(&self, points: &[Point], field: &Field) -> bool {
        let on_door = |end: &Point| self.door.is_some_and(|door| end.y == door.top || end.y == door.bottom);
        points.last().is_some_and(|end| *end == self.end || on_door(end))
            && self.conflicts(points, field) < THROUGH_NODE
    }

    fn best_route(&self, field: &Field) -> Vec<Point> {
        let mut best = self.direct(field).unwrap_or((i32::MAX, Vec::new()));
        for (detour, y) in self.lanes(field) {
            if detour + 2 * BEND >= best.0 {
                break;
            }
            let (out_cost, out) = self.turn_out(field, y);
            for (in_cost, arrival) in self.arrivals(field, y) {
                let along = field.cost(Point::new(out, y), arrival[0], self.bundle, None);
                let cost = detour + BEND * (arrival.len() as i32 - 1) + out_cost + in_cost + along;
                if cost < best.0 {
                    best =
                        (cost, [vec![self.start, Point::new(out, self.start.y), Point::new(out, y)], arrival].concat());
                }
            }
        }
        simplified(best.1)
    }

    /// Straight, or with one step up or down.
    fn direct(&self, field: &Field) -> Option<(i32, Vec<Point>)> {
        let Job { start, end, first_turn, last_turn, .. } = *self;
        if end.x < start.x {
            return None;
        }
        // A long wire steps near one of its ends, clear of the tracks that lanes will want.
        let inset = ((last_turn - first_turn) / 2).min(TRACK);
        let (early, late) = (first_turn + inset, last_turn - inset);
        let tracks =
            (-1..).map(|track| track * TRACK).take_while(|shift| early + shift <= late + TRACK).take(MOST_LANES);
        let turns = tracks
            .flat_map(|shift| [(early + shift, shift.abs()), (late - shift, shift.abs() + 1)])
            .filter(|(x, _)| (first_turn..=last_turn).contains(x));
        let mut best: Option<(i32, Vec<Point>)> = None;
        for (x, shift) in turns.chain([(start.x.midpoint(end.x), ACROSS_WIRE / 2)]) {
            if best.as_ref().is_some_and(|(cost, _)| *cost <= shift) {
                continue;
            }
            let points = simplified(vec![start, Point::new(x, start.y), Point::new(x, end.y), end]);
            let cost = shift + self.conflicts(&points, field);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, points));
            }
        }
        best
    }

    /// Heights just clear of what lies between the ends, each with the detour that it makes, nearest first.
    fn lanes(&self, field: &Field) -> Vec<(i32, i32)> {
        let (start, end) = (self.start, self.end);
        let span = Rect::spanning(start, end).grown(2 * LANE_GAP);
        let mut heights = Vec::new();
        for (rect, owner) in field.near(span).filter(|(rect, _)| rect.left <= span.right && span.left <= rect.right) {
            match owner {
                Owner::Node(_) => heights.extend([
                    rect.top + MARGIN - LANE_GAP - TRACK,
                    rect.bottom - MARGIN + LANE_GAP,
                    rect.top - 2,
                ]),
                Owner::Wire { bundle, .. } if bundle == self.bundle && rect.height() == 0 => heights.push(rect.top),
                Owner::Wire { .. } if rect.height() == 0 => {
                    heights.extend([rect.top - TRACK - 2, rect.top + TRACK + 2])
                }
                Owner::Wire { .. } => {}
            }
        }
        heights.sort_unstable();
        heights.dedup();
        let kink =
            |y: &i32| if [start.y, end.y].iter().any(|tip| (1..STUB).contains(&(y - tip).abs())) { UNTIDY } else { 0 };
        let detour = |y: &i32| ((y - start.y).abs() + (y - end.y).abs() - (start.y - end.y).abs() + kink(y), *y);
        let mut lanes: Vec<(i32, i32)> = heights.iter().map(detour).collect();
        lanes.sort_unstable();
        lanes.truncate(MOST_LANES);
        // Above everything and below everything there is always a way.
        lanes.extend([heights.first(), heights.last()].into_iter().flatten().map(detour));
        lanes.sort_unstable();
        lanes
    }

    /// The best x at which to turn from the pin to the lane `y`.
    fn turn_out(&self, field: &Field, y: i32) -> (i32, i32) {
        self.best_turn(field, self.start, self.from, self.first_turn, TRACK, y)
    }

    /// The ways from the lane `y` into the target, each starting on the lane.
    fn arrivals(&self, field: &Field, y: i32) -> Vec<(i32, Vec<Point>)> {
        let (cost, x) = self.best_turn(field, self.end, self.to, self.last_turn, -TRACK, y);
        let mut arrivals = vec![(
            cost + if self.door.is_some() { ACROSS_WIRE / 2 } else { 0 },
            vec![Point::new(x, y), Point::new(x, self.end.y), self.end],
        )];
        if let Some(door) = self.door.filter(|door| y < door.top - MARGIN || y > door.bottom + MARGIN) {
            let edge = if y < door.top { door.top } else { door.bottom };
            for shift in [0, 2 * TRACK, -2 * TRACK].into_iter().filter(|shift| shift.abs() < door.width() / 4) {
                let ends = [y, edge].map(|y| Point::new(door.center().x + shift, y));
                arrivals.push((shift.abs() + field.cost(ends[0], ends[1], self.bundle, Some(self.to)), ends.to_vec()));
            }
        }
        arrivals
    }

    /// Tries tracks from `nearest` outwards, for a turn between the height of `tip` and the lane `y`. Gives the cost and the x.
    fn best_turn(&self, field: &Field, tip: Point, node: usize, nearest: i32, step: i32, y: i32) -> (i32, i32) {
        let mut best = (i32::MAX, nearest);
        for track in 0..MOST_LANES as i32 * 4 {
            let corner = Point::new(nearest + track * step, tip.y);
            let level = track * TRACK + field.cost(tip, corner, self.bundle, Some(node));
            if level >= best.0 {
                break;
            }
            best = best.min((level + field.cost(corner, Point::new(corner.x, y), self.bundle, None), corner.x));
        }
        best
    }
}

/// Without the points at which the route does not turn.
fn simplified(points: Vec<Point>) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::with_capacity(points.len());
    for point in points {
        if let [.., a, b] = kept[..]
            && ((a.x == b.x && b.x == point.x) || (a.y == b.y && b.y == point.y))
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}
