//! A diagram from so far away that nodes are specks, at a cost that the screen limits and the diagram does not.

use eframe::egui::{Color32, Mesh, Painter, Rect, Vec2};

use super::Scene;
use crate::app::theme::{self, colours};

const SMALLEST: f32 = 2.0;

/// Plain boxes in one mesh. Of those that are too small to tell apart, one is drawn for each spot.
pub struct Specks {
    area: Rect,
    /// A bit for each square of `SMALLEST`, row by row.
    taken: Vec<u64>,
    plain: Mesh,
    marked: Mesh,
}

impl Specks {
    pub fn within(area: Rect) -> Specks {
        let spots = (area.width() / SMALLEST + 1.0) as usize * (area.height() / SMALLEST + 1.0) as usize;
        Specks { area, taken: vec![0; spots / 64 + 1], plain: Mesh::default(), marked: Mesh::default() }
    }

    /// One that `is_marked` is always drawn, and on top.
    pub fn add(&mut self, rect: Rect, colour: Color32, is_marked: bool) {
        if rect.size().max_elem() < SMALLEST && !is_marked {
            let spot = (self.area.clamp(rect.min) - self.area.min) / SMALLEST;
            let bit = spot.y as usize * (self.area.width() / SMALLEST + 1.0) as usize + spot.x as usize;
            match self.taken.get_mut(bit / 64) {
                Some(word) if *word & 1 << (bit % 64) == 0 => *word |= 1 << (bit % 64),
                _ => return,
            }
        }
        let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(SMALLEST)));
        if is_marked { &mut self.marked } else { &mut self.plain }.add_colored_rect(rect, colour);
    }

    pub fn paint(self, painter: &Painter) {
        painter.extend([self.plain, self.marked].map(Into::into));
    }
}

pub fn paint(Scene { painter, view, diagram, overlay, selection, shown, .. }: &Scene<'_>) {
    let (visible, least, colours) = (view.visible(), view.units(SMALLEST), colours());
    let mut wires = Mesh::default();
    let is_seen =
        |rect: &crate::base::geometry::Rect| rect.width().max(rect.height()) >= least && rect.overlaps(visible);
    for segment in
        diagram.edges.iter().filter(|edge| is_seen(&edge.extent)).flat_map(|edge| edge.segments()).filter(is_seen)
    {
        wires.add_colored_rect(view.rect(segment).expand(0.5), colours.border);
    }
    painter.add(wires);
    let faulty =
        overlay.problems.iter().filter_map(|(key, worst)| Some((diagram.node_showing(*key)?, theme::severity(*worst))));
    let selected = selection.iter().filter_map(|key| Some((diagram.node_showing(*key)?, colours.accent)));
    let current = overlay.current.keys().filter_map(|key| Some((diagram.node(*key)?, colours.live)));
    let mut specks = Specks::within(view.area());
    shown.iter().for_each(|index| specks.add(view.rect(diagram.nodes[*index].rect), colours.wire, false));
    for (node, colour) in faulty.chain(selected).chain(current).filter(|(node, _)| node.rect.overlaps(visible)) {
        specks.add(view.rect(node.rect).expand(1.0), colour, true);
    }
    specks.paint(painter);
}
