//! Fields that several of a saga's forms have.

use std::collections::BTreeMap;
use std::mem::discriminant;

use eframe::egui::{Label, Margin, TextEdit, TextStyle, Ui};

use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::message::{HasLanguage, Message, message, tr};
use crate::saga::describe;
use crate::script::csharp::Expr;

/// Returns the new name once the field is left, since half of it could clash with another.
pub fn name(ui: &mut Ui, label: &str, value: &str) -> Option<String> {
    widgets::text_on_blur(ui, label, "", value).1
}

fn labelled(names: Vec<String>) -> Vec<(String, Message)> {
    names.into_iter().map(|name| (name.clone(), describe::state(&name))).collect()
}

pub fn name_menu(ui: &mut Ui, label: &str, value: &mut String, options: Vec<String>) {
    let current = if value.is_empty() { message!("choose") } else { describe::state(value) };
    if let Some(chosen) = fields::choice(ui, label, current, || labelled(options)) {
        *value = chosen;
    }
}

/// One of `options`.
pub fn one_name(ui: &mut Ui, label: &str, value: &mut String, options: Vec<String>) {
    widgets::row(ui, label, |ui| name_menu(ui, label, value, options));
}

/// Some of `options`, in the order in which they were chosen.
pub fn several_names(ui: &mut Ui, label: &str, values: &mut Vec<String>, mut options: Vec<String>) {
    options.retain(|it| !values.contains(it));
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        values.retain(|value| {
            let title = Label::new(ui.language().words(&describe::state(value))).truncate();
            fields::item_bar(ui, value, false, |ui| _ = ui.add(title)).is_none()
        });
        values.extend(fields::choice(ui, label, tr!(ui, "add-menu"), || labelled(options)));
    };
    widgets::row(ui, label, |ui| ui.vertical(list));
}

/// One of a few values, each with its label.
pub fn one_of<T: Clone + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let current = options.iter().find(|(it, _)| it == value).map_or("", |(_, label)| label);
    if let Some(chosen) = widgets::row(ui, label, |ui| fields::choice(ui, label, current, || options.to_vec())) {
        *value = chosen;
    }
}

/// Like [`one_of`], for an enum whose variants hold data. The current variant keeps its data.
pub fn variant<T: Clone>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let mut labels: Vec<_> = options.iter().map(|(it, label)| (discriminant(it), *label)).collect();
    let mut chosen = discriminant(value);
    if labels.iter().all(|(it, _)| *it != chosen) {
        labels.push((chosen, tr!(ui, "decided-by-code")));
    }
    one_of(ui, label, &mut chosen, &labels);
    if let Some((new, _)) = options.iter().find(|(it, _)| discriminant(it) == chosen && chosen != discriminant(value)) {
        value.clone_from(new);
    }
}

/// A C# expression, with its syntax error if it has one.
pub fn expression(ui: &mut Ui, label: &str, example: &str, value: &mut String) {
    fields::text_with_hint(ui, label, example, value);
    if let Some(error) = Expr::parse(value).err().filter(|_| !value.is_empty()) {
        fields::error(ui, tr!(ui, "invalid-csharp", error = error));
    }
}

pub fn optional_expression(ui: &mut Ui, label: &str, example: &str, value: &mut Option<String>) {
    optional_code(value, |text| expression(ui, label, example, text));
}

/// Like [`fields::or_none`], for code, in which white space alone is nothing.
fn optional_code(value: &mut Option<String>, field: impl FnOnce(&mut String)) {
    if let Some(text) = fields::edited(value.as_deref().unwrap_or_default(), field) {
        *value = Some(text).filter(|text| !text.trim().is_empty());
    }
}

/// Like [`optional_code`], for the entry `name` of a map.
pub fn code_entry(map: &mut BTreeMap<String, String>, name: &str, field: impl FnOnce(&mut String)) {
    let mut value = map.remove(name);
    optional_code(&mut value, field);
    if let Some(value) = value {
        map.insert(name.to_owned(), value);
    }
}

pub fn code(ui: &mut Ui, name: &str, value: &mut String) {
    let field = TextEdit::multiline(value).font(TextStyle::Monospace).desired_rows(1).margin(Margin::symmetric(8, 3));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name);
}

/// Pieces of C# that are exported as they stand.
pub fn code_list(ui: &mut Ui, title: &str, noun: &str, pieces: &mut Vec<String>) {
    fields::fold(ui, title, pieces.len(), |ui| {
        let item = |ui: &mut Ui, piece: &mut String| fields::item_bar(ui, noun, false, |ui| code(ui, noun, piece));
        fields::list(ui, pieces, |at, _| (noun, at), item);
        if fields::add_button(ui, noun) {
            pieces.push(String::new());
        }
    });
}
