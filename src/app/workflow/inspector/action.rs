//! An action, with its unconditional result.

use eframe::egui::Ui;

use super::{Form, calls, conditions, outcome, pairs};
use crate::app::inspector::fields;
use crate::app::widgets;
use crate::base::message::{message, tr};
use crate::workflow::catalog::Role;
use crate::workflow::{Action, Edit, Home, Outcome, Site, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let (title, parent) = match home {
        Home::Initial => (tr!(ui, "initial-action"), None),
        Home::Global => (tr!(ui, "global-action"), None),
        Home::Common => (tr!(ui, "common-action"), None),
        Home::Step(step) => (tr!(ui, "action"), Some(step)),
    };
    form.heading(ui, title, original.key, parent);
    if home == Home::Common {
        widgets::hint(ui, tr!(ui, "common-action-hint"));
    }
    body(ui, form, home, original);
}

pub fn body(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let mut action = original.clone();
    fields::text(ui, tr!(ui, "name"), &mut action.name);
    form.id(ui, action.key, action.id);
    ui.horizontal(|ui| {
        ui.checkbox(&mut action.auto, tr!(ui, "automatic")).on_hover_text(tr!(ui, "automatic-hint"));
        ui.checkbox(&mut action.finish, tr!(ui, "action-finishes")).on_hover_text(tr!(ui, "action-finishes-hint"));
    });

    widgets::section(ui, tr!(ui, "available-when"));
    conditions::show(ui, form, &mut action.restriction);

    if !action.conditional.is_empty() {
        widgets::section(ui, tr!(ui, "conditional-results-heading"));
        let link = |result: &Outcome| {
            let test = result.conditions.as_ref().map(|group| describe::group(group, form.model.dialect));
            let test = format!("{:.60}", form.words(&test.unwrap_or_default()));
            (result.key, message!("if-then-target", test = test, target = outcome::target_name(form.model, result)))
        };
        form.links(ui, action.conditional.iter().map(link).collect());
    }
    widgets::section(ui, if action.conditional.is_empty() { tr!(ui, "result") } else { tr!(ui, "otherwise") });
    if let Some(otherwise) = &mut action.otherwise {
        ui.push_id("result", |ui| outcome::fields(ui, form, Site::Action(home, original), otherwise));
    }
    let next = if action.otherwise.is_some() { tr!(ui, "conditional-result") } else { tr!(ui, "result") };
    form.add_result_button(ui, next, action.key);

    widgets::section(ui, tr!(ui, "action-details"));
    calls::fold(ui, form, tr!(ui, "validators"), Role::Validator, &mut action.validators);
    calls::fold(ui, form, tr!(ui, "pre-functions"), Role::Function, &mut action.pre_functions);
    calls::fold(ui, form, tr!(ui, "post-functions"), Role::Function, &mut action.post_functions);
    pairs::meta(ui, &mut action.meta);
    fields::optional(ui, tr!(ui, "view"), tr!(ui, "action-view-hint"), &mut action.view);
    form.send(original, action, Edit::SetAction);
}
