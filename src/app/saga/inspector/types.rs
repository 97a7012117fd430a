//! Messages, fields and enums.

use super::*;
use crate::base::message::tr;
use crate::saga::types::CORRELATED;
use crate::saga::{Enum, Field, Form as Shape, MessageType, Purpose};

const USUAL_TYPES: [&str; 11] =
    ["string", "int", "long", "decimal", "bool", "Guid", "DateTime", "TimeSpan", "string?", "Guid?", "DateTime?"];

pub fn message(ui: &mut Ui, form: &mut Form<'_>, original: &MessageType) {
    let mut it = original.clone();
    let others: Vec<String> = form.message_names().into_iter().filter(|name| *name != it.name).collect();
    form.heading(ui, tr!("message"), it.key);
    form.name(ui, it.key, &it.name);
    one_of(
        ui,
        tr!("kind-of-message"),
        &mut it.kind,
        &[(Purpose::Command, tr!("command")), (Purpose::Event, tr!("result-event"))],
    );
    if it.kind == Purpose::Command || !it.answered_by.is_empty() {
        several(
            ui,
            tr!("answers"),
            &mut it.answered_by,
            others.iter().cloned().chain([format!("Fault<{}>", it.name)]).collect(),
        );
        if it.guessed {
            ui.checkbox(&mut it.guessed, tr!("only-guessed-from-the-names"));
        }
    }
    widgets::section(ui, tr!("fields"));
    let renamed = list(ui, form.saga, &mut it.fields);
    form.edits.extend(renamed.map(|(from, to)| Edit::RenameMessageField { message: it.name.clone(), from, to }));
    widgets::section(ui, tr!("in-csharp"));
    one_of(
        ui,
        tr!("form"),
        &mut it.form,
        &[
            (Shape::Record, tr!("record")),
            (Shape::PropertyRecord, tr!("property-record")),
            (Shape::Class, tr!("class")),
            (Shape::Interface, tr!("interface")),
        ],
    );
    several(ui, tr!("bases"), &mut it.bases, others.into_iter().chain([CORRELATED.to_owned()]).collect());
    let other = widgets::row(ui, "", |ui| widgets::settled(ui, tr!("base"), tr!("another-base"), "")).1;
    it.bases.extend(other.filter(|name| !name.is_empty() && !it.bases.contains(name)));
    fields::optional(ui, tr!("namespace"), tr!("the-sagas"), &mut it.namespace);
    fields::optional(ui, tr!("existing-type"), tr!("none-generate-it"), &mut it.existing);
    attributes(ui, &mut it.attributes);
    if original.unseen {
        ui.checkbox(&mut it.unseen, tr!("it-has-fields-that-are"));
    }
    codes(ui, tr!("other-members"), tr!("member"), &mut it.members);
    form.send(original, it, Edit::SetMessage);
}

/// Gives a field's name and the new one typed for it.
pub fn list(ui: &mut Ui, saga: &Saga, all: &mut Vec<Field>) -> Option<(String, String)> {
    let mut renamed = None;
    each(ui, "field", all, |ui, field| {
        let card = theme::card(6).show(ui, |ui| {
            let shift = fields::item_bar(ui, &field.name.clone(), true, |ui| {
                renamed = settled(ui, tr!("field-name"), &field.name)
                    .map(|name| (field.name.clone(), name))
                    .or(renamed.take())
            });
            let mut kind = Some(field.kind.clone());
            let known = || {
                USUAL_TYPES.map(str::to_owned).into_iter().chain(saga.enums.iter().map(|it| it.name.clone())).collect()
            };
            fields::suggested(ui, tr!("type"), tr!("a-c-type"), &mut kind, Some(known));
            field.kind = kind.unwrap_or_default();
            if field.computed.is_none() {
                optional_expression(ui, tr!("at-first"), "default", &mut field.initial);
            }
            let count = usize::from(field.computed.is_some()) + usize::from(!field.attributes.is_empty());
            fields::fold(ui, tr!("in-csharp"), count, |ui| {
                optional_expression(ui, tr!("always-title"), tr!("computed-hint"), &mut field.computed);
                attributes(ui, &mut field.attributes);
            });
            shift
        });
        card.inner
    });
    let renamed = renamed.filter(|(from, to)| !to.is_empty() && all.iter().any(|it| it.name == *from));
    if fields::add_button(ui, tr!("field")) {
        let name =
            (all.len() + 1..).map(|count| format!("Field{count}")).find(|name| all.iter().all(|it| it.name != *name));
        all.push(Field::new(&name.unwrap_or_default(), "string"));
    }
    renamed
}

pub fn attributes(ui: &mut Ui, text: &mut String) {
    widgets::row(ui, tr!("attributes"), |ui| widgets::text(ui, tr!("attributes"), "[Key]", text));
}

pub fn enums(ui: &mut Ui, form: &mut Form<'_>, all: &mut Vec<Enum>) {
    each(ui, "enum", all, |ui, it| {
        let shift = fields::item_bar(ui, tr!("enum-item"), false, |ui| {
            let renamed = settled(ui, tr!("enum-name"), &it.name);
            form.edits.extend(renamed.map(|to| Edit::RenameEnum { from: it.name.clone(), to }));
        });
        let mut members = it.members.join(", ");
        if widgets::text(ui, tr!("members"), "Yes, No", &mut members).changed() {
            it.members =
                members.split([',', '，']).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        }
        shift
    });
    all.extend(
        fields::add_button(ui, tr!("enum"))
            .then(|| Enum { name: format!("Choice{}", all.len() + 1), members: vec!["Yes".into(), "No".into()] }),
    );
}
