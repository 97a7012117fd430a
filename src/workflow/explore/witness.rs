//! From a path through the graph back to events with real callers and inputs.

use std::collections::BTreeMap;

use super::space::MAX_PATHS;
use super::{Example, Model, Parameter, Relation, Search, Stepper};
use crate::machine::search::{StateId, StateKind};
use crate::script::Value;
use crate::solver::{Assignment, Sort};
use crate::workflow::engine::{ActionIndex, CallIndex, ENGINE_VARIABLES, OutcomeIndex, Stop};
use crate::workflow::simulation::{Answer, Event, to_input};

/// The caller of an event whose caller does not matter.
const DEFAULT_CALLER: &str = "alice";

/// A run being put together, a move at a time.
#[derive(Default)]
pub struct Witness {
    moves: Vec<Transition>,
    pub event_count: usize,
    pub outcomes: Vec<OutcomeIndex>,
}

struct Transition {
    /// `None` unless it begins an event.
    action: Option<ActionIndex>,
    relation: Relation,
    /// A symbolic value is the relation's variable of that number.
    given: Vec<(Parameter, Value)>,
    answers: Vec<(CallIndex, bool)>,
    /// Scripts that the search could not follow to their end, though the simulator may.
    unfinished: Vec<CallIndex>,
}

impl Witness {
    /// Adds the attempt that `stepper` has just made.
    fn add(&mut self, stepper: &Stepper<'_>, action: Option<ActionIndex>) {
        let oracle = &stepper.oracle;
        let numbered = |value: &Value| oracle.path.var(value).map_or_else(|| value.clone(), Value::Symbolic);
        self.moves.push(Transition {
            action,
            relation: oracle.path.relation(&stepper.projection),
            given: oracle.given.iter().map(|(parameter, value)| (*parameter, numbered(value))).collect(),
            answers: oracle.answers.clone(),
            unfinished: oracle.calls.iter().filter(|(_, ran_fully)| !ran_fully).map(|(call, _)| *call).collect(),
        });
        self.event_count += usize::from(action.is_some());
        self.outcomes.extend(stepper.trace.outcomes());
    }

    /// Values are chosen from the last move back, since every case of a state comes from some case of the one before.
    pub fn events(&self, model: &Model) -> Option<Vec<Event>> {
        let mut solutions: Vec<Vec<Assignment>> = Vec::new();
        let mut base = 0;
        for transition in self.moves.iter().rev() {
            let solution;
            (solution, base) = transition.relation.solved(solutions.last().map_or(&[], |later| &later[..base]))?;
            solutions.push(solution);
        }
        let (mut events, mut answers) = (Vec::new(), BTreeMap::<String, Vec<bool>>::new());
        for (transition, solution) in self.moves.iter().zip(solutions.iter().rev()) {
            if let Some(action) = transition.action {
                answers.clear();
                let (action, caller) = (model.program.actions[action].id, Some(DEFAULT_CALLER.into()));
                events.push(Event { action, caller, ..Event::default() });
            }
            let Some(event) = events.last_mut() else { continue };
            transition.fill_in(model, solution, event);
            for (call, answer) in &transition.answers {
                answers.entry(model.program.calls[*call].signature.clone()).or_default().push(*answer);
            }
            let answer = |given: &Vec<bool>| match given[..] {
                [first, ..] if !given.contains(&!first) => Answer::Always(first),
                _ => Answer::InTurn(given.clone()),
            };
            event.answers = answers.iter().map(|(question, given)| (question.clone(), answer(given))).collect();
        }
        Some(events)
    }
}

impl Transition {
    fn fill_in(&self, Model { program, data, .. }: &Model, solution: &[Assignment], event: &mut Event) {
        let is_object =
            |value: &Value| matches!(value, Value::Symbolic(var) if self.relation.store.sort(*var) == Sort::Object);
        for (parameter, value) in &self.given {
            let chosen =
                if let Value::Symbolic(var) = value { Value::from(&solution[*var as usize]) } else { value.clone() };
            match *parameter {
                Parameter::Caller => event.caller = Some(chosen.to_string()),
                Parameter::Group(group) => {
                    let group = program.symbols.text(group).to_string();
                    if chosen == Value::Bool(true) && !event.groups.contains(&group) {
                        event.groups.push(group);
                    }
                }
                Parameter::Input(_) if chosen == Value::Null => {}
                // A scenario cannot spell such an object, and gives one of which nothing is known.
                Parameter::Input(name) if is_object(value) => {
                    event.inputs.insert(program.symbols.text(name).to_string(), serde_json::json!({}));
                }
                Parameter::Input(name) => {
                    let name = program.symbols.text(name).to_string();
                    let is_arbitrary = self.relation.is_untouched(value) && !self.unfinished.is_empty();
                    let input = data.inputs.get(&name).filter(|_| is_arbitrary).map_or(&chosen, |it| &it.example);
                    event.inputs.insert(name, to_input(input));
                }
            }
        }
        let is_given =
            |name: &str| self.given.iter().any(|(it, _)| *it == Parameter::Input(program.symbols.intern(name)));
        let functions = self.unfinished.iter().filter(|call| self.answers.iter().all(|(asked, _)| asked != *call));
        for var in functions.flat_map(|call| &data.uses[*call].reads) {
            let unread =
                data.inputs.iter().find(|(name, it)| it.var == *var && !it.is_set && !it.is_data && !is_given(name));
            if let Some((name, input)) = unread.filter(|(name, _)| !ENGINE_VARIABLES.contains(&name.as_str())) {
                event.inputs.entry(name.clone()).or_insert_with(|| to_input(&input.example));
            }
        }
    }
}

impl Search<'_> {
    /// Adds an attempt in `from` that is `wanted`, with no answers if possible.
    pub fn retrace(
        &mut self,
        witness: &mut Witness,
        from: StateId,
        wanted: impl Fn(&Stepper<'_>, Option<ActionIndex>, &Result<(), Stop>) -> bool,
    ) -> Option<()> {
        let (stepper, mut actions) = (&mut self.space.stepper, Vec::new());
        let state = stepper.loaded(self.bfs.graph.bytes(from));
        stepper.list_actions(&state, &mut actions);
        let attempts = [false, true].into_iter().flat_map(|it| actions.iter().map(move |action| (it, *action)));
        for (may_assume, action) in attempts {
            stepper.oracle.path.reset();
            for _ in 0..MAX_PATHS {
                let tried = stepper.attempt(&state, action);
                if (may_assume || !stepper.oracle.assumes()) && wanted(stepper, action, &tried) {
                    witness.add(stepper, action);
                    return Some(());
                } else if !stepper.oracle.path.advance() {
                    break;
                }
            }
        }
        None
    }

    pub fn retrace_move(&mut self, witness: &mut Witness, by: Example, shows: impl Fn(&Stepper) -> bool) -> Option<()> {
        let bytes = self.bfs.graph.bytes(by.to).to_vec();
        self.retrace(witness, by.from, |stepper, _, tried| tried.is_ok() && stepper.bytes == bytes && shows(stepper))
    }

    pub fn retrace_path(&mut self, witness: &mut Witness, path: &[StateId]) -> Option<()> {
        for ends in path.windows(2) {
            let (stepper, observed) = (&mut self.space.stepper, &self.space.observed);
            match observed.part(ends[0], ends[1]) {
                Some(part) => {
                    stepper.narrow(&stepper.loaded(self.bfs.graph.bytes(ends[0])), part);
                    witness.add(stepper, None);
                }
                None => self.retrace_move(witness, Example { to: ends[1], ..Example::at(ends[0]) }, |_| true)?,
            }
        }
        Some(())
    }

    /// Goes on from `state` to the end of its event.
    pub fn finish_event(&mut self, witness: &mut Witness, state: StateId) -> Option<()> {
        let graph = &self.bfs.graph;
        let path = graph.shortest_path(state, |state| graph.kind(state) != StateKind::Intermediate, |_, _| true)?;
        self.retrace_path(witness, &path)
    }
}
