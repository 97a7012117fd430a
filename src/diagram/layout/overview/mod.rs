//! Places and routes for the Overview. No user moves its nodes, so the wires follow from the layout and need no search.
//!
//! Layers of nodes alternate with layers of labels. Between any two lies a *channel*, in which wires change their height.

mod aside;
mod channel;
mod graph;
mod plan;
mod send_backs;
#[cfg(test)]
mod tests;
mod wires;

use self::graph::Graph;
use self::plan::Plan;
use super::fit::{self, Flow};
use crate::base::geometry::{Point, Rect};
use crate::diagram::{Diagram, route};

pub fn lay_out(diagram: &mut Diagram, earlier: Option<Flow>) {
    if diagram.nodes.is_empty() {
        return;
    }
    let mut graph = Graph::new(diagram);
    let skeleton = graph.skeleton(diagram);
    let [downward, rightward] = [true, false].map(|is_downward| {
        diagram.turn_frames(is_downward);
        Plan::new(&mut graph, &skeleton, diagram, is_downward)
    });
    diagram.flow = fit::best_flow(&[(true, &downward.columns), (false, &rightward.columns)], earlier);
    diagram.turn_frames(diagram.flow.is_downward);
    let plan = if diagram.flow.is_downward { downward } else { rightward };
    let drawing = wires::Drawing::new(&graph, &plan, diagram.flow);
    for (vertex, node) in graph.nodes.iter().enumerate() {
        move_with_members(diagram, *node, drawing.corner(vertex));
    }
    drawing.route(diagram);
    aside::place(diagram, &graph.nodes);
    route_the_rest(diagram);
    diagram.put_buttons_on_labels();
}

/// Swaps the axes of a top-down diagram, which takes a point from the layout to the picture, or back.
fn turned(point: Point, is_downward: bool) -> Point {
    if is_downward { Point::new(point.y, point.x) } else { point }
}

fn size(rect: Rect) -> Point {
    Point::new(rect.width(), rect.height())
}

/// `corner` is that of the node's bounds.
fn move_with_members(diagram: &mut Diagram, node: usize, corner: Point) {
    let (shift, members) = (corner - diagram.nodes[node].bounds().corner(), diagram.members(node));
    for node in &mut diagram.nodes[node..members.end] {
        node.move_to(node.rect.corner() + shift);
    }
}

/// The wires inside a frame, and those that show on demand and have no lane.
fn route_the_rest(diagram: &mut Diagram) {
    let rest: Vec<usize> = (0..diagram.edges.len()).filter(|edge| diagram.edges[*edge].points.is_empty()).collect();
    let mut indirect = Vec::new();
    for &index in &rest {
        let edge = &mut diagram.edges[index];
        let (from, to) = (&diagram.nodes[edge.from], &diagram.nodes[edge.to]);
        let are_neighbours = from.frame.is_some() && from.frame == to.frame && edge.to == edge.from + 1;
        match straight_between(from.rect, to.rect).filter(|_| are_neighbours) {
            Some(points) => edge.set_route(points.into()),
            None => indirect.push(index),
        }
    }
    route::route_some(diagram, indirect);
    for index in rest {
        let edge = &mut diagram.edges[index];
        let middle = edge.middle();
        if let Some(label) = &mut edge.label {
            label.centre_on(middle);
        }
    }
}

/// If `to` stands to the right of `from`, or under it.
fn straight_between(from: Rect, to: Rect) -> Option<[Point; 2]> {
    let (left, right) = (from.left.max(to.left), from.right.min(to.right));
    let (top, bottom) = (from.top.max(to.top), from.bottom.min(to.bottom));
    if top < bottom && from.right <= to.left {
        Some([from.right, to.left].map(|x| Point::new(x, top.midpoint(bottom))))
    } else {
        (left < right && from.bottom <= to.top)
            .then(|| [from.bottom, to.top].map(|y| Point::new(left.midpoint(right), y)))
    }
}
