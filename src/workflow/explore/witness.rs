//! From a way through the graph back to events with real callers and inputs.

use std::collections::BTreeMap;

use super::moves::Mover;
use super::space::MAX_PATHS;
use super::state::Subject;
use super::symbolic::Relation;
use super::{Searched, Setting};
use crate::machine::search::{Kind, StateId};
use crate::script::Value;
use crate::solver::{Assignment, Sort};
use crate::workflow::engine::{ActionIndex, CallIndex, OutcomeIndex, Stop};
use crate::workflow::simulation::{Answer, Event, to_input};

/// Who acts where it does not matter.
const ANYONE: &str = "alice";

/// A run being put together, a move at a time.
#[derive(Default)]
pub struct Draft {
    moves: Vec<Move>,
    pub event_count: usize,
    pub outcomes: Vec<OutcomeIndex>,
}

struct Move {
    /// `None` unless it begins an event.
    action: Option<ActionIndex>,
    relation: Relation,
    /// A symbolic value is the relation's variable of that number.
    given: Vec<(Subject, Value)>,
    answers: Vec<(CallIndex, bool)>,
    /// Scripts that the search could not follow to their end, though the simulator may.
    unfinished: Vec<CallIndex>,
}

impl Draft {
    /// Adds the try that `mover` has just made.
    fn add(&mut self, mover: &Mover<'_>, action: Option<ActionIndex>) {
        let chooser = &mover.chooser;
        let numbered = |value: &Value| chooser.path.var(value).map_or_else(|| value.clone(), Value::Symbolic);
        self.moves.push(Move {
            action,
            relation: mover.relation(),
            given: chooser.given.iter().map(|(subject, value)| (*subject, numbered(value))).collect(),
            answers: chooser.answers.clone(),
            unfinished: chooser.calls.iter().filter(|(_, is_whole)| !is_whole).map(|(call, _)| *call).collect(),
        });
        self.event_count += usize::from(action.is_some());
        self.outcomes.extend(mover.notes.outcomes());
    }

    /// Values are chosen from the last move back, since every case of a state comes from some case of the one before.
    pub fn events(&self, setting: &Setting) -> Option<Vec<Event>> {
        let mut solutions: Vec<Vec<Assignment>> = Vec::new();
        let mut base = 0;
        for way in self.moves.iter().rev() {
            let solution;
            (solution, base) = way.relation.solved(solutions.last().map_or(&[], |later| &later[..base]))?;
            solutions.push(solution);
        }
        let (mut events, mut answers) = (Vec::new(), BTreeMap::<String, Vec<bool>>::new());
        for (way, solution) in self.moves.iter().zip(solutions.iter().rev()) {
            if let Some(action) = way.action {
                answers.clear();
                events.push(Event {
                    action: setting.program.actions[action].id,
                    caller: Some(ANYONE.into()),
                    ..Event::default()
                });
            }
            let Some(event) = events.last_mut() else { continue };
            way.fill_in(setting, solution, event);
            for (call, answer) in &way.answers {
                answers.entry(setting.program.calls[*call].signature.clone()).or_default().push(*answer);
            }
            let answer = |turns: &Vec<bool>| {
                if turns.iter().all(|turn| *turn == turns[0]) {
                    Answer::Always(turns[0])
                } else {
                    Answer::InTurn(turns.clone())
                }
            };
            event.answers = answers.iter().map(|(question, turns)| (question.clone(), answer(turns))).collect();
        }
        Some(events)
    }
}

impl Move {
    fn fill_in(&self, Setting { program, data, .. }: &Setting, solution: &[Assignment], event: &mut Event) {
        for (subject, value) in &self.given {
            let chosen =
                if let Value::Symbolic(var) = value { Value::from(&solution[*var as usize]) } else { value.clone() };
            match *subject {
                Subject::Caller => event.caller = Some(chosen.to_string()),
                Subject::Group(group) => {
                    let group = program.symbols.text(group).to_string();
                    if chosen == Value::Bool(true) && !event.groups.contains(&group) {
                        event.groups.push(group);
                    }
                }
                Subject::Input(_) if chosen == Value::Null => {}
                // A scenario cannot spell such an object, and gives one of which nothing is known.
                Subject::Input(name) if matches!(value, Value::Symbolic(var) if self.relation.store.sort(*var) == Sort::Object) =>
                {
                    event.inputs.insert(program.symbols.text(name).to_string(), serde_json::json!({}));
                }
                Subject::Input(name) => {
                    let name = program.symbols.text(name).to_string();
                    let example =
                        data.inputs.get(&name).filter(|_| self.relation.is_untouched(value)).map(|it| &it.example);
                    event
                        .inputs
                        .insert(name, to_input(example.filter(|_| !self.unfinished.is_empty()).unwrap_or(&chosen)));
                }
            }
        }
        let is_given =
            |name: &str| self.given.iter().any(|(it, _)| *it == Subject::Input(program.symbols.intern(name)));
        let functions = self.unfinished.iter().filter(|call| self.answers.iter().all(|(asked, _)| asked != *call));
        for var in functions.flat_map(|call| &data.uses[*call].reads) {
            let unread =
                data.inputs.iter().find(|(name, it)| it.var == *var && !it.is_set && !it.is_data && !is_given(name));
            if let Some((name, input)) =
                unread.filter(|(name, _)| !crate::workflow::engine::ENGINE_VARIABLES.contains(&name.as_str()))
            {
                event.inputs.entry(name.clone()).or_insert_with(|| to_input(&input.example));
            }
        }
    }
}

impl Searched<'_> {
    /// Adds a try in `from` that is `wanted`, with no answers if it can be done so.
    pub fn retrace(
        &mut self,
        draft: &mut Draft,
        from: StateId,
        wanted: impl Fn(&Mover<'_>, Option<ActionIndex>, &Result<(), Stop>) -> bool,
    ) -> Option<()> {
        let (mover, mut actions) = (&mut self.explorer.mover, Vec::new());
        let state = mover.loaded(self.search.graph.bytes(from));
        mover.list_actions(&state, &mut actions);
        for (may_assume, action) in
            [false, true].into_iter().flat_map(|may_assume| actions.iter().map(move |action| (may_assume, *action)))
        {
            mover.chooser.path.reset();
            for _ in 0..MAX_PATHS {
                let tried = mover.attempt(&state, action);
                if (may_assume || !mover.chooser.assumes()) && wanted(mover, action, &tried) {
                    draft.add(mover, action);
                    return Some(());
                } else if !mover.chooser.path.advance() {
                    break;
                }
            }
        }
        None
    }

    pub fn retrace_move(
        &mut self,
        draft: &mut Draft,
        from: StateId,
        to: StateId,
        shows: impl Fn(&Mover<'_>) -> bool,
    ) -> Option<()> {
        let bytes = self.search.graph.bytes(to).to_vec();
        self.retrace(draft, from, |mover, _, tried| tried.is_ok() && mover.bytes == bytes && shows(mover))
    }

    pub fn retrace_way(&mut self, draft: &mut Draft, way: &[StateId]) -> Option<()> {
        for ends in way.windows(2) {
            let (mover, seen) = (&mut self.explorer.mover, &self.explorer.seen);
            match seen.part(ends[0], ends[1]) {
                Some(part) => {
                    mover.narrow(&mover.loaded(self.search.graph.bytes(ends[0])), part);
                    draft.add(mover, None);
                }
                None => self.retrace_move(draft, ends[0], ends[1], |_| true)?,
            }
        }
        Some(())
    }

    /// Goes on from `state` to the end of its event, and gives where that is.
    pub fn finish_event(&mut self, draft: &mut Draft, state: StateId) -> Option<StateId> {
        let graph = &self.search.graph;
        let way = graph.way(state, |state| graph.kind(state) != Kind::Moving, |_, _| true)?;
        self.retrace_way(draft, &way)?;
        way.last().copied()
    }
}
