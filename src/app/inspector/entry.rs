//! A text field whose value counts once it is left, for names and numbers that mean nothing half typed.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{Align, Align2, Color32, FontId, Id, Key, Margin, Response, RichText, Ui, vec2};

use crate::app::{theme, widgets};

const LEFT_MARGIN: i8 = 9;

/// It fills the width, and selects all of its text when it gets the focus, so that typing replaces it.
pub struct Entry<'a> {
    name: &'a str,
    value: &'a str,
    hint: &'a str,
    takes_focus: bool,
    title_font: Option<FontId>,
    right_margin: i8,
}

impl<'a> Entry<'a> {
    /// `name` is for screen readers, and tells it from the other fields of its `Ui`.
    pub fn new(name: &'a str, value: &'a str) -> Entry<'a> {
        Entry { name, value, hint: "", takes_focus: false, title_font: None, right_margin: 8 }
    }

    pub fn hint(self, hint: &'a str) -> Entry<'a> {
        Entry { hint, ..self }
    }

    /// In this frame.
    pub fn takes_focus(self, takes_focus: bool) -> Entry<'a> {
        Entry { takes_focus, ..self }
    }

    /// Shows its box only under the pointer.
    pub fn title(self, font: FontId) -> Entry<'a> {
        Entry { title_font: Some(font), ..self }
    }

    /// Keeps the text out of the right end, where the caller puts a button.
    pub fn right_margin(self, right_margin: i8) -> Entry<'a> {
        Entry { right_margin, ..self }
    }

    /// Returns the new value in the frame in which the field is left.
    pub fn show(self, ui: &mut Ui) -> Option<String> {
        self.show_with_response(ui).1
    }

    pub fn show_with_response(self, ui: &mut Ui) -> (Response, Option<String>) {
        let (response, typed) = widgets::draft(ui, self.name, self.value, |ui, id, text| self.field(ui, id, text));
        let is_committed = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
        let typed = typed.trim();
        let committed = (is_committed && typed != self.value.trim()).then(|| typed.to_owned());
        (response, committed)
    }

    fn field(&self, ui: &mut Ui, id: Id, text: &mut String) -> Response {
        let length = text.chars().count();
        let mut edit = widgets::line_edit(text).id(id).hint_text(self.hint).align(Align2::LEFT_CENTER);
        let border = ui.visuals().widgets.inactive.bg_stroke.color;
        if let Some(font) = &self.title_font {
            ui.visuals_mut().widgets.inactive.bg_stroke.color = Color32::TRANSPARENT;
            edit = edit.font(font.clone()).margin(Margin::symmetric(4, 0));
        } else {
            let margin = Margin { right: self.right_margin, ..Margin::symmetric(LEFT_MARGIN, 3) };
            edit = edit.margin(margin).min_size(vec2(0.0, ui.spacing().interact_size.y));
        }
        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(id));
        // egui would cut a long value in the middle of a letter.
        let (left, right) = (f32::from(LEFT_MARGIN), f32::from(self.right_margin));
        let is_shortened = self.title_font.is_none()
            && !(had_focus || ui.memory(|memory| memory.has_focus(id)))
            && left + widgets::text_width(ui, self.value, theme::BODY) + right > ui.available_width();
        if is_shortened {
            edit = edit.text_color(Color32::TRANSPARENT);
        }
        let response = ui.add(edit).accessible_name(self.name);
        if is_shortened {
            let room = response.rect.with_min_x(response.rect.left() + left).with_max_x(response.rect.right() - right);
            widgets::paint_line(ui, room, Align::Min, RichText::new(self.value));
        }
        ui.visuals_mut().widgets.inactive.bg_stroke.color = border;

        if self.takes_focus {
            response.request_focus();
            response.scroll_to_me(None);
        } else if response.has_focus() && !response.hovered() && ui.input(|input| input.pointer.any_pressed()) {
            // A press on the canvas may select something else, and this field would be gone before the release.
            response.surrender_focus();
        }
        select_all_on_arrival(ui, &response, !had_focus, length);
        response
    }
}

/// It waits for the click to end, which would put the caret under the pointer. Text that was dragged over stays chosen.
fn select_all_on_arrival(ui: &Ui, response: &Response, is_new_focus: bool, length: usize) {
    let id = response.id.with("has just got the focus");
    let is_due = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(is_new_focus);
    if !response.has_focus() || !is_due {
        return;
    }
    if ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, true));
        return;
    }
    let mut state = TextEditState::load(ui.ctx(), response.id).unwrap_or_default();
    if !ui.input(|input| input.pointer.any_released()) || state.cursor.char_range().is_none_or(|it| it.is_empty()) {
        state.cursor.set_char_range(Some(CCursorRange::two(CCursor::default(), CCursor::new(length))));
        state.store(ui.ctx(), response.id);
        ui.request_repaint();
    }
}
