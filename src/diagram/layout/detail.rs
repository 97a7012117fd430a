//! Places for the nodes of the Detail view. It runs left to right, since its pins stand at the right end of their rows.

use rustc_hash::FxHashMap;

use super::fit::{self, Column, Flow};
use super::heights::Skeleton;
use super::{Vertex, columns, find_back_edges, forward_wires, lanes, link, order, places, reach};
use crate::base::geometry::Point;
use crate::diagram::route::landing;
use crate::diagram::{Diagram, Node, Shape, TRACK};

/// Besides a track for each wire that turns in it, and at least one.
const COLUMN_GAP: i32 = 44;
/// With more wires from band to band than this, a wrap is a tangle, and slow to route.
const MAX_WRAPPED_WIRES: usize = 120;

/// For each link between vertices, how far below its source's inlet it leaves.
type Exits = FxHashMap<(usize, usize), i32>;

/// It wraps as `diagram.flow` says, if that still fits.
pub fn lay_out(diagram: &mut Diagram) {
    find_back_edges(diagram);
    let notes = diagram.nodes.split_off(diagram.flow_nodes().len());
    // Only the start belongs at the very left.
    let (columns, column_of) = arrange(diagram, 1);
    diagram.flow = fit::best_flow(&[(false, &columns)], Some(diagram.flow).filter(|flow| flow.wrap.is_some()));
    let mut bands = fit::bands(diagram.flow, &columns);
    let band_of = |node: usize| fit::band_of(&bands, column_of[node]).columns.start;
    if diagram.edges.iter().filter(|edge| band_of(edge.from) != band_of(edge.to)).count() > MAX_WRAPPED_WIRES {
        diagram.flow = Flow::default();
        bands = fit::bands(diagram.flow, &columns);
    }
    let start_shift = Point::new(0, bands.first().map_or(0, |band| band.shift.y));
    for (node, column) in diagram.nodes.iter_mut().zip(column_of) {
        node.move_to(node.rect.corner() + fit::band_of(&bands, column).shift - start_shift);
    }
    diagram.nodes.extend(notes);
}

/// Places the nodes of a diagram whose back edges are marked, in one band. Only the first `leftmost` may stand in the
/// first column. Returns the columns, and that of each node.
pub(super) fn arrange(diagram: &mut Diagram, leftmost: usize) -> (Vec<Column>, Vec<usize>) {
    let wires = diagram.edges.iter().filter(|edge| !edge.is_back).map(|edge| (edge.from, edge.to));
    let (forward, finished) = forward_wires(diagram.nodes.len(), wires);
    let column_of = columns(&forward, &finished, leftmost);
    let (mut vertices, exits) = vertices(diagram, &column_of);
    let layers = order::layers(&vertices, diagram.nodes.len(), &[]);
    lanes::make_room(diagram, &mut vertices, &places(&layers));
    let heights = skeleton(&vertices, &layers).heights(&vertices, &layers, |from, to, height| {
        let wire = height + exits[&(from, to)];
        diagram.nodes.get(to).map_or(wire, |node| level_with(node, wire))
    });
    for (node, height) in diagram.nodes.iter_mut().zip(&heights) {
        node.move_to(Point::new(0, height - node.inlet()));
    }

    let (turns, send_backs) = (turns(diagram, &column_of, layers.len()), send_backs(diagram, &column_of, layers.len()));
    let (mut columns, mut start) = (Vec::new(), 0);
    for (column, layer) in layers.iter().enumerate() {
        let nodes = || layer.iter().copied().filter(|vertex| vertices[*vertex].is_node);
        let width = nodes().map(|index| diagram.nodes[index].bounds().width()).max().unwrap_or(0);
        let mut end = start + width;
        for index in nodes() {
            let node = &mut diagram.nodes[index];
            let inset = if node.is_bar() { (width - node.rect.width()) / 2 } else { node.overhang };
            node.move_to(Point::new(start + inset, node.rect.top));
            end = end.max(node.outer_bounds().right);
        }
        let (low, high) = reach(&vertices, &layers[column..=column], &heights);
        let arriving: usize = layer.iter().map(|vertex| vertices[*vertex].previous.len()).sum();
        columns.push(Column { start, end, low, high, wires: arriving as i32 + send_backs[column] });
        start = end + COLUMN_GAP + TRACK * turns[column + 1].max(1);
    }
    (columns, column_of)
}

/// The height of a node's inlet, nearest to 0, at which a straight wire at `wire` meets its name or one of its rows.
fn level_with(node: &Node, wire: i32) -> i32 {
    let rows = (0..node.rows.len()).map(|row| node.row_rect(row).center().y - node.rect.top - node.inlet());
    [0].into_iter().chain(rows).map(|below| wire - below).min_by_key(|height| height.abs()).unwrap_or(wire)
}

/// For each column, how many wires turn in the gap before it. The nodes have their heights.
fn turns(diagram: &Diagram, column_of: &[usize], count: usize) -> Vec<i32> {
    let (mut turns, mut is_entered) = (vec![0; count + 1], vec![false; diagram.nodes.len()]);
    for edge in &diagram.edges {
        let (from, to) = (column_of[edge.from], column_of[edge.to]);
        let (source, target) = (&diagram.nodes[edge.from], &diagram.nodes[edge.to]);
        if to == from + 1 {
            turns[to] += i32::from(!landing(target).contains(&source.pin_point(&source.pins[edge.pin]).y));
        } else {
            let shares_track = std::mem::replace(&mut is_entered[edge.to], true) && target.shape != Shape::Join;
            turns[from + 1] += 1;
            turns[to] += i32::from(!shares_track);
        }
    }
    turns
}

/// For each column, how many lanes of send-backs pass the gap before it.
fn send_backs(diagram: &Diagram, column_of: &[usize], count: usize) -> Vec<i32> {
    let mut farthest = column_of.to_vec();
    for edge in diagram.edges.iter().filter(|edge| edge.is_back) {
        farthest[edge.to] = farthest[edge.to].max(column_of[edge.from]);
    }
    let mut lanes = vec![0; count + 1];
    for (target, source) in column_of.iter().zip(farthest) {
        lanes[target + 1] += 1;
        lanes[source + 1] -= 1;
    }
    for column in 1..count {
        lanes[column] += lanes[column - 1];
    }
    lanes
}

/// Long wires to one target share their passing points, as they will share a lane.
fn vertices(diagram: &Diagram, column_of: &[usize]) -> (Vec<Vertex>, Exits) {
    let of_node = |(node, column): (&Node, &usize)| {
        let (bounds, line) = (node.bounds(), node.rect.top + node.inlet());
        let (above, below, is_split) = (line - bounds.top, bounds.bottom - line, node.shape == Shape::Split);
        Vertex { column: *column, above, below, is_node: true, is_split, ..Vertex::default() }
    };
    let mut vertices: Vec<Vertex> = diagram.nodes.iter().zip(column_of).map(of_node).collect();
    let (mut passing, mut exits) = (FxHashMap::default(), Exits::default());
    for edge in diagram.edges.iter().filter(|edge| !edge.is_back) {
        let source = &diagram.nodes[edge.from];
        let (mut from, mut port) = (edge.from, edge.pin as f32 / source.pins.len() as f32);
        let mut exit = source.pins[edge.pin].offset - source.inlet();
        loop {
            let (column, fresh) = (vertices[from].column + 1, vertices.len());
            let to =
                if column == column_of[edge.to] { edge.to } else { *passing.entry((edge.to, column)).or_insert(fresh) };
            if to == fresh {
                vertices.push(Vertex { column, ..Vertex::default() });
            }
            link(&mut vertices, from, to, port);
            exits.entry((from, to)).or_insert(exit);
            if to != fresh {
                break;
            }
            (from, port, exit) = (to, 0.0, 0);
        }
    }
    (vertices, exits)
}

fn skeleton(vertices: &[Vertex], layers: &[Vec<usize>]) -> Skeleton {
    let (mut skeleton, places) = (Skeleton::new(vertices, layers), places(layers));
    let main_way = |vertex: &Vertex| {
        let mut ways: Vec<usize> = vertex.next.iter().copied().filter(|to| vertices[*to].is_node).collect();
        ways.dedup();
        skeleton.main_way(vertex, ways)
    };
    let main_ways: Vec<Option<usize>> = vertices.iter().map(main_way).collect();
    let mut short = vec![Vec::new(); layers.len()];
    for (to, vertex) in vertices.iter().enumerate().filter(|(_, vertex)| vertex.is_node) {
        short[vertex.column].extend(vertex.sources().filter(|from| vertices[*from].is_node).map(|from| (from, to)));
    }
    // A long wire gives way to those between neighbours, or it would push their nodes to its other side.
    let cuts_across = |from: usize, to: usize| {
        short[vertices[to].column].iter().any(|(a, b)| (places[*a] < places[from]) != (places[*b] < places[to]))
    };
    skeleton.line_up(vertices, layers, |Skeleton { dominators, heads, .. }, from, to| match dominators[to] {
        // The start keeps its line clear, even of a source that stands before its target.
        _ if from == 0 && vertices[from].next == [to] => true,
        _ if !vertices[to].is_node => !vertices[from].is_node && !cuts_across(from, to),
        Some(before) if before != from => heads[before] == heads[from],
        _ => main_ways[from] == Some(to) && vertices[heads[from]].is_node,
    });
    skeleton
}
