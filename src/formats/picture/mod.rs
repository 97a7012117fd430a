//! A placed and routed diagram, for people without the program.
//!
//! `drawing` turns its scene into outlines and labels, which SVG, PNG and PDF write out.
//! Mermaid and DOT hold no geometry: just its `graph`. The web page and the PDF add a `review`, which `sheets` sets on paper.

mod dot;
mod drawing;
mod element;
mod escape;
mod fonts;
mod graph;
mod html;
mod mermaid;
mod pdf;
mod png;
mod review;
mod sheets;
mod svg;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::BTreeSet;

pub use self::dot::dot;
use self::drawing::Drawing;
pub use self::html::html;
pub use self::mermaid::mermaid;
pub use self::pdf::{pdf, pdf_on_a4};
pub use self::png::{Pixels, pixels, png};
pub use self::review::Review;
pub use self::svg::svg;
use crate::base::message::{Language, Message, ToMessage, message};
use crate::diagram::Diagram;
use crate::diagram::diff::DiffMarks;
use crate::diagram::palette::LIGHT;

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub diagram: &'a Diagram,
    /// Of a comparison with an earlier version.
    pub marks: Option<&'a DiffMarks>,
    /// That of the diagram's words.
    pub language: Language,
}

impl<'a> Picture<'a> {
    #[cfg(test)]
    pub fn of(diagram: &'a Diagram) -> Picture<'a> {
        Picture { diagram, marks: None, language: Language::English }
    }

    /// Those that the bundled fonts lack. PNG and PDF show a box for each.
    pub fn missing_letters(self) -> BTreeSet<char> {
        fonts::missing_letters(self.drawing().labels().map(|label| label.text.as_str()))
    }

    fn drawing(self) -> Drawing {
        let Picture { diagram, marks, language } = self;
        let mut drawing = Drawing::around(diagram, marks.and_then(|marks| marks.bounds(diagram, language)));
        if let Some(marks) = marks {
            marks.paint(diagram, &LIGHT, language, None, &mut drawing);
        }
        drawing
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PictureError {
    TooManyPixels { width: i32, height: i32 },
    TooManyPages { limit: usize },
    Encoding(String),
}

impl ToMessage for PictureError {
    fn to_message(&self) -> Message {
        match self {
            PictureError::TooManyPixels { width, height } => {
                message!("picture-too-many-pixels", width = width, height = height)
            }
            PictureError::TooManyPages { limit } => message!("picture-too-many-pages", most = limit),
            PictureError::Encoding(cause) => message!("picture-not-encoded", cause = cause),
        }
    }
}
