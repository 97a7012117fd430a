//! A workflow's run in the window.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Context, Ui};
use serde_json::Map;

use super::{Player, Simulation};
use crate::app::canvas::{ActionButton, Overlay, Readiness};
use crate::base::key::Key;
use crate::base::message::tr;
use crate::notation::{self, Design};
use crate::machine::scenario::Scenario;
use crate::machine::{Machine, Run};
use crate::workflow::Workflow;
use crate::workflow::comparison::{as_typed, typed_value};
use crate::workflow::engine::{Note, Phase, Stop};
use crate::workflow::simulation::{
    Answer, Effects, Event, Offer, Simulator, Telling, Waiting, from_json, reason, standing, to_json,
};

pub struct Session {
    workflow: Arc<Workflow>,
    pub run: Run<Simulator>,
    /// The run as the user made it, while a later design cuts it short. If the design is mended, all of it comes back.
    intended: Option<Run<Simulator>>,
    pub caller: String,
    pub groups: String,
    /// Names, and values as typed. An empty value is no input.
    pub inputs: Vec<(String, String)>,
    pub answers: BTreeMap<String, bool>,
    /// For a function's signature, what it would set.
    pub effects: BTreeMap<String, Effects>,
    pub pauses_in_chains: bool,
    /// A condition that the user must answer before this action can be taken.
    pub question: Option<(String, i32)>,
    pub player: Player,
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
            pauses_in_chains: false,
            question: None,
            player: Player::default(),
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

    /// Replays the run with what the user now says that the skipped functions set.
    pub fn apply_effects(&mut self) {
        let mut said = self.effects.clone();
        said.retain(|_, effects| *effects != Effects::default());
        let said = std::cell::Cell::new(said);
        // Said once, at the first event, it holds for the whole run.
        let (run, stop) =
            self.run.replayed_on(self.run.machine().clone(), |event| Event { sets: said.take(), ..event.clone() });
        self.run = run;
        self.player.setback = stop.map(|stop| tr!(ui, "with-that-the-run", stop = stop));
    }

    /// What the fields say, as an event.
    pub fn event(&self, action: i32) -> Event {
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

    pub fn trigger(&mut self, id: i32) {
        let sent = self.run.send_asking(&Event { trigger: Some(id), inputs: Map::new(), ..self.event(0) });
        self.go_to(self.run.past().len());
        self.player.setback = sent.err().map(|stop| tr!(ui, "the-trigger-function-did", stop = stop));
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
        self.entered(index).any(|step| self.player.breakpoints.contains(&step))
    }

    fn calm(&mut self) {
        self.player.calm();
        self.question = None;
    }

    fn move_to(&mut self, position: usize) {
        self.run.go_to(position);
        self.player
            .show(self.run.past().len().checked_sub(1).map_or(Some(Key::START), |last| self.entered(last).next()));
    }

    pub fn go_to(&mut self, position: usize) {
        self.calm();
        self.move_to(position);
    }

    /// Goes on to the end of an event, or to a breakpoint in it.
    pub fn run_chain(&mut self) {
        let (entries, next) = (self.run.entries(), self.run.past().len());
        let stop = (next..entries.len()).find(|index| {
            self.hits_breakpoint(*index) || entries.get(index + 1).is_none_or(|entry| entry.begins_event)
        });
        self.go_to(stop.map_or(next, |index| index + 1));
    }
}

impl Simulation for Session {
    fn follow(&mut self, design: &Design) {
        let Some(workflow) = design.workflow().filter(|workflow| !Arc::ptr_eq(&self.workflow, workflow)) else {
            return;
        };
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
        self.player.setback = stop.map(|stop| tr!(ui, "workflow-run-cut-short", next = next, stop = stop));
        self.question = None;
        self.list_inputs();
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
            let position = self.run.past().len();
            self.move_to(position + 1);
            self.run
                .past()
                .last()
                .map(|entry| entry.event.clone())
                .into_iter()
                .for_each(|event| self.show_event(&event));
            self.player.advanced(self.position(), self.hits_breakpoint(position));
        }
    }

    fn take(&mut self, action: i32) {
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
            Err(Stop::Unavailable) => self.player.setback = blocked,
            Err(stop) if stop.is_refusal() => self.player.setback = Some(tr!(ui, "refused", stop = stop)),
            Err(stop) => self.player.setback = Some(tr!(ui, "the-engine-would-fail", stop = stop)),
        }
        let pause = (before..self.run.past().len()).find(|index| self.pauses_in_chains || self.hits_breakpoint(*index));
        self.move_to(pause.map_or(self.run.past().len(), |index| index + 1));
    }

    /// A whole event at a time, unless the user is stepping through chains.
    fn back(&mut self) {
        let past = self.run.past();
        let by_transition = self.pauses_in_chains || self.run.is_mid_event();
        self.go_to(past.iter().rposition(|entry| by_transition || entry.begins_event).unwrap_or(0));
    }

    fn forward(&mut self) {
        if self.pauses_in_chains || self.run.is_mid_event() {
            self.go_to(self.run.past().len() + 1)
        } else {
            self.run_chain()
        }
    }

    fn play(&mut self, events: &[design::Event], fault: Option<String>) {
        (self.run, self.intended) = (Run::new(self.run.machine().clone()), None);
        let mut finale = None;
        for event in &events.iter().filter_map(design::Event::of_workflow).collect::<Vec<_>>() {
            let action = self
                .run
                .machine()
                .program
                .actions
                .iter()
                .find(|action| action.id == event.action)
                .map_or_else(|| tr!(ui, "unknown-action", id = event.action), |action| format!("“{}”", action.name));
            finale = self.run.send(event).err().map(|stop| tr!(ui, "next-action-stops", action = action, stop = stop));
        }
        (self.answers, self.effects) = (self.run.case().answers.clone(), self.run.case().effects.clone());
        self.go_to(0);
        self.player.start(finale.or(fault));
    }

    fn scenario(&self, name: Option<String>) -> Scenario<design::Event> {
        Scenario::of(name, self.run.events().cloned())
            .play(self.run.machine().clone())
            .0
            .wrapped(design::Event::Workflow)
    }

    fn add_to(&self, overlay: &mut Overlay) {
        let (program, case) = (&*self.run.machine().program, &self.run.case().case);
        self.run.machine().cover(self.run.past(), &mut overlay.taken);
        overlay.breakpoints.clone_from(&self.player.breakpoints);
        for record in &case.current {
            let text = overlay.current.entry(program.steps[record.step].key).or_default();
            *text += &format!("{}{}", if text.is_empty() { "" } else { ", " }, standing(program, record));
        }
        if let Some(last) = case
            .history
            .last()
            .filter(|last| case.phase == Phase::Completed && program.steps[last.step].actions.is_empty())
        {
            overlay.current.insert(program.steps[last.step].key, tr!(ui, "complete").into());
        }
        for offer in self.offers() {
            let node =
                offer.step.map_or(if case.phase == Phase::Created { Key::START } else { Key::ANYWHERE }, |step| {
                    program.steps[step].key
                });
            let state = match offer.available {
                Ok(true) => Readiness::Ready,
                Err(Stop::Unanswered { .. }) => Readiness::Asks,
                _ => Readiness::Blocked,
            };
            let action = &program.actions[offer.action];
            overlay.buttons.insert(
                (node, action.key),
                ActionButton { id: action.id, name: action.name.clone(), state, reason: reason(program, &offer) },
            );
        }
        for waiting in Waiting::at_joins(&self.run) {
            overlay.joins.insert(
                program.joins[waiting.join].key,
                (tr!(ui, "part-of-whole", part = waiting.arrived, whole = waiting.needed), waiting.words(program)),
            );
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        super::panel::show(ui, self);
    }

    fn history(&mut self, ui: &mut Ui) {
        super::panel::history(ui, self);
    }
}
