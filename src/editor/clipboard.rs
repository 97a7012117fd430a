//! Copying, cutting, pasting and duplicating nodes.

use rustc_hash::FxHashSet;

use super::{Editor, Mode, Plan};
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::message;
use crate::diagram::Node;
use crate::project::Clipping;

impl Editor {
    /// A document has only one start and the like, so those cannot be copied.
    pub fn copyable(&self) -> impl Iterator<Item = Key> {
        self.selected_nodes().map(|node| node.key).filter(|key| !key.is_fixed())
    }

    fn clip(&self) -> String {
        self.document.clip(&self.diagram, &self.copyable().collect::<FxHashSet<Key>>())
    }

    pub fn copy(&mut self) {
        self.context.copy_text(self.clip());
        self.say(message!("copied-nodes", count = self.copyable().count()));
    }

    pub fn cut(&mut self) {
        self.context.copy_text(self.clip());
        self.delete(self.copyable().collect());
    }

    pub fn duplicate(&mut self) {
        if let Some(clipping) = Clipping::read(&self.clip()) {
            self.put_down(&clipping, None);
        }
    }

    /// Whether the text is that of copied nodes. They go under the pointer, or else into the middle of the view.
    pub fn paste(&mut self, text: &str) -> bool {
        let Some(clipping) = Clipping::read(text) else { return false };
        let view = &self.canvas.view;
        let pointer = self.context.pointer_hover_pos().filter(|position| view.area().contains(*position));
        let middle = pointer.map_or(view.middle(), |position| view.to_diagram(position));
        self.mode = Mode::Design;
        self.put_down(&clipping, Some(middle));
        true
    }

    /// In the first free room at or below `middle`, or below where they were.
    fn put_down(&mut self, clipping: &Clipping, middle: Option<Point>) {
        let Some(old) = clipping.nodes().map(Node::bounds).reduce(Rect::union).filter(|_| self.catch_up()) else {
            return;
        };
        let mut plan = Plan::default();
        match clipping.pasting_into(&self.document) {
            Ok(change) => plan.add(change),
            Err(reason) => return self.say(reason),
        }
        let wanted = middle.map_or(old.corner(), |middle| old.corner() + middle - old.center());
        let shift = self.diagram.free_place(Rect::at(wanted, old.width(), old.height())) - old.corner();
        plan.add(self.placing(clipping.nodes().map(|node| (node.key, node.rect.corner() + shift))));
        let mut bends = clipping.diagram.bends();
        bends.values_mut().flatten().for_each(|bend| *bend = *bend + shift);
        bends.append(&mut self.diagram.bends());
        plan.add(self.document.bending(bends));
        if self.edit(plan.change()) {
            self.selection = clipping.nodes().map(|node| node.key).collect();
            self.selection.first().copied().into_iter().for_each(|key| self.reveal(key));
        }
    }
}
