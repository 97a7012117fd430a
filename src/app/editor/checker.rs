//! Checking in the background, so that a frame never waits for it.

use eframe::egui::Context;

use super::job::{Job, give_way_to_frames};
use crate::check::{self, Report};
use crate::document::Source;
use crate::message::tr;

#[derive(Default)]
pub struct Checker {
    pub report: Option<Report>,
    /// The report is of an earlier version.
    is_behind: bool,
    /// The version that is yet to be started on.
    due: Option<Source>,
    job: Option<Job<Report>>,
}

impl Checker {
    /// Cancels any check that is still running.
    pub fn request(&mut self, source: &Source) {
        (self.due, self.job, self.is_behind) = (Some(source.clone()), None, true);
    }

    pub fn start_if_due(&mut self, context: &Context) {
        let Some(source) = self.due.take() else { return };
        self.job = Some(Job::start(context, move |options, deliver| {
            give_way_to_frames();
            deliver(check::check_in_stages(&source.design(), &source.flaws(), options, deliver));
        }));
    }

    #[cfg(test)]
    pub fn fail(&mut self, context: &Context) {
        self.job = Some(Job::start(context, |_, _| panic!("a fault in a check")));
    }

    pub fn poll(&mut self) {
        while let Some(received) = self.job.as_ref().and_then(Job::poll) {
            (self.report, self.is_behind) = (received, false);
            self.job.take_if(|_| self.report.as_ref().is_none_or(|report| report.search.is_some()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.due.is_some()
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// What the status bar says, and whether that is a caution.
    pub fn status(&self) -> (String, bool) {
        match (&self.job, self.report.as_ref().and_then(|report| report.search.as_ref())) {
            (Some(job), _) => (
                Some(job.states())
                    .filter(|states| *states > 0)
                    .map_or(tr!("exploring").into(), |states| tr!("exploring-states", states = states)),
                false,
            ),
            _ if self.due.is_some() => (tr!("exploring").into(), false),
            (None, Some(search)) => (search.message().title(), search.limit.is_some()),
            (None, None) => (tr!("the-check-failed-on").into(), true),
        }
    }
}
