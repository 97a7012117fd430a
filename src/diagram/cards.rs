//! The constructors of the Overview's nodes. They size each for its text.

use super::look::{CHIP, NAME};
use super::node::ADD_MEMBER_WIDTH;
use super::text::{self, Face};
use super::{Chip, ChipKind, Diagram, Heading, Look, Node, Pin, PinTarget, Row, Shape, Tone, View};
use crate::base::annotation::Bends;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

pub(super) const HEADING_HEIGHT: i32 = 60;
/// From a card's left side to its name, past the icon.
pub(super) const NAME_INDENT: i32 = 52;
pub(super) const MARGIN: i32 = 12;
pub(super) const CLOCK_WIDTH: i32 = 20;
/// Inside a frame or a list.
pub(super) const INSET: i32 = 16;
pub(super) const CAPTION_LINE: i32 = 21;
pub(super) const SIGN_WIDTH: i32 = 16;
const CARD_WIDTH: i32 = 250;
const MAX_CARD_WIDTH: i32 = 350;
const CHIP_HEIGHT: i32 = 20;
const CHIP_PADDING: i32 = 8;
const CHIP_GAP: i32 = 5;
const BUTTON_HEIGHT: i32 = 24;
const LINE_HEIGHT: i32 = 22;
const MIN_LIST_WIDTH: i32 = 230;
const MAX_LIST_WIDTH: i32 = 420;
const START_SIZE: i32 = 18;
const END_SIZE: (i32, i32) = (120, 36);
const GATEWAY_SIZE: (i32, i32) = (96, 28);
const MEMBER_GAP: i32 = 18;
/// Between members that a wire joins.
const WIRED_MEMBER_GAP: i32 = 30;
const MAX_MEMBERS_IN_LINE: usize = 4;
const LOOSE_PIN_PITCH: i32 = 22;

/// What a node of the Overview holds, before it has a size.
#[derive(Default)]
pub struct Content {
    pub key: Key,
    pub id: String,
    pub name: String,
    pub rows: Vec<Row>,
    pub pins: Vec<Pin>,
    pub folded: Vec<Key>,
}

impl Content {
    pub fn new(key: Key, id: String, name: String) -> Content {
        Content { key, id, name, rows: Vec::new(), pins: Vec::new(), folded: Vec::new() }
    }

    /// Returns the new row.
    pub fn add_chip(&mut self, kind: ChipKind, key: Key, name: String, tone: Tone) -> &mut Row {
        let chip = Some(Chip { kind, ..Chip::default() });
        self.rows.push_mut(Row { key, label: name.clone(), name, tone, chip, ..Row::default() })
    }

    pub fn add_fact(&mut self, name: String, tone: Tone) -> &mut Row {
        self.add_chip(ChipKind::Fact, self.key, name, tone)
    }

    /// Whether any chip shows outside the simulator.
    pub fn has_chips(&self) -> bool {
        self.rows.iter().any(|row| !row.is_wired())
    }

    pub fn card(mut self, mut heading: Heading) -> Node {
        let due = if heading.due.is_empty() { 0 } else { text::width(&heading.due, text::ROW) + CLOCK_WIDTH + 8 };
        let widest_chip = self.rows.iter().filter(|row| !row.is_wired()).map(chip_width).max().unwrap_or(0);
        let of_name = text::width(&self.name, NAME) + NAME_INDENT + MARGIN;
        let width = of_name.max(widest_chip + 2 * MARGIN).clamp(CARD_WIDTH, MAX_CARD_WIDTH);
        let room = width - NAME_INDENT - MARGIN;
        heading.subtitle = text::fit(&heading.subtitle, text::ROW, room - due);
        let chips = self.rows.iter_mut().filter(|row| !row.is_wired());
        let bottom = flow(chips, Point::new(MARGIN, HEADING_HEIGHT - 4), MARGIN, width - MARGIN);
        let height = bottom.map_or(HEADING_HEIGHT, |bottom| bottom + 8);
        let title = text::fit_both_ends(&self.name, NAME, room);
        Node { title, ..self.node(Shape::Card, Look::Card(heading), (width, height)) }
    }

    pub fn start(mut self) -> Node {
        // With one way to start, the dot is itself the simulator's button.
        if self.rows.len() == 1 {
            self.folded.extend(self.rows.drain(..).map(|row| row.key));
        }
        self.node(Shape::Dot, Look::Plain(Tone::Neutral), (START_SIZE, START_SIZE))
    }

    pub fn end(self, tone: Tone) -> Node {
        self.pill(Shape::Pill, tone, text::TITLE, END_SIZE)
    }

    /// A split or a join, which says in words what it does.
    pub fn gateway(self, shape: Shape) -> Node {
        self.pill(shape, Tone::Neutral, CHIP, GATEWAY_SIZE)
    }

    fn pill(self, shape: Shape, tone: Tone, face: Face, (min_width, height): (i32, i32)) -> Node {
        let margins = height + tone.icon_width();
        let title = text::fit_both_ends(&self.name, face, MAX_CARD_WIDTH - margins);
        let width = min_width.max(text::width(&title, face) + margins);
        // An even width has a middle, for a straight wire to meet.
        Node { title, ..self.node(shape, Look::Plain(tone), (width + width % 2, height)) }
    }

    /// A line for each row, with its flags after its name.
    pub fn list(mut self) -> Node {
        let room = MAX_LIST_WIDTH - 2 * INSET;
        let (mut width, mut top) = (MIN_LIST_WIDTH, CAPTION_LINE + 10);
        for row in &mut self.rows {
            row.label = text::fit(&row.label, text::TITLE, room * 2 / 3);
            let used = row.tone.icon_width() + text::width(&row.label, text::TITLE) + CHIP_GAP;
            row.flags = text::fit(&row.flags, text::ROW, room - used);
            width = width.max(used + text::width(&row.flags, text::ROW) + 2 * INSET);
        }
        for chip in self.rows.iter_mut().flat_map(|row| &mut row.chip) {
            chip.rect = Rect::at(Point::new(INSET / 2, top), width - INSET, LINE_HEIGHT);
            top += LINE_HEIGHT;
        }
        self.node(Shape::Card, Look::List, (width, top + 8))
    }

    /// [`Diagram::overview`] sizes it, once its members are known.
    pub fn frame(self) -> Node {
        let title = text::fit_both_ends(&self.name, NAME, CARD_WIDTH - ADD_MEMBER_WIDTH);
        Node { title, ..self.node(Shape::Card, Look::Frame, (0, 0)) }
    }

    fn node(self, shape: Shape, look: Look, (width, height): (i32, i32)) -> Node {
        let Content { key, id, name, rows, mut pins, folded } = self;
        let has_wire = pins.iter().any(|pin| matches!(pin.target, PinTarget::Node(_)) && !pin.is_on_demand);
        for (pin, place) in pins.iter_mut().filter(|pin| pin.is_unconnected()).zip(i32::from(has_wire)..) {
            pin.offset = place * LOOSE_PIN_PITCH;
        }
        let mut node = Node { look, rows, pins, folded, ..Node::empty(key, id, shape, name, width, height) };
        node.place_buttons();
        node
    }
}

fn chip_width(row: &Row) -> i32 {
    let sign = if row.is_wired() { SIGN_WIDTH + 4 } else { row.tone.icon_width() };
    text::width(&row.label, CHIP) + 2 * CHIP_PADDING + sign
}

/// Sets chips side by side from `start`, and goes on at `left` when a line reaches `right`. Returns the bottom of the last.
fn flow<'a>(rows: impl Iterator<Item = &'a mut Row>, start: Point, left: i32, right: i32) -> Option<i32> {
    let (mut at, mut bottom) = (start, None);
    for row in rows {
        let excess = chip_width(row) - (right - left);
        if excess > 0 {
            row.label = text::fit(&row.label, CHIP, text::width(&row.label, CHIP) - excess);
        }
        let (width, height) = (chip_width(row), if row.is_wired() { BUTTON_HEIGHT } else { CHIP_HEIGHT });
        let Some(chip) = &mut row.chip else { continue };
        if at.x > left && (at.x + width > right || chip.starts_line) {
            at = Point::new(left, at.y + height + CHIP_GAP);
        }
        chip.rect = Rect::at(at, width, height);
        (at.x, bottom) = (at.x + width + CHIP_GAP, Some(chip.rect.bottom));
    }
    bottom
}

impl Node {
    /// Hangs the rows that show only in the simulator on its foot.
    fn place_buttons(&mut self) {
        let (width, height) = (self.rect.width(), self.rect.height());
        let (start, room) = match self.shape {
            Shape::Card => (Point::new(CHIP_GAP, height - 5), width - CHIP_GAP),
            _ => (Point::new(width + 8, (height - BUTTON_HEIGHT) / 2), MAX_LIST_WIDTH),
        };
        let labels = || self.pins.iter().filter(|pin| !pin.is_on_demand).flat_map(|pin| &pin.label);
        let mut buttons: Vec<&mut Row> = self.rows.iter_mut().filter(|row| row.is_wired()).collect();
        // Those that will move to a label, or are mostly hidden, leave no gap if they come last.
        buttons.sort_by_cached_key(|row| {
            (labels().any(|label| label.name == row.name), row.chip.is_some_and(|chip| chip.is_rare))
        });
        flow(buttons.into_iter(), start, start.x, start.x + room);
    }
}

impl Diagram {
    /// The members of a frame follow it. Sized, but not yet placed.
    pub fn overview(mut nodes: Vec<Node>) -> Diagram {
        show_only_ways_in(&mut nodes);
        let mut diagram = Diagram { view: View::Overview, ..Diagram::new(nodes, &Bends::new()) };
        diagram.turn_frames(true);
        diagram
    }

    /// Sets the members of each frame across the flow, or along it if they follow each other, and fits the frame to them.
    pub fn turn_frames(&mut self, is_downward: bool) {
        for index in 0..self.nodes.len() {
            self.nodes[index].is_downward = is_downward;
            if self.nodes[index].is_frame() {
                self.fit_frame(index, is_downward);
            }
        }
    }

    /// Makes the words on a wire the simulator's button for the action that they name. To be called once they are placed.
    pub(super) fn put_buttons_on_labels(&mut self) {
        for (index, edge) in self.edges.iter().enumerate().rev().filter(|(_, edge)| !edge.is_on_demand) {
            let node = &mut self.nodes[edge.from];
            let Some((label, row)) = edge.label.as_ref().zip(node.row_of(&node.pins[edge.pin])) else { continue };
            let rect = Rect::at(label.rect.corner() - node.rect.corner(), label.rect.width(), label.rect.height());
            let row = &mut node.rows[row];
            if row.is_wired() && row.name == label.name {
                row.chip = row.chip.map(|chip| Chip { rect, label_of: Some(index), ..chip });
            }
        }
    }

    fn fit_frame(&mut self, index: usize, is_downward: bool) {
        let places = self.members(index);
        let mut inner = places.clone().flat_map(|member| &self.edges[self.edges_from(member)]);
        let is_chain = inner.any(|edge| !edge.is_on_demand && places.contains(&edge.to));
        let Some((frame, members)) = self.nodes[index..places.end].split_first_mut() else { return };
        let width = members.iter().map(|member| member.rect.width()).fold(CARD_WIDTH, i32::max);
        let height = members.iter().map(|member| member.rect.height()).fold(HEADING_HEIGHT, i32::max);
        let count = members.len().max(1);
        let in_line = if is_chain { count } else { count.div_ceil(count.div_ceil(MAX_MEMBERS_IN_LINE)) };
        // A short chain reads well from left to right whichever way the diagram runs.
        let is_row = if is_chain { !is_downward || count <= MAX_MEMBERS_IN_LINE } else { is_downward };
        let lines = count.div_ceil(in_line);
        let (columns, rows) = if is_row { (in_line, lines) } else { (lines, in_line) };
        let gap = if is_chain { WIRED_MEMBER_GAP } else { MEMBER_GAP };
        let frame_width = (width + gap) * columns as i32 - gap + 2 * INSET;

        let after_title = Point::new(INSET + text::width(&frame.title, NAME) + 10, CAPTION_LINE - CHIP_HEIGHT / 2);
        let beside_title = frame.rows.iter().map(|row| chip_width(row) + CHIP_GAP).sum::<i32>();
        let fits_beside = after_title.x + beside_title + ADD_MEMBER_WIDTH + 8 <= frame_width;
        let start = if fits_beside { after_title } else { Point::new(INSET, CAPTION_LINE + 16) };
        let chips = frame.rows.iter_mut().filter(|row| !row.is_wired());
        let top = flow(chips, start, INSET, frame_width - INSET).unwrap_or(CAPTION_LINE + 10) + INSET;

        let corner = frame.rect.corner();
        frame.rect = Rect::at(corner, frame_width, top + (height + gap) * rows as i32 - gap + INSET + 2);
        for (place, member) in members.iter_mut().enumerate() {
            let (along, across) = ((place % in_line) as i32, (place / in_line) as i32);
            let (column, row) = if is_row { (along, across) } else { (across, along) };
            let offset = Point::new(INSET + (width + gap) * column, top + (height + gap) * row);
            member.rect = Rect::at(corner + offset, width, height);
            member.place_buttons();
        }
    }
}

/// A wire that a chip stands for is drawn all the time if no other leads to its target, which would seem out of reach.
fn show_only_ways_in(nodes: &mut [Node]) {
    let mut is_reached = vec![false; nodes.len()];
    let roots = nodes.iter().enumerate().filter(|(_, node)| [Key::START, Key::ANYWHERE].contains(&node.key));
    let mut pending: Vec<usize> = roots.map(|(index, _)| index).collect();
    let mut hidden = std::collections::VecDeque::new();
    loop {
        while let Some(at) = pending.pop() {
            if std::mem::replace(&mut is_reached[at], true) {
                continue;
            }
            pending.extend((at + 1..nodes.len()).take_while(|member| nodes[*member].frame == Some(at)));
            for (place, pin) in nodes[at].pins.iter().enumerate() {
                match pin.target {
                    PinTarget::Node(to) if pin.is_on_demand => hidden.push_back((at, place, to)),
                    PinTarget::Node(to) => pending.push(to),
                    _ => {}
                }
            }
        }
        let Some((from, place, to)) = hidden.pop_front() else { return };
        if !is_reached[to] {
            nodes[from].pins[place].is_on_demand = false;
            pending.push(to);
        }
    }
}
