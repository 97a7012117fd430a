//! Choosing the target of a wire by name, for the keyboard and for targets that are out of sight.

use super::Editor;
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::diagram::{Node, Shape};
use crate::notation::gestures::WireEnd;

pub struct Chooser {
    pub from: WireEnd,
    pub is_send_back: bool,
    /// The likeliest first, each with its label in lower case.
    candidates: Vec<(Key, String)>,
    pub filter: String,
    /// An index into [`Chooser::matches`].
    pub place: usize,
    /// The node at that index, and why the wire cannot lead there.
    pub current: Option<(Key, Option<Message>)>,
    /// Enter or Tab was pressed in this frame.
    pub is_confirmed: bool,
}

impl Chooser {
    /// For a wire from the selection to any node, the nearest first.
    pub fn connect(editor: &Editor) -> Option<Chooser> {
        let from = editor.free_outlet()?;
        let source = editor.diagram.node_showing(from.key())?;
        let is_target = |node: &&Node| {
            node.shape != Shape::Note && node.frame.is_none() && ![Key::START, Key::ANYWHERE].contains(&node.key)
        };
        let mut nodes: Vec<&Node> = editor.diagram.nodes.iter().filter(is_target).collect();
        nodes.sort_by_key(|node| (node.key == source.key, node.distance_to(source)));
        Some(Chooser::among(from, nodes.into_iter(), false))
    }

    /// For a wire from the selected step back to an earlier one.
    pub fn send_back(editor: &mut Editor) -> Option<Chooser> {
        let step = editor.selected_step()?;
        let targets = Some(editor.send_back_targets()).filter(|targets| !targets.is_empty())?;
        Some(Chooser::among(WireEnd::Node(step), targets.iter().filter_map(|key| editor.diagram.node(*key)), true))
    }

    fn among<'a>(from: WireEnd, nodes: impl Iterator<Item = &'a Node>, is_send_back: bool) -> Chooser {
        let candidates = nodes.map(|node| (node.key, format!("{} {}", node.name, node.id).to_lowercase())).collect();
        Chooser { from, is_send_back, candidates, filter: String::new(), place: 0, current: None, is_confirmed: false }
    }

    /// The candidates that contain the filter. Those that begin with it come first.
    pub fn matches(&self) -> Vec<Key> {
        let filter = self.filter.trim().to_lowercase();
        let mut found: Vec<_> = self.candidates.iter().filter(|(_, label)| label.contains(&filter)).collect();
        found.sort_by_key(|(_, label)| !label.starts_with(&filter));
        found.into_iter().map(|(key, _)| *key).collect()
    }

    /// Why the wire cannot lead there. `None` if it can.
    pub fn refusal(&self, editor: &Editor, target: Key) -> Option<Message> {
        if self.is_send_back {
            editor.document.design().refusal(&editor.plan_send_back(self.from.key(), target).change)
        } else {
            editor.refusal_of_wire(self.from, target)
        }
    }

    pub fn choose(self, editor: &mut Editor, target: Key) {
        if !self.is_send_back {
            editor.connect(self.from, target);
        } else if self.candidates.iter().any(|(key, _)| *key == target) {
            editor.send_back(self.from.key(), target);
        } else {
            editor.notify(message!("send-back-not-earlier"));
        }
    }
}
