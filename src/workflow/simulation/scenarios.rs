//! What a workflow's scenarios can expect and cover, and their mistakes: stale ids, misspelt names and misplaced keys.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Event, Simulator};
use crate::base::key::Key;
use crate::base::message::{Language, Message, message};
use crate::base::spelling::closest;
use crate::machine::scenario::{Scenario, Schema, Testable, misplaced_key};
use crate::machine::search::{CoveringRuns, Options};
use crate::workflow::engine::{ActionCode, Code, Program};
use crate::workflow::explore;

/// Keys of an event that are also likely names for an input of the application's own classes.
const LIKELY_INPUT_NAMES: &[&str] = &["action", "trigger", "caller", "groups", "reason", "comment"];

/// Higher than for the keys of a format, since a design's own names can be alike.
const MIN_NAME_LIKENESS: f64 = 0.75;
const MIN_LONG_LIKENESS: f64 = 0.7;

impl Testable for Simulator {
    const SCHEMA: &'static Schema = &Schema {
        event: &[
            "action", "trigger", "wait", "caller", "groups", "inputs", "answers", "sets", "after", "refused", "reason",
            "error", "comment",
        ],
        after: &["finished", "current", "history", "available", "undecided", "permissions", "data"],
        records: &[("current", &["step", "status", "owner", "overdue"]), ("history", &["step", "status", "action"])],
    };

    fn invalid_event(&self, scenario: &Scenario<Event>) -> Option<(usize, Message)> {
        let names = Names::of(self);
        let inputs = names.inputs.iter().flat_map(|name| [name.as_str(), name.split('.').next().unwrap_or(name)]);
        // The application's own classes can read any input.
        let inputs = inputs.filter(|_| !names.has_classes).collect();
        let first = |check: &dyn Fn(&Event) -> Option<Message>| {
            scenario.plain_events().enumerate().find_map(|(index, event)| Some((index, check(event)?)))
        };
        let mistakes = [
            first(&|event| names.misplaced_key(event)),
            first(&|event| names.unknown_id(event)),
            misspelt(scenario, &names.signatures, |event| event.answers.keys().chain(event.sets.keys()).collect()),
            misspelt(scenario, &inputs, |event| event.inputs.keys().collect()),
            first(&|event| names.malformed_long(event)),
        ];
        mistakes.into_iter().flatten().min_by_key(|(index, _)| *index)
    }

    fn covering_scenarios(&self, options: Options<'_>, language: Language) -> CoveringRuns<Event> {
        explore::covering_runs(self, options, language)
    }

    fn parts_to_cover(&self) -> Vec<(Message, Vec<Key>)> {
        vec![
            (message!("covered-steps"), self.program.steps.iter().map(|step| step.key).collect()),
            (message!("covered-results"), self.program.outcomes.iter().map(|outcome| outcome.key).collect()),
        ]
    }

    fn partly_missed(&self, is_missed: &dyn Fn(Key) -> bool) -> Vec<Message> {
        let has_gap = |action: &&ActionCode| action.outcomes().any(|it| is_missed(self.program.outcomes[it].key));
        let missed = self.program.actions.iter().filter(has_gap);
        missed.map(|action| self.title_of(action)).collect()
    }

    fn event_title(&self, event: &Event) -> Message {
        match (event.wait, event.trigger) {
            (Some(wait), _) => wait.words(),
            (_, Some(id)) => message!("trigger-numbered", id = id),
            _ => self.action_title(event.action),
        }
    }

    fn mismatch_in_words(&self, field: &str, expected: &Value, after: &Value) -> Option<Message> {
        self.mismatch(field, expected, after)
    }
}

/// All that an event can refer to.
struct Names<'a> {
    program: &'a Program,
    actions: BTreeSet<i32>,
    inputs: Vec<String>,
    signatures: BTreeSet<&'a str>,
    has_classes: bool,
}

impl Names<'_> {
    fn of(simulator: &Simulator) -> Names<'_> {
        let program = &*simulator.program;
        Names {
            program,
            actions: program.actions.iter().map(|action| action.id).collect(),
            inputs: simulator.input_names(),
            signatures: program.calls.iter().map(|call| call.signature.as_str()).collect(),
            has_classes: program.calls.iter().any(|call| matches!(call.code, Code::Opaque)),
        }
    }

    fn unknown_id(&self, event: &Event) -> Option<Message> {
        let is_unknown_trigger = |id| self.program.triggers.iter().all(|(known, _)| *known != id);
        match event.trigger {
            Some(id) if is_unknown_trigger(id) => Some(message!("scenario-no-trigger", id = id)),
            None if event.wait.is_none() && !self.actions.contains(&event.action) => {
                Some(message!("scenario-no-action", id = event.action))
            }
            _ => None,
        }
    }

    /// One of the event's own keys inside `inputs`, `answers` or `sets`.
    fn misplaced_key(&self, event: &Event) -> Option<Message> {
        let is_own = |key: &&String| *key != "wait" && Simulator::SCHEMA.event.contains(&key.as_str());
        let may_be_input = |key: &str| self.is_read(key) || (self.has_classes && LIKELY_INPUT_NAMES.contains(&key));
        let in_inputs = event.inputs.keys().filter(|key| is_own(key) && !may_be_input(key));
        let of_calls = event.answers.keys().chain(event.sets.keys());
        let of_calls = of_calls.filter(|key| is_own(key) && !self.signatures.contains(key.as_str()));
        in_inputs.chain(of_calls).next().map(|key| misplaced_key(key))
    }

    /// A value that looks meant as `{"Long": 5}`, but is not read so.
    fn malformed_long(&self, event: &Event) -> Option<Message> {
        let is_malformed = |name: &str, value: &Value| {
            let field = value.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
            field.is_some_and(|(key, inner)| {
                let is_typo = inner.is_number() && closest(key, &["Long"], MIN_LONG_LIKENESS).is_some();
                (if key == "Long" { !inner.is_i64() } else { is_typo }) && !self.is_read(&format!("{name}.{key}"))
            })
        };
        let set = event.sets.values().flat_map(|effects| effects.variables.iter().chain(&effects.data));
        let (name, value) = event.inputs.iter().chain(set).find(|(name, value)| is_malformed(name, value))?;
        Some(message!("scenario-not-long", name = name, value = value))
    }

    /// The texts are searched too, since `inputs` lacks names that are also set or that an unparsed script reads.
    fn is_read(&self, name: &str) -> bool {
        let mentions = [format!("${{{name}}}"), format!("${{{name}."), format!("\"{name}\"")];
        let texts = self.program.outcomes.iter().flat_map(|it| [&it.old_status, &it.status, &it.owner]);
        let mut texts = texts.filter_map(|text| text.template.as_deref()).chain(self.signatures.iter().copied());
        self.inputs.iter().any(|input| input == name || input.split('.').next() == Some(name))
            || texts.any(|text| mentions.iter().any(|mention| text.contains(mention)))
    }
}

/// The first event with a name that is not `known`, but is close to a known one that the run does not give.
/// Other unknown names are allowed, since a run outlives a condition that was removed.
fn misspelt<'a>(
    scenario: &'a Scenario<Event>,
    known: &BTreeSet<&str>,
    names_of: fn(&'a Event) -> Vec<&'a String>,
) -> Option<(usize, Message)> {
    let given: BTreeSet<&str> = scenario.plain_events().flat_map(names_of).map(String::as_str).collect();
    let unused: Vec<&str> = known.difference(&given).copied().collect();
    let typo = |name: &&str| Some((name.to_string(), closest(name, &unused, MIN_NAME_LIKENESS)?));
    let (name, meant) = given.iter().filter(|name| !known.contains(*name)).find_map(typo)?;
    let index = scenario.plain_events().position(|event| names_of(event).contains(&&name))?;
    Some((index, message!("json-misspelt-key", unknown = name, meant = meant)))
}
