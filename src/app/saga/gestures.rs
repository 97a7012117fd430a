//! What the drawing gestures mean on a saga's diagram.

use crate::app::editor::{Editor, WireEnd};
use crate::key::Key;
use crate::saga::{Edit, Part, Saga, Statement};

/// The edit that draws a wire, and the handler that it adds, if it adds one.
pub fn wiring(from: WireEnd, to: Key) -> (Edit, Option<Key>) {
    match from {
        WireEnd::Pin(from) => (Edit::Connect { from, to: Some(to) }, None),
        WireEnd::Node(node) => {
            let key = Key::fresh();
            (Edit::All(vec![Edit::AddHandler { key, node }, Edit::Connect { from: key, to: Some(to) }]), Some(key))
        }
    }
}

/// The part whose name can be typed on the canvas, and that name.
pub fn renamable(saga: &Saga, key: Key) -> Option<(Key, String)> {
    match saga.part(key)? {
        Part::State(state) => Some((key, state.name.clone())),
        Part::Statement(Statement::When(handler)) | Part::Activity(Statement::When(handler), _) => {
            Some((handler.key, handler.event.clone()))
        }
        _ => None,
    }
}

impl Editor {
    pub fn add_handler(&mut self, node: Key) {
        let key = Key::fresh();
        if self.edit(Edit::AddHandler { key, node }) {
            self.jump_to(key);
            self.canvas.renaming = Some(key);
        }
    }

    /// `Final` is drawn only once something leads there, or once it has a place.
    pub fn show_final(&mut self) {
        let right = self.diagram.bounds().unwrap_or_default();
        let corner = crate::geometry::Point::new(right.right + 80, self.diagram.nodes[0].rect.top);
        if self.diagram.node_showing(Key::END).is_some() || self.edit(self.placing([(Key::END, corner)])) {
            self.jump_to(Key::END);
        }
    }
}
