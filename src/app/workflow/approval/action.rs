//! One action: who can take it, and where it leads.

use eframe::egui::Ui;

use super::heading::{Heading, Icon};
use super::{Form, Steps, routes, section, switches};
use crate::app::widgets;
use crate::app::workflow::rights::can_be_allowed;
use crate::base::message::tr;
use crate::workflow::approval::{ActionKind, Edit, TaskAction, Who};
use crate::workflow::{Action, Home, describe};

/// The table of who can do what has the rest.
const MAX_OFFERED: usize = 24;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, home: Home, action: &Action) {
    let approvals = form.approvals();
    let (parent, subtitle) = match home {
        Home::Step(step) => (Some(step), tr!(ui, "form-action-of", step = approvals.name(step))),
        Home::Initial => (None, tr!(ui, "form-starts-a-case").to_owned()),
        Home::Global => (None, tr!(ui, "form-at-any-step").to_owned()),
        Home::Common => (None, tr!(ui, "common-action-hint").to_owned()),
    };
    Heading { parent, ..Heading::new(Icon::Arrow, describe::action(action), &subtitle).of(action.key) }.show(ui, form);

    let (task, known) = approvals.action(action.key).unzip();
    if let Some(known) = known {
        section(ui, tr!(ui, "form-who-can-do-it"), |ui| takers(ui, form, known));
    }
    let kind = known.map_or(ActionKind::Other, |known| known.kind);
    match task.flatten().zip(switches::switch_of(kind)) {
        Some((task, _)) if kind == ActionKind::Approve => routes::after(ui, form, tr!(ui, "leads-to"), &task.routes),
        Some((task, switch)) => {
            section(ui, tr!(ui, "form-they-can"), |ui| switches::row(ui, form, &Steps(vec![task]), switch));
        }
        None if kind.is_helper() => {}
        None => routes::after(ui, form, tr!(ui, "leads-to"), &approvals.routes_of(form.model, action)),
    }
}

/// One row of the table of who can do what.
pub fn takers(ui: &mut Ui, form: &mut Form<'_>, action: &TaskAction) {
    let approvals = form.approvals();
    let roles = approvals.roles.iter().map(|role| &role.who).enumerate();
    let is_offered = |(number, who): &(usize, &Who)| {
        action.by.contains(who) || (*number < MAX_OFFERED && can_be_allowed(approvals, action, who))
    };
    let offered = roles.filter(is_offered).map(|(_, who)| who);
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_enabled_ui(action.can_be_restricted(), |ui| {
        ui.horizontal_wrapped(|ui| {
            for who in [&Who::Anyone].into_iter().chain(offered) {
                let is_allowed = if *who == Who::Anyone { action.by.is_empty() } else { action.by.contains(who) };
                if widgets::chip(ui, &form.words(&approvals.who_words(who)), is_allowed).clicked() {
                    form.ask(Edit::Allow { action: action.key, who: who.clone(), allowed: !is_allowed });
                }
            }
        });
    });
    if !action.can_be_restricted() {
        widgets::hint(ui, tr!(ui, "form-action-fixed"));
    } else if action.has_other_conditions {
        widgets::hint(ui, tr!(ui, "form-other-conditions"));
    }
}
