//! The lanes of send-backs. Each leaves the side of its node, runs back beside the way that led there, and enters the side
//! of its target. They are added once the layers have their order, so they never change it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Wire};
use crate::diagram::Diagram;
use crate::diagram::layout::{Side, Vertex, link, places};

/// How many layers a send-back looks at to choose its side.
const LOOK_BACK: usize = 48;

/// Send-backs to one target share a lane if they have the same words, and all show always or all on demand.
type Bundle = (usize, usize, bool);

#[derive(Default)]
pub struct Lanes {
    /// The lanes on each side of a vertex, from the nearest outwards.
    beside: FxHashMap<(usize, Side), Vec<usize>>,
    /// Where wires meet each side of a node, in the order along the flow in which they do not cross.
    ports: FxHashMap<(usize, Side), Vec<Port>>,
    /// By the vertex of a lane.
    sides: FxHashMap<usize, Side>,
    on_demand: FxHashSet<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Port {
    /// Of forward wires.
    Entry,
    /// With the lane that it leads to.
    Out(usize),
    LoopIn,
    LoopOut,
    In,
}

impl Lanes {
    pub fn side_of(&self, lane: usize) -> Side {
        self.sides[&lane]
    }

    pub fn ports(&self, node: usize, side: Side) -> &[Port] {
        self.ports.get(&(node, side)).map_or(&[], Vec::as_slice)
    }

    pub fn beside(&self, vertex: usize, side: Side) -> &[usize] {
        self.beside.get(&(vertex, side)).map_or(&[], Vec::as_slice)
    }

    /// The outermost of a vertex and the lanes on this side of it that always show.
    pub fn outermost_shown(&self, vertex: usize, side: Side) -> usize {
        self.beside(vertex, side).iter().copied().rfind(|lane| !self.on_demand.contains(lane)).unwrap_or(vertex)
    }

    fn add_port(&mut self, node: usize, side: Side, port: Port) {
        let ports = self.ports.entry((node, side)).or_default();
        if let Err(place) = ports.binary_search(&port) {
            ports.insert(place, port);
        }
    }
}

/// The layers as they were before any lane.
struct Order {
    places: Vec<usize>,
    /// The outermost vertex on each side of each layer.
    edges: Vec<Option<[usize; 2]>>,
}

impl Graph {
    /// A wire that shows on demand and stays in its layer gets no lane.
    pub(super) fn add_send_backs(&mut self, diagram: &Diagram, wires: Vec<Wire>) {
        let edges = self.layers.iter().map(|layer| Some([*layer.first()?, *layer.last()?])).collect();
        let order = Order { places: places(&self.layers), edges };
        let first_usable = self.layers.iter().rposition(Vec::is_empty).map_or(0, |empty| empty + 1);
        let span = |wire: &Wire| self.vertices[wire.from].column - self.vertices[wire.to].column;
        let (loops, mut wires): (Vec<Wire>, Vec<Wire>) = wires.into_iter().partition(|wire| wire.from == wire.to);
        wires.retain(|wire| span(wire) > 0 && self.vertices[wire.to].column >= first_usable);
        // Short ones first, so that they lie inside. Those that show on demand lie outside all.
        wires.sort_by_key(|wire| (diagram.edges[wire.edge].is_on_demand, span(wire)));

        let mut shared: FxHashMap<(Bundle, usize, Side), usize> = FxHashMap::default();
        for wire in wires {
            let edge = &diagram.edges[wire.edge];
            let bundle = (wire.to, wire.words, edge.is_on_demand);
            let cost =
                |side: &Side| self.crossings(wire, *side, &order, |at| shared.contains_key(&(bundle, at, *side)));
            let side = [Side::Above, Side::Below].into_iter().min_by_key(cost).unwrap_or(Side::Above);
            let (mut anchor, mut later) = (Some(wire.from), None);
            while let Some(at) = anchor {
                let known = shared.get(&(bundle, at, side)).copied();
                let lane = known.unwrap_or_else(|| self.add_lane(at, side));
                shared.insert((bundle, at, side), lane);
                if edge.is_on_demand {
                    self.lanes.on_demand.insert(lane);
                }
                if let Some(later) = later.replace(lane) {
                    link(&mut self.vertices, lane, later, 0.0);
                }
                anchor = self.step_back(at, wire.to, side, &order).filter(|_| known.is_none());
            }
            let first = shared[&(bundle, wire.from, side)];
            // A label that is seldom shown stands beside its card, so that it does not lengthen the flow.
            let labelled = if edge.is_on_demand { first } else { self.vertices[first].previous[0].0 };
            self.lanes.add_port(wire.from, side, Port::Out(first));
            self.lanes.add_port(wire.to, side, Port::In);
            self.wires.push(Wire { first, labelled, ..wire });
        }

        let mut loop_lanes = FxHashMap::default();
        for wire in loops {
            let lane = *loop_lanes.entry(wire.from).or_insert_with(|| self.add_loop(wire.from));
            self.wires.push(Wire { first: lane, labelled: lane, ..wire });
        }
    }

    /// The vertex that a lane to `target` runs beside, one layer before `vertex`.
    fn step_back(&self, vertex: usize, target: usize, side: Side, order: &Order) -> Option<usize> {
        let column = self.vertices[vertex].column;
        match column - self.vertices[target].column {
            0 => None,
            1 => Some(target),
            _ => (side.outermost(self.vertices[vertex].sources(), &order.places))
                .or(order.edges[column - 1].map(|edges| edges[side as usize])),
        }
    }

    /// About how many wires a send-back would cross on this side, before it `joins` a lane of its bundle.
    fn crossings(&self, wire: Wire, side: Side, order: &Order, joins: impl Fn(usize) -> bool) -> usize {
        if joins(wire.from) {
            return 0;
        }
        let passes = |lane: &&usize| !self.vertices[**lane].next.is_empty();
        let goes_on = |lane: &&usize| !self.vertices[**lane].previous.is_empty();
        let mut count = self.lanes.beside(wire.from, side).iter().filter(passes).count();
        let mut at = wire.from;
        for _ in 0..LOOK_BACK {
            let Some(before) = self.step_back(at, wire.to, side, order) else { break };
            let is_outside =
                |other: &&usize| side.sign() * (order.places[**other] as i32 - order.places[at] as i32) > 0;
            // To cross a wire between neighbours is worse than to cross a long one.
            let weight =
                |other: &usize| 1 + usize::from(self.vertices[*other].next.iter().any(|to| self.vertices[*to].is_node));
            count += self.vertices[before].next.iter().filter(is_outside).map(weight).sum::<usize>();
            count += usize::from(!self.vertices[before].next.contains(&at));
            if joins(before) {
                return count;
            }
            at = before;
        }
        count + self.lanes.beside(wire.to, side).iter().filter(goes_on).count()
    }

    /// Outside the lanes that already run on this side of `anchor`.
    fn add_lane(&mut self, anchor: usize, side: Side) -> usize {
        let (lane, column) = (self.vertices.len(), self.vertices[anchor].column);
        self.vertices.push(Vertex { column, anchor: Some(anchor), ..Vertex::default() });
        let beside = self.lanes.beside.entry((anchor, side)).or_default();
        let (layer, inner) = (&mut self.layers[column], beside.last().copied().unwrap_or(anchor));
        let place = layer.iter().position(|vertex| *vertex == inner).unwrap_or(0);
        layer.insert(place + usize::from(side == Side::Below), lane);
        beside.push(lane);
        self.lanes.sides.insert(lane, side);
        lane
    }

    /// All wires from a node to itself make one loop, with their labels beside it.
    fn add_loop(&mut self, node: usize) -> usize {
        let is_freer_above = self.lanes.beside(node, Side::Above).len() < self.lanes.beside(node, Side::Below).len();
        let side = if is_freer_above { Side::Above } else { Side::Below };
        self.lanes.add_port(node, side, Port::LoopIn);
        self.lanes.add_port(node, side, Port::LoopOut);
        self.add_lane(node, side)
    }
}
