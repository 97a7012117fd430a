//! A workflow as a [`Machine`]: whole events with concrete callers and inputs, explained.

mod coverage;
mod event;
mod explain;
mod waiting;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::json;

pub use event::{Answer, Effects, Event, from_json, to_input, to_json};
pub use explain::{Telling, reason, standing};
pub use waiting::Waiting;

use self::event::EventOracle;
use super::comparison::{Store, variable_read};
use super::engine::*;
use super::{Workflow, builtin::Builtin};
use crate::machine::{Coverage, Effect, Entry, Frame, Machine, Run};
use crate::script::{Expr, template};

#[derive(Clone)]
pub struct Simulator {
    pub program: Rc<Program>,
}

/// A case, and what the user has said so far about code that cannot be run.
#[derive(Clone, Debug, Default)]
pub struct Situation {
    pub case: Case,
    pub answers: BTreeMap<String, bool>,
    pub effects: BTreeMap<String, Effects>,
}

impl Situation {
    /// For a front end that keeps the user's answers itself, where they can be changed and forgotten.
    pub fn unanswered(&self) -> Situation {
        Situation { answers: BTreeMap::new(), ..self.clone() }
    }
}

/// An action that the case could be offered, and whether it is.
pub struct Offer {
    pub action: ActionIndex,
    /// Nothing for an initial or a global action.
    pub step: Option<StepIndex>,
    pub available: Result<bool, Stop>,
    pub notes: Vec<Note>,
}

impl Simulator {
    pub fn new(workflow: &Workflow) -> Simulator {
        Simulator { program: Rc::new(Program::new(workflow)) }
    }

    /// In the engine's order, for the caller and inputs of `event`.
    pub fn offers(&self, situation: &Situation, event: &Event) -> Vec<Offer> {
        let (program, case) = (&*self.program, &situation.case);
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
            let mut notes = Vec::new();
            let available = Interpreter::new(
                program,
                &mut case.clone(),
                &mut EventOracle::new(program, situation, event),
                &mut notes,
            )
            .offers(action, step);
            Offer { action, step, available, notes }
        };
        shared.iter().map(|action| (*action, None)).chain(of_steps).map(offer).collect()
    }

    /// The permissions of the current steps, and whether each is granted to the caller of `event`.
    pub fn permissions(&self, situation: &Situation, event: &Event) -> Vec<(&str, Result<bool, Stop>)> {
        let program = &*self.program;
        let all = situation.case.current.iter().flat_map(|record| {
            program.steps[record.step].permissions.iter().map(|permission| (record.step, permission))
        });
        let granted = all.map(|(step, (name, restriction))| {
            let mut oracle = EventOracle::new(program, situation, event);
            (
                name.as_str(),
                Interpreter::new(program, &mut situation.case.clone(), &mut oracle, &mut Vec::new())
                    .grants(restriction.as_ref(), step),
            )
        });
        granted.collect()
    }

    /// The names that conditions, functions and results read from the caller's inputs, in order of first use.
    pub fn input_names(&self) -> Vec<String> {
        let program = &self.program;
        let mut names: Vec<String> = Vec::new();
        let mut set: Vec<&str> = program.registers.iter().map(|(name, _)| &**name).collect();
        let mut templates: Vec<&Rc<str>> = program
            .outcomes
            .iter()
            .flat_map(|it| [&it.old_status, &it.status, &it.owner])
            .filter_map(|text| text.template.as_ref())
            .collect();
        for call in &program.calls {
            match &call.code {
                Code::Builtin { kind: Builtin::Caller, .. } => set.push("caller"),
                Code::Builtin { kind: Builtin::MostRecentOwner, .. } => set.push("mostRecentOwner"),
                Code::Builtin { step, subject, .. } => {
                    templates.extend([step, subject].into_iter().flatten().filter_map(|text| text.template.as_ref()))
                }
                Code::Script { template, .. } => templates.extend(template),
                Code::Opaque | Code::Missing => {}
            }
            call.script().into_iter().for_each(|script| {
                script.each_expr(|expr| match (variable_read(expr), expr.as_call()) {
                    (Some((Store::Input, name)), _) => names.push(name.to_owned()),
                    (_, Some((_, "containsKey", [name]))) => names.extend(name.as_text().map(str::to_owned)),
                    (_, Some((Expr::Name(_), _, [name, _]))) => set.extend(name.as_text()),
                    _ => names.extend(expr.as_path().filter(|path| path.starts_with("entry."))),
                });
            });
        }
        let is_provided = |name: &str| PROVIDED.contains(&name.split('.').next().unwrap_or(name));
        names.retain(|name| {
            !PROVIDED.contains(&name.as_str()) && program.registers.iter().all(|(register, _)| **register != **name)
        });
        names.extend(
            templates
                .into_iter()
                .flat_map(|text| template::names(text))
                .filter(|name| !set.contains(name) && !is_provided(name))
                .map(str::to_owned),
        );
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    fn endless(&self, frames: &[Frame<Self>]) -> Stop {
        let mut seen = BTreeSet::new();
        let late = frames[frames.len() / 2..].iter().flat_map(|frame| &frame.notes);
        let actions = late.filter_map(|note| if let Note::Acting { action, .. } = note { Some(*action) } else { None });
        let names: Vec<String> = actions
            .filter(|action| seen.insert(*action))
            .take(6)
            .map(|action| format!("“{}”", self.program.actions[action].name))
            .collect();
        Stop::Endless(names.join(" → "))
    }
}

impl Run<Simulator> {
    /// Sends `event` with only those of its answers that the engine asks for, so that a saved run holds no others.
    /// What was answered earlier in the run but is missing from `event` is asked again.
    pub fn send_asking(&mut self, event: &Event) -> Result<(), Stop> {
        self.finish_event();
        let forgetful = self.case().unanswered();
        let mut lean = Event { answers: BTreeMap::new(), ..event.clone() };
        while let Some(Stop::Unanswered { call, question }) = self.machine().step(&forgetful, &lean).stop {
            let Some(answer) = event.answers.get(&question).filter(|_| !lean.answers.contains_key(&question)) else {
                return Err(Stop::Unanswered { call, question });
            };
            lean.answers.insert(question, answer.clone());
        }
        self.send(&lean)
    }
}

impl Machine for Simulator {
    type Case = Situation;
    type Event = Event;
    type Note = Note;
    type Stop = Stop;

    fn new_case(&self) -> Situation {
        Situation::default()
    }

    fn step(&self, before: &Situation, event: &Event) -> Effect<Self> {
        // The engine ignores any call to a completed case, without a word.
        if before.case.phase == Phase::Completed {
            return Effect { frames: Vec::new(), stop: None };
        }
        let mut oracle = EventOracle::new(&self.program, before, event);
        let mut now = event.remembered_in(before);
        let mut frames: Vec<Frame<Self>> = Vec::new();
        let mut last = None;
        loop {
            let mut notes = Vec::new();
            let mut turn = Interpreter::new(&self.program, &mut now.case, &mut oracle, &mut notes);
            let progress = match last {
                None => match event.trigger {
                    Some(trigger) => turn.trigger(trigger),
                    None => turn.act(event.action),
                },
                Some(action) => turn.carry_on(action),
            };
            oracle.next_transition();
            let is_transition = notes.iter().any(|note| matches!(note, Note::Acting { .. }));
            match frames.last_mut() {
                Some(frame) if !is_transition => {
                    frame.case = now.clone();
                    frame.notes.extend(notes.into_iter().filter(|note| matches!(note, Note::Completed { .. })));
                }
                _ => frames.push(Frame { case: now.clone(), notes }),
            }
            let stop = match progress {
                Ok(Progress::Settled) => return Effect { frames, stop: None },
                Ok(Progress::After(_)) if frames.len() > LONGEST_CHAIN => self.endless(&frames),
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

    fn cover(&self, entries: &[Entry<Self>], coverage: &mut Coverage) {
        coverage::add(&self.program, entries, coverage);
    }

    fn observe(&self, situation: &Situation, event: &Event, is_wanted: &dyn Fn(&str) -> bool) -> serde_json::Value {
        let (program, case) = (&self.program, &situation.case);
        let text = |symbol| program.symbols.text(symbol).to_string();
        let id = |record: &Record| program.steps[record.step].id;
        let mut current = case.current.clone();
        current.sort_by_key(id);
        let current = current.iter().map(|record| json!({"step": id(record), "status": text(record.status), "owner": (record.owner != Symbol::NONE).then(|| text(record.owner))}));
        let history = if is_wanted("history") { &case.history[..] } else { &[] };
        let history = history
            .iter()
            .map(|record| json!({"step": id(record), "status": text(record.status), "action": record.action}));
        let offers = self.offers(situation, &Event { answers: BTreeMap::new(), ..event.clone() });
        let ids = |wanted: fn(&Result<bool, Stop>) -> bool| -> BTreeSet<i32> {
            offers
                .iter()
                .filter(|offer| wanted(&offer.available))
                .map(|offer| program.actions[offer.action].id)
                .collect()
        };
        // One failing condition empties the engine's whole list.
        let is_listed = ids(|available| !matches!(available, Ok(_) | Err(Stop::Unanswered { .. }))).is_empty();
        let mut after = json!({
            "finished": case.phase == Phase::Completed,
            "current": current.collect::<Vec<_>>(),
            "history": history.collect::<Vec<_>>(),
            "available": if is_listed { ids(|available| *available == Ok(true)) } else { BTreeSet::new() },
        });
        let undecided = ids(|available| matches!(available, Err(Stop::Unanswered { .. })));
        if !undecided.is_empty() {
            after["undecided"] = json!(undecided);
        }
        let permissions = self.permissions(situation, event);
        if !permissions.is_empty() {
            after["permissions"] =
                permissions.iter().filter(|(_, granted)| *granted == Ok(true)).map(|(name, _)| *name).collect();
        }
        if !case.data.is_empty() {
            after["data"] =
                json!(case.data.iter().map(|(name, value)| (text(*name), to_json(value))).collect::<BTreeMap<_, _>>());
        }
        after
    }
}
