//! What can happen now: each current step with who has it, its form and its actions.

use eframe::egui::{Button, Label, RichText, Ui, vec2};

use super::Session;
use crate::app::inspector::fields;
use crate::app::theme::colours;
use crate::app::widgets;
use crate::base::key::Key;
use crate::base::message::{HasLanguage, Message, message, tr};
use crate::diagram::text;
use crate::machine::Readiness;
use crate::machine::session::AnySession;
use crate::workflow::approval::{ActionKind, FieldKind};
use crate::workflow::engine::{Phase, TraceEvent};
use crate::workflow::simulation::{FormField, OpenAction, OpenTask, Waiting};

const LABEL_WIDTH: f32 = 112.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (simulator, phase, language) = (session.machine().clone(), session.case().case.phase, ui.language());
    if let Some(notice) = &session.controls.notice {
        widgets::callout(ui, colours(ui).error_wash, |ui| ui.label(language.words(notice)));
    }
    let (waiting, mut tasks) = (Waiting::at_joins(session.run()), Vec::new());
    if session.run().is_mid_event() {
        chain_controls(ui, session);
    } else if phase == Phase::Completed {
        let finish = TraceEvent::Completed { by_finish: true };
        let is_finished = session.run().past().last().is_some_and(|entry| entry.trace.contains(&finish));
        let (text, colour, wash) = if is_finished || waiting.is_empty() {
            (tr!(ui, "case-complete"), colours(ui).live, colours(ui).live_wash)
        } else {
            (tr!(ui, "case-complete-with-waiting-join"), colours(ui).error, colours(ui).error_wash)
        };
        widgets::callout(ui, wash, |ui| ui.label(widgets::bold(text).color(colour)));
    } else {
        tasks = simulator.open_tasks(session.case(), &session.inputs, &session.controls.answers);
        if tasks.is_empty() {
            widgets::hint(
                ui,
                if phase == Phase::Created { tr!(ui, "case-cannot-start") } else { tr!(ui, "case-stuck") },
            );
        }
    }
    for task in &mut tasks {
        if session.controls.is_plain && task.is_for_others && !task.others.is_empty() {
            task.actions.retain(|action| action.event.readiness != Readiness::Blocked);
        }
        if task.node != Key::ANYWHERE || !task.actions.is_empty() {
            ui.push_id(task.node, |ui| open_task(ui, session, task));
        }
    }
    for join in waiting.iter().filter(|join| join.arrived > 0 && phase == Phase::Activated) {
        widgets::hint(ui, language.words(&join.message(&simulator)));
    }
    if tasks.iter().flat_map(|task| &task.actions).any(|action| action.event.readiness != Readiness::Ready) {
        widgets::hint(ui, tr!(ui, "availability-hint"));
    }
}

fn open_task(ui: &mut Ui, session: &mut Session, task: &OpenTask) {
    let language = ui.language();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            ui.label(widgets::bold(language.words(&task.title)));
            if !task.holder.is_empty() {
                ui.label(widgets::muted(ui, language.words(&task.holder)));
            }
            if let Some(due) = &task.due {
                let colour = if task.is_overdue { colours(ui).error } else { colours(ui).muted };
                ui.label(widgets::muted(ui, language.words(due)).color(colour));
            }
        });
        if task.bars_requester {
            widgets::hint(ui, tr!(ui, "unavailable-to-requester"));
        }
        for person in &task.others {
            if ui.link(tr!(ui, "act-as", owner = session.machine().person_words(person))).clicked() {
                session.inputs.act_as(person);
            }
        }
    });
    for field in &task.form {
        form_field(ui, session, field);
    }
    action_buttons(ui, session, &task.actions);
}

fn form_field(ui: &mut Ui, session: &mut Session, field: &FormField) {
    let label = ui.language().words(&field.label);
    let shown = session.machine().field_text(&field.name, session.case(), &session.inputs);
    let (mut text, mut has_focus) = (shown.clone(), false);
    let title = if field.is_required { format!("{label}\u{a0}*") } else { label.clone() };
    let mut control = |ui: &mut Ui| {
        let choices: Vec<(String, Message)> = match field.kind {
            FieldKind::YesNo => {
                vec![("true".into(), message!("field-value-yes")), ("false".into(), message!("field-value-no"))]
            }
            _ => field.choices.iter().map(|choice| (choice.clone(), choice.into())).collect(),
        };
        if choices.is_empty() {
            let placeholder = match field.kind {
                FieldKind::Date => tr!(ui, "form-date-placeholder").to_owned(),
                kind => ui.language().words(&kind.label()),
            };
            has_focus = widgets::text(ui, &label, &placeholder, &mut text).has_focus();
            return;
        }
        let current = match choices.iter().find(|(value, _)| *value == text) {
            Some((_, words)) => words.clone(),
            None if text.is_empty() => message!("form-choose"),
            None => Message::from(&text),
        };
        if let Some(chosen) = fields::choice(ui, &label, current, || choices) {
            text = chosen;
        }
    };
    let row = |ui: &mut Ui| {
        widgets::sized(ui, LABEL_WIDTH, |ui| ui.add(Label::new(RichText::new(title).color(colours(ui).muted)).wrap()));
        control(ui);
    };
    ui.push_id(&field.name, |ui| ui.horizontal(row));
    if !has_focus && let Err(error) = field.read(&text) {
        fields::error(ui, ui.language().words(&error));
    }
    if text != shown {
        session.inputs.form.insert(field.name.clone(), text);
    }
}

fn chain_controls(ui: &mut Ui, session: &mut Session) {
    widgets::hint(ui, tr!(ui, "paused-in-chain-hint"));
    ui.horizontal_wrapped(|ui| {
        if ui.add(widgets::filled(ui, tr!(ui, "next-action"), colours(ui).live)).clicked() {
            session.forward();
        }
        if ui.button(tr!(ui, "finish-chain")).clicked() {
            session.run_chain();
        }
    });
}

/// Two in a row, where both names fit.
fn action_buttons(ui: &mut Ui, session: &mut Session, mut actions: &[OpenAction]) {
    let (language, colours) = (ui.language(), colours(ui));
    let half = ui.available_width() / 2.0;
    let is_short =
        |action: &OpenAction| text::width(&language.words(&action.event.name), text::TITLE) as f32 + 16.0 < half;
    while !actions.is_empty() {
        let across = if actions.iter().take(2).all(is_short) { 2 } else { 1 };
        let (row, rest) = actions.split_at(across.min(actions.len()));
        actions = rest;
        ui.columns(across, |columns| {
            for (ui, OpenAction { event: action, kind }) in columns.iter_mut().zip(row) {
                ui.spacing_mut().button_padding.x = 4.0;
                let name = language.words(&action.name);
                let button = match action.readiness {
                    Readiness::Ready if session.controls.is_plain => ready_button(ui, &name, *kind),
                    Readiness::Ready => widgets::filled(ui, &name, colours.live),
                    Readiness::Asks => Button::new(widgets::bold(format!("{name} ?")).color(colours.warning))
                        .fill(colours.warning_wash),
                    Readiness::Blocked => Button::new(RichText::new(&name).color(colours.wire)).fill(colours.canvas),
                };
                let response = ui.add_sized(vec2(ui.available_width(), 28.0), button.wrap());
                if response.on_hover_text(language.words(&action.reason)).clicked() {
                    session.take(action.id);
                }
            }
        });
    }
}

/// Approving, turning down and cancelling look different, as on the cards.
fn ready_button(ui: &Ui, name: &str, kind: ActionKind) -> Button<'static> {
    let colours = colours(ui);
    match kind {
        ActionKind::Approve | ActionKind::Sign | ActionKind::Other => widgets::filled(ui, name, colours.live),
        ActionKind::Reject | ActionKind::Object => {
            Button::new(widgets::bold(name).color(colours.error)).fill(colours.error_wash)
        }
        ActionKind::Cancel => Button::new(widgets::bold(name).color(colours.warning)),
        _ => Button::new(name.to_owned()),
    }
}
