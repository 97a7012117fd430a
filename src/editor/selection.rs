//! What is selected, in terms of the diagram, and moving the selection.

use rustc_hash::FxHashSet;

use super::{Editor, Tab, ViewMove};
use crate::base::geometry::Rect;
use crate::base::key::Key;
use crate::diagram::{Node, Shape};

impl Editor {
    pub fn sole_selection(&self) -> Option<Key> {
        if let [key] = self.selection[..] { Some(key) } else { None }
    }

    /// The node that is, or that shows, the one selected element.
    pub fn selected_node(&self) -> Option<&Node> {
        self.diagram.node_showing(self.sole_selection()?)
    }

    /// In the order in which they were selected.
    pub fn selected_nodes(&self) -> impl Iterator<Item = &Node> {
        self.selection.iter().filter_map(|key| self.diagram.node(*key))
    }

    /// The node that a new action or handler would go on.
    pub fn selected_card(&self) -> Option<Key> {
        let card = self.selected_node().filter(|node| !node.is_bar() && node.shape != Shape::Note);
        card.map(|node| node.key).filter(|key| !self.is_implied_end(*key))
    }

    /// Whether it is the end that the Overview draws for the actions that finish the case. It is no part of the design.
    pub(super) fn is_implied_end(&self, key: Key) -> bool {
        key == Key::END && !self.capabilities().final_node
    }

    /// The index of the selected edge.
    pub fn selected_wire(&self) -> Option<usize> {
        self.diagram.edge_of(self.sole_selection()?)
    }

    pub(super) fn zoom_to_selection(&mut self) {
        let nodes = self.selection.iter().filter_map(|key| self.diagram.node_showing(*key));
        let wire = self.selected_wire().map(|wire| self.diagram.edges[wire].extent);
        if let Some(bounds) = nodes.map(Node::bounds).chain(wire).reduce(Rect::union) {
            self.view.moves.push(ViewMove::ZoomTo(bounds));
        }
    }

    /// The box of the node that shows a part. For a wire of the Overview, that of its words or its middle.
    pub fn place_of(&self, key: Key) -> Option<Rect> {
        match self.diagram.edge_of(key).map(|edge| &self.diagram.edges[edge]).filter(|_| self.is_overview()) {
            Some(edge) => Some(edge.label.as_ref().map_or(Rect::at(edge.middle(), 0, 0), |it| it.rect).grown(20)),
            None => Some(self.diagram.node_showing(key)?.bounds()),
        }
    }

    pub fn toggle_selected(&mut self, key: Key) {
        match self.selection.iter().position(|selected| *selected == key) {
            Some(index) => _ = self.selection.remove(index),
            None => self.selection.push(key),
        }
    }

    /// Selects an element and brings it into view.
    pub fn jump_to(&mut self, key: Key) {
        self.selection = if key == Key::DOCUMENT { Vec::new() } else { vec![key] };
        self.reveal(key);
    }

    pub fn reveal(&mut self, key: Key) {
        self.view.to_reveal = Some(key);
        self.runner.wake();
    }

    /// Selects the element of the finding that follows the selected element's.
    pub(super) fn go_to_next_problem(&mut self) {
        let mut seen = FxHashSet::from_iter([Key::DOCUMENT]);
        let keys = Vec::from_iter(self.findings().iter().map(|it| it.key).filter(|key| seen.insert(*key)));
        if let Some(next) = keys.iter().skip_while(|key| !self.selection.contains(key)).nth(1).or(keys.first()) {
            self.jump_to(*next);
        }
        self.view.show_tab(Tab::Problems);
    }
}
