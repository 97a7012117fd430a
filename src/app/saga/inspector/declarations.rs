//! Events, composite events, timers and requests.

use super::{Form, *};
use crate::saga::*;

pub fn event(ui: &mut Ui, form: &mut Form<'_>, original: &Event) {
    let mut event = original.clone();
    form.heading(ui, "Event", event.key);
    form.name(ui, event.key, &event.name);
    let faults =
        form.saga.messages.iter().filter(|it| it.kind == Purpose::Command).map(|it| format!("Fault<{}>", it.name));
    let mut message = event.message.take().unwrap_or_default();
    form.message(ui, "Message", &mut message, form.message_names().into_iter().chain(faults).collect());
    correlation(ui, form, &message, &mut event.correlation);
    event.message = Some(message).filter(|name| !name.is_empty());
    widgets::section(ui, "Handlers");
    let bound = form.saga.behaviour.iter().filter(|it| it.binding().is_some_and(|(name, ..)| name == original.name));
    form.links(ui, bound.map(|it| (it.key(), describe::statement(it))));
    form.send(original, event, Edit::SetEvent);
}

fn correlation(ui: &mut Ui, form: &mut Form<'_>, message: &str, it: &mut Correlation) {
    widgets::section(ui, "Finding the instance");
    let conventional = form
        .saga
        .conventional_id(message)
        .map_or("such as message.OrderId".into(), |path| format!("message.{path}, by convention"));
    if it.by_query.is_none() || it.by_id.is_some() {
        optional_expression(ui, "By id", &conventional, &mut it.by_id);
    }
    if it.by_id.is_none() || it.by_query.is_some() {
        optional_expression(ui, "By query", "such as saga.Cart == message.Cart", &mut it.by_query);
    }
    optional_expression(ui, "New id", "the same", &mut it.select_id);
    let policies = [
        (Missing::Discard, "Drop the message"),
        (Missing::Fault, "Fault"),
        (Missing::Redeliver { attempts: 5, seconds: 2 }, "Redeliver, then fault"),
        (Missing::Execute(Vec::new()), "Run activities"),
    ];
    variant(ui, "If none", &mut it.on_missing, &policies);
    match &mut it.on_missing {
        Missing::Redeliver { attempts, seconds } => {
            for (label, value) in [("Attempts", attempts), ("Seconds", seconds)] {
                fields::number(ui, label, *value as i32)
                    .into_iter()
                    .for_each(|typed| *value = typed.max(1).unsigned_abs());
            }
        }
        Missing::Execute(list) => activities::list(ui, form, list, activities::Place::MissingInstance),
        Missing::Code(policy) => code(ui, "Policy", &mut policy.code),
        Missing::Discard | Missing::Fault => {}
    }
    ui.checkbox(&mut it.insert_on_initial, "Insert before loading");
    ui.checkbox(&mut it.read_only, "Read only");
    each(ui, "settings", &mut it.settings, |ui, setting| {
        fields::item_bar(ui, "setting", false, |ui| code(ui, "Setting", &mut setting.code))
    });
}

pub fn composite(ui: &mut Ui, form: &mut Form<'_>, it: &mut Composite) {
    form.heading(ui, "Composite event", it.key);
    form.name(ui, it.key, &it.name);
    several(ui, "Parts", &mut it.parts, form.event_names().into_iter().filter(|name| *name != it.name).collect());
    fields::text(ui, "Status field", &mut it.status);
    ui.checkbox(&mut it.raise_once, "Raise it only once");
    ui.checkbox(&mut it.include_initial, "Its parts can start the saga");
    ui.checkbox(&mut it.include_final, "Its parts count in Final too");
    widgets::hint(ui, "It is raised once every part has arrived. Its parts are then accepted in every state.");
}

pub fn timer(ui: &mut Ui, form: &mut Form<'_>, it: &mut Schedule) {
    form.heading(ui, "Timer", it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, "Message", &mut it.message, form.message_names());
    optional_expression(ui, "Delay", "TimeSpan.FromSeconds(30)", &mut it.delay);
    fields::text(ui, "Token field", &mut it.token);
    widgets::hint(
        ui,
        format!("An activity starts it, and a handler for {}.Received says what happens when it is due.", it.name),
    );
    correlation(ui, form, &it.message, &mut it.correlation);
    codes(ui, "Other settings", "Statement", &mut it.settings);
}

pub fn request(ui: &mut Ui, form: &mut Form<'_>, it: &mut Request) {
    form.heading(ui, "Request", it.key);
    form.name(ui, it.key, &it.name);
    form.message(ui, "Message", &mut it.message, form.message_names());
    several(ui, "Responses", &mut it.responses, form.message_names());
    optional_expression(ui, "Address", "published", &mut it.address);
    optional_expression(ui, "Timeout", "TimeSpan.FromSeconds(30)", &mut it.timeout);
    fields::optional(ui, "Id field", "CorrelationId", &mut it.id_field);
    ui.checkbox(&mut it.clear_id_on_faulted, "Clear the id after a fault");
    widgets::hint(ui, format!("Making it is no transition: go to {} as well.", it.pending()));
    codes(ui, "Other settings", "Statement", &mut it.settings);
    handlers::bound_to(ui, form, it.key, &it.pending());
}
