//! Where the differences between two versions show on the newer one's diagram.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagram, HEADER_HEIGHT, Node, PADDING, Row, text};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;

const GAP: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffMark {
    Added,
    Removed,
    Changed,
    Moved,
}

#[derive(Default)]
pub struct DiffMarks {
    /// Of the nodes and rows of the new version.
    present: FxHashMap<Key, DiffMark>,
    /// By node, the rows that only the old version has.
    removed_rows: FxHashMap<Key, Vec<Row>>,
    removed_nodes: Vec<Node>,
}

impl DiffMarks {
    /// A removed element has its key in `old`, and any other its key in `new`.
    pub fn new(changes: impl Iterator<Item = (Key, DiffMark)>, old: &Diagram, new: &Diagram) -> DiffMarks {
        let (mut marks, mut removed) = (DiffMarks::default(), FxHashSet::default());
        for (key, mark) in changes {
            if mark == DiffMark::Removed {
                removed.insert(key);
            } else {
                marks.present.insert(key, mark);
            }
        }
        marks.removed_nodes = old.nodes.iter().filter(|node| removed.contains(&node.key)).cloned().collect();
        let old_nodes: FxHashMap<&str, &Node> = old.nodes.iter().map(|node| (node.id.as_str(), node)).collect();
        for (node, old_node) in new.nodes.iter().filter_map(|node| Some((node, *old_nodes.get(node.id.as_str())?))) {
            let by_name = node.matches_rows_by_name && marks.present.contains_key(&node.key);
            let lacks = |node: &Node, row: &Row| by_name && node.rows.iter().all(|other| other.name != row.name);
            let removed_rows: Vec<Row> =
                old_node.rows.iter().filter(|row| removed.contains(&row.key) || lacks(node, row)).cloned().collect();
            let added_rows = node.rows.iter().filter(|row| lacks(old_node, row));
            marks.present.extend(added_rows.map(|row| (row.key, DiffMark::Added)));
            if !removed_rows.is_empty() || node.keys().any(|key| marks.present.contains_key(&key)) {
                marks.present.entry(node.key).or_insert(DiffMark::Changed);
                marks.removed_rows.insert(node.key, removed_rows);
            }
        }
        marks
    }

    /// Of a node or a row of the new version.
    pub fn get(&self, key: Key) -> Option<DiffMark> {
        self.present.get(&key).copied()
    }

    pub fn removed_rows(&self, node: Key) -> &[Row] {
        self.removed_rows.get(&node).map_or(&[], Vec::as_slice)
    }

    /// Each with its box, in a row under `diagram`.
    pub fn removed_nodes(&self, diagram: &Diagram) -> impl Iterator<Item = (&Node, Rect)> {
        let bounds = self.removed_nodes.first().and_then(|_| diagram.bounds()).unwrap_or_default();
        self.removed_nodes.iter().scan(bounds.left, move |left, node| {
            let width = (text::width(&node.title, text::TITLE) + 2 * PADDING).max(110);
            let rect = Rect::at(Point::new(*left, bounds.bottom + 2 * GAP), width, HEADER_HEIGHT);
            *left = rect.right + GAP;
            Some((node, rect))
        })
    }

    /// Where an element is shown that only the old version has.
    pub fn place_of_removed(&self, key: Key, diagram: &Diagram) -> Option<Rect> {
        if let Some((_, rect)) = self.removed_nodes(diagram).find(|(node, _)| node.shows(key)) {
            return Some(rect);
        }
        let (node, _) = self.removed_rows.iter().find(|(_, rows)| rows.iter().any(|row| row.key == key))?;
        Some(diagram.node_showing(*node)?.bounds())
    }
}
