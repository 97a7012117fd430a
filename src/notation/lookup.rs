//! Finding the parts of a design by what they say: names, ids, statuses and scripts.

use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::base::key::Key;
use crate::base::message::{message, word};
use crate::notation::Design;
use crate::saga::{self, Saga};
use crate::workflow::describe::{self, one_line};
use crate::workflow::{Call, Home, Pair, Part, Workflow};

/// Letters shown before a match that stands deep in a script.
const LEAD_IN: usize = 18;

pub struct Hit {
    pub key: Key,
    pub name: String,
    /// Its kind and id, and the text that matched unless that is its name.
    pub place: String,
}

/// The parts that have every word of `query`, in any case. Those whose name or id has them come first.
pub fn search(design: &Design, query: &str) -> Vec<Hit> {
    let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
    let mut hits: Vec<(u8, Hit)> = Vec::new();
    let mut offer = |key: Key, name: String, kind: String, texts: Vec<&str>, is_named: bool| {
        let own = if is_named { format!("{name} {kind}").to_lowercase() } else { String::new() };
        let others: Vec<&String> = words.iter().filter(|word| !own.contains(*word)).collect();
        let holder = |word: &str| texts.iter().find(|text| text.to_lowercase().contains(word));
        let Some(found) = others.iter().map(|word| holder(word)).collect::<Option<Vec<_>>>() else { return };
        let is_exact = words.iter().all(|word| own.split(' ').any(|it| it == word));
        hits.push(match found.first() {
            None => (u8::from(!is_exact), Hit { key, name, place: kind }),
            Some(text) => (2, Hit { key, name, place: format!("{kind} · {}", excerpt(text, others[0])) }),
        });
    };
    match design {
        _ if words.is_empty() => {}
        Design::Workflow(workflow) => in_workflow(workflow, &mut offer),
        Design::Saga(saga) => in_saga(saga, &mut offer),
    }
    hits.sort_by_key(|(rank, _)| *rank);
    hits.into_iter().map(|(_, hit)| hit).collect()
}

/// Takes a part's key, name, kind and other texts, and whether the name is its own.
type Offer<'a> = dyn FnMut(Key, String, String, Vec<&str>, bool) + 'a;

fn in_workflow(workflow: &Workflow, offer: &mut Offer<'_>) {
    fn texts<'a>(calls: impl Iterator<Item = &'a Call>, meta: &'a [Pair]) -> Vec<&'a str> {
        calls.flat_map(|call| &call.args).chain(meta).map(|pair| pair.value.as_str()).collect()
    }
    let steps: FxHashMap<_, _> = workflow.steps.iter().map(|step| (step.key, step)).collect();
    for part in workflow.parts() {
        let calls = part.functions().chain(part.groups().into_iter().flat_map(|group| group.tests()));
        let texts = match part {
            Part::Step(step) => texts(calls, &step.meta),
            Part::Action(_, action) => texts(calls, &action.meta),
            Part::Outcome(_, it) => {
                let fields = [&it.status, &it.old_status, &it.owner, &it.display_name];
                fields.into_iter().filter_map(Option::as_deref).chain(texts(calls, &[])).collect()
            }
            Part::Split(_) | Part::Join(_) => texts(calls, &[]),
        };
        let (kind, id) = part.identity();
        let mut kind = format!("{} {id}", word(kind));
        // Many actions share a name, and their steps tell them apart.
        if let Part::Action(Home::Step(step), _) = part {
            kind += &format!(" · {}", describe::step(steps[&step]));
        }
        offer(part.key(), describe::part(part), kind, texts, !matches!(part, Part::Outcome(..)));
    }
    let triggers = workflow.triggers.iter().filter_map(|trigger| trigger.function.as_ref());
    let conditions = workflow.global_conditions.iter().flat_map(|group| group.tests());
    let own = texts(workflow.registers.iter().chain(triggers).chain(conditions), &workflow.meta);
    offer(Key::DOCUMENT, message!("workflow").into(), message!("settings").into(), own, false);
}

fn in_saga(saga: &Saga, offer: &mut Offer<'_>) {
    fn texts(json: &Json) -> Vec<&str> {
        match json {
            Json::String(text) => vec![text],
            Json::Array(items) => items.iter().flat_map(texts).collect(),
            Json::Object(fields) => fields.values().flat_map(texts).collect(),
            _ => Vec::new(),
        }
    }
    for part in saga.parts() {
        let (kind, json) = match part {
            saga::Part::State(it) => (message!("state"), serde_json::to_value(it)),
            saga::Part::Event(it) => (message!("event"), serde_json::to_value(it)),
            saga::Part::Message(it) => (message!("message"), serde_json::to_value(it)),
            saga::Part::Statement(it) => (message!("statement"), serde_json::to_value(it)),
            saga::Part::Activity(..) => continue,
        };
        offer(part.key(), saga::describe::part(part), kind.into(), texts(&json.unwrap_or_default()), true);
    }
    let data = serde_json::to_value(&saga.instance).unwrap_or_default();
    offer(Key::DOCUMENT, saga.name.clone(), message!("data").into(), texts(&data), false);
}

fn excerpt(text: &str, word: &str) -> String {
    let line = one_line(text);
    let before = line.to_lowercase().split(word).next().map_or(0, |before| before.chars().count());
    let skipped = before.saturating_sub(LEAD_IN);
    let shown: String = line.chars().skip(skipped).take(120).collect();
    if skipped == 0 { shown } else { format!("…{shown}") }
}
