//! How large a saga may be. Its parts are found by name, and a handler for any state is copied into each.

use super::{Activity, Saga};

const MOST_OF_A_KIND: usize = 5_000;
const MOST_CELLS: usize = 1_000_000;
/// Each level is three of JSON, whose reader stops at 127.
const DEEPEST_ACTIVITY: usize = 38;

impl Saga {
    /// The key of the spec under which there is too much, and what is too much.
    pub fn excess(&self) -> Option<(&'static str, String)> {
        let counts = [
            ("states", self.states.len(), "states"),
            ("events", self.events.len(), "events"),
            ("messages", self.messages.len(), "messages"),
            ("behaviour", self.behaviour.len(), "statements"),
            ("data", self.instance.data.len(), "fields of data"),
        ];
        if let Some((key, _, noun)) = counts.into_iter().find(|(_, count, _)| *count > MOST_OF_A_KIND) {
            return Some((key, format!("the saga has more than {MOST_OF_A_KIND} {noun}")));
        }
        let for_any = self.behaviour.iter().filter(|it| it.is_for_any_state() || it.binding().is_none());
        let cause = if for_any.count() * self.states.len() > MOST_CELLS {
            format!("the saga's states times its statements for any state are more than {MOST_CELLS}")
        } else if self.behaviour.iter().any(|it| depth(it.activities()) > DEEPEST_ACTIVITY) {
            format!("the saga's activities are nested more than {DEEPEST_ACTIVITY} deep")
        } else {
            return None;
        };
        Some(("behaviour", cause))
    }
}

fn depth(activities: &[Activity]) -> usize {
    activities.iter().flat_map(|it| it.does.branches()).map(|branch| 1 + depth(branch)).max().unwrap_or(0)
}
