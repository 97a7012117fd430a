//! Large groups of wires that fan out or in. Each follows the route of the one before it, which is cheaper than trying
//! every track.

use rustc_hash::FxHashMap;

use super::TRACK;
use super::obstacle_grid::{ACROSS_WIRE, BESIDE_NODE, ObstacleGrid};
use super::request::RouteRequest;
use crate::base::geometry::Point;
use crate::diagram::Edge;

/// Fewer wires than this can afford to choose freely, and look better for it.
const MIN_GROUP_SIZE: usize = 32;
/// How far a wire goes to reach the trunk of its bundle.
const MAX_TRUNK_DISTANCE: i32 = 40 * TRACK;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FanGroup {
    /// They may share a trunk.
    Bundle(usize),
    /// They leave one node, or reach one, all going down or all going up, each on a track of its own.
    Out(usize, bool),
    In(usize, bool),
}

/// For each group its size, and the wire of it that was routed last.
pub struct FanGroups(FxHashMap<FanGroup, (usize, Option<usize>)>);

fn groups_of(request: &RouteRequest) -> [FanGroup; 3] {
    let goes_down = request.end.y > request.start.y;
    [FanGroup::Bundle(request.bundle), FanGroup::Out(request.from, goes_down), FanGroup::In(request.to, goes_down)]
}

impl FanGroups {
    pub fn new<'a>(requests: impl Iterator<Item = &'a RouteRequest>) -> FanGroups {
        let mut groups: FxHashMap<FanGroup, (usize, Option<usize>)> = FxHashMap::default();
        for group in requests.flat_map(groups_of) {
            groups.entry(group).or_default().0 += 1;
        }
        groups.retain(|_, (size, _)| *size >= MIN_GROUP_SIZE);
        FanGroups(groups)
    }

    /// Makes `edge` the one to follow, if it is in a group and `is_clear`. A follower is never revised.
    pub fn set_leader(&mut self, edge: usize, request: &RouteRequest, is_clear: impl Fn() -> bool) {
        for group in groups_of(request) {
            if let Some((_, leader)) = self.0.get_mut(&group)
                && is_clear()
            {
                *leader = Some(edge);
            }
        }
    }

    /// Its route, if it can follow the one before.
    pub fn follow(&self, request: &RouteRequest, edges: &[Edge], grid: &ObstacleGrid) -> Option<Vec<Point>> {
        let leaders = groups_of(request).map(|group| Some((group, self.0.get(&group)?.1?)));
        leaders.into_iter().flatten().find_map(|(group, leader)| match (group, &edges[leader].points[..]) {
            (FanGroup::Bundle(_), [_, turn, rest @ ..]) if rest.len() > 1 => joining(request, *turn, rest, grid),
            (FanGroup::Out(..), [_, turn, _, _]) => beside(request, turn.x + TRACK, grid),
            (FanGroup::In(..), [_, turn, _, _]) => beside(request, turn.x - TRACK, grid),
            _ => None,
        })
    }
}

fn beside(request: &RouteRequest, x: i32, grid: &ObstacleGrid) -> Option<Vec<Point>> {
    let points = request.stepping_at(x);
    let fits = (request.first_turn..=request.last_turn).contains(&x)
        && request.conflicts(&points, grid, ACROSS_WIRE) < ACROSS_WIRE;
    fits.then_some(points)
}

/// Into the vertical segment that begins at `turn`, and on through `rest`. Only the new part has to be clear.
fn joining(request: &RouteRequest, turn: Point, rest: &[Point], grid: &ObstacleGrid) -> Option<Vec<Point>> {
    let corner = Point::new(turn.x, request.start.y);
    let meeting = Point::new(turn.x, corner.y.clamp(turn.y.min(rest[0].y), turn.y.max(rest[0].y)));
    let is_clear = |ends, exempt: &[usize]| grid.cost(ends, request.bundle, exempt, BESIDE_NODE) < BESIDE_NODE;
    // A trunk that leads straight to the target is worth any distance.
    let farthest = if rest.len() == 2 { request.last_turn } else { request.first_turn + MAX_TRUNK_DISTANCE };
    let fits = (request.first_turn..=farthest).contains(&turn.x)
        && corner != rest[0]
        && is_clear([request.start, corner], &[request.from])
        && (corner == meeting || is_clear([corner, meeting], &[]));
    fits.then(|| [&[request.start, corner], rest].concat())
}
