//! The form of a role.

use eframe::egui::Ui;

use super::{Item, Requests, buttons};
use crate::app::inspector::entry::Entry;
use crate::app::widgets;
use crate::app::workflow::role_picker::{Picked, RolePicker};
use crate::base::message::tr;
use crate::workflow::approval::{Approvals, Edit, Who};

/// A new role is the group of its name, until [`form`] says otherwise.
pub fn new_form(ui: &mut Ui, requests: &mut Requests) {
    if let Some(label) = label(ui, "", requests.takes_focus) {
        let who = Who::Group(label.clone());
        (requests.open, requests.edit) = (Some(Item::Role(who.clone())), Some(Edit::SetRole { old: None, who, label }));
    }
    widgets::with_id(ui, "buttons", |ui| buttons(ui, false, requests));
}

pub fn form(ui: &mut Ui, approvals: &Approvals, who: &Who, known_label: &str, requests: &mut Requests) {
    let old = Some(who.clone());
    if matches!(who, Who::Other(_)) {
        ui.label(known_label);
        widgets::hint(ui, tr!(ui, "sidebar-role-computed"));
    } else if let Some(label) = label(ui, known_label, false) {
        requests.edit = Some(Edit::SetRole { old: old.clone(), who: who.clone(), label });
    }
    let is_built_in = matches!(who, Who::Requester | Who::Sender | Who::Other(_));
    if *who == Who::Requester {
        widgets::hint(ui, tr!(ui, "sidebar-requester-hint"));
    } else if !is_built_in {
        let picker =
            RolePicker { is_definition: true, ..RolePicker::new(approvals, tr!(ui, "sidebar-role-is"), Some(who)) };
        if let Some(Picked::Role(role)) = picker.show(ui) {
            // A role that was never given a label goes on being called by what it names.
            let declared = approvals.roles.iter().find(|it| it.who == *who).and_then(|it| it.label.clone());
            requests.open = Some(Item::Role(role.who.clone()));
            requests.edit = Some(Edit::SetRole { old, who: role.who, label: declared.unwrap_or_default() });
        }
    }
    if widgets::with_id(ui, "buttons", |ui| buttons(ui, !is_built_in, requests)) {
        (requests.edit, requests.open) = (Some(Edit::RemoveRole(who.clone())), None);
    }
}

fn label(ui: &mut Ui, label: &str, takes_focus: bool) -> Option<String> {
    let entry = Entry::new(tr!(ui, "sidebar-role-label"), label).hint(tr!(ui, "sidebar-role-example"));
    entry.takes_focus(takes_focus).show(ui)
}
