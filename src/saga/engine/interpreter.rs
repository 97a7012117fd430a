//! Raising an event on an instance: lists of activities, exceptions and transitions.

use super::*;
use crate::saga::{Moment, Storage};
use crate::script::csharp::evaluate;

/// Hooks and composite events run inline, and can trigger each other.
const MAX_DEPTH: usize = 100;
const MAX_OPERATIONS: usize = 100_000;

pub(super) struct Interpreter<'a> {
    pub program: &'a Program,
    pub arrival: &'a Arrival<'a>,
    evaluator: &'a mut dyn Evaluator,
    pub instance: Instance,
    pub trace: Vec<TraceEvent>,
    /// The event being raised.
    event: EventIndex,
    /// The state whose list is running.
    owner: StateIndex,
    counts: [usize; 2],
    depth: usize,
    operations: usize,
}

pub(super) enum Halt {
    Thrown(Thrown),
    Stop(Stop),
}

#[derive(Clone)]
pub(super) struct Thrown {
    /// The outer exception's type and its bases.
    pub types: Vec<String>,
    pub error: String,
    pub unhandled: Option<(StateIndex, EventIndex)>,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        program: &'a Program,
        arrival: &'a Arrival<'a>,
        evaluator: &'a mut dyn Evaluator,
        instance: Instance,
    ) -> Self {
        let (event, counts, owner) = (arrival.event, arrival.counts, instance.state);
        let (trace, depth, operations) = (Vec::new(), 0, 0);
        Interpreter { program, arrival, evaluator, instance, trace, event, owner, counts, depth, operations }
    }

    /// Returns true if a handler ran, and false if the event was ignored.
    pub fn raise(&mut self, event: EventIndex) -> Result<bool, Halt> {
        let outer = std::mem::replace(&mut self.event, event);
        let result = self.find_handler(event);
        self.event = outer;
        result
    }

    fn find_handler(&mut self, event: EventIndex) -> Result<bool, Halt> {
        let (program, state) = (self.program, self.instance.state);
        for (owner, cell) in program.cells_for(state, event) {
            if !cell.list.is_empty() {
                let known = self.trace.len();
                self.run_for(owner, &cell.list)?;
                let has_matched = |traced: &TraceEvent| matches!(traced, TraceEvent::Tested { holds: true, .. });
                if cell.has_only_filters() && !self.trace[known..].iter().any(has_matched) {
                    self.trace.push(TraceEvent::FilteredOut { state, event });
                }
                return Ok(true);
            } else if let Some((by, filter)) = &cell.ignore
                && filter.as_ref().map_or(Ok(true), |filter| self.test(filter))?
            {
                self.trace.push(TraceEvent::Ignored { event, by: Some(*by) });
                return Ok(false);
            }
        }
        if let Some(condition) = &program.ignores_unhandled
            && self.holds(condition).map_err(Halt::Stop)?
        {
            self.trace.push(TraceEvent::Ignored { event, by: None });
            return Ok(false);
        }
        let (name, during) = (&program.events[event].name, &program.states[state].name);
        let machine = program.saga.display_name();
        let error =
            format!("The {name} event is not handled during the {during} state for the {machine} state machine");
        let types = exceptions::lineage("UnhandledEventException", &[]);
        Err(Halt::Thrown(Thrown { types, error, unhandled: Some((state, event)) }))
    }

    fn raise_inline(&mut self, event: EventIndex) -> Result<(), Halt> {
        let position = self.trace.len();
        if self.raise(event)? {
            self.trace.insert(position, TraceEvent::Raised(event));
        }
        Ok(())
    }

    fn run_for(&mut self, owner: StateIndex, list: &[Rc<Op>]) -> Result<(), Halt> {
        let outer = std::mem::replace(&mut self.owner, owner);
        let result = self.run(list);
        self.owner = outer;
        result
    }

    /// The library nests each activity inside the one before, and all but the last pass an exception to the later ones.
    /// That is why a lone activity's exception is not wrapped, and why a `Catch` before the throw gets it too.
    fn run(&mut self, list: &[Rc<Op>]) -> Result<(), Halt> {
        let failed = list.iter().enumerate().find_map(|(at, op)| Some((at, self.perform(op, false).err()?)));
        let Some((at, mut halt)) = failed else { return Ok(()) };
        for catcher in (0..=at).rev().filter(|catcher| catcher + 1 < list.len()) {
            let Halt::Thrown(thrown) = halt else { break };
            match self.nested(|interpreter| interpreter.recover(&list[catcher + 1..], thrown)) {
                Ok(()) => return Ok(()),
                Err(again) => halt = again,
            }
        }
        Err(halt)
    }

    fn recover(&mut self, rest: &[Rc<Op>], thrown: Thrown) -> Result<(), Halt> {
        for (at, op) in rest.iter().enumerate() {
            if let OpKind::Catch { exception, then } = &op.kind
                && thrown.types.iter().any(|name| name == exceptions::simple_name(exception))
            {
                self.trace.push(TraceEvent::Caught(thrown.types[0].clone()));
                self.run(then)?;
                return self.run(&rest[at + 1..]);
            }
        }
        Err(Halt::Thrown(Thrown { types: exceptions::lineage("EventExecutionException", &[]), ..thrown }))
    }

    /// Plain statements, through which an exception passes as it is.
    pub fn run_code(&mut self, list: &[Rc<Op>]) -> Result<(), Halt> {
        list.iter().try_for_each(|op| self.perform(op, true))
    }

    fn nested(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        (self.depth, self.operations) = (self.depth + 1, self.operations + 1);
        let is_endless = self.depth > MAX_DEPTH || self.operations > MAX_OPERATIONS;
        let result = if is_endless { Err(Halt::Stop(Stop::Endless)) } else { work(self) };
        self.depth -= 1;
        result
    }

    fn perform(&mut self, op: &Op, is_code: bool) -> Result<(), Halt> {
        if self.evaluator.skips(op) {
            return Ok(());
        }
        let node = if op.is_for_any { Key::ANYWHERE } else { self.program.states[self.owner].key };
        let ran = TraceEvent::Ran { node, statement: op.statement, activity: op.key };
        self.nested(|interpreter| match &op.kind {
            OpKind::If { condition, then, otherwise, is_filter } => {
                let holds = interpreter.test(condition)?;
                if holds || !is_filter {
                    interpreter.trace.push(ran);
                }
                let branch = if holds { then } else { otherwise };
                if is_code { interpreter.run_code(branch) } else { interpreter.run(branch) }
            }
            _ => {
                interpreter.trace.push(ran);
                interpreter.act(op)
            }
        })
    }

    fn act(&mut self, op: &Op) -> Result<(), Halt> {
        let (program, number) = (self.program, Some(Json::from(self.arrival.number)));
        match &op.kind {
            OpKind::Assign(field, expr) => {
                let value = self.value(expr).and_then(|value| program.saga.fitted(&program.data[*field], value));
                self.instance.data[*field].clone_from(&value);
                self.trace.push(TraceEvent::Assigned { field: *field, expr: expr.clone(), value });
            }
            OpKind::Emit { channel, message, values, raises } => {
                let known = values.iter().filter_map(|(name, value)| Some((name.clone(), self.value(value)?)));
                let (message, values, raises) = (message.clone(), known.collect(), raises.clone());
                self.emit(Emission { by: op.key, channel: *channel, message, values, raises, number: 0 });
            }
            OpKind::Unschedule(timer) => {
                let token = &mut self.instance.data[program.timers[*timer].token];
                if self.arrival.event != program.timers[*timer].any || *token != number {
                    *token = Some(Json::Null);
                }
            }
            OpKind::Log(text) => self.trace.push(TraceEvent::Logged(text.clone())),
            OpKind::Transition(state) => self.transition(*state, op)?,
            OpKind::Throw { types, text } => {
                let unknown =
                    || text.as_ref().map_or(format!("Exception of type '{}' was thrown.", types[0]), Expr::to_string);
                let error =
                    text.as_ref().and_then(|text| Some(self.value(text)?.as_str()?.to_owned())).unwrap_or_else(unknown);
                return Err(Halt::Thrown(Thrown { types: types.clone(), error, unhandled: None }));
            }
            OpKind::Code { text, effects } => {
                self.trace.push(TraceEvent::Skipped(text.clone()));
                self.run_code(effects)?;
            }
            OpKind::Part { event, status, bit, all, is_once } => {
                let bits = self.instance.data[*status].as_ref().and_then(Json::as_i64).unwrap_or(0);
                self.instance.data[*status] = Some((bits | bit).into());
                if bits | bit == *all && !(*is_once && bits & bit != 0) {
                    self.raise_inline(*event)?;
                }
            }
            OpKind::TimerArrives(timer) => {
                let TimerCode { token, received, .. } = program.timers[*timer];
                if self.instance.data[token] != number {
                    self.trace.push(TraceEvent::StaleTimer);
                    return Ok(());
                }
                self.raise_inline(received)?;
                if self.instance.data[token] == number {
                    self.instance.data[token] = Some(Json::Null);
                }
            }
            OpKind::AnswerRequest(id) => {
                self.trace.push(TraceEvent::RequestAnswered(self.arrival.number));
                if let Some(id) = id {
                    self.instance.data[*id] = Some(Json::Null);
                }
            }
            OpKind::If { .. } | OpKind::Catch { .. } | OpKind::NoOp => {}
        }
        Ok(())
    }

    fn emit(&mut self, mut emission: Emission) {
        let program = self.program;
        let (counter, field) = match emission.channel {
            Channel::Timer(timer) => (0, Some(program.timers[timer].token)),
            Channel::Timeout(..) => (0, None),
            Channel::Request(request) => (1, program.requests[request].id),
            _ => return self.trace.push(TraceEvent::Emitted(emission)),
        };
        emission.number = self.counts[counter];
        self.counts[counter] += 1;
        if let Some(field) = field {
            self.instance.data[field] = Some(emission.number.into());
        }
        self.trace.push(TraceEvent::Emitted(emission.clone()));
        if let Channel::Request(request) = emission.channel
            && program.requests[request].has_timeout
        {
            let message = format!("RequestTimeoutExpired<{}>", emission.message);
            let channel = Channel::Timeout(request, emission.number);
            self.emit(Emission { channel, message, values: Map::new(), ..emission });
        }
    }

    fn transition(&mut self, to: StateIndex, by: &Op) -> Result<(), Halt> {
        let from = self.instance.state;
        if from == to {
            return Ok(());
        }
        let (left, entered) = (self.program.crossed(from, to), self.program.crossed(to, from));
        self.hooks(Moment::Leave, left.iter())?;
        self.hooks(Moment::BeforeEnter, entered.iter().rev())?;
        self.instance.state = to;
        self.trace.push(TraceEvent::Moved { from, to, by_any: by.is_for_any.then_some(by.statement) });
        self.hooks(Moment::AfterLeave, left.iter())?;
        self.hooks(Moment::Enter, entered.iter().skip(1).chain(entered.first()))
    }

    pub fn hooks<'s>(&mut self, moment: Moment, states: impl Iterator<Item = &'s StateIndex>) -> Result<(), Halt> {
        let program = self.program;
        let mut lists = states.filter_map(|state| Some((*state, program.states[*state].hooks.get(&moment)?)));
        lists.try_for_each(|(state, list)| self.run_for(state, list))
    }

    fn test(&mut self, condition: &Rc<Expr>) -> Result<bool, Halt> {
        let holds = self.holds(condition).map_err(Halt::Stop)?;
        self.trace.push(TraceEvent::Tested { condition: condition.clone(), holds });
        Ok(holds)
    }

    pub fn holds(&mut self, condition: &Expr) -> Result<bool, Stop> {
        self.in_scope(self.arrival.is_whole, |evaluator, lookup, trace| evaluator.holds(condition, lookup, trace))
    }

    pub fn value(&mut self, expr: &Expr) -> Value {
        self.in_scope(self.arrival.is_whole, |evaluator, lookup, _| evaluator.value(expr, lookup))
    }

    /// Uses only the fields that the message states, so that a message without an id is for this instance.
    pub fn stated(&mut self, expr: &Expr) -> Value {
        self.in_scope(false, |_, lookup, _| evaluate(expr, lookup))
    }

    /// Whether the query is false on the fields that the message states.
    pub fn excludes(&mut self, query: &Expr) -> bool {
        self.in_scope(false, |evaluator, lookup, _| evaluator.excludes(query, lookup))
    }

    fn in_scope<T>(
        &mut self,
        is_whole: bool,
        work: impl FnOnce(&mut dyn Evaluator, &Lookup<'_>, &mut Vec<TraceEvent>) -> T,
    ) -> T {
        let Interpreter { program, arrival, event, .. } = *self;
        let scope = Scope { program, arrival, instance: &self.instance, event, is_whole };
        work(self.evaluator, &|path| scope.lookup(path), &mut self.trace)
    }
}

/// The names that an expression can read.
struct Scope<'a> {
    program: &'a Program,
    arrival: &'a Arrival<'a>,
    instance: &'a Instance,
    event: EventIndex,
    is_whole: bool,
}

impl Scope<'_> {
    fn lookup(&self, path: &[&str]) -> Value {
        let (program, saga) = (self.program, &*self.program.saga);
        let state = || Some(program.states[self.instance.state].name.as_str().into());
        match *path {
            ["saga", "CorrelationId"] => self.instance.id.clone(),
            ["saga", name] if name == saga.state_field() => match &saga.instance.storage {
                Storage::Number(listed) => Some(program.state_number(listed, self.instance.state).into()),
                Storage::Name | Storage::State => state(),
            },
            ["saga", name] => self.instance.data[program.field(name)?].clone(),
            ["message", name] => {
                let field = program.events[self.arrival.event].fields.iter().find(|field| field.name == name);
                let given = self.arrival.message.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
                match (given.map(|(_, value)| value.clone()), field) {
                    (Some(value), Some(field)) => saga.fitted(field, value),
                    (None, Some(field)) if self.is_whole => saga.blank(field),
                    (given, _) => given,
                }
            }
            ["context", "Event"] => Some(program.events[self.event].name.as_str().into()),
            ["context", "CurrentState"] => state(),
            ["saga" | "message" | "context", ..] => None,
            [.., kind, member] if saga.enums.iter().any(|it| it.name == kind) => Some(member.into()),
            _ => Some(path.join("."))
                .filter(|name| program.state(name).or(program.event(name)).is_some())
                .map(Json::from),
        }
    }
}

impl Program {
    /// The number that the state is stored as in an `int`.
    pub fn state_number(&self, listed: &[String], state: StateIndex) -> usize {
        let listed = listed.iter().filter_map(|name| self.state(name));
        let mut order = vec![INITIAL_STATE, self.final_state()];
        for next in listed.chain(1..self.final_state()) {
            if !order.contains(&next) {
                order.push(next);
            }
        }
        order.iter().position(|known| *known == state).map_or(0, |position| position + 1)
    }
}
