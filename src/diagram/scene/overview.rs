//! How the nodes of the Overview look, with their chips and the words on their wires.

use super::{Anchor, Mark, Pen, Scene, Surface, label, name};
use crate::base::geometry::{Point, Rect};
use crate::diagram::cards::{CAPTION_LINE, CLOCK_WIDTH, HEADING_HEIGHT, INSET, MARGIN, NAME_INDENT, SIGN_WIDTH};
use crate::diagram::look::{CHIP, LABEL_LINE_HEIGHT, NAME};
use crate::diagram::palette::Rgb;
use crate::diagram::text::{self, Face};
use crate::diagram::{Heading, Icon, LABEL_HEIGHT, Label, Look, Node, Row, Shape, Tone};
use crate::machine::Readiness;

const AVATAR_RADIUS: f32 = 16.0;
const SMALL_ICON: f32 = 12.0;

/// One line of words after the icon of their tone.
struct Words<'a> {
    icon: Option<Icon>,
    /// As shown, and in full.
    text: [&'a str; 2],
    face: Face,
    colour: Rgb,
}

impl Words<'_> {
    fn width(&self) -> i32 {
        text::width(self.text[0], self.face) + if self.icon.is_some() { SIGN_WIDTH } else { 0 }
    }

    fn paint_from(&self, mut at: Point, surface: &mut impl Surface) {
        if let Some(icon) = self.icon {
            surface.paint(Mark::Icon { icon, centre: at + Point::new(6, 0), size: SMALL_ICON, colour: self.colour });
            at.x += SIGN_WIDTH;
        }
        label(surface, at, Anchor::Start, self.text, self.face, self.colour);
    }

    fn paint_around(&self, middle: Point, surface: &mut impl Surface) {
        match self.icon {
            Some(_) => self.paint_from(middle - Point::new(self.width() / 2, 0), surface),
            None => label(surface, middle, Anchor::Middle, self.text, self.face, self.colour),
        }
    }
}

impl Scene<'_> {
    /// The fill and the border of a node that nothing highlights.
    pub(super) fn overview_body(&self, node: &Node) -> (Rgb, Pen) {
        let colours = self.colours;
        let is_hovered = self.highlights.hovered == Some(node.key);
        let border = |plain| if is_hovered { colours.wire } else { plain };
        match (&node.look, node.shape) {
            (_, Shape::Dot) => (colours.text, Pen::solid(1.0, colours.text)),
            (_, Shape::Split | Shape::Join) => (colours.hover, Pen::solid(1.2, border(colours.border))),
            (Look::Plain(tone @ (Tone::Approve | Tone::Reject | Tone::Cancel)), _) => {
                (colours.surface, Pen { width: 1.7, colour: colours.tone(*tone).0, is_dashed: *tone == Tone::Cancel })
            }
            (Look::Plain(_), _) => (colours.surface, Pen::solid(1.7, colours.text)),
            (Look::Frame, _) => (colours.frame, Pen::solid(1.4, border(colours.border))),
            (Look::List, _) => (colours.surface, Pen { width: 1.0, colour: border(colours.border), is_dashed: true }),
            (Look::Card(_) | Look::Detail, _) => (colours.surface, Pen::solid(1.0, border(colours.control_border))),
        }
    }

    pub(super) fn paint_overview_details(&self, node: &Node, surface: &mut impl Surface) {
        let (colours, title) = (self.colours, [&*node.title, &node.name]);
        let caption = node.rect.corner() + Point::new(INSET, CAPTION_LINE);
        match &node.look {
            Look::Card(heading) => self.paint_heading(node, heading, surface),
            Look::Frame => label(surface, caption, Anchor::Start, title, NAME, colours.text),
            Look::List => label(surface, caption - Point::new(0, 1), Anchor::Start, title, text::ROW, colours.muted),
            Look::Plain(_) if node.is_bar() => {
                label(surface, node.rect.center(), Anchor::Middle, title, CHIP, colours.strong_border);
            }
            Look::Plain(tone) if node.shape == Shape::Pill => {
                let words = Words { icon: tone.icon(), text: title, face: text::TITLE, colour: self.ink(*tone) };
                words.paint_around(node.rect.center(), surface);
            }
            Look::Plain(_) | Look::Detail => {}
        }
        for (index, row) in node.rows.iter().enumerate().filter(|(_, row)| self.highlights.shows_row(node, row)) {
            match node.look {
                Look::List => self.paint_line(node, row, node.row_rect(index), surface),
                _ => self.paint_chip(node, row, node.row_rect(index), surface),
            }
        }
    }

    /// The colour of words that stand on no wash.
    pub(super) fn ink(&self, tone: Tone) -> Rgb {
        if matches!(tone, Tone::Neutral | Tone::Timeout) { self.colours.text } else { self.colours.tone(tone).0 }
    }

    fn paint_heading(&self, node: &Node, heading: &Heading, surface: &mut impl Surface) {
        let (card, colours) = (node.rect, self.colours);
        let (colour, wash) = colours.of_heading(heading);
        let centre = card.corner() + Point::new(MARGIN + 15, HEADING_HEIGHT / 2);
        surface.paint(Mark::Circle { centre, radius: AVATAR_RADIUS, fill: wash, pen: Pen::solid(0.5, wash) });
        surface.paint(Mark::Icon { icon: heading.icon, centre, size: 15.0, colour });

        let (left, right, below) = (card.left + NAME_INDENT, card.right - MARGIN, card.top + 41);
        let is_alone = heading.subtitle.is_empty() && heading.due.is_empty();
        let at = Point::new(left, if is_alone { centre.y } else { card.top + 20 });
        name(surface, at, node, NAME, right - left, colours.text);
        let ink = if heading.role.is_some() && heading.icon == Icon::Person { colour } else { colours.muted };
        label(surface, Point::new(left, below), Anchor::Start, [&*heading.subtitle; 2], text::ROW, ink);
        if !heading.due.is_empty() {
            let start = match heading.subtitle.is_empty() {
                true => left + CLOCK_WIDTH,
                false => right - text::width(&heading.due, text::ROW),
            };
            let centre = Point::new(start - CLOCK_WIDTH + 7, below);
            surface.paint(Mark::Icon { icon: Icon::Clock, centre, size: 13.5, colour: colours.muted });
            label(surface, Point::new(start, below), Anchor::Start, [&*heading.due; 2], text::ROW, colours.muted);
        }
    }

    fn paint_chip(&self, node: &Node, row: &Row, rect: Rect, surface: &mut impl Surface) {
        let Scene { colours, highlights, .. } = self;
        let is_action = !row.is_fact();
        let readiness = highlights.button(node, row).map(|button| button.readiness);
        let (ink, wash) = colours.tone(row.tone);
        // An outline tells a button from a plain chip, and a dashed one tells that it will ask.
        let (fill, colour, pen) = match readiness {
            Some(readiness) => {
                let (fill, colour) = self.row_colours(node, row);
                let outline = if readiness == Readiness::Blocked { colours.line } else { colour };
                let pen = Pen { width: 1.2, colour: outline, is_dashed: readiness == Readiness::Asks };
                (fill.unwrap_or(wash), colour, Some(pen))
            }
            None if is_action && highlights.selection.contains(&row.key) => {
                (colours.accent_wash, colours.accent, Some(Pen::solid(1.4, colours.accent)))
            }
            None if is_action && highlights.hovered == Some(row.key) => (wash, ink, Some(Pen::solid(1.0, ink))),
            None => (wash, ink, None),
        };
        if let Some(words) = row.chip.and_then(|chip| self.diagram.edges[chip.label_of?].label.as_ref()) {
            let (fill, colour) = if fill == colours.live { (colours.live_wash, fill) } else { (fill, colour) };
            let width = if highlights.hovered == Some(row.key) { 2.6 } else { 1.6 };
            return self.paint_label_on(fill, pen.map(|pen| Pen { width, colour, ..pen }), words, surface);
        }
        surface.paint(Mark::Box { rect, radius: rect.height() as f32 / 2.0, fill, pen });
        let icon = match readiness {
            Some(Readiness::Blocked) if row.is_wired() => None,
            _ if row.is_wired() => Some(Icon::Play),
            _ => row.tone.icon(),
        };
        Words { icon, text: [&row.label, &row.name], face: CHIP, colour }.paint_around(rect.center(), surface);
    }

    fn paint_line(&self, node: &Node, row: &Row, rect: Rect, surface: &mut impl Surface) {
        let (fill, colour) = self.row_colours(node, row);
        if let Some(fill) = fill.filter(|_| !row.is_fact()) {
            surface.paint(Mark::Box { rect, radius: 6.0, fill, pen: None });
        }
        let is_button = self.highlights.button(node, row).is_some();
        let (colour, aside) = if is_button { (colour, colour) } else { (self.ink(row.tone), self.colours.muted) };
        let words = Words { icon: row.tone.icon(), text: [&row.label, &row.name], face: text::TITLE, colour };
        let start = Point::new(node.rect.left + INSET, rect.center().y);
        words.paint_from(start, surface);
        label(surface, start + Point::new(words.width() + 5, 0), Anchor::Start, [&*row.flags; 2], text::ROW, aside);
    }

    /// `border` is the colour of a highlighted wire.
    pub(super) fn paint_label(&self, words: &Label, border: Option<Rgb>, surface: &mut impl Surface) {
        let pen = Pen::solid(if border.is_some() { 1.3 } else { 1.0 }, border.unwrap_or(self.colours.line));
        self.paint_label_on(self.colours.surface, Some(pen), words, surface);
    }

    fn paint_label_on(&self, fill: Rgb, pen: Option<Pen>, words: &Label, surface: &mut impl Surface) {
        let (colours, rect) = (self.colours, words.rect);
        surface.paint(Mark::Box { rect, radius: LABEL_HEIGHT as f32 / 2.0, fill, pen });
        let mut middle = Point::new(rect.center().x, rect.top + LABEL_HEIGHT / 2);
        let (icon, text) = (words.tone.icon(), [&*words.text, &words.name]);
        Words { icon, text, face: text::ROW, colour: self.ink(words.tone) }.paint_around(middle, surface);
        for line in &words.rest {
            middle.y += LABEL_LINE_HEIGHT;
            label(surface, middle, Anchor::Middle, [line.as_str(); 2], text::ROW, self.ink(words.tone));
        }
        let lines = words.lines.iter().map(|(line, tone)| Words {
            icon: tone.icon(),
            text: [line; 2].map(String::as_str),
            face: CHIP,
            colour: colours.tone(*tone).0,
        });
        middle.x -= lines.clone().map(|line| line.width()).max().unwrap_or(0) / 2;
        for line in lines {
            middle.y += LABEL_LINE_HEIGHT;
            line.paint_from(middle, surface);
        }
    }
}
