//! Which way a diagram runs, and where it wraps into bands.

use crate::base::geometry::Point;
use crate::diagram::TRACK;

/// The canvas of an ordinary window. A layout does not depend on the real one, so that it is the same in every picture.
const CANVAS: Point = Point::new(1200, 760);
/// Between two bands, besides a track for each wire from one to the next.
pub const GUTTER: i32 = 56;
const MIN_BAND_LENGTH: i32 = 400;
/// Later bands begin beside the first card, and leave the start to stand out.
const MAX_INDENT: i32 = 80;
/// Down to this zoom, one top-down line is preferred to any other shape.
const LEGIBLE: f64 = 0.6;
/// How much larger another layout must show the diagram to replace the one that the user is looking at.
const INERTIA: f64 = 1.15;

/// The outline of a layout. The layout after an edit keeps it for as long as it fits nearly as well as any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    /// Top-down, and not left to right.
    pub is_downward: bool,
    /// The greatest length of a band, if the diagram is wrapped.
    pub(super) wrap: Option<i32>,
}

/// What a wrap keeps together.
#[derive(Clone, Copy)]
pub struct Column {
    /// Along the flow.
    pub start: i32,
    pub end: i32,
    /// Across it.
    pub low: i32,
    pub high: i32,
    /// How many wires a wrap before it has to take round.
    pub wires: i32,
}

/// Columns that stay in one line.
pub struct Band {
    pub columns: std::ops::Range<usize>,
    pub shift: Point,
    /// Its limits after the shift.
    pub start: i32,
    pub end: i32,
    pub high: i32,
}

/// The flow that shows the diagram best, of those in each direction that is offered. `ways` pairs `is_downward` with the columns.
pub fn best_flow(ways: &[(bool, &[Column])], earlier: Option<Flow>) -> Flow {
    let mut best = (0.0, Flow::default());
    for &(is_downward, columns) in ways {
        let length = columns.last().map_or(0, |last| last.end);
        let limits = std::iter::successors(Some(length), |limit| Some(limit - limit / 16)).skip(1);
        let limits = limits.take_while(|limit| *limit >= MIN_BAND_LENGTH);
        let kept = earlier.filter(|flow| flow.is_downward == is_downward).and_then(|flow| flow.wrap);
        for wrap in [None].into_iter().chain(kept.filter(|limit| *limit < length).into_iter().chain(limits).map(Some)) {
            let flow = Flow { is_downward, wrap };
            let merit = merit(flow, columns) * if earlier == Some(flow) { INERTIA } else { 1.0 };
            if merit > best.0 {
                best = (merit, flow);
            }
        }
    }
    best.1
}

/// The zoom at which it fits the canvas, weighted by how easy its shape is to follow.
fn merit(flow: Flow, columns: &[Column]) -> f64 {
    let bands = bands(flow, columns);
    let length = bands.iter().map(|band| band.end).max().unwrap_or(0);
    let breadth = bands.last().map_or(0, |band| band.high);
    let (width, height) = if flow.is_downward { (breadth, length) } else { (length, breadth) };
    let zoom = (f64::from(CANVAS.x) / f64::from(width.max(1))).min(f64::from(CANVAS.y) / f64::from(height.max(1)));
    let ease = match (bands.len(), flow.is_downward) {
        (..=1, true) if zoom >= LEGIBLE => 1.55,
        (..=1, _) => 1.18,
        (count, is_downward) => {
            let extra_wires: i32 = bands[1..].iter().map(|band| (columns[band.columns.start].wires - 1).max(0)).sum();
            let tangle = 1.0 + 0.025 * f64::from(extra_wires) / (count - 1) as f64;
            (if is_downward { 1.03 } else { 1.0 } - 0.02 * count.min(5) as f64) / tangle
        }
    };
    // Beyond full size a larger zoom only settles ties, in favour of bands of even length.
    (zoom.min(1.0) + zoom / 1000.0) * ease
}

/// The first band begins at 0 across the flow, and each other lies beyond the one before.
pub fn bands(flow: Flow, columns: &[Column]) -> Vec<Band> {
    let mut bands: Vec<Band> = Vec::new();
    let mut first = 0;
    while first < columns.len() {
        let (start, edge) = match bands.last() {
            Some(before) => (columns[1].start.min(MAX_INDENT), before.high + GUTTER + TRACK * columns[first].wires),
            None => (0, 0),
        };
        let rest = &columns[first..];
        let own = &rest[..flow.wrap.map_or(rest.len(), |limit| columns_within(rest, limit - start))];
        let low = own.iter().map(|column| column.low).min().unwrap_or(0);
        let high = own.iter().map(|column| column.high).max().unwrap_or(0);
        let shift = Point::new(start - rest[0].start, edge - low);
        let end = own[own.len() - 1].end + shift.x;
        bands.push(Band { columns: first..first + own.len(), shift, start, end, high: high + shift.y });
        first += own.len();
    }
    bands
}

pub fn band_of(bands: &[Band], column: usize) -> &Band {
    &bands[bands.partition_point(|band| band.columns.end <= column)]
}

/// How many of `columns` make the next band: at least one. It ends early if fewer wires have to go round there.
fn columns_within(columns: &[Column], limit: i32) -> usize {
    let length = |column: &Column| column.end - columns[0].start;
    let most = columns.partition_point(|column| length(column) <= limit).max(1);
    // An end is not left to stand alone in a band.
    if most == columns.len() || (most + 1 == columns.len() && length(&columns[most]) <= limit + limit / 4) {
        return columns.len();
    }
    let counts = (1..=most).rev().take_while(|count| 2 * length(&columns[count - 1]) > limit);
    counts.min_by_key(|count| columns[*count].wires).unwrap_or(most)
}
