//! The differences, in colour on the canvas. What was removed is drawn in a row under the diagram.

use eframe::egui::{Align2, Painter, Shape, Stroke, StrokeKind, vec2};
use rustc_hash::FxHashMap;

use super::Mark;
use crate::editor::Editor;
use crate::app::theme::{self, colours};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::diagram::{Diagram, HEADER_HEIGHT, Node, PADDING, Row, text};
use crate::notation::difference::{Diff, Difference};

const GAP: i32 = 24;

#[derive(Default)]
pub struct Marks {
    /// Of nodes and rows that are there now.
    present: FxHashMap<Key, Mark>,
    /// The rows that a node has lost, by their keys in the old version.
    lost_rows: FxHashMap<Key, Vec<Row>>,
    lost_nodes: Vec<Node>,
}

impl Marks {
    pub fn of(diff: &Diff, old: &Diagram, new: &Diagram) -> Marks {
        let mut marks = Marks::default();
        let (removed, others): (Vec<&Difference>, _) =
            diff.changes.iter().partition(|it| Mark::of(it) == Mark::Removed);
        let removed: rustc_hash::FxHashSet<Key> = removed.into_iter().map(|it| it.subject().key).collect();
        marks.present.extend(others.into_iter().map(|it| (it.subject().key, Mark::of(it))));
        marks.lost_nodes = old.nodes.iter().filter(|node| removed.contains(&node.key)).cloned().collect();
        let earlier: FxHashMap<&str, &Node> = old.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        for (node, was) in new.nodes.iter().filter_map(|node| Some((node, *earlier.get(node.id.as_str())?))) {
            // A saga's handlers are no elements of their own, so their rows are told apart by what they say.
            let is_named = marks.present.contains_key(&node.key) && node.id.starts_with("state");
            let lacks = |node: &Node, row: &Row| is_named && node.rows.iter().all(|it| it.name != row.name);
            let lost: Vec<Row> =
                was.rows.iter().filter(|row| removed.contains(&row.key) || lacks(node, row)).cloned().collect();
            marks.present.extend(node.rows.iter().filter(|row| lacks(was, row)).map(|row| (row.key, Mark::Added)));
            if !lost.is_empty() || node.keys().any(|key| marks.present.contains_key(&key)) {
                marks.present.entry(node.key).or_insert(Mark::Changed);
                marks.lost_rows.insert(node.key, lost);
            }
        }
        marks
    }

    fn ghosts<'a>(&'a self, diagram: &Diagram) -> impl Iterator<Item = (&'a Node, Rect)> {
        let bounds = self.lost_nodes.first().and_then(|_| diagram.bounds()).unwrap_or_default();
        self.lost_nodes.iter().scan(bounds.left, move |left, node| {
            let width = (text::width(&node.title, text::TITLE) + 2 * PADDING).max(110);
            let rect = Rect::at(Point::new(*left, bounds.bottom + 2 * GAP), width, HEADER_HEIGHT);
            *left = rect.right + GAP;
            Some((node, rect))
        })
    }

    /// Where something is shown that only the old version has.
    pub fn place_of_removed(&self, key: Key, diagram: &Diagram) -> Option<Rect> {
        let holder = self.lost_rows.iter().find(|(_, rows)| rows.iter().any(|row| row.key == key));
        let ghost = self.ghosts(diagram).find(|(node, _)| node.shows(key)).map(|(_, rect)| rect);
        ghost.or_else(|| Some(diagram.node_showing(*holder?.0)?.bounds()))
    }
}

pub fn paint(painter: &Painter, editor: &Editor) {
    let Some(marks) = editor.comparison.as_ref().map(|comparison| &comparison.marks) else { return };
    let (view, zoom) = (&editor.canvas.view, editor.canvas.view.zoom());
    let write = |at: Point, anchor, words: &str, face, colour| {
        painter.text(view.to_screen(at), anchor, words, theme::font(face, zoom), colour)
    };
    let flag = |rect: Rect, mark: Mark| {
        let (word, colour) = mark.look();
        write(Point::new(rect.left, rect.top - 6), Align2::LEFT_BOTTOM, &word, text::CAPTION, colour);
        Stroke::new((2.2 * zoom).max(1.5), colour)
    };
    let visible = view.visible();
    for node in editor.diagram.nodes.iter().filter(|node| node.rect.overlaps(visible)) {
        let Some(mark) = marks.present.get(&node.key) else { continue };
        let outline = view.rect(node.bounds().grown(3));
        painter.rect_stroke(outline, 10.0 * zoom, flag(node.bounds(), *mark), StrokeKind::Middle);
        for (index, row) in node.rows.iter().enumerate() {
            if let Some(mark) = marks.present.get(&row.key) {
                let strip = view.rect(node.row_rect(index)).shrink2(vec2(5.0, 1.0) * zoom);
                painter.rect_filled(strip, 4.0 * zoom, mark.look().1.gamma_multiply(0.2));
            }
        }
        for (place, row) in marks.lost_rows.get(&node.key).into_iter().flatten().enumerate() {
            let at = Point::new(node.rect.left + PADDING, node.bounds().bottom + 14 + 17 * place as i32);
            write(at, Align2::LEFT_CENTER, &format!("− {}", row.label), text::CAPTION, colours().error);
        }
    }
    for (node, rect) in marks.ghosts(&editor.diagram).filter(|(_, rect)| rect.overlaps(visible)) {
        let it = view.rect(rect);
        painter.rect_filled(it, 0, colours().error_wash);
        let corners = [it.left_top(), it.right_top(), it.right_bottom(), it.left_bottom(), it.left_top()];
        painter.extend(Shape::dashed_line(&corners, flag(rect, Mark::Removed), 6.0, 4.0));
        write(rect.center(), Align2::CENTER_CENTER, &node.title, text::TITLE, colours().error);
    }
}
