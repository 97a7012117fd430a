//! The input of the saga rules, and the queries that several of them share.

use super::prelude::*;
use crate::machine::search::abridged_list;
use crate::saga::activity::flattened;

pub struct RuleContext<'a> {
    pub saga: &'a Saga,
    pub program: &'a Program,
    pub diagnostics: &'a [SourceDiagnostic],
    /// Empty if the runs were not searched.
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
    pub fn report_each(&self, report: impl FnMut(&Counterexample) -> Option<Finding>) -> Vec<Finding> {
        self.counterexamples.iter().filter_map(report).collect()
    }

    pub fn state(&self, state: StateIndex) -> &str {
        &self.program.states[state].name
    }

    pub fn event(&self, event: EventIndex) -> &str {
        &self.program.events[event].name
    }

    /// The first few, in the order of their declaration.
    pub fn state_names(&self, states: impl Iterator<Item = StateIndex>) -> Message {
        abridged_list(BTreeSet::from_iter(states).into_iter().map(|state| self.state(state)), MAX_LISTED_NAMES)
    }

    /// The finding, with the cells of the state table that it is about.
    pub fn in_cells(&self, finding: Finding, cells: &[(StateIndex, EventIndex)]) -> Finding {
        let names = cells.iter().map(|&(state, event)| (self.state(state).to_owned(), self.event(event).to_owned()));
        Finding { cells: names.collect(), ..finding }
    }

    pub fn event_key(&self, event: EventIndex) -> Key {
        self.program.events[event].key
    }

    /// The first statement that handles or ignores the event in the state.
    pub fn handler_of(&self, state: StateIndex, event: EventIndex) -> Key {
        match self.program.reaction(state, event) {
            Reaction::Handles(_, list) => list.iter().find(|op| !op.is_built_in()).unwrap_or(&list[0]).statement,
            Reaction::Ignores { by, .. } => by,
            Reaction::Faults => self.event_key(event),
        }
    }

    /// The negation of all the handlers' filters. `None` if one has no filter, or reads data that a handler might change.
    pub fn opposite_filter(&self, state: StateIndex, event: EventIndex) -> Option<String> {
        let Reaction::Handles(_, list) = self.program.reaction(state, event) else { return None };
        let filter = |op: &Op| {
            let Part::Statement(statement) = self.saga.part(op.statement)? else { return None };
            let filter = statement.filter()?;
            (state == INITIAL_STATE || !filter.contains("saga.")).then(|| format!("!({filter})"))
        };
        let negated = list.iter().filter(|op| !op.is_built_in()).map(|op| filter(op)).collect::<Option<Vec<_>>>()?;
        (!negated.is_empty()).then(|| negated.join(" && "))
    }

    pub fn own_publications(&self) -> impl Iterator<Item = Publication<'_>> {
        self.program.ops().into_iter().filter_map(|op| {
            let OpKind::Emit { message, raises, .. } = &op.kind else { return None };
            let first = raises.first()?;
            let Part::Statement(statement) = self.saga.part(op.statement)? else { return None };
            let trigger = statement.binding().map(|(event, ..)| event);
            let own = raises.iter().find(|event| trigger == Some(self.event(**event)));
            let (event, is_own_trigger) = (self.event(*own.unwrap_or(first)), own.is_some());
            Some(Publication { statement: op.statement, activity: op.key, message, event, is_own_trigger })
        })
    }

    /// The activity itself, or the code of which it is an effect.
    pub fn outermost(&self, activity: Key) -> Key {
        let holds_it = |does: &ActivityKind| match does {
            ActivityKind::Code(code) => flattened(&code.effects).any(|it| it.key == activity),
            _ => false,
        };
        self.saga.activities().find(|(_, it)| holds_it(&it.does)).map_or(activity, |(_, code)| code.key)
    }

    pub fn delete_activity(&self, activity: Key) -> Edit {
        Edit::Delete(vec![self.outermost(activity)])
    }

    pub fn set_cells(&self, cells: impl IntoIterator<Item = (StateIndex, EventIndex)>, cell: Cell) -> Edit {
        let set =
            |(state, event)| Edit::SetCell { state: self.state(state).into(), event: self.event(event).into(), cell };
        Edit::All(cells.into_iter().map(set).collect())
    }

    /// The edit that changes an event's or a timer's correlation.
    pub fn change_correlation(&self, key: Key, change: impl FnOnce(&mut Correlation)) -> Edit {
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
