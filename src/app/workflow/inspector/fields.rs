//! Fields that several forms have.

use eframe::egui::{Button, CollapsingHeader, Margin, Popup, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::Form;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::{Edit, Pair};

pub fn text(ui: &mut Ui, label: &str, value: &mut String) {
    widgets::row(ui, label, |ui| widgets::text(ui, label, "", value));
}

/// Emptying the field removes the attribute.
pub fn optional(ui: &mut Ui, label: &str, placeholder: &str, value: &mut Option<String>) {
    suggested(ui, label, placeholder, value, None::<fn() -> Vec<String>>);
}

/// Takes any text, and offers `suggestions` in a menu.
pub fn suggested(
    ui: &mut Ui,
    label: &str,
    placeholder: &str,
    value: &mut Option<String>,
    suggestions: Option<impl FnOnce() -> Vec<String>>,
) {
    let mut text = value.clone().unwrap_or_default();
    widgets::row(ui, label, |ui| {
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if let Some(chosen) = suggestions.and_then(|suggestions| {
                menu(ui, &tr!(ui, "choose-what", what = label.to_lowercase()), suggestions, String::clone)
            }) {
                text = chosen;
            }
            widgets::text(ui, label, placeholder, &mut text);
        });
    });
    if text != value.as_deref().unwrap_or_default() {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}

/// A small arrow that opens a list.
pub fn menu<T>(ui: &mut Ui, name: &str, items: impl FnOnce() -> Vec<T>, label: impl Fn(&T) -> String) -> Option<T> {
    let list = |ui: &mut Ui| {
        let items = items();
        if items.is_empty() {
            widgets::hint(ui, tr!(ui, "nothing-to-offer-yet"));
        }
        ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| items.into_iter().filter(|item| ui.button(format!("{:.110}", label(item))).clicked()).last())
            .inner
    };
    Popup::menu(&widgets::sign(ui, "▼", name)).show(list)?.inner
}

/// A drop-down that fills the width. Its choices are listed only while it is open.
pub fn choice<T>(ui: &mut Ui, name: &str, current: &str, choices: impl FnOnce() -> Vec<(T, String)>) -> Option<T> {
    let button = Button::new(current)
        .right_text(RichText::new("▼").size(9.0).color(colours().muted))
        .truncate()
        .min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add(button).accessible_name(format!("{name}: {current}"));
    let list = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let is_clicked =
            |ui: &mut Ui, label: &str| ui.selectable_label(label == current, format!("{label:.80}")).clicked();
        ScrollArea::vertical()
            .max_height(340.0)
            .show(ui, |ui| choices().into_iter().filter(|(_, label)| is_clicked(ui, label)).last())
            .inner
    };
    Popup::menu(&response).width(response.rect.width()).show(list)?.inner.map(|(value, _)| value)
}

pub fn number(ui: &mut Ui, label: &str, value: i32) -> Option<i32> {
    let (typed, taken) = widgets::row(ui, label, |ui| widgets::settled(ui, label, "", &value.to_string()));
    if typed.trim().parse::<i32>().is_err() {
        ui.label(widgets::muted(tr!(ui, "this-must-be-a-whole")).color(colours().error));
    }
    taken?.parse().ok()
}

pub(super) fn id(ui: &mut Ui, form: &mut Form<'_>, key: Key, id: i32) {
    form.edits.extend(number(ui, tr!(ui, "id"), id).map(|id| Edit::Renumber { key, id }));
}

/// A part of the form that can be folded away. It starts open if it holds something.
pub fn fold(ui: &mut Ui, title: &str, count: usize, contents: impl FnOnce(&mut Ui)) {
    let text = if count == 0 { title.to_owned() } else { format!("{title} ({count})") };
    CollapsingHeader::new(RichText::new(text).color(if count == 0 { colours().muted } else { colours().text }))
        .id_salt(title)
        .default_open((1..=3).contains(&count))
        .show_unindented(ui, contents);
}

/// Shows each item, and moves or removes it as `item` asks.
pub fn list<T>(
    ui: &mut Ui,
    items: &mut Vec<T>,
    key: fn(&T) -> Key,
    mut item: impl FnMut(&mut Ui, &mut T) -> Option<Shift>,
) {
    let shifts: Vec<_> = items
        .iter_mut()
        .enumerate()
        .filter_map(|(at, it)| Some((at, ui.push_id(key(it), |ui| item(ui, it)).inner?)))
        .collect();
    shifts.first().into_iter().for_each(|(at, shift)| shift.apply(items, *at));
}

#[derive(Clone, Copy)]
pub enum Shift {
    Earlier,
    Later,
    Remove,
}

impl Shift {
    pub fn apply<T>(self, items: &mut Vec<T>, at: usize) {
        match self {
            Shift::Earlier if at > 0 => items.swap(at, at - 1),
            Shift::Later if at + 1 < items.len() => items.swap(at, at + 1),
            Shift::Remove => _ = items.remove(at),
            _ => {}
        }
    }
}

/// A row with the buttons that move or remove an item on its right, and `title` in the rest.
pub fn item_bar(ui: &mut Ui, what: &str, can_move: bool, title: impl FnOnce(&mut Ui)) -> Option<Shift> {
    widgets::from_right(ui, |ui| {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
        let buttons = [
            (Shift::Remove, "×", tr!(ui, "remove")),
            (Shift::Later, "↓", tr!(ui, "move-down")),
            (Shift::Earlier, "↑", tr!(ui, "move-up")),
        ];
        let clicked = buttons[..if can_move { 3 } else { 1 }]
            .iter()
            .filter(|(_, sign, verb)| widgets::sign(ui, sign, &format!("{verb} {what}")).clicked())
            .last();
        ui.spacing_mut().item_spacing.x = spacing;
        widgets::rest(ui, title);
        clicked.map(|(shift, ..)| *shift)
    })
}

/// Parts with forms of their own, each as a button that selects it.
pub(super) fn links(ui: &mut Ui, form: &mut Form<'_>, parts: Vec<(Key, String)>) {
    let can_move = parts.len() > 1;
    for (key, label) in parts {
        let shift = item_bar(ui, &label, can_move, |ui| link(ui, form, key, &label));
        form.edits.extend(shift.map(|shift| match shift {
            Shift::Remove => Edit::Delete(vec![key]),
            Shift::Earlier | Shift::Later => Edit::Reorder { key, later: matches!(shift, Shift::Later) },
        }));
    }
}

pub(super) fn link(ui: &mut Ui, form: &mut Form<'_>, key: Key, label: &str) {
    form.select = link_button(ui, label).then_some(key).or(form.select);
}

pub fn link_button(ui: &mut Ui, label: &str) -> bool {
    let button = Button::new(label).right_text("›").truncate().min_size(vec2(ui.available_width(), 0.0));
    ui.add(button).accessible_name(tr!(ui, "edit-label", label = label)).clicked()
}

pub fn add_button(ui: &mut Ui, what: &str) -> bool {
    ui.add(widgets::quiet(RichText::new(format!("+ {what}")).color(colours().accent)))
        .accessible_name(tr!(ui, "add-what", what = what.to_lowercase()))
        .clicked()
}

/// Meta or args. Those for which `is_shown` is false have fields of their own.
pub fn pairs(ui: &mut Ui, what: &str, pairs: &mut Vec<Pair>, is_shown: impl Fn(&Pair) -> bool) {
    list(
        ui,
        pairs,
        |pair| pair.key,
        |ui, pair| {
            // A name that is being typed may pass through one that is hidden.
            let is_typed_in = ui.memory(|memory| memory.has_focus(ui.scope_id().with("name")));
            (is_shown(pair) || is_typed_in).then_some(())?;
            let name_id = ui.scope_id().with("name");
            let shift = item_bar(ui, what, false, |ui| {
                let name = widgets::line_edit(&mut pair.name)
                    .id(name_id)
                    .hint_text(tr!(ui, "name-hint"))
                    .text_color(colours().muted);
                ui.add(name).accessible_name(tr!(ui, "name-of-pair", what = what));
            });
            let value = TextEdit::multiline(&mut pair.value).desired_rows(1).margin(Margin::symmetric(8, 3));
            ui.add_space(-4.0);
            ui.add(value.desired_width(f32::INFINITY).hint_text(tr!(ui, "value-hint")))
                .accessible_name(tr!(ui, "value-of-pair", what = what));
            shift
        },
    );
    pairs.extend(add_button(ui, what).then(|| Pair::new(&format!("name{}", pairs.len() + 1), "")));
}

pub fn meta(ui: &mut Ui, meta: &mut Vec<Pair>) {
    fold(ui, tr!(ui, "meta"), meta.len(), |ui| pairs(ui, tr!(ui, "meta"), meta, |_| true));
}
