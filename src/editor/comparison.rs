//! Comparing the open document with another version of it, anew after each edit.

use super::{Editor, Job, Runner, Tab};
use crate::base::message::{Language, message};
use crate::diagram::diff::DiffMarks;
use crate::diagram::{Diagram, View};
use crate::notation::Design;
use crate::notation::difference::Diff;

/// The other file counts as the earlier version.
pub struct Comparison {
    /// Of the other file.
    pub name: String,
    pub old: Design,
    /// Sized, but not placed.
    old_overview: Diagram,
    old_detail: Diagram,
    /// The version and the view that `diff` and `marks` are for, once `job` has ended.
    new: Option<Design>,
    view: View,
    job: Option<Job<Diff>>,
    /// `None` until the first is made.
    pub diff: Option<Diff>,
    pub marks: DiffMarks,
}

impl Comparison {
    pub(super) fn new(name: String, old: Design, language: Language) -> Comparison {
        let [old_overview, old_detail] = [View::Overview, View::Detail].map(|view| old.diagram(view, language));
        let (new, view, job, diff, marks) = Default::default();
        Comparison { name, old, old_overview, old_detail, new, view, job, diff, marks }
    }

    pub fn is_slow(&self, runner: &Runner) -> bool {
        self.job.as_ref().is_some_and(|job| runner.is_slow(job.started))
    }

    pub(super) fn is_behind(&self, design: &Design) -> bool {
        self.job.is_some() || !self.is_for(design)
    }

    fn is_for(&self, design: &Design) -> bool {
        self.new.as_ref().is_some_and(|new| new.is_same_version(design))
    }
}

impl Editor {
    /// The diagram must be up to date.
    pub(super) fn update_comparison(&mut self) {
        let Some(comparison) = &mut self.comparison else { return };
        let design = self.document.design();
        if std::mem::replace(&mut comparison.view, self.diagram.view) != self.diagram.view {
            (comparison.new, comparison.marks) = (None, DiffMarks::default());
        }
        if !comparison.is_for(&design) {
            let old = comparison.old.clone();
            comparison.new = Some(design.clone());
            comparison.job = Some(self.runner.spawn(move |_| old.diff(&design).unwrap_or_default()));
        }
        match comparison.job.as_ref().and_then(Job::poll) {
            Some(Ok(diff)) => {
                let old = match comparison.view {
                    View::Overview => &comparison.old_overview,
                    View::Detail => &comparison.old_detail,
                };
                comparison.marks = diff.marks(old, &self.diagram);
                (comparison.job, comparison.diff) = (None, Some(diff));
            }
            Some(Err(_)) => {
                self.stop_comparing();
                self.notify(message!("job-crashed"));
            }
            None => {}
        }
    }

    pub fn stop_comparing(&mut self) {
        self.comparison = None;
        if self.view.tab == Tab::Changes {
            self.view.tab = Tab::Problems;
            self.view.is_folded |= !self.view.has_problems;
        }
    }
}
