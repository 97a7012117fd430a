//! The scenarios in the names of each version of the design, so that a rename and its undo take them along.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::base::key::Key;
use crate::machine::Event;
use crate::machine::scenario::Scenario;
use crate::notation::{Design, Notation};
use crate::project::Scenarios;

/// Cheap to copy.
#[derive(Clone)]
pub struct Runs {
    /// One for each run, which it keeps through renames.
    pub keys: Arc<[Key]>,
    pub scenarios: Arc<Scenarios>,
}

pub struct Versions {
    pub design: Design,
    pub now: Runs,
    /// As they were at other versions, for as long as those exist. Renaming back would go wrong where names collide.
    others: Vec<(Weak<dyn Notation>, Runs)>,
}

impl Runs {
    fn with(&self, keys: Arc<[Key]>, runs: Vec<Scenario<Event>>) -> Runs {
        Runs { keys, scenarios: Arc::new(Scenarios { rest: self.scenarios.rest.clone(), runs }) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &Scenario<Event>)> {
        self.keys.iter().copied().zip(&self.scenarios.runs)
    }

    /// How many of the runs differ from `other`, which has the same runs in the names of another version.
    pub fn count_different(&self, other: &Runs) -> usize {
        if Arc::ptr_eq(&self.scenarios, &other.scenarios) {
            return 0;
        }
        self.scenarios.runs.iter().zip(&other.scenarios.runs).filter(|(a, b)| a != b).count()
    }
}

impl Versions {
    pub fn new(design: Design) -> Versions {
        let now = Runs { keys: Arc::new([]), scenarios: Arc::new(Scenarios::of(Vec::new())) };
        Versions { design, now, others: Vec::new() }
    }

    /// The present runs, in the names of `design`.
    pub fn at(&self, design: &Design) -> Runs {
        let known = self.known(design);
        if design.is_same_version(&self.design) {
            return self.now.clone();
        } else if let Some(known) = known.filter(|known| Arc::ptr_eq(&known.keys, &self.now.keys)) {
            return known.clone();
        }
        let known: FxHashMap<Key, &Scenario<Event>> = known.into_iter().flat_map(Runs::iter).collect();
        let rename = renamer(&self.design, design);
        let runs =
            self.now.iter().map(|(key, run)| known.get(&key).map_or_else(|| rename(run), |&known| known.clone()));
        self.now.with(self.now.keys.clone(), runs.collect())
    }

    /// A new version gets the runs of `origin`, with its renames applied. Without an origin they stay as they are.
    pub fn go_to(&mut self, design: Design, origin: Option<&Design>) {
        let runs = match origin {
            _ if self.known(&design).is_some() => self.at(&design),
            Some(origin) if !self.now.keys.is_empty() => match (self.at(origin), origin.renaming(&design)) {
                (runs, None) => runs,
                (runs, Some(renaming)) => {
                    runs.with(runs.keys.clone(), runs.iter().map(|(_, run)| renaming.applied_to(run)).collect())
                }
            },
            _ => self.now.clone(),
        };
        let left = std::mem::replace(&mut self.design, design);
        let runs = std::mem::replace(&mut self.now, runs);
        self.remember(&left, runs);
    }

    /// Makes these the runs. They are in the names of `design`.
    pub fn replace(&mut self, design: &Design, scenarios: Scenarios) {
        let (before, mut places) = (self.at(design), FxHashMap::<String, VecDeque<usize>>::default());
        if *before.scenarios == scenarios {
            return;
        }
        let text = |run: &Scenario<Event>| serde_json::to_string(run).unwrap_or_default();
        for (place, run) in before.scenarios.runs.iter().enumerate() {
            places.entry(text(run)).or_default().push_back(place);
        }
        let present = self.design.clone();
        let rename = renamer(design, &present);
        let (keys, runs): (Vec<Key>, Vec<Scenario<Event>>) = (scenarios.runs.iter())
            .map(|run| match places.get_mut(&text(run)).and_then(VecDeque::pop_front) {
                Some(place) => (self.now.keys[place], self.now.scenarios.runs[place].clone()),
                None => (Key::fresh(), rename(run)),
            })
            .unzip();
        let given = Runs { keys: keys.into(), scenarios: Arc::new(scenarios) };
        self.now = given.with(given.keys.clone(), runs);
        self.remember(design, given);
    }

    fn known(&self, design: &Design) -> Option<&Runs> {
        let version = design.downgrade();
        self.others.iter().rfind(|(other, _)| other.ptr_eq(&version)).map(|(_, runs)| runs)
    }

    fn remember(&mut self, design: &Design, runs: Runs) {
        let version = design.downgrade();
        self.others.retain(|(other, _)| other.strong_count() > 0 && !other.ptr_eq(&version));
        self.others.push((version, runs));
    }
}

/// Translates scenarios from the names of `old` to those of `new`. The two are compared only once that is needed.
pub fn renamer(old: &Design, new: &Design) -> impl Fn(&Scenario<Event>) -> Scenario<Event> {
    let renaming = LazyCell::new(|| old.renaming(new));
    move |scenario| renaming.as_ref().map_or_else(|| scenario.clone(), |renaming| renaming.applied_to(scenario))
}
