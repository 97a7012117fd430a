//! Trying one action in one state, in every way that the choices allow.

use std::rc::Rc;

use super::Setting;
use super::choices::Chooser;
use super::faults::Fault;
use super::memory::Memory;
use super::state::{Packer, State, Subject};
use super::symbolic::{Relation, Settled};
use crate::script::Value;
use crate::solver::{Presence, Sort, Store};
use crate::workflow::engine::*;

/// What a search replaces by "any value" after each move. It then sees all that can happen, and perhaps more.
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

pub struct Mover<'a> {
    pub setting: &'a Setting,
    pub forgotten: Forgotten,
    pub memory: Memory,
    pub packer: Packer,
    pub chooser: Chooser<'a>,
    /// What the last try came to: the state, packed too, what happened on the way, and what was wrong with that.
    pub next: State,
    pub bytes: Vec<u8>,
    pub notes: Notes,
    pub faults: Vec<Fault>,
    pub settled: Settled,
    /// The transient variables that an automatic action can read, and whether one can ask about the caller.
    chain_reads: (Vec<Symbol>, bool),
}

#[derive(Default)]
pub struct Notes(pub Vec<TraceEvent>);

impl Observer for Notes {
    fn wants_reasons(&self) -> bool {
        false
    }

    fn record(&mut self, note: TraceEvent) {
        if !matches!(note, TraceEvent::Rejected(_)) {
            self.0.push(note);
        }
    }
}

impl Notes {
    pub fn acting(&self) -> Option<(ActionIndex, Option<StepIndex>)> {
        self.0
            .iter()
            .find_map(|note| if let TraceEvent::Acting { action, step } = note { Some((*action, *step)) } else { None })
    }

    pub fn outcomes(&self) -> impl Iterator<Item = OutcomeIndex> {
        self.0.iter().filter_map(|note| {
            if let TraceEvent::Chose(outcome) | TraceEvent::Entered { by: outcome, .. } = note {
                Some(*outcome)
            } else {
                None
            }
        })
    }
}

impl<'a> Mover<'a> {
    pub fn new(setting: &'a Setting, forgotten: Forgotten, reduces: bool) -> Mover<'a> {
        let chain = &setting.footprints().chains;
        let inputs = setting.data.inputs.iter().filter(|(_, input)| chain.inputs.contains(&input.var));
        let inputs = inputs.map(|(name, _)| setting.program.symbols.intern(name)).collect();
        let mut chooser = Chooser::new(setting);
        let forms = setting.forms().iter().filter(|form| form.data.iter().all(|name| forgotten.data.contains(name)));
        chooser.boxes.extend(forms.filter(|_| reduces).flat_map(|form| &form.inputs));
        Mover {
            setting,
            forgotten,
            memory: Memory::of(setting, reduces),
            packer: Packer::new(&setting.program),
            chooser,
            next: State::default(),
            bytes: Vec::new(),
            notes: Notes::default(),
            faults: Vec::new(),
            settled: Settled::default(),
            chain_reads: (inputs, chain.caller.is_read || setting.program.reads_record_callers),
        }
    }

    pub fn load(&self, bytes: &[u8], state: &mut State) {
        self.packer.unpack(bytes, state);
        Memory::recall(self.setting, state);
    }

    pub fn loaded(&self, bytes: &[u8]) -> State {
        let mut state = State::default();
        self.load(bytes, &mut state);
        state
    }

    /// The actions that may be sent in `state`, each once. Inside a chain there is only the chain's own next move.
    pub fn list_actions(&self, state: &State, actions: &mut Vec<Option<ActionIndex>>) {
        let program = &self.setting.program;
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

    /// One try, with the chooser's present combination.
    pub fn attempt(&mut self, state: &State, action: Option<ActionIndex>) -> Result<(), Stop> {
        let setting = self.setting;
        self.begin(state);
        let progress = run(&setting.program, &mut self.next, action, &mut self.chooser, &mut self.notes);
        if let Some(TraceEvent::Repeated(action)) = self.notes.0.first().filter(|_| !state.is_faulty) {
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
            let cause = self.faults.iter().position(|fault| setting.ends_run(fault));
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
        self.chooser.path.reset();
        self.begin(state);
        self.chooser.path.store.clone_from(part);
        self.next.is_split = true;
        self.finish(false);
    }

    /// Of the last try, which must have been made in the state before.
    pub fn relation(&self) -> Relation {
        self.chooser.path.relation(&self.settled)
    }

    #[inline]
    fn begin(&mut self, state: &State) {
        self.faults.clear();
        self.next.copy(state);
        self.notes.0.clear();
        self.settled.clear();
        self.chooser.begin_try(state, &self.forgotten.data);
    }

    #[inline]
    fn finish(&mut self, widens: bool) {
        self.memory.forget(self.setting, &mut self.next);
        if self.next.chain.is_some() {
            let is_read = |(subject, _): &&(Subject, Value)| match subject {
                Subject::Input(name) => self.chain_reads.0.contains(name),
                Subject::Caller | Subject::Group(_) => self.chain_reads.1,
            };
            self.next.given.extend(self.chooser.given.iter().filter(is_read).cloned());
            self.next.given.sort_by_key(|(subject, _)| *subject);
        }
        if widens && !self.forgotten.is_empty() {
            self.widen();
        }
        if !self.chooser.path.store.is_empty() {
            self.settle();
        } else if !self.next.store.is_empty() {
            self.next.store = Rc::default();
        }
        self.next.is_split &= !self.next.store.is_empty();
        self.packer.pack(&self.setting.program, &self.next, &mut self.bytes);
    }

    fn widen(&mut self) {
        let (setting, path, case) = (self.setting, &mut self.chooser.path, &mut self.next.case);
        for name in &self.forgotten.data {
            let Some(sort) = setting.data.kept[name].sort.filter(|_| self.memory.is_live(&case.current, *name)) else {
                continue;
            };
            let (missing, presence) = match sort {
                Sort::Text => (Value::Null, Presence::MayBeNull),
                Sort::Truth => (Value::Bool(false), Presence::Given),
                Sort::Long => (Value::Long(0), Presence::Given),
                Sort::Double => (Value::Double(0.0), Presence::Given),
                _ => (Value::Int(0), Presence::Given),
            };
            let old = case.datum(*name).unwrap_or(&missing);
            let value = path.widened(old, sort, presence, &mut self.settled);
            if setting.data.kept[name].is_count && sort.is_whole() {
                path.keep_sign(old, &value);
            }
            case.store(*name, value);
        }
        let symbols = &setting.program.symbols;
        let people = case.people().filter(|it| **it != Symbol::NONE && !symbols.is_unknown(**it));
        for person in people.filter(|_| self.forgotten.owners) {
            if let Value::Symbolic(var) =
                path.widened(&symbols.value(*person), Sort::Text, Presence::Filled, &mut self.settled)
            {
                *person = Symbol::symbolic(var);
            }
        }
    }

    fn settle(&mut self) {
        let State { case, given, store, .. } = &mut self.next;
        let mut values: Vec<Value> = case.people().filter_map(|person| person.as_symbolic()).collect();
        let others = case.data.iter().map(|(_, value)| value).chain(given.iter().map(|(_, value)| value));
        values.extend(others.filter(|value| value.is_symbolic()).cloned());
        *store = Rc::new(self.chooser.path.settle(&mut values, &mut self.settled));
        let mut values = values.into_iter();
        for (person, value) in case.people().filter(|it| it.as_symbolic().is_some()).zip(values.by_ref()) {
            *person = match value {
                Value::Symbolic(var) => Symbol::symbolic(var),
                value => self.setting.program.symbols.intern(&value.to_string()),
            };
        }
        let others = case.data.iter_mut().map(|(_, value)| value).chain(given.iter_mut().map(|(_, value)| value));
        for (own, value) in others.filter(|value| value.is_symbolic()).zip(values) {
            *own = value;
        }
    }
}

#[inline]
pub fn run(
    program: &Program,
    state: &mut State,
    action: Option<ActionIndex>,
    chooser: &mut Chooser<'_>,
    notes: &mut Notes,
) -> Result<Progress, Stop> {
    let mut interpreter = Interpreter::new(program, &mut state.case, chooser, notes);
    match (action, state.chain) {
        (Some(action), _) => interpreter.act(program.actions[action].id),
        (None, last) => last.map_or(Err(Stop::Unavailable), |last| interpreter.run_automatic(last)),
    }
}
