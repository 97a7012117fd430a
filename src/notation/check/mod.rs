//! Checking a design of any kind. Each kind keeps its rules in its own `rules/`, one to a file.

mod cause;
mod finding;
mod report;
mod rule;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use cause::{CauseGroup, group_by_cause};
pub use finding::{Finding, Severity};
pub use report::{Report, summary};
pub use rule::{NOT_PROVED, Rule};

use self::finding::Trust;
use super::Design;
use crate::base::annotation;
use crate::base::change::Change;
use crate::base::diagnostic::SourceDiagnostic;
use crate::base::key::Key;
use crate::base::message::Language;
use crate::machine::search::{Options, SearchStats};

/// A finding names this many steps or states, and then ends the list with an ellipsis.
pub const MAX_LISTED_NAMES: usize = 4;
/// Trying a fix takes a search of its own, so all the trials of one check share this many states.
const MAX_TRIAL_STATES: usize = 60_000;

/// A kind's part in checking. Muting, sorting and trying fixes are done here for all kinds.
pub trait Checks {
    /// Applies the rules without a search.
    fn apply_rules(self: Arc<Self>, diagnostics: &[SourceDiagnostic]) -> Vec<Finding>;

    /// Searches every run and applies the rules.
    fn search(self: Arc<Self>, request: SearchRequest<'_>) -> SearchResult;

    /// The part for which a rule is switched off, when the user asks that of a finding at `key`.
    fn mute_key(&self, key: Key) -> Key {
        key
    }
}

/// Defines a kind's `all` and `apply`, from modules that each have a `RULE` and a `check`.
macro_rules! register_rules {
    ($($module:ident,)*) => {
        pub fn all() -> Vec<&'static Rule> {
            vec![$(&$module::RULE),*]
        }

        fn apply(context: &RuleContext<'_>) -> Vec<Finding> {
            [$($module::check(context)),*].into_iter().flatten().collect()
        }
    };
}
pub(crate) use register_rules;

#[derive(Clone, Copy)]
pub struct SearchRequest<'a> {
    pub diagnostics: &'a [SourceDiagnostic],
    pub options: Options<'a>,
    /// Gets the findings so far during a long search.
    pub on_findings: Option<&'a dyn Fn(Vec<Finding>)>,
}

pub struct SearchResult {
    pub findings: Vec<Finding>,
    pub stats: SearchStats,
    /// The work done, counted in states.
    pub cost: usize,
}

/// Applies the rules that need no search.
pub fn check(design: &Design, diagnostics: &[SourceDiagnostic]) -> Report {
    Report::partial(unmuted(design, design.0.clone().apply_rules(diagnostics)))
}

/// Applies every rule.
pub fn check_runs(design: &Design, diagnostics: &[SourceDiagnostic], options: Options<'_>) -> Report {
    search_and_try_fixes(design, SearchRequest { diagnostics, options, on_findings: None })
}

/// Applies every rule. Meanwhile `deliver` gets the findings so far, first those that need no search.
pub fn check_in_stages(
    design: &Design,
    diagnostics: &[SourceDiagnostic],
    options: Options<'_>,
    deliver: &dyn Fn(Report),
) -> Report {
    deliver(check(design, diagnostics));
    let on_findings = |findings| deliver(Report::partial(unmuted(design, findings)));
    search_and_try_fixes(design, SearchRequest { diagnostics, options, on_findings: Some(&on_findings) })
}

fn search_and_try_fixes(design: &Design, request: SearchRequest<'_>) -> Report {
    let search = |design: &Design, request| {
        let SearchResult { findings, stats, cost } = design.0.clone().search(request);
        (Report::complete(unmuted(design, findings), stats), cost)
    };
    let (mut report, cost) = search(design, request);
    let (before, mut budget) = (report.findings.clone(), MAX_TRIAL_STATES);
    for (finding, original) in report.findings.iter_mut().zip(&before) {
        finding.fixes.retain(|fix| {
            if fix.trust != Trust::Untried {
                return true;
            }
            if budget < cost || !(request.options.on_progress)(0) {
                return false;
            }
            let Ok(edited) = design.edited(&fix.change, Language::default()) else { return false };
            let options = Options { max_states: budget, ..request.options };
            let (after, spent) = search(&edited, SearchRequest { options, on_findings: None, ..request });
            budget = budget.saturating_sub(spent);
            after.improves_on(&before, original)
        });
    }
    report
}

fn unmuted(design: &Design, mut findings: Vec<Finding>) -> Vec<Finding> {
    let annotations = design.annotations();
    findings.retain(|finding| !annotations.is_muted(design.mute_key(finding.key), finding.rule.name));
    findings
}

/// The change that switches a rule off for a part, or for [`Key::DOCUMENT`].
pub fn switching_off(design: &Design, key: Key, rule: &str) -> Change {
    design.annotate(annotation::Edit::Mute { key: design.mute_key(key), rule: rule.to_owned(), muted: true })
}

/// The rules that are switched off anywhere, and the change that switches them all on.
pub fn switched_off(design: &Design) -> (BTreeSet<String>, Change) {
    let rules = design.annotations().muted.iter().map(|(_, rule)| rule.clone()).collect();
    (rules, design.annotate(annotation::Edit::UnmuteAll))
}
