//! From a way through the graph back to events with concrete callers and inputs.

use std::collections::BTreeMap;

use super::Searched;
use super::flow::{CALLER, Name};
use super::moves::Mover;
use super::state::{State, Subject};
use crate::machine::search::{Kind, StateId};
use crate::script::Value;
use crate::workflow::engine::{ActionIndex, OutcomeIndex, Stop};
use crate::workflow::simulation::{Answer, Event, to_json};

/// Events being put together, a move at a time.
#[derive(Default)]
pub struct Draft {
    events: Vec<Event>,
    /// For the last event, the answers to each question in turn.
    answers: BTreeMap<String, Vec<bool>>,
    pub outcomes: Vec<OutcomeIndex>,
}

impl Draft {
    /// Adds the try that `mover` has just made.
    fn add(&mut self, mover: &Mover<'_>, action: Option<ActionIndex>) {
        let (program, domains) = (&mover.setting.program, &mover.setting.domains);
        if let Some(action) = action {
            self.answers.clear();
            self.events.push(Event {
                action: program.actions[action].id,
                caller: Some(domains.values[CALLER][0].to_string()),
                ..Event::default()
            });
        }
        let Some(event) = self.events.last_mut() else { return };
        event.groups.clear();
        for &(subject, choice) in &mover.chooser.decided {
            match subject {
                Subject::Group(group) => {
                    event.groups.extend((choice == 1).then(|| program.symbols.text(group).to_string()))
                }
                Subject::Value(var) => match (&domains.names[var], &domains.values[var][choice]) {
                    (Name::Stored(..), Value::Null) => {}
                    (Name::Stored(_, name), value) => _ = event.inputs.insert(name.clone(), to_json(value)),
                    (_, caller) => event.caller = Some(caller.to_string()),
                },
            }
        }
        mover.chooser.answers.iter().for_each(|(call, answer)| {
            self.answers.entry(program.calls[*call].signature.clone()).or_default().push(*answer)
        });
        let answer = |turns: &Vec<bool>| {
            if turns.iter().all(|turn| *turn == turns[0]) {
                Answer::Always(turns[0])
            } else {
                Answer::InTurn(turns.clone())
            }
        };
        event.answers = self.answers.iter().map(|(question, turns)| (question.clone(), answer(turns))).collect();
        self.outcomes.extend(mover.notes.outcomes());
    }

    pub fn events(&self) -> &[Event] {
        &self.events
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
        let (mover, mut state, mut actions) = (&mut self.explorer.mover, State::default(), Vec::new());
        mover.load(self.graph.bytes(from), &mut state);
        mover.list_actions(&state, &mut actions);
        for (may_assume, action) in
            [false, true].into_iter().flat_map(|may_assume| actions.iter().map(move |action| (may_assume, *action)))
        {
            mover.chooser.reset();
            for _ in 0..super::space::FEWEST_TRIES {
                let tried = mover.attempt(&state, action);
                if (may_assume || !mover.chooser.assumes()) && wanted(mover, action, &tried) {
                    draft.add(mover, action);
                    return Some(());
                } else if !mover.chooser.advance() {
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
        let bytes = self.graph.bytes(to).to_vec();
        self.retrace(draft, from, |mover, _, tried| tried.is_ok() && mover.bytes == bytes && shows(mover))
    }

    pub fn retrace_way(&mut self, draft: &mut Draft, way: &[StateId]) -> Option<()> {
        way.windows(2).try_for_each(|ends| self.retrace_move(draft, ends[0], ends[1], |_| true))
    }

    /// Goes on from `state` to the end of its event, and gives where that is.
    pub fn finish_event(&mut self, draft: &mut Draft, state: StateId) -> Option<StateId> {
        let way = self.graph.way(state, |state| self.graph.kind(state) != Kind::Moving, |_, _| true)?;
        self.retrace_way(draft, &way)?;
        way.last().copied()
    }
}
