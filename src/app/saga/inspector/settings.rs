//! The saga as a whole: its settings and data, and the way to every part that has no card.

use super::{Form, *};
use crate::base::message::tr;
use crate::saga::*;

pub fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let (saga, mut it) = (form.model, form.model.clone());
    ui.heading("Saga");
    fields::text(ui, tr!(ui, "class"), &mut it.name);
    widgets::row(ui, tr!(ui, "namespace"), |ui| widgets::text(ui, tr!(ui, "namespace"), "Sagas", &mut it.namespace));
    fields::optional(ui, tr!(ui, "display-name-in-errors"), tr!(ui, "the-class-name"), &mut it.display_name);
    fields::text(ui, tr!(ui, "description"), &mut it.description);
    let unknown = saga.outbox.is_none().then_some((None, tr!(ui, "not-known")));
    one_of(
        ui,
        tr!(ui, "outbox"),
        &mut it.outbox,
        &[(Some(true), tr!(ui, "on")), (Some(false), tr!(ui, "off"))].into_iter().chain(unknown).collect::<Vec<_>>(),
    );
    completion(ui, form, &mut it.completion);
    unhandled(ui, &mut it.unhandled);

    ui.add_space(8.0);
    fields::fold(ui, tr!(ui, "data"), it.instance.data.len(), |ui| {
        let renamed = super::types::list(ui, saga, &mut it.instance.data);
        form.edits.extend(renamed.map(|(from, to)| Edit::RenameField { from, to }));
    });
    fields::fold(ui, tr!(ui, "events"), saga.events.len(), |ui| {
        form.links(ui, saga.events.iter().map(|it| (it.key, it.name.clone())));
        form.add_button(ui, tr!(ui, "event"), |key| Edit::AddEvent { key, name: String::new() });
    });
    fields::fold(ui, tr!(ui, "messages"), saga.messages.len(), |ui| {
        form.links(
            ui,
            saga.messages.iter().map(|it| {
                (
                    it.key,
                    format!("{}{}", it.name, if it.kind == Purpose::Command { tr!(ui, "command-remark") } else { "" }),
                )
            }),
        );
        form.add_button(ui, tr!(ui, "message"), |key| Edit::AddMessage {
            key,
            name: String::new(),
            kind: Purpose::Command,
        });
    });
    let declared: Vec<_> = saga
        .behaviour
        .iter()
        .filter(|it| matches!(it, Statement::Schedule(_) | Statement::Request(_) | Statement::Composite(_)))
        .collect();
    fields::fold(ui, tr!(ui, "timers-requests-and-composite"), declared.len(), |ui| {
        form.links(ui, declared.iter().map(|it| (it.key(), describe::statement(it))));
        ui.horizontal_wrapped(|ui| {
            form.add_button(ui, tr!(ui, "timer"), |key| Edit::AddSchedule { key });
            form.add_button(ui, tr!(ui, "request"), |key| Edit::AddRequest { key });
            let name = (1..)
                .map(|count| format!("AllDone{count}"))
                .find(|name| !form.event_names().contains(name))
                .unwrap_or_default();
            form.add_button(ui, tr!(ui, "composite"), |key| {
                Edit::Add(Statement::Composite(Composite {
                    key,
                    status: format!("{name}Status"),
                    name,
                    raise_once: true,
                    ..Composite::default()
                }))
            });
        });
    });
    fields::fold(ui, tr!(ui, "in-any-state"), 0, |ui| handlers::bound_to(ui, form, Key::ANYWHERE, ANY));
    fields::fold(ui, tr!(ui, "order-of-the-statements"), 0, |ui| order(ui, form));
    fields::fold(ui, tr!(ui, "enums"), it.enums.len(), |ui| super::types::enums(ui, form, &mut it.enums));
    fields::fold(ui, tr!(ui, "the-instances-class"), 0, |ui| instance(ui, form, &mut it.instance));
    fields::fold(ui, tr!(ui, "carried-c"), 0, |ui| {
        widgets::hint(ui, tr!(ui, "what-uninterpreted-code-needs"));
        let Carried { usings, parameters, interfaces, members, types, .. } = &mut it.carried;
        for (title, what, pieces) in [
            (tr!(ui, "usings"), tr!(ui, "using"), usings),
            (tr!(ui, "constructor-parameters"), tr!(ui, "parameter"), parameters),
            (tr!(ui, "interfaces"), tr!(ui, "interface"), interfaces),
            (tr!(ui, "members"), tr!(ui, "member"), members),
            (tr!(ui, "types"), tr!(ui, "type"), types),
        ] {
            codes(ui, title, what, pieces);
        }
    });
    form.send(saga, it, |it| Edit::SetSettings(Box::new(it)));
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
        Completion::InStates(states) => several(ui, tr!(ui, "states-heading"), states, form.state_names()),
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
    one_of(
        ui,
        tr!(ui, "unhandled"),
        &mut it.ignored_if,
        &[
            (None, tr!(ui, "events-fault")),
            (Some("true".into()), tr!(ui, "events-are-ignored")),
            (Some(condition), tr!(ui, "ignored-on-a-condition")),
        ],
    );
    it.code.take_if(|_| it.ignored_if != before);
    it.ignored_if
        .iter_mut()
        .filter(|it| *it != "true")
        .for_each(|condition| expression(ui, tr!(ui, "ignored-if"), "", condition));
    it.code.iter_mut().for_each(|text| code(ui, tr!(ui, "unhandled-callback"), text));
}

fn order(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::hint(ui, tr!(ui, "handlers-for-one-event"));
    for statement in &form.model.behaviour {
        let (key, label) = (statement.key(), describe::statement(statement));
        let action =
            ui.push_id(key, |ui| fields::item_bar(ui, &label, true, |ui| form.links(ui, [(key, label.clone())]))).inner;
        form.edits.extend(action.map(|action| match action {
            fields::ListAction::Remove => Edit::Delete(vec![key]),
            _ => Edit::Reorder { key, later: matches!(action, fields::ListAction::Later) },
        }));
    }
    form.add_button(ui, tr!(ui, "set-up-code"), |key| Edit::Add(Statement::Code(Setup { key, ..Setup::default() })));
}

fn instance(ui: &mut Ui, form: &Form<'_>, it: &mut Instance) {
    widgets::row(ui, tr!(ui, "name"), |ui| {
        widgets::text(ui, tr!(ui, "instance-class"), &form.model.instance_name(), &mut it.name)
    });
    ui.checkbox(&mut it.existing, tr!(ui, "the-application-has-it"));
    widgets::row(ui, tr!(ui, "state-field"), |ui| {
        widgets::text(ui, tr!(ui, "state-field"), "CurrentState", &mut it.state_field)
    });
    let listed = form.model.states.iter().map(|it| it.name.clone()).collect();
    variant(
        ui,
        tr!(ui, "stored-as"),
        &mut it.storage,
        &[
            (Storage::Name, tr!(ui, "its-name")),
            (Storage::Number(listed), tr!(ui, "stored-as-number")),
            (Storage::State, tr!(ui, "stored-as-state")),
        ],
    );
    if let Storage::Number(listed) = &mut it.storage {
        several(ui, tr!(ui, "from-3-on"), listed, form.model.states.iter().map(|it| it.name.clone()).collect());
    }
    for name in [&form.model.instance_name(), "CorrelationId", form.model.state_field()] {
        let mut text = it.attributes.remove(name);
        ui.label(widgets::muted(ui, tr!(ui, "attributes-of", name = name)));
        optional(&mut text, |text| _ = widgets::text(ui, &tr!(ui, "attributes-of", name = name), "", text));
        it.attributes.extend(text.map(|text| (name.to_owned(), text)));
    }
    codes(ui, tr!(ui, "bases"), tr!(ui, "base"), &mut it.bases);
    codes(ui, tr!(ui, "other-members"), tr!(ui, "member"), &mut it.members);
}
