//! A step, with links to its actions.

use eframe::egui::Ui;

use super::{Form, calls, conditions, pairs};
use crate::app::inspector::fields;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::{message, tr};
use crate::workflow::builtin::Builtin;
use crate::workflow::catalog::Role;
use crate::workflow::{CommonUse, Edit, Group, Home, JIRA_STATUS_ID, Pair, Permission, Step, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, original: &Step) {
    let mut step = original.clone();
    form.heading(ui, tr!(ui, "step"), step.key, None);
    fields::text(ui, tr!(ui, "name"), &mut step.name);
    form.id(ui, step.key, step.id);
    footer(ui, form, original);
    if form.model.is_jira() {
        jira_status(ui, &mut step);
    }

    widgets::section(ui, tr!(ui, "actions"));
    if !step.has_actions() && !form.model.is_jira() {
        widgets::hint(ui, tr!(ui, "end-step-hint"));
    }
    form.action_links(ui, &step.actions);
    common_actions(ui, form, &mut step);
    form.add_action_button(ui, tr!(ui, "action"), Home::Step(step.key));

    ui.add_space(8.0);
    calls::fold(ui, form, tr!(ui, "functions-on-entering"), Role::Function, &mut step.pre_functions);
    calls::fold(ui, form, tr!(ui, "functions-on-leaving"), Role::Function, &mut step.post_functions);
    fields::fold(ui, tr!(ui, "permissions"), step.permissions.len(), |ui| permissions(ui, form, &mut step.permissions));
    pairs::meta(ui, &mut step.meta);
    form.send(original, step, Edit::SetStep);
}

/// The texts at the foot of the step's card.
fn footer(ui: &mut Ui, form: &mut Form<'_>, step: &Step) {
    let mut field =
        |label, hint, value: &str| fields::edited(value, |text| fields::text_with_hint(ui, label, hint, text));
    if let Some(owner) = field(tr!(form, "step-owner"), tr!(form, "typing-owner"), &form.model.cached_owner_of(step.id))
    {
        form.edits.push(Edit::SetOwner { step: step.key, owner });
    }
    if let Some(text) = field(tr!(form, "step-description"), tr!(form, "typing-description"), step.description()) {
        form.edits.push(Edit::Describe { step: step.key, text });
    }
}

fn jira_status(ui: &mut Ui, step: &mut Step) {
    let mut status = Pair::find(&step.meta, JIRA_STATUS_ID).unwrap_or_default().to_owned();
    let field =
        |ui: &mut Ui| widgets::text(ui, tr!(ui, "jira-status-id"), tr!(ui, "jira-status-id-example"), &mut status);
    if widgets::row(ui, tr!(ui, "jira-status"), field).changed() {
        Pair::set(&mut step.meta, JIRA_STATUS_ID, &status);
    }
    if status.trim().is_empty() {
        widgets::callout(ui, colours(ui).warning_wash, |ui| ui.label(tr!(ui, "jira-status-missing")));
    }
}

fn common_actions(ui: &mut Ui, form: &mut Form<'_>, step: &mut Step) {
    let (workflow, can_move) = (form.model, step.common_actions.len() > 1);
    let item = |ui: &mut Ui, used: &mut CommonUse| {
        fields::item_bar(ui, tr!(ui, "common-action-word"), can_move, |ui| match workflow.common_action(used) {
            Some(action) => form.link(ui, action.key, message!("common", name = describe::action(action))),
            None => _ = ui.colored_label(colours(ui).error, tr!(ui, "common-action-missing")),
        })
    };
    fields::list(ui, &mut step.common_actions, |_, used| used.key, item);
    let is_used = |id| step.common_actions.iter().any(|used| used.id == Some(id));
    let unused = workflow.common_actions.iter().filter(|action| !is_used(action.id));
    let unused: Vec<_> = unused.map(|action| (action.key, describe::action(action))).collect();
    if !unused.is_empty()
        && let Some(action) = fields::choice(ui, tr!(ui, "common-action"), tr!(ui, "use-common-action"), || unused)
    {
        form.edits.push(Edit::UseCommonAction { step: step.key, action });
    }
}

fn permissions(ui: &mut Ui, form: &Form<'_>, permissions: &mut Vec<Permission>) {
    widgets::hint(ui, tr!(ui, "permissions-hint"));
    let item = |ui: &mut Ui, permission: &mut Permission| {
        let name = |ui: &mut Ui| fields::text(ui, tr!(ui, "permission-title"), &mut permission.name);
        let action = fields::item_bar(ui, tr!(ui, "permission"), false, name);
        fields::optional(ui, tr!(ui, "id"), tr!(ui, "optional"), &mut permission.id);
        conditions::show(ui, form, &mut permission.restriction);
        action
    };
    fields::list(ui, permissions, |_, permission| permission.key, item);
    if fields::add_button(ui, tr!(ui, "permission-title")) {
        let restriction = Some(Group::of(Builtin::IsOwner.call().with("stepId", "-1")));
        permissions.push(Permission { name: "edit".into(), restriction, ..Permission::default() });
    }
}
