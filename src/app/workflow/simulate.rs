//! A workflow's part of the simulator: the caller and inputs, the actions, permissions, triggers and skipped functions.

use std::collections::BTreeSet;

use eframe::egui::{Button, CollapsingHeader, Label, RichText, Ui, vec2};
use serde_json::{Map, Value};

use crate::app::theme::colours;
use crate::app::{simulate, theme, widgets};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, tr};
use crate::diagram::text;
use crate::machine::session::{self, AnySession};
use crate::machine::{OpenEvent, Readiness};
use crate::workflow::comparison::{as_typed, typed_value};
use crate::workflow::engine::{Phase, Symbol, TraceEvent};
use crate::workflow::simulation::{Simulator, Waiting, from_json, to_json};

type Session = session::Session<Simulator>;

pub fn form(ui: &mut Ui, session: &mut dyn AnySession) {
    let Some(session) = session.downcast_mut::<Simulator>() else { return };
    caller(ui, session);
    inputs(ui, &mut session.inputs.values);
    widgets::section(ui, tr!(ui, "open-events-heading"));
    if !simulate::question(ui, session) {
        next_actions(ui, session);
    }
    simulate::answers(ui, &mut session.controls.answers);
    let (symbols, data) = (&session.machine().program.symbols, &session.case().case.data);
    let values = data.iter().map(|(name, value)| (symbols.text(*name).to_string(), value.shown()));
    simulate::data(ui, tr!(ui, "case-data"), values.collect());
    permissions(ui, session);
    triggers(ui, session);
    skipped_functions(ui, session);
}

fn caller(ui: &mut Ui, session: &mut Session) {
    widgets::section(ui, tr!(ui, "acting-as"));
    let language = ui.language();
    ui.columns_const(|[name, groups]: &mut [Ui; 2]| {
        widgets::text(name, tr!(language, "caller"), tr!(language, "nobody"), &mut session.inputs.caller);
        widgets::text(groups, tr!(language, "groups"), tr!(language, "groups-word"), &mut session.inputs.groups)
            .on_hover_text(tr!(language, "groups-hint"));
    });
    let owners = session.case().case.current.iter().map(|record| record.owner).filter(|owner| *owner != Symbol::NONE);
    let mut owners: Vec<_> = owners.map(|owner| session.machine().program.symbols.text(owner).to_string()).collect();
    owners.retain(|owner| owner != session.inputs.caller.trim());
    owners.dedup();
    if !owners.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for owner in owners {
                if ui.link(RichText::new(tr!(ui, "act-as", owner = owner)).size(theme::SMALL)).clicked() {
                    session.inputs.caller = owner;
                }
            }
        });
    }
}

fn inputs(ui: &mut Ui, values: &mut [(String, String)]) {
    simulate::section(ui, tr!(ui, "inputs"), values.len());
    for (name, value) in values {
        ui.columns_const(|[label, field]: &mut [Ui; 2]| {
            label.horizontal(|ui| ui.add(Label::new(&*name).truncate()));
            widgets::text(field, &tr!(label, "input", name = name), tr!(label, "not-given"), value)
                .on_hover_text(tr!(label, "input-value-hint"));
        });
    }
}

fn next_actions(ui: &mut Ui, session: &mut Session) {
    let (program, phase, language) = (session.machine().program.clone(), session.case().case.phase, ui.language());
    if let Some(notice) = &session.controls.notice {
        widgets::callout(ui, colours(ui).error_wash, |ui| ui.label(language.words(notice)));
    }
    let (open, waiting) = (session.open_events(), Waiting::at_joins(session.run()));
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
    } else if open.is_empty() {
        let why = if phase == Phase::Created { tr!(ui, "case-cannot-start") } else { tr!(ui, "case-stuck") };
        widgets::hint(ui, why);
    }
    for of_node in open.chunk_by(|a, b| a.row.0 == b.row.0) {
        let node = of_node[0].row.0;
        let title = match program.steps.iter().find(|step| step.key == node) {
            Some(step) => language.words(&step.name),
            None if node == Key::START => tr!(ui, "start-case").into(),
            None => tr!(ui, "any-step-heading").into(),
        };
        ui.add(Label::new(widgets::bold(title)).truncate());
        action_buttons(ui, session, of_node);
    }
    for join in waiting.iter().filter(|join| join.arrived > 0 && phase == Phase::Activated) {
        widgets::hint(ui, language.words(&join.message(&program)));
    }
    if open.iter().any(|action| action.readiness != Readiness::Ready) {
        widgets::hint(ui, tr!(ui, "availability-hint"));
    }
    if program.has_automatic_actions {
        let label = widgets::muted(ui, tr!(ui, "pause-at-automatic-actions"));
        ui.checkbox(&mut session.controls.pauses_in_chains, label);
    }
}

fn chain_controls(ui: &mut Ui, session: &mut Session) {
    widgets::hint(ui, tr!(ui, "paused-in-chain-hint"));
    ui.horizontal(|ui| {
        if ui.add(widgets::filled(ui, tr!(ui, "next-action"), colours(ui).live)).clicked() {
            session.forward();
        }
        if ui.button(tr!(ui, "finish-chain")).clicked() {
            session.run_chain();
        }
    });
}

/// Two in a row, if all their names fit.
fn action_buttons(ui: &mut Ui, session: &mut Session, actions: &[OpenEvent]) {
    let (language, colours) = (ui.language(), colours(ui));
    let width = |action: &OpenEvent| text::width(&language.words(&action.name), text::TITLE) as f32 + 40.0;
    let across = if actions.iter().all(|action| width(action) < ui.available_width() / 2.0) { 2 } else { 1 };
    for row in actions.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, action) in columns.iter_mut().zip(row) {
                let name = language.words(&action.name);
                let button = match action.readiness {
                    Readiness::Ready => widgets::filled(ui, &name, colours.live),
                    Readiness::Asks => Button::new(widgets::bold(format!("{name} ?")).color(colours.warning))
                        .fill(colours.warning_wash),
                    Readiness::Blocked => Button::new(RichText::new(&name).color(colours.wire)).fill(colours.canvas),
                };
                let response = ui.add_sized(vec2(ui.available_width(), 28.0), button.truncate());
                if response.on_hover_text(format!("{name}\n{}", language.words(&action.reason))).clicked() {
                    session.take(action.id);
                }
            }
        });
    }
}

fn permissions(ui: &mut Ui, session: &Session) {
    let query = session.inputs.query(session.case(), &session.controls.answers);
    let permissions = session.machine().permissions(&session.case().unanswered(), &query);
    simulate::section(ui, tr!(ui, "permissions"), permissions.len());
    for (name, granted) in permissions {
        let verdict = match granted {
            Ok(true) => tr!(ui, "granted"),
            Ok(false) => tr!(ui, "not-granted"),
            Err(_) => tr!(ui, "permission-unknown"),
        };
        widgets::hint(ui, format!("{name}: {verdict}"));
    }
}

fn triggers(ui: &mut Ui, session: &mut Session) {
    let program = session.machine().program.clone();
    if program.triggers.is_empty() || session.case().case.phase != Phase::Activated {
        return;
    }
    widgets::section(ui, tr!(ui, "trigger-functions"));
    ui.horizontal_wrapped(|ui| {
        for (id, _) in &program.triggers {
            if ui.button(tr!(ui, "run-trigger", id = id)).clicked() {
                session.run_trigger(*id);
            }
        }
    });
}

fn skipped_functions(ui: &mut Ui, session: &mut Session) {
    let (program, mut signatures) = (session.machine().program.clone(), BTreeSet::new());
    for event in session.run().entries().iter().flat_map(|entry| &entry.trace) {
        if let TraceEvent::Skipped(call) = event {
            signatures.insert(program.calls[*call].signature.as_str());
        }
    }
    if !signatures.is_empty() {
        widgets::section(ui, tr!(ui, "skipped-functions"));
        widgets::hint(ui, tr!(ui, "skipped-functions-hint"));
    }
    for signature in signatures {
        let title = text::fit(simulate::without_package(signature), text::ROW, ui.available_width() as i32 - 40);
        CollapsingHeader::new(title).id_salt(signature).show_unindented(ui, |ui| {
            widgets::hint(ui, format!("{signature:.300}"));
            let mut effects = session.inputs.effects.get(signature).cloned().unwrap_or_default();
            if assignments(ui, tr!(ui, "variables"), &mut effects.variables)
                | assignments(ui, tr!(ui, "case-data"), &mut effects.data)
            {
                session.set_effects(signature, effects);
            }
        });
    }
}

/// A field for `name = value, …`. Gives whether it was edited, once it loses the focus.
fn assignments(ui: &mut Ui, label: &str, values: &mut Map<String, Value>) -> bool {
    let pairs = values.iter().map(|(name, value)| format!("{name} = {}", as_typed(&from_json(value))));
    let text = pairs.collect::<Vec<_>>().join(", ");
    let (_, edited) = widgets::row(ui, label, |ui| widgets::text_on_blur(ui, label, "approver = bob", &text));
    let Some(edited) = edited else { return false };
    let pairs = edited.split([',', '，']).filter_map(|part| part.split_once('='));
    *values = pairs.map(|(name, value)| (name.trim().to_owned(), to_json(&typed_value(value.trim())))).collect();
    true
}
