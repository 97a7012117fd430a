//! A state of the search, and its packed form.

use rustc_hash::FxHashMap;

use super::flow::Var;
use crate::machine::search::{Kind, read_number, write_number};
use crate::script::Value;
use crate::workflow::engine::{Case, JoinIndex, Phase, Program, Record, StepIndex, Symbol};

#[derive(Clone, Debug, Default)]
pub struct State {
    pub case: Case,
    /// Sorted by join. A join with nothing to note is left out.
    pub rounds: Vec<Round>,
    /// Steps whose newest record is from before their join's round began.
    pub stale: Vec<StepIndex>,
    /// Inside a chain of automatic actions: the action before, and what has been decided about the event so far.
    pub chain: Option<usize>,
    pub decided: Vec<(Subject, usize)>,
}

/// What the rules about joins need to know and the engine does not keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub join: JoinIndex,
    pub has_fired: bool,
    /// A branch has arrived since it last fired, and not as a latecomer.
    pub is_waiting: bool,
}

/// Something that whoever sends an event is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Value(Var),
    Group(Symbol),
}

impl State {
    pub fn kind(&self) -> Kind {
        match self.case.phase {
            Phase::Completed => Kind::Done,
            _ if self.chain.is_some() => Kind::Moving,
            _ => Kind::Resting,
        }
    }

    /// Like `clone_from`, which the derived `Clone` would not do without allocating.
    pub fn copy(&mut self, other: &State) {
        (self.case.phase, self.chain) = (other.case.phase, other.chain);
        self.case.current.clone_from(&other.case.current);
        self.case.history.clone_from(&other.case.history);
        self.case.data.clone_from(&other.case.data);
        self.rounds.clone_from(&other.rounds);
        self.stale.clone_from(&other.stale);
        self.decided.clone_from(&other.decided);
    }

    pub fn round(&mut self, join: JoinIndex) -> &mut Round {
        let at = self.rounds.binary_search_by_key(&join, |round| round.join).unwrap_or_else(|at| {
            self.rounds.insert(at, Round { join, has_fired: false, is_waiting: false });
            at
        });
        &mut self.rounds[at]
    }

    /// The record that a join sees for a step.
    pub fn newest(&self, step: StepIndex) -> Option<&Record> {
        self.case.current.iter().chain(self.case.history.iter().rev()).find(|record| record.step == step)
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
}

/// A packed state is a header, the count and numbers of the current records, the same for history, and then the rest.
pub const FIRST_RECORD: usize = 2;
const COMMON_RECORDS: usize = 4;
const HAS_EXTRAS: u8 = 0b100;

impl Packer {
    pub fn new(program: &Program) -> Packer {
        Packer { by_step: vec![Vec::new(); program.steps.len()], ..Packer::default() }
    }

    pub fn pack(&mut self, program: &Program, state: &State, bytes: &mut Vec<u8>) {
        let State { case, rounds, stale, chain, decided } = state;
        let has_extras = !case.data.is_empty() || !stale.is_empty() || chain.is_some();
        bytes.clear();
        bytes.push(case.phase as u8 | if has_extras { HAS_EXTRAS } else { 0 });
        let mut put = |number: usize| write_number(bytes, number as u64);
        for records in [&case.current, &case.history] {
            put(records.len());
            records.iter().for_each(|record| put(self.record_number(record)));
        }
        if has_extras {
            put(case.data.len());
            case.data.iter().for_each(|(name, value)| put(self.value_number(program, *name, value)));
            put(stale.len());
            stale.iter().for_each(|step| put(*step));
            put(chain.map_or(0, |action| action + 1));
            put(decided.len());
            for (subject, choice) in decided {
                put(match *subject {
                    Subject::Value(var) => var * 2,
                    Subject::Group(group) => group.0 as usize * 2 + 1,
                });
                put(*choice);
            }
        }
        rounds
            .iter()
            .for_each(|round| put(round.join << 2 | usize::from(round.has_fired) << 1 | usize::from(round.is_waiting)));
    }

    pub fn unpack(&self, bytes: &[u8], state: &mut State) {
        let (header, mut rest) = (bytes[0], &bytes[1..]);
        let mut take = || read_number(&mut rest) as usize;
        let State { case, rounds, stale, chain, decided } = state;
        [&mut case.current, &mut case.history].into_iter().for_each(Vec::clear);
        case.data.clear();
        rounds.clear();
        stale.clear();
        decided.clear();
        *chain = None;
        state.case.phase = [Phase::Created, Phase::Activated, Phase::Completed][usize::from(header & !HAS_EXTRAS)];
        for records in [&mut state.case.current, &mut state.case.history] {
            records.extend((0..take()).map(|_| self.records[take()]));
        }
        if header & HAS_EXTRAS != 0 {
            state.case.data.extend((0..take()).map(|_| self.values[take()].clone()));
            state.stale.extend((0..take()).map(|_| take()));
            state.chain = take().checked_sub(1);
            let subject = |number: usize| {
                if number.is_multiple_of(2) {
                    Subject::Value(number / 2)
                } else {
                    Subject::Group(Symbol((number / 2) as u32))
                }
            };
            state.decided.extend((0..take()).map(|_| (subject(take()), take())));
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
        common.extend((common.len() < COMMON_RECORDS).then_some((*record, number)));
        number
    }

    fn value_number(&mut self, program: &Program, name: Symbol, value: &Value) -> usize {
        let bits = match value {
            Value::Bool(truth) => u64::from(*truth),
            Value::Double(number) => number.to_bits(),
            Value::Text(text) | Value::Literal(text) => program.symbols.intern(text).0.into(),
            other => other.as_integer().unwrap_or(0) as u64,
        };
        *self.value_numbers.entry((name, std::mem::discriminant(value), bits)).or_insert_with(|| {
            self.values.push((name, value.clone()));
            self.values.len() - 1
        })
    }
}
