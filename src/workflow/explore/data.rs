//! The case data and inputs that the search tracks, and those that only the application knows.

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{CALLER, Flow, Name, Uses, Var, VarFacts};
use super::{reachable, sorted_set};
use crate::script::{Value, template};
use crate::solver::Sort;
use crate::workflow::comparison::Store;
use crate::workflow::engine::{CallIndex, Program, Symbol};

#[derive(Default)]
pub struct Data {
    /// Each call's, then each result's.
    pub uses: Vec<Uses>,
    pub names: Vec<Name>,
    /// The transient variables, by name.
    pub inputs: FxHashMap<String, Input>,
    /// The case data that something reads.
    pub kept: FxHashMap<Symbol, Kept>,
    /// For each variable, its name if it is kept.
    pub kept_names: Vec<Option<Symbol>>,
    /// Case data that code which we cannot follow sets. It is held as unknown.
    pub external: Vec<Symbol>,
    /// The caller, and the transient variables that may hold the caller.
    pub callers: FxHashSet<Var>,
    /// Where statuses are computed, those that conditions tell apart. All others are as good as one.
    pub statuses: Option<Vec<Symbol>>,
    /// The application's functions may change case data.
    pub has_opaque_function: bool,
}

pub struct Input {
    pub var: Var,
    /// Somewhere the workflow sets this name as a transient variable.
    pub is_set: bool,
    /// As `${…}` it means the case data of that name.
    pub is_data: bool,
    /// For a script that reads it where the search does not follow.
    pub example: Value,
}

pub struct Kept {
    pub var: Var,
    /// The sort of all its values, if no script can tell a missing one from the default. It can then be forgotten.
    pub sort: Option<Sort>,
    /// Scripts add to it or take from it.
    pub is_count: bool,
    counter: Option<Counter>,
}

/// A monotonic number. Beyond the last constant that it is compared with, only its remainder matters.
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

impl Data {
    pub fn of(program: &Program) -> Data {
        let flow = Flow::of(program);
        let is_function =
            |call: CallIndex| !flow.uses[call].decides && program.registers.iter().all(|(_, it)| *it != call);
        let has_opaque_function = (0..program.calls.len()).any(|call| flow.uses[call].is_opaque && is_function(call));
        let (classes, facts) = classes(&flow);
        let external = external_data(program, &flow, has_opaque_function);
        let is_read: FxHashSet<Var> = flow.uses.iter().flat_map(|uses| uses.reads.iter().copied()).collect();

        let (callers, statuses) = (caller_holders(&flow), tested_statuses(program, &flow));
        let kept_names = vec![None; flow.names.len()];
        let mut data = Data { kept_names, callers, statuses, has_opaque_function, ..Data::default() };
        for (var, name) in flow.names.iter().enumerate() {
            let is_set = |store, text: &String| flow.set.contains(&(store, text.clone()));
            match name {
                Name::Stored(Store::Input, text) => {
                    let is_data = is_set(Store::CaseData, text) && !flow.self_set.contains(text);
                    let (is_set, example) = (is_set(Store::Input, text), example(&facts[classes[var]]));
                    data.inputs.insert(text.clone(), Input { var, is_set, is_data, example });
                }
                Name::Stored(Store::CaseData, _) if !is_read.contains(&var) => {}
                Name::Stored(Store::CaseData, text) if external.contains(&var) => {
                    data.external.push(program.symbols.intern(text))
                }
                Name::Stored(Store::CaseData, text) => {
                    let (sort, counter) = (sort(&flow.facts[var].accessors), counter(&facts[classes[var]]));
                    let (name, is_count) = (program.symbols.intern(text), !flow.facts[var].increments.is_empty());
                    data.kept_names[var] = Some(name);
                    data.kept.insert(name, Kept { var, sort, is_count, counter });
                }
                _ => {}
            }
        }
        Data { uses: flow.uses, names: flow.names, ..data }
    }

    pub fn is_input(&self, var: Var) -> bool {
        matches!(self.names[var], Name::Stored(Store::Input, _))
    }
}

/// The class of each variable, which it shares with all related ones, and the merged facts of each class.
fn classes(flow: &Flow) -> (Vec<Var>, Vec<VarFacts>) {
    let mut classes = UnionFind::new(flow.names.len());
    for &(a, b) in &flow.related {
        classes.union(a, b);
    }
    let classes: Vec<Var> = classes.into_labeling();
    let mut facts = vec![VarFacts::default(); classes.len()];
    for ((class, own), name) in classes.iter().zip(&flow.facts).zip(&flow.names) {
        let merged = &mut facts[*class];
        if let Name::Stored(Store::Input, _) = name {
            merged.assigned.push(None);
        }
        merged.constants.extend(own.constants.iter().cloned());
        merged.assigned.extend(own.assigned.iter().cloned());
        merged.classes.extend(&own.classes);
        merged.moduli.extend(&own.moduli);
        merged.increments.extend(&own.increments);
        merged.counters += usize::from(!own.increments.is_empty());
        merged.relations += own.relations;
        merged.is_complex |= own.is_complex;
    }
    (classes, facts)
}

fn external_data(program: &Program, flow: &Flow, has_opaque_function: bool) -> FxHashSet<Var> {
    let is_data = |var: &Var| matches!(flow.names[*var], Name::Stored(Store::CaseData, _));
    let with_computed_name = || flow.uses.iter().filter(|uses| uses.has_computed_name);
    let has_computed_write = with_computed_name().any(|uses| !uses.is_opaque && uses.writes.iter().any(is_data));
    // Data that the workflow reads but never changes must be changed by the code that we cannot see.
    let never_changes = |var: &Var| {
        let assigned = &flow.facts[*var].assigned;
        assigned.iter().all(|value| value.is_some() && *value == assigned[0])
    };
    // A trigger function runs whenever the application likes.
    let triggers = program.triggers.iter().map(|(_, call)| &flow.uses[*call]);
    let set_unseen =
        (0..flow.names.len()).filter(|var| has_computed_write || (has_opaque_function && never_changes(var)));
    let written = with_computed_name().chain(triggers).flat_map(|uses| uses.writes.iter().copied());
    written.chain(set_unseen).filter(is_data).collect()
}

fn caller_holders(flow: &Flow) -> FxHashSet<Var> {
    reachable(vec![CALLER], |var| {
        let written = flow.uses.iter().filter(move |uses| uses.reads.contains(&var)).flat_map(|uses| &uses.writes);
        written.copied().filter(|var| matches!(flow.names[*var], Name::Stored(Store::Input, _)))
    })
}

fn tested_statuses(program: &Program, flow: &Flow) -> Option<Vec<Symbol>> {
    let statuses = || program.outcomes.iter().flat_map(|outcome| [&outcome.status, &outcome.old_status]);
    let computed = || statuses().filter(|status| status.template.is_some());
    let tested = flow.statuses.as_ref().filter(|tested| tested.iter().all(|status| !status.is_empty()))?;
    // A status that only the application knows stays as it was written, and must still be recognised.
    let may_be_tested =
        |written: &Symbol| tested.iter().any(|status| template::may_give(&program.symbols.text(*written), status));
    let unknown = computed().map(|status| status.literal).filter(may_be_tested);
    let all = sorted_set(tested.iter().map(|status| program.symbols.intern(status)).chain(unknown));
    computed().next().map(|_| all)
}

fn sort(accessors: &[String]) -> Option<Sort> {
    Some(match sorted_set(accessors.iter().map(String::as_str).filter(|accessor| *accessor != "remove"))[..] {
        ["String" | "Text"] | ["${}", "String" | "Text"] => Sort::Text,
        ["Int"] => Sort::Int,
        ["Long"] => Sort::Long,
        ["Double"] => Sort::Double,
        ["Boolean"] => Sort::Truth,
        _ => return None,
    })
}

fn example(facts: &VarFacts) -> Value {
    let has = |class| facts.classes.contains(&class);
    let is_number = ["Integer", "Long", "Double", "Number"].into_iter().any(has);
    match facts.constants.iter().find(|constant| **constant != Value::Null) {
        _ if has("parsed") => Value::text(if has("Boolean") { "true" } else { "1" }),
        _ if has("Double") => Value::Double(1.0),
        _ if is_number => Value::Int(1),
        _ if has("Boolean") => Value::Bool(true),
        Some(constant) => constant.clone(),
        None => Value::text("something"),
    }
}

fn counter(facts: &VarFacts) -> Option<Counter> {
    let direction = facts.increments.first()?.signum();
    // It may be compared with another variable if that only ever holds constants.
    let is_only_count =
        facts.counters == 1 && facts.assigned.iter().filter(|value| value.is_none()).count() == facts.increments.len();
    let is_plain = (facts.relations == 0 || is_only_count)
        && !facts.is_complex
        && facts.increments.iter().all(|step| step.signum() == direction);
    let constants = facts.constants.iter().chain(facts.assigned.iter().flatten()).filter_map(Value::as_number);
    let last = constants.map(|number| number * direction).fold(0.0, f64::max).min(1e15);
    let period = sorted_set(facts.moduli.iter().copied()).into_iter().try_fold(1, i64::checked_mul)?;
    is_plain.then_some(Counter { direction: direction as i64, last: last.ceil() as i64, period })
}
