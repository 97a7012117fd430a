//! A workflow in the simulator.

use std::collections::BTreeMap;

use serde_json::Map;

use super::{Effects, Event, Inputs, SimulatedCase, Simulator, Wait, explain, form, from_json};
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::machine::scenario::Testable;
use crate::machine::session::{Interactive, RunOverlay, Session, Transition};
use crate::machine::{Entry, Run};
use crate::workflow::approval::{APPROVED, COUNTERSIGNED, Countersign};
use crate::workflow::comparison::as_typed;
use crate::workflow::engine::{Case, JoinIndex, Phase, StepIndex, Stop, TraceEvent};

impl Interactive for Simulator {
    fn describe(&self, entry: &Entry<Self>) -> Transition {
        self.time_passing(entry).unwrap_or_else(|| explain::transition(&self.program, &entry.trace, actor(entry)))
    }

    fn describe_plainly(&self, entry: &Entry<Self>) -> Transition {
        self.time_passing(entry).unwrap_or_else(|| self.plain_transition(&entry.trace, actor(entry)))
    }

    fn entered(&self, entry: &Entry<Self>) -> Vec<Key> {
        let step = |event: &TraceEvent| match event {
            TraceEvent::Entered { record, .. } => Some(self.program.steps[record.step].key),
            _ => None,
        };
        entry.trace.iter().filter_map(step).collect()
    }

    fn mark_nodes(run: &Run<Self>, overlay: &mut RunOverlay) {
        let (simulator, SimulatedCase { case, clock, .. }) = (run.machine(), run.case());
        let program = &simulator.program;
        for (place, record) in case.current.iter().enumerate() {
            let key = program.steps[record.step].key;
            let holder =
                Some(simulator.holder(record)).filter(|it| !it.is_empty()).unwrap_or_else(|| message!("current"));
            let captions = [
                (&mut overlay.current, explain::status_and_owner(program, record).into()),
                (&mut overlay.holders, holder),
            ];
            for (captions, mut caption) in captions {
                if let Some(delay) = clock.due_words(place).filter(|_| clock.is_overdue(place)) {
                    caption = caption + " · " + delay;
                    overlay.overdue.insert(key);
                }
                let earlier = captions.remove(&key).filter(|earlier| !earlier.is_empty());
                captions.insert(key, earlier.map_or_else(Message::default, |earlier| earlier + ", ") + caption);
            }
        }
        if let Some(last) = case.history.last().map(|record| &program.steps[record.step])
            && case.phase == Phase::Completed
            && last.actions.is_empty()
        {
            overlay.current.insert(last.key, message!("complete"));
        }
        for waiting in Waiting::at_joins(run) {
            let count = message!("part-of-whole", part = waiting.arrived, whole = waiting.needed);
            overlay.joins.insert(program.joins[waiting.join].key, (count, waiting.message(simulator)));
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
        if let Some(reason) = session.machine().form_error(stop) {
            return reason;
        }
        match session.open_events().into_iter().find(|open| open.id == event.action) {
            Some(open) if *stop == Stop::Unavailable => open.reason,
            _ if stop.is_refusal() => message!("refused", stop = stop),
            _ => message!("engine-failed", stop = stop),
        }
    }

    fn playback_failure(&self, event: &Event, stop: &Stop) -> Message {
        message!("next-action-stops", action = self.event_title(event), stop = stop)
    }

    fn replay_failure(next: Option<Message>, stop: &Stop) -> Message {
        message!("workflow-run-cut-short", next = next.as_ref().map(explain::quoted).unwrap_or_default(), stop = stop)
    }

    fn update_inputs(&self, inputs: &mut Inputs) {
        inputs.values = self.loose_inputs(inputs);
    }

    fn show_event(&self, inputs: &mut Inputs, event: &Event) {
        if event.wait.is_some() {
            return;
        }
        (inputs.caller, inputs.groups) = (event.caller.clone().unwrap_or_default(), event.groups.join(", "));
        for (name, value) in &mut inputs.values {
            match event.inputs.get(name).filter(|value| !value.is_null()) {
                Some(given) => *value = as_typed(&from_json(given)),
                None if self.supplied_role(name).is_some() => {}
                None => value.clear(),
            }
        }
        inputs.form =
            event.inputs.iter().map(|(name, value)| (name.clone(), form::as_text(&from_json(value)))).collect();
    }

    fn load_inputs(inputs: &mut Inputs, last: &SimulatedCase) {
        inputs.effects.clone_from(&last.effects);
        inputs.form.clear();
    }
}

fn actor(entry: &Entry<Simulator>) -> Message {
    if entry.begins_event {
        entry.event.caller.as_deref().unwrap_or_default().into()
    } else {
        message!("automatic-word")
    }
}

impl Simulator {
    /// Empty if there is no such action.
    pub(super) fn action_name(&self, id: i32) -> Message {
        self.action(id).map(|action| action.name.clone()).unwrap_or_default()
    }

    /// `None` unless the entry moved the clock on.
    fn time_passing(&self, entry: &Entry<Self>) -> Option<Transition> {
        let title = entry.event.wait?.words();
        let line = |(step, delay): (StepIndex, Message)| self.program.steps[step].name.clone() + " · " + delay;
        let mut details: Vec<Message> = entry.case.clock.overdue().map(line).collect();
        if !details.is_empty() {
            details.push(message!("trace-engine-does-nothing"));
        }
        Some(Transition { title, actor: Message::default(), details })
    }

    /// The countersign that has this join, unless its author drew it as branches.
    fn countersign_at(&self, join: JoinIndex) -> Option<&Countersign> {
        let key = self.program.joins[join].key;
        self.approvals().countersign(key).filter(|countersign| countersign.key != key)
    }
}

impl Session<Simulator> {
    pub fn wait(&mut self, wait: Wait) {
        self.send(Ok(Event::waiting(wait)));
    }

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
            if let Some(countersign) = run.machine().countersign_at(join) {
                return Waiting::for_signers(run.machine(), case, join, countersign);
            }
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
            Some(Waiting { join, arrived: arrived.len(), needed, missing })
        };
        arrivals.retain(|_, arrivals| case.phase == Phase::Activated || !arrivals.is_empty());
        arrivals.into_iter().filter_map(waiting).collect()
    }

    /// `None` while the case is elsewhere. A signer who can still recall an approval has not reached the join.
    fn for_signers(simulator: &Simulator, case: &Case, join: JoinIndex, countersign: &Countersign) -> Option<Waiting> {
        let mut waiting = Waiting { join, arrived: 0, needed: countersign.needed(), missing: Vec::new() };
        for &step in &simulator.program.joins[join].feeders {
            let open = case.current.iter().find(|record| record.step == step);
            let Some(newest) = open.or_else(|| case.history.iter().rfind(|record| record.step == step)) else {
                continue;
            };
            if simulator.has_status(newest, APPROVED) || simulator.has_status(newest, COUNTERSIGNED) {
                waiting.arrived += 1;
            } else if open.is_some() {
                waiting.missing.push(step);
            }
        }
        (!waiting.missing.is_empty()).then_some(waiting)
    }

    pub fn message(&self, simulator: &Simulator) -> Message {
        let program = &simulator.program;

        let names = Message::join(self.missing.iter().map(|step| program.steps[*step].name.clone()), ", ");
        if let Some(Countersign { name, .. }) = simulator.countersign_at(self.join) {
            return message!("countersign-approvals", name = name, approved = self.arrived, needed = self.needed);
        }
        match self.needed.saturating_sub(self.arrived) {
            _ if self.missing.is_empty() => message!("join-condition-false"),
            more if more < self.missing.len() => message!("join-waits-for-some", more = more, names = names),
            _ => message!("join-waits-for-all", names = names),
        }
    }
}
