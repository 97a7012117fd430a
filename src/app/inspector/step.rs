use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields};
use crate::app::theme::colours;
use crate::app::widgets;
use crate::workflow::builtin::Builtin;
use crate::workflow::{Edit, Group, Home, JIRA_STATUS_ID, Pair, Permission, Step, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, original: &Step) {
    let mut step = original.clone();
    form.heading(ui, "Step", step.key, None);
    fields::text(ui, "Name", &mut step.name);
    fields::id(ui, form, step.key, step.id);
    if form.workflow.is_jira() {
        jira_status(ui, &mut step);
    }

    widgets::section(ui, "Actions");
    if !step.has_actions() && !form.workflow.is_jira() {
        widgets::hint(ui, "A step without actions is an end: the case completes when no current step has any.");
    }
    fields::links(ui, form, step.actions.iter().map(|action| (action.key, describe::action(action))).collect());
    common_actions(ui, form, &mut step);
    if fields::add_button(ui, "Action") {
        form.add_action = Some(Home::Step(step.key));
    }

    ui.add_space(8.0);
    calls::fold(ui, form, "Functions on entering", Role::Function, &mut step.pre_functions);
    calls::fold(ui, form, "Functions on leaving", Role::Function, &mut step.post_functions);
    fields::fold(ui, "Permissions", step.permissions.len(), |ui| permissions(ui, form, &mut step.permissions));
    fields::meta(ui, &mut step.meta);
    form.send(original, step, Edit::SetStep);
}

fn jira_status(ui: &mut Ui, step: &mut Step) {
    let mut status = Pair::find(&step.meta, JIRA_STATUS_ID).unwrap_or_default().to_owned();
    if widgets::row(ui, "Jira status", |ui| widgets::text(ui, "Jira status id", "such as 10001", &mut status)).changed()
    {
        Pair::set(&mut step.meta, JIRA_STATUS_ID, &status);
    }
    if status.trim().is_empty() {
        widgets::callout(ui, colours().warning_wash, |ui| {
            ui.label("This step needs a status id from your Jira. Ids differ between installations, and Jira shows an unknown one as “?”.")
        });
    }
}

fn common_actions(ui: &mut Ui, form: &mut Form<'_>, step: &mut Step) {
    let (workflow, can_move) = (form.workflow, step.common_actions.len() > 1);
    fields::list(
        ui,
        &mut step.common_actions,
        |used| used.key,
        |ui, used| {
            fields::item_bar(ui, "common action", can_move, |ui| match workflow.common_action(used) {
                Some(action) => fields::link(ui, form, action.key, &format!("{} (common)", describe::action(action))),
                None => _ = ui.colored_label(colours().error, "A common action that does not exist"),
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
            fields::choice(ui, "Common action", "Use a common action", || unused)
                .map(|action| Edit::UseCommonAction { step: step.key, action }),
        );
    }
}

fn permissions(ui: &mut Ui, form: &Form<'_>, permissions: &mut Vec<Permission>) {
    widgets::hint(ui, "Named rights that the application can ask about. They do not restrict actions.");
    fields::list(
        ui,
        permissions,
        |permission| permission.key,
        |ui, permission| {
            let shift =
                fields::item_bar(ui, "permission", false, |ui| fields::text(ui, "Permission", &mut permission.name));
            fields::optional(ui, "Id", "optional", &mut permission.id);
            conditions::show(ui, form, &mut permission.restriction);
            shift
        },
    );
    let new = || Permission {
        name: "edit".into(),
        restriction: Some(Group::of(Builtin::IsOwner.call().with("stepId", "-1"))),
        ..Permission::default()
    };
    permissions.extend(fields::add_button(ui, "Permission").then(new));
}
