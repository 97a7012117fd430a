//! A node, with its rows and pins, and where each part of it stands.

use super::{Chip, ChipKind, Label, Look, Tone, text};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

pub const HEADER_HEIGHT: i32 = 34;
pub const PADDING: i32 = 11;
pub(super) const ROW_HEIGHT: i32 = 24;
/// How far a detail row is indented.
pub(super) const INDENT: i32 = 10;
/// In the simulator a row becomes a button, with a sign of this width in front.
pub(super) const BUTTON_SIGN_WIDTH: i32 = 16;
/// Between the wires that meet a bar.
pub(super) const SLOT_PITCH: i32 = 16;
/// Room for the caption above a bar, and for the count below a join.
const CAPTION_HEIGHT: i32 = 20;
pub(super) const ADD_MEMBER_WIDTH: i32 = 76;
const FOOTER_LINE_HEIGHT: i32 = 18;
const FOOTER_PADDING: i32 = 6;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub key: Key,
    /// Such as `step:1`.
    pub id: String,
    pub shape: Shape,
    pub look: Look,
    /// The index of the frame that it stands in.
    pub frame: Option<usize>,
    /// Parts that it stands for and does not draw, such as the split and the join of a countersign.
    pub folded: Vec<Key>,
    pub name: String,
    /// The name, shortened to fit.
    pub title: String,
    /// Small text beside the title. A dot has the name of its action here, and does not show it.
    pub tag: String,
    pub rows: Vec<Row>,
    /// Its rows have no ids in the file, so a comparison of two versions matches them by name.
    pub matches_rows_by_name: bool,
    pub pins: Vec<Pin>,
    /// The owner and the description, wrapped: at the foot of a card, or under a pill. A note's text is all footer.
    pub footer: Vec<String>,
    pub description: String,
    pub rect: Rect,
    /// How far the caption of a bar, or the footer of a pill, sticks out on either side.
    pub(super) overhang: i32,
    /// Its pins are on its foot, and not on its right side.
    pub(super) is_downward: bool,
}

/// In the Detail view a split and a join are both drawn as an upright bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    Dot,
    #[default]
    Card,
    Pill,
    Split,
    Join,
    Note,
}

/// A line on a card, or in the Overview a chip.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub key: Key,
    /// It is indented under the row that it belongs to, as a result is under its action.
    pub is_detail: bool,
    pub name: String,
    /// The name, shortened to fit.
    pub label: String,
    /// Small text at the right end, such as "auto".
    pub flags: String,
    /// The condition under which it is available. `None` if it always is.
    pub restriction: Option<String>,
    pub tone: Tone,
    /// In the Overview.
    pub chip: Option<Chip>,
}

/// Where a transition leaves its node.
#[derive(Clone, Debug)]
pub struct Pin {
    pub key: Key,
    /// The action or handler that the transition belongs to.
    pub action: Option<Key>,
    /// Below the top of the node. In the Overview, from the middle of the side that wires leave.
    pub offset: i32,
    pub target: PinTarget,
    /// The case stays in this node. No wire shows that, but formats that have no rows draw a loop.
    pub stays: bool,
    /// The case ends, wherever the pin leads.
    pub ends: bool,
    /// The words for its wire. [`Diagram::new`](super::Diagram::new) copies them to the edge.
    pub label: Option<Label>,
    pub is_on_demand: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PinTarget {
    /// The node at this index.
    Node(usize),
    /// Not wired yet.
    Loose,
    /// Something that does not exist, as the file names it.
    Missing(String),
    /// No wire is needed: the case ends, or stays where it is.
    Unneeded,
}

impl Node {
    pub fn shows(&self, key: Key) -> bool {
        self.keys().any(|shown| shown == key)
    }

    /// Its own key, and those of its rows, its pins and their actions.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let of_pins = self.pins.iter().flat_map(|pin| pin.action.into_iter().chain([pin.key]));
        [self.key]
            .into_iter()
            .chain(self.rows.iter().map(|row| row.key))
            .chain(of_pins)
            .chain(self.folded.iter().copied())
    }

    pub fn is_frame(&self) -> bool {
        self.look == Look::Frame
    }

    /// Where "+ Signer" stands on a frame. Pictures leave it empty.
    pub fn add_member_rect(&self) -> Rect {
        Rect::at(Point::new(self.rect.right - ADD_MEMBER_WIDTH - 8, self.rect.top + 10), ADD_MEMBER_WIDTH, 22)
    }

    pub fn is_bar(&self) -> bool {
        matches!(self.shape, Shape::Split | Shape::Join)
    }

    /// With the captions of a bar, and the footer of a pill.
    pub fn bounds(&self) -> Rect {
        let (above, below) = match self.shape {
            _ if self.look != Look::Detail => (0, 0),
            Shape::Split => (CAPTION_HEIGHT, 0),
            Shape::Join => (CAPTION_HEIGHT, CAPTION_HEIGHT),
            Shape::Pill => (0, footer_height(self.footer.len())),
            Shape::Dot | Shape::Card | Shape::Note => (0, 0),
        };
        let Rect { left, top, right, bottom } = self.rect;
        Rect { left: left - self.overhang, top: top - above, right: right + self.overhang, bottom: bottom + below }
    }

    /// With the labels of missing targets too.
    pub fn outer_bounds(&self) -> Rect {
        self.missing_target_labels().map(|(rect, _)| rect).fold(self.bounds(), Rect::union)
    }

    /// The label beside each pin whose target does not exist, such as `step 7?`.
    pub(super) fn missing_target_labels(&self) -> impl Iterator<Item = (Rect, String)> {
        self.pins.iter().filter_map(|pin| {
            let PinTarget::Missing(target) = &pin.target else { return None };
            let (corner, label) =
                (self.pin_point(pin) + Point::new(9, if self.is_downward { 3 } else { -7 }), format!("{target}?"));
            Some((Rect::at(corner, text::width(&label, text::CAPTION), 14), label))
        })
    }

    pub fn corner_radius(&self) -> f32 {
        match self.shape {
            Shape::Card if self.is_frame() => 14.0,
            Shape::Card if self.look != Look::Detail => 10.0,
            Shape::Card => 8.0,
            Shape::Note => 2.0,
            _ => self.rect.width().min(self.rect.height()) as f32 / 2.0,
        }
    }

    pub fn footer_rect(&self) -> Rect {
        let bounds = self.bounds();
        Rect { top: bounds.bottom - footer_height(self.footer.len()), ..bounds }
    }

    /// Each with the middle of its left end.
    pub(super) fn footer_lines(&self) -> impl Iterator<Item = (Point, &str)> {
        let rect = self.footer_rect();
        self.footer.iter().zip(0..).map(move |(line, index)| {
            let x = match self.shape {
                Shape::Pill => rect.center().x - text::width(line, text::CAPTION) / 2,
                _ => rect.left + PADDING,
            };
            let y = rect.top + FOOTER_PADDING + FOOTER_LINE_HEIGHT * index + FOOTER_LINE_HEIGHT / 2;
            (Point::new(x, y), line.as_str())
        })
    }

    /// How far below the top wires arrive.
    pub fn inlet(&self) -> i32 {
        if self.shape == Shape::Card && self.look == Look::Detail { HEADER_HEIGHT / 2 } else { self.rect.height() / 2 }
    }

    pub fn pin_point(&self, pin: &Pin) -> Point {
        let middle = self.rect.center();
        match self.look {
            Look::Detail => Point::new(self.rect.right, self.rect.top + pin.offset),
            _ if self.is_downward => Point::new(middle.x + pin.offset, self.rect.bottom),
            _ => Point::new(self.rect.right, middle.y + pin.offset),
        }
    }

    /// Where the + that draws a new wire stands.
    pub fn handle_point(&self) -> Point {
        match self.shape {
            Shape::Split if self.look == Look::Detail && !self.pins.is_empty() => {
                Point::new(self.rect.center().x, self.rect.bottom + 15)
            }
            _ => Point::new(self.rect.right + 14, self.rect.top + self.inlet()),
        }
    }

    /// Where the badge of its findings stands.
    pub fn badge_point(&self) -> Point {
        match self.shape {
            Shape::Dot => Point::new(self.rect.center().x, self.rect.top - 15),
            Shape::Split | Shape::Join if self.look == Look::Detail => {
                Point::new(self.rect.center().x, self.rect.top - 32)
            }
            _ => Point::new(self.rect.right - 4, self.rect.top - 1),
        }
    }

    /// The index of the row that a pin stands on.
    pub fn row_of(&self, pin: &Pin) -> Option<usize> {
        if self.look != Look::Detail {
            return self.rows.iter().position(|row| Some(row.key) == pin.action);
        }
        usize::try_from((pin.offset - row_top(0)).div_euclid(ROW_HEIGHT)).ok().filter(|row| *row < self.rows.len())
    }

    pub fn row_rect(&self, index: usize) -> Rect {
        if let Some(Chip { rect, .. }) = self.rows[index].chip {
            return Rect::at(self.rect.corner() + rect.corner(), rect.width(), rect.height());
        }
        Rect::at(Point::new(self.rect.left, self.rect.top + row_top(index)), self.rect.width(), ROW_HEIGHT)
    }

    /// The middle of the left end of a row's text.
    pub fn row_start(&self, index: usize) -> Point {
        let indent = if self.rows[index].is_detail { INDENT } else { 0 };
        let row = self.row_rect(index);
        Point::new(row.left + PADDING + indent, row.center().y)
    }

    /// The part of a row that a highlight fills.
    pub fn row_highlight(&self, index: usize) -> Rect {
        if self.rows[index].chip.is_some() {
            return self.row_rect(index);
        }
        let Rect { left, top, right, bottom } = self.row_rect(index);
        Rect { left: left + 5, top: top + 1, right: right - 5, bottom: bottom - 1 }
    }

    /// The box that it would have at another corner.
    pub fn rect_at(&self, corner: Point) -> Rect {
        Rect::at(corner, self.rect.width(), self.rect.height())
    }

    pub fn move_to(&mut self, corner: Point) {
        self.rect = self.rect_at(corner);
    }

    /// Between the middles of the two, along the axes.
    pub fn distance_to(&self, other: &Node) -> i32 {
        let apart = self.rect.center() - other.rect.center();
        apart.x.abs() + apart.y.abs()
    }
}

impl Pin {
    /// Whether it needs a wire and has none.
    pub fn is_unconnected(&self) -> bool {
        matches!(self.target, PinTarget::Loose | PinTarget::Missing(_))
    }
}

impl Row {
    /// Whether it only tells something about its node, and is no part that can be selected.
    pub fn is_fact(&self) -> bool {
        self.chip.is_some_and(|chip| chip.kind == ChipKind::Fact)
    }

    /// Whether it shows only while it is a button in the simulator.
    pub fn is_wired(&self) -> bool {
        self.chip.is_some_and(|chip| chip.kind == ChipKind::Wired)
    }

    pub(super) fn face(&self) -> text::Face {
        if self.is_detail { text::CAPTION } else { text::ROW }
    }
}

pub(super) fn footer_height(lines: usize) -> i32 {
    if lines == 0 { 0 } else { 2 * FOOTER_PADDING + FOOTER_LINE_HEIGHT * lines as i32 }
}

pub(super) fn row_top(index: usize) -> i32 {
    HEADER_HEIGHT + 2 + ROW_HEIGHT * index as i32
}

/// Where the wire at `index` of `count` meets a bar, below the bar's top.
pub(super) fn slot(bar: Rect, index: usize, count: usize) -> i32 {
    let pitch = if count == 2 { 24 } else { SLOT_PITCH };
    bar.height() / 2 + pitch * index as i32 - pitch * (count as i32 - 1) / 2
}
