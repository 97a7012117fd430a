use eframe::egui::{TextEdit, Ui};

use crate::editor::{Editor, Text};
use crate::app::widgets;
use crate::base::message::tr;

/// Whether a note is selected, and so has the panel.
pub fn show(ui: &mut Ui, editor: &mut Editor) -> bool {
    let Some(note) = editor.document.notes().iter().find(|note| editor.selection == [note.key]) else { return false };
    let (key, mut text, mut is_changed) = (note.key, note.text.clone(), false);
    let gesture = super::frame(ui, editor, |ui| {
        ui.heading(tr!(ui, "new-note"));
        let field = TextEdit::multiline(&mut text).desired_width(f32::INFINITY);
        is_changed = ui.add(field).accessible_name(tr!(ui, "note-text")).changed();
        widgets::hint(ui, tr!(ui, "note-hint"));
    });
    if is_changed {
        editor.edit_as(editor.retitling(key, Text::Name, text), gesture);
    }
    true
}
