//! The forms for a saga's parts.

mod activities;
mod controls;
mod declarations;
mod handlers;
mod settings;
mod types;

use eframe::egui::Ui;

use crate::app::inspector;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::saga::{Edit, Part, Saga, Statement};

type Form<'a> = inspector::Form<'a, Saga, Edit>;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    match form.model.part(key) {
        Some(Part::Event(event)) => declarations::event(ui, form, event),
        Some(Part::Message(message)) => types::message(ui, form, message),
        Some(Part::Statement(it) | Part::Activity(it, _)) => statement(ui, form, it),
        _ if key == Key::DOCUMENT => settings::show(ui, form),
        _ => handlers::state(ui, form, key),
    }
}

fn statement(ui: &mut Ui, form: &mut Form<'_>, original: &Statement) {
    let mut statement = original.clone();
    match &mut statement {
        Statement::When(it) => handlers::handler(ui, form, it),
        Statement::Ignore(it) => handlers::ignore(ui, form, it),
        Statement::Hook(it) => handlers::hook(ui, form, it),
        Statement::Composite(it) => declarations::composite(ui, form, it),
        Statement::Schedule(it) => declarations::timer(ui, form, it),
        Statement::Request(it) => declarations::request(ui, form, it),
        Statement::Code(it) => {
            form.heading(ui, tr!(ui, "set-up-code"), it.key);
            widgets::hint(ui, tr!(ui, "setup-code-hint"));
            controls::code(ui, tr!(ui, "code"), &mut it.code);
            ui.checkbox(&mut it.unread, tr!(ui, "setup-code-configures"));
        }
    }
    form.send(original, statement, Edit::SetStatement);
}

impl Form<'_> {
    /// The title, a button that deletes `key` unless every saga has it, and the way back to the saga as a whole.
    fn heading(&mut self, ui: &mut Ui, title: &str, key: Key) {
        self.title_bar(ui, title, self.model.part(key).map(|_| key), Some(tr!(ui, "back-to-saga")));
    }

    fn name(&mut self, ui: &mut Ui, key: Key, name: &str) {
        let label = tr!(ui, "name");
        if let Some(name) = widgets::row(ui, label, |ui| controls::name(ui, label, name)) {
            self.edits.push(Edit::Rename { key, name });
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

    /// A choice of message, with a button that leads to its form.
    fn message(&mut self, ui: &mut Ui, message: &mut String, options: Vec<String>) {
        let link = self.model.message(message).map(|it| (it.key, tr!(ui, "edit-message", message = message)));
        self.reference(ui, tr!(ui, "message"), message, options, link);
    }

    /// A choice among the names of parts. `link` has the key of the chosen one, and names the button that selects it.
    fn reference(
        &mut self,
        ui: &mut Ui,
        label: &str,
        value: &mut String,
        options: Vec<String>,
        link: Option<(Key, String)>,
    ) {
        let contents = |ui: &mut Ui| {
            if let Some((key, _)) = link.filter(|(_, name)| widgets::sign(ui, "→", name).clicked()) {
                self.select = Some(key);
            }
            controls::name_menu(ui, label, value, options);
        };
        widgets::row(ui, label, |ui| widgets::from_right(ui, contents));
    }
}
