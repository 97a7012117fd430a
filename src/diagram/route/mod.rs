//! Orthogonal routes around nodes, wherever those have been put.
//!
//! Each wire takes the cheapest plain shape given those before it, short ones first. Those that cross then choose again,
//! alone and together with the wires that they cross. A wire that no plain shape can take clear of nodes and wires is searched for.
//!
//! A *track* is an x at which a wire may run vertically, and a *lane* a y at which it passes nodes. A *bundle* is the wires
//! that end at one node, and its *trunk* the part of the route that they share.

mod bend_points;
mod fan_group;
mod obstacle_grid;
mod preview;
mod request;
mod reuse;
mod search;
mod shapes;

use rustc_hash::FxHashMap;

use self::fan_group::FanGroups;
use self::obstacle_grid::{
    ACROSS_WIRE, ALONG_WIRE, BESIDE_NODE, Cost, MARGIN, Obstacle, ObstacleGrid, THROUGH_NODE, UNTIDY,
};
pub use self::preview::{follow_moves, reroute_quickly};
use self::request::RouteRequest;
pub use self::request::landing;
use self::search::Limits;
use super::{Diagram, Edge, Node, TRACK};
use crate::base::geometry::{Point, Rect};

/// The straight stretch at a pin, and before an arrowhead.
const STUB: i32 = 16;
/// No route goes further than this to the left or right of its ends.
const REACH: i32 = 4096;
const REVISIONS: usize = 2;
/// A wire with more crossings than this is not revised, since that would not clear them.
const MAX_CROSSINGS_REVISED: Cost = 8;
/// The most wires that are rerouted to improve one.
const MAX_DISPLACED: usize = 4;

/// Each is tried on a route that has at least this fault. All its tries in one routing share a budget of steps,
/// so that a heap of nodes cannot hang the program.
const SEARCHES: [(Cost, Limits, usize); 3] = [
    (THROUGH_NODE, Limits { reach: REACH, steps: 30_000, may_share: true }, 3_000_000),
    (ALONG_WIRE, Limits { reach: 600, steps: 20_000, may_share: false }, 400_000),
    (BESIDE_NODE, Limits { reach: 300, steps: 2_000, may_share: false }, 50_000),
];

/// The routes of `earlier` that still hold are kept, so that an edit moves only the wires that it has to.
pub fn route_all(diagram: &mut Diagram, earlier: Option<&Diagram>) {
    let requests = request::of_all(diagram);
    let routes = match earlier {
        Some(earlier) => reuse::routes(diagram, &requests, earlier),
        None => vec![Vec::new(); requests.len()],
    };
    let pending = (0..requests.len()).filter(|edge| routes[*edge].is_empty()).collect();
    for (edge, points) in diagram.edges.iter_mut().zip(routes) {
        edge.set_route(points);
    }
    reroute(diagram, &requests, pending, Effort::FULL);
}

/// Routes these edges among the others, which have their routes.
pub fn route_some(diagram: &mut Diagram, pending: Vec<usize>) {
    if !pending.is_empty() {
        reroute(diagram, &request::of_all(diagram), pending, Effort::FULL);
    }
}

#[derive(Clone, Copy)]
struct Effort {
    /// How far from the ends of a wire obstacles are heeded.
    sight: Point,
    /// The searches get their budgets divided by this.
    budget_divisor: usize,
}

impl Effort {
    /// A lane may lie above or below everything.
    const FULL: Effort = Effort { sight: Point::new(REACH, i32::MAX / 4), budget_divisor: 1 };
}

fn reroute(diagram: &mut Diagram, requests: &[RouteRequest], mut pending: Vec<usize>, effort: Effort) {
    // Of the wires that fan out or in, the outermost goes first and takes the innermost track.
    pending.sort_by_key(|edge| {
        let RouteRequest { start, end, fans_in, .. } = requests[*edge];
        ((end.x - start.x).abs() / 200, if (end.y > start.y) != fans_in { -start.y } else { start.y })
    });
    let reach = |edge: &usize| {
        let bends = diagram.edges[*edge].bends.iter().map(|bend| Rect::at(*bend, 0, 0));
        let Rect { left, top, right, bottom } = bends.fold(requests[*edge].span(), Rect::union);
        Rect::spanning(Point::new(left, top) - effort.sight, Point::new(right, bottom) + effort.sight)
    };
    let Some(area) = pending.iter().map(reach).reduce(Rect::union) else { return };
    for edge in &pending {
        diagram.edges[*edge].points.clear();
    }
    // After a small change to a large diagram, most of it is out of reach and need not be in the grid.
    let near = diagram.nodes.iter().enumerate().filter(|(_, node)| node.rect.overlaps(area) && !node.is_frame());
    let routed = diagram.edges.iter().filter(|edge| !edge.points.is_empty());
    let labels = routed.filter_map(|edge| Some(Obstacle::of_label(edge.label.as_ref()?.rect)));
    let mut grid = ObstacleGrid::new(&near.flat_map(obstacles).chain(labels).collect::<Vec<_>>());
    for (edge, request) in diagram.edges.iter().zip(requests).filter(|(edge, _)| edge.extent.overlaps(area)) {
        grid.add_wire(&edge.points, request.bundle);
    }
    Router { requests, edges: &mut diagram.edges, grid }.route(&pending, effort.budget_divisor);
}

fn obstacles((index, node): (usize, &Node)) -> impl Iterator<Item = Obstacle> {
    let labels = node.missing_target_labels().map(|(rect, _)| Obstacle::of_label(rect));
    labels.chain([Obstacle { node: Some(index), body: node.rect, margin: node.bounds().grown(MARGIN) }])
}

struct Router<'a> {
    requests: &'a [RouteRequest],
    edges: &'a mut [Edge],
    grid: ObstacleGrid,
}

impl Router<'_> {
    fn route(&mut self, pending: &[usize], budget_divisor: usize) {
        let mut bundles: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        // The stubs are taken first, so that no other wire can block a pin or an arrowhead.
        for &edge in pending {
            let RouteRequest { start, end, first_turn, last_turn, bundle, turns_back, open_target, .. } =
                self.requests[edge];
            self.grid.reserve(start, Point::new(first_turn, start.y), bundle);
            if !turns_back || open_target.is_none() {
                self.grid.reserve(Point::new(last_turn, end.y), end, bundle);
            }
        }
        // Wires with bend points go where the user wants them, and the others make way.
        let mut pending = pending.to_vec();
        pending.retain(|&edge| {
            let points = bend_points::route(&self.requests[edge], &self.edges[edge].bends, &self.grid);
            points.map(|points| self.add_route(edge, points)).is_none()
        });
        for &edge in &pending {
            bundles.entry(self.requests[edge].bundle).or_default().push(edge);
        }
        let mut groups = FanGroups::new(pending.iter().map(|edge| &self.requests[*edge]));
        pending.retain(|&edge| {
            let request = &self.requests[edge];
            let followed = groups.follow(request, self.edges, &self.grid);
            let is_free = followed.is_none();
            let points = followed.unwrap_or_else(|| shapes::best_route(request, &self.grid));
            let is_clear = || !is_free || request.conflicts(&points, &self.grid, ALONG_WIRE) < ALONG_WIRE;
            groups.set_leader(edge, request, is_clear);
            self.add_route(edge, points);
            is_free
        });
        let mut to_revise = pending.clone();
        for _ in 0..REVISIONS {
            to_revise.retain(|edge| self.revise(*edge, &bundles));
        }
        for &edge in &pending {
            self.straighten(edge);
        }
        let mut faulty = pending;
        for (fault, limits, budget) in SEARCHES {
            let mut budget = budget / budget_divisor;
            faulty.retain(|edge| self.search(*edge, fault, limits, &mut budget) >= BESIDE_NODE);
        }
    }

    /// Lets a wire choose again, and returns whether it had reason to.
    fn revise(&mut self, edge: usize, bundles: &FxHashMap<usize, Vec<usize>>) -> bool {
        let (request, points) = (&self.requests[edge], self.remove_route(edge));
        let conflicts = request.conflicts(&points, &self.grid, Cost::MAX);
        let is_promising = (UNTIDY..THROUGH_NODE).contains(&conflicts)
            && (conflicts >= BESIDE_NODE || conflicts <= MAX_CROSSINGS_REVISED * ACROSS_WIRE);
        let points = if is_promising { shapes::best_route(request, &self.grid) } else { points };
        let is_small = |bundle: &usize| bundles.get(bundle).is_some_and(|edges| edges.len() <= MAX_DISPLACED);
        let may_displace = is_promising && is_small(&request.bundle);
        let crossed = if may_displace { self.grid.crossed_by(&points, request.bundle) } else { Vec::new() };
        self.add_route(edge, points);
        if !crossed.is_empty() && crossed.len() <= MAX_DISPLACED && crossed.iter().all(is_small) {
            let others = crossed.iter().flat_map(|bundle| &bundles[bundle]).copied();
            self.try_in_order(&[edge].into_iter().chain(others).collect::<Vec<_>>());
        }
        is_promising
    }

    /// Takes out a detour round a wire that has since been moved.
    fn straighten(&mut self, edge: usize) {
        let request = &self.requests[edge];
        if !request.turns_back && self.edges[edge].points.len() > 4 {
            let points = self.remove_route(edge);
            let conflicts = request.conflicts(&points, &self.grid, Cost::MAX);
            let direct =
                if conflicts < BESIDE_NODE { shapes::direct_route(request, &self.grid, conflicts) } else { None };
            self.add_route(edge, direct.unwrap_or(points));
        }
    }

    /// Routes these wires again in this order, and keeps the result if it is cheaper.
    fn try_in_order(&mut self, edges: &[usize]) {
        let (mut saving, mut before) = (0, Vec::new());
        for &edge in edges {
            let points = self.remove_route(edge);
            saving += self.requests[edge].cost(&points, &self.grid);
            before.push(points);
        }
        for &edge in edges {
            let points = shapes::best_route(&self.requests[edge], &self.grid);
            saving -= self.requests[edge].cost(&points, &self.grid);
            self.add_route(edge, points);
        }
        if saving <= 0 {
            for (&edge, points) in edges.iter().zip(before) {
                self.remove_route(edge);
                self.add_route(edge, points);
            }
        }
    }

    /// Looks for a better route if the wire has this fault, and returns the conflicts that it is left with.
    fn search(&mut self, edge: usize, fault: Cost, limits: Limits, budget: &mut usize) -> Cost {
        let (request, mut points) = (&self.requests[edge], self.remove_route(edge));
        let mut conflicts = request.conflicts(&points, &self.grid, Cost::MAX);
        if conflicts >= fault
            && let Some(found) = search::find(request, &self.grid, limits, budget)
        {
            let its_conflicts = request.conflicts(&found, &self.grid, conflicts);
            if its_conflicts / BESIDE_NODE < conflicts / BESIDE_NODE {
                (conflicts, points) = (its_conflicts, found);
            }
        }
        self.add_route(edge, points);
        conflicts
    }

    fn add_route(&mut self, edge: usize, points: Vec<Point>) {
        self.grid.add_wire(&points, self.requests[edge].bundle);
        self.edges[edge].set_route(points);
    }

    fn remove_route(&mut self, edge: usize) -> Vec<Point> {
        self.grid.remove_wire(&self.edges[edge].points, self.requests[edge].bundle);
        std::mem::take(&mut self.edges[edge].points)
    }
}

/// In order, and without duplicates.
fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

/// Without the points at which the route does not turn.
pub fn simplified(points: Vec<Point>) -> Vec<Point> {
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
