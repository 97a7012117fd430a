//! The outlines and labels that a picture is made of. Coordinates are in the diagram's units, from the picture's top left corner.

use tiny_skia::{Path, PathBuilder};

use crate::diagram::palette::Rgb;
use crate::diagram::scene::{Anchor, Pen};
use crate::diagram::text::{self, Face};

pub enum Element {
    Figure(Figure),
    Label(Label),
}

pub struct Figure {
    pub outline: Path,
    pub fill: Option<Rgb>,
    pub pen: Option<Pen>,
}

/// One line of text.
pub struct Label {
    pub text: String,
    /// The full text, if `text` is shortened.
    pub tooltip: Option<String>,
    pub x: f32,
    pub baseline: f32,
    pub anchor: Anchor,
    pub face: Face,
    pub colour: Rgb,
}

impl Element {
    /// Left and right, top and bottom.
    pub fn extent(&self) -> [(f32, f32); 2] {
        match self {
            Element::Figure(Figure { outline, .. }) => {
                let bounds = outline.bounds();
                [(bounds.left(), bounds.right()), (bounds.top(), bounds.bottom())]
            }
            Element::Label(label) => {
                let (left, size) = (label.left(), label.face.size);
                [(left, left + label.width()), (label.baseline - size, label.baseline + size / 4.0)]
            }
        }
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
pub fn rounded_box([left, top]: [f32; 2], [width, height]: [f32; 2], radius: f32) -> PathBuilder {
    // How far from the corner a cubic's handles lie, for it to follow a quarter circle.
    let handle = radius * 0.4477;
    let (right, bottom) = (left + width, top + height);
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
