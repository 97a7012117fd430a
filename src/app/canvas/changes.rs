//! The differences from another version, in colour. Removed nodes are drawn in a row under the diagram.

use eframe::egui::{Align2, Color32, Context, Shape, Stroke, StrokeKind};

use super::painter::DiagramPainter;
use crate::app::theme::colours;
use crate::base::geometry::{Point, Rect};
use crate::base::message::tr;
use crate::diagram::diff::{DiffMark, DiffMarks};
use crate::diagram::{PADDING, text};

/// Such as "+ added". The sign is there so that colour is not the only signal.
pub fn diff_label(context: &Context, mark: DiffMark) -> (String, Color32) {
    let colours = colours(context);
    let (sign, word, colour) = match mark {
        DiffMark::Added => ("+", tr!(context, "added"), colours.live),
        DiffMark::Removed => ("−", tr!(context, "removed"), colours.error),
        DiffMark::Changed => ("~", tr!(context, "changed"), colours.warning),
        DiffMark::Moved => ("→", tr!(context, "moved"), colours.muted),
    };
    (format!("{sign} {word}"), colour)
}

pub fn paint(painter: &DiagramPainter<'_>, marks: &DiffMarks) {
    let DiagramPainter { screen, view, diagram, colours } = painter;
    let (zoom, visible) = (view.zoom(), view.visible());
    // Labels a box, and returns the stroke for its outline.
    let label = |rect: Rect, mark: DiffMark| {
        let (words, colour) = diff_label(screen.ctx(), mark);
        painter.text(Point::new(rect.left, rect.top - 6), Align2::LEFT_BOTTOM, &words, text::CAPTION, colour);
        Stroke::new((2.2 * zoom).max(1.5), colour)
    };
    for node in diagram.nodes_in(visible) {
        let Some(mark) = marks.get(node.key) else { continue };
        let bounds = node.bounds();
        screen.rect_stroke(view.rect(bounds.grown(3)), 10.0 * zoom, label(bounds, mark), StrokeKind::Middle);
        for (index, row) in node.rows.iter().enumerate() {
            if let Some(mark) = marks.get(row.key) {
                let fill = diff_label(screen.ctx(), mark).1.gamma_multiply(0.2);
                screen.rect_filled(view.rect(node.row_highlight(index)), 4.0 * zoom, fill);
            }
        }
        for (row, index) in marks.removed_rows(node.key).iter().zip(0..) {
            let at = Point::new(node.rect.left + PADDING, bounds.bottom + 14 + 17 * index);
            painter.text(at, Align2::LEFT_CENTER, &format!("− {}", row.label), text::CAPTION, colours.error);
        }
    }
    for (node, rect) in marks.removed_nodes(diagram).filter(|(_, rect)| rect.overlaps(visible)) {
        let it = view.rect(rect);
        screen.rect_filled(it, 0, colours.error_wash);
        let corners = [it.left_top(), it.right_top(), it.right_bottom(), it.left_bottom(), it.left_top()];
        screen.extend(Shape::dashed_line(&corners, label(rect, DiffMark::Removed), 6.0, 4.0));
        painter.text(rect.center(), Align2::CENTER_CENTER, &node.title, text::TITLE, colours.error);
    }
}
