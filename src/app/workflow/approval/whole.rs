//! The workflow as a whole, its start, and what can be done at any step.

use eframe::egui::{Label, Ui};

use super::heading::{Heading, Icon};
use super::{Form, action, flipped, routes, section};
use crate::app::widgets;
use crate::base::message::tr;
use crate::workflow::approval::{ActionKind, Edit, TaskAction, Who};
use crate::workflow::{Home, Part};

pub fn workflow(ui: &mut Ui, form: &mut Form<'_>) {
    let subtitle = tr!(ui, "form-select-a-step");
    Heading::new(Icon::Ring, tr!(ui, "workflow"), subtitle).show(ui, form);
    starters(ui, form);
    anywhere(ui, form);
}

pub fn start(ui: &mut Ui, form: &mut Form<'_>) {
    Heading::new(Icon::Ring, tr!(ui, "start"), tr!(ui, "form-start-hint")).show(ui, form);
    starters(ui, form);
    if let [only] = &form.approvals().start[..]
        && let Some(Part::Action(_, action)) = form.model.part(only.key)
    {
        routes::after(ui, form, tr!(ui, "leads-to"), &form.approvals().routes_of(form.model, action));
    }
}

pub fn any_step(ui: &mut Ui, form: &mut Form<'_>) {
    Heading::new(Icon::Ring, tr!(ui, "form-at-any-step"), tr!(ui, "form-any-step-hint")).show(ui, form);
    anywhere(ui, form);
}

fn starters(ui: &mut Ui, form: &mut Form<'_>) {
    section(ui, tr!(ui, "form-who-can-start"), |ui| match &form.approvals().start[..] {
        [only] => action::takers(ui, form, only),
        several => {
            links(ui, form, several.iter());
            form.add_action_button(ui, tr!(ui, "initial-action"), Home::Initial);
        }
    });
}

fn anywhere(ui: &mut Ui, form: &mut Form<'_>) {
    let approvals = form.approvals();
    let withdraw = approvals.withdraw();
    section(ui, tr!(ui, "form-at-any-step"), |ui| {
        let label = form.words(&withdraw.map_or_else(|| ActionKind::Cancel.label(), |action| action.name.clone()));
        ui.horizontal(|ui| {
            if let Some(is_on) = flipped(ui, &label, withdraw.is_some()) {
                form.ask(Edit::Withdraw(is_on.then_some(Who::Requester)));
            }
            let note = widgets::muted(ui, tr!(ui, "form-withdraw-note"));
            widgets::from_right(ui, |ui| ui.add(Label::new(note).truncate()));
        });
        ui.scope(|ui| {
            if let Some(withdraw) = withdraw {
                widgets::hint(ui, tr!(ui, "form-who-can-do-it"));
                action::takers(ui, form, withdraw);
            }
        });
        links(ui, form, approvals.anywhere.iter().filter(|action| withdraw.is_none_or(|it| it.key != action.key)));
        form.add_action_button(ui, tr!(ui, "form-another-action"), Home::Global);
    });
}

fn links<'a>(ui: &mut Ui, form: &mut Form<'_>, actions: impl Iterator<Item = &'a TaskAction>) {
    form.links(ui, actions.map(|action| (action.key, action.name.clone())).collect());
}
