//! Places beside the flow for the nodes that no wire ties to it, such as notes and what can happen at any step.

use super::{move_with_members, size, turned};
use crate::base::geometry::{Point, Rect};
use crate::diagram::Diagram;

const FROM_FLOW: i32 = 64;
const BETWEEN: i32 = 24;
/// A stack may be this long, even beside a shorter flow.
const MIN_STACK_LENGTH: i32 = 600;

/// Stacks them from the beginning of the flow, each stack as near to it as it can be. `placed` is in order.
pub fn place(diagram: &mut Diagram, placed: &[usize]) {
    let is_aside = |node: &usize| diagram.nodes[*node].frame.is_none() && placed.binary_search(node).is_err();
    let aside: Vec<usize> = (0..diagram.nodes.len()).filter(is_aside).collect();
    if aside.is_empty() {
        return;
    }
    let is_downward = diagram.flow.is_downward;
    let wires = diagram.edges.iter().filter(|edge| !edge.points.is_empty());
    let wires = wires.flat_map(|edge| edge.segments().chain(edge.label.as_ref().map(|label| label.rect)));
    let taken: Vec<Rect> = (placed.iter().map(|node| diagram.nodes[*node].bounds()).chain(wires))
        .map(|rect| Rect::spanning(turned(rect.corner(), is_downward), turned(rect.corner() + size(rect), is_downward)))
        .collect();
    let first_card = placed.get(1).map_or(0, |node| turned(diagram.nodes[*node].rect.corner(), is_downward).x);
    let start = first_card.min(FROM_FLOW);
    let limit = taken.iter().map(|rect| rect.right).fold(start + MIN_STACK_LENGTH, i32::max);

    let sizes: Vec<Point> = aside.iter().map(|node| turned(size(diagram.nodes[*node].bounds()), is_downward)).collect();
    let (mut first, mut edge) = (0, 0);
    while first < aside.len() {
        let (mut starts, mut end) = (Vec::new(), start);
        while let Some(size) = sizes.get(first + starts.len()).filter(|size| end == start || end + size.x <= limit) {
            starts.push(end);
            end += size.x + BETWEEN;
        }
        let beside = taken.iter().filter(|rect| rect.left < end).map(|rect| rect.bottom + FROM_FLOW);
        let height = beside.fold(edge, i32::max);
        for along in starts {
            move_with_members(diagram, aside[first], turned(Point::new(along, height), is_downward));
            edge = edge.max(height + sizes[first].y + BETWEEN);
            first += 1;
        }
    }
}
