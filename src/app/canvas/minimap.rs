//! The whole diagram in a corner, with the part that is in sight. A click or a drag goes there.

use eframe::egui::{self, Id, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::overlay::Overlay;
use super::specks::Specks;
use super::view::View;
use crate::app::theme::{self, colours};
use crate::app::widgets;
use crate::base::geometry::{Point, Rect};
use crate::base::message::tr;
use crate::diagram::Shape;
use crate::editor::Editor;

const SIZE: Vec2 = vec2(176.0, 92.0);
/// A larger diagram would be illegible, so the map shows a part of it, and slides along as a scroll bar does.
const MIN_SCALE: f32 = 1.0 / 48.0;

pub fn show(ui: &Ui, view: &mut View, editor: &Editor, overlay: &Overlay) {
    let (diagram, id, colours) = (&editor.diagram, Id::unique("minimap"), colours(ui));
    let (shown, area) = (view.shown(), view.area());
    let is_needless = shown.union(diagram.extent) == shown && !ui.is_being_dragged(id);
    if editor.view.hides_minimap || is_needless || area.width() < 2.5 * SIZE.x || area.height() < 2.0 * SIZE.y {
        return;
    }
    let frame = egui::Rect::from_min_size(area.max - SIZE - vec2(14.0, 14.0), SIZE);
    let response = ui.interact(frame, id, Sense::CLICK | Sense::DRAG);
    widgets::set_accessible_name(&response, Role::Image, || tr!(ui, "minimap"));

    let vector = |point: Point| vec2(point.x as f32, point.y as f32);
    let (inner, whole) = (frame.shrink(8.0), diagram.extent.grown(40));
    let size = vec2(whole.width() as f32, whole.height() as f32);
    let scale = (inner.size() / size).min_elem().max(MIN_SCALE);
    // `track` stands for the whole diagram, at a smaller scale than the picture where that does not fit.
    let track = egui::Rect::from_center_size(inner.center(), (size * scale).min(inner.size()));
    let share = (vector(view.middle() - whole.corner()) / size).clamp(Vec2::ZERO, Vec2::splat(1.0));
    let origin = track.min - (size * scale - track.size()) * share;
    let map = |rect: Rect| {
        let size = vec2(rect.width() as f32, rect.height() as f32) * scale;
        egui::Rect::from_min_size(origin + vector(rect.corner() - whole.corner()) * scale, size)
    };
    let unmap = |at: egui::Pos2| {
        whole.corner() + Point::rounded(((at.x - origin.x) / scale).into(), ((at.y - origin.y) / scale).into())
    };

    ui.painter().rect(frame, theme::RADIUS, colours.surface, Stroke::new(1.0, colours.line), StrokeKind::Inside);
    let (painter, mut specks) = (ui.painter_at(frame.shrink(2.0)), Specks::within(frame));
    let (mapped, run) = (Rect::spanning(unmap(frame.min), unmap(frame.max)), &overlay.highlights.run);
    for node in diagram.nodes_in(mapped) {
        let colour = match node.shape {
            _ if run.current.contains_key(&node.key) => overlay.highlights.current_colour(colours),
            _ if editor.selection.first() == Some(&node.key) || run.taken.keys.contains(&node.key) => colours.accent,
            Shape::Note => colours.note_border,
            _ => overlay.worst_problem(node).map_or(colours.wire, |worst| theme::severity(ui, worst)),
        };
        specks.add(map(node.rect), colour, colour != colours.wire);
    }
    specks.paint(&painter);
    let window = map(shown).intersect(frame.shrink(3.0));
    painter.rect(window, 2, colours.accent.gamma_multiply(0.1), (1.0, colours.accent), StrokeKind::Inside);

    match response.interact_pointer_pos() {
        Some(at) if response.clicked() => view.centre_on(unmap(at)),
        Some(at) if response.dragged() => {
            let offset = (track.clamp(at) - track.min) / track.size() * size;
            view.centre_on(whole.corner() + Point::rounded(offset.x.into(), offset.y.into()));
        }
        _ => return,
    }
    ui.request_repaint();
}
