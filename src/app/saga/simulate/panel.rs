//! The side panel of a saga's run: what is in flight, what can come from outside, and what has happened.

use eframe::egui::{Button, CollapsingHeader, Label, RichText, Ui, vec2};

use super::Session;
use crate::app::simulate::{self, history};
use crate::app::theme::colours;
use crate::app::{theme, widgets};
use crate::base::message::tr;
use crate::saga::engine::{EventIndex, Program};
use crate::saga::simulation::{Delivery, Flight, NetworkFault, Origin, sender, tell};
use crate::saga::types::Sort;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (program, case) = (session.run.machine().program.clone(), session.run.case().clone());
    widgets::section(ui, tr!(ui, "instance"));
    ui.label(match &case.instance {
        Some(instance) => {
            widgets::bold(tr!(ui, "in-state", state = program.states[instance.state].name)).color(colours().live)
        }
        None => widgets::muted(tr!(ui, "there-is-none-a-starting")),
    });
    if let Some(failure) = case.receipt.as_ref().and_then(|receipt| receipt.failure.as_ref()) {
        widgets::callout(ui, colours().error_wash, |ui| {
            ui.add(Label::new(widgets::bold(&failure.exception).color(colours().error)).truncate());
            ui.add(Label::new(&failure.error).selectable(true));
            failure.summary.iter().for_each(|summary| _ = ui.add(Label::new(widgets::muted(summary)).selectable(true)));
        });
    }
    session
        .player
        .setback
        .iter()
        .for_each(|setback| _ = widgets::callout(ui, colours().warning_wash, |ui| ui.label(setback)));
    if let Some((question, delivery)) = session.question.clone() {
        match simulate::ask(ui, tr!(ui, "meets-a-condition-that-only", name = delivery.event), &question) {
            Some(Some(answer)) => {
                session.answers.insert(question, answer);
                session.deliver(delivery);
            }
            Some(None) => session.question = None,
            None => {}
        }
    } else {
        if !case.flight.is_empty() {
            widgets::section(ui, tr!(ui, "in-flight"));
        }
        case.flight
            .iter()
            .enumerate()
            .for_each(|(place, flight)| _ = ui.push_id(place, |ui| in_flight(ui, session, &program, flight)));
        from_outside(ui, session, &program);
    }
    simulate::answers(ui, &mut session.answers);
    let values = case
        .instance
        .iter()
        .flat_map(|instance| instance.data.iter().enumerate())
        .filter(|(field, _)| !program.is_token(*field));
    simulate::data(
        ui,
        tr!(ui, "saga-data"),
        values
            .map(|(field, value)| {
                (
                    program.data[field].name.clone(),
                    value.as_ref().map_or(tr!(ui, "not-known-word").into(), ToString::to_string),
                )
            })
            .collect(),
    );
}

pub fn history(ui: &mut Ui, session: &mut Session) {
    let program = session.run.machine().program.clone();
    let line = |index: usize| {
        let entry = &session.run.entries()[index];
        let aside = if entry.case.receipt.is_some() {
            sender(&entry.case).unwrap_or_else(|| tr!(ui, "the-saga-itself").into())
        } else {
            String::new()
        };
        history::Line { title: entry.event.event.clone(), aside, lines: tell(&program, &entry.event, &entry.case) }
    };
    let scrolls = std::mem::take(&mut session.player.has_moved);
    if let Some(position) = history::show(ui, (session.run.past().len(), session.run.entries().len()), scrolls, line) {
        session.go_to(position);
    }
}

fn in_flight(ui: &mut Ui, session: &mut Session, program: &Program, flight: &Flight) {
    let what = match flight.origin {
        Origin::Published => tr!(ui, "published-by-the-saga", message = flight.cause),
        Origin::GuessedReply => tr!(ui, "the-answer-to-guessed", command = flight.cause),
        Origin::Reply | Origin::Result(_) => tr!(ui, "the-answer-to", command = flight.cause),
        Origin::Timer(_) | Origin::Timeout(_) => tr!(ui, "a-timer").into(),
        Origin::SpareTimeout(_) => tr!(ui, "a-timeout-that-may").into(),
    };
    let is_stale = flight.is_stale(program, session.run.case().instance.as_ref());
    theme::card(6).show(ui, |ui| {
        widgets::hint(
            ui,
            format!(
                "{what}{}{}",
                if flight.is_copy { tr!(ui, "a-copy") } else { "" },
                if is_stale { tr!(ui, "stale") } else { "" }
            ),
        );
        for &event in &flight.events {
            let (name, delivery) = (&program.events[program.as_handled(event)].name, flight.delivery(program, event));
            let network_fault = widgets::from_right(ui, |ui| {
                let overtake =
                    flight.can_overtake(program).then_some((NetworkFault::Overtake, tr!(ui, "let-it-overtake-the-save")));
                let choices = || {
                    [(NetworkFault::Duplicate, tr!(ui, "duplicate-it")), (NetworkFault::Drop, tr!(ui, "drop-it"))]
                        .into_iter()
                        .chain(overtake)
                        .collect()
                };
                let chosen = crate::app::workflow::inspector::fields::menu(
                    ui,
                    &tr!(ui, "more-for-message", name = name),
                    choices,
                    |(_, label)| (*label).to_owned(),
                );
                let label = format!("{} {name}", if flight.origin.is_timed() { tr!(ui, "fire") } else { tr!(ui, "deliver") });
                button(ui, session, event, &label, is_stale)
                    .then_some(None)
                    .or(chosen.map(|(network_fault, _)| Some(network_fault)))
            });
            if !flight.origin.is_own() {
                message_fields(ui, session, program, event);
            }
            network_fault
                .into_iter()
                .for_each(|network| session.deliver_typed(event, Delivery { network, ..delivery.clone() }));
        }
    });
}

fn button(ui: &mut Ui, session: &Session, event: EventIndex, label: &str, is_stale: bool) -> bool {
    let (prospect, is_awaited) = if is_stale { (tr!(ui, "it-has-been-replaced"), false) } else { session.prospect(event) };
    let button = if is_awaited { widgets::filled(label, colours().live) } else { Button::new(RichText::new(label)) };
    ui.add_sized(vec2(ui.available_width(), 26.0), button.truncate())
        .on_hover_text(format!("{label}\n{prospect}"))
        .clicked()
}

fn from_outside(ui: &mut Ui, session: &mut Session, program: &Program) {
    let flight = session.run.case().flight.clone();
    let events = (0..program.events.len())
        .filter(|event| program.is_from_outside(*event) && flight.iter().all(|it| !it.events.contains(event)));
    let (awaited, others): (Vec<_>, Vec<_>) = events.partition(|event| session.prospect(*event).1);
    let offer = |ui: &mut Ui, session: &mut Session, event: EventIndex| {
        let is_clicked = button(ui, session, event, &tr!(ui, "send-event", event = program.events[event].name), false);
        message_fields(ui, session, program, event);
        is_clicked.then(|| session.deliver_typed(event, Delivery::of(&program.events[event].name)));
    };
    widgets::section(ui, tr!(ui, "from-outside"));
    if program.events.is_empty() {
        widgets::hint(ui, tr!(ui, "the-saga-has-no"));
    }
    awaited.into_iter().for_each(|event| offer(ui, session, event));
    if !others.is_empty() {
        let title = widgets::muted(tr!(ui, "duplicates-and-early-messages", count = others.len()));
        CollapsingHeader::new(title)
            .id_salt("others")
            .show_unindented(ui, |ui| others.into_iter().for_each(|event| offer(ui, session, event)));
    }
}

fn message_fields(ui: &mut Ui, session: &mut Session, program: &Program, event: EventIndex) {
    let code = &program.events[event];
    for field in code.fields.iter().filter(|field| program.saga.sort(field) != Sort::Id && field.computed.is_none()) {
        let text = session.typed.entry((code.name.clone(), field.name.clone())).or_default();
        ui.columns_const(|[label, input]: &mut [Ui; 2]| {
            label.horizontal(|ui| ui.add(Label::new(widgets::muted(&field.name)).truncate()));
            widgets::text(input, &tr!(ui, "part-of-whole", part = field.name, whole = code.name), &field.kind, text);
        });
    }
}
