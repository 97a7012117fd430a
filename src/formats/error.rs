//! Why a text cannot be read, and where.

use crate::base::message::{Message, ToMessage, message};

/// In characters. A cause can quote the text, where a name can have any length.
const MAX_CAUSE_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub place: Place,
    pub cause: Message,
    pub kind: ReadErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadErrorKind {
    Invalid,
    /// The text is well-formed, but is some other kind of document.
    Foreign,
    /// A later release wrote it.
    Newer,
}

impl ReadError {
    pub fn at(text: &str, offset: usize, cause: impl ToMessage) -> ReadError {
        let cause = cause.to_message().cut(MAX_CAUSE_LENGTH);
        ReadError { place: Lines::of(text).place(offset), cause, kind: ReadErrorKind::Invalid }
    }

    pub fn of_kind(self, kind: ReadErrorKind) -> ReadError {
        ReadError { kind, ..self }
    }
}

impl ToMessage for ReadError {
    fn to_message(&self) -> Message {
        self.place.to_message() + ": " + self.cause.clone()
    }
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl ToMessage for Place {
    fn to_message(&self) -> Message {
        message!("line-column", line = self.line, column = self.column)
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
