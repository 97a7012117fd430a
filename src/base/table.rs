//! A table for people, such as those under the diagram on a web page.

use super::message::Message;

/// A cell keeps its line breaks and indentation.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub heading: Message,
    /// A sentence under the heading. Usually empty.
    pub note: Message,
    pub columns: Vec<Message>,
    pub rows: Vec<Vec<Message>>,
}

impl Table {
    pub fn new<const N: usize>(
        heading: Message,
        columns: [Message; N],
        rows: impl Iterator<Item = [Message; N]>,
    ) -> Table {
        Table { heading, note: Message::default(), columns: columns.into(), rows: rows.map(Vec::from).collect() }
    }
}
