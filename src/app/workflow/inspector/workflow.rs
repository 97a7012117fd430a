//! What belongs to the workflow as a whole.

use std::sync::Arc;

use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, action, conditions, fields};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::{Action, Call, Edit, Home, Trigger, describe};

pub fn settings(ui: &mut Ui, form: &mut Form<'_>) {
    let workflow = form.workflow;
    ui.heading(tr!(ui, "workflow"));
    widgets::hint(ui, tr!(ui, "select-a-step-an-action"));
    for (title, what, home, list) in [
        (tr!(ui, "initial-actions"), tr!(ui, "initial-action"), Home::Initial, &workflow.initial_actions),
        (tr!(ui, "global-actions"), tr!(ui, "global-action"), Home::Global, &workflow.global_actions),
        (tr!(ui, "common-actions"), tr!(ui, "common-action"), Home::Common, &workflow.common_actions),
    ] {
        widgets::section(ui, title);
        actions(ui, form, what, home, list);
    }

    ui.add_space(8.0);
    let (mut meta, mut registers, mut triggers, mut global_conditions) = (
        workflow.meta.clone(),
        workflow.registers.clone(),
        workflow.triggers.clone(),
        workflow.global_conditions.clone(),
    );
    fields::fold(
        ui,
        tr!(ui, "conditions-on-every-action"),
        global_conditions.as_ref().map_or(0, |group| group.members.len()),
        |ui| conditions::show(ui, form, &mut global_conditions),
    );
    calls::fold(ui, form, tr!(ui, "registers"), Role::Register, &mut registers);
    fields::fold(ui, tr!(ui, "trigger-functions"), triggers.len(), |ui| trigger_functions(ui, form, &mut triggers));
    fields::meta(ui, &mut meta);
    if (&meta, &registers, &triggers, &global_conditions)
        != (&workflow.meta, &workflow.registers, &workflow.triggers, &workflow.global_conditions)
    {
        form.edits.insert(0, Edit::SetSettings { meta, registers, triggers, global_conditions });
    }
    muted_rules(ui, form, Key::DOCUMENT);
    muted_rules(ui, form, Key::START);
}

pub fn start(ui: &mut Ui, form: &mut Form<'_>) {
    ui.heading(tr!(ui, "start"));
    match &form.workflow.initial_actions[..] {
        [only] => {
            action::body(ui, form, Home::Initial, only);
            form.add_action =
                form.add_action.or(fields::add_button(ui, tr!(ui, "another-way-to-start")).then_some(Home::Initial));
        }
        list => actions(ui, form, tr!(ui, "initial-action"), Home::Initial, list),
    }
}

pub fn anywhere(ui: &mut Ui, form: &mut Form<'_>) {
    ui.heading(tr!(ui, "any-step-heading"));
    widgets::hint(ui, tr!(ui, "global-actions-are-on"));
    actions(ui, form, tr!(ui, "global-action"), Home::Global, &form.workflow.global_actions);
}

fn actions(ui: &mut Ui, form: &mut Form<'_>, what: &str, home: Home, list: &[Arc<Action>]) {
    fields::links(ui, form, list.iter().map(|action| (action.key, describe::action(action))).collect());
    if fields::add_button(ui, what) {
        form.add_action = Some(home);
    }
}

fn trigger_functions(ui: &mut Ui, form: &Form<'_>, triggers: &mut Vec<Trigger>) {
    fields::list(
        ui,
        triggers,
        |trigger| trigger.key,
        |ui, trigger| {
            trigger.id = fields::number(ui, tr!(ui, "trigger-id"), trigger.id).unwrap_or(trigger.id);
            let mut function = trigger.function.clone().unwrap_or_else(|| Call { key: trigger.key, ..Call::default() });
            let before = function.clone();
            let shift = calls::card(ui, form, Role::Function, &mut function, false);
            if function != before {
                trigger.function =
                    Some(Call { key: trigger.function.as_ref().map_or_else(Key::fresh, |old| old.key), ..function });
            }
            shift
        },
    );
    let id = triggers.iter().map(|trigger| trigger.id).max().unwrap_or(0).saturating_add(1);
    triggers.extend(fields::add_button(ui, tr!(ui, "trigger-function")).then(|| Trigger {
        key: Key::fresh(),
        id,
        function: Some(Call::of_script("")),
    }));
}

pub fn muted_rules(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    for (place, (_, rule)) in form.workflow.annotations.muted.iter().filter(|(muted, _)| *muted == key).enumerate() {
        if place == 0 {
            widgets::section(ui, tr!(ui, "rules-switched-off-here"));
        }
        widgets::from_right(ui, |ui| {
            form.edits.extend(ui.button(tr!(ui, "switch-on")).clicked().then(|| Edit::Mute {
                key,
                rule: rule.clone(),
                muted: false,
            }));
            widgets::rest(ui, |ui| ui.label(rule));
        });
    }
}
