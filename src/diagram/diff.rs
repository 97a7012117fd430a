//! Where the differences between two versions show on the newer one's diagram.

use rustc_hash::{FxHashMap, FxHashSet};

use super::palette::{Palette, Rgb};
use super::scene::{Anchor, Mark, Pen, Surface};
use super::text::{self, Face};
use super::{Diagram, HEADER_HEIGHT, Look, Node, PADDING, Pin, PinTarget, Row, View};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};

const GAP: i32 = 24;
const TAG: Face = Face { size: 11.5, is_bold: true };
const TAG_HEIGHT: i32 = 16;
const TAG_PADDING: i32 = 5;
/// Between a node and the outline that marks it.
const CLEARANCE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffMark {
    Added,
    Removed,
    Changed,
    Moved,
}

impl DiffMark {
    /// So that colour is not the only signal.
    fn sign(self) -> &'static str {
        match self {
            DiffMark::Added => "+",
            DiffMark::Removed => "−",
            DiffMark::Changed => "~",
            DiffMark::Moved => "→",
        }
    }

    /// Such as "+ Added".
    pub fn words(self) -> Message {
        let word = match self {
            DiffMark::Added => message!("added"),
            DiffMark::Removed => message!("removed"),
            DiffMark::Changed => message!("changed"),
            DiffMark::Moved => message!("moved"),
        };
        Message::from(self.sign()) + " " + word
    }

    pub fn label(self, language: Language) -> String {
        language.words(&self.words())
    }

    pub fn colour<Colour: Copy>(self, colours: &Palette<Colour>) -> Colour {
        match self {
            DiffMark::Added => colours.live,
            DiffMark::Removed => colours.error,
            DiffMark::Changed => colours.warning,
            DiffMark::Moved => colours.muted,
        }
    }
}

#[derive(Clone, Default)]
pub struct DiffMarks {
    /// Of the nodes and rows of the new version, and of the wires of its Overview.
    present: FxHashMap<Key, DiffMark>,
    /// By node, the rows that only the old version has.
    removed_rows: FxHashMap<Key, Vec<Row>>,
    removed_nodes: Vec<Node>,
}

impl DiffMarks {
    /// A removed element has its key in `old`, and any other its key in `new`.
    pub fn new(changes: impl Iterator<Item = (Key, DiffMark)>, old: &Diagram, new: &Diagram) -> DiffMarks {
        let (mut marks, mut removed) = (DiffMarks::default(), FxHashSet::default());
        for (key, mark) in changes {
            if mark == DiffMark::Removed {
                removed.insert(key);
            } else {
                marks.present.insert(key, mark);
            }
        }
        marks.removed_nodes = old.nodes.iter().filter(|node| removed.contains(&node.key)).cloned().collect();
        let old_nodes: FxHashMap<&str, &Node> = old.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        for (node, old_node) in new.nodes.iter().filter_map(|node| Some((node, *old_nodes.get(node.id.as_str())?))) {
            let by_name = node.matches_rows_by_name && marks.present.contains_key(&node.key);
            let lacks = |node: &Node, row: &Row| by_name && node.rows.iter().all(|other| other.name != row.name);
            let removed_rows: Vec<Row> =
                own_rows(old_node).filter(|row| removed.contains(&row.key) || lacks(node, row)).cloned().collect();
            let added_rows = own_rows(node).filter(|row| lacks(old_node, row));
            marks.present.extend(added_rows.map(|row| (row.key, DiffMark::Added)));
            if new.view == View::Overview {
                let known: Vec<_> = old_node.pins.iter().map(|pin| wire(old, pin)).collect();
                for pin in node.pins.iter().filter(|pin| wire(new, pin).is_some() && !known.contains(&wire(new, pin))) {
                    let is_new = pin.action.and_then(|action| marks.get(action)) == Some(DiffMark::Added);
                    marks.present.insert(pin.key, if is_new { DiffMark::Added } else { DiffMark::Changed });
                }
            }
            // The XML keeps a step's owner and due date in the results that lead to it, but its card shows them.
            let looks_changed = heading(node) != heading(old_node);
            let has_lost = !removed_rows.is_empty() || old_node.keys().any(|key| removed.contains(&key));
            if has_lost || looks_changed || node.keys().any(|key| marks.present.contains_key(&key)) {
                marks.present.entry(node.key).or_insert(DiffMark::Changed);
                marks.removed_rows.insert(node.key, removed_rows);
            }
        }
        marks
    }

    /// Of a node or a row of the new version.
    pub fn get(&self, key: Key) -> Option<DiffMark> {
        self.present.get(&key).copied()
    }

    pub fn removed_rows(&self, node: Key) -> &[Row] {
        self.removed_rows.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Each with its box, in a row under `diagram`.
    pub fn removed_nodes(&self, diagram: &Diagram) -> impl Iterator<Item = (&Node, Rect)> {
        let bounds = self.removed_nodes.first().and_then(|_| diagram.bounds()).unwrap_or_default();
        self.removed_nodes.iter().scan(bounds.left, move |left, node| {
            let width = (text::width(&node.title, text::TITLE) + 2 * PADDING).max(110);
            let rect = Rect::at(Point::new(*left, bounds.bottom + 2 * GAP), width, HEADER_HEIGHT);
            *left = rect.right + GAP;
            Some((node, rect))
        })
    }

    /// Where an element is shown that only the old version has.
    pub fn place_of_removed(&self, key: Key, diagram: &Diagram) -> Option<Rect> {
        if let Some((_, rect)) = self.removed_nodes(diagram).find(|(node, _)| node.shows(key)) {
            return Some(rect);
        }
        let (node, _) = self.removed_rows.iter().find(|(_, rows)| rows.iter().any(|row| row.key == key))?;
        Some(diagram.node_showing(*node)?.bounds())
    }

    /// Around all that [`DiffMarks::paint`] adds.
    pub fn bounds(&self, diagram: &Diagram, language: Language) -> Option<Rect> {
        let marked = diagram.nodes.iter().filter_map(|node| Some((node, self.get(node.key)?)));
        let tags = marked.flat_map(|(node, mark)| self.tags(diagram, node, mark, language)).map(|tag| tag.rect);
        tags.chain(self.removed_nodes(diagram).map(|(_, rect)| rect)).reduce(Rect::union)
    }

    /// On top of the diagram's scene: all of it, or what reaches into `area`.
    pub fn paint(
        &self,
        diagram: &Diagram,
        colours: &Palette,
        language: Language,
        area: Option<Rect>,
        surface: &mut impl Surface,
    ) {
        let is_wanted = |rect: Rect| area.is_none_or(|area| rect.grown(4 * GAP).overlaps(area));
        let marked = diagram.nodes.iter().filter(|node| is_wanted(node.rect));
        for (node, mark) in marked.filter_map(|node| Some((node, self.get(node.key)?))) {
            let radius = node.corner_radius().min(HEADER_HEIGHT as f32 / 2.0) + CLEARANCE as f32;
            let pen = Pen::solid(2.2, mark.colour(colours));
            surface.paint(Mark::Outline { rect: node.bounds().grown(CLEARANCE), radius, pen });
            for (index, row_mark) in self.marked_rows(node, mark) {
                let (rect, radius) = match node.rows[index].chip {
                    Some(chip) => (node.row_rect(index), chip.rect.height() as f32 / 2.0),
                    None => (node.row_highlight(index), 4.0),
                };
                surface.paint(Mark::Outline { rect, radius, pen: Pen::solid(1.5, row_mark.colour(colours)) });
            }
            for tag in self.tags(diagram, node, mark, language) {
                tag.paint(colours, surface);
            }
        }
        for (node, rect) in self.removed_nodes(diagram).filter(|(_, rect)| is_wanted(*rect)) {
            let pen = Pen { is_dashed: true, ..Pen::solid(1.8, colours.error) };
            surface.paint(Mark::Box { rect, radius: 8.0, fill: colours.error_wash, pen: Some(pen) });
            centred(surface, rect, [&node.title, &node.name], text::TITLE, colours.error);
            Tag::above(rect, DiffMark::Removed, language).paint(colours, surface);
        }
    }

    /// By index. All the rows of a new node are new, which its own mark says.
    fn marked_rows(&self, node: &Node, mark: DiffMark) -> impl Iterator<Item = (usize, DiffMark)> {
        let rows = node.rows.iter().enumerate().filter(move |(_, row)| mark != DiffMark::Added && row.key != node.key);
        rows.filter(|(_, row)| !row.is_wired()).filter_map(|(index, row)| Some((index, self.get(row.key)?)))
    }

    /// The node's own, a sign on each marked row and wire, and the names of its removed rows.
    fn tags(&self, diagram: &Diagram, node: &Node, mark: DiffMark, language: Language) -> Vec<Tag> {
        let bounds = node.bounds();
        let mut tags = vec![Tag::above(bounds, mark, language)];
        for (index, mark) in self.marked_rows(node, mark) {
            let (row, rect) = (&node.rows[index], node.row_rect(index));
            let on_chip = Point::new(rect.right - 2, rect.top);
            let beside_row = Point::new(rect.left - CLEARANCE, rect.center().y);
            tags.push(Tag::sign(if row.chip.is_some() { on_chip } else { beside_row }, mark));
        }
        let edges =
            diagram.index_of(node.key).filter(|_| diagram.view == View::Overview).map(|at| diagram.edges_from(at));
        for edge in diagram.edges[edges.unwrap_or_default()].iter().filter(|edge| !edge.is_on_demand) {
            if let Some(mark) = self.get(diagram.key_of(edge)) {
                let on_label = edge.label.as_ref().map(|label| Point::new(label.rect.right - 2, label.rect.top));
                tags.push(Tag::sign(on_label.unwrap_or_else(|| edge.middle()), mark));
            }
        }
        for (row, line) in self.removed_rows(node.key).iter().zip(0..) {
            let corner =
                Point::new(node.rect.left + CLEARANCE, bounds.bottom + 2 * CLEARANCE + (TAG_HEIGHT + 2) * line);
            let words =
                text::fit(&format!("{} {}", DiffMark::Removed.sign(), row.name), TAG, node.rect.width().max(100));
            tags.push(Tag::at(corner, words, DiffMark::Removed));
        }
        tags
    }
}

/// Without those that only state a fact about the node.
fn own_rows(node: &Node) -> impl Iterator<Item = &Row> {
    node.rows.iter().filter(|row| row.key != node.key)
}

/// The id of the node that it leads to, and the words on it.
fn wire<'a>(diagram: &'a Diagram, pin: &'a Pin) -> Option<(&'a str, Vec<&'a String>)> {
    let PinTarget::Node(to) = pin.target else { return None };
    let words = pin.label.iter().flat_map(|label| [&label.name].into_iter().chain(label.lines.iter().map(|it| &it.0)));
    Some((&diagram.nodes[to].id, words.collect()))
}

/// Who does it and when it is due, in the Overview.
fn heading(node: &Node) -> Option<[&str; 2]> {
    if let Look::Card(heading) = &node.look { Some([&heading.subtitle, &heading.due]) } else { None }
}

/// Words on a fill of their mark's colour, which can be read over any wire.
struct Tag {
    rect: Rect,
    words: String,
    mark: DiffMark,
}

impl Tag {
    fn at(corner: Point, words: String, mark: DiffMark) -> Tag {
        Tag { rect: Rect::at(corner, text::width(&words, TAG) + 2 * TAG_PADDING, TAG_HEIGHT), words, mark }
    }

    fn above(node: Rect, mark: DiffMark, language: Language) -> Tag {
        Tag::at(node.corner() + Point::new(CLEARANCE, CLEARANCE - TAG_HEIGHT), mark.label(language), mark)
    }

    fn sign(centre: Point, mark: DiffMark) -> Tag {
        Tag { rect: Rect::at(centre, 0, 0).grown(TAG_HEIGHT / 2 - 1), words: mark.sign().to_owned(), mark }
    }

    fn paint(&self, colours: &Palette, surface: &mut impl Surface) {
        let (radius, fill) = (self.rect.height() as f32 / 2.0, self.mark.colour(colours));
        surface.paint(Mark::Box { rect: self.rect, radius, fill, pen: None });
        centred(surface, self.rect, [&self.words, &self.words], TAG, colours.on_colour);
    }
}

fn centred(surface: &mut impl Surface, rect: Rect, [text, full]: [&str; 2], face: Face, colour: Rgb) {
    surface.paint(Mark::Text { at: rect.center(), anchor: Anchor::Middle, text, full, face, colour });
}
