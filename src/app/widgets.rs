//! Small controls that several panels share.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::{
    Align, Align2, Button, Color32, Context, CursorIcon, FontId, Id, Key, Label, Layout, Margin, Painter, Pos2, Rect,
    Response, RichText, Role, Sense, Shape, Stroke, StrokeKind, TextEdit, TextWrapMode, Ui, UiBuilder, Vec2,
    WidgetInfo, WidgetText, pos2, vec2,
};

use super::theme::{self, colours};
use crate::base::message::{HasLanguage, Language, tr};
use crate::notation::check::Severity;

/// The language of every control in this window.
pub fn set_language(context: &Context, language: Language) {
    context.data_mut(|data| data.insert_temp(Id::NULL, language));
}

impl HasLanguage for Context {
    fn language(&self) -> Language {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

impl HasLanguage for Ui {
    fn language(&self) -> Language {
        self.ctx().language()
    }
}

/// Names a painted control for screen readers. `name` is called only if one is running.
///
/// [`Response::widget_info`] calls its closure with the context locked, where asking for the language would deadlock.
pub fn set_accessible_name<Name: ToString>(response: &Response, role: Role, name: impl FnOnce() -> Name) {
    if response.ctx.accesskit_node_builder(response.id, |_| ()).is_some() {
        let info = WidgetInfo::labeled(role, true, name());
        response.widget_info(|| info.clone());
    }
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(theme::BODY))
}

pub fn muted(context: &Context, text: impl Into<String>) -> RichText {
    RichText::new(text).size(theme::SMALL).color(colours(context).muted)
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(muted(ui, text)).wrap())
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(title.to_uppercase()).font(theme::bold(11.5)).color(colours(ui).muted));
}

pub fn filled(context: &Context, text: impl Into<String>, fill: Color32) -> Button<'static> {
    Button::new(bold(text).color(colours(context).on_colour)).fill(fill).stroke(Stroke::NONE)
}

pub fn primary(context: &Context, text: impl Into<String>) -> Button<'static> {
    filled(context, text, colours(context).accent)
}

/// A button that shows its frame only under the pointer.
pub fn quiet(text: impl Into<RichText>) -> Button<'static> {
    Button::new(text.into()).frame_when_inactive(false)
}

/// It takes no focus, or it would be the first stop of a form. The keyboard has the Delete key.
pub fn delete_button(ui: &mut Ui) -> Response {
    ui.add(quiet(RichText::new(tr!(ui, "delete")).color(colours(ui).error)).sense(Sense::CLICK))
}

/// A small button with one sign on it. `name` is its tooltip and what a screen reader says.
pub fn sign(ui: &mut Ui, sign: &str, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(22.0, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, colours(ui).hover);
    }
    if sign == "▼" {
        paint_chevron(ui.painter(), rect.center(), 1.0);
    } else {
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(13.0), colours(ui).muted);
    }
    response.on_hover_text(name)
}

/// It points to the right at an `openness` of 0, and down at 1.
pub fn paint_chevron(painter: &Painter, centre: Pos2, openness: f32) {
    let turn = eframe::emath::Rot2::from_angle(openness * std::f32::consts::FRAC_PI_2);
    let points = [vec2(-2.0, -4.0), vec2(2.0, 0.0), vec2(-2.0, 4.0)].map(|point| centre + turn * point);
    painter.line(points.to_vec(), Stroke::new(1.4, colours(painter.ctx()).muted));
}

/// Paints one line, cut to fit `room`, and returns the rectangle that it took.
pub fn paint_line(ui: &Ui, room: Rect, align: Align, text: RichText) -> Rect {
    let font = FontId::proportional(theme::BODY);
    let galley = WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room.width().max(0.0), font);
    let rect = Align2([align, Align::Center]).align_size_within_rect(galley.size(), room);
    ui.painter().galley(rect.min, galley, colours(ui).text);
    rect
}

pub fn text_width(ui: &Ui, text: &str, size: f32) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER).size().x
}

/// Shows a keyboard user which painted control has the focus.
pub fn paint_focus(ui: &Ui, response: &Response, rect: Rect, radius: f32) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, radius, Stroke::new(1.5, colours(ui).accent), StrokeKind::Outside);
    }
}

/// Words in the accent colour that do something, flush with the text above.
pub fn link(ui: &mut Ui, text: impl Into<String>) -> Response {
    let text = text.into();
    let width = (text_width(ui, &text, theme::BODY) + 1.0).min(ui.available_width());
    let (rect, response) = ui.allocate_exact_size(vec2(width, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &text));
    let words = RichText::new(&text).color(colours(ui).accent);
    paint_line(ui, rect, Align::Min, if response.hovered() { words.underline() } else { words });
    paint_focus(ui, &response, rect.expand2(vec2(3.0, 0.0)), 4.0);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A switch and its label. `is_on` is `None` if the things that it stands for differ. The caller flips it on a click.
pub fn switch(ui: &mut Ui, label: &str, is_on: impl Into<Option<bool>>) -> Response {
    const TRACK: Vec2 = vec2(32.0, 18.0);
    const INDENT: f32 = 43.0;
    let (is_on, colours) = (is_on.into(), colours(ui));
    let ink = if is_on == Some(false) { colours.muted } else { colours.text };
    let room = (ui.available_width() - INDENT).max(40.0);
    let galley = ui.painter().layout(label.to_owned(), FontId::proportional(theme::BODY), ink, room);
    let size = vec2(INDENT + galley.size().x, galley.size().y.max(ui.spacing().interact_size.y));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Switch, ui.is_enabled(), is_on == Some(true), label));

    let travel = is_on.map_or(0.5, |is_on| ui.ctx().animate_bool_responsive(response.id, is_on));
    let track = Align2::LEFT_CENTER.align_size_within_rect(TRACK, rect);
    let off = if response.hovered() { colours.border } else { colours.control_border };
    ui.painter().rect_filled(track, TRACK.y / 2.0, off.lerp_to_gamma(colours.accent, travel));
    let knob = track.left_center() + vec2(TRACK.y / 2.0 + travel * (TRACK.x - TRACK.y), 0.0);
    ui.painter().circle_filled(knob, TRACK.y / 2.0 - 2.0, Color32::WHITE);
    if is_on.is_none() {
        ui.painter().hline(knob.x - 3.5..=knob.x + 3.5, knob.y, Stroke::new(1.5, colours.accent));
    }
    paint_focus(ui, &response, track.expand(1.5), TRACK.y);
    ui.painter().galley(pos2(rect.left() + INDENT, rect.center().y - galley.size().y / 2.0), galley, ink);
    response
}

/// One of a few choices that stand side by side.
pub fn chip(ui: &mut Ui, text: &str, is_chosen: bool) -> Response {
    let width = text_width(ui, text, 13.0) + 21.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width.min(ui.max_rect().width()), 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, text));
    let colours = colours(ui);
    let (fill, edge, ink) = match (is_chosen, response.hovered()) {
        (true, _) => (colours.accent_wash, colours.accent, colours.accent),
        (false, true) => (colours.hover, colours.border, colours.text),
        (false, false) => (colours.surface, colours.control_border, colours.text),
    };
    ui.painter().rect(rect, 12, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    paint_line(ui, rect.shrink2(vec2(8.0, 0.0)), Align::Center, RichText::new(text).size(13.0).color(ink));
    paint_focus(ui, &response, rect, 12.0);
    response
}

/// Like [`Ui::push_id`], but the controls keep their ids when others come or go before them.
pub fn with_id<R>(ui: &mut Ui, salt: impl Hash + Debug, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.scope_builder(UiBuilder::new().scope_id(ui.scope_id().with(salt)), contents).inner
}

/// Lays out `contents` in a part of a row.
pub fn sized<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(0.0), ui.spacing().interact_size.y);
    let filling = |ui: &mut Ui| {
        ui.set_width(size.x);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), filling).inner
}

/// Lays out from the right edge, in a row one control high.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}

/// Inside [`from_right`], goes back to the left for the room that remains.
pub fn rest<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// A coloured box with a message in it.
pub fn callout<R>(ui: &mut Ui, wash: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let filling = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    theme::panel(ui, 10, 8).fill(wash).corner_radius(theme::RADIUS).show(ui, filling).inner
}

/// A title that is underlined while it is the chosen one.
pub fn tab(ui: &mut Ui, text: &str, is_chosen: bool) -> Response {
    let width = ui.painter().layout_no_wrap(text.to_owned(), theme::bold(theme::BODY), colours(ui).text).size().x;
    let (rect, response) = ui.allocate_exact_size(vec2(width + 12.0, 34.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_chosen, text));
    let font = if is_chosen { theme::bold(theme::BODY) } else { FontId::proportional(theme::BODY) };
    let colour =
        if is_chosen || response.hovered() || response.has_focus() { colours(ui).text } else { colours(ui).muted };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
    if is_chosen {
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.5, Stroke::new(2.5, colours(ui).accent));
    }
    response
}

/// Each severity has a shape of its own, so that colour is not the only signal.
pub fn paint_badge(painter: &Painter, centre: Pos2, radius: f32, severity: Severity) {
    let (colour, ink) = (theme::severity(painter.ctx(), severity), colours(painter.ctx()).on_colour);
    let corner = |x: f32, y: f32| pos2(centre.x + x * radius, centre.y + y * radius);
    if severity == Severity::Warning {
        let triangle = vec![corner(0.0, -1.15), corner(1.15, 0.9), corner(-1.15, 0.9)];
        painter.add(Shape::convex_polygon(triangle, colour, Stroke::NONE));
    } else {
        painter.circle_filled(centre, radius, colour);
    }
    let (stem, dot) = match severity {
        Severity::Error => ([-0.55, 0.15], 0.48),
        Severity::Warning => ([-0.42, 0.24], 0.55),
        Severity::Note => ([-0.15, 0.55], -0.48),
    };
    painter.line_segment(stem.map(|y| corner(0.0, y)), Stroke::new(radius * 0.24, ink));
    painter.circle_filled(corner(0.0, dot), radius * 0.14, ink);
}

pub fn line_edit(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(Margin::symmetric(8, 3)).desired_width(f32::INFINITY)
}

/// Edits a copy of `value` that lasts while the field has the focus, so that half-typed text is not normalised.
pub fn draft(
    ui: &mut Ui,
    salt: impl Hash + Debug,
    value: &str,
    field: impl FnOnce(&mut Ui, Id, &mut String) -> Response,
) -> (Response, String) {
    let id = ui.scope_id().with(salt);
    let has_focus = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let mut text = ui.data(|data| data.get_temp(id)).filter(|_| has_focus).unwrap_or_else(|| value.to_owned());
    let response = field(ui, id, &mut text);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (response, text)
}

fn line_draft(ui: &mut Ui, name: &str, placeholder: &str, value: &str) -> (Response, String) {
    draft(ui, name, value, |ui, id, text| ui.add(line_edit(text).id(id).hint_text(placeholder)).accessible_name(name))
}

/// A one-line field that fills the width. `name` is for screen readers.
pub fn text(ui: &mut Ui, name: &str, placeholder: &str, value: &mut String) -> Response {
    let (response, typed) = line_draft(ui, name, placeholder, value);
    if response.changed() {
        *value = typed;
    }
    response
}

/// A field that commits when it loses the focus, since a half-typed name could clash with another. Returns the text
/// that it shows, and the text that it committed in this frame.
pub fn text_on_blur(ui: &mut Ui, name: &str, placeholder: &str, value: &str) -> (String, Option<String>) {
    let (response, typed) = line_draft(ui, name, placeholder, value);
    let is_committed = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    let committed = (is_committed && typed != value).then(|| typed.trim().to_owned());
    (typed, committed)
}

/// A label in a column of its own, then the field.
pub fn row<R>(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let contents = |ui: &mut Ui| {
        let column = vec2(84.0, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(column, Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(column.x);
            ui.add(Label::new(RichText::new(label).color(colours(ui).muted)).wrap());
        });
        field(ui)
    };
    ui.horizontal(contents).inner
}
