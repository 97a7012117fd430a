//! A design of either kind, and what the front ends ask of both alike.

use std::sync::Arc;

use serde::Serialize;

use crate::base::key::Key;
use crate::base::message::{counted, message};
use crate::notation::difference::{Diff, Identity};
use crate::machine::scenario::Scenario;
use crate::machine::search::{Limit, Options};
use crate::machine::{Coverage, Machine};
use crate::saga::simulation::Delivery;
use crate::saga::{self, Saga};
use crate::workflow::{self, Workflow};

#[derive(Clone, Debug)]
pub enum Design {
    Workflow(Arc<Workflow>),
    Saga(Arc<Saga>),
}

/// One line of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Event {
    Workflow(workflow::simulation::Event),
    Saga(Delivery),
}

impl Event {
    pub fn of_workflow(&self) -> Option<workflow::simulation::Event> {
        if let Event::Workflow(event) = self { Some(event.clone()) } else { None }
    }

    pub fn of_saga(&self) -> Option<Delivery> {
        if let Event::Saga(delivery) = self { Some(delivery.clone()) } else { None }
    }
}

impl Design {
    pub fn workflow(&self) -> Option<&Arc<Workflow>> {
        if let Design::Workflow(workflow) = self { Some(workflow) } else { None }
    }

    pub fn saga(&self) -> Option<&Arc<Saga>> {
        if let Design::Saga(saga) = self { Some(saga) } else { None }
    }

    pub fn is_same_version(&self, other: &Design) -> bool {
        match (self, other) {
            (Design::Workflow(a), Design::Workflow(b)) => Arc::ptr_eq(a, b),
            (Design::Saga(a), Design::Saga(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    pub fn has(&self, key: Key) -> bool {
        match self {
            Design::Workflow(workflow) => workflow.part(key).is_some(),
            Design::Saga(saga) => saga.part(key).is_some() || key == Key::END,
        }
    }

    /// Such as "7 steps · 9 actions".
    pub fn size(&self) -> String {
        match self {
            Design::Workflow(it) => {
                format!("{} · {}", counted(it.steps.len(), "step"), counted(it.actions().count(), "action"))
            }
            Design::Saga(saga) => saga::describe::size(saga),
        }
    }

    /// What the outside world calls these parts.
    pub fn identities(&self, keys: impl Iterator<Item = Key>) -> Vec<Option<Identity>> {
        match self {
            Design::Workflow(workflow) => {
                let all: rustc_hash::FxHashMap<_, _> =
                    workflow.parts().map(|part| (part.key(), part.identity())).collect();
                keys.map(|key| all.get(&key).map(|(kind, id)| (*kind, (*id).into()))).collect()
            }
            Design::Saga(saga) => keys.map(|key| saga.identity(key).map(|(kind, name)| (kind, name.into()))).collect(),
        }
    }

    /// The stories with what happened filled in. Where they went is added to `coverage`.
    pub fn play(&self, stories: &[Scenario<Event>], coverage: &mut Coverage) -> Vec<Scenario<Event>> {
        fn play<M: Machine + Clone>(
            machine: &M,
            scenario: &Scenario<M::Event>,
            coverage: &mut Coverage,
        ) -> Scenario<M::Event> {
            let (played, run) = scenario.play(machine.clone());
            machine.cover(run.entries(), coverage);
            played
        }
        match self {
            Design::Workflow(workflow) => {
                let machine = workflow::simulation::Simulator::new(workflow);
                stories
                    .iter()
                    .map(|it| play(&machine, &it.map(Event::of_workflow), coverage).wrapped(Event::Workflow))
                    .collect()
            }
            Design::Saga(saga) => {
                let machine = saga::simulation::Simulator::new(saga);
                stories
                    .iter()
                    .map(|it| play(&machine, &it.map(Event::of_saga), coverage).wrapped(Event::Saga))
                    .collect()
            }
        }
    }

    /// A few runs that take all that can be taken, the number of states, and the limit if the search could not see everything.
    pub fn covering_runs(&self, options: Options<'_>) -> (Vec<Scenario<Event>>, usize, Option<Limit>) {
        match self {
            Design::Workflow(workflow) => {
                let (runs, states, limit) =
                    workflow::explore::covering_runs(&workflow::simulation::Simulator::new(workflow), options);
                (runs.iter().map(|it| it.wrapped(Event::Workflow)).collect(), states, limit)
            }
            Design::Saga(saga) => {
                let (runs, states, limit) =
                    saga::explore::covering_runs(&saga::simulation::Simulator::new(saga), options);
                (runs.iter().map(|it| it.wrapped(Event::Saga)).collect(), states, limit)
            }
        }
    }

    /// Such as "3 of 4 steps, 5 of 8 results".
    pub fn coverage_summary(&self, coverage: &Coverage) -> String {
        let share = |keys: Vec<Key>, noun: &str| {
            message!(
                "share-covered",
                taken = keys.iter().filter(|key| coverage.keys.contains(key)).count(),
                all = keys.len(),
                noun = noun
            )
        };
        match self {
            Design::Workflow(it) => [
                share(it.steps.iter().map(|step| step.key).collect(), message!("covered-steps")),
                share(it.outcomes().map(|(_, outcome)| outcome.key).collect(), message!("covered-results")),
            ],
            Design::Saga(it) => [
                share(it.states.iter().map(|state| state.key).collect(), message!("covered-states")),
                share(it.handlers().map(|handler| handler.key).collect(), message!("covered-handlers")),
            ],
        }
        .join(", ")
    }

    /// The actions or handlers of which some part was never taken.
    pub fn not_covered(&self, coverage: &Coverage) -> Vec<String> {
        let is_missed = |key: Key| !coverage.keys.contains(&key);
        match self {
            Design::Workflow(workflow) => {
                let missed =
                    workflow.actions().filter(|(_, action)| action.outcomes().any(|outcome| is_missed(outcome.key)));
                missed
                    .map(|(_, action)| format!("action {} {}", action.id, workflow::describe::action(action)))
                    .collect()
            }
            Design::Saga(saga) => {
                let missed = saga
                    .behaviour
                    .iter()
                    .filter(|it| saga::activity::flattened(it.activities()).any(|activity| is_missed(activity.key)));
                missed.map(saga::describe::statement).collect()
            }
        }
    }

    /// Nothing if they are not of one kind.
    pub fn diff(&self, new: &Design) -> Option<Diff> {
        match (self, new) {
            (Design::Workflow(old), Design::Workflow(new)) => Some(workflow::diff::diff(old, new)),
            (Design::Saga(old), Design::Saga(new)) => Some(saga::diff::diff(old, new)),
            _ => None,
        }
    }
}
