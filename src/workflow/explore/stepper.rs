//! Attempting one action in one state, once for each combination of choices.

use std::rc::Rc;

use super::abstraction::StateAbstraction;
use super::oracle::SymbolicOracle;
use super::state::{Packer, Parameter, State};
use super::symbolic::Projection;
use super::{Fault, Model};
use crate::script::Value;
use crate::solver::{Presence, Sort, Store};
use crate::workflow::engine::*;

/// The values that a search replaces by "any value" after each move. It then over-approximates the real runs.
#[derive(Clone, Default, PartialEq)]
pub struct Forgotten {
    /// Sorted.
    pub data: Vec<Symbol>,
    pub owners: bool,
}

impl Forgotten {
    pub fn is_empty(&self) -> bool {
        self.data.is_empty() && !self.owners
    }
}

pub struct Stepper<'a> {
    pub model: &'a Model,
    pub forgotten: Forgotten,
    pub abstraction: StateAbstraction,
    pub packer: Packer,
    pub oracle: SymbolicOracle<'a>,
    /// The result of the last attempt: the next state, its packed form, the trace and the faults.
    pub next: State,
    pub bytes: Vec<u8>,
    pub trace: Trace,
    pub faults: Vec<Fault>,
    pub projection: Projection,
    /// The transient variables that an automatic action can read, and whether one can ask about the caller.
    chain_reads: (Vec<Symbol>, bool),
}

#[derive(Default)]
pub struct Trace(pub Vec<TraceEvent>);

impl Observer for Trace {
    fn wants_reasons(&self) -> bool {
        false
    }

    fn record(&mut self, event: TraceEvent) {
        if !matches!(event, TraceEvent::Rejected(_)) {
            self.0.push(event);
        }
    }
}

impl Trace {
    pub fn acting(&self) -> Option<(ActionIndex, Option<StepIndex>)> {
        self.0.iter().find_map(|event| match *event {
            TraceEvent::Acting { action, step } => Some((action, step)),
            _ => None,
        })
    }

    pub fn outcomes(&self) -> impl Iterator<Item = OutcomeIndex> {
        self.0.iter().filter_map(|event| match *event {
            TraceEvent::Chose(outcome) | TraceEvent::Entered { by: outcome, .. } => Some(outcome),
            _ => None,
        })
    }
}

impl<'a> Stepper<'a> {
    pub fn new(model: &'a Model, forgotten: Forgotten, reduces: bool) -> Stepper<'a> {
        let chain = &model.footprints().chains;
        let inputs = model.data.inputs.iter().filter(|(_, input)| chain.inputs.contains(&input.var));
        let inputs = inputs.map(|(name, _)| model.program.symbols.intern(name)).collect();
        let mut oracle = SymbolicOracle::new(model);
        let forms = model.forms.iter().filter(|form| form.data.iter().all(|name| forgotten.data.contains(name)));
        oracle.form_fields.extend(forms.filter(|_| reduces).flat_map(|form| &form.inputs));
        Stepper {
            model,
            forgotten,
            abstraction: StateAbstraction::of(model, reduces),
            packer: Packer::new(&model.program),
            oracle,
            next: State::default(),
            bytes: Vec::new(),
            trace: Trace::default(),
            faults: Vec::new(),
            projection: Projection::default(),
            chain_reads: (inputs, chain.caller.is_read || model.program.reads_record_callers),
        }
    }

    /// Unpacks a state, and puts back as unknown the data that only the application knows.
    pub fn load(&self, bytes: &[u8], state: &mut State) {
        self.packer.unpack(bytes, state);
        for name in &self.model.data.external {
            state.case.store(*name, Value::Unknown);
        }
    }

    pub fn loaded(&self, bytes: &[u8]) -> State {
        let mut state = State::default();
        self.load(bytes, &mut state);
        state
    }

    /// The actions that may be sent in `state`, each once. Inside a chain there is only the chain's own next move.
    pub fn list_actions(&self, state: &State, actions: &mut Vec<Option<ActionIndex>>) {
        let program = &self.model.program;
        actions.clear();
        match state.case.phase {
            _ if state.chain.is_some() => actions.push(None),
            Phase::Created => actions.extend(program.initial_actions.iter().copied().map(Some)),
            _ => {
                for record in &state.case.current {
                    actions.extend(program.steps[record.step].actions.iter().copied().map(Some));
                }
                actions.extend(program.global_actions.iter().copied().map(Some));
                if !actions.is_sorted_by(|a, b| a < b) {
                    actions.sort_unstable();
                    actions.dedup();
                }
            }
        }
    }

    /// One attempt, with the oracle's present combination of choices.
    pub fn attempt(&mut self, state: &State, action: Option<ActionIndex>) -> Result<(), Stop> {
        let model = self.model;
        self.begin(state);
        let progress = self.oracle.run(&mut self.next, action, &mut self.trace);
        if let Some(TraceEvent::Repeated(action)) = self.trace.0.first().filter(|_| !state.is_faulty) {
            self.faults.push(Fault::AutoRepeats { action: *action });
        }
        let progress = match (progress, action) {
            // The engine undoes nothing, so a chain that a validator stops leaves the case where it had got to.
            (Err(Stop::Invalid { .. }), None) => Progress::Done,
            (Err(stop @ Stop::JudgedElsewhere { step, .. }), Some(action)) => {
                self.faults.push(Fault::CommonActionRefused { action, step });
                return Err(stop);
            }
            (other, _) => other?,
        };
        self.next.chain = if let Progress::After(last) = progress { Some(last) } else { None };
        self.watch_joins(state, action);
        if !self.faults.is_empty() {
            // All that follows such a fault is its consequence.
            let cause = self.faults.iter().position(|fault| model.ends_run(fault));
            self.faults.truncate(if state.is_faulty { 0 } else { cause.map_or(usize::MAX, |cause| cause + 1) });
            self.next.is_faulty |= cause.is_some();
        }
        if self.next.is_faulty && self.next.chain.is_none() {
            self.next = State { is_faulty: true, ..State::default() };
            self.next.case.phase = Phase::Completed;
        }
        self.finish(true);
        Ok(())
    }

    /// Makes the state that holds only those cases of `state` which `part` allows.
    pub fn narrow(&mut self, state: &State, part: &Store) {
        self.oracle.path.reset();
        self.begin(state);
        self.oracle.path.store.clone_from(part);
        self.next.is_split = true;
        self.finish(false);
    }

    #[inline]
    fn begin(&mut self, state: &State) {
        self.faults.clear();
        self.next.copy(state);
        self.trace.0.clear();
        self.projection.clear();
        self.oracle.begin_attempt(state, &self.forgotten.data);
    }

    #[inline]
    fn finish(&mut self, widens: bool) {
        self.abstraction.forget(self.model, &mut self.next);
        if self.next.chain.is_some() {
            let is_read = |(parameter, _): &&(Parameter, Value)| match parameter {
                Parameter::Input(name) => self.chain_reads.0.contains(name),
                Parameter::Caller | Parameter::Group(_) => self.chain_reads.1,
            };
            self.next.given.extend(self.oracle.given.iter().filter(is_read).cloned());
            self.next.given.sort_by_key(|(parameter, _)| *parameter);
        }
        if widens && !self.forgotten.is_empty() {
            self.widen();
        }
        if !self.oracle.path.store.is_empty() {
            self.project();
        } else if !self.next.store.is_empty() {
            self.next.store = Rc::default();
        }
        self.next.is_split &= !self.next.store.is_empty();
        self.packer.pack(&self.model.program, &self.next, &mut self.bytes);
    }

    fn widen(&mut self) {
        let (model, path, case) = (self.model, &mut self.oracle.path, &mut self.next.case);
        for name in &self.forgotten.data {
            let is_live = self.abstraction.is_live(&case.current, *name);
            let Some(sort) = model.data.kept[name].sort.filter(|_| is_live) else { continue };
            let (missing, presence) = match sort {
                Sort::Text => (Value::Null, Presence::MayBeNull),
                Sort::Truth => (Value::Bool(false), Presence::Given),
                Sort::Long => (Value::Long(0), Presence::Given),
                Sort::Double => (Value::Double(0.0), Presence::Given),
                _ => (Value::Int(0), Presence::Given),
            };
            let old = case.datum(*name).unwrap_or(&missing);
            let value = path.widened(old, sort, presence, &mut self.projection);
            if model.data.kept[name].is_count && sort.is_whole() {
                path.keep_sign(old, &value);
            }
            case.store(*name, value);
        }
        let symbols = &model.program.symbols;
        let people = case.people().filter(|it| **it != Symbol::NONE && !symbols.is_unknown(**it));
        for person in people.filter(|_| self.forgotten.owners) {
            let value = path.widened(&symbols.value(*person), Sort::Text, Presence::Filled, &mut self.projection);
            if let Value::Symbolic(var) = value {
                *person = Symbol::symbolic(var);
            }
        }
    }

    fn project(&mut self) {
        let State { case, given, store, .. } = &mut self.next;
        let mut values: Vec<Value> = case.people().filter_map(|person| person.as_symbolic()).collect();
        let others = case.data.iter().map(|(_, value)| value).chain(given.iter().map(|(_, value)| value));
        values.extend(others.filter(|value| value.is_symbolic()).cloned());
        *store = Rc::new(self.oracle.path.project(&mut values, &mut self.projection));
        let mut values = values.into_iter();
        for (person, value) in case.people().filter(|it| it.as_symbolic().is_some()).zip(values.by_ref()) {
            *person = match value {
                Value::Symbolic(var) => Symbol::symbolic(var),
                value => self.model.program.symbols.intern(&value.to_string()),
            };
        }
        let others = case.data.iter_mut().map(|(_, value)| value).chain(given.iter_mut().map(|(_, value)| value));
        for (own, value) in others.filter(|value| value.is_symbolic()).zip(values) {
            *own = value;
        }
    }
}
