//! Fields that know no model.

use std::fmt::Debug;
use std::hash::Hash;

use eframe::egui::{Button, CollapsingHeader, Popup, Response, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::{HasLanguage, ToMessage, tr};

/// Shows `field` for a copy of `value`, and returns the copy if the user has changed it.
pub fn edited(value: &str, field: impl FnOnce(&mut String)) -> Option<String> {
    let mut text = value.to_owned();
    field(&mut text);
    (text != value).then_some(text)
}

pub fn text(ui: &mut Ui, label: &str, value: &mut String) {
    text_with_hint(ui, label, "", value);
}

pub fn text_with_hint(ui: &mut Ui, label: &str, hint: &str, value: &mut String) {
    widgets::row(ui, label, |ui| widgets::text(ui, label, hint, value));
}

/// Emptying the field removes the value.
pub fn optional(ui: &mut Ui, label: &str, hint: &str, value: &mut Option<String>) {
    or_none(value, |text| suggested(ui, label, hint, text, None::<fn() -> Vec<String>>));
}

/// Shows a text field for a value that is `None` once the user empties it.
pub fn or_none(value: &mut Option<String>, field: impl FnOnce(&mut String)) {
    if let Some(text) = edited(value.as_deref().unwrap_or_default(), field) {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}

/// Takes any text, and offers `suggestions` in a menu.
pub fn suggested(
    ui: &mut Ui,
    label: &str,
    hint: &str,
    value: &mut String,
    suggestions: Option<impl FnOnce() -> Vec<String>>,
) {
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let choose = |items| menu(ui, &tr!(ui, "choose-what", what = label.to_lowercase()), items, String::clone);
        if let Some(chosen) = suggestions.and_then(choose) {
            *value = chosen;
        }
        widgets::text(ui, label, hint, value);
    };
    widgets::row(ui, label, |ui| widgets::from_right(ui, contents));
}

/// A small arrow that opens a list.
pub fn menu<T>(ui: &mut Ui, name: &str, items: impl FnOnce() -> Vec<T>, label: impl Fn(&T) -> String) -> Option<T> {
    let list = |ui: &mut Ui| {
        let items = items();
        if items.is_empty() {
            widgets::hint(ui, tr!(ui, "no-choices"));
        }
        clicked_among(ui, 320.0, items, |ui, item| ui.button(format!("{:.110}", label(item))).clicked())
    };
    Popup::menu(&widgets::sign(ui, "▼", name)).show(list)?.inner
}

/// A drop-down that fills the width. Its choices are listed only while it is open.
pub fn choice<T, L: ToMessage>(
    ui: &mut Ui,
    name: &str,
    current: impl ToMessage,
    choices: impl FnOnce() -> Vec<(T, L)>,
) -> Option<T> {
    let current = ui.language().words(&current);
    // The blank keeps the words clear of the arrow.
    let button = Button::new(&current).right_text(" ").truncate().min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add(button).accessible_name(format!("{name}: {current}"));
    widgets::paint_chevron(ui.painter(), response.rect.right_center() - vec2(13.0, 0.0), 1.0);
    choices_under(&response, &current, choices)
}

/// The list that a click on `button` opens, with `current` marked.
pub fn choices_under<T, L: ToMessage>(
    button: &Response,
    current: &str,
    choices: impl FnOnce() -> Vec<(T, L)>,
) -> Option<T> {
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_min_width((button.rect.width() - ui.spacing().menu_margin.sum().x).max(120.0));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        let choices = choices();
        if choices.is_empty() {
            widgets::hint(ui, tr!(ui, "no-choices"));
        }
        clicked_among(ui, 340.0, choices, |ui, (_, label)| {
            let label = ui.language().words(label);
            ui.selectable_label(label == current, format!("{label:.80}")).clicked()
        })
    };
    Popup::menu(button).show(list)?.inner.map(|(value, _)| value)
}

/// Shows a button for each item in a scrolling list.
fn clicked_among<T>(ui: &mut Ui, max_height: f32, items: Vec<T>, button: impl Fn(&mut Ui, &T) -> bool) -> Option<T> {
    let scroll_area = ScrollArea::vertical().max_height(max_height);
    scroll_area.show(ui, |ui| items.into_iter().filter(|item| button(ui, item)).last()).inner
}

/// Returns the new number once the field is left.
pub fn number(ui: &mut Ui, label: &str, value: i32) -> Option<i32> {
    let (typed, taken) = widgets::row(ui, label, |ui| widgets::text_on_blur(ui, label, "", &value.to_string()));
    if typed.trim().parse::<i32>().is_err() {
        error(ui, tr!(ui, "whole-number-required"));
    }
    taken?.parse().ok()
}

/// Says what is wrong with the field above.
pub fn error(ui: &mut Ui, text: impl Into<String>) {
    ui.label(widgets::muted(ui, text).color(colours(ui).error));
}

/// A part of the form that can be folded away. It starts open if it holds a few items.
pub fn fold(ui: &mut Ui, title: &str, count: usize, contents: impl FnOnce(&mut Ui)) {
    let text = if count == 0 { title.to_owned() } else { format!("{title} ({count})") };
    CollapsingHeader::new(RichText::new(text).color(if count == 0 { colours(ui).muted } else { colours(ui).text }))
        .id_salt(title)
        .icon(|ui, openness, icon| widgets::paint_chevron(ui.painter(), icon.rect.center(), openness))
        .default_open((1..=3).contains(&count))
        .show_unindented(ui, contents);
}

#[derive(Clone, Copy, PartialEq)]
pub enum ListAction {
    MoveUp,
    MoveDown,
    Remove,
}

/// Shows each item, and moves or removes it as `item` asks. `salt` tells the items' controls apart.
pub fn list<T, S: Hash + Debug>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    salt: impl Fn(usize, &T) -> S,
    mut item: impl FnMut(&mut Ui, &mut T) -> Option<ListAction>,
) {
    let mut asked = None;
    for (at, it) in items.iter_mut().enumerate() {
        if let Some(action) = ui.push_id(salt(at, it), |ui| item(ui, it)).inner {
            asked.get_or_insert((at, action));
        }
    }
    match asked {
        Some((at, ListAction::MoveUp)) if at > 0 => items.swap(at, at - 1),
        Some((at, ListAction::MoveDown)) if at + 1 < items.len() => items.swap(at, at + 1),
        Some((at, ListAction::Remove)) => _ = items.remove(at),
        _ => {}
    }
}

/// A row with the buttons that move or remove an item on its right, and `title` in the rest.
pub fn item_bar(ui: &mut Ui, noun: &str, can_move: bool, title: impl FnOnce(&mut Ui)) -> Option<ListAction> {
    widgets::from_right(ui, |ui| {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
        let buttons = [
            (ListAction::Remove, "×", tr!(ui, "remove")),
            (ListAction::MoveDown, "↓", tr!(ui, "move-down")),
            (ListAction::MoveUp, "↑", tr!(ui, "move-up")),
        ];
        let mut clicked = None;
        for (action, sign, verb) in &buttons[..if can_move { 3 } else { 1 }] {
            if widgets::sign(ui, sign, &format!("{verb} {noun}")).clicked() {
                clicked = Some(*action);
            }
        }
        ui.spacing_mut().item_spacing.x = spacing;
        widgets::rest(ui, title);
        clicked
    })
}

pub fn add_button(ui: &mut Ui, noun: &str) -> bool {
    add_link(ui, noun).clicked()
}

pub fn add_link(ui: &mut Ui, noun: &str) -> Response {
    widgets::link(ui, format!("+ {noun}")).accessible_name(tr!(ui, "add-what", what = noun.to_lowercase()))
}
