//! What a screen reader says about the diagram.

use eframe::egui::accesskit::Live;
use eframe::egui::{Id, Rect, Role, Sense, Ui, Vec2};

use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::{Diagram, Node, PinTarget};
use crate::editor::Editor;

/// Such as "Review (step 2)".
pub fn node(ui: &Ui, node: &Node) -> String {
    let (kind, id) = node.id.split_once(':').unwrap_or((&node.id, ""));
    format!("{:.200} ({})", node.name, tr!(ui, "card-element", kind = kind, id = id).trim())
}

pub fn row(ui: &Ui, node: &Node, row: &str) -> String {
    tr!(ui, "speech-row", row = row, node = node.name)
}

fn element(ui: &Ui, diagram: &Diagram, key: Key) -> Option<String> {
    let holder = diagram.node_showing(key)?;
    let Some(pin) = holder.pins.iter().find(|pin| pin.key == key) else {
        let own_row = holder.rows.iter().find(|it| it.key == key);
        return Some(own_row.map_or_else(|| node(ui, holder), |it| row(ui, holder, &it.name)));
    };
    let from =
        holder.row_of(pin).map_or_else(|| holder.name.clone(), |index| row(ui, holder, &holder.rows[index].name));
    Some(match &pin.target {
        PinTarget::Node(target) => tr!(ui, "speech-wire", from = from, to = diagram.nodes[*target].name),
        PinTarget::Loose | PinTarget::Missing(_) => tr!(ui, "speech-loose-wire", from = from),
        PinTarget::Unneeded => from,
    })
}

/// The selection moves without the focus, so a live region tells where it is.
pub fn announce_selection(ui: &Ui, editor: &Editor) {
    announce(ui, "selection", || match editor.sole_selection().and_then(|key| element(ui, &editor.diagram, key)) {
        Some(what) => tr!(ui, "speech-selected", what = what),
        None => tr!(ui, "speech-selected-count", count = editor.selection.len()),
    });
}

pub fn announce(ui: &Ui, salt: &str, words: impl Fn() -> String) {
    let id = Id::unique("live region").with(salt);
    let region = ui.interact(Rect::from_min_size(ui.clip_rect().min, Vec2::splat(1.0)), id, Sense::hover());
    widgets::set_accessible_name(&region, Role::Status, words);
    ui.accesskit_node_builder(id, |node| node.set_live(Live::Polite));
}
