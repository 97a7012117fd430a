//! Checking in the background, so that a frame never waits for it.

use std::cmp::Reverse;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::jobs::{Job, Priority, Runner};
use super::problems::Listing;
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::formats::Source;
use crate::kinds;
use crate::machine::search::SearchStats;
use crate::notation::check::{self, Finding, Report};

/// A check that ends this soon replaces the list only once.
const QUICK: Duration = Duration::from_millis(80);

pub struct Checker {
    runner: Runner,
    /// The list that is shown. While the search runs, it keeps the search's findings from the version before.
    findings: Vec<Finding>,
    /// The findings that need no search.
    cheap: FxHashSet<Identity>,
    /// Those that were found in the current version.
    confirmed: FxHashSet<Identity>,
    state: State,
    pub listing: Listing,
    /// In the version whose check ended last.
    pub(super) has_rules_switched_off: bool,
}

/// Recognises a finding in the next version: its rule and its element.
type Identity = (&'static str, Key);

enum State {
    Running(Box<Running>),
    Done { search: SearchStats, is_proved: bool },
    Stopped,
    Panicked,
}

struct Running {
    since: Duration,
    source: Source,
    /// `None` until it is started.
    job: Option<Job<Report>>,
    /// The reports that the job has delivered, until they are shown.
    stages: Vec<Report>,
    has_shown_a_stage: bool,
}

fn identity(finding: &Finding) -> Identity {
    (finding.rule.name, finding.key)
}

impl Checker {
    pub(super) fn new(runner: Runner) -> Checker {
        let (findings, cheap, confirmed, listing) = Default::default();
        Checker { runner, findings, cheap, confirmed, state: State::Stopped, listing, has_rules_switched_off: false }
    }

    /// Cancels any check that is still running.
    pub(super) fn request(&mut self, source: &Source) {
        self.confirmed.clear();
        let (since, source) = (self.runner.now(), source.clone());
        let running = Running { since, source, job: None, stages: Vec::new(), has_shown_a_stage: false };
        self.state = State::Running(running.into());
    }

    pub(super) fn start_if_due(&mut self) {
        if let State::Running(running) = &mut self.state
            && running.job.is_none()
        {
            let source = running.source.clone();
            running.job = Some(self.runner.spawn_staged(Priority::Low, move |options, deliver| {
                deliver(check::check_in_stages(&source.design(), &source.diagnostics(), options, deliver));
            }));
        }
    }

    /// Starts a check whose reports the test sends.
    #[cfg(test)]
    pub fn check_by_hand(&mut self, source: &Source) -> std::sync::mpsc::Sender<Report> {
        let (reports, job) = Job::by_hand();
        self.request(source);
        if let State::Running(running) = &mut self.state {
            running.job = Some(job);
        }
        reports
    }

    pub(super) fn stop(&mut self) {
        if self.is_busy() {
            self.end(State::Stopped);
        }
    }

    fn end(&mut self, state: State) {
        self.findings.retain(|finding| self.confirmed.contains(&identity(finding)));
        self.enter(state);
    }

    /// Lists the findings of the check that was running until now.
    fn enter(&mut self, state: State) {
        self.list();
        if let State::Running(running) = std::mem::replace(&mut self.state, state) {
            self.has_rules_switched_off = !running.source.design().annotations().muted.is_empty();
        }
    }

    fn list(&mut self) {
        if let State::Running(running) = &self.state {
            self.listing.update(&self.findings, &running.source, &self.runner);
        }
    }

    pub(super) fn poll(&mut self) {
        self.listing.poll();
        let State::Running(running) = &mut self.state else { return };
        let mut has_ended = false;
        while !has_ended && let Some(received) = running.job.as_ref().and_then(Job::poll) {
            has_ended = !received.as_ref().is_ok_and(|report| report.search.is_none());
            running.stages.extend(received);
        }
        let delay = QUICK.saturating_sub(self.runner.elapsed(running.since));
        if !(has_ended || delay.is_zero() || self.findings.is_empty()) {
            return self.runner.wake_after(delay);
        }
        if let Some(first) = running.stages.first().filter(|_| !running.has_shown_a_stage) {
            // These are decided anew, so any that is missing from now on has been fixed.
            let earlier = std::mem::replace(&mut self.cheap, first.findings.iter().map(identity).collect());
            self.findings.retain(|finding| !earlier.contains(&identity(finding)));
            running.has_shown_a_stage = true;
        }
        if let Some(latest) = std::mem::take(&mut running.stages).pop() {
            self.show(latest);
        }
        if has_ended && self.is_busy() {
            self.end(State::Panicked);
        }
    }

    fn show(&mut self, report: Report) {
        let is_proved = report.is_proved();
        let confirmed = std::mem::replace(&mut self.confirmed, report.findings.iter().map(identity).collect());
        let earlier = std::mem::replace(&mut self.findings, report.findings);
        if let Some(search) = report.search {
            return self.enter(State::Done { search, is_proved });
        }
        let is_awaited = |it: &Finding| !confirmed.contains(&identity(it)) && !self.confirmed.contains(&identity(it));
        self.findings.extend(earlier.into_iter().filter(is_awaited));
        let place = |finding: &Finding| kinds::all_rules().position(|rule| rule.name == finding.rule.name);
        self.findings.sort_by_cached_key(|finding| (Reverse(finding.severity), place(finding)));
        self.list();
    }

    /// The worst come first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether it was found in the current version, and not only in an earlier one.
    pub fn is_confirmed(&self, finding: &Finding) -> bool {
        self.confirmed.contains(&identity(finding))
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.state, State::Running(_))
    }

    /// Whether it has run for long enough to be worth stopping.
    pub fn is_slow(&self) -> bool {
        matches!(&self.state, State::Running(running) if self.runner.is_slow(running.since))
    }

    /// Whether nothing is known yet about the current version.
    pub fn is_behind(&self) -> bool {
        matches!(&self.state, State::Running(running) if !running.has_shown_a_stage)
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.state, State::Stopped)
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.state, State::Done { is_proved: true, .. })
    }

    /// How far the search got, once it has ended by itself.
    pub fn search(&self) -> Option<&SearchStats> {
        if let State::Done { search, .. } = &self.state { Some(search) } else { None }
    }

    pub fn assumptions(&self) -> &[Message] {
        self.search().map_or(&[], |search| &search.assumptions)
    }

    /// The verdict, or how far the check is from one.
    pub fn status(&self) -> Message {
        match &self.state {
            State::Running(running) => match running.job.as_ref().map_or(0, Job::progress) {
                0 => message!("exploring"),
                states => message!("exploring-states", states = states),
            },
            State::Done { search, .. } if search.limit.is_none() && !search.assumptions.is_empty() => {
                let states = counted(search.states, "state");
                message!("not-proved-assuming", count = search.assumptions.len(), states = states)
            }
            State::Done { search, .. } => search.message(),
            State::Stopped => message!("check-cancelled"),
            State::Panicked => message!("check-crashed"),
        }
    }
}
