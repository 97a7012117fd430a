//! Messages, fields and enums.

use eframe::egui::Ui;

use super::Form;
use super::controls::{self, code_list, one_of, optional_expression, several_names};
use crate::app::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::saga::types::CORRELATED;
use crate::saga::{Edit, Enum, Field, Form as Shape, MessageType, Purpose, Saga};

const USUAL_TYPES: [&str; 11] =
    ["string", "int", "long", "decimal", "bool", "Guid", "DateTime", "TimeSpan", "string?", "Guid?", "DateTime?"];

pub fn message(ui: &mut Ui, form: &mut Form<'_>, original: &MessageType) {
    let mut it = original.clone();
    let others: Vec<String> = form.message_names().into_iter().filter(|name| *name != it.name).collect();
    form.heading(ui, tr!(ui, "message"), it.key);
    form.name(ui, it.key, &it.name);
    let purposes = [(Purpose::Command, tr!(ui, "command")), (Purpose::Event, tr!(ui, "result-event"))];
    one_of(ui, tr!(ui, "kind-of-message"), &mut it.kind, &purposes);
    if it.kind == Purpose::Command || !it.answered_by.is_empty() {
        let answers = others.iter().cloned().chain([format!("Fault<{}>", it.name)]).collect();
        several_names(ui, tr!(ui, "answers"), &mut it.answered_by, answers);
        if it.guessed {
            ui.checkbox(&mut it.guessed, tr!(ui, "answers-guessed"));
        }
    }
    widgets::section(ui, tr!(ui, "fields"));
    if let Some((from, to)) = field_list(ui, form.model, &mut it.fields) {
        form.edits.push(Edit::RenameMessageField { message: it.name.clone(), from, to });
    }
    widgets::section(ui, tr!(ui, "in-csharp"));
    let shapes = [
        (Shape::Record, tr!(ui, "record")),
        (Shape::PropertyRecord, tr!(ui, "property-record")),
        (Shape::Class, tr!(ui, "class")),
        (Shape::Interface, tr!(ui, "interface")),
    ];
    one_of(ui, tr!(ui, "form"), &mut it.form, &shapes);
    several_names(ui, tr!(ui, "bases"), &mut it.bases, others.into_iter().chain([CORRELATED.to_owned()]).collect());
    let other = widgets::row(ui, "", |ui| widgets::text_on_blur(ui, tr!(ui, "base"), tr!(ui, "another-base"), "")).1;
    if let Some(base) = other.filter(|name| !name.is_empty() && !it.bases.contains(name)) {
        it.bases.push(base);
    }
    fields::optional(ui, tr!(ui, "namespace"), tr!(ui, "namespace-default"), &mut it.namespace);
    fields::optional(ui, tr!(ui, "existing-type"), tr!(ui, "existing-type-default"), &mut it.existing);
    attributes(ui, &mut it.attributes);
    if original.unseen {
        ui.checkbox(&mut it.unseen, tr!(ui, "has-unlisted-fields"));
    }
    code_list(ui, tr!(ui, "other-members"), tr!(ui, "member"), &mut it.members);
    form.send(original, it, Edit::SetMessage);
}

/// Returns the old and the new name of a field that the user has renamed.
pub fn field_list(ui: &mut Ui, saga: &Saga, all: &mut Vec<Field>) -> Option<(String, String)> {
    let mut renamed = None;
    let mut item = |ui: &mut Ui, field: &mut Field| {
        let action = fields::item_bar(ui, &field.name, true, |ui| {
            if let Some(name) = controls::name(ui, tr!(ui, "field-name"), &field.name) {
                renamed = Some((field.name.clone(), name));
            }
        });
        let enums = saga.enums.iter().map(|it| it.name.as_str());
        let known = || USUAL_TYPES.into_iter().chain(enums).map(str::to_owned).collect();
        fields::suggested(ui, tr!(ui, "type"), tr!(ui, "field-type-hint"), &mut field.kind, Some(known));
        if field.computed.is_none() {
            optional_expression(ui, tr!(ui, "initial-value"), "default", &mut field.initial);
        }
        let count = usize::from(field.computed.is_some()) + usize::from(!field.attributes.is_empty());
        fields::fold(ui, tr!(ui, "in-csharp"), count, |ui| {
            optional_expression(ui, tr!(ui, "always-title"), tr!(ui, "computed-hint"), &mut field.computed);
            attributes(ui, &mut field.attributes);
        });
        action
    };
    fields::list(ui, all, |at, _| ("field", at), |ui, it| theme::card(ui, 6).show(ui, |ui| item(ui, it)).inner);
    let renamed = renamed.filter(|(from, to)| !to.is_empty() && all.iter().any(|it| it.name == *from));
    if fields::add_button(ui, tr!(ui, "field")) {
        let name =
            (all.len() + 1..).map(|count| format!("Field{count}")).find(|name| all.iter().all(|it| it.name != *name));
        all.push(Field::new(&name.unwrap_or_default(), "string"));
    }
    renamed
}

fn attributes(ui: &mut Ui, text: &mut String) {
    fields::text_with_hint(ui, tr!(ui, "attributes"), "[Key]", text);
}

pub fn enums(ui: &mut Ui, form: &mut Form<'_>, all: &mut Vec<Enum>) {
    let item = |ui: &mut Ui, it: &mut Enum| {
        let action = fields::item_bar(ui, tr!(ui, "enum-item"), false, |ui| {
            if let Some(to) = controls::name(ui, tr!(ui, "enum-name"), &it.name) {
                form.edits.push(Edit::RenameEnum { from: it.name.clone(), to });
            }
        });
        let mut members = it.members.join(", ");
        if widgets::text(ui, tr!(ui, "members"), "Yes, No", &mut members).changed() {
            it.members =
                members.split([',', '，']).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        }
        action
    };
    fields::list(ui, all, |at, _| ("enum", at), item);
    if fields::add_button(ui, tr!(ui, "enum")) {
        all.push(Enum { name: format!("Choice{}", all.len() + 1), members: vec!["Yes".into(), "No".into()] });
    }
}
