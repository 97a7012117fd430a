//! Helpers for the tests of the canvas.

use super::*;
use crate::base::geometry::Point;
use crate::diagram::{Edge, Node};

impl Window {
    /// A workflow of these steps in a row, typed in, with the last one selected.
    pub(super) fn with_steps(names: &[&str]) -> Window {
        let mut window = Window::new();
        window.keys(Modifiers::COMMAND, Key::N).key(Key::Tab).type_all(names);
        window
    }

    /// A saga of these states in a row, each entered by an event such as `ToPaid`.
    pub(super) fn with_states(names: &[&str]) -> Window {
        let mut window = Window::new();
        window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
        for name in names {
            window.key(Key::Tab).type_all(&[&format!("To{name}"), name]);
        }
        window
    }

    /// The same four nodes in a row, as a workflow and as a saga.
    pub(super) fn of_both_kinds() -> [Window; 2] {
        const NAMES: [&str; 4] = ["Draft", "Review", "Sign", "Done"];
        [Window::with_steps(&NAMES), Window::with_states(&NAMES)]
    }

    /// With Tab between them, and Enter at the end.
    pub(super) fn type_all(&mut self, texts: &[&str]) -> &mut Window {
        for (place, text) in texts.iter().enumerate() {
            self.0.event(Event::Text((*text).into()));
            self.key(if place + 1 < texts.len() { Key::Tab } else { Key::Enter });
        }
        self
    }

    pub(super) fn text(&self) -> String {
        self.editor().document.source().text()
    }

    pub(super) fn notice(&self) -> String {
        self.editor().view.notice.as_ref().map(|notice| notice.message.english()).unwrap_or_default()
    }

    #[track_caller]
    pub(super) fn node(&self, name: &str) -> &Node {
        self.editor().node_named(name)
    }

    #[track_caller]
    pub(super) fn edge(&self, from: &str, to: &str) -> &Edge {
        let diagram = &self.editor().diagram;
        diagram.edges.iter().find(|it| diagram.nodes[it.from].name == from && diagram.nodes[it.to].name == to).unwrap()
    }

    /// The names of the nodes that wires lead to from this one.
    pub(super) fn targets(&self, from: &str) -> Vec<&str> {
        self.editor().targets(from)
    }

    pub(super) fn selected(&self) -> Vec<&str> {
        self.editor().selected_nodes().map(|node| node.name.as_str()).collect()
    }

    pub(super) fn on_screen(&self, point: Point) -> Pos2 {
        self.canvas().view.to_screen(point)
    }

    #[track_caller]
    pub(super) fn title_of(&self, name: &str) -> Pos2 {
        let node = self.node(name);
        self.on_screen(Point::new(node.rect.center().x, node.rect.top + node.inlet()))
    }

    #[track_caller]
    pub(super) fn select(&mut self, name: &str) -> &mut Window {
        self.key(Key::Escape).key(Key::F);
        self.clicks_at(self.title_of(name), PointerButton::Primary, 1)
    }

    pub(super) fn shift_click(&mut self, name: &str) -> &mut Window {
        self.0.event(Event::ModifiersChanged(Modifiers::SHIFT));
        self.clicks_at(self.title_of(name), PointerButton::Primary, 1);
        self.0.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle()
    }

    /// Starts a drag, and leaves the button down.
    pub(super) fn hold(&mut self, from: Pos2, to: Pos2) -> &mut Window {
        self.press(from, PointerButton::Primary, true);
        for pos in [from.lerp(to, 0.5), to, to] {
            self.0.hover_at(pos);
            self.0.step();
        }
        self
    }

    pub(super) fn let_go(&mut self) -> &mut Window {
        self.press(self.0.ctx.pointer_latest_pos().unwrap(), PointerButton::Primary, false);
        self.settle()
    }

    /// Makes a gesture, and checks that it is one undo and that the file holds all that it made.
    #[track_caller]
    pub(super) fn once(&mut self, gesture: impl FnOnce(&mut Window) -> &mut Window) -> &mut Window {
        let before = self.text();
        let after = gesture(self).text();
        assert_ne!(before, after, "{}", self.notice());
        self.editor().assert_file_holds_the_diagram();
        let selection = self.editor().selection.clone();
        assert_eq!(self.keys(Modifiers::COMMAND, Key::Z).text(), before);
        assert_eq!(self.keys(Modifiers::COMMAND, Key::Y).text(), after);
        self.editor_mut().selection = selection;
        self.settle()
    }

    #[track_caller]
    pub(super) fn assert_clean(&self) {
        let titles: Vec<String> = self.editor().findings().iter().map(|it| it.message.english()).collect();
        assert!(titles.is_empty() && self.shows("Every run explored"), "{titles:?}\n{}", self.text());
    }
}
