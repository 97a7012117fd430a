//! The side panel of a workflow's run.

use std::collections::BTreeSet;

use eframe::egui::{Button, Label, RichText, Ui, vec2};
use serde_json::{Map, Value};

use super::session::Session;
use super::{Simulation, history, without_package};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::diagram::text;
use crate::workflow::comparison::{as_typed, typed_value};
use crate::workflow::engine::{Note, Phase, Stop, Symbol};
use crate::workflow::simulation::{Offer, Telling, Waiting, from_json, reason, to_json};

pub fn show(ui: &mut Ui, session: &mut Session) {
    caller(ui, session);
    inputs(ui, session);
    widgets::section(ui, tr!(ui, "what-can-happen-now"));
    next(ui, session);
    super::answers(ui, &mut session.answers);
    let (symbols, data) = (&session.run.machine().program.symbols, &session.run.case().case.data);
    super::data(
        ui,
        tr!(ui, "case-data"),
        data.iter().map(|(name, value)| (symbols.text(*name).to_string(), value.shown())).collect(),
    );
    extras(ui, session);
    skipped(ui, session);
}

pub fn history(ui: &mut Ui, session: &mut Session) {
    let (scrolls, program) = (std::mem::take(&mut session.player.has_moved), &session.run.machine().program);
    let line = |index: usize| {
        let entry = &session.run.entries()[index];
        let Telling { action, lines } = Telling::of(program, &entry.notes);
        let aside = if entry.begins_event {
            entry.event.caller.clone().unwrap_or_default()
        } else {
            tr!(ui, "automatic-word").into()
        };
        history::Line { title: action, aside, lines }
    };
    history::show(ui, session.position(), scrolls, line).into_iter().for_each(|position| session.go_to(position));
}

fn caller(ui: &mut Ui, session: &mut Session) {
    widgets::section(ui, tr!(ui, "acting-as"));
    ui.columns_const(|[name, groups]: &mut [Ui; 2]| {
        widgets::text(name, tr!(ui, "caller"), tr!(ui, "nobody"), &mut session.caller);
        widgets::text(groups, tr!(ui, "groups"), tr!(ui, "groups-word"), &mut session.groups)
            .on_hover_text(tr!(ui, "the-groups-that-the-caller"));
    });
    let (program, case) = (&session.run.machine().program, &session.run.case().case);
    let mut owners: Vec<_> = case
        .current
        .iter()
        .filter(|record| record.owner != Symbol::NONE)
        .map(|record| program.symbols.text(record.owner))
        .collect();
    owners.retain(|owner| **owner != *session.caller.trim());
    owners.dedup();
    if !owners.is_empty() {
        ui.horizontal_wrapped(|ui| {
            owners
                .iter()
                .filter(|owner| ui.link(RichText::new(tr!(ui, "act-as", owner = owner)).size(theme::SMALL)).clicked())
                .for_each(|owner| session.caller = owner.to_string())
        });
    }
}

fn inputs(ui: &mut Ui, session: &mut Session) {
    if !session.inputs.is_empty() {
        widgets::section(ui, tr!(ui, "inputs"));
    }
    for (name, value) in &mut session.inputs {
        ui.columns_const(|[label, field]: &mut [Ui; 2]| {
            label.horizontal(|ui| ui.add(Label::new(&*name).truncate()));
            widgets::text(field, &tr!(ui, "input", name = name), tr!(ui, "not-given"), value)
                .on_hover_text(tr!(ui, "a-number-true-false"));
        });
    }
}

fn next(ui: &mut Ui, session: &mut Session) {
    if let Some((question, action)) = session.question.clone() {
        return ask(ui, session, question, action);
    }
    if let Some(setback) = &session.player.setback {
        widgets::callout(ui, colours().error_wash, |ui| ui.label(setback));
    }
    let (program, phase) = (session.run.machine().program.clone(), session.run.case().case.phase);
    let offers = session.offers();
    if session.run.is_mid_event() {
        widgets::hint(ui, tr!(ui, "paused-inside-a-chain"));
        ui.horizontal(|ui| {
            if ui.add(widgets::filled(tr!(ui, "next-action"), colours().live)).clicked() {
                session.forward();
            }
            if ui.button(tr!(ui, "run-the-rest")).clicked() {
                session.run_chain();
            }
        });
    } else if phase == Phase::Completed {
        let by_finish =
            session.run.past().last().is_some_and(|entry| entry.notes.contains(&Note::Completed { by_finish: true }));
        if by_finish || Waiting::at_joins(&session.run).is_empty() {
            widgets::callout(ui, colours().live_wash, |ui| {
                ui.label(widgets::bold(tr!(ui, "the-case-is-complete")).color(colours().live))
            });
        } else {
            widgets::callout(ui, colours().error_wash, |ui| {
                ui.label(widgets::bold(tr!(ui, "the-case-has-completed")).color(colours().error))
            });
        }
    } else if offers.is_empty() {
        widgets::hint(
            ui,
            if phase == Phase::Created { tr!(ui, "there-is-no-initial") } else { tr!(ui, "no-current-step-has") },
        );
    }
    for of_step in offers.chunk_by(|a, b| a.step == b.step) {
        let title = of_step[0]
            .step
            .map_or(if phase == Phase::Created { tr!(ui, "start-a-case") } else { tr!(ui, "any-step-heading") }, |step| {
                &program.steps[step].name
            });
        ui.add(Label::new(widgets::bold(title)).truncate());
        let fits_half = |offer: &Offer| {
            text::width(&program.actions[offer.action].name, text::TITLE) as f32 + 40.0 < ui.available_width() / 2.0
        };
        let across = if of_step.iter().all(fits_half) { 2 } else { 1 };
        for row in of_step.chunks(across) {
            ui.columns(across, |columns| {
                columns.iter_mut().zip(row).for_each(|(ui, offer)| action_button(ui, session, offer))
            });
        }
    }
    for waiting in
        Waiting::at_joins(&session.run).iter().filter(|waiting| waiting.arrived > 0 && phase == Phase::Activated)
    {
        widgets::hint(ui, waiting.words(&program));
    }
    if offers.iter().any(|offer| offer.available != Ok(true)) {
        widgets::hint(ui, tr!(ui, "hover-an-action-to-see"));
    }
    if program.has_automatic_actions {
        ui.checkbox(&mut session.pauses_in_chains, widgets::muted(tr!(ui, "pause-before-each-automatic")));
    }
}

fn action_button(ui: &mut Ui, session: &mut Session, offer: &Offer) {
    let program = session.run.machine().program.clone();
    let action = &program.actions[offer.action];
    let button = match offer.available {
        Ok(true) => widgets::filled(&action.name, colours().live),
        Err(Stop::Unanswered { .. }) => {
            Button::new(widgets::bold(format!("{} ?", action.name)).color(colours().warning))
                .fill(colours().warning_wash)
        }
        _ => Button::new(RichText::new(&action.name).color(colours().wire)).fill(colours().canvas),
    };
    if ui
        .add_sized(vec2(ui.available_width(), 28.0), button.truncate())
        .on_hover_text(format!("{}\n{}", action.name, reason(&program, offer)))
        .clicked()
    {
        session.take(action.id);
    }
}

fn ask(ui: &mut Ui, session: &mut Session, question: String, action: i32) {
    let program = session.run.machine().program.clone();
    let name = program.actions.iter().find(|it| it.id == action).map_or("", |it| &it.name);
    let title = match program.is_asked_by_join(&question) {
        true => tr!(ui, "arrives-at-a-join", name = name),
        false => tr!(ui, "meets-a-condition-that-only", name = name),
    };
    match super::ask(ui, title, &question) {
        Some(Some(answer)) => {
            session.answers.insert(question, answer);
            session.take(action);
        }
        Some(None) => session.question = None,
        None => {}
    }
}

/// Permissions and trigger functions, which do not move the case.
fn extras(ui: &mut Ui, session: &mut Session) {
    let machine = session.run.machine().clone();
    let permissions = machine.permissions(&session.run.case().unanswered(), &session.event(0));
    if !permissions.is_empty() {
        widgets::section(ui, tr!(ui, "permissions"));
    }
    for (name, granted) in permissions {
        widgets::hint(
            ui,
            format!(
                "{name}: {}",
                granted.map_or(tr!(ui, "only-the-application-can"), |granted| if granted {
                    tr!(ui, "granted")
                } else {
                    tr!(ui, "not-granted")
                })
            ),
        );
    }
    let triggers = &machine.program.triggers;
    if !triggers.is_empty() && session.run.case().case.phase == Phase::Activated {
        widgets::section(ui, tr!(ui, "trigger-functions"));
        ui.horizontal_wrapped(|ui| {
            triggers
                .iter()
                .filter(|(id, _)| ui.button(tr!(ui, "run-trigger", id = id)).clicked())
                .for_each(|(id, _)| session.trigger(*id))
        });
    }
}

fn skipped(ui: &mut Ui, session: &mut Session) {
    let program = session.run.machine().program.clone();
    let notes = session.run.entries().iter().flat_map(|entry| &entry.notes);
    let calls =
        notes.filter_map(|note| if let Note::Skipped(call) = note { Some(&program.calls[*call]) } else { None });
    let functions: BTreeSet<&str> = calls.map(|call| call.signature.as_str()).collect();
    if functions.is_empty() {
        return;
    }
    widgets::section(ui, tr!(ui, "skipped-functions"));
    widgets::hint(ui, tr!(ui, "only-the-application-can-run"));
    let mut has_changed = false;
    for signature in functions {
        let mut effects = session.effects.get(signature).cloned().unwrap_or_default();
        eframe::egui::CollapsingHeader::new(text::fit(
            without_package(signature),
            text::ROW,
            ui.available_width() as i32 - 40,
        ))
        .id_salt(signature)
        .show_unindented(ui, |ui| {
            widgets::hint(ui, format!("{signature:.300}"));
            if assignments(ui, tr!(ui, "variables"), &mut effects.variables)
                | assignments(ui, tr!(ui, "case-data"), &mut effects.data)
            {
                session.effects.insert(signature.to_owned(), effects);
                has_changed = true;
            }
        });
    }
    if has_changed {
        session.apply_effects();
    }
}

/// Whether the values were changed. They are taken when the field is left.
fn assignments(ui: &mut Ui, label: &str, values: &mut Map<String, Value>) -> bool {
    let text = values
        .iter()
        .map(|(name, value)| format!("{name} = {}", as_typed(&from_json(value))))
        .collect::<Vec<_>>()
        .join(", ");
    let (_, taken) = widgets::row(ui, label, |ui| widgets::settled(ui, label, "approver = bob", &text));
    if let Some(typed) = &taken {
        *values = typed
            .split([',', '，'])
            .filter_map(|part| part.split_once('='))
            .map(|(name, value)| (name.trim().to_owned(), to_json(&typed_value(value.trim()))))
            .collect();
    }
    taken.is_some()
}
