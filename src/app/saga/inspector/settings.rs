//! The saga as a whole: its settings and data, and the way to every part that has no card.

use super::{Form, *};
use crate::saga::*;

pub fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let (saga, mut it) = (form.saga, form.saga.clone());
    ui.heading("Saga");
    fields::text(ui, "Class", &mut it.name);
    widgets::row(ui, "Namespace", |ui| widgets::text(ui, "Namespace", "Sagas", &mut it.namespace));
    fields::text(ui, "Description", &mut it.description);
    let unknown = saga.outbox.is_none().then_some((None, "Not known"));
    one_of(
        ui,
        "Outbox",
        &mut it.outbox,
        &[(Some(true), "On"), (Some(false), "Off")].into_iter().chain(unknown).collect::<Vec<_>>(),
    );
    completion(ui, form, &mut it.completion);
    unhandled(ui, &mut it.unhandled);

    ui.add_space(8.0);
    fields::fold(ui, "Data", it.instance.data.len(), |ui| {
        let renamed = super::types::list(ui, saga, &mut it.instance.data);
        form.edits
            .extend(renamed.map(|(place, to)| Edit::RenameField { from: it.instance.data[place].name.clone(), to }));
    });
    fields::fold(ui, "Events", saga.events.len(), |ui| {
        form.links(ui, saga.events.iter().map(|it| (it.key, it.name.clone())));
        form.adder(ui, "Event", |key| Edit::AddEvent { key, name: String::new() });
    });
    fields::fold(ui, "Messages", saga.messages.len(), |ui| {
        form.links(
            ui,
            saga.messages.iter().map(|it| {
                (it.key, format!("{}{}", it.name, if it.kind == Purpose::Command { " (command)" } else { "" }))
            }),
        );
        form.adder(ui, "Message", |key| Edit::AddMessage { key, name: String::new(), kind: Purpose::Command });
    });
    let declared: Vec<_> = saga
        .behaviour
        .iter()
        .filter(|it| matches!(it, Statement::Schedule(_) | Statement::Request(_) | Statement::Composite(_)))
        .collect();
    fields::fold(ui, "Timers, requests and composite events", declared.len(), |ui| {
        form.links(ui, declared.iter().map(|it| (it.key(), describe::statement(it))));
        ui.horizontal_wrapped(|ui| {
            form.adder(ui, "Timer", |key| Edit::AddSchedule { key });
            form.adder(ui, "Request", |key| Edit::AddRequest { key });
            let name = (1..)
                .map(|count| format!("AllDone{count}"))
                .find(|name| !form.event_names().contains(name))
                .unwrap_or_default();
            form.adder(ui, "Composite", |key| {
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
    fields::fold(ui, "In any state", 0, |ui| handlers::bound_to(ui, form, Key::ANYWHERE, ANY));
    fields::fold(ui, "Order of the statements", 0, |ui| order(ui, form));
    fields::fold(ui, "Enums", it.enums.len(), |ui| super::types::enums(ui, &mut it.enums));
    fields::fold(ui, "The instance's class", 0, |ui| instance(ui, form, &mut it.instance));
    fields::fold(ui, "Carried C#", 0, |ui| {
        widgets::hint(ui, "What uninterpreted code needs. It is exported as it stands.");
        let Carried { usings, parameters, members, types } = &mut it.carried;
        for (title, what, pieces) in [
            ("Usings", "Using", usings),
            ("Constructor parameters", "Parameter", parameters),
            ("Members", "Member", members),
            ("Types", "Type", types),
        ] {
            codes(ui, title, what, pieces);
        }
    });
    form.send(saga, it, |it| Edit::SetSettings(Box::new(it)));
}

fn completion(ui: &mut Ui, form: &Form<'_>, it: &mut Completion) {
    let kinds = [
        (Completion::Never, "Never"),
        (Completion::WhenFinalized, "When finalized"),
        (Completion::InStates(Vec::new()), "In these states"),
        (Completion::When("false".into()), "On a condition"),
    ];
    variant(ui, "Deleted", it, &kinds);
    match it {
        Completion::InStates(states) => several(ui, "States", states, form.state_names()),
        Completion::When(condition) => expression(ui, "Condition", "saga.IsPurged", condition),
        Completion::Code { code: text, when } => {
            code(ui, "Completion test", text);
            expression(ui, "Simulated as", "", when);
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
        "Unhandled",
        &mut it.ignored_if,
        &[
            (None, "Events fault"),
            (Some("true".into()), "Events are ignored"),
            (Some(condition), "Ignored on a condition"),
        ],
    );
    it.code.take_if(|_| it.ignored_if != before);
    it.ignored_if
        .iter_mut()
        .filter(|it| *it != "true")
        .for_each(|condition| expression(ui, "Ignored if", "", condition));
    it.code.iter_mut().for_each(|text| code(ui, "Unhandled callback", text));
}

fn order(ui: &mut Ui, form: &mut Form<'_>) {
    widgets::hint(
        ui,
        "Handlers for one event run in this order, and a composite event is raised after those above it.",
    );
    for statement in &form.saga.behaviour {
        let (key, label) = (statement.key(), describe::statement(statement));
        let shift =
            ui.push_id(key, |ui| fields::item_bar(ui, &label, true, |ui| form.links(ui, [(key, label.clone())]))).inner;
        form.edits.extend(shift.map(|shift| match shift {
            fields::Shift::Remove => Edit::Delete(vec![key]),
            _ => Edit::Reorder { key, later: matches!(shift, fields::Shift::Later) },
        }));
    }
    form.adder(ui, "Set-up code", |key| Edit::Add(Statement::Code(Setup { key, ..Setup::default() })));
}

fn instance(ui: &mut Ui, form: &Form<'_>, it: &mut Instance) {
    widgets::row(ui, "Name", |ui| widgets::text(ui, "Instance class", &form.saga.instance_name(), &mut it.name));
    ui.checkbox(&mut it.existing, "The application has it already");
    widgets::row(ui, "State field", |ui| widgets::text(ui, "State field", "CurrentState", &mut it.state_field));
    let listed = form.saga.states.iter().map(|it| it.name.clone()).collect();
    variant(
        ui,
        "Stored as",
        &mut it.storage,
        &[(Storage::Name, "Its name"), (Storage::Number(listed), "A number"), (Storage::State, "A State")],
    );
    if let Storage::Number(listed) = &mut it.storage {
        several(ui, "From 3 on", listed, form.saga.states.iter().map(|it| it.name.clone()).collect());
    }
    codes(ui, "Bases", "Base", &mut it.bases);
    codes(ui, "Other members", "Member", &mut it.members);
}
