//! How large a saga may be. Its parts are found by name, and a handler is copied into each of its states.

use super::activity::flattened;
use super::{ANY, Activity, Saga, Statement};
use crate::base::message::{Message, message};

pub(super) const MAX_OF_A_KIND: usize = 5_000;
pub(super) const MAX_FIELDS: usize = 500;
const MAX_ACTIVITIES: usize = 50_000;
const MAX_COPIES: usize = 1_000_000;
/// Of the states around a substate, and of the types that a message derives from.
pub(super) const MAX_ANCESTORS: usize = 30;
/// Each level is three of JSON, whose reader stops at 127.
const MAX_NESTING: usize = 38;

impl Saga {
    /// The key of the spec under which there is too much, and the limit that is exceeded.
    pub fn excess(&self) -> Option<(&'static str, Message)> {
        let within = |key, what: &str, most: usize, count: usize| {
            if count <= most { Ok(()) } else { Err((key, message!("saga-too-large", most = most, what = what))) }
        };
        // Each limit keeps the counts after it cheap, so the first that is exceeded ends the check.
        let check = || {
            within("states", "states", MAX_OF_A_KIND, self.states.len())?;
            within("events", "events", MAX_OF_A_KIND, self.events.len())?;
            within("messages", "messages", MAX_OF_A_KIND, self.messages.len())?;
            within("behaviour", "statements", MAX_OF_A_KIND, self.behaviour.len())?;
            let fields = self.messages.iter().map(|it| it.fields.len()).fold(self.instance.data.len(), usize::max);
            within("messages", "fields", MAX_FIELDS, fields)?;
            within("behaviour", "activities", MAX_ACTIVITIES, self.activities().count())?;
            let nesting = self.behaviour.iter().map(|it| depth(it.activities())).fold(0, usize::max);
            within("behaviour", "nesting", MAX_NESTING, nesting)?;
            within("behaviour", "copies", MAX_COPIES, self.behaviour.iter().map(|it| self.copies(it)).sum())?;
            for state in self.states.iter().filter(|it| it.parent.is_some()) {
                within("states", "substates", MAX_ANCESTORS, self.ancestors(&state.name).len())?;
            }
            let mut derived = self.messages.iter().filter(|it| !it.bases.is_empty());
            derived.try_for_each(|it| within("messages", "bases", MAX_ANCESTORS, self.lineage(&it.name).len() - 1))
        };
        check().err()
    }

    fn copies(&self, statement: &Statement) -> usize {
        let states = |name: &String| if name == ANY { self.states.len() } else { 1 };
        let (places, own) = match statement {
            Statement::Hook(hook) => (states(&hook.state), 0),
            Statement::Composite(composite) => (self.states.len(), composite.parts.len()),
            Statement::Schedule(_) | Statement::Request(_) => (self.states.len(), 1),
            _ => (statement.binding().map_or(0, |(_, during, _)| during.iter().map(states).sum()), 1),
        };
        places.saturating_mul(own.max(flattened(statement.activities()).count())).min(MAX_COPIES + 1)
    }
}

fn depth(activities: &[Activity]) -> usize {
    activities.iter().flat_map(|it| it.does.branches()).map(|branch| 1 + depth(branch)).max().unwrap_or(0)
}
