//! A state of the search, and its packed form.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::machine::search::{StateKind, read_number, write_number};
use crate::script::Value;
use crate::solver::Store;
use crate::workflow::engine::{Case, JoinIndex, Phase, Program, Record, StepIndex, Symbol};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub case: Case,
    /// Sorted by join. A join that has neither fired nor is waiting is left out.
    pub rounds: Vec<Round>,
    /// Feeders whose newest record is no arrival in this round of their join. Sorted.
    pub stale: Vec<StepIndex>,
    /// Data that a branch has set for its join, and whether that was in an earlier round. Sorted.
    pub round_data: Vec<(Symbol, bool)>,
    /// Inside a chain of automatic actions: the action before, and the event's parameters read so far.
    pub chain: Option<usize>,
    pub given: Vec<(Parameter, Value)>,
    /// The run is followed only to the end of this event.
    pub is_faulty: bool,
    /// It comes from cases that were split off to be looked at by themselves.
    pub is_split: bool,
    /// The constraints on the symbolic values, each of which is the variable of its number.
    pub store: Rc<Store>,
}

/// The state of a join in its present round, which the engine does not keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub join: JoinIndex,
    pub has_fired: bool,
    /// A branch has arrived since it last fired, and not as a latecomer.
    pub is_waiting: bool,
}

/// Something that whoever sends an event is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    Caller,
    Input(Symbol),
    Group(Symbol),
}

impl State {
    pub fn kind(&self) -> StateKind {
        match self.case.phase {
            Phase::Completed => StateKind::Final,
            _ if self.chain.is_some() => StateKind::Intermediate,
            _ => StateKind::Stable,
        }
    }

    /// Copies the parts that a move starts from. The derived `clone_from` would allocate.
    pub fn copy(&mut self, other: &State) {
        (self.case.phase, self.case.cached) = (other.case.phase, other.case.cached);
        (self.chain, self.is_faulty, self.is_split) = (other.chain, other.is_faulty, other.is_split);
        self.case.current.clone_from(&other.case.current);
        self.case.history.clone_from(&other.case.history);
        self.case.data.clone_from(&other.case.data);
        self.rounds.clone_from(&other.rounds);
        self.stale.clone_from(&other.stale);
        self.round_data.clone_from(&other.round_data);
        self.given.clear();
    }

    /// Its case, with all symbolic values made alike.
    pub fn without_variables(mut self) -> Case {
        for person in self.case.people().filter(|it| it.as_symbolic().is_some()) {
            *person = Symbol::symbolic(0);
        }
        for (_, value) in self.case.data.iter_mut().filter(|(_, it)| it.is_symbolic()) {
            *value = Value::Symbolic(0);
        }
        self.case
    }

    pub fn set_stale(&mut self, step: StepIndex, is_stale: bool) {
        match (self.stale.binary_search(&step), is_stale) {
            (Err(at), true) => self.stale.insert(at, step),
            (Ok(at), false) => _ = self.stale.remove(at),
            _ => {}
        }
    }

    pub fn round(&mut self, join: JoinIndex) -> &mut Round {
        let at = self.rounds.binary_search_by_key(&join, |round| round.join).unwrap_or_else(|at| {
            self.rounds.insert(at, Round { join, has_fired: false, is_waiting: false });
            at
        });
        &mut self.rounds[at]
    }

    /// Whether the record that a join sees for a branch has a status that it counts.
    pub fn has_arrived(&self, (step, wanted): &(StepIndex, Vec<Symbol>)) -> bool {
        let newest = self.case.current.iter().chain(self.case.history.iter().rev()).find(|record| record.step == *step);
        newest.is_some_and(|record| wanted.contains(&record.status))
    }
}

/// Numbers the distinct records and values, so that each takes a byte or two in a state.
#[derive(Default)]
pub struct Packer {
    records: Vec<Record>,
    record_numbers: FxHashMap<Record, usize>,
    /// The first few of each step, which are quicker to find than by their hash.
    by_step: Vec<Vec<(Record, usize)>>,
    values: Vec<(Symbol, Value)>,
    value_numbers: FxHashMap<(Symbol, std::mem::Discriminant<Value>, u64), usize>,
    /// The empty one is first.
    stores: Vec<Rc<Store>>,
    store_numbers: FxHashMap<Rc<Store>, usize>,
    size_of_stores: usize,
}

/// A packed state is a header, the count and numbers of the current records, the same for history, and then the rest.
pub const FIRST_RECORD: usize = 2;
const COMMON_RECORDS: usize = 4;
const PHASE: u8 = 0b11;
const HAS_EXTRAS: u8 = 0b100;
const IS_FAULTY: u8 = 0b1000;
const IS_SPLIT: u8 = 0b1_0000;

impl Packer {
    pub fn new(program: &Program) -> Packer {
        Packer { by_step: vec![Vec::new(); program.steps.len()], stores: vec![Rc::default()], ..Packer::default() }
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        self.size_of_stores + 100 * (self.records.len() + self.values.len() + self.stores.len())
    }

    pub fn pack(&mut self, program: &Program, state: &State, bytes: &mut Vec<u8>) {
        let State { case, rounds, stale, round_data, chain, given, is_faulty, is_split, store } = state;
        let has_extras = !case.data.is_empty() || !stale.is_empty() || chain.is_some() || !store.is_empty();
        bytes.clear();
        let flag = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let flags = flag(has_extras, HAS_EXTRAS) | flag(*is_faulty, IS_FAULTY) | flag(*is_split, IS_SPLIT);
        bytes.push(case.phase as u8 | flags);
        let mut put = |number: usize| write_number(bytes, number as u64);
        for records in [&case.current, &case.history] {
            put(records.len());
            for record in records {
                put(self.record_number(record));
            }
        }
        if has_extras {
            put(case.data.len());
            for (name, value) in &case.data {
                put(self.value_number(program, *name, value));
            }
            put(stale.len());
            for step in stale {
                put(*step);
            }
            put(round_data.len());
            for (name, is_old) in round_data {
                put((name.0 as usize) << 1 | usize::from(*is_old));
            }
            put(self.store_number(store));
            put(chain.map_or(0, |action| {
                1 + 3 * action + case.cached.map_or(0, |(_, is_available)| 1 + usize::from(is_available))
            }));
            put(given.len());
            for (parameter, value) in given {
                put(match *parameter {
                    Parameter::Caller => 0,
                    Parameter::Input(name) => name.0 as usize * 2 + 1,
                    Parameter::Group(group) => group.0 as usize * 2 + 2,
                });
                put(self.value_number(program, Symbol::NONE, value));
            }
        }
        for round in rounds {
            put(round.join << 2 | usize::from(round.has_fired) << 1 | usize::from(round.is_waiting));
        }
    }

    pub fn unpack(&self, bytes: &[u8], state: &mut State) {
        let (header, mut rest) = (bytes[0], &bytes[1..]);
        let mut take = || read_number(&mut rest) as usize;
        let State { case, rounds, stale, round_data, given, .. } = state;
        case.current.clear();
        case.history.clear();
        case.data.clear();
        rounds.clear();
        stale.clear();
        round_data.clear();
        given.clear();
        (state.chain, state.case.cached, state.is_faulty) = (None, None, header & IS_FAULTY != 0);
        state.is_split = header & IS_SPLIT != 0;
        if !state.store.is_empty() {
            state.store = self.stores[0].clone();
        }
        state.case.phase = [Phase::Created, Phase::Activated, Phase::Completed][usize::from(header & PHASE)];
        for records in [&mut state.case.current, &mut state.case.history] {
            records.extend((0..take()).map(|_| self.records[take()]));
        }
        if header & HAS_EXTRAS != 0 {
            state.case.data.extend((0..take()).map(|_| self.values[take()].clone()));
            state.stale.extend((0..take()).map(|_| take()));
            let round_data = (0..take()).map(|_| take());
            state.round_data.extend(round_data.map(|number| (Symbol((number >> 1) as u32), number & 1 != 0)));
            state.store = self.stores[take()].clone();
            if let Some(number) = take().checked_sub(1) {
                state.chain = Some(number / 3);
                state.case.cached = (number % 3 != 0).then_some((number / 3, number % 3 == 2));
            }
            let parameter = |number: usize| match number {
                0 => Parameter::Caller,
                _ if number % 2 == 1 => Parameter::Input(Symbol((number / 2) as u32)),
                _ => Parameter::Group(Symbol((number / 2 - 1) as u32)),
            };
            state.given.extend((0..take()).map(|_| (parameter(take()), self.values[take()].1.clone())));
        }
        while !rest.is_empty() {
            let number = read_number(&mut rest) as usize;
            state.rounds.push(Round { join: number >> 2, has_fired: number & 2 != 0, is_waiting: number & 1 != 0 });
        }
    }

    pub fn unpacked(&self, bytes: &[u8]) -> State {
        let mut state = State::default();
        self.unpack(bytes, &mut state);
        state
    }

    #[inline]
    pub fn record_number(&mut self, record: &Record) -> usize {
        let common = &mut self.by_step[record.step];
        if let Some((_, number)) = common.iter().find(|(other, _)| other == record) {
            return *number;
        }
        let number = *self.record_numbers.entry(*record).or_insert_with(|| {
            self.records.push(*record);
            self.records.len() - 1
        });
        if common.len() < COMMON_RECORDS {
            common.push((*record, number));
        }
        number
    }

    fn store_number(&mut self, store: &Rc<Store>) -> usize {
        if store.is_empty() {
            return 0;
        }
        *self.store_numbers.entry(store.clone()).or_insert_with(|| {
            self.size_of_stores += store.memory();
            self.stores.push(store.clone());
            self.stores.len() - 1
        })
    }

    fn value_number(&mut self, program: &Program, name: Symbol, value: &Value) -> usize {
        let bits = match value {
            Value::Bool(truth) => u64::from(*truth),
            Value::Double(number) => number.to_bits(),
            Value::Symbolic(var) => (*var).into(),
            Value::Text(text) | Value::Literal(text) => program.symbols.intern(text).0.into(),
            other => other.as_integer().unwrap_or(0) as u64,
        };
        *self.value_numbers.entry((name, std::mem::discriminant(value), bits)).or_insert_with(|| {
            self.values.push((name, value.clone()));
            self.values.len() - 1
        })
    }
}
