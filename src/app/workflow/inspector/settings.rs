//! The workflow as a whole, its start, and its global actions.

use std::sync::Arc;

use eframe::egui::Ui;

use super::{Form, action, calls, conditions, pairs};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::annotation;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::catalog::Role;
use crate::workflow::{Action, Call, Edit, Home, Trigger};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) {
    let workflow = form.model;
    form.title_bar(ui, tr!(ui, "workflow"), None, None);
    if !form.is_nested {
        widgets::hint(ui, tr!(ui, "empty-selection-hint"));
    }
    for (title, noun, home, list) in [
        (tr!(ui, "initial-actions"), tr!(ui, "initial-action"), Home::Initial, &workflow.initial_actions),
        (tr!(ui, "global-actions"), tr!(ui, "global-action"), Home::Global, &workflow.global_actions),
        (tr!(ui, "common-actions"), tr!(ui, "common-action"), Home::Common, &workflow.common_actions),
    ] {
        widgets::section(ui, title);
        actions(ui, form, noun, home, list);
    }

    ui.add_space(8.0);
    let (mut meta, mut registers) = (workflow.meta.clone(), workflow.registers.clone());
    let (mut triggers, mut global_conditions) = (workflow.triggers.clone(), workflow.global_conditions.clone());
    let count = global_conditions.as_ref().map_or(0, |group| group.members.len());
    let title = tr!(ui, "global-conditions");
    fields::fold(ui, title, count, |ui| conditions::show(ui, form, &mut global_conditions));
    calls::fold(ui, form, tr!(ui, "registers"), Role::Register, &mut registers);
    fields::fold(ui, tr!(ui, "trigger-functions"), triggers.len(), |ui| trigger_functions(ui, form, &mut triggers));
    pairs::meta(ui, &mut meta);
    if (&meta, &registers, &triggers, &global_conditions)
        != (&workflow.meta, &workflow.registers, &workflow.triggers, &workflow.global_conditions)
    {
        form.edits.insert(0, Edit::SetSettings { meta, registers, triggers, global_conditions });
    }
    muted_rules(ui, form, Key::DOCUMENT);
    muted_rules(ui, form, Key::START);
}

pub fn start(ui: &mut Ui, form: &mut Form<'_>) {
    form.title_bar(ui, tr!(ui, "start"), None, None);
    match &form.model.initial_actions[..] {
        [only] => {
            action::body(ui, form, Home::Initial, only);
            form.add_action_button(ui, tr!(ui, "add-initial-action"), Home::Initial);
        }
        list => actions(ui, form, tr!(ui, "initial-action"), Home::Initial, list),
    }
}

pub fn any_step(ui: &mut Ui, form: &mut Form<'_>) {
    form.title_bar(ui, tr!(ui, "any-step-heading"), None, None);
    widgets::hint(ui, tr!(ui, "global-actions-hint"));
    actions(ui, form, tr!(ui, "global-action"), Home::Global, &form.model.global_actions);
}

fn actions(ui: &mut Ui, form: &mut Form<'_>, noun: &str, home: Home, list: &[Arc<Action>]) {
    form.action_links(ui, list);
    form.add_action_button(ui, noun, home);
}

fn trigger_functions(ui: &mut Ui, form: &Form<'_>, triggers: &mut Vec<Trigger>) {
    let item = |ui: &mut Ui, trigger: &mut Trigger| {
        trigger.id = fields::number(ui, tr!(ui, "trigger-id"), trigger.id).unwrap_or(trigger.id);
        let mut function = trigger.function.clone().unwrap_or_else(|| Call { key: trigger.key, ..Call::default() });
        let before = function.clone();
        let action = calls::card(ui, form, Role::Function, &mut function, false);
        if function != before {
            let key = trigger.function.as_ref().map_or_else(Key::fresh, |old| old.key);
            trigger.function = Some(Call { key, ..function });
        }
        action
    };
    fields::list(ui, triggers, |_, trigger| trigger.key, item);
    if fields::add_button(ui, tr!(ui, "trigger-function")) {
        let id = triggers.iter().map(|trigger| trigger.id).max().unwrap_or(0).saturating_add(1);
        triggers.push(Trigger { key: Key::fresh(), id, function: Some(Call::of_script("")) });
    }
}

pub fn muted_rules(ui: &mut Ui, form: &mut Form<'_>, key: Key) {
    for (index, (_, rule)) in form.model.annotations.muted.iter().filter(|(muted, _)| *muted == key).enumerate() {
        if index == 0 {
            widgets::section(ui, tr!(ui, "rules-switched-off-here"));
        }
        widgets::from_right(ui, |ui| {
            if ui.button(tr!(ui, "switch-on")).clicked() {
                form.edits.push(Edit::Annotate(annotation::Edit::Mute { key, rule: rule.clone(), muted: false }));
            }
            widgets::rest(ui, |ui| ui.label(rule));
        });
    }
}
