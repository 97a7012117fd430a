//! The form of a field.

use eframe::egui::Ui;

use super::{Item, Requests, buttons, choices};
use crate::app::inspector::entry::Entry;
use crate::app::widgets;
use crate::base::message::{HasLanguage, tr};
use crate::workflow::approval::{Approvals, Edit, Field, FieldKind};

/// The field is added once it has a label. Its controls stand as in [`form`], which takes over between a press on one
/// of them and the release.
pub fn new_form(ui: &mut Ui, approvals: &Approvals, kind: FieldKind, requests: &mut Requests) {
    if let Some(label) = label(ui, "", requests.takes_focus) {
        let field = approvals.new_field(&label, kind);
        (requests.open, requests.edit) = (Some(Item::Field(field.name.clone())), Some(Edit::AddField(field)));
    }
    if let Some(kind) = kinds(ui, kind) {
        requests.open = Some(Item::NewField(kind));
    }
    widgets::with_id(ui, "buttons", |ui| buttons(ui, false, requests));
}

pub fn form(ui: &mut Ui, known: &Field, requests: &mut Requests) {
    let mut field = known.clone();
    field.label = label(ui, &known.label, false).unwrap_or(field.label);
    let chosen = kinds(ui, known.kind);
    field.kind = chosen.unwrap_or(field.kind);
    if field.kind == FieldKind::Choice {
        let listed = choices::list(&known.choices, tr!(ui, "sidebar-between-choices"));
        let entry = Entry::new(tr!(ui, "sidebar-choices"), &listed).hint(tr!(ui, "sidebar-choices-example"));
        if let Some(typed) = entry.takes_focus(chosen.is_some()).show(ui) {
            field.choices = choices::read(&typed);
        }
        // The box shows only the first few.
        if known.choices.len() > 1 {
            widgets::hint(ui, &listed);
        }
        widgets::hint(ui, tr!(ui, "sidebar-choices-hint"));
    }
    widgets::hint(ui, tr!(ui, "sidebar-input-name"));
    if let Some(name) = Entry::new(tr!(ui, "sidebar-input-name"), &known.name).show(ui) {
        requests.open = Some(Item::Field(name.clone()));
        field.name = name;
    }
    if widgets::with_id(ui, "buttons", |ui| buttons(ui, true, requests)) {
        (requests.edit, requests.open) = (Some(Edit::RemoveField(known.name.clone())), None);
    } else if field != *known {
        requests.edit = Some(Edit::SetField { name: known.name.clone(), field });
    }
}

fn label(ui: &mut Ui, label: &str, takes_focus: bool) -> Option<String> {
    let entry = Entry::new(tr!(ui, "sidebar-field-label"), label).hint(tr!(ui, "sidebar-field-example"));
    entry.takes_focus(takes_focus).show(ui)
}

fn kinds(ui: &mut Ui, current: FieldKind) -> Option<FieldKind> {
    let chips = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let is_clicked =
            |kind: &FieldKind| widgets::chip(ui, &ui.language().words(&kind.label()), *kind == current).clicked();
        FieldKind::ALL.into_iter().filter(is_clicked).last()
    };
    ui.horizontal_wrapped(chips).inner
}
