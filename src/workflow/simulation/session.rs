//! A workflow in the simulator.

use std::collections::BTreeMap;

use serde_json::Map;

use super::{Effects, Event, Inputs, SimulatedCase, Simulator, explain, from_json};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::machine::session::{Interactive, RunOverlay, Session, Transition};
use crate::machine::{Entry, Run};
use crate::workflow::comparison::as_typed;
use crate::workflow::engine::{ActionCode, JoinIndex, Phase, Program, StepIndex, Stop, TraceEvent};

impl Interactive for Simulator {
    fn describe(&self, entry: &Entry<Self>) -> Transition {
        let caller = entry.event.caller.as_deref().unwrap_or_default();
        let actor = if entry.begins_event { caller.into() } else { message!("automatic-word") };
        explain::transition(&self.program, &entry.trace, actor)
    }

    fn entered(&self, entry: &Entry<Self>) -> Vec<Key> {
        let step = |event: &TraceEvent| match event {
            TraceEvent::Entered { record, .. } => Some(self.program.steps[record.step].key),
            _ => None,
        };
        entry.trace.iter().filter_map(step).collect()
    }

    fn mark_nodes(run: &Run<Self>, overlay: &mut RunOverlay) {
        let (program, case) = (&*run.machine().program, &run.case().case);
        for record in &case.current {
            let (key, status) = (program.steps[record.step].key, explain::status_and_owner(program, record));
            let earlier = overlay.current.remove(&key).filter(|earlier| !earlier.is_empty());
            overlay.current.insert(key, earlier.map_or_else(Message::default, |earlier| earlier + ", ") + status);
        }
        if let Some(last) = case.history.last().map(|record| &program.steps[record.step])
            && case.phase == Phase::Completed
            && last.actions.is_empty()
        {
            overlay.current.insert(last.key, message!("complete"));
        }
        for waiting in Waiting::at_joins(run) {
            let count = message!("part-of-whole", part = waiting.arrived, whole = waiting.needed);
            overlay.joins.insert(program.joins[waiting.join].key, (count, waiting.message(program)));
        }
    }

    fn migrate(&self, old: &Self, event: &Event) -> Event {
        let same = old.action(event.action).and_then(|old| self.program.actions.iter().find(|it| it.key == old.key));
        Event { action: same.map_or(event.action, |action| action.id), ..event.clone() }
    }

    fn is_asked_each_time(&self, question: &str) -> bool {
        self.program.is_asked_by_join(question)
    }

    fn question_title(&self, event: &Event, question: &str) -> Message {
        let name = self.action_name(event.action);
        if self.program.is_asked_by_join(question) {
            message!("join-question-title", name = name)
        } else {
            message!("question-title", name = name)
        }
    }

    fn send_failure(session: &Session<Self>, event: &Event, stop: &Stop) -> Message {
        match session.open_events().into_iter().find(|open| open.id == event.action) {
            Some(open) if *stop == Stop::Unavailable => open.reason,
            _ if stop.is_refusal() => message!("refused", stop = stop),
            _ => message!("engine-failed", stop = stop),
        }
    }

    fn playback_failure(&self, event: &Event, stop: &Stop) -> Message {
        let name = self.action(event.action).map(|action| explain::quoted(&action.name));
        let action = name.unwrap_or_else(|| message!("action-with-id", id = event.action));
        message!("next-action-stops", action = action, stop = stop)
    }

    fn replay_failure(next: Option<Message>, stop: &Stop) -> Message {
        message!("workflow-run-cut-short", next = next.as_ref().map(explain::quoted).unwrap_or_default(), stop = stop)
    }

    fn update_inputs(&self, inputs: &mut Inputs) {
        let typed = |name: &str| inputs.values.iter().find(|(known, _)| known == name).cloned();
        inputs.values =
            self.input_names().into_iter().map(|name| typed(&name).unwrap_or((name, String::new()))).collect();
    }

    fn show_event(inputs: &mut Inputs, event: &Event) {
        (inputs.caller, inputs.groups) = (event.caller.clone().unwrap_or_default(), event.groups.join(", "));
        for (name, value) in &mut inputs.values {
            let given = event.inputs.get(name).filter(|value| !value.is_null());
            *value = given.map(|value| as_typed(&from_json(value))).unwrap_or_default();
        }
    }

    fn load_inputs(inputs: &mut Inputs, last: &SimulatedCase) {
        inputs.effects.clone_from(&last.effects);
    }
}

impl Simulator {
    fn action(&self, id: i32) -> Option<&ActionCode> {
        self.program.actions.iter().find(|action| action.id == id)
    }

    /// Empty if there is no such action.
    pub(super) fn action_name(&self, id: i32) -> Message {
        self.action(id).map(|action| action.name.clone()).unwrap_or_default()
    }
}

impl Session<Simulator> {
    pub fn run_trigger(&mut self, id: i32) {
        let event = Event { trigger: Some(id), inputs: Map::new(), ..self.inputs.event(0, self.case()) };
        let stop = self.try_send(&event).err();
        self.controls.notice = stop.map(|stop| message!("trigger-failed", stop = stop));
    }

    /// Says what a skipped function sets, and replays the run with that.
    pub fn set_effects(&mut self, function: &str, effects: Effects) {
        self.inputs.effects.insert(function.to_owned(), effects);
        let mut sets = self.inputs.effects.clone();
        sets.retain(|_, effects| *effects != Effects::default());
        // Given once, with the first event, they hold for the whole run.
        let stop = self.rewrite(|event| Event { sets: std::mem::take(&mut sets), ..event.clone() });
        self.controls.notice = stop.map(|stop| message!("run-cut-by-answer", stop = stop));
    }
}

/// Whom a join is waiting for.
pub struct Waiting {
    pub join: JoinIndex,
    pub arrived: usize,
    pub needed: usize,
    missing: Vec<StepIndex>,
}

impl Waiting {
    /// For each join that has not fired since its last arrival, while the case runs.
    pub fn at_joins(run: &Run<Simulator>) -> Vec<Waiting> {
        let (program, case) = (&run.machine().program, &run.case().case);
        let mut arrivals: BTreeMap<JoinIndex, Vec<StepIndex>> =
            (0..program.joins.len()).map(|join| (join, Vec::new())).collect();
        let mut acting = None;
        for event in run.past().iter().flat_map(|entry| &entry.trace) {
            match *event {
                TraceEvent::Acting { step, .. } => acting = step,
                TraceEvent::Arrived { join, fired: true } => _ = arrivals.remove(&join),
                TraceEvent::Arrived { join, .. } => arrivals.entry(join).or_default().extend(acting),
                TraceEvent::Entered { record, .. } => {
                    for join in &program.steps[record.step].feeds {
                        arrivals.entry(*join).or_default().retain(|step| *step != record.step);
                    }
                }
                _ => {}
            }
        }
        let waiting = |(join, arrivals): (JoinIndex, Vec<StepIndex>)| {
            let code = &program.joins[join];
            // A branch that came with another status than the join wants is still waited for.
            let counts = |step: &StepIndex| {
                let status = case.history.iter().rfind(|record| record.step == *step).map(|record| record.status);
                let is_wanted = |(branch, statuses): &(_, Vec<_>)| {
                    branch == step && status.is_some_and(|it| statuses.contains(&it))
                };
                arrivals.contains(step) && code.tally.as_ref().is_none_or(|tally| tally.branches.iter().any(is_wanted))
            };
            let (steps, needed) = code.tally.as_ref().map_or((code.feeders.clone(), code.feeders.len()), |tally| {
                (tally.branches.iter().map(|(step, _)| *step).collect(), tally.needed)
            });
            let (arrived, missing): (Vec<StepIndex>, Vec<StepIndex>) = steps.into_iter().partition(counts);
            Waiting { join, arrived: arrived.len(), needed, missing }
        };
        arrivals.retain(|_, arrivals| case.phase == Phase::Activated || !arrivals.is_empty());
        arrivals.into_iter().map(waiting).collect()
    }

    pub fn message(&self, program: &Program) -> Message {
        let id = program.joins[self.join].id;
        let names = Message::join(self.missing.iter().map(|step| program.steps[*step].name.clone()), ", ");
        match self.needed.saturating_sub(self.arrived) {
            _ if self.missing.is_empty() => message!("join-condition-false", id = id),
            more if more < self.missing.len() => message!("join-waits-for-some", id = id, more = more, names = names),
            _ => message!("join-waits-for-all", id = id, names = names),
        }
    }
}
