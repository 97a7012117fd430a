//! The room taken by the remark beside a pin whose target is missing.

use crate::base::geometry::{Point, Rect};
use crate::diagram::{Lead, Node, text};

const BESIDE_PIN: i32 = 9;
const HEIGHT: i32 = 14;

impl Node {
    /// Each with its words, such as `step 7?`.
    pub fn remarks(&self) -> impl Iterator<Item = (Rect, String)> {
        self.pins.iter().filter_map(|pin| {
            let Lead::Missing(target) = &pin.lead else { return None };
            let (Point { x, y }, words) = (self.pin_point(pin), format!("{target}?"));
            Some((
                Rect::at(Point::new(x + BESIDE_PIN, y - HEIGHT / 2), text::width(&words, text::CAPTION), HEIGHT),
                words,
            ))
        })
    }

    pub fn bounds_with_remarks(&self) -> Rect {
        self.remarks().map(|(rect, _)| rect).fold(self.bounds(), Rect::union)
    }
}
