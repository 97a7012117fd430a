use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields};
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::message::tr;
use crate::workflow::builtin::Builtin;
use crate::workflow::{Edit, Group, Home, JIRA_STATUS_ID, Pair, Permission, Step, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, original: &Step) {
    let mut step = original.clone();
    form.heading(ui, tr!(ui, "step"), step.key, None);
    fields::text(ui, tr!(ui, "name"), &mut step.name);
    fields::id(ui, form, step.key, step.id);
    about(ui, form, original);
    if form.survey.is_jira {
        jira_status(ui, &mut step);
    }

    widgets::section(ui, tr!(ui, "actions"));
    if !step.has_actions() && !form.survey.is_jira {
        widgets::hint(ui, tr!(ui, "a-step-without-actions"));
    }
    fields::links(ui, form, step.actions.iter().map(|action| (action.key, describe::action(action))).collect());
    common_actions(ui, form, &mut step);
    if fields::add_button(ui, tr!(ui, "action")) {
        form.add_action = Some(Home::Step(step.key));
    }

    ui.add_space(8.0);
    calls::fold(ui, form, tr!(ui, "functions-on-entering"), Role::Function, &mut step.pre_functions);
    calls::fold(ui, form, tr!(ui, "functions-on-leaving"), Role::Function, &mut step.post_functions);
    fields::fold(ui, tr!(ui, "permissions"), step.permissions.len(), |ui| permissions(ui, form, &mut step.permissions));
    fields::meta(ui, &mut step.meta);
    form.send(original, step, Edit::SetStep);
}

/// What the step's card says at its foot.
fn about(ui: &mut Ui, form: &mut Form<'_>, step: &Step) {
    let mut field = |label, placeholder, value: &str| {
        let mut value = value.to_owned();
        widgets::row(ui, label, |ui| widgets::text(ui, label, placeholder, &mut value)).changed().then_some(value)
    };
    let owner = field(tr!(ui, "step-owner"), tr!(ui, "typing-owner"), form.survey.owner_of(form.workflow, step));
    let text = field(tr!(ui, "step-description"), tr!(ui, "typing-description"), step.description());
    form.edits.extend(owner.map(|owner| Edit::SetOwner { step: step.key, owner }));
    form.edits.extend(text.map(|text| Edit::Describe { step: step.key, text }));
}

fn jira_status(ui: &mut Ui, step: &mut Step) {
    let mut status = Pair::find(&step.meta, JIRA_STATUS_ID).unwrap_or_default().to_owned();
    if widgets::row(ui, tr!(ui, "jira-status"), |ui| {
        widgets::text(ui, tr!(ui, "jira-status-id"), tr!(ui, "such-as-10001"), &mut status)
    })
    .changed()
    {
        Pair::set(&mut step.meta, JIRA_STATUS_ID, &status);
    }
    if status.trim().is_empty() {
        widgets::callout(ui, colours().warning_wash, |ui| ui.label(tr!(ui, "this-step-needs-a-status")));
    }
}

fn common_actions(ui: &mut Ui, form: &mut Form<'_>, step: &mut Step) {
    let (workflow, can_move) = (form.workflow, step.common_actions.len() > 1);
    fields::list(
        ui,
        &mut step.common_actions,
        |used| used.key,
        |ui, used| {
            fields::item_bar(ui, tr!(ui, "common-action-word"), can_move, |ui| match workflow.common_action(used) {
                Some(action) => fields::link(ui, form, action.key, &tr!(ui, "common", name = describe::action(action))),
                None => _ = ui.colored_label(colours().error, tr!(ui, "a-common-action-that-does")),
            })
        },
    );
    let unused = workflow
        .common_actions
        .iter()
        .filter(|action| step.common_actions.iter().all(|used| used.id != Some(action.id)));
    let unused: Vec<_> = unused.map(|action| (action.key, describe::action(action))).collect();
    if !unused.is_empty() {
        form.edits.extend(
            fields::choice(ui, tr!(ui, "common-action"), tr!(ui, "use-a-common-action"), || unused)
                .map(|action| Edit::UseCommonAction { step: step.key, action }),
        );
    }
}

fn permissions(ui: &mut Ui, form: &Form<'_>, permissions: &mut Vec<Permission>) {
    widgets::hint(ui, tr!(ui, "named-rights-that-the-application"));
    fields::list(
        ui,
        permissions,
        |permission| permission.key,
        |ui, permission| {
            let shift = fields::item_bar(ui, tr!(ui, "permission"), false, |ui| {
                fields::text(ui, tr!(ui, "permission-title"), &mut permission.name)
            });
            fields::optional(ui, tr!(ui, "id"), tr!(ui, "optional"), &mut permission.id);
            conditions::show(ui, form, &mut permission.restriction);
            shift
        },
    );
    let new = || Permission {
        name: "edit".into(),
        restriction: Some(Group::of(Builtin::IsOwner.call().with("stepId", "-1"))),
        ..Permission::default()
    };
    permissions.extend(fields::add_button(ui, tr!(ui, "permission-title")).then(new));
}
