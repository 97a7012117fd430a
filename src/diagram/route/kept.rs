//! The routes of an earlier picture that still hold.

use rustc_hash::{FxHashMap, FxHashSet};

use super::job::Job;
use crate::base::geometry::{Point, Rect};
use crate::diagram::{Diagram, Edge};

/// Takes in the lanes that lead round a node.
pub const NEAR: i32 = 26;

/// For each edge its old route, or an empty one if an end has moved, or a node near it has come or gone.
pub fn routes(diagram: &Diagram, jobs: &[Job], earlier: &Diagram) -> Vec<Vec<Point>> {
    let disturbed: Vec<Rect> = places_only_in(diagram, earlier).chain(places_only_in(earlier, diagram)).collect();
    let by_pin: FxHashMap<Point, &Edge> =
        earlier.edges.iter().filter_map(|edge| Some((*edge.points.first()?, edge))).collect();
    let route = |(edge, job): (&Edge, &Job)| {
        let old = by_pin.get(&job.start)?;
        let (target, end) = (diagram.nodes[edge.to].rect, *old.points.last()?);
        let arrives = earlier.nodes[old.to].rect == target && (end == job.end || end.x > target.left);
        let holds = arrives && old.is_back == edge.is_back && old.bends == edge.bends;
        (holds && !disturbed.iter().any(|rect| old.passes(*rect))).then(|| old.points.clone())
    };
    diagram.edges.iter().zip(jobs).map(|pair| route(pair).unwrap_or_default()).collect()
}

/// The surroundings of the nodes of `diagram` that `other` does not have in the same place.
fn places_only_in(diagram: &Diagram, other: &Diagram) -> impl Iterator<Item = Rect> {
    let corners = |rect: Rect| (rect.corner(), Point::new(rect.right, rect.bottom));
    let shared: FxHashSet<(Point, Point)> = other.nodes.iter().map(|node| corners(node.rect)).collect();
    let own = diagram.nodes.iter().filter(move |node| !shared.contains(&corners(node.rect)));
    own.map(|node| node.bounds_with_remarks().grown(NEAR))
}
