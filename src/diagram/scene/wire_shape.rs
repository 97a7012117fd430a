//! The outline of a wire: its rounded corners and its arrowhead.

use tiny_skia::Point;

/// The lengths of a dash and of the gap after it.
pub const DASHES: [f32; 2] = [5.0, 4.0];
const CORNER_RADIUS: f32 = 8.0;
const ARROWHEAD: f32 = 9.0;

/// The line runs backwards from the arrowhead, so that the dashes of wires that have merged fall on each other.
pub struct WireShape {
    pub start: Point,
    /// Each is a quadratic curve: its start, its control point and its end. Straight lines join them.
    pub corners: Vec<[Point; 3]>,
    pub end: Point,
    pub arrowhead: [Point; 3],
}

impl WireShape {
    /// `route` ends at the tip, and has `scale` of its own units to one of the diagram's. `None` without a segment.
    pub fn new(mut route: Vec<Point>, scale: f32) -> Option<WireShape> {
        route.reverse();
        let [tip, next, ..] = route[..] else { return None };
        let base = towards(tip, next, ARROWHEAD * scale);
        let half_width = Point::from_xy((tip.y - base.y) / 2.0, (base.x - tip.x) / 2.0);
        route[0] = towards(tip, next, 0.8 * ARROWHEAD * scale);
        let corners = route.array_windows().map(|&[from, corner, to]| {
            let radius = (CORNER_RADIUS * scale).min(corner.distance(from) / 2.0).min(corner.distance(to) / 2.0);
            [towards(corner, from, radius), corner, towards(corner, to, radius)]
        });
        let arrowhead = [tip, base + half_width, base - half_width];
        Some(WireShape { start: route[0], corners: corners.collect(), end: *route.last()?, arrowhead })
    }
}

fn towards(from: Point, to: Point, distance: f32) -> Point {
    let mut step = to - from;
    step.set_length(distance);
    from + step
}
