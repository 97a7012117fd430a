//! How a diagram looks, as a sequence of [`Mark`]s. The canvas and every picture paint these, so they cannot differ.
//!
//! Nothing is stored: the caller asks for the marks of the nodes and wires that it has in view.

mod highlights;
mod icons;
mod overview;
#[cfg(test)]
mod tests;
mod wire_shape;

pub use self::highlights::Highlights;
pub use self::wire_shape::{DASHES, WireShape};
use super::node::BUTTON_SIGN_WIDTH;
use super::palette::{Palette, Rgb};
use super::text::{self, Face};
use super::{Diagram, Edge, HEADER_HEIGHT, Icon, Look, Node, PADDING, Pin, PinTarget, Row, Shape, Tone};
use crate::base::geometry::{Point, Rect};
use crate::machine::Readiness;

/// Below this zoom only the names of the nodes are worth painting, and at a size of their own.
pub const LEGIBLE_ZOOM: f32 = 0.5;
/// On screen, the size under which a name does not shrink while it has room.
pub const MIN_TEXT_SIZE: f32 = 11.0;
/// Larger names would reach into the line below.
const MAX_NAME_SIZE: f32 = 22.0;

/// All lengths are in the diagram's units.
///
/// A `Wire` has the outline of a [`WireShape`]. A `Separator` is a hairline just inside the sides of its card. A `Text`
/// is one line with its middle at the height of `at`, and its `full` differs from `text` if that is shortened.
pub enum Mark<'a> {
    Wire { points: &'a [Point], pen: Pen },
    Box { rect: Rect, radius: f32, fill: Rgb, pen: Option<Pen> },
    Outline { rect: Rect, radius: f32, pen: Pen },
    Icon { icon: Icon, centre: Point, size: f32, colour: Rgb },
    Circle { centre: Point, radius: f32, fill: Rgb, pen: Pen },
    Separator { card: Rect, y: i32, colour: Rgb },
    Text { at: Point, anchor: Anchor, text: &'a str, full: &'a str, face: Face, colour: Rgb },
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Rgb,
    pub is_dashed: bool,
}

impl Pen {
    pub fn solid(width: f32, colour: Rgb) -> Pen {
        Pen { width, colour, is_dashed: false }
    }
}

/// The part of a text that stands at its position.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Takes marks in order. Later ones lie on top.
pub trait Surface {
    fn paint(&mut self, mark: Mark<'_>);

    /// How large one of the diagram's units comes out.
    fn zoom(&self) -> f32 {
        1.0
    }
}

pub struct Scene<'a> {
    pub diagram: &'a Diagram,
    pub colours: &'a Palette,
    pub highlights: &'a Highlights,
}

/// In the order of painting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WireStyle {
    Uncovered,
    Plain,
    Covered,
    Faulty,
    Taken,
    Selected,
}

impl Scene<'_> {
    pub fn paint_all(&self, surface: &mut impl Surface) {
        self.paint_wires(self.diagram.edges.iter(), surface);
        for node in &self.diagram.nodes {
            self.paint_body(node, surface);
            self.paint_details(node, surface);
        }
    }

    pub fn paint_wires<'e>(&self, edges: impl Iterator<Item = &'e Edge>, surface: &mut impl Surface) {
        let shown = edges.filter(|edge| self.shows_wire(edge));
        let mut edges: Vec<(WireStyle, &Edge)> = shown.map(|edge| (self.wire_style(edge), edge)).collect();
        edges.sort_by_key(|(style, _)| *style);
        for (style, edge) in &edges {
            surface.paint(Mark::Wire { points: &edge.points, pen: self.wire_pen(*style, edge) });
        }
        if surface.zoom() < LEGIBLE_ZOOM {
            return;
        }
        for (style, edge) in edges {
            if let Some(label) = &edge.label {
                self.paint_label(label, (style > WireStyle::Plain).then(|| self.wire_pen(style, edge).colour), surface);
            }
        }
    }

    fn wire_pen(&self, style: WireStyle, edge: &Edge) -> Pen {
        let is_send_back = edge.label.as_ref().is_some_and(|label| label.tone == Tone::Back);
        let (width, colour) = match style {
            WireStyle::Uncovered => (1.0, self.colours.border),
            WireStyle::Plain if is_send_back || edge.is_on_demand => (1.5, self.colours.accent),
            WireStyle::Plain => (1.5, self.colours.wire),
            WireStyle::Covered => (2.2, self.colours.covered),
            WireStyle::Faulty => (1.6, self.colours.error),
            WireStyle::Taken | WireStyle::Selected => (2.5, self.colours.accent),
        };
        Pen { width, colour, is_dashed: edge.is_back || edge.is_on_demand || is_send_back }
    }

    /// A wire that a chip stands for shows only while it matters.
    pub fn shows_wire(&self, edge: &Edge) -> bool {
        !edge.is_on_demand
            || self.highlights.selection.contains(&self.diagram.nodes[edge.from].key)
            || self.wire_style(edge) >= WireStyle::Faulty
    }

    fn wire_style(&self, edge: &Edge) -> WireStyle {
        let (source, highlights) = (&self.diagram.nodes[edge.from], self.highlights);
        let pin = &source.pins[edge.pin];
        match &highlights.covered {
            _ if highlights.is_wire_selected(pin) => WireStyle::Selected,
            _ if highlights.run.taken.wires.contains(&(source.key, pin.key)) => WireStyle::Taken,
            _ if highlights.errors.contains(&pin.key) => WireStyle::Faulty,
            Some(covered) if covered.wires.contains(&(source.key, pin.key)) => WireStyle::Covered,
            Some(_) => WireStyle::Uncovered,
            None => WireStyle::Plain,
        }
    }

    /// A node's fill and border, which is all that shows from far away.
    pub fn paint_body(&self, node: &Node, surface: &mut impl Surface) {
        let Scene { colours, highlights, .. } = self;
        let (plain_fill, plain_pen) =
            if node.look == Look::Detail { self.detail_body(node) } else { self.overview_body(node) };
        let highlight = if highlights.is_current(node) {
            Some(Pen::solid(2.2, highlights.current_colour(colours)))
        } else if highlights.selection.contains(&node.key) {
            Some(Pen::solid(2.0, colours.accent))
        } else {
            highlights.run.taken.keys.contains(&node.key).then(|| Pen::solid(1.5, colours.accent))
        };
        let pen = highlight.unwrap_or(plain_pen);
        let fill = match &highlights.covered {
            _ if plain_fill == plain_pen.colour => pen.colour,
            Some(covered) if covered.keys.contains(&node.key) && !node.is_frame() => colours.covered_wash,
            _ => plain_fill,
        };
        let (rect, radius) = (node.rect, node.corner_radius());
        if matches!(node.look, Look::Card(_)) && highlight.is_none() && surface.zoom() >= LEGIBLE_ZOOM {
            let rect = Rect { top: rect.bottom - 2 * radius as i32, bottom: rect.bottom + 2, ..rect };
            surface.paint(Mark::Box { rect, radius, fill: colours.shadow, pen: None });
        }
        surface.paint(Mark::Box { rect, radius, fill, pen: Some(pen) });
        // A frame has just covered the wires that leave its members.
        if let Some(frame) = node.is_frame().then(|| self.diagram.index_of(node.key)).flatten() {
            let edges = self.diagram.members(frame).flat_map(|member| self.diagram.edges_from(member));
            self.paint_wires(edges.map(|edge| &self.diagram.edges[edge]), surface);
        }
    }

    /// The fill and the border of a node that nothing highlights. A solid one has one colour for both.
    fn detail_body(&self, node: &Node) -> (Rgb, Pen) {
        let colours = self.colours;
        let (fill, width, colour) = match node.shape {
            Shape::Dot => (colours.accent, 1.0, colours.accent),
            Shape::Note => (colours.note, 1.0, colours.note_border),
            Shape::Card if self.highlights.hovered == Some(node.key) => (colours.surface, 1.2, colours.wire),
            Shape::Card => (colours.surface, 1.2, colours.border),
            Shape::Pill => (colours.surface, 1.8, colours.strong_border),
            Shape::Split | Shape::Join => (colours.strong_border, 1.8, colours.strong_border),
        };
        (fill, Pen::solid(width, colour))
    }

    /// A node's text, rows and pins.
    pub fn paint_details(&self, node: &Node, surface: &mut impl Surface) {
        let (colours, middle) = (self.colours, node.rect.center());
        let (face, colour) =
            if node.shape == Shape::Note { (text::ROW, colours.text) } else { (text::CAPTION, colours.muted) };
        for (at, line) in node.footer_lines() {
            label(surface, at, Anchor::Start, [line; 2], face, colour);
        }
        let title = [&*node.title, &node.name];
        match node.shape {
            _ if node.look != Look::Detail => self.paint_overview_details(node, surface),
            Shape::Dot | Shape::Note => {}
            Shape::Pill => label(surface, middle, Anchor::Middle, title, text::TITLE, colours.text),
            Shape::Split | Shape::Join => {
                let above = Point::new(middle.x, node.rect.top - 12);
                label(surface, above, Anchor::Middle, title, text::CAPTION, colours.muted);
            }
            Shape::Card => self.paint_card(node, surface),
        }
        // An empty design is a start that leads nowhere yet, which is no fault to point at.
        let is_fault =
            |pin: &Pin| pin.is_unconnected() && !(node.shape == Shape::Dot && pin.target == PinTarget::Loose);
        for pin in node.pins.iter().filter(|pin| node.look == Look::Detail || is_fault(pin)) {
            self.paint_pin(node, pin, surface);
        }
        for (rect, name) in node.missing_target_labels() {
            let at = Point::new(rect.left, rect.center().y);
            label(surface, at, Anchor::Start, [&name; 2].map(String::as_str), text::CAPTION, colours.error);
        }
    }

    fn paint_card(&self, node: &Node, surface: &mut impl Surface) {
        let (card, colours) = (node.rect, self.colours);
        let (left, right, y) = (card.left + PADDING, card.right - PADDING, card.top + HEADER_HEIGHT / 2);
        let room = right - left - text::width(&node.tag, text::CAPTION) - 4;
        name(surface, Point::new(left, y), node, text::TITLE, room, colours.text);
        label(surface, Point::new(right, y), Anchor::End, [&*node.tag; 2], text::CAPTION, colours.muted);
        if !node.rows.is_empty() {
            surface.paint(Mark::Separator { card, y: card.top + HEADER_HEIGHT - 1, colour: colours.line });
        }
        if !node.footer.is_empty() {
            surface.paint(Mark::Separator { card, y: node.footer_rect().top, colour: colours.line });
        }
        for (index, row) in node.rows.iter().enumerate() {
            let (fill, colour) = self.row_colours(node, row);
            if let Some(fill) = fill {
                surface.paint(Mark::Box { rect: node.row_highlight(index), radius: 4.0, fill, pen: None });
            }
            let is_button = self.highlights.button(node, row).is_some();
            let (indent, flags_colour) = if is_button { (BUTTON_SIGN_WIDTH, colour) } else { (0, colours.muted) };
            let start = node.row_start(index) + Point::new(indent, 0);
            label(surface, start, Anchor::Start, [&row.label, &row.name], row.face(), colour);
            label(surface, Point::new(right, start.y), Anchor::End, [&*row.flags; 2], text::CAPTION, flags_colour);
        }
    }

    /// The fill behind a row, if any, and the colour of its text.
    pub fn row_colours(&self, node: &Node, row: &Row) -> (Option<Rgb>, Rgb) {
        let Scene { colours, highlights, .. } = self;
        let is_hovered = highlights.hovered == Some(row.key);
        let plain = if row.is_detail { colours.muted } else { self.ink(row.tone) };
        match highlights.button(node, row).map(|button| button.readiness) {
            Some(Readiness::Ready) if is_hovered => (Some(colours.live), colours.on_colour),
            Some(Readiness::Ready) => (Some(colours.live_wash), colours.live),
            Some(Readiness::Asks) => (Some(colours.warning_wash), colours.warning),
            Some(Readiness::Blocked) => (Some(colours.canvas), colours.wire),
            None if highlights.selection.contains(&row.key) => (Some(colours.accent_wash), plain),
            None => (is_hovered.then_some(colours.hover), plain),
        }
    }

    fn paint_pin(&self, node: &Node, pin: &Pin, surface: &mut impl Surface) {
        let Scene { colours, highlights, .. } = self;
        let is_active = highlights.is_selected_or_hovered(pin.key);
        let colour = match pin.target {
            _ if is_active => colours.accent,
            PinTarget::Loose | PinTarget::Missing(_) => colours.error,
            _ if highlights.run.current.contains_key(&node.key) => highlights.current_colour(colours),
            // A dot or a bar is too small to always show the pins that have a wire.
            PinTarget::Node(_) if node.shape != Shape::Card && !highlights.is_selected_or_hovered(node.key) => return,
            PinTarget::Node(_) | PinTarget::Unneeded => colours.wire,
        };
        let fill = if pin.target == PinTarget::Unneeded { colour } else { colours.surface };
        let (centre, radius) = (node.pin_point(pin), if is_active { 5.5 } else { 4.2 });
        surface.paint(Mark::Circle { centre, radius, fill, pen: Pen::solid(1.4, colour) });
    }
}

fn label(surface: &mut impl Surface, at: Point, anchor: Anchor, [text, full]: [&str; 2], face: Face, colour: Rgb) {
    if !text.is_empty() {
        surface.paint(Mark::Text { at, anchor, text, full, face, colour });
    }
}

/// The title of a card. Seen from afar it grows, as far as `room` lets it.
fn name(surface: &mut impl Surface, at: Point, node: &Node, mut face: Face, room: i32, colour: Rgb) {
    let wanted = MIN_TEXT_SIZE / surface.zoom();
    if wanted > face.size {
        let fitting = face.size * room as f32 / text::width(&node.title, face).max(1) as f32;
        // Whole sizes keep the number of glyphs that the window rasterises small.
        face.size = wanted.ceil().min(fitting.floor()).clamp(face.size, MAX_NAME_SIZE);
    }
    label(surface, at, Anchor::Start, [&node.title, &node.name], face, colour);
}
