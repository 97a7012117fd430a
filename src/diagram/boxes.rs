//! The sizes of nodes, from what they have to say.

use super::*;
use crate::base::annotation::Note;

pub(super) const SLOT_PITCH: i32 = 16;
const BAR_WIDTH: i32 = 10;
const SHORTEST_BAR: i32 = 60;
const NARROWEST_CARD: i32 = 148;
const NARROWEST_PILL: i32 = 104;
/// A name widens its card further than a condition or an owner does.
const WIDEST: i32 = 320;
const WIDEST_FOR_DETAIL: i32 = 250;
/// Between two texts on one line.
const GAP: i32 = 10;
/// In the simulator a row becomes a button with an arrow in front.
const PLAY_ARROW: i32 = 16;
const WIDEST_NOTE: i32 = 240;
const NARROWEST_NOTE: i32 = 90;
const MAX_NOTE_LINES: usize = 40;
const MAX_DESCRIPTION_LINES: usize = 3;
/// A description widens its card only this far, and then wraps.
const WIDEST_FOR_DESCRIPTION: i32 = 200;

impl Diagram {
    /// With an edge for each pin that leads somewhere.
    pub(super) fn wired(mut nodes: Vec<Node>, notes: &[Note], bends: &Bends) -> Diagram {
        let mut edges = Vec::new();
        let mut arrivals = vec![0; nodes.len()];
        for (from, node) in nodes.iter().enumerate() {
            for (pin, it) in node.pins.iter().enumerate() {
                let Lead::To(to) = it.lead else { continue };
                let (bends, points) = (Vec::new(), Vec::new());
                edges.push(Edge { from, pin, to, is_back: false, bends, points, extent: Rect::default() });
                arrivals[to] += 1;
            }
        }
        let bars = nodes.iter_mut().zip(arrivals).filter(|(node, _)| node.is_bar());
        bars.for_each(|(bar, arrivals)| size_bar(bar, arrivals));
        nodes.extend(notes.iter().zip(1..).map(|(it, number)| note(it, number)));
        let keys = nodes.iter().enumerate().rev().flat_map(|(index, node)| node.keys().map(move |key| (key, index)));
        let mut diagram = Diagram { homes: keys.collect(), nodes, edges, extent: Rect::default() };
        for (link, points) in bends {
            let ends = diagram.index_of(link.from).zip(diagram.index_of(link.to));
            let edge = ends.and_then(|(from, to)| {
                diagram.edges_from(from).filter(|edge| diagram.edges[*edge].to == to).nth(link.nth)
            });
            edge.into_iter().for_each(|edge| diagram.edges[edge].bends.clone_from(points));
        }
        diagram
    }
}

/// What a node says besides its name.
#[derive(Default)]
pub(super) struct About<'a> {
    /// In words, such as "Owner: alice".
    pub owner: Option<String>,
    pub description: &'a str,
}

impl About<'_> {
    fn wanted_width(&self) -> i32 {
        let width = |text| text::width(text, text::CAPTION) + 2 * PADDING;
        self.owner
            .as_deref()
            .map_or(0, width)
            .min(WIDEST_FOR_DETAIL)
            .max(width(self.description).min(WIDEST_FOR_DESCRIPTION))
    }

    fn lines(&self, room: i32) -> Vec<String> {
        let owner = self.owner.iter().map(|owner| text::fit(owner, text::CAPTION, room));
        let words = self.description.split_whitespace().collect::<Vec<_>>().join(" ");
        owner.chain(text::wrap(&words, text::CAPTION, room, MAX_DESCRIPTION_LINES)).collect()
    }
}

fn note(note: &Note, number: usize) -> Node {
    let mut footer = text::wrap(&note.text, text::ROW, WIDEST_NOTE - 2 * PADDING, MAX_NOTE_LINES);
    footer.resize(footer.len().max(1), String::new());
    let width = footer.iter().map(|line| text::width(line, text::ROW) + 2 * PADDING).fold(NARROWEST_NOTE, i32::max);
    let (id, height) = (format!("note:{number}"), footer_height(footer.len()));
    let mut node = Node { footer, ..plain(note.key, &id, Shape::Note, note.text.clone(), width, height) };
    node.move_to(note.corner());
    node
}

pub(super) fn bar(key: Key, id: &str, shape: Shape, name: String, pins: Vec<Pin>) -> Node {
    let overhang = (text::width(&name, text::CAPTION) - BAR_WIDTH).max(0) / 2;
    Node { pins, overhang, ..plain(key, id, shape, name, BAR_WIDTH, SHORTEST_BAR) }
}

pub(super) fn plain(key: Key, id: &str, shape: Shape, name: String, width: i32, height: i32) -> Node {
    let rect = Rect::at(Point::default(), width, height);
    Node {
        key,
        id: id.to_owned(),
        shape,
        title: name.clone(),
        name,
        tag: String::new(),
        rows: Vec::new(),
        pins: Vec::new(),
        footer: Vec::new(),
        description: String::new(),
        rect,
        overhang: 0,
    }
}

/// As wide as its text needs, within limits.
pub(super) fn card(
    key: Key,
    id: &str,
    name: String,
    tag: String,
    mut rows: Vec<Row>,
    pins: Vec<Pin>,
    about: &About<'_>,
) -> Node {
    let beside = |text: &str| if text.is_empty() { 0 } else { GAP + text::width(text, text::CAPTION) };
    let around = |row: &Row| 2 * PADDING + beside(&row.marks) + if row.is_detail { INDENT } else { PLAY_ARROW };
    let face = |row: &Row| if row.is_detail { text::CAPTION } else { text::ROW };
    let around_title = 2 * PADDING + beside(&tag);
    let wanted = rows
        .iter()
        .map(|row| {
            (text::width(&row.name, face(row)) + around(row)).min(if row.is_detail {
                WIDEST_FOR_DETAIL
            } else {
                WIDEST
            })
        })
        .fold(text::width(&name, text::TITLE) + around_title, i32::max);
    let width = wanted.max(about.wanted_width()).clamp(NARROWEST_CARD, WIDEST);
    for row in &mut rows {
        row.label = text::fit(&row.name, face(row), width - around(row));
    }
    let footer = about.lines(width - 2 * PADDING);
    let height = if rows.is_empty() { HEADER_HEIGHT } else { row_top(rows.len()) + 3 } + footer_height(footer.len());
    Node {
        footer,
        description: about.description.trim().to_owned(),
        title: text::fit_both_ends(&name, text::TITLE, width - around_title),
        tag,
        rows,
        pins,
        ..plain(key, id, Shape::Card, name, width, height)
    }
}

pub(super) fn pill(key: Key, id: &str, name: String, about: &About<'_>) -> Node {
    let title = text::fit_both_ends(&name, text::TITLE, WIDEST - HEADER_HEIGHT);
    let width = (text::width(&title, text::TITLE) + HEADER_HEIGHT).max(NARROWEST_PILL);
    let footer = about.lines(width.max(WIDEST_FOR_DESCRIPTION - 2 * PADDING));
    let overhang = footer.iter().map(|line| (text::width(line, text::CAPTION) - width) / 2).fold(0, i32::max);
    let description = about.description.trim().to_owned();
    Node { title, footer, description, overhang, ..plain(key, id, Shape::Pill, name, width, HEADER_HEIGHT) }
}

fn size_bar(bar: &mut Node, arrivals: usize) {
    let slots = if bar.shape == Shape::Join { arrivals } else { bar.pins.len() };
    bar.rect = Rect::at(Point::default(), BAR_WIDTH, (SLOT_PITCH * (slots as i32 + 1)).max(SHORTEST_BAR));
    let count = bar.pins.len();
    for (place, pin) in bar.pins.iter_mut().enumerate() {
        pin.offset = slot(bar.rect, place, count);
    }
}
