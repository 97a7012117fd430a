//! A diagram from so far away that nodes are specks, at a cost that depends on the screen's size.

use eframe::egui::{Color32, Mesh, Painter, Rect, Vec2};
use fixedbitset::FixedBitSet;

use super::overlay::Overlay;
use super::painter::DiagramPainter;
use crate::app::theme;
use crate::base::geometry;

const MIN_SIZE: f32 = 2.0;

/// Plain boxes in one mesh. Of those that are too small to tell apart, one is drawn for each spot.
pub struct Specks {
    area: Rect,
    /// A bit for each square of `MIN_SIZE`, row by row.
    taken: FixedBitSet,
    plain: Mesh,
    marked: Mesh,
}

impl Specks {
    pub fn within(area: Rect) -> Specks {
        let spots = (area.width() / MIN_SIZE + 1.0) as usize * (area.height() / MIN_SIZE + 1.0) as usize;
        Specks { area, taken: FixedBitSet::with_capacity(spots), plain: Mesh::default(), marked: Mesh::default() }
    }

    /// One that `is_marked` is always drawn, and on top.
    pub fn add(&mut self, rect: Rect, colour: Color32, is_marked: bool) {
        if rect.size().max_elem() < MIN_SIZE && !is_marked {
            let spot = (self.area.clamp(rect.min) - self.area.min) / MIN_SIZE;
            let bit = spot.y as usize * (self.area.width() / MIN_SIZE + 1.0) as usize + spot.x as usize;
            if bit >= self.taken.len() || self.taken.put(bit) {
                return;
            }
        }
        let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(MIN_SIZE)));
        if is_marked { &mut self.marked } else { &mut self.plain }.add_colored_rect(rect, colour);
    }

    pub fn paint(self, painter: &Painter) {
        painter.extend([self.plain, self.marked].map(Into::into));
    }
}

pub fn paint(painter: &DiagramPainter<'_>, overlay: &Overlay) {
    let DiagramPainter { screen, view, diagram, colours } = painter;
    let (visible, min_length) = (view.visible(), view.units(MIN_SIZE));
    let is_seen = |rect: &geometry::Rect| rect.width().max(rect.height()) >= min_length && rect.overlaps(visible);
    let mut wires = Mesh::default();
    for edge in diagram.edges.iter().filter(|edge| !edge.is_on_demand && is_seen(&edge.extent)) {
        for segment in edge.segments().filter(is_seen) {
            wires.add_colored_rect(view.rect(segment).expand(0.5), colours.border);
        }
    }
    screen.add(wires);
    let mut specks = Specks::within(view.area());
    for node in diagram.nodes_in(visible).filter(|node| !node.is_frame()) {
        specks.add(view.rect(node.rect), colours.wire, false);
    }
    let faulty = overlay.problems.iter().map(|(key, worst)| (key, theme::severity(screen.ctx(), *worst)));
    let selected = overlay.highlights.selection.iter().map(|key| (key, colours.accent));
    let current = overlay.highlights.run.current.keys().map(|key| (key, colours.live));
    for (key, colour) in faulty.chain(selected).chain(current) {
        if let Some(node) = diagram.node_showing(*key).filter(|node| node.rect.overlaps(visible)) {
            specks.add(view.rect(node.rect).expand(1.0), colour, true);
        }
    }
    specks.paint(screen);
}
