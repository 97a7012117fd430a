//! The routes of an earlier diagram that still hold.

use rustc_hash::{FxHashMap, FxHashSet};

use super::request::RouteRequest;
use crate::base::geometry::{Point, Rect};
use crate::diagram::{Diagram, Edge};

/// Far enough from a node to include the lanes that lead round it.
pub const NEAR: i32 = 26;

/// For each edge its old route, or an empty one if an end has moved, or a node near it has come or gone.
pub fn routes(diagram: &Diagram, requests: &[RouteRequest], earlier: &Diagram) -> Vec<Vec<Point>> {
    let changed_areas: Vec<Rect> = areas_only_in(diagram, earlier).chain(areas_only_in(earlier, diagram)).collect();
    let by_pin: FxHashMap<Point, &Edge> =
        earlier.edges.iter().filter_map(|edge| Some((*edge.points.first()?, edge))).collect();
    let route = |(edge, request): (&Edge, &RouteRequest)| {
        let old = by_pin.get(&request.start)?;
        let (target, end) = (diagram.nodes[edge.to].rect, *old.points.last()?);
        let arrives = earlier.nodes[old.to].rect == target && (end == request.end || end.x > target.left);
        let holds = arrives && old.is_back == edge.is_back && old.bends == edge.bends;
        (holds && !changed_areas.iter().any(|rect| old.passes(*rect))).then(|| old.points.clone())
    };
    diagram.edges.iter().zip(requests).map(|pair| route(pair).unwrap_or_default()).collect()
}

/// The surroundings of the nodes of `diagram` that `other` does not have in the same place.
fn areas_only_in(diagram: &Diagram, other: &Diagram) -> impl Iterator<Item = Rect> {
    let corners = |rect: Rect| (rect.corner(), Point::new(rect.right, rect.bottom));
    let shared: FxHashSet<(Point, Point)> = other.nodes.iter().map(|node| corners(node.rect)).collect();
    let own = diagram.nodes.iter().filter(move |node| !shared.contains(&corners(node.rect)));
    own.map(|node| node.outer_bounds().grown(NEAR))
}
