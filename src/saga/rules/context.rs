//! What the saga rules look at, and what several of them ask of it.

use std::collections::BTreeSet;

use crate::base::key::Key;
use crate::base::message::Message;
use crate::notation::check::{Finding, Rule};
use crate::base::diagnostic::SourceDiagnostic;
use crate::design;
use crate::saga::activity::flattened;
use crate::saga::engine::*;
use crate::saga::explore::Counterexample;
use crate::saga::{ActivityKind, Cell, Correlation, Edit, Part, Saga, Statement};

pub struct RuleContext<'a> {
    pub saga: &'a Saga,
    pub program: &'a Program,
    pub diagnostics: &'a [SourceDiagnostic],
    /// None if the runs were not searched.
    pub counterexamples: &'a [Counterexample],
}

/// A published message that raises one of the saga's own events.
pub struct Publication<'a> {
    pub statement: Key,
    pub activity: Key,
    pub message: &'a str,
    pub event: &'a str,
    pub is_own_trigger: bool,
}

impl RuleContext<'_> {
    pub fn state(&self, state: StateIndex) -> &str {
        &self.program.states[state].name
    }

    pub fn event(&self, event: EventIndex) -> &str {
        &self.program.events[event].name
    }

    /// The first few.
    pub fn states(&self, states: impl Iterator<Item = StateIndex>) -> String {
        const MOST: usize = 4;
        let names: Vec<&str> = states.collect::<BTreeSet<_>>().into_iter().map(|state| self.state(state)).collect();
        names[..names.len().min(MOST)].join(", ") + if names.len() > MOST { ", …" } else { "" }
    }

    pub fn shown(&self, rule: &'static Rule, counterexample: &Counterexample, key: Key, message: Message) -> Finding {
        rule.at(key, message)
            .with_run(counterexample.run.iter().cloned().map(design::Event::Saga), counterexample.is_sure)
    }

    /// The first statement that handles or ignores the event in the state.
    pub fn handler_of(&self, state: StateIndex, event: EventIndex) -> Key {
        match self.program.reaction(state, event) {
            Reaction::Handles(_, list) => list.iter().find(|op| !op.is_built_in()).unwrap_or(&list[0]).statement,
            Reaction::Ignores { by, .. } => by,
            Reaction::Faults => self.program.events[event].key,
        }
    }

    /// What no filter of the handlers lets through. Nothing if one has none, or if they read data that they might change.
    pub fn opposite_filter(&self, state: StateIndex, event: EventIndex) -> Option<String> {
        let Reaction::Handles(_, list) = self.program.reaction(state, event) else { return None };
        let filter = |op: &Op| match self.saga.part(op.statement)? {
            Part::Statement(statement) => statement
                .filter()
                .filter(|it| state == INITIAL_STATE || !it.contains("saga."))
                .map(|it| format!("!({it})")),
            _ => None,
        };
        Some(list.iter().filter(|op| !op.is_built_in()).map(|op| filter(op)).collect::<Option<Vec<_>>>()?.join(" && "))
            .filter(|it| !it.is_empty())
    }

    pub fn own_publications(&self) -> impl Iterator<Item = Publication<'_>> {
        self.program.ops().into_iter().filter_map(|op| {
            let OpKind::Emit { message, raises, .. } = &op.kind else { return None };
            let Part::Statement(statement) = self.saga.part(raises.first().map(|_| op.statement)?)? else {
                return None;
            };
            let own =
                raises.iter().find(|event| statement.binding().is_some_and(|(name, ..)| name == self.event(**event)));
            Some(Publication {
                statement: op.statement,
                activity: op.key,
                message,
                event: self.event(*own.or(raises.first())?),
                is_own_trigger: own.is_some(),
            })
        })
    }

    /// The activity itself, or the code of which it is an effect.
    pub fn outermost(&self, activity: Key) -> Key {
        let holds_it = |does: &ActivityKind| matches!(does, ActivityKind::Code(code) if flattened(&code.effects).any(|it| it.key == activity));
        self.saga.activities().find(|(_, it)| holds_it(&it.does)).map_or(activity, |(_, code)| code.key)
    }

    pub fn removal(&self, activity: Key) -> Edit {
        Edit::Delete(vec![self.outermost(activity)])
    }

    pub fn setting(&self, cells: impl IntoIterator<Item = (StateIndex, EventIndex)>, cell: Cell) -> Edit {
        Edit::All(
            cells
                .into_iter()
                .map(|(state, event)| Edit::SetCell {
                    state: self.state(state).to_owned(),
                    event: self.event(event).to_owned(),
                    cell,
                })
                .collect(),
        )
    }

    /// The edit that changes an event's or a timer's correlation.
    pub fn correlating(&self, key: Key, change: impl FnOnce(&mut Correlation)) -> Edit {
        match self.saga.part(key) {
            Some(Part::Event(event)) => {
                let mut event = event.clone();
                change(&mut event.correlation);
                Edit::SetEvent(event)
            }
            Some(Part::Statement(Statement::Schedule(timer))) => {
                let mut timer = timer.clone();
                change(&mut timer.correlation);
                Edit::SetStatement(Statement::Schedule(timer))
            }
            _ => Edit::All(Vec::new()),
        }
    }
}
