//! Messages, fields and enums.

use super::*;
use crate::saga::types::CORRELATED;
use crate::saga::{Enum, Field, Form as Shape, MessageType, Purpose};

const USUAL_TYPES: [&str; 11] =
    ["string", "int", "long", "decimal", "bool", "Guid", "DateTime", "TimeSpan", "string?", "Guid?", "DateTime?"];

pub fn message(ui: &mut Ui, form: &mut Form<'_>, original: &MessageType) {
    let mut it = original.clone();
    let others: Vec<String> = form.message_names().into_iter().filter(|name| *name != it.name).collect();
    form.heading(ui, "Message", it.key);
    form.name(ui, it.key, &it.name);
    one_of(ui, "Kind", &mut it.kind, &[(Purpose::Command, "Command"), (Purpose::Event, "Result event")]);
    if it.kind == Purpose::Command || !it.answered_by.is_empty() {
        several(
            ui,
            "Answers",
            &mut it.answered_by,
            others.iter().cloned().chain([format!("Fault<{}>", it.name)]).collect(),
        );
        if it.guessed {
            ui.checkbox(&mut it.guessed, "Only guessed from the names");
        }
    }
    widgets::section(ui, "Fields");
    list(ui, form.saga, &mut it.fields).into_iter().for_each(|(place, name)| it.fields[place].name = name);
    widgets::section(ui, "In C#");
    one_of(
        ui,
        "Form",
        &mut it.form,
        &[(Shape::Record, "Record"), (Shape::Class, "Class"), (Shape::Interface, "Interface")],
    );
    several(ui, "Bases", &mut it.bases, others.into_iter().chain([CORRELATED.to_owned()]).collect());
    fields::optional(ui, "Namespace", "the saga's", &mut it.namespace);
    fields::optional(ui, "Existing type", "none: generate it", &mut it.existing);
    if original.unseen {
        ui.checkbox(&mut it.unseen, "It has fields that are not listed");
    }
    codes(ui, "Other members", "Member", &mut it.members);
    form.send(original, it, Edit::SetMessage);
}

/// Gives a field's place and the new name typed for it.
pub fn list(ui: &mut Ui, saga: &Saga, all: &mut Vec<Field>) -> Option<(usize, String)> {
    let (mut renamed, mut place) = (None, 0);
    each(ui, "field", all, |ui, field| {
        let card = theme::card(6).show(ui, |ui| {
            let shift = fields::item_bar(ui, &field.name.clone(), true, |ui| {
                renamed = settled(ui, "Field name", &field.name).map(|name| (place, name)).or(renamed.take())
            });
            let mut kind = Some(field.kind.clone());
            let known = || {
                USUAL_TYPES.map(str::to_owned).into_iter().chain(saga.enums.iter().map(|it| it.name.clone())).collect()
            };
            fields::suggested(ui, "Type", "a C# type", &mut kind, Some(known));
            field.kind = kind.unwrap_or_default();
            match &mut field.computed {
                Some(value) => expression(ui, "Always", "", value),
                None => optional_expression(ui, "At first", "default", &mut field.initial),
            }
            shift
        });
        place += 1;
        card.inner
    });
    let renamed = renamed.filter(|(_, name)| place == all.len() && !name.is_empty());
    if fields::add_button(ui, "Field") {
        let name =
            (all.len() + 1..).map(|count| format!("Field{count}")).find(|name| all.iter().all(|it| it.name != *name));
        all.push(Field::new(&name.unwrap_or_default(), "string"));
    }
    renamed
}

pub fn enums(ui: &mut Ui, all: &mut Vec<Enum>) {
    each(ui, "enum", all, |ui, it| {
        let shift = fields::item_bar(ui, "enum", false, |ui| _ = widgets::text(ui, "Enum name", "name", &mut it.name));
        let mut members = it.members.join(", ");
        if widgets::text(ui, "Members", "Yes, No", &mut members).changed() {
            it.members =
                members.split([',', '，']).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        }
        shift
    });
    all.extend(
        fields::add_button(ui, "Enum")
            .then(|| Enum { name: format!("Choice{}", all.len() + 1), members: vec!["Yes".into(), "No".into()] }),
    );
}
