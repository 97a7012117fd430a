//! The route of a wire through the user's bend points, one leg at a time.

use super::field::{BEND, Cost, Field, MARGIN, THROUGH_NODE};
use super::job::{Job, distance};
use super::{STUB, TRACK, simplified};
use crate::base::geometry::{Point, Rect};

/// How many ways round obstacles a leg tries, across and down.
const MAX_DETOURS: usize = 24;

/// A route so far. It ends at a bend point.
#[derive(Clone)]
struct Way {
    cost: Cost,
    points: Vec<Point>,
}

/// Nothing if there are no bend points, or no way through them that is clear of nodes. One under a node is left out.
pub fn route(job: &Job, bends: &[Point], field: &Field) -> Option<Vec<Point>> {
    let is_covered = |bend: Point| {
        field.obstacles_near(Rect::at(bend, 0, 0)).any(|it| it.node.is_some() && it.body.grown(2).contains(bend))
    };
    let bends: Vec<Point> = bends.iter().copied().filter(|bend| !is_covered(*bend)).collect();
    if bends.is_empty() {
        return None;
    }
    let mut ways = vec![Way { cost: 0, points: vec![job.start, Point::new(job.first_turn, job.start.y)] }];
    for bend in bends {
        let mut next = legs(job, &ways, bend, field);
        // How a way arrives decides what can follow, so the best for each heading goes on.
        next.sort_by_key(|way| (way.heading(), way.cost));
        next.dedup_by_key(|way| way.heading());
        ways = next;
    }
    let mut entrances = vec![(Point::new(job.last_turn, job.end.y), job.end)];
    if let Some((rect, x)) = job.doors.zip(job.door_xs().next()) {
        entrances.extend(
            [(rect.top, -STUB), (rect.bottom, STUB)].map(|(y, out)| (Point::new(x, y + out), Point::new(x, y))),
        );
    }
    let finished = entrances.into_iter().zip(0..).flat_map(|((before, tip), rank)| {
        let arriving = legs(job, &ways, before, field).into_iter();
        arriving.filter_map(move |way| Way { cost: way.cost + 4 * BEND * rank.min(1), ..way }.on_to(tip, 0))
    });
    finished.min_by_key(|way| way.cost).map(|way| simplified(way.points))
}

/// Each of `ways`, continued to `goal` in every plain shape that is clear of nodes.
fn legs(job: &Job, ways: &[Way], goal: Point, field: &Field) -> Vec<Way> {
    let Some(&from) = ways.first().and_then(|way| way.points.last()) else { return Vec::new() };
    let (mut xs, mut ys) = (vec![from.x, goal.x, from.x + TRACK, goal.x - TRACK], vec![from.y, goal.y]);
    for obstacle in field.obstacles_near(Rect::spanning(from, goal).grown(4 * MARGIN)) {
        let Rect { left, top, right, bottom } = obstacle.margin.grown(TRACK);
        xs.extend([left, right]);
        ys.extend([top, bottom]);
    }
    for (lines, ends) in [(&mut xs, [from.x, goal.x]), (&mut ys, [from.y, goal.y])] {
        lines.sort_by_key(|line| ((line - ends[0]).abs().min((line - ends[1]).abs()), *line));
        lines.dedup();
        lines.truncate(MAX_DETOURS);
    }
    let upright = xs.iter().map(|x| [Point::new(*x, from.y), Point::new(*x, goal.y), goal]);
    let shapes = upright.chain(ys.iter().map(|y| [Point::new(from.x, *y), Point::new(goal.x, *y), goal]));
    let follow = |way: &Way, shape: [Point; 3]| {
        // Turning on the bend point itself would hide which way it can be dragged.
        let turns_at_once = way.points.len() > 2
            && shape.iter().find(|point| **point != from).is_some_and(|first| heading(from, *first) != way.heading());
        let way = Way { cost: way.cost + BEND / 2 * Cost::from(turns_at_once), ..way.clone() };
        shape.into_iter().try_fold(way, |way, point| {
            let last = way.points[way.points.len() - 1];
            let conflicts = if last == point { 0 } else { field.cost([last, point], job.bundle, &[], THROUGH_NODE) };
            (conflicts < THROUGH_NODE).then(|| way.on_to(point, conflicts))?
        })
    };
    shapes.flat_map(|shape| ways.iter().filter_map(move |way| follow(way, shape))).collect()
}

fn heading(from: Point, to: Point) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}

impl Way {
    fn heading(&self) -> (i32, i32) {
        heading(self.points[self.points.len() - 2], self.points[self.points.len() - 1])
    }

    /// Nothing if it would have to turn round on the spot.
    fn on_to(mut self, point: Point, conflicts: Cost) -> Option<Way> {
        let last = self.points[self.points.len() - 1];
        let (before, after) = (self.heading(), heading(last, point));
        if last != point {
            self.cost += conflicts + distance(last, point) + BEND * Cost::from(before != after);
            self.points.push(point);
        }
        (after != (-before.0, -before.1)).then_some(self)
    }
}
