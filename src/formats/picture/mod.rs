//! A placed and routed diagram, for people without the program.
//!
//! `drawing` turns it into figures and labels once, and SVG, PNG and PDF only write those out, so they cannot differ.
//! Mermaid and DOT hold no geometry: just the nodes and the `transitions`.

mod dot;
mod drawing;
mod escape;
mod fonts;
mod html;
mod mark;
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
pub use self::html::{Table, html};
pub use self::mermaid::mermaid;
pub use self::pdf::{pdf, pdf_on_a4};
pub use self::png::{pixels, png};
pub use self::svg::svg;
use crate::base::message::message;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PictureError {
    #[error("{}", message!("picture-too-many-pixels", width = width, height = height))]
    TooManyPixels { width: i32, height: i32 },
    #[error("{}", message!("picture-too-many-pages", most = most))]
    TooManyPages { most: usize },
    #[error("{}", message!("picture-not-encoded", cause = _0))]
    Encoding(String),
}
