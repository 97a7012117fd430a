//! A workflow as a [`Machine`]: whole events with concrete callers and inputs, explained.

mod clock;
mod event;
mod explain;
mod form;
mod inputs;
mod mismatch;
mod people;
mod plain;
mod prompt;
mod scenarios;
mod session;
mod tasks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Value as Json, json};

use self::clock::Clock;
pub use self::clock::Wait;
use self::event::EventOracle;
pub use self::event::{Answer, Effects, Event, from_json, to_input, to_json};
pub use self::form::FormField;
pub use self::inputs::Inputs;
use self::people::Person;
pub use self::session::Waiting;
pub use self::tasks::{OpenAction, OpenTask};
use super::Workflow;
use super::approval::{Approvals, Task, TaskAction};
use super::engine::*;
use crate::base::key::Key;
use crate::base::message::{Message, message};
use crate::machine::{Answers, Coverage, Effect, Entry, Frame, Machine, OpenEvent, Readiness};

/// Of a cycle of automatic actions, only so many are named.
const MAX_NAMED_ACTIONS: usize = 6;

#[derive(Clone)]
pub struct Simulator {
    pub program: Rc<Program>,
    /// For its fields, its roles and its words.
    workflow: Rc<Workflow>,
}

/// A case, and what the user has said so far about code that cannot be run.
#[derive(Clone, Debug, Default)]
pub struct SimulatedCase {
    pub case: Case,
    pub clock: Clock,
    /// The caller of the initial action.
    pub starter: Option<String>,
    pub answers: Answers,
    pub effects: BTreeMap<String, Effects>,
}

impl SimulatedCase {
    /// For a session, which keeps the user's answers itself, where they can be changed and forgotten.
    pub fn unanswered(&self) -> SimulatedCase {
        SimulatedCase { answers: BTreeMap::new(), ..self.clone() }
    }
}

/// An action that the case could be offered, and whether it is.
pub struct Offer {
    pub action: ActionIndex,
    /// `None` for an initial or a global action.
    pub step: Option<StepIndex>,
    pub available: Result<bool, Stop>,
    pub trace: Vec<TraceEvent>,
}

impl Offer {
    pub fn readiness(&self) -> Readiness {
        match self.available {
            Ok(true) => Readiness::Ready,
            Err(Stop::Unanswered { .. }) => Readiness::Asks,
            _ => Readiness::Blocked,
        }
    }
}

impl Simulator {
    pub fn new(workflow: &Workflow) -> Simulator {
        Simulator { program: Rc::new(Program::new(workflow)), workflow: Rc::new(workflow.clone()) }
    }

    /// For replaying runs that no person reads.
    pub fn of(program: Rc<Program>) -> Simulator {
        Simulator { program, workflow: Rc::default() }
    }

    /// Whether it was designed in its owner's words, and so is best explained in them.
    pub fn is_approval(&self) -> bool {
        let approvals = self.approvals();
        !approvals.fields.is_empty() || approvals.tasks.iter().any(|task| task.never_requester)
    }

    fn approvals(&self) -> &Approvals {
        self.workflow.approvals()
    }

    fn task(&self, step: StepIndex) -> Option<&Task> {
        self.approvals().task(self.program.steps[step].key)
    }

    fn task_action(&self, offer: &Offer) -> Option<&TaskAction> {
        let key = self.program.actions[offer.action].key;
        match offer.step {
            Some(step) => self.task(step)?.actions.iter().find(|action| action.key == key),
            None => self.approvals().action(key).map(|(_, action)| action),
        }
    }

    fn action(&self, id: i32) -> Option<&ActionCode> {
        self.program.actions.iter().find(|action| action.id == id)
    }

    /// Such as “Approve” in “Manager review”. By its id only if the workflow has no such action.
    fn action_title(&self, id: i32) -> Message {
        self.action(id).map_or_else(|| message!("action-with-id", id = id), |action| self.title_of(action))
    }

    fn title_of(&self, action: &ActionCode) -> Message {
        match self.approvals().action(action.key) {
            Some((Some(task), _)) => message!("action-of-step", action = action.name, step = task.name),
            _ => explain::quoted(&action.name),
        }
    }

    /// In the engine's order, for the caller and inputs of `event`.
    pub fn offers(&self, simulated: &SimulatedCase, event: &Event) -> Vec<Offer> {
        let (program, case) = (&*self.program, &simulated.case);
        let shared = match case.phase {
            Phase::Created => &program.initial_actions[..],
            Phase::Activated => &program.global_actions,
            Phase::Completed => &[],
        };
        let mut seen = BTreeSet::new();
        let steps = case.current.iter().map(|record| record.step).filter(|step| seen.insert(*step));
        let of_steps =
            steps.flat_map(|step| program.steps[step].actions.iter().map(move |action| (*action, Some(step))));
        let offer = |(action, step)| {
            let (mut oracle, mut trace) = (EventOracle::new(program, simulated, event), Vec::new());
            let available = Interpreter::new(program, &mut case.clone(), &mut oracle, &mut trace).offers(action, step);
            Offer { action, step, available, trace }
        };
        shared.iter().map(|action| (*action, None)).chain(of_steps).map(offer).collect()
    }

    /// The permissions of the current steps, and whether each is granted to the caller of `event`.
    pub fn permissions(&self, simulated: &SimulatedCase, event: &Event) -> Vec<(&str, Result<bool, Stop>)> {
        let (program, mut all) = (&*self.program, Vec::new());
        for &Record { step, .. } in &simulated.case.current {
            for (name, restriction) in &program.steps[step].permissions {
                let (mut case, mut oracle) = (simulated.case.clone(), EventOracle::new(program, simulated, event));
                let granted = Interpreter::new(program, &mut case, &mut oracle, &mut Vec::new())
                    .grants(restriction.as_ref(), step);
                all.push((name.as_str(), granted));
            }
        }
        all
    }

    fn endless(&self, frames: &[Frame<Self>]) -> Stop {
        let (mut seen, mut names) = (BTreeSet::new(), Vec::new());
        for event in frames[frames.len() / 2..].iter().flat_map(|frame| &frame.trace) {
            if let TraceEvent::Acting { action, .. } = *event
                && names.len() < MAX_NAMED_ACTIONS
                && seen.insert(action)
            {
                names.push(explain::quoted(&self.program.actions[action].name));
            }
        }
        Stop::Endless(Message::join(names, " → "))
    }
}

impl Machine for Simulator {
    type Case = SimulatedCase;
    type Event = Event;
    type Inputs = Inputs;
    type TraceEvent = TraceEvent;
    type Stop = Stop;

    fn open_events(&self, simulated: &SimulatedCase, inputs: &Inputs, answers: &Answers) -> Vec<OpenEvent> {
        let (offers, is_plain) = (self.shown_offers(simulated, inputs, answers), self.is_approval());
        offers.iter().map(|offer| self.open_event(offer, simulated, is_plain)).collect()
    }

    fn event(&self, action: i32, case: &SimulatedCase, inputs: &Inputs) -> Result<Event, Message> {
        self.filled_in(action, case, inputs)
    }

    fn step(&self, before: &SimulatedCase, event: &Event) -> Effect<Self> {
        // The engine ignores any call to a completed case, silently.
        if before.case.phase == Phase::Completed {
            return Effect { frames: Vec::new(), stop: None };
        }
        let mut now = before.clone();
        if let Some(wait) = event.wait {
            if before.case.phase == Phase::Created {
                return Effect { frames: Vec::new(), stop: Some(Stop::Failed(message!("clock-not-started"))) };
            }
            now.clock.advance(wait);
            return Effect { frames: vec![Frame { case: now, trace: Vec::new() }], stop: None };
        }
        let mut oracle = EventOracle::new(&self.program, before, event);
        now.answers.extend(event.answers.iter().filter_map(|(it, answer)| Some((it.clone(), answer.at(usize::MAX)?))));
        now.effects.extend(event.sets.clone());
        if before.case.phase == Phase::Created {
            now.starter.clone_from(&event.caller);
        }
        let mut frames: Vec<Frame<Self>> = Vec::new();
        let mut last = None;
        loop {
            let mut trace = Vec::new();
            let mut interpreter = Interpreter::new(&self.program, &mut now.case, &mut oracle, &mut trace);
            let progress = match (last, event.trigger) {
                (Some(action), _) => interpreter.run_automatic(action),
                (None, Some(trigger)) => interpreter.trigger(trigger),
                (None, None) => interpreter.act(event.action),
            };
            oracle.next_transition();
            now.clock.follow(&trace, &now.case);
            let is_transition = trace.iter().any(|it| matches!(it, TraceEvent::Acting { .. }));
            match frames.last_mut() {
                Some(frame) if !is_transition => {
                    frame.case = now.clone();
                    frame.trace.extend(trace.into_iter().filter(|it| matches!(it, TraceEvent::Completed { .. })));
                }
                _ => frames.push(Frame { case: now.clone(), trace }),
            }
            let stop = match progress {
                Ok(Progress::Done) => return Effect { frames, stop: None },
                Ok(Progress::After(_)) if frames.len() > MAX_CHAIN_LENGTH => self.endless(&frames),
                Ok(Progress::After(action)) => {
                    last = Some(action);
                    continue;
                }
                Err(stop) => stop,
            };
            // The engine undoes nothing, so what ran before a validator refused stays done.
            if !stop.is_refusal() || now.case == before.case || now.case.phase == Phase::Created {
                frames.clear();
            }
            return Effect { frames, stop: Some(stop) };
        }
    }

    fn is_refusal(stop: &Stop) -> bool {
        stop.is_refusal()
    }

    fn question(stop: &Stop) -> Option<&str> {
        if let Stop::Unanswered { question, .. } = stop { Some(question) } else { None }
    }

    fn add_answer(event: &mut Event, question: String, answer: bool) {
        event.answers.insert(question, Answer::Always(answer));
    }

    fn take_answers(case: &mut SimulatedCase) -> Answers {
        std::mem::take(&mut case.answers)
    }

    fn summary(&self, case: &SimulatedCase) -> SimulatedCase {
        SimulatedCase { clock: case.clock.only_overdue(), ..SimulatedCase::default() }
    }

    fn observe(&self, simulated: &SimulatedCase, event: &Event, is_wanted: &dyn Fn(&str) -> bool) -> Json {
        let (program, case) = (&self.program, &simulated.case);
        let text = |symbol| program.symbols.text(symbol).to_string();
        let id = |record: &Record| program.steps[record.step].id;
        let mut current = Vec::new();
        for (place, record) in case.current.iter().enumerate() {
            let owner = (record.owner != Symbol::NONE).then(|| text(record.owner));
            let mut observed = json!({"step": id(record), "status": text(record.status), "owner": owner});
            if simulated.clock.is_overdue(place) {
                observed["overdue"] = true.into();
            }
            current.push(observed);
        }
        current.sort_by_key(|record| record["step"].as_i64());
        let history = if is_wanted("history") { &case.history[..] } else { &[] };
        let history = history.iter().map(|it| json!({"step": id(it), "status": text(it.status), "action": it.action}));
        let offers = self.offers(simulated, &Event { answers: BTreeMap::new(), ..event.clone() });
        let ids = |wanted: fn(&Result<bool, Stop>) -> bool| -> BTreeSet<i32> {
            offers.iter().filter(|it| wanted(&it.available)).map(|it| program.actions[it.action].id).collect()
        };
        // One failing condition empties the engine's whole list.
        let is_listed = ids(|available| !matches!(available, Ok(_) | Err(Stop::Unanswered { .. }))).is_empty();
        let mut after = json!({
            "finished": case.phase == Phase::Completed,
            "current": current,
            "history": history.collect::<Vec<_>>(),
            "available": if is_listed { ids(|available| *available == Ok(true)) } else { BTreeSet::new() },
        });
        let undecided = ids(|available| matches!(available, Err(Stop::Unanswered { .. })));
        if !undecided.is_empty() {
            after["undecided"] = json!(undecided);
        }
        let permissions = self.permissions(simulated, event);
        if !permissions.is_empty() {
            after["permissions"] =
                permissions.iter().filter(|(_, it)| *it == Ok(true)).map(|(name, _)| *name).collect();
        }
        if !case.data.is_empty() {
            after["data"] =
                json!(case.data.iter().map(|(name, value)| (text(*name), to_json(value))).collect::<BTreeMap<_, _>>());
        }
        after
    }

    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage) {
        let (program, mut from) = (&*self.program, Key::START);
        for event in entries.iter().flat_map(|entry| &entry.trace) {
            match *event {
                TraceEvent::Acting { action, step } => {
                    let own = step.map_or(Key::START, |step| program.steps[step].key);
                    from = if program.global_actions.contains(&action) { Key::ANYWHERE } else { own };
                    coverage.keys.insert(program.actions[action].key);
                }
                TraceEvent::Split(split) => from = program.splits[split].key,
                TraceEvent::Arrived { join, .. } => from = program.joins[join].key,
                TraceEvent::Chose(outcome) | TraceEvent::Entered { by: outcome, .. } => {
                    coverage.keys.insert(program.outcomes[outcome].key);
                    coverage.wires.insert((from, program.outcomes[outcome].key));
                }
                _ => continue,
            }
            coverage.keys.insert(from);
            if let TraceEvent::Entered { record, .. } = event {
                coverage.keys.insert(program.steps[record.step].key);
            }
        }
    }
}
