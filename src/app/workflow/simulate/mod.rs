//! A workflow's part of the simulator: the caller and inputs, the tasks, the clock, permissions, triggers and skipped functions.

mod tasks;

use std::collections::BTreeSet;

use eframe::egui::{CollapsingHeader, Label, Ui};
use serde_json::{Map, Value};

use crate::app::inspector::fields;
use crate::app::{simulate, widgets};
use crate::base::message::{HasLanguage, message, tr};
use crate::diagram::text;
use crate::machine::session::{self, AnySession};
use crate::workflow::comparison::{as_typed, typed_value};
use crate::workflow::engine::{Phase, TraceEvent};
use crate::workflow::simulation::{Simulator, Wait, from_json, to_json};

type Session = session::Session<Simulator>;

pub fn form(ui: &mut Ui, session: &mut dyn AnySession) {
    let Some(session) = session.downcast_mut::<Simulator>() else { return };
    caller(ui, session);
    inputs(ui, session);
    widgets::section(ui, tr!(ui, "open-events-heading"));
    if !simulate::question(ui, session) {
        tasks::show(ui, session);
    }
    clock(ui, session);
    simulate::answers(ui, &mut session.controls.answers);
    case_data(ui, session);
    permissions(ui, session);
    triggers(ui, session);
    skipped_functions(ui, session);
    if session.machine().program.has_automatic_actions
        && (!session.controls.is_plain || session.controls.pauses_in_chains)
    {
        let label = widgets::muted(ui, tr!(ui, "pause-at-automatic-actions"));
        ui.checkbox(&mut session.controls.pauses_in_chains, label);
    }
}

fn caller(ui: &mut Ui, session: &mut Session) {
    widgets::section(ui, tr!(ui, "acting-as"));
    let language = ui.language();
    let simulator = session.machine().clone();
    let cast = simulator.cast(session.case(), &session.inputs);
    if cast.len() > 1 {
        let current = cast.iter().find(|person| session.inputs.is_acting_as(person));
        let current = current.map_or_else(|| message!("someone-else"), |person| simulator.person_words(person));
        let choices = || cast.iter().map(|person| (person, simulator.person_words(person))).collect();
        if let Some(person) = fields::choice(ui, tr!(ui, "acting-as"), current, choices) {
            session.inputs.act_as(person);
        }
    }
    ui.columns_const(|[name, groups]: &mut [Ui; 2]| {
        widgets::text(name, tr!(language, "caller"), tr!(language, "nobody"), &mut session.inputs.caller);
        widgets::text(groups, tr!(language, "groups"), tr!(language, "groups-word"), &mut session.inputs.groups)
            .on_hover_text(tr!(language, "groups-hint"));
    });
}

fn inputs(ui: &mut Ui, session: &mut Session) {
    let (simulator, language) = (session.machine().clone(), ui.language());
    simulate::section(ui, tr!(ui, "inputs"), session.inputs.values.len());
    for (name, value) in &mut session.inputs.values {
        ui.columns_const(|[label, field]: &mut [Ui; 2]| {
            label.horizontal(|ui| ui.add(Label::new(language.words(&simulator.input_label(name))).wrap()));
            widgets::text(field, &tr!(label, "input", name = name), tr!(label, "not-given"), value)
                .on_hover_text(tr!(label, "input-value-hint"));
        });
    }
}

fn clock(ui: &mut Ui, session: &mut Session) {
    let clock = &session.case().clock;
    if !clock.has_due_dates() || session.run().is_mid_event() {
        return;
    }
    widgets::section(ui, &tr!(ui, "clock-heading", time = clock.words()));
    let moves = [
        (tr!(ui, "clock-add-hour"), Some(Wait { days: 0, hours: 1 })),
        (tr!(ui, "clock-add-day"), Some(Wait { days: 1, hours: 0 })),
        (tr!(ui, "clock-past-due-date"), clock.past_next_due_date()),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for (label, wait) in moves {
            if let Some(wait) = wait
                && ui.button(label).clicked()
            {
                session.wait(wait);
            }
        }
    });
    widgets::hint(ui, tr!(ui, "clock-engine-hint")).on_hover_text(tr!(ui, "clock-application-hint"));
}

fn case_data(ui: &mut Ui, session: &Session) {
    let (language, title) = (ui.language(), tr!(ui, "case-data"));
    let data = session.machine().case_data(session.case(), session.controls.is_plain);
    let values: Vec<_> = data.iter().map(|(name, value)| (language.words(name), language.words(value))).collect();
    // The history shows each field as it is filled in, and the tasks need the room.
    if session.controls.is_plain && !values.is_empty() {
        simulate::folded(ui, title, title, |ui| simulate::values(ui, values));
    } else {
        simulate::data(ui, title, values);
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
