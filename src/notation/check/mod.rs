//! Findings and their fixes. Each rule has a file in `rules/` or `saga_rules/`, with its explanation.

mod finding;
mod summary;
mod verdict;

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

pub use finding::{Change, Finding, FixKind, Rule, Severity, SourceDiagnostic};
pub use verdict::SearchStats;

use self::finding::{Check, Trust};
use crate::base::key::Key;
use crate::base::message::Message;
use crate::notation::Design;
use crate::machine::search::Options;
use crate::saga::{self, Saga};
use crate::workflow::engine::Program;
use crate::workflow::explore::{Counterexample, Exploration, Fault, Wiring, explore_to_faults};
use crate::workflow::simulation::Simulator;
use crate::workflow::{Part, Site, Workflow};

/// Trying a fix out takes a search of its own, so it is done only for so many states in all.
const TRIAL_STATES: usize = 60_000;

/// What the rules look at.
struct RuleContext<'a> {
    workflow: &'a Workflow,
    diagnostics: &'a [SourceDiagnostic],
    program: &'a Program,
    simulator: &'a Simulator,
    /// Nothing if the runs were not searched.
    runs: Option<&'a Exploration>,
    wiring: OnceCell<Wiring>,
    /// The findings of `status-never-set`, which also explain dead actions and results.
    statuses_never_set: OnceCell<Vec<Finding>>,
}

impl RuleContext<'_> {
    fn wiring(&self) -> &Wiring {
        self.wiring.get_or_init(|| Wiring::of(self.program))
    }

    fn counterexamples(&self) -> impl Iterator<Item = &Counterexample> {
        self.runs.into_iter().flat_map(|runs| &runs.counterexamples)
    }

    /// Only a search that saw everything can say that something never happens.
    fn all_runs(&self) -> Option<&Exploration> {
        self.runs.filter(|runs| runs.limit.is_none() && !runs.is_cut)
    }
}

pub struct Report {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// Nothing if the runs were not searched.
    pub search: Option<SearchStats>,
}

/// The one for both kinds, those for workflows, then those for sagas.
pub fn all_rules() -> impl Iterator<Item = &'static Rule> + Clone {
    [&verdict::NOT_PROVED].into_iter().chain(rules::RULES.iter().chain(saga_rules::RULES).copied())
}

/// The rules that need no search.
pub fn check(design: &Design, diagnostics: &[SourceDiagnostic]) -> Report {
    Report::so_far(match design {
        Design::Workflow(workflow) => apply_rules(workflow, diagnostics, &Simulator::new(workflow), None),
        Design::Saga(saga) => apply_saga_rules(saga, diagnostics, &saga::simulation::Simulator::new(saga), &[]),
    })
}

/// Every rule.
pub fn check_runs(design: &Design, diagnostics: &[SourceDiagnostic], options: Options<'_>) -> Report {
    search(design, diagnostics, options, None)
}

/// Every rule. Meanwhile `deliver` gets the findings so far, first those that need no search.
pub fn check_in_stages(
    design: &Design,
    diagnostics: &[SourceDiagnostic],
    options: Options<'_>,
    deliver: &dyn Fn(Report),
) -> Report {
    deliver(check(design, diagnostics));
    search(design, diagnostics, options, Some(deliver))
}

fn search(
    design: &Design,
    diagnostics: &[SourceDiagnostic],
    options: Options<'_>,
    deliver: Option<&dyn Fn(Report)>,
) -> Report {
    let workflow = match design {
        Design::Workflow(workflow) => workflow,
        Design::Saga(saga) => return search_saga(saga, diagnostics, options, deliver),
    };
    let (mut report, cost) = search_workflow(workflow, diagnostics, options, deliver);
    let (before, mut allowance) = (report.findings.clone(), TRIAL_STATES);
    for finding in &mut report.findings {
        let original = finding.clone();
        finding.fixes.retain(|fix| match (&fix.change, fix.trust) {
            (Change::Edit(edit), Trust::Untried) => {
                let may_try = allowance >= cost && (options.watcher)(0);
                let Some(edited) = may_try.then(|| edit.applied_to(workflow).ok()).flatten() else { return false };
                let (after, spent) =
                    search_workflow(&edited, diagnostics, Options { max_states: allowance, ..options }, None);
                allowance = allowance.saturating_sub(spent);
                after.improves_on(&before, &original)
            }
            _ => true,
        });
    }
    report
}

/// Gives also what it cost, in states.
fn search_workflow(
    workflow: &Workflow,
    diagnostics: &[SourceDiagnostic],
    options: Options<'_>,
    deliver: Option<&dyn Fn(Report)>,
) -> (Report, usize) {
    let simulator = Simulator::new(workflow);
    let (program, muted) = (simulator.program.clone(), workflow.annotations.muted.clone());
    let is_accepted = move |fault: &Fault| {
        let is_off = |(rule, key): (&Rule, Key)| {
            muted.iter().any(|it| it.1 == rule.name && [key, Key::DOCUMENT].contains(&it.0))
        };
        rules::place_of(&program, fault).is_some_and(is_off)
    };
    let on_findings = deliver.map(|deliver| {
        |runs: &Exploration| deliver(Report::so_far(apply_rules(workflow, diagnostics, &simulator, Some(runs))))
    });
    let runs = explore_to_faults(&simulator, options, Box::new(is_accepted), on_findings.as_ref().map(|it| it as _));
    let extent = SearchStats {
        states: runs.states,
        limit: runs.limit,
        is_cut: runs.is_cut,
        assumptions: verdict::assumptions(&simulator.program, &runs),
    };
    let report = Report::of(apply_rules(workflow, diagnostics, &simulator, Some(&runs)), extent, runs.growth.clone());
    (report, runs.effort + 20 * workflow.steps.len() + 500)
}

fn search_saga(
    saga: &Arc<Saga>,
    diagnostics: &[SourceDiagnostic],
    options: Options<'_>,
    deliver: Option<&dyn Fn(Report)>,
) -> Report {
    let simulator = saga::simulation::Simulator::new(saga);
    let on_findings = |counterexamples: &[saga::explore::Counterexample]| {
        if let Some(deliver) = deliver {
            deliver(Report::so_far(apply_saga_rules(saga, diagnostics, &simulator, counterexamples)));
        }
    };
    let saga::explore::Exploration { states, limit, counterexamples, assumptions, growth } =
        saga::explore::explore(&simulator, options, &on_findings);
    Report::of(
        apply_saga_rules(saga, diagnostics, &simulator, &counterexamples),
        SearchStats { assumptions, ..SearchStats::new(states, limit) },
        growth,
    )
}

fn apply_rules(
    workflow: &Workflow,
    diagnostics: &[SourceDiagnostic],
    simulator: &Simulator,
    runs: Option<&Exploration>,
) -> Vec<Finding> {
    let context = RuleContext {
        workflow,
        diagnostics,
        program: &simulator.program,
        simulator,
        runs,
        wiring: OnceCell::new(),
        statuses_never_set: OnceCell::new(),
    };
    let mut findings: Vec<Finding> = all_rules()
        .flat_map(|rule| if let Check::Workflow(check) = rule.check { check(&context) } else { Vec::new() })
        .collect();
    findings.retain(|finding| !is_muted(workflow, finding));
    findings
}

fn apply_saga_rules(
    saga: &Arc<Saga>,
    diagnostics: &[SourceDiagnostic],
    simulator: &saga::simulation::Simulator,
    counterexamples: &[saga::explore::Counterexample],
) -> Vec<Finding> {
    let context = saga_rules::RuleContext { saga, program: &simulator.program, diagnostics, counterexamples };
    let mut findings: Vec<Finding> = all_rules()
        .flat_map(|rule| if let Check::Saga(check) = rule.check { check(&context) } else { Vec::new() })
        .collect();
    let is_off = |finding: &Finding, key| {
        saga.off.get(&saga.off_label(key)).is_some_and(|rules| rules.contains(finding.rule.name))
    };
    findings.retain(|finding| saga.off.is_empty() || !(is_off(finding, Key::DOCUMENT) || is_off(finding, finding.key)));
    findings
}

/// The edit that switches a rule off for an element or for [`Key::DOCUMENT`].
pub fn switching_off(design: &Design, key: Key, rule: &str) -> Change {
    let rule = rule.to_owned();
    match design {
        Design::Workflow(workflow) => {
            crate::workflow::Edit::Mute { key: mute_key(workflow, key), rule, muted: true }.into()
        }
        Design::Saga(saga) => saga::Edit::Mute { label: saga.off_label(key), rule, muted: true }.into(),
    }
}

/// The rules that are switched off anywhere, and the edit that switches them all on.
pub fn switched_off(design: &Design) -> (std::collections::BTreeSet<&String>, Change) {
    match design {
        Design::Workflow(workflow) => {
            let muted = &workflow.annotations.muted;
            let edits =
                muted.iter().cloned().map(|(key, rule)| crate::workflow::Edit::Mute { key, rule, muted: false });
            (muted.iter().map(|(_, rule)| rule).collect(), crate::workflow::Edit::All(edits.collect()).into())
        }
        Design::Saga(saga) => {
            let muted =
                saga.off.iter().flat_map(|(label, rules)| rules.iter().map(|rule| (label.clone(), rule.clone())));
            (
                saga.off.values().flatten().collect(),
                saga::Edit::All(muted.map(|(label, rule)| saga::Edit::Mute { label, rule, muted: false }).collect())
                    .into(),
            )
        }
    }
}

/// The element for which a rule is switched off: a result goes by what it belongs to.
fn mute_key(workflow: &Workflow, key: Key) -> Key {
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
    /// `not-proved` cannot be switched off, since the report would then claim a proof.
    fn of(mut findings: Vec<Finding>, search: SearchStats, growth: Option<Message>) -> Report {
        findings.extend(search.not_proved(growth));
        findings.sort_by_key(|finding| Reverse(finding.severity));
        Report { findings, search: Some(search) }
    }

    /// Before or during the search, when no fix has been tried.
    fn so_far(mut findings: Vec<Finding>) -> Report {
        for finding in &mut findings {
            finding.fixes.retain(|fix| fix.trust != Trust::Untried);
        }
        findings.sort_by_key(|finding| Reverse(finding.severity));
        Report { findings, search: None }
    }

    /// Whether every run was explored with nothing assumed. Only then do no findings mean "no problems".
    pub fn is_proved(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(|search| search.limit.is_none() && !search.is_cut && search.assumptions.is_empty())
    }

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
        self.search.as_ref().is_some_and(|search| search.limit.is_none())
            && self
                .findings
                .iter()
                .all(|left| is_harmless(left) && !(is_alike(left, fixed) && left.message == fixed.message))
    }
}
