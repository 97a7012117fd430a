//! The result of a check, and how much it may claim.

use std::cmp::Reverse;

use super::{Finding, NOT_PROVED, Severity, Trust};
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::machine::search::{Limit, MAX_MEMORY, SearchStats};

/// The verdict names this many assumptions, and counts the rest.
const MAX_NAMED_ASSUMPTIONS: usize = 4;

pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// `None` if the runs were not searched, or the search is still going on.
    pub search: Option<SearchStats>,
}

impl Report {
    /// Before or during the search, when no fix has been tried.
    pub(super) fn partial(mut findings: Vec<Finding>) -> Report {
        for finding in &mut findings {
            finding.fixes.retain(|fix| fix.trust != Trust::Untried);
        }
        Report::sorted(findings, None)
    }

    pub(super) fn complete(mut findings: Vec<Finding>, search: SearchStats) -> Report {
        if let Some(cause) = search.stop_cause() {
            let message = message!("not-proved", cause = cause, growth = search.growth.clone().unwrap_or_default());
            findings.push(NOT_PROVED.at(Key::DOCUMENT, message));
        }
        Report::sorted(findings, Some(search))
    }

    fn sorted(mut findings: Vec<Finding>, search: Option<SearchStats>) -> Report {
        findings.sort_by_key(|finding| Reverse(finding.severity));
        Report { findings, search }
    }

    /// Whether every run was explored with nothing assumed. Only then do no findings mean "no problems".
    pub fn is_proved(&self) -> bool {
        (self.search.as_ref())
            .is_some_and(|search| search.limit.is_none() && !search.is_cut && search.assumptions.is_empty())
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether `fixed` is gone, and no new finding is as severe.
    pub(super) fn improves_on(&self, before: &[Finding], fixed: &Finding) -> bool {
        let is_alike = |a: &Finding, b: &Finding| a.rule.name == b.rule.name && a.key == b.key;
        let is_new = |left: &Finding| !before.iter().any(|old| is_alike(old, left) && old.severity >= left.severity);
        let is_worse = |left: &Finding| {
            (left.severity >= fixed.severity && is_new(left))
                || (is_alike(left, fixed) && left.message == fixed.message)
        };
        self.search.as_ref().is_some_and(|search| search.limit.is_none()) && !self.findings.iter().any(is_worse)
    }
}

/// The sentence that ends a check, such as "1 error, 0 warnings, 0 notes. Every run explored (45 states)."
pub fn summary(report: &Report) -> Message {
    let count = |severity: Severity| counted(report.count(severity), severity.name());
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
    let tally = match (report.findings.is_empty(), report.is_proved()) {
        (true, true) => message!("summary-proved"),
        (true, false) => message!("summary-nothing-found"),
        (false, _) => message!("summary-counts", errors = errors, warnings = warnings, notes = notes),
    };
    match &report.search {
        Some(search) => message!("summary-with-search", tally = tally, search = search.message()),
        None => tally,
    }
}

impl SearchStats {
    /// The verdict, as one sentence.
    pub fn message(&self) -> Message {
        if let Some(cause) = self.stop_cause() {
            return message!("search-stopped", cause = cause);
        }
        let states = counted(self.states, "state");
        if self.is_cut {
            return message!("search-to-faults", states = states);
        }
        let mut named: Vec<Message> = self.assumptions.iter().take(MAX_NAMED_ASSUMPTIONS).cloned().collect();
        if self.assumptions.len() > named.len() {
            named.push(message!("assumed-more", count = self.assumptions.len() - named.len()));
        }
        match named.into_iter().reduce(|first, next| message!("list-of-assumptions", first = first, next = next)) {
            Some(list) => message!("search-assuming", states = states, assumptions = list),
            None => message!("search-complete", states = states),
        }
    }

    fn stop_cause(&self) -> Option<Message> {
        let states = self.states;
        Some(match self.limit? {
            Limit::States(max) => message!("stopped-at-states", states = max),
            Limit::Memory => message!("stopped-at-memory", states = states, megabytes = MAX_MEMORY >> 20),
            Limit::Work | Limit::Cancelled => message!("stopped-at-work", states = states),
            Limit::Unbounded => message!("stopped-unbounded"),
            Limit::Undecided => message!("stopped-undecided"),
        })
    }
}
