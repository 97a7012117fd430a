//! A state reduced to its live parts, and its packed form.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json};

use super::composites::Order;
use super::fixed_fields::Representatives;
use super::*;
use crate::script::csharp::Value;
use crate::solver::{Atom, Inequality, Linear, Presence, Sort, Store, Var};

#[derive(Clone, Default)]
pub struct Snapshot {
    /// All but the values: the instance's state, its tokens, and the messages in flight.
    frame: Vec<u8>,
    /// The kept fields, and then those of the saga's own messages.
    pub slots: Vec<Slot>,
    /// The field of each of the first slots.
    pub fields: Vec<FieldIndex>,
    pub store: Store,
}

#[derive(Clone)]
pub enum Slot {
    Value(Value),
    Symbolic(Linear),
}

/// States of one shape differ only in their numbers, and in the constraints on their variables.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Packed {
    pub shape: Id,
    pub numbers: Id,
    pub store: Id,
}

#[derive(Default)]
pub struct Tables {
    pub shapes: Interner<Box<[u8]>>,
    numbers: Interner<Box<[u8]>>,
    pub stores: Interner<Store>,
    values: Interner<Value>,
    /// Without their messages.
    flights: Vec<InFlight>,
    flight_ids: FxHashMap<(Option<Key>, Origin, Option<EventIndex>), usize>,
    representatives: Representatives,
}

/// In a shape, in place of the id of a value.
const NUMBER: u64 = 0;
const VARIABLE: u64 = 1;
const FIRST_VALUE: u64 = 2;

impl Snapshot {
    /// The slot's value, if it is certainly a number.
    pub fn number(&self, slot: usize) -> Option<Linear> {
        match &self.slots[slot] {
            Slot::Value(value) => number_of(value.as_ref()?).map(Linear::constant),
            Slot::Symbolic(value) => {
                let is_number =
                    |var| self.store.sort(var).is_number() && self.store.presence(var) > Presence::MayBeNull;
                value.as_var().is_none_or(is_number).then(|| value.clone())
            }
        }
    }

    /// With one variable for each symbolic slot, numbered in order, and no other that it can do without.
    pub fn canonical(mut self) -> Snapshot {
        let mut kept: Vec<Var> = Vec::new();
        for slot in &mut self.slots {
            let Slot::Symbolic(value) = slot else { continue };
            let var = value.as_var().unwrap_or_else(|| variable_for(value, &mut self.store));
            let var = self.store.representative(var);
            if let Some(constant) = self.store.constant(var) {
                *slot = Slot::Value(Some(json_of(constant)));
                continue;
            }
            *value = Linear::var(index_in(&mut kept, var) as Var);
        }
        self.store = if kept.is_empty() { Store::default() } else { self.store.projected(&mut kept) };
        let mut has_changed = false;
        for slot in &mut self.slots {
            if let Slot::Symbolic(value) = slot
                && let Some(var) = value.as_var()
                && let Some(number) = self.store.number(var)
                && let Some(json) = json_of_number(&number, !self.store.is_whole(var))
                && number_of(&json) == Some(number)
            {
                (*slot, has_changed) = (Slot::Value(Some(json)), true);
            }
        }
        if has_changed { self.canonical() } else { self }
    }
}

fn variable_for(value: &Linear, store: &mut Store) -> Var {
    let sort = if value.is_whole(&|var| store.is_whole(var)) { Sort::Long } else { Sort::Double };
    let var = store.add(sort, Presence::Given);
    for bound in Inequality::equal(&Linear::var(var), value) {
        store.assume(&Atom::Linear(bound));
    }
    var
}

fn write_option(bytes: &mut Vec<u8>, number: Option<usize>) {
    write_number(bytes, number.map_or(0, |number| number as u64 + 1));
}

fn read_option(bytes: &mut &[u8]) -> Option<usize> {
    read_number(bytes).checked_sub(1).map(|number| number as usize)
}

fn token_of(program: &Program, flight: &InFlight) -> Option<(Option<FieldIndex>, usize)> {
    match flight.origin {
        Origin::Timer(timer) => Some((Some(program.timers[timer].token), timer)),
        origin => origin.request().map(|request| (program.requests[request].id, request)),
    }
}

impl Tables {
    pub fn memory(&self) -> usize {
        /// Bytes for a message in flight, with its texts and lists.
        const FLIGHT: usize = 400;
        let tables = [self.shapes.memory(), self.numbers.memory(), self.stores.memory(), self.values.memory()];
        tables.iter().sum::<usize>() + FLIGHT * self.flights.len() + self.representatives.memory
    }

    /// `flights` has the indexes of the messages to keep.
    pub fn snapshot(&mut self, model: &Model<'_>, state: &State, flights: &[usize]) -> Snapshot {
        let State { case, symbols, order } = state;
        let mut snapshot = Snapshot::default();
        let Snapshot { frame, slots, fields, .. } = &mut snapshot;
        write_option(frame, case.instance.as_ref().map(|instance| instance.state));
        let Some(instance) = &case.instance else { return snapshot };
        let slot = |value: &Value| match value.as_ref().and_then(|value| symbols.marked(value)) {
            Some(marked) => Slot::Symbolic(marked.clone()),
            None => Slot::Value(value.clone()),
        };
        let dead: Vec<FieldIndex> = model.dead_composites(state).map(|it| it.status).collect();
        let live = &model.liveness[instance.state].live;
        let begun = order.begun.filter(|status| live.contains(*status) && !dead.contains(status));
        for number in [begun, order.in_sequence.map(|it| it.0), order.in_sequence.map(|it| it.1)] {
            write_option(frame, number);
        }
        for &field in &model.kept_fields[instance.state] {
            let value = &instance.data[field];
            if model.uses.is_built_in[field] {
                let bits = value.as_ref().and_then(Json::as_u64).filter(|_| !dead.contains(&field));
                write_number(frame, bits.unwrap_or(0));
            } else {
                slots.push(slot(value));
                fields.push(field);
            }
        }
        // The numbers of the messages in flight follow from these.
        for &token in model.tokens.iter().filter(|token| model.keeps_token(instance.state, **token)) {
            let known = instance.data[token].as_ref().filter(|value| symbols.marked(value).is_none());
            write_option(frame, known.map(|value| usize::from(!value.is_null())));
        }
        for flight in flights.iter().map(|index| &case.flight[*index]) {
            // An awaited result can only be late, and that finding does not name the activity that made the request.
            let is_awaited =
                flight.origin.request().is_some() && flight.events.iter().all(|it| flight.awaited.contains(it));
            let by = (!(model.reduces && is_awaited)).then_some(flight.by);
            let key = (by, flight.origin, flight.events.first().copied());
            let id = *self.flight_ids.entry(key).or_insert_with(|| {
                let number = token_of(model.program, flight).map_or(0, |(_, index)| index);
                self.flights.push(InFlight { message: Map::new(), number, is_fresh: false, ..flight.clone() });
                self.flights.len() - 1
            });
            write_number(frame, id as u64);
            frame.extend(flight.events.iter().map(|event| u8::from(flight.awaited.contains(event))));
            for name in model.uses.message_fields.iter().filter(|_| flight.origin.is_own()) {
                slots.push(slot(&flight.message.get(name).cloned()));
            }
        }
        model.fixed_fields.merge(model.program, instance.state, &mut snapshot, &mut self.representatives);
        if snapshot.slots.iter().any(|slot| matches!(slot, Slot::Symbolic(_))) {
            snapshot.store = symbols.store.clone();
        }
        snapshot
    }

    /// The snapshot must be canonical.
    pub fn pack(&mut self, snapshot: &Snapshot) -> Packed {
        let (mut shape, mut numbers) = (Vec::new(), Vec::new());
        write_number(&mut shape, snapshot.slots.len() as u64);
        for (at, slot) in snapshot.slots.iter().enumerate() {
            match slot {
                Slot::Value(value) => {
                    let heap = |value: &Value| value.as_ref().and_then(Json::as_str).map_or(0, str::len);
                    let id = u64::from(self.values.id(value.clone(), heap));
                    let is_number = value.as_ref().is_some_and(Json::is_number);
                    write_number(&mut shape, if is_number { NUMBER } else { FIRST_VALUE + id });
                    if is_number {
                        write_number(&mut numbers, 2 * id);
                    }
                }
                Slot::Symbolic(value) => {
                    write_number(&mut shape, if snapshot.number(at).is_some() { NUMBER } else { VARIABLE });
                    write_number(&mut numbers, 2 * u64::from(value.as_var().unwrap_or_default()) + 1);
                }
            }
        }
        shape.extend(&snapshot.frame);
        Packed {
            shape: self.shapes.id(shape.into(), |bytes| bytes.len()),
            numbers: self.numbers.id(numbers.into(), |bytes| bytes.len()),
            store: self.stores.id(snapshot.store.clone(), Store::memory),
        }
    }

    pub fn unpack(&self, model: &Model<'_>, packed: Packed) -> Snapshot {
        let (mut shape, mut numbers) = (&*self.shapes[packed.shape], &*self.numbers[packed.numbers]);
        let mut slots = Vec::new();
        for _ in 0..read_number(&mut shape) {
            let code = match read_number(&mut shape) {
                NUMBER | VARIABLE => read_number(&mut numbers),
                value => 2 * (value - FIRST_VALUE),
            };
            slots.push(match code % 2 {
                0 => Slot::Value(self.values[(code / 2) as Id].clone()),
                _ => Slot::Symbolic(Linear::var((code / 2) as Var)),
            });
        }
        let kept = read_option(&mut &*shape).into_iter().flat_map(|state| &model.kept_fields[state]);
        let fields = kept.copied().filter(|field| !model.uses.is_built_in[*field]).collect();
        Snapshot { frame: shape.to_vec(), slots, fields, store: self.stores[packed.store].clone() }
    }

    /// The state that the instance is in.
    pub fn state_index(&self, packed: Packed) -> Option<StateIndex> {
        let mut shape = &*self.shapes[packed.shape];
        for _ in 0..read_number(&mut shape) {
            read_number(&mut shape);
        }
        read_option(&mut shape)
    }

    /// Fields that the snapshot does not keep are unknown.
    pub fn state(&self, model: &Model<'_>, snapshot: Snapshot) -> State {
        let (program, mut frame) = (model.program, &snapshot.frame[..]);
        let Some(state) = read_option(&mut frame) else { return State::default() };
        let mut symbols = Symbols { values: Vec::new(), store: snapshot.store };
        let mut slots = snapshot.slots.into_iter();
        let mut next_value = || match slots.next()? {
            Slot::Value(value) => value,
            Slot::Symbolic(value) => Some(symbols.mark(value)),
        };
        let [begun, sequenced, last] = [(); 3].map(|()| read_option(&mut frame));
        let mut data = vec![None; program.data.len()];
        for &field in &model.kept_fields[state] {
            data[field] = match model.uses.is_built_in[field] {
                true => Some(read_number(&mut frame).into()),
                false => next_value().and_then(|value| program.saga.fitted(&program.data[field], value)),
            };
        }
        for &token in &model.tokens {
            let is_set = if model.keeps_token(state, token) { read_option(&mut frame) } else { Some(0) };
            data[token] = is_set.map(|is_set| if is_set == 1 { model.spare_number().into() } else { Json::Null });
        }
        let mut flights = Vec::new();
        while !frame.is_empty() {
            let mut flight = self.flights[read_number(&mut frame) as usize].clone();
            flight.awaited = flight.events.iter().copied().filter(|_| read_number(&mut frame) == 1).collect();
            for name in model.uses.message_fields.iter().filter(|_| flight.origin.is_own()) {
                flight.message.extend(next_value().map(|value| (name.clone(), value)));
            }
            if let Some((Some(token), number)) = token_of(program, &flight) {
                data[token] = Some(number.into());
            }
            flights.push(flight);
        }
        let case = Case::of(Instance { id: None, state, data }, flights);
        State { case, symbols, order: Order { begun, in_sequence: sequenced.zip(last) } }
    }
}

impl Model<'_> {
    fn keeps_token(&self, state: StateIndex, token: FieldIndex) -> bool {
        !self.reduces || self.liveness[state].live.contains(token)
    }
}
