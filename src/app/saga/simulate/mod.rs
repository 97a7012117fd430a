//! Stepping through a saga in the window.

mod panel;
mod sequence;

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Context, Ui};

use crate::app::canvas::{ActionButton, Overlay, Readiness};
use crate::app::simulate::{Player, Simulation};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::notation::Design;
use crate::machine::Event;
use crate::machine::scenario::Scenario;
use crate::machine::{Machine, Run};
use crate::saga::Saga;
use crate::saga::engine::*;
use crate::saga::simulation::{Delivery, Simulator, typed_value};

pub struct Session {
    run: Run<Simulator>,
    /// The run as the user made it, while a later design cuts it short.
    intended: Option<Run<Simulator>>,
    /// By event and field, as typed. An empty value is the type's default.
    typed: BTreeMap<(String, String), String>,
    answers: BTreeMap<String, bool>,
    /// A condition that the user must answer before this can be delivered.
    question: Option<(String, Delivery)>,
    player: Player,
}

impl Session {
    pub fn new(saga: &Arc<Saga>) -> Session {
        Session {
            run: Run::new(Simulator::new(saga)),
            intended: None,
            typed: BTreeMap::new(),
            answers: BTreeMap::new(),
            question: None,
            player: Player::default(),
        }
    }

    fn state(&self) -> StateIndex {
        self.run.case().instance.as_ref().map_or(INITIAL_STATE, |instance| instance.state)
    }

    /// With what the fields say, unless the saga filled in the message itself.
    fn deliver_typed(&mut self, event: EventIndex, mut delivery: Delivery) {
        let program = self.run.machine().program.clone();
        let code = &program.events[event];
        for field in &code.fields {
            let text = self.typed.get(&(code.name.clone(), field.name.clone())).filter(|text| !text.trim().is_empty());
            match text
                .filter(|_| !delivery.message.contains_key(&field.name))
                .map(|text| typed_value(&program.saga, field, text))
            {
                Some(Ok(value)) => _ = delivery.message.insert(field.name.clone(), value),
                Some(Err(wanted)) => {
                    return self.player.setback =
                        Some(tr!(ui, "of-must-be", field = field.name, event = code.name, wanted = wanted));
                }
                None => {}
            }
        }
        self.deliver(delivery);
    }

    /// With only those answers that the saga asks for, so that a saved run holds no others.
    fn deliver(&mut self, mut delivery: Delivery) {
        let mut forgetful = self.run.case().clone();
        forgetful.answers.clear();
        self.go_to(self.run.past().len());
        while let Err(Stop::Unanswered(question)) = self.run.machine().deliver(&forgetful, &delivery) {
            let Some(answer) = self.answers.get(&question) else { return self.question = Some((question, delivery)) };
            delivery.answers.insert(question, *answer);
        }
        let refusal = self.run.send(&delivery).err();
        self.intended.take_if(|_| refusal.is_none());
        self.go_to(self.run.past().len());
        self.player.setback = refusal.map(|stop| tr!(ui, "is-not-delivered", event = delivery.event, stop = stop));
    }

    fn move_to(&mut self, position: usize) {
        self.run.go_to(position);
        self.player.show(self.current_node().or(Some(Key::START)));
    }

    fn go_to(&mut self, position: usize) {
        self.player.calm();
        self.question = None;
        self.move_to(position);
    }

    /// What would come of the event now, in a word or two, and whether that is what the saga is waiting for.
    fn prospect(&self, event: EventIndex) -> (&'static str, bool) {
        let program = &*self.run.machine().program;
        match program.reaction(self.state(), program.as_handled(event)) {
            Reaction::Handles(..) => (tr!(ui, "it-is-handled-here"), true),
            Reaction::Ignores { .. } => (tr!(ui, "it-is-ignored-here"), false),
            Reaction::Faults if self.run.case().instance.is_none() => (tr!(ui, "it-finds-no-instance"), false),
            Reaction::Faults => (tr!(ui, "it-is-not-handled"), false),
        }
    }
}

impl Simulation for Session {
    fn follow(&mut self, design: &Design) {
        let Some(saga) = design.saga().filter(|saga| !Arc::ptr_eq(saga, &self.run.machine().program.saga)) else {
            return;
        };
        let (simulator, original) = (Simulator::new(saga), self.intended.as_ref().unwrap_or(&self.run));
        let (old, new) = (&original.machine().program, simulator.program.clone());
        let renamed = |delivery: &Delivery| {
            let known = old
                .event(&delivery.event)
                .filter(|_| new.event(&delivery.event).is_none())
                .map(|event| &old.events[event]);
            let same =
                known.and_then(|known| new.events.iter().find(|it| (it.key, it.kind) == (known.key, known.kind)));
            Delivery { event: same.map_or(&delivery.event, |it| &it.name).clone(), ..delivery.clone() }
        };
        let (run, stop) = original.replayed_on(simulator, renamed);
        let earlier = std::mem::replace(&mut self.run, run);
        self.intended = stop.as_ref().map(|_| self.intended.take().unwrap_or(earlier));
        self.player.setback = stop.map(|stop| tr!(ui, "saga-run-cut-short", stop = stop));
        self.question = None;
    }

    fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    fn position(&self) -> (usize, usize) {
        (self.run.past().len(), self.run.entries().len())
    }

    fn rewind_to(&mut self, position: usize) {
        self.go_to(position);
    }

    fn tick(&mut self, context: &Context) {
        if self.player.is_due(context) {
            self.move_to(self.run.past().len() + 1);
            let has_moved = self
                .run
                .past()
                .last()
                .is_some_and(|entry| entry.notes.iter().any(|note| matches!(note, Note::Moved { .. })));
            let is_at_breakpoint =
                has_moved && self.current_node().is_some_and(|node| self.player.breakpoints.contains(&node));
            self.player.advanced(self.position(), is_at_breakpoint);
        }
    }

    fn take(&mut self, event: i32) {
        let (program, event) = (self.run.machine().program.clone(), event.unsigned_abs() as usize);
        match self.run.case().flight.iter().rfind(|flight| flight.events.contains(&event)) {
            Some(flight) => self.deliver_typed(event, flight.delivery(&program, event)),
            None => self.deliver_typed(event, Delivery::of(&program.events[event].name)),
        }
    }

    fn play(&mut self, events: &[Event], fault: Option<String>) {
        (self.run, self.intended) = (Run::new(self.run.machine().clone()), None);
        let mut stopped = None;
        for it in events.iter().filter_map(Event::of_saga) {
            stopped = self.run.send(&it).err().map(|stop| tr!(ui, "next-event-stops", event = it.event, stop = stop));
        }
        // The library's own error says it best.
        let has_failed = self.run.case().receipt.as_ref().is_some_and(|receipt| receipt.failure.is_some());
        self.answers = self.run.case().answers.clone();
        self.go_to(0);
        self.player.start(stopped.or(fault.filter(|_| !has_failed)));
    }

    fn scenario(&self, name: Option<String>) -> Scenario<Event> {
        Scenario::of(name, self.run.events().cloned()).play(self.run.machine().clone()).0.wrapped(Event::Saga)
    }

    fn current_node(&self) -> Option<Key> {
        self.run.case().instance.as_ref().map(|instance| self.run.machine().program.states[instance.state].key)
    }

    fn add_to(&self, overlay: &mut Overlay) {
        let (program, case, state) = (&*self.run.machine().program, self.run.case(), self.state());
        self.run.machine().cover(self.run.past(), &mut overlay.taken);
        overlay.breakpoints.clone_from(&self.player.breakpoints);
        overlay.has_faulted = case.receipt.as_ref().is_some_and(|receipt| receipt.failure.is_some());
        let waiting = case.flight.iter().filter(|flight| !flight.is_stale(program, case.instance.as_ref())).count();
        let standing = format!(
            "{}{}",
            if overlay.has_faulted { tr!(ui, "faulted") } else { tr!(ui, "current") },
            if waiting == 0 { String::new() } else { tr!(ui, "count-in-flight", waiting = waiting) }
        );
        overlay.current.extend(self.current_node().map(|node| (node, standing)));
        let moves = case
            .receipt
            .iter()
            .filter(|receipt| receipt.notes.contains(&Note::Deleted))
            .flat_map(|receipt| &receipt.notes);
        overlay.current.extend(
            moves
                .filter_map(|note| {
                    if let Note::Moved { to, .. } = note {
                        Some((program.states[*to].key, tr!(ui, "instance-deleted").to_owned()))
                    } else {
                        None
                    }
                })
                .next_back(),
        );
        for event in program.events_of(state) {
            let Reaction::Handles(holder, list) = program.reaction(state, event) else { continue };
            let sent = if let EventKind::Timer(timer) = program.events[event].kind {
                program.timers[timer].any
            } else {
                event
            };
            let (state, reason) = match case.flight.iter().any(|flight| flight.events.contains(&sent)) {
                true => (Readiness::Ready, tr!(ui, "deliver-the-message-that-is-in-flight")),
                false if program.is_from_outside(event) => (Readiness::Ready, tr!(ui, "deliver-it-from-outside")),
                false => (Readiness::Blocked, tr!(ui, "only-the-saga-itself")),
            };
            for op in list.iter().filter(|op| !op.is_built_in()) {
                let button = ActionButton {
                    id: sent as i32,
                    name: program.events[event].name.clone(),
                    state,
                    reason: reason.into(),
                };
                overlay.buttons.insert(
                    (if op.is_for_any { Key::ANYWHERE } else { program.states[holder].key }, op.statement),
                    button,
                );
            }
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        panel::show(ui, self);
    }

    fn history(&mut self, ui: &mut Ui) {
        panel::history(ui, self);
    }

    fn sequence(&mut self, ui: &mut Ui) {
        sequence::show(ui, self);
    }
}
