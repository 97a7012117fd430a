//! What a route has to keep clear of, and what it costs not to.

use rustc_hash::FxHashMap;

use crate::geometry::{Point, Rect};

pub const THROUGH_NODE: i32 = 1_000_000;
const ALONG_WIRE: i32 = 50_000;
pub const ACROSS_WIRE: i32 = 500;
pub const UNTIDY: i32 = 60;

/// Parallel wires nearer than this look like one.
const TOO_CLOSE: i32 = 5;
const SIDE_BY_SIDE: i32 = 24;
const STRIP_WIDTH: i32 = 256;

/// The `edge` of a stretch that is only kept free.
pub const RESERVED: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Node(usize),
    /// Wires of one bundle end at one point, and so may run together.
    Wire {
        edge: usize,
        bundle: usize,
    },
}

/// Boxes and segments, filed in upright strips: diagrams are wide and low.
#[derive(Default)]
pub struct Field {
    strips: FxHashMap<i32, Vec<(Rect, Owner)>>,
}

fn strips(rect: Rect) -> std::ops::RangeInclusive<i32> {
    (rect.left - TOO_CLOSE).div_euclid(STRIP_WIDTH)..=(rect.right + TOO_CLOSE).div_euclid(STRIP_WIDTH)
}

impl Field {
    pub fn add(&mut self, rect: Rect, owner: Owner) {
        strips(rect).for_each(|strip| self.strips.entry(strip).or_default().push((rect, owner)));
    }

    pub fn add_wire(&mut self, points: &[Point], owner: Owner) {
        points.windows(2).for_each(|ends| self.add(Rect::spanning(ends[0], ends[1]), owner));
    }

    pub fn remove_wire(&mut self, points: &[Point], owner: Owner) {
        let span = points.iter().map(|point| Rect::at(*point, 0, 0)).reduce(Rect::union);
        for strip in span.into_iter().flat_map(strips) {
            self.strips.entry(strip).and_modify(|items| items.retain(|(_, other)| *other != owner));
        }
    }

    /// Everything in the strips that `rect` touches, once.
    pub fn near(&self, rect: Rect) -> impl Iterator<Item = (Rect, Owner)> {
        let first = *strips(rect).start();
        strips(rect).flat_map(move |strip| {
            let items = self.strips.get(&strip).into_iter().flatten().copied();
            items.filter(move |(item, _)| strip == first || strip == *strips(*item).start())
        })
    }

    /// The cost of a segment of a wire in `bundle`. It may run through the margin of the node `exempt`, which it leaves or enters.
    pub fn cost(&self, from: Point, to: Point, bundle: usize, exempt: Option<usize>) -> i32 {
        let segment = Rect::spanning(from, to);
        let mut total = 0;
        for (other, owner) in self.near(segment) {
            total += match owner {
                Owner::Node(node) if Some(node) != exempt && other.overlaps(segment) => return THROUGH_NODE,
                Owner::Wire { bundle: other_bundle, .. } if other_bundle != bundle => conflict(segment, other),
                Owner::Wire { edge, .. } if edge != RESERVED => untidiness(segment, other),
                _ => 0,
            };
            if total >= THROUGH_NODE {
                return THROUGH_NODE - 1;
            }
        }
        total
    }
}

/// Wires to one place should join up, not cross or run side by side.
fn untidiness(a: Rect, b: Rect) -> i32 {
    let is_parallel = (a.height() == 0) == (b.height() == 0);
    let is_in_line = if a.height() == 0 { a.top == b.top } else { a.left == b.left };
    if (is_parallel && !is_in_line && a.grown(SIDE_BY_SIDE).overlaps(b)) || (!is_parallel && a.overlaps(b)) {
        UNTIDY
    } else {
        0
    }
}

fn conflict(a: Rect, b: Rect) -> i32 {
    if (a.height() == 0) == (b.height() == 0) {
        if a.grown(TOO_CLOSE).overlaps(b) { ALONG_WIRE } else { 0 }
    } else if a.grown(1).overlaps(b) {
        ACROSS_WIRE
    } else {
        0
    }
}
