//! From a path through the graph to a run with real values, which the simulator has played to the same end.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Map, Value as Json, json};

use super::*;
use crate::saga::types::Sort;
use crate::solver::{self, Assignment, Atom, Inequality, Linear, Store, Var, whole};

/// Where a condition such as `a * b > 10` was assumed, values are tried until the simulator agrees.
const SAMPLES: [i64; 7] = [0, 1, -1, 2, 10, 1_000, 1_000_000];
const MAX_ATTEMPTS: usize = 50;

pub struct Witness {
    pub run: Vec<Delivery>,
    /// It needs a fraction in a field whose type is not declared.
    pub is_guess: bool,
}

/// The constraints that the steps of a path put on the messages, over one set of variables.
#[derive(Default)]
struct Constraints {
    store: Store,
    tested: BTreeSet<Var>,
    steps: Vec<StepConstraints>,
}

struct StepConstraints {
    event: EventIndex,
    inputs: Vec<Input>,
    answers: BTreeMap<String, bool>,
    /// `None` if the activities never end.
    receipt: Option<Rc<Receipt>>,
}

impl Search<'_> {
    /// `None` if no real run takes this path. The last message is a copy of the one at `original`, if that is given.
    pub fn witness(&mut self, path: &[(NodeId, Id)], original: Option<usize>) -> Option<Witness> {
        let (program, graph) = (self.model.program, &self.graph);
        if path.iter().all(|(node, step)| graph.steps[*step].is_plain && !graph.node(*node).is_widened) {
            let run = path.iter().map(|(_, step)| Delivery::of(&program.events[graph.steps[*step].sent.event].name));
            return Some(Witness { run: run.collect(), is_guess: false });
        }
        let mut constraints = self.constraints(path, original)?;
        let has_answers = constraints.steps.iter().any(|step| !step.answers.is_empty());
        let base = constraints.store.clone();
        let numbers: Vec<Var> = (0..base.len()).filter(|var| base.sort(*var).is_number()).collect();
        for attempt in 0..if has_answers && !numbers.is_empty() { MAX_ATTEMPTS } else { 1 } {
            constraints.store.clone_from(&base);
            for (index, var) in numbers.iter().enumerate().filter(|_| attempt > 0) {
                // First the same sample for all, and then at growing distances.
                let (start, distance) = ((attempt - 1) % SAMPLES.len(), (attempt - 1) / SAMPLES.len());
                let sample = Linear::constant(whole(SAMPLES[(start + index * distance) % SAMPLES.len()]));
                let bounds = Inequality::equal(&Linear::var(*var), &sample).map(Atom::Linear);
                if let Some(store) = constraints.store.with(&bounds) {
                    constraints.store = store;
                }
                constraints.tested.insert(*var);
            }
            if let Some(witness) = self.played(&constraints) {
                return Some(witness);
            }
        }
        None
    }

    fn constraints(&mut self, path: &[(NodeId, Id)], original: Option<usize>) -> Option<Constraints> {
        let mut constraints = Constraints::default();
        // The value of each slot of the state that has been reached.
        let mut slots: Vec<Option<Linear>> = Vec::new();
        for (at, (node, step)) in path.iter().enumerate() {
            let (model, step) = (self.model, self.graph.steps[*step].clone());
            let snapshot = self.graph.tables.unpack(model, self.graph.node(*node).packed);
            let mut values: BTreeMap<Var, Linear> = BTreeMap::new();
            for (slot, value) in snapshot.slots.iter().zip(&slots) {
                if let Slot::Symbolic(symbolic) = slot {
                    values.insert(symbolic.as_var()?, value.clone()?);
                }
            }
            let branch = model.branch(&self.graph.tables.state(model, snapshot), step.sent, &step.choices);
            let original = original.filter(|_| at + 1 == path.len());
            let mut inputs = original.map(|first| constraints.steps[first].inputs.clone()).unwrap_or_default();
            for input in branch.trace.inputs {
                let var = inputs.iter().find(|it| it.path == input.path).map(|it| it.var).unwrap_or_else(|| {
                    let var = constraints.store.add(input.sort, input.presence);
                    inputs.push(Input { var, ..input.clone() });
                    var
                });
                values.insert(input.var, Linear::var(var));
            }
            if let Some(first) = original {
                constraints.steps[first].inputs.clone_from(&inputs);
            }
            for atom in &branch.trace.atoms {
                constraints.assume(atom, &values)?;
            }
            slots.clear();
            if let Some(after) = &branch.after {
                let flights = model.flight_choices(after).swap_remove(step.flight_choice);
                let snapshot = self.graph.tables.snapshot(model, after, &flights);
                for (index, slot) in snapshot.slots.iter().enumerate() {
                    slots.push(match slot {
                        Slot::Value(_) => snapshot.number(index),
                        Slot::Symbolic(value) => constraints.restated(value, &values),
                    });
                }
            }
            let receipt = branch.after.and_then(|after| after.case.receipt);
            let (event, answers) = (step.sent.event, branch.trace.answers);
            constraints.steps.push(StepConstraints { event, inputs, answers, receipt });
        }
        Some(constraints)
    }

    fn played(&self, constraints: &Constraints) -> Option<Witness> {
        let (simulator, values) = (self.model.simulator, constraints.store.assignment()?);
        let mut witness = Witness { run: Vec::new(), is_guess: false };
        let (mut case, mut ids) = (Case::default(), Vec::new());
        for step in &constraints.steps {
            let name = &simulator.program.events[step.event].name;
            let mut delivery = Delivery { answers: step.answers.clone(), ..Delivery::of(name) };
            for input in step.inputs.iter().filter(|input| constraints.tested.contains(&input.var)) {
                let sort = input.field.as_ref().map_or(Sort::Other, |field| simulator.program.saga.sort(field));
                let value = match (&values[input.var as usize], sort) {
                    (Assignment::Number(number, _), _) => {
                        witness.is_guess |= sort == Sort::Other && !number.is_integer();
                        json_of_number(number, false)?
                    }
                    (Assignment::Constant(constant), _) => match (json_of(constant), sort) {
                        (Json::String(text), Sort::Id) => guid(text, &mut ids),
                        (Json::String(text), Sort::Enum(members)) if members.names().all(|(name, _)| name != text) => {
                            members.names().next()?.0.into()
                        }
                        (Json::String(_), _) if constraints.store.sort(input.var) == solver::Sort::Any => json!({}),
                        (value, _) => value,
                    },
                };
                insert(&mut delivery.message, &input.path, value);
            }
            let after = loop {
                match simulator.deliver(&case, &delivery) {
                    // Its answer changes nothing that the search looks at.
                    Err(Stop::Unanswered(question)) => _ = delivery.answers.insert(question, false),
                    other => break other,
                }
            };
            witness.run.push(delivery);
            match (after, &step.receipt) {
                (Ok(next), Some(wanted)) if next.receipt.as_ref().is_some_and(|it| agrees(it, wanted)) => case = next,
                (Err(Stop::Endless), None) => {}
                _ => return None,
            }
        }
        Some(witness)
    }
}

impl Constraints {
    fn restated(&self, value: &Linear, values: &BTreeMap<Var, Linear>) -> Option<Linear> {
        let is_known = value.vars().iter().all(|var| values.contains_key(var));
        is_known.then(|| value.substituted(&|var| values[&var].clone(), &|var| self.store.is_whole(var)))
    }

    /// `None` if it contradicts the earlier ones. `values` gives the atom's variables in terms of ours.
    fn assume(&mut self, atom: &Atom, values: &BTreeMap<Var, Linear>) -> Option<()> {
        let atom = match atom {
            Atom::Linear(bound) => Atom::Linear(Inequality { left: self.restated(&bound.left, values)?, ..*bound }),
            _ => {
                let name = |var: Var| values.get(&var).and_then(Linear::as_var);
                atom.vars().into_iter().all(|var| name(var).is_some()).then_some(())?;
                atom.renamed(&|var| name(var).unwrap_or_default())
            }
        };
        self.tested.extend(atom.vars());
        self.store.try_assume(&atom).then_some(())
    }
}

/// Whether the real delivery did all that the search's did. It also runs the activities that have no effect.
fn agrees(real: &Receipt, wanted: &Receipt) -> bool {
    let end = |it: &Receipt| (it.outcome, it.unhandled(), it.instance.as_ref().map(|instance| instance.state));
    use TraceEvent::{FilteredOut, Moved, Ran};
    let shows = |event: &&TraceEvent| matches!(event, Ran { .. } | Moved { .. } | FilteredOut { .. });
    end(real) == end(wanted) && wanted.trace.iter().filter(shows).all(|event| real.trace.contains(event))
}

/// A GUID in place of the text, the same one for the same text.
fn guid(text: String, known: &mut Vec<String>) -> Json {
    const EMPTY: &str = "00000000-0000-0000-0000-000000000000";
    if text.len() == EMPTY.len() {
        return text.into();
    }
    format!("00000000-0000-0000-0000-{:012}", index_in(known, text) + 1).into()
}

fn insert(message: &mut Map<String, Json>, path: &[String], value: Json) {
    match path {
        [] => {}
        [name] => _ = message.entry(name).or_insert(value),
        [name, rest @ ..] => {
            if let Json::Object(inner) = message.entry(name).or_insert_with(|| json!({})) {
                insert(inner, rest, value);
            }
        }
    }
}
