//! A saga as a workflow. Each event is run through the saga's own engine with its data unknown, and each path that it
//! can take becomes a result. Running timers and the parts of composite events that have arrived become part of the step.

mod beanshell;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use self::beanshell::{Kind, Translator};
use super::MAX_COMBINATIONS;
use crate::base::message::{Message, message};
use crate::saga::engine::*;
use crate::saga::explore::deciding_fields;
use crate::saga::{ActivityKind, Saga, describe};
use crate::script::csharp::Expr;
use crate::script::quote;
use crate::workflow::{self, Action, Call, Combine, Condition, FINISHED, Group, Pair, QUEUED, Step, Workflow};

const MAX_PATHS: usize = 200;

type Converted<T> = Result<T, Message>;

/// The workflow and what it leaves out, or why there is none.
pub fn to_workflow(saga: &Arc<Saga>) -> Result<(Workflow, Vec<Message>), Message> {
    if let Some(setup) = saga.setups().find(|it| it.unread) {
        return Err(message!("refusal-unread", code = describe::excerpt(&setup.code)));
    }
    let program = Program::new(saga);
    let mut stored = deciding_fields(&program);
    stored.retain(|field| !is_part_of_step(&program, *field) && Kind::of(&program, &program.data[*field]).is_some());
    let mut it = Converter { program: &program, stored, steps: Vec::new(), last_action_id: 0, losses: losses(saga) };
    let initial_actions = it.actions(None).map_err(Message::with_cut_arguments)?;
    if initial_actions.is_empty() {
        return Err(message!("refusal-no-first-event"));
    }
    let mut workflow = Workflow { initial_actions, meta: description_meta(&saga.description), ..Workflow::default() };
    while let Some((instance, is_deleted)) = it.steps.get(workflow.steps.len()).cloned() {
        let actions =
            if is_deleted { Vec::new() } else { it.actions(Some(&instance)).map_err(Message::with_cut_arguments)? };
        let (id, name) = (workflow.steps.len() as i32 + 1, step_name(&program, &instance));
        let state = saga.states.iter().find(|it| it.key == program.states[instance.state].key);
        let meta = description_meta(state.map_or("", |it| &it.description));
        let stays = |action: &Arc<Action>| action.outcomes().all(|outcome| outcome.step == Some(id));
        if !actions.is_empty() && actions.iter().all(stays) {
            it.losses.push(message!("loss-open-end", name = name));
        }
        workflow.steps.push(Arc::new(Step { id, name, actions, meta, ..Step::default() }));
    }
    let left_out =
        (0..program.data.len()).filter(|field| !it.stored.contains(field) && !is_part_of_step(&program, *field));
    it.losses.extend(left_out.map(|field| message!("loss-data", name = program.data[field].name)));
    let mut seen = BTreeSet::new();
    it.losses.retain(|loss| seen.insert(loss.clone()));
    Ok((workflow, it.losses))
}

fn description_meta(text: &str) -> Vec<Pair> {
    Vec::from_iter((!text.is_empty()).then(|| Pair::new("description", text)))
}

struct Converter<'a> {
    program: &'a Program,
    /// The data that conditions read.
    stored: BTreeSet<FieldIndex>,
    /// For each step its instance, and whether that has been deleted.
    steps: Vec<(Instance, bool)>,
    last_action_id: i32,
    losses: Vec<Message>,
}

fn is_part_of_step(program: &Program, field: FieldIndex) -> bool {
    program.is_token(field) || program.saga.composites().any(|it| it.status == program.data[field].name)
}

fn step_name(program: &Program, instance: &Instance) -> String {
    let value = |name: &str| instance.data[program.field(name)?].as_ref()?.as_i64();
    let (saga, state) = (&program.saga, &program.states[instance.state].name);
    let mut marks = Vec::new();
    for composite in saga.composites() {
        let bits = value(&composite.status).unwrap_or(0);
        let arrived = composite.parts.iter().enumerate().filter(|(bit, _)| bits >> bit.min(&62) & 1 == 1);
        marks.extend(arrived.map(|(_, part)| format!("after {part}")));
    }
    marks.extend(saga.schedules().filter(|it| value(&it.token).is_some()).map(|it| format!("{} running", it.name)));
    let open = saga.requests().filter(|it| it.id_field.as_deref().and_then(value).is_some() && it.pending() != *state);
    marks.extend(open.map(|it| format!("{} open", it.name)));
    if marks.is_empty() { state.clone() } else { format!("{state} ({})", marks.join(", ")) }
}

fn group(combine: Combine, members: Vec<Condition>) -> Group {
    Group { combine: Some(combine), members, ..Group::default() }
}

impl Converter<'_> {
    fn actions(&mut self, from: Option<&Instance>) -> Converted<Vec<Arc<Action>>> {
        let (program, mut actions) = (self.program, Vec::new());
        for event in program.events_of(from.map_or(INITIAL_STATE, |it| it.state)) {
            if program.events[event].message.is_none() || matches!(program.events[event].kind, EventKind::Timer(_)) {
                continue;
            }
            let paths = self.paths(from, event)?;
            let is_idle = |path: &Receipt| {
                path.instance.as_ref() == from
                    && (path.outcome != Outcome::Handled || path.trace.contains(&TraceEvent::StaleTimer))
            };
            let good: Vec<&Receipt> = paths.iter().filter(|path| path.failure.is_none() && !is_idle(path)).collect();
            let mut conditional =
                good.iter().map(|path| self.result(from, event, path)).collect::<Converted<Vec<_>>>()?;
            let allowed = conditional.iter().flat_map(|it| &it.conditions).map(|conditions| {
                let copies = conditions.tests().into_iter().map(Call::with_fresh_keys).map(Condition::Test);
                Condition::Group(group(Combine::And, copies.collect()))
            });
            let restriction = (good.len() < paths.len()).then(|| group(Combine::Or, allowed.collect()));
            let Some(last) = conditional.pop() else { continue };
            self.last_action_id += 1;
            let (id, name) = (self.last_action_id, program.events[program.as_handled(event)].name.clone());
            let otherwise = Some(workflow::Outcome { conditions: None, ..last });
            actions.push(Arc::new(Action { id, name, restriction, conditional, otherwise, ..Action::default() }));
        }
        Ok(actions)
    }

    /// What the event does for each way of answering its conditions.
    fn paths(&self, from: Option<&Instance>, event: EventIndex) -> Converted<Vec<Receipt>> {
        let (name, mut pending, mut paths) = (&self.program.events[event].name, vec![Vec::new()], Vec::new());
        let arrival = Arrival { event, message: &Map::new(), is_whole: false, number: 0, counts: [1, 1] };
        while let Some(answers) = pending.pop() {
            let mut next = answers.iter().copied();
            match receive(self.program, from, &arrival, &mut |_| next.next()) {
                Ok(receipt) => paths.push(receipt),
                Err(Stop::Unanswered(_)) if paths.len() + pending.len() < MAX_PATHS => {
                    pending.extend([false, true].map(|answer| [&answers[..], &[answer]].concat()))
                }
                Err(_) => return Err(message!("refusal-ways", name = name, most = MAX_PATHS)),
            }
        }
        Ok(paths)
    }

    fn result(&mut self, from: Option<&Instance>, event: EventIndex, path: &Receipt) -> Converted<workflow::Outcome> {
        let (program, event) = (self.program, &self.program.events[event]);
        let mut translator = Translator { program, event, assigned: Default::default() };
        for &field in self.stored.iter().filter(|_| from.is_none()) {
            let blank = program.saga.blank(&program.data[field]).map(Expr::Constant);
            translator.assign(field, program.initial_values[field].clone().or(blank).as_ref());
        }
        let (mut tests, mut state) = (Vec::new(), from.map_or(INITIAL_STATE, |it| it.state));
        for traced in &path.trace {
            match traced {
                TraceEvent::Moved { to, .. } => state = *to,
                TraceEvent::Assigned { field, expr, .. } if self.stored.contains(field) => {
                    translator.assign(*field, Some(expr))
                }
                TraceEvent::Asked { question, holds } => {
                    let call = translator.code(question).map(|code| Call::of_script(&code.text)).unwrap_or_else(|| {
                        self.losses.push(message!("loss-filter", code = question));
                        Call::of_class("to.port.Condition").with("csharp", &question.to_string())
                    });
                    tests.push(Condition::Test(Call { negate: !holds, ..call }));
                }
                _ => {}
            }
        }
        // Every value is worked out before any is stored, because each is in terms of the data before the event.
        let (mut reads, mut writes) = (String::new(), String::new());
        for (index, code) in &translator.assigned {
            let field = &program.data[*index];
            let value = code.as_ref().ok_or_else(|| message!("refusal-data", name = field.name, event = event.name))?;
            reads += &format!("value{index} = {}; ", value.text);
            writes += &format!("propertySet.set{}({}, value{index}); ", value.kind.accessor(), quote(&field.name));
        }
        let kept = |(field, value): (FieldIndex, &Option<Json>)| match value {
            Some(Json::Number(_)) if program.is_token(field) => Some(0.into()),
            _ => value.clone().filter(|_| is_part_of_step(program, field)),
        };
        let data = path.instance.as_ref().map(|it| it.data.iter().enumerate().map(kept).collect());
        let data = data.unwrap_or_else(|| vec![None; program.data.len()]);
        let step = (Instance { id: None, state, data }, path.instance.is_none());
        if self.steps.len() > program.states.len() + MAX_COMBINATIONS {
            return Err(message!("refusal-steps", name = event.name, most = MAX_COMBINATIONS));
        }
        let index = self.steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            self.steps.push(step);
            self.steps.len() - 1
        });
        Ok(workflow::Outcome {
            conditions: (!tests.is_empty()).then(|| group(Combine::And, tests)),
            old_status: Some(FINISHED.into()),
            status: Some(QUEUED.into()),
            step: Some(index as i32 + 1),
            post_functions: Vec::from_iter((!writes.is_empty()).then(|| Call::of_script((reads + &writes).trim()))),
            ..workflow::Outcome::default()
        })
    }
}

fn losses(saga: &Saga) -> Vec<Message> {
    use ActivityKind::{Code, Log, Publish, Request, Respond, Send};
    let mut losses = vec![message!("loss-bus")];
    let timers = saga.schedules().map(|it| format!("{}.Received", it.name));
    let timeouts = saga.requests().filter(|it| it.has_timeout()).map(|it| format!("{}.TimeoutExpired", it.name));
    losses.extend(timers.chain(timeouts).map(|name| message!("loss-timer", name = name)));
    for (statement, activity) in saga.activities() {
        if let Publish(_) | Send(_) | Respond(_) | Request(_) | Log(_) | Code(_) = activity.does {
            let (what, holder) = (describe::activity(&activity.does), describe::statement(statement));
            losses.push(message!("loss-activity", what = what, holder = holder));
        }
    }
    losses.extend(saga.notes.iter().map(|note| message!("loss-note", text = describe::excerpt(&note.text))));
    losses
}
