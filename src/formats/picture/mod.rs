//! A placed and routed diagram, for people without the program.
//!
//! `drawing` turns its scene into outlines and labels, which SVG, PNG and PDF write out.
//! Mermaid and DOT hold no geometry: just the nodes and the `transitions`.

mod dot;
mod drawing;
mod element;
mod escape;
mod fonts;
mod html;
mod mermaid;
mod pdf;
mod png;
mod svg;
#[cfg(test)]
mod tests;
mod tiles;
mod transitions;

pub use self::dot::dot;
pub use self::drawing::missing_letters;
pub use self::html::html;
pub use self::mermaid::mermaid;
pub use self::pdf::{pdf, pdf_on_a4};
pub use self::png::{Pixels, pixels, png};
pub use self::svg::svg;
use crate::base::message::{Message, ToMessage, message};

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
