//! What the drawing gestures mean, as edits.

use super::Editor;
use crate::app::saga::gestures;
use crate::check::Change;
use crate::diagram::{HEADER_HEIGHT, Lead, Node, Shape};
use crate::geometry::{Point, Rect};
use crate::key::Key;
use crate::saga;
use crate::workflow::{Edit, Home, Part, Site};

/// Room to look for when a node is added: a step will grow into a card.
const NEW_NODE: (i32, i32) = (150, 70);
const BESIDE: i32 = 80;
/// A node that is put this near the height of another lines up with it, so that no wire gets a kink.
const NEARLY_LEVEL: i32 = 14;
/// A step without actions is narrower than the card that it will become.
const NARROWEST_STEP: i32 = 148;

#[derive(Clone, Copy, PartialEq)]
pub enum NewNode {
    Step,
    Split,
    Join,
}

/// Where a wire that is being drawn comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WireEnd {
    /// A result that is there already.
    Pin(Key),
    /// A node, which gets a new action or branch for it.
    Node(Key),
}

impl Editor {
    fn sole_selection(&self) -> Option<Key> {
        if let [key] = self.selection[..] { Some(key) } else { None }
    }

    /// The node that a new action or handler would go on.
    pub fn selected_card(&self) -> Option<Key> {
        self.diagram.node_showing(self.sole_selection()?).filter(|node| !node.is_bar()).map(|node| node.key)
    }

    pub fn renamable(&self) -> Option<Key> {
        self.name_of(self.sole_selection()?).map(|(key, _)| key).filter(|key| self.diagram.node_showing(*key).is_some())
    }

    /// The part whose name is typed on the canvas for `key`, and that name.
    pub fn name_of(&self, key: Key) -> Option<(Key, String)> {
        let Some(workflow) = self.document.workflow() else { return gestures::renamable(self.document.saga()?, key) };
        match workflow.part(key)? {
            Part::Step(step) => Some((key, step.name.clone())),
            Part::Action(_, action) | Part::Outcome(Site::Action(_, action), _) => {
                Some((action.key, action.name.clone()))
            }
            _ => None,
        }
    }

    pub fn rename(&mut self, key: Key, name: String) {
        _ = if self.document.saga().is_some() {
            self.edit(saga::Edit::Rename { key, name })
        } else {
            self.edit(Edit::Rename { key, name })
        };
    }

    /// Stores every place as it is drawn, with some changed, so that nothing else moves when the file is opened again.
    pub fn placing(&self, changed: impl IntoIterator<Item = (Key, Point)>) -> Change {
        self.document.placing(self.diagram.positions().into_iter().chain(changed))
    }

    /// The edit that draws a wire, and the action or handler that it adds, if it adds one.
    pub fn wiring(&self, from: WireEnd, to: Key) -> (Change, Option<Key>) {
        let Some(workflow) = self.document.workflow() else {
            let (edit, handler) = gestures::wiring(from, to);
            return (edit.into(), handler);
        };
        let node = match from {
            WireEnd::Pin(outcome) => return (Edit::Connect { outcome, to: Some(to) }.into(), None),
            WireEnd::Node(node) => node,
        };
        let (action, outcome) = (Key::fresh(), Key::fresh());
        let (addition, added) = match workflow.part(node) {
            Some(Part::Split(_) | Part::Join(_)) => (Edit::AddOutcome { key: outcome, owner: node }, None),
            _ if node == Key::START => {
                (Edit::AddAction { key: action, home: Home::Initial, name: "Start".into(), outcome }, None)
            }
            _ => (Edit::AddAction { key: action, home: home_of(node), name: String::new(), outcome }, Some(action)),
        };
        (Edit::All(vec![addition, Edit::Connect { outcome, to: Some(to) }]).into(), added)
    }

    pub fn connect(&mut self, from: WireEnd, to: Key) {
        let (edit, action) = self.wiring(from, to);
        if self.edit(edit) {
            let (WireEnd::Pin(source) | WireEnd::Node(source)) = from;
            self.selection = vec![action.unwrap_or(source)];
            self.canvas.renaming = action;
        }
    }

    /// `inlet` is where wires will arrive. Without one the node goes after the selected one, or into the middle of the view.
    pub fn add_node(&mut self, kind: NewNode, inlet: Option<Point>, from: Option<WireEnd>) {
        let key = Key::fresh();
        let (addition, drop) = match kind {
            NewNode::Step if self.document.saga().is_some() => {
                (saga::Edit::AddState { key, name: String::new() }.into(), HEADER_HEIGHT / 2)
            }
            NewNode::Step => (Change::from(Edit::AddStep { key, name: String::new() }), HEADER_HEIGHT / 2),
            NewNode::Split => (Edit::AddSplit { key }.into(), 30),
            NewNode::Join => (Edit::AddJoin { key }.into(), 30),
        };
        let start = &self.diagram.nodes[0];
        let is_first = self.diagram.nodes.len() == 1 && kind != NewNode::Join;
        let after = self.sole_selection().and_then(|key| self.diagram.node_showing(key)).or(is_first.then_some(start));
        let lines = self.diagram.nodes.iter().map(|node| node.rect.top + node.inlet());
        let level = |y: i32| {
            lines.filter(|line| (line - y).abs() <= NEARLY_LEVEL).min_by_key(|line| (line - y).abs()).unwrap_or(y)
        };
        let corner = inlet.map(|inlet| Point::new(inlet.x, level(inlet.y) - drop)).unwrap_or_else(|| {
            let beside = |node: &Node| {
                Point::new(
                    node.rect.left
                        + if node.shape == Shape::Pill {
                            NARROWEST_STEP.max(node.rect.width())
                        } else {
                            node.rect.width()
                        }
                        + BESIDE,
                    node.rect.top + node.inlet(),
                )
            };
            let wanted = after.map_or_else(|| self.canvas.view.middle(), beside);
            self.diagram.free_place(Rect::at(Point::new(wanted.x, wanted.y - drop), NEW_NODE.0, NEW_NODE.1))
        });
        // The first node is where a case starts, so it is wired at once.
        let from = from.or(start
            .pins
            .first()
            .filter(|pin| is_first && pin.lead == Lead::Loose)
            .map(|pin| WireEnd::Pin(pin.key)));
        let wire = from.map(|from| self.wiring(from, key).0);
        if self.edit(wire.into_iter().fold(addition.and(self.placing([(key, corner)])), Change::and)) {
            self.jump_to(key);
            self.canvas.renaming = (kind == NewNode::Step).then_some(key);
        }
    }

    pub fn add_to_card(&mut self, node: Key) {
        if self.document.saga().is_some() { self.add_handler(node) } else { self.add_action(home_of(node)) }
    }

    pub fn add_action(&mut self, home: Home) {
        let key = Key::fresh();
        if self.edit(&Edit::AddAction { key, home, name: String::new(), outcome: Key::fresh() }) {
            self.jump_to(key);
            self.canvas.renaming = Some(key);
        }
    }

    pub fn add_outcome(&mut self, owner: Key) {
        let key = Key::fresh();
        if self.edit(&Edit::AddOutcome { key, owner }) {
            self.selection = vec![key];
        }
    }

    pub fn delete_selection(&mut self) {
        let selection = std::mem::take(&mut self.selection);
        match self.document.saga() {
            Some(_) => self.edit(saga::Edit::Delete(selection.into_iter().filter(|key| *key != Key::START).collect())),
            None => self.edit(Edit::Delete(selection)),
        };
    }
}

fn home_of(node: Key) -> Home {
    match node {
        Key::START => Home::Initial,
        Key::ANYWHERE => Home::Global,
        step => Home::Step(step),
    }
}
