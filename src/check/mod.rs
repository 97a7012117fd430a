//! Findings and their fixes. Each rule has a file in `rules/`, with its explanation.

mod finding;
mod rules;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use finding::{Change, Finding, Flaw, Remedy, Rule, Severity};
pub use rules::RULES;

use crate::key::Key;
use crate::workflow::engine::Program;
use crate::workflow::{Part, Site, Workflow};

/// What the rules look at.
struct Subject<'a> {
    workflow: &'a Workflow,
    flaws: &'a [Flaw],
    program: &'a Program,
}

pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
}

pub fn check(workflow: &Workflow, flaws: &[Flaw]) -> Report {
    let subject = Subject { workflow, flaws, program: &Program::new(workflow) };
    let mut findings: Vec<Finding> = RULES.iter().flat_map(|rule| (rule.check)(&subject)).collect();
    findings.retain(|finding| !is_muted(workflow, finding));
    findings.sort_by_key(|finding| Reverse(finding.severity));
    Report { findings }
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
}
