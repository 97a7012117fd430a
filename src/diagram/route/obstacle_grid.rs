//! The nodes and wires that a route has to keep clear of, and the cost of each conflict.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::base::geometry::{Point, Rect};

/// In units of length. Each fault outweighs any number of those after it.
pub type Cost = i64;
pub const THROUGH_NODE: Cost = 1 << 44;
pub const ALONG_WIRE: Cost = 1 << 32;
pub const BESIDE_NODE: Cost = 1 << 21;
pub const ACROSS_WIRE: Cost = 500;
pub const UNTIDY: Cost = 60;
pub const BEND: Cost = 40;

/// Kept clear around a node, where there is room.
pub const MARGIN: i32 = 12;
/// Parallel wires nearer than this look like one.
pub const TOO_CLOSE: i32 = 5;
const SIDE_BY_SIDE: i32 = 24;
const USUAL_CELL: i32 = 256;
/// Among tightly packed nodes, where a usual cell would hold a hundred pieces of wire.
const SMALL_CELL: i32 = 96;
/// Along either side, however far apart the nodes are.
const MAX_CELLS: i32 = 4096;
/// Following a wire of one's own bundle for this many cells is taken to be free, which saves walking them.
const LONG_TRUNK: i32 = 8;

#[derive(Clone, Copy)]
pub struct Obstacle {
    /// `None` for a label, which has only a margin.
    pub node: Option<usize>,
    pub body: Rect,
    pub margin: Rect,
}

/// The part of a wire's segment that lies in one cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub is_horizontal: bool,
    /// The y of a horizontal piece, or the x of a vertical one.
    pub line: i32,
    pub low: i32,
    pub high: i32,
    /// Where on the line the whole segment ends.
    end: i32,
    /// Wires of one bundle end at one node, and so may run together.
    pub bundle: usize,
    /// Only kept free, for a wire that has no route yet.
    pub is_reserved: bool,
}

#[derive(Default)]
struct Cell {
    obstacles: Vec<Obstacle>,
    /// Each with the number of segments and pieces that run into it, so that a shared trunk is stored once.
    pieces: Vec<(Piece, u32)>,
}

/// Nodes and wires, stored in square cells.
pub struct ObstacleGrid {
    cells: FxHashMap<(i32, i32), Cell>,
    cell_size: i32,
    /// Around all nodes and wires.
    pub extent: Rect,
}

/// A straight stretch, as the coordinate of its line and its two ends on that line.
#[derive(Clone, Copy)]
struct Segment {
    is_horizontal: bool,
    line: i32,
    from: i32,
    to: i32,
}

impl Segment {
    fn between(from: Point, to: Point) -> Segment {
        let is_horizontal = from.y == to.y;
        let (line, from, to) = if is_horizontal { (from.y, from.x, to.x) } else { (from.x, from.y, to.y) };
        Segment { is_horizontal, line, from, to }
    }

    fn span(self) -> RangeInclusive<i32> {
        self.from.min(self.to)..=self.from.max(self.to)
    }

    fn cell(self, along: i32, across: i32) -> (i32, i32) {
        if self.is_horizontal { (along, across) } else { (across, along) }
    }

    /// Each with its cell, in the order in which the wire passes them.
    fn pieces(self, size: i32, bundle: usize, is_reserved: bool) -> impl Iterator<Item = ((i32, i32), Piece)> {
        let Segment { is_horizontal, line, from, to } = self;
        let (first, last) = (from.div_euclid(size), to.div_euclid(size));
        (0..=(last - first).abs()).map(move |count| {
            let along = first + count * (last - first).signum();
            let (low, high) = (from.min(to).max(along * size), from.max(to).min((along + 1) * size));
            let piece = Piece { is_horizontal, line, low, high, end: to, bundle, is_reserved };
            (self.cell(along, line.div_euclid(size)), piece)
        })
    }

    fn crosses(self, piece: &Piece) -> bool {
        piece.is_horizontal != self.is_horizontal
            && self.span().contains(&piece.line)
            && (piece.low..=piece.high).contains(&self.line)
    }

    fn cost_of_meeting(self, piece: &Piece, bundle: usize) -> Cost {
        let (low, high) = self.span().into_inner();
        let apart = (piece.line - self.line).abs();
        let is_parallel = piece.is_horizontal == self.is_horizontal;
        let is_within = |reach| is_parallel && apart < reach && piece.low < high + reach && low - reach < piece.high;
        if piece.bundle != bundle {
            return if is_within(TOO_CLOSE) { ALONG_WIRE } else { ACROSS_WIRE * Cost::from(self.crosses(piece)) };
        }
        // Wires to one place should join up, not cross or run side by side.
        let is_inside = |place, low, high| low < place && place < high;
        let passes =
            self.crosses(piece) && is_inside(piece.line, low, high) && is_inside(self.line, piece.low, piece.high);
        let runs_beside = apart > 0 && is_within(SIDE_BY_SIDE);
        if piece.is_reserved { 0 } else { ACROSS_WIRE / 2 * Cost::from(passes) + UNTIDY * Cost::from(runs_beside) }
    }
}

impl Obstacle {
    pub fn of_label(rect: Rect) -> Obstacle {
        Obstacle { node: None, body: rect, margin: rect.grown(3) }
    }

    /// A wire may run through the margin of a node that it is leaving or entering.
    fn cost_of_passing(&self, segment: Rect, exempt: &[usize]) -> Cost {
        match self.node {
            _ if !self.margin.overlaps(segment) => 0,
            Some(node) if exempt.contains(&node) => THROUGH_NODE * Cost::from(self.body.overlaps(segment)),
            Some(_) if self.body.grown(2).overlaps(segment) => THROUGH_NODE,
            _ if self.body.grown(MARGIN / 2).overlaps(segment) => 2 * BESIDE_NODE,
            _ => BESIDE_NODE,
        }
    }
}

impl ObstacleGrid {
    pub fn new(obstacles: &[Obstacle]) -> ObstacleGrid {
        let extent = obstacles.iter().map(|it| it.margin).reduce(Rect::union).unwrap_or_default();
        let area = |rect: Rect| i64::from(rect.width()) * i64::from(rect.height());
        let is_packed =
            obstacles.len() > 16 && 2 * obstacles.iter().map(|it| area(it.margin)).sum::<i64>() > area(extent);
        let cell_size =
            if is_packed { SMALL_CELL } else { USUAL_CELL }.max(extent.width().max(extent.height()) / MAX_CELLS);
        let mut grid = ObstacleGrid { cells: FxHashMap::default(), cell_size, extent };
        for obstacle in obstacles {
            let (columns, rows) = grid.cells_under(obstacle.margin);
            for cell in columns.flat_map(|column| rows.clone().map(move |row| (column, row))) {
                grid.cells.entry(cell).or_default().obstacles.push(*obstacle);
            }
        }
        grid
    }

    pub fn reserve(&mut self, from: Point, to: Point, bundle: usize) {
        self.insert(Segment::between(from, to).pieces(self.cell_size, bundle, true));
    }

    pub fn add_wire(&mut self, points: &[Point], bundle: usize) {
        for &[from, to] in points.array_windows() {
            self.extent = self.extent.union(Rect::spanning(from, to));
            self.insert(Segment::between(from, to).pieces(self.cell_size, bundle, false));
        }
    }

    fn insert(&mut self, pieces: impl Iterator<Item = ((i32, i32), Piece)>) {
        for (cell, piece) in pieces {
            let stored = &mut self.cells.entry(cell).or_default().pieces;
            match stored.iter_mut().find(|(other, _)| *other == piece) {
                Some((_, users)) => return *users += 1,
                None => stored.push((piece, 1)),
            }
        }
    }

    pub fn remove_wire(&mut self, points: &[Point], bundle: usize) {
        for &[from, to] in points.array_windows() {
            for (cell, piece) in Segment::between(from, to).pieces(self.cell_size, bundle, false) {
                let stored = &mut self.cells.entry(cell).or_default().pieces;
                let Some(place) = stored.iter().position(|(other, _)| *other == piece) else { break };
                stored[place].1 -= 1;
                if stored[place].1 > 0 {
                    break;
                }
                stored.swap_remove(place);
            }
        }
    }

    /// The cost of the conflicts of a segment of a wire in `bundle`. Counting stops at `limit`.
    pub fn cost(&self, [from, to]: [Point; 2], bundle: usize, exempt: &[usize], limit: Cost) -> Cost {
        let (segment, rect) = (Segment::between(from, to), Rect::spanning(from, to));
        let index = |place: i32| place.div_euclid(self.cell_size);
        let step = if segment.to < segment.from { -1 } else { 1 };
        let (mut along, last) = (index(segment.from - step * TOO_CLOSE), index(segment.to + step * TOO_CLOSE));
        let mut total = 0;
        while (last - along) * step >= 0 && total < limit {
            let mut next = along + step;
            for across in index(segment.line - SIDE_BY_SIDE)..=index(segment.line + SIDE_BY_SIDE) {
                let Some(cell) = self.cells.get(&segment.cell(along, across)) else { continue };
                let is_own_row = across == index(segment.line);
                if is_own_row {
                    total += cell.obstacles.iter().map(|it| it.cost_of_passing(rect, exempt)).sum::<Cost>();
                }
                let is_near = |piece: &Piece| is_own_row || piece.is_horizontal == segment.is_horizontal;
                for (piece, _) in cell.pieces.iter().filter(|(piece, _)| is_near(piece)) {
                    total += segment.cost_of_meeting(piece, bundle);
                    let is_trunk = (piece.bundle, piece.is_horizontal, piece.line)
                        == (bundle, segment.is_horizontal, segment.line);
                    if is_trunk {
                        let shared = ((index(piece.end) - along) * step).min((last - along) * step);
                        if shared > LONG_TRUNK {
                            next = along + (shared - 1) * step;
                        }
                    }
                }
            }
            along = next;
        }
        total
    }

    /// The other bundles that a wire crosses, in order and once each.
    pub fn crossed_by(&self, points: &[Point], bundle: usize) -> Vec<usize> {
        let mut bundles = Vec::new();
        for &[from, to] in points.array_windows() {
            let crossing = |piece: &&Piece| piece.bundle != bundle && Segment::between(from, to).crosses(piece);
            bundles.extend(self.pieces_near(Rect::spanning(from, to)).filter(crossing).map(|piece| piece.bundle));
        }
        super::sorted(bundles)
    }

    /// Those in the cells that `area` touches. A large one may come more than once.
    pub fn obstacles_near(&self, area: Rect) -> impl Iterator<Item = &Obstacle> {
        self.cells_near(area).into_iter().flat_map(|cell| &cell.obstacles)
    }

    pub fn pieces_near(&self, area: Rect) -> impl Iterator<Item = &Piece> {
        self.cells_near(area).into_iter().flat_map(|cell| &cell.pieces).map(|(piece, _)| piece)
    }

    fn cells_near(&self, area: Rect) -> Vec<&Cell> {
        let (columns, rows) = self.cells_under(area);
        if columns.clone().count() * rows.clone().count() > self.cells.len() {
            let inside = self.cells.iter().filter(|((column, row), _)| columns.contains(column) && rows.contains(row));
            return inside.map(|(_, cell)| cell).collect();
        }
        columns.flat_map(|column| rows.clone().filter_map(move |row| self.cells.get(&(column, row)))).collect()
    }

    fn cells_under(&self, area: Rect) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        let index = |place: i32| place.div_euclid(self.cell_size);
        (index(area.left)..=index(area.right), index(area.top)..=index(area.bottom))
    }
}
