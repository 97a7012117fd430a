//! From the bus to the repository: finding the instance, raising the event, and saving or deleting.

use super::evaluator::Concrete;
use super::interpreter::{Halt, Interpreter, Thrown};
use super::*;
use crate::saga::Moment;

const NO_ID: &str = "00000000-0000-0000-0000-000000000000";

pub fn receive(
    program: &Program,
    stored: Option<&Instance>,
    arrival: &Arrival<'_>,
    oracle: &mut Oracle<'_>,
) -> Result<Receipt, Stop> {
    receive_with(program, stored, arrival, &mut Concrete(oracle))
}

pub fn receive_with<'a>(
    program: &'a Program,
    stored: Option<&Instance>,
    arrival: &'a Arrival<'a>,
    evaluator: &'a mut dyn Evaluator,
) -> Result<Receipt, Stop> {
    let event = &program.events[arrival.event];
    let blank_data = || program.data.iter().map(|field| program.saga.blank(field)).collect();
    let blank = || Instance { id: None, state: INITIAL_STATE, data: blank_data() };
    let mut interpreter = Interpreter::new(program, arrival, evaluator, stored.cloned().unwrap_or_else(blank));
    let is_found = stored.is_some() && interpreter.is_addressed();
    if !is_found && !program.starts(arrival.event) {
        return interpreter.on_missing_instance(stored);
    } else if !is_found && stored.is_some() {
        return Err(Stop::OtherInstance);
    } else if !is_found && event.query.is_some() && event.select_id.is_none() && event.id.is_none() {
        let failure =
            Some(interpreter.saga_exception("The correlationId was not present and the saga could not be created"));
        return Ok(Receipt { instance: None, outcome: Outcome::Faulted, failure, trace: Vec::new() });
    }
    let created = if is_found { Ok(()) } else { interpreter.create() };
    let (outcome, failure) = match created.and_then(|()| interpreter.raise(arrival.event)) {
        Ok(true) => (Outcome::Handled, None),
        Ok(false) => (Outcome::Ignored, None),
        Err(Halt::Stop(stop)) => return Err(stop),
        Err(Halt::Thrown(it)) if it.unhandled.is_some() => (Outcome::Unhandled, Some(interpreter.failure(it))),
        Err(Halt::Thrown(it)) => (Outcome::Faulted, Some(interpreter.failure(it))),
    };
    let is_deleted = failure.is_none() && interpreter.is_complete()?;
    let Interpreter { instance, mut trace, .. } = interpreter;
    if is_deleted {
        trace.push(TraceEvent::Deleted);
    }
    let is_discarded = failure.is_some() && program.saga.outbox == Some(true);
    if is_discarded && trace.extract_if(.., |traced| matches!(traced, TraceEvent::Emitted(_))).count() > 0 {
        trace.push(TraceEvent::OutboxDiscarded);
    }
    // The in-memory repository keeps the changes made before an exception.
    let is_kept = !is_deleted && (failure.is_none() || is_found || event.inserts_first);
    let instance = if event.is_read_only && is_found { stored.cloned() } else { is_kept.then_some(instance) };
    Ok(Receipt { instance, outcome, failure, trace })
}

impl Interpreter<'_> {
    /// A run follows one instance, so a message is for it unless it clearly says otherwise.
    fn is_addressed(&mut self) -> bool {
        let event = &self.program.events[self.arrival.event];
        match (event.kind, &event.query, &event.id) {
            (EventKind::Result(request) | EventKind::Timeout(request), ..) => self.program.requests[request]
                .id
                .is_none_or(|id| self.instance.data[id] == Some(self.arrival.number.into())),
            (_, Some(query), _) => !self.excludes(query),
            (_, _, Some(id)) => self.stated(id).zip(self.instance.id.as_ref()).is_none_or(|(id, own)| id == *own),
            _ => true,
        }
    }

    fn create(&mut self) -> Result<(), Halt> {
        let (program, event) = (self.program, &self.program.events[self.arrival.event]);
        self.instance.id = event.select_id.as_ref().or(event.id.as_ref()).and_then(|id| self.stated(id));
        for (field, initial) in program.initial_values.iter().enumerate() {
            let Some(initial) = initial else { continue };
            self.instance.data[field] =
                self.value(initial).and_then(|it| program.saga.fitted(&program.data[field], it));
        }
        self.trace.push(TraceEvent::Created);
        self.run_code(&event.on_create)?;
        self.hooks(Moment::BeforeEnter, [INITIAL_STATE].iter())?;
        self.hooks(Moment::Enter, [INITIAL_STATE].iter())
    }

    fn is_complete(&mut self) -> Result<bool, Stop> {
        match &self.program.completed_when {
            Some(condition) => self.holds(condition),
            None => Ok(self.program.completed_in.contains(&self.instance.state)),
        }
    }

    fn on_missing_instance(mut self, stored: Option<&Instance>) -> Result<Receipt, Stop> {
        let event = &self.program.events[self.arrival.event];
        self.instance.id = event.id.as_ref().and_then(|id| self.stated(id));
        let failure = match &event.on_missing {
            Policy::Discard | Policy::Redeliver => None,
            Policy::Fault => Some(self.saga_exception("An existing saga instance was not found")),
            Policy::Execute(list) => match self.run_code(list) {
                Ok(()) => None,
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Thrown(thrown)) => Some(self.failure(thrown)),
            },
        };
        Ok(Receipt { instance: stored.cloned(), outcome: Outcome::MissingInstance, failure, trace: self.trace })
    }

    fn failure(&self, Thrown { types, error, unhandled }: Thrown) -> Failure {
        if unhandled.is_none() || types[0] != "UnhandledEventException" {
            return Failure { unhandled, ..Failure::new(&types[0], error) };
        }
        let cause = format!("Not accepted in state {}", self.program.states[self.instance.state].name);
        let summary = Some(self.on_receipt(&cause));
        Failure { summary, unhandled, ..Failure::new("NotAcceptedStateMachineException", error) }
    }

    fn saga_exception(&self, cause: &str) -> Failure {
        Failure::new("SagaException", self.on_receipt(cause))
    }

    fn on_receipt(&self, cause: &str) -> String {
        let saga = &*self.program.saga;
        let qualified = |namespace: &str, name: &str| {
            if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
        };
        let name = self.program.events[self.arrival.event].message.as_deref().unwrap_or_default();
        let message = saga.message(name).map_or(name.to_owned(), |it| {
            it.existing.clone().unwrap_or_else(|| qualified(it.namespace.as_ref().unwrap_or(&saga.namespace), name))
        });
        let id = self.instance.id.as_ref().and_then(Json::as_str).unwrap_or(NO_ID);
        let instance = qualified(&saga.namespace, &saga.instance_name());
        format!("{instance}({id}) Saga exception on receipt of {message}: {cause}")
    }
}
