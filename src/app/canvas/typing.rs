//! Typing a name, a description, an owner or a note where it stands on the canvas.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{self, Id, KeyboardShortcut, Margin, Modifiers, TextEdit, Ui, UiBuilder, vec2};

use super::view::View;
use crate::app::widgets;
use crate::base::geometry::{Point, Rect};
use crate::base::message::tr;
use crate::diagram::{Diagram, HEADER_HEIGHT, Look, Node, text};
use crate::editor::{Editor, Ending, Mode, Typing};
use crate::notation::gestures::TextField;

/// The name on a card of the Overview stands this far in.
const ICON_WIDTH: i32 = 38;

/// `ending` is the key that was pressed in this frame to leave the field.
pub fn show(ui: &mut Ui, view: &View, editor: &mut Editor, ending: Option<Ending>) {
    let Some(mut typing) = editor.view.typing.take().filter(|_| editor.mode == Mode::Design) else { return };
    let node = editor.diagram.node_showing(typing.key);
    if node.is_none() && !editor.layout_worker.is_behind() {
        return;
    }
    // Until a large diagram has caught up the field stands in the middle, so that no letter is lost.
    let line = node.map_or(Rect::at(view.middle(), 150, HEADER_HEIGHT), |node| line_of(&editor.diagram, node, &typing));
    let (id, is_note) =
        (Id::unique("typing").with((typing.key, typing.field as u8)), editor.note(typing.key).is_some());
    let has_focus = field(ui, id, &mut typing, view.rect(line), is_note);
    editor.view.typing = Some(typing);
    if has_focus && ending.is_none() {
        return;
    }
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        return editor.cancel_typing();
    }
    editor.finish_typing(ending.unwrap_or(Ending::Blur));
    let is_refused = editor.view.typing.as_ref().is_some_and(|typing| !typing.is_new);
    if !is_refused {
        ui.memory_mut(|memory| memory.surrender_focus(id));
        ui.request_repaint();
    }
}

/// The line of the node that the field covers.
fn line_of(diagram: &Diagram, node: &Node, typing: &Typing) -> Rect {
    let top = if typing.field == TextField::Name { node.rect.top } else { node.rect.bottom };
    let line = Rect::at(Point::new(node.rect.left, top), node.rect.width(), HEADER_HEIGHT);
    let row = node.rows.iter().position(|row| row.key == typing.key && !row.is_fact());
    let pin = node.pins.iter().find(|pin| pin.action == Some(typing.key));
    let label = pin.and_then(|pin| diagram.edges[diagram.edge_of(pin.key)?].label.as_ref());
    match (row, label, &node.look) {
        (Some(index), Some(label), _) if node.rows[index].is_wired() => label.rect,
        (Some(index), ..) => node.row_rect(index),
        (None, Some(label), _) => label.rect,
        _ if typing.field != TextField::Name => line,
        (.., Look::Card(_)) => Rect { left: line.left + ICON_WIDTH, bottom: line.bottom + 6, ..line },
        (.., Look::Frame) => Rect { right: line.left + 160, bottom: line.bottom + 8, ..line },
        _ => line,
    }
}

/// Returns whether it has the focus.
fn field(ui: &mut Ui, id: Id, typing: &mut Typing, line: egui::Rect, is_note: bool) -> bool {
    let is_new = std::mem::take(&mut typing.is_new);
    if is_new {
        let mut state = TextEditState::default();
        let all = CCursorRange::two(CCursor::default(), CCursor::new(typing.typed.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let name = match typing.field {
        TextField::Name if is_note => tr!(ui, "typing-note"),
        TextField::Name => tr!(ui, "typing-name"),
        TextField::Description => tr!(ui, "typing-description"),
        TextField::Owner => tr!(ui, "typing-owner"),
    };
    let is_long = is_note || typing.field == TextField::Description;
    let wanted =
        if is_long { 228.0 } else { (text::width(&typing.typed, text::TITLE) as f32 + 40.0).clamp(90.0, 420.0) };
    let size = vec2((line.width() - 12.0).max(wanted), 26.0);
    let corner = egui::pos2(line.left() + 6.0, line.center().y - 13.0);
    let corner = corner.min(ui.clip_rect().max - size).max(ui.clip_rect().min);
    let edit = if is_long {
        let new_line = KeyboardShortcut::new(Modifiers::SHIFT, egui::Key::Enter);
        TextEdit::multiline(&mut typing.typed).desired_rows(2).return_key(new_line).margin(Margin::symmetric(8, 3))
    } else {
        widgets::line_edit(&mut typing.typed)
    };
    let mut ui = ui.new_child(UiBuilder::new().max_rect(egui::Rect::from_min_size(corner, size)));
    let response = ui.add(edit.id(id).hint_text(name).desired_width(size.x)).accessible_name(name);
    // The click that asked for the field counts as a click beside it, which takes the focus away again.
    if is_new {
        response.request_focus();
    }
    is_new || response.has_focus()
}
