//! Typing a name where it stands on the canvas.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{self, Id, Ui, vec2};

use crate::app::editor::{Editor, Mode};
use crate::app::widgets;
use crate::diagram::HEADER_HEIGHT;
use crate::geometry::Rect;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(key) = editor.canvas.renaming.take().filter(|_| editor.mode == Mode::Design) else { return };
    let Some((_, name)) = editor.name_of(key) else { return };
    let Some(node) = editor.diagram.node_showing(key) else { return };
    let line = node
        .rows
        .iter()
        .position(|row| row.key == key)
        .map_or(Rect::at(node.rect.corner(), node.rect.width(), HEADER_HEIGHT), |index| node.row_rect(index));
    let line = editor.canvas.view.rect(line);

    let id = Id::unique("rename").with(key);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let is_new = typed.is_none();
    if is_new {
        let mut state = TextEditState::default();
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::default(), CCursor::new(name.chars().count()))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let mut text = typed.unwrap_or_else(|| name.clone());
    let field = egui::Rect::from_center_size(line.center(), vec2((line.width() - 12.0).max(88.0), 26.0));
    let response = ui.place(field, widgets::line_edit(&mut text).id(id)).accessible_name("New name");
    // The click that asked for the field counts as a click beside it, which takes the focus away again.
    if is_new {
        response.request_focus();
    }
    if is_new || response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        editor.canvas.renaming = Some(key);
    } else if !text.trim().is_empty() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        editor.rename(key, text.trim().to_owned());
    }
}
