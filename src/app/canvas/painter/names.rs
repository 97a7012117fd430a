//! The names of the nodes from far away, at a size that can still be read.

use eframe::egui::{Align2, Rect, Vec2, pos2, vec2};

use super::DiagramPainter;
use crate::app::theme;
use crate::diagram::scene::{Highlights, MIN_TEXT_SIZE};
use crate::diagram::text::{self, Face};
use crate::diagram::{Look, Node, Shape};

const FACE: Face = Face { size: MIN_TEXT_SIZE, is_bold: true };
const LINE_HEIGHT: f32 = 13.0;
const MAX_LINES: usize = 3;
/// On screen. A name reaches beyond its node, as far as the next one lets it.
const MIN_WIDTH: f32 = 76.0;
const MAX_WIDTH: f32 = 190.0;
/// With more nodes in view, only an even sample is named, so that a frame's cost has a limit.
const MAX_NAMES: usize = 120;

impl DiagramPainter<'_> {
    /// Leaves out a name that would cover another. Those of current and selected nodes come first.
    pub fn names(&self, highlights: &Highlights) {
        let (diagram, visible) = (self.diagram, self.view.visible());
        let is_named = |node: &&Node| matches!(node.shape, Shape::Card | Shape::Pill) && node.rect.overlaps(visible);
        let marked = highlights.run.current.keys().chain(&highlights.selection).filter_map(|key| diagram.node(*key));
        // A power of two, so that panning seldom changes the sample.
        let stride = diagram.nodes.iter().filter(is_named).count().div_ceil(MAX_NAMES).next_power_of_two();
        let named = marked.take(MAX_NAMES).chain(diagram.nodes.iter().step_by(stride)).filter(is_named);
        let named: Vec<(&Node, Rect)> = named.map(|node| (node, self.view.rect(node.rect))).collect();
        let mut taken = Vec::new();
        for (node, body) in &named {
            let apart = named.iter().map(|(_, other)| (other.center() - body.center()).abs());
            let beside = apart.filter(|apart| apart.y < LINE_HEIGHT && apart.x > 1.0).map(|apart| apart.x - 8.0);
            self.name(node, *body, beside.fold(MAX_WIDTH, f32::min).max(MIN_WIDTH), &mut taken);
        }
    }

    /// `body` is the node's box on screen, and `room` the width that a name of one line may take.
    fn name(&self, node: &Node, mut body: Rect, room: f32, taken: &mut Vec<Rect>) {
        if node.is_frame() {
            body.max.y = body.top() + 48.0 * self.view.zoom();
        }
        let is_free = |rect: Rect| taken.iter().all(|other| !other.intersects(rect));
        if !is_free(Rect::from_center_size(body.center(), Vec2::splat(LINE_HEIGHT))) {
            return;
        }
        let lines = match (((body.height() - 1.0) / LINE_HEIGHT) as usize).min(MAX_LINES) {
            0 | 1 => vec![text::fit_both_ends(&node.name, FACE, room.max(body.width() - 6.0) as i32)],
            count => text::wrap(&node.name, FACE, (body.width() - 6.0).max(MIN_WIDTH) as i32, count),
        };
        let widest = lines.iter().map(|line| text::width(line, FACE)).max().unwrap_or(0);
        let rect = Rect::from_center_size(body.center(), vec2(widest as f32 + 4.0, LINE_HEIGHT * lines.len() as f32));
        if !is_free(rect) {
            return;
        }
        taken.push(rect);
        if !body.contains_rect(rect) {
            self.screen.rect_filled(rect, 3.0, self.colours.surface.gamma_multiply(0.9));
        }
        let colour = match &node.look {
            Look::Card(heading) if heading.role.is_some() => self.colours.of_heading(heading).0,
            Look::Frame | Look::List => self.colours.muted,
            _ => self.colours.text,
        };
        for (line, place) in lines.iter().zip(0_u8..) {
            let at = pos2(rect.center().x, rect.top() + LINE_HEIGHT * (f32::from(place) + 0.5));
            self.screen.text(at, Align2::CENTER_CENTER, line, theme::font(FACE, 1.0), colour);
        }
    }
}
