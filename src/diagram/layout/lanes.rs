//! Room in the Detail view above and below the nodes that a send-back passes, for its lane.

use super::{Side, Vertex};
use crate::diagram::{Diagram, Edge};

const LANE: i32 = 12;
/// Further send-backs go round the outside.
const MAX_LANES: i32 = 4;

pub fn make_room(diagram: &Diagram, vertices: &mut [Vertex], places: &[usize]) {
    let mut first_forward_pin = vec![None; diagram.nodes.len()];
    for edge in diagram.edges.iter().filter(|edge| !edge.is_back) {
        first_forward_pin[edge.from].get_or_insert(edge.pin);
    }
    // A send-back takes the side on which it does not cross its node's other wires.
    let is_above = |edge: &Edge| first_forward_pin[edge.from].is_some_and(|first| edge.pin < first);
    let side = |edge: &Edge| if is_above(edge) { Side::Above } else { Side::Below };
    let back_edges = diagram.edges.iter().filter(|edge| edge.is_back);
    let mut loops: Vec<_> = back_edges.map(|edge| (edge.to, side(edge), edge.from)).collect();
    loops.sort_unstable();

    let (mut lanes, mut last_lane) = (vec![[0, 0]; vertices.len()], vec![None; vertices.len()]);
    for (target, side, source) in loops {
        let outermost_before = |vertex: &usize| side.outermost(vertices[*vertex].sources(), places);
        for vertex in std::iter::successors(Some(source), outermost_before) {
            // Send-backs to one target share a lane.
            if vertices[vertex].column < vertices[target].column
                || last_lane[vertex].replace((target, side)) == Some((target, side))
            {
                break;
            }
            lanes[vertex][side as usize] += 1;
        }
    }
    for (vertex, [above, below]) in vertices.iter_mut().zip(lanes) {
        vertex.above += LANE * above.min(MAX_LANES);
        vertex.below += LANE * below.min(MAX_LANES);
    }
}
