//! A review's tables, set on A4 pages. Lengths are in the diagram's units, from the top left corner inside the margins.

use tiny_skia::PathBuilder;

use super::element::{Element, Figure, Label};
use super::review::{Review, Section};
use super::tiles::{A4, FULL_SCALE, MARGIN};
use crate::diagram::palette::{LIGHT, Rgb};
use crate::diagram::scene::{Anchor, Pen};
use crate::diagram::text::{self, Face};

const TITLE: Face = Face { size: 22.0, is_bold: true };
const HEADING: Face = Face { size: 16.0, is_bold: true };
const COLUMN: Face = Face { size: 11.5, is_bold: true };
const CELL: Face = Face { size: 12.0, is_bold: false };
/// In ems.
const LEADING: f32 = 1.4;
/// Above and below the text of a row.
const ROW_PADDING: f32 = 5.0;
const BETWEEN_COLUMNS: i32 = 14;
const BETWEEN_SECTIONS: f32 = 24.0;
/// A longer word is broken rather than given a wider column.
const MAX_WORD_WIDTH: i32 = 130;
/// The paper is turned if a table's columns would get less than this, where they want more.
const COMFORTABLE_WIDTH: i32 = 130;
/// Of a title, a heading or a column's name.
const MAX_HEADING_LINES: usize = 4;
/// A row with more lines may go on over the end of a page.
const MAX_UNBROKEN_LINES: usize = 12;

#[derive(Default)]
pub struct Sheet {
    /// Width and height, in points.
    pub paper: [f32; 2],
    pub elements: Vec<Element>,
    /// Of the sections that start here, each with its distance from the top.
    pub headings: Vec<(String, f32)>,
}

pub fn of(review: &Review) -> Vec<Sheet> {
    if review.sections.is_empty() {
        return Vec::new();
    }
    let wants: Vec<Vec<Want>> = review.sections.iter().map(Want::of_columns).collect();
    let comfortable = |wants: &Vec<Want>| wants.iter().map(|it| it.most.min(COMFORTABLE_WIDTH) + BETWEEN_COLUMNS).sum();
    let upright_room = (A4[0] - 2.0 * MARGIN) / FULL_SCALE;
    let is_upright = wants.iter().map(comfortable).all(|width: i32| width as f32 <= upright_room);
    let paper = if is_upright { A4 } else { [A4[1], A4[0]] };
    let [width, height] = paper.map(|side| (side - 2.0 * MARGIN) / FULL_SCALE);
    let sheet = Sheet { paper, ..Sheet::default() };
    let mut setter = Setter { full: Vec::new(), sheet, width: width as i32, height, heading: String::new(), y: 0.0 };
    setter.paragraph(&review.title, TITLE, LIGHT.text);
    setter.paragraph(&review.subtitle, CELL, LIGHT.muted);
    for (section, wants) in review.sections.iter().zip(&wants) {
        setter.section(section, &column_widths(wants, setter.width));
    }
    setter.turn_page();
    setter.full
}

/// The widths with which a column breaks no word, and no line.
struct Want {
    least: i32,
    most: i32,
}

impl Want {
    fn of_columns(section: &Section) -> Vec<Want> {
        let of_column = |(at, name): (usize, &String)| {
            let cells = section.rows.iter().flat_map(|row| row[at].lines()).map(|line| (line, CELL));
            let mut want = Want { least: 0, most: 0 };
            for (line, face) in cells.chain([(name.as_str(), COLUMN)]) {
                let longest_word = line.split(' ').map(|word| text::width(word, face)).max().unwrap_or(0);
                want.least = want.least.max(longest_word.min(MAX_WORD_WIDTH));
                want.most = want.most.max(text::width(line, face));
            }
            want
        };
        section.columns.iter().enumerate().map(of_column).collect()
    }
}

/// The columns that want less than the others get all that they want, and the rest share alike.
fn column_widths(wants: &[Want], room: i32) -> Vec<i32> {
    let room = room - BETWEEN_COLUMNS * (wants.len() as i32 - 1);
    let up_to = |limit: i32| wants.iter().map(move |want| limit.min(want.most).max(want.least));
    let limit = (0..=room).rev().find(|limit| up_to(*limit).sum::<i32>() <= room).unwrap_or(0);
    let total = up_to(limit).sum::<i32>().max(1);
    up_to(limit).map(|width| width * room / total).collect()
}

/// Each line keeps its indentation when it is wrapped.
fn wrapped(cell: &str, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for line in cell.lines() {
        let spaces = line.len() - line.trim_start_matches(' ').len();
        let indent = &line[..spaces.min((width / 2 / text::width(" ", CELL)) as usize)];
        let pieces = text::wrap(line, CELL, width - text::width(indent, CELL), usize::MAX);
        lines.extend(pieces.iter().map(|piece| format!("{indent}{piece}")));
    }
    lines
}

fn line_height(face: Face) -> f32 {
    face.size * LEADING
}

/// The lines of each cell.
struct Row(Vec<Vec<String>>);

impl Row {
    fn lines(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Of as much as must stand on one page.
    fn unbroken_height(&self) -> f32 {
        self.lines().min(MAX_UNBROKEN_LINES) as f32 * line_height(CELL) + 2.0 * ROW_PADDING
    }
}

struct Setter {
    full: Vec<Sheet>,
    sheet: Sheet,
    width: i32,
    height: f32,
    /// Of the section that is being set.
    heading: String,
    /// The top of what comes next.
    y: f32,
}

impl Setter {
    fn section(&mut self, section: &Section, widths: &[i32]) {
        let names = section.columns.iter().zip(widths);
        let head = Row(names.map(|(name, width)| text::wrap(name, COLUMN, *width, MAX_HEADING_LINES)).collect());
        let row = |cells: &Vec<String>| Row(cells.iter().zip(widths).map(|(it, width)| wrapped(it, *width)).collect());
        let first_row = section.rows.first().map_or(0.0, |first| row(first).unbroken_height());
        let introduction = line_height(HEADING) + 2.0 * line_height(CELL);
        self.y += BETWEEN_SECTIONS;
        if self.y + introduction + head.unbroken_height() + first_row > self.height {
            self.turn_page();
        }
        self.heading.clone_from(&section.heading);
        self.sheet.headings.push((section.heading.clone(), self.y));
        self.paragraph(&section.heading, HEADING, LIGHT.text);
        self.paragraph(&section.note, CELL, LIGHT.muted);
        self.head(&head, widths);
        for row in section.rows.iter().map(row) {
            self.make_room(row.unbroken_height(), &head, widths);
            self.y += ROW_PADDING;
            for line in 0..row.lines() {
                self.make_room(line_height(CELL), &head, widths);
                self.line(&row, line, widths, CELL);
            }
            self.rule(LIGHT.line);
        }
    }

    /// A table that is continued has its heading and its head on the next page too.
    fn make_room(&mut self, height: f32, head: &Row, widths: &[i32]) {
        if self.y + height > self.height {
            self.turn_page();
            self.paragraph(&self.heading.clone(), COLUMN, LIGHT.muted);
            self.head(head, widths);
        }
    }

    fn head(&mut self, head: &Row, widths: &[i32]) {
        self.y += ROW_PADDING;
        for line in 0..head.lines() {
            self.line(head, line, widths, COLUMN);
        }
        self.rule(LIGHT.wire);
    }

    fn line(&mut self, row: &Row, line: usize, widths: &[i32], face: Face) {
        let mut left = 0;
        for (cell, width) in row.0.iter().zip(widths) {
            if let Some(text) = cell.get(line) {
                self.label(text.clone(), left, face, LIGHT.text);
            }
            left += width + BETWEEN_COLUMNS;
        }
        self.y += line_height(face);
    }

    fn paragraph(&mut self, words: &str, face: Face, colour: Rgb) {
        for line in text::wrap(words, face, self.width, MAX_HEADING_LINES) {
            self.label(line, 0, face, colour);
            self.y += line_height(face);
        }
    }

    fn label(&mut self, text: String, left: i32, face: Face, colour: Rgb) {
        let (x, baseline) = (left as f32, self.y + face.size * 1.08);
        let label = Label { text, tooltip: None, x, baseline, anchor: Anchor::Start, face, colour };
        self.sheet.elements.push(Element::Label(label));
    }

    fn rule(&mut self, colour: Rgb) {
        self.y += ROW_PADDING;
        let mut line = PathBuilder::new();
        line.move_to(0.0, self.y);
        line.line_to(self.width as f32, self.y);
        if let Some(outline) = line.finish() {
            let figure = Figure { outline, fill: None, pen: Some(Pen::solid(0.8, colour)) };
            self.sheet.elements.push(Element::Figure(figure));
        }
    }

    fn turn_page(&mut self) {
        let next = Sheet { paper: self.sheet.paper, ..Sheet::default() };
        self.full.push(std::mem::replace(&mut self.sheet, next));
        self.y = 0.0;
    }
}
