//! Events, composite events, timers and requests.

use super::{Form, *};
use crate::base::message::tr;
use crate::saga::*;

pub fn event(ui: &mut Ui, form: &mut Form<'_>, original: &Event) {
    let mut event = original.clone();
    form.heading(ui, tr!("event"), event.key);
    form.name(ui, event.key, &event.name);
    let faults = form.saga.messages.iter().map(|it| format!("Fault<{}>", it.name));
    let options = form.message_names().into_iter().chain([tr!("no-message").into()]).chain(faults).collect();
    let mut message = event.message.take().unwrap_or(tr!("no-message").into());
    form.message(ui, tr!("message"), &mut message, options);
    correlation(ui, form, &message, &mut event.correlation);
    event.message = Some(message).filter(|name| name != tr!("no-message"));
    widgets::section(ui, tr!("handlers"));
    let bound = form.saga.behaviour.iter().filter(|it| it.binding().is_some_and(|(name, ..)| name == original.name));
    form.links(ui, bound.map(|it| (it.key(), describe::statement(it))));
    form.send(original, event, Edit::SetEvent);
}

fn correlation(ui: &mut Ui, form: &mut Form<'_>, message: &str, it: &mut Correlation) {
    widgets::section(ui, tr!("finding-the-instance"));
    let conventional = form
        .saga
        .conventional_id(message)
        .map_or(tr!("such-as-message-orderid").into(), |path| tr!("message-by-convention", path = path));
    if it.by_query.is_none() || it.by_id.is_some() {
        optional_expression(ui, tr!("by-id"), &conventional, &mut it.by_id);
    }
    if it.by_id.is_none() || it.by_query.is_some() {
        optional_expression(ui, tr!("by-query"), tr!("such-as-saga-cart"), &mut it.by_query);
    }
    optional_expression(ui, tr!("new-id"), tr!("the-same"), &mut it.select_id);
    let policies = [
        (Missing::Discard, tr!("drop-the-message")),
        (Missing::Fault, tr!("fault")),
        (Missing::Redeliver { attempts: 5, seconds: 2 }, tr!("redeliver-then-fault")),
        (Missing::Execute(Vec::new()), tr!("run-activities")),
    ];
    variant(ui, tr!("if-none"), &mut it.on_missing, &policies);
    match &mut it.on_missing {
        Missing::Redeliver { attempts, seconds } => {
            for (label, value) in [(tr!("attempts"), attempts), (tr!("seconds"), seconds)] {
                fields::number(ui, label, *value as i32)
                    .into_iter()
                    .for_each(|typed| *value = typed.max(1).unsigned_abs());
            }
        }
        Missing::Execute(list) => activities::list(ui, form, list, activities::Place::MissingInstance),
        Missing::Code(policy) => {
            code(ui, tr!("policy"), &mut policy.code);
            activities::effects(ui, form, policy, activities::Place::MissingInstance);
        }
        Missing::Discard | Missing::Fault => {}
    }
    ui.checkbox(&mut it.insert_on_initial, tr!("insert-before-loading"));
    ui.checkbox(&mut it.read_only, tr!("read-only"));
    each(ui, "settings", &mut it.settings, |ui, setting| {
        let shift = fields::item_bar(ui, tr!("setting-item"), false, |ui| code(ui, tr!("setting"), &mut setting.code));
        activities::effects(ui, form, setting, activities::Place::Chain);
        shift
    });
    let blank = || Code { code: "e.ConfigureConsumeTopology = false;".into(), effects: Vec::new() };
    it.settings.extend(fields::add_button(ui, tr!("setting")).then(blank));
}

pub fn composite(ui: &mut Ui, form: &mut Form<'_>, it: &mut Composite) {
    form.heading(ui, tr!("composite-event"), it.key);
    form.name(ui, it.key, &it.name);
    several(ui, tr!("parts"), &mut it.parts, form.event_names().into_iter().filter(|name| *name != it.name).collect());
    fields::text(ui, tr!("status-field"), &mut it.status);
    ui.checkbox(&mut it.raise_once, tr!("raise-it-only-once"));
    ui.checkbox(&mut it.include_initial, tr!("its-parts-can-start"));
    ui.checkbox(&mut it.include_final, tr!("its-parts-count-in-final"));
    widgets::hint(ui, tr!("it-is-raised-once"));
}

pub fn timer(ui: &mut Ui, form: &mut Form<'_>, it: &mut Schedule) {
    form.heading(ui, tr!("timer"), it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, tr!("message"), &mut it.message, form.message_names());
    optional_expression(ui, tr!("delay"), "TimeSpan.FromSeconds(30)", &mut it.delay);
    fields::text(ui, tr!("token-field"), &mut it.token);
    widgets::hint(ui, tr!("an-activity-starts-it", name = it.name));
    correlation(ui, form, &it.message, &mut it.correlation);
    codes(ui, tr!("other-settings"), tr!("statement"), &mut it.settings);
}

pub fn request(ui: &mut Ui, form: &mut Form<'_>, it: &mut Request) {
    form.heading(ui, tr!("request"), it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, tr!("message"), &mut it.message, form.message_names());
    several(ui, tr!("responses"), &mut it.responses, form.message_names());
    optional_expression(ui, tr!("address"), tr!("published"), &mut it.address);
    optional_expression(ui, tr!("timeout"), "TimeSpan.FromSeconds(30)", &mut it.timeout);
    fields::optional(ui, tr!("id-field"), "CorrelationId", &mut it.id_field);
    ui.checkbox(&mut it.clear_id_on_faulted, tr!("clear-the-id-after"));
    widgets::hint(ui, tr!("making-it-is-no", state = it.pending()));
    codes(ui, tr!("other-settings"), tr!("statement"), &mut it.settings);
    handlers::bound_to(ui, form, it.key, &it.pending());
}
