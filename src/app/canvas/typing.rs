//! Typing a name, a description, an owner or a note where it stands on the canvas.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{self, Id, KeyboardShortcut, Margin, Modifiers, TextEdit, Ui, UiBuilder, vec2};

use crate::editor::{Editor, Mode, Text};
use crate::app::widgets;
use crate::base::geometry::{Point, Rect};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::diagram::{HEADER_HEIGHT, Shape, text};
use crate::project::Source;

pub struct Typing {
    key: Key,
    text: Text,
    before: String,
    typed: String,
    is_new: bool,
    /// Set when the user has pressed Enter or Tab, for the field to act on once it has taken this frame's letters.
    pub(super) ending: Option<Ending>,
    series: Option<Series>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Enter,
    /// After the last name, it goes on to add the next step.
    Tab,
}

/// The names that one gesture asks for.
struct Series {
    /// The version that the gesture made. While it stands, a name joins its undo.
    made: Source,
    rest: Vec<Key>,
    /// What to select afterwards.
    last: Key,
}

impl Typing {
    pub fn new(key: Key, text: Text, value: String) -> Typing {
        Typing { key, text, before: value.clone(), typed: value, is_new: true, ending: None, series: None }
    }

    pub fn within(self, made: Source, rest: Vec<Key>, last: Key) -> Typing {
        Typing { series: Some(Series { made, rest, last }), ..self }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(mut typing) = editor.canvas.typing.take().filter(|_| editor.mode == Mode::Design) else { return };
    let node = editor.diagram.node_showing(typing.key);
    if node.is_none() && !editor.layout_worker.is_behind() {
        return;
    }
    let is_note = editor.document.notes().iter().any(|note| note.key == typing.key);
    // Until a large diagram has caught up the field stands in the middle, so that no letter is lost.
    let line = node.map_or(Rect::at(editor.canvas.view.middle(), 150, HEADER_HEIGHT), |node| {
        let corner =
            if typing.text == Text::Name { node.rect.corner() } else { Point::new(node.rect.left, node.rect.bottom) };
        let row = node.rows.iter().position(|row| row.key == typing.key).filter(|_| node.shape == Shape::Card);
        row.map_or(Rect::at(corner, node.rect.width(), HEADER_HEIGHT), |index| node.row_rect(index))
    });
    let has_focus = field(ui, &mut typing, editor.canvas.view.rect(line), is_note);
    if has_focus && typing.ending.is_none() {
        editor.canvas.typing = Some(typing);
    } else if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        editor.selection = vec![typing.series.map_or(typing.key, |series| series.last)];
    } else {
        finish(ui, editor, typing, is_note);
    }
}

fn id(typing: &Typing) -> Id {
    Id::unique("typing").with((typing.key, typing.text as u8))
}

/// Whether it has the focus.
fn field(ui: &mut Ui, typing: &mut Typing, line: egui::Rect, is_note: bool) -> bool {
    let (id, is_new) = (id(typing), std::mem::take(&mut typing.is_new));
    if is_new {
        let mut state = TextEditState::default();
        let all = CCursorRange::two(CCursor::default(), CCursor::new(typing.typed.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let name = match typing.text {
        Text::Name if is_note => tr!(ui, "typing-note"),
        Text::Name => tr!(ui, "typing-name"),
        Text::Description => tr!(ui, "typing-description"),
        Text::Owner => tr!(ui, "typing-owner"),
    };
    let is_long = is_note || typing.text == Text::Description;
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

fn finish(ui: &Ui, editor: &mut Editor, mut typing: Typing, is_note: bool) {
    let (value, ending) = (typing.typed.trim().to_owned(), typing.ending.take());
    let joins = typing.series.as_ref().is_some_and(|series| series.made.is_same_version(editor.document.source()));
    if value != typing.before.trim() && (!value.is_empty() || typing.text != Text::Name) {
        let before = editor.document.source().clone();
        let merging = (joins && editor.is_saga() && editor.catch_up())
            .then(|| editor.merging_state(typing.key, &value))
            .flatten();
        let (meant, change) = merging.unwrap_or_else(|| (typing.key, editor.retitling(typing.key, typing.text, value)));
        typing.series.iter_mut().filter(|series| series.last == typing.key).for_each(|series| series.last = meant);
        if !editor.edit(change) && ending.is_some() {
            // The reason is showing, and the user can try another name.
            editor.canvas.typing = Some(typing);
            return;
        }
        if joins && !before.is_same_version(editor.document.source()) {
            editor.document.merge_last_change();
        }
    }
    ui.memory_mut(|memory| memory.surrender_focus(id(&typing)));
    if let Some(Series { rest, last, .. }) = typing.series.filter(|_| ending.is_some() && joins) {
        editor.name_in_turn(rest, last);
    }
    if ending == Some(Ending::Tab) && editor.canvas.typing.is_none() && !is_note {
        editor.append();
    }
    ui.ctx().request_repaint();
}
