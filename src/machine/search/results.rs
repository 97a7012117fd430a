//! The results of a search, which are the same for every kind of document.

use super::Limit;
use crate::base::message::{Language, Message, message};
use crate::machine::scenario::Scenario;

/// How far a search got.
#[derive(Clone, Debug, Default)]
pub struct SearchStats {
    pub states: usize,
    /// `None` if every run was explored. Otherwise a fault that was not found may still happen.
    pub limit: Option<Limit>,
    /// With a limit, the part of the design that made the search large or left it undecided.
    pub growth: Option<Message>,
    /// Some run was not followed beyond a fault, since everything after it is a consequence.
    pub is_cut: bool,
    /// About code that cannot be evaluated. Each completes "assuming that …".
    pub assumptions: Vec<Message>,
}

/// A fault, and a run that the simulator has confirmed to show it.
#[derive(Clone, Debug)]
pub struct Counterexample<F, E> {
    pub fault: F,
    pub run: Vec<E>,
    /// False if the run depends on the answer to a condition that cannot be evaluated.
    pub is_sure: bool,
}

/// A few scenarios that between them take every reachable branch.
pub struct CoveringRuns<E> {
    pub scenarios: Vec<Scenario<E>>,
    pub stats: SearchStats,
}

impl SearchStats {
    pub fn new(states: usize, limit: Option<Limit>) -> SearchStats {
        SearchStats { states, limit, ..SearchStats::default() }
    }
}

impl<F, E> Counterexample<F, E> {
    /// A sure run is better than an unsure one, and then a shorter than a longer.
    pub fn is_better_than(&self, other: &Self) -> bool {
        (!self.is_sure, self.run.len()) < (!other.is_sure, other.run.len())
    }
}

impl<E> CoveringRuns<E> {
    pub fn new(states: usize, limit: Option<Limit>) -> Self {
        CoveringRuns { scenarios: Vec::new(), stats: SearchStats::new(states, limit) }
    }

    /// Marks the scenario as generated, and names it after its number and its last event.
    pub fn add(&mut self, mut scenario: Scenario<E>, last_event: Message, language: Language) {
        let name = message!("generated-run", number = self.scenarios.len() + 1, last = last_event);
        scenario.name = Some(language.words(&name));
        scenario.mark_generated();
        self.scenarios.push(scenario);
    }
}

/// The first `max` names with commas between them, and an ellipsis if there are more.
pub fn abridged_list<T: Into<Message>>(names: impl IntoIterator<Item = T>, max: usize) -> Message {
    let mut names: Vec<Message> = names.into_iter().take(max + 1).map(Into::into).collect();
    if let Some(rest) = names.get_mut(max) {
        *rest = "…".into();
    }
    Message::join(names, ", ")
}
