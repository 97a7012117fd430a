//! The saga as a whole: its settings and data, and the way to every part that has no card.

use eframe::egui::Ui;

use super::controls::{code, code_entry, code_list, expression, one_of, several_names, variant};
use super::{Form, handlers, types};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::saga::{
    ANY, Carried, Completion, Composite, Edit, Instance, Purpose, Saga, Setup, Statement, Storage, Unhandled, describe,
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let (saga, mut it) = (form.model, form.model.clone());
    ui.heading("Saga");
    fields::text(ui, tr!(ui, "class"), &mut it.name);
    fields::text_with_hint(ui, tr!(ui, "namespace"), "Sagas", &mut it.namespace);
    fields::optional(ui, tr!(ui, "display-name-in-errors"), tr!(ui, "display-name-default"), &mut it.display_name);
    fields::text(ui, tr!(ui, "description"), &mut it.description);
    let outboxes = [(Some(true), tr!(ui, "on")), (Some(false), tr!(ui, "off")), (None, tr!(ui, "not-known"))];
    one_of(ui, tr!(ui, "outbox"), &mut it.outbox, &outboxes[..if saga.outbox.is_none() { 3 } else { 2 }]);
    completion(ui, form, &mut it.completion);
    unhandled(ui, &mut it.unhandled);

    ui.add_space(8.0);
    fields::fold(ui, tr!(ui, "data"), it.instance.data.len(), |ui| {
        if let Some((from, to)) = types::field_list(ui, saga, &mut it.instance.data) {
            form.edits.push(Edit::RenameField { from, to });
        }
    });
    declarations(ui, form);
    fields::fold(ui, tr!(ui, "in-any-state"), 0, |ui| handlers::bound_to(ui, form, Key::ANYWHERE, ANY));
    fields::fold(ui, tr!(ui, "statement-order"), 0, |ui| order(ui, form));
    fields::fold(ui, tr!(ui, "enums"), it.enums.len(), |ui| types::enums(ui, form, &mut it.enums));
    fields::fold(ui, tr!(ui, "instance-class-heading"), 0, |ui| instance(ui, form, &mut it.instance));
    fields::fold(ui, tr!(ui, "carried-csharp"), 0, |ui| {
        widgets::hint(ui, tr!(ui, "carried-csharp-hint"));
        let Carried { usings, parameters, interfaces, members, types, .. } = &mut it.carried;
        for (title, noun, pieces) in [
            (tr!(ui, "usings"), tr!(ui, "using"), usings),
            (tr!(ui, "constructor-parameters"), tr!(ui, "parameter"), parameters),
            (tr!(ui, "interfaces"), tr!(ui, "interface"), interfaces),
            (tr!(ui, "members"), tr!(ui, "member"), members),
            (tr!(ui, "types"), tr!(ui, "type"), types),
        ] {
            code_list(ui, title, noun, pieces);
        }
    });
    form.send(saga, it, |it| Edit::SetSettings(Box::new(it)));
}

/// Links to the events, messages, timers and requests, and buttons that add one.
fn declarations(ui: &mut Ui, form: &mut Form<'_>) {
    let saga = form.model;
    fields::fold(ui, tr!(ui, "events"), saga.events.len(), |ui| {
        for event in &saga.events {
            form.link(ui, event.key, &event.name);
        }
        form.add_button(ui, tr!(ui, "event"), |key| Edit::AddEvent { key, name: String::new() });
    });
    fields::fold(ui, tr!(ui, "messages"), saga.messages.len(), |ui| {
        for message in &saga.messages {
            let suffix = if message.kind == Purpose::Command { tr!(ui, "command-remark") } else { "" };
            form.link(ui, message.key, format!("{}{suffix}", message.name));
        }
        let new = |key| Edit::AddMessage { key, name: String::new(), kind: Purpose::Command };
        form.add_button(ui, tr!(ui, "message"), new);
    });
    let declares =
        |it: &&Statement| matches!(it, Statement::Schedule(_) | Statement::Request(_) | Statement::Composite(_));
    let declared = saga.behaviour.iter().filter(declares);
    fields::fold(ui, tr!(ui, "declarations-heading"), declared.clone().count(), |ui| {
        for statement in declared {
            form.link(ui, statement.key(), describe::statement(statement));
        }
        ui.horizontal_wrapped(|ui| {
            form.add_button(ui, tr!(ui, "timer"), |key| Edit::AddSchedule { key });
            form.add_button(ui, tr!(ui, "request"), |key| Edit::AddRequest { key });
            form.add_button(ui, tr!(ui, "composite"), |key| new_composite(saga, key));
        });
    });
}

fn new_composite(saga: &Saga, key: Key) -> Edit {
    let (triggers, mut names) = (saga.triggers(), (1..).map(|count| format!("AllDone{count}")));
    let name = names.find(|name| triggers.iter().all(|it| it.name != *name)).unwrap_or_default();
    let status = format!("{name}Status");
    Edit::Add(Statement::Composite(Composite { key, name, status, raise_once: true, ..Composite::default() }))
}

fn completion(ui: &mut Ui, form: &Form<'_>, it: &mut Completion) {
    let kinds = [
        (Completion::Never, tr!(ui, "never")),
        (Completion::WhenFinalized, tr!(ui, "when-finalized")),
        (Completion::InStates(Vec::new()), tr!(ui, "in-these-states")),
        (Completion::When("false".into()), tr!(ui, "on-a-condition")),
    ];
    variant(ui, tr!(ui, "deleted"), it, &kinds);
    match it {
        Completion::InStates(states) => several_names(ui, tr!(ui, "states-heading"), states, form.state_names()),
        Completion::When(condition) => expression(ui, tr!(ui, "condition"), "saga.IsPurged", condition),
        Completion::Code { code: text, when } => {
            code(ui, tr!(ui, "completion-test"), text);
            expression(ui, tr!(ui, "simulated-as"), "", when);
        }
        Completion::Never | Completion::WhenFinalized => {}
    }
}

fn unhandled(ui: &mut Ui, it: &mut Unhandled) {
    let condition =
        it.ignored_if.clone().filter(|it| it != "true").unwrap_or_else(|| "context.Event.Name == \"\"".into());
    let before = it.ignored_if.clone();
    let policies = [
        (None, tr!(ui, "events-fault")),
        (Some("true".into()), tr!(ui, "events-are-ignored")),
        (Some(condition), tr!(ui, "ignored-on-a-condition")),
    ];
    one_of(ui, tr!(ui, "unhandled"), &mut it.ignored_if, &policies);
    if it.ignored_if != before {
        it.code = None;
    }
    if let Some(condition) = it.ignored_if.as_mut().filter(|it| *it != "true") {
        expression(ui, tr!(ui, "ignored-if"), "", condition);
    }
    if let Some(callback) = &mut it.code {
        code(ui, tr!(ui, "unhandled-callback"), callback);
    }
}

fn order(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::hint(ui, tr!(ui, "statement-order-hint"));
    let reorder = |key, later| Edit::Reorder { key, later };
    for statement in &form.model.behaviour {
        form.list_link(ui, statement.key(), &describe::statement(statement), true, reorder);
    }
    form.add_button(ui, tr!(ui, "set-up-code"), |key| Edit::Add(Statement::Code(Setup { key, ..Setup::default() })));
}

fn instance(ui: &mut Ui, form: &Form<'_>, it: &mut Instance) {
    let default = form.model.instance_name();
    widgets::row(ui, tr!(ui, "name"), |ui| widgets::text(ui, tr!(ui, "instance-class"), &default, &mut it.name));
    ui.checkbox(&mut it.existing, tr!(ui, "instance-class-exists"));
    fields::text_with_hint(ui, tr!(ui, "state-field"), "CurrentState", &mut it.state_field);
    let states = || form.model.states.iter().map(|it| it.name.clone()).collect();
    let storages = [
        (Storage::Name, tr!(ui, "stored-as-name")),
        (Storage::Number(states()), tr!(ui, "stored-as-number")),
        (Storage::State, tr!(ui, "stored-as-state")),
    ];
    variant(ui, tr!(ui, "stored-as"), &mut it.storage, &storages);
    if let Storage::Number(listed) = &mut it.storage {
        several_names(ui, tr!(ui, "state-numbers-label"), listed, states());
    }
    for name in [&default, "CorrelationId", form.model.state_field()] {
        let label = tr!(ui, "attributes-of", name = name);
        ui.label(widgets::muted(ui, &label));
        code_entry(&mut it.attributes, name, |text| _ = widgets::text(ui, &label, "", text));
    }
    code_list(ui, tr!(ui, "bases"), tr!(ui, "base"), &mut it.bases);
    code_list(ui, tr!(ui, "other-members"), tr!(ui, "member"), &mut it.members);
}
