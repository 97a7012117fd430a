//! A list of activities, each with its own fields.

use eframe::egui::Ui;

use super::Form;
use super::controls::{code, code_entry, code_list, expression, one_name, one_of, optional_expression};
use crate::app::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::key::Key;
use crate::base::message::{Message, message, tr};
use crate::saga::engine::KNOWN_EXCEPTIONS;
use crate::saga::{Activity, ActivityKind, Code, Edit, Field, INITIAL, Outgoing, Purpose, Saga};

const ANY_EXCEPTION: &str = "Exception";

/// Where the activities run.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Chain,
    /// Where there is no instance to change.
    MissingInstance,
}

fn title(kind: &ActivityKind) -> Message {
    match kind {
        ActivityKind::Assign { .. } => message!("assign"),
        ActivityKind::Publish(_) => message!("publish"),
        ActivityKind::Send(_) => message!("send"),
        ActivityKind::Respond(_) => message!("respond"),
        ActivityKind::Schedule(_) => message!("add-schedule"),
        ActivityKind::Unschedule(_) => message!("add-unschedule"),
        ActivityKind::Request(_) => message!("add-request"),
        ActivityKind::Log(_) => message!("log"),
        ActivityKind::If { .. } => message!("if"),
        ActivityKind::Transition(_) => message!("go-to"),
        ActivityKind::Finalize => message!("finalize"),
        ActivityKind::Throw { .. } => message!("throw"),
        ActivityKind::Catch { .. } => message!("catch"),
        ActivityKind::Nothing(_) => message!("do-nothing"),
        ActivityKind::Code(_) => message!("code-not-interpreted"),
    }
}

/// One of each kind that can be added here.
fn templates(saga: &Saga, place: Place) -> Vec<ActivityKind> {
    let message = saga.messages.iter().rfind(|it| it.kind == Purpose::Command).map_or("", |it| &it.name);
    let mut all = vec![
        ActivityKind::Publish(Outgoing::of(message)),
        ActivityKind::Send(Outgoing::of(message)),
        ActivityKind::Respond(Outgoing::of(message)),
        ActivityKind::Log(String::new()),
    ];
    if place == Place::Chain {
        all.insert(0, ActivityKind::go_to(saga.states.last().map_or(INITIAL, |it| &it.name)));
        all.extend([
            ActivityKind::assign(saga.instance.data.last().map_or("", |it| &it.name), "default"),
            ActivityKind::If { condition: "true".into(), then: Vec::new(), otherwise: Vec::new() },
            ActivityKind::Finalize,
        ]);
        if let Some(timer) = saga.schedules().next() {
            all.push(ActivityKind::Schedule(Outgoing::to(&timer.name)));
            all.push(ActivityKind::Unschedule(timer.name.clone()));
        }
        if let Some(request) = saga.requests().next() {
            all.push(ActivityKind::Request(Outgoing::to(&request.name)));
        }
        all.extend([
            ActivityKind::Throw { exception: "InvalidOperationException".into(), text: None, bases: Vec::new() },
            ActivityKind::Catch { exception: ANY_EXCEPTION.into(), then: Vec::new() },
            ActivityKind::Nothing(String::new()),
            ActivityKind::Code(Code { code: "Then(context => { })".into(), effects: Vec::new() }),
        ]);
    }
    all
}

pub fn list(ui: &mut Ui, form: &mut Form<'_>, activities: &mut Vec<Activity>, place: Place) {
    let can_move = activities.len() > 1;
    let mut item = |ui: &mut Ui, activity: &mut Activity| {
        let title = form.words(&title(&activity.does));
        let action = fields::item_bar(ui, &title, can_move, |ui| _ = ui.label(widgets::bold(&title)));
        contents(ui, form, &mut activity.does);
        action
    };
    fields::list(ui, activities, |_, it| it.key, |ui, it| theme::card(ui, 6).show(ui, |ui| item(ui, it)).inner);
    let choices = || templates(form.model, place).into_iter().map(|it| (it.clone(), title(&it))).collect();
    if let Some(does) = fields::choice(ui, tr!(ui, "activities"), tr!(ui, "add-activity"), choices) {
        activities.retain(|it| it.does != ActivityKind::Nothing(String::new()));
        activities.push(does.into());
    }
}

fn contents(ui: &mut Ui, form: &mut Form<'_>, does: &mut ActivityKind) {
    let saga = form.model;
    let timers = || saga.schedules().map(|it| it.name.clone()).collect();
    match does {
        ActivityKind::Assign { field, op, value } => {
            one_name(ui, tr!(ui, "data"), field, saga.data().into_iter().map(|it| it.name).collect());
            if saga.instance.data.is_empty() {
                widgets::hint(ui, tr!(ui, "no-data-fields-hint"));
            }
            let signs = ["=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "??="];
            let operator = |sign: &str| sign.strip_suffix('=').filter(|op| !op.is_empty()).map(str::to_owned);
            one_of(ui, tr!(ui, "operator"), op, &signs.map(|sign| (operator(sign), sign)));
            expression(ui, tr!(ui, "value"), "message.Amount", value);
        }
        ActivityKind::Publish(outgoing) | ActivityKind::Respond(outgoing) => message(ui, form, outgoing),
        ActivityKind::Send(outgoing) => {
            message(ui, form, outgoing);
            optional_expression(ui, tr!(ui, "address"), "new Uri(\"queue:orders\")", &mut outgoing.to);
        }
        ActivityKind::Schedule(outgoing) => {
            fields::or_none(&mut outgoing.to, |to| one_name(ui, tr!(ui, "timer"), to, timers()))
        }
        ActivityKind::Request(outgoing) => fields::or_none(&mut outgoing.to, |to| {
            one_name(ui, tr!(ui, "request"), to, saga.requests().map(|it| it.name.clone()).collect())
        }),
        ActivityKind::Unschedule(timer) => one_name(ui, tr!(ui, "timer"), timer, timers()),
        ActivityKind::Log(text) => fields::text(ui, tr!(ui, "text"), text),
        ActivityKind::Nothing(comment) => fields::text(ui, tr!(ui, "comment"), comment),
        ActivityKind::If { condition, then, otherwise } => {
            expression(ui, tr!(ui, "condition"), "saga.Amount > 100", condition);
            for (label, branch) in [(tr!(ui, "then"), then), (tr!(ui, "otherwise"), otherwise)] {
                ui.label(widgets::muted(ui, label));
                ui.push_id(label, |ui| list(ui, form, branch, Place::Chain));
            }
        }
        ActivityKind::Transition(state) => one_name(ui, tr!(ui, "state"), state, form.state_names()),
        ActivityKind::Finalize => {}
        ActivityKind::Throw { exception: name, text, bases } => {
            exception(ui, name);
            optional_expression(ui, tr!(ui, "text"), "\"What went wrong\"", text);
            code_list(ui, tr!(ui, "bases"), tr!(ui, "base"), bases);
        }
        ActivityKind::Catch { exception: name, then } => {
            exception(ui, name);
            list(ui, form, then, Place::Chain);
        }
        ActivityKind::Code(it) => {
            code(ui, tr!(ui, "code"), &mut it.code);
            effects(ui, form, it, Place::Chain);
        }
    }
    message_values(ui, saga, does);
}

/// The values for the fields of the message that the activity sends, if it sends one.
fn message_values(ui: &mut Ui, saga: &Saga, does: &mut ActivityKind) {
    let sent: Vec<Field> =
        saga.sent_by(does).map(|name| saga.fields_of(name)).unwrap_or_default().into_iter().cloned().collect();
    let Some(outgoing) = does.outgoing_mut() else { return };
    for field in sent.iter().filter(|it| it.computed.is_none()) {
        let is_id = field.kind == "Guid" && [&saga.id_field(), "CorrelationId"].contains(&field.name.as_str());
        let example = if is_id { "saga.CorrelationId" } else { "default" };
        code_entry(&mut outgoing.values, &field.name, |value| expression(ui, &field.name, example, value));
    }
    // Values for fields that the message has lost, or that are not known, go when they are emptied.
    outgoing.values.retain(|name, value| {
        let is_listed = sent.iter().any(|it| it.name == *name);
        if !is_listed {
            expression(ui, name, "", value);
        }
        is_listed || !value.is_empty()
    });
}

pub fn effects(ui: &mut Ui, form: &mut Form<'_>, code: &mut Code, place: Place) {
    let title = tr!(ui, "simulated-effect");
    fields::fold(ui, title, code.effects.len(), |ui| list(ui, form, &mut code.effects, place));
}

fn message(ui: &mut Ui, form: &mut Form<'_>, outgoing: &mut Outgoing) {
    let new = tr!(ui, "new-command");
    let before = outgoing.message.clone();
    form.message(ui, &mut outgoing.message, [form.message_names(), vec![new.into()]].concat());
    if outgoing.message == new {
        let mut names = (1..).map(|count| format!("NewCommand{count}"));
        outgoing.message = names.find(|name| form.model.message(name).is_none()).unwrap_or_default();
        let key = *form.select.insert(Key::fresh());
        form.edits.push(Edit::AddMessage { key, name: outgoing.message.clone(), kind: Purpose::Command });
    }
    if outgoing.message != before {
        let fields = form.model.fields_of(&outgoing.message);
        outgoing.values.retain(|name, _| fields.iter().any(|field| field.name == *name));
    }
}

fn exception(ui: &mut Ui, name: &mut String) {
    let known = || KNOWN_EXCEPTIONS.iter().map(|(name, _)| (*name).to_owned()).collect();
    fields::suggested(ui, tr!(ui, "exception-type"), ANY_EXCEPTION, name, Some(known));
}
