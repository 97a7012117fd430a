//! The source tab: the file's own text, editable, with the selection marked.

use std::ops::Range;
use std::sync::Arc;

use eframe::egui::text::CCursor;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align, Align2, Context, FontId, Frame, Galley, Id, Label, Margin, Panel, ScrollArea, TextBuffer, TextEdit,
    TextStyle, Theme, Ui, pos2, vec2,
};

use super::highlight;
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::editor::{Editor, SourceBuffer};

const GUTTER: i8 = 58;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let has_selection_moved = editor.update_source_buffer();
    let buffer = &mut editor.source_buffer;
    error_bar(ui, buffer);
    if buffer.is_excerpt() {
        theme::panel(ui, 18, 6).show(ui, |ui| widgets::hint(ui, tr!(ui, "source-excerpt-hint")));
        if buffer.text.is_empty() && buffer.error.is_none() {
            return;
        }
    }
    let marked = editor.selection.first().and_then(|key| buffer.span_of(*key)).unwrap_or(0..0);
    ScrollArea::both().id_salt("source").auto_shrink(false).show(ui, |ui| {
        let output = field(ui, editor, &marked);
        let buffer = &editor.source_buffer;
        line_numbers(ui, &output, buffer.lines_before());
        if let Some(before) = buffer.text.get(..marked.start).filter(|_| has_selection_moved && !marked.is_empty()) {
            let cursor = CCursor::new(before.chars().count());
            let line = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2() - vec2(0.0, 30.0));
            let left = output.response.rect.left();
            ui.scroll_to_rect(line.with_min_x(left).with_max_x(left), Some(Align::Min));
        }
        let caret = moved_caret(ui, &output, &buffer.text);
        if output.response.changed() {
            editor.apply_source_buffer(Some(field_id().value()));
        }
        if let Some(caret) = caret {
            editor.select_in_source(caret);
        }
    });
}

fn field(ui: &mut Ui, editor: &mut Editor, marked: &Range<usize>) -> TextEditOutput {
    let file_type = editor.document.source().file_type();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        // The last layout is kept, so that unchanged text is not highlighted again.
        let (id, look) = (field_id().with("layout"), (marked.clone(), ui.ctx().theme()));
        let job = match ui.data(|data| data.get_temp::<((Range<usize>, Theme), Arc<Galley>)>(id)) {
            // It is laid out anew all the same: egui caches that, and knows when its glyphs have moved.
            Some((last, galley)) if last == look && galley.text() == text.as_str() => (*galley.job).clone(),
            _ => highlight::coloured(text.as_str(), file_type.is_markup, marked, &font(ui), colours(ui)),
        };
        let galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
        ui.data_mut(|data| data.insert_temp(id, (look, galley.clone())));
        galley
    };
    // A `&str` can be selected, but not typed in.
    let text = &mut editor.source_buffer.text;
    let text: &mut dyn TextBuffer = if file_type.is_read_only() { &mut text.as_str() } else { text };
    let output = TextEdit::multiline(text)
        .id(field_id())
        .code_editor()
        .frame(Frame::new().inner_margin(Margin { left: GUTTER, right: 12, top: 6, bottom: 6 }))
        .desired_width(f32::INFINITY)
        .layouter(&mut layouter)
        .show(ui);
    let name = if file_type.is_markup { tr!(ui, "xml-source") } else { tr!(ui, "source") };
    output.response.response.clone().accessible_name(name);
    output
}

pub fn has_focus(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(field_id()))
}

fn field_id() -> Id {
    Id::unique("source text")
}

fn font(ui: &Ui) -> FontId {
    TextStyle::Monospace.resolve(ui.style())
}

fn error_bar(ui: &mut Ui, buffer: &mut SourceBuffer) {
    let Some(error) = &buffer.error else { return };
    let text = widgets::muted(ui, tr!(ui, "source-invalid", cause = error)).color(colours(ui).error);
    Panel::bottom("source error").frame(theme::panel(ui, 18, 4).fill(colours(ui).error_wash)).show(ui, |ui| {
        widgets::from_right(ui, |ui| {
            if ui.button(tr!(ui, "discard-source-text")).clicked() {
                buffer.discard_draft();
            }
            widgets::rest(ui, |ui| ui.add(Label::new(text).truncate()));
        });
    });
}

fn line_numbers(ui: &Ui, output: &TextEditOutput, lines_before: Option<usize>) {
    let Some(lines_before) = lines_before else { return };
    let in_view = ui.clip_rect().y_range().expand(10.0);
    for (index, row) in output.galley.rows.iter().enumerate() {
        let at = pos2(output.galley_pos.x - 14.0, output.galley_pos.y + row.rect().center().y);
        if in_view.contains(at.y) {
            ui.painter().text(at, Align2::RIGHT_CENTER, lines_before + index + 1, font(ui), colours(ui).wire);
        }
    }
}

/// The caret's byte offset, if the user has just moved it.
fn moved_caret(ui: &Ui, output: &TextEditOutput, text: &str) -> Option<usize> {
    let response = &output.response;
    let is_moved = response.has_focus()
        && ui.input(|input| (input.pointer.any_released() && response.hovered()) || !input.keys_down.is_empty());
    let caret = output.cursor_range.filter(|_| is_moved)?.primary.index;
    Some(text.char_indices().nth(caret.into()).map_or(text.len(), |(at, _)| at))
}
