//! Wires that fan out or in by the dozen. Each takes the way of the one before it, in place of weighing every track.

use rustc_hash::FxHashMap;

use super::field::{ACROSS_WIRE, BESIDE_NODE, Field};
use super::job::Job;
use super::{TRACK, simplified};
use crate::base::geometry::Point;
use crate::diagram::Edge;

/// Fewer wires than this can afford to choose freely, and look better for it.
const CROWD: usize = 32;
/// How far a wire goes to reach the trunk of its bundle.
const FARTHEST_TRUNK: i32 = 40 * TRACK;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FanGroup {
    /// They may share a trunk.
    Bundle(usize),
    /// They leave one node, or reach one, all going down or all going up, each on a track of its own.
    Out(usize, bool),
    In(usize, bool),
}

/// For each crowd its size, and the wire of it that was laid last.
pub struct Crowds(FxHashMap<FanGroup, (usize, Option<usize>)>);

fn crowds_of(job: &Job) -> [FanGroup; 3] {
    let goes_down = job.end.y > job.start.y;
    [FanGroup::Bundle(job.bundle), FanGroup::Out(job.from, goes_down), FanGroup::In(job.to, goes_down)]
}

impl Crowds {
    pub fn among<'a>(jobs: impl Iterator<Item = &'a Job>) -> Crowds {
        let mut crowds: FxHashMap<FanGroup, (usize, Option<usize>)> = FxHashMap::default();
        jobs.flat_map(crowds_of).for_each(|crowd| crowds.entry(crowd).or_default().0 += 1);
        crowds.retain(|_, (size, _)| *size >= CROWD);
        Crowds(crowds)
    }

    /// Makes `edge` the one to follow, if it is in a crowd and `is_sound`. A follower is never revised.
    pub fn lead(&mut self, edge: usize, job: &Job, is_sound: impl Fn() -> bool) {
        for crowd in crowds_of(job) {
            self.0.get_mut(&crowd).filter(|_| is_sound()).into_iter().for_each(|(_, leader)| *leader = Some(edge));
        }
    }

    /// Its route, if it can follow the one before.
    pub fn follow(&self, job: &Job, edges: &[Edge], field: &Field) -> Option<Vec<Point>> {
        let leaders = crowds_of(job).map(|crowd| Some((crowd, self.0.get(&crowd)?.1?)));
        leaders.into_iter().flatten().find_map(|(crowd, leader)| match (crowd, &edges[leader].points[..]) {
            (FanGroup::Bundle(_), [_, turn, rest @ ..]) if rest.len() > 1 => joining(job, *turn, rest, field),
            (FanGroup::Out(..), [_, turn, _, _]) => beside(job, turn.x + TRACK, field),
            (FanGroup::In(..), [_, turn, _, _]) => beside(job, turn.x - TRACK, field),
            _ => None,
        })
    }
}

fn beside(job: &Job, x: i32, field: &Field) -> Option<Vec<Point>> {
    let points = simplified(vec![job.start, Point::new(x, job.start.y), Point::new(x, job.end.y), job.end]);
    let fits =
        (job.first_turn..=job.last_turn).contains(&x) && job.conflicts(&points, field, ACROSS_WIRE) < ACROSS_WIRE;
    fits.then_some(points)
}

/// Into the upright stretch that begins at `turn`, and on through `rest`. Only what is new has to be clear.
fn joining(job: &Job, turn: Point, rest: &[Point], field: &Field) -> Option<Vec<Point>> {
    let corner = Point::new(turn.x, job.start.y);
    let meeting = Point::new(turn.x, corner.y.clamp(turn.y.min(rest[0].y), turn.y.max(rest[0].y)));
    let is_clear = |ends, exempt: &[usize]| field.cost(ends, job.bundle, exempt, BESIDE_NODE) < BESIDE_NODE;
    // A trunk that leads straight to the target is worth any distance.
    let farthest = if rest.len() == 2 { job.last_turn } else { job.first_turn + FARTHEST_TRUNK };
    let fits = (job.first_turn..=farthest).contains(&turn.x)
        && corner != rest[0]
        && is_clear([job.start, corner], &[job.from])
        && (corner == meeting || is_clear([corner, meeting], &[]));
    fits.then(|| [&[job.start, corner], rest].concat())
}
