//! States, and the handlers, ignores and hooks that are bound to them.

use eframe::egui::Ui;

use super::controls::{one_name, one_of, optional_expression, several_names};
use super::{Form, activities};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{message, tr};
use crate::saga::{ANY, Edit, FINAL, Handler, Hook, INITIAL, Ignore, Moment, Part, Statement, describe};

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
        let parents: Vec<_> = [(None, tr!(ui, "no-other-state"))].into_iter().chain(others).collect();
        one_of(ui, tr!(ui, "part-of"), &mut state.parent, &parents);
        fields::text(ui, tr!(ui, "description"), &mut state.description);
        form.send(original, state, Edit::SetState);
    } else {
        form.heading(ui, &form.words(&describe::state(&name)), key);
        let hint = match name.as_str() {
            INITIAL => tr!(ui, "initial-state-hint"),
            FINAL => tr!(ui, "final-state-hint"),
            _ => tr!(ui, "any-state-hint"),
        };
        widgets::hint(ui, hint);
    }
    bound_to(ui, form, key, &name);
}

/// Links to the statements that apply in the state `name`, and buttons that add one.
pub fn bound_to(ui: &mut Ui, form: &mut Form<'_>, node: Key, name: &str) {
    widgets::section(ui, tr!(ui, "handlers"));
    let is_in = |during: &[String]| during.iter().any(|state| state == name);
    for statement in &form.model.behaviour {
        match statement {
            Statement::When(it) if is_in(&it.during) => form.link(ui, it.key, &it.event),
            Statement::Ignore(it) if is_in(&it.during) => {
                form.link(ui, it.key, message!("ignore-event", event = it.event))
            }
            Statement::Hook(it) if it.state == name => form.link(ui, it.key, describe::moment(it.on)),
            _ => {}
        }
    }
    ui.horizontal_wrapped(|ui| {
        form.add_button(ui, tr!(ui, "handler"), |key| Edit::AddHandler { key, node });
        if let Some(event) = form.event_names().pop() {
            let ignore = |key| Ignore { key, event, during: vec![name.to_owned()], ..Ignore::default() };
            form.add_button(ui, tr!(ui, "ignore"), |key| Edit::Add(Statement::Ignore(ignore(key))));
        }
        let hook = |key| Hook { key, state: name.to_owned(), ..Hook::default() };
        form.add_button(ui, tr!(ui, "hook"), |key| Edit::Add(Statement::Hook(hook(key))));
    });
}

fn binding(
    ui: &mut Ui,
    form: &mut Form<'_>,
    event: &mut String,
    [during, except]: [&mut Vec<String>; 2],
    filter: &mut Option<String>,
) {
    let trigger = form.model.triggers().into_iter().find(|it| it.name == *event);
    let link = trigger.map(|it| (it.key, tr!(ui, "edit-event", event = event)));
    form.reference(ui, tr!(ui, "event"), event, form.event_names(), link);
    several_names(ui, tr!(ui, "handler-states-label"), during, [vec![ANY.to_owned()], form.state_names()].concat());
    if during.iter().any(|state| state == ANY) {
        several_names(ui, tr!(ui, "except-in"), except, form.state_names());
    }
    optional_expression(ui, tr!(ui, "only-if"), "message.Amount > 100", filter);
}

pub fn handler(ui: &mut Ui, form: &mut Form<'_>, handler: &mut Handler) {
    form.heading(ui, tr!(ui, "handler"), handler.key);
    binding(ui, form, &mut handler.event, [&mut handler.during, &mut handler.except], &mut handler.filter);
    widgets::section(ui, tr!(ui, "activities-in-order"));
    if handler.activities.is_empty() && handler.filter.is_none() {
        widgets::hint(ui, tr!(ui, "empty-handler-hint"));
    }
    activities::list(ui, form, &mut handler.activities, activities::Place::Chain);
}

pub fn ignore(ui: &mut Ui, form: &mut Form<'_>, ignore: &mut Ignore) {
    form.heading(ui, tr!(ui, "ignore"), ignore.key);
    binding(ui, form, &mut ignore.event, [&mut ignore.during, &mut ignore.except], &mut ignore.filter);
    widgets::hint(ui, tr!(ui, "ignore-hint"));
}

pub fn hook(ui: &mut Ui, form: &mut Form<'_>, hook: &mut Hook) {
    form.heading(ui, tr!(ui, "hook"), hook.key);
    let (label, moments) = (tr!(ui, "when"), || MOMENTS.map(|it| (it, describe::moment(it))).into());
    hook.on =
        widgets::row(ui, label, |ui| fields::choice(ui, label, describe::moment(hook.on), moments)).unwrap_or(hook.on);
    one_name(ui, tr!(ui, "state"), &mut hook.state, [vec![ANY.to_owned()], form.state_names()].concat());
    widgets::section(ui, tr!(ui, "activities-in-order"));
    activities::list(ui, form, &mut hook.activities, activities::Place::Chain);
}
