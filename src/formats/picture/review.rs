//! What goes to a reviewer with the picture, in words.

use std::collections::BTreeSet;

use super::escape::printable;
use super::fonts;
use crate::base::message::{Language, Message};
use crate::base::table::Table;

/// All its text is printable, but for the line breaks in cells.
#[derive(Default)]
pub struct Review {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) language: Language,
    pub(super) sections: Vec<Section>,
}

pub(super) struct Section {
    pub heading: String,
    pub note: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Review {
    /// Tables and columns with nothing in them are left out.
    pub fn new(title: &str, subtitle: &Message, tables: &[Table], language: Language) -> Review {
        let line = |text: &Message| printable(&language.words(text));
        let cell = |text: &Message| language.words(text).lines().map(printable).collect::<Vec<_>>().join("\n");
        let section = |table: &Table| {
            let is_used = |column: &usize| table.rows.iter().any(|row| !row[*column].is_empty());
            let used: Vec<usize> = (0..table.columns.len()).filter(is_used).collect();
            Section {
                heading: line(&table.heading),
                note: line(&table.note),
                columns: used.iter().map(|at| line(&table.columns[*at])).collect(),
                rows: table.rows.iter().map(|row| used.iter().map(|at| cell(&row[*at])).collect()).collect(),
            }
        };
        let sections = tables.iter().map(section).filter(|section| !section.columns.is_empty()).collect();
        Review { title: printable(title), subtitle: line(subtitle), language, sections }
    }

    /// Those that the bundled fonts lack. A PDF shows a box for each.
    pub fn missing_letters(&self) -> BTreeSet<char> {
        let of_sections = self.sections.iter().flat_map(|section| {
            [&section.heading, &section.note].into_iter().chain(&section.columns).chain(section.rows.iter().flatten())
        });
        fonts::missing_letters([&self.title, &self.subtitle].into_iter().chain(of_sections).flat_map(|it| it.lines()))
    }
}
