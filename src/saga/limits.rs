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
        let beyond = |key, count: usize, most: usize, what: &str| {
            (count > most).then(|| (key, message!("saga-too-large", most = most, what = what)))
        };
        let fields = self.messages.iter().map(|it| it.fields.len()).chain([self.instance.data.len()]);
        let deepest = self.behaviour.iter().map(|it| depth(it.activities()));
        beyond("states", self.states.len(), MAX_OF_A_KIND, "states")
            .or_else(|| beyond("events", self.events.len(), MAX_OF_A_KIND, "events"))
            .or_else(|| beyond("messages", self.messages.len(), MAX_OF_A_KIND, "messages"))
            .or_else(|| beyond("behaviour", self.behaviour.len(), MAX_OF_A_KIND, "statements"))
            .or_else(|| beyond("messages", fields.max()?, MAX_FIELDS, "fields"))
            .or_else(|| beyond("behaviour", self.activities().count(), MAX_ACTIVITIES, "activities"))
            .or_else(|| beyond("behaviour", deepest.max()?, MAX_NESTING, "nesting"))
            .or_else(|| {
                let copies = self.behaviour.iter().map(|it| self.copies(it)).sum();
                beyond("behaviour", copies, MAX_COPIES, "copies")
            })
            .or_else(|| {
                let mut counts =
                    self.states.iter().filter(|it| it.parent.is_some()).map(|it| self.ancestors(&it.name).len());
                counts.find_map(|count| beyond("states", count, MAX_ANCESTORS, "substates"))
            })
            .or_else(|| {
                let mut counts =
                    self.messages.iter().filter(|it| !it.bases.is_empty()).map(|it| self.lineage(&it.name).len() - 1);
                counts.find_map(|count| beyond("messages", count, MAX_ANCESTORS, "bases"))
            })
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
