//! A plan as it is drawn: wrapped into bands and turned, with the route of each wire and the place of its label.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Wire};
use super::plan::{LABEL_GAP, Plan};
use super::send_backs::Port;
use super::turned;
use crate::base::geometry::{Point, Rect};
use crate::diagram::layout::Side;
use crate::diagram::layout::fit::{self, Band, Flow, GUTTER};
use crate::diagram::route::simplified;
use crate::diagram::{Diagram, Label, TRACK};

/// Between the wires that meet the side of a node, where there is room.
const PORT_PITCH: i32 = 22;
const PORT_INSET: i32 = 10;
/// Between a send-back that shows on demand, or its label, and what it passes.
const BERTH: i32 = 12;

pub struct Drawing<'a> {
    graph: &'a Graph,
    plan: &'a Plan,
    bands: Vec<Band>,
    /// By the last layer of a band, the heights of the wires that go round to the next.
    going_round: FxHashMap<usize, Vec<i32>>,
    /// For each vertex of a wire, the first from it on after which the wire turns or ends. It saves walking long lanes.
    next_turn: Vec<usize>,
}

impl<'a> Drawing<'a> {
    pub fn new(graph: &'a Graph, plan: &'a Plan, flow: Flow) -> Drawing<'a> {
        let bands = fit::bands(flow, &plan.columns);
        let cuts = bands.iter().skip(1).map(|band| 2 * band.columns.start - 1);
        let going_round = cuts.map(|layer| (layer, plan.heights_leaving(graph, layer))).collect();
        let mut drawing = Drawing { graph, plan, bands, going_round, next_turn: (0..graph.vertices.len()).collect() };
        let is_lane = |vertex: &&usize| graph.vertices[**vertex].anchor.is_some();
        let forward = graph.layers.iter().rev().flatten().filter(|it| !is_lane(it) && !graph.vertices[**it].is_node);
        for &vertex in forward.chain(graph.layers.iter().flatten().filter(is_lane)) {
            if let Some(next) = drawing.onward(vertex)
                && drawing.corners_between(vertex, next).is_empty()
            {
                drawing.next_turn[vertex] = drawing.next_turn[next];
            }
        }
        drawing
    }

    /// The top left corner of a node.
    pub fn corner(&self, node: usize) -> Point {
        let corner = self.front(node) - Point::new(0, self.plan.sizes[node].y / 2);
        turned(corner, self.plan.is_downward)
    }

    pub fn route(&self, diagram: &mut Diagram) {
        let mut stacked: FxHashMap<usize, i32> = FxHashMap::default();
        for &wire in &self.graph.wires {
            let edge = &mut diagram.edges[wire.edge];
            let points = if edge.is_back { self.send_back(wire, edge.is_on_demand) } else { self.forward(wire) };
            if let Some(label) = &mut edge.label {
                if wire.from == wire.to {
                    self.place_beside_loop(wire, label, stacked.entry(wire.first).or_default());
                } else {
                    label.centre_on(turned(self.label_middle(wire, points[1]), self.plan.is_downward));
                }
            }
            edge.set_route(simplified(points.into_iter().map(|point| turned(point, self.plan.is_downward)).collect()));
        }
    }

    fn forward(&self, Wire { from, to, first, .. }: Wire) -> Vec<Point> {
        let Drawing { graph, plan, .. } = self;
        let meeting =
            |node, other| self.front(node) + Point::new(0, plan.port(graph, node, other) - plan.heights[node]);
        let mut points = vec![meeting(from, first) + Point::new(plan.sizes[from].x, 0)];
        points.extend(self.corners_between(from, first));
        let last = self.follow(first, &mut points);
        points.extend(self.corners_between(last, to));
        if let Some(side) = plan.side_entries.get(&last) {
            let tip = self.port_point(to, *side, Port::Entry);
            points.extend([Point::new(tip.x, self.front(to).y + plan.heights[last] - plan.heights[to]), tip]);
        } else {
            points.push(meeting(to, last));
        }
        points
    }

    fn send_back(&self, Wire { from, to, first, .. }: Wire, is_on_demand: bool) -> Vec<Point> {
        let side = self.graph.lanes.side_of(first);
        let (out, back) = if from == to { (Port::LoopOut, Port::LoopIn) } else { (Port::Out(first), Port::In) };
        let (start, tip) = (self.port_point(from, side, out), self.port_point(to, side, back));
        if is_on_demand
            && from != to
            && let Some(height) = self.nearest_height(first, to, side)
        {
            return vec![start, Point::new(start.x, height), Point::new(tip.x, height), tip];
        }
        let mut points = vec![start, Point::new(start.x, self.front(first).y)];
        let last = self.follow(first, &mut points);
        points.extend([Point::new(tip.x, self.front(last).y), tip]);
        points
    }

    /// A send-back that shows on demand shows alone, so it need not keep to the lane that it shares with longer ones.
    /// This is the nearest height at which it passes all between its ends, if there is one.
    fn nearest_height(&self, first: usize, target: usize, side: Side) -> Option<i32> {
        let (Graph { vertices, lanes, .. }, Plan { heights, sizes, .. }) = (self.graph, self.plan);
        let band = self.band(vertices[first].column);
        if band.columns != self.band(vertices[target].column).columns {
            return None;
        }
        let (mut needed, mut room) = (i32::MIN, i32::MAX);
        for lane in std::iter::successors(Some(first), |lane| self.onward(*lane)) {
            let inner = lanes.outermost_shown(vertices[lane].anchor?, side);
            let own = if lane == first { (sizes[lane].y / 2).max(BERTH) } else { BERTH };
            needed = needed.max(side.sign() * heights[inner] + sizes[inner].y / 2 + own + BERTH);
            room = room.min(side.sign() * heights[lane]);
        }
        (needed <= room).then_some(side.sign() * needed + band.shift.y)
    }

    /// Adds the corners from `vertex` to the last vertex of its wire, and returns that one.
    fn follow(&self, mut vertex: usize, points: &mut Vec<Point>) -> usize {
        loop {
            vertex = self.next_turn[vertex];
            let Some(next) = self.onward(vertex) else { return vertex };
            points.extend(self.corners_between(vertex, next));
            vertex = next;
        }
    }

    /// The next vertex of a wire, unless that is its target.
    fn onward(&self, vertex: usize) -> Option<usize> {
        let vertex = &self.graph.vertices[vertex];
        let next = if vertex.anchor.is_some() { vertex.sources().next() } else { vertex.next.first().copied() };
        next.filter(|next| !self.graph.vertices[*next].is_node)
    }

    /// For vertices in neighbouring layers, in either order.
    fn corners_between(&self, from: usize, to: usize) -> Vec<Point> {
        let layer = self.graph.vertices[from].column;
        if self.graph.vertices[to].column < layer {
            return self.corners_between(to, from).into_iter().rev().collect();
        }
        let (before, after, mut corners) = (self.band(layer), self.band(layer + 1), Vec::new());
        if let Some(heights) = self.going_round.get(&layer) {
            // They nest: the wire nearest to the next band turns first here, and last there.
            let height = self.plan.heights[from];
            let inside = heights.partition_point(|other| *other > height) as i32;
            let (out, back) =
                (before.end + TRACK * (inside + 1), after.start - TRACK * (heights.len() as i32 - inside));
            let out = if inside == 0 { self.early_turn(from).unwrap_or(out) } else { out };
            let gutter = before.high + GUTTER / 2 + TRACK * inside;
            let turns = [(out, height + before.shift.y), (out, gutter), (back, gutter), (back, height + after.shift.y)];
            corners.extend(turns.map(|(x, y)| Point::new(x, y)));
        }
        corners.extend(self.plan.corners.get(&(from, to)).into_iter().flatten().map(|corner| *corner + after.shift));
        corners
    }

    /// Where a forward wire on the outside of its band can leave for the next band, rather than run to the end and back.
    fn early_turn(&self, last: usize) -> Option<i32> {
        let (Graph { vertices, layers, .. }, plan) = (self.graph, self.plan);
        let band = self.band(vertices[last].column);
        let is_outside = |it: usize| vertices[it].anchor.is_none() && layers[vertices[it].column].last() == Some(&it);
        let earlier = |vertex: &usize| {
            let [(before, _)] = vertices[*vertex].previous[..] else { return None };
            let is_bare = plan.sizes[*vertex].y == 0 && !plan.corners.contains_key(&(before, *vertex));
            let is_in_band = vertices[before].column >= 2 * band.columns.start;
            (is_bare && is_in_band && !vertices[before].is_node && is_outside(before)).then_some(before)
        };
        let first = std::iter::successors(Some(last).filter(|last| is_outside(*last)), earlier).last()?;
        // A label is passed in full.
        let (begins, ends) = plan.layers[vertices[first].column];
        Some(band.shift.x + TRACK + if plan.sizes[first].y > 0 { ends } else { begins })
    }

    fn band(&self, layer: usize) -> &Band {
        fit::band_of(&self.bands, layer / 2)
    }

    /// At the height of a vertex, where its layer begins.
    fn front(&self, vertex: usize) -> Point {
        let layer = self.graph.vertices[vertex].column;
        Point::new(self.plan.layers[layer].0, self.plan.heights[vertex]) + self.band(layer).shift
    }

    /// The ports of a side are spread evenly about its middle.
    fn port_point(&self, node: usize, side: Side, port: Port) -> Point {
        let (ports, size) = (self.graph.lanes.ports(node, side), self.plan.sizes[node]);
        let is_entered =
            self.graph.vertices[node].sources().any(|from| self.plan.side_entries.get(&from) == Some(&side));
        let place = ports.partition_point(|other| *other < port) as i32 + i32::from(is_entered && port != Port::Entry);
        let gaps = ports.len() as i32 + i32::from(is_entered) - 1;
        let room = (size.x - 2 * PORT_INSET).max(PORT_INSET).min(PORT_PITCH * gaps);
        let out = if side == Side::Above { -(size.y / 2) } else { size.y - size.y / 2 };
        self.front(node) + Point::new((size.x - room) / 2 + room * place / gaps.max(1), out)
    }

    /// `turn` is the wire's first corner.
    fn label_middle(&self, Wire { labelled, .. }: Wire, turn: Point) -> Point {
        let layer = self.graph.vertices[labelled].column;
        let (begins, ends) = self.plan.layers[layer];
        match self.plan.on_track.get(&labelled) {
            Some(middle) => *middle + self.band(layer).shift,
            None if layer % 2 == 1 => self.front(labelled) + Point::new((ends - begins) / 2, 0),
            None => turn - Point::new(self.plan.sizes[labelled].x / 2 + 2 * TRACK, 0),
        }
    }

    /// The labels of a loop stand one under another. `stacked` is the height of those so far.
    fn place_beside_loop(&self, wire: Wire, label: &mut Label, stacked: &mut i32) {
        let (size, side) = (self.plan.sizes[wire.first], self.graph.lanes.side_of(wire.first));
        let along = self.plan.sizes[wire.from].x.max(size.x) / 2;
        let middle = self.front(wire.first) + Point::new(along, side.sign() * (LABEL_GAP + size.y / 2));
        let (middle, size) = (turned(middle, self.plan.is_downward), turned(size, self.plan.is_downward));
        // Beside an upright loop, their near ends line up.
        let (width, height) = (label.rect.width(), label.rect.height());
        let indent = if self.plan.is_downward {
            (size.x - width) * i32::from(side == Side::Above)
        } else {
            (size.x - width) / 2
        };
        let corner = middle + Point::new(indent - size.x / 2, *stacked + (LABEL_GAP - size.y) / 2);
        label.rect = Rect::at(corner, width, height);
        *stacked += height + LABEL_GAP;
    }
}
