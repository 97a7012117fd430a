//! Readers and writers.

pub mod csharp;
pub mod json;
pub mod junit;
pub mod lyt;
pub mod picture;
pub mod saga_json;
#[cfg(test)]
mod saga_schema;
pub mod saga_source;
pub mod scenario_json;
pub mod scenario_keys;
pub mod stamp;
pub mod xml;

use crate::base::message::message;
use std::fmt;

/// Why some text is not the document that it should be.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct ReadError {
    pub place: Place,
    pub cause: String,
    /// The text is sound, but some other kind of document.
    pub is_foreign: bool,
    /// A later release wrote it.
    pub is_newer: bool,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&message!("line-column", line = self.line, column = self.column))
    }
}

/// Turns byte offsets into places.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        let breaks = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Lines { text, starts: [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect() }
    }

    pub fn place(&self, offset: usize) -> Place {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset);
        Place { line, column: self.text[self.starts[line - 1]..offset].chars().count() + 1 }
    }
}

impl ReadError {
    pub fn at(text: &str, offset: usize, cause: impl fmt::Display) -> ReadError {
        ReadError {
            place: Lines::of(text).place(offset),
            cause: crate::base::message::clipped(&cause.to_string()),
            is_foreign: false,
            is_newer: false,
        }
    }
}
