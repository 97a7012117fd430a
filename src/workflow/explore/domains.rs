//! The few values of each input that stand for all, and what of the case data matters.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{CALLER, Flow, Hints, Name, OWNER, STATUS, Uses, Var};
use crate::script::Value;
use crate::workflow::comparison::Store;
use crate::workflow::engine::{CallIndex, Program, Symbol};

const PEOPLE: [&str; 8] = ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi"];
const OTHER_TEXTS: [&str; 3] = ["something", "something else", "a third thing"];

pub struct Domains {
    /// Each call's, then each result's.
    pub uses: Vec<Uses>,
    pub names: Vec<Name>,
    /// The values to try, by variable. Only the caller and the inputs have any.
    pub values: Vec<Vec<Value>>,
    pub inputs: FxHashMap<String, Input>,
    /// Calls whose outcome these values may not cover. Conditions among them are taken to be true or false.
    pub is_doubted: Vec<bool>,
    /// The case data that conditions can come to depend on.
    pub kept: FxHashMap<Symbol, Kept>,
    /// Case data that is read but not kept. It is held as unknown.
    pub blurred: Vec<Symbol>,
    /// Where statuses are computed, those that conditions tell apart. All others are as good as one.
    pub statuses: Option<FxHashSet<Symbol>>,
    /// The application's functions may change case data.
    pub has_opaque_function: bool,
}

#[derive(Clone, Copy)]
pub struct Input {
    pub var: Var,
    /// The workflow sets this name as a transient variable, so it is no input.
    pub is_set: bool,
    /// As `${…}` it means the case data of that name.
    pub is_data: bool,
}

pub struct Kept {
    pub var: Var,
    counter: Option<Counter>,
}

/// A number that only ever moves one way. Beyond the last constant that it is compared with, only its remainder matters.
struct Counter {
    direction: i64,
    last: i64,
    period: i64,
}

impl Kept {
    pub fn reduced(&self, value: &Value) -> Value {
        match (&self.counter, value) {
            (Some(Counter { direction, last, period }), Value::Int(_) | Value::Long(_)) => {
                let along = value.as_integer().unwrap_or(0).saturating_mul(*direction);
                let reduced = if along > *last { last + 1 + (along - last - 1) % period } else { along } * direction;
                if matches!(value, Value::Long(_)) { Value::Long(reduced) } else { Value::Int(reduced as i32) }
            }
            _ => value.clone(),
        }
    }
}

/// Variables whose values meet, with all that is known of any of them.
struct Classes {
    of: Vec<usize>,
    hints: Vec<Hints>,
    /// It holds the caller or an input.
    is_free: Vec<bool>,
    /// Its values cannot be listed.
    is_murky: Vec<bool>,
}

impl Domains {
    pub fn of(program: &Program) -> Domains {
        let flow = Flow::of(program);
        let is_input = |name: &Name| matches!(name, Name::Stored(Store::Input, name) if !flow.set.contains(&(Store::Input, name.clone())));
        let deciders: FxHashSet<CallIndex> =
            program.guards().flat_map(|guard| guard.calls()).chain(program.validators()).collect();
        let is_function = |call: usize| {
            call < program.calls.len()
                && !deciders.contains(&call)
                && program.registers.iter().all(|(_, register)| *register != call)
        };
        let has_opaque_function = flow.uses.iter().enumerate().any(|(call, uses)| uses.is_opaque && is_function(call));
        let mut classes = Classes::of(&flow, is_input, has_opaque_function);
        let is_doubted = classes.spread_doubt(&flow);
        let is_relevant = relevance(&flow, &deciders);

        let mut domains = Domains {
            uses: Vec::new(),
            names: Vec::new(),
            values: Vec::new(),
            inputs: FxHashMap::default(),
            is_doubted,
            kept: FxHashMap::default(),
            blurred: Vec::new(),
            statuses: tested_statuses(program, &flow),
            has_opaque_function,
        };
        let is_read: FxHashSet<Var> = flow.uses.iter().flat_map(|uses| uses.reads.iter().copied()).collect();
        for (var, name) in flow.names.iter().enumerate() {
            let (class, hints) = (classes.of[var], &classes.hints[classes.of[var]]);
            let is_person = class == classes.of[CALLER] || class == classes.of[OWNER];
            let mut values = if var == CALLER || is_input(name) {
                representatives(hints, is_person, class == classes.of[STATUS])
            } else {
                Vec::new()
            };
            match name {
                Name::Engine(CALLER) if is_relevant[CALLER] => {
                    values.retain(|value| value.as_str().is_some_and(|name| !name.is_empty()))
                }
                Name::Engine(CALLER) => values = vec![Value::text(PEOPLE[0])],
                Name::Stored(Store::Input, text) => {
                    let is_data = flow.set.contains(&(Store::CaseData, text.clone())) && !flow.self_set.contains(text);
                    domains.inputs.insert(text.clone(), Input { var, is_set: !is_input(name), is_data });
                }
                Name::Stored(Store::CaseData, text) if is_relevant[var] && !classes.is_murky[class] => {
                    _ = domains.kept.insert(program.symbols.intern(text), Kept { var, counter: counter(hints) })
                }
                Name::Stored(Store::CaseData, text) if is_read.contains(&var) => {
                    domains.blurred.push(program.symbols.intern(text))
                }
                _ => {}
            }
            domains.values.push(values);
        }
        Domains { uses: flow.uses, names: flow.names, ..domains }
    }

    pub fn reads_input(&self, call: CallIndex) -> bool {
        self.uses[call].reads.iter().any(|var| *var != CALLER && !self.values[*var].is_empty())
    }
}

impl Classes {
    fn of(flow: &Flow, is_input: impl Fn(&Name) -> bool, has_opaque_function: bool) -> Classes {
        let count = flow.names.len();
        let mut of: Vec<usize> = (0..count).collect();
        let root = |of: &[usize], var: Var| {
            std::iter::successors(Some(var), |var| (of[*var] != *var).then(|| of[*var])).last().unwrap_or(var)
        };
        for &(a, b) in &flow.ties {
            let (a, b) = (root(&of, a), root(&of, b));
            of[a.max(b)] = a.min(b);
        }
        let mut classes = Classes {
            of: (0..count).map(|var| root(&of, var)).collect(),
            hints: vec![Hints::default(); count],
            is_free: vec![false; count],
            is_murky: vec![false; count],
        };
        let has_wild_write = flow.uses.iter().any(|uses| uses.is_wild && !uses.is_opaque && !uses.writes.is_empty());
        for (var, (name, own)) in flow.names.iter().zip(&flow.hints).enumerate() {
            let class = classes.of[var];
            // Data that the workflow reads but never changes must be changed by the code that we cannot see.
            let never_changes = own.assigned.iter().all(|value| value.is_some() && *value == own.assigned[0]);
            let is_set_elsewhere = matches!(name, Name::Stored(Store::CaseData, _))
                && (has_wild_write || (has_opaque_function && never_changes));
            classes.is_murky[class] |= own.is_foreign || is_set_elsewhere;
            classes.is_free[class] |= var == CALLER || is_input(name);
            let merged = &mut classes.hints[class];
            merged.constants.extend(own.constants.iter().cloned());
            merged.assigned.extend(own.assigned.iter().cloned());
            merged.classes.extend(&own.classes);
            merged.moduli.extend(&own.moduli);
            merged.increments.extend(&own.increments);
            merged.counters += usize::from(!own.increments.is_empty());
            merged.relations += own.relations;
            merged.is_tangled |= own.is_tangled;
            own.sources.iter().for_each(|sources| merged.sources.get_or_insert_default().extend(sources));
        }
        for &(target, input, scale, offset) in &flow.scalings {
            let (target, input) = (classes.of[target], classes.of[input]);
            let Hints { constants, relations, moduli, .. } = classes.hints[target].clone();
            let solved =
                constants.iter().filter_map(Value::as_number).map(|number| Value::Double((number - offset) / scale));
            classes.hints[input].constants.extend(solved);
            classes.hints[input].classes.push("Number");
            let is_simple =
                target != input && relations == 0 && moduli.is_empty() && classes.hints[input].increments.is_empty();
            classes.is_murky[target] |= !is_simple || classes.is_murky[input];
            classes.is_free[target] = true;
        }
        classes
    }

    /// Gives, for each use, whether it is doubted.
    fn spread_doubt(&mut self, flow: &Flow) -> Vec<bool> {
        loop {
            let before = self.is_murky.clone();
            let is_unlisted = |var: &Var| self.is_free[self.of[*var]] || before[self.of[*var]];
            let doubts = |uses: &Uses| {
                uses.is_wild
                    || uses.tangled.iter().any(is_unlisted)
                    || uses.compared.iter().any(|var| before[self.of[*var]])
            };
            let is_doubted: Vec<bool> = flow.uses.iter().map(doubts).collect();
            for (class, hints) in self.hints.iter().enumerate() {
                let is_computed = hints.sources.is_some() || !hints.increments.is_empty();
                self.is_murky[class] |=
                    (is_computed && self.is_free[class]) || hints.sources.iter().flatten().any(is_unlisted);
            }
            let written = flow
                .uses
                .iter()
                .zip(&is_doubted)
                .filter(|(_, is_doubted)| **is_doubted)
                .flat_map(|(uses, _)| &uses.writes);
            written
                .filter(|var| matches!(flow.names[**var], Name::Stored(..)))
                .for_each(|var| self.is_murky[self.of[*var]] = true);
            if self.is_murky == before {
                return is_doubted;
            }
        }
    }
}

/// For each variable, whether a condition or a validator can come to depend on it.
fn relevance(flow: &Flow, deciders: &FxHashSet<CallIndex>) -> Vec<bool> {
    let mut is_relevant = vec![false; flow.names.len()];
    loop {
        let before = is_relevant.clone();
        for (index, uses) in flow.uses.iter().enumerate() {
            if deciders.contains(&index) || uses.writes.iter().any(|var| before[*var]) {
                uses.reads.iter().for_each(|var| is_relevant[*var] = true);
            }
        }
        if is_relevant == before {
            return is_relevant;
        }
    }
}

fn tested_statuses(program: &Program, flow: &Flow) -> Option<FxHashSet<Symbol>> {
    let is_computed = program
        .outcomes
        .iter()
        .any(|outcome| outcome.status.template.is_some() || outcome.old_status.template.is_some());
    let tested =
        flow.statuses.as_ref().filter(|tested| is_computed && tested.iter().all(|status| !status.is_empty()))?;
    // A status that only the application knows stays as it was written, and must still be recognised.
    let unknown = program.outcomes.iter().map(|outcome| &outcome.status).filter(|status| status.template.is_some());
    Some(
        tested
            .iter()
            .map(|status| program.symbols.intern(status))
            .chain(unknown.map(|status| status.literal))
            .collect(),
    )
}

fn counter(hints: &Hints) -> Option<Counter> {
    let direction = hints.increments.first()?.signum();
    // It may be compared with another variable if that only ever holds constants.
    let is_only_count =
        hints.counters == 1 && hints.assigned.iter().filter(|value| value.is_none()).count() == hints.increments.len();
    let is_plain = (hints.relations == 0 || is_only_count)
        && !hints.is_tangled
        && hints.sources.is_none()
        && hints.increments.iter().all(|step| step.signum() == direction);
    let last = hints
        .constants
        .iter()
        .chain(hints.assigned.iter().flatten())
        .filter_map(Value::as_number)
        .map(|number| number * direction)
        .fold(0.0, f64::max)
        .min(1e15);
    let mut moduli = hints.moduli.clone();
    moduli.sort_unstable();
    moduli.dedup();
    is_plain.then_some(Counter {
        direction: direction as i64,
        last: last.ceil() as i64,
        period: moduli.into_iter().try_fold(1, i64::checked_mul)?,
    })
}

/// One value from each stretch that the conditions can tell apart, the most natural first.
fn representatives(hints: &Hints, is_person: bool, is_status: bool) -> Vec<Value> {
    let has = |class| hints.classes.contains(&class);
    // What is assigned matters only if an input can be compared with it. Any owner can be the caller.
    let assigned = hints
        .assigned
        .iter()
        .flatten()
        .filter(|value| (hints.relations > 0 || is_person) && **value != Value::Null && value.as_str() != Some(""));
    let constants: Vec<&Value> = hints.constants.iter().chain(assigned).collect();
    let mut values = Vec::new();
    if is_person {
        values.extend(PEOPLE[..(1 + hints.relations).clamp(2, PEOPLE.len())].iter().map(|name| Value::text(name)));
    }

    let marks: Vec<f64> = constants.iter().filter_map(|value| value.as_number()).collect();
    if !marks.is_empty() || !hints.moduli.is_empty() || ["Integer", "Long", "Double", "Number"].into_iter().any(has) {
        for number in numbers(marks, hints, !has("Integer") && !has("Long")) {
            let whole = (number.fract() == 0.0).then_some(number as i64);
            let natural = whole.map_or(Value::Double(number), Value::whole);
            values.extend(has("parsed").then(|| Value::text(&natural.to_string())));
            values.extend(
                has("Double")
                    .then_some(Value::Double(number))
                    .into_iter()
                    .chain(whole.filter(|_| has("Long")).map(Value::Long))
                    .chain([natural]),
            );
        }
    }
    if has("Boolean") || constants.iter().any(|value| matches!(value, Value::Bool(_))) {
        values.extend([true, false].into_iter().flat_map(|truth| {
            has("parsed").then(|| Value::text(&truth.to_string())).into_iter().chain([Value::Bool(truth)])
        }));
    }
    let texts: Vec<Value> = constants.iter().filter_map(|value| value.as_str().map(Value::text)).collect();
    let needs_other = !is_person && (values.is_empty() || !texts.is_empty() || is_status);
    values.extend(texts);
    values.extend(
        OTHER_TEXTS[..if needs_other { (1 + hints.relations).min(OTHER_TEXTS.len()) } else { 0 }]
            .iter()
            .map(|text| Value::text(text)),
    );
    // An input is left out only where the workflow reckons with that.
    values.extend(constants.contains(&&Value::Null).then_some(Value::Null));
    let mut distinct: Vec<Value> = Vec::new();
    values.into_iter().for_each(|value| distinct.extend((!distinct.contains(&value)).then_some(value)));
    distinct
}

/// Each mark, and enough numbers on either side of it.
fn numbers(mut marks: Vec<f64>, hints: &Hints, allows_fractions: bool) -> Vec<f64> {
    let period = hints
        .moduli
        .iter()
        .collect::<FxHashSet<_>>()
        .into_iter()
        .fold(1, |product: i64, modulus| (product * modulus).min(64));
    let reach = period.max(1 + hints.relations.min(2) as i64);
    marks.retain(|mark| mark.is_finite());
    if marks.is_empty() {
        return (1..=reach).map(|number| number as f64).collect();
    }
    marks.sort_by(f64::total_cmp);
    marks.dedup();
    let around = marks
        .iter()
        .flat_map(|mark| (1..=reach).flat_map(move |by| [mark.floor() + by as f64, mark.ceil() - by as f64]));
    let between = marks.windows(2).filter(|pair| pair[1] - pair[0] <= 1.0).map(|pair| pair[0].midpoint(pair[1]));
    let mut numbers: Vec<f64> = marks
        .iter()
        .copied()
        .chain(around)
        .chain(between)
        .filter(|number| allows_fractions || number.fract() == 0.0)
        .collect();
    numbers.sort_by_key(|number| (*number <= 0.0, number.fract() != 0.0));
    numbers
}
