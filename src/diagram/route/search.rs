//! A route of any shape, for when no plain one is clear: A* along the lines that pass just outside nodes and wires.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::obstacle_grid::{ALONG_WIRE, BEND, BESIDE_NODE, Cost, MARGIN, ObstacleGrid, THROUGH_NODE, TOO_CLOSE};
use super::request::RouteRequest;
use super::{STUB, simplified, sorted};
use crate::base::geometry::{Point, Rect};
use crate::diagram::edge::distance;

/// Overestimating the remaining distance finds a good route much sooner than the best.
const HEURISTIC_WEIGHT: Cost = 3;
/// A wire considers turning only beside the obstacles in its own band, which keeps the graph sparse.
const BAND: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Heading {
    Right,
    Down,
    Left,
    Up,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// How far beyond its ends the route may go.
    pub reach: i32,
    pub steps: usize,
    /// Lying on another wire is bad, but better than crossing a node.
    pub may_share: bool,
}

/// A place, and the heading in which it was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    x: i32,
    y: i32,
    heading: Heading,
}

struct Visit {
    cost: Cost,
    from: Option<State>,
    is_settled: bool,
}

struct Search<'a> {
    request: &'a RouteRequest,
    grid: &'a ObstacleGrid,
    may_share: bool,
    area: Rect,
    goals: Vec<State>,
    /// Where a wire may turn, in order, for each horizontal or vertical band that has been entered.
    stops: FxHashMap<(bool, i32), Vec<i32>>,
}

/// Takes the steps that it makes from `budget`.
pub fn find(request: &RouteRequest, grid: &ObstacleGrid, limits: Limits, budget: &mut usize) -> Option<Vec<Point>> {
    let mut search = Search::new(request, grid, limits)?;
    let start = State::at(request.start, Heading::Right);
    let mut visits = FxHashMap::from_iter([(start, Visit { cost: 0, from: None, is_settled: false })]);
    let mut frontier = BinaryHeap::from([Reverse((0, start))]);
    for _ in 0..limits.steps {
        *budget = budget.checked_sub(1)?;
        let Reverse((_, state)) = frontier.pop()?;
        if search.goals.contains(&state) {
            let backwards: Vec<State> = std::iter::successors(Some(state), |state| visits[state].from).collect();
            return Some(simplified(backwards.into_iter().rev().map(State::point).collect()));
        }
        let visit = visits.get_mut(&state)?;
        if std::mem::replace(&mut visit.is_settled, true) {
            continue;
        }
        let spent = visit.cost;
        for heading in state.heading.onwards().into_iter().take(if state == start { 1 } else { 3 }) {
            let Some((next, price)) = search.step(state, heading) else { continue };
            let cost = spent + price;
            if visits.get(&next).is_none_or(|known| !known.is_settled && cost < known.cost) {
                visits.insert(next, Visit { cost, from: Some(state), is_settled: false });
                frontier.push(Reverse((cost + HEURISTIC_WEIGHT * search.remaining_distance(next), next)));
            }
        }
    }
    None
}

impl<'a> Search<'a> {
    /// `None` if other nodes lie on the pin, or on every way in.
    fn new(request: &'a RouteRequest, grid: &'a ObstacleGrid, limits: Limits) -> Option<Search<'a>> {
        let is_open = |point: Point, own| {
            let spot = Rect::at(point, 0, 0);
            let mut others = grid.obstacles_near(spot).filter(|it| it.node.is_some_and(|node| node != own));
            !others.any(|it| it.body.grown(2).overlaps(spot))
        };
        let mut goals = vec![State::at(request.end, Heading::Right)];
        if let Some(Rect { top, bottom, .. }) = request.open_target {
            let entries = [(top, Heading::Down), (bottom, Heading::Up)];
            goals.extend(request.entry_xs().flat_map(|x| entries.map(|(y, heading)| State { x, y, heading })));
        }
        goals.retain(|goal| is_open(goal.point(), request.to));
        let (area, may_share) = (request.span().grown(limits.reach), limits.may_share);
        let is_possible = !goals.is_empty() && is_open(request.start, request.from);
        is_possible.then(|| Search { request, grid, may_share, area, goals, stops: FxHashMap::default() })
    }

    /// To the next stop in this heading, if there is one and the way is open.
    fn step(&mut self, state: State, heading: Heading) -> Option<(State, Cost)> {
        let next = self.next_stop(state, heading)?;
        let (from, to) = (state.point(), next.point());
        let is_leaving = heading == Heading::Right && from.y == self.request.start.y && from.x >= self.request.start.x;
        let is_arriving = self.goals.iter().any(|goal| {
            let is_in_line = if heading.is_horizontal() { goal.y == to.y } else { goal.x == to.x };
            goal.heading == heading && is_in_line && distance(to, goal.point()) < distance(from, goal.point())
        });
        let ends = [self.request.from, self.request.to];
        let exempt = &ends[usize::from(!is_leaving)..1 + usize::from(is_arriving)];
        let barrier = if self.may_share { THROUGH_NODE } else { ALONG_WIRE };
        let conflicts = self.grid.cost([from, to], self.request.bundle, exempt, barrier);

        // Faults are priced low here, or one that cannot be avoided would have the whole plane searched first.
        let squeezed = (conflicts % ALONG_WIRE / BESIDE_NODE).min(2);
        let (shared, crossings) = (Cost::from(conflicts >= ALONG_WIRE), conflicts % BESIDE_NODE);
        let length = distance(from, to);
        let for_faults = if self.may_share {
            length * (squeezed + shared) / 2
        } else {
            squeezed * (2 * length + BEND / 4) + crossings / 8
        };
        let for_bend = 2 * BEND * Cost::from(heading != state.heading);
        (conflicts < barrier).then_some((next, length + for_faults + for_bend))
    }

    fn next_stop(&mut self, State { x, y, .. }: State, heading: Heading) -> Option<State> {
        let is_horizontal = heading.is_horizontal();
        let (place, band) = if is_horizontal { (x, y.div_euclid(BAND)) } else { (y, x.div_euclid(BAND)) };
        if !self.stops.contains_key(&(is_horizontal, band)) {
            self.stops.insert((is_horizontal, band), self.stops_in(is_horizontal, band));
        }
        let stops = &self.stops[&(is_horizontal, band)];
        let stop = *match heading {
            Heading::Right | Heading::Down => stops.get(stops.partition_point(|stop| *stop <= place)),
            Heading::Left | Heading::Up => stops[..stops.partition_point(|stop| *stop < place)].last(),
        }?;
        Some(if is_horizontal { State { x: stop, y, heading } } else { State { x, y: stop, heading } })
    }

    fn stops_in(&self, is_horizontal: bool, band: i32) -> Vec<i32> {
        let (near, far) = (band * BAND - MARGIN, (band + 1) * BAND + MARGIN);
        let across = Rect { top: near, bottom: far, ..self.area };
        let strip = if is_horizontal { across } else { Rect { left: near, right: far, ..self.area } };
        let sides = |rect: Rect| if is_horizontal { [rect.left, rect.right] } else { [rect.top, rect.bottom] };
        let mut stops = sides(self.area).to_vec();
        stops.extend(self.goals.iter().map(|goal| if is_horizontal { goal.x } else { goal.y }));
        for obstacle in self.grid.obstacles_near(strip).filter(|it| it.margin.overlaps(strip)) {
            let distances =
                [obstacle.body.grown(3), obstacle.body.grown(MARGIN - 3), obstacle.margin.grown(STUB + 2 - MARGIN)];
            stops.extend(distances.into_iter().flat_map(sides));
        }
        if !self.may_share {
            let pieces = self.grid.pieces_near(strip);
            for piece in pieces.filter(|it| it.is_horizontal != is_horizontal && it.low <= far && near <= it.high) {
                let shift = if piece.bundle == self.request.bundle { 0 } else { TOO_CLOSE + 2 };
                stops.extend([piece.line - shift, piece.line + shift]);
            }
        }
        let [least, most] = sides(self.area);
        stops.retain(|stop| (least..=most).contains(stop));
        sorted(stops)
    }

    fn remaining_distance(&self, state: State) -> Cost {
        self.goals.iter().map(|goal| distance(state.point(), goal.point())).min().unwrap_or(0)
    }
}

impl State {
    fn at(Point { x, y }: Point, heading: Heading) -> State {
        State { x, y, heading }
    }

    fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl Heading {
    fn is_horizontal(self) -> bool {
        matches!(self, Heading::Right | Heading::Left)
    }

    /// Straight on, and then the two turns.
    fn onwards(self) -> [Heading; 3] {
        if self.is_horizontal() { [self, Heading::Down, Heading::Up] } else { [self, Heading::Right, Heading::Left] }
    }
}
