//! States, and the handlers, ignores and hooks that are bound to them.

use super::{Form, *};
use crate::base::message::tr;
use crate::saga::*;

const MOMENTS: [Moment; 4] = [Moment::Enter, Moment::Leave, Moment::BeforeEnter, Moment::AfterLeave];

/// A declared state, `Initial`, `Final` or the card for any state.
pub fn state(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    let Some(name) = form.model.state_name(key) else { return };
    if let Some(Part::State(original)) = form.model.part(key) {
        let mut state = original.clone();
        form.heading(ui, tr!(ui, "state"), key);
        form.name(ui, key, &name);
        let others =
            form.model.states.iter().filter(|it| it.key != key).map(|it| (Some(it.name.clone()), it.name.as_str()));
        one_of(
            ui,
            tr!(ui, "part-of"),
            &mut state.parent,
            &[(None, tr!(ui, "no-other-state"))].into_iter().chain(others).collect::<Vec<_>>(),
        );
        fields::text(ui, tr!(ui, "description"), &mut state.description);
        form.send(original, state, Edit::SetState);
    } else {
        form.heading(ui, describe::state(&name), key);
        widgets::hint(
            ui,
            match name.as_str() {
                INITIAL => tr!(ui, "an-event-that-is-handled"),
                FINAL => {
                    tr!(ui, "an-ordinary-state-which")
                }
                _ => tr!(ui, "these-apply-in-every"),
            },
        );
    }
    bound_to(ui, form, key, &name);
}

pub fn bound_to(ui: &mut Ui, form: &mut Form<'_>, node: Key, name: &str) {
    widgets::section(ui, tr!(ui, "handlers"));
    let label = |statement: &Statement| match statement {
        Statement::When(it) if it.during.iter().any(|state| state == name) => Some(it.event.clone()),
        Statement::Ignore(it) if it.during.iter().any(|state| state == name) => {
            Some(tr!(ui, "ignore-event", event = it.event))
        }
        Statement::Hook(it) if it.state == name => Some(describe::moment(it.on).to_owned()),
        _ => None,
    };
    form.links(ui, form.model.behaviour.iter().filter_map(|it| Some((it.key(), label(it)?))));
    ui.horizontal_wrapped(|ui| {
        form.add_button(ui, tr!(ui, "handler"), |key| Edit::AddHandler { key, node });
        if let Some(event) = form.event_names().pop() {
            form.add_button(ui, tr!(ui, "ignore"), |key| {
                Edit::Add(Statement::Ignore(Ignore { key, event, during: vec![name.to_owned()], ..Ignore::default() }))
            });
        }
        form.add_button(ui, tr!(ui, "hook"), |key| {
            Edit::Add(Statement::Hook(Hook { key, state: name.to_owned(), ..Hook::default() }))
        });
    });
}

fn binding(
    ui: &mut Ui,
    form: &mut Form<'_>,
    event: &mut String,
    [during, except]: [&mut Vec<String>; 2],
    filter: &mut Option<String>,
) {
    widgets::row(ui, tr!(ui, "event"), |ui| {
        widgets::from_right(ui, |ui| {
            if let Some(trigger) = form.model.triggers().iter().find(|it| it.name == *event)
                && widgets::sign(ui, "→", &tr!(ui, "edit-the-event", event = event)).clicked()
            {
                form.select = Some(trigger.key);
            }
            choose(ui, tr!(ui, "event"), event, form.event_names());
        })
    });
    several(ui, tr!(ui, "in"), during, [vec![ANY.to_owned()], form.state_names()].concat());
    if during.iter().any(|state| state == ANY) {
        several(ui, tr!(ui, "except-in"), except, form.state_names());
    }
    optional_expression(ui, tr!(ui, "only-if"), "message.Amount > 100", filter);
}

pub fn handler(ui: &mut Ui, form: &mut Form<'_>, handler: &mut Handler) {
    form.heading(ui, tr!(ui, "handler"), handler.key);
    binding(ui, form, &mut handler.event, [&mut handler.during, &mut handler.except], &mut handler.filter);
    widgets::section(ui, tr!(ui, "activities-in-order"));
    if handler.activities.is_empty() && handler.filter.is_none() {
        widgets::hint(ui, tr!(ui, "with-no-activity-masstransit"));
    }
    activities::list(ui, form, &mut handler.activities, activities::Place::Chain);
}

pub fn ignore(ui: &mut Ui, form: &mut Form<'_>, ignore: &mut Ignore) {
    form.heading(ui, tr!(ui, "ignore"), ignore.key);
    binding(ui, form, &mut ignore.event, [&mut ignore.during, &mut ignore.except], &mut ignore.filter);
    widgets::hint(ui, tr!(ui, "it-counts-only-in-a-state"));
}

pub fn hook(ui: &mut Ui, form: &mut Form<'_>, hook: &mut Hook) {
    form.heading(ui, tr!(ui, "hook"), hook.key);
    one_of(ui, tr!(ui, "when"), &mut hook.on, &MOMENTS.map(|moment| (moment, describe::moment(moment))));
    pick(ui, tr!(ui, "state"), &mut hook.state, [vec![ANY.to_owned()], form.state_names()].concat());
    widgets::section(ui, tr!(ui, "activities-in-order"));
    activities::list(ui, form, &mut hook.activities, activities::Place::Chain);
}
