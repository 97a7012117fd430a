//! The fields that are filled in or changed at a step.

use eframe::egui::{Label, Ui};

use super::{Form, Steps, quiet_menu, section};
use crate::app::inspector::fields;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::workflow::approval::{Field, Setting, Usage};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    let all = &form.approvals().fields;
    if all.is_empty() {
        return;
    }
    section(ui, tr!(ui, "form-filled-in-here"), |ui| {
        ui.spacing_mut().interact_size.y = 24.0;
        let is_used = |field: &&Field| steps.any(|task| task.usage(&field.name).is_some());
        let (used, unused): (Vec<&Field>, Vec<&Field>) = all.iter().partition(is_used);
        for field in used {
            ui.push_id(&field.name, |ui| widgets::from_right(ui, |ui| row(ui, form, steps, field)));
        }
        if !unused.is_empty() {
            let choices = || unused.into_iter().map(|field| (field, &field.label)).collect();
            if let Some(field) = fields::choices_under(&fields::add_link(ui, tr!(ui, "form-field-here")), "", choices) {
                form.set(steps, Setting::Field { name: field.name.clone(), usage: Some(Usage::Optional) });
            }
        }
    });
}

fn row(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>, field: &Field) {
    let usages = [
        (Some(Usage::Required), tr!(ui, "form-required")),
        (Some(Usage::Optional), tr!(ui, "form-may-change")),
        (None, tr!(ui, "form-only-read")),
    ];
    let shared = steps.common(|task| task.usage(&field.name));
    let current = usages.iter().find(|(usage, _)| Some(*usage) == shared).map_or(tr!(ui, "form-differs"), |it| it.1);
    let button = quiet_menu(ui, &field.label, current, theme::SMALL);
    if let Some(usage) = fields::choices_under(&button, current, || usages.to_vec()) {
        form.set(steps, Setting::Field { name: field.name.clone(), usage });
    }
    widgets::rest(ui, |ui| ui.add(Label::new(&field.label).truncate()));
}
