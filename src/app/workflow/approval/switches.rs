//! A switch for each thing that approvers do.

use eframe::egui::{Label, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::{Form, Steps, flipped, quiet_menu, section};
use crate::app::{theme, widgets};
use crate::base::message::{Message, message, tr};
use crate::workflow::Home;
use crate::workflow::approval::{ActionKind, SendBack, Setting, Switch, Task, TaskAction};

const SWITCHES: [Switch; 7] = [
    Switch::Approve,
    Switch::Object,
    Switch::Reject,
    Switch::SendBack,
    Switch::HandOver,
    Switch::AddSigner,
    Switch::Recall,
];

pub fn show(ui: &mut Ui, form: &mut Form<'_>, title: &str, steps: &Steps<'_>) {
    section(ui, title, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for switch in SWITCHES {
            let offering = Steps(steps.0.iter().copied().filter(|task| task.offers(switch)).collect());
            // A signer is there to approve.
            let is_fixed = switch == Switch::Approve && !steps.any(|task| task.countersign.is_none());
            if !offering.0.is_empty() && !is_fixed {
                row(ui, form, &offering, switch);
            }
        }
        if let Some(task) = steps.only() {
            ui.spacing_mut().item_spacing.y = 4.0;
            let others = task.actions.iter().filter(|action| !has_switch(task, action));
            form.links(ui, others.map(|action| (action.key, action.name.clone())).collect());
            form.add_action_button(ui, tr!(ui, "form-another-action"), Home::Step(task.key));
        }
    });
}

/// The switch that writes actions of this kind.
pub fn switch_of(kind: ActionKind) -> Option<Switch> {
    match kind {
        ActionKind::Approve => Some(Switch::Approve),
        ActionKind::Reject => Some(Switch::Reject),
        ActionKind::Object => Some(Switch::Object),
        ActionKind::SendBack { .. } => Some(Switch::SendBack),
        ActionKind::HandOver => Some(Switch::HandOver),
        ActionKind::AddSignerBefore | ActionKind::AddSignerAfter => Some(Switch::AddSigner),
        _ => None,
    }
}

fn has_switch(task: &Task, action: &TaskAction) -> bool {
    action.kind.is_helper() || switch_of(action.kind).is_some_and(|switch| task.offers(switch))
}

/// The switch, and on the right what it does.
pub fn row(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>, switch: Switch) {
    let is_on = steps.common(|task| task.has(switch));
    // The way onward goes by its own name, such as Submit.
    let own_name = steps.only().and_then(Task::approve).filter(|_| switch == Switch::Approve);
    let label = form.words(&own_name.map_or_else(|| switch.label(), |action| action.name.clone()));
    ui.horizontal(|ui| {
        if let Some(is_on) = flipped(ui, &label, is_on) {
            form.set(steps, Setting::Switch(switch, is_on));
        }
        widgets::from_right(ui, |ui| {
            let note = match switch {
                Switch::SendBack if is_on == Some(true) => return send_backs(ui, form, steps),
                Switch::AddSigner if is_on == Some(true) => return added_signers(ui, form, steps),
                Switch::SendBack => tr!(ui, "form-send-back-note"),
                Switch::Reject => tr!(ui, "form-reject-note"),
                Switch::Object => tr!(ui, "form-object-note"),
                Switch::HandOver => tr!(ui, "form-hand-over-note"),
                Switch::Recall if is_on == Some(true) && steps.only().is_some_and(|it| is_never_recalled(form, it)) => {
                    tr!(ui, "form-recall-too-late")
                }
                Switch::Recall => tr!(ui, "form-recall-note"),
                _ => return,
            };
            ui.add(Label::new(widgets::muted(ui, note)).truncate());
        });
    });
}

fn is_never_recalled(form: &Form<'_>, task: &Task) -> bool {
    !form.approvals().recall_has_effect(task.key)
}

/// A menu that stays open while its choices are ticked.
fn options(button: &Response, contents: impl FnOnce(&mut Ui)) {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.frame(theme::card(&button.ctx, 12).shadow(button.ctx.global_style().visuals.popup_shadow)).show(|ui| {
        ui.set_width(270.0);
        contents(ui);
    });
}

fn send_backs(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    let approvals = form.approvals();
    let shared = steps.common(Task::send_backs);
    let note = match shared.as_deref() {
        None => message!("form-differs"),
        Some([]) => message!("form-send-back-note"),
        Some(backs) => {
            let names = Message::join(backs.iter().map(|back| approvals.name(back.to)), message!("between-any"));
            if backs.iter().all(|back| back.straight) {
                message!("form-to-and-back", step = names)
            } else {
                message!("form-to-step", step = names)
            }
        }
    };
    let button = quiet_menu(ui, tr!(ui, "form-send-back-to"), &form.words(&note), theme::SMALL);
    options(&button, |ui| {
        let backs = shared.unwrap_or_default();
        let mut targets = approvals.earlier(steps.0[0].key);
        targets.retain(|target| !steps.any(|task| task.key == *target));
        for back in &backs {
            if !targets.contains(&back.to) {
                targets.push(back.to);
            }
        }
        let mut chosen = backs.clone();
        let straight = !backs.is_empty() && backs.iter().all(|back| back.straight);
        widgets::hint(ui, tr!(ui, "form-send-back-to"));
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for to in targets {
                let mut is_chosen = backs.iter().any(|back| back.to == to);
                if ui.checkbox(&mut is_chosen, form.words(&approvals.name(to))).changed() {
                    chosen.retain(|back| back.to != to);
                    chosen.extend(is_chosen.then_some(SendBack { to, straight }));
                }
            }
        });
        ui.separator();
        widgets::hint(ui, tr!(ui, "form-from-there"));
        for (label, straight) in [(tr!(ui, "form-onward-again"), false), (tr!(ui, "form-straight-back"), true)] {
            let is_chosen = !backs.is_empty() && backs.iter().all(|back| back.straight == straight);
            if ui.radio(is_chosen, label).clicked() {
                chosen = chosen.iter().map(|back| SendBack { straight, ..*back }).collect();
            }
        }
        if chosen != backs {
            form.set(steps, Setting::SendBacks(chosen));
        }
    });
}

fn added_signers(ui: &mut Ui, form: &mut Form<'_>, steps: &Steps<'_>) {
    let has = |switch| steps.common(|task| task.has(switch));
    let note = match (has(Switch::AddSignerBefore), has(Switch::AddSignerAfter)) {
        (Some(true), Some(true)) => tr!(ui, "form-before-or-after"),
        (Some(true), Some(false)) => tr!(ui, "form-before"),
        (Some(false), Some(true)) => tr!(ui, "form-after"),
        _ => tr!(ui, "form-differs"),
    };
    options(&quiet_menu(ui, tr!(ui, "form-added-signer"), note, theme::SMALL), |ui| {
        for (switch, hint) in [
            (Switch::AddSignerBefore, tr!(ui, "form-signer-before-hint")),
            (Switch::AddSignerAfter, tr!(ui, "form-signer-after-hint")),
        ] {
            if let Some(is_on) = flipped(ui, &form.words(&switch.label()), has(switch)) {
                form.set(steps, Setting::Switch(switch, is_on));
            }
            widgets::hint(ui, hint);
        }
    });
}
