//! Copying, cutting, pasting and duplicating nodes.
//!
//! On the clipboard they are a fragment: a small document of their own kind, which pastes into any window.

use super::{Editor, Mode};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::message;
use crate::diagram::Node;
use crate::formats::Source;
use crate::project::Document;

impl Editor {
    /// A document has only one start and the like, so those cannot be copied.
    pub fn copyable(&self) -> impl Iterator<Item = Key> {
        self.selected_nodes().map(|node| node.key).filter(|key| !key.is_fixed())
    }

    /// The selected nodes, placed as they are drawn.
    fn fragment_text(&self) -> String {
        let source = self.document.source();
        let change = self.document.place_nodes(&self.diagram, []);
        let placed = source.changed(&change, self.language).unwrap_or_else(|_| source.clone());
        placed
            .fragment_text(&placed.design().fragment(&self.with_contents(self.copyable()).into_iter().collect()))
            .unwrap_or_default()
    }

    /// Returns the text for the clipboard.
    pub fn copy(&mut self) -> String {
        self.notify(message!("copied-nodes", count = self.copyable().count()));
        self.fragment_text()
    }

    /// Returns the text for the clipboard.
    pub fn cut(&mut self) -> String {
        let text = self.fragment_text();
        self.delete(self.copyable().collect());
        text
    }

    pub fn duplicate(&mut self) {
        // Reading the text gives every part a fresh key.
        if let Some(fragment) = Source::from_fragment_text(&self.fragment_text()) {
            self.insert_fragment(fragment, None);
        }
    }

    /// Whether the text is a fragment. Its nodes go under the pointer, or else into the middle of the view.
    pub fn paste(&mut self, text: &str) -> bool {
        let Some(fragment) = Source::from_fragment_text(text) else { return false };
        self.mode = Mode::Design;
        self.insert_fragment(fragment, Some(self.view.pointer.unwrap_or(self.view.centre)));
        true
    }

    /// In the first free room at or below `centre`, or else below where the nodes were copied.
    fn insert_fragment(&mut self, fragment: Source, centre: Option<Point>) {
        let fragment = Document::untitled(fragment);
        let copied = fragment.stored_diagram(self.language);
        let nodes = || copied.nodes.iter().filter(|node| !node.key.is_fixed());
        let Some(bounds) = nodes().map(Node::bounds).reduce(Rect::union).filter(|_| self.catch_up()) else { return };
        let design = self.document.design();
        let Some(mut change) = design.insert_fragment(&fragment.design()) else {
            return self.notify(message!("paste-other-kind"));
        };
        let wanted = centre.map_or(bounds.corner(), |centre| bounds.corner() + centre - bounds.center());
        let offset = self.diagram.free_place(Rect::at(wanted, bounds.width(), bounds.height())) - bounds.corner();
        let corners = nodes().map(|node| (node.key, node.rect.corner() + offset));
        change.push(self.document.place_nodes(&self.diagram, corners));
        let mut bends = copied.bends();
        for bend in bends.values_mut().flatten() {
            *bend = *bend + offset;
        }
        bends.append(&mut self.diagram.bends());
        // The Overview does not know the bend points that are stored, and must leave them alone.
        if !self.is_overview() {
            change.push(design.set_bends(bends));
        }
        if self.edit(change) {
            self.selection = nodes().map(|node| node.key).collect();
            if let Some(first) = nodes().next() {
                self.reveal(first.key);
            }
        }
    }
}
