use eframe::egui::Ui;

use super::calls::{self, Role};
use super::{Form, conditions, fields, outcome};
use crate::app::widgets;
use crate::key::Key;
use crate::workflow::{Action, Edit, Home, Site, describe};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let (title, parent) = match home {
        Home::Initial => ("Initial action", None),
        Home::Global => ("Global action", None),
        Home::Common => ("Common action", None),
        Home::Step(step) => ("Action", Some(step)),
    };
    form.heading(ui, title, original.key, parent);
    if home == Home::Common {
        widgets::hint(ui, "A change here applies to every step that uses it.");
    }
    body(ui, form, home, original);
}

pub fn body(ui: &mut Ui, form: &mut Form<'_>, home: Home, original: &Action) {
    let mut action = original.clone();
    fields::text(ui, "Name", &mut action.name);
    fields::id(ui, form, action.key, action.id);
    ui.horizontal(|ui| {
        ui.checkbox(&mut action.auto, "Automatic")
            .on_hover_text("The engine takes it by itself, as soon as it is available.");
        ui.checkbox(&mut action.finish, "Ends the case")
            .on_hover_text("Completes the case at once, with all of its branches.");
    });

    widgets::section(ui, "Available when");
    conditions::show(ui, form, &mut action.restriction);

    if !action.conditional.is_empty() {
        widgets::section(ui, "Conditional results, first true one wins");
        let test = |outcome: &crate::workflow::Outcome| {
            outcome.conditions.as_ref().map(|group| describe::group(group, form.workflow.dialect)).unwrap_or_default()
        };
        let links = action
            .conditional
            .iter()
            .map(|it| (it.key, format!("if {:.60} → {}", test(it), outcome::target_name(form.workflow, it))))
            .collect();
        fields::links(ui, form, links);
    }
    widgets::section(ui, if action.conditional.is_empty() { "Result" } else { "Otherwise" });
    if let Some(otherwise) = &mut action.otherwise {
        ui.push_id("result", |ui| outcome::fields(ui, form, Site::Action(home, original), otherwise));
    }
    if fields::add_button(ui, if action.otherwise.is_some() { "Conditional result" } else { "Result" }) {
        let key = Key::fresh();
        form.edits.push(Edit::AddOutcome { key, owner: action.key });
        form.select = Some(key);
    }

    widgets::section(ui, "More about the action");
    calls::fold(ui, form, "Validators", Role::Validator, &mut action.validators);
    calls::fold(ui, form, "Pre-functions", Role::Function, &mut action.pre_functions);
    calls::fold(ui, form, "Post-functions", Role::Function, &mut action.post_functions);
    fields::meta(ui, &mut action.meta);
    fields::optional(ui, "View", "for the application", &mut action.view);
    form.send(original, action, Edit::SetAction);
}
