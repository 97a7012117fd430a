//! A step, or several at once.

use eframe::egui::Ui;

use super::heading::{Heading, Icon};
use super::{Form, Steps, due, flipped, routes, section, switches, usage};
use crate::app::theme::colours;
use crate::app::widgets;
use crate::app::workflow::role_picker::{Picked, RolePicker};
use crate::base::message::{Message, tr};
use crate::workflow::Home;
use crate::workflow::approval::{ActionKind, Approvals, Edit, Setting, Switch, Task, TaskKind, Who};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, task: &Task) {
    let (approvals, steps) = (form.approvals(), Steps(vec![task]));
    let person = Icon::Person(approvals.role_index(&task.who));
    let (icon, subtitle) = match (task.kind, task.countersign) {
        (TaskKind::End, _) => (Icon::Ring, tr!(ui, "form-end").to_owned()),
        (TaskKind::Automatic | TaskKind::Decision, _) => (Icon::Bolt, tr!(ui, "form-automatic-step").to_owned()),
        (_, Some(block)) => (person, tr!(ui, "form-signer-in", countersign = approvals.name(block))),
        _ if task.who == Who::Requester => (person, tr!(ui, "form-requester-step").to_owned()),
        _ => (person, tr!(ui, "form-approval-step").to_owned()),
    };
    Heading { parent: task.countersign, ..Heading::new(icon, task.name.clone(), &subtitle).of(task.key) }
        .show(ui, form);

    if task.kind == TaskKind::End {
        return end(ui, form, task);
    }
    who(ui, form, &steps);
    if task.kind != TaskKind::Human {
        return routes::after(ui, form, tr!(ui, "form-then"), &task.routes);
    }
    // What the requester does is to fill in the form.
    let is_request = task.who == Who::Requester;
    if is_request {
        usage::show(ui, form, &steps);
    }
    switches::show(ui, form, tr!(ui, "form-they-can"), &steps);
    let after = if is_request { tr!(ui, "form-after-submitting") } else { tr!(ui, "form-after-approval") };
    routes::after(ui, form, after, &task.routes);
    due::show(ui, form, &steps);
    if !is_request {
        usage::show(ui, form, &steps);
    }
}

pub fn several(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    widgets::hint(ui, tr!(ui, "form-several-hint", count = steps.0.len()));
    who(ui, form, steps);
    switches::show(ui, form, tr!(ui, "form-they-can"), steps);
    due::show(ui, form, steps);
    usage::show(ui, form, steps);
}

fn end(ui: &mut Ui, form: &mut Form<'_>, task: &Task) {
    section(ui, tr!(ui, "form-they-can"), |ui| {
        widgets::hint(ui, tr!(ui, "form-end-hint"));
        if flipped(ui, &form.words(&Switch::Approve.label()), false).is_some() {
            form.set(&Steps(vec![task]), Setting::Switch(Switch::Approve, true));
        }
        form.add_action_button(ui, tr!(ui, "form-another-action"), Home::Step(task.key));
    });
}

fn who(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    section(ui, tr!(ui, "form-who-does-it"), |ui| {
        let is_automatic = steps.any(|task| task.kind != TaskKind::Human);
        let picker = RolePicker {
            is_automatic: (!steps.any(|task| task.countersign.is_some())).then_some(is_automatic),
            step: steps.only().map(|task| task.key),
            ..RolePicker::new(form.approvals(), tr!(ui, "form-who-does-it"), steps.common(|task| &task.who))
        };
        match picker.show(ui) {
            Some(Picked::Automatic) => form.set(steps, Setting::Automatic(true)),
            Some(Picked::Role(role)) => {
                if is_automatic {
                    form.set(steps, Setting::Automatic(false));
                }
                if let Some(label) = role.label {
                    form.ask(Edit::SetRole { old: None, who: role.who.clone(), label });
                }
                form.set(steps, Setting::Who(role.who));
            }
            None => {}
        }
        if is_automatic {
            widgets::hint(ui, tr!(ui, "form-automatic-hint"));
            return;
        }
        if let Some(task) = steps.only() {
            other_roles(ui, form.approvals(), task);
        }
        if steps.any(|task| task.who != Who::Requester) {
            let others = Steps(steps.0.iter().copied().filter(|task| task.who != Who::Requester).collect());
            if let Some(never) = flipped(ui, tr!(ui, "form-never-requester"), others.common(|it| it.never_requester)) {
                form.set(&others, Setting::NeverRequester(never));
            }
        }
        // Choosing a role restricts the step, so this shows only for a step that was opened up again, or came so.
        if steps.any(|task| task.who != Who::Anyone && !task.restricted && task.approve().is_some()) {
            if flipped(ui, tr!(ui, "form-only-they"), steps.common(|task| task.restricted)).is_some() {
                form.set(steps, Setting::Restricted(true));
            }
            ui.label(widgets::muted(ui, tr!(ui, "form-unrestricted")).color(colours(ui).warning));
        }
    });
}

/// The rights that the table of who can do what has given to roles besides the step's own.
fn other_roles(ui: &mut Ui, approvals: &Approvals, task: &Task) {
    let is_other = |who: &Who| *who != task.who && !matches!(who, Who::Anyone | Who::Other(_));
    let mut rights: Vec<(&Who, Vec<Message>)> = Vec::new();
    // A recall is the earlier step's.
    let is_own = |kind: ActionKind| !kind.is_helper() && !matches!(kind, ActionKind::Recall { .. });
    for action in task.actions.iter().filter(|action| is_own(action.kind)) {
        for who in action.by.iter().filter(|who| is_other(who)) {
            match rights.iter_mut().find(|(known, _)| *known == who) {
                Some((_, actions)) => actions.push(action.name.clone()),
                None => rights.push((who, vec![action.name.clone()])),
            }
        }
    }
    for (who, actions) in rights {
        let (role, actions) = (approvals.who_words(who), Message::join(actions, " · "));
        widgets::hint(ui, tr!(ui, "form-other-role-can", role = role, actions = actions));
    }
}
