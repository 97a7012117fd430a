//! Orthogonal routes around nodes, wherever those have been put.
//!
//! Each wire takes the cheapest plain shape given those before it, short ones first. Those that cross then choose again,
//! alone and together with what they cross. A wire that no plain shape can take clear of nodes and wires is searched for.

mod bent;
mod crowd;
mod field;
mod job;
mod kept;
mod preview;
mod search;
mod shapes;

use rustc_hash::FxHashMap;

use self::crowd::Crowds;
use self::field::{ACROSS_WIRE, ALONG_WIRE, BESIDE_NODE, Cost, Field, MARGIN, Obstacle, THROUGH_NODE, UNTIDY};
use self::job::Job;
pub use self::preview::{follow_moves, reroute_hastily};
use self::search::Effort;
use super::TRACK;
use super::{Diagram, Edge, Node};
use crate::base::geometry::{Point, Rect};

/// The straight stretch at a pin, and before an arrowhead.
const STUB: i32 = 16;
/// No route goes further than this to the left or right of its ends.
const REACH: i32 = 4096;
/// Up to this many edges, routing them all anew is too quick to be worth avoiding.
const ALWAYS_AFRESH: usize = 200;
const REVISIONS: usize = 2;
/// A wire with more crossings than this is in a thicket that no revision will clear.
const MAX_CROSSINGS_REVISED: Cost = 8;
/// The most wires that make way for one.
const MAX_DISPLACED: usize = 4;

/// Each is tried on a route that has at least this fault. All its tries in one routing share an allowance of steps,
/// so that a heap of nodes cannot hang the program.
const SEARCHES: [(Cost, Effort, usize); 3] = [
    (THROUGH_NODE, Effort { reach: REACH, steps: 30_000, may_share: true }, 3_000_000),
    (ALONG_WIRE, Effort { reach: 600, steps: 20_000, may_share: false }, 400_000),
    (BESIDE_NODE, Effort { reach: 300, steps: 2_000, may_share: false }, 50_000),
];

pub fn route_all(diagram: &mut Diagram, earlier: Option<&Diagram>) {
    let jobs = job::jobs(diagram);
    let routes = match earlier {
        Some(earlier) if !is_quick(earlier) => kept::routes(diagram, &jobs, earlier),
        _ => vec![Vec::new(); jobs.len()],
    };
    let pending = (0..jobs.len()).filter(|edge| routes[*edge].is_empty()).collect();
    diagram.edges.iter_mut().zip(routes).for_each(|(edge, points)| edge.set_route(points));
    reroute(diagram, &jobs, pending, 1);
}

/// Routes the `pending` edges among the others. The searches get their allowances divided by `haste`.
fn reroute(diagram: &mut Diagram, jobs: &[Job], mut pending: Vec<usize>, haste: usize) {
    // Of the wires that fan out or in, the outermost goes first and takes the innermost track.
    pending.sort_by_key(|edge| {
        let Job { start, end, fans_in, .. } = jobs[*edge];
        ((end.x - start.x).abs() / 200, if (end.y > start.y) != fans_in { -start.y } else { start.y })
    });
    let reach = |edge: &usize| {
        let bends = diagram.edges[*edge].bends.iter().map(|bend| Rect::at(*bend, 0, 0));
        bends.fold(jobs[*edge].span(), Rect::union).grown(REACH)
    };
    let Some(area) = pending.iter().map(reach).reduce(Rect::union) else { return };
    pending.iter().for_each(|edge| diagram.edges[*edge].points.clear());
    // After a small change to a large diagram, most of it is out of reach and need not be filed.
    let matters = |rect: Rect| rect.left <= area.right && area.left <= rect.right;
    let near = diagram.nodes.iter().enumerate().filter(|(_, node)| matters(node.rect));
    let mut field = Field::among(&near.flat_map(obstacles).collect::<Vec<_>>());
    for (edge, job) in diagram.edges.iter().zip(jobs).filter(|(edge, _)| matters(edge.extent)) {
        field.add_wire(&edge.points, job.bundle);
    }
    Router { jobs, edges: &mut diagram.edges, field }.route(&pending, haste);
}

/// Whether all of it can be routed anew on every frame of a drag.
fn is_quick(diagram: &Diagram) -> bool {
    diagram.edges.len() <= ALWAYS_AFRESH && !is_a_maze(diagram)
}

/// Whether many of its routes had to be searched for, which is too slow to repeat on every frame of a drag.
fn is_a_maze(diagram: &Diagram) -> bool {
    const LONGEST_PLAIN_SHAPE: usize = 6;
    const MANY: usize = 8;
    diagram.edges.iter().filter(|edge| edge.points.len() > LONGEST_PLAIN_SHAPE).count() >= MANY
}

fn obstacles((index, node): (usize, &Node)) -> impl Iterator<Item = Obstacle> {
    let remarks = node.remarks().map(|(rect, _)| Obstacle { node: None, body: rect, margin: rect.grown(3) });
    remarks.chain([Obstacle { node: Some(index), body: node.rect, margin: node.bounds().grown(MARGIN) }])
}

struct Router<'a> {
    jobs: &'a [Job],
    edges: &'a mut [Edge],
    field: Field,
}

impl Router<'_> {
    fn route(&mut self, pending: &[usize], haste: usize) {
        let mut bundles: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        // The stubs are taken first, so that no other wire can block a pin or an arrowhead.
        for &edge in pending {
            let Job { start, end, first_turn, last_turn, bundle, turns_back, doors, .. } = self.jobs[edge];
            self.field.reserve(start, Point::new(first_turn, start.y), bundle);
            if !turns_back || doors.is_none() {
                self.field.reserve(Point::new(last_turn, end.y), end, bundle);
            }
        }
        // Wires with bend points go where the user wants them, and the others make way.
        let mut pending = pending.to_vec();
        pending.retain(|&edge| {
            let points = bent::route(&self.jobs[edge], &self.edges[edge].bends, &self.field);
            points.map(|points| self.lay(edge, points)).is_none()
        });
        pending.iter().for_each(|edge| bundles.entry(self.jobs[*edge].bundle).or_default().push(*edge));
        let mut crowds = Crowds::among(pending.iter().map(|edge| &self.jobs[*edge]));
        pending.retain(|&edge| {
            let job = &self.jobs[edge];
            let followed = crowds.follow(job, self.edges, &self.field);
            let is_free = followed.is_none();
            let points = followed.unwrap_or_else(|| shapes::best_route(job, &self.field));
            crowds.lead(edge, job, || !is_free || job.conflicts(&points, &self.field, ALONG_WIRE) < ALONG_WIRE);
            self.lay(edge, points);
            is_free
        });
        let mut unsettled = pending.clone();
        for _ in 0..REVISIONS {
            unsettled.retain(|edge| self.revise(*edge, &bundles));
        }
        let mut faulty = pending;
        for (fault, effort, allowance) in SEARCHES {
            let mut allowance = allowance / haste;
            faulty.retain(|edge| self.search(*edge, fault, effort, &mut allowance) >= BESIDE_NODE);
        }
    }

    /// Lets a wire choose again, and says whether it had reason to.
    fn revise(&mut self, edge: usize, bundles: &FxHashMap<usize, Vec<usize>>) -> bool {
        let (job, points) = (&self.jobs[edge], self.lift(edge));
        let conflicts = job.conflicts(&points, &self.field, Cost::MAX);
        let is_promising = (UNTIDY..THROUGH_NODE).contains(&conflicts)
            && (conflicts >= BESIDE_NODE || conflicts <= MAX_CROSSINGS_REVISED * ACROSS_WIRE);
        let points = if is_promising { shapes::best_route(job, &self.field) } else { points };
        let is_small = |bundle: &usize| bundles.get(bundle).is_some_and(|edges| edges.len() <= MAX_DISPLACED);
        let crossed =
            if is_promising && is_small(&job.bundle) { self.field.crossed_by(&points, job.bundle) } else { Vec::new() };
        self.lay(edge, points);
        if !crossed.is_empty() && crossed.len() <= MAX_DISPLACED && crossed.iter().all(is_small) {
            let others = crossed.iter().flat_map(|bundle| &bundles[bundle]).copied();
            self.try_in_order(&[edge].into_iter().chain(others).collect::<Vec<_>>());
        }
        is_promising
    }

    /// Takes up these wires and lays them in this order, if that comes cheaper.
    fn try_in_order(&mut self, edges: &[usize]) {
        let (mut saving, mut before) = (0, Vec::new());
        for &edge in edges {
            let points = self.lift(edge);
            saving += self.jobs[edge].cost(&points, &self.field);
            before.push(points);
        }
        for &edge in edges {
            let points = shapes::best_route(&self.jobs[edge], &self.field);
            saving -= self.jobs[edge].cost(&points, &self.field);
            self.lay(edge, points);
        }
        if saving <= 0 {
            for (&edge, points) in edges.iter().zip(before) {
                self.lift(edge);
                self.lay(edge, points);
            }
        }
    }

    /// Looks for a better route if the wire has this fault, and gives the conflicts that it is left with.
    fn search(&mut self, edge: usize, fault: Cost, effort: Effort, allowance: &mut usize) -> Cost {
        let (job, mut points) = (&self.jobs[edge], self.lift(edge));
        let mut conflicts = job.conflicts(&points, &self.field, Cost::MAX);
        if conflicts >= fault
            && let Some(found) = search::find(job, &self.field, effort, allowance)
        {
            let its_conflicts = job.conflicts(&found, &self.field, conflicts);
            if its_conflicts / BESIDE_NODE < conflicts / BESIDE_NODE {
                (conflicts, points) = (its_conflicts, found);
            }
        }
        self.lay(edge, points);
        conflicts
    }

    fn lay(&mut self, edge: usize, points: Vec<Point>) {
        self.field.add_wire(&points, self.jobs[edge].bundle);
        self.edges[edge].set_route(points);
    }

    fn lift(&mut self, edge: usize) -> Vec<Point> {
        self.field.remove_wire(&self.edges[edge].points, self.jobs[edge].bundle);
        std::mem::take(&mut self.edges[edge].points)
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
