//! Events, composite events, timers and requests.

use eframe::egui::Ui;

use super::controls::{code, code_list, optional_expression, several_names, variant};
use super::{Form, activities, handlers};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::message::tr;
use crate::saga::{Code, Composite, Correlation, Edit, Event, Missing, Request, Schedule, describe};

pub fn event(ui: &mut Ui, form: &mut Form<'_>, original: &Event) {
    let mut event = original.clone();
    form.heading(ui, tr!(ui, "event"), event.key);
    form.name(ui, event.key, &event.name);
    let faults = form.model.messages.iter().map(|it| format!("Fault<{}>", it.name));
    let options = form.message_names().into_iter().chain([tr!(ui, "no-message").into()]).chain(faults).collect();
    let mut message = event.message.take().unwrap_or(tr!(ui, "no-message").into());
    form.message(ui, &mut message, options);
    correlation(ui, form, &message, &mut event.correlation);
    event.message = Some(message).filter(|name| name != tr!(ui, "no-message"));
    widgets::section(ui, tr!(ui, "handlers"));
    let bound = form.model.behaviour.iter().filter(|it| it.binding().is_some_and(|(name, ..)| name == original.name));
    for statement in bound {
        form.link(ui, statement.key(), describe::statement(statement));
    }
    form.send(original, event, Edit::SetEvent);
}

fn correlation(ui: &mut Ui, form: &mut Form<'_>, message: &str, it: &mut Correlation) {
    widgets::section(ui, tr!(ui, "correlation-heading"));
    let conventional = form.model.conventional_id(message).map(|path| tr!(ui, "message-by-convention", path = path));
    let conventional = conventional.unwrap_or(tr!(ui, "correlation-id-example").into());
    if it.by_query.is_none() || it.by_id.is_some() {
        optional_expression(ui, tr!(ui, "by-id"), &conventional, &mut it.by_id);
    }
    if it.by_id.is_none() || it.by_query.is_some() {
        optional_expression(ui, tr!(ui, "by-query"), tr!(ui, "correlation-query-example"), &mut it.by_query);
    }
    optional_expression(ui, tr!(ui, "new-id"), tr!(ui, "new-id-same"), &mut it.select_id);
    let policies = [
        (Missing::Discard, tr!(ui, "missing-instance-discard")),
        (Missing::Fault, tr!(ui, "fault")),
        (Missing::Redeliver { attempts: 5, seconds: 2 }, tr!(ui, "redeliver-then-fault")),
        (Missing::Execute(Vec::new()), tr!(ui, "run-activities")),
    ];
    variant(ui, tr!(ui, "missing-instance-label"), &mut it.on_missing, &policies);
    match &mut it.on_missing {
        Missing::Redeliver { attempts, seconds } => {
            for (label, value) in [(tr!(ui, "attempts"), attempts), (tr!(ui, "seconds"), seconds)] {
                if let Some(typed) = fields::number(ui, label, *value as i32) {
                    *value = typed.max(1).unsigned_abs();
                }
            }
        }
        Missing::Execute(list) => activities::list(ui, form, list, activities::Place::MissingInstance),
        Missing::Code(policy) => {
            code(ui, tr!(ui, "policy"), &mut policy.code);
            activities::effects(ui, form, policy, activities::Place::MissingInstance);
        }
        Missing::Discard | Missing::Fault => {}
    }
    ui.checkbox(&mut it.insert_on_initial, tr!(ui, "insert-before-loading"));
    ui.checkbox(&mut it.read_only, tr!(ui, "read-only"));
    let item = |ui: &mut Ui, setting: &mut Code| {
        let action =
            fields::item_bar(ui, tr!(ui, "setting-item"), false, |ui| code(ui, tr!(ui, "setting"), &mut setting.code));
        activities::effects(ui, form, setting, activities::Place::Chain);
        action
    };
    fields::list(ui, &mut it.settings, |at, _| ("settings", at), item);
    if fields::add_button(ui, tr!(ui, "setting")) {
        it.settings.push(Code { code: "e.ConfigureConsumeTopology = false;".into(), effects: Vec::new() });
    }
}

pub fn composite(ui: &mut Ui, form: &mut Form<'_>, it: &mut Composite) {
    form.heading(ui, tr!(ui, "composite-event"), it.key);
    form.name(ui, it.key, &it.name);
    let others = form.event_names().into_iter().filter(|name| *name != it.name).collect();
    several_names(ui, tr!(ui, "parts"), &mut it.parts, others);
    fields::text(ui, tr!(ui, "status-field"), &mut it.status);
    ui.checkbox(&mut it.raise_once, tr!(ui, "composite-raise-once"));
    ui.checkbox(&mut it.include_initial, tr!(ui, "composite-include-initial"));
    ui.checkbox(&mut it.include_final, tr!(ui, "composite-include-final"));
    widgets::hint(ui, tr!(ui, "composite-hint"));
}

pub fn timer(ui: &mut Ui, form: &mut Form<'_>, it: &mut Schedule) {
    form.heading(ui, tr!(ui, "timer"), it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, &mut it.message, form.message_names());
    optional_expression(ui, tr!(ui, "delay"), "TimeSpan.FromSeconds(30)", &mut it.delay);
    fields::text(ui, tr!(ui, "token-field"), &mut it.token);
    widgets::hint(ui, tr!(ui, "timer-hint", name = it.name));
    correlation(ui, form, &it.message, &mut it.correlation);
    code_list(ui, tr!(ui, "other-settings"), tr!(ui, "statement"), &mut it.settings);
}

pub fn request(ui: &mut Ui, form: &mut Form<'_>, it: &mut Request) {
    form.heading(ui, tr!(ui, "request"), it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, &mut it.message, form.message_names());
    several_names(ui, tr!(ui, "responses"), &mut it.responses, form.message_names());
    optional_expression(ui, tr!(ui, "address"), tr!(ui, "published"), &mut it.address);
    optional_expression(ui, tr!(ui, "timeout"), "TimeSpan.FromSeconds(30)", &mut it.timeout);
    fields::optional(ui, tr!(ui, "id-field"), "CorrelationId", &mut it.id_field);
    ui.checkbox(&mut it.clear_id_on_faulted, tr!(ui, "request-clear-id"));
    widgets::hint(ui, tr!(ui, "request-hint", state = it.pending()));
    code_list(ui, tr!(ui, "other-settings"), tr!(ui, "statement"), &mut it.settings);
    handlers::bound_to(ui, form, it.key, &it.pending());
}
