//! Runs a saga's statements in order, as its constructor would. Undeclared names are skipped.

use std::sync::Arc;

use super::*;
use crate::saga::types::Sort;
use crate::saga::{
    self, ANY, Activity, ActivityKind, Completion, Field, Missing, Outgoing, Saga, Source, Statement, Trigger,
};
use crate::script::csharp::Op as Operator;

impl Program {
    pub fn new(saga: &Arc<Saga>) -> Program {
        let state = |(key, name): (Key, String)| StateCode { key, name, ..StateCode::default() };
        let mut program = Program {
            saga: saga.clone(),
            states: saga.all_states().into_iter().map(state).collect(),
            data: saga.data(),
            ignores_unhandled: saga.unhandled.ignored_if.as_deref().map(Expr::lenient),
            ..Program::default()
        };
        program.initial_values = program.data.iter().map(|field| field.initial.as_deref().map(Expr::lenient)).collect();
        for index in 0..program.states.len() {
            let names = saga.ancestors(&program.states[index].name);
            let parents = names.into_iter().filter_map(|name| program.state(name)).filter(|parent| *parent != index);
            program.states[index].chain = [index].into_iter().chain(parents).collect();
        }
        program.declare_events(saga);
        // Every declared state is there from the start, but a pending state only once its request is.
        let mut known: Vec<StateIndex> = (1..=saga.states.len()).collect();
        for statement in &saga.behaviour {
            program.run(saga, statement, &mut known);
        }
        match &saga.completion {
            Completion::Never => {}
            Completion::WhenFinalized => program.completed_in = vec![program.final_state()],
            Completion::InStates(all) => program.completed_in = all.iter().filter_map(|it| program.state(it)).collect(),
            Completion::When(when) | Completion::Code { when, .. } => {
                program.completed_when = Some(Expr::lenient(when))
            }
        }
        program
    }

    fn declare_events(&mut self, saga: &Saga) {
        let triggers = saga.triggers();
        self.events = triggers.iter().map(|trigger| event_code(saga, trigger)).collect();
        let of_kind =
            |kind| self.events.iter().enumerate().filter(move |(_, it)| it.kind == kind).map(|(index, _)| index);
        let only = |kind| of_kind(kind).next().unwrap_or_default();
        let timer = |(index, it): (usize, &saga::Schedule)| TimerCode {
            token: self.field(&it.token).unwrap_or_default(),
            any: only(EventKind::AnyTimer(index)),
            received: only(EventKind::Timer(index)),
        };
        let request = |(index, it): (usize, &saga::Request)| RequestCode {
            id: it.id_field.as_ref().and_then(|name| self.field(name)),
            has_timeout: it.has_timeout(),
            results: of_kind(EventKind::Result(index)).collect(),
            timeout: only(EventKind::Timeout(index)),
        };
        (self.timers, self.requests) =
            (saga.schedules().enumerate().map(timer).collect(), saga.requests().enumerate().map(request).collect());
        for command in &saga.messages {
            let answers = Vec::from_iter(command.answered_by.iter().flat_map(|answer| self.raised_by(answer)));
            if !answers.is_empty() {
                self.answers.insert(command.name.clone(), answers);
            }
        }
        for (index, trigger) in triggers.iter().enumerate() {
            let Some(correlation) = trigger.correlation() else { continue };
            let compiler = Compiler { program: self, statement: trigger.key, is_for_any: false, is_in_code: false };
            let on_missing = match &correlation.on_missing {
                Missing::Discard => Policy::Discard,
                Missing::Fault => Policy::Fault,
                Missing::Redeliver { .. } => Policy::Redeliver,
                Missing::Execute(activities) | Missing::Code(saga::Code { effects: activities, .. }) => {
                    Policy::Execute(compiler.list(activities))
                }
            };
            let on_create = correlation.settings.iter().flat_map(|code| compiler.list(&code.effects)).collect();
            (self.events[index].on_missing, self.events[index].on_create) = (on_missing, on_create);
        }
    }

    /// The plain events that a published message raises: by type, base class or interface, and never by name.
    pub fn raised_by(&self, message: &str) -> Vec<EventIndex> {
        let types = self.saga.lineage(message);
        let is_raised = |event: &EventCode| {
            event.kind == EventKind::Plain && event.message.as_deref().is_some_and(|it| types.contains(&it))
        };
        (0..self.events.len()).filter(|index| is_raised(&self.events[*index])).collect()
    }

    fn run(&mut self, saga: &Saga, statement: &Statement, known: &mut Vec<StateIndex>) {
        let (key, is_for_any) = (statement.key(), statement.is_for_any_state());
        let compiler = Compiler { program: self, statement: key, is_for_any, is_in_code: false };
        let built_in = |kind| vec![Rc::new(Op { key, statement: key, is_for_any: true, kind })];
        match statement {
            Statement::When(handler) => {
                let mut list = compiler.list(&handler.activities);
                if let Some(filter) = &handler.filter {
                    let condition = Rc::new(Expr::lenient(filter));
                    let test = OpKind::If { condition, then: list, otherwise: Vec::new(), is_filter: true };
                    list = vec![compiler.op(key, test)];
                }
                let states = self.bind(statement, known);
                if let Some(event) = self.event(&handler.event) {
                    self.append(&states, event, &list);
                }
            }
            Statement::Ignore(ignore) => {
                let filter = ignore.filter.as_deref().map(Expr::lenient).map(Rc::new);
                let (states, event) = (self.bind(statement, known), self.event(&ignore.event));
                for cell in states.into_iter().filter_map(|state| Some((state, event?))) {
                    self.cells.entry(cell).or_default().ignore = Some((key, filter.clone()));
                }
            }
            Statement::Hook(hook) => {
                let list = Compiler { is_for_any: hook.state == ANY, ..compiler }.list(&hook.activities);
                let every = [known, &[INITIAL_STATE, self.final_state()][..]].concat();
                for state in if hook.state == ANY { every } else { Vec::from_iter(self.state(&hook.state)) } {
                    self.states[state].hooks.entry(hook.on).or_default().extend(list.iter().cloned());
                }
            }
            Statement::Composite(composite) => {
                let Some(event) = self.event(&composite.name) else { return };
                let Some(status) = self.field(&composite.status) else { return };
                let initial = composite.include_initial.then_some(INITIAL_STATE);
                let last = composite.include_final.then(|| self.final_state());
                let states: Vec<StateIndex> = known.iter().copied().chain(initial).chain(last).collect();
                let parts = &composite.parts[..composite.parts.len().min(MAX_PARTS)];
                let (all, is_once) = ((1 << parts.len()) - 1, composite.raise_once);
                for (position, part) in parts.iter().enumerate() {
                    let Some(part) = self.event(part) else { continue };
                    let bit = 1 << position;
                    self.append(&states, part, &built_in(OpKind::Part { event, status, bit, all, is_once }));
                }
            }
            Statement::Schedule(_) => {
                let timer = saga.schedules().position(|it| it.key == key).unwrap_or_default();
                self.append(known, self.timers[timer].any, &built_in(OpKind::TimerArrives(timer)));
            }
            Statement::Request(request) => {
                let index = saga.requests().position(|it| it.key == key).unwrap_or_default();
                known.push(1 + saga.states.len() + index);
                let RequestCode { id, ref results, .. } = self.requests[index];
                for (position, event) in results.clone().into_iter().rev().enumerate() {
                    let clears = id.filter(|_| position > 0 || request.clear_id_on_faulted);
                    self.append(known, event, &built_in(OpKind::AnswerRequest(clears)));
                }
            }
            Statement::Code(_) => {}
        }
    }

    fn bind(&mut self, statement: &Statement, known: &[StateIndex]) -> Vec<StateIndex> {
        let Some((event, during, except)) = statement.binding() else { return Vec::new() };
        let mut any = known.to_vec();
        // The library lets a composite event that is declared already reach both ends too.
        let mut earlier = self.saga.behaviour.iter().take_while(|other| other.key() != statement.key());
        let declares_it = |other: &Statement| matches!(other, Statement::Composite(it) if it.name == event);
        if statement.is_for_any_state() && earlier.any(declares_it) {
            any.extend([INITIAL_STATE, self.final_state()]);
        }
        any.retain(|state| !except.contains(&self.states[*state].name));
        let of_name = |name: &String| if name == ANY { any.clone() } else { Vec::from_iter(self.state(name)) };
        let states: Vec<StateIndex> = during.iter().flat_map(of_name).collect();
        self.bound.insert(statement.key(), states.clone());
        states
    }

    fn append(&mut self, states: &[StateIndex], event: EventIndex, list: &[Rc<Op>]) {
        for state in states.iter().filter(|_| !list.is_empty()) {
            self.cells.entry((*state, event)).or_default().list.extend(list.iter().cloned());
        }
    }
}

/// A composite event's status is an `int`.
pub const MAX_PARTS: usize = 31;

fn event_code(saga: &Saga, trigger: &Trigger<'_>) -> EventCode {
    let timer = || saga.schedules().position(|it| it.key == trigger.key).unwrap_or_default();
    let request = || saga.requests().position(|it| it.key == trigger.key).unwrap_or_default();
    let mut event = EventCode {
        key: trigger.key,
        name: trigger.name.clone(),
        message: trigger.message.clone(),
        fields: trigger.message.iter().flat_map(|name| saga.fields_of(name)).cloned().collect(),
        kind: match trigger.source {
            Source::Event(_) => EventKind::Plain,
            Source::Composite => EventKind::Composite,
            Source::AnyTimer(_) => EventKind::AnyTimer(timer()),
            Source::Timer => EventKind::Timer(timer()),
            Source::Response | Source::Faulted(_) => EventKind::Result(request()),
            Source::Timeout => EventKind::Timeout(request()),
        },
        ..EventCode::default()
    };
    if let Some(correlation) = trigger.correlation() {
        let conventional =
            trigger.message.as_ref().and_then(|name| saga.conventional_id(name)).map(|path| format!("message.{path}"));
        event.id = correlation.by_id.clone().or(conventional).as_deref().map(Expr::lenient);
        event.query = correlation.by_query.as_deref().map(Expr::lenient);
        event.select_id = correlation.select_id.as_deref().map(Expr::lenient);
        event.inserts_first = correlation.insert_on_initial && event.query.is_none();
        event.is_read_only = correlation.read_only;
    }
    event
}

#[derive(Clone, Copy)]
struct Compiler<'a> {
    program: &'a Program,
    statement: Key,
    is_for_any: bool,
    /// Inside C# code, where the fields of a message are known only in part.
    is_in_code: bool,
}

impl Compiler<'_> {
    fn op(&self, key: Key, kind: OpKind) -> Rc<Op> {
        Rc::new(Op { key, statement: self.statement, is_for_any: self.is_for_any, kind })
    }

    fn list(&self, activities: &[Activity]) -> Vec<Rc<Op>> {
        activities.iter().map(|it| self.op(it.key, self.kind(&it.does).unwrap_or(OpKind::NoOp))).collect()
    }

    fn kind(&self, does: &ActivityKind) -> Option<OpKind> {
        let (program, saga) = (self.program, &*self.program.saga);
        let timer = |name: &String| saga.schedules().position(|it| it.name == *name);
        let request = |name: &String| saga.requests().position(|it| it.name == *name);
        let emit = |channel, outgoing| Some(self.emit(channel, saga.sent_by(does)?, outgoing));
        Some(match does {
            ActivityKind::Assign { field, op, value } => {
                let (old, mut value) = (Expr::Name("saga".into()).member(field), Expr::lenient(value));
                if let Some(sign) = op {
                    value =
                        Operator::of(sign).map_or(Expr::Other(format!("{old} {sign} {value}")), |op| op.on(old, value));
                }
                OpKind::Assign(program.field(field)?, Rc::new(value))
            }
            ActivityKind::Publish(outgoing) => emit(Channel::Publish, outgoing)?,
            ActivityKind::Send(outgoing) => emit(Channel::Send, outgoing)?,
            ActivityKind::Respond(outgoing) => emit(Channel::Respond, outgoing)?,
            ActivityKind::Schedule(outgoing) => emit(Channel::Timer(timer(outgoing.to.as_ref()?)?), outgoing)?,
            ActivityKind::Request(outgoing) => emit(Channel::Request(request(outgoing.to.as_ref()?)?), outgoing)?,
            ActivityKind::Unschedule(name) => OpKind::Unschedule(timer(name)?),
            ActivityKind::Log(text) => OpKind::Log(text.clone()),
            ActivityKind::If { condition, then, otherwise } => OpKind::If {
                condition: Rc::new(Expr::lenient(condition)),
                then: self.list(then),
                otherwise: self.list(otherwise),
                is_filter: false,
            },
            ActivityKind::Transition(_) | ActivityKind::Finalize => OpKind::Transition(program.state(does.target()?)?),
            ActivityKind::Throw { exception, text, bases } => {
                OpKind::Throw { types: exceptions::lineage(exception, bases), text: text.as_deref().map(Expr::lenient) }
            }
            ActivityKind::Catch { exception, then } => {
                OpKind::Catch { exception: exception.clone(), then: self.list(then) }
            }
            ActivityKind::Nothing(_) => OpKind::NoOp,
            ActivityKind::Code(code) => OpKind::Code {
                text: code.code.as_str().into(),
                effects: Compiler { is_in_code: true, ..*self }.list(&code.effects),
            },
        })
    }

    fn emit(&self, channel: Channel, message: &str, outgoing: &Outgoing) -> OpKind {
        let (program, saga) = (self.program, &*self.program.saga);
        let mut values = Vec::from_iter(outgoing.values.iter().map(|(name, it)| (name.clone(), Expr::lenient(it))));
        let is_left_out = |field: &&Field| !self.is_in_code && !outgoing.values.contains_key(&field.name);
        let left_out = saga.fields_of(message).into_iter().filter(is_left_out);
        let blanks = left_out.filter(|field| saga.sort(field) != Sort::Id && field.initial.is_none());
        values.extend(blanks.filter_map(|field| Some((field.name.clone(), Expr::Constant(saga.blank(field)?)))));
        // A message under a new id is for another instance.
        let is_for_another = |event: &EventIndex| {
            let read = program.events[*event].id.iter().flat_map(|id| id.reads("message")).collect::<Vec<_>>();
            let value = read.first().and_then(|path| outgoing.values.get(path[0]));
            value.is_some_and(|value| value.ends_with("NewGuid()") || value.ends_with("NextGuid()"))
        };
        let mut raises = if channel == Channel::Publish { program.raised_by(message) } else { Vec::new() };
        raises.retain(|event| !is_for_another(event));
        OpKind::Emit { channel, message: message.to_owned(), values, raises }
    }
}
