//! A saga's part of the simulator: the instance, what is in flight, and what can come from outside.

mod sequence;

use eframe::egui::{Button, Label, Ui, vec2};

pub use self::sequence::sequence;
use crate::app::inspector::fields;
use crate::app::theme::colours;
use crate::app::{simulate, theme, widgets};
use crate::base::key::Key;
use crate::base::message::{HasLanguage, tr};
use crate::editor::Editor;
use crate::machine::session::{self, AnySession};
use crate::saga::engine::{EventIndex, Failure, Program, Reaction};
use crate::saga::simulation::{Delivery, InFlight, NetworkFault, Origin, Simulator};
use crate::saga::types::Sort;

type Session = session::Session<Simulator>;

/// `None` outside the simulator, and while there is no instance.
pub fn current_state(editor: &Editor) -> Option<Key> {
    let session = editor.session()?.downcast::<Simulator>()?;
    session.machine().current_state(session.case())
}

pub fn form(ui: &mut Ui, session: &mut dyn AnySession) {
    let Some(session) = session.downcast_mut::<Simulator>() else { return };
    let (program, case) = (session.machine().program.clone(), session.case().clone());
    widgets::section(ui, tr!(ui, "instance"));
    ui.label(match &case.instance {
        Some(it) => widgets::bold(tr!(ui, "in-state", state = program.states[it.state].name)).color(colours(ui).live),
        None => widgets::muted(ui, tr!(ui, "no-instance-hint")),
    });
    if let Some(failure) = case.failure() {
        exception(ui, failure);
    }
    if let Some(notice) = &session.controls.notice {
        widgets::callout(ui, colours(ui).warning_wash, |ui| ui.label(ui.language().words(notice)));
    }
    if !simulate::question(ui, session) {
        simulate::section(ui, tr!(ui, "in-flight"), case.flight.len());
        for (index, flight) in case.flight.iter().enumerate() {
            ui.push_id(index, |ui| in_flight(ui, session, &program, flight));
        }
        from_outside(ui, session, &program);
    }
    simulate::answers(ui, &mut session.controls.answers);
    let unknown = tr!(ui, "not-known-word");
    let values = case.data(&program).map(|(name, it)| (name.clone(), it.map_or(unknown.into(), ToString::to_string)));
    let mut values: Vec<(String, String)> = values.collect();
    values.sort();
    simulate::data(ui, tr!(ui, "saga-data"), values);
}

fn exception(ui: &mut Ui, failure: &Failure) {
    widgets::callout(ui, colours(ui).error_wash, |ui| {
        ui.add(Label::new(widgets::bold(&failure.exception).color(colours(ui).error)).wrap());
        ui.add(Label::new(ui.language().words(&failure.error)).selectable(true));
        if let Some(summary) = &failure.summary {
            ui.add(Label::new(widgets::muted(ui, summary)).selectable(true));
        }
    });
}

fn in_flight(ui: &mut Ui, session: &mut Session, program: &Program, flight: &InFlight) {
    let mut caption = match flight.origin {
        Origin::Published => tr!(ui, "origin-published", message = flight.cause),
        Origin::GuessedReply => tr!(ui, "origin-guessed-answer", command = flight.cause),
        Origin::Reply | Origin::Result(_) => tr!(ui, "origin-answer", command = flight.cause),
        Origin::Timer(_) | Origin::Timeout(_) => tr!(ui, "origin-timer").into(),
        Origin::SpareTimeout(_) => tr!(ui, "origin-uncancelled-timeout").into(),
    };
    let is_stale = flight.is_stale(program, session.case().instance.as_ref());
    if flight.is_copy {
        caption += tr!(ui, "copy-suffix");
    }
    if is_stale {
        caption += tr!(ui, "stale-suffix");
    }
    let mut faults =
        vec![(NetworkFault::Duplicate, tr!(ui, "duplicate-message")), (NetworkFault::Drop, tr!(ui, "drop-message"))];
    if flight.can_overtake(program) {
        faults.push((NetworkFault::Overtake, tr!(ui, "deliver-before-save")));
    }
    let verb = if flight.origin.is_timed() { tr!(ui, "fire") } else { tr!(ui, "deliver") };
    theme::card(ui, 6).show(ui, |ui| {
        widgets::hint(ui, caption);
        for &event in &flight.events {
            let name = &program.events[program.as_handled(event)].name;
            let (fault, is_clicked) = widgets::from_right(ui, |ui| {
                let more = tr!(ui, "more-for-message", name = name);
                let fault = fields::menu(ui, &more, || faults.clone(), |(_, label)| (*label).to_owned());
                (fault, button(ui, session, event, &format!("{verb} {name}"), is_stale))
            });
            if !flight.origin.is_own() {
                message_fields(ui, session, program, event);
            }
            if is_clicked || fault.is_some() {
                let delivery = Delivery { network: fault.map(|(fault, _)| fault), ..flight.delivery(program, event) };
                session.send(session.inputs.fill(program, event, delivery));
            }
        }
    });
}

fn from_outside(ui: &mut Ui, session: &mut Session, program: &Program) {
    let is_in_flight = |event| session.case().flight.iter().any(|flight| flight.events.contains(&event));
    let events = (0..program.events.len()).filter(|event| program.is_from_outside(*event) && !is_in_flight(*event));
    let (handled, others): (Vec<_>, Vec<_>) =
        events.partition(|event| matches!(reaction(session, *event), Reaction::Handles(..)));
    let mut list = |ui: &mut Ui, events: &[EventIndex]| {
        for &event in events {
            let name = &program.events[event].name;
            let is_clicked = button(ui, session, event, &tr!(ui, "send-event", event = name), false);
            message_fields(ui, session, program, event);
            if is_clicked {
                session.send(session.inputs.fill(program, event, Delivery::of(name)));
            }
        }
    };
    widgets::section(ui, tr!(ui, "from-outside"));
    if program.events.is_empty() {
        widgets::hint(ui, tr!(ui, "no-events-hint"));
    }
    list(ui, &handled);
    if !others.is_empty() {
        let title = tr!(ui, "duplicates-and-early-messages", count = others.len());
        simulate::folded(ui, "others", &title, |ui| list(ui, &others));
    }
}

fn reaction(session: &Session, event: EventIndex) -> Reaction<'_> {
    let program = &session.machine().program;
    program.reaction(session.case().state(), program.as_handled(event))
}

/// Whether it was clicked. Its tooltip says what would come of the event now.
fn button(ui: &mut Ui, session: &Session, event: EventIndex, label: &str, is_stale: bool) -> bool {
    let (effect, is_handled) = match reaction(session, event) {
        _ if is_stale => (tr!(ui, "stale-timer-hint"), false),
        Reaction::Handles(..) => (tr!(ui, "outlook-handled"), true),
        Reaction::Ignores { .. } => (tr!(ui, "outlook-ignored"), false),
        Reaction::Faults if session.case().instance.is_none() => (tr!(ui, "outlook-no-instance"), false),
        Reaction::Faults => (tr!(ui, "outlook-unhandled"), false),
    };
    let button = if is_handled { widgets::filled(ui, label, colours(ui).live) } else { Button::new(label) };
    let response = ui.add_sized(vec2(ui.available_width(), 26.0), button.wrap());
    response.on_hover_text(format!("{label}\n{effect}")).clicked()
}

fn message_fields(ui: &mut Ui, session: &mut Session, program: &Program, event: EventIndex) {
    let event = &program.events[event];
    for field in event.fields.iter().filter(|field| program.saga.sort(field) != Sort::Id && field.computed.is_none()) {
        let name = tr!(ui, "part-of-whole", part = field.name, whole = event.name);
        ui.columns_const(|[label, input]: &mut [Ui; 2]| {
            label.horizontal(|ui| ui.add(Label::new(widgets::muted(ui, &field.name)).wrap()));
            widgets::text(input, &name, &field.kind, session.inputs.text_mut(&event.name, &field.name));
        });
    }
}
