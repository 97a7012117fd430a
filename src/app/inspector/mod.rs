//! The panel that edits every field of the selection, as far as all kinds share it.
//!
//! A form changes a copy of its part, and whatever differs afterwards is sent as an edit.

pub mod entry;
pub mod fields;

use eframe::egui::{Button, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use self::fields::ListAction;
use super::{theme, widgets};
use crate::base::annotation::Note;
use crate::base::change::{Change, Edit};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Language, Message, ToMessage, tr};
use crate::editor::Editor;
use crate::notation::gestures::{Planner, TextField};

/// What a kind's form for a model `M` can read, and what it asks for in one frame.
pub struct Form<'a, M, E> {
    pub model: &'a M,
    pub editor: &'a Editor,
    pub edits: Vec<E>,
    /// The part to select once the edits are made.
    pub select: Option<Key>,
    /// Performed as on the canvas, after the edits.
    pub gesture: Option<Gesture>,
    pub deleted: Vec<Key>,
    /// The form stands inside another, which has the title.
    pub is_nested: bool,
}

type Gesture = Box<dyn FnOnce(&mut Planner<'_>) -> Key>;

/// Is given the one selected part, or [`Key::DOCUMENT`] if there is none.
type KindForm<M, E> = fn(&mut Ui, &mut Form<'_, M, E>, Key);

/// For a kind that edits one part at a time.
pub fn show<M, E: Edit>(ui: &mut Ui, editor: &mut Editor, model: &M, kind_form: KindForm<M, E>) {
    show_with_several(ui, editor, model, kind_form, |_, _, _| {});
}

/// `several_form` edits what several selected parts have in common.
pub fn show_with_several<M, E: Edit>(
    ui: &mut Ui,
    editor: &mut Editor,
    model: &M,
    kind_form: KindForm<M, E>,
    several_form: fn(&mut Ui, &mut Form<'_, M, E>, &[Key]),
) {
    let (edits, deleted) = (Vec::new(), Vec::new());
    let mut form = Form { model, editor, edits, select: None, gesture: None, deleted, is_nested: false };
    let (note, mut note_change) = (editor.sole_selection().and_then(|key| editor.note(key)), None);
    let contents = |ui: &mut Ui| match (note, &editor.selection[..]) {
        (Some(note), _) => note_change = note_form(ui, editor, note),
        (None, []) => kind_form(ui, &mut form, Key::DOCUMENT),
        (None, [key]) => kind_form(ui, &mut form, *key),
        (None, keys) => {
            ui.heading(tr!(ui, "selected", count = keys.len()));
            if !editor.is_overview() {
                widgets::hint(ui, tr!(ui, "multiple-selection-hint"));
            }
            several_form(ui, &mut form, keys);
            ui.add_space(8.0);
            if ui.button(tr!(ui, "delete-selection")).clicked() {
                form.deleted.extend(keys);
            }
        }
    };
    let salt = (editor.id, editor.selection.first().copied());
    let scroll_area = ScrollArea::vertical().id_salt(salt).auto_shrink(false);
    scroll_area.show(ui, |ui| theme::panel(ui, 16, 12).show(ui, |ui| ui.push_id(salt, contents)));

    let Form { edits, select, gesture, deleted, .. } = form;
    let change = if edits.is_empty() { note_change } else { Some(E::all(edits).into()) };
    // All that is typed into one field is one undo.
    let field = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused()).map(|id| id.value());
    if change.is_none_or(|change| editor.edit_as(change, field))
        && let Some(key) = select
    {
        editor.jump_to(key);
    }
    if !deleted.is_empty() {
        editor.delete(deleted);
    }
    if let Some(gesture) = gesture {
        editor.perform_gesture(gesture);
    }
}

fn note_form(ui: &mut Ui, editor: &Editor, mut note: Note) -> Option<Change> {
    ui.heading(tr!(ui, "new-note"));
    let field = TextEdit::multiline(&mut note.text).desired_width(f32::INFINITY);
    let is_changed = ui.add(field).accessible_name(tr!(ui, "note-text")).changed();
    widgets::hint(ui, tr!(ui, "note-hint"));
    is_changed.then(|| editor.text_change(note.key, TextField::Name, note.text))
}

impl<M, E> HasLanguage for Form<'_, M, E> {
    fn language(&self) -> Language {
        self.editor.language
    }
}

impl<M, E> Form<'_, M, E> {
    pub fn words(&self, message: &Message) -> String {
        self.language().words(message)
    }

    /// Sends `edited` if it differs from `original`: first, so that it cannot undo a smaller edit of the same frame.
    pub fn send<T: PartialEq>(&mut self, original: &T, edited: T, edit: fn(T) -> E) {
        if edited != *original {
            self.edits.insert(0, edit(edited));
        }
    }

    /// With a button that deletes the part `deletes`, and one named `back` that clears the selection.
    pub fn title_bar(&mut self, ui: &mut Ui, title: &str, deletes: Option<Key>, back: Option<&str>) {
        if self.is_nested {
            return;
        }
        widgets::from_right(ui, |ui| {
            if let Some(key) = deletes.filter(|_| widgets::delete_button(ui).clicked()) {
                self.deleted.push(key);
            }
            widgets::rest(ui, |ui| {
                if back.is_some_and(|name| widgets::sign(ui, "←", name).clicked()) {
                    self.select = Some(Key::DOCUMENT);
                }
                ui.add(Label::new(RichText::new(title).heading()).truncate())
            });
        });
    }

    /// A button that selects a part with a form of its own.
    pub fn link(&mut self, ui: &mut Ui, key: Key, label: impl ToMessage) {
        let label = self.language().words(&label);
        let button = Button::new(&label).right_text("›").truncate().min_size(vec2(ui.available_width(), 0.0));
        if ui.push_id(key, |ui| ui.add(button).accessible_name(tr!(ui, "edit-label", label = label)).clicked()).inner {
            self.select = Some(key);
        }
    }

    /// A link with buttons that delete its part and, if `can_move`, move it earlier or later.
    pub fn list_link(&mut self, ui: &mut Ui, key: Key, label: &Message, can_move: bool, reorder: fn(Key, bool) -> E) {
        let label = self.words(label);
        match fields::item_bar(ui, &label, can_move, |ui| self.link(ui, key, &label)) {
            Some(ListAction::Remove) => self.deleted.push(key),
            Some(action) => self.edits.push(reorder(key, action == ListAction::MoveDown)),
            None => {}
        }
    }

    /// A button that adds a part and selects it.
    pub fn add_button(&mut self, ui: &mut Ui, noun: &str, edit: impl FnOnce(Key) -> E) {
        if fields::add_button(ui, noun) {
            self.edits.push(edit(*self.select.insert(Key::fresh())));
        }
    }
}
