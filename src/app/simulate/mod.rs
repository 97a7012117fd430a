//! Stepping through a case in the window.

mod history;
mod panel;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::Context;
use rustc_hash::FxHashSet;
use serde_json::Map;

pub use panel::show as panel;

use crate::key::Key;
use crate::machine::Run;
use crate::machine::scenario::Story;
use crate::workflow::Workflow;
use crate::workflow::comparison::{as_typed, typed_value};
use crate::workflow::engine::{Note, Stop};
use crate::workflow::simulation::{Answer, Effects, Event, Offer, Simulator, Telling, from_json, reason, to_json};

const SECONDS_PER_STEP: f64 = 0.7;

pub struct Session {
    workflow: Arc<Workflow>,
    pub run: Run<Simulator>,
    /// The run as the user made it, while a later design cuts it short. If the design is mended, all of it comes back.
    intended: Option<Run<Simulator>>,
    caller: String,
    groups: String,
    /// Names, and values as typed. An empty value is no input.
    inputs: Vec<(String, String)>,
    answers: BTreeMap<String, bool>,
    /// For a function's signature, what it would set.
    effects: BTreeMap<String, Effects>,
    pub breakpoints: FxHashSet<Key>,
    pauses_in_chains: bool,
    playing: Option<Playing>,
    /// A condition that the user must answer before this action can be taken.
    question: Option<(String, i32)>,
    /// Why the last action did not go through.
    setback: Option<String>,
    /// A step that the canvas should bring into view.
    pub to_reveal: Option<Key>,
    /// The history should scroll to the present.
    has_moved: bool,
}

struct Playing {
    /// When the next transition is due.
    next: Option<f64>,
    /// What to say at the end, of what went wrong.
    finale: Option<String>,
}

impl Session {
    pub fn new(workflow: &Arc<Workflow>) -> Session {
        let mut session = Session {
            workflow: workflow.clone(),
            run: Run::new(Simulator::new(workflow)),
            intended: None,
            caller: "alice".into(),
            groups: String::new(),
            inputs: Vec::new(),
            answers: BTreeMap::new(),
            effects: BTreeMap::new(),
            breakpoints: FxHashSet::default(),
            pauses_in_chains: false,
            playing: None,
            question: None,
            setback: None,
            to_reveal: None,
            has_moved: false,
        };
        session.list_inputs();
        session
    }

    fn list_inputs(&mut self) {
        let typed: BTreeMap<String, String> = self.inputs.drain(..).collect();
        self.inputs = self
            .run
            .machine()
            .input_names()
            .into_iter()
            .map(|name| (name.clone(), typed.get(&name).cloned().unwrap_or_default()))
            .collect();
    }

    /// Replays the run on a changed design, as far as it still holds.
    pub fn follow(&mut self, workflow: &Arc<Workflow>) {
        if Arc::ptr_eq(&self.workflow, workflow) {
            return;
        }
        self.workflow = workflow.clone();
        let (simulator, original) = (Simulator::new(workflow), self.intended.as_ref().unwrap_or(&self.run));
        let (old, new) = (&original.machine().program, simulator.program.clone());
        let renumbered = |event: &Event| {
            let key = old.actions.iter().find(|action| action.id == event.action).map(|action| action.key);
            Event {
                action: new
                    .actions
                    .iter()
                    .find(|action| Some(action.key) == key)
                    .map_or(event.action, |action| action.id),
                ..event.clone()
            }
        };
        let (run, stop) = original.replayed_on(simulator, renumbered);
        let is_cut_short = stop.is_some() || run.event_count() < original.event_count();
        let unplayed = original.entries().iter().filter(|entry| entry.begins_event).nth(run.event_count());
        let next = unplayed.map(|entry| format!("“{}”", Telling::of(old, &entry.notes).action)).unwrap_or_default();
        let earlier = std::mem::replace(&mut self.run, run);
        self.intended = is_cut_short.then(|| self.intended.take().unwrap_or(earlier));
        self.setback =
            stop.map(|stop| format!("The design has changed, and the run holds only this far. For {next}, {stop}."));
        self.question = None;
        self.list_inputs();
    }

    /// Replays the run with what the user now says that the skipped functions set.
    fn apply_effects(&mut self) {
        let mut said = self.effects.clone();
        said.retain(|_, effects| *effects != Effects::default());
        let said = std::cell::Cell::new(said);
        // Said once, at the first event, it holds for the whole run.
        let (run, stop) =
            self.run.replayed_on(self.run.machine().clone(), |event| Event { sets: said.take(), ..event.clone() });
        self.run = run;
        self.setback = stop.map(|stop| format!("With that, the run holds only this far. Next, {stop}."));
    }

    /// What the fields say, as an event.
    fn event(&self, action: i32) -> Event {
        let given = self.inputs.iter().filter(|(_, value)| !value.is_empty());
        Event {
            action,
            trigger: None,
            caller: Some(self.caller.trim().to_owned()).filter(|caller| !caller.is_empty()),
            groups: self
                .groups
                .split([',', '，'])
                .map(str::trim)
                .filter(|group| !group.is_empty())
                .map(str::to_owned)
                .collect(),
            inputs: given.map(|(name, value)| (name.clone(), to_json(&typed_value(value)))).collect::<Map<_, _>>(),
            answers: self
                .answers
                .iter()
                .map(|(question, answer)| (question.clone(), Answer::Always(*answer)))
                .collect(),
            sets: self
                .effects
                .iter()
                .filter(|(function, effects)| {
                    self.run.case().effects.get(*function).unwrap_or(&Effects::default()) != *effects
                })
                .map(|(function, effects)| (function.clone(), effects.clone()))
                .collect(),
        }
    }

    /// Nothing is on offer inside a chain of automatic actions.
    pub fn offers(&self) -> Vec<Offer> {
        if self.run.is_mid_event() {
            Vec::new()
        } else {
            self.run.machine().offers(&self.run.case().unanswered(), &self.event(0))
        }
    }

    pub fn take(&mut self, action: i32) {
        let (before, program) = (self.run.past().len(), self.run.machine().program.clone());
        let blocked = self
            .offers()
            .into_iter()
            .find(|offer| program.actions[offer.action].id == action)
            .map(|offer| reason(&program, &offer));
        let sent = self.run.send_asking(&self.event(action));
        self.calm();
        match sent {
            Ok(()) => {
                self.intended = None;
                self.answers.retain(|question, _| !program.is_asked_by_join(question));
            }
            Err(Stop::Unanswered { question, .. }) => self.question = Some((question, action)),
            Err(Stop::Unavailable) => self.setback = blocked,
            Err(stop) if stop.is_refusal() => self.setback = Some(format!("Refused: {stop}.")),
            Err(stop) => self.setback = Some(format!("The engine would fail here: {stop}. The case is as it was.")),
        }
        let pause = (before..self.run.past().len()).find(|index| self.pauses_in_chains || self.hits_breakpoint(*index));
        self.move_to(pause.map_or(self.run.past().len(), |index| index + 1));
    }

    fn trigger(&mut self, id: i32) {
        let sent = self.run.send_asking(&Event { trigger: Some(id), inputs: Map::new(), ..self.event(0) });
        self.go_to(self.run.past().len());
        self.setback = sent.err().map(|stop| format!("The trigger function did not run: {stop}."));
    }

    /// Makes the fields say what the event at the present said.
    fn show_event(&mut self, event: &Event) {
        (self.caller, self.groups) = (event.caller.clone().unwrap_or_default(), event.groups.join(", "));
        for (name, value) in &mut self.inputs {
            *value = event
                .inputs
                .get(name)
                .filter(|value| !value.is_null())
                .map(|value| as_typed(&from_json(value)))
                .unwrap_or_default();
        }
    }

    fn entered(&self, index: usize) -> impl Iterator<Item = Key> {
        let notes = self.run.entries().get(index).into_iter().flat_map(|entry| &entry.notes);
        notes.filter_map(|note| {
            if let Note::Entered { record, .. } = note {
                Some(self.run.machine().program.steps[record.step].key)
            } else {
                None
            }
        })
    }

    fn hits_breakpoint(&self, index: usize) -> bool {
        self.entered(index).any(|step| self.breakpoints.contains(&step))
    }

    fn calm(&mut self) {
        (self.playing, self.question, self.setback) = (None, None, None);
    }

    fn move_to(&mut self, position: usize) {
        self.run.go_to(position);
        self.has_moved = true;
        self.to_reveal =
            self.run.past().len().checked_sub(1).map_or(Some(Key::START), |last| self.entered(last).next());
    }

    fn go_to(&mut self, position: usize) {
        self.calm();
        self.move_to(position);
    }

    pub fn restart(&mut self) {
        self.go_to(0);
    }

    /// A whole event at a time, unless the user is stepping through chains.
    pub fn back(&mut self) {
        let past = self.run.past();
        let by_transition = self.pauses_in_chains || self.run.is_mid_event();
        self.go_to(past.iter().rposition(|entry| by_transition || entry.begins_event).unwrap_or(0));
    }

    pub fn forward(&mut self) {
        if self.pauses_in_chains || self.run.is_mid_event() {
            self.go_to(self.run.past().len() + 1)
        } else {
            self.run_chain()
        }
    }

    /// Goes on to the end of an event, or to a breakpoint in it.
    fn run_chain(&mut self) {
        let (entries, next) = (self.run.entries(), self.run.past().len());
        let stop = (next..entries.len()).find(|index| {
            self.hits_breakpoint(*index) || entries.get(index + 1).is_none_or(|entry| entry.begins_event)
        });
        self.go_to(stop.map_or(next, |index| index + 1));
    }

    pub fn toggle_play(&mut self) {
        if self.playing.take().is_none() {
            self.go_to(if self.run.past().len() == self.run.entries().len() { 0 } else { self.run.past().len() });
            self.playing = Some(Playing { next: None, finale: None });
        }
    }

    pub fn tick(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        let Some(mut playing) = self.playing.take() else { return };
        let position = self.run.past().len();
        if now >= *playing.next.get_or_insert(now + SECONDS_PER_STEP / 2.0) {
            self.move_to(position + 1);
            self.run
                .past()
                .last()
                .map(|entry| entry.event.clone())
                .into_iter()
                .for_each(|event| self.show_event(&event));
            playing.next = Some(now + SECONDS_PER_STEP);
            if position + 1 >= self.run.entries().len() {
                self.setback = playing.finale;
                return;
            } else if self.hits_breakpoint(position) {
                return;
            }
        }
        context.request_repaint_after(Duration::from_secs_f64(playing.next.map_or(0.0, |next| next - now)));
        self.playing = Some(playing);
    }

    /// Loads stored events and plays them from the start, to end on what `fault` says.
    pub fn play<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>, fault: Option<String>) {
        (self.run, self.intended) = (Run::new(self.run.machine().clone()), None);
        let mut finale = None;
        for event in events {
            let action = self
                .run
                .machine()
                .program
                .actions
                .iter()
                .find(|action| action.id == event.action)
                .map_or_else(|| format!("action {}", event.action), |action| format!("“{}”", action.name));
            finale = self.run.send(event).err().map(|stop| format!("Next comes {action}, but {stop}."));
        }
        (self.answers, self.effects) = (self.run.case().answers.clone(), self.run.case().effects.clone());
        self.go_to(0);
        self.playing = Some(Playing { next: None, finale: finale.or(fault) });
    }

    /// The run up to the present, with what happened as its expectations.
    pub fn story(&self, name: &str) -> Story<Event> {
        Story::of((!name.is_empty()).then(|| name.to_owned()), self.run.events().cloned())
            .play(self.run.machine().clone())
            .0
    }
}
