//! What a picture is made of. Coordinates are in the diagram's units, from the picture's top left corner.

use tiny_skia::{Path, PathBuilder, Rect};

use crate::diagram::palette::Rgb;
use crate::diagram::text::{self, Face};

/// The lengths of a dash and of the gap after it.
pub const DASHES: [f32; 2] = [5.0, 4.0];

pub enum Mark {
    Figure(Figure),
    Label(Label),
}

pub struct Figure {
    pub outline: Path,
    pub fill: Option<Rgb>,
    pub pen: Option<Pen>,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Rgb,
    pub is_dashed: bool,
}

/// One line of text.
pub struct Label {
    pub text: String,
    /// All of it, if `text` is shortened.
    pub in_full: Option<String>,
    pub x: f32,
    pub baseline: f32,
    pub anchor: Anchor,
    pub face: Face,
    pub colour: Rgb,
}

/// The part of a label that stands at its `x`.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Mark {
    /// Left and right, top and bottom.
    pub fn extent(&self) -> [(f32, f32); 2] {
        match self {
            Mark::Figure(Figure { outline, .. }) => {
                let bounds = outline.bounds();
                [(bounds.left(), bounds.right()), (bounds.top(), bounds.bottom())]
            }
            Mark::Label(label) => {
                let (left, size) = (label.left(), label.face.size);
                [(left, left + label.width()), (label.baseline - size, label.baseline + size / 4.0)]
            }
        }
    }
}

impl Pen {
    pub fn solid(width: f32, colour: Rgb) -> Pen {
        Pen { width, colour, is_dashed: false }
    }
}

impl Label {
    pub fn left(&self) -> f32 {
        match self.anchor {
            Anchor::Start => self.x,
            Anchor::Middle => self.x - self.width() / 2.0,
            Anchor::End => self.x - self.width(),
        }
    }

    fn width(&self) -> f32 {
        text::width(&self.text, self.face) as f32
    }
}

/// With a radius of half its shorter side, a box becomes a pill or a circle.
pub fn rounded_box(rect: Rect, radius: f32) -> PathBuilder {
    // How far from the corner a cubic's handles lie, for it to follow a quarter circle.
    let handle = radius * 0.4477;
    let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
    let mut path = PathBuilder::new();
    path.move_to(right - radius, top);
    path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.close();
    path
}
