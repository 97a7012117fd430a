use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields, outcome};
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::tr;
use crate::workflow::{Action, Edit, Home, Site, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let (title, parent) = match home {
        Home::Initial => (tr!(ui, "initial-action"), None),
        Home::Global => (tr!(ui, "global-action"), None),
        Home::Common => (tr!(ui, "common-action"), None),
        Home::Step(step) => (tr!(ui, "action"), Some(step)),
    };
    form.heading(ui, title, original.key, parent);
    if home == Home::Common {
        widgets::hint(ui, tr!(ui, "a-change-here-applies"));
    }
    body(ui, form, home, original);
}

pub fn body(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let mut action = original.clone();
    fields::text(ui, tr!(ui, "name"), &mut action.name);
    fields::id(ui, form, action.key, action.id);
    ui.horizontal(|ui| {
        ui.checkbox(&mut action.auto, tr!(ui, "automatic")).on_hover_text(tr!(ui, "the-engine-takes-it"));
        ui.checkbox(&mut action.finish, tr!(ui, "ends-the-case")).on_hover_text(tr!(ui, "completes-the-case-at"));
    });

    widgets::section(ui, tr!(ui, "available-when"));
    conditions::show(ui, form, &mut action.restriction);

    if !action.conditional.is_empty() {
        widgets::section(ui, tr!(ui, "conditional-results-first-true"));
        let test = |outcome: &crate::workflow::Outcome| {
            outcome.conditions.as_ref().map(|group| describe::group(group, form.workflow.dialect)).unwrap_or_default()
        };
        let links = action
            .conditional
            .iter()
            .map(|it| {
                (
                    it.key,
                    tr!(ui, 
                        "if-then-target",
                        test = format!("{:.60}", test(it)),
                        target = outcome::target_name(form.workflow, it)
                    ),
                )
            })
            .collect();
        fields::links(ui, form, links);
    }
    widgets::section(ui, if action.conditional.is_empty() { tr!(ui, "result") } else { tr!(ui, "otherwise") });
    if let Some(otherwise) = &mut action.otherwise {
        ui.push_id("result", |ui| outcome::fields(ui, form, Site::Action(home, original), otherwise));
    }
    if fields::add_button(ui, if action.otherwise.is_some() { tr!(ui, "conditional-result") } else { tr!(ui, "result") }) {
        let key = Key::fresh();
        form.edits.push(Edit::AddOutcome { key, owner: action.key });
        form.select = Some(key);
    }

    widgets::section(ui, tr!(ui, "more-about-the-action"));
    calls::fold(ui, form, tr!(ui, "validators"), Role::Validator, &mut action.validators);
    calls::fold(ui, form, tr!(ui, "pre-functions"), Role::Function, &mut action.pre_functions);
    calls::fold(ui, form, tr!(ui, "post-functions"), Role::Function, &mut action.post_functions);
    fields::meta(ui, &mut action.meta);
    fields::optional(ui, tr!(ui, "view"), tr!(ui, "for-the-application"), &mut action.view);
    form.send(original, action, Edit::SetAction);
}
