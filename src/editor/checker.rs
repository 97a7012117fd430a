//! Checking in the background, so that a frame never waits for it.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use eframe::egui::Context;
use rustc_hash::FxHashSet;

use super::job::{Job, give_way_to_frames, is_slow};
use crate::base::key::Key;
use crate::base::message::{Message, counted, message};
use crate::notation::check::{self, Finding, Report, SearchStats};
use crate::project::Source;

/// A check that ends this soon replaces the list only once.
const QUICK: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Checker {
    /// What is shown. While the search runs, it keeps what the search found in the version before.
    findings: Vec<Finding>,
    /// The findings that need no search.
    cheap: FxHashSet<Identity>,
    /// Those that were found in the current version.
    confirmed: FxHashSet<Identity>,
    standing: Standing,
}

/// By this a finding is known again in the next version.
type Identity = (&'static str, Key);

#[derive(Default)]
enum Standing {
    Running(Box<Running>),
    Done {
        search: SearchStats,
        is_proved: bool,
    },
    #[default]
    Stopped,
    Panicked,
}

struct Running {
    since: Instant,
    source: Source,
    /// `None` until it is started.
    job: Option<Job<Report>>,
    /// What the job has delivered, until it is shown.
    stages: Vec<Report>,
    has_shown_a_stage: bool,
}

fn identity(finding: &Finding) -> Identity {
    (finding.rule.name, finding.key)
}

impl Checker {
    /// Cancels any check that is still running.
    pub fn request(&mut self, source: &Source) {
        self.confirmed.clear();
        let (since, source) = (Instant::now(), source.clone());
        let running = Running { since, source, job: None, stages: Vec::new(), has_shown_a_stage: false };
        self.standing = Standing::Running(running.into());
    }

    pub fn start_if_due(&mut self, context: &Context) {
        if let Standing::Running(running) = &mut self.standing
            && running.job.is_none()
        {
            let source = running.source.clone();
            running.job = Some(Job::start(context, move |options, deliver| {
                give_way_to_frames();
                deliver(check::check_in_stages(&source.design(), &source.diagnostics(), options, deliver));
            }));
        }
    }

    /// Checks by `work` in place of the rules.
    #[cfg(test)]
    pub fn check_by(
        &mut self,
        context: &Context,
        source: &Source,
        work: impl FnOnce(&dyn Fn(Report)) + Send + 'static,
    ) {
        self.request(source);
        if let Standing::Running(running) = &mut self.standing {
            running.job = Some(Job::start(context, |_, deliver| work(deliver)));
        }
    }

    pub fn stop(&mut self) {
        if self.is_busy() {
            self.end(Standing::Stopped);
        }
    }

    fn end(&mut self, standing: Standing) {
        self.findings.retain(|finding| self.confirmed.contains(&identity(finding)));
        self.standing = standing;
    }

    pub fn poll(&mut self, context: &Context) {
        let Standing::Running(running) = &mut self.standing else { return };
        let mut has_ended = false;
        while !has_ended && let Some(received) = running.job.as_ref().and_then(Job::poll) {
            has_ended = received.as_ref().is_none_or(|report| report.search.is_some());
            running.stages.extend(received);
        }
        let delay = QUICK.saturating_sub(running.since.elapsed());
        if !(has_ended || delay.is_zero() || self.findings.is_empty()) {
            return context.request_repaint_after(delay);
        }
        if let Some(first) = running.stages.first().filter(|_| !running.has_shown_a_stage) {
            // These are decided anew, so any that is missing from now on has been mended.
            let earlier = std::mem::replace(&mut self.cheap, first.findings.iter().map(identity).collect());
            self.findings.retain(|finding| !earlier.contains(&identity(finding)));
            running.has_shown_a_stage = true;
        }
        if let Some(latest) = std::mem::take(&mut running.stages).pop() {
            self.show(latest);
        }
        if has_ended && self.is_busy() {
            self.end(Standing::Panicked);
        }
    }

    fn show(&mut self, report: Report) {
        let is_proved = report.is_proved();
        let confirmed = std::mem::replace(&mut self.confirmed, report.findings.iter().map(identity).collect());
        let earlier = std::mem::replace(&mut self.findings, report.findings);
        if let Some(search) = report.search {
            return self.standing = Standing::Done { search, is_proved };
        }
        let is_awaited = |it: &Finding| !confirmed.contains(&identity(it)) && !self.confirmed.contains(&identity(it));
        self.findings.extend(earlier.into_iter().filter(is_awaited));
        let place = |finding: &Finding| check::all_rules().position(|rule| rule.name == finding.rule.name);
        self.findings.sort_by_cached_key(|finding| (Reverse(finding.severity), place(finding)));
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
        matches!(self.standing, Standing::Running(_))
    }

    /// Whether it has run for long enough to be worth stopping.
    pub fn is_slow(&self) -> bool {
        matches!(&self.standing, Standing::Running(running) if is_slow(running.since))
    }

    /// Whether nothing is known yet about the current version.
    pub fn is_behind(&self) -> bool {
        matches!(&self.standing, Standing::Running(running) if !running.has_shown_a_stage)
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.standing, Standing::Stopped)
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.standing, Standing::Done { is_proved: true, .. })
    }

    /// How far the search got, once it has ended by itself.
    pub fn search(&self) -> Option<&SearchStats> {
        if let Standing::Done { search, .. } = &self.standing { Some(search) } else { None }
    }

    pub fn assumptions(&self) -> &[Message] {
        self.search().map_or(&[], |search| &search.assumptions)
    }

    /// The verdict, or how far the check is from one.
    pub fn status(&self) -> String {
        match &self.standing {
            Standing::Running(running) => match running.job.as_ref().map_or(0, Job::progress) {
                0 => message!("exploring").into(),
                states => message!("exploring-states", states = states),
            },
            Standing::Done { search, .. } if search.limit.is_none() && !search.assumptions.is_empty() => {
                message!("not-proved-assuming", count = search.assumptions.len(), states = counted(search.states, "state"))
            }
            Standing::Done { search, .. } => search.message().title(),
            Standing::Stopped => message!("the-check-was-stopped").into(),
            Standing::Panicked => message!("the-check-failed-on").into(),
        }
    }
}
