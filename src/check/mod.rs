//! Findings and their fixes. Each rule has a file in `rules/`, with its explanation.

mod finding;
mod rules;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use finding::{Change, Finding, Flaw, Remedy, Rule, Severity};
pub use rules::RULES;

use self::finding::Trust;
use crate::key::Key;
use crate::machine::search::{Limit, MEMORY_LIMIT};
use crate::message::{Message, message};
use crate::workflow::engine::Program;
use crate::workflow::explore::{Exploration, Options, Sighting, explore};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Part, Site, Workflow};

/// Trying a fix out takes a search of its own, so it is done only for so many states in all.
const TRIAL_STATES: usize = 60_000;

/// What the rules look at.
struct Subject<'a> {
    workflow: &'a Workflow,
    flaws: &'a [Flaw],
    program: &'a Program,
    simulator: &'a Simulator,
    /// Nothing if the runs were not searched.
    runs: Option<&'a Exploration>,
}

impl Subject<'_> {
    fn sightings(&self) -> impl Iterator<Item = &Sighting> {
        self.runs.into_iter().flat_map(|runs| &runs.sightings)
    }

    /// Only a search that saw everything can say that something never happens.
    fn all_runs(&self) -> Option<&Exploration> {
        self.runs.filter(|runs| runs.limit.is_none())
    }
}

pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// Nothing if the runs were not searched.
    pub search: Option<Extent>,
}

/// How far a search got.
#[derive(Clone, Copy)]
pub struct Extent {
    pub states: usize,
    pub limit: Option<Limit>,
}

/// The rules that need no search.
pub fn check(workflow: &Workflow, flaws: &[Flaw]) -> Report {
    let mut report = apply_rules(workflow, flaws, None);
    report.findings.iter_mut().for_each(|finding| finding.fixes.retain(|fix| fix.trust != Trust::Untried));
    report
}

/// Every rule.
pub fn check_runs(workflow: &Workflow, flaws: &[Flaw], options: Options<'_>) -> Report {
    let mut report = apply_rules(workflow, flaws, Some(options));
    let before = report.findings.clone();
    let cost = report.search.map_or(0, |search| search.states) + 20 * workflow.steps.len() + 500;
    let mut trials = TRIAL_STATES / cost;
    for finding in &mut report.findings {
        let original = finding.clone();
        finding.fixes.retain(|fix| match (&fix.change, fix.trust) {
            (Change::Edit(edit), Trust::Untried) => {
                let may_try = trials > 0 && (options.watcher)(0);
                trials = trials.saturating_sub(1);
                let options = Options { most_states: TRIAL_STATES, ..options };
                may_try
                    && edit
                        .applied_to(workflow)
                        .is_ok_and(|edited| apply_rules(&edited, flaws, Some(options)).improves_on(&before, &original))
            }
            _ => true,
        });
    }
    report
}

fn apply_rules(workflow: &Workflow, flaws: &[Flaw], options: Option<Options<'_>>) -> Report {
    let simulator = Simulator::new(workflow);
    let runs = options.map(|options| explore(&simulator, options));
    let subject = Subject { workflow, flaws, program: &simulator.program, simulator: &simulator, runs: runs.as_ref() };
    let mut findings: Vec<Finding> = RULES.iter().flat_map(|rule| (rule.check)(&subject)).collect();
    findings.retain(|finding| !is_muted(workflow, finding));
    findings.sort_by_key(|finding| Reverse(finding.severity));
    Report { findings, search: runs.map(|runs| Extent { states: runs.states, limit: runs.limit }) }
}

/// The element for which a rule is switched off: a result goes by what it belongs to.
pub fn mute_key(workflow: &Workflow, key: Key) -> Key {
    match workflow.part(key) {
        Some(Part::Outcome(site, _)) => Site::part(site).key(),
        _ => key,
    }
}

fn is_muted(workflow: &Workflow, finding: &Finding) -> bool {
    let mut muted = workflow.annotations.muted.iter().filter(|(_, rule)| rule == finding.rule.name);
    muted.any(|(key, _)| *key == Key::DOCUMENT || *key == mute_key(workflow, finding.key))
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether `fixed` is gone, with nothing new in its place that is as bad.
    fn improves_on(&self, before: &[Finding], fixed: &Finding) -> bool {
        let is_alike = |a: &Finding, b: &Finding| a.rule.name == b.rule.name && a.key == b.key;
        let is_harmless = |left: &Finding| {
            left.severity < fixed.severity
                || before.iter().any(|old| is_alike(old, left) && old.severity >= left.severity)
        };
        self.search.is_some_and(|search| search.limit.is_none())
            && self
                .findings
                .iter()
                .all(|left| is_harmless(left) && !(is_alike(left, fixed) && left.message == fixed.message))
    }
}

impl Extent {
    pub fn message(self) -> Message {
        let states = self.states;
        match self.limit {
            None => message!("search-complete", states = crate::message::counted(states, "state")),
            Some(Limit::States(most)) => message!("search-stopped", why = "states", states = most),
            Some(Limit::Memory) => {
                message!("search-stopped", why = "memory", states = states, megabytes = MEMORY_LIMIT >> 20)
            }
            Some(Limit::Work | Limit::Cancelled) => message!("search-stopped", why = "work", states = states),
            Some(Limit::Unbounded) => message!("search-stopped", why = "pile", states = states),
            Some(Limit::Inputs) => message!("search-stopped", why = "inputs", states = states),
        }
    }
}
