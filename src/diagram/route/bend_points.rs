//! The route of a wire through the user's bend points, one leg at a time.

use super::obstacle_grid::{BEND, Cost, MARGIN, ObstacleGrid, THROUGH_NODE};
use super::request::RouteRequest;
use super::{STUB, TRACK, simplified};
use crate::base::geometry::{Point, Rect};
use crate::diagram::edge::distance;

/// How many ways round obstacles a leg tries, across and down.
const MAX_DETOURS: usize = 24;

/// A route so far. It ends at a bend point.
#[derive(Clone)]
struct PartialRoute {
    cost: Cost,
    points: Vec<Point>,
}

/// `None` if there are no bend points, or no route through them that is clear of nodes. One under a node is left out.
pub fn route(request: &RouteRequest, bends: &[Point], grid: &ObstacleGrid) -> Option<Vec<Point>> {
    let is_covered = |bend: Point| {
        grid.obstacles_near(Rect::at(bend, 0, 0)).any(|it| it.node.is_some() && it.body.grown(2).contains(bend))
    };
    let bends: Vec<Point> = bends.iter().copied().filter(|bend| !is_covered(*bend)).collect();
    if bends.is_empty() {
        return None;
    }
    let mut routes =
        vec![PartialRoute { cost: 0, points: vec![request.start, Point::new(request.first_turn, request.start.y)] }];
    for bend in bends {
        let mut next = legs(request, &routes, bend, grid);
        // How a route arrives limits its next leg, so the best for each heading goes on.
        next.sort_by_key(|route| (route.heading(), route.cost));
        next.dedup_by_key(|route| route.heading());
        routes = next;
    }
    let mut entrances = vec![(Point::new(request.last_turn, request.end.y), request.end)];
    if let Some((rect, x)) = request.open_target.zip(request.entry_xs().next()) {
        let entrance = |y, out| (Point::new(x, y + out), Point::new(x, y));
        entrances.extend([entrance(rect.top, -STUB), entrance(rect.bottom, STUB)]);
    }
    let finished = entrances.into_iter().zip(0..).flat_map(|((before, tip), rank)| {
        let arriving = legs(request, &routes, before, grid).into_iter();
        let surcharge = 4 * BEND * rank.min(1);
        arriving.filter_map(move |route| PartialRoute { cost: route.cost + surcharge, ..route }.extended_to(tip, 0))
    });
    finished.min_by_key(|route| route.cost).map(|route| simplified(route.points))
}

/// Each of `routes`, continued to `goal` in every plain shape that is clear of nodes.
fn legs(request: &RouteRequest, routes: &[PartialRoute], goal: Point, grid: &ObstacleGrid) -> Vec<PartialRoute> {
    let Some(&from) = routes.first().and_then(|route| route.points.last()) else { return Vec::new() };
    let (mut xs, mut ys) = (vec![from.x, goal.x, from.x + TRACK, goal.x - TRACK], vec![from.y, goal.y]);
    for obstacle in grid.obstacles_near(Rect::spanning(from, goal).grown(4 * MARGIN)) {
        let Rect { left, top, right, bottom } = obstacle.margin.grown(TRACK);
        xs.extend([left, right]);
        ys.extend([top, bottom]);
    }
    for (lines, ends) in [(&mut xs, [from.x, goal.x]), (&mut ys, [from.y, goal.y])] {
        lines.sort_by_key(|line| ((line - ends[0]).abs().min((line - ends[1]).abs()), *line));
        lines.dedup();
        lines.truncate(MAX_DETOURS);
    }
    let vertical = xs.iter().map(|x| [Point::new(*x, from.y), Point::new(*x, goal.y), goal]);
    let shapes = vertical.chain(ys.iter().map(|y| [Point::new(from.x, *y), Point::new(goal.x, *y), goal]));
    let follow = |route: &PartialRoute, shape: [Point; 3]| {
        // Turning on the bend point itself would hide which way it can be dragged.
        let turns_at_once = route.points.len() > 2
            && shape.iter().find(|point| **point != from).is_some_and(|first| heading(from, *first) != route.heading());
        let route = PartialRoute { cost: route.cost + BEND / 2 * Cost::from(turns_at_once), ..route.clone() };
        shape.into_iter().try_fold(route, |route, point| {
            let last = route.points[route.points.len() - 1];
            let conflicts = if last == point { 0 } else { grid.cost([last, point], request.bundle, &[], THROUGH_NODE) };
            (conflicts < THROUGH_NODE).then(|| route.extended_to(point, conflicts))?
        })
    };
    shapes.flat_map(|shape| routes.iter().filter_map(move |route| follow(route, shape))).collect()
}

fn heading(from: Point, to: Point) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}

impl PartialRoute {
    fn heading(&self) -> (i32, i32) {
        heading(self.points[self.points.len() - 2], self.points[self.points.len() - 1])
    }

    /// `None` if it would have to turn round on the spot.
    fn extended_to(mut self, point: Point, conflicts: Cost) -> Option<PartialRoute> {
        let last = self.points[self.points.len() - 1];
        let (before, after) = (self.heading(), heading(last, point));
        if last != point {
            self.cost += conflicts + distance(last, point) + BEND * Cost::from(before != after);
            self.points.push(point);
        }
        (after != (-before.0, -before.1)).then_some(self)
    }
}
