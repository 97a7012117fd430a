//! The forms for a saga's parts. Each changes a copy of its part, and whatever differs afterwards is sent as an edit.

mod activities;
mod declarations;
mod handlers;
mod settings;
mod types;

use std::sync::Arc;

use eframe::egui::{Label, Margin, RichText, TextEdit, TextStyle, Ui};

use crate::app::theme::colours;
use crate::app::workflow::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::editor::Editor;
use crate::saga::{Edit, Part, Saga, Statement};
use crate::script::csharp::Expr;

struct Form<'a> {
    saga: &'a Saga,
    edits: Vec<Edit>,
    /// What to select afterwards.
    select: Option<Key>,
}

pub fn show(ui: &mut Ui, editor: &mut Editor, saga: &Arc<Saga>) {
    let mut form = Form { saga, edits: Vec::new(), select: None };
    let gesture = crate::app::workflow::inspector::frame(ui, editor, |ui| match editor.selection[..] {
        [] => settings::show(ui, &mut form),
        [key] => match saga.part(key) {
            Some(Part::Event(event)) => declarations::event(ui, &mut form, event),
            Some(Part::Message(message)) => types::message(ui, &mut form, message),
            Some(Part::Statement(statement) | Part::Activity(statement, _)) => form.statement(ui, statement),
            _ => handlers::state(ui, &mut form, key),
        },
        _ => form.edits.extend(crate::app::workflow::inspector::several(ui, editor).map(Edit::Delete)),
    });
    if let [Edit::Delete(keys)] = &form.edits[..] {
        editor.delete(keys.clone());
    } else if form.edits.is_empty() || editor.edit_as(Edit::All(form.edits), gesture) {
        form.select.into_iter().for_each(|key| editor.jump_to(key));
    }
}

impl Form<'_> {
    fn statement(&mut self, ui: &mut Ui, original: &Statement) {
        let mut statement = original.clone();
        match &mut statement {
            Statement::When(it) => handlers::handler(ui, self, it),
            Statement::Ignore(it) => handlers::ignore(ui, self, it),
            Statement::Hook(it) => handlers::hook(ui, self, it),
            Statement::Composite(it) => declarations::composite(ui, self, it),
            Statement::Schedule(it) => declarations::timer(ui, self, it),
            Statement::Request(it) => declarations::request(ui, self, it),
            Statement::Code(it) => {
                self.heading(ui, tr!(ui, "set-up-code"), it.key);
                widgets::hint(ui, tr!(ui, "stepweave-does-not-interpret"));
                code(ui, tr!(ui, "code"), &mut it.code);
                ui.checkbox(&mut it.unread, tr!(ui, "it-may-set-up"));
            }
        }
        self.send(original, statement, Edit::SetStatement);
    }

    /// The title, a button that deletes `key`, and the way back to the saga as a whole.
    fn heading(&mut self, ui: &mut Ui, title: &str, key: Key) {
        widgets::from_right(ui, |ui| {
            if self.model.part(key).is_some() && widgets::delete_button(ui).clicked() {
                self.edits.push(Edit::Delete(vec![key]));
            }
            widgets::rest(ui, |ui| {
                self.select = widgets::sign(ui, "←", tr!(ui, "back-to-the-saga"))
                    .clicked()
                    .then_some(Key::DOCUMENT)
                    .or(self.select);
                ui.add(Label::new(RichText::new(title).heading()).truncate())
            });
        });
    }

    /// Sends `edited` if it is no longer `original`: first, so that it cannot undo a smaller edit of the same frame.
    fn send<T: PartialEq>(&mut self, original: &T, edited: T, edit: fn(T) -> Edit) {
        self.edits.splice(0..0, (edited != *original).then(|| edit(edited)));
    }

    fn name(&mut self, ui: &mut Ui, key: Key, name: &str) {
        self.edits.extend(
            widgets::row(ui, tr!(ui, "name"), |ui| settled(ui, tr!(ui, "name"), name))
                .map(|name| Edit::Rename { key, name }),
        );
    }

    /// Parts with forms of their own, each as a button that selects it.
    fn links(&mut self, ui: &mut Ui, parts: impl IntoIterator<Item = (Key, String)>) {
        for (key, label) in parts {
            self.select = ui.push_id(key, |ui| fields::link_button(ui, &label)).inner.then_some(key).or(self.select);
        }
    }

    /// A button that adds a part and selects it.
    fn adder(&mut self, ui: &mut Ui, what: &str, edit: impl FnOnce(Key) -> Edit) {
        if fields::add_button(ui, what) {
            self.edits.push(edit(*self.select.insert(Key::fresh())));
        }
    }

    fn state_names(&self) -> Vec<String> {
        self.model.all_states().into_iter().map(|(_, name)| name).collect()
    }

    fn event_names(&self) -> Vec<String> {
        self.model.triggers().into_iter().map(|it| it.name).filter(|name| !name.ends_with(".AnyReceived")).collect()
    }

    fn message_names(&self) -> Vec<String> {
        self.model.messages.iter().map(|it| it.name.clone()).collect()
    }

    /// A choice of message, with a way to its own form.
    fn message(&mut self, ui: &mut Ui, label: &str, message: &mut String, options: Vec<String>) {
        widgets::row(ui, label, |ui| {
            widgets::from_right(ui, |ui| {
                if let Some(known) = self.model.message(message)
                    && widgets::sign(ui, "→", &tr!(ui, "edit-message", message = message)).clicked()
                {
                    self.select = Some(known.key);
                }
                choose(ui, label, message, options);
            })
        });
    }
}

fn settled(ui: &mut Ui, name: &str, value: &str) -> Option<String> {
    widgets::text_on_blur(ui, name, "", value).1
}

fn choose(ui: &mut Ui, name: &str, value: &mut String, options: Vec<String>) {
    let shown = if value.is_empty() { tr!(ui, "choose") } else { crate::saga::describe::state(value) };
    let chosen = fields::choice(ui, name, shown, || {
        options.into_iter().map(|it| (it.clone(), crate::saga::describe::state(&it).to_owned())).collect()
    });
    chosen.into_iter().for_each(|chosen| *value = chosen);
}

fn pick(ui: &mut Ui, label: &str, value: &mut String, options: Vec<String>) {
    widgets::row(ui, label, |ui| choose(ui, label, value, options));
}

/// One of a few values, each with its label.
fn one_of<T: Clone + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let current = options.iter().find(|(it, _)| it == value).map_or("", |(_, label)| label);
    let chosen = widgets::row(ui, label, |ui| {
        fields::choice(ui, label, current, || {
            options.iter().map(|(it, label)| (it.clone(), (*label).to_owned())).collect()
        })
    });
    chosen.into_iter().for_each(|chosen| *value = chosen);
}

/// Like [`one_of`], for values that have contents. The current one keeps them.
fn variant<T: Clone>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    let labelled: Vec<(Option<usize>, &str)> =
        options.iter().enumerate().map(|(place, (_, label))| (Some(place), *label)).collect();
    let current = options.iter().position(|(it, _)| std::mem::discriminant(it) == std::mem::discriminant(value));
    let mut chosen = current;
    one_of(
        ui,
        label,
        &mut chosen,
        &[labelled, Vec::from_iter(current.is_none().then_some((None, tr!(ui, "as-the-code-says"))))].concat(),
    );
    chosen.filter(|_| chosen != current).into_iter().for_each(|place| *value = options[place].0.clone());
}

/// Some of `options`, in an order.
fn several(ui: &mut Ui, label: &str, values: &mut Vec<String>, mut options: Vec<String>) {
    options.retain(|it| !values.contains(it));
    widgets::row(ui, label, |ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            values.retain(|value| {
                fields::item_bar(ui, value, false, |ui| {
                    _ = ui.add(Label::new(crate::saga::describe::state(value)).truncate())
                })
                .is_none()
            });
            let labelled =
                || options.into_iter().map(|it| (it.clone(), crate::saga::describe::state(&it).to_owned())).collect();
            values.extend(fields::choice(ui, label, tr!(ui, "add-ask"), labelled));
        })
    });
}

/// A C# expression, with a word if it is not one.
fn expression(ui: &mut Ui, label: &str, example: &str, value: &mut String) {
    widgets::row(ui, label, |ui| widgets::text(ui, label, example, value));
    if let Some(error) = Expr::parse(value).err().filter(|_| !value.is_empty()) {
        ui.label(widgets::muted(ui, tr!(ui, "not-c", error = error)).color(colours(ui).error));
    }
}

fn optional_expression(ui: &mut Ui, label: &str, example: &str, value: &mut Option<String>) {
    optional(value, |text| expression(ui, label, example, text));
}

/// Emptying the field removes the value, and only showing it changes nothing.
fn optional(value: &mut Option<String>, field: impl FnOnce(&mut String)) {
    let mut text = value.clone().unwrap_or_default();
    field(&mut text);
    if text != value.as_deref().unwrap_or_default() {
        *value = Some(text).filter(|text| !text.trim().is_empty());
    }
}

fn code(ui: &mut Ui, name: &str, value: &mut String) {
    let field = TextEdit::multiline(value).font(TextStyle::Monospace).desired_rows(1).margin(Margin::symmetric(8, 3));
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name);
}

/// Items that have no keys, each with the buttons that move or remove it.
fn each<T>(
    ui: &mut Ui,
    salt: &str,
    items: &mut Vec<T>,
    mut item: impl FnMut(&mut Ui, &mut T) -> Option<fields::ListAction>,
) {
    let shifts: Vec<_> = items
        .iter_mut()
        .enumerate()
        .filter_map(|(at, it)| Some((at, ui.push_id((salt, at), |ui| item(ui, it)).inner?)))
        .collect();
    shifts.first().into_iter().for_each(|(at, action)| action.apply(items, *at));
}

/// Pieces of C# that are exported as they stand.
fn codes(ui: &mut Ui, title: &str, what: &str, pieces: &mut Vec<String>) {
    fields::fold(ui, title, pieces.len(), |ui| {
        each(ui, what, pieces, |ui, piece| fields::item_bar(ui, what, false, |ui| code(ui, what, piece)));
        pieces.extend(fields::add_button(ui, what).then(String::new));
    });
}
