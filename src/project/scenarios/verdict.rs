//! Whether runs go as they expect. A run also fails if it could not have shown a difference.

use std::collections::BTreeSet;

use serde::Serialize;

use super::misplaced;
use crate::base::message::message;
use crate::notation::Design;
use crate::machine::Event;
use crate::formats::json::{self, Step};
use crate::formats::scenario_keys::{self, Keys};
use crate::machine::scenario::Scenario;
use crate::machine::{Coverage, Machine, Run};
use crate::workflow::engine::Code;
use crate::{saga, workflow};

pub struct Verdict {
    pub title: String,
    /// `None` if the run went as expected.
    pub failure: Option<String>,
}

/// Plays each story, compares it with its expectations, and adds where it went to `coverage`.
pub fn run_all(design: &Design, stories: &[Scenario<Event>], coverage: &mut Coverage) -> Vec<Verdict> {
    let failures: Vec<_> = match design {
        Design::Workflow(workflow) => {
            let machine = workflow::simulation::Simulator::new(workflow);
            stories.iter().map(|scenario| failure(&machine, &scenario.map(Event::of_workflow), coverage)).collect()
        }
        Design::Saga(saga) => {
            let machine = saga::simulation::Simulator::new(saga);
            stories.iter().map(|scenario| failure(&machine, &scenario.map(Event::of_saga), coverage)).collect()
        }
    };
    let verdicts = stories.iter().zip(failures).enumerate();
    verdicts.map(|(place, (scenario, failure))| Verdict { title: scenario.title(place), failure }).collect()
}

trait Tested: Machine + Clone {
    const KEYS: Keys;

    /// The first event that names something which the design does not have, and what that is.
    fn unknown_name(&self, scenario: &Scenario<Self::Event>) -> Option<(usize, String)>;

    /// Whether the run stopped for want of an answer, which says nothing about the design.
    fn is_unanswered(stop: &Self::Stop) -> bool;
}

fn failure<M: Tested>(machine: &M, scenario: &Scenario<M::Event>, coverage: &mut Coverage) -> Option<String> {
    let (mut run, mut first) = (Run::new(machine.clone()), machine.unknown_name(scenario));
    for (index, line) in scenario.events.iter().enumerate() {
        let is_wanted = |field: &str| line.after.as_ref().is_some_and(|after| after.get(field).is_some());
        let (mut played, stop) = line.play(&mut run, &is_wanted);
        if first.as_ref().is_some_and(|(earlier, _)| *earlier <= index) {
            continue;
        }
        if line.after.is_some() && played.after.is_none() {
            played.after = Some(machine.observe(run.case(), &line.event, &is_wanted));
        }
        let complaint = match stop {
            Some(stop) if M::is_unanswered(&stop) => Some(message!("event-failed", error = stop)),
            _ => line.mismatch(&played),
        };
        if let Some(complaint) = complaint {
            first = Some((index, complaint));
        }
    }
    machine.cover(run.entries(), coverage);
    unknown_key(scenario, &M::KEYS)
        .or_else(|| scenario.events.is_empty().then(|| message!("scenario-no-events").into()))
        .or_else(|| first.map(|(index, complaint)| at_event(index, &complaint)))
}

fn at_event(index: usize, complaint: &str) -> String {
    message!("mismatch-at-event", number = index + 1, complaint = complaint)
}

fn unknown_key<E: Serialize>(scenario: &Scenario<E>, keys: &Keys) -> Option<String> {
    let run = serde_json::to_value(scenario).expect("scenarios have only text keys");
    let unknown = keys.unknown_in_run(&run).into_iter().next()?;
    Some(if let Some(Step::Item(index)) = unknown.path.get(1) {
        at_event(*index, &unknown.cause)
    } else {
        unknown.cause
    })
}

/// The first event with a name that is not `known`, but is close to a known one that the run does not give.
/// Other names are let be: a run outlives a condition that was removed.
fn misspelt<'a, E: Clone>(
    scenario: &'a Scenario<E>,
    known: &BTreeSet<&str>,
    names_of: fn(&'a E) -> Vec<&'a String>,
) -> Option<(usize, String)> {
    let given: BTreeSet<&str> = scenario.plain_events().flat_map(names_of).map(String::as_str).collect();
    let unused: Vec<&str> = known.difference(&given).copied().collect();
    let typo = |name: &&str| Some((name.to_string(), json::closest(name, &unused, MIN_NAME_LIKENESS)?));
    let (name, meant) = given.iter().filter(|name| !known.contains(*name)).find_map(typo)?;
    let index = scenario.plain_events().position(|event| names_of(event).contains(&&name))?;
    Some((index, message!("json-misspelt-key", unknown = name, meant = meant)))
}

/// Higher than for the keys of a format, since a design's own names can be alike.
const MIN_NAME_LIKENESS: f64 = 0.75;

impl Tested for workflow::simulation::Simulator {
    const KEYS: Keys = scenario_keys::WORKFLOW;

    fn unknown_name(&self, scenario: &Scenario<Self::Event>) -> Option<(usize, String)> {
        let program = &*self.program;
        let actions: BTreeSet<i32> = program.actions.iter().map(|action| action.id).collect();
        let stale = scenario.plain_events().enumerate().find_map(|(index, event)| match event.trigger {
            Some(id) if program.triggers.iter().all(|(known, _)| *known != id) => {
                Some((index, message!("scenario-no-trigger", id = id)))
            }
            None if !actions.contains(&event.action) => Some((index, message!("scenario-no-action", id = event.action))),
            _ => None,
        });
        let calls = program.calls.iter().map(|call| call.signature.as_str()).collect();
        let of_calls = misspelt(scenario, &calls, |event| event.answers.keys().chain(event.sets.keys()).collect());
        // The application's own classes can read any input.
        let knows_inputs = program.calls.iter().all(|call| !matches!(call.code, Code::Opaque));
        let inputs = if knows_inputs { self.input_names() } else { Vec::new() };
        let inputs = inputs.iter().filter_map(|name| name.split('.').next()).chain(inputs.iter().map(String::as_str));
        let of_inputs = misspelt(scenario, &inputs.collect(), |event| event.inputs.keys().collect());
        [stale, of_calls, of_inputs, misplaced::in_workflow(self, scenario)].into_iter().flatten().min()
    }

    fn is_unanswered(stop: &Self::Stop) -> bool {
        matches!(stop, workflow::engine::Stop::Unanswered { .. })
    }
}

impl Tested for saga::simulation::Simulator {
    const KEYS: Keys = scenario_keys::SAGA;

    fn unknown_name(&self, scenario: &Scenario<Self::Event>) -> Option<(usize, String)> {
        let (program, saga) = (&*self.program, &*self.program.saga);
        let complaint = |delivery: &Self::Event| {
            let Some(event) = program.event(&delivery.event).map(|index| &program.events[index]) else {
                return Some(saga::engine::Stop::NoSuchEvent(delivery.event.clone()).to_string());
            };
            if let Some(complaint) = misplaced::in_saga(saga, delivery) {
                return Some(complaint);
            }
            let message = event.message.as_deref().filter(|name| saga.has_only_known_fields(name))?;
            let mut fields: Vec<&str> = event.fields.iter().map(|field| field.name.as_str()).collect();
            if saga.lineage(message).contains(&saga::types::CORRELATED) {
                fields.push("CorrelationId");
            }
            let unknown = delivery.message.keys().find(|key| fields.iter().all(|it| !it.eq_ignore_ascii_case(key)))?;
            Some(match json::closest(unknown, &fields, json::MIN_LIKENESS) {
                Some(meant) => message!("json-misspelt-key", unknown = unknown, meant = meant),
                None => message!("has-no-field", path = message, key = unknown),
            })
        };
        scenario.plain_events().enumerate().find_map(|(index, delivery)| Some((index, complaint(delivery)?)))
    }

    fn is_unanswered(stop: &Self::Stop) -> bool {
        matches!(stop, saga::engine::Stop::Unanswered(_))
    }
}
