//! Scenarios made by the search, which are replaced each time unless the user has changed them.

use serde::Serialize;
use serde_json::Value;

use super::{Scenario, ScenarioStep};
use crate::base::message::{Language, message};

/// The key that marks a run as made by the search.
const GENERATED: &str = "generated";

/// The key by which a generated run shows that nobody has changed it.
const CHECKSUM: &str = "checksum";

/// The user's own runs stay, and so do generated ones that the user has changed. A renamed one is not added again.
pub fn replace_generated<E: Serialize + PartialEq>(runs: &mut Vec<Scenario<E>>, generated: Vec<Scenario<E>>) {
    runs.retain(|run| !run.is_untouched());
    let kept = runs.len();
    for mut scenario in generated {
        if !runs[..kept].iter().any(|run| run.is_generated() && run.events == scenario.events) {
            scenario.renew_checksum();
            runs.push(scenario);
        }
    }
}

impl<E> Scenario<E> {
    pub fn mark_generated(&mut self) {
        self.rest.insert(GENERATED.into(), true.into());
    }

    pub fn is_generated(&self) -> bool {
        self.rest.get(GENERATED) == Some(&true.into())
    }
}

impl<E: Serialize> Scenario<E> {
    /// Whether it is generated, and the user has neither renamed nor edited it.
    pub fn is_untouched(&self) -> bool {
        let is_plain = |step: &ScenarioStep<E>| step.unknown.is_empty() && step.after.is_some() && !step.refused;
        let is_named = || self.name.as_deref().is_some_and(is_generated_name);
        match self.rest.get(CHECKSUM) {
            _ if !self.is_generated() => false,
            Some(stored) => *stored == self.checksum(),
            // Version 0.1.0 wrote no checksum, so such a run must have the name and only the keys that it wrote.
            None => self.rest.len() == 1 && is_named() && self.events.iter().all(is_plain),
        }
    }

    /// Makes it count as untouched.
    pub fn renew_checksum(&mut self) {
        self.rest.insert(CHECKSUM.into(), self.checksum().into());
    }

    /// The order of keys does not count, since formatters change it.
    fn checksum(&self) -> String {
        let mut run = serde_json::to_value(self).expect("scenarios have only text keys");
        run[CHECKSUM] = Value::Null;
        run.sort_all_objects();
        format!("{:08x}", crc32fast::hash(run.to_string().as_bytes()))
    }
}

fn is_generated_name(name: &str) -> bool {
    let number: String = name.chars().skip_while(|it| !it.is_ascii_digit()).take_while(char::is_ascii_digit).collect();
    Language::ALL.into_iter().any(|language| {
        let pattern = language.words(&message!("generated-run", number = number, last = "*"));
        pattern.split_once('*').is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
    })
}
